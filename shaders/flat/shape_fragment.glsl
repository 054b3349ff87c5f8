// Walls are stone, darker toward the water, and shallows show sand.
#ifdef SHAPED
in vec2 wall_and_speed_loss;

vec3 apply_shape(vec3 water, vec3 light)
{
    // Tuned by eye.
    const vec3 SAND = vec3(0.80, 0.78, 0.55), STONE = vec3(0.80, 0.76, 0.70);
    const float DESATURATION = 0.7, LIGHT_GAIN = 0.9, FILL_LIGHT = 0.32, SAND_OPACITY = 0.5, WALL_FOOT = 0.3;
    float wall = wall_and_speed_loss.x;
    vec3 soft = mix(light, vec3(dot(light, vec3(0.33))), DESATURATION) * LIGHT_GAIN + FILL_LIGHT;
    water = mix(water, soft * SAND, SAND_OPACITY * wall_and_speed_loss.y);
    float occlusion = 0.22 + 0.38 * wall + 0.4 * smoothstep(0.9, 1.0, wall);
    return mix(water, soft * STONE * occlusion, smoothstep(0.0, WALL_FOOT, wall));
}
#else
#define apply_shape(water, light) (water)
#endif
