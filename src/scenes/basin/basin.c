#include "scenes/basin/basin.h"

#include <stdlib.h>
#include <string.h>

static vec2s half_size_of(const struct basin_request *request)
{
    return glms_vec2_scale(
        (vec2s){{(float)request->water.heights.width, (float)request->water.heights.height}},
        request->water.cell_size / 2);
}

static bool build_box_sdf(struct basin *basin, vec2s half)
{
    const float spacing = glms_vec2_max(half) / 200;
    const int width = 2 * (int)(half.x / spacing) + 8, height = 2 * (int)(half.y / spacing) + 8;
    basin->shore_distances = calloc((size_t)width * (size_t)height, sizeof(float));
    for (int j = 0; basin->shore_distances && j < height; j++)
        for (int i = 0; i < width; i++)
            basin->shore_distances[j * width + i] =
                fminf(half.x - fabsf((float)(2 * i + 1 - width)) * spacing / 2,
                      half.y - fabsf((float)(2 * j + 1 - height)) * spacing / 2);
    basin->form.shore = (tarn_shore){basin->shore_distances, width, height, spacing};
    return basin->shore_distances != NULL;
}

/* Marks the samples near a wall cell as land. Walls are thickened a little, or the thinnest would
 * be smoothed away. */
static void stamp_wall(const struct basin *basin, vec2s position, float cell_size)
{
    const tarn_shore shore = basin->form.shore;
    const float reach = fmaxf(0.72f * cell_size / shore.spacing, 2.2f);
    const float u = position.x / shore.spacing + (float)(shore.width - 1) / 2,
                v = position.y / shore.spacing + (float)(shore.height - 1) / 2;
    for (int j = (int)fmaxf(v - reach, 0); j < shore.height && (float)j <= v + reach; j++)
        for (int i = (int)fmaxf(u - reach, 0); i < shore.width && (float)i <= u + reach; i++)
            if (glm_pow2((float)i - u) + glm_pow2((float)j - v) <= reach * reach)
                basin->shore_distances[j * shore.width + i] = -1;
}

/* Smooths the cells' staircase out of the signed distance field, but caps each distance so that a
 * thin wall cannot vanish. */
static bool smooth_sdf(const struct basin *basin, struct failure *failure)
{
    enum { ITERATIONS = 24 };
    const int width = basin->form.shore.width, count = width * basin->form.shore.height;
    float *shore = basin->shore_distances, *maximum = calloc(2 * (size_t)count, sizeof *maximum);
    if (!maximum)
        return fail_memory(failure);
    float *before = maximum + count;
    for (int i = 0; i < count; i++)
        maximum[i] = shore[i] < 0 ? shore[i] * 0.3f + 0.25f * basin->form.shore.spacing
                                  : shore[i] + 2 * basin->form.shore.spacing;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        memcpy(before, shore, (size_t)count * sizeof *shore);
        for (int i = width; i < count - width; i++)
            shore[i] = glm_min((before[i - 1] + before[i] + before[i + 1] + before[i - width] +
                                before[i + width]) /
                                   5,
                               maximum[i]);
    }
    free(maximum);
    return true;
}

static bool add_walls_to_sdf(struct basin *basin, const struct basin_request *request,
                             struct failure *failure)
{
    const tarn_heights speeds = request->speeds;
    const struct frame_grid grid =
        placement_centred((struct extent){speeds.width, speeds.height}, request->water.cell_size)
            .grid;
    for (int z = 0; z < speeds.height; z++)
        for (int x = 0; x < speeds.width; x++)
            if (speeds.cells[(request->water.flipped ? speeds.height - 1 - z : z) * speeds.stride +
                             x] == 0)
                stamp_wall(
                    basin,
                    glms_vec2_muladd((vec2s){{(float)x, (float)z}}, grid.spacing, grid.origin),
                    request->water.cell_size);
    return succeeded(tarn_shore_from_samples(basin->shore_distances, basin->form.shore.width,
                                             basin->form.shore.height, basin->form.shore.spacing,
                                             NULL),
                     failure) &&
           smooth_sdf(basin, failure);
}

