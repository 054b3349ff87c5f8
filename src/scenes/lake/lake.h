/* look=lake: the picture's water in perspective, and the marks that say where it is. */
#ifndef TARN_SCENES_LAKE_LAKE_H
#define TARN_SCENES_LAKE_LAKE_H

#include "scenes/sheet/sheet.h"

/* The lake's parameters follow the picture scene's first 12. */
enum {
    LAKE_SOFT_EDGE = 12,
    LAKE_MARKING_RADIUS,
    LAKE_HORIZON,
    LAKE_TILT,
    LAKE_EYE_HEIGHT,
    LAKE_FIELD_OF_VIEW,
    LAKE_WIND,
    LAKE_RAINFALL,
    LAKE_RING_SIZE,
    LAKE_LOOP,
    LAKE_PARAMS_END
};

/* An outline is a run of MARK_CORNER vertices, closed by a MARK_FILL. Only marks after the last
 * MARK_CLEAR count. */
struct mark {
    enum mark_kind { MARK_BRUSH, MARK_CORNER, MARK_FILL, MARK_CLEAR } kind;
    bool water;
    struct line line; /* in cells; a corner is its `from` */
    float radius;
    bool grouped; /* it is undone with the one before */
};

enum { MAX_CORNERS = 2000 };

struct marks {
    struct mark *items;
    size_t count, capacity;
    struct image mask; /* one byte a pixel: the file's, with the marks on it */
    uint64_t revision;
    bool starts_as_water; /* there is no file, and the first mark is land */
    bool walls_outdated;  /* the grid's walls need rebuilding */
};

enum { MAX_SPLASHES = 512, MAX_RINGS = 6000, RING_RADII = 120, RING_AGES = 96 };

/* Where something has disturbed the grid. */
struct splash {
    vec2s cell;
    double start_time; /* in the water's steps */
    float size, strength;
};

/* Render data, allocated for the lake's first frame. */
struct lake_scenery {
    struct frame_ring rings[MAX_RINGS];
    size_t ring_count;
    vec4s ring_slopes[RING_AGES][RING_RADII];
    uint64_t ring_slopes_revision;

    tarn_ocean *ocean;
    tarn_ocean_def weather;
    double ocean_step;
    uint8_t breeze[TARN_OCEAN_CELLS * TARN_OCEAN_CELLS][4];
};

struct lake_shore {
    struct image distances; /* as in frame_lake */
    uint64_t revision;      /* the sum of its inputs' revisions */
    float top; /* of the water, as a fraction of the height; or below 0 if none is marked */
    vec3s bright, dark;
};

struct lake {
    struct splash splashes[MAX_SPLASHES]; /* a ring buffer; the newest precedes splash_count */
    size_t splash_count;
    uint64_t seed;
    struct lake_shore shore;
    struct lake_scenery *scenery;
    struct marks marks;
    const struct scene_image *photo; /* owned by the scene */
    struct scene_image scaled;       /* the photo at the size shown */
    uint64_t scaled_from;            /* the photo's revision when it was scaled */
};

/* A scene that has a lake starts with these three members. */
struct lake_scene {
    struct scene scene;
    struct sheet sheet;
    struct lake lake;
};

static inline struct lake *lake_of(struct scene *scene)
{
    return &((struct lake_scene *)scene)->lake;
}

static inline const struct lake *const_lake_of(const struct scene *scene)
{
    return &((const struct lake_scene *)scene)->lake;
}

static inline bool lake_is_shown(const struct scene *scene)
{
    return sheet_look_is(scene, "lake");
}

static inline float lake_horizon(const struct scene *scene)
{
    /* As fractions of the picture's height. A far shore lies a little under the horizon. Water that
     * reaches the top was photographed looking down. */
    const float horizon_over_shore = 0.012f, horizon_out_of_sight = -0.35f;
    const float top = const_lake_of(scene)->shore.top;
    if (setting_word(scene->settings, LAKE_HORIZON) == NO_WORD)
        return setting_float(scene->settings, LAKE_HORIZON);
    return top < 0 ? 0.5f : top == 0 ? horizon_out_of_sight : top - horizon_over_shore;
}

/* marks.c */
extern const struct command_spec water_command, land_command, outline_command, fill_command,
    unmark_command;
void marks_free(struct scene *scene);
void marks_save(const struct scene *scene, struct text_buffer *script);

/* The index of the first mark after the last MARK_CLEAR, and of the open outline's first vertex. */
size_t marks_first(const struct marks *marks);
size_t marks_open_outline(const struct marks *marks);

/* Repaints the marks after a change to the mask's file or to the grid, whose size was `before`. */
bool marks_redraw(struct scene *scene, struct extent before, struct failure *failure);

/* Rebuilds the grid's walls if the marks have changed. Call before a step. */
void marks_update_walls(struct scene *scene);

/* lake_waves.c */
void lake_splash(struct scene *scene, vec2s cell, float radius, float height);
void lake_reset(struct scene *scene);
void lake_rewind(struct scene *scene);
void lake_free(struct lake *lake);

/* Fills in the breeze and the rings, given the rest of the frame. */
bool lake_describe_waves(struct scene *scene, float blend, struct frame *frame,
                         struct failure *failure);

/* lake_view.c */
bool lake_describe(struct scene *scene, struct view view, struct box box, bool is_opaque,
                   struct frame *frame, struct failure *failure);
bool lake_write_mask(const struct scene *scene, struct output *output, struct failure *failure);

/* lake_tools.c */
extern const struct toolbox lake_toolbox;
void lake_sketch_tools(struct scene *scene, struct frame *frame);

#endif
