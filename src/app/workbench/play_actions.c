/* The commands that steer the run, and leave the scene as it is. */
#include "app/workbench/actions.h"

#define MAX_SPEED_LOG2 4
#define MIN_BATCH 10U /* the fewest agents to add or remove at a time */

mf_status play_toggle_zone(command_call c)
{
    return zone_tool_toggle(&c.w->zone_tool, &c.w->sim, c.error);
}

mf_status play_hold_ground(command_call c)
{
    return squad_tool_hold(&c.w->squad_tool, &c.w->sim, c.error);
}

mf_status play_choose_emotion(command_call c)
{
    return zone_tool_choose_emotion(&c.w->sim, (mf_emotion)c.argument, c.error);
}

mf_status play_choose_next_own_emotion(command_call c)
{
    simulation *sim = &c.w->sim;
    uint32_t count = mf_world_score_count(sim->world);
    uint32_t next = mf_score_of(sim->click_emotion) + 1;
    if (count == MF_SCORE_COUNT)
        return MF_FAIL(c.error, MF_ERROR_NOT_FOUND, "this scene has no emotions of its own");
    return zone_tool_choose_emotion(
        sim, mf_emotion_of_score(next > MF_SCORE_COUNT && next < count ? next : MF_SCORE_COUNT),
        c.error);
}

mf_status play_choose_predictor(command_call c)
{
    static const char *const names[] = {"svm", "nn", "exact"};
    return sim_choose_predictor(&c.w->sim, names[c.argument], c.error);
}

/* Gives every group the next of the wide, limited and narrow fields of view. */
mf_status play_cycle_view_angle(command_call c)
{
    simulation *sim = &c.w->sim;
    float angle = sim_group(sim, 0).view_angle;
    float narrower = angle > MF_VIEW_LIMITED ? MF_VIEW_LIMITED : MF_VIEW_NARROW;
    for (mf_group_id g = 0; g < mf_world_group_count(sim->world); g++) {
        mf_group_def group = sim_group(sim, g);
        group.view_angle =
            angle > MF_VIEW_NARROW && angle <= MF_VIEW_WIDE ? narrower : MF_VIEW_WIDE;
        MF_TRY(sim_note_change(sim, mf_group_set(sim->world, g, &group, c.error)));
    }
    return MF_OK;
}

/* Adds a quarter more agents, to the largest group. Removing a fifth then undoes that. */
mf_status play_add_agents(command_call c)
{
    simulation *sim = &c.w->sim;
    MF_TRY(sim_read_agents(sim, c.error));
    uint32_t members[MF_MAX_GROUPS] = {0};
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    for (uint32_t i = 0; i < sim->agent_count; i++)
        if (++members[sim->agents[i].group] > members[spawn.group])
            spawn.group = sim->agents[i].group;
    spawn.count = (int32_t)SDL_max(sim->agent_count / 4, MIN_BATCH);
    return sim_note_change(sim, mf_agent_spawn(sim->world, &spawn, NULL, c.error));
}

static int newest_first(const void *first, const void *second)
{
    mf_agent_id a = ((const mf_agent_state *)first)->id;
    mf_agent_id b = ((const mf_agent_state *)second)->id;
    return (a < b) - (a > b);
}

mf_status play_remove_agents(command_call c)
{
    simulation *sim = &c.w->sim;
    MF_TRY(sim_read_agents(sim, c.error));
    if (sim->agent_count > 0)
        qsort(sim->agents, sim->agent_count, sizeof *sim->agents, newest_first);
    for (uint32_t i = 0; i < sim->agent_count && i < SDL_max(sim->agent_count / 5, MIN_BATCH); i++)
        MF_TRY(sim_note_change(sim, mf_agent_remove(sim->world, sim->agents[i].id, c.error)));
    return MF_OK;
}

mf_status play_toggle_pause(command_call c)
{
    c.w->sim.paused = !c.w->sim.paused;
    return MF_OK;
}

mf_status play_step(command_call c)
{
    uint64_t tick = mf_world_tick(c.w->sim.world);
    c.w->sim.paused = true;
    if (c.argument > 0)
        return sim_step(&c.w->sim, c.error);
    return tick > 0 ? sim_seek(&c.w->sim, tick - 1, c.error) : MF_OK;
}

mf_status play_change_speed(command_call c)
{
    int wanted = c.w->sim.speed_log2 + c.argument;
    c.w->sim.speed_log2 = SDL_clamp(wanted, -MAX_SPEED_LOG2, MAX_SPEED_LOG2);
    return MF_OK;
}

mf_status play_restart(command_call c)
{
    c.w->zone_tool.held = HANDLE_NONE;
    return sim_restart(&c.w->sim, c.error);
}

mf_status play_toggle_pin(command_call c)
{
    simulation *sim = &c.w->sim;
    sim->is_pinned = !sim->is_pinned;
    sim->pinned = sim->plot_history.series;
    return workbench_show(c.w, SHOW_PLOTS, true, c.error);
}
