/* Finding which file or descriptor a path refers to, through any symbolic links. */
#ifndef MF_SUPPORT_PATHS_H
#define MF_SUPPORT_PATHS_H

#include "support/text.h"

#include <stdbool.h>
#include <sys/stat.h>

/* Returns the absolute path of the file that writing to `path` would change or create, even through
 * a dangling link. The caller frees it. On failure returns NULL and sets errno. */
char *mf_resolve_path(const char *path);

/* The open descriptor of this process that an output's path stands for, or -1. That is 1 for "-",
 * 2 for /dev/stderr, N for /dev/fd/N, and 1 or 2 for a file that the shell has redirected it to. */
int mf_output_descriptor(const char *path);

/* Whether two paths lead to one regular file, or would once it exists. `second` may be NULL. */
bool mf_same_file(const char *first, const char *second);

static inline bool mf_same_inode(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/* Returns the path of the file that a scene at the path `scene` calls `name`. Free the result. */
mf_text mf_path_beside(const char *scene, const char *name);

/* Tells one version of a file from the next. */
typedef struct mf_file_stamp {
    int64_t seconds, nanoseconds, size, inode;
} mf_file_stamp;

/* Returns zeros for anything but a regular file. */
mf_file_stamp mf_stamp_of(const char *path);

bool mf_same_stamp(mf_file_stamp first, mf_file_stamp second);

#endif
