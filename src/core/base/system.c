#include "base/system.h"

#include "base/cgroup.h"
#include "moodflock/world.h"

#include <stdatomic.h>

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
long mf_process_id(void)
{
    return (long)GetCurrentProcessId();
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

long mf_process_id(void)
{
    return (long)getpid();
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
    /* The quota is cached, because reading it takes several files and each default def asks for
     * it. */
    static atomic_long quota;
    if (atomic_load(&quota) == 0)
        atomic_store(&quota, mf_processor_quota(""));
    long count = count_processors();
    count = count < atomic_load(&quota) ? count : atomic_load(&quota);
    if (count < 1)
        return 1;
    return count > MF_MAX_THREADS ? MF_MAX_THREADS : (uint32_t)count;
}
