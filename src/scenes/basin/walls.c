/* The walls and the surrounding ground, traced from the shore's signed distance field by marching
 * squares. */
#include "scenes/basin/basin.h"

enum { SEGMENTS = 24 }; /* along a side, which refraction will curve */

static const float horizon = 700; /* metres */

static vec3s sample_position(tarn_shore shore, int i, int j)
{
    return xyz(((float)i - (float)(shore.width - 1) / 2) * shore.spacing, BASIN_DECK,
               ((float)j - (float)(shore.height - 1) / 2) * shore.spacing);
}

static vec3s inward_at(tarn_shore shore, vec3s at)
{
    const float step = shore.spacing;
    return glms_normalize(xyz(tarn_shore_distance(shore, at.x + step, at.z) -
                                  tarn_shore_distance(shore, at.x - step, at.z),
                              0,
                              tarn_shore_distance(shore, at.x, at.z + step) -
                                  tarn_shore_distance(shore, at.x, at.z - step)));
}

/* How far along the wall a place is, for laying tiles. A round wall has a whole number of them. */
static float along_wall(const struct basin_form *form, vec3s position, vec3s near, vec3s inward)
{
    if (form->outline != OUTLINE_ROUND)
        return fabsf(inward.x) > fabsf(inward.z) ? position.z : position.x;
    const float start = atan2f(near.z, near.x);
    const float angle = start + remainderf(atan2f(position.z, position.x) - start, 2 * GLM_PIf);
    return angle * floorf(2 * GLM_PIf * glms_vec2_min(form->half_size)) / (2 * GLM_PIf);
}

/* The water is on the right, going from one end to the other. Refraction bends a wall at the still
 * level, and curves it below, so it has rows of vertices there. */
static void add_wall(struct model *walls, const struct basin_form *form, vec3s from, vec3s to,
                     int segments)
{
    static const float depths[] = {1.005f, 0.6f, 0.3f, 0.1f, 0};
    const vec3s facing = glms_normalize(xyz(from.z - to.z, 0, to.x - from.x));
    const vec3s reference_normal =
        form->outline == OUTLINE_BOX ? facing : inward_at(form->shore, from);
    for (size_t row = 0; row <= COUNT_OF(depths); row++) {
        for (int i = 0; i <= segments; i++) {
            vec3s at = glms_vec3_lerp(from, to, (float)i / (float)segments);
            at.y = row < COUNT_OF(depths) ? -form->depth * depths[row] : BASIN_DECK;
            model_mapped_vertex(walls, at,
                                form->outline == OUTLINE_BOX ? facing : inward_at(form->shore, at),
                                (vec2s){{along_wall(form, at, from, reference_normal), at.y}});
        }
    }
    model_stitch(walls, COUNT_OF(depths) + 1, segments + 1);
}

/* A square of four samples. */
static void add_square(struct model *models, const struct basin_form *form, int i, int j)
{
    const tarn_shore shore = form->shore;
    static const int across[] = {0, 0, 1, 1, 0}, down[] = {0, 1, 1, 0, 0};
    vec3s land[8];
    bool leaves_land[8] = {false};
    int count = 0, wet = 0;
    for (int k = 0; k < 4; k++) {
        const float here = shore.distances[(j + down[k]) * shore.width + i + across[k]];
        const float next = shore.distances[(j + down[k + 1]) * shore.width + i + across[k + 1]];
        const vec3s corner = sample_position(shore, i + across[k], j + down[k]);
        wet += here > 0;
        if (here <= 0)
            land[count++] = corner;
        if ((here > 0) != (next > 0)) {
            leaves_land[count] = next > 0;
            land[count++] =
                glms_vec3_lerp(corner, sample_position(shore, i + across[k + 1], j + down[k + 1]),
                               here / (here - next));
        }
    }
    if (wet == 4)
        return;
    model_polygon(&models[BASIN_TERRACE], land, count);
    for (int k = 0; k < count; k++)
        if (leaves_land[k])
            add_wall(&models[BASIN_WALLS], form, land[k], land[(k + 1) % count], 1);
}

