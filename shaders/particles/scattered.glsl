// For sprites that have no buffer: six vertices each, which make all they need from its number.
int sprite_number()
{
    return gl_VertexID / 6;
}

// From (-1, -1) to (1, 1).
vec2 numbered_corner()
{
    int corner = gl_VertexID - 6 * sprite_number();
    corner = corner < 3 ? corner : corner - 2;
    return vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
}

// Four numbers from 0 to 1, by Jarzynski and Olano's PCG hash (2020).
vec4 chances(int number, int draw)
{
    uvec4 bits = uvec4(number, draw, 7, 11) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        bits.x += bits.y * bits.w;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits.w += bits.y * bits.z;
        bits ^= bits >> 16;
    }
    return vec4(bits >> 8) / 16777216.0;
}

// Of a point that repeats through space with cubes of this side, the copy in the cube that lies just
// ahead of the eye. `inside` falls to 0 at that cube's faces, where one copy gives way to another.
vec3 nearest_copy(vec3 fractions, float side, out float inside)
{
    vec3 middle = eye + normalize((screen_to_ray * vec4(0.0, 0.0, 1.0, 1.0)).xyz) * (0.45 * side);
    vec3 offset = fract(fractions - middle / side) - 0.5, room = 0.5 - abs(offset);
    inside = min(8.0 * min(room.x, min(room.y, room.z)), 1.0);
    return middle + offset * side;
}
