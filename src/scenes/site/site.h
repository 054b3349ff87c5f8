/* A site: land with water on it, which the user can dig, dam, flood and sail. The river and the
 * shore are both sites, and differ in the water that they simulate.
 *
 * Positions are in metres from the map's centre. Commands, layers and reports use absolute heights;
 * all other heights here are relative to the land's datum. */
#ifndef TARN_SCENES_SITE_SITE_H
#define TARN_SCENES_SITE_SITE_H

#include "io/text/series.h"
#include "kit/scene_image.h"
#include "kit/world/environment.h"
#include "scenes/entities/entities.h"
#include "scenes/land/land_view.h"

/* Offsets from the parameter `tool`. */
enum { SITE_TOOL, SITE_BRUSH, SITE_FLOTSAM, SITE_HULL };

// clang-format off
#define TERRAIN_SIZE_PARAMS(first, has_map) \
    [first] = {"terrain_size", PARAM_NUMBER, "auto", 0.01, 1e7, "m", WORDS("auto"), true, \
        "the width of all the cells together; auto is the map's own, or else one that suits it", \
        .label = "Map width", .group = GROUP_SHAPE}, \
    [(first) + 1] = {"terrain_height", PARAM_NUMBER, "auto", 0.001, 10000, "m", WORDS("auto"), true, \
        "in a grey map, the rise from black, at 0, to white, and auto is an eighth of its width; in another, from its lowest to its highest", \
        .label = "Land height", .group = GROUP_SHAPE, .applies = (has_map)}
#define SITE_PARAMS(first, tool, has_landscape, has_own_hull) \
    [(first) + SITE_TOOL] = {"tool", PARAM_CHOICE, tool, \
        .words = WORDS("pour", "dam", "breach", "dig", "raise", "boulder", "toss", "boat", "spring", "drain"), \
        .help = "what the left button does; a second click plugs a spring or a drain", \
        .label = "Tool", .group = GROUP_WAVES}, \
    [(first) + SITE_BRUSH] = {"brush", PARAM_NUMBER, "1", 0.25, 8, \
        .help = "times the tools' usual size, which goes with the map's", \
        .label = "Tool's size", .group = GROUP_WAVES}, \
    [(first) + SITE_FLOTSAM] = {"flotsam", PARAM_CHOICE, "on", .words = WORDS("off", "on"), \
        .help = "whether our own terrains start with things afloat", \
        .label = "Flotsam", .group = GROUP_VEHICLES, .applies = (has_landscape)}, \
    HULL_PARAMS((first) + SITE_HULL, has_own_hull)
// clang-format on

enum { SITE_LOOK_REALISTIC, SITE_LOOK_DEPTH, SITE_LOOK_SPEED, SITE_LOOK_WAVES };
enum site_tool {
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

enum { SITE_STEPS_PER_SECOND = 60, MAX_BOULDERS = 128, MAX_FLOTSAM = 48, FLOTSAM_KINDS = 3 };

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

/* A time series from a file, which drives a spring, the rain or the tide. */
struct record {
    char *path;
    struct series series;
    double since; /* the water's time at the series' t = 0 */
};

struct springs {
    size_t count;
    tarn_spring items[TARN_FLOW_MAX_SPRINGS];
    size_t records[TARN_FLOW_MAX_SPRINGS]; /* 1-based index in spring_records; 0 if steady */
};

/* What is known of each cell. */
enum site_field {
    FIELD_DEPTH,
    FIELD_PEAK_DEPTH,
    FIELD_FOAM,
    FIELD_VELOCITY, /* x and z */
    FIELD_WAVE_HEIGHT
};

struct site;

/* A site's water, and where its parameters are. */
struct site_type {
    size_t tool_param, colour_range_param;
    tarn_water *(*water)(const struct site *site);
    double (*seconds)(const struct site *site);
    /* As it is now, on the land's cells, with one more on each side. */
    tarn_heights (*bed)(const struct site *site);
    /* Fills in a value for each of the land's cells. A chart, which is drawn every frame, may get
     * less detail than an export. */
    void (*read)(const struct site *site, enum site_field field, bool for_chart, float *values);
    tarn_result (*set_bed)(struct site *site, tarn_flow_area area, const float *heights);
    tarn_result (*set_springs)(struct site *site, const tarn_spring *springs, size_t count);
    tarn_result (*pour)(struct site *site, tarn_place place, float radius, float volume,
                        bool foams);
    bool waterlogs; /* its crates and logs float low */
};

struct site {
    struct scene scene;
    struct entities entities;
    const struct site_type *type;
    struct land land;
    float tool_scale;    /* 1 for the river's own valley */
    float dry_threshold; /* shallower water is drawn as wet ground */
    bool has_waves;      /* the surface under a boat may slope */
    struct springs springs;
    struct record *spring_records; /* kept for `redo` until the scene restarts */
    size_t spring_record_count;
    struct boulder boulders[MAX_BOULDERS];
    size_t boulder_count;
    struct earthworks earthworks;
    size_t flotsam_count; /* flotsam tossed in total */

