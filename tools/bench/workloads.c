#include "bench/workloads.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

#define VIEW_RADIUS 50.0
#define WITHIN_VIEW 20.0 /* agents, at the start */

static mf_status create_flock(mf_world_def machine, uint32_t agents, mf_world **world,
                              mf_error *error)
{
    machine.size[0] = machine.size[1] = (float)(VIEW_RADIUS * sqrt(M_PI * agents / WITHIN_VIEW));
    MF_TRY(mf_world_create(&machine, world, error));
    mf_group_def group;
    mf_group_def_init(&group, sizeof group);
    group.view_radius = (float)VIEW_RADIUS;
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    spawn.count = (int32_t)agents;
    MF_TRY(mf_group_add(*world, &group, &spawn.group, error));
    return mf_agent_spawn(*world, &spawn, NULL, error);
}

const workload *workload_find(const char *name)
{
    static const workload workloads[] = {{"flock", 30, create_flock}};
    for (size_t i = 0; i < MF_COUNT_OF(workloads); i++)
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    return NULL;
}