/* Blocks meet their neighbours at T-junctions, so they overlap, or cracks would show. */
static void add_ground(struct model *terrace, vec3s low, vec3s high, float overlap)
{
    const vec3s vertices[] = {xyz(low.x - overlap, low.y, low.z - overlap),
                              xyz(low.x - overlap, low.y, high.z + overlap),
                              xyz(high.x + overlap, low.y, high.z + overlap),
                              xyz(high.x + overlap, low.y, low.z - overlap)};
    model_polygon(terrace, vertices, 4);
}

/* The ground between two rectangles about the origin. */
static void add_ring(struct model *terrace, vec3s inner, vec3s outer)
{
    static const vec3s signs[] = {
        {{-1, 1, -1}}, {{1, 1, -1}}, {{1, 1, 1}}, {{-1, 1, 1}}, {{-1, 1, -1}}};
    for (int i = 0; i < 4; i++)
        model_polygon(terrace,
                      (vec3s[]){glms_vec3_mul(outer, signs[i]), glms_vec3_mul(inner, signs[i]),
                                glms_vec3_mul(inner, signs[i + 1]),
                                glms_vec3_mul(outer, signs[i + 1])},
                      4);
}

/* Halves a block until it is all dry, all wet or one square. Large triangles draw much faster than
 * many thin ones. NOLINTNEXTLINE(misc-no-recursion) */
static void add_block(struct model *models, const struct basin_form *form, int left, int top,
                      int columns, int rows)
{
    const tarn_shore shore = form->shore;
    int wet = 0;
    for (int j = top; j <= top + rows; j++)
        for (int i = left; i <= left + columns; i++)
            wet += shore.distances[j * shore.width + i] > 0;
    if (wet == (columns + 1) * (rows + 1))
        return;
    if (wet == 0) {
        add_ground(&models[BASIN_TERRACE], sample_position(shore, left, top),
                   sample_position(shore, left + columns, top + rows), 0.2f * shore.spacing);
    } else if (columns == 1 && rows == 1) {
        add_square(models, form, left, top);
    } else if (columns > rows) {
        add_block(models, form, left, top, columns / 2, rows);
        add_block(models, form, left + columns / 2, top, columns - columns / 2, rows);
    } else {
        add_block(models, form, left, top, columns, rows / 2);
        add_block(models, form, left, top + rows / 2, columns, rows - rows / 2);
    }
}

static void add_box_walls(struct model *walls, const struct basin_form *form)
{
    const vec2s half = form->half_size;
    const vec3s vertices[] = {xyz(-half.x, 0, -half.y), xyz(half.x, 0, -half.y),
                              xyz(half.x, 0, half.y), xyz(-half.x, 0, half.y)};
    for (int i = 0; i < 4; i++)
        add_wall(walls, form, vertices[i], vertices[(i + 1) % 4], SEGMENTS);
}

/* The floor extends under the walls, for rays that waves refract toward the near walls. */
static void add_floor(struct model *floor, vec3s high, float depth)
{
    const vec2s reach = {{high.x + 0.3f * depth, high.z + 0.3f * depth}};
    for (int j = 0; j <= SEGMENTS; j++) {
        for (int i = 0; i <= SEGMENTS; i++) {
            const vec2s at = {
                {reach.x * (2 * (float)i / SEGMENTS - 1), reach.y * (1 - 2 * (float)j / SEGMENTS)}};
            model_mapped_vertex(floor, xyz(at.x, -depth, at.y), GLMS_YUP, at);
        }
    }
    model_stitch(floor, SEGMENTS + 1, SEGMENTS + 1);
}

void build_walls(struct model models[BASIN_OBJECTS], const struct basin_form *form)
{
    const tarn_shore shore = form->shore;
    struct model *terrace = &models[BASIN_TERRACE];
    const bool box = form->outline == OUTLINE_BOX;
    const vec3s high = box ? xyz(form->half_size.x, BASIN_DECK, form->half_size.y)
                           : sample_position(shore, shore.width - 1, shore.height - 1);
    if (box)
        add_box_walls(&models[BASIN_WALLS], form);
    else
        add_block(models, form, 0, 0, shore.width - 1, shore.height - 1);
    add_floor(&models[BASIN_FLOOR], high, form->depth);

    /* Beyond that, rings of ground out to the horizon. */
    for (vec3s inner = high; inner.x < horizon || inner.z < horizon;) {
        const vec3s outer = xyz(inner.x * 4 + 4, BASIN_DECK, inner.z * 4 + 4);
        add_ring(terrace, inner, outer);
        inner = outer;
    }
}
