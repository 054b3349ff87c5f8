#include "scenes/coast/vessels.h"

#include "io/mesh_file.h"

enum { RIB = 8, MOST_STATIONS = 9, MOST_HULLS = 2 };

const char *const vessel_names[VESSEL_KINDS + 1] = {"catamaran", "tugboat", "own"};

static const float own_density = 0.35f;
static const struct paint white = {0xF2F0EA, 0.6f}, glass = {0x14222E, 1}, black = {0x1C1C1E, 0.1f},
                          red = {0xC42B1C, 0.5f};
static const struct paint ochre = {0xE8A91E, 0.5f}, alloy = {0xB8BCC2, 0.7f}, cloth = {0xF6F3EA, 0},
                          navy = {0x1B4F9C, 0.1f};

/* A slice across a hull, in metres, with the waterline at 0. */
struct station {
    float z, half_beam, keel, deck;
};

/* An eight-sided block, narrower at the top. */
static void add_house(struct model *model, vec3s foot, vec3s size, float taper)
{
    static const vec2s plan[8] = {{{-0.36f, -0.5f}}, {{-0.5f, -0.36f}}, {{-0.5f, 0.25f}},
                                  {{-0.26f, 0.5f}},  {{0.26f, 0.5f}},   {{0.5f, 0.25f}},
                                  {{0.5f, -0.36f}},  {{0.36f, -0.5f}}};
    vec3s bottom[8], top[8];
    for (int i = 0; i < 8; i++) {
        bottom[i] = glms_vec3_muladd(xyz(plan[i].x, 0, plan[i].y), size, foot);
        top[i] = glms_vec3_muladd(xyz(plan[i].x * taper, 1, plan[i].y * taper), size, foot);
    }
    for (int i = 0; i < 8; i++)
        model_polygon(model, (vec3s[]){bottom[i], bottom[(i + 1) % 8], top[(i + 1) % 8], top[i]},
                      4);
    model_polygon(model, top, 8);
}

static void add_post(struct model *model, vec3s foot, float radius, float height)
{
    const vec2s profile[] = {
        {{radius, 0}}, {{radius, 0.98f * height}}, {{radius, height}}, {{0, height}}};
    model_lathe(model, foot, profile, COUNT_OF(profile), radius > 0.1f ? 12 : 5);
}

static void add_tyre(struct model *model, vec3s centre)
{
    vec2s profile[7];
    for (int i = 0; i < 7; i++)
        profile[i] = (vec2s){
            {0.21f + 0.09f * cosf((float)i * GLM_PIf / 3), 0.09f * sinf((float)i * GLM_PIf / 3)}};
    const size_t first = model->vertex_count;
    model_lathe(model, GLMS_VEC3_ZERO, profile, 7, 9);
    model_move(model, first, glms_rotate_z(glms_translate_make(centre), GLM_PI_2f));
}

static void dress_tugboat(struct model *model)
{
    model->paint = white;
    add_house(model, xyz(0, 0.6f, 0.35f), xyz(1.95f, 1.1f, 3.5f), 0.97f);
    add_house(model, xyz(0, 1.7f, 1.05f), xyz(1.6f, 0.45f, 1.7f), 1);
    model->paint = glass;
    add_house(model, xyz(0, 2.15f, 1.05f), xyz(1.52f, 0.5f, 1.62f), 1.05f);
    for (int i = 0; i < 6; i++)
        model_ellipsoid(model, xyz(i % 2 ? 0.955f : -0.955f, 1.3f, 0.7f * (float)(i >> 1) - 0.55f),
                        xyz(0.06f, 0.28f, 0.28f), 4);
    model->paint = red;
    add_house(model, xyz(0, 2.65f, 1.05f), xyz(1.9f, 0.14f, 2), 0.92f);
    model->paint = ochre;
    add_post(model, xyz(0, 1.7f, -0.6f), 0.38f, 1.15f);
    add_post(model, xyz(0, 2.79f, 0.8f), 0.04f, 1.5f);
    model_box(model, xyz(0, 3.8f, 0.8f), xyz(0.9f, 0.05f, 0.05f), 1);
    model->paint = black;
    add_post(model, xyz(0, 2.85f, -0.6f), 0.39f, 0.35f);
    add_post(model, xyz(0, 1, 2.9f), 0.11f, 0.5f);
    model_box(model, xyz(0, 0.98f, -2.3f), xyz(0.95f, 0.12f, 0.12f), 1);
    for (int side = -1; side <= 1; side += 2) {
        add_post(model, xyz(0.3f * (float)side, 0.55f, -2.3f), 0.11f, 0.6f);
        for (int i = 0; i < 3; i++)
            add_tyre(model,
                     xyz(1.6f * (float)side, 0.42f + 0.06f * (float)i, 1.3f * (float)i - 1.9f));
    }
}

