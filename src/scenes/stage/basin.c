#include "scenes/stage/basin.h"

#include <stdlib.h>

static vec2s half_size_of(const struct basin_request *request)
{
    return glms_vec2_scale((vec2s){{(float)request->heights.width, (float)request->heights.height}},
                           request->cell_size / 2);
}

static bool measure_box(struct basin *basin, vec2s half)
{
    const float spacing = glms_vec2_max(half) / 200;
    const int width = 2 * (int)(half.x / spacing) + 8, height = 2 * (int)(half.y / spacing) + 8;
    basin->box_shore = calloc((size_t)width * (size_t)height, sizeof(float));
    for (int j = 0; basin->box_shore && j < height; j++)
        for (int i = 0; i < width; i++)
            basin->box_shore[j * width + i] =
                fminf(half.x - fabsf((float)(2 * i + 1 - width)) * spacing / 2,
                      half.y - fabsf((float)(2 * j + 1 - height)) * spacing / 2);
    basin->shore = (tarn_shore){basin->box_shore, width, height, spacing};
    return basin->box_shore != NULL;
}

static bool build(struct scene *scene, struct basin *basin, const struct basin_request *request,
                  struct failure *failure)
{
    basin_forget(basin);
    basin->shore = request->shore;
    if (!basin->shore.distances && !measure_box(basin, half_size_of(request)))
        return fail_memory(failure);
    const vec2s half_size = half_size_of(request);
    build_walls(&basin->lining, &basin->terrace, basin->shore,
                request->outline == OUTLINE_BOX ? &half_size : NULL, request->depth);
    build_props(&basin->props[0], &basin->props[1], half_size);
    if (!model_finish(scene, &basin->lining, failure) ||
        !model_finish(scene, &basin->terrace, failure) ||
        !model_finish(scene, &basin->props[0], failure) ||
        !model_finish(scene, &basin->props[1], failure) ||
        (!basin->sky.revision && !artwork_load(scene, &basin->sky, NULL, "sky.jpg", failure)))
        return false;
    basin->revision = scene_new_revision(scene);
    return true;
}

static bool is_in_the_open(const struct basin *basin, float depth, vec3s point)
{
    const float clearance = fminf(0.15f, depth / 4);
    return point.y > BASIN_DECK + 0.05f ||
           (point.y > clearance - depth &&
            tarn_shore_distance(basin->shore, point.x, point.z) > clearance);
}

/* An eye in the ground comes in toward what it looks at. One in the surface would see half of each
 * side, so it is moved to the nearer. */
static void free_the_eye(const struct basin *basin, float depth, struct frame *frame)
{
    struct frame_camera *camera = &frame->camera;
    const vec3s start = camera->eye;
    for (int i = 1; i < 1000 && !is_in_the_open(basin, depth, camera->eye); i++)
        camera->eye = glms_vec3_lerp(start, camera->target, (float)i / 1000);
    if (!is_in_the_open(basin, depth, camera->eye))
        camera->eye = xyz(start.x, BASIN_DECK + 0.06f, start.z);

    const struct frame_water *water = &frame->water;
    const int x = (int)glm_clamp((camera->eye.x - water->origin.x) / water->spacing.x + 0.5f, 0,
                                 (float)water->cells.width - 1);
    const int z = (int)glm_clamp((camera->eye.z - water->origin.z) / water->spacing.y + 0.5f, 0,
                                 (float)water->cells.height - 1);
    const float level = water->heights[z * water->stride + x], gap = fminf(0.1f, depth / 4);
    frame->world.submerged = camera->eye.y < level;
    camera->eye.y = frame->world.submerged ? fminf(camera->eye.y, level - gap)
                                           : fmaxf(camera->eye.y, level + gap);
    camera->nearest = fmaxf(gap / 2, camera->eye.y / 50);
    camera->farthest = glms_vec3_norm(camera->eye) + 1500;
}

bool basin_describe(struct scene *scene, struct basin *basin, const struct basin_request *request,
                    struct frame_object *objects, struct frame *frame, struct failure *failure)
{
    if (!basin->revision && !build(scene, basin, request, failure))
        return false;
    struct frame_world *world = &frame->world;
    const tarn_shore shore = basin->shore;
    const vec2s reach = glms_vec2_scale((vec2s){{(float)shore.width - 1, (float)shore.height - 1}},
                                        shore.spacing / 2);
    world->quality = request->quality;
    world->sun = glms_normalize(xyz(0.66f, 0.73f, -0.12f));
    world->sky = artwork_describe(&basin->sky);
    world->basin = (struct frame_basin){
        request->outline,
        half_size_of(request),
        request->depth,
        BASIN_DECK,
        {shore.distances, 1, {shore.width, shore.height}, reach, basin->revision},
        model_describe(&basin->lining),
        model_describe(&basin->terrace)};
    world->objects = objects;
    world->object_count = BASIN_PROPS;
    for (int i = 0; i < BASIN_PROPS; i++)
        objects[i] = (struct frame_object){glms_translate_make(xyz(0, PROP_MIDDLE, 0)),
                                           model_describe(&basin->props[i]),
                                           i ? FINISH_LEAVES : FINISH_PLAIN, xyz(1, 1, 1)};

    const struct optics_request optics = {
        request->heights,   request->flipped,   request->height_scale,
        request->steepness, request->cell_size, shore,
        BASIN_DECK,         request->depth,     world->sun,
        request->ripples,   request->seconds,   request->quality};
    if (!optics_describe(scene, &basin->optics, &optics, frame, failure))
        return false;
    free_the_eye(basin, request->depth, frame);
    return true;
}

void basin_forget(struct basin *basin)
{
    optics_free(&basin->optics);
    model_free(&basin->lining);
    model_free(&basin->terrace);
    for (int i = 0; i < BASIN_PROPS; i++)
        model_free(&basin->props[i]);
    free(basin->box_shore);
    *basin = (struct basin){.sky = basin->sky};
}

void basin_free(struct basin *basin)
{
    basin_forget(basin);
    image_free(&basin->sky.image);
}
