#include "sim/pedpy.h"

#include "base/error.h"
#include "moodflock/moodflock.h"

#include <inttypes.h>
#include <stdlib.h>

void pedpy_write_header(const mf_world *world, uint64_t every, FILE *file)
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    (void)fprintf(file, "# framerate: %.9g\n# id frame x/m y/m z/m\n",
                  (double)def.tick_rate / (double)every);
}

static int by_id(const void *first, const void *second)
{
    mf_agent_id a = ((const mf_pose *)first)->id;
    mf_agent_id b = ((const mf_pose *)second)->id;
    return (a > b) - (a < b);
}

mf_status pedpy_write_frame(const mf_world *world, uint64_t every, FILE *file, mf_error *error)
{
    uint32_t count = mf_world_agent_count(world);
    mf_pose *poses = calloc((size_t)count + 1, sizeof *poses);
    if (!poses)
        return MF_FAIL_MEMORY(error);
    mf_world_read_poses(world, poses, count, sizeof *poses);
    qsort(poses, count, sizeof *poses, by_id);
    for (const mf_pose *pose = poses; pose < poses + count; pose++)
        (void)fprintf(file, "%u %" PRIu64 " %.9g %.9g 0\n", pose->id, mf_world_tick(world) / every,
                      (double)pose->position[0], (double)pose->position[1]);
    free(poses);
    return MF_OK;
}
