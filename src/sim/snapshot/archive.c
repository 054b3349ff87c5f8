#include "archive.h"

#include "../fingerprint.h"

#include <assert.h>

enum { WORD = 4, MAGIC = 8, HEADER = MAGIC + 2 * WORD, CHECKSUM = 8 };

static const char magic[MAGIC] = {'T', 'A', 'R', 'N', 'S', 'N', 'A', 'P'};

static inline uint32_t word_at(const unsigned char *in)
{
    return (uint32_t)in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
}

static inline uint64_t u64_at(const unsigned char *in)
{
    return word_at(in) | (uint64_t)word_at(in + WORD) << 32;
}

static inline void put_word(unsigned char *out, uint32_t word)
{
    const unsigned char bytes[WORD] = {(unsigned char)word, (unsigned char)(word >> 8),
                                       (unsigned char)(word >> 16), (unsigned char)(word >> 24)};
    memcpy(out, bytes, WORD);
}

static inline float float_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline bool is_little_endian(void)
{
    const uint32_t one = 1;
    return word_at((const unsigned char *)&one) == 1;
}

/* Fletcher's two sums over each of eight interleaved lanes of words, which the compiler can
 * vectorise. Any change to one or two words in a lane changes at least one of its sums. */
static uint64_t checksum(const unsigned char *bytes, size_t size)
{
    enum { LANES = 8, BLOCK = LANES * WORD };
    uint64_t first[LANES] = {0}, second[LANES] = {0}, hash = size;
    const size_t whole = size / BLOCK * BLOCK;
    for (size_t at = 0; at < whole; at += BLOCK) {
        uint32_t words[LANES];
        memcpy(words, bytes + at, BLOCK);
        for (size_t lane = 0; lane < LANES; lane++) {
            first[lane] += is_little_endian() ? words[lane] : word_at(bytes + at + lane * WORD);
            second[lane] += first[lane];
        }
    }
    for (size_t lane = 0; lane < LANES; lane++)
        hash = tarn_fingerprint(tarn_fingerprint(hash, first[lane]), second[lane]);
    for (size_t at = whole; at < size; at += WORD)
        hash = tarn_fingerprint(hash, word_at(bytes + at));
    return hash;
}

bool tarn_archive_fail_unless(tarn_archive *archive, bool condition, tarn_result error)
{
    if (!condition && archive->result == TARN_OK && !tarn_is_saving(archive))
        archive->result = error;
    return archive->result == TARN_OK;
}

/* Advances the cursor by `words`, or fails if fewer remain. */
static bool advance(tarn_archive *archive, size_t words)
{
    if (!tarn_archive_require(archive, words <= (archive->end - archive->at) / WORD))
        return false;
    archive->at += words * WORD;
    return true;
}

static uint32_t transfer(tarn_archive *archive, uint32_t word)
{
    const size_t at = archive->at;
    if (!advance(archive, 1))
        return 0;
    if (archive->pass == TARN_WRITING)
        put_word(archive->out + at, word);
    return tarn_is_saving(archive) ? word : word_at(archive->in + at);
}

uint32_t tarn_archive_u32(tarn_archive *archive, size_t value, size_t maximum)
{
    assert(!tarn_is_saving(archive) || value <= maximum);
    const uint32_t word = transfer(archive, (uint32_t)value);
    return tarn_archive_require(archive, word <= maximum) ? word : 0;
}

uint32_t tarn_archive_part(tarn_archive *archive, uint32_t newest)
{
    const uint32_t version = archive->layout == 1 ? 1 : transfer(archive, newest);
    tarn_archive_require(archive, version > 0);
    return tarn_archive_fail_unless(archive, version <= newest, TARN_ERROR_SNAPSHOT_NEWER) ? version
                                                                                           : 1;
}

uint64_t tarn_archive_u64(tarn_archive *archive, uint64_t value)
{
    const uint32_t low = transfer(archive, (uint32_t)value);
    return low | (uint64_t)transfer(archive, (uint32_t)(value >> 32)) << 32;
}

float tarn_archive_float(tarn_archive *archive, float value)
{
    value = float_of(transfer(archive, tarn_bits_of(value)));
    return tarn_archive_require(archive, fabsf(value) <= TARN_HUGE) ? value : 0;
}

double tarn_archive_double(tarn_archive *archive, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = tarn_archive_u64(archive, bits);
    memcpy(&value, &bits, sizeof value);
    return tarn_archive_require(archive, isfinite(value)) ? value : 0;
}

tarn_vec3 tarn_archive_vec(tarn_archive *archive, tarn_vec3 value)
{
    value.x = tarn_archive_float(archive, value.x);
    value.y = tarn_archive_float(archive, value.y);
    value.z = tarn_archive_float(archive, value.z);
    return value;
}

tarn_body_id tarn_archive_id(tarn_archive *archive, tarn_body_id value)
{
    value.index = transfer(archive, value.index);
    value.generation = transfer(archive, value.generation);
    return value;
}

void tarn_archive_fields(tarn_archive *archive, float *const *fields)
{
    for (; *fields; fields++)
        **fields = tarn_archive_float(archive, **fields);
}

