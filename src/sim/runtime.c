#include "runtime.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Waking a sleeping thread costs about as much as stepping this many cells. */
enum { MIN_WORK_PER_PIECE = 192 * 1024 };

tarn_result tarn_runtime_adopt(const tarn_runtime *given, tarn_runtime *adopted)
{
    if (!given->allocator.allocate != !given->allocator.release || given->tasks.workers < 0)
        return TARN_ERROR_ARGUMENT;
    *adopted = *given;
    if (!given->tasks.parallel_for || given->tasks.workers == 0)
        adopted->tasks.workers = 1;
    return tarn_simd_choose(given->simd, &adopted->simd);
}

void *tarn_allocate(const tarn_runtime *runtime, size_t count, size_t size)
{
    if (size != 0 && count > (SIZE_MAX - TARN_ALIGNMENT) / size)
        return NULL;
    const size_t bytes = count * size + TARN_ALIGNMENT;
    const tarn_allocator *allocator = &runtime->allocator;

    /* calloc leaves large blocks unmapped until they are used. */
    unsigned char *block =
        allocator->allocate ? allocator->allocate(bytes, allocator->context) : calloc(bytes, 1);
    if (!block)
        return NULL;
    if (allocator->allocate)
        memset(block, 0, bytes);

    /* The byte before the aligned address holds the offset from the block's start. */
    const size_t skip = TARN_ALIGNMENT - (uintptr_t)block % TARN_ALIGNMENT;
    block[skip - 1] = (unsigned char)skip;
    return block + skip;
}

void tarn_release(const tarn_runtime *runtime, void *memory)
{
    if (!memory)
        return;
    unsigned char *aligned = memory;
    unsigned char *block = aligned - aligned[-1];
    if (runtime->allocator.release)
        runtime->allocator.release(block, runtime->allocator.context);
    else
        free(block);
}

void *tarn_grow_array(const tarn_runtime *runtime, void *array, size_t size, size_t *capacity,
                      size_t wanted)
{
    const size_t count = wanted > *capacity + *capacity / 2 ? wanted : *capacity + *capacity / 2;
    void *grown = wanted > *capacity ? tarn_allocate(runtime, count, size) : NULL;
    if (!grown)
        return array;
    if (array)
        memcpy(grown, array, *capacity * size);
    tarn_release(runtime, array);
    *capacity = count;
    return grown;
}

int tarn_pieces_for(const tarn_runtime *runtime, size_t work)
{
    const size_t max_pieces = work / MIN_WORK_PER_PIECE;
    const int workers = runtime->tasks.workers;
    return max_pieces < (size_t)workers ? tarn_max((int)max_pieces, 1) : workers;
}

void tarn_parallel_for(const tarn_runtime *runtime, tarn_task *task, void *job, int count)
{
    assert(count >= 0);
    if (count > 1 && runtime->tasks.workers > 1) {
        runtime->tasks.parallel_for(task, job, (size_t)count, runtime->tasks.context);
        return;
    }
    for (int i = 0; i < count; i++)
        task(job, (size_t)i);
}
