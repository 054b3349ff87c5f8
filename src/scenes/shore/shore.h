/* The scene `shore`: a tarn_world as a site. The land's datum is mean sea level. */
#ifndef TARN_SCENES_SHORE_SHORE_H
#define TARN_SCENES_SHORE_SHORE_H

#include "kit/world/open_sea.h"
#include "kit/world/weather.h"
#include "scenes/entities/wake_windows.h"
#include "scenes/site/site.h"

enum {
    SHORE_TERRAIN = WEATHER_PARAM_COUNT,
    SHORE_MAP_READING,
    SHORE_TERRAIN_SIZE = SHORE_MAP_READING + MAP_PARAM_COUNT,
    SHORE_TERRAIN_HEIGHT,
    SHORE_SEA_LEVEL,
    SHORE_GRID,
    SHORE_MANNING,
    SHORE_VEHICLES,
    SHORE_TIDE,
    SHORE_TIME_SCALE,
    SHORE_CRUISE,
    SHORE_CRUISE_SPEED,
    SHORE_COLOUR_RANGE,
    SHORE_TOOL,
    SHORE_FLOTSAM = SHORE_TOOL + SITE_FLOTSAM,
    SHORE_HULL,
    SHORE_PARAM_COUNT = SHORE_HULL + HULL_PARAM_COUNT
};

enum { SHORE_WAKE_CELLS = 256 };

/* The sea draws back, and then stands high, over the tide. */
struct tsunami {
    float height; /* 0 for none */
    double start, seconds;
};

/* What is worked out only when it is first needed, even from a scene that is const. */
struct deferred {
    bool is_settled;
    uint64_t levels_changes; /* the shore's `changes` when the site's levels were sampled */
};

/* What frames need of a world's cells. */
struct drawn_cells {
    struct land land; /* all the world's cells, before any earthwork */
    uint8_t *wet_blocks;
    uint64_t world_revisions[2], revisions[2]; /* of the states before and after */
};

enum shore_phase {
    SHORE_NEW,
    SHORE_BUILT_ON, /* the land has been edited since the surf formed, and nothing else has happened
                     */
    SHORE_UNDER_WAY
};

struct shore {
    struct site site;
    tarn_world *world;
    struct deferred *deferred;
    uint64_t seed;
    uint64_t changes; /* goes up whenever the water changes */
    enum shore_phase phase;
    double due_steps; /* of the world: it has taken this many, rounded up */
    struct record tide_record;
    struct tsunami tsunami;
    float tide; /* as it makes its way to the setting */
    struct drawn_cells drawn;
    struct open_sea_view open_sea;
};

static inline struct shore *shore_of(struct scene *scene)
{
    return (struct shore *)scene;
}

static inline const struct shore *const_shore_of(const struct scene *scene)
{
    return (const struct shore *)scene;
}

/* seabed.c. On failure there is nothing to free. */
bool shore_lay_out(const struct settings *settings, struct land *land, struct failure *failure);

/* shore_site.c. shore_world first lets the surf form, if it has not yet. That is put off because a
 * script's first lines may each make the world anew. */
extern const struct site_type shore_site;
extern const struct layer shore_layers[];
tarn_world *shore_world(const struct shore *shore);
/* For the first step, or the first water poured. Waves then start behind a breakwater as they would
 * have formed there. */
tarn_world *shore_get_under_way(struct shore *shore);
tarn_heights shore_heights(const struct scene *scene);
float shore_height(const struct scene *scene, int x, int z);

/* fleet.c */
void shore_populate(struct shore *shore); /* the boats' prefabs must have been prepared */
void shore_steer(struct shore *shore);
/* Moves the camera's target to the followed boat, and the wakes' windows to all. */
void shore_follow(struct shore *shore, bool at_once);
extern const struct command_spec shore_tow_command;

/* tide.c */
bool tide_load(struct shore *shore, struct failure *failure);
float tide_wanted(const struct shore *shore);
void tide_step(struct shore *shore);
extern const struct command_spec tsunami_command;

/* shore_view.c */
struct camera_rig shore_camera_rig(const struct shore *shore);
bool drawn_cells_create(struct drawn_cells *view, const struct land *land, const tarn_world *world,
                        struct failure *failure);
void drawn_cells_free(struct drawn_cells *view);
bool shore_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure);

/* shore_controls.c */
extern const struct command_spec *const shore_commands[];
extern const struct binding *const shore_bindings[];
void shore_save(const struct scene *scene, struct text_buffer *script);
void shore_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                        struct command_lines *lines);
void shore_open_file(const char *path, struct command_lines *lines);
void shore_status(const struct scene *scene, char *buffer, size_t size);

#endif
