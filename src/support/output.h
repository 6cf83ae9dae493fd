/* Atomic file output: a failure or a kill never damages the file that is being replaced.
 *
 * Output goes to a temporary file, which normally is renamed over the target once it is complete.
 * It is copied into the target instead if the folder is read-only, or if a rename would lose what a
 * shell's `>` keeps: other hard links, the owner or a bind mount. Standard output ("-"), other open
 * descriptors, devices and pipes are written directly. */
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
    char *temp;       /* the temporary file's path */
    bool is_named;    /* whether that path exists yet; with O_TMPFILE it is linked last */
    bool is_copied;   /* whether the file will be copied into the target, and not renamed */
} mf_output;

/* Fails if the target cannot be written or is protected (see protect.h). Call mf_output_close
 * afterward, even on failure. */
mf_status mf_output_open(mf_output *output, const char *path, mf_error *error);

/* Syncs the data to the disk, and does every other step that could run out of space. With several
 * outputs, flush them all before committing any. */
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

/* Checks that `path` can be written, so that a program fails before long work and not after it. */
mf_status mf_check_writable(const char *path, mf_error *error);

#endif
