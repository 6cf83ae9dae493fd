/* Starts, steps and rewinds the run, and copies from the world what the window draws. */
#include "app/workbench/model/simulation.h"

#include "cli/models.h"
#include "support/input.h"

#include <stdlib.h>
#include <string.h>

#define EVENT_TYPES 64U
#define QUICK_WORK 1000000U       /* agents times ticks */
#define WORK_OF_A_TICK 20U        /* in agents */
#define MAX_ALWAYS_PLOTTED 20000U /* a larger crowd is measured only while the plots show */

void sim_close(simulation *sim)
{
    history_clear(&sim->history);
    run_end(&sim->run);
    run_plan_free(&sim->plan);
    free(sim->agents);
    free(sim->poses);
    free(sim->obstacles);
    models_forget();
}

mf_status sim_restart(simulation *sim, mf_error *error)
{
    run fresh;
    mf_status status = run_start(&sim->plan, &fresh, error);
    sim->plan.is_quiet = true; /* a restart or an edit does not repeat the scene's warnings */
    if (status == MF_OK)
        status = recorder_continue_with(sim->recorder, fresh.world, error);
    if (status == MF_OK && !sim->recorder->world) {
        run old = sim->run;
        sim->run = fresh;
        fresh = old;
    }
    run_end(&fresh);
    MF_TRY(status);
    sim->world = sim->run.world;
    sim->predictor = formatted("%s", sim->plan.predictor ? mf_base_name(sim->plan.predictor) : "");
    sim->zone = MF_NO_ZONE;
    sim->click_emotion = MF_FEAR;
    sim->ripple_count = 0;
    history_clear(&sim->history);
    memset(&sim->plot_history, 0, sizeof sim->plot_history);
    sim->plot_history.series.first_tick = mf_world_tick(sim->world);
    sim->story.is_begun = false;
    mf_world_read_zones(sim->world, &sim->zone, 1);
    MF_TRY(sim_read_agents(sim, error));
    plot_history_add(&sim->plot_history, mf_world_tick(sim->world), sim->poses, sim->pose_count, 0);
    return MF_OK;
}

mf_status sim_require_live(const simulation *sim, mf_error *error)
{
    return sim->run.replay ? MF_FAIL(error, MF_ERROR_UNSUPPORTED, "a replay cannot be changed")
                           : MF_OK;
}

/* Returns an array with room for `count` items, even if that is 0. If memory runs out, it returns
 * the old array, and leaves the capacity too small. */
static void *grow(void *array, uint32_t *capacity, uint32_t count, size_t item_size)
{
    uint32_t wanted = count + *capacity / 2 + 1;
    void *grown = count > *capacity || !array ? realloc(array, wanted * item_size) : NULL;
    *capacity = grown ? wanted : *capacity;
    return grown ? grown : array;
}

mf_status sim_read_poses(simulation *sim, mf_error *error)
{
    uint32_t poses = mf_world_agent_count(sim->world);
    uint32_t obstacles = mf_world_obstacle_count(sim->world);
    sim->poses = grow(sim->poses, &sim->pose_capacity, poses, sizeof *sim->poses);
    sim->obstacles =
        grow(sim->obstacles, &sim->obstacle_capacity, obstacles, sizeof *sim->obstacles);
    if (sim->pose_capacity < poses || sim->obstacle_capacity < obstacles)
        return MF_FAIL_MEMORY(error);
    sim->pose_count = mf_world_read_poses(sim->world, sim->poses, poses, sizeof *sim->poses);
    sim->obstacle_count = mf_world_read_obstacles(sim->world, sim->obstacles, obstacles);
    sim->agent_count = 0;
    mf_world_get_def(sim->world, &sim->settings, sizeof sim->settings);
    return MF_OK;
}

static mf_status reserve_agents(simulation *sim, uint32_t count, mf_error *error)
{
    sim->agents = grow(sim->agents, &sim->agent_capacity, count, sizeof *sim->agents);
    return sim->agent_capacity < count ? MF_FAIL_MEMORY(error) : MF_OK;
}

