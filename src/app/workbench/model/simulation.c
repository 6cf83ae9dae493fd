#include "app/workbench/model/simulation.h"

#include "base/error.h"
#include "cli/models.h"
#include "support/input.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ALWAYS_PLOTTED 20000U /* agents */

void sim_close(simulation *p)
{
    history_clear(&p->history);
    run_end(&p->run);
    run_plan_free(&p->plan);
    free(p->agents);
    free(p->poses);
    free(p->obstacles);
    models_forget();
}

mf_status sim_restart(simulation *p, mf_error *error)
{
    run fresh;
    mf_status status = run_start(&p->plan, &fresh, error);
    p->plan.is_quiet = true; /* a restart or an edit does not repeat the scene's warnings */
    if (status == MF_OK)
        status = recorder_continue_with(p->recorder, fresh.world, error);
    if (status == MF_OK && !p->recorder->world) {
        run old = p->run;
        p->run = fresh;
        fresh = old;
    }
    run_end(&fresh);
    MF_TRY(status);
    p->world = p->run.world;
    sim_name_predictor(p, p->plan.predictor);
    p->zone = MF_NO_ZONE;
    p->click_emotion = MF_FEAR;
    p->ripple_count = 0;
    history_clear(&p->history);
    memset(&p->plot_history, 0, sizeof p->plot_history);
    mf_world_read_zones(p->world, &p->zone, 1);
    return sim_read_agents(p, error);
}

mf_status sim_switch(simulation *p, mf_scene *scene, mf_error *error)
{
    mf_scene *old = p->plan.scene;
    p->plan.scene = scene;
    p->plan.is_quiet = false;
    mf_status status = sim_restart(p, error);
    if (status != MF_OK)
        p->plan.scene = old;
    mf_scene_destroy(status == MF_OK ? old : scene);
    return status;
}

mf_status sim_read_poses(simulation *p, mf_error *error)
{
    uint32_t count = mf_world_agent_count(p->world);
    if (count > p->pose_capacity) {
        mf_pose *poses = realloc(p->poses, count * sizeof *poses);
        if (!poses)
            return MF_FAIL_MEMORY(error);
        p->poses = poses;
        p->pose_capacity = count;
    }
    p->pose_count = mf_world_read_poses(p->world, p->poses, count, sizeof *p->poses);
    p->agent_count = 0;
    count = mf_world_obstacle_count(p->world);
    if (count > p->obstacle_count) {
        mf_obstacle_id *obstacles = realloc(p->obstacles, count * sizeof *obstacles);
        if (!obstacles)
            return MF_FAIL_MEMORY(error);
        p->obstacles = obstacles;
    }
    p->obstacle_count = mf_world_read_obstacles(p->world, p->obstacles, count);
    mf_world_get_def(p->world, &p->settings, sizeof p->settings);
    return MF_OK;
}

static mf_status reserve_agents(simulation *p, uint32_t count, mf_error *error)
{
    if (count <= p->agent_capacity)
        return MF_OK;
    count += p->agent_capacity / 2;
    mf_agent_state *agents = realloc(p->agents, count * sizeof *agents);
    if (!agents)
        return MF_FAIL_MEMORY(error);
    p->agents = agents;
    p->agent_capacity = count;
    return MF_OK;
}

mf_status sim_read_agent(simulation *p, mf_agent_id agent, mf_error *error)
{
    MF_TRY(reserve_agents(p, p->agent_count + 1, error));
    MF_TRY(mf_agent_get(p->world, agent, &p->agents[p->agent_count], sizeof *p->agents, error));
    p->agent_count++;
    return MF_OK;
}

mf_status sim_read_agents(simulation *p, mf_error *error)
{
    MF_TRY(sim_read_poses(p, error));
    MF_TRY(reserve_agents(p, p->pose_count, error));
    p->agent_count = mf_world_read_agents(p->world, p->agents, p->pose_count, sizeof *p->agents);
    return MF_OK;
}

