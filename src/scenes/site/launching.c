/* What a site's water carries: things that are tossed in, and boats. */
#include "scenes/site/site.h"

/* What floats so low goes with the current. What is lighter surfs ashore on the breakers. */
static const float waterlogged_density = 0.96f;

float site_resting_height(const struct site *site, const tarn_shape *shape, vec2s position,
                          float floating_offset)
{
    const tarn_sample here = site_sample(site, position);
    return fmaxf(here.height + floating_offset,
                 here.height - here.depth - 1.2f * tarn_shape_describe(shape).low.y);
}

/* Flotsam shrinks with a small map, but on a large one it keeps its true size. */
bool flotsam_toss(struct site *site, enum entity_kind kind, vec2s position, float height,
                  struct failure *failure)
{
    struct entities *entities = &site->entities;
    if (!entities_prepare(&site->scene, kind, glm_clamp(site->land.scale, 0.05f, 1), failure))
        return false;
    if ((kind == ENTITY_LOG || kind == ENTITY_CRATE) && site->type->waterlogs)
        entities->prefabs[kind].density = waterlogged_density;
    const float half_yaw = tarn_random_between(&site->scene.random, 0, GLM_PIf);
    struct entity flotsam = entity_at(entities, kind, position, 0, 0, 0);
    flotsam.before.position.y =
        site_resting_height(site, flotsam.prefab->shape, position, 0) + height;
    flotsam.before.orientation = (tarn_quat){0, sinf(half_yaw), 0, cosf(half_yaw)};
    if (height == 0)
        flotsam.before.velocity = site_sample(site, position).velocity;
    if (!entities_add(&site->scene, flotsam, failure))
        return false;
    if (prop_count(entities) > MAX_FLOTSAM)
        entities_remove(entities, entities->vehicle_count);
    site->flotsam_count++;
    return true;
}

/* Flotsam is only scenery, so a failure to add it is ignored. */
void flotsam_populate(struct site *site)
{
    const struct landscape *landscape = site->land.landscape;
    struct entities *entities = &site->entities;
    for (size_t i = entities->count; i-- > entities->vehicle_count;)
        if (!entities->items[i].launch.by_command)
            entities_remove(entities, i);
    struct failure ignored;
    for (size_t i = 0;
         landscape && i < landscape->flotsam_count && prop_count(entities) < MAX_FLOTSAM &&
         setting_word(site->scene.settings, site->type->tool_param + SITE_FLOTSAM) == 1;
         i++)
        flotsam_toss(site, i % 3 == 1 ? ENTITY_LOG : ENTITY_CRATE,
                     glms_vec2_scale(landscape->flotsam[i], site->land.scale), 0, &ignored);
}

static struct entity boat_at(struct site *site, enum entity_kind kind, vec2s position,
                             float heading)
{
    struct entity boat = entity_at(&site->entities, kind, position, 0, heading, 0);
    boat.before.position.y =
        site_resting_height(site, boat.prefab->shape, position, boat.before.position.y);
    return boat;
}

bool site_launch(struct site *site, enum entity_kind kind, vec2s position, float heading,
                 struct failure *failure)
{
    struct entities *entities = &site->entities;
    if (!entities_admit(&site->scene, kind, failure))
        return false;
    if (!entities_add(&site->scene, boat_at(site, kind, position, heading), failure))
        return false;
    entities->helm = entities->vehicle_count - 1;
    entities_follow(entities, true);
    return true;
}

void site_moor_own_hull(struct site *site)
{
    const struct landscape *landscape = site->land.landscape;
    struct failure failure;
    if (site->entities.prefabs[ENTITY_USER_MODEL].shape &&
        !site_launch(site, ENTITY_USER_MODEL,
                     landscape ? glms_vec2_scale(landscape->mooring, site->land.scale)
                               : GLMS_VEC2_ZERO,
                     90, &failure))
        fprintf(stderr, "tarn: your boat was not launched: %s\n", failure.message);
}

void site_swap_own_hull(struct site *site, struct prefab own)
{
    struct entities *entities = &site->entities;
    struct prefab old = entities->prefabs[ENTITY_USER_MODEL];
    entities->prefabs[ENTITY_USER_MODEL] = own;
    for (size_t i = entities->vehicle_count; i-- > 0;) {
        struct entity *boat = &entities->items[i];
        if (boat->kind != ENTITY_USER_MODEL)
            continue;
        const tarn_body_state state = entity_state(entities, boat);
        const tarn_body_id former = boat->id;
        if (own.shape)
            boat->before = boat_at(site, ENTITY_USER_MODEL, xy(state.position.x, state.position.z),
                                   glm_deg(heading_of(state)))
                               .before;
        const tarn_body_def def = entity_body(boat);
        struct failure failure;
        if (own.shape && succeeded(entities->add_body(&site->scene, &def, &boat->id), &failure)) {
            tarn_body_remove(entities->bodies, former);
            continue;
        }
        if (own.shape)
            fprintf(stderr, "tarn: your boat was not launched: %s\n", failure.message);
        boat->id = former;
        entities_remove(entities, i);
    }
    if (!old.shape)
        site_moor_own_hull(site);
    prefab_free(&old);
}
