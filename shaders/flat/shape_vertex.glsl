// Raises the cells that are walls. shape_fragment.glsl colours them.
#ifdef SHAPED
layout(location = 2) in vec3 shift_and_speed; // in 127ths
uniform float wall_height;
out vec2 wall_and_slowness;

vec3 shaped(vec3 position)
{
    vec2 shift = shift_and_speed.xy / 127.0 * sheet_spacing;
    float speed = shift_and_speed.z / 127.0;
    wall_and_slowness = speed > 0.0 ? vec2(0.0, 1.0 - speed) : vec2(1.0, 0.0);
    return position + vec3(shift.x, wall_and_slowness.x * wall_height, shift.y);
}
#else
#define shaped(position) (position)
#endif
