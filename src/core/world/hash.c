/* The state hash. It takes values and words, never bytes, so it is the same for any
 * padding and byte order. Names, colors and unpolled events cannot change a run and are left
 * out. */
#include "emotion/effects.h"
#include "world/fields.h"
#include "world/state.h"

#include <string.h>

static uint64_t mix_floats(uint64_t hash, float first, float second)
{
    uint32_t bits[2];
    memcpy(&bits[0], &first, sizeof first);
    memcpy(&bits[1], &second, sizeof second);
    return mf_mix(hash, (uint64_t)bits[0] << 32 | bits[1]);
}

static uint64_t mix_setting(uint64_t hash, const mf_setting *setting, const double *values)
{
    for (const char *c = setting->key; *c; c++)
        hash = mf_mix(hash, (unsigned char)*c);
    for (uint32_t i = 0; i < setting->count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        hash = mf_mix(hash, bits);
    }
    return hash;
}

static bool is_default(const mf_setting *setting, const double *values)
{
    for (uint32_t i = 0; i < setting->count; i++)
        if (values[i] != (double)(float)setting->initial[i])
            return false;
    return true;
}

/* A setting at its default adds nothing, so a new setting leaves old hashes as they were. */
static uint64_t mix_def(uint64_t hash, mf_setting_owner owner, uint32_t id, const void *def)
{
    hash = mf_mix(hash, (uint64_t)owner << 32 | id);
    MF_EACH_SETTING (setting, owner) {
        double values[MF_MAX_SETTING_VALUES] = {0};
        mf_read_field(setting, def, values);
        if (!is_default(setting, values))
            hash = mix_setting(hash, setting, values);
    }
    return hash;
}

static uint64_t mix_effects(uint64_t hash, const mf_group *group)
{
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++) {
        MF_EACH_SETTING (setting, MF_OWNER_EFFECT) {
            double value = 0;
            double initial = 0;
            mf_read_field(setting, &group->effects[e], &value);
            mf_read_field(setting, &mf_default_effects[e], &initial);
            if (value != initial && setting->type != MF_SETTING_COLOR)
                hash = mix_setting(mf_mix(hash, e), setting, &value);
        }
    }
    return hash;
}

static uint64_t mix_predictor(uint64_t hash, const mf_loaded_predictor *predictor)
{
    for (uint32_t pattern = 0; predictor && pattern < MF_PATTERN_COUNT; pattern++)
        hash = mf_mix(hash, predictor->table.classes[pattern]);
    return hash;
}

static uint64_t mix_words(uint64_t hash, const void *words, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = mf_mix(hash, word);
    }
    return hash;
}

static uint64_t mix_task(uint64_t hash, uint32_t id, const mf_task_def *task)
{
    return mix_words(mix_def(hash, MF_OWNER_TASK, id, task), task->points,
                     2 * sizeof(float) * task->point_count);
}

static uint64_t mix_cast(uint64_t hash, const mf_group *group, mf_group_id id)
{
    const mf_group_roles *roles = group->roles;
    if (!roles)
        return hash;
    MF_EACH_PART (owner)
        if (mf_part_of(group, owner))
            hash = mix_def(hash, owner, id, mf_part_of(group, owner));
    hash = mix_words(hash, roles->task.points, 2 * sizeof(float) * roles->task.point_count);
    hash =
        mix_words(hash, roles->formation.points, 2 * sizeof(float) * roles->formation.point_count);
    hash = mix_words(hash, roles->squads, roles->squad_count * sizeof *roles->squads);
    return MF_HAS(roles, COLONY) ? mix_words(hash, &roles->colony_state, sizeof roles->colony_state)
                                 : hash;
}

static uint64_t mix_roles(uint64_t hash, const mf_world *world)
{
    for (uint32_t g = 0; g < world->group_count; g++)
        hash = mix_cast(hash, &world->groups[g], g);
    for (uint32_t t = 0; t < world->task_capacity; t++)
        if (world->tasks[t].struct_size)
            hash = mix_task(hash, t, &world->tasks[t]);
    return mix_words(hash, world->members, world->member_count * sizeof *world->members);
}

