/* What a scene is. To add one, fill in a scene_type and list it in session/scene_list.inc. */
#ifndef TARN_KIT_SCENE_H
#define TARN_KIT_SCENE_H

#include "kit/controls/settings.h"
#include "kit/loop.h"
#include "kit/plots/sketch.h"
#include "kit/report.h"
#include "kit/tools/history.h"
#include "kit/tools/toolbox.h"
#include "kit/world/camera.h"

#include <stdio.h>

/* What scenes borrow from their session. */
struct scene_host {
    tarn_runtime runtime;
    uint64_t revision;   /* the last one handed out */
    uint64_t loop_steps; /* the length of a loop, or 0 */
    bool dry_run; /* its scenes have settings and a grid's size, but no water: they only check */
    bool never_drawn;  /* so what only a picture needs can be left out */
    bool suits_phones; /* an upright frame gets a wider view than the camera's own */
    /* Optional: the embedded art is small stand-ins, and the real files turn up in this folder. */
    const char *art_folder;
    const char *wanted_art; /* one that a frame has lacked */
    const char
        *wanted_layer; /* optional: what will be exported, if a scene must gather it as it runs */
    struct sketch sketch; /* empty when `describe` is called */
};

/* What becomes of the things that have been built in a scene, when a command makes it anew. */
enum work_fate {
    WORK_STAYS,
    WORK_RETURNS,    /* the session builds them again */
    WORK_IS_REPLACED /* they are gone or altered, so the session keeps a checkpoint */
};

struct work_aside {
    enum work_fate fate;
    struct text_buffer commands; /* that build them */
    struct text_buffer settings; /* the `set` lines from before the command */
};

/* The first member of each scene's own struct. */
struct scene {
    const struct scene_type *type;
    struct scene_host *host;
    struct settings *settings;
    struct extent grid; /* the scene keeps this at the size of its heights */
    uint64_t steps;     /* since it began or was reset */
    tarn_random random;
    struct camera camera; /* in 3D scenes */
    struct tool_state tool_state;
    struct history history;
    struct work_aside aside; /* for the session, when a command has ended */
    bool is_made;            /* `create` has returned */
};

/* What will be drawn after a run of steps, so that the scene can prepare it on the way. */
enum showing {
    SHOW_NOTHING,
    SHOW_NEWEST, /* the state after the last step */
    SHOW_BLEND,  /* moments within the last step */
};

#define DEFAULT_SIZE ((struct extent){1280, 720})

struct view {
    struct extent size; /* in pixels; zero for the scene's own, or else the default */
    float blend;        /* how far through the last step, 0 to 1; below 1 only after SHOW_BLEND */
    bool interactive;   /* for a window, not a file */
    bool hides_tools;   /* the window is being captured, so it has no pointer or handles */
    bool shows_walls;   /* the user is about to paint some */
    bool by_shader;     /* leave to the renderer what could be drawn on the processor */
    float point;        /* pixels in a point of the display; zero to go by the size */
};

static inline bool view_shows_tools(struct view view)
{
    return view.interactive && !view.hides_tools;
}

struct mouse {
    bool placed; /* it has moved over the window */
    vec2s place; /* from (0, 0) at the top left to (1, 1) */
    bool left;
    bool right;
    bool was_left; /* when the scene last heard, so that it leaves a script's `press` alone */
    bool was_right;
    bool was_placed;
    bool scripted; /* a script is still playing, which an idle mouse must not disturb */
    bool paused;
    int steps;              /* that are about to be taken with it here */
    vec3s stick, was_stick; /* from keys or a gamepad: to the right, ahead and up, each -1 to 1 */
};

/* Where a scene's heights lie in the world, for exports. */
struct placement {
    struct frame_grid grid; /* with a negative spacing along z, images have their last row on top */
    float height_scale;
    bool wraps;
    tarn_heights speeds; /* optional: 0 in a wall */
};

/* Cells of one size about the origin. */
struct placement placement_centred(struct extent cells, float cell_size);

struct georeference;
struct output;

/* What a layer's numbers are, which says how they go into an image. */
enum layer_values {
    VALUES_FILE,      /* none: it writes a file of its own */
    VALUES_FRACTIONS, /* one for each cell, from 0 to 1 */
    VALUES_LIGHT,     /* one for each cell, which is 1 on average */
    VALUES_METRES,    /* x, y and z */
    VALUES_NORMALS,   /* x, y and z, of unit length */
    VALUES_LENGTHS,   /* one for each cell, in metres */
    VALUES_CURRENT,   /* x and z, in metres a second */
};

/* Something that `export` can write, besides the heights. */
struct layer {
    const char *name;
    const char *extension; /* of its own file */
    bool (*write)(const struct scene *scene, struct output *output, struct failure *failure);
    enum layer_values values;
    /* Gives those for the scene's grid, in rows along z. */
    bool (*fill)(const struct scene *scene, float *values, struct failure *failure);
};

struct scene_type {
    const char *name;
    const char *help;
    int steps_per_second;
    bool has_camera;
    size_t size; /* of the scene's own struct */

    const struct param *params;
    size_t param_count;
    const char *const *featured; /* the parameters that a panel shows first; ends with null */
    const char
        *file_param; /* optional: what a file named after the scene on the command line sets */
    const struct command_spec *const *commands; /* ends with null */
    const struct binding *const *bindings;      /* tables; ends with null */

