/* The terrace's furniture and plants. Each stands at its own origin until it is put in place. */
#include "scenes/basin/basin.h"

static const struct paint teak = {0x8A5A32, 0.79f}, canvas = {0xEDE8DC, 0.9f},
                          coral = {0xD9543A, 0.9f};
static const struct paint terracotta = {0xB4623C, 0.82f};

static void place_on_deck(struct model *model, size_t first, float x, float z, float degrees)
{
    model_move(model, first,
               glms_rotate_y(glms_translate_make(xyz(x, BASIN_DECK, z)), glm_rad(degrees)));
}

/* Its foot is toward +z. */
static void add_lounger(struct model *model, float x, float z, float degrees)
{
    const size_t first = model->vertex_count;
    model->paint = teak;
    model_box(model, xyz(0, 0.02f, -0.36f), xyz(0.66f, 0.04f, 0.74f), 1);
    model->paint = canvas;
    model_box(model, xyz(0, 0.08f, -0.37f), xyz(0.62f, 0.08f, 0.72f), 1);
    model->paint = coral;
    model_ellipsoid(model, xyz(0, 0.15f, -0.56f), xyz(0.44f, 0.12f, 0.24f), 5);
    model_move(model, first, glms_rotate_x(glms_translate_make(xyz(0, 0.28f, -0.25f)), 0.6f));

    model->paint = canvas;
    model_box(model, xyz(0, 0.35f, 0.37f), xyz(0.62f, 0.08f, 1.22f), 1);
    model->paint = teak;
    model_box(model, xyz(0, 0.275f, 0), xyz(0.7f, 0.07f, 2), 1);
    for (int leg = 0; leg < 4; leg++)
        model_box(model, xyz(leg % 2 ? 0.3f : -0.3f, 0.12f, leg < 2 ? 0.8f : -0.8f),
                  xyz(0.06f, 0.24f, 0.06f), 1);
    place_on_deck(model, first, x, z, degrees);
}

static void add_parasol(struct model *model, float x, float z)
{
    enum { PANELS = 10 };
    static const vec2s pole[] = {{{0.24f, 0}},     {{0.24f, 0.06f}}, {{0.03f, 0.09f}},
                                 {{0.025f, 0.2f}}, {{0.025f, 2.6f}}, {{0, 2.66f}}};
    const size_t first = model->vertex_count;
    model->paint = teak;
    model_lathe(model, GLMS_VEC3_ZERO, pole, COUNT_OF(pole), 10);
    for (int panel = 0; panel < PANELS; panel++) {
        const float from = 2 * GLM_PIf * (float)panel / PANELS, to = from + 2 * GLM_PIf / PANELS;
        const vec3s a = xyz(1.35f * cosf(from), 2.1f, 1.35f * sinf(from)),
                    b = xyz(1.35f * cosf(to), 2.1f, 1.35f * sinf(to));
        const vec3s peak = xyz(0, 2.55f, 0), hem_a = xyz(a.x, 1.98f, a.z),
                    hem_b = xyz(b.x, 1.98f, b.z);
        model->paint = panel % 2 ? canvas : coral;
        model_polygon(model, (vec3s[]){peak, b, a}, 3);
        model_polygon(model, (vec3s[]){peak, a, b}, 3);
        model_polygon(model, (vec3s[]){a, b, hem_b, hem_a}, 4);
        model_polygon(model, (vec3s[]){b, a, hem_a, hem_b}, 4);
    }
    place_on_deck(model, first, x, z, 0);
}

static void add_potted_shrub(struct basin *basin, float x, float z)
{
    static const vec2s pot[] = {{{0.22f, 0}},    {{0.31f, 0.25f}}, {{0.34f, 0.48f}},
                                {{0.39f, 0.5f}}, {{0.39f, 0.57f}}, {{0, 0.57f}}};
    struct model *furniture = &basin->models[BASIN_FURNITURE];
    furniture->paint = terracotta;
    model_lathe(furniture, xyz(x, BASIN_DECK, z), pot, COUNT_OF(pot), 14);
    garden_plant(basin, xyz(x, BASIN_DECK + 0.6f, z), 1.25f, 2);
}

void build_props(struct basin *basin)
{
    struct model *furniture = &basin->models[BASIN_FURNITURE];
    const vec2s half_size = basin->form.half_size;
    const float back = -half_size.y - 2.1f, side = half_size.x + 2.9f;
    add_lounger(furniture, -2.7f, back, 6);
    add_lounger(furniture, -0.9f, back, -3);
    add_lounger(furniture, 2.4f, back, -10);
    add_parasol(furniture, -1.8f, back - 0.7f);
    for (int i = 0; i < 6; i++)
        add_potted_shrub(basin, i % 2 ? side : -side, (float)(1 - (i >> 1)) * (back - 0.6f));
}
