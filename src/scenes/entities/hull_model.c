/* A design's render hull: a smooth surface through the physics hull's few stations, with a bulwark,
 * a rail and a deck. */
#include "scenes/entities/designs.h"

enum { PER_STATION = 3, MAX_SLICES = PER_STATION * MAX_STATIONS, STRAKES = 8 };

const vec2s hull_rib[HULL_RIB_POINTS] = {{{0, -1}}, {{0.62f, -0.78f}}, {{0.92f, -0.15f}}, {{1, 1}}};

/* A Catmull-Rom spline, where `at` runs from 0 to count - 1. */
static vec4s catmull_rom(const vec4s *points, int count, float at)
{
    const int i = (int)fminf(at, (float)count - 2);
    const float t = at - (float)i;
    const vec4s from = points[i], to = points[i + 1], chord = glms_vec4_sub(to, from);
    const vec4s start_tangent =
                    i > 0 ? glms_vec4_scale(glms_vec4_sub(to, points[i - 1]), 0.5f) : chord,
                end_tangent = i + 2 < count
                                  ? glms_vec4_scale(glms_vec4_sub(points[i + 2], from), 0.5f)
                                  : chord;
    vec4s point = glms_vec4_muladds(chord, t * t * (3 - 2 * t), from);
    point = glms_vec4_muladds(start_tangent, t * (1 - t) * (1 - t), point);
    return glms_vec4_muladds(end_tangent, t * t * (t - 1), point);
}

struct lines {
    int count;                           /* of slices, from the stern */
    vec3s side[MAX_SLICES][STRAKES + 1]; /* toward +x, from the keel to the bulwark's top */
};

static void fair(const struct design *design, struct lines *lines)
{
    vec4s stations[MAX_STATIONS];
    int count = 0;
    for (const struct station *at = design->stations; at->half_beam > 0; at++)
        stations[count++] = (vec4s){{at->z, at->half_beam, at->keel, at->deck}};
    lines->count = PER_STATION * (count - 1) + 1;
    for (int i = 0; i < lines->count; i++) {
        const vec4s slice = catmull_rom(stations, count, (float)i / PER_STATION);
        const float forward = glm_pow2(glm_pow2((float)i / (float)(lines->count - 1)));
        vec4s rib[HULL_RIB_POINTS];
        for (int k = 0; k < HULL_RIB_POINTS; k++)
            rib[k] = (vec4s){{hull_rib[k].x * slice.y,
                              hull_rib[k].y * (hull_rib[k].y < 0 ? -slice.z : slice.w)}};
        for (int k = 0; k <= STRAKES; k++) {
            vec4s point = catmull_rom(rib, HULL_RIB_POINTS,
                                      fminf((float)k / (STRAKES - 1), 1) * (HULL_RIB_POINTS - 1));
            point.y += k == STRAKES ? design->bulwark : 0;
            /* The stem is raked. */
            lines->side[i][k] = xyz(point.x, point.y, slice.x + 0.22f * forward * point.y);
        }
    }
}

static vec3s on_side(vec3s point, float side)
{
    return xyz(side * point.x, point.y, point.z);
}

/* The hull's pattern reads the UVs: on the outside, u is 1 and v is the height above the
 * waterline. */
static void add_side(struct model *model, const struct design *design, const struct lines *lines,
                     float side)
{
    const int last = lines->count - 1;
    model->paint = design->paint;
    for (int k = 0; k <= STRAKES; k++) {
        for (int i = 0; i <= last; i++) {
            const vec3s point = lines->side[side > 0 ? last - i : i][k];
            model_mapped_vertex(model, on_side(point, side), GLMS_YUP, (vec2s){{1, point.y}});
        }
    }
    model_stitch_smoothly(model, STRAKES + 1, lines->count);

    model->paint = design->inside;
    for (int k = STRAKES - 1; k <= STRAKES; k++) {
        for (int i = 0; i <= last; i++) {
            const vec3s point = lines->side[side > 0 ? i : last - i][k];
            model_vertex(model, on_side(point, 0.97f * side), GLMS_YUP);
        }
    }
    model_stitch_smoothly(model, 2, lines->count);
}

