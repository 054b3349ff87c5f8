/* What `mesh` and `picture` share: one grid, with its walls, shallows, sources and instruments, and
 * with vertices that are computed only when what they show has changed. */
#ifndef TARN_SCENES_SHEET_SHEET_H
#define TARN_SCENES_SHEET_SHEET_H

#include "kit/scene_image.h"
#include "scenes/sheet/piece.h"

/* The sheet's parameters, as offsets from the first. */
enum {
    SHEET_EDGES,
    SHEET_MASK,
    SHEET_SPEED,
    SHEET_WAVELENGTH_SCALE,
    SHEET_COLOUR_RANGE,
    SHEET_PULSE_EVERY,
    SHEET_TIME_SCALE,
    SHEET_AVERAGING,
    SHEET_SETTLING,
    SHEET_PARAM_COUNT
};

// clang-format off
#define SHEET_PARAMS(first, colour_range) \
    [(first) + SHEET_EDGES] = {"edges", PARAM_CHOICE, "fixed", .words = WORDS("fixed", "reflect", "wrap", "absorb"), \
        .help = "waves come back upside down, come back upright, come in at the far side, or leave", \
        .label = "Edges", .group = GROUP_SHAPE}, \
    [(first) + SHEET_MASK] = {"mask", PARAM_FILE, "none", .words = WORDS("none"), .structural = true, \
        .help = "an image of the water's shape: white is water, and black is wall", \
        .label = "Mask", .group = GROUP_SHAPE}, \
    [(first) + SHEET_SPEED] = {"speed", PARAM_FILE, "none", .words = WORDS("none"), .structural = true, \
        .help = "a grey map of the waves' speed, from black at 0 to white at 1", \
        .label = "Speed map", .group = GROUP_SHAPE}, \
    [(first) + SHEET_WAVELENGTH_SCALE] = {"wavelength_scale", PARAM_NUMBER, "1", 0.25, 4, \
        .help = "multiplies the period of every `source` and `line_source`, and keeps their waves' height", \
        .label = "Sources' wavelength", .group = GROUP_WAVES, .applies = sheet_has_sources}, \
    [(first) + SHEET_COLOUR_RANGE] = {"colour_range", PARAM_NUMBER, (colour_range), 1e-6, 1e9, "units", \
        .help = "the height that look=heights draws in full red; its negative is full blue, and look=intensity is brightest for waves twice as high", \
        .label = "Colour range", .group = GROUP_VIEW, .applies = sheet_is_chart}, \
    [(first) + SHEET_PULSE_EVERY] = {"pulse_every", PARAM_NUMBER, "0", 0, 1e6, "steps", \
        .help = "how often sources with `CYCLES` send their pulse; with 0, only at first and on `pulse`", \
        .label = "Pulse every", .group = GROUP_WAVES, .applies = sheet_has_pulses}, \
    [(first) + SHEET_TIME_SCALE] = {"time_scale", PARAM_NUMBER, "1", 0.02, 1, \
        .help = "the water's seconds in each of the scene's, for slow motion", \
        .label = "Time scale", .group = GROUP_WATER}, \
    [(first) + SHEET_AVERAGING] = {"averaging", PARAM_NUMBER, "1.5", 0.1, 600, "seconds", \
        .help = "the mean age of the heights whose squares make up the intensity", \
        .label = "Averaging", .group = GROUP_VIEW, .applies = instruments_watch_each_step}, \
    [(first) + SHEET_SETTLING] = {"settling", PARAM_NUMBER, "0", 0, 60, "seconds", \
        .help = "calms sloshing that takes several times this long, such as a moved wall leaves, and spares quicker waves; 0 is off", \
        .label = "Settling", .group = GROUP_WATER}
// clang-format on

/* The configuration and callbacks that a scene gives its sheet. */
struct sheet_kind {
    size_t first_param, look_param;
    bool flipped; /* z runs up the screen, so an image's top row is the last */
    /* Sets the rule and the damping. */
    void (*define)(const struct settings *settings, tarn_grid_def *def);
    double (*wave_speed)(const struct settings *settings); /* cells a step */
    bool (*ignores_mouse)(const struct scene *scene);      /* optional: then a click makes a drop */
    /* Optional: called for each poke and drop. */
    void (*splash)(struct scene *scene, vec2s cell, float radius, float height);
};

enum { MAX_SOURCES = 64, MAX_INSTRUMENTS = 6, MAX_TRACE_STEPS = 1 << 22 };

enum { CAPTION_LIMIT = 1200 }; /* bytes: 300 characters of any script */

