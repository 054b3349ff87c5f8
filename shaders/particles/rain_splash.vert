// The little crown where a raindrop lands, somewhere new each time.
#include "lighting.glsl"
#include "scattered.glsl"

const float RATE = 5.0, SIDE = 11.0;

out vec2 place;
flat out vec4 shown;
flat out vec2 look; // its age and its seed

void main()
{
    float turns = max(round(RATE * clock.y), 1.0), time = mod(clock.x * turns + chances(sprite_number(), -1).x, turns), inside;
    vec4 chance = chances(sprite_number(), int(time));
    vec3 foot = nearest_copy(chance.xyz, SIDE, inside);
    foot.y = waves_at(foot.xz).z;
    float size = 0.022 + 0.035 * chance.w * chance.w, pixels = size / (pixel_angle * distance(eye, foot));
    shown = vec4(1.2 * ambient_up + 0.55 * horizon_side + 0.3 * sunlight + lamplight(foot, vec3(0.0, 1.0, 0.0)), inside * smoothstep(0.8, 3.0, pixels));
    look = vec2(fract(time), chance.y);
    place = numbered_corner();
    vec3 to_eye = normalize(eye - foot), right = normalize(vec3(to_eye.z + 1e-4, 0.0, -to_eye.x));
    gl_Position = view_projection * vec4(foot + (right * place.x + cross(to_eye, right) * (place.y + 0.9) + to_eye) * size, 1.0);
}
