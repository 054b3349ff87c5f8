/* The height at one place, over the last few seconds. */
#ifndef TARN_VIEWER_PROBE_H
#define TARN_VIEWER_PROBE_H

#include "kit/scene.h"

enum { PROBE_STEPS = 240 };

struct probe {
    vec2s position; /* in fractions of the grid, so that it stays put when the grid is resized */
    bool moved;     /* by the user; until then each scene places it */
    float heights[PROBE_STEPS]; /* the oldest first */
    int count;
    const struct scene_type *type; /* whose heights they are */
};

vec2s probe_cell(const struct probe *probe, const struct scene *scene);
void probe_move(struct probe *probe, const struct scene *scene, vec2s cell);

/* Clears the samples. Call when steps are about to run without being sampled. */
void probe_clear(struct probe *probe);

/* Call after each step. */
void probe_record(struct probe *probe, const struct scene *scene);

#endif
