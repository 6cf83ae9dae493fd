#include "base/cgroup.h"

#include <limits.h>

#ifdef __linux__

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TEXT_SIZE 4096

/* A file that cannot be read gives empty text. */
static void read_small_file(const char *folder, const char *name, char text[TEXT_SIZE])
{
    char path[2 * TEXT_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, text, TEXT_SIZE - 1);
    text[size > 0 ? size : 0] = '\0';
    if (file >= 0)
        close(file);
}

/* Version 2 of cgroups has both numbers in one file. No limit is written as "max" or -1. */
static long quota_in(const char *folder, bool is_version_2)
{
    char text[TEXT_SIZE];
    char *rest = NULL;
    read_small_file(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", text);
    long quota = strtol(text, &rest, 10);
    if (!is_version_2) {
        read_small_file(folder, "cpu.cfs_period_us", text);
        rest = text;
    }
    long period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? (quota - 1) / period + 1 : LONG_MAX;
}

/* A group is also bound by the quotas of all its ancestors. */
static long least_quota_from(const char *root, const char *group, bool is_version_2)
{
    char folder[TEXT_SIZE];
    (void)snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, is_version_2 ? "" : "/cpu");
    size_t mount = strlen(folder);
    (void)snprintf(folder + mount, sizeof folder - mount, "%s", group);
    long least = LONG_MAX;
    for (char *end = strchr(folder, '\0'); end; end = strrchr(folder + mount, '/')) {
        *end = '\0';
        long quota = quota_in(folder, is_version_2);
        least = quota < least ? quota : least;
    }
    return least;
}

/* Each line is "number:controllers:group". Version 2 names no controllers. */
long mf_processor_quota(const char *root)
{
    char text[TEXT_SIZE];
    read_small_file(root, "proc/self/cgroup", text);
    long least = LONG_MAX;
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *controllers = strchr(line, ':');
        char *colon = controllers ? strchr(controllers + 1, ':') : NULL;
        if (!colon)
            continue;
        *controllers = *colon = ',';
        const char *cpu = strstr(controllers, ",cpu,");
        bool is_version_2 = colon == controllers + 1;
        long quota = is_version_2 || (cpu && cpu < colon)
                         ? least_quota_from(root, colon + 1, is_version_2)
                         : LONG_MAX;
        least = quota < least ? quota : least;
    }
    return least;
}

#else

long mf_processor_quota(const char *root)
{
    (void)root;
    return LONG_MAX;
}

#endif
