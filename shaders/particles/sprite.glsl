// For vertices that come four to a sprite. Its corner, from (0, 0) at the bottom left to (1, 1).
vec2 sprite_corner(int vertex)
{
    return vec2(vertex & 1, vertex >> 1 & 1);
}

vec3 right_of(vec3 to_viewer)
{
    return normalize(vec3(to_viewer.z + 1e-4, 0.0, -to_viewer.x));
}
