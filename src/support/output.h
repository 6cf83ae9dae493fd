/* Writing files so that a failure or a kill never damages the old one.
 *
 * Output goes to a draft, which takes the target's place once it is whole. Normally the draft is
 * renamed over the target. Where that would lose what a shell's `>` keeps (other hard links, the
 * owner, a bind mount), or the folder cannot be written, the draft is copied into the target.
 * Standard output ("-"), other open descriptors, devices and pipes are written directly. */
#ifndef MF_SUPPORT_OUTPUT_H
#define MF_SUPPORT_OUTPUT_H

#include "support/paths.h"
#include "support/text.h"

#include <stdio.h>

typedef struct mf_output {
    FILE *file;       /* what the caller writes to */
    const char *name; /* for messages; the caller's path must outlive the output */
    char *target;     /* NULL when writing directly */
    FILE *existing;   /* the target, open and untouched; NULL if it does not exist yet */
    char *temp;       /* where the file waits for its rename */
    bool is_named;    /* whether `draft` exists; Linux lets a file have no name until it is whole */
    bool is_copied;   /* whether the draft is to be copied into the target, and not renamed */
} mf_output;

/* Fails if the target cannot be written, or is protected (see protect.h). Whether it succeeds or
 * not, end with mf_output_close. */
mf_status mf_output_open(mf_output *output, const char *path, mf_error *error);

/* Gets all that was written onto the disk, and does whatever else could fail for lack of space.
 * With several outputs, flush all before any commit. */
mf_status mf_output_flush(mf_output *output, mf_error *error);

/* Flushes, and puts the file in place of its target. */
mf_status mf_output_commit(mf_output *output, mf_error *error);

/* Frees the output. What was not committed is thrown away. */
void mf_output_close(mf_output *output);

/* Writes bytes to an open output. The error names the file. */
mf_status mf_output_write(mf_output *output, const void *bytes, size_t size, mf_error *error);

/* Opens, writes, commits and closes. */
mf_status mf_write_file(const char *path, const void *bytes, size_t size, mf_error *error);

/* The same for a text, which it frees. A text that ran out of memory is an error. */
mf_status mf_write_text(const char *path, mf_text *text, mf_error *error);

/* Whether `path` could be opened for output: to fail before long work, not after. */
mf_status mf_check_writable(const char *path, mf_error *error);

#endif