/* Round the whole hull, at a strake. */
static void add_rail(struct model *model, const struct lines *lines, int strake, float radius)
{
    vec3s points[2 * MAX_SLICES + 1];
    for (int i = 0; i < lines->count; i++) {
        points[i] = lines->side[i][strake];
        points[2 * lines->count - 1 - i] = on_side(points[i], -1);
    }
    points[2 * (ptrdiff_t)lines->count] = points[0];
    model_tube(model, points, 2 * lines->count + 1, radius, 4);
}

static void add_end(struct model *model, const vec3s slice[STRAKES + 1], float facing)
{
    for (int k = 0; k <= STRAKES; k++)
        for (int side = -1; side <= 1; side += 2)
            model_mapped_vertex(model, on_side(slice[k], facing * (float)side), xyz(0, 0, facing),
                                (vec2s){{1, slice[k].y}});
    model_stitch(model, STRAKES + 1, 2);
}

static void add_hull(struct model *model, const struct design *design, const struct lines *lines)
{
    add_side(model, design, lines, 1);
    add_side(model, design, lines, -1);
    const vec3s *stern = lines->side[0];
    model_polygon(model,
                  (vec3s[]){on_side(stern[STRAKES - 1], -1), stern[STRAKES - 1], stern[STRAKES],
                            on_side(stern[STRAKES], -1)},
                  4);
    model->paint = design->paint;
    add_end(model, stern, -1);
    add_end(model, lines->side[lines->count - 1], 1);

    model->paint = design->deck;
    for (int i = 0; i < lines->count; i++)
        for (int across = 1; across >= -1; across--)
            model_mapped_vertex(model, on_side(lines->side[i][STRAKES - 1], (float)across),
                                GLMS_YUP,
                                (vec2s){{design->deck.roughness > 0.7f ? 2.0f : 0.0f, 0}});
    model_stitch_smoothly(model, lines->count, 3);

    model->paint = design->trim;
    add_rail(model, lines, STRAKES, 0.025f + 0.09f * design->bulwark);
    if (design->bulwark > 0.2f)
        add_rail(model, lines, STRAKES - 1, 0.07f);
}

/* A skeg, a rudder and a screw, under the counter. */
static void add_stern_gear(struct model *model, const struct design *design)
{
    const struct station *stern = design->stations;
    const float length = -stern->z, depth = -1.05f * design->stations[4].keel;
    model->paint = (struct paint){0x8A4030, 0.7f};
    model_box(model, xyz(0, -0.7f * depth, -0.2f * length),
              xyz(0.07f, 0.75f * depth, 0.95f * length), 1);
    model_box(model, xyz(0, -0.58f * depth, -0.93f * length), xyz(0.04f, depth, 0.13f * length), 1);
    model->paint = (struct paint){0xD9A95A, 0.4f, 0.6f};
    for (int blade = 0; blade < 2; blade++)
        model_ellipsoid(
            model, xyz(0, -0.78f * depth, -0.74f * length),
            glms_vec3_scale(blade ? xyz(0.6f, 0.18f, 0.12f) : xyz(0.18f, 0.6f, 0.12f), depth), 3);
}

void design_hull(struct model *model, const struct design *design)
{
    struct lines lines = {0};
    fair(design, &lines);
    for (int hull = 0; hull < design->hulls; hull++) {
        const size_t first = model->vertex_count;
        add_hull(model, design, &lines);
        if (!design->gear.is_outboard)
            add_stern_gear(model, design);
        model_move(model, first,
                   glms_translate_make(xyz(design->hull_spacing * ((float)hull - 0.5f), 0, 0)));
    }
}
