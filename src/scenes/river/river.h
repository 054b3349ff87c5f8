/* The scene `river`: shallow-water flow over terrain, and the tools to edit both. */
#ifndef TARN_SCENES_RIVER_RIVER_H
#define TARN_SCENES_RIVER_RIVER_H

#include "kit/tools/polygon.h"
#include "kit/world/wind_ripples.h"
#include "scenes/site/site.h"

enum {
    RIVER_TERRAIN = WORLD_PARAM_COUNT,
    RIVER_MAP,
    RIVER_TERRAIN_SIZE = RIVER_MAP + MAP_PARAM_COUNT,
    RIVER_TERRAIN_HEIGHT,
    RIVER_GRID,
    RIVER_WATER,
    RIVER_FILL,
    RIVER_CURRENT,
    RIVER_MANNING,
    RIVER_INFILTRATION,
    RIVER_RAINFALL,
    RIVER_DISPERSION,
    RIVER_TIME_SCALE,
    RIVER_TOOL,
    RIVER_FLOTSAM = RIVER_TOOL + SITE_FLOTSAM,
    RIVER_HULL,
    RIVER_COLOUR_RANGE = RIVER_HULL + HULL_PARAM_COUNT,
    RIVER_EXAGGERATION,
    RIVER_PARAM_COUNT
};

enum { WATER_AUTO, WATER_DRY };
enum { FILL_ALL, FILL_SEA };

enum { RIVER_SIDES = 4 };

/* A boundary condition set by the `edge` command, with absolute heights. */
struct river_edge {
    bool given;
    tarn_flow_edge edge;
    double level;
    char *path; /* of a series */
    bool has_stretch;
    float from, to; /* an inflow's, in metres along the edge from its middle */
};

enum { MAX_SECTIONS = 6 };

struct sections {
    size_t count;
    struct line lines[MAX_SECTIONS];
};

/* The discharge through each section, logged every step while any section exists. */
struct gaugings {
    struct gauging {
        uint64_t step;
        double water_seconds;
        float discharges[MAX_SECTIONS]; /* NaN for a section that did not exist yet */
    } * rows;
    size_t count, capacity;
    bool has_lost_rows;
};

/* Initial conditions, as tarn_flow_set_water takes them. Either array may be null. */
struct initial_water {
    float *levels, *velocities;
    bool settles; /* a landscape's estimate, which needs a spin-up */
};

/* Buffers for a frame's flow fields. Zero-initialise. */
struct flow_view {
    float *current, *surface; /* one allocation */
    uint8_t *wet_blocks;
};

struct river {
    struct site site;
    struct initial_water initial_water;
    tarn_flow *flow;
    double start_seconds; /* the flow's time at step 0 */
    bool warned;          /* that steps have hit the substep limit */
    struct river_edge edges[RIVER_SIDES];
    struct record rain_record;
    float rainfall; /* now, in mm an hour */
    struct sections sections;
    struct gaugings gaugings;

    float *damp; /* ground wetness, from 0 to 1 */
    struct flow_view flow_view;
    struct wind_ripples ripples;
};

static inline struct river *river_of(struct scene *scene)
{
    return (struct river *)scene;
}

static inline const struct river *const_river_of(const struct scene *scene)
{
    return (const struct river *)scene;
}

static inline vec2s velocity_at(const tarn_flow_view *view, ptrdiff_t cell)
{
    return (vec2s){{(view->velocity_x[cell] + view->velocity_x[cell + 1]) / 2,
                    (view->velocity_z[cell] + view->velocity_z[cell + view->stride]) / 2}};
}

/* Vertical exaggeration. Without it, real terrain looks too flat to read. */
static inline float river_exaggeration(const struct river *river)
{
    const struct settings *settings = river->site.scene.settings;
    const struct land *land = &river->site.land;
    const float across = 2 * glms_vec2_max(land_half(land));
    if (setting_word(settings, RIVER_EXAGGERATION) == NO_WORD)
        return setting_float(settings, RIVER_EXAGGERATION);
    return land->landscape || across < 2000
               ? 1
               : glm_clamp(roundf(0.06f * across / fmaxf(land->high - land->low, 1)), 1, 12);
}

static inline double river_water_seconds(const struct scene *scene)
{
    return tarn_flow_describe(const_river_of(scene)->flow).time -
           const_river_of(scene)->start_seconds;
}

/* initial_water.c. Creates the land and the initial water from the settings. On failure there is
 * nothing to free. */
bool river_lay_out(const struct settings *settings, struct land *land, struct initial_water *first,
                   struct failure *failure);
void initial_water_free(struct initial_water *first);

/* edges.c */
extern const struct command_spec edge_command;
bool edges_apply(const struct river *river, const struct land *land,
                 const struct initial_water *first, tarn_flow *flow, bool given,
                 struct failure *failure);
bool edges_drain_outside(const struct river *river, const struct initial_water *first,
                         bool has_user_edges);
bool river_refresh_soil(struct river *river, struct failure *failure);
tarn_flow_edge_kind edge_kind(const struct river *river, tarn_side side);
void edges_save(const struct river *river, struct text_buffer *script);
void edges_clear(struct river *river);

/* flow_def.c */
tarn_flow_def river_flow_def(const struct river *river, const struct land *land);

/* soil.c. Sets the flow's Manning roughness and infiltration from the settings. With `drains`,
 * cells outside the map's data are sinks. With a null `flow`, it only validates the files. */
bool soil_apply(const struct param *params, const struct settings *settings,
                const struct land *land, tarn_flow *flow, bool drains, struct failure *failure);

/* sections.c */
extern const struct command_spec section_command;
void sections_save(const struct river *river, struct text_buffer *script);
void sections_gauge(struct river *river);
void sections_sketch(struct river *river, const struct frame *frame);
bool sections_write(const struct scene *scene, struct output *output, struct failure *failure);

/* drifting.c. Steers the boats, and takes what reaches the outflow back to the inflow. */
void river_steer(struct river *river);

/* river.c */
extern const struct scene_type river_scene;

/* river_site.c */
extern const struct site_type river_site;
extern const struct layer river_layers[];
tarn_heights river_heights(const struct scene *scene);
float river_height(const struct scene *scene, int x, int z);

/* river_view.c and water_view.c */
struct camera_rig river_camera_rig(const struct river *river);
bool river_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure);
bool flow_describe(struct river *river, struct frame_world *world, struct failure *failure);
void flow_view_free(struct flow_view *view);

/* river_controls.c */
extern const struct command_spec *const river_commands[];
void river_save(const struct scene *scene, struct text_buffer *script);
extern const struct binding *const river_bindings[];
void river_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                        struct command_lines *lines);
void river_open_file(const char *path, struct command_lines *lines);
void river_status(const struct scene *scene, char *buffer, size_t size);

#endif
