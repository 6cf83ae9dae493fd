#include "world/acting.h"

#include <inttypes.h>
#include <string.h>

static void run(mf_world *world, const mf_command *command)
{
    uint32_t index = 0;
    switch (command->type) {
    case MF_COMMAND_SPAWN:
        mf_place_agents(world, &command->spawn);
        break;
    case MF_COMMAND_REMOVE:
        mf_remove_agent(world, command->remove);
        break;
    case MF_COMMAND_SET:
        mf_apply_set(world, command->set.target, command->set.values);
        break;
    case MF_COMMAND_SCORES:
        if (mf_find_agent(world, command->scores.agent, &index, NULL) == MF_OK)
            mf_apply_scores(world, index, command->scores.values);
        break;
    case MF_COMMAND_STIMULUS:
        mf_apply_stimulus(world, &command->stimulus);
        break;
    case MF_COMMAND_TASK:
        mf_give_task(world, command->order.agent, command->order.task);
        break;
    }
}

static uint64_t agents_of(const mf_command *command)
{
    return command->type == MF_COMMAND_SPAWN ? (uint64_t)command->spawn.count : 0;
}

static uint32_t features_of(const mf_command *command)
{
    if (command->type == MF_COMMAND_SET)
        return mf_features_of_set(command->set.target, command->set.values);
    if (command->type == MF_COMMAND_SPAWN)
        return mf_features_of(&command->spawn);
    if (command->type == MF_COMMAND_TASK)
        return MF_ROLE_FEATURES;
    return command->type == MF_COMMAND_SCORES ? MF_GIVEN_SCORE_FEATURES : 0;
}

static mf_status enqueue(mf_world *world, const mf_command *command, mf_error *error)
{
    /* Reuse the room of those that are done, once they are half of the list. */
    uint32_t waiting = world->command_count - world->next_command;
    if (world->next_command > waiting) {
        memmove(world->commands, world->commands + world->next_command, waiting * sizeof *command);
        world->next_command = 0;
        world->command_count = waiting;
    }
    mf_command *commands = mf_grow(&world->allocator, world->commands, &world->command_capacity,
                                   world->command_count + 1, sizeof *command);
    if (!commands)
        return MF_FAIL_MEMORY(error);
    world->commands = commands;

    uint32_t place = world->command_count++;
    for (; place > world->next_command && commands[place - 1].tick > command->tick; place--)
        commands[place] = commands[place - 1];
    commands[place] = *command;
    world->scheduled_agents += agents_of(command);
    return MF_OK;
}

static mf_status submit(mf_world *world, const mf_command *command, mf_error *error)
{
    if (command->tick < world->tick)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "tick is %" PRIu64 "; it must not be before the world's tick, %" PRIu64,
                       command->tick, world->tick);
    MF_TRY(mf_journal_reserve(world, 0, error));
    if (command->tick > world->tick)
        return enqueue(world, command, error);
    MF_TRY(mf_reserve_role_states(world, command->type == MF_COMMAND_TASK, error));
    MF_TRY(mf_reserve_agents(world, agents_of(command), features_of(command), error));
    run(world, command);
    return MF_OK;
}

mf_status mf_schedule_spawn(mf_world *world, uint64_t tick, const mf_spawn_def *def,
                            mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_command command = {.tick = tick, .type = MF_COMMAND_SPAWN};
    MF_TRY(mf_check_spawn(world, def, &command.spawn, error));
    MF_TRY(submit(world, &command, error));
    return mf_record_call(world, &(mf_call){MF_CALL_SPAWN_AT, .whole = tick,
                                            .owner = MF_OWNER_SPAWN, .def = &command.spawn});
}

mf_status mf_schedule_remove(mf_world *world, uint64_t tick, mf_agent_id agent, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_TRY(submit(world, &(mf_command){.tick = tick, .type = MF_COMMAND_REMOVE, .remove = agent},
                  error));
    return mf_record_call(world, &(mf_call){MF_CALL_REMOVE_AT, agent, .whole = tick});
}

mf_status mf_schedule_setting(mf_world *world, uint64_t tick, const char *path,
                              const double *values, uint32_t count, mf_error *error)
{
    mf_target target;
    MF_TRY(mf_check_set(world, path, values, count, &target, error));
    mf_command command = {.tick = tick, .type = MF_COMMAND_SET, .set = {.target = target}};
    memcpy(command.set.values, values, count * sizeof *values);
    MF_TRY(submit(world, &command, error));
    mf_call call = {MF_CALL_SETTING, .whole = tick, .count = count, .bytes = path,
                    .size = strlen(path) + 1};
    memcpy(call.numbers, values, count * sizeof *values);
    return mf_record_call(world, &call);
}

