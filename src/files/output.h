/* Writing a file beside its target and renaming it, so that a failure or a kill never damages
 * the old one. Standard output ("-"), devices and pipes are written directly. */
#ifndef MF_FILES_OUTPUT_H
#define MF_FILES_OUTPUT_H

#include "base/error.h"

#include <stdio.h>

typedef struct mf_output {
    FILE *file;
    const char *name; /* for messages; the caller's path must outlive the output */
    char *target;     /* NULL when writing directly */
    char *draft;      /* where the file waits for its rename */
    bool is_named;    /* whether `draft` exists; Linux lets a file have no name until it is whole */
} mf_output;

/* Whether it succeeds or not, end with mf_output_close. */
mf_status mf_output_open(mf_output *output, const char *path, mf_error *error);

/* Gets all that was written onto the disk. With several outputs, flush all before any commit. */
mf_status mf_output_flush(mf_output *output, mf_error *error);

/* Flushes, and puts the file in place of its target. */
mf_status mf_output_commit(mf_output *output, mf_error *error);

/* Frees the output. What was not committed is thrown away. */
void mf_output_close(mf_output *output);

/* All of the above for bytes that are at hand. */
mf_status mf_write_file(const char *path, const void *bytes, size_t size, mf_error *error);

/* Whether `path` could be opened for output: to fail before long work, not after. */
mf_status mf_check_writable(const char *path, mf_error *error);

/* Whether two paths lead to one regular file, or would once it is written. */
bool mf_same_file(const char *first, const char *second);

#endif
