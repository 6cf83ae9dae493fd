#include "harness/worlds.h"

mf_world_def default_world(void)
{
    mf_world_def def;
    mf_world_def_init(&def, sizeof def);
    return def;
}

mf_world_def dynamic_world(void)
{
    mf_world_def def = default_world();
    def.score_mode = MF_SCORES_DYNAMIC;
    return def;
}

mf_stimulus_def default_stimulus(float x, float y, float radius)
{
    mf_stimulus_def def;
    mf_stimulus_def_init(&def, sizeof def);
    def.position[0] = x;
    def.position[1] = y;
    def.radius = radius;
    return def;
}

mf_group_def default_group(void)
{
    mf_group_def def;
    mf_group_def_init(&def, sizeof def);
    return def;
}

mf_spawn_def default_spawn(void)
{
    mf_spawn_def def;
    mf_spawn_def_init(&def, sizeof def);
    return def;
}

mf_group_def idle_group(void)
{
    mf_group_def def = default_group();
    def.separation = def.alignment = def.cohesion = def.wander = 0;
    return def;
}

static void *allocate_from(size_t size, void *context)
{
    counting_allocator *l = context;
    if (++l->calls == l->failing_call)
        return NULL;
    l->live++;
    return malloc(size);
}

static void release_to(void *memory, void *context)
{
    ((counting_allocator *)context)->live--;
    free(memory);
}

mf_world_def world_on(counting_allocator *l)
{
    mf_world_def def = default_world();
    def.allocate = allocate_from;
    def.release = release_to;
    def.allocator_context = l;
    return def;
}

mf_world *world_with(mf_world_def def, mf_group_def group)
{
    mf_world *world = NULL;
    assert_ok(mf_world_create(&def, &world, &fault));
    assert_ok(mf_group_add(world, &group, NULL, &fault));
    return world;
}

mf_agent_id place(mf_world *world, mf_group_id group, float x, float y, float heading)
{
    mf_spawn_def def = default_spawn();
    def.group = group;
    def.position[0] = x;
    def.position[1] = y;
    def.heading = heading;
    mf_agent_id id = MF_NO_AGENT;
    assert_ok(mf_agent_spawn(world, &def, &id, &fault));
    return id;
}

void scatter(mf_world *world, mf_group_id group, int32_t count)
{
    mf_spawn_def def = default_spawn();
    def.group = group;
    def.count = count;
    assert_ok(mf_agent_spawn(world, &def, NULL, &fault));
}

mf_zone_id add_zone(mf_world *world, float x, float y, float radius, mf_emotion emotion)
{
    mf_zone_def def;
    mf_zone_def_init(&def, sizeof def);
    def.position[0] = x;
    def.position[1] = y;
    def.radius = radius;
    def.emotion = emotion;
    mf_zone_id id = 0;
    assert_ok(mf_zone_add(world, &def, &id, &fault));
    return id;
}

void set_value(mf_world *world, const char *path, double value)
{
    assert_ok(mf_world_set_setting(world, path, &value, 1, &fault));
}

void run_ticks(mf_world *world, int ticks)
{
    for (int tick = 0; tick < ticks; tick++)
        assert_ok(mf_world_step(world, &fault));
}

void give_scores(mf_world *world, mf_agent_id id, float anger, float distress, float fear,
                 float joy)
{
    assert_ok(mf_agent_set_scores(world, id, (const float[]){anger, distress, fear, joy}, &fault));
}

void stimulate(mf_world *world, float x, float y, float radius, mf_emotion emotion)
{
    mf_stimulus_def def = default_stimulus(x, y, radius);
    for (uint32_t s = 0; s < MF_MAX_EMOTIONS; s++)
        def.all_amounts[s] = s == mf_score_of(emotion) ? 100 : 0;
    assert_ok(mf_world_stimulate(world, &def, &fault));
}

mf_agent_state agent(mf_world *world, mf_agent_id id)
{
    mf_agent_state state = {0};
    assert_ok(mf_agent_get(world, id, &state, sizeof state, &fault));
    return state;
}

double speed_of(mf_agent_state state)
{
    return hypot((double)state.velocity[0], (double)state.velocity[1]);
}

double heading_of(mf_agent_state state)
{
    return atan2((double)state.direction[1], (double)state.direction[0]) * 180 / M_PI;
}

double angle_between(double first, double second)
{
    return fabs(remainder(first - second, 360));
}

double distance_in(const mf_world *world, const float from[2], const float to[2])
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    double gap[2];
    for (int axis = 0; axis < 2; axis++) {
        gap[axis] = (double)to[axis] - (double)from[axis];
        if (def.edges == MF_EDGES_WRAP)
            gap[axis] = remainder(gap[axis], (double)def.size[axis]);
    }
    return hypot(gap[0], gap[1]);
}

mf_metrics measure(const mf_world *world)
{
    mf_metrics metrics = {0};
    assert_ok(mf_world_measure(world, &metrics, 1, sizeof metrics, &fault));
    return metrics;
}
