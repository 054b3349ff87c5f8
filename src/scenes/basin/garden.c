/* The garden round the terrace: a wall and a pergola on the sheltered sides, and borders and trees.
 * It is low toward +z, where the camera mostly is. */
#include "scenes/basin/basin.h"

enum { GRASS = 0, BUSH = 2, FIR = 4, TREE = 6 }; /* each has two sprites */

static const struct paint plaster = {0xE6C9A0, 0.92f}, brick = {0xA9603F, 0.85f},
                          stone = {0x9E937F, 0.9f}, timber = {0x9A7048, 0.8f};

void garden_plant(struct basin *basin, vec3s root, float size, int sprite)
{
    if (basin->plant_count < MAX_GARDEN_PLANTS)
        basin->plants[basin->plant_count++] =
            (struct frame_plant){root, size, (float)sprite, 0.012f * size, 2000};
}

/* A wall along +x or +z, with a coping. It is subdivided so that refraction in Snell's window can
 * curve it. */
static void add_wall(struct model *model, vec2s from, vec2s to, float height, struct paint paint)
{
    const int pieces = (int)glm_clamp(glms_vec2_distance(from, to) / 2.2f, 1, 16);
    const vec2s step = glms_vec2_divs(glms_vec2_sub(to, from), (float)pieces),
                size = glms_vec2_maxv(step, (vec2s){{0.3f, 0.3f}}),
                cap = glms_vec2_maxv(step, (vec2s){{0.42f, 0.42f}});
    for (int i = 0; i < pieces; i++) {
        const vec2s middle = glms_vec2_muladds(step, (float)i + 0.5f, from);
        model->paint = paint;
        model_box(model, xyz(middle.x, BASIN_DECK + height / 2, middle.y),
                  xyz(size.x, height, size.y), 1);
        model->paint = height > 1 ? brick : plaster;
        model_box(model, xyz(middle.x, BASIN_DECK + height + 0.035f, middle.y),
                  xyz(cap.x, 0.07f, cap.y), 1);
    }
}

static void add_pergola(struct basin *basin, float left, float back)
{
    const float width = 4.4f, depth = 2.3f, top = BASIN_DECK + 2.5f;
    struct model *model = &basin->models[BASIN_FURNITURE];
    model->paint = timber;
    for (int i = 0; i < 4; i++)
        model_box(model, xyz(left + (i % 2 ? width : 0), top - 1.25f, back + (i < 2 ? depth : 0)),
                  xyz(0.14f, 2.5f, 0.14f), 1);
    for (int i = 0; i < 2; i++)
        model_box(model, xyz(left + width / 2, top, back + depth * (float)i),
                  xyz(width + 0.8f, 0.18f, 0.08f), 1);
    for (int i = 0; i <= 10; i++)
        model_box(model, xyz(left + width * (float)i / 10, top + 0.15f, back + depth / 2),
                  xyz(0.05f, 0.13f, depth + 0.8f), 1);
    for (int i = 0; i < 5; i++)
        garden_plant(basin,
                     xyz(left + width * (1 - 0.17f * (float)i), top, back + 0.5f * (float)(i % 3)),
                     1.5f - 0.12f * (float)i, BUSH + i % 2);
}

/* Plants a row around a rectangle, skipping positions with z beyond `front`. */
static void plant_row(struct basin *basin, vec2s half, float spacing, float size, int sprite,
                      float front, tarn_random *random)
{
    const int count = (int)fminf(4 * (half.x + half.y) / spacing, 170);
    for (int i = 0; i < count; i++) {
        const float along = 4 * ((float)i + tarn_random_between(random, -0.3f, 0.3f) + 0.5f) /
                            (float)count,
                    across = 2 * (along - floorf(along)) - 1,
                    out = 1 + tarn_random_between(random, 0, 0.35f) * size / glms_vec2_max(half);
        const int side = (int)along;
        const vec2s position = glms_vec2_mul(side % 2 ? (vec2s){{side == 1 ? out : -out, across}}
                                                      : (vec2s){{across, side ? out : -out}},
                                             half);
        const float plant_size = size * tarn_random_between(random, 0.7f, 1.25f);
        const int kind = tarn_random_below(random, 10);
        if (position.y < front)
            garden_plant(basin, xyz(position.x, BASIN_DECK, position.y), plant_size,
                         (sprite == TREE && kind > 7 ? FIR : sprite) + (kind % 3 == 0));
    }
}

void build_garden(struct basin *basin)
{
    const vec2s paved = glms_vec2_adds(basin->form.half_size, BASIN_TERRACE_WIDTH),
                walled = glms_vec2_adds(paved, 1.7f);
    struct model *masonry = &basin->models[BASIN_MASONRY];
    add_wall(masonry, glms_vec2_negate(walled), (vec2s){{walled.x, -walled.y}}, 1.9f, plaster);
    add_wall(masonry, (vec2s){{-paved.x, -paved.y}}, (vec2s){{paved.x, -paved.y}}, 0.36f, stone);
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        add_wall(masonry, (vec2s){{x * walled.x, -walled.y}}, (vec2s){{x * walled.x, 0}}, 1.89f,
                 plaster);
        add_wall(masonry, (vec2s){{x * paved.x, -paved.y}}, (vec2s){{x * paved.x, paved.y}}, 0.35f,
                 stone);
    }
    add_pergola(basin, fminf(1, paved.x - 4.8f), 0.5f - paved.y);

    tarn_random random = tarn_random_seeded(4);
    plant_row(basin, glms_vec2_adds(paved, 0.4f), 0.75f, 1.15f, GRASS, paved.y, &random);
    plant_row(basin, glms_vec2_adds(paved, 0.7f), 2.1f, 2, BUSH, paved.y, &random);
    plant_row(basin, glms_vec2_adds(paved, 9), 1.9f, 3, BUSH, INFINITY, &random);
    plant_row(basin, glms_vec2_adds(paved, 4.5f), 5.5f, 7, TREE, 0.5f * paved.y, &random);
    plant_row(basin, glms_vec2_adds(paved, 15), 6.5f, 11, TREE, paved.y, &random);
    plant_row(basin, glms_vec2_adds(paved, 42), 9, 14, TREE, INFINITY, &random);
}
