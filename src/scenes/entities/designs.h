/* A kind of vehicle is a row of data. All have their bow toward +z, in metres, with the waterline
 * at 0. */
#ifndef TARN_SCENES_ENTITIES_DESIGNS_H
#define TARN_SCENES_ENTITIES_DESIGNS_H

#include "kit/models/model.h"

enum entity_kind {
    ENTITY_CATAMARAN,
    ENTITY_TUGBOAT,
    ENTITY_SPEEDBOAT,
    ENTITY_HELICOPTER,
    ENTITY_TWINFAN,
    ENTITY_TURRET,
    ENTITY_USER_MODEL,
    ENTITY_SKIFF,
    /* These are props, which have no design. */
    ENTITY_CRATE,
    ENTITY_LOG,
    ENTITY_BALL,
    ENTITY_RED_BUOY,
    ENTITY_GREEN_BUOY,
    ENTITY_BODY, /* supplies its own prefab */
    ENTITY_KINDS,
    VEHICLE_KINDS = ENTITY_CRATE
};

#define FLOTSAM_NAMES "crate", "log", "ball"
#define BOAT_NAMES "catamaran", "tugboat", "speedboat"
#define VEHICLE_NAMES BOAT_NAMES, "helicopter", "twinfan", "turret"

enum role { ROLE_BOAT, ROLE_AIRCRAFT, ROLE_TURRET, ROLE_PROP };
enum { MAX_STATIONS = 9, MAX_HULLS = 2, MAX_PARTS = 2 };

/* A slice across a hull. */
struct station {
    float z, half_beam, keel, deck;
};

/* Something that moves: a rotor that lifts, one that only turns, a gun's barrel, or a sail. */
struct part {
    enum { PART_NONE, PART_LIFT_ROTOR, PART_TAIL_ROTOR, PART_BARREL, PART_SAIL } kind;
    vec3s hub;   /* a sail's tack */
    float reach; /* a sail's foot */
    int blades;
    vec3s luff; /* from a sail's tack to its head */
};

/* What drives and steers a boat. Each hull has one propeller, one rudder behind it, and one keel.
 */
struct gear {
    float power;        /* watts, for all the propellers */
    float propeller;    /* its diameter */
    bool is_outboard;   /* the propeller turns with the rudder */
    vec2s rudder, keel; /* span and chord */
    float keel_z;       /* of its middle */
    float ballast;      /* the height of the centre of mass, which is over the centre of buoyancy */
    float response;     /* seconds for the engine to go from idle to full power */
    float pace;         /* its top speed over that of the scene's other boats */
    vec3s windage;      /* its superstructure's areas, as in tarn_rig */
};

/* A vehicle's mass is that of the water its hull displaces at the waterline. */
struct design {
    enum role role;
    struct station stations[MAX_STATIONS]; /* from the stern; ends with a beam of 0 */
    int hulls;
    float hull_spacing;
    struct paint paint;
    void (*add_superstructure)(struct model *model); /* adds the superstructure */
    struct part parts[MAX_PARTS];
    float top_speed;                 /* an aircraft's; a boat's follows the waves' */
    vec3s seat;                      /* the eye, on board */
    float chase;                     /* the chase camera's distance */
    float bulwark;                   /* a boat's, over its deck */
    struct paint inside, deck, trim; /* bulwark, deck and rails; a rough deck is planked */
    struct gear gear;
};

extern const struct design designs[VEHICLE_KINDS];
extern const char *const entity_names[ENTITY_KINDS + 1];

/* One side of each station: fractions of the beam, and of the keel's depth or the deck's height. */
enum { HULL_RIB_POINTS = 4 };
extern const vec2s hull_rib[HULL_RIB_POINTS];

/* hull_model.c. Builds a boat's hull. */
void design_hull(struct model *model, const struct design *design);

/* aircraft.c. Builds a part about its hub. A rotor turns about y. */
void design_part(struct model *model, const struct part *part);

/* boats.c. Builds a sail about its tack, sheeted amidships, with its belly toward `side` along x.
 */
void design_sail(struct model *model, const struct part *sail, float side);

#endif
