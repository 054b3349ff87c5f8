#include "scenes/entities/prefab.h"

enum { RIB = 2 * HULL_RIB_POINTS };

static const float min_density = 0.001f, max_density = 0.98f;

struct lofting {
    tarn_vec3 points[MAX_HULLS * MAX_STATIONS * RIB];
    uint32_t indices[6 * MAX_HULLS * MAX_STATIONS * RIB];
};

/* The ends are left open; the library's mesh repair closes them. */
static tarn_mesh loft(const struct design *design, struct lofting *loft)
{
    vec2s rib[RIB] = {[HULL_RIB_POINTS] = {{0, 1.05f}}};
    for (int i = 0; i < HULL_RIB_POINTS; i++) {
        rib[(RIB - i) % RIB] = (vec2s){{-hull_rib[i].x, hull_rib[i].y}};
        rib[i] = hull_rib[i];
    }
    static const uint32_t quad_offsets[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    uint32_t points = 0, indices = 0;
    for (int hull = 0; hull < design->hulls; hull++) {
        for (const struct station *at = design->stations; at->half_beam > 0; at++, points += RIB) {
            for (uint32_t i = 0; i < RIB; i++) {
                loft->points[points + i] = (tarn_vec3){
                    rib[i].x * at->half_beam + design->hull_spacing * ((float)hull - 0.5f),
                    rib[i].y * (rib[i].y < 0 ? -at->keel : at->deck), at->z};
                /* Triangulate the two sides as mirror images, or the boat would list. */
                for (int k = 0; k < 6 && at[1].half_beam > 0; k++)
                    loft->indices[indices++] =
                        points + RIB * quad_offsets[k][0] +
                        (i + (i < RIB / 2 ? quad_offsets[k][1] : 1 - quad_offsets[k][1])) % RIB;
            }
        }
    }
    return (tarn_mesh){loft->points, points, loft->indices, indices / 3};
}

static bool make_builtin_shape(struct prefab *prefab, const struct design *design,
                               struct failure *failure)
{
    struct lofting lofting;
    const tarn_shape_def def = {TARN_SHAPE_MESH, .mesh = loft(design, &lofting)};
    if (!succeeded(tarn_shape_create(&def, &prefab->shape), failure))
        return false;
    const tarn_shape_info info = tarn_shape_describe(prefab->shape);
    tarn_cut cut;
    tarn_shape_cut(prefab->shape, (tarn_vec3){0, 1, 0}, -info.centre.y, &cut);
    prefab->density = cut.volume / info.volume;
    prefab->height = info.centre.y;
    if (design->gear.power > 0)
        prefab->centre_of_mass =
            (tarn_vec3){0, design->gear.ballast - info.centre.y, cut.centroid.z};
    return true;
}

static bool make_user_shape(struct scene *scene, struct prefab *prefab,
                            const struct hull_request *own, struct failure *failure)
{
    const struct user_model_request request = {.path = own->path,
                                               .size = {own->length},
                                               .is_boat = true,
                                               .axes = own->axes,
                                               .paint = designs[ENTITY_USER_MODEL].paint};
    if (!user_model_load(scene, &prefab->own, &prefab->shape, &request, failure))
        return false;
    const tarn_shape_info info = tarn_shape_describe(prefab->shape);
    tarn_cut cut;
    tarn_shape_cut(prefab->shape, (tarn_vec3){0, 1, 0}, info.low.y + own->draft, &cut);
    prefab->density = own->draft > 0 ? cut.volume / info.volume : hull_guess_density(prefab->shape);
    if (prefab->density < min_density || prefab->density > max_density)
        return fail_usage(failure, "hull_draft: at %g m %s would %s; its hull is %.3g m high",
                          own->draft, own->path,
                          prefab->density < min_density ? "weigh next to nothing" : "sink",
                          hull_guess_deck(prefab->shape) - info.low.y);
    tarn_trim trim;
    tarn_shape_ballast(prefab->shape, prefab->density, &trim);
    prefab->centre_of_mass = trim.centre_of_mass;
    prefab->height = -trim.waterline;
    return true;
}

bool prefab_create(struct scene *scene, struct prefab *prefab, enum entity_kind kind,
                   const struct hull_request *own, struct failure *failure)
{
    const struct design *design = &designs[kind];
    *prefab = (struct prefab){.chase = design->chase,
                              .is_own = kind == ENTITY_USER_MODEL,
                              .pattern = design->bulwark > 0 ? PATTERN_FAIRED_HULL : PATTERN_HULL};
    if (kind == ENTITY_USER_MODEL
            ? !make_user_shape(scene, prefab, own, failure)
            : design->hulls > 0 && !make_builtin_shape(prefab, design, failure))
        return false;
    if (!scene)
        return true;
    const tarn_shape_info info = tarn_shape_describe(prefab->shape);
    const vec3s centre = from_library(info.centre);
    prefab->seat = design->add_superstructure ? glms_vec3_sub(design->seat, centre)
                                              : xyz(0, info.high.y + 1.2f, 0.3f * info.low.z);
    prefab->chase = design->add_superstructure ? design->chase : 6 * info.radius;
    prefab->hull.paint = design->paint;
    if (design->role == ROLE_AIRCRAFT) {
        model_mesh(&prefab->hull, info.surface);
    } else if (design->hulls > 0) {
        design_hull(&prefab->hull, design);
        model_move(&prefab->hull, 0, glms_translate_make(glms_vec3_negate(centre)));
    }
    if (design->add_superstructure)
        design->add_superstructure(&prefab->topsides);
    model_move(&prefab->topsides, 0, glms_translate_make(glms_vec3_negate(centre)));
    bool made = model_finish(scene, &prefab->hull, failure) &&
                model_finish(scene, &prefab->topsides, failure);
    for (int i = 0; i < MAX_PARTS && design->parts[i].kind != PART_NONE; i++) {
        prefab->parts[i] = design->parts[i];
        prefab->parts[i].hub = glms_vec3_sub(design->parts[i].hub, centre);
        if (design->parts[i].kind == PART_SAIL) {
            design_sail(&prefab->part_models[i], &design->parts[i], -1);
            design_sail(&prefab->port_sails[i], &design->parts[i], 1);
            made = made && model_finish(scene, &prefab->port_sails[i], failure);
        } else {
            design_part(&prefab->part_models[i], &design->parts[i]);
        }
        made = made && model_finish(scene, &prefab->part_models[i], failure);
    }
    return made;
}

void prefab_free(struct prefab *prefab)
{
    tarn_shape_destroy(prefab->shape);
    user_model_free(&prefab->own);
    model_free(&prefab->hull);
    model_free(&prefab->topsides);
    for (int i = 0; i < MAX_PARTS; i++) {
        model_free(&prefab->part_models[i]);
        model_free(&prefab->port_sails[i]);
    }
    *prefab = (struct prefab){0};
}