mf_status sim_read_agent(simulation *sim, mf_agent_id agent, mf_error *error)
{
    MF_TRY(reserve_agents(sim, sim->agent_count + 1, error));
    MF_TRY(mf_agent_get(sim->world, agent, &sim->agents[sim->agent_count], sizeof *sim->agents,
                        error));
    sim->agent_count++;
    return MF_OK;
}

mf_status sim_read_agents(simulation *sim, mf_error *error)
{
    MF_TRY(sim_read_poses(sim, error));
    MF_TRY(reserve_agents(sim, sim->pose_count, error));
    sim->agent_count =
        mf_world_read_agents(sim->world, sim->agents, sim->pose_count, sizeof *sim->agents);
    return MF_OK;
}

void sim_add_ripple(simulation *sim, const mf_stimulus_def *stimulus)
{
    sim->ripples[sim->ripple_count++ % SIM_RIPPLES] =
        (ripple){*stimulus, mf_world_tick(sim->world)};
}

static mf_status restore(simulation *sim, const checkpoint *c, mf_error *error)
{
    MF_TRY(recorder_make_room(sim->recorder, c->size, error));
    return mf_world_restore(sim->world, c->bytes, c->size, error);
}

/* Returns the MF_EVENT_BIT of each type whose total has risen, and updates the totals. */
static uint64_t count_events(const mf_world *world, uint64_t totals[EVENT_TYPES])
{
    uint64_t risen = 0;
    for (mf_event_type type = 0; type < EVENT_TYPES && mf_event_name(type); type++) {
        uint64_t total = mf_world_event_total(world, type);
        risen |= total > totals[type] ? MF_EVENT_BIT(type) : 0;
        totals[type] = total;
    }
    return risen;
}

mf_status sim_step(simulation *sim, mf_error *error)
{
    if (!sim->run.replay)
        history_save(&sim->history, sim->world);
    MF_TRY(recorder_make_room(sim->recorder, 0, error));
    uint64_t totals[EVENT_TYPES] = {0};
    count_events(sim->world, totals);
    MF_TRY(run_step(&sim->run, error));
    uint64_t events = count_events(sim->world, totals);
    mf_world_clear_events(sim->world);
    mf_stimulus_def stimuli[SIM_RIPPLES];
    uint32_t count = mf_world_read_stimuli(sim->world, stimuli, SIM_RIPPLES, sizeof *stimuli);
    for (uint32_t i = 0; i < count; i++)
        sim_add_ripple(sim, &stimuli[i]);

    /* If the user changed the world at this tick before going back, the checkpoint repeats the
     * change. */
    uint64_t tick = mf_world_tick(sim->world);
    const checkpoint *c = history_find(&sim->history, tick);
    sim->history.latest = tick > sim->history.latest ? tick : sim->history.latest;
    if (c && c->tick == tick && c->has_changes)
        MF_TRY(restore(sim, c, error));
    story_follow(&sim->story, sim->world);
    if (mf_world_agent_count(sim->world) > MAX_ALWAYS_PLOTTED && !sim->wants_plots)
        return MF_OK;
    MF_TRY(sim_read_poses(sim, error));
    plot_history_add(&sim->plot_history, tick, sim->poses, sim->pose_count, events);
    return MF_OK;
}

uint64_t sim_quick_ticks(const simulation *sim)
{
    return QUICK_WORK / (mf_world_agent_count(sim->world) + WORK_OF_A_TICK);
}

/* Sources may fill the world on the way. A step that fails is left for the next step to report. */
void sim_catch_up(simulation *sim, uint64_t tick)
{
    while (mf_world_tick(sim->world) < tick && tick <= sim_quick_ticks(sim) &&
           sim_step(sim, NULL) == MF_OK)
        continue;
    (void)sim_read_agents(sim, NULL);
}

