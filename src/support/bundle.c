/* Looks for the bundle beside the program, beside the library, and in the install prefix. */
#include "support/bundle.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* Returns the path of the running program or of this shared library. The caller frees it. */
static char *own_file(bool library)
{
    static const char anchor = 0;
    Dl_info found;
    if (library)
        return dladdr(&anchor, &found) ? realpath(found.dli_fname, NULL) : NULL;
#ifdef __APPLE__
    char link[PATH_MAX];
    uint32_t size = sizeof link;
    return _NSGetExecutablePath(link, &size) == 0 ? realpath(link, NULL) : NULL;
#else
    return realpath("/proc/self/exe", NULL);
#endif
}

static bool is_readable(const mf_text *path)
{
    return path->size > 0 && !path->failed && access(path->bytes, R_OK) == 0;
}

/* A library may be in lib/ or in a subfolder of it, so its search goes one level higher. */
static bool search_parent_folders(bool library, const char *inside, mf_text *path)
{
    char *file = own_file(library);
    for (int up = 1; file && up <= 2 + library && strrchr(file, '/') && !is_readable(path); up++) {
        *strrchr(file, '/') = '\0';
        path->size = 0;
        if (up > 1)
            mf_text_print(path, "%s/share/moodflock/%s", file, inside);
    }
    free(file);
    return is_readable(path);
}

mf_status mf_bundle_path(const char *inside, mf_text *path, mf_error *error)
{
    const char *chosen = getenv("MOODFLOCK_DATA");
    bool is_chosen = chosen && *chosen;
    if (is_chosen || !(search_parent_folders(false, inside, path) ||
                       search_parent_folders(true, inside, path))) {
        path->size = 0;
        mf_text_print(path, "%s/%s", is_chosen ? chosen : MF_INSTALLED_BUNDLE, inside);
    }
    if (path->failed)
        return MF_FAIL_MEMORY(error);
    if (!is_readable(path))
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

mf_status mf_locate_model(const char *name, const char *file, mf_text *path, mf_error *error)
{
    const char *bundled = mf_bundled_model(name);
    struct stat found;
    if ((bundled || strcmp(name, "exact") == 0) && stat(file, &found) == 0 &&
        S_ISREG(found.st_mode))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "there are two models called %s, the built-in one and the file %s; write "
                       "./%s for the file, or rename it to use the built-in one",
                       name, file, name);
    if (bundled)
        return mf_bundle_path(bundled, path, error);
    mf_text_print(path, "%s", file);
    return path->failed ? MF_FAIL_MEMORY(error) : MF_OK;
}
