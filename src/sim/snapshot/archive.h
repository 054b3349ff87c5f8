/* The layout of a snapshot:
 *
 *     "TARNSNAP" | version | four-letter kind | contents | 8-byte checksum of all before it
 *
 * Everything is little-endian, in 4-byte words. Each kind has one serialisation function that lists
 * its contents in order. That function runs in every pass (measure, write, check, reserve and
 * apply), so the passes can't disagree. It copies a part of the simulation, passes the copy's
 * fields to the functions below, and stores the copy only when applying. */
#ifndef TARN_SIM_SNAPSHOT_ARCHIVE_H
#define TARN_SIM_SNAPSHOT_ARCHIVE_H

#include "../bodies/bodies.h"
#include "../water/water.h"

#include <tarn/snapshot.h>

/* Of the layout as a whole. From 2 on, each part has a version of its own: see tarn_archive_part.
 */
enum { TARN_SNAPSHOT_VERSION = 2 };

/* More than any simulation reaches, and small enough to square. */
#define TARN_HUGE 1e18f

typedef enum tarn_pass {
    TARN_MEASURING,
    TARN_WRITING,
    TARN_CHECKING,  /* changes nothing */
    TARN_RESERVING, /* only grows capacity */
    TARN_APPLYING   /* cannot fail */
} tarn_pass;

typedef struct tarn_archive {
    tarn_pass pass;
    unsigned char *out;
    const unsigned char *in;
    size_t at, end;
    tarn_result result; /* the first failure; after it, nothing more is read */
    const tarn_shape *const *shapes;
    size_t shape_count;
    uint32_t layout; /* the version of the whole */
} tarn_archive;

typedef void tarn_contents(tarn_archive *archive, void *simulation);

tarn_result tarn_archive_save(const char kind[4], tarn_contents *contents, const void *simulation,
                              void *bytes, size_t capacity, size_t *size);
tarn_result tarn_archive_restore(const char kind[4], tarn_contents *contents, void *simulation,
                                 const void *bytes, size_t size, const tarn_shape *const *shapes,
                                 size_t shape_count);

static inline bool tarn_is_saving(const tarn_archive *archive)
{
    return archive->pass <= TARN_WRITING;
}

static inline bool tarn_is_applying(const tarn_archive *archive)
{
    return archive->pass == TARN_APPLYING;
}

/* Each records an error if `condition` is false while restoring, and returns whether the archive is
 * still free of errors. */
bool tarn_archive_fail_unless(tarn_archive *archive, bool condition, tarn_result error);

static inline bool tarn_archive_require(tarn_archive *archive, bool condition)
{
    return tarn_archive_fail_unless(archive, condition, TARN_ERROR_SNAPSHOT_DAMAGED);
}

/* Each returns `value` when saving, and the value read when restoring. An integer that is out of
 * range reads as 0. */
uint32_t tarn_archive_u32(tarn_archive *archive, size_t value, size_t maximum);
uint64_t tarn_archive_u64(tarn_archive *archive, uint64_t value);
float tarn_archive_float(tarn_archive *archive, float value);
double tarn_archive_double(tarn_archive *archive, double value);
tarn_vec3 tarn_archive_vec(tarn_archive *archive, tarn_vec3 value);
tarn_body_id tarn_archive_id(tarn_archive *archive, tarn_body_id value);

/* Starts a part, and returns the version to branch on: `newest` when saving, and 1 for every part
 * of layout 1. Increase `newest` when the part's contents change, and keep reading the earlier
 * ones. */
uint32_t tarn_archive_part(tarn_archive *archive, uint32_t newest);

/* Fields of a copy, each replaced as by tarn_archive_float. The list ends with a null. */
void tarn_archive_fields(tarn_archive *archive, float *const *fields);

/* A value from the definition. Restoring fails unless the snapshot has the same value. */
void tarn_archive_match(tarn_archive *archive, uint64_t value);

/* These write to their destination only when applying. In a restore's earlier passes, the float
 * pointers may be null. */
void tarn_archive_floats(tarn_archive *archive, float *values, size_t count, float low, float high);
void tarn_archive_rows(tarn_archive *archive, float *first, ptrdiff_t stride, int width,
                       int height);
void tarn_archive_water(tarn_archive *archive, tarn_water *water);

/* The parts that other simulations contain. */
struct tarn_fleet;
void tarn_archive_flow(tarn_archive *archive, void *simulation);
void tarn_archive_ocean(tarn_archive *archive, void *simulation);
void tarn_archive_waves(tarn_archive *archive, void *simulation);
void tarn_archive_ripples(tarn_archive *archive, void *simulation);
void tarn_archive_fleet(tarn_archive *archive, struct tarn_fleet *fleet);

/* bodies.c. `each` is called for every slot, to add the simulation's own data for that body. It
 * gets the body as saved or as it will be restored, with a null shape if the slot is free. Returns
 * the number of slots. */
typedef void tarn_slot_contents(tarn_archive *archive, void *simulation, size_t slot,
                                const tarn_body *body);
size_t tarn_archive_bodies(tarn_archive *archive, tarn_bodies *bodies, tarn_slot_contents *each,
                           void *simulation);

#endif