static float distance_to_wall(const struct basin_form *form, float x, float z)
{
    const vec2s half = form->half_size;
    return form->outline == OUTLINE_BOX     ? fminf(half.x - fabsf(x), half.y - fabsf(z))
           : form->outline == OUTLINE_ROUND ? glms_vec2_min(half) - hypotf(x, z)
                                            : tarn_shore_distance(form->shore, x, z);
}

/* Builds the field of wall distances and inward normals that the tiles and the paving follow. It
 * extends over the coping. */
static bool build_edge_field(struct basin *basin)
{
    enum { SIDE = 512 };
    const struct basin_form *form = &basin->form;
    const vec2s reach = glms_vec2_adds(form->half_size, 0.6f);
    const float spacing = 2 * glms_vec2_max(reach) / SIDE, epsilon = spacing / 2;
    const struct extent size = {(int)(2 * reach.x / spacing) + 2, (int)(2 * reach.y / spacing) + 2};
    const vec2s origin = placement_centred(size, spacing).grid.origin;
    vec4s *sample = basin->edge_samples =
        calloc((size_t)size.width * (size_t)size.height, sizeof *sample);
    if (!sample)
        return false;
    basin->edges = (struct frame_field){sample->raw, 4, size.width, size, origin, spacing};
    for (int j = 0; j < size.height; j++) {
        for (int i = 0; i < size.width; i++) {
            const float x = origin.x + (float)i * spacing, z = origin.y + (float)j * spacing;
            const vec2s inward = glms_vec2_normalize((vec2s){
                {distance_to_wall(form, x + epsilon, z) - distance_to_wall(form, x - epsilon, z),
                 distance_to_wall(form, x, z + epsilon) - distance_to_wall(form, x, z - epsilon)}});
            *sample++ = (vec4s){{distance_to_wall(form, x, z), inward.x, inward.y,
                                 form->outline == OUTLINE_BOX ? 1.0f : 0.0f}};
        }
    }
    return true;
}

static bool build(struct scene *scene, struct basin *basin, const struct basin_request *request,
                  struct failure *failure)
{
    basin_free(basin);
    basin->form = (struct basin_form){request->outline, half_size_of(request), request->depth,
                                      request->shore};
    if (!request->shore.distances) {
        if (!build_box_sdf(basin, basin->form.half_size))
            return fail_memory(failure);
        if (request->speeds.cells && !add_walls_to_sdf(basin, request, failure))
            return false;
    }
    if (!build_edge_field(basin))
        return fail_memory(failure);
    build_walls(basin->models, &basin->form);
    build_props(basin);
    build_garden(basin);
    if (!scene_image_load(scene, &basin->plant_sprites, NULL, "plants.png", failure))
        return false;
    for (int i = 0; i < BASIN_OBJECTS; i++)
        if (!model_finish(scene, &basin->models[i], failure))
            return false;
    basin->edges.revision = scene_new_revision(scene);
    return true;
}

static bool is_free_space(const struct basin *basin, float depth, vec3s point)
{
    const float clearance = fminf(0.25f, depth / 4);
    return point.y > BASIN_DECK + clearance ||
           (point.y > clearance - depth &&
            tarn_shore_distance(basin->form.shore, point.x, point.z) > clearance);
}

