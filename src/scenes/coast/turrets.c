/* Turrets: they stand on the shore, traverse, elevate and fire. */
#include "scenes/coast/coast.h"

enum { RELOAD_STEPS = 400 }; /* between shots, under autopilot */

static const float muzzle_speed = 26, shell_splash = 4;
static const float degrees_per_step = 0.6f, min_elevation = -10, max_elevation = 80;

void turret_aim(struct entity *turret, float heading, float elevation)
{
    const float angle = glm_rad(turret->turret.heading = remainderf(heading, 360));
    turret->turret.elevation = glm_clamp(elevation, min_elevation, max_elevation);
    turret->before.orientation = (tarn_quat){0, sinf(angle / 2), 0, cosf(angle / 2)};
}

/* A shell starts at the barrel's hub, so that its range doesn't depend on the barrel's length. */
bool turret_fire(struct coast *coast, const struct entity *turret, struct failure *failure)
{
    const vec3s hub =
        glms_vec3_add(from_library(turret->before.position), turret->prefab->parts[0].hub);
    const float heading = glm_rad(turret->turret.heading),
                elevation = glm_rad(turret->turret.elevation);
    const vec3s direction =
        xyz(sinf(heading) * cosf(elevation), sinf(elevation), cosf(heading) * cosf(elevation));
    return succeeded(tarn_sea_fire(coast->sea, to_library(hub),
                                   to_library(glms_vec3_scale(direction, muzzle_speed)),
                                   shell_splash),
                     failure);
}

/* The autopilot sweeps the water in front of the turret. */
void turret_sweep(struct scene *scene, struct entity *turret)
{
    struct coast *coast = coast_of(scene);
    const uint64_t clock = scene->steps + 170 * (size_t)(turret - coast->entities.items);
    const float heading_error = remainderf(turret->turret.heading - turret->launch.heading -
                                               35 * (float)sin((double)clock / 300),
                                           360),
                elevation_error =
                    15 + 6 * (float)sin((double)clock / 470) - turret->turret.elevation;
    turret->controls.rudder = glm_clamp(heading_error / 10, -1, 1);
    turret->controls.throttle = glm_clamp(elevation_error / 10, -1, 1);
    struct failure ignored;
    if (clock % RELOAD_STEPS == 0)
        turret_fire(coast, turret, &ignored);
}

void turret_traverse(struct entity *turret)
{
    turret_aim(turret, turret->turret.heading - degrees_per_step * turret->controls.rudder,
               turret->turret.elevation + 0.6f * degrees_per_step * turret->controls.throttle);
}

bool turret_find_post(const struct coast *coast, vec2s wanted, vec2s *position, float *heading)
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
                *position = at;
                *heading = glm_deg(atan2f(tarn_shore_distance(shore, at.x + 1, at.y) + inland,
                                          tarn_shore_distance(shore, at.x, at.y + 1) + inland));
            }
        }
    }
    return nearest < INFINITY;
}