mf_status mf_schedule_scores(mf_world *world, uint64_t tick, mf_agent_id agent,
                             const float scores[MF_SCORE_COUNT], mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_TRY(mf_check_scores(scores, error));
    mf_command command = {.tick = tick, .type = MF_COMMAND_SCORES, .scores = {.agent = agent}};
    memcpy(command.scores.values, scores, sizeof command.scores.values);
    MF_TRY(submit(world, &command, error));
    mf_call call = {MF_CALL_SCORES_AT, agent, tick, .count = MF_SCORE_COUNT};
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        call.numbers[s] = (double)scores[s];
    return mf_record_call(world, &call);
}

mf_status mf_schedule_task(mf_world *world, uint64_t tick, mf_agent_id agent,
                           const mf_task_def *def, mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_command command = {.tick = tick, .type = MF_COMMAND_TASK, .order = {.agent = agent}};
    MF_TRY(mf_keep_task(world, def, &command.order.task, error));
    mf_status status = submit(world, &command, error);
    if (status != MF_OK) {
        mf_drop_task(world, command.order.task);
        return status;
    }

    /* The kept one is gone already if its agent is. */
    const mf_task_def *kept = def ? &world->tasks[command.order.task - 1] : NULL;
    return mf_record_call(world, &(mf_call){MF_CALL_TASK_AT, agent, tick, .owner = MF_OWNER_TASK,
                                            .def = kept && kept->struct_size ? kept : NULL});
}

mf_status mf_schedule_stimulus(mf_world *world, uint64_t tick, const mf_stimulus_def *def,
                               mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_command command = {.tick = tick, .type = MF_COMMAND_STIMULUS};
    MF_TRY(mf_check_stimulus(world, def, &command.stimulus, error));
    if (tick == world->tick && !mf_is_dynamic(world))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "a stimulus needs emotion.scores to be \"dynamic\"");
    MF_TRY(submit(world, &command, error));
    return mf_record_call(world, &(mf_call){MF_CALL_STIMULUS_AT, .whole = tick,
                                            .owner = MF_OWNER_STIMULUS, .def = &command.stimulus});
}

uint32_t mf_world_read_stimuli(const mf_world *world, mf_stimulus_def *stimuli, uint32_t capacity,
                               size_t stride)
{
    if (!world || !stimuli || stride < MF_SIZE_UP_TO(mf_stimulus_def, groups))
        return 0;
    uint32_t c = world->next_command;
    while (c > 0 && world->commands[c - 1].tick == world->tick)
        c--;
    uint32_t count = 0;
    for (; c < world->next_command && count < capacity; c++)
        if (world->commands[c].type == MF_COMMAND_STIMULUS)
            mf_export_def((char *)stimuli + count++ * stride, stride, &world->commands[c].stimulus,
                          sizeof *stimuli);
    return count;
}

uint64_t mf_world_scheduled_agent_count(const mf_world *world)
{
    return world ? world->scheduled_agents : 0;
}

mf_status mf_prepare_commands(mf_world *world, mf_error *error)
{
    uint64_t agents = 0;
    uint32_t features = 0;
    uint32_t members = 0;
    for (uint32_t c = world->next_command;
         c < world->command_count && world->commands[c].tick == world->tick + 1; c++) {
        agents += agents_of(&world->commands[c]);
        features |= features_of(&world->commands[c]);
        members += world->commands[c].type == MF_COMMAND_TASK;
    }
    MF_TRY(mf_reserve_agents(world, agents, features, error));
    MF_TRY(mf_add_missing_role_states(world, error));
    return mf_reserve_role_states(world, members, error);
}

bool mf_commands_are_due(const mf_world *world)
{
    return world->next_command < world->command_count &&
           world->commands[world->next_command].tick == world->tick;
}

void mf_run_due_commands(mf_world *world)
{
    while (mf_commands_are_due(world)) {
        const mf_command *command = &world->commands[world->next_command++];
        world->scheduled_agents -= agents_of(command);
        run(world, command);
    }
    mf_update_derived(world);
}
