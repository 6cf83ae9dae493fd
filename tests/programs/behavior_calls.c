/* Runs the C fragments of docs/behaviors.md, each in a world of its own. */
#include <moodflock/moodflock.h>
#include <stdio.h>

static mf_world *world;
static mf_group_id group, other;
static mf_agent_id id;
static mf_error error;

static void begin(void)
{
    mf_world_def settings;
    mf_group_def def;
    mf_spawn_def spawn;
    mf_world_def_init(&settings, sizeof settings);
    mf_group_def_init(&def, sizeof def);
    mf_spawn_def_init(&spawn, sizeof spawn);
    spawn.count = 5;
    mf_world_create(&settings, &world, &error);
    mf_group_add(world, &def, &group, &error);
    mf_group_add(world, &def, &other, &error);
    mf_agent_spawn(world, &spawn, &id, &error);
}

static void end(void)
{
    mf_world_step(world, &error);
    mf_world_destroy(world);
}

int main(void)
{
#include "behavior_calls.h"
    puts(error.message);
    return error.status != MF_OK;
}
