/* The land's models and its plants. */
#include "scenes/land/land.h"

#include <stb_perlin.h>
#include <stdlib.h>

enum { MAX_CANDIDATES = 60000 };

static const float highest_wave =
    1.2f; /* ground within this of the still level may be wet or dry */
static const float deepest_seen = 40;
static const float horizon = 2500;

enum { SPECIES = 3 };

/* Each has two sprites. It grows where a noise, from -1 to 1, is over `thinning`. */
static const struct species {
    float least_distance, min_size, max_size, lowest, thinning, sway, seen_from;
    int sprite;
} wild[SPECIES] = {{0.95f, 0.7f, 1.3f, 0.95f, -0.2f, 0.09f, 70, 0},
                   {2.7f, 1.5f, 3.8f, 1.3f, 0.1f, 0.05f, 320, 2},
                   {5.5f, 4, 6.5f, 2.2f, 0.22f, 0.06f, 600, 6}},
  farmed[SPECIES] = {{0.9f, 0.6f, 1.5f, 0.12f, 0.02f, 0.09f, 60, 0},
                     {3.4f, 1.5f, 3.2f, 1.55f, 0.38f, 0.05f, 320, 2},
                     {6, 5, 8.5f, 2.3f, 0.1f, 0.08f, 900, 6}};

/* Columns and rows run one past the map on each side, and those reach out to the horizon. */
static vec3s ground_at(tarn_terrain terrain, int i, int j)
{
    const float x = i < 0                ? -horizon
                    : i >= terrain.width ? horizon
                                         : 0,
                z = j < 0                 ? -horizon
                    : j >= terrain.height ? horizon
                                          : 0;
    const int column = i + (x < 0) - (x > 0), row = j + (z < 0) - (z > 0);
    return xyz(x + (float)(2 * column + 1 - terrain.width) * terrain.spacing / 2,
               terrain.heights[row * terrain.width + column],
               z + (float)(2 * row + 1 - terrain.height) * terrain.spacing / 2);
}

/* Adds the squares that reach into a range of heights. */
static void add_squares(struct model *model, tarn_terrain terrain, float low, float high)
{
    const uint32_t width = (uint32_t)terrain.width + 2;
    for (uint32_t last = width + 1; last < model->vertex_count && !model->failed; last++) {
        const uint32_t corners[] = {last - width - 1, last - 1, last - width, last};
        vec4s heights;
        for (int i = 0; i < 4; i++)
            heights.raw[i] = model->vertices[corners[i]].position.y;
        if (last % width == 0 || glms_vec4_max(heights) < low || glms_vec4_min(heights) > high)
            continue;
        model_triangle(model, corners[0], corners[1], corners[2]);
        model_triangle(model, corners[2], corners[1], corners[3]);
    }
}

static void build_ground(struct land_scenery *scenery, tarn_terrain terrain)
{
    struct model *model = &scenery->ground;
    for (int j = -1; j <= terrain.height; j++) {
        for (int i = -1; i <= terrain.width; i++) {
            const vec3s across = glms_vec3_sub(ground_at(terrain, i + (i < terrain.width), j),
                                               ground_at(terrain, i - (i >= 0), j));
            const vec3s down = glms_vec3_sub(ground_at(terrain, i, j + (j < terrain.height)),
                                             ground_at(terrain, i, j - (j >= 0)));
            model_vertex(model, ground_at(terrain, i, j),
                         glms_normalize(xyz(-across.y / across.x, 1, -down.y / down.z)));
        }
    }
    add_squares(model, terrain, -highest_wave, INFINITY);
    scenery->dry_indices = model->index_count;
    add_squares(model, terrain, -deepest_seen, highest_wave);
}

static bool copy_shoreline(struct land *land)
{
    struct land_scenery *scenery = &land->scenery;
    const tarn_foam_strip strip = tarn_foam_describe(land->foam);
    scenery->shoreline = calloc(strip.vertex_count + 1, sizeof *scenery->shoreline);
    for (size_t i = 0; scenery->shoreline && i < strip.vertex_count; i++) {
        const tarn_foam_vertex *vertex = &strip.vertices[i];
        tarn_vec3 normal;
        tarn_terrain_height_at(land->terrain, vertex->position.x, vertex->position.z, &normal);
        scenery->shoreline[i] = (struct frame_shoreline_vertex){
            from_library(vertex->position), glms_vec2_normalize((vec2s){{normal.x, normal.z}}),
            vertex->dry, vertex->offset};
    }
    return scenery->shoreline != NULL;
}

