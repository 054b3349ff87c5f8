// The light that arrives at a position, the way to it, and its distance as a share of its range.
vec3 light_at(int index, vec3 position, out vec3 toward, out float reach)
{
    vec3 offset = light_place_and_range[index].xyz - position;
    float distance = max(length(offset), 1e-6);
    float faded = distance / light_colour_and_falloff[index].w;
    toward = offset / distance;
    reach = distance / light_place_and_range[index].w;
    return light_colour_and_falloff[index].rgb / (1.0 + faded * faded);
}
