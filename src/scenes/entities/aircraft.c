/* What stands on each aircraft's floats, the turret, and their moving parts. */
#include "scenes/entities/designs.h"
#include "scenes/entities/fittings.h"

static const struct paint white = PAINT_WHITE, glass = PAINT_GLASS, black = PAINT_BLACK,
                          red = PAINT_RED, alloy = PAINT_ALLOY, cloth = PAINT_CLOTH;
static const struct paint olive = {0x66704A, 0.68f}, teal = {0x14918C, 0.38f};

/* Seen only from on board. */
static void add_dashboard(struct model *model, vec3s centre)
{
    model->paint = black;
    model_ellipsoid(model, centre, xyz(0.85f, 0.26f, 0.2f), 6);
    model->paint = cloth;
    for (int dial = -1; dial <= 1; dial++)
        model_ellipsoid(model, glms_vec3_add(centre, xyz(0.17f * (float)dial, 0.04f, -0.09f)),
                        xyz(0.09f, 0.09f, 0.02f), 4);
}

void model_helicopter(struct model *model)
{
    model->paint = red;
    model_ellipsoid(model, xyz(0, 1.55f, 0), xyz(1.6f, 1.6f, 3.5f), 8);
    model_ellipsoid(model, xyz(0, 1.85f, -2.7f), xyz(0.42f, 0.5f, 4.6f), 5);
    model->paint = glass;
    model_ellipsoid(model, xyz(0, 1.68f, 0.85f), xyz(1.42f, 1.2f, 1.9f), 8);
    add_dashboard(model, xyz(0, 1.36f, 1.3f));
    model->paint = white;
    model_ellipsoid(model, xyz(0, 2.35f, -0.3f), xyz(0.8f, 0.6f, 1.9f), 5);
    model_box(model, xyz(0, 2.25f, -4.75f), xyz(0.06f, 1.1f, 0.45f), 1);
    model_box(model, xyz(0, 1.87f, -3.9f), xyz(1.5f, 0.05f, 0.35f), 1);
    model->paint = alloy;
    fit_post(model, xyz(0, 2.5f, 0), 0.07f, 0.45f);
    for (int end = -1; end <= 1; end += 2) {
        model_box(model, xyz(0, 0.88f, 0.8f * (float)end), xyz(2.4f, 0.08f, 0.1f), 1);
        for (int side = -1; side <= 1; side += 2)
            fit_post(model, xyz(1.15f * (float)side, 0.3f, 0.8f * (float)end), 0.045f, 0.6f);
    }
}

void model_twinfan(struct model *model)
{
    static const vec2s duct[] = {{{1.27f, -0.2f}}, {{1.42f, -0.2f}}, {{1.52f, 0.05f}},
                                 {{1.43f, 0.24f}}, {{1.29f, 0.2f}},  {{1.27f, -0.2f}}};
    model->paint = glass;
    model_ellipsoid(model, xyz(0, 0.7f, 0.7f), xyz(1.15f, 1.1f, 2.3f), 7);
    add_dashboard(model, xyz(0, 0.62f, 1.3f));
    model->paint = teal;
    model_ellipsoid(model, xyz(0, 0.62f, -0.8f), xyz(1.2f, 0.8f, 3), 6);
    for (int side = -1; side <= 1; side += 2) {
        model->paint = teal;
        model_lathe(model, xyz(2.45f * (float)side, 0.75f, 0), duct, COUNT_OF(duct), 18);
        model_box(model, xyz(0.6f * (float)side, 0.95f, -2.1f), xyz(0.06f, 0.9f, 0.6f), 1);
        model->paint = alloy;
        model_box(model, xyz(1.6f * (float)side, 0.6f, 0), xyz(1.8f, 0.08f, 0.2f), 1);
    }
}

void model_turret(struct model *model)
{
    model->paint = (struct paint){0x9C9A92, 0.9f};
    fit_post(model, xyz(0, -1.5f, 0), 1.5f, 2);
    model->paint = olive;
    fit_house(model, xyz(0, 0.5f, -0.1f), xyz(2, 1.15f, 2.3f), 0.72f);
    model->paint = black;
    fit_post(model, xyz(0.3f, 1.65f, -0.3f), 0.28f, 0.1f);
}

void design_part(struct model *model, const struct part *part)
{
    model->paint = black;
    if (part->kind == PART_BARREL) {
        fit_post(model, GLMS_VEC3_ZERO, 0.12f, part->reach);
        model->paint = olive;
        fit_post(model, GLMS_VEC3_ZERO, 0.24f, 0.5f * part->reach);
        model_move(model, 0, glms_rotate_x(GLMS_MAT4_IDENTITY, GLM_PI_2f));
        return;
    }
    model_ellipsoid(model, GLMS_VEC3_ZERO, xyz(0.3f, 0.2f, 0.3f), 3);
    for (int blade = 0; blade < part->blades; blade++) {
        const size_t first = model->vertex_count;
        model_box(model, xyz(part->reach / 2, 0, 0),
                  xyz(part->reach, 0.03f, 0.12f + 0.035f * part->reach), 1);
        model_move(
            model, first,
            glms_rotate_y(GLMS_MAT4_IDENTITY, 2 * GLM_PIf * (float)blade / (float)part->blades));
    }
}