    /* Optional: changes the settings that follow from one just stored. */
    void (*imply)(struct settings *settings, size_t param);
    /* Optional: refuses settings that don't go together. It must be quick. */
    bool (*check)(const struct settings *settings, struct failure *failure);
    /* Optional: narrows a number's range to what the other settings allow. */
    void (*narrow)(const struct scene *scene, size_t param, double *low, double *high);
    /* Finds the grid's size under these settings, and tries the files that they name. */
    bool (*validate)(const struct settings *settings, struct extent *grid, struct failure *failure);

    /* Optional: about how many cells a step updates, if that is not the grid's. */
    double (*work)(const struct settings *settings, struct extent grid);

    /* `create` gets a zeroed struct. `destroy` is called even if that failed. */
    bool (*create)(struct scene *scene, struct failure *failure);
    void (*destroy)(struct scene *scene);
    /* Takes up a new setting. On failure the scene must be as it was. */
    bool (*changed)(struct scene *scene, size_t param, struct failure *failure);
    bool (*reset)(struct scene *scene, struct failure *failure);
    /* Optional, for a scene that can loop: puts all but the water back as it was at the start. */
    bool (*rewind)(struct scene *scene, struct failure *failure);
    /* Optional: takes up the host's loop_steps, before the first loop. */
    bool (*start_loop)(struct scene *scene, struct failure *failure);
    /* Optional: the steps after which it repeats by itself, or 0. A run is that long by default. */
    uint64_t (*period)(const struct scene *scene);
    /* Its part of scene_save. */
    void (*save)(const struct scene *scene, struct text_buffer *script);
    /* Runs up to `maximum` steps, and returns how many: at least 1. `showing` is for step
     * `maximum`. */
    int (*step)(struct scene *scene, int maximum, enum showing showing);

    bool (*describe)(struct scene *scene, struct view view, struct frame *frame,
                     struct failure *failure);
    /* Adds the commands that bring the scene in line with the mouse, given the frame on screen. */
    void (*follow_mouse)(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                         struct command_lines *lines);
    const struct toolbox *const *toolboxes; /* optional; ends with null */
    /* Optional: adds the command that opens a file dropped on the window, if it is for this scene.
     */
    void (*open_file)(const char *path, struct command_lines *lines);
    /* Appends lines of the form "label\tvalue\n". */
    void (*status)(const struct scene *scene, char *buffer, size_t size);

    tarn_heights (*heights)(const struct scene *scene);
    /* Optional, where the heights are costly or follow a boat: a probe's. */
    float (*height)(const struct scene *scene, int x, int z);
    struct placement (*placement)(const struct scene *scene);
    /* Optional, for one on real land: where its grid lies, and its cells that have no data or null.
     */
    void (*locate)(const struct scene *scene, struct georeference *geo, const bool **outside);
    /* Optional, where the water's clock is not the scene's. */
    double (*water_seconds)(const struct scene *scene);
    /* Optional, for a scene whose middle may be dry: a cell of water in view. */
    vec2s (*open_water)(const struct scene *scene);
    const struct layer *layers; /* optional; ends with a null name */
    /* Fills in max_height, volume and particles. */
    void (*measure)(const struct scene *scene, struct report *report);
    /* Optional. False past the last body. */
    bool (*body)(const struct scene *scene, size_t index, struct report_body *body);
};

/* Returns null on failure. The host and the settings must outlive the scene. */
struct scene *scene_create(const struct scene_type *type, struct scene_host *host,
                           struct settings *settings, uint64_t seed, struct failure *failure);
void scene_destroy(struct scene *scene);

/* A failure of any of these leaves the scene as it was. */
bool scene_set(struct scene *scene, size_t param, const struct value *value,
               struct failure *failure);
bool scene_reset(struct scene *scene, uint64_t seed, struct failure *failure);
bool scene_apply(struct scene *scene, const struct command *command, struct failure *failure);

/* For `changed` and `reset`, before they do away with what has been built. */
bool scene_set_work_aside(struct scene *scene, enum work_fate fate, struct failure *failure);
void work_aside_free(struct work_aside *aside);

/* For a scene's tools. */
bool scene_can_undo(const struct scene *scene);
bool scene_can_redo(const struct scene *scene);

// clang-format off
#define HISTORY_TOOLS \
    {"Undo", "Take back the last change.", .text = "undo", .applies = scene_can_undo}, \
    {"Redo", "Make it again.", .text = "redo", .applies = scene_can_redo}
// clang-format on

/* Writes the commands that rebuild what the user has set up beyond the settings. */
void scene_save(const struct scene *scene, struct text_buffer *script);

/* The heights at a place in the grid, between its cells. */
float scene_height_at(const struct scene *scene, float x, float z);

/* The scene's own time, `blend` of the way through its last step. */
static inline double scene_seconds(const struct scene *scene, float blend)
{
    return fmax((double)scene->steps - 1 + blend, 0) / scene->type->steps_per_second;
}

double scene_water_seconds(const struct scene *scene);

/* The length of a loop, or 0. */
static inline double scene_loop_seconds(const struct scene *scene)
{
    return (double)scene->host->loop_steps / scene->type->steps_per_second;
}

/* A parameter's place among those that a panel shows first, or -1. */
int scene_featured_rank(const struct scene_type *type, size_t param);

/* Appends a parameter's label and value as a line of status. */
void scene_append_setting(const struct scene *scene, size_t param, char *buffer, size_t size);

static inline uint64_t scene_new_revision(struct scene *scene)
{
    return ++scene->host->revision;
}

/* The scene's own layer of that name, or null. */
const struct layer *scene_layer(const struct scene_type *type, const char *name);

/* Passes on a result from the library. */
bool succeeded(tarn_result result, struct failure *failure);

#endif
