/* The scene `river`: shallow-water flow over terrain, and the tools to edit both.
 *
 * Positions are in metres from the map's centre. Commands, layers and reports use absolute heights;
 * all other heights here are relative to the land's datum. */
#ifndef TARN_SCENES_RIVER_RIVER_H
#define TARN_SCENES_RIVER_RIVER_H

#include "io/text/series.h"
#include "kit/scene_image.h"
#include "kit/tools/polygon.h"
#include "kit/world/environment.h"
#include "kit/world/wind_ripples.h"
#include "scenes/entities/entities.h"
#include "scenes/land/land_view.h"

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
    RIVER_BRUSH,
    RIVER_FLOTSAM,
    RIVER_HULL,
    RIVER_COLOUR_RANGE = RIVER_HULL + HULL_PARAM_COUNT,
    RIVER_EXAGGERATION,
    RIVER_PARAM_COUNT
};

enum { WATER_AUTO, WATER_DRY };
enum { FILL_ALL, FILL_SEA };
enum { RIVER_LOOK_REALISTIC, RIVER_LOOK_DEPTH, RIVER_LOOK_SPEED };
enum river_tool {
    TOOL_POUR,
    TOOL_DAM,
    TOOL_BREACH,
    TOOL_DIG,
    TOOL_RAISE,
    TOOL_BOULDER,
    TOOL_TOSS,
    TOOL_BOAT,
    TOOL_SPRING,
    TOOL_DRAIN
};

enum {
    RIVER_STEPS_PER_SECOND = 60,
    MAX_BOULDERS = 128,
    MAX_FLOTSAM = 48,
    FLOTSAM_KINDS = 3,
    RIVER_SIDES = 4
};

struct boulder {
    vec3s foot;
    float radius;
    struct model model; /* made when it is first drawn */
};

/* One edit to the bed. The current bed is the original ground with every edit applied in order. */
struct earthwork {
    enum earthwork_kind { EARTH_HEAP, EARTH_BOULDER, EARTH_DAM, EARTH_BREACH } kind;
    vec2s from, to;
    float reach;  /* radius of effect around the segment */
    float height; /* added by a heap; or the height of a boulder's base or a dam's crest */
    float half_width;

    /* The command that made the edit, and its step. Null for a landscape's built-in edits. */
    const struct command_spec *spec;
    double arguments[5];
    size_t argument_count;
    bool continues_stroke; /* continues the previous edit's stroke */
    uint64_t step;
};

struct earthworks {
    struct earthwork *items;
    size_t count, capacity;
    tarn_flow_area outdated; /* changed by undo or redo, and not yet applied to the bed */
    bool in_stroke;          /* a mouse drag is continuing the last edit */
};

/* A boundary condition set by the `edge` command, with absolute heights. */
struct river_edge {
    bool given;
    tarn_flow_edge edge;
    double level;
    char *path; /* of a series */
    bool has_stretch;
    float from, to; /* an inflow's, in metres along the edge from its middle */
};

/* A time series from a file, which drives a spring or the rain. */
struct record {
    char *path;
    struct series series;
    double since; /* the flow's time at the series' t = 0 */
};

struct springs {
    size_t count;
    tarn_spring items[TARN_FLOW_MAX_SPRINGS];
    size_t records[TARN_FLOW_MAX_SPRINGS]; /* 1-based index in spring_records; 0 if steady */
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
    struct scene scene;
    struct entities entities;
    struct land land;
    struct initial_water initial_water;
    tarn_flow *flow;
    double start_seconds; /* the flow's time at step 0 */
    bool warned;          /* that steps have hit the substep limit */
    struct river_edge edges[RIVER_SIDES];
    struct springs springs;
    struct record *spring_records; /* kept for `redo` until the scene restarts */
    struct record rain_record;
    size_t spring_record_count;
    float rainfall; /* now, in mm an hour */
    struct sections sections;
    struct gaugings gaugings;
    struct boulder boulders[MAX_BOULDERS];
    size_t boulder_count;
    struct earthworks earthworks;
    size_t flotsam_count; /* flotsam tossed in total */

    float *levels;          /* with the ghost cells that tarn_heights have */
    float *damp;            /* ground wetness, from 0 to 1 */
    tarn_flow_area touched; /* bed cells changed since the last frame */
    struct splashes splashes;
    struct land_view land_view;
    struct flow_view flow_view;
    struct wind_ripples ripples;
    struct scene_image chart;
    struct model spring_models[2];
    struct frame_object objects[USER_MODEL_OBJECTS * MAX_VEHICLES + MAX_BOULDERS + MAX_FLOTSAM +
                                TARN_FLOW_MAX_SPRINGS];
};

_Static_assert(offsetof(struct river, entities) == ENTITIES_OFFSET, "entities_of finds it");

static inline struct river *river_of(struct scene *scene)
{
    return (struct river *)scene;
}

static inline const struct river *const_river_of(const struct scene *scene)
{
    return (const struct river *)scene;
}

/* Where it is dry, the height is the bed's. */
static inline tarn_sample river_sample(const struct river *river, vec2s position)
{
    tarn_sample sample = {.normal = {0, 1, 0}};
    tarn_water_sample(tarn_flow_water(river->flow), &(tarn_place){position.x, position.y}, 1,
                      &sample);
    return sample;
}

static inline vec2s velocity_at(const tarn_flow_view *view, ptrdiff_t cell)
{
    return (vec2s){{(view->velocity_x[cell] + view->velocity_x[cell + 1]) / 2,
                    (view->velocity_z[cell] + view->velocity_z[cell + view->stride]) / 2}};
}

