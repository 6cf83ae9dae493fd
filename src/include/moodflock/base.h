/* What every other header needs: the version, statuses and errors.
 *
 * Rules that hold for the whole API:
 *  - A call that can fail returns an mf_status and describes the failure in `error`, which may
 *    be NULL. A failed call changes nothing. The library never prints, exits or aborts.
 *  - An options struct, called a def, is filled by mf_x_def_init(&def, sizeof def) and then edited.
 *    A struct that the library fills is passed with its size or stride. A size that is too small,
 *    such as that of a pointer, is an error, or gives a count of 0 where a call returns a count.
 *  - The comment on a member of a def starts with its default value.
 *  - A call that fills an array returns how many it wrote. Given a bad argument, it writes none.
 *  - Strings and arrays are copied; the library keeps no pointer to them.
 *  - One thread at a time uses a world. Different worlds share nothing.
 *  - Lengths are world units, y points down, speeds are per second, and angles are degrees
 *    from +x toward +y. */
#ifndef MOODFLOCK_BASE_H
#define MOODFLOCK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define MF_BEGIN_C extern "C" {
#define MF_END_C }
#else
#define MF_BEGIN_C
#define MF_END_C
#endif

#if defined(_WIN32) && defined(MF_BUILDING_SHARED)
#define MF_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MF_API __attribute__((visibility("default")))
#else
#define MF_API
#endif

MF_BEGIN_C

#define MF_VERSION "2.0.0"

/* This number rises whenever a release gives other results for the same input. */
#define MF_SIMULATION_VERSION 2

/* The value of an optional number that was not given. For an array, give all of its values or none.
 * Only the values for own emotions may be left out of an array that is given. */
#define MF_UNSET (-1e30F)

/* The longest name of a group, zone or obstacle, in characters and in bytes of UTF-8. */
#define MF_MAX_NAME_CHARACTERS 63
#define MF_MAX_NAME 252

typedef enum mf_status {
    MF_OK = 0,
    MF_ERROR_INVALID = 1,     /* a value or a file's content is not allowed */
    MF_ERROR_NOT_FOUND = 2,   /* no such id, name, setting or file */
    MF_ERROR_LIMIT = 3,       /* beyond one of the documented limits */
    MF_ERROR_MEMORY = 4,      /* the allocator failed */
    MF_ERROR_UNSUPPORTED = 5, /* this processor, build or version cannot do it */
    MF_ERROR_IO = 6           /* reading or writing failed */
} mf_status;

typedef struct mf_error {
    mf_status status;
    char message[1020]; /* one line: the field, its value and what is allowed */
} mf_error;

typedef struct mf_world mf_world;

/* Returns the MF_VERSION of the library that is linked. */
MF_API const char *mf_version(void);

MF_END_C
#endif
