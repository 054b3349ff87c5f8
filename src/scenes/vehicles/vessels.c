#include "scenes/vehicles/vessels.h"

enum { RIB = 2 * HULL_RIB_POINTS };

static const float min_density = 0.001f, max_density = 0.98f;

struct lofting {
    tarn_vec3 points[MAX_HULLS * MAX_STATIONS * RIB];
    uint32_t corners[6 * MAX_HULLS * MAX_STATIONS * RIB];
};

/* The ends are left open. Mending the mesh closes them. */
static tarn_mesh loft(const struct design *design, struct lofting *loft)
{
    vec2s rib[RIB] = {[HULL_RIB_POINTS] = {{0, 1.05f}}};
    for (int i = 0; i < HULL_RIB_POINTS; i++) {
        rib[(RIB - i) % RIB] = (vec2s){{-hull_rib[i].x, hull_rib[i].y}};
        rib[i] = hull_rib[i];
    }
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

static bool make_own(struct scene *scene, struct vessel *vessel, const struct hull_request *own,
                     struct failure *failure)
{
    const struct user_model_request request = {.path = own->path,
                                               .size = {own->length},
                                               .is_boat = true,
                                               .bearings = own->bearings,
                                               .paint = designs[VESSEL_OWN].paint};
    if (!user_model_load(scene, &vessel->own, &vessel->shape, &request, failure))
        return false;
    const tarn_shape_info info = tarn_shape_describe(vessel->shape);
    tarn_cut cut;
    tarn_shape_cut(vessel->shape, (tarn_vec3){0, 1, 0}, info.low.y + own->draft, &cut);
    vessel->density = own->draft > 0 ? cut.volume / info.volume : hull_guess_density(vessel->shape);
    if (vessel->density < min_density || vessel->density > max_density)
        return refuse(failure, "hull_draft: at %g m %s would %s; its hull is %.3g m high",
                      own->draft, own->path,
                      vessel->density < min_density ? "weigh next to nothing" : "sink",
                      hull_guess_deck(vessel->shape) - info.low.y);
    tarn_trim trim;
    tarn_shape_ballast(vessel->shape, vessel->density, &trim);
    vessel->centre_of_mass = trim.centre_of_mass;
    vessel->height = -trim.waterline;
    return true;
}

bool vessel_create(struct scene *scene, struct vessel *vessel, enum vessel_kind kind,
                   const struct hull_request *own, struct failure *failure)
{
    const struct design *design = &designs[kind];
    *vessel = (struct vessel){.chase = design->chase};
    if (kind == VESSEL_OWN ? !make_own(scene, vessel, own, failure)
                           : design->hulls > 0 && !make_ours(vessel, design, failure))
        return false;
    if (!scene)
        return true;
    const tarn_shape_info info = tarn_shape_describe(vessel->shape);
    const vec3s centre = from_library(info.centre);
    vessel->seat = design->dress ? glms_vec3_sub(design->seat, centre)
                                 : xyz(0, info.high.y + 1.2f, 0.3f * info.low.z);
    vessel->chase = design->dress ? design->chase : 6 * info.radius;
    vessel->hull.paint = design->paint;
    if (design->role == ROLE_AIRCRAFT) {
        model_mesh(&vessel->hull, info.surface);
    } else if (design->hulls > 0) {
        design_hull(&vessel->hull, design);
        model_move(&vessel->hull, 0, glms_translate_make(glms_vec3_negate(centre)));
    }
    if (design->dress)
        design->dress(&vessel->topsides);
    model_move(&vessel->topsides, 0, glms_translate_make(glms_vec3_negate(centre)));
    bool made = model_finish(scene, &vessel->hull, failure) &&
                model_finish(scene, &vessel->topsides, failure);
    for (int i = 0; i < MAX_PARTS && design->parts[i].kind != PART_NONE; i++) {
        vessel->parts[i] = design->parts[i];
        vessel->parts[i].hub = glms_vec3_sub(design->parts[i].hub, centre);
        design_part(&vessel->part_models[i], &design->parts[i]);
        made = made && model_finish(scene, &vessel->part_models[i], failure);
    }
    return made;
}

void vessel_free(struct vessel *vessel)
{
    tarn_shape_destroy(vessel->shape);
    user_model_free(&vessel->own);
    model_free(&vessel->hull);
    model_free(&vessel->topsides);
    for (int i = 0; i < MAX_PARTS; i++)
        model_free(&vessel->part_models[i]);
    *vessel = (struct vessel){0};
}