/* The maps and pieces in the water. They survive a reset and a change of grid. */
struct layout {
    struct image mask;          /* one byte a pixel; rows of all maps run along z */
    const struct image *marked; /* optional, owned by the scene: overrides `mask` */
    struct grey_map speeds;
    struct piece *pieces; /* painted over the maps, in order */
    size_t piece_count, piece_capacity;
    size_t kind_counts[PIECE_KINDS];
    uint64_t revision; /* of the medium */
    bool is_outdated;  /* undo or redo changed the medium; the grid needs rebuilding */
};

struct instruments {
    enum stopwatch {
        STOPWATCH_HIDDEN,
        STOPWATCH_RESET,
        STOPWATCH_RUNNING,
        STOPWATCH_STOPPED
    } stopwatch;
    uint64_t timed_steps;
    float *squares; /* two planes: the intensity, then its first filter stage; or null */
    double weights[2];
    /* A ring buffer that grows to MAX_TRACE_STEPS. NaN for steps before a probe was added. */
    float (*traces)[MAX_INSTRUMENTS];
    uint64_t trace_capacity;
    size_t probes;
    struct far_fields *far_fields; /* null while there are none */
    /* Updated only between drags, since adding a plot moves the chart. */
    bool plots_profiles, plots_far_fields, plots_probes;
    uint64_t trace_steps;
    double last_step; /* of the water's clock */
};

/* The picture of look=heights and look=intensity. */
struct chart {
    struct scene_image canvas;
    struct image plan; /* the layout, to go over the heights */
    uint64_t plan_revision;
    struct box box;
    float *row;
};

struct sheet {
    const struct sheet_kind *kind;
    tarn_grid *grid;
    struct layout layout;
    struct instruments instruments;
    struct chart chart;
    char caption[CAPTION_LIMIT + 1];
    int sponge; /* as in tarn_grid_def */

    /* The step at which the sources' phase is 0. It shifts so that changing `wavelength_scale`
     * keeps their phases continuous. */
    double phase_origin, wavelength_scale;

    float *levels; /* for `settling`: a plane of running means, then one of forces; or null */

    /* In slow motion the water skips some of the scene's steps. */
    uint64_t held_steps;
    double step_accumulator; /* the fraction of a step not yet simulated */

    tarn_surface *surface;   /* made for the first frame, so exports do without */
    bool can_blend;          /* the surface remembers the state before the last step */
    bool blends_within_step; /* blending needs no saved state */
    tarn_vertices vertices;
    uint64_t revision; /* 0 when the vertices are out of date */
    tarn_normals normals;
    float blend;
};

/* A scene whose water is one sheet starts with these two members. */
struct sheet_scene {
    struct scene scene;
    struct sheet sheet;
};

static inline struct sheet *sheet_of(struct scene *scene)
{
    return &((struct sheet_scene *)scene)->sheet;
}

static inline const struct sheet *const_sheet_of(const struct scene *scene)
{
    return &((const struct sheet_scene *)scene)->sheet;
}

static inline const struct value *sheet_setting(const struct scene *scene, size_t param)
{
    return &scene->settings->values[const_sheet_of(scene)->kind->first_param + param];
}

static inline bool sheet_look_is(const struct scene *scene, const char *word)
{
    const size_t param = const_sheet_of(scene)->kind->look_param;
    return text_is(scene->type->params[param].words[setting_word(scene->settings, param)], word);
}

/* The water's clock, in its own steps. Below: a loop's length in those steps, or 0. */
static inline double sheet_clock(const struct scene *scene)
{
    return (double)(scene->steps - const_sheet_of(scene)->held_steps);
}

static inline double sheet_loop_steps(const struct scene *scene)
{
    return (double)scene->host->loop_steps * sheet_setting(scene, SHEET_TIME_SCALE)->number;
}

static inline double sheet_wave_speed(const struct scene *scene)
{
    return const_sheet_of(scene)->kind->wave_speed(scene->settings);
}

/* The relaxation rate of `settling` per step, or 0 if it is off. */
static inline double sheet_settling_rate(const struct scene *scene)
{
    const double steps =
        sheet_setting(scene, SHEET_SETTLING)->number * scene->type->steps_per_second;
    return steps > 0 ? 1 / fmax(steps, 4) : 0;
}

static inline bool cell_is_on_grid(vec2s cell, struct extent grid)
{
    return glms_vec2_distance(cell, clamp_to_grid(cell, grid)) < 1e-3f;
}

static inline tarn_heights sheet_heights(const struct scene *scene)
{
    return tarn_grid_heights(const_sheet_of(scene)->grid);
}

