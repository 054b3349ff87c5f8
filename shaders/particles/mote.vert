// Specks that hang in the water, and wander.
#include "lighting.glsl"
#include "scattered.glsl"

out vec2 sprite_coord;
flat out vec4 shown;

void main()
{
    // Tuned by eye. Lengths are in metres.
    const float NEAR_SIDE = 2.5, FAR_SIDE = 7.0, MIN_RADIUS = 0.0012, RADIUS_RANGE = 0.003, DEFOCUS = 0.003;
    const float MIN_PIXELS = 1.1, SUN_GAIN = 0.6, DEPTH_DIMMING = 0.6, OPACITY = 0.5, BLUR_EXPONENT = 1.3;
    const vec3 WANDER = vec3(0.22, 0.08, 0.22);

    vec4 random = random4(sprite_index(), 0);
    float side = sprite_index() % 3 == 0 ? NEAR_SIDE : FAR_SIDE, inside;
    vec3 phases = 6.283185 * (vec3(cycle(0.05), cycle(0.083), cycle(0.067)) + 3.0 * random.wxy);
    vec3 centre = wrap_near_eye(random.xyz + sin(phases) * WANDER / side, side, inside);

    // Those nearest the lens are out of focus.
    float eye_distance = distance(eye, centre), radius = MIN_RADIUS + RADIUS_RANGE * random.w * random.w * random.w;
    float width = max(radius + DEFOCUS * max(1.0 - eye_distance, 0.0), MIN_PIXELS * pixel_angle * eye_distance);
    vec3 light = (ambient_up + SUN_GAIN * sunlight_below()) * exp(-DEPTH_DIMMING * extinction * eye_depth);
    shown = vec4(attenuate_to_eye(light, centre - eye, 1.0), OPACITY * inside * pow(radius / width, BLUR_EXPONENT));
    sprite_coord = unbuffered_corner();
    vec3 to_eye = (eye - centre) / eye_distance, right = normalize(vec3(to_eye.z + 1e-4, 0.0, -to_eye.x));
    gl_Position = view_projection * vec4(centre + (right * sprite_coord.x + cross(to_eye, right) * sprite_coord.y) * width, 1.0);
}
