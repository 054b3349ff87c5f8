/* Wave particles (Yuksel, House and Keyser, 2007).
 *
 * A particle raises the water by (a / 2)(1 + cos(pi d / r)) within its radius r, and stands for a
 * stretch of a wave's front. All move at one speed. Units are metres, seconds and radians, with the
 * origin at the field's middle. The rules in base.h about errors, pointers and threads apply here.
 */
#ifndef TARN_WAVES_H
#define TARN_WAVES_H

#include "pool.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tarn_waves tarn_waves;

typedef struct tarn_waves_def {
    int width; /* cells of the field; particles that leave it die */
    int height;
    float cell_size;
    float step_seconds;    /* 0.0001 to 0.1 */
    float speed;           /* 0.01 to 100 */
    float radius;          /* 1 to 64 cells */
    float least_amplitude; /* a particle that would be fainter dies */
    int split;             /* into 3 or 2, when its neighbours are over half a radius away */
    size_t budget;    /* 64 to 2^26 particles, of 44 bytes each; then the faintest are dropped */
    tarn_shore shore; /* optional; its distances are kept, and must outlive the waves */
    uint32_t reserved[8];
    tarn_runtime runtime;
} tarn_waves_def;

typedef struct tarn_particle {
    float x, z;
    float direction_x, direction_z;
    float amplitude;
    float dispersion_angle; /* between it and its neighbours; negative on a front that converges */
    float spacing;          /* the distance to them */
} tarn_particle;

/* 512 by 512 cells of 0.3125 m, 60 steps a second, speed 2.2, radius 1.25, least amplitude 0.0001,
 * split 3, a budget of 300000, no shore. */
TARN_API tarn_waves_def tarn_waves_default_def(void);

/* Makes flat water. On failure *waves is null. Errors: TARN_ERROR_GRID_SIZE, TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_waves_create(const tarn_waves_def *def, tarn_waves **waves);

/* Frees the waves. Null is allowed. */
TARN_API void tarn_waves_destroy(tarn_waves *waves);

/* Adds a particle. Errors: TARN_ERROR_OUTSIDE on land or beyond the field. */
TARN_API tarn_result tarn_waves_emit(tarn_waves *waves, const tarn_particle *particle);

/* Starts a ring, as high as `amplitude` to begin with. Errors: as above. */
TARN_API tarn_result tarn_waves_splash(tarn_waves *waves, float x, float z, float amplitude);

/* Moves time on. Only particles that split, reflect or die cost anything. Allocates nothing. */
TARN_API tarn_result tarn_waves_step(tarn_waves *waves, int steps);

/* Builds the field of heights, with cell (0, 0) at the least x and z. The view is good until this
 * is next called. Allocates nothing. */
TARN_API tarn_heights tarn_waves_heights(tarn_waves *waves);

/* How many particles there are. */
TARN_API size_t tarn_waves_count(const tarn_waves *waves);

/* Copies out up to `capacity` particles as they are now, and returns how many. */
TARN_API size_t tarn_waves_particles(const tarn_waves *waves, tarn_particle *particles,
                                     size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
