/* A grid together with its vertices, which are computed only when what they show has changed. */
#ifndef TARN_SCENES_SHEET_H
#define TARN_SCENES_SHEET_H

#include "scenes/scene.h"

struct sheet {
    tarn_grid *grid;
    tarn_surface *surface; /* made for the first frame, so exports do without */
    bool can_blend;        /* the surface remembers the state before the last step */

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

static inline const tarn_grid *sheet_grid(const struct scene *scene)
{
    return ((const struct sheet_scene *)scene)->sheet.grid;
}

/* For such a scene's type. */
tarn_heights sheet_heights(const struct scene *scene);
extern const struct command_spec poke_command;

/* The arguments of its `drop`, and that command's work. */
#define DROP_ARGUMENTS \
    ARGUMENTS(CELL_ARGUMENTS(NUMBER), NUMBER("AMOUNT", -1e6, 1e6), \
              NUMBER("RADIUS", 0, TARN_GRID_MAX_SIDE))
bool sheet_drop(struct scene *scene, const struct command *command, float usual_radius,
                struct failure *failure);

/* Replaces the grid with a flat one. On failure the old one stays. */
bool sheet_create(struct sheet *sheet, const tarn_grid_def *def, struct failure *failure);
void sheet_destroy(struct sheet *sheet);

/* Call after changing the heights between steps. */
void sheet_touched(struct sheet *sheet);
void sheet_clear(struct sheet *sheet);

/* Call before anything changes the heights within a step. */
void sheet_begin_step(struct sheet *sheet, enum showing showing);

/* Applies the rule `count` times. */
void sheet_step(struct scene *scene, struct sheet *sheet, int count, enum showing showing,
                tarn_normals normals);

/* Brings the vertices up to date, and fills in all of `water` but its place in the world. */
bool sheet_describe(struct scene *scene, struct sheet *sheet, float blend, tarn_normals normals,
                    struct frame_water *water, struct failure *failure);

#endif
