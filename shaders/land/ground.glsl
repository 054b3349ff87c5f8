// The land's materials: grass, forest, rock, sand, gravel and bare earth. Every number here is tuned by eye,
// and the bare ones weight channels of noise. Positions are in texture metres: world metres divided by `ground_scale`.
// Include it after bed.glsl and footprint.glsl.
uniform sampler2D pebbles_map;

const vec3 LUSH = vec3(0.038, 0.075, 0.02), PARCHED = vec3(0.16, 0.16, 0.057), LITTER = vec3(0.026, 0.042, 0.016);
const vec3 SAND = vec3(0.49, 0.385, 0.24), EARTH = vec3(0.27, 0.2, 0.12), ROCK = vec3(0.19, 0.167, 0.137);
const vec3 COLD_STONE = vec3(0.17, 0.16, 0.135), WARM_STONE = vec3(0.38, 0.30, 0.19);
const vec3 UPLAND = vec3(0.27, 0.21, 0.115), SUMMIT = vec3(0.40, 0.37, 0.32);
const float WET_DARKENING = 0.5, SUBMERGED_DARKENING = 0.75; // of dry ground's albedo

// Repeats of each pattern in a texture metre.
const float BROAD_SCALE = 0.0071, MEDIUM_SCALE = 0.053, FINE_SCALE = 0.37, PEBBLE_SCALE = 0.14, GRIT_SCALE = 0.23;
const vec2 STRATA_SCALE = vec2(0.035, 0.09), JOINT_SCALE = vec2(0.013, 0.055);
const float STRATA_DIP = 0.22;
const float ROCK_SLOPE = 0.86, SIDE_ON_SLOPE = 0.8;     // where grass gives way, and where textures are laid from the side
const vec2 SAND_RIPPLE_WAVE_NUMBER = vec2(15.0, 8.0);

const bool IS_DETAILED = LAYER == DIRECT || (LAYER == REFRACTED && QUALITY > 0);

struct Ground {
    vec3 albedo;
    vec3 normal;
};

// Noise centred on 0: xy at the broad scale, and zw at the medium one.
vec4 ground_noise(vec2 point)
{
    return vec4(texture(foam_pattern, point * BROAD_SCALE).zw, texture(foam_pattern, point.yx * MEDIUM_SCALE).zw) - 0.5;
}

// A fraction of cover becomes a patch with a ragged edge.
float ragged(float fraction, float noise)
{
    const float EDGE_START = 0.38, EDGE_END = 0.62, RAGGEDNESS = 0.7;
    return smoothstep(EDGE_START, EDGE_END, fraction + RAGGEDNESS * noise);
}

// A steep face is textured from the side, in strata that are cut by joints.
struct Cliff {
    vec4 strata, grit; // noise, about 0
    float brightness;
    vec2 tilt; // along the face, and up it
};

Cliff cliff_at(vec3 point, vec2 slope, float raggedness)
{
    vec2 at = vec2(abs(slope.y) + raggedness > abs(slope.x) ? point.x : point.z, point.y + STRATA_DIP * point.x);
    const float JOINT_WARP = 0.025, CRACK_BRIGHTNESS = 0.52, BLOCK_TILT = 1.6, GRIT_TILT = 0.9;
    // The mip level comes from the distance, since derivatives jump where the projection changes axis.
    float level = log2(0.75 * pixel_angle * distance(eye / ground_scale, point));
    vec4 strata = blurred(foam_pattern, at * STRATA_SCALE, 0.7 * STRATA_SCALE.y, level) - 0.5;
    vec4 grit = blurred(foam_pattern, at * GRIT_SCALE, GRIT_SCALE, level) - 0.5;
    vec4 blocks = blurred(pebbles_map, at * JOINT_SCALE + JOINT_WARP * strata.zw, 0.75 * JOINT_SCALE.y, level);
    float uncracked = smoothstep(0.45, 0.75, blocks.w) * (1.0 - 0.7 * smoothstep(0.3, 0.45, strata.y));
    float mottling = 0.7 + 0.6 * blocks.z + 0.6 * strata.w + 0.2 * grit.x + 0.7 * grit.z;
    vec2 tilt = BLOCK_TILT * (0.5 - blocks.xy) + GRIT_TILT * grit.zw;
    return Cliff(strata, grit, mix(CRACK_BRIGHTNESS, 1.0, uncracked) * mottling, tilt);
}

