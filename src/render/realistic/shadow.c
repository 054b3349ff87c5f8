/* One shadow map, seen from the sun, that serves above the water and below. */
#include "render/realistic/passes.h"

static const int sides[] = {512, 1024, 2048};
static const float min_depth_range = 1000; /* metres each way along the light */

void shadow_prepare(struct render_context context)
{
    struct frame_block *block = &context.state->block;
    const struct frame_environment *environment = &context.world->environment;
    const vec3s sun = block->sun,
                focus = {{environment->focus.x, environment->focus_height, environment->focus.y}};
    const vec3s right = {{block->sun_bearing.y, 0, -block->sun_bearing.x}};
    const vec3s up = glms_cross(sun, right);

    /* From a low sun the ground is a narrow strip, so the map is fitted to that strip and what
     * stands on it. The map moves by whole texels, or shadows' edges would crawl as the focus
     * moves. */
    const float side = (float)sides[context.world->quality];
    const vec2s half = {
        {environment->reach, environment->reach * fminf(sun.y + 0.3f * (1 - sun.y * sun.y), 1)}};
    const float depth_range = fmaxf(min_depth_range, 3 * environment->reach);
    const vec3s axes[] = {glms_vec3_divs(right, 2 * half.x), glms_vec3_divs(up, 2 * half.y),
                          glms_vec3_divs(sun, -2 * depth_range)};
    block->to_shadow = GLMS_MAT4_IDENTITY;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            block->to_shadow.raw[column][row] = axes[row].raw[column];
        block->to_shadow.raw[3][row] = 0.5f - roundf(glms_dot(axes[row], focus) * side) / side;
    }
    block->shadow_step = 1 / side;
    block->shadow_texel = 2 * half.x / side;
}

void shadow_draw_map(struct render_context context)
{
    const int side = sides[context.world->quality];
    context_target(context, MAP_SHADOW,
                   (struct target_def){{side, side}, TARGET_SHADOW, .has_depth = true});
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    objects_draw(context, LAYER_SHADOW, PASS_SHADOW, STAGE_ALL);
    land_draw(context, LAYER_SHADOW);
    foliage_draw(context, LAYER_SHADOW);
}
