/* Ballistic shells. With no air drag a shell follows a parabola, so only its impact needs
 * finding. */
#include "fleet.h"

static const float impact_impulse = 3; /* tonne metres a second */
enum { BISECTIONS = 16 };              /* to find the time of impact */

static tarn_vec3 position_at(const tarn_shell *shell, float seconds)
{
    return vec_add_scaled(vec_add_scaled(shell->origin, shell->velocity, seconds),
                          vec(0, -TARN_GRAVITY / 2, 0), seconds * seconds);
}

static float ground_under(const tarn_fleet *fleet, tarn_vec3 at)
{
    return fleet->land->heights ? maxf(tarn_terrain_height_at(*fleet->land, at.x, at.z, NULL), 0)
                                : 0;
}

static bool has_landed(const tarn_fleet *fleet, const tarn_shell *shell, float seconds)
{
    const tarn_vec3 at = position_at(shell, seconds);
    return at.y <= ground_under(fleet, at);
}

static bool hit_body(tarn_fleet *fleet, tarn_vec3 from, tarn_vec3 to, tarn_impact *impact)
{
    tarn_body_id id;
    float fraction;
    if (tarn_bodies_cast_ray(&fleet->bodies, from, vec_sub(to, from), &id, &fraction) != TARN_OK ||
        fraction > 1)
        return false;
    *impact = (tarn_impact){TARN_IMPACT_BODY, vec_mix(from, to, fraction), id};
    tarn_body *body = tarn_bodies_find(&fleet->bodies, id);
    const tarn_vec3 impulse =
        vec_scale(vec_normalize(vec_sub(to, from)), minf(impact_impulse, 3 / body->inverse_mass));
    tarn_body_apply_impulse(body, impulse,
                            vec_cross(vec_sub(impact->place, body->position), impulse));
    return true;
}

static bool advance_shell(tarn_fleet *fleet, tarn_shell *shell, float seconds, tarn_impact *impact)
{
    float early = (float)shell->steps * seconds, late = (float)++shell->steps * seconds;
    const tarn_vec3 from = position_at(shell, early);
    const bool landed = has_landed(fleet, shell, late);
    for (int i = 0; landed && i < BISECTIONS; i++) {
        const float middle = (early + late) / 2;
        if (has_landed(fleet, shell, middle))
            late = middle;
        else
            early = middle;
    }
    const tarn_vec3 to = position_at(shell, late);
    if (hit_body(fleet, from, to, impact))
        return true;
    *impact = (tarn_impact){ground_under(fleet, to) > 0 ? TARN_IMPACT_LAND : TARN_IMPACT_WATER, to};
    if (landed && impact->kind == TARN_IMPACT_WATER) {
        fleet->water->kind->ring(fleet->water, (tarn_ring){{to.x, to.z}, 0, shell->splash});
        fleet->water->kind->add_foam(fleet->water, to, 3, 2);
    }
    return landed;
}

void tarn_fleet_move_shells(tarn_fleet *fleet)
{
    fleet->impact_count = 0;
    for (size_t i = fleet->shell_count; i-- > 0;) {
        if (advance_shell(fleet, &fleet->shells[i], fleet->seconds,
                          &fleet->impacts[fleet->impact_count])) {
            fleet->impact_count++;
            fleet->shells[i] = fleet->shells[--fleet->shell_count];
        }
    }
}

bool tarn_shell_is_valid(tarn_shell shell)
{
    return within(vec_length(shell.origin), 0, 1e5f) &&
           within(vec_length(shell.velocity), 0, 2000) && within(shell.splash, -100, 100);
}

tarn_result tarn_fleet_fire(tarn_fleet *fleet, tarn_shell shell)
{
    if (!tarn_shell_is_valid(shell))
        return TARN_ERROR_ARGUMENT;
    if (fleet->shell_count == TARN_MAX_SHELLS)
        return TARN_ERROR_FULL;
    fleet->shells[fleet->shell_count++] = shell;
    return TARN_OK;
}

size_t tarn_fleet_shells(const tarn_fleet *fleet, tarn_vec3 places[TARN_MAX_SHELLS])
{
    for (size_t i = 0; i < fleet->shell_count; i++)
        places[i] = position_at(&fleet->shells[i], (float)fleet->shells[i].steps * fleet->seconds);
    return fleet->shell_count;
}
