/* cmocka, and the assertions that it lacks. */
#ifndef TARN_TESTS_UNIT_CHECK_H
#define TARN_TESTS_UNIT_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <tarn/tarn.h>

#include <cmocka.h>

#undef fail /* the viewer has its own */

#define PI 3.14159265358979323846
#ifdef __GNUC__
#define TEST(name) static void name(void **state __attribute__((unused)))
#else
#define TEST(name) static void name(void **state)
#endif
#define assert_ok(result) assert_int_equal(result, TARN_OK)
#define assert_near(value, wanted, slack) \
    check_between(value, (double)(wanted) - (slack), (double)(wanted) + (slack), __FILE__, __LINE__)
#define assert_between(value, low, high) check_between(value, low, high, __FILE__, __LINE__)

static inline void check_between(double value, double low, double high, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%.9g is not from %.9g to %.9g\n", value, low, high);
    _fail(file, line);
}

/* How many trials to run: more under ./dev soak. */
static inline int trials(int usual, int soaking)
{
    return getenv("TARN_SOAK") ? soaking : usual;
}

/* Zeroed memory for a test, which can't go on without it. */
static inline void *must_allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        abort();
    return memory;
}

/* Pieces that are independent give the same result in any order. This runs them last to first. */
static inline void backwards_for(tarn_task *task, void *job, size_t count, void *calls)
{
    if (calls)
        ++*(int *)calls;
    while (count > 0)
        task(job, --count);
}

/* An allocator that fails at a chosen call, hands out dirty and unaligned memory, and counts. */
struct ledger {
    int fail_at;
    int calls;
    int held;
    size_t bytes; /* of all the calls */
};

static inline void *ledger_allocate(size_t bytes, void *context)
{
    struct ledger *ledger = context;
    if (++ledger->calls == ledger->fail_at)
        return NULL;
    ledger->held++;
    ledger->bytes += bytes;
    return (char *)memset(must_allocate(bytes + 1, 1), 0xFF, bytes + 1) + 1;
}

static inline void ledger_release(void *memory, void *context)
{
    ((struct ledger *)context)->held--;
    free((char *)memory - 1);
}

static inline tarn_runtime ledger_runtime(struct ledger *ledger)
{
    return (tarn_runtime){.allocator = {ledger_allocate, ledger_release, ledger}};
}

#endif