/* Vertical exaggeration. Without it, real terrain looks too flat to read. */
static inline float river_exaggeration(const struct river *river)
{
    const struct settings *settings = river->scene.settings;
    const struct land *land = &river->land;
    const float across = 2 * glms_vec2_max(land_half(land));
    if (setting_word(settings, RIVER_EXAGGERATION) == NO_WORD)
        return setting_float(settings, RIVER_EXAGGERATION);
    return land->landscape || across < 2000
               ? 1
               : glm_clamp(roundf(0.06f * across / fmaxf(land->high - land->low, 1)), 1, 12);
}

/* The film depth: shallower water is drawn as wet ground. */
static inline float river_dry_threshold(const struct river *river)
{
    const float cell = river->land.cell_size;
    return cell < 0.5f ? 0.012f * cell : 0.006f * sqrtf(cell / 0.5f);
}

static inline bool river_contains(const struct river *river, vec2s position)
{
    return fabsf(position.x) <= land_half(&river->land).x &&
           fabsf(position.y) <= land_half(&river->land).y;
}

static inline float river_brush(const struct river *river)
{
    return 2.4f * river->land.scale * setting_float(river->scene.settings, RIVER_BRUSH);
}

/* Reads X and Z, starting at argument `first`. Fails if the position is off the map. */
static inline bool river_position_of(const struct river *river, const struct command *command,
                                     size_t first, vec2s *position, struct failure *failure)
{
    *position = (vec2s){{argument(command, first), argument(command, first + 1)}};
    return river_contains(river, *position) ||
           fail_usage(failure,
                      "%s: %g, %g is off the map; X is within %g m of its middle, and Z within %g",
                      command->spec->name, position->x, position->y, land_half(&river->land).x,
                      land_half(&river->land).y);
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

/* records.c. Loading prints any assumptions made and any gaps that were interpolated. */
bool record_load(struct record *record, const char *path, enum quantity quantity, double datum,
                 struct failure *failure);
void record_free(struct record *record);
bool record_check(const char *path, enum quantity quantity, struct failure *failure);

/* Sets each file-driven spring, and the rain, to its series' mean over the coming step. */
void records_apply(struct river *river, double seconds);

/* soil.c. Sets the flow's Manning roughness and infiltration from the settings. With `drains`,
 * cells outside the map's data are sinks. With a null `flow`, it only validates the files. */
bool soil_apply(const struct param *params, const struct settings *settings,
                const struct land *land, tarn_flow *flow, bool drains, struct failure *failure);

/* springs.c and sections.c */
extern const struct command_spec spring_command, drain_command, plug_command, section_command;
void springs_save(const struct river *river, struct text_buffer *script);
void springs_free(struct river *river);
void sections_save(const struct river *river, struct text_buffer *script);
void sections_gauge(struct river *river);
void sections_sketch(struct river *river, const struct frame *frame);
bool sections_write(const struct scene *scene, struct output *output, struct failure *failure);

/* earthworks.c. These describe an edit without applying it. */
struct earthwork earth_heap(const struct river *river, vec2s position, float height, float radius);
struct earthwork earth_boulder(const struct river *river, vec2s position, float radius);
struct earthwork earth_dam(const struct river *river, struct dam dam);

/* Applies an edit to the bed. An edit that has a command is added to the undo history. */
bool earthwork_build(struct river *river, const struct earthwork *work, struct failure *failure);

/* The newest of a kind, or null. */
const struct earthwork *earthwork_newest(const struct river *river, enum earthwork_kind kind);

/* The distance from a boulder's base to its surface in a direction, as a fraction of its radius. */
float boulder_surface_distance(const struct boulder *boulder, vec3s direction);
void earthworks_free(struct river *river);

/* breaches.c */
struct earthwork earth_breach(const struct river *river, vec2s position, float width);
/* Where the dam that holds back the most water is tallest. There must be a dam. */
vec2s earthworks_weakest_point(const struct river *river);

/* launching.c: flotsam and boats. At the limit the oldest flotsam is removed. Headings are in
 * degrees. */
bool flotsam_toss(struct river *river, enum entity_kind kind, vec2s position, float height,
                  struct failure *failure);
bool river_launch(struct river *river, enum entity_kind kind, vec2s position, float heading,
                  struct failure *failure);
void river_steer(struct river *river);
/* Emits one step's spray from the bodies and the rapids. */
void river_step_spray(struct river *river);
/* Adds or removes the landscape's built-in flotsam, according to the parameter `flotsam`. */
void flotsam_populate(struct river *river);
/* Launches the user's own hull, if there is one. */
void river_moor_own_hull(struct river *river);
/* Takes ownership of a new user hull, and swaps it into every boat that had the old one. */
void river_swap_own_hull(struct river *river, struct prefab own);

/* river.c */
extern const struct scene_type river_scene;

/* river_layers.c */
extern const struct layer river_layers[];
tarn_heights river_heights(const struct scene *scene);
float river_height(const struct scene *scene, int x, int z);

/* river_view.c, water_view.c and river_chart.c */
struct camera_rig river_camera_rig(const struct river *river);
bool river_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure);
bool flow_describe(struct river *river, struct frame_world *world, struct failure *failure);
void flow_view_free(struct flow_view *view);
bool river_chart_describe(struct river *river, struct frame *frame, struct failure *failure);

/* river_commands.c */
extern const struct command_spec *const river_commands[];
void river_save(const struct scene *scene, struct text_buffer *script);

#define RIVER_PLACE(x, z) NUMBER(x, -1e7, 1e7), NUMBER(z, -1e7, 1e7)

/* river_tools.c and river_controls.c */
extern const struct toolbox river_toolbox;
extern const struct binding *const river_bindings[];
void river_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                        struct command_lines *lines);
void river_open_file(const char *path, struct command_lines *lines);
void river_status(const struct scene *scene, char *buffer, size_t size);

#endif