/* Blue noise over the whole map, kept where the ground suits. On a large map plants stand further
 * apart. */
static bool sow(struct land *land, int kind, tarn_vec3 *places, struct failure *failure)
{
    const tarn_terrain terrain = land->terrain;
    const struct species *species = land->kind == LAND_CANAL ? farmed : wild;
    tarn_scatter_def def = {(float)(terrain.width - 1) * terrain.spacing,
                            (float)(terrain.height - 1) * terrain.spacing, .seed = (uint64_t)kind};
    def.least_distance =
        fmaxf(fmaxf(species[kind].least_distance, sqrtf(def.width * def.depth / MAX_CANDIDATES)),
              fmaxf(def.width, def.depth) / 3000);
    size_t count;
    if (!succeeded(tarn_scatter(&def, places, MAX_CANDIDATES, &count), failure))
        return false;
    tarn_random random = tarn_random_seeded(5);
    for (const tarn_vec3 *at = places; at < places + count; at++) {
        tarn_vec3 normal;
        const float height = tarn_terrain_height_at(terrain, at->x, at->z, &normal),
                    luck = tarn_random_between(&random, 0, 1);
        const float patch =
            stb_perlin_noise3(at->x / 13, at->z / 13, 0.5f + 3 * (float)kind, 0, 0, 0);
        if (height > species[kind].lowest && normal.y > 0.76f &&
            patch > species[kind].thinning - 0.25f * luck)
            land->scenery.plants[land->scenery.plant_count++] =
                (struct frame_plant){xyz(at->x, height, at->z),
                                     glm_lerp(species[kind].min_size, species[kind].max_size,
                                              tarn_random_between(&random, 0, 1)),
                                     (float)(species[kind].sprite + (luck > 0.6f)),
                                     species[kind].sway, species[kind].seen_from};
    }
    return true;
}

static bool build(struct scene *scene, struct land *land, struct failure *failure)
{
    struct land_scenery *scenery = &land->scenery;
    land_scenery_free(scenery);
    build_ground(scenery, land->terrain);
    scenery->plants = calloc((size_t)SPECIES * MAX_CANDIDATES, sizeof *scenery->plants);
    tarn_vec3 *places = calloc(MAX_CANDIDATES, sizeof *places);
    bool built = (scenery->plants && places && copy_shoreline(land)) || fail_memory(failure);
    for (int kind = 0; built && kind < SPECIES; kind++)
        built = sow(land, kind, places, failure);
    free(places);
    if (!built || !model_finish(scene, &scenery->ground, failure))
        return false;
    scenery->revision = scenery->ground.revision;
    return true;
}

bool land_describe(struct scene *scene, struct land *land, struct frame_object *objects,
                   struct frame_world *world, struct failure *failure)
{
    const struct land_scenery *scenery = &land->scenery;
    if (!scenery->revision && !build(scene, land, failure))
        return false;
    const struct frame_material material = frame_plain_material(
        land->kind == LAND_CANAL ? PATTERN_BANKS : PATTERN_TERRAIN, GLMS_VEC3_ONE);
    struct frame_mesh dry = model_describe(&scenery->ground), bed = dry;
    dry.index_count = scenery->dry_indices;
    bed.index_count -= dry.index_count;
    bed.indices = bed.index_count ? bed.indices + dry.index_count : NULL;
    objects[world->object_count++] = ground_object(dry, material, PASS_ABOVE | PASS_SHADOW);
    objects[world->object_count++] = ground_object(bed, material, PASS_BELOW);

    const tarn_foam_strip strip = tarn_foam_describe(land->foam);
    if (land->kind != LAND_CANAL)
        world->water.shoreline =
            (struct frame_shoreline){scenery->shoreline, strip.vertex_count, strip.corners,
                                     3 * strip.triangle_count, scenery->revision};
    world->foliage.plants = scenery->plants;
    world->foliage.count = scenery->plant_count;
    world->foliage.revision = scenery->revision;
    return true;
}

void land_scenery_free(struct land_scenery *scenery)
{
    model_free(&scenery->ground);
    free(scenery->shoreline);
    free(scenery->plants);
    *scenery = (struct land_scenery){0};
}