/* sheet.c: lifetime. Call sheet_open, then sheet_build. */
bool sheet_open(struct scene *scene, const struct sheet_kind *kind, struct failure *failure);
void sheet_close(struct scene *scene);
void chart_free(struct chart *chart);

/* Checks that the files named in the settings load. */
bool sheet_validate(const struct settings *settings, const struct sheet_kind *kind,
                    struct failure *failure);

/* Replaces the grid with a flat one, and stretches the layout to fit. On failure the old one stays.
 */
bool sheet_build(struct scene *scene, struct extent size, struct failure *failure);

/* Rebuilds the grid from a layout, keeping the waves. Takes ownership of the layout. */
bool sheet_rebuild_grid(struct scene *scene, const struct layout *layout, struct failure *failure);

/* Fits the absorbing layer's width to the sources' wavelengths. If memory runs out, it is
 * unchanged. */
void sheet_fit_sponge(struct scene *scene);

/* Applies a changed setting, if it concerns the sheet. */
bool sheet_changed(struct scene *scene, size_t param, struct failure *failure);

struct placement sheet_placement(const struct scene *scene, struct frame_grid grid,
                                 float height_scale);

/* For a frame that is a picture, with the sheet stretched over a box. */
struct frame_grid sheet_over_box(const struct scene *scene, struct box box);

/* Call after changing the heights between steps. */
static inline void sheet_invalidate(struct sheet *sheet)
{
    sheet->revision = 0;
}

void sheet_clear(struct sheet *sheet);

/* Clears the water, and restarts the clock, the sources and the instruments. */
void sheet_reset(struct scene *scene);

/* stepping.c. Call before anything changes the heights within a step. Returns false if slow motion
 * skips this step. */
bool sheet_begin_step(struct scene *scene, int substeps, enum showing showing);

/* Whether several steps may be taken at once. */
bool sheet_can_batch(const struct scene *scene);

double sheet_water_seconds(const struct scene *scene);

/* The water's time in a frame, in its steps. */
double sheet_frame_time(const struct scene *scene, float blend);

/* Takes `steps` steps, each of which applies the sources and the rule `substeps` times. */
void sheet_step(struct scene *scene, int steps, int substeps, enum showing showing,
                tarn_normals normals);

/* Brings the vertices up to date, and fills in all of `water` but its place in the world. */
bool sheet_describe(struct scene *scene, float blend, tarn_normals normals,
                    struct frame_sheet *water, struct failure *failure);

/* layout.c */
bool layout_load_mask(struct layout *layout, const char *path, bool flipped,
                      struct failure *failure);
bool layout_load_speeds(struct layout *layout, const char *path, bool flipped,
                        struct failure *failure);
void layout_free(struct layout *layout);

/* Paints the layout onto a new grid. Its coordinates are for a grid of size `before`. */
tarn_result layout_apply(const struct layout *layout, struct extent before, tarn_grid *grid);
void layout_stretch(struct layout *layout, struct extent before, struct extent after);

static inline const struct image *layout_mask(const struct layout *layout)
{
    return layout->marked ? layout->marked : &layout->mask;
}

/* Samples the mask bilinearly, from 0 to 1, at normalised coordinates. */
float mask_at(const struct image *mask, vec2s fraction);

void layout_recount(struct layout *layout);
size_t layout_count(const struct layout *layout, enum family family);

/* Iterates over the pieces of a kind. Pass null to start; returns null at the end. */
const struct piece *layout_next(const struct layout *layout, enum piece_kind kind,
                                const struct piece *after);

bool sheet_has_sources(const struct scene *scene);
const struct piece *layout_first_source(const struct layout *layout); /* or null */

/* shore_fade.c. Limits each byte to `levels` times its distance in pixels from the nearest 0. */
void fade_from_land(uint8_t *bytes, struct extent size, int levels);

/* edits.c. `families` is a bit mask of enum family. */
bool edits_add(struct scene *scene, const struct piece *piece, struct failure *failure);
bool edits_replace(struct scene *scene, size_t index, const struct piece *piece, bool again,
                   struct failure *failure);
bool edits_delete(struct scene *scene, size_t index, struct failure *failure);
bool edits_remove(struct scene *scene, unsigned families, struct failure *failure);

/* sources.c. Steps are of the water's clock. */
struct source_state {
    vec2s position;
    double strength; /* 0 to 1 */
};
struct source_state source_at(const struct scene *scene, const struct piece *source, double step);
float source_track(const struct piece *source, struct extent grid); /* distance to the edge */
size_t sources_list_pushes(const struct scene *scene, double step, int substep,
                           tarn_grid_push *pushes);
void sources_restart(struct scene *scene);
void sources_follow_scale(struct scene *scene);

