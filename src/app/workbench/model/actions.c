#include "app/workbench/model/actions.h"

#include "support/input.h"

#include <stdlib.h>
#include <string.h>

mf_status sim_drive(simulation *sim, point direction, mf_error *error)
{
    mf_group_id player = 0;
    if (mf_group_find(sim->world, "player", &player, NULL) != MF_OK)
        return MF_OK;
    float speed = sim_group(sim, player).speed;
    MF_TRY(sim_read_poses(sim, error));
    for (const mf_pose *pose = sim->poses; pose < sim->poses + sim->pose_count; pose++)
        if (pose->group == player)
            MF_TRY(sim_note_change(sim, mf_agent_drive(sim->world, pose->id, direction.x * speed,
                                                       direction.y * speed, error)));
    return MF_OK;
}

mf_status sim_stimulate(simulation *sim, point at, mf_error *error)
{
    mf_stimulus_def stimulus;
    mf_stimulus_def_init(&stimulus, sizeof stimulus);
    stimulus.position[0] = at.x;
    stimulus.position[1] = at.y;
    stimulus.radius = fminf(sim->settings.size[0], sim->settings.size[1]) / 10;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        stimulus.amounts[s] = MF_ANGER + s == (uint32_t)sim->click_emotion ? 100 : 0;
    MF_TRY(sim_note_change(sim, mf_world_stimulate(sim->world, &stimulus, error)));
    sim_add_ripple(sim, &stimulus);
    return MF_OK;
}

mf_status sim_raise_score(simulation *sim, const mf_agent_state *agent, mf_error *error)
{
    float scores[MF_SCORE_COUNT];
    memcpy(scores, agent->scores, sizeof scores);
    scores[sim->click_emotion - MF_ANGER] = 100;
    return sim_note_change(sim, mf_agent_set_scores(sim->world, agent->id, scores, error));
}

mf_status sim_choose_predictor(simulation *sim, const char *name, mf_error *error)
{
    MF_TRY(sim_note_change(sim, run_set_predictor(sim->world, name, error)));
    sim->predictor = formatted("%s", mf_base_name(name));
    return MF_OK;
}

mf_status sim_cycle_view_angle(simulation *sim, mf_error *error)
{
    float angle = MF_VIEW_WIDE;
    for (mf_group_id g = 0; g < mf_world_group_count(sim->world); g++) {
        mf_group_def group = sim_group(sim, g);
        if (g == 0 && group.view_angle > MF_VIEW_NARROW && group.view_angle <= MF_VIEW_WIDE)
            angle = group.view_angle > MF_VIEW_LIMITED ? MF_VIEW_LIMITED : MF_VIEW_NARROW;
        group.view_angle = angle;
        MF_TRY(sim_note_change(sim, mf_group_set(sim->world, g, &group, error)));
    }
    return MF_OK;
}

/* A quarter more and then a fifth fewer is the same crowd again. */
static uint32_t batch_size(uint32_t agents, uint32_t part)
{
    return agents / part > 10 ? agents / part : 10;
}

mf_status sim_add_agents(simulation *sim, mf_error *error)
{
    MF_TRY(sim_read_agents(sim, error));
    uint32_t members[MF_MAX_GROUPS] = {0};
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    for (uint32_t i = 0; i < sim->agent_count; i++)
        if (++members[sim->agents[i].group] > members[spawn.group])
            spawn.group = sim->agents[i].group;
    spawn.count = (int32_t)batch_size(sim->agent_count, 4);
    return sim_note_change(sim, mf_agent_spawn(sim->world, &spawn, NULL, error));
}

static int newest_first(const void *first, const void *second)
{
    mf_agent_id a = ((const mf_agent_state *)first)->id;
    mf_agent_id b = ((const mf_agent_state *)second)->id;
    return (a < b) - (a > b);
}

mf_status sim_remove_agents(simulation *sim, mf_error *error)
{
    MF_TRY(sim_read_agents(sim, error));
    if (sim->agent_count > 0)
        qsort(sim->agents, sim->agent_count, sizeof *sim->agents, newest_first);
    for (uint32_t i = 0; i < sim->agent_count && i < batch_size(sim->agent_count, 5); i++)
        MF_TRY(sim_note_change(sim, mf_agent_remove(sim->world, sim->agents[i].id, error)));
    return MF_OK;
}
