#include "render/realistic/context.h"

#include <stdio.h>

static void bind_shared_maps(struct render_context context)
{
    static const struct {
        const char *sampler;
        enum target_name target;
    } maps[] = {{"sky_map", MAP_SKY},
                {"cloud_map", MAP_CLOUDS},
                {"wave_map", MAP_WAVES},
                {"tile_map", MAP_TILE},
                {"wave_caustics", MAP_WAVE_CAUSTICS},
                {"tile_caustics", MAP_TILE_CAUSTICS},
                {"foam_pattern", MAP_FOAM},
                {"pebbles_map", MAP_PEBBLES},
                {"specks_map", MAP_SPECKS},
                {"rain_map", MAP_RAIN},
                {"cascade_motions", MAP_DISPLACEMENTS},
                {"cascade_slopes", MAP_SLOPES},
                {"wake_maps", MAP_WAKES},
                {"refraction_layer", IMAGE_REFRACTION},
                {"reflection_layer", IMAGE_REFLECTION}};
    const struct target *targets = context.state->targets;
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
        program_bind(context.gpu, maps[i].sampler, targets[maps[i].target].colours);
    program_bind(context.gpu, "refraction_depth", targets[IMAGE_REFRACTION].second_colours);
    program_bind(context.gpu, "reflection_depth", targets[IMAGE_REFLECTION].depth);
    program_bind(context.gpu, "shadow_map", targets[MAP_SHADOW].depth);
    program_bind(context.gpu, "depth_map", targets[context.picture].depth);
}

void context_use(struct render_context context, const char *vertex, const char *fragment,
                 enum layer layer, const char *more_defines)
{
    const struct frame_world *world = context.world;
    const struct frame_water *water = &world->water;
    char defines[320];
    snprintf(defines, sizeof defines,
             "#define QUALITY %d\n#define SUBMERGED %d\n#define LAYER %d\n#define LAMPS %d\n"
             "#define RAINY %d\n#define CASCADES %d\n#define HEIGHTS %d\n#define FLOW %d\n"
             "#define TILED %d\n#define SHALLOW %d\n%s",
             (int)world->quality, context.submerged, (int)layer,
             context.frame->light_count > 0 || world->lights_flash, world->environment.rain > 0,
             water->ocean.cascade_count, has_heights(water), has_flow(water), is_tiled(water),
             is_shallow(water), more_defines);
    program_use(context.gpu, vertex, fragment, defines);
    bind_shared_maps(context);
}

/* Trilinear filtering costs a software renderer twice as much, and only an open sea needs it.
 */
void context_make_mipmaps(struct render_context context, enum target_name name)
{
    const struct frame_world *world = context.world;
    const bool is_trilinear =
        world->quality == QUALITY_HIGH ||
        (world->quality == QUALITY_MEDIUM && world->water.ocean.cascade_count == FRAME_CASCADES &&
         name != MAP_TILE_CAUSTICS);
    target_make_mipmaps(context.gpu, &context.state->targets[name],
                        is_trilinear ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
}
