/* Temporal antialiasing (Karis, 2014). Each frame is shifted by a fraction of a pixel, and blended
 * with the last. Things are followed by their own motion, and the water by that of its waves and
 * current. */
#include "render/realistic/passes.h"

enum { JITTERS = 8 };

static const float max_gap_seconds = 0.25f;

bool temporal_is_on(struct render_context context)
{
    return context.frame->antialiasing == ANTIALIAS_TEMPORAL &&
           context.world->quality != QUALITY_LOW && context.frame->stereo.mode == STEREO_OFF &&
           context.frame->camera.skew == 0;
}

static float seconds_since_last(struct render_context context)
{
    const struct frame_environment *environment = &context.world->environment;
    return fmodf(environment->seconds - context.state->last.seconds + environment->period,
                 environment->period);
}

static bool has_history(struct render_context context)
{
    const struct last_frame *last = &context.state->last;
    return last->number + 1 == context.gpu->frame &&
           extent_equal(last->size, context.frame->size) &&
           last->cascade_count == context.world->water.ocean.cascade_count &&
           seconds_since_last(context) < max_gap_seconds;
}

/* Halton's sequence. */
static float radical_inverse(unsigned index, unsigned base)
{
    float sum = 0, weight = 1;
    for (; index > 0; index /= base) {
        weight /= (float)base;
        sum += weight * (float)(index % base);
    }
    return sum;
}

static void swap_targets(struct target *first)
{
    const struct target kept = first[0];
    first[0] = first[1];
    first[1] = kept;
}

void temporal_prepare(struct render_context context, struct extent working_size)
{
    if (!temporal_is_on(context))
        return;
    struct realistic *state = context.state;
    const unsigned index = state->last.jitter++ % JITTERS + 1;
    const vec3s shift = {{(2 * radical_inverse(index, 2) - 1) / (float)working_size.width,
                          (2 * radical_inverse(index, 3) - 1) / (float)working_size.height}};
    state->block.view_projection =
        glms_mat4_mul(glms_translate_make(shift), state->block.view_projection);
    swap_targets(&state->targets[MAP_DISPLACEMENTS]);
    swap_targets(&state->targets[IMAGE_HISTORY]);
}

void temporal_set_water_uniforms(struct render_context context)
{
    const struct frame_ocean *ocean = &context.world->water.ocean;
    const struct last_frame *last = &context.state->last;
    program_bind(context.gpu, "last_cascade_motions",
                 context.state->targets[MAP_LAST_DISPLACEMENTS].colours);
    uniform_vec3(context.gpu, "last_frame",
                 (vec3s){{(float)(ocean->origin_x - last->origin_x),
                          (float)(ocean->origin_z - last->origin_z), seconds_since_last(context)}});
}

mat4s temporal_last_transform(struct render_context context, size_t index)
{
    const struct frame_object *object = &context.world->objects[index];
    const struct last_frame *last = &context.state->last;
    return index < TRACKED_OBJECTS && last->objects[index].mesh == object->mesh.vertices
               ? last->objects[index].transform
               : object->transform;
}

static void remember(struct render_context context)
{
    const struct frame_world *world = context.world;
    struct last_frame *last = &context.state->last;
    last->number = gpu_can_draw(context.gpu) ? context.gpu->frame : 0;
    last->size = context.frame->size;
    last->view_projection = frame_view_projection(context.frame);
    last->origin_x = world->water.ocean.origin_x;
    last->origin_z = world->water.ocean.origin_z;
    last->seconds = world->environment.seconds;
    last->cascade_count = world->water.ocean.cascade_count;
    for (size_t i = 0; i < world->object_count && i < TRACKED_OBJECTS; i++) {
        last->objects[i].mesh = world->objects[i].mesh.vertices;
        last->objects[i].transform = world->objects[i].transform;
    }
}

void temporal_resolve(struct render_context context, GLuint framebuffer)
{
    struct gpu *gpu = context.gpu;
    const struct target *targets = context.state->targets;
    const struct target_def def = {context.frame->size, TARGET_LIGHT};
    context_target(context, IMAGE_HISTORY + 1, def);
    context_target(context, IMAGE_HISTORY, def);
    context.picture = IMAGE_LIGHT;
    context_use(context, "screen.vert", "temporal.frag", LAYER_DIRECT, "");
    program_bind(gpu, "image", targets[IMAGE_TONE_MAPPED].colours);
    program_bind(gpu, "motion_image", targets[IMAGE_MOTION].colours);
    program_bind(gpu, "history", targets[IMAGE_HISTORY + 1].colours);
    uniform_mat4(gpu, "last_view_projection", context.state->last.view_projection);
    uniform_int(gpu, "has_history", has_history(context));
    gpu_draw_fullscreen(gpu);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    program_use(gpu, "screen.vert", "sharpen.frag", "");
    program_bind(gpu, "image", targets[IMAGE_HISTORY].colours);
    gpu_draw_fullscreen(gpu);
    remember(context);
}