/* Moves a camera that is inside the ground toward its target. */
static void constrain_camera(const struct basin *basin, float depth, struct frame *frame)
{
    struct frame_camera *camera = &frame->camera;
    const vec3s start = camera->eye;
    for (int i = 1; i < 1000 && !is_free_space(basin, depth, camera->eye); i++)
        camera->eye = glms_vec3_lerp(start, camera->target, (float)i / 1000);
    if (!is_free_space(basin, depth, camera->eye))
        camera->eye = xyz(start.x, BASIN_DECK + 0.26f, start.z);

    struct frame_water *water = &frame->world.water;
    const struct frame_field *field = &water->heights;
    const float level = tarn_heights_at((tarn_heights){.cells = field->values,
                                                       .width = field->size.width,
                                                       .height = field->size.height,
                                                       .stride = field->stride},
                                        (camera->eye.x - field->origin.x) / field->spacing,
                                        (camera->eye.z - field->origin.y) / field->spacing);
    water->eye_height = camera->eye.y - level;
    water->surface_error = 0.04f;
    camera->nearest = fmaxf(fminf(0.16f, depth / 6), camera->eye.y / 50);
    camera->farthest = glms_vec3_norm(camera->eye) + 1500;
}

static void describe_objects(const struct basin *basin, struct frame_object *objects)
{
    static const struct {
        enum frame_pattern pattern;
        unsigned passes;
    } kinds[BASIN_OBJECTS] = {
        [BASIN_FURNITURE] = {PATTERN_NONE, PASS_ABOVE | PASS_SHADOW},
        [BASIN_MASONRY] = {PATTERN_STONE, PASS_ABOVE | PASS_SHADOW},
        [BASIN_TERRACE] = {PATTERN_PAVING, PASS_ABOVE},
        [BASIN_WALLS] = {PATTERN_TILES, PASS_ABOVE | PASS_BELOW | PASS_SHADOW},
        [BASIN_FLOOR] = {PATTERN_TILES, PASS_BELOW},
    };
    const vec2s paved = glms_vec2_adds(basin->form.half_size, BASIN_TERRACE_WIDTH);
    for (int i = 0; i < BASIN_OBJECTS; i++) {
        struct frame_material material =
            frame_plain_material(kinds[i].pattern, xyz(paved.x, basin->form.depth, paved.y));
        material.edges = basin->edges;
        objects[i] = ground_object(model_describe(&basin->models[i]), material, kinds[i].passes);
    }
}

bool basin_describe(struct scene *scene, struct basin *basin, const struct basin_request *request,
                    struct frame_object *objects, struct frame *frame, struct failure *failure)
{
    if (!basin->edges.revision && !build(scene, basin, request, failure))
        return false;
    struct frame_world *world = &frame->world;
    environment_describe(scene, request->water.seconds, world);
    environment_rain(&world->environment, request->rainfall, (vec2s){{1.6f, 0.5f}});
    scene_image_refresh(scene, &basin->plant_sprites);
    world->foliage = (struct frame_foliage){basin->plants,
                                            basin->plant_count,
                                            basin->edges.revision,
                                            scene_image_describe(&basin->plant_sprites),
                                            scene_loop_seconds(scene) > 0 ? 0.0f : 2.0f,
                                            (float)fmod(request->water.seconds, 3600)};
    world->environment.hills = true;
    world->environment.reach = 1.4f * (glms_vec2_max(basin->form.half_size) + BASIN_TERRACE_WIDTH);
    world->objects = objects;
    describe_objects(basin, objects + world->object_count);
    world->object_count += BASIN_OBJECTS;

    world->water.steepness = request->steepness;
    world->water.roughness = 0.008f;
    world->water.caustic_depth = request->depth;
    world->water.reflection_distance = 0.3f;
    const struct basin_bounds bounds = {basin->form.shore, BASIN_DECK, request->depth};
    if (!levels_describe(scene, &basin->levels, &request->water, bounds, frame, failure))
        return false;
    constrain_camera(basin, request->depth, frame);
    return true;
}

void basin_free(struct basin *basin)
{
    levels_free(&basin->levels);
    for (int i = 0; i < BASIN_OBJECTS; i++)
        model_free(&basin->models[i]);
    image_free(&basin->plant_sprites.image);
    free(basin->shore_distances);
    free(basin->edge_samples);
    memset(basin, 0, sizeof *basin);
}
