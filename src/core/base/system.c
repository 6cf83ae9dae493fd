#include "base/system.h"

#include "moodflock/world.h"

#ifdef _WIN32
#include "base/threads.h"

static long count_processors(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (long)system.dwNumberOfProcessors;
}

double mf_seconds(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return (double)count.QuadPart / (double)per_second.QuadPart;
}
#else
#include <sched.h>
#include <time.h>
#include <unistd.h>

static long count_processors(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

double mf_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

uint32_t mf_processor_count(void)
{
    long count = count_processors();
    if (count < 1)
        return 1;
    return count > MF_MAX_THREADS ? MF_MAX_THREADS : (uint32_t)count;
}