/* A triangle with a belly to starboard, in bands, seen from both sides. */
static void add_sail(struct model *model, vec3s tack, vec3s clew, vec3s head)
{
    enum { BANDS = 6, PANELS = 4 };
    for (int i = 0; i < BANDS * PANELS; i++) {
        vec3s corners[4], back[4];
        const int band = i / PANELS;
        for (int k = 0; k < 4; k++) {
            const float up = (float)(band + (k >> 1)) / BANDS * 0.97f,
                        aft = (float)(i % PANELS + (k == 1 || k == 2)) / PANELS;
            corners[k] =
                glms_vec3_lerp(glms_vec3_lerp(tack, clew, aft * (1 + 0.35f * up)), head, up);
            corners[k].x -= 1.5f * aft * (1 - aft) * (1 - up * up);
            back[3 - k] = corners[k];
        }
        model->paint = band == 1 ? navy : cloth;
        model_polygon(model, corners, 4);
        model_polygon(model, back, 4);
    }
}

static void dress_catamaran(struct model *model)
{
    model->paint = white;
    model_box(model, xyz(0, 0.66f, -0.9f), xyz(3.2f, 0.2f, 3.9f), 1);
    add_house(model, xyz(0, 0.76f, -0.2f), xyz(2.9f, 0.2f, 2.8f), 0.96f);
    add_house(model, xyz(0, 1.3f, -0.3f), xyz(2.5f, 0.12f, 2.4f), 0.85f);
    model->paint = glass;
    add_house(model, xyz(0, 0.96f, -0.2f), xyz(2.75f, 0.34f, 2.65f), 0.84f);
    model->paint = (struct paint){0x55606B, 0};
    model_box(model, xyz(0, 0.68f, 2), xyz(2.7f, 0.02f, 1.9f), 1);
    model->paint = alloy;
    model_box(model, xyz(0, 0.74f, 3), xyz(3.1f, 0.1f, 0.1f), 1);
    add_post(model, xyz(0, 1.3f, 0.5f), 0.06f, 7.6f);
    add_sail(model, xyz(0, 1.85f, 0.43f), xyz(-0.7f, 1.85f, -2.8f), xyz(0, 8.9f, 0.43f));
    add_sail(model, xyz(0, 0.9f, 3), xyz(-0.8f, 1.5f, 0.6f), xyz(0, 7.6f, 0.58f));
}

static const struct design {
    struct station stations[MOST_STATIONS]; /* from the stern; ends with a beam of 0 */
    int hulls;
    float apart;
    struct paint paint;
    void (*dress)(struct model *model);
} designs[] = {
    [VESSEL_CATAMARAN] = {{{-3.7f, 0.33f, -0.15f, 0.55f},
                           {-2.4f, 0.44f, -0.36f, 0.7f},
                           {-0.5f, 0.47f, -0.42f, 0.76f},
                           {1.4f, 0.42f, -0.42f, 0.78f},
                           {2.8f, 0.26f, -0.38f, 0.8f},
                           {3.8f, 0.03f, -0.28f, 0.82f}},
                          2,
                          3.2f,
                          {0xF2F0EA, 0.8f},
                          dress_catamaran},
    [VESSEL_TUGBOAT] = {{{-3.6f, 0.75f, -0.2f, 0.66f},
                         {-3.15f, 1.25f, -0.42f, 0.63f},
                         {-2, 1.52f, -0.68f, 0.6f},
                         {-0.4f, 1.56f, -0.8f, 0.66f},
                         {1.2f, 1.48f, -0.84f, 0.82f},
                         {2.4f, 1.13f, -0.84f, 1},
                         {3.2f, 0.62f, -0.72f, 1.15f},
                         {3.7f, 0.06f, -0.35f, 1.27f}},
                        1,
                        0,
                        {0x1E3A66, 0.6f},
                        dress_tugboat},
};

struct lofting {
    tarn_vec3 points[MOST_HULLS * MOST_STATIONS * RIB];
    uint32_t corners[6 * MOST_HULLS * MOST_STATIONS * RIB];
};