vec3 vegetation(float height, vec4 noise, vec4 fine, float forest)
{
#if CUT // a map is tinted by its height
    float altitude = (height - bed_range.x) / (bed_range.y - bed_range.x) + 0.12 * noise.z;
    vec3 lowland = mix(LUSH * 1.4, PARCHED, smoothstep(0.1, 0.5, altitude)), highland = mix(UPLAND, SUMMIT, smoothstep(0.7, 1.0, altitude));
    vec3 albedo = mix(lowland, highland, smoothstep(0.4, 0.75, altitude)) * (1.0 + 0.25 * noise.w + 0.2 * fine.x);
#else
    float dryness = clamp(0.44 + 1.1 * noise.x + 0.65 * noise.w + 0.55 * fine.w, 0.0, 1.0);
    vec3 albedo = mix(LUSH, PARCHED, dryness) * (1.0 + 0.4 * fine.x);
#endif
    return mix(albedo, LITTER * (1.0 + 1.6 * noise.z + fine.x), forest);
}

// `rippling` is how strongly wind or waves have rippled any sand.
Ground ground_at(vec3 point, vec4 relief, vec4 cover, vec4 noise, float rippling)
{
    const float SIDE_ON_BLEND = 0.3, ROCK_BLEND = 0.05, FINE_LOD_BIAS = -0.6;
    const float GRAVEL_BUMPS = 1.8, EARTH_BUMPS = 1.2, GRASS_BUMPS = CUT == 1 ? 0.1 : 0.35, SAND_BUMPS = 0.2, RIPPLE_HEIGHT = 0.018;

    float slope = length(relief.xy), side_on = smoothstep(SIDE_ON_SLOPE - SIDE_ON_BLEND, SIDE_ON_SLOPE + SIDE_ON_BLEND, slope);
    vec4 fine = IS_DETAILED ? texture(foam_pattern, DETILE_ROTATION * point.xz * FINE_SCALE, FINE_LOD_BIAS) - 0.5 : vec4(0.0);
    vec4 pebbles = LAYER == DIRECT ? texture(pebbles_map, point.xz * PEBBLE_SCALE) : vec4(0.5, 0.5, 0.5 + fine.z, 0.7 + 0.6 * fine.x);
#if LAYER == DIRECT && QUALITY > 0
    Cliff cliff = cliff_at(point, relief.xy, 0.5 * noise.z + 0.3 * fine.z);
#else
    Cliff cliff = Cliff(vec4(0.0, 0.0, noise.wz), 0.5 * fine, 0.8 + noise.z + 0.6 * fine.x, 2.0 * noise.zw + fine.zw);
#endif
    fine = mix(fine, cliff.grit, side_on);
    noise.zw = mix(noise.zw, cliff.strata.zw, side_on);
    pebbles = mix(pebbles, vec4(0.5 + 0.6 * cliff.grit.xyz, 0.8 + 0.4 * cliff.grit.x), side_on);

    float edge = 0.6 * noise.z + 0.4 * fine.z + 0.1 * fine.x;
    float rock = smoothstep(ROCK_SLOPE - ROCK_BLEND, ROCK_SLOPE + ROCK_BLEND, slope + 0.9 * edge + 0.4 * noise.y);
    float sand = ragged(cover.y, edge) * (1.0 - rock), gravel = ragged(cover.x, edge) * (1.0 - 0.7 * rock), earth = ragged(cover.z, 0.5 * edge);
    float phase = dot(point.xz, SAND_RIPPLE_WAVE_NUMBER) + 26.0 * noise.z + 8.0 * fine.w, phase_step = fwidth(phase);
    float ripple = IS_DETAILED ? rippling * sin(phase) / (1.0 + phase_step * phase_step) : 0.0;

    vec3 albedo = vegetation(point.y * ground_scale, noise, fine, cover.w);
    albedo = mix(albedo, ROCK * (cliff.brightness * (1.0 + 0.6 * noise.x)), rock);
    albedo = mix(albedo, SAND * (1.0 + 0.22 * noise.x + 0.16 * noise.w + 0.12 * (fine.x + fine.w) + 0.06 * ripple), sand);
    albedo = mix(albedo, mix(COLD_STONE, WARM_STONE, pebbles.z) * (pebbles.w * (1.1 + 0.8 * noise.y + 0.7 * noise.w)), gravel);
    albedo = mix(albedo, EARTH * (0.55 + 0.3 * pebbles.z + 0.4 * pebbles.w + 0.6 * noise.z + 0.5 * fine.w), earth);

    // An embankment is faced with stone in courses.
    const float COURSE_HEIGHT = 0.42, STONE_LENGTH = 0.9;
    float facing = CUT == 1 || !IS_DETAILED ? 0.0 : smoothstep(0.75, 0.95, cover.z) * smoothstep(0.2, 0.3, slope), course = point.y / COURSE_HEIGHT;
    vec2 block = vec2((abs(relief.y) > abs(relief.x) ? point.x : point.z) / STONE_LENGTH + 0.37 * floor(course), course);
    vec2 to_joint = (0.5 - abs(fract(block) - 0.5)) / (0.07 + fwidth(point.y) / COURSE_HEIGHT);
    float tone = fract(43.7 * fract(dot(floor(block), vec2(0.3183, 0.2311))) * fract(0.173 * floor(block.x)));
    albedo = mix(albedo, mix(COLD_STONE, SUMMIT, 0.25 + 0.4 * tone + 0.5 * noise.z) * (0.45 + 0.55 * min(min(2.0 * to_joint.x, to_joint.y), 1.0)), facing);
    earth *= 1.0 - 0.7 * facing;

    vec2 bumps = (pebbles.xy - 0.5) * max(GRAVEL_BUMPS * gravel, EARTH_BUMPS * earth) + (noise.zw + fine.zw) * mix(GRASS_BUMPS, SAND_BUMPS, sand);
    bumps += SAND_RIPPLE_WAVE_NUMBER * (RIPPLE_HEIGHT * ripple * sand);
    vec3 normal = normal_of(relief.xy + bumps);
    return Ground(albedo, normalize(normal + rock * vec3(-normal.z * cliff.tilt.x, cliff.tilt.y, normal.x * cliff.tilt.x)));
}

