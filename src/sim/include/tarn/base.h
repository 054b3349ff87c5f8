/* What every part of libtarn shares: results, memory, threads and instruction sets.
 *
 * These rules hold for the whole library unless a function says otherwise.
 *
 * Errors. A function that can fail returns a tarn_result, and changes nothing when it fails. A
 * null pointer, or a number that is not finite or is out of range, gives TARN_ERROR_ARGUMENT. A
 * query that returns its answer directly returns zeros for such arguments.
 *
 * Pointers. Arguments are read during the call and not kept.
 *
 * Threads. The library has no global state and starts no threads. Different objects may be used
 * on different threads at once. Functions that take a const object may run at the same time as
 * each other; the rest need the object to themselves.
 *
 * Definitions. Get each definition struct from its default function, then change the fields that
 * you care about. Later versions turn `reserved` space into new fields. check.h says which field
 * of a refused one is wrong.
 */
#ifndef TARN_BASE_H
#define TARN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TARN_BUILDING_SHARED)
#define TARN_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TARN_API __attribute__((visibility("default")))
#else
#define TARN_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_VERSION_MAJOR 0
#define TARN_VERSION_MINOR 3
#define TARN_VERSION_PATCH 0

typedef enum tarn_result {
    TARN_OK = 0,
    TARN_ERROR_ARGUMENT = 1,
    TARN_ERROR_MEMORY = 2,
    TARN_ERROR_GRID_SIZE = 3,
    TARN_ERROR_UNSTABLE = 4,
    TARN_ERROR_OUTSIDE = 5,
    TARN_ERROR_SIMD = 6,
    TARN_ERROR_MESH_OPEN = 7,
    TARN_ERROR_MESH_FLAT = 8,
    TARN_ERROR_MESH_SIZE = 9,
    TARN_ERROR_NO_BODY = 10,
    TARN_ERROR_NO_WATER = 11,
    TARN_ERROR_TOO_LARGE = 12,
    TARN_ERROR_FULL = 13,
    TARN_ERROR_MISS = 14,
    TARN_ERROR_SNAPSHOT_DAMAGED = 15,
    TARN_ERROR_SNAPSHOT_FOREIGN = 16,
    TARN_ERROR_SNAPSHOT_NEWER = 17,
    TARN_ERROR_NO_SHAPE = 18
} tarn_result;

/* The instruction sets that the kernels are built for. All give the same heights, bit for bit. */
typedef enum tarn_simd {
    TARN_SIMD_AUTO = 0, /* the one that the environment variable TARN_SIMD names, else the best */
    TARN_SIMD_SCALAR = 1,
    TARN_SIMD_SSE2 = 2,
    TARN_SIMD_AVX2 = 3,
    TARN_SIMD_NEON = 4,
    TARN_SIMD_WASM = 5,  /* in a WebAssembly build with -msimd128 */
    TARN_SIMD_AVX512 = 6 /* F and BW */
} tarn_simd;

/* Give both functions or neither. `allocate` returns null on failure; any alignment will do. */
typedef struct tarn_allocator {
    void *(*allocate)(size_t bytes, void *context);
    void (*release)(void *memory, void *context);
    void *context;
} tarn_allocator;

/* One piece of a parallel loop. */
typedef void tarn_task(void *job, size_t index);

/* `parallel_for` calls task(job, i) once for each i below count, in any order and on any threads,
 * and returns when all have finished. `workers` is how many run at once. */
typedef struct tarn_tasks {
    void (*parallel_for)(tarn_task *task, void *job, size_t count, void *context);
    void *context;
    int workers;
} tarn_tasks;

/* What an object borrows from its program. All zeros means malloc, the calling thread and the
 * best instruction set. The contexts must outlive the object. */
typedef struct tarn_runtime {
    tarn_allocator allocator;
    tarn_tasks tasks;
    tarn_simd simd;
    uint32_t reserved[7];
} tarn_runtime;

typedef struct tarn_place {
    float x, z;
} tarn_place;

typedef struct tarn_vec3 {
    float x, y, z;
} tarn_vec3;

/* The version of the library that is running, such as "0.3.0". The text is static. */
TARN_API const char *tarn_version(void);

/* What a result means, in English. The text is static and never null. */
TARN_API const char *tarn_result_message(tarn_result result);

/* "auto", "scalar", "sse2", "avx2", "avx512", "neon" or "wasm"; otherwise "unknown". The text is
 * static. */
TARN_API const char *tarn_simd_name(tarn_simd simd);

/* Finds the instruction set that an object asking for `wanted` would use.
 * Errors: TARN_ERROR_SIMD if this processor lacks it, or if TARN_SIMD names none. */
TARN_API tarn_result tarn_simd_choose(tarn_simd wanted, tarn_simd *chosen);

#ifdef __cplusplus
}
#endif

#endif
