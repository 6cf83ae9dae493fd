/* Writes the window's files, either several at once or under a name that no file has yet. */
#ifndef MF_APP_GUI_OUTPUTS_H
#define MF_APP_GUI_OUTPUTS_H

#include "app/gui/fixed_string.h"
#include "base/error.h"

#define MAX_OUTPUTS 3

typedef struct output {
    const char *path;
    const void *bytes;
    size_t size;
} output;

/* Replaces all the files, or none if any cannot be written. */
mf_status outputs_write_all(const output *outputs, size_t count, mf_error *error);

/* Returns the first of NAME.EXT, NAME-2.EXT and so on that no file has and that is not in
 * `reserved`, a list that ends with NULL. */
fixed_string outputs_find_free_name(const char *wanted, const char *const *reserved);

/* Finds a free name and creates an empty file there, so that no other program can take it. */
mf_status outputs_claim_name(const char *wanted, const char *const *reserved, fixed_string *name,
                             mf_error *error);

/* Claims a free name based on the output's path, and writes the output there. */
mf_status outputs_write_new(output wanted, const char *const *reserved, fixed_string *name,
                            mf_error *error);

#endif
