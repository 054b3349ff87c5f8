// Each drop is the streak that it makes while a shutter is open.
#include "lighting.glsl"
#include "scattered.glsl"

const float FALL = 8.0, SHUTTER = 1.0 / 36.0, RADIUS = 0.0014;

uniform vec2 wind;

out vec2 place;
flat out vec4 shown;

void main()
{
    // Some are kept near, where they are large, and the rest fill the distance.
    vec4 chance = chances(sprite_number(), 0);
    float side = sprite_number() % 4 == 0 ? 5.0 : sprite_number() % 4 == 1 ? 26.0 : 12.0, inside;
    vec3 velocity = vec3(0.22 * wind.x, -FALL * (0.8 + 0.3 * chance.w), 0.22 * wind.y) + 0.3 * (chance.zxy - 0.5);
    vec3 centre = nearest_copy(chance.xyz + fract(clock.x * round(velocity * clock.y / side)), side, inside);

    float away = distance(eye, centre), width = max(RADIUS, 0.75 * pixel_angle * away);
    vec3 aside = normalize(cross(velocity, eye - centre));
    // A drop is a lens that shows most of the sky, and little of what is behind it.
    vec3 light = 1.15 * ambient_up + 0.5 * horizon_side + 0.2 * sunlight + 0.25 * dot(lamplight(centre, normalize(eye - centre)), vec3(1.0));
    shown = vec4(light, (0.16 + 0.3 * chance.w * chance.w) * sqrt(RADIUS / width) * inside * smoothstep(0.3, 1.0, away));
    place = numbered_corner();
    gl_Position = view_projection * vec4(centre + aside * (place.x * width) + velocity * (place.y * SHUTTER / 2.0), 1.0);
}
