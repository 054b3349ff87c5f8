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
    uint64_t revision;   /* the last revision number issued */
    uint64_t loop_steps; /* the length of a loop, or 0 */
    bool dry_run;     /* scenes only check commands: they have settings and a grid size, no water */
    bool never_drawn; /* work that only rendering needs can be skipped */
    bool widens_in_portrait; /* a portrait frame gets a wider field of view */
    /* Optional: the embedded images are small placeholders, and the real files will arrive in this
     * folder. */
    const char *art_folder;
    const char *missing_art; /* an image that a frame needed and that has not arrived */
    const char
        *exported_layer; /* optional: what will be exported, if a scene must gather it as it runs */
    struct sketch sketch; /* empty when `describe` is called */
};

/* What happens to the user's work (whatever was built in a scene) when a command recreates the
 * scene. */
enum recreation_effect {
    EDITS_KEPT,
    EDITS_REPLAYED, /* the session rebuilds it */
    EDITS_DISCARDED /* it is lost or altered, so the session keeps a checkpoint */
};

struct edit_backup {
    enum recreation_effect effect;
    struct text_buffer commands; /* the commands that rebuild the work */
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
    struct edit_backup backup; /* work saved during a command, for the session to restore */
    bool is_created;           /* `create` has returned */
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
    bool shows_walls;   /* the user is about to paint walls */
    bool by_shader;     /* prefer the GPU where the CPU could also draw */
    float point;        /* pixels per point of the display; 0 to derive it from the size */
};

static inline bool view_shows_tools(struct view view)
{
    return view.interactive && !view.hides_tools;
}

struct mouse {
    bool placed;    /* the pointer is over the window */
    vec2s position; /* from (0, 0) at the top left to (1, 1) */
    bool left;
    bool right;
    bool was_left; /* at the last follow_mouse, so a script's `press` is left alone */
    bool was_right;
    bool was_hovering;
    bool scripted; /* a script is still playing, which an idle mouse must not disturb */
    bool paused;
    int steps;              /* the steps about to run with the mouse here */
    vec3s stick, was_stick; /* from keys or a gamepad: to the right, ahead and up, each -1 to 1 */
};

/* Where a scene's heights lie in the world, for exports. */
struct placement {
    struct frame_grid grid; /* with a negative spacing along z, images have their last row on top */
    float height_scale;
    bool wraps;
    tarn_heights speeds; /* optional: 0 in a wall */
};

/* A grid of square cells, centred on the origin. */
struct placement placement_centred(struct extent cells, float cell_size);

struct georeference;
struct output;

/* The kind of value in a layer, which decides how it is encoded in an image. */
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
    /* Writes the values for the scene's grid, row by row in order of z. */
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

    /* Optional: roughly how many cell updates a step costs, if that differs from the grid's cell
     * count. */
    double (*work)(const struct settings *settings, struct extent grid);

    /* `create` gets a zeroed struct. `destroy` is called even if that failed. */
    bool (*create)(struct scene *scene, struct failure *failure);
    void (*destroy)(struct scene *scene);
    /* Applies a changed setting. On failure the scene must be unchanged. */
    bool (*changed)(struct scene *scene, size_t param, struct failure *failure);
    bool (*reset)(struct scene *scene, struct failure *failure);
    /* Optional, for a scene that can loop: puts all but the water back as it was at the start. */
    bool (*rewind)(struct scene *scene, struct failure *failure);
    /* Optional: applies the host's loop_steps, before the first loop. */
    bool (*start_loop)(struct scene *scene, struct failure *failure);
    /* Optional: the steps after which it repeats by itself, or 0. A run is that long by default. */
    uint64_t (*period)(const struct scene *scene);
    /* The scene's own part of scene_save. */
    void (*save)(const struct scene *scene, struct text_buffer *script);
    /* Runs up to `maximum` steps, and returns how many: at least 1. `showing` is for step
     * `maximum`. */
    int (*step)(struct scene *scene, int maximum, enum showing showing);

    bool (*describe)(struct scene *scene, struct view view, struct frame *frame,
                     struct failure *failure);
    /* Turns the mouse's state into commands, given the frame on screen. */
    void (*follow_mouse)(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                         struct command_lines *lines);
    const struct toolbox *const *toolboxes; /* optional; ends with null */
    /* Optional: adds the command that opens a file dropped on the window, if it is for this scene.
     */
    void (*open_file)(const char *path, struct command_lines *lines);
    /* Appends lines of the form "label\tvalue\n". */
    void (*status)(const struct scene *scene, char *buffer, size_t size);

    tarn_heights (*heights)(const struct scene *scene);
    /* Optional: the height of one cell, for a probe, where `heights` is costly or follows a
     * boat. */
    float (*height)(const struct scene *scene, int x, int z);
    struct placement (*placement)(const struct scene *scene);
    /* Optional, for a scene on real terrain: the grid's georeference, and a mask of its no-data
     * cells (or null). */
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

/* Saves the user's work. `changed` and `reset` call this before they destroy it. */
bool scene_back_up_edits(struct scene *scene, enum recreation_effect effect,
                         struct failure *failure);
void edit_backup_free(struct edit_backup *backup);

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

/* The interpolated height at a position in the grid, given in cells. */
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

/* A parameter's index in `featured`, or -1. */
int scene_featured_rank(const struct scene_type *type, size_t param);

/* Appends a parameter's label and value as a line of status. */
void scene_append_setting(const struct scene *scene, size_t param, char *buffer, size_t size);

static inline uint64_t scene_new_revision(struct scene *scene)
{
    return ++scene->host->revision;
}

/* The scene's own layer of that name, or null. */
const struct layer *scene_layer(const struct scene_type *type, const char *name);

/* Returns whether a library call succeeded, and fills in `failure` if not. */
bool succeeded(tarn_result result, struct failure *failure);

#endif
