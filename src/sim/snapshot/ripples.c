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

/* A plane of zeros takes no room. */
static void archive_plane(tarn_archive *archive, tarn_ripples *ripples, float *plane, bool used)
{
    if (used)
        tarn_archive_rows(archive, plane, ripples->fft.plan.stride, ripples->def.size,
                          ripples->def.size);
    else if (tarn_is_applying(archive))
        memset(plane, 0, tarn_fft_floats(&ripples->fft) * sizeof *plane);
}

/* A bit for each cell. Format 1 had no land, and keeps that of the ripples it is restored into. */
static void archive_land(tarn_archive *archive, tarn_ripples *ripples, bool stirred)
{
    if (archive->version < 2) {
        if (tarn_is_applying(archive) && ripples->has_land)
            tarn_ripples_find_quadrature(ripples);
        return;
    }
    if (!tarn_archive_whole(archive, ripples->has_land, 1)) {
        if (tarn_is_applying(archive) && ripples->has_land)
            tarn_ripples_set_land(ripples, NULL);
        return;
    }
    tarn_land *land = &ripples->land;
    const size_t width = tarn_archive_whole(archive, (size_t)land->width, TARN_MAX_LAND_SIDE),
                 height = tarn_archive_whole(archive, (size_t)land->height, TARN_MAX_LAND_SIDE),
                 count = width * height;
    const int32_t first_x =
                      (int32_t)tarn_archive_whole(archive, (uint32_t)land->first_x, UINT32_MAX),
                  first_z =
                      (int32_t)tarn_archive_whole(archive, (uint32_t)land->first_z, UINT32_MAX);
    if (tarn_archive_require(archive, count > 0) && archive->pass == TARN_RESERVING)
        tarn_archive_fail_unless(archive, tarn_ripples_reserve_land(ripples, count),
                                 TARN_ERROR_MEMORY);
    for (size_t first = 0; first < count && archive->result == TARN_OK; first += 32) {
        uint32_t bits = 0;
        for (size_t i = first; tarn_is_saving(archive) && i < count && i < first + 32; i++)
            bits |= (uint32_t)tarn_image_is_land(land->images[i]) << i % 32;
        bits = tarn_archive_whole(archive, bits, UINT32_MAX);
        for (size_t i = first; tarn_is_applying(archive) && i < count && i < first + 32; i++)
            land->images[i] = tarn_land_mark(bits >> i % 32 & 1);
    }
    if (tarn_is_applying(archive)) {
        land->width = (int)width;
        land->height = (int)height;
        land->first_x = first_x;
        land->first_z = first_z;
        tarn_ripples_adopt_land(ripples);
    }
    /* Until there is land, the heights stand in for a plane that is not touched. */
    archive_plane(archive, ripples, land->quadrature ? land->quadrature : ripples->height, stirred);
}

void tarn_archive_ripples(tarn_archive *archive, void *simulation)
{
    tarn_ripples *ripples = simulation;
    const tarn_ripples_def *def = &ripples->def;
    tarn_archive_same(archive, (uint64_t)def->size);
    tarn_archive_same(
        archive, tarn_fingerprint_floats(
                     0, (float[]){def->cell_size, def->step_seconds, def->damping, def->rim}, 4));
    const int64_t first_x = archive_cell(archive, ripples->first_x),
                  first_z = archive_cell(archive, ripples->first_z);
    const bool stirred = tarn_archive_whole(archive, ripples->stirred, 1),
               foamy = tarn_archive_whole(archive, ripples->foamy, 1);
    tarn_archive_water(archive, &ripples->water);
    archive_plane(archive, ripples, ripples->height, stirred);
    archive_plane(archive, ripples, ripples->previous, stirred);
    archive_plane(archive, ripples, ripples->potential, stirred);
    archive_plane(archive, ripples, ripples->foam, foamy);
    archive_land(archive, ripples, stirred);
    if (tarn_is_applying(archive)) {
        ripples->first_x = first_x;
        ripples->first_z = first_z;
        ripples->stirred = stirred;
        ripples->foamy = foamy;
    }
}

/* An ocean's ripples get their depth from its weather. */
static void contents(tarn_archive *archive, void *simulation)
{
    tarn_archive_same(archive, tarn_bits_of(((tarn_ripples *)simulation)->def.depth));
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
