/* Turrets: they stand on the shore, traverse, elevate and fire. */
#include "scenes/coast/coast.h"

enum { RELOADING = 400 }; /* steps, for one that nobody is at */

static const float muzzle_speed = 26, shell_splash = 4;
static const float degrees_per_step = 0.6f, lowest = -10, highest = 80;

void turret_aim(struct boat *turret, float heading, float elevation)
{
    const float angle = glm_rad(turret->heading = remainderf(heading, 360));
    turret->elevation = glm_clamp(elevation, lowest, highest);
    turret->stand.orientation = (tarn_quat){0, sinf(angle / 2), 0, cosf(angle / 2)};
}

/* A shell starts at the barrel's hub, so that its range doesn't depend on the barrel's length. */
bool turret_fire(struct coast *coast, const struct boat *turret, struct failure *failure)
{
    const vec3s hub = glms_vec3_add(from_library(turret->stand.position),
                                    coast->fleet.vessels[turret->kind].parts[0].hub);
    const float heading = glm_rad(turret->heading), elevation = glm_rad(turret->elevation);
    const vec3s way =
        xyz(sinf(heading) * cosf(elevation), sinf(elevation), cosf(heading) * cosf(elevation));
    return succeeded(tarn_sea_fire(coast->sea, to_library(hub),
                                   to_library(glms_vec3_scale(way, muzzle_speed)), shell_splash),
                     failure);
}

/* Left alone, it sweeps the water in front of it. */
void turret_work(struct coast *coast, struct boat *turret, bool steered, size_t number)
{
    const uint64_t clock = coast->scene.steps + 170 * number;
    if (!steered && setting_word(coast->scene.settings, COAST_CRUISE) == 1) {
        turret->rudder = glm_clamp(
            remainderf(turret->heading - turret->post - 35 * (float)sin((double)clock / 300), 360) /
                10,
            -1, 1);
        turret->throttle =
            glm_clamp((15 + 6 * (float)sin((double)clock / 470) - turret->elevation) / 10, -1, 1);
        struct failure sky_is_full;
        if (clock % RELOADING == 0)
            turret_fire(coast, turret, &sky_is_full);
    }
    turret_aim(turret, turret->heading - degrees_per_step * turret->rudder,
               turret->elevation + 0.6f * degrees_per_step * turret->throttle);
}

bool turret_find_post(const struct coast *coast, vec2s wanted, vec2s *place, float *heading)
{
    enum { STEPS = 70 };
    const tarn_shore shore = tarn_sea_shore(coast->sea);
    const vec2s half = coast_half_size(coast);
    float nearest = INFINITY;
    for (int j = -STEPS; j <= STEPS && shore.distances; j++) {
        for (int i = -STEPS; i <= STEPS; i++) {
            const vec2s at = {{half.x * (float)i / STEPS, half.y * (float)j / STEPS}};
            const float inland = -tarn_shore_distance(shore, at.x, at.y),
                        cost = glms_vec2_distance(at, wanted) + 8 * fabsf(inland - 5);
            if (inland > 1 && cost < nearest) {
                nearest = cost;
                *place = at;
                *heading = glm_deg(atan2f(tarn_shore_distance(shore, at.x + 1, at.y) + inland,
                                          tarn_shore_distance(shore, at.x, at.y + 1) + inland));
            }
        }
    }
    return nearest < INFINITY;
}