/* In cells, at the full wave speed. Setting it preserves the waves' amplitude, and snaps to another
 * source's period if the wavelengths nearly match. */
double source_wavelength(const struct scene *scene, const struct piece *source);
void source_set_wavelength(const struct scene *scene, struct piece *source, double wavelength);

/* The phase of a continuous source in cycles, excluding its PHASE argument. */
double source_phase(const struct scene *scene, const struct piece *source, double step);

/* Keeps an edited source's phase and position continuous with those of `before`. */
void source_keep_continuity(const struct scene *scene, struct piece *source,
                            const struct piece *before);

/* far_field.c. Intensities are in mm² at FAR_FIELD_DISTANCE, for each half degree from -90 to 90.
 */
enum { FAR_FIELD_ANGLES = 361, FAR_FIELD_DISTANCE = 10 /* metres */ };
void far_fields_accumulate(struct scene *scene, double step, double rate);
void far_field_intensities(const struct scene *scene, const struct piece *line, size_t index,
                           float intensities[FAR_FIELD_ANGLES]);
bool far_fields_write(const struct scene *scene, struct output *output, struct failure *failure);

/* instruments.c */
void instruments_clear(struct instruments *instruments);
void instruments_follow_layout(struct scene *scene);
bool instruments_watch_each_step(const struct scene *scene);
void instruments_step(struct scene *scene, int steps);

/* Call before drawing the instruments. Allocates the intensity field if anything shows it. */
bool instruments_prepare(struct scene *scene, struct failure *failure);
tarn_heights instruments_intensity(const struct scene *scene);

/* A probe's newest heights, the oldest first. Returns how many. */
int instruments_trace(const struct instruments *instruments, size_t probe, int maximum,
                      float *heights);

bool instruments_fill_intensity(const struct scene *scene, float *values, struct failure *failure);
bool instruments_write_profiles(const struct scene *scene, struct output *output,
                                struct failure *failure);
bool instruments_write_traces(const struct scene *scene, struct output *output,
                              struct failure *failure);

// clang-format off
#define SHEET_LAYERS \
    {"intensity", .values = VALUES_LENGTHS, .fill = instruments_fill_intensity}, \
    {"profile", ".csv", instruments_write_profiles}, {"traces", ".csv", instruments_write_traces}, \
    {"far_field", ".csv", far_fields_write}
// clang-format on

/* piece_commands.c, commands.c and amendments.c */
enum {
    EDIT_MOVE,
    EDIT_TURN,
    EDIT_RESIZE,
    EDIT_ENDS,
    EDIT_ADJUST,
    EDIT_DELETE,
    EDIT_REMOVE,
    EDIT_KINDS
};
extern const struct command_spec edit_commands[EDIT_KINDS], poke_command, pulse_command,
    stopwatch_command, caption_command, change_command, recaption_command;

#define FOUR_OF(specs, first) \
    (specs) + (first), (specs) + (first) + 1, (specs) + (first) + 2, (specs) + (first) + 3
_Static_assert(PIECE_KINDS == 17 && EDIT_KINDS == 7, "SHEET_COMMANDS lists them all");
#define SHEET_COMMANDS \
    &poke_command, FOUR_OF(piece_commands, 0), FOUR_OF(piece_commands, 4), \
        FOUR_OF(piece_commands, 8), FOUR_OF(piece_commands, 12), piece_commands + 16, \
        FOUR_OF(edit_commands, 0), edit_commands + 4, edit_commands + 5, edit_commands + 6, \
        &pulse_command, &stopwatch_command, &caption_command, &recaption_command, &change_command

/* The arguments of a scene's `drop`, and that command's work. */
#define DROP_ARGUMENTS \
    ARGUMENTS(CELL_ARGUMENTS(NUMBER), NUMBER("AMOUNT", -1e6, 1e6), \
              NUMBER("RADIUS", 0, TARN_GRID_MAX_SIDE))
bool sheet_drop(struct scene *scene, const struct command *command, float usual_radius,
                struct failure *failure);

/* For a scene's `save`, and as part of its `rewind`: the pieces. */
void sheet_save(const struct scene *scene, struct text_buffer *script);
bool sheet_rewind(struct scene *scene, struct failure *failure);

/* controls.c */
bool sheet_has_pulses(const struct scene *scene);
bool sheet_is_chart(const struct scene *scene);
extern const struct binding sheet_bindings[];
void sheet_status(const struct scene *scene, char *buffer, size_t size);

/* With Shift held, a drag paints walls or rubs them out. */
extern const struct toolbox pen_toolbox;

#endif
