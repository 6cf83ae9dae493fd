#include "app/play.h"

#include "base/error.h"
#include "moodflock/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static mf_status load_once(const char *path, mf_predictor *predictor, void *context,
                           mf_error *error)
{
    play *p = context;
    for (cached_model *m = p->models; m < p->models + PLAY_CACHED_MODELS; m++) {
        if (m->path && strcmp(m->path, path) == 0) {
            *predictor = m->answers;
            return MF_OK;
        }
    }
    MF_TRY(mf_predictor_load(path, predictor, NULL, error));
    cached_model *oldest = &p->models[p->loads++ % PLAY_CACHED_MODELS];
    free(oldest->path);
    *oldest = (cached_model){strdup(path), *predictor};
    return MF_OK;
}

mf_status play_open(play *p, const cli *args, const char *scene, mf_error *error)
{
    MF_TRY(run_prepare(args, scene, &p->plan, error));
    return play_restart(p, error);
}

void play_close(play *p)
{
    mf_world_destroy(p->world);
    mf_scene_destroy(p->plan.scene);
    free(p->agents);
    free(p->poses);
    free(p->obstacles);
    for (int m = 0; m < PLAY_CACHED_MODELS; m++)
        free(p->models[m].path);
}

mf_status play_restart(play *p, mf_error *error)
{
    mf_world *fresh = NULL;
    MF_TRY(run_build(&p->plan, load_once, p, &fresh, error));
    mf_world_destroy(p->world);
    p->world = fresh;
    p->chosen_predictor = p->plan.predictor;
    p->zone = MF_NO_ZONE;
    p->provoked = MF_FEAR;
    p->ripple_count = 0;
    mf_world_read_zones(fresh, &p->zone, 1);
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
    MF_TRY(mf_world_step(p->world, error));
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
    mf_predictor answers;
    MF_TRY(load_once(name, &answers, p, error));
    for (mf_group_id g = 0; g < mf_world_group_count(p->world); g++)
        MF_TRY(mf_group_set_predictor(p->world, g, NULL, error));
    p->chosen_predictor = name;
    return mf_world_set_predictor(p->world, &answers, error);
}

const char *play_predictor_name(const play *p, mf_group_id group)
{
    static const char *const built_in[][2] = {
        {"svm", "SVM"}, {"nn", "neural network"}, {"exact", "highest score"}};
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
