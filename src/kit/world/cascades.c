#include "kit/world/cascades.h"

_Static_assert(FRAME_CASCADES == TARN_OCEAN_CASCADES, "a frame has room for them all");

void cascades_describe(struct scene *scene, struct cascades_view *view, const tarn_ocean_info *info,
                       uint64_t changes, int count, struct frame_ocean *ocean)
{
    /* After exactly one step, the previous cells are already on the GPU, so they keep their
     * revision. */
    if (view->changes != changes) {
        view->previous_revision = view->revision && view->changes + 1 == changes
                                      ? view->revision
                                      : scene_new_revision(scene);
        view->revision = scene_new_revision(scene);
        view->changes = changes;
    }
    for (int i = 0; i < count; i++) {
        const tarn_cascade *cascade = &info->cascades[i];
        struct frame_cascade *drawn = &ocean->cascades[i];
        drawn->cells = (struct frame_field){(const float *)cascade->cells,
                                            4,
                                            cascade->stride,
                                            {TARN_OCEAN_CELLS, TARN_OCEAN_CELLS},
                                            .spacing = cascade->length / TARN_OCEAN_CELLS,
                                            .revision = view->revision};
        drawn->previous_cells = drawn->cells;
        drawn->previous_cells.values = (const float *)cascade->previous_cells;
        drawn->previous_cells.revision = view->previous_revision;
    }
    ocean->cascade_count = count;
    ocean->significant_height = info->significant_height;
    ocean->whitecaps = info->whitecap_cover;
}
