// Specks that hang in the water, and wander.
#include "lighting.glsl"
#include "scattered.glsl"

out vec2 place;
flat out vec4 shown;

void main()
{
    vec4 chance = chances(sprite_number(), 0);
    float side = sprite_number() % 3 == 0 ? 2.5 : 7.0, inside;
    vec3 turns = 6.283185 * (vec3(cycle(0.05), cycle(0.083), cycle(0.067)) + 3.0 * chance.wxy);
    vec3 centre = nearest_copy(chance.xyz + sin(turns) * vec3(0.22, 0.08, 0.22) / side, side, inside);

    // Those nearest the lens are out of focus.
    float away = distance(eye, centre), radius = 0.0012 + 0.003 * chance.w * chance.w * chance.w;
    float width = max(radius + 0.003 * max(1.0 - away, 0.0), 1.1 * pixel_angle * away);
    vec3 light = (ambient_up + 0.6 * sunlight_below()) * exp(-0.6 * extinction * eye_depth);
    shown = vec4(toward_eye(light, centre - eye, 1.0), 0.5 * inside * pow(radius / width, 1.3));
    place = numbered_corner();
    vec3 to_eye = (eye - centre) / away, right = normalize(vec3(to_eye.z + 1e-4, 0.0, -to_eye.x));
    gl_Position = view_projection * vec4(centre + (right * place.x + cross(to_eye, right) * place.y) * width, 1.0);
}
