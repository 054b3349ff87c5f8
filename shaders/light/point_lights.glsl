// Returns the light at a position. Also gives the direction to the lamp, and its distance as a fraction of its range.
vec3 point_light_at(int index, vec3 position, out vec3 to_light, out float range_fraction)
{
    vec3 offset = light_position_and_range[index].xyz - position;
    float distance = max(length(offset), 1e-6);
    float scaled_distance = distance / light_colour_and_falloff[index].w;
    to_light = offset / distance;
    range_fraction = distance / light_position_and_range[index].w;
    return light_colour_and_falloff[index].rgb / (1.0 + scaled_distance * scaled_distance);
}
