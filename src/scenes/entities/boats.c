/* What stands on each boat's hull. */
#include "scenes/entities/designs.h"
#include "scenes/entities/fittings.h"

static const struct paint white = PAINT_WHITE, glass = PAINT_GLASS, black = PAINT_BLACK,
                          red = PAINT_RED, ochre = PAINT_OCHRE, alloy = PAINT_ALLOY,
                          cloth = PAINT_CLOTH, teak = PAINT_TEAK;
static const struct paint navy = {0x1B4F9C, 0.82f}, orange = {0xF0581A, 0.6f},
                          iron = {0x3C4A48, 0.55f}, rope = {0xB9A273, 0.95f},
                          varnish = {0x6B3A1A, 0.3f};

static void add_tug_houses(struct model *model)
{
    const vec3s panes = xyz(0, 2.2f, 1.05f), panes_size = xyz(1.56f, 0.52f, 1.66f);
    model->paint = white;
    fit_house(model, xyz(0, 0.55f, 0.35f), xyz(1.95f, 1.15f, 3.5f), 0.97f);
    fit_house(model, xyz(0, 1.68f, 1.05f), xyz(1.6f, 0.56f, 1.7f), 1);
    fit_mullions(model, panes, panes_size, 1.05f, 10);
    model->paint = glass;
    fit_house(model, panes, panes_size, 1.05f);
    model->paint = red;
    fit_house(model, xyz(0, 2.68f, 1.07f), xyz(1.9f, 0.1f, 2.05f), 0.97f);
    for (int i = 0; i < 6; i++) {
        const vec3s port = xyz(i % 2 ? 0.945f : -0.945f, 1.32f, 0.6f * (float)(i >> 1) - 0.45f);
        model->paint = glass;
        model_ellipsoid(model, port, xyz(0.07f, 0.25f, 0.25f), 4);
    }
    model->paint = varnish;
    model_box(model, xyz(-0.35f, 1.1f, -1.39f), xyz(0.5f, 0.92f, 0.04f), 1);
    model->paint = orange;
    fit_ring(model, xyz(0.42f, 1.22f, -1.42f), 0.2f, 0.055f, GLM_PI_2f);
    model->paint = white;
    fit_railing(model,
                (vec3s[]){xyz(0.85f, 1.7f, 0.3f), xyz(0.85f, 1.7f, -0.5f), xyz(0.78f, 1.7f, -1.25f),
                          xyz(0, 1.7f, -1.32f), xyz(-0.78f, 1.7f, -1.25f), xyz(-0.85f, 1.7f, -0.5f),
                          xyz(-0.85f, 1.7f, 0.3f)},
                7, 0.42f);
}

static void add_tug_mast(struct model *model)
{
    const vec3s head = xyz(0, 4.3f, 0.8f);
    const size_t first = model->vertex_count;
    model->paint = ochre;
    fit_post(model, GLMS_VEC3_ZERO, 0.35f, 0.9f);
    model->paint = red;
    fit_post(model, xyz(0, 0.82f, 0), 0.355f, 0.2f);
    model->paint = black;
    fit_post(model, xyz(0, 1, 0), 0.365f, 0.34f);
    model_move(model, first, glms_rotate_x(glms_translate_make(xyz(0, 1.66f, -0.5f)), -0.1f));
    fit_bar(model, head, xyz(0, 2.1f, -1.32f), 0.013f);
    model->paint = white;
    fit_bar(model, xyz(0, 2.75f, 0.8f), head, 0.04f);
    fit_bar(model, xyz(-0.5f, 3.8f, 0.8f), xyz(0.5f, 3.8f, 0.8f), 0.022f);
    fit_post(model, xyz(0, 2.78f, 1.35f), 0.09f, 0.2f);
    model_box(model, xyz(0, 3.02f, 1.35f), xyz(0.8f, 0.07f, 0.1f), 1);
    model->paint = alloy;
    model_ellipsoid(model, xyz(0.55f, 2.92f, 1.6f), xyz(0.22f, 0.22f, 0.24f), 4);
}

