/* Where a path leads, whatever links are on the way. */
#ifndef MF_SUPPORT_PATHS_H
#define MF_SUPPORT_PATHS_H

#include <stdbool.h>
#include <sys/stat.h>

/* The absolute path of the file that writing to `path` would change or create, to be freed. A link
 * is followed even if its target does not exist yet. NULL sets errno. */
char *mf_resolve_path(const char *path);

/* The open descriptor of this process that an output's path stands for, or -1. That is 1 for "-",
 * 2 for /dev/stderr, N for /dev/fd/N, and 1 or 2 for a file that the shell has redirected it to. */
int mf_output_descriptor(const char *path);

/* Whether two paths lead to one regular file, or would once it is written. */
bool mf_same_file(const char *first, const char *second);

static inline bool mf_same_inode(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

#endif
