#include "scenes/entities/entities.h"

#include <assert.h>
#include <string.h>

tarn_body_state entity_state(const struct entities *entities, const struct entity *entity)
{
    tarn_body_state state = entity->before;
    tarn_body_get(entities->bodies, entity->id, &state);
    return state;
}

tarn_body_def entity_body(const struct entity *entity)
{
    return (tarn_body_def){.shape = entity->prefab->shape,
                           .density = entity->prefab->density,
                           .position = entity->before.position,
                           .orientation = entity->before.orientation,
                           .velocity = entity->before.velocity,
                           .spin = entity->before.spin,
                           .centre_of_mass = entity->prefab->centre_of_mass};
}

bool entities_prepare(struct scene *scene, enum entity_kind kind, float scale,
                      struct failure *failure)
{
    struct prefab *prefab = &entities_of(scene)->prefabs[kind];
    if (kind == ENTITY_USER_MODEL || prefab->hull.revision ||
        (kind < VEHICLE_KINDS ? prefab_create(scene, prefab, kind, NULL, failure)
                              : prefab_create_prop(scene, prefab, kind, scale, failure)))
        return true;
    prefab_free(prefab);
    return false;
}

bool entities_wants(const struct entities *entities, unsigned vehicles, enum entity_kind kind)
{
    return kind == ENTITY_USER_MODEL ? entities->prefabs[kind].shape != NULL : vehicles >> kind & 1;
}

bool entities_prepare_wanted(struct scene *scene, unsigned vehicles, struct failure *failure)
{
    for (enum entity_kind kind = 0; kind < ENTITY_USER_MODEL; kind++)
        if (entities_wants(entities_of(scene), vehicles, kind) &&
            !entities_prepare(scene, kind, 1, failure))
            return false;
    return true;
}

bool entities_admit(struct scene *scene, enum entity_kind kind, struct failure *failure)
{
    if (entities_of(scene)->vehicle_count == MAX_VEHICLES)
        return fail_usage(failure, "the %s holds at most %d vehicles", scene->type->name,
                          MAX_VEHICLES);
    if (kind == ENTITY_USER_MODEL && !entities_of(scene)->prefabs[kind].shape)
        return fail_usage(failure, "there is no hull of your own; set hull to a model file");
    return entities_prepare(scene, kind, 1, failure);
}

struct entity entity_at(struct entities *entities, enum entity_kind kind, vec2s position,
                        float height, float heading, float speed)
{
    const float angle = glm_rad(heading);
    return (struct entity){
        kind, &entities->prefabs[kind],
        .before = {{position.x, height + entities->prefabs[kind].height, position.y},
                   {0, sinf(angle / 2), 0, cosf(angle / 2)},
                   {speed * sinf(angle), 0, speed * cosf(angle)}},
        .launch = {position.x, position.y, heading}, .autopilot.course = heading};
}

struct entity *entities_add(struct scene *scene, struct entity entity, struct failure *failure)
{
    struct entities *entities = entities_of(scene);
    assert(entities->count < MAX_ENTITIES);
    const tarn_body_def def = entity_body(&entity);
    if (def.shape && !succeeded(entities->add_body(scene, &def, &entity.id), failure))
        return NULL;
    const size_t index =
        role_of(&entity) == ROLE_PROP ? entities->count : entities->vehicle_count++;
    struct entity *added = &entities->items[index];
    memmove(added + 1, added, (entities->count++ - index) * sizeof *added);
    *added = entity;
    return added;
}

void entities_remove(struct entities *entities, size_t index)
{
    struct entity *entity = &entities->items[index];
    tarn_body_remove(entities->bodies, entity->id);
    memmove(entity, entity + 1, (--entities->count - index) * sizeof *entity);
    if (index >= entities->vehicle_count)
        return;
    entities->vehicle_count--;
    entities->helm -=
        entities->helm > index || (entities->helm > 0 && entities->helm == entities->vehicle_count);
}

void entities_clear(struct entities *entities)
{
    entities->count = entities->vehicle_count = entities->helm = 0;
}

static void remove_last(struct entities *entities, size_t first, size_t end)
{
    while (end > first && !entities->items[end - 1].launch.by_command)
        end--;
    if (end > first)
        entities_remove(entities, end - 1);
}

