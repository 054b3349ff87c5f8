#include "render/realistic/realistic.h"

#include "render/program.h"

/* One frame's drawing. */
struct job {
    struct realistic *pass;
    const struct frame *frame;
    struct render_error *error;
};

static GLuint use(struct job job, enum shading shading)
{
    return shadings_use(&job.pass->shadings, shading, job.frame, job.error);
}

static void bind_colours(enum texture_unit unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

static bool start(struct job job, struct target *target, struct extent size)
{
    if (!target_bind(target, size, 0, job.error))
        return false;
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return true;
}

/* Whether an object can be wholly left out of a picture that shows one side of the surface. */
static bool is_hidden(const struct frame_object *object, enum shading shading, bool submerged)
{
    const float highest_wave = 0.6f;
    const bool shows_above = (shading == SHADE_OBJECT_THROUGH) == submerged;
    float extent = 0;
    for (int axis = 0; axis < 3; axis++)
        extent += fabsf(object->transform.raw[axis][1]) * object->half_size.raw[axis];
    return shading != SHADE_OBJECT_SHADOW &&
           object->transform.m31 * (shows_above ? -1.0f : 1.0f) > extent + highest_wave;
}

static bool draw_objects(struct job job, enum shading shading)
{
    const struct frame_world *world = &job.frame->world;
    const GLuint program = use(job, shading);
    bool drawn = program != 0;
    glEnable(GL_CULL_FACE);
    glFrontFace(shading == SHADE_OBJECT_MIRRORED || shading == SHADE_OBJECT_SHADOW ? GL_CW
                                                                                   : GL_CCW);
    for (size_t i = 0; i < world->object_count && drawn; i++) {
        const struct frame_object *object = &world->objects[i];
        if (is_hidden(object, shading, world->submerged))
            continue;
        uniform_mat4(program, "transform", object->transform);
        uniform_int(program, "finish", (int)object->finish);
        uniform_vec3(program, "half_size", object->half_size);
        drawn = models_draw(&job.pass->models, &object->model, job.error);
    }
    glFrontFace(GL_CCW);
    glDisable(GL_CULL_FACE);
    return drawn;
}

/* Runs the current program over the whole target, reading `source`. */
static void filter(struct job job, const struct target *source)
{
    bind_colours(UNIT_IMAGE, source->texture);
    glDisable(GL_DEPTH_TEST);
    draw_without_buffers(&job.pass->empty_layout, GL_TRIANGLES, 3);
    glEnable(GL_DEPTH_TEST);
}

static bool draw_shadows(struct job job)
{
    static const int sides[] = {256, 448, 1024};
    struct realistic *pass = job.pass;
    const enum frame_quality quality = job.frame->world.quality;
    const struct extent size = {sides[quality], sides[quality]};
    if (!start(job, &pass->shadow, size) || !draw_objects(job, SHADE_OBJECT_SHADOW))
        return false;
    const GLuint program = use(job, SHADE_BLUR);
    for (int round = 0; round < (quality == QUALITY_HIGH ? 6 : 2); round++) {
        const bool across = round % 2 == 0;
        if (!program ||
            !target_bind(across ? &pass->shadow_blur : &pass->shadow, size, 0, job.error))
            return false;
        uniform_vec2(
            program, "stride",
            (vec2s){{across ? 1 / (float)size.width : 0, across ? 0 : 1 / (float)size.height}});
        filter(job, across ? &pass->shadow : &pass->shadow_blur);
    }
    bind_colours(UNIT_SHADOW, pass->shadow.texture);
    return true;
}

static bool draw_scenery(struct job job, enum shading shading, const struct frame_model *model)
{
    return use(job, shading) && models_draw(&job.pass->models, model, job.error);
}

static bool draw_mirror(struct job job, struct extent size)
{
    const struct frame_world *world = &job.frame->world;
    return start(job, &job.pass->mirror, size) && draw_objects(job, SHADE_OBJECT_MIRRORED) &&
           (!world->is_coast || draw_scenery(job, SHADE_LAND_MIRRORED, &world->coast.land));
}

static bool draw_layers(struct job job, struct extent size)
{
    struct realistic *pass = job.pass;
    if (!start(job, &pass->through, size) || !draw_objects(job, SHADE_OBJECT_THROUGH))
        return false;
    const struct extent half = {(size.width + 1) / 2, (size.height + 1) / 2};
    if (job.frame->world.quality != QUALITY_LOW && !draw_mirror(job, half))
        return false;
    bind_colours(UNIT_THROUGH, pass->through.texture);
    bind_colours(UNIT_MIRROR, pass->mirror.texture);
    return true;
}

static bool draw_sky(struct job job)
{
    const GLuint program = use(job, SHADE_SKY);
    if (!program)
        return false;
    struct frame centred = *job.frame;
    centred.camera = (struct frame_camera){
        .target = glms_vec3_sub(job.frame->camera.target, job.frame->camera.eye),
        .field_of_view = job.frame->camera.field_of_view,
        .skew = job.frame->camera.skew,
        .nearest = 1,
        .farthest = 2};
    uniform_mat4(program, "screen_to_ray", glms_mat4_inv(frame_view_projection(&centred)));
    glDepthFunc(GL_LEQUAL);
    draw_without_buffers(&job.pass->empty_layout, GL_TRIANGLES, 3);
    glDepthFunc(GL_LESS);
    return true;
}

static bool draw_coast(struct job job)
{
    const struct frame_coast *coast = &job.frame->world.coast;
    if (!draw_objects(job, SHADE_OBJECT) || !draw_scenery(job, SHADE_LAND, &coast->land))
        return false;
    glPolygonMode(GL_FRONT_AND_BACK, job.frame->wireframe ? GL_LINE : GL_FILL);
    bool drawn = draw_scenery(job, SHADE_SEA, &coast->lattice);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    drawn = drawn && draw_sky(job);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    drawn = drawn && draw_scenery(job, SHADE_FOAM, &coast->foam) &&
            draw_scenery(job, SHADE_PLANTS, &coast->plants) &&
            draw_scenery(job, SHADE_EFFECTS, &coast->effects);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    return drawn;
}

static bool bind_textures(struct realistic *pass, const struct frame_world *world,
                          struct render_error *error)
{
    const struct frame_coast *coast = &world->coast;
    return texture_bind(&pass->sky, UNIT_SKY, &world->sky, false, error) &&
           texture_bind_field(&pass->facets, UNIT_FACETS, &world->facets, error) &&
           texture_bind_field(&pass->caustics, UNIT_CAUSTICS, &world->caustics, error) &&
           texture_bind_field(&pass->shore, UNIT_SHORE,
                              world->is_coast ? &coast->bed : &world->basin.shore, error) &&
           (!world->is_coast ||
            (texture_bind_field(&pass->ripples, UNIT_RIPPLES, &coast->ripples, error) &&
             texture_bind(&pass->lace, UNIT_LACE, &coast->lace, true, error) &&
             texture_bind(&pass->plants, UNIT_PLANTS, &coast->plant_sprites, true, error)));
}

/* What hides most is drawn first, so that the costly shaders run once for each pixel. */
static bool draw_basin(struct job job, struct water_mesh *water, size_t *triangles)
{
    const struct frame_world *world = &job.frame->world;
    if (!draw_objects(job, SHADE_OBJECT) ||
        (!world->submerged && !draw_scenery(job, SHADE_TERRACE, &world->basin.terrace)))
        return false;
    const GLuint surface = use(job, SHADE_SURFACE);
    return surface && water_mesh_draw(water, job.frame, surface, triangles, job.error) &&
           draw_scenery(job, SHADE_LINING, &world->basin.lining) && draw_sky(job);
}

static struct extent working_size(const struct frame *frame)
{
    const struct extent doubled = {2 * frame->size.width, 2 * frame->size.height};
    const GLint most = gl_longest_side() / 2;
    return frame->world.quality == QUALITY_HIGH && doubled.width <= most && doubled.height <= most
               ? doubled
               : frame->size;
}

bool realistic_draw(struct realistic *pass, struct water_mesh *water, const struct frame *frame,
                    const struct target *result, bool again, size_t *triangles,
                    struct render_error *error)
{
    const struct job job = {pass, frame, error};
    const struct frame_world *world = &frame->world;
    const struct extent size = working_size(frame);
    if (!again)
        models_sweep(&pass->models);
    pass->models.triangles = 0;
    glEnable(GL_DEPTH_TEST);
    if (!bind_textures(pass, world, error) || (!again && !draw_shadows(job)) ||
        !draw_layers(job, size) || !start(job, &pass->picture, size) ||
        !(world->is_coast ? draw_coast(job) : draw_basin(job, water, triangles)))
        return false;
    *triangles += pass->models.triangles;

    target_copy(&pass->picture, result->framebuffer, frame->size);
    if (world->quality == QUALITY_LOW || !extent_equal(size, frame->size))
        return true;
    if (!use(job, SHADE_SMOOTH_EDGES))
        return false;
    filter(job, &pass->picture);
    return true;
}

void realistic_destroy(struct realistic *pass)
{
    struct texture *const textures[] = {
        &pass->sky,     &pass->facets, &pass->caustics, &pass->shore,
        &pass->ripples, &pass->lace,   &pass->plants,   NULL};
    struct target *const targets[] = {&pass->shadow, &pass->shadow_blur, &pass->through,
                                      &pass->mirror, &pass->picture,     NULL};
    for (size_t i = 0; textures[i]; i++)
        texture_destroy(textures[i]);
    for (size_t i = 0; targets[i]; i++)
        target_destroy(targets[i]);
    shadings_destroy(&pass->shadings);
    models_destroy(&pass->models);
    glDeleteVertexArrays(1, &pass->empty_layout);
}
