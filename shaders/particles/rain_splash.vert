// The little crown where a raindrop lands, somewhere new each time.
#include "lighting.glsl"
#include "scattered.glsl"

// Tuned by eye.
const float RATE = 5.0;                                        // Hz
const float SIDE = 11.0, MIN_SIZE = 0.022, SIZE_RANGE = 0.035; // metres
const float SKY_GAIN = 1.2, HORIZON_GAIN = 0.55, SUN_GAIN = 0.3, MIN_PIXELS = 0.8, FULL_PIXELS = 3.0;

out vec2 sprite_coord;
flat out vec4 shown;
flat out vec2 look; // its age and its seed

void main()
{
    float cycles = max(round(RATE * clock.y), 1.0), time = mod(clock.x * cycles + random4(sprite_index(), -1).x, cycles), inside;
    vec4 random = random4(sprite_index(), int(time));
    vec3 foot = wrap_near_eye(random.xyz, SIDE, inside);
    foot.y = waves_at(foot.xz).z;
    float size = MIN_SIZE + SIZE_RANGE * random.w * random.w, pixels = size / (pixel_angle * distance(eye, foot));
    vec3 light = SKY_GAIN * ambient_up + HORIZON_GAIN * horizon_side + SUN_GAIN * sunlight + lamp_irradiance(foot, vec3(0.0, 1.0, 0.0));
    shown = vec4(light, inside * smoothstep(MIN_PIXELS, FULL_PIXELS, pixels));
    look = vec2(fract(time), random.y);
    sprite_coord = unbuffered_corner();
    vec3 to_eye = normalize(eye - foot), right = normalize(vec3(to_eye.z + 1e-4, 0.0, -to_eye.x));
    gl_Position = view_projection * vec4(foot + (right * sprite_coord.x + cross(to_eye, right) * (sprite_coord.y + 0.9) + to_eye) * size, 1.0);
}
