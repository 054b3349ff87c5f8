// Cheap noise, for textures that are computed at every pixel. Both run from 0 to 1.
float hash(vec2 cell)
{
    vec2 spread = fract(cell * vec2(0.3183, 0.2311) + cell.yx * 0.0713 + 0.37) * 23.0;
    return fract(spread.x * spread.y * (spread.x + spread.y));
}

float noise(vec2 place)
{
    vec2 cell = floor(place), rest = place - cell;
    rest *= rest * (3.0 - 2.0 * rest);
    return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), rest.x),
               mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), rest.x), rest.y);
}
