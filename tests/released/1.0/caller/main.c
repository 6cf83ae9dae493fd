#include "caller.h"

mf_error fault;

int make_world(void **state)
{
    DEF(mf_world_def, def);
    def.edges = MF_EDGES_WALLS;
    def.score_mode = MF_SCORES_DYNAMIC;
    mf_world *world = NULL;
    assert_ok(mf_world_create(&def, &world, &fault));
    assert_int_equal(add_group(world, "birds"), BIRDS);
    *state = world;
    return 0;
}

int destroy_world(void **state)
{
    mf_world_destroy(*state);
    return 0;
}

mf_group_id add_group(mf_world *world, const char *name)
{
    DEF(mf_group_def, def);
    def.name = name;
    mf_group_id group = MF_NO_GROUP;
    assert_ok(mf_group_add(world, &def, &group, &fault));
    return group;
}

mf_agent_id add_agent(mf_world *world, mf_group_id group, float x, float y)
{
    DEF(mf_spawn_def, def);
    def.group = group;
    def.position[0] = x;
    def.position[1] = y;
    def.heading = 0;
    mf_agent_id agent = MF_NO_AGENT;
    assert_ok(mf_agent_spawn(world, &def, &agent, &fault));
    return agent;
}

mf_agent_state agent_of(mf_world *world, mf_agent_id agent)
{
    mf_agent_state state;
    assert_ok(mf_agent_get(world, agent, &state, sizeof state, &fault));
    return state;
}

void run(mf_world *world, int ticks)
{
    for (int t = 0; t < ticks; t++)
        assert_ok(mf_world_step(world, &fault));
}

mf_event wait_for(mf_world *world, mf_event_type type)
{
    mf_event event = {0};
    for (int t = 0; t < 1200; t++) {
        while (mf_world_poll_events(world, &event, 1, sizeof event))
            if (event.type == type)
                return event;
        run(world, 1);
    }
    fail_msg("no event \"%s\" came", mf_event_name(type));
    return event;
}

int main(void)
{
    return test_worlds() + test_agents() + test_roles() + test_records() + test_learning() != 0;
}
