/* Simulations as bytes, for saved games and rollback. A restored one goes on with the same bits, in
 * any process and on any platform. Later versions of the library restore it too.
 *
 * A snapshot holds what changes as a simulation runs, its bodies and its origin included. Restore
 * it into one that was created from the same definition; the runtime may differ. Reports of
 * the last step (events, a flow's discharges and substeps) are not in it: read them after the next.
 *
 * Saving. *size becomes the snapshot's length. With null `bytes`, that is all that happens.
 * Errors: TARN_ERROR_FULL if it is more than `capacity`, and *size is still set. Allocates nothing.
 *
 * Restoring. Bodies get their ids back. Their shapes are not in the snapshot, but are recognised by
 * their definitions, among `shapes` and those of the present bodies. Memory is taken only for
 * bodies, walls, speeds, a series, a scale, land, ground or dispersion that the simulation has no
 * room for yet. Errors: TARN_ERROR_SNAPSHOT_DAMAGED, TARN_ERROR_SNAPSHOT_FOREIGN,
 * TARN_ERROR_SNAPSHOT_NEWER, TARN_ERROR_NO_SHAPE, TARN_ERROR_MEMORY.
 *
 * The rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_SNAPSHOT_H
#define TARN_SNAPSHOT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A grid, with its rule, walls, speeds and scale. To one that has a scale, a snapshot without is
 * foreign. */
TARN_API tarn_result tarn_grid_save(const tarn_grid *grid, void *bytes, size_t capacity,
                                    size_t *size);
TARN_API tarn_result tarn_grid_restore(tarn_grid *grid, const void *bytes, size_t size);

/* A pool, with its tuning. */
TARN_API tarn_result tarn_pool_save(const tarn_pool *pool, void *bytes, size_t capacity,
                                    size_t *size);
TARN_API tarn_result tarn_pool_restore(tarn_pool *pool, const void *bytes, size_t size,
                                       const tarn_shape *const *shapes, size_t shape_count);

/* Wave particles. */
TARN_API tarn_result tarn_waves_save(const tarn_waves *waves, void *bytes, size_t capacity,
                                     size_t *size);
TARN_API tarn_result tarn_waves_restore(tarn_waves *waves, const void *bytes, size_t size);

/* A sea, with its wind, foam, helms, rotors and shells. */
TARN_API tarn_result tarn_sea_save(const tarn_sea *sea, void *bytes, size_t capacity, size_t *size);
TARN_API tarn_result tarn_sea_restore(tarn_sea *sea, const void *bytes, size_t size,
                                      const tarn_shape *const *shapes, size_t shape_count);

/* Ripples, with their window and their land. Those that 0.2.0 saved have no land, so give them
 * that first. */
TARN_API tarn_result tarn_ripples_save(const tarn_ripples *ripples, void *bytes, size_t capacity,
                                       size_t *size);
TARN_API tarn_result tarn_ripples_restore(tarn_ripples *ripples, const void *bytes, size_t size);

/* An ocean, with its weather, foam, ripples and helms. For its waves alone, the time is enough. */
TARN_API tarn_result tarn_ocean_save(const tarn_ocean *ocean, void *bytes, size_t capacity,
                                     size_t *size);
TARN_API tarn_result tarn_ocean_restore(tarn_ocean *ocean, const void *bytes, size_t size,
                                        const tarn_shape *const *shapes, size_t shape_count);

/* A flow, with its bed, tuning, edges, springs and helms. */
TARN_API tarn_result tarn_flow_save(const tarn_flow *flow, void *bytes, size_t capacity,
                                    size_t *size);
TARN_API tarn_result tarn_flow_restore(tarn_flow *flow, const void *bytes, size_t size,
                                       const tarn_shape *const *shapes, size_t shape_count);

/* A world, with its land, weather, tide, springs, wakes and helms. Saving first finishes the flow's
 * substep, so it needs the world to itself; that changes no result. */
TARN_API tarn_result tarn_world_save(tarn_world *world, void *bytes, size_t capacity, size_t *size);
TARN_API tarn_result tarn_world_restore(tarn_world *world, const void *bytes, size_t size,
                                        const tarn_shape *const *shapes, size_t shape_count);

#ifdef __cplusplus
}
#endif

#endif
