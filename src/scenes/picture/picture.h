/* The scene `picture`, after Scott Scriven's "Water" effect. */
#ifndef TARN_SCENES_PICTURE_PICTURE_H
#define TARN_SCENES_PICTURE_PICTURE_H

#include "scenes/lake/lake.h"
#include "scenes/tank/tank.h"

/* The material comes before the settings that it implies, so that a recording can override them. */
enum {
    PICTURE_IMAGE,
    PICTURE_GRID,
    PICTURE_MATERIAL,
    PICTURE_DENSITY,
    PICTURE_HEIGHT,
    PICTURE_RADIUS,
    PICTURE_BRUSHES,
    PICTURE_EFFECTS,
    PICTURE_LIGHT,
    PICTURE_FROZEN,
    PICTURE_LOOK,
    PICTURE_SLOPES,
    PICTURE_LAKE,
    PICTURE_SHEET = LAKE_PARAMS_END,
    PICTURE_PARAM_COUNT = PICTURE_SHEET + SHEET_PARAM_COUNT
};

_Static_assert((int)PICTURE_LAKE == (int)LAKE_SOFT_EDGE,
               "the lake's parameters are numbered from there");

enum { BRUSHES_SHARP, BRUSHES_SOFT };
enum { SLOPES_SMOOTH, SLOPES_CRISP };
enum { EFFECT_SURFER, EFFECT_RAIN, EFFECT_BLOBS, EFFECT_SWIRL };
enum { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_COUNT };

struct cell {
    int x;
    int z;
};

/* The state that a reset restores. */
struct picture_motion {
    uint64_t surfer_steps;
    uint64_t swirl_steps;
    struct cell surfer;
    struct cell pointer;
    struct cell painted; /* where the pointer was when a button last painted */
    bool held[BUTTON_COUNT];
    bool clicked[BUTTON_COUNT]; /* pressed since the last step, however briefly */
};

/* The inputs for refraction in a shader, which replaces the canvas. */
struct picture_layers {
    uint64_t revision;          /* 0 until they are made */
    struct image premultiplied; /* the source, if that has any transparency */
    vec2s *slopes;
};

struct picture {
    struct scene scene;
    struct sheet sheet;
    struct lake lake;
    struct scene_image source;
    const char *our_source; /* the built-in image's name, or null */
    bool source_is_opaque;
    struct picture_motion motion;

    struct image scaled; /* the source at the size shown, unless that is its own */
    struct scene_image canvas;
    uint64_t drawn_heights; /* revision of the heights on the canvas; 0 forces a redraw */
    uint8_t *strengths;     /* of the ripples at each pixel shown; null where there are no walls */
    uint64_t strengths_layout;
    float *smoothed; /* planes of heights, each of `smoothed_cells` */
    size_t smoothed_cells;
    struct picture_layers layers;
};

static inline struct picture *picture_of(struct scene *scene)
{
    return (struct picture *)scene;
}

static inline const struct picture *const_picture_of(const struct scene *scene)
{
    return (const struct picture *)scene;
}

static inline bool picture_is_frozen(const struct scene *scene)
{
    return setting_word(scene->settings, PICTURE_FROZEN) == 1;
}

/* picture_effects.c */
void picture_brush(struct scene *scene, tarn_brush_shape shape, vec2s position, float radius,
                   float height);
struct cell picture_random_cell(struct scene *scene);
void picture_large_drop(struct scene *scene, struct cell cell);
void picture_run_effects(struct picture *picture);
void picture_run_buttons(struct picture *picture);

/* picture_view.c */
bool picture_describe(struct scene *scene, struct view view, struct frame *frame,
                      struct failure *failure);

/* picture_canvas.c */
void picture_invalidate_canvas(struct picture *picture);

/* The heights to draw, valid until the next call. */
bool picture_shown_heights(struct picture *picture, tarn_heights *heights, struct failure *failure);
float picture_light(const struct picture *picture);

/* picture_layers.c. Describes the picture for a shader to refract. */
bool picture_describe_layers(struct picture *picture, struct view view, struct box box,
                             struct frame *frame, struct failure *failure);

/* picture_smoothing.c. Points `heights` at a smoothed copy, valid until the next call. */
bool picture_smooth_heights(struct picture *picture, tarn_heights *heights,
                            struct failure *failure);

/* picture_shore.c. */
bool picture_fit_strengths(struct picture *picture, struct extent size, struct failure *failure);

void picture_shade_walls(const struct picture *picture, struct box box);

/* picture_controls.c */
extern const struct command_spec *const picture_commands[];
extern const struct binding *const picture_bindings[];
void picture_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                          struct command_lines *lines);
void picture_open_file(const char *path, struct command_lines *lines);
void picture_status(const struct scene *scene, char *buffer, size_t size);

#endif
