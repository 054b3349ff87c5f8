// Sun, sky and water, in linear light.
uniform vec3 eye;
uniform vec3 sun;       // toward it
uniform vec3 sun_below; // the same, from under flat water
uniform vec3 sunlight;
uniform vec3 skylight;  // times the sky's image
uniform sampler2D sky_image;
uniform sampler2D facet_field;
uniform vec2 facet_scale;

const float INDEX = 1.333;
const vec3 ABSORPTION = COAST ? vec3(0.46, 0.125, 0.105) : vec3(0.30, 0.062, 0.040); // a metre
const vec3 SCATTERED = COAST ? vec3(0.004, 0.045, 0.095) : vec3(0.012, 0.15, 0.25);  // the colour of endless water
const vec3 HAZE = vec3(0.62, 0.72, 0.82);

// Slopes along x and z, and height.
vec3 facet_at(vec2 place)
{
    return textureLod(facet_field, place * facet_scale + 0.5, 0.0).xyz;
}

// Where the sunlight that reaches a point crosses the still level. Shadows and caustics are kept by
// this, so that one map serves above the water and below.
vec2 entry_of(vec3 point)
{
    return point.xz - point.y * (point.y > 0.0 ? sun.xz / sun.y : sun_below.xz / sun_below.y);
}

vec3 sky_toward(vec3 ray)
{
    vec3 stored = textureLod(sky_image, ray.xz * (0.495 / (1.0 + abs(ray.y))) + 0.5, 0.0).rgb;
    float glow = 0.012 / (1.035 - dot(ray, sun));
    return stored * stored * skylight + sunlight * glow * glow * 3.0;
}

vec3 through_water(vec3 colour, float path)
{
    return mix(SCATTERED * skylight, colour, exp2(-1.4427 * (ABSORPTION + 0.018) * path));
}

// The share that is reflected, for unpolarised light. `ratio` is the far side's index over the near.
float fresnel(float facing, float ratio)
{
    float far = sqrt(max(ratio * ratio - 1.0 + facing * facing, 0.0));
    float s = (facing - far) / (facing + far);
    float p = (ratio * ratio * facing - far) / (ratio * ratio * facing + far);
    return 0.5 * (s * s + p * p);
}

// Narkowicz's fit of the ACES curve, then nearly sRGB.
vec4 developed(vec3 light)
{
    vec3 x = light * 0.66;
    vec3 toned = clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0);
    vec3 root = sqrt(toned);
    return vec4(root * (1.138 - 0.138 * root), 1.0);
}

float hash(vec2 cell)
{
    vec2 spread = fract(cell * vec2(0.3183, 0.2311) + cell.yx * 0.0713 + 0.37) * 23.0;
    return fract(spread.x * spread.y * (spread.x + spread.y));
}

// From 0 to 1.
float noise(vec2 place)
{
    vec2 cell = floor(place), rest = place - cell;
    rest *= rest * (3.0 - 2.0 * rest);
    return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), rest.x),
               mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), rest.x), rest.y);
}
