// Writes an opaque fragment to the current layer. Include it after lighting.glsl.
layout(location = 0) out vec4 colour;
#if LAYER == REFRACTED
layout(location = 1) out vec4 submerged_depth; // metres under the level, and coverage
#endif

// `rise` is the height above the surface, and `level` is the height of flat water there. Each layer keeps one
// side of the surface, plus `overlap` metres to close the seam. It may discard, so call it last.
void write_layer(vec3 radiance, vec3 position, float rise, float level, float overlap)
{
#if LAYER != DIRECT
    if ((SHOWS_BELOW ? rise : -rise) > overlap)
        discard;
#endif
#if LAYER == DIRECT
    radiance = attenuate_to_eye(radiance, position - eye, 1.0);
#elif LAYER == REFLECTED
    // Only the path from the object to the surface is attenuated here. The surface's shader does the rest.
    float height = abs(position.y - level), fraction = height / (height + abs(eye.y - level) + 1e-3);
    radiance = attenuate_to_eye(radiance, vec3(position.x, 2.0 * level - position.y, position.z) - eye, fraction);
#elif LAYER == REFRACTED
    submerged_depth = vec4(level - position.y, 1.0, 0.0, 1.0);
#endif
    colour = vec4(radiance, 1.0);
}

// Ground that the waves may cover is kept whole in the refracted layer.
const float OBJECT_OVERLAP = 0.04, GROUND_OVERLAP = LAYER == REFRACTED && SUBMERGED == 0 ? 1e6 : 0.25;
