/* Follows symbolic links one at a time, because realpath fails for a file that is not there yet. */
#include "support/paths.h"

#include "support/input.h"
#include "support/text.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_LINKS 40

/* Resolves the links among a path's folders, and leaves its last part as it is. */
static bool resolve_folder(char path[PATH_MAX])
{
    const char *name = mf_base_name(path);
    char folder[PATH_MAX];
    char real[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    errno = ENOENT;
    if (!*name || !realpath(folder, real))
        return false;
    int length = snprintf(folder, sizeof folder, "%s/%s", real[1] ? real : "", name);
    memcpy(path, folder, sizeof folder);
    errno = ENAMETOOLONG;
    return length < PATH_MAX;
}

/* The number of an entry of /dev/fd, or -1 for any other resolved path. */
static int descriptor_entry(const char *path)
{
    char entry[PATH_MAX];
    uint32_t number = 0;
    if (!mf_parse_count(mf_base_name(path), &number))
        return -1;
    (void)snprintf(entry, sizeof entry, "/dev/fd/%u", number);
    return resolve_folder(entry) && strcmp(entry, path) == 0 ? (int)number : -1;
}

/* Follows links one at a time, up to a file, a missing name or an entry of /dev/fd. */
static bool follow_links(const char *start, char path[PATH_MAX])
{
    int length = snprintf(path, PATH_MAX, "%s", start);
    for (int links = 0; links < MAX_LINKS; links++) {
        errno = ENAMETOOLONG;
        if (length >= PATH_MAX || !resolve_folder(path))
            return false;
        char link[PATH_MAX] = "";
        if (descriptor_entry(path) >= 0 || readlink(path, link, sizeof link - 1) < 0)
            return true;
        int kept = link[0] == '/' ? 0 : (int)(mf_base_name(path) - path);
        length = kept + snprintf(path + kept, (size_t)(PATH_MAX - kept), "%s", link);
    }
    errno = ELOOP;
    return false;
}

char *mf_resolve_path(const char *path)
{
    char resolved[PATH_MAX];
    return follow_links(path, resolved) ? strdup(resolved) : NULL;
}

int mf_output_descriptor(const char *path)
{
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    char resolved[PATH_MAX];
    if (follow_links(path, resolved) && descriptor_entry(resolved) >= 0)
        return descriptor_entry(resolved);
    struct stat file;
    struct stat stream;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return -1;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &stream) == 0 && mf_same_inode(&file, &stream))
            return descriptor;
    return -1;
}

bool mf_same_file(const char *first, const char *second)
{
    if (!second || strcmp(first, "-") == 0 || strcmp(second, "-") == 0)
        return false;
    struct stat one;
    struct stat other;
    if (stat(first, &one) == 0)
        return S_ISREG(one.st_mode) && stat(second, &other) == 0 && mf_same_inode(&one, &other);
    char first_path[PATH_MAX];
    char second_path[PATH_MAX];
    return follow_links(first, first_path) && follow_links(second, second_path) &&
           strcmp(first_path, second_path) == 0;
}

mf_text mf_path_beside(const char *scene, const char *name)
{
    const char *slash = name[0] != '/' ? strrchr(scene, '/') : NULL;
    size_t start = slash ? (size_t)(slash - scene) + 1 : 0;
    bool is_dash = !slash && strcmp(name, "-") == 0; /* which must not mean standard input here */
    mf_text path = {0};
    mf_text_print(&path, "%.*s%s%s", (int)start, scene, is_dash ? "./" : "", name);

    /* Backslashes become slashes, so that a scene written on Windows runs anywhere. */
    for (size_t i = start; i < path.size; i++)
        if (path.bytes[i] == '\\')
            path.bytes[i] = '/';
    return path;
}

/* The stamp uses ctime, because unlike mtime a program cannot set it back. */
mf_file_stamp mf_stamp_of(const char *path)
{
    struct stat found;
    if (stat(path, &found) != 0 || !S_ISREG(found.st_mode))
        return (mf_file_stamp){0};
#ifdef __APPLE__
    struct timespec changed = found.st_ctimespec;
#else
    struct timespec changed = found.st_ctim;
#endif
    return (mf_file_stamp){changed.tv_sec, changed.tv_nsec, found.st_size, (int64_t)found.st_ino};
}

bool mf_same_stamp(mf_file_stamp first, mf_file_stamp second)
{
    return memcmp(&first, &second, sizeof first) == 0;
}
