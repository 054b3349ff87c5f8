/* Keeps a change of walls, speeds or edges from adding energy to the waves.
 *
 * Every wave rule has the form next = M current - damping * previous, with M symmetric. Then
 *
 *     E = (1 + damping) / 2 * (|current|^2 + |previous|^2) - previous . M current
 *
 * is never negative, and a step takes (1 - damping) / 2 * |next - previous|^2 from it. But the
 * medium is part of M, so changing it in phase with a wave amplifies the wave (parametric
 * resonance). Code that changes the medium measures E before, and passes it to
 * tarn_energy_record_change after. The next step removes the net gain, so a change that is undone
 * before then has no effect. */
#ifndef TARN_SIM_GRID_ENERGY_H
#define TARN_SIM_GRID_ENERGY_H

#include "storage.h"

/* The patch's contribution to E under `stencil`. The patch may extend into the margin. */
double tarn_energy_in(const tarn_grid *grid, const tarn_stencil *stencil, tarn_patch patch);

/* Records the change in the patch's energy, which was `before`. */
void tarn_energy_record_change(tarn_grid *grid, tarn_patch patch, double before);

/* Scales all heights uniformly, to remove any recorded gain. */
void tarn_energy_limit(tarn_grid *grid);

/* Gives cells that have just become water the height and velocity of the water around them. Left at
 * zero, they would form a sheer trench. `was` is a plane, positive where there was water. */
void tarn_level_opened_cells(tarn_grid *grid, tarn_patch patch, const float *was, ptrdiff_t stride);

#endif
