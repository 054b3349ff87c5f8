#include "scenes/vehicles/fleet.h"

#include <string.h>

tarn_body_state boat_state(const struct fleet *fleet, const struct boat *boat)
{
    tarn_body_state state = boat->stand;
    tarn_body_get(fleet->bodies, boat->id, &state);
    return state;
}

tarn_body_def boat_body(const struct fleet *fleet, const struct boat *boat)
{
    const struct vessel *vessel = &fleet->vessels[boat->kind];
    return (tarn_body_def){.shape = vessel->shape,
                           .density = vessel->density,
                           .position = boat->before.position,
                           .orientation = boat->before.orientation,
                           .velocity = boat->before.velocity,
                           .spin = boat->before.spin,
                           .centre_of_mass = vessel->centre_of_mass};
}

bool fleet_prepare(struct scene *scene, enum vessel_kind kind, struct failure *failure)
{
    struct vessel *vessel = &fleet_of(scene)->vessels[kind];
    if (kind == VESSEL_OWN || vessel->topsides.revision ||
        vessel_create(scene, vessel, kind, NULL, failure))
        return true;
    vessel_free(vessel);
    return false;
}

bool fleet_admit(struct scene *scene, enum vessel_kind kind, struct failure *failure)
{
    if (fleet_of(scene)->boat_count == MAX_BOATS)
        return refuse(failure, "the %s holds at most %d vehicles", scene->type->name, MAX_BOATS);
    if (kind == VESSEL_OWN && !fleet_of(scene)->vessels[kind].shape)
        return refuse(failure, "there is no hull of your own; set hull to a model file");
    return fleet_prepare(scene, kind, failure);
}

struct boat fleet_new_boat(const struct fleet *fleet, enum vessel_kind kind, vec2s place,
                           float height, float heading, float speed)
{
    const float angle = glm_rad(heading);
    return (struct boat){kind,
                         .heading = heading,
                         .post = heading,
                         .elevation = 15,
                         .launched = place,
                         .before = {{place.x, height + fleet->vessels[kind].height, place.y},
                                    {0, sinf(angle / 2), 0, cosf(angle / 2)},
                                    {speed * sinf(angle), 0, speed * cosf(angle)}}};
}

void fleet_remove(struct fleet *fleet, size_t index)
{
    struct boat *boat = &fleet->boats[index];
    tarn_body_remove(fleet->bodies, boat->id);
    memmove(boat, boat + 1, (--fleet->boat_count - index) * sizeof *boat);
    fleet->helm -= fleet->helm > index || (fleet->helm > 0 && fleet->helm == fleet->boat_count);
}

void fleet_take_back(struct scene *scene)
{
    struct fleet *fleet = fleet_of(scene);
    size_t end = fleet->boat_count;
    while (end > 0 && !fleet->boats[end - 1].added)
        end--;
    if (end > 0)
        fleet_remove(fleet, end - 1);
}

bool fleet_set_aside(struct scene *scene, bool renews_fleet, struct failure *failure)
{
    struct fleet *fleet = fleet_of(scene);
    const size_t helm = fleet->helm;
    fleet->helm = renews_fleet ? 0 : helm;
    const bool kept = scene_set_work_aside(scene, WORK_RETURNS, failure);
    fleet->helm = helm;
    return kept;
}

void fleet_right(struct fleet *fleet, const struct boat *boat)
{
    const tarn_body_state state = boat->before;
    const vec3s mast = glms_quat_rotatev(turn_of(state), GLMS_YUP);
    if (mast.y < 0.3f) {
        const vec3s keel = glms_quat_rotatev(turn_of(state), GLMS_ZUP);
        const float way = copysignf(1, glms_dot(glms_cross(mast, GLMS_YUP), keel));
        tarn_body_set_velocity(fleet->bodies, boat->id, state.velocity,
                               to_library(glms_vec3_scale(keel, way)));
    }
}

void fleet_follow(struct fleet *fleet, bool at_once)
{
    if (fleet->boat_count == 0)
        return;
    const tarn_body_state state = boat_state(fleet, &fleet->boats[fleet->helm]);
    struct following *follow = &fleet->follow;
    fleet->followed_before = *follow;
    follow->place =
        glms_vec3_lerp(follow->place,
                       xyz(state.position.x,
                           role_of(&fleet->boats[fleet->helm]) == ROLE_BOAT && !fleet->follows_heave
                               ? 0
                               : state.position.y,
                           state.position.z),
                       at_once ? 1 : 0.06f);
    follow->heading +=
        remainderf(glm_deg(heading_of(state)) - follow->heading, 360) * (at_once ? 1 : 0.025f);
    if (at_once)
        fleet->followed_before = *follow;
}

void fleet_splash(struct fleet *fleet, struct splashes *splashes, const tarn_water *water)
{
    for (struct boat *boat = fleet->boats; boat < fleet->boats + fleet->boat_count; boat++) {
        const struct vessel *vessel = &fleet->vessels[boat->kind];
        if (!vessel->shape)
            continue;
        const tarn_body_state state = boat_state(fleet, boat);
        splashes_follow(splashes, water, vessel->shape, vessel->density, state, &boat->wetness);
        for (const struct part *part = vessel->parts; part < vessel->parts + MAX_PARTS; part++)
            if (part->kind == PART_LIFT_ROTOR && !boat->stopped)
                tarn_spray_blow(
                    splashes->spray, water,
                    to_library(glms_vec3_add(from_library(state.position),
                                             glms_quat_rotatev(turn_of(state), part->hub))),
                    fmaxf(part->reach, 2));
    }
}

bool fleet_report_body(const struct scene *scene, size_t index, struct report_body *body)
{
    const struct fleet *fleet = const_fleet_of(scene);
    if (index >= fleet->boat_count)
        return false;
    *body = report_of_body(vessel_names[fleet->boats[index].kind],
                           boat_state(fleet, &fleet->boats[index]));
    return true;
}

void fleet_free(struct fleet *fleet)
{
    for (enum vessel_kind kind = 0; kind < VESSEL_KINDS; kind++)
        vessel_free(&fleet->vessels[kind]);
}
