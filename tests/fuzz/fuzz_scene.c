#include "fuzz.h"
#include "moodflock/moodflock.h"
#include "moodflock/scene.h"

#include <math.h>

#define MAX_AGENTS 200

/* A scene may ask for millions of agents. It is then told that there is no memory. */
static void *allocate_little(size_t size, void *context)
{
    (void)context;
    return size <= 400000 ? malloc(size) : NULL;
}

static void release(void *memory, void *context)
{
    (void)context;
    free(memory);
}

static void run(mf_world *world)
{
    mf_error error = {0};
    for (int tick = 0; tick < 4 && mf_world_agent_count(world) <= MAX_AGENTS; tick++)
        worked(mf_world_step(world, &error), &error);
    mf_agent_state agents[MAX_AGENTS];
    uint32_t count = mf_world_read_agents(world, agents, MAX_AGENTS, sizeof *agents);
    for (uint32_t i = 0; i < count; i++)
        require(isfinite(agents[i].position[0] + agents[i].position[1] + agents[i].velocity[0] +
                         agents[i].velocity[1]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mf_world_def machine;
    mf_world_def_init(&machine, sizeof machine);
    machine.threads = 1;
    machine.allocate = allocate_little;
    machine.release = release;
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    def.world = &machine;
    def.predictor = "exact"; /* so that no input opens a file */

    mf_error error = {0};
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    if (worked(mf_scene_parse((const char *)data, size, "fuzz", &scene, &error), &error) &&
        worked(mf_scene_build(scene, &def, &world, &error), &error))
        run(world);
    mf_world_destroy(world);
    mf_scene_destroy(scene);
    return 0;
}
