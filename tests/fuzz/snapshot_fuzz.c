/* Snapshots, given a good checksum so that they reach the reader. One that is refused changes
 * nothing. One that is taken can be saved again, and stepped. */
#include "fuzz.h"

#include "../unit/snapshots.h"

#include <string.h>

enum { ROOM = 1 << 18 };

static void offer(const struct simulation *it, const uint8_t *bytes, size_t size)
{
    static unsigned char before[ROOM], after[ROOM];
    size_t length, new_length;
    MUST(simulation_save(it, before, ROOM, &length));
    const tarn_result result = simulation_restore(it, bytes, size, SHAPES);
    MUST(simulation_save(it, after, ROOM, &new_length));
    if (result != TARN_OK) {
        require(new_length == length && memcmp(before, after, length) == 0);
        return;
    }
    require(new_length >= size); /* an older format has fewer fields */
    MUST(simulation_restore(it, after, new_length, 0));
    simulation_step(it, 3);
    require(simulation_heights(it).cells != NULL);
    MUST(simulation_restore(it, before, length, 0));
}

/* These are too slow to save at every turn, so they need only survive. */
static void offer_to_open_water(const uint8_t *bytes, size_t size)
{
    static tarn_ripples *ripples;
    static tarn_ocean *ocean;
    static tarn_world *world;
    static tarn_shape *box;
    if (!ripples) {
        tarn_ripples_def small = tarn_ripples_default_def();
        tarn_ocean_def wide = tarn_ocean_default_def();
        small.size = wide.ripple_cells = 32;
        MUST(tarn_ripples_create(&small, &ripples));
        MUST(tarn_ocean_create(&wide, &ocean));
        static const float land[12 * 12];
        tarn_world_def def = tarn_world_default_def();
        def.land = (tarn_terrain){land, 12, 12, 4};
        def.wake_cells = 32;
        MUST(tarn_world_create(&def, &world));
        MUST(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {1, 0.5f, 2}}, &box));
    }
    if (tarn_ripples_restore(ripples, bytes, size) == TARN_OK)
        MUST(tarn_ripples_step(ripples, 2));
    if (tarn_ocean_restore(ocean, bytes, size, NULL, 0) == TARN_OK)
        MUST(tarn_ocean_step(ocean, 1));
    if (tarn_world_restore(world, bytes, size, (const tarn_shape *[]){box}, 1) == TARN_OK)
        MUST(tarn_world_step(world, 7));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct simulation simulations[KINDS];
    uint8_t *bytes = size >= 24 ? malloc(size) : NULL;
    if (!bytes)
        return 0;
    reseal(memcpy(bytes, data, size), size);
    for (enum kind kind = GRID; kind < KINDS; kind++) {
        struct simulation *it = &simulations[kind];
        if (!it->shapes[0]) {
            *it = simulation_of(kind, 16, (tarn_runtime){0});
            tarn_grid_set_scale(it->grid, &(tarn_grid_scale){1, 1, 1});
        }
        offer(it, bytes, size);
    }
    offer_to_open_water(bytes, size);
    free(bytes);
    return 0;
}
