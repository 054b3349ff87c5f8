/* Shells in flight, and the fireballs of those that miss the water. */
#ifndef TARN_SCENES_COAST_EFFECTS_H
#define TARN_SCENES_COAST_EFFECTS_H

#include "kit/models/model.h"

enum { MAX_BURSTS = 16, PUFFS = 12 };

struct effects {
    struct burst {
        tarn_impact impact;
        double start_time; /* scene seconds */
    } bursts[MAX_BURSTS];
    size_t count; /* total; `bursts` is a ring buffer */
    struct frame_particle particles[MAX_BURSTS * PUFFS + TARN_MAX_SHELLS];
    size_t particle_count;
};

/* Takes the impacts of the sea's last step. */
void effects_collect(struct effects *effects, const tarn_sea *sea, double seconds);

/* Fills in the frame's particles, and a light for the brightest fire. */
void effects_describe(struct scene *scene, struct effects *effects, const tarn_sea *sea,
                      double seconds, struct frame *frame);

#endif
