/* Boats, aircraft and shells, on any water. They use the water only through tarn_water. */
#ifndef TARN_SIM_CRAFT_FLEET_H
#define TARN_SIM_CRAFT_FLEET_H

#include "../bodies/bodies.h"
#include "../water/wetting.h"

#include <tarn/hull.h>
#include <tarn/sea.h>

/* Per-body state. */
typedef struct tarn_vessel {
    tarn_helm helm;
    float effort; /* the speed controller's integral term, in m/s^2 */
    tarn_rig rig;
    float foil_angles[TARN_MAX_FOILS];
    tarn_wake wake;
    tarn_rotor rotors[TARN_MAX_ROTORS];
    int rotor_count;
    float washing; /* seconds since the rotor downwash last made a ring wave */
    uint32_t washes;
} tarn_vessel;

typedef struct tarn_shell {
    tarn_vec3 origin, velocity;
    float splash;
    uint32_t steps;
} tarn_shell;

typedef struct tarn_fleet {
    tarn_water *water;
    const tarn_ground *ground; /* its planes are walls */
    const tarn_terrain *land;  /* null heights for none */
    float seconds;             /* per step */
    uint32_t steps;
    tarn_position shift; /* from the bodies' coordinates to the water's */
    tarn_vec3 current;   /* of water that has the same everywhere */

    tarn_bodies bodies;
    tarn_vessel *vessels; /* indexed by body slot */
    size_t vessel_capacity;
    tarn_shell shells[TARN_MAX_SHELLS];
    tarn_impact impacts[TARN_MAX_SHELLS];
    size_t shell_count, impact_count;
} tarn_fleet;

/* fleet.c. Arguments and errors are as in tarn/sea.h. */
tarn_result tarn_fleet_add(tarn_fleet *fleet, const tarn_body_def *def, tarn_body_id *id);
tarn_result tarn_fleet_steer(tarn_fleet *fleet, tarn_body_id id, const tarn_helm *helm);
void tarn_fleet_step(tarn_fleet *fleet);
void tarn_fleet_release(tarn_fleet *fleet);

/* flight.c */
tarn_result tarn_fleet_fit_rotors(tarn_fleet *fleet, tarn_body_id id, const tarn_rotor *rotors,
                                  int count);
void tarn_fleet_fly(tarn_fleet *fleet, tarn_body *body, tarn_vessel *vessel);

static inline bool tarn_rotor_is_valid(tarn_rotor rotor)
{
    return vec_is_valid(rotor.hub) && within(rotor.radius, 0.01f, 100);
}

/* shells.c */
bool tarn_shell_is_valid(tarn_shell shell);
tarn_result tarn_fleet_fire(tarn_fleet *fleet, tarn_shell shell);
size_t tarn_fleet_shells(const tarn_fleet *fleet, tarn_vec3 places[TARN_MAX_SHELLS]);
void tarn_fleet_move_shells(tarn_fleet *fleet);

#endif
