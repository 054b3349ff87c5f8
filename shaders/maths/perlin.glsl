// Perlin's gradient noise, from about -0.7 to 0.7. It has no visible grid, and costs more.
float perlin_corner(vec2 cell, vec2 at)
{
    uvec2 bits = uvec2(ivec2(cell) + 32768);
    uint mixed = bits.x * 0x8da6b343u ^ bits.y * 0xd8163841u;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6du;
    vec2 gradient = vec2(uvec2(mixed >> 24, mixed >> 16 & 255u)) / 127.5 - 1.0;
    return dot(normalize(gradient), at - cell);
}

float perlin(vec2 at)
{
    vec2 cell = floor(at), t = at - cell;
    t = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    return mix(mix(perlin_corner(cell, at), perlin_corner(cell + vec2(1.0, 0.0), at), t.x),
               mix(perlin_corner(cell + vec2(0.0, 1.0), at), perlin_corner(cell + 1.0, at), t.x), t.y);
}
