#include "files/bundle.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* The folder above the one that holds the running program, or NULL. */
static char *program_prefix(void)
{
#ifdef __APPLE__
    char link[PATH_MAX];
    uint32_t size = sizeof link;
    char *path = _NSGetExecutablePath(link, &size) == 0 ? realpath(link, NULL) : NULL;
#else
    char *path = realpath("/proc/self/exe", NULL);
#endif
    for (int up = 0; path && up < 2; up++) {
        char *slash = strrchr(path, '/');
        if (slash)
            *slash = '\0';
    }
    return path;
}

mf_status mf_bundle_path(const char *inside, mf_text *path, mf_error *error)
{
    const char *chosen = getenv("MOODFLOCK_DATA");
    if (chosen && *chosen) {
        mf_text_print(path, "%s/%s", chosen, inside);
    } else {
        char *prefix = program_prefix();
        mf_text_print(path, "%s/share/moodflock/%s", prefix ? prefix : ".", inside);
        free(prefix);
    }
    if (path->failed)
        return MF_FAIL_MEMORY(error);
    if (access(path->bytes, R_OK) != 0)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND,
                       "%s is missing; set MOODFLOCK_DATA to the folder that holds Moodflock's "
                       "data and models folders",
                       path->bytes);
    return MF_OK;
}

const char *mf_bundled_model(const char *name)
{
    if (strcmp(name, "svm") == 0)
        return "models/emotion.svm";
    return strcmp(name, "nn") == 0 ? "models/emotion.net" : NULL;
}
