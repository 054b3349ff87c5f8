// Raises the cells that are walls. shape_fragment.glsl colours them.
#ifdef SHAPED
layout(location = 2) in vec3 shift_and_speed; // signed bytes: an offset in cells, and the relative wave speed, which is 0 in a wall
uniform float wall_height;
out vec2 wall_and_speed_loss;

vec3 apply_shape(vec3 position)
{
    vec2 shift = shift_and_speed.xy / 127.0 * cell_spacing;
    float speed = shift_and_speed.z / 127.0;
    wall_and_speed_loss = speed > 0.0 ? vec2(0.0, 1.0 - speed) : vec2(1.0, 0.0);
    return position + vec3(shift.x, wall_and_speed_loss.x * wall_height, shift.y);
}
#else
#define apply_shape(position) (position)
#endif