static uint64_t mix_command(uint64_t hash, const mf_command *command)
{
    hash = mf_mix(mf_mix(hash, command->tick), command->type);
    if (command->type == MF_COMMAND_SPAWN)
        return mix_def(hash, MF_OWNER_SPAWN, command->spawn.group, &command->spawn);
    if (command->type == MF_COMMAND_REMOVE)
        return mf_mix(hash, command->remove);
    if (command->type == MF_COMMAND_TASK)
        return mf_mix(mf_mix(hash, command->order.agent), command->order.task);
    if (command->type == MF_COMMAND_STIMULUS)
        return mix_def(hash, MF_OWNER_STIMULUS, 0, &command->stimulus);
    if (command->type == MF_COMMAND_SCORES) {
        const float *scores = command->scores.values;
        hash = mf_mix(hash, command->scores.agent);
        return mix_floats(mix_floats(hash, scores[0], scores[1]), scores[2], scores[3]);
    }
    mf_target target = command->set.target;
    hash = mf_mix(hash, (uint64_t)target.setting->owner << 32 | target.id);
    return mix_setting(hash, target.setting, command->set.values);
}

/* In the order of storage, which decides the order of sums and so is state too. */
static uint64_t mix_agents(uint64_t hash, const mf_world *world)
{
    const mf_bodies *bodies = &world->crowd.agents.bodies;
    const mf_flee_states *fleeing = &world->crowd.agents.fleeing;
    const uint32_t *given = world->crowd.agents.has_given_scores;
    mf_scores scores = mf_scores_of(world);
    for (uint32_t i = 0; i < world->crowd.count; i++) {
        float own[MF_SCORE_COUNT];
        mf_read_scores(&scores, i, bodies->id[i], own);
        float flight = fleeing->seconds_left ? fleeing->seconds_left[i] : 0;
        hash = mf_mix(hash, (uint64_t)bodies->id[i] << 32 | bodies->archetype[i]);
        hash = mix_floats(hash, bodies->position.x[i], bodies->position.y[i]);
        hash = mix_floats(hash, bodies->heading.x[i], bodies->heading.y[i]);
        hash = mix_floats(hash, bodies->speed[i], flight);
        hash = mix_floats(mix_floats(hash, own[0], own[1]), own[2], own[3]);
        if (given && given[i])
            hash = mf_mix(hash, given[i]);
        if (flight > 0)
            hash = mix_floats(hash, fleeing->direction.x[i], fleeing->direction.y[i]);
    }
    return hash;
}

static uint64_t mix_obstacle(uint64_t hash, const mf_obstacle *obstacle)
{
    hash =
        mf_mix(mix_def(hash, MF_OWNER_OBSTACLE, obstacle->id, &obstacle->def), obstacle->def.shape);
    hash = mix_floats(hash, (float)obstacle->travel.x, (float)obstacle->travel.y);
    for (uint32_t i = 0; i < obstacle->def.point_count; i++)
        hash = mix_floats(hash, obstacle->points[i].x, obstacle->points[i].y);
    return hash;
}

uint64_t mf_world_hash(const mf_world *world)
{
    if (!world)
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    const uint64_t counters[] = {world->def.seed,   world->tick,      world->refreshes,
                                 world->draws,      world->next_zone, world->next_agent,
                                 world->crowd.count};
    uint64_t hash = 0;
    for (size_t i = 0; i < MF_COUNT_OF(counters); i++)
        hash = mf_mix(hash, counters[i]);
    hash = mix_predictor(hash, &world->predictor);
    hash = mix_def(hash, MF_OWNER_WORLD, 0, &world->def);
    for (uint32_t g = 0; g < world->group_count; g++)
        hash = mix_effects(mix_predictor(mix_def(hash, MF_OWNER_GROUP, g, &world->groups[g].def),
                                         world->group_predictors[g]),
                           &world->groups[g]);
    for (uint32_t z = 0; z < world->zone_count; z++)
        hash = mix_def(hash, MF_OWNER_ZONE, world->zones[z].id, &world->zones[z].def);
    for (uint32_t c = world->next_command; c < world->command_count; c++)
        hash = mix_command(hash, &world->commands[c]);
    hash = mix_roles(mix_agents(hash, world), world);
    for (uint32_t i = 0; i < world->obstacles.count; i++)
        hash = mix_obstacle(hash, &world->obstacles.items[i]);
    if (world->obstacles.door_tick > 0)
        hash = mf_mix(hash, world->obstacles.door_tick);
    hash = mf_crowd_mix_features(&world->crowd, hash);

    /* The routes follow from the rest, and from how far the planner has come. */
    if (world->planner.newest != MF_NO_ROUTE)
        hash = mf_mix(mf_mix(hash, world->planner.newest), (uint64_t)world->planner.work);
    mf_float_mode_leave(host);
    return hash;
}
