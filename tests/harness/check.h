/* cmocka, with assertions for statuses, messages and real numbers. */
#ifndef MF_TESTS_CHECK_H
#define MF_TESTS_CHECK_H

#include "base/compiler.h"
#include "moodflock/moodflock.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* SEED_DIVISOR divides the seeds of long trials. It is 1, and 5 under the sanitizers, which are
 * slow. */

/* Tests take no state. */
#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        name##_body();                                                                             \
    }                                                                                              \
    static void name##_body(void)

/* Calls under test report here. */
extern mf_error fault;

#define assert_ok(call) check_ok(call, __FILE__, __LINE__)
#define assert_fails(call, status, words) check_fails(call, status, words, __FILE__, __LINE__)
#define assert_contains(text, words) check_contains(text, words, __FILE__, __LINE__)
#define assert_between(value, low, high)                                                           \
    check_between((double)(value), (double)(low), (double)(high), __FILE__, __LINE__)
#define assert_near(value, wanted, tolerance)                                                      \
    assert_between(value, (double)(wanted) - (tolerance), (double)(wanted) + (tolerance))

/* A call that finds no memory must say so, and work when it is tried again. */
#define RETRYING(call)                                                                             \
    for (mf_status status; (status = (call)) != MF_OK;)                                            \
    assert_fails(status, MF_ERROR_MEMORY, "out of memory")

void check_ok(mf_status status, const char *file, int line);
void check_fails(mf_status status, mf_status wanted, const char *words, const char *file, int line);
void check_contains(const char *text, const char *words, const char *file, int line);
void check_between(double value, double low, double high, const char *file, int line);

/* Zeroed memory; the test ends if there is none. */
void *must_allocate(size_t count, size_t size);

/* A seeded random number generator, for property tests. */
typedef struct rng {
    uint64_t state;
} rng;

uint32_t roll(rng *d, uint32_t sides);
float roll_between(rng *d, float low, float high);

#endif
