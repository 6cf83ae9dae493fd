/* Filling in an mf_error. */
#ifndef MF_BASE_ERROR_H
#define MF_BASE_ERROR_H

#include "base/compiler.h"
#include "moodflock/base.h"

void mf_error_write(mf_error *error, mf_status status, const char *format, ...) MF_PRINTF(3, 4);

/* Puts text in front of the message: where the fault was found. */
void mf_error_prefix(mf_error *error, const char *format, ...) MF_PRINTF(2, 3);

/* Puts text after the message: a hint. */
void mf_error_append(mf_error *error, const char *format, ...) MF_PRINTF(2, 3);

/* Fills in an error and evaluates to its status. It is a macro so that analyzers see the value. */
#define MF_FAIL(error, status, ...)                                                                \
    (mf_error_write(error, status, __VA_ARGS__), (mf_status)(status))

#define MF_FAIL_MEMORY(error) MF_FAIL(error, MF_ERROR_MEMORY, "out of memory")

/* Returns from the calling function if `call` fails. */
#define MF_TRY(call)                                                                               \
    do {                                                                                           \
        mf_status tried = (call);                                                                  \
        if (tried != MF_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* Returns an error that names an argument which is NULL. */
#define MF_REQUIRE(argument, error)                                                                \
    do {                                                                                           \
        if (!(argument))                                                                           \
            return MF_FAIL(error, MF_ERROR_INVALID, "%s: %s is NULL", __func__, #argument);        \
    } while (0)

#endif
