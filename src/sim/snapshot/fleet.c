/* Craft in a snapshot. */
#include "../craft/fleet.h"
#include "archive.h"

#include <tarn/check.h>

static void archive_rig(tarn_archive *archive, tarn_vessel *vessel)
{
    tarn_rig *rig = &vessel->rig;
    rig->foil_count = (int)tarn_archive_u32(archive, (size_t)rig->foil_count, TARN_MAX_FOILS);
    for (int i = 0; i < rig->foil_count; i++) {
        tarn_foil *foil = &rig->foils[i];
        foil->centre = tarn_archive_vec(archive, foil->centre);
        foil->span = tarn_archive_vec(archive, foil->span);
        foil->chord = tarn_archive_vec(archive, foil->chord);
        tarn_archive_fields(archive, (float *[]){&foil->angle, &vessel->foil_angles[i], NULL});
        foil->has_end_plate = tarn_archive_u32(archive, foil->has_end_plate, 1);
        foil->is_sail = tarn_archive_u32(archive, foil->is_sail, 1);
    }
    rig->propeller_count =
        (int)tarn_archive_u32(archive, (size_t)rig->propeller_count, TARN_MAX_PROPELLERS);
    for (tarn_propeller *propeller = rig->propellers;
         propeller < rig->propellers + rig->propeller_count; propeller++) {
        propeller->centre = tarn_archive_vec(archive, propeller->centre);
        propeller->axis = tarn_archive_vec(archive, propeller->axis);
        tarn_archive_fields(archive, (float *[]){&propeller->diameter, &propeller->power, NULL});
    }
    rig->windage_area = tarn_archive_vec(archive, rig->windage_area);
    rig->windage_centre = tarn_archive_vec(archive, rig->windage_centre);
    rig->gust = tarn_archive_vec(archive, rig->gust);
    const uint32_t kinds = tarn_archive_u32(archive, TARN_LOAD_KINDS, TARN_MAX_LOADS);
    for (uint32_t kind = 0; kind < kinds; kind++)
        rig->scales[kind] = tarn_archive_float(archive, rig->scales[kind]);
    tarn_archive_require(archive, tarn_is_saving(archive) || tarn_rig_check(rig, NULL) == TARN_OK);
}

typedef struct fleet_part {
    tarn_fleet *fleet;
    uint32_t version; /* 3 added rigs */
} fleet_part;

static void archive_vessel(tarn_archive *archive, void *context, size_t slot, const tarn_body *body)
{
    const fleet_part *part = context;
    tarn_fleet *fleet = part->fleet;
    if (archive->pass == TARN_RESERVING)
        tarn_archive_fail_unless(
            archive,
            TARN_RESERVE(fleet->bodies.runtime, fleet->vessels, fleet->vessel_capacity, slot + 1),
            TARN_ERROR_MEMORY);
    if (!body->shape)
        return;
    tarn_vessel vessel =
        tarn_is_saving(archive) ? fleet->vessels[slot] : (tarn_vessel){.rig = tarn_rig_default()};
    tarn_helm *helm = &vessel.helm;
    tarn_archive_fields(archive, (float *[]){&helm->speed, &helm->rudder, &helm->climb,
                                             &vessel.effort, &vessel.washing, NULL});
    helm->gust = tarn_archive_vec(archive, helm->gust);
    helm->rotors_on = tarn_archive_u32(archive, helm->rotors_on, 1);
    tarn_archive_require(archive, tarn_helm_check(helm, NULL) == TARN_OK);
    for (size_t i = 0; i < sizeof vessel.wake.pending / sizeof(float); i++)
        vessel.wake.pending[i] = tarn_archive_float(archive, vessel.wake.pending[i]);
    vessel.washes = tarn_archive_u32(archive, vessel.washes, UINT32_MAX);
    vessel.rotor_count =
        (int)tarn_archive_u32(archive, (size_t)vessel.rotor_count, TARN_MAX_ROTORS);
    for (tarn_rotor *rotor = vessel.rotors; rotor < vessel.rotors + vessel.rotor_count; rotor++) {
        rotor->hub = tarn_archive_vec(archive, rotor->hub);
        rotor->radius = tarn_archive_float(archive, rotor->radius);
        tarn_archive_require(archive, tarn_rotor_is_valid(*rotor));
    }
    if (part->version >= 3)
        archive_rig(archive, &vessel);
    if (tarn_is_applying(archive))
        fleet->vessels[slot] = vessel;
}

void tarn_archive_fleet(tarn_archive *archive, tarn_fleet *fleet)
{
    fleet_part part = {fleet, tarn_archive_part(archive, 3)};
    const uint32_t steps = tarn_archive_u32(archive, fleet->steps, UINT32_MAX);
    tarn_archive_bodies(archive, &fleet->bodies, archive_vessel, &part);
    const size_t shell_count = tarn_archive_u32(archive, fleet->shell_count, TARN_MAX_SHELLS);
    for (size_t i = 0; i < shell_count; i++) {
        tarn_shell shell = fleet->shells[i];
        shell.origin = tarn_archive_vec(archive, shell.origin);
        shell.velocity = tarn_archive_vec(archive, shell.velocity);
        shell.splash = tarn_archive_float(archive, shell.splash);
        shell.steps = tarn_archive_u32(archive, shell.steps, INT32_MAX);
        tarn_archive_require(archive, tarn_shell_is_valid(shell));
        if (tarn_is_applying(archive))
            fleet->shells[i] = shell;
    }
    const size_t impact_count = tarn_archive_u32(archive, fleet->impact_count, TARN_MAX_SHELLS);
    for (size_t i = 0; i < impact_count; i++) {
        tarn_impact impact = fleet->impacts[i];
        impact.kind = (tarn_impact_kind)tarn_archive_u32(archive, impact.kind, TARN_IMPACT_BODY);
        impact.place = tarn_archive_vec(archive, impact.place);
        impact.body = tarn_archive_id(archive, impact.body);
        if (tarn_is_applying(archive))
            fleet->impacts[i] = impact;
    }
    if (tarn_is_applying(archive)) {
        fleet->steps = steps;
        fleet->shell_count = shell_count;
        fleet->impact_count = impact_count;
    }
}