void entities_undo_add_vehicle(struct scene *scene)
{
    remove_last(entities_of(scene), 0, entities_of(scene)->vehicle_count);
}

void entities_undo_add_prop(struct scene *scene)
{
    remove_last(entities_of(scene), entities_of(scene)->vehicle_count, entities_of(scene)->count);
}

bool entities_back_up(struct scene *scene, bool replaces_vehicles, struct failure *failure)
{
    struct entities *entities = entities_of(scene);
    const size_t helm = entities->helm;
    entities->helm = replaces_vehicles ? 0 : helm;
    const bool kept = scene_back_up_edits(scene, EDITS_REPLAYED, failure);
    entities->helm = helm;
    return kept;
}

void entities_save_previous(struct entities *entities)
{
    for (size_t i = 0; i < entities->count; i++)
        entities->items[i].before = entity_state(entities, &entities->items[i]);
}

void entity_steer(struct scene *scene, struct entity *entity, bool may_cruise)
{
    if (is_steered(scene, entity))
        return;
    if (may_cruise && entity->autopilot.steer)
        entity->autopilot.steer(scene, entity);
    else
        entity->controls.throttle = entity->controls.rudder = entity->controls.climb = 0;
}

void vehicle_right(struct entities *entities, const struct entity *boat)
{
    const tarn_body_state state = boat->before;
    const vec3s mast = glms_quat_rotatev(orientation_of(state), GLMS_YUP);
    if (mast.y < 0.3f) {
        const vec3s keel = glms_quat_rotatev(orientation_of(state), GLMS_ZUP);
        const float roll_rate = copysignf(1, glms_dot(glms_cross(mast, GLMS_YUP), keel));
        tarn_body_set_velocity(entities->bodies, boat->id, state.velocity,
                               to_library(glms_vec3_scale(keel, roll_rate)));
    }
}

void entities_follow(struct entities *entities, bool at_once)
{
    if (entities->vehicle_count == 0)
        return;
    const tarn_body_state state = entity_state(entities, &entities->items[entities->helm]);
    struct following *follow = &entities->follow;
    entities->followed_before = *follow;
    const float position_smoothing = 0.06f, heading_smoothing = 0.025f; /* per step */
    follow->position = glms_vec3_lerp(
        follow->position,
        xyz(state.position.x,
            role_of(&entities->items[entities->helm]) == ROLE_BOAT && !entities->follows_heave
                ? 0
                : state.position.y,
            state.position.z),
        at_once ? 1 : position_smoothing);
    follow->heading += remainderf(glm_deg(heading_of(state)) - follow->heading, 360) *
                       (at_once ? 1 : heading_smoothing);
    if (at_once)
        entities->followed_before = *follow;
}

void entities_splash(struct entities *entities, struct splashes *splashes, const tarn_water *water)
{
    for (struct entity *entity = entities->items; entity < entities->items + entities->count;
         entity++) {
        const struct prefab *prefab = entity->prefab;
        if (!prefab->shape)
            continue;
        const tarn_body_state state = entity_state(entities, entity);
        splashes_follow(splashes, water, prefab->shape, prefab->density, state, &entity->wetness);
        for (const struct part *part = prefab->parts; part < prefab->parts + MAX_PARTS; part++)
            if (part->kind == PART_LIFT_ROTOR && !entity->rotor.is_stopped)
                tarn_spray_blow(
                    splashes->spray, water,
                    to_library(glms_vec3_add(from_library(state.position),
                                             glms_quat_rotatev(orientation_of(state), part->hub))),
                    fmaxf(part->reach, 2));
    }
}

bool entities_report_body(const struct scene *scene, size_t index, struct report_body *body)
{
    const struct entities *entities = const_entities_of(scene);
    if (index >= entities->count)
        return false;
    *body = report_of_body(entity_names[entities->items[index].kind],
                           entity_state(entities, &entities->items[index]));
    return true;
}

void entities_free(struct entities *entities)
{
    for (enum entity_kind kind = 0; kind < ENTITY_BODY; kind++)
        prefab_free(&entities->prefabs[kind]);
}
