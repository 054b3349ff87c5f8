// For sprites with no vertex buffer. Each has six vertices, and derives everything from its index.
int sprite_index()
{
    return gl_VertexID / 6;
}

// From (-1, -1) to (1, 1).
vec2 unbuffered_corner()
{
    int corner = gl_VertexID - 6 * sprite_index();
    corner = corner < 3 ? corner : corner - 2;
    return vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
}

// Four numbers from 0 to 1, by Jarzynski and Olano's PCG hash (2020).
vec4 random4(int number, int sequence)
{
    uvec4 bits = uvec4(number, sequence, 7, 11) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        bits.x += bits.y * bits.w;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits.w += bits.y * bits.z;
        bits ^= bits >> 16;
    }
    return vec4(bits >> 8) / 16777216.0;
}

// Wraps a point, periodically, into the cube of this side that lies just ahead of the eye.
// `inside` falls to 0 at the cube's faces, to hide the wrapping.
vec3 wrap_near_eye(vec3 fractions, float side, out float inside)
{
    const float LOOK_AHEAD = 0.45, FADE_RATE = 8.0; // in sides, and per side
    vec3 centre = eye + normalize((screen_to_ray * vec4(0.0, 0.0, 1.0, 1.0)).xyz) * (LOOK_AHEAD * side);
    vec3 offset = fract(fractions - centre / side) - 0.5, to_face = 0.5 - abs(offset);
    inside = min(FADE_RATE * min(to_face.x, min(to_face.y, to_face.z)), 1.0);
    return centre + offset * side;
}
