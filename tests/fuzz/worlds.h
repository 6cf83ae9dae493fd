/* What the targets that make worlds share. */
#ifndef MF_TESTS_FUZZ_WORLDS_H
#define MF_TESTS_FUZZ_WORLDS_H

#include "base/file_header.h"
#include "fuzz.h"
#include "moodflock/moodflock.h"

#include <math.h>
#include <string.h>

#define MAX_AGENTS 200

/* An input may ask for millions of agents. It is then told that there is no memory. */
static inline void *allocate_little(size_t size, void *context)
{
    (void)context;
    return size <= 2000000 ? malloc(size) : NULL;
}

static inline void release(void *memory, void *context)
{
    (void)context;
    free(memory);
}

static inline mf_world_def small_machine(void)
{
    mf_world_def machine;
    mf_world_def_init(&machine, sizeof machine);
    machine.threads = 1;
    machine.allocate = allocate_little;
    machine.release = release;
    return machine;
}

static inline void inspect(mf_world *world)
{
    mf_agent_state agents[MAX_AGENTS];
    uint32_t count = mf_world_read_agents(world, agents, MAX_AGENTS, sizeof *agents);
    for (const mf_agent_state *a = agents; a < agents + count; a++) {
        float route[16];
        mf_agent_read_route(world, a->id, route, 8);
        require(isfinite(a->position[0] + a->position[1] + a->velocity[0] + a->velocity[1]) &&
                mf_role_name(a->role) && mf_state_name(a->state) && mf_cause_name(a->cause));
    }
}

static inline void run(mf_world *world)
{
    mf_error error = {0};
    for (int tick = 0;
         tick < 4 &&
         mf_world_agent_count(world) + mf_world_scheduled_agent_count(world) <= MAX_AGENTS;
         tick++)
        worked(mf_world_step(world, &error), &error);
    inspect(world);
}

/* A copy, to be freed, with the right checksum, or the fuzzer would never get past that. */
static inline uint8_t *stamped(const uint8_t *data, size_t size)
{
    uint8_t *copy = malloc(size + 1);
    require(copy);
    memcpy(copy, data, size);
    if (size >= MF_HEADER_SIZE)
        mf_stamp_header(copy, size);
    return copy;
}

#endif
