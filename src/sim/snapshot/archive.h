/* The bytes of a snapshot:
 *
 *     "TARNSNAP", the version, the kind's four letters, the contents, an 8-byte checksum of all
 * that
 *
 * Everything is little-endian, in words of 4 bytes. Each kind has one function that names its
 * contents in order, and serves to measure, write, check and read them, so that those can't
 * disagree. It copies a part of the simulation, hands the copy's fields to the functions below, and
 * stores the copy only when applying. */
#ifndef TARN_SIM_SNAPSHOT_ARCHIVE_H
#define TARN_SIM_SNAPSHOT_ARCHIVE_H

#include "../bodies/bodies.h"
#include "../water/water.h"

#include <tarn/snapshot.h>

/* Raise it when the contents change, and go on reading the earlier ones. */
enum { TARN_SNAPSHOT_VERSION = 2 };

/* More than any simulation reaches, and small enough to square. */
#define TARN_HUGE 1e18f

typedef enum tarn_pass {
    TARN_MEASURING,
    TARN_WRITING,
    TARN_CHECKING,  /* changes nothing */
    TARN_RESERVING, /* only adds spare room */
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
    uint32_t version;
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

/* Each returns whether all is still well. */
bool tarn_archive_fail_unless(tarn_archive *archive, bool holds, tarn_result error);

static inline bool tarn_archive_require(tarn_archive *archive, bool holds)
{
    return tarn_archive_fail_unless(archive, holds, TARN_ERROR_SNAPSHOT_DAMAGED);
}

/* Each takes the value to save, and returns that or the one that was read. A whole number that is
 * out of range reads as 0. */
uint32_t tarn_archive_whole(tarn_archive *archive, size_t value, size_t maximum);
uint64_t tarn_archive_long(tarn_archive *archive, uint64_t value);
float tarn_archive_float(tarn_archive *archive, float value);
double tarn_archive_double(tarn_archive *archive, double value);
tarn_vec3 tarn_archive_vec(tarn_archive *archive, tarn_vec3 value);
tarn_body_id tarn_archive_id(tarn_archive *archive, tarn_body_id value);

/* Fields of a copy, each replaced as by tarn_archive_float. The list ends with a null. */
void tarn_archive_fields(tarn_archive *archive, float *const *fields);

/* A part of the definition, which the snapshot must share. */
void tarn_archive_same(tarn_archive *archive, uint64_t value);

/* These are stored only when applying. Until then a reader's may be null. */
void tarn_archive_floats(tarn_archive *archive, float *values, size_t count, float low, float high);
void tarn_archive_rows(tarn_archive *archive, float *first, ptrdiff_t stride, int width,
                       int height);
void tarn_archive_water(tarn_archive *archive, tarn_water *water);

/* waves.c, ripples.c and fleet.c */
struct tarn_fleet;
void tarn_archive_waves(tarn_archive *archive, void *simulation);
void tarn_archive_ripples(tarn_archive *archive, void *simulation);
void tarn_archive_fleet(tarn_archive *archive, struct tarn_fleet *fleet);

/* bodies.c. `each` is called for every slot, to add the water's own part. It gets the body as it is
 * or will be, with a null shape if the slot is free. Returns how many slots there are. */
typedef void tarn_slot_contents(tarn_archive *archive, void *simulation, size_t slot,
                                const tarn_body *body);
size_t tarn_archive_bodies(tarn_archive *archive, tarn_bodies *bodies, tarn_slot_contents *each,
                           void *simulation);

#endif
