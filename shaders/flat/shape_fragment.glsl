// Walls are stone, darker toward the water, and shallows show sand.
#ifdef SHAPED
in vec2 wall_and_slowness;

vec3 shaped(vec3 water, vec3 light)
{
    float wall = wall_and_slowness.x;
    vec3 soft = mix(light, vec3(dot(light, vec3(0.33))), 0.7) * 0.9 + 0.32;
    water = mix(water, soft * vec3(0.80, 0.78, 0.55), 0.5 * wall_and_slowness.y);
    vec3 stone = soft * vec3(0.80, 0.76, 0.70) * (0.22 + 0.38 * wall + 0.4 * smoothstep(0.9, 1.0, wall));
    return mix(water, stone, smoothstep(0.0, 0.3, wall));
}
#else
#define shaped(water, light) (water)
#endif
