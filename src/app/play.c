#include "app/play.h"

#include "base/error.h"
#include "common/models.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

mf_status play_open(play *p, const cli *args, const char *scene, mf_error *error)
{
    MF_TRY(run_prepare(args, scene, &p->plan, error));
    MF_TRY(play_restart(p, error));
    return run_start_recording(cli_text(args, "record"), p->world, error);
}

void play_close(play *p)
{
    run_end(&p->run);
    run_plan_free(&p->plan);
    free(p->agents);
    free(p->poses);
    free(p->obstacles);
    models_forget();
}

static mf_status copy_world(mf_world *from, mf_world *to, mf_error *error)
{
    size_t size = mf_world_snapshot_size(from);
    void *bytes = malloc(size);
    mf_status status =
        bytes ? mf_world_save(from, bytes, size, NULL, error) : MF_FAIL_MEMORY(error);
    if (status == MF_OK)
        status = mf_world_restore(to, bytes, size, error);
    free(bytes);
    return status;
}

mf_status play_restart(play *p, mf_error *error)
{
    run fresh;
    mf_status status = run_start(&p->plan, &fresh, error);
    if (status == MF_OK && mf_world_recording_size(p->world) > 0) {
        status = copy_world(fresh.world, p->world, error);
    } else if (status == MF_OK) {
        run old = p->run;
        p->run = fresh;
        fresh = old;
    }
    run_end(&fresh);
    MF_TRY(status);
    p->world = p->run.world;
    p->chosen_predictor = p->plan.predictor;
    p->zone = MF_NO_ZONE;
    p->provoked = MF_FEAR;
    p->ripple_count = 0;
    mf_world_read_zones(p->world, &p->zone, 1);
    return play_look(p, error);
}

mf_status play_glance(play *p, mf_error *error)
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

static mf_status reserve_agents(play *p, uint32_t count, mf_error *error)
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

mf_status play_single_out(play *p, mf_agent_id agent, mf_error *error)
{
    MF_TRY(reserve_agents(p, p->agent_count + 1, error));
    MF_TRY(mf_agent_get(p->world, agent, &p->agents[p->agent_count], sizeof *p->agents, error));
    p->agent_count++;
    return MF_OK;
}

mf_status play_look(play *p, mf_error *error)
{
    MF_TRY(play_glance(p, error));
    MF_TRY(reserve_agents(p, p->pose_count, error));
    p->agent_count = mf_world_read_agents(p->world, p->agents, p->pose_count, sizeof *p->agents);
    return MF_OK;
}

static void add_ripple(play *p, const mf_stimulus_def *stimulus)
{
    p->ripples[p->ripple_count++ % PLAY_RIPPLES] = (ripple){*stimulus, mf_world_tick(p->world)};
}

mf_status play_step(play *p, mf_error *error)
{
    MF_TRY(run_step(&p->run, error));
    mf_stimulus_def stimuli[PLAY_RIPPLES];
    uint32_t count = mf_world_read_stimuli(p->world, stimuli, PLAY_RIPPLES, sizeof *stimuli);
    for (uint32_t i = 0; i < count; i++)
        add_ripple(p, &stimuli[i]);
    return MF_OK;
}

bool play_is_dynamic(const play *p)
{
    return p->settings.score_mode == MF_SCORES_DYNAMIC;
}

uint32_t play_color(const play *p, mf_group_id group, mf_emotion emotion)
{
    mf_effect_def effect;
    if (mf_group_get_effect(p->world, group, emotion, &effect, sizeof effect, NULL) != MF_OK)
        mf_effect_def_init(&effect, sizeof effect);
    return effect.color;
}

mf_status play_drive(play *p, point direction, mf_error *error)
{
    mf_group_id player = 0;
    mf_group_def group;
    if (mf_group_find(p->world, "player", &player, NULL) != MF_OK)
        return MF_OK;
    MF_TRY(mf_group_get(p->world, player, &group, sizeof group, error));
    MF_TRY(play_glance(p, error));
    for (uint32_t i = 0; i < p->pose_count; i++)
        if (p->poses[i].group == player)
            MF_TRY(mf_agent_drive(p->world, p->poses[i].id, direction.x * group.speed,
                                  direction.y * group.speed, error));
    return MF_OK;
}

