// A cheap hash and value noise, for textures that are computed at every pixel. Both run from 0 to 1.
float hash(vec2 cell)
{
    vec2 scrambled = fract(cell * vec2(0.3183, 0.2311) + cell.yx * 0.0713 + 0.37) * 23.0;
    return fract(scrambled.x * scrambled.y * (scrambled.x + scrambled.y));
}

float noise(vec2 lattice_point)
{
    vec2 cell = floor(lattice_point), t = lattice_point - cell;
    t *= t * (3.0 - 2.0 * t);
    return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), t.x),
               mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), t.x), t.y);
}
