/* Things that only float: a river's flotsam, and the buoys that give the sea its scale. */
#include "scenes/entities/prefab.h"

static const struct flotsam {
    tarn_shape_kind kind;
    vec3s size;
    float density;
    struct paint paint;
    enum frame_pattern pattern;
} flotsam[] = {{TARN_SHAPE_BOX, {{1, 0.7f, 1}}, 0.3f, {0xC08A4E, 0.75f}, PATTERN_PLANKS},
               {TARN_SHAPE_CAPSULE, {{0.42f, 0.42f, 3}}, 0.55f, {0x6B5138, 0.9f}, PATTERN_STONE},
               {TARN_SHAPE_SPHERE, {{0.7f, 0.7f, 0.7f}}, 0.2f, {0xF2621A, 0.22f}, PATTERN_PANELS}};

static const float buoy_density = 0.5f, ballast_depth = 0.95f;

/* A float with a lattice tower, a radar reflector and a lamp. */
static void model_buoy(struct model *model, uint32_t colour)
{
    static const vec2s weed[] = {{{0, -0.7f}}, {{0.6f, -0.62f}}, {{0.98f, -0.3f}}, {{1, 0.12f}}};
    static const vec2s body[] = {
        {{1, 0.12f}}, {{1, 0.3f}}, {{0.96f, 0.42f}}, {{0.5f, 0.58f}}, {{0, 0.6f}}};
    static const vec2s mark[] = {{{0, 0}},       {{0.42f, 0.01f}}, {{0.41f, 0.03f}},
                                 {{0.3f, 0.7f}}, {{0.29f, 0.71f}}, {{0, 0.72f}}};
    static const vec2s lamp[] = {
        {{0.05f, 0}}, {{0.05f, 0.2f}}, {{0.12f, 0.22f}}, {{0.12f, 0.44f}}, {{0, 0.5f}}};
    model->paint = (struct paint){0x16201C, 0.3f};
    model_lathe(model, GLMS_VEC3_ZERO, weed, COUNT_OF(weed), 20);
    model->paint = (struct paint){colour, 0.45f};
    model_lathe(model, GLMS_VEC3_ZERO, body, COUNT_OF(body), 20);
    model_lathe(model, xyz(0, 1.95f, 0), mark, COUNT_OF(mark), 14);
    for (int leg = 0; leg < 4; leg++) {
        const size_t first = model->vertex_count;
        model_box(model, xyz(0, 0.78f, 0), xyz(0.07f, 1.6f, 0.07f), 1);
        model_move(model, first, glms_rotate_z(glms_translate_make(xyz(0.62f, 0.45f, 0)), 0.2f));
        model_box(model, xyz(0.225f, 1.25f, 0), xyz(0.45f, 0.05f, 0.05f), 1);
        model_move(model, first, glms_rotate_make(GLM_PI_2f * (float)leg, GLMS_YUP));
    }
    model->paint = (struct paint){0xF4E9B8, 0.25f};
    model_lathe(model, xyz(0, 2.66f, 0), lamp, COUNT_OF(lamp), 10);
}

static bool make_buoy(struct prefab *prefab, uint32_t colour, struct failure *failure)
{
    if (!succeeded(
            tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_SPHERE, {2, 1.4f, 2}}, &prefab->shape),
            failure))
        return false;
    tarn_trim trim;
    tarn_shape_ballast(prefab->shape, buoy_density, &trim);
    prefab->density = buoy_density;
    prefab->centre_of_mass.y = -ballast_depth;
    prefab->height = -trim.waterline;
    model_buoy(&prefab->hull, colour);
    return true;
}

bool prefab_create_primitive(struct prefab *prefab, const tarn_shape_def *def,
                             struct failure *failure)
{
    if (!succeeded(tarn_shape_create(def, &prefab->shape), failure))
        return false;
    const tarn_shape_info info = tarn_shape_describe(prefab->shape);
    const vec3s size = glms_vec3_sub(from_library(info.high), from_library(info.low));
    if (def->kind == TARN_SHAPE_BOX)
        model_box(&prefab->hull, GLMS_VEC3_ZERO, size, 4);
    else if (def->kind == TARN_SHAPE_SPHERE)
        model_ellipsoid(&prefab->hull, GLMS_VEC3_ZERO, size, 15);
    else
        model_mesh(&prefab->hull, info.surface);
    return true;
}

bool prefab_create_prop(struct scene *scene, struct prefab *prefab, enum entity_kind kind,
                        float scale, struct failure *failure)
{
    *prefab = (struct prefab){0};
    if (kind >= ENTITY_RED_BUOY)
        return make_buoy(prefab, kind == ENTITY_RED_BUOY ? 0xD2301C : 0x1C8A4A, failure) &&
               model_finish(scene, &prefab->hull, failure);
    const struct flotsam *row = &flotsam[kind - ENTITY_CRATE];
    prefab->density = row->density;
    prefab->pattern = row->pattern;
    prefab->hull.paint = row->paint;
    return prefab_create_primitive(
               prefab, &(tarn_shape_def){row->kind, to_library(glms_vec3_scale(row->size, scale))},
               failure) &&
           model_finish(scene, &prefab->hull, failure);
}