mf_status play_stimulate(play *p, point at, mf_error *error)
{
    mf_stimulus_def stimulus;
    mf_stimulus_def_init(&stimulus, sizeof stimulus);
    stimulus.position[0] = at.x;
    stimulus.position[1] = at.y;
    stimulus.radius = fminf(p->settings.size[0], p->settings.size[1]) / 10;
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        stimulus.amounts[s] = MF_ANGER + s == (uint32_t)p->provoked ? 100 : 0;
    MF_TRY(mf_world_stimulate(p->world, &stimulus, error));
    add_ripple(p, &stimulus);
    return MF_OK;
}

mf_status play_provoke(play *p, const mf_agent_state *agent, mf_error *error)
{
    float scores[MF_SCORE_COUNT];
    memcpy(scores, agent->scores, sizeof scores);
    scores[p->provoked - MF_ANGER] = 100;
    return mf_agent_set_scores(p->world, agent->id, scores, error);
}

mf_status play_choose_predictor(play *p, const char *name, mf_error *error)
{
    MF_TRY(run_set_predictor(p->world, name, error));
    p->chosen_predictor = name;
    return MF_OK;
}

const char *play_predictor_name(const play *p, mf_group_id group)
{
    static const char *const built_in[][2] = {
        {"svm", "SVM"}, {"nn", "neural network"}, {"exact", "highest score"}};
    if (!p->chosen_predictor && !p->plan.scene)
        return "as saved";
    const char *name =
        p->chosen_predictor ? p->chosen_predictor : mf_scene_predictor(p->plan.scene, group);
    for (size_t i = 0; i < MF_COUNT_OF(built_in); i++)
        if (strcmp(name, built_in[i][0]) == 0)
            return built_in[i][1];
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

mf_status play_next_view(play *p, mf_error *error)
{
    float angle = MF_VIEW_WIDE;
    for (mf_group_id g = 0; g < mf_world_group_count(p->world); g++) {
        mf_group_def group;
        MF_TRY(mf_group_get(p->world, g, &group, sizeof group, error));
        if (g == 0 && group.view_angle > MF_VIEW_NARROW && group.view_angle <= MF_VIEW_WIDE)
            angle = group.view_angle > MF_VIEW_LIMITED ? MF_VIEW_LIMITED : MF_VIEW_NARROW;
        group.view_angle = angle;
        MF_TRY(mf_group_set(p->world, g, &group, error));
    }
    return MF_OK;
}

/* A quarter more and then a fifth fewer is the same crowd again. */
static uint32_t batch_size(uint32_t agents, uint32_t part)
{
    return agents / part > 10 ? agents / part : 10;
}

mf_status play_add_agents(play *p, mf_error *error)
{
    MF_TRY(play_look(p, error));
    uint32_t members[MF_MAX_GROUPS] = {0};
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    for (uint32_t i = 0; i < p->agent_count; i++)
        if (++members[p->agents[i].group] > members[spawn.group])
            spawn.group = p->agents[i].group;
    spawn.count = (int32_t)batch_size(p->agent_count, 4);
    return mf_agent_spawn(p->world, &spawn, NULL, error);
}

static int newest_first(const void *first, const void *second)
{
    mf_agent_id a = ((const mf_agent_state *)first)->id;
    mf_agent_id b = ((const mf_agent_state *)second)->id;
    return (a < b) - (a > b);
}

mf_status play_remove_agents(play *p, mf_error *error)
{
    MF_TRY(play_look(p, error));
    if (p->agent_count > 0)
        qsort(p->agents, p->agent_count, sizeof *p->agents, newest_first);
    for (uint32_t i = 0; i < p->agent_count && i < batch_size(p->agent_count, 5); i++)
        MF_TRY(mf_agent_remove(p->world, p->agents[i].id, error));
    return MF_OK;
}

mf_status play_current_zone(play *p, mf_zone_def *zone, mf_error *error)
{
    if (p->zone == MF_NO_ZONE) {
        mf_zone_def_init(zone, sizeof *zone);
        zone->radius = fminf(p->settings.size[0], p->settings.size[1]) / 6;
        zone->open = false;
        MF_TRY(mf_zone_add(p->world, zone, &p->zone, error));
    }
    return mf_zone_get(p->world, p->zone, zone, sizeof *zone, error);
}

point play_offset(const play *p, point from, point to)
{
    point offset = {to.x - from.x, to.y - from.y};
    if (p->settings.edges != MF_EDGES_WRAP)
        return offset;
    return (point){remainderf(offset.x, p->settings.size[0]),
                   remainderf(offset.y, p->settings.size[1])};
}