/* The ends are left open. Mending the mesh closes them. */
static tarn_mesh loft(const struct design *design, struct lofting *loft)
{
    /* Shares of the beam, and of the keel's depth or the deck's height. */
    static const vec2s rib[RIB] = {{{0, -1}},          {{0.62f, -0.78f}}, {{0.92f, -0.15f}},
                                   {{1, 1}},           {{0, 1.05f}},      {{-1, 1}},
                                   {{-0.92f, -0.15f}}, {{-0.62f, -0.78f}}};
    static const uint32_t steps[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    uint32_t points = 0, corners = 0;
    for (int hull = 0; hull < design->hulls; hull++) {
        for (const struct station *at = design->stations; at->half_beam > 0; at++, points += RIB) {
            for (uint32_t i = 0; i < RIB; i++) {
                loft->points[points + i] =
                    (tarn_vec3){rib[i].x * at->half_beam + design->apart * ((float)hull - 0.5f),
                                rib[i].y * (rib[i].y < 0 ? -at->keel : at->deck), at->z};
                /* Cut the two sides as mirror images, or the boat would list. */
                for (int k = 0; k < 6 && at[1].half_beam > 0; k++)
                    loft->corners[corners++] =
                        points + RIB * steps[k][0] +
                        (i + (i < RIB / 2 ? steps[k][1] : 1 - steps[k][1])) % RIB;
            }
        }
    }
    return (tarn_mesh){loft->points, points, loft->corners, corners / 3};
}

static bool make_ours(struct vessel *vessel, const struct design *design, struct failure *failure)
{
    struct lofting lofting;
    const tarn_shape_def def = {TARN_SHAPE_MESH, .mesh = loft(design, &lofting)};
    if (!succeeded(tarn_shape_create(&def, &vessel->shape), failure))
        return false;
    const tarn_shape_info info = tarn_shape_describe(vessel->shape);
    tarn_cut cut;
    tarn_shape_cut(vessel->shape, (tarn_vec3){0, 1, 0}, -info.centre.y, &cut);
    vessel->density = cut.volume / info.volume;
    vessel->height = info.centre.y;
    return true;
}

/* A hull that lies along x is turned to point along z. */
static bool make_own(struct vessel *vessel, const char *path, float length, struct failure *failure)
{
    struct mesh_file file;
    if (!mesh_file_load(&file, path, failure))
        return false;
    vec3s low = from_library(file.points[0]), high = low;
    for (size_t i = 0; i < file.point_count; i++) {
        low = glms_vec3_minv(low, from_library(file.points[i]));
        high = glms_vec3_maxv(high, from_library(file.points[i]));
    }
    for (size_t i = 0; i < file.point_count && high.x - low.x > high.z - low.z; i++)
        file.points[i] = (tarn_vec3){-file.points[i].z, file.points[i].y, file.points[i].x};
    if (!mesh_file_to_shape(&file, path, (tarn_vec3){length}, &vessel->shape, failure))
        return false;
    const tarn_shape_info info = tarn_shape_describe(vessel->shape);
    vessel->density = own_density;
    vessel->height = -glm_lerp(info.low.y, info.high.y, 0.45f);
    return true;
}

bool vessel_create(struct scene *scene, struct vessel *vessel, enum vessel_kind kind,
                   const char *path, float length, struct failure *failure)
{
    *vessel = (struct vessel){0};
    if (!(kind == VESSEL_OWN ? make_own(vessel, path, length, failure)
                             : make_ours(vessel, &designs[kind], failure)))
        return false;
    if (!scene)
        return true;
    const tarn_shape_info info = tarn_shape_describe(vessel->shape);
    vessel->hull.paint = kind == VESSEL_OWN ? ochre : designs[kind].paint;
    model_mesh(&vessel->hull, info.surface);
    if (kind != VESSEL_OWN)
        designs[kind].dress(&vessel->topsides);
    model_move(&vessel->topsides, 0,
               glms_translate_make(glms_vec3_negate(from_library(info.centre))));
    return model_finish(scene, &vessel->hull, failure) &&
           model_finish(scene, &vessel->topsides, failure);
}

void vessel_free(struct vessel *vessel)
{
    tarn_shape_destroy(vessel->shape);
    model_free(&vessel->hull);
    model_free(&vessel->topsides);
    *vessel = (struct vessel){0};
}