void sim_add_ripple(simulation *p, const mf_stimulus_def *stimulus)
{
    p->ripples[p->ripple_count++ % SIM_RIPPLES] = (ripple){*stimulus, mf_world_tick(p->world)};
}

static mf_status restore_checkpoint(simulation *p, const checkpoint *m, mf_error *error)
{
    return m ? recorder_restore(p->recorder, p->world, m->bytes, m->size, error) : MF_OK;
}

mf_status sim_step(simulation *p, mf_error *error)
{
    if (!p->run.replay)
        history_save(&p->history, p->world);
    MF_TRY(recorder_make_room(p->recorder, 0, error));
    MF_TRY(run_step(&p->run, error));
    mf_world_clear_events(p->world);
    mf_stimulus_def stimuli[SIM_RIPPLES];
    uint32_t count = mf_world_read_stimuli(p->world, stimuli, SIM_RIPPLES, sizeof *stimuli);
    for (uint32_t i = 0; i < count; i++)
        sim_add_ripple(p, &stimuli[i]);
    MF_TRY(restore_checkpoint(p, history_after_step(&p->history, p->world), error));
    if (mf_world_agent_count(p->world) > MAX_ALWAYS_PLOTTED && !p->wants_plots)
        return MF_OK;
    MF_TRY(sim_read_poses(p, error));
    plot_history_add(&p->plot_history, mf_world_tick(p->world), p->poses, p->pose_count);
    return MF_OK;
}

mf_status sim_seek(simulation *p, uint64_t tick, mf_error *error)
{
    p->paused = true;
    if (!p->run.replay)
        history_save(&p->history, p->world);
    uint64_t earliest = history_earliest(&p->history, p->world);
    tick = tick < p->history.latest ? tick : p->history.latest;
    tick = tick > earliest ? tick : earliest;
    p->ripple_count = 0;
    MF_TRY(restore_checkpoint(p, history_nearest(&p->history, p->world, tick), error));
    while (mf_world_tick(p->world) < tick && !p->run.replay)
        MF_TRY(sim_step(p, error));
    return sim_read_agents(p, error);
}

mf_status sim_note_change(simulation *p, mf_status status)
{
    if (status == MF_OK)
        history_note_change(&p->history, p->world);
    (void)recorder_make_room(p->recorder, 0, NULL); /* the next step reports a failure */
    return status;
}

bool sim_is_dynamic(const simulation *p)
{
    return p->settings.score_mode == MF_SCORES_DYNAMIC;
}

uint32_t sim_color(const simulation *p, mf_group_id group, mf_emotion emotion)
{
    mf_effect_def effect;
    if (mf_group_get_effect(p->world, group, emotion, &effect, sizeof effect, NULL) != MF_OK)
        mf_effect_def_init(&effect, sizeof effect);
    return effect.color;
}

void sim_name_predictor(simulation *p, const char *path)
{
    (void)snprintf(p->chosen_predictor, sizeof p->chosen_predictor, "%s",
                   path ? mf_base_name(path) : "");
}

const char *sim_predictor_name(const simulation *p, mf_group_id group)
{
    static const char *const built_in[][2] = {
        {"svm", "SVM"}, {"nn", "neural network"}, {"exact", "highest score"}};
    if (!p->chosen_predictor[0] && !p->plan.scene)
        return "as saved";
    const char *name =
        p->chosen_predictor[0] ? p->chosen_predictor : mf_scene_predictor(p->plan.scene, group);
    for (size_t i = 0; i < MF_COUNT_OF(built_in); i++)
        if (strcmp(name, built_in[i][0]) == 0)
            return built_in[i][1];
    return mf_base_name(name);
}

point sim_delta(const simulation *p, point from, point to)
{
    point offset = {to.x - from.x, to.y - from.y};
    if (p->settings.edges != MF_EDGES_WRAP)
        return offset;
    return (point){remainderf(offset.x, p->settings.size[0]),
                   remainderf(offset.y, p->settings.size[1])};
}
