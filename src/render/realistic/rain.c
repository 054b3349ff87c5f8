/* Rain is only drawn, and is a function of the time: a map of its rings, and drops round the eye.
 */
#include "render/realistic/passes.h"

static const int map_sides[] = {256, 512, 1024};
static const int max_drops[] = {2500, 5000, 7000};

void rain_draw_map(struct render_context context)
{
    if (context.world->environment.rain <= 0)
        return;
    const int side = map_sides[context.world->quality];
    context_target(context, MAP_RAIN,
                   (struct target_def){{side, side}, TARGET_VECTOR, .wrap = GL_REPEAT});
    program_use(context.gpu, "screen.vert", "rain_map.frag", "");
    gpu_draw_fullscreen(context.gpu);
    context_make_mipmaps(context, MAP_RAIN);
}

void rain_draw(struct render_context context)
{
    const struct frame_environment *environment = &context.world->environment;
    const struct frame_water *water = &context.world->water;
    if (environment->rain <= 0)
        return;
    const int drops = (int)(environment->rain * (float)max_drops[context.world->quality]);
    context_use(context, "rain.vert", "rain.frag", LAYER_DIRECT, "");
    uniform_vec2(context.gpu, "wind", environment->wind);
    gpu_draw_unbuffered(context.gpu, GL_TRIANGLES, 6 * drops);
    /* Only where the height field has all the waves does a shader know where a drop lands. */
    if (has_flow(water) || water->ocean.carried_count < water->ocean.cascade_count)
        return;
    context_use(context, "rain_splash.vert", "rain_splash.frag", LAYER_DIRECT, "");
    gpu_draw_unbuffered(context.gpu, GL_TRIANGLES, 6 * (drops / 3));
}
