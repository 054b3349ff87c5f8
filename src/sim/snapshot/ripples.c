/* Ripples in a snapshot. */
#include "../ripples/ripples.h"
#include "../fingerprint.h"
#include "archive.h"

#include <string.h>

static int64_t archive_cell(tarn_archive *archive, int64_t cell)
{
    const double value = tarn_archive_double(archive, (double)cell);
    return tarn_archive_require(archive, fabs(value) < 0x1p52) ? (int64_t)value : 0;
}

/* A plane of zeros is not stored. */
static void archive_plane(tarn_archive *archive, tarn_ripples *ripples, float *plane, bool used)
{
    if (used)
        tarn_archive_rows(archive, plane, ripples->fft.plan.stride, ripples->def.size,
                          ripples->def.size);
    else if (tarn_is_applying(archive))
        memset(plane, 0, tarn_fft_floats(&ripples->fft) * sizeof *plane);
}

/* A bit for each cell. Version 1 stored no land, so restoring it keeps the target's land. */
static void archive_land(tarn_archive *archive, tarn_ripples *ripples, uint32_t version,
                         bool has_waves)
{
    if (version < 2) {
        if (tarn_is_applying(archive) && ripples->has_land)
            tarn_ripples_find_quadrature(ripples);
        return;
    }
    if (!tarn_archive_u32(archive, ripples->has_land, 1)) {
        if (tarn_is_applying(archive) && ripples->has_land)
            tarn_ripples_set_land(ripples, NULL);
        return;
    }
    tarn_land *land = &ripples->land;
    const size_t width = tarn_archive_u32(archive, (size_t)land->width, TARN_MAX_LAND_SIDE),
                 height = tarn_archive_u32(archive, (size_t)land->height, TARN_MAX_LAND_SIDE),
                 count = width * height;
    const int32_t first_x = (int32_t)tarn_archive_u32(archive, (uint32_t)land->first_x, UINT32_MAX),
                  first_z = (int32_t)tarn_archive_u32(archive, (uint32_t)land->first_z, UINT32_MAX);
    if (tarn_archive_require(archive, count > 0) && archive->pass == TARN_RESERVING)
        tarn_archive_fail_unless(archive, tarn_ripples_reserve_land(ripples, count),
                                 TARN_ERROR_MEMORY);
    for (size_t first = 0; first < count && archive->result == TARN_OK; first += 32) {
        uint32_t bits = 0;
        for (size_t i = first; tarn_is_saving(archive) && i < count && i < first + 32; i++)
            bits |= (uint32_t)tarn_image_is_land(land->images[i]) << i % 32;
        bits = tarn_archive_u32(archive, bits, UINT32_MAX);
        for (size_t i = first; tarn_is_applying(archive) && i < count && i < first + 32; i++)
            land->images[i] = tarn_land_mark(bits >> i % 32 & 1);
    }
    if (tarn_is_applying(archive)) {
        land->width = (int)width;
        land->height = (int)height;
        land->first_x = first_x;
        land->first_z = first_z;
        tarn_ripples_build_images(ripples);
    }
    /* Until the land is allocated, the heights are a placeholder that is never read or written. */
    archive_plane(archive, ripples, land->quadrature ? land->quadrature : ripples->height,
                  has_waves);
}

void tarn_archive_ripples(tarn_archive *archive, void *simulation)
{
    tarn_ripples *ripples = simulation;
    const tarn_ripples_def *def = &ripples->def;
    const uint32_t version = tarn_archive_part(archive, 2);
    tarn_archive_match(archive, (uint64_t)def->size);
    tarn_archive_match(
        archive, tarn_fingerprint_floats(
                     0, (float[]){def->cell_size, def->step_seconds, def->damping, def->rim}, 4));
    const int64_t first_x = archive_cell(archive, ripples->first_x),
                  first_z = archive_cell(archive, ripples->first_z);
    const bool has_waves = tarn_archive_u32(archive, ripples->has_waves, 1),
               has_foam = tarn_archive_u32(archive, ripples->has_foam, 1);
    tarn_archive_water(archive, &ripples->water);
    archive_plane(archive, ripples, ripples->height, has_waves);
    archive_plane(archive, ripples, ripples->previous, has_waves);
    archive_plane(archive, ripples, ripples->potential, has_waves);
    archive_plane(archive, ripples, ripples->foam, has_foam);
    archive_land(archive, ripples, version, has_waves);
    if (tarn_is_applying(archive)) {
        ripples->first_x = first_x;
        ripples->first_z = first_z;
        ripples->revision++;
        ripples->has_waves = has_waves;
        ripples->has_foam = has_foam && !ripples->is_without_foam;
        if (has_foam && ripples->is_without_foam)
            archive_plane(archive, ripples, ripples->foam, false);
    }
}

/* An ocean's ripples get their depth from its weather. */
static void contents(tarn_archive *archive, void *simulation)
{
    tarn_archive_match(archive, tarn_bits_of(((tarn_ripples *)simulation)->def.depth));
    tarn_archive_ripples(archive, simulation);
}

tarn_result tarn_ripples_save(const tarn_ripples *ripples, void *bytes, size_t capacity,
                              size_t *size)
{
    return tarn_archive_save("RIPL", contents, ripples, bytes, capacity, size);
}

tarn_result tarn_ripples_restore(tarn_ripples *ripples, const void *bytes, size_t size)
{
    return tarn_archive_restore("RIPL", contents, ripples, bytes, size, NULL, 0);
}