    float *levels;          /* for `heights`, with the ghost cells that tarn_heights have */
    tarn_flow_area touched; /* bed cells changed since the last frame */
    struct splashes splashes;
    struct land_view land_view;
    struct scene_image chart;
    float *chart_fields; /* three for each cell; null until there is a chart */
    struct model spring_models[2];
    struct frame_object objects[USER_MODEL_OBJECTS * MAX_VEHICLES + MAX_BOULDERS + MAX_FLOTSAM +
                                TARN_FLOW_MAX_SPRINGS];
};

_Static_assert(offsetof(struct site, entities) == ENTITIES_OFFSET, "entities_of finds it");

static inline struct site *site_of(struct scene *scene)
{
    return (struct site *)scene;
}

static inline const struct site *const_site_of(const struct scene *scene)
{
    return (const struct site *)scene;
}

/* Where it is dry, the height is the bed's. */
static inline tarn_sample site_sample(const struct site *site, vec2s position)
{
    tarn_sample sample = {.normal = {0, 1, 0}};
    tarn_water_sample(site->type->water(site), &(tarn_place){position.x, position.y}, 1, &sample);
    return sample;
}

static inline const struct value *site_hull_values(const struct site *site)
{
    return site->scene.settings->values + site->type->tool_param + SITE_HULL;
}

static inline bool site_contains(const struct site *site, vec2s position)
{
    return fabsf(position.x) <= land_half(&site->land).x &&
           fabsf(position.y) <= land_half(&site->land).y;
}

static inline float site_brush(const struct site *site)
{
    return 2.4f * site->tool_scale *
           setting_float(site->scene.settings, site->type->tool_param + SITE_BRUSH);
}

/* Reads X and Z, starting at argument `first`. Fails if the position is off the map. */
static inline bool site_position_of(const struct site *site, const struct command *command,
                                    size_t first, vec2s *position, struct failure *failure)
{
    *position = (vec2s){{argument(command, first), argument(command, first + 1)}};
    return site_contains(site, *position) ||
           fail_usage(failure,
                      "%s: %g, %g is off the map; X is within %g m of its middle, and Z within %g",
                      command->spec->name, position->x, position->y, land_half(&site->land).x,
                      land_half(&site->land).y);
}

/* records.c. Loading prints any assumptions made and any gaps that were interpolated. */
bool record_load(struct record *record, const char *path, enum quantity quantity, double datum,
                 struct failure *failure);
void record_free(struct record *record);
/* Over the coming seconds, from the water's time `now`. */
float record_mean(const struct record *record, double now, double seconds);
bool record_check(const char *path, enum quantity quantity, struct failure *failure);

/* earthworks.c. These describe an edit without applying it. */
struct earthwork earth_heap(const struct site *site, vec2s position, float height, float radius);
struct earthwork earth_boulder(const struct site *site, vec2s position, float radius);
struct earthwork earth_dam(const struct site *site, struct dam dam);

/* Applies an edit to the bed. An edit that has a command is added to the undo history. */
bool earthwork_build(struct site *site, const struct earthwork *work, struct failure *failure);

/* The newest of a kind, or null. */
const struct earthwork *earthwork_newest(const struct site *site, enum earthwork_kind kind);

/* The distance from a boulder's base to its surface in a direction, as a fraction of its radius. */
float boulder_surface_distance(const struct boulder *boulder, vec3s direction);
void earthworks_free(struct site *site);

/* breaches.c */
struct earthwork earth_breach(const struct site *site, vec2s position, float width);
/* Where the dam that holds back the most water is tallest. There must be a dam. */
vec2s earthworks_weakest_point(const struct site *site);

/* springs.c */
extern const struct command_spec spring_command, drain_command, plug_command;
/* Sets each file-driven spring to its series' mean over the coming seconds. */
void springs_follow_records(struct site *site, double seconds);
void springs_save(const struct site *site, struct text_buffer *script);
void springs_free(struct site *site);

/* launching.c: flotsam and boats. At the limit the oldest flotsam is removed. Headings are in
 * degrees. */
/* The height at which a shape floats or, in shallow water, just clears the ground. */
float site_resting_height(const struct site *site, const tarn_shape *shape, vec2s position,
                          float floating_offset);
bool flotsam_toss(struct site *site, enum entity_kind kind, vec2s position, float height,
                  struct failure *failure);
bool site_launch(struct site *site, enum entity_kind kind, vec2s position, float heading,
                 struct failure *failure);
/* Adds or removes the landscape's built-in flotsam, according to the parameter `flotsam`. */
void flotsam_populate(struct site *site);
/* Launches the user's own hull, if there is one. */
void site_moor_own_hull(struct site *site);
/* Takes ownership of a new user hull, and swaps it into every boat that had the old one. */
void site_swap_own_hull(struct site *site, struct prefab own);

/* site_camera.c */
struct pose site_camera_path(const struct scene *scene, int mode, double seconds);
enum camera_mount site_camera_mount(const struct scene *scene, int mode);
struct pose site_landscape_view(const struct land *land);
/* It is seen as a map, with no camera. */
bool site_is_chart(const struct scene *scene);

/* site.c */
/* Frees the land and all that was built on it. The water, which has the bodies, goes first. */
void site_clear(struct site *site);
void site_destroy(struct site *site);
/* Adds the landscape's boulders and dams. Scenery that fails to fit is ignored. */
void site_build_scenery(struct site *site);
struct placement site_placement(const struct scene *scene);
void site_locate(const struct scene *scene, struct georeference *geo, const bool **outside);
bool site_report_body(const struct scene *scene, size_t index, struct report_body *body);

/* site_layers.c. site_pad_levels repeats the edge of `levels` in its ghost cells. */
tarn_heights site_pad_levels(const struct site *site);
bool site_fill_depths(const struct scene *scene, float *values, struct failure *failure);
bool site_fill_peak(const struct scene *scene, float *values, struct failure *failure);
bool site_fill_foam(const struct scene *scene, float *values, struct failure *failure);
bool site_fill_terrain(const struct scene *scene, float *values, struct failure *failure);
bool site_fill_velocity(const struct scene *scene, float *values, struct failure *failure);

// clang-format off
#define SITE_LAYERS \
    {"depths", ".npy", .values = VALUES_LENGTHS, site_fill_depths}, \
    {"peak", ".npy", .values = VALUES_LENGTHS, site_fill_peak}, \
    {"terrain", ".npy", .values = VALUES_LENGTHS, site_fill_terrain}, \
    {"velocity", ".npy", .values = VALUES_CURRENT, site_fill_velocity}, \
    {"flow", ".png", .values = VALUES_CURRENT, site_fill_velocity}, \
    {"foam", ".png", .values = VALUES_FRACTIONS, site_fill_foam}
// clang-format on

/* site_view.c and chart.c */
bool site_describe_objects(struct site *site, float blend, struct frame_world *world,
                           struct failure *failure);
bool site_chart_describe(struct site *site, struct frame *frame, struct failure *failure);

/* site_commands.c */
extern const struct command_spec pour_command, site_drop_command, dig_command, raise_command,
    boulder_command, dam_command, site_lift_command, breach_command, toss_command,
    site_boat_command;
#define EARTHWORK_COMMANDS \
    &dig_command, &raise_command, &boulder_command, &dam_command, &site_lift_command, \
        &breach_command
void earthworks_save(const struct site *site, struct text_buffer *script);
void site_save_entities(const struct site *site, struct text_buffer *script);

#define SITE_PLACE(x, z) NUMBER(x, -1e7, 1e7), NUMBER(z, -1e7, 1e7)

/* site_tools.c */
extern const struct toolbox site_toolbox;

#endif
