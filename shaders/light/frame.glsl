// Per-frame uniforms. src/render/frame_block.h has the same layout.
// A "light" is an irradiance over pi: a matt surface's radiance is its albedo times that.
const int LIGHTS = 3;

layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 screen_to_ray;
    mat4 to_shadow; // from world space to the shadow map's coordinates and depth
    vec4 light_position_and_range[LIGHTS];
    vec4 light_colour_and_falloff[LIGHTS];
    vec4 to_wave_map; // a scale and an offset, from x and z
    vec4 to_wave_caustics;
    vec4 to_wake_maps[4]; // the same for each window of an ocean's wakes

    vec3 eye;
    int light_count;
    vec3 sun;       // the direction to the sun, or to the moon at night
    float pixel_angle;
    vec3 sun_below; // the refracted direction to the sun, under flat water
    float shadow_texel; // in metres
    vec3 sunlight;
    float haze_density; // per metre

    // Ambient light from the sky and the ground, by the direction of a surface's normal.
    vec3 ambient_up;
    float caustic_depth;
    vec3 ambient_down;
    float reflection_distance;
    vec3 ambient_toward; // the sun's bearing
    float water_roughness;
    vec3 ambient_away;
    float eye_depth; // under the surface, or 0

    // The sky's radiance, with the clouds averaged in.
    vec3 zenith;
    float tile_scale;
    vec3 horizon_toward;
    float wave_spacing; // of the heights, in metres
    vec3 horizon_side;
    float sun_height; // the sine of the true sun's elevation
    vec3 horizon_away;
    float nearest;

    vec3 extinction; // the water's extinction coefficient, per metre
    float farthest;
    vec3 water_albedo; // of water with no bed
    float shadow_step; // a texel, in the map's coordinates
    vec2 sun_bearing;
    vec2 clock;         // the fraction of a period that has passed, and its seconds
    float rain;
    float reflection_height; // of the plane in which land is mirrored
    float ground_scale;        // the ground textures' scale: world metres per texture metre
    float plankton;

    vec3 cloud_lit;
    float cloud_threshold; // the density over which there is cloud
    vec3 cloud_shaded;
    float overcast;        // from 0 to 1
    vec2 cloud_drift, cloud_origin; // in repeats of their map; the second is for their shadows
    int window_count;
};

// A phase from 0 to 1, at about `rate` Hz. The rate is rounded to whole cycles per clock period, so it wraps seamlessly.
float cycle(float rate)
{
    return fract(clock.x * max(round(rate * clock.y), 1.0));
}