mf_status sim_seek(simulation *sim, uint64_t tick, mf_error *error)
{
    sim->paused = true;
    if (!sim->run.replay)
        history_save(&sim->history, sim->world);
    uint64_t earliest = history_earliest(&sim->history, sim->world);
    uint64_t furthest = sim->history.latest + sim_quick_ticks(sim);
    tick = tick < furthest ? tick : furthest;
    tick = tick > earliest ? tick : earliest;
    sim->ripple_count = 0;
    const checkpoint *c = history_find(&sim->history, tick);
    if (c && (mf_world_tick(sim->world) > tick || mf_world_tick(sim->world) < c->tick))
        MF_TRY(restore(sim, c, error));
    while (mf_world_tick(sim->world) < tick && !sim->run.replay)
        MF_TRY(sim_step(sim, error));
    return sim_read_agents(sim, error);
}

mf_status sim_note_change(simulation *sim, mf_status status)
{
    if (status == MF_OK) {
        history_note_change(&sim->history, sim->world);
        plot_history_cut(&sim->plot_history, mf_world_tick(sim->world));
        story_cut(&sim->story, mf_world_tick(sim->world));
    }
    (void)recorder_make_room(sim->recorder, 0, NULL); /* the next step reports a failure */
    return status;
}

bool sim_is_dynamic(const simulation *sim)
{
    return sim->settings.score_mode == MF_SCORES_DYNAMIC;
}

mf_emotion sim_strongest(const simulation *sim, const float scores[MF_MAX_EMOTIONS])
{
    mf_emotion strongest = MF_ANGER;
    float highest = scores[0];
    for (uint32_t s = 1; s < mf_world_score_count(sim->world); s++) {
        if (scores[s] >= highest)
            strongest = scores[s] == highest ? MF_UNDETERMINED : mf_emotion_of_score(s);
        highest = fmaxf(highest, scores[s]);
    }
    return strongest;
}

mf_group_def sim_group(const simulation *sim, mf_group_id id)
{
    mf_group_def def = {.name = ""};
    mf_group_get(sim->world, id, &def, sizeof def, NULL);
    return def;
}

mf_zone_def sim_zone(const simulation *sim, mf_zone_id id)
{
    mf_zone_def def = {.name = ""};
    mf_zone_get(sim->world, id, &def, sizeof def, NULL);
    return def;
}

mf_obstacle_def sim_obstacle(const simulation *sim, mf_obstacle_id id)
{
    mf_obstacle_def def = {.name = ""};
    mf_obstacle_get(sim->world, id, &def, sizeof def, NULL);
    return def;
}

bool obstacle_edge(const mf_obstacle_def *o, size_t index, point ends[2])
{
    size_t next = index + 1;
    if (next == o->point_count || o->points[2 * next] == MF_HOLE) {
        next = index;
        while (o->shape == MF_SHAPE_POLYGON && next > 0 && o->points[2 * next - 2] != MF_HOLE)
            next--;
    }
    ends[0] = point_mul_add(point_of(o->points + 2 * index), point_of(o->offset), 1);
    ends[1] = point_mul_add(point_of(o->points + 2 * next), point_of(o->offset), 1);
    return o->points[2 * index] != MF_HOLE;
}

mf_status sim_choose_predictor(simulation *sim, const char *name, mf_error *error)
{
    MF_TRY(sim_note_change(sim, run_set_predictor(sim->world, name, error)));
    sim->predictor = formatted("%s", mf_base_name(name));
    return MF_OK;
}

const char *sim_predictor_name(const simulation *sim, mf_group_id group)
{
    static const char *const built_in[][2] = {
        {"svm", "SVM"}, {"nn", "neural network"}, {"exact", "highest score"}};
    const char *name = sim->predictor.text;
    if (!*name && !sim->plan.scene)
        return "as saved";
    name = *name ? name : mf_scene_predictor(sim->plan.scene, group);
    for (size_t i = 0; i < MF_COUNT_OF(built_in); i++)
        if (strcmp(name, built_in[i][0]) == 0)
            return built_in[i][1];
    return mf_base_name(name);
}

point sim_delta(const simulation *sim, point from, point to)
{
    point offset = point_sub(to, from);
    if (sim->settings.edges != MF_EDGES_WRAP)
        return offset;
    return (point){remainderf(offset.x, sim->settings.size[0]),
                   remainderf(offset.y, sim->settings.size[1])};
}