// Dry ground in daylight. `relief.w` is how much of the sky it sees.
vec3 lit_ground(Ground ground, vec3 position, vec4 relief, float sun_visibility)
{
    vec3 direct = sunlight * (max(dot(ground.normal, sun), 0.0) * sun_visibility);
    return ground.albedo * (ambient_on(ground.normal) * relief.w + direct + lamp_irradiance(position, ground.normal));
}

// The side of a block, in place of what is `above`: water down to `depth`, and then layers of earth.
vec3 with_skirt(vec3 above, vec3 position, vec3 skirt, float depth, vec4 noise)
{
#if CUT
    vec3 normal = abs(skirt.x) > abs(skirt.y) ? vec3(sign(skirt.x), 0.0, 0.0) : vec3(0.0, 0.0, sign(skirt.y));
    const float STRATUM_HEIGHT = 0.02; // of the block's width
    const float EARTH_BRIGHTNESS = 0.33, STRATUM_CONTRAST = 0.3, WATER_BRIGHTNESS = 0.25;
    float buried = skirt.z - max(depth, 0.0), layer_height = STRATUM_HEIGHT * lattice_cells.x * cell_size;
    float stratum = abs(fract(buried / layer_height + noise.x) - 0.5);
    vec3 earth = EARTH * (EARTH_BRIGHTNESS + STRATUM_CONTRAST * stratum) * light_above(position, normal, 1.0);
    vec3 water = through_water(WATER_BRIGHTNESS * ambient_up, upwelling(1.0), ground_scale + skirt.z);
    return skirt.z > 1e-3 * cell_size ? (buried < 0.0 ? water : earth) : above;
#else
    return above;
#endif
}
