// Each drop is drawn as its motion-blurred streak.
#include "lighting.glsl"
#include "scattered.glsl"

const float FALL_SPEED = 8.0, SHUTTER = 1.0 / 36.0, RADIUS = 0.0014; // m/s, seconds and metres

// Tuned by eye.
const float NEAR_SIDE = 5.0, MIDDLE_SIDE = 12.0, FAR_SIDE = 26.0, NEAR_FADE_START = 0.3, NEAR_FADE_END = 1.0; // metres
const float WIND_DRIFT = 0.22, MIN_SPEED = 0.8, SPEED_RANGE = 0.3, VELOCITY_JITTER = 0.3;
const float SKY_GAIN = 1.15, HORIZON_GAIN = 0.5, SUN_GAIN = 0.2, LAMP_GAIN = 0.25;
const float MIN_PIXELS = 0.75, MIN_OPACITY = 0.16, OPACITY_RANGE = 0.3;

uniform vec2 wind;

out vec2 sprite_coord;
flat out vec4 shown;

void main()
{
    // Some are kept near, where they are large, and the rest fill the distance.
    vec4 random = random4(sprite_index(), 0);
    float side = sprite_index() % 4 == 0 ? NEAR_SIDE : sprite_index() % 4 == 1 ? FAR_SIDE : MIDDLE_SIDE, inside;
    float fall = -FALL_SPEED * (MIN_SPEED + SPEED_RANGE * random.w);
    vec3 velocity = vec3(WIND_DRIFT * wind.x, fall, WIND_DRIFT * wind.y) + VELOCITY_JITTER * (random.zxy - 0.5);
    vec3 centre = wrap_near_eye(random.xyz + fract(clock.x * round(velocity * clock.y / side)), side, inside);

    float eye_distance = distance(eye, centre), width = max(RADIUS, MIN_PIXELS * pixel_angle * eye_distance);
    vec3 aside = normalize(cross(velocity, eye - centre));
    // A drop is a lens that shows most of the sky, and little of what is behind it.
    float lamps = dot(lamp_irradiance(centre, normalize(eye - centre)), vec3(1.0));
    vec3 light = SKY_GAIN * ambient_up + HORIZON_GAIN * horizon_side + SUN_GAIN * sunlight + LAMP_GAIN * lamps;
    float opacity = (MIN_OPACITY + OPACITY_RANGE * random.w * random.w) * sqrt(RADIUS / width);
    shown = vec4(light, opacity * inside * smoothstep(NEAR_FADE_START, NEAR_FADE_END, eye_distance));
    sprite_coord = unbuffered_corner();
    gl_Position = view_projection * vec4(centre + aside * (sprite_coord.x * width) + velocity * (sprite_coord.y * SHUTTER / 2.0), 1.0);
}