void model_tugboat(struct model *model)
{
    add_tug_houses(model);
    add_tug_mast(model);
    model->paint = iron;
    fit_house(model, xyz(0, 0.6f, -2.85f), xyz(0.8f, 0.14f, 0.55f), 1);
    fit_bar(model, xyz(-0.55f, 1, -1.95f), xyz(0.55f, 1, -1.95f), 0.06f);
    for (int side = -1; side <= 1; side += 2)
        model_box(model, xyz(0.4f * (float)side, 0.88f, -1.95f), xyz(0.06f, 0.62f, 0.56f), 1);
    model->paint = rope;
    model_tube(model, (vec3s[]){xyz(-0.38f, 1, -1.95f), xyz(0.38f, 1, -1.95f)}, 2, 0.2f, 10);
    model->paint = black;
    fit_post(model, xyz(0, 1, 2.9f), 0.1f, 0.55f);
    fit_bar(model, xyz(-0.25f, 1.42f, 2.9f), xyz(0.25f, 1.42f, 2.9f), 0.04f);
    model_ellipsoid(model, xyz(0, 1.25f, 3.95f), xyz(0.5f, 0.62f, 0.4f), 5);
    for (int i = 0; i < 8; i++) {
        static const vec3s tyres[] = {{{1.57f, 0.5f, -2.3f}},
                                      {{1.66f, 0.5f, -1}},
                                      {{1.65f, 0.6f, 0.3f}},
                                      {{1.5f, 0.76f, 1.6f}}};
        const vec3s at = tyres[i >> 1];
        fit_ring(model, xyz(i % 2 ? at.x : -at.x, at.y, at.z), 0.19f, 0.085f, 0);
    }
}

/* A triangle that is seen from both sides. A mainsail, whose luff is upright, has a roach, a stripe
 * and a boom. */
void design_sail(struct model *model, const struct part *sail, float side)
{
    enum { BANDS = 8, PANELS = 6, STRIPE = 2 };
    const bool is_main = sail->luff.z == 0;
    const vec3s clew = xyz(0, is_main ? 0 : 0.6f, -sail->reach);
    for (int i = 0; i < 2 * BANDS; i++) {
        const int band = i >> 1;
        model->paint = is_main && band == STRIPE ? navy : cloth;
        model->paint.colour -= band % 2 ? 0x080808 : 0;
        for (int row = 0; row < 2; row++) {
            for (int column = 0; column <= PANELS; column++) {
                const float up = (float)(band + row) / BANDS * 0.97f,
                            aft = (float)(i % 2 ? column : PANELS - column) / PANELS;
                vec3s point = glms_vec3_lerp(glms_vec3_scale(clew, aft * (is_main ? 1 + up : 1)),
                                             sail->luff, up);
                point.x +=
                    side * (1.7f * aft * (1 - aft) * (1 - up * up) + 0.9f * aft * up * (1 - up));
                model_vertex(model, point, GLMS_YUP);
            }
        }
        model_stitch_smoothly(model, 2, PANELS + 1);
    }
    model->paint = navy;
    if (is_main)
        fit_bar(model, xyz(0, -0.09f, 0), xyz(0, -0.09f, -sail->reach), 0.085f);
}

void model_catamaran(struct model *model)
{
    const vec3s panes = xyz(0, 0.96f, -0.1f), panes_size = xyz(2.75f, 0.38f, 2.65f),
                hounds = xyz(0, 8.9f, 0.5f);
    model->paint = white;
    fit_house(model, xyz(0, 0.55f, -0.9f), xyz(3.5f, 0.24f, 4.3f), 1);
    fit_house(model, xyz(0, 0.76f, -0.1f), xyz(2.9f, 0.24f, 2.8f), 0.96f);
    fit_house(model, xyz(0, 1.3f, -0.45f), xyz(2.5f, 0.1f, 2.9f), 0.93f);
    fit_mullions(model, panes, panes_size, 0.84f, 8);
    model->paint = glass;
    fit_house(model, panes, panes_size, 0.84f);
    model->paint = teak;
    model_box(model, xyz(0, 0.82f, -2.1f), xyz(2.3f, 0.04f, 1.1f), 1);
    model->paint = navy;
    fit_house(model, xyz(0, 0.82f, -2.75f), xyz(2.2f, 0.26f, 0.42f), 0.97f);
    model->paint = (struct paint){0x55606B, 0.9f};
    model_box(model, xyz(0, 0.68f, 2), xyz(2.7f, 0.02f, 1.9f), 1);
    model->paint = alloy;
    fit_bar(model, xyz(-1.55f, 0.76f, 3), xyz(1.55f, 0.76f, 3), 0.06f);
    fit_bar(model, xyz(0, 1.3f, 0.5f), xyz(0, 10.5f, 0.5f), 0.06f);
    fit_bar(model, hounds, xyz(0, 0.8f, 3), 0.013f);
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        fit_bar(model, hounds, xyz(2 * x, 0.76f, -0.7f), 0.013f);
        fit_railing(model,
                    (vec3s[]){xyz(1.9f * x, 0.62f, -3.2f), xyz(2 * x, 0.72f, -1.6f),
                              xyz(2.01f * x, 0.77f, 0.2f), xyz(1.94f * x, 0.79f, 2),
                              xyz(1.62f * x, 0.82f, 3.7f)},
                    5, 0.5f);
    }
}

