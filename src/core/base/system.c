#include "base/system.h"

#include "moodflock/world.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

uint32_t mf_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    if (count < 1)
        return 1;
    return count > MF_MAX_THREADS ? MF_MAX_THREADS : (uint32_t)count;
}

double mf_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