void tarn_archive_match(tarn_archive *archive, uint64_t value)
{
    tarn_archive_fail_unless(archive, tarn_archive_u64(archive, value) == value,
                             TARN_ERROR_SNAPSHOT_FOREIGN);
}

void tarn_archive_floats(tarn_archive *archive, float *values, size_t count, float low, float high)
{
    const size_t at = archive->at;
    if (!advance(archive, count) || (!values && archive->pass != TARN_CHECKING))
        return;
    if (archive->pass == TARN_WRITING && is_little_endian()) {
        memcpy(archive->out + at, values, count * WORD);
    } else if (archive->pass == TARN_WRITING) {
        unsigned char *restrict out = archive->out + at;
        for (size_t i = 0; i < count; i++)
            put_word(out + i * WORD, tarn_bits_of(values[i]));
    } else if (archive->pass == TARN_CHECKING) {
        int valid = 1;
        for (size_t i = 0; i < count; i++)
            valid &= within(float_of(word_at(archive->in + at + i * WORD)), low, high);
        tarn_archive_require(archive, valid);
    } else if (archive->pass == TARN_APPLYING && is_little_endian()) {
        memcpy(values, archive->in + at, count * WORD);
    } else if (archive->pass == TARN_APPLYING) {
        const unsigned char *restrict in = archive->in + at;
        for (size_t i = 0; i < count; i++)
            values[i] = float_of(word_at(in + i * WORD));
    }
}

void tarn_archive_rows(tarn_archive *archive, float *first, ptrdiff_t stride, int width, int height)
{
    for (int row = 0; row < height; row++)
        tarn_archive_floats(archive, first ? first + row * stride : NULL, (size_t)width, -TARN_HUGE,
                            TARN_HUGE);
}

void tarn_archive_water(tarn_archive *archive, tarn_water *water)
{
    tarn_position *const positions[] = {&water->origin, &water->position};
    for (int i = 0; i < 2; i++) {
        tarn_position at = *positions[i];
        at.x = tarn_archive_double(archive, at.x);
        at.y = tarn_archive_double(archive, at.y);
        at.z = tarn_archive_double(archive, at.z);
        tarn_archive_require(archive, tarn_position_is_valid(at));
        if (tarn_is_applying(archive))
            *positions[i] = at;
    }
}

tarn_result tarn_archive_save(const char kind[4], tarn_contents *contents, const void *simulation,
                              void *bytes, size_t capacity, size_t *size)
{
    if (!simulation || !size)
        return TARN_ERROR_ARGUMENT;
    /* Casting away const is safe: `contents` writes to the simulation only when applying. */
    void *source = (void *)(uintptr_t)simulation; /* NOLINT(performance-no-int-to-ptr) */
    tarn_archive archive = {TARN_MEASURING, .at = HEADER, .end = SIZE_MAX,
                            .layout = TARN_SNAPSHOT_VERSION};
    contents(&archive, source);
    *size = archive.at + CHECKSUM;
    if (!bytes)
        return TARN_OK;
    if (*size > capacity)
        return TARN_ERROR_FULL;
    archive = (tarn_archive){TARN_WRITING, .out = bytes, .at = HEADER, .end = *size,
                             .layout = TARN_SNAPSHOT_VERSION};
    memcpy(archive.out, magic, MAGIC);
    put_word(archive.out + MAGIC, TARN_SNAPSHOT_VERSION);
    memcpy(archive.out + MAGIC + WORD, kind, WORD);
    contents(&archive, source);
    tarn_archive_u64(&archive, checksum(archive.out, archive.at));
    return TARN_OK;
}

tarn_result tarn_archive_restore(const char kind[4], tarn_contents *contents, void *simulation,
                                 const void *bytes, size_t size, const tarn_shape *const *shapes,
                                 size_t shape_count)
{
    const unsigned char *in = bytes;
    if (!simulation || !in || (shape_count > 0 && !shapes))
        return TARN_ERROR_ARGUMENT;
    if (size < HEADER + CHECKSUM || size % WORD != 0 || memcmp(in, magic, MAGIC) != 0 ||
        u64_at(in + size - CHECKSUM) != checksum(in, size - CHECKSUM) || word_at(in + MAGIC) == 0)
        return TARN_ERROR_SNAPSHOT_DAMAGED;
    if (word_at(in + MAGIC) > TARN_SNAPSHOT_VERSION)
        return TARN_ERROR_SNAPSHOT_NEWER;
    if (memcmp(in + MAGIC + WORD, kind, WORD) != 0)
        return TARN_ERROR_SNAPSHOT_FOREIGN;
    for (tarn_pass pass = TARN_CHECKING; pass <= TARN_APPLYING; pass++) {
        tarn_archive archive = {pass,
                                NULL,
                                in,
                                HEADER,
                                size - CHECKSUM,
                                TARN_OK,
                                shapes,
                                shape_count,
                                word_at(in + MAGIC)};
        contents(&archive, simulation);
        if (!tarn_archive_require(&archive, archive.at == archive.end))
            return archive.result;
    }
    return TARN_OK;
}
