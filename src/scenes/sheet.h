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
