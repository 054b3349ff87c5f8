// How an opaque thing's fragment is written in each layer. It comes after lighting.glsl.
layout(location = 0) out vec4 colour;
#if LAYER == REFRACTED
layout(location = 1) out vec4 sunken_depth; // metres under the level, and coverage
#endif

// `rise` is over the surface, and `level` is the height of flat water there. Each layer has only one
// side of the surface, and `overlap` metres more, which close the seam. It may discard, so it comes last.
void write_layer(vec3 radiance, vec3 position, float rise, float level, float overlap)
{
#if LAYER != DIRECT
    if ((SHOWS_BELOW ? rise : -rise) > overlap)
        discard;
#endif
#if LAYER == DIRECT
    radiance = toward_eye(radiance, position - eye, 1.0);
#elif LAYER == REFLECTED
    // Only the way from the thing to the surface counts here. The surface's shader adds the rest.
    float height = abs(position.y - level), fraction = height / (height + abs(eye.y - level) + 1e-3);
    radiance = toward_eye(radiance, vec3(position.x, 2.0 * level - position.y, position.z) - eye, fraction);
#elif LAYER == REFRACTED
    sunken_depth = vec4(level - position.y, 1.0, 0.0, 1.0);
#endif
    colour = vec4(radiance, 1.0);
}

// Ground that the waves may cover is kept whole in the refracted layer.
const float OBJECT_OVERLAP = 0.04, GROUND_OVERLAP = LAYER == REFRACTED && SUBMERGED == 0 ? 1e6 : 0.25;
