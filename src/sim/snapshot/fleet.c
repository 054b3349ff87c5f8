/* Craft in a snapshot. */
#include "../craft/fleet.h"
#include "archive.h"

static void archive_vessel(tarn_archive *archive, void *simulation, size_t slot,
                           const tarn_body *body)
{
    tarn_fleet *fleet = simulation;
    if (archive->pass == TARN_RESERVING)
        tarn_archive_fail_unless(
            archive,
            TARN_RESERVE(fleet->bodies.runtime, fleet->vessels, fleet->vessel_capacity, slot + 1),
            TARN_ERROR_MEMORY);
    if (!body->shape)
        return;
    tarn_vessel vessel = tarn_is_saving(archive) ? fleet->vessels[slot] : (tarn_vessel){0};
    tarn_helm *helm = &vessel.helm;
    tarn_archive_fields(archive, (float *[]){&helm->speed, &helm->rudder, &helm->climb,
                                             &vessel.effort, &vessel.washing, NULL});
    helm->gust = tarn_archive_vec(archive, helm->gust);
    helm->rotors_on = tarn_archive_u32(archive, helm->rotors_on, 1);
    tarn_archive_require(archive, tarn_helm_is_valid(helm));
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
    if (tarn_is_applying(archive))
        fleet->vessels[slot] = vessel;
}

void tarn_archive_fleet(tarn_archive *archive, tarn_fleet *fleet)
{
    const uint32_t steps = tarn_archive_u32(archive, fleet->steps, UINT32_MAX);
    tarn_archive_bodies(archive, &fleet->bodies, archive_vessel, fleet);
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