void model_speedboat(struct model *model)
{
    const struct paint leather = {0xD9C7A3, 0.7f};
    model->paint = varnish;
    fit_house(model, xyz(0, 0.58f, 1.15f), xyz(1.3f, 0.2f, 1.9f), 0.8f);
    model_box(model, xyz(0, 0.57f, -1.1f), xyz(1.55f, 0.06f, 2.5f), 1);
    model->paint = glass;
    const size_t screen = model->vertex_count;
    fit_house(model, GLMS_VEC3_ZERO, xyz(1.5f, 0.5f, 0.1f), 0.85f);
    model->paint = alloy;
    fit_bar(model, xyz(-0.62f, 0.5f, 0), xyz(0.62f, 0.5f, 0), 0.025f);
    model_move(model, screen, glms_rotate_x(glms_translate_make(xyz(0, 0.68f, 0.3f)), -0.6f));
    fit_ring(model, xyz(-0.4f, 0.9f, -0.1f), 0.15f, 0.02f, GLM_PI_2f);
    model->paint = leather;
    for (int side = -1; side <= 1; side += 2) {
        fit_house(model, xyz(0.4f * (float)side, 0.58f, -0.65f), xyz(0.55f, 0.16f, 0.55f), 0.95f);
        fit_house(model, xyz(0.4f * (float)side, 0.58f, -0.98f), xyz(0.55f, 0.55f, 0.16f), 0.9f);
    }
    fit_house(model, xyz(0, 0.56f, -1.9f), xyz(1.5f, 0.16f, 0.5f), 0.97f);
    fit_house(model, xyz(0, 0.54f, -2.22f), xyz(1.55f, 0.42f, 0.2f), 0.95f);
    model->paint = black;
    fit_house(model, xyz(0, 0.55f, -3.05f), xyz(0.5f, 0.55f, 0.75f), 0.8f);
    model_box(model, xyz(0, 0.1f, -3.1f), xyz(0.12f, 1, 0.3f), 1);
}

void model_skiff(struct model *model)
{
    model->paint = teak;
    for (int i = 0; i < 2; i++)
        model_box(model, xyz(0, 0.33f, 0.95f * (float)i - 0.75f), xyz(1.16f, 0.06f, 0.26f), 1);
    model->paint = black;
    fit_house(model, xyz(0, 0.42f, -1.6f), xyz(0.26f, 0.3f, 0.4f), 0.8f);
    fit_post(model, xyz(0, -0.05f, -1.64f), 0.04f, 0.5f);
    fit_bar(model, xyz(0, 0.55f, -1.5f), xyz(0.2f, 0.62f, -1.05f), 0.02f);
    model->paint = navy;
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.11f * (float)side;
        model_tube(model,
                   (vec3s[]){xyz(x, 0.43f, -0.78f), xyz(x, 0.5f, -0.38f), xyz(x, 0.28f, -0.15f)}, 3,
                   0.075f, 6);
    }
    model->paint = ochre;
    model_ellipsoid(model, xyz(0, 0.68f, -0.75f), xyz(0.42f, 0.62f, 0.3f), 6);
    model_tube(
        model,
        (vec3s[]){xyz(0.17f, 0.88f, -0.76f), xyz(0.27f, 0.7f, -0.85f), xyz(0.2f, 0.63f, -1.07f)}, 3,
        0.05f, 5);
    model_tube(model,
               (vec3s[]){xyz(-0.17f, 0.88f, -0.76f), xyz(-0.26f, 0.66f, -0.7f),
                         xyz(-0.13f, 0.58f, -0.45f)},
               3, 0.05f, 5);
    model->paint = white;
    model_ellipsoid(model, xyz(0, 1.08f, -0.73f), xyz(0.22f, 0.25f, 0.24f), 6);
}
