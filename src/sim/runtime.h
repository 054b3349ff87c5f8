/* Memory and parallel loops, through the callbacks that an object was created with. */
#ifndef TARN_SIM_RUNTIME_H
#define TARN_SIM_RUNTIME_H

#include <tarn/base.h>

#ifdef _M_X64
#include <xmmintrin.h>
#endif

enum { TARN_ALIGNMENT = 64 };

/* Validates a caller's runtime, and copies it with the instruction set and worker count
 * resolved. */
tarn_result tarn_runtime_adopt(const tarn_runtime *given, tarn_runtime *adopted);

/* Zeroed memory on a cache line's boundary, or null. */
void *tarn_allocate(const tarn_runtime *runtime, size_t count, size_t size);
void tarn_release(const tarn_runtime *runtime, void *memory);

/* Returns an array with capacity for `wanted` items that starts with the old ones, and updates
 * `capacity`. If out of memory, returns the old array and leaves `capacity` unchanged. */
void *tarn_grow_array(const tarn_runtime *runtime, void *array, size_t size, size_t *capacity,
                      size_t wanted);

/* Grows an array in place, and evaluates to whether it now has the capacity. */
#define TARN_RESERVE(runtime, array, capacity, wanted) \
    ((array) = tarn_grow_array(runtime, array, sizeof *(array), &(capacity), wanted), \
     (capacity) >= (wanted))

/* How many parallel tasks are worthwhile for `work`, measured in cells stepped. At least 1. */
int tarn_pieces_for(const tarn_runtime *runtime, size_t work);
void tarn_parallel_for(const tarn_runtime *runtime, tarn_task *task, void *job, int count);

/* Where piece `index` starts when `total` rows are cut into `count` pieces. */
static inline int tarn_piece_start(int total, int count, int index)
{
    return (int)((int64_t)total * index / count);
}

/* Prefetches `bytes` past `position`; the address need not be valid. Hardware prefetching stops at
 * each page, and keeps too few loads in flight to fill the bus. */
static inline void tarn_fetch_ahead(const void *position, size_t bytes)
{
#if defined(__GNUC__)
    __builtin_prefetch(
        (const void *)((uintptr_t)position + bytes)); /* NOLINT(performance-no-int-to-ptr) */
#elif defined(_M_X64)
    _mm_prefetch((const char *)((uintptr_t)position + bytes), _MM_HINT_T0);
#else
    (void)position;
    (void)bytes;
#endif
}

static inline int tarn_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int tarn_max(int a, int b)
{
    return a > b ? a : b;
}

#endif
