/* The public calls that check a command, submit it and record it. */
#include "world/commands.h"

#include <string.h>

mf_status mf_schedule_spawn(mf_world *world, uint64_t tick, const mf_spawn_def *def,
                            mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_command command = {.tick = tick, .type = MF_COMMAND_SPAWN};
    MF_TRY(mf_check_spawn(world, def, &command.spawn, error));
    MF_TRY(mf_submit(world, &command, error));
    return mf_record_call(world, &(mf_call){"schedule_spawn", .tick = tick, .type = &mf_spawn_type,
                                            .def = &command.spawn});
}

mf_status mf_schedule_remove(mf_world *world, uint64_t tick, mf_agent_id agent, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_TRY(mf_submit(world, &(mf_command){.tick = tick, .type = MF_COMMAND_REMOVE, .remove = agent},
                     error));
    return mf_record_call(world, &(mf_call){"schedule_remove", agent, .tick = tick});
}

mf_status mf_schedule_setting(mf_world *world, uint64_t tick, const char *path,
                              const double *values, uint32_t count, mf_error *error)
{
    mf_target target;
    MF_TRY(mf_check_set(world, path, values, count, &target, error));
    mf_command command = {.tick = tick, .type = MF_COMMAND_SET, .set = {target, .count = count}};
    memcpy(command.set.values, values, count * sizeof *values);
    MF_TRY(mf_submit(world, &command, error));
    mf_call call = {"schedule_setting", .tick = tick, .count = count, .bytes = path,
                    .size = strlen(path) + 1};
    memcpy(call.numbers, values, count * sizeof *values);
    return mf_record_call(world, &call);
}

mf_status mf_schedule_all_scores(mf_world *world, uint64_t tick, mf_agent_id agent,
                                 const float *scores, uint32_t count, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_TRY(mf_check_scores(world, scores, count, error));
    mf_command command = {tick, MF_COMMAND_SCORES, .scores = {agent, .count = count}};
    memcpy(command.scores.values, scores, count * sizeof *scores);
    MF_TRY(mf_submit(world, &command, error));
    mf_call call = {"schedule_scores", agent, .tick = tick, .count = count};
    for (uint32_t s = 0; s < count; s++)
        call.numbers[s] = (double)scores[s];
    return mf_record_call(world, &call);
}

mf_status mf_schedule_scores(mf_world *world, uint64_t tick, mf_agent_id agent,
                             const float scores[MF_SCORE_COUNT], mf_error *error)
{
    return mf_schedule_all_scores(world, tick, agent, scores, MF_SCORE_COUNT, error);
}

mf_status mf_schedule_input(mf_world *world, uint64_t tick, mf_agent_id agent, const char *name,
                            float value, mf_error *error)
{
    uint32_t input = 0;
    MF_TRY(mf_input_find(world, name, &input, error));
    MF_TRY(mf_check_input_value(name, value, error));
    MF_TRY(mf_submit(world, &(mf_command){tick, MF_COMMAND_INPUT, .input = {agent, input, value}},
                     error));
    return mf_record_call(
        world, &(mf_call){"schedule_input", agent, 1, {(double)value}, tick, .value = input});
}

mf_status mf_agent_set_input(mf_world *world, mf_agent_id agent, const char *name, float value,
                             mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    return mf_schedule_input(world, world->tick, agent, name, value, error);
}

static mf_status schedule_order(mf_world *world, uint64_t tick, mf_order order,
                                const mf_task_def *def, mf_error *error)
{
    MF_REQUIRE(world, error);
    if (order.is_queued)
        MF_REQUIRE(def, error);
    if (order.is_for_squad)
        MF_TRY(mf_check_squad(world, order.receiver, error));
    MF_TRY(mf_keep_task(world, def, &order.task, error));
    mf_status status =
        mf_submit(world, &(mf_command){tick, MF_COMMAND_TASK, .order = order}, error);
    if (status != MF_OK) {
        mf_drop_tasks(world, order.task);
        return status;
    }

    /* The kept task has already been freed if its agent was removed. */
    mf_task_def *kept = def ? &world->roles->tasks[order.task - 1].def : NULL;
    if (kept && !kept->struct_size)
        return MF_OK;
    return mf_record_call(world,
                          &(mf_call){order.is_for_squad ? "schedule_squad_task" : "schedule_task",
                                     order.receiver, .tick = tick, .value = order.is_queued,
                                     .type = &mf_task_role.def, .def = kept});
}

mf_status mf_schedule_task(mf_world *world, uint64_t tick, mf_agent_id agent,
                           const mf_task_def *def, mf_error *error)
{
    return schedule_order(world, tick, (mf_order){.receiver = agent}, def, error);
}

mf_status mf_schedule_queued_task(mf_world *world, uint64_t tick, mf_agent_id agent,
                                  const mf_task_def *def, mf_error *error)
{
    return schedule_order(world, tick, (mf_order){agent, .is_queued = true}, def, error);
}

mf_status mf_schedule_squad_task(mf_world *world, uint64_t tick, mf_squad_id squad,
                                 const mf_task_def *def, bool is_queued, mf_error *error)
{
    return schedule_order(
        world, tick, (mf_order){squad, .is_for_squad = true, .is_queued = is_queued}, def, error);
}

mf_status mf_schedule_convert(mf_world *world, uint64_t tick, mf_agent_id agent, mf_group_id group,
                              mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    MF_TRY(mf_submit(world, &(mf_command){tick, MF_COMMAND_CONVERT, .convert = {agent, group}},
                     error));
    return mf_record_call(world,
                          &(mf_call){"schedule_convert", agent, .tick = tick, .value = group});
}

/* For the present tick, what a stimulus or a deed needs must be there. */
static mf_status check_now(mf_world *world, uint64_t tick, const char *what, mf_agent_id one,
                           mf_agent_id other, mf_error *error)
{
    uint32_t unused = 0;
    if (tick != world->tick)
        return MF_OK;
    if (!mf_is_dynamic(world))
        return MF_FAIL(error, MF_ERROR_INVALID, "a %s needs emotion.scores to be \"dynamic\"",
                       what);
    if (one != MF_NO_AGENT)
        MF_TRY(mf_find_agent(world, one, &unused, error));

    /* An arrow may land after its archer has died. */
    return other == MF_NO_AGENT || other < world->crowd->next_id
               ? MF_OK
               : mf_find_agent(world, other, &unused, error);
}

mf_status mf_schedule_deed(mf_world *world, uint64_t tick, const mf_deed_def *def, mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_command command = {.tick = tick, .type = MF_COMMAND_DEED};
    MF_TRY(mf_check_deed(def, &command.deed, error));
    MF_TRY(check_now(world, tick, "deed", command.deed.to, command.deed.by, error));
    MF_TRY(mf_submit(world, &command, error));
    return mf_record_call(world, &(mf_call){"schedule_deed", .tick = tick, .type = &mf_deed_type,
                                            .def = &command.deed});
}

mf_status mf_schedule_stimulus(mf_world *world, uint64_t tick, const mf_stimulus_def *def,
                               mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_command command = {.tick = tick, .type = MF_COMMAND_STIMULUS};
    MF_TRY(mf_check_stimulus(world, def, &command.stimulus, error));
    MF_TRY(
        check_now(world, tick, "stimulus", command.stimulus.agent, command.stimulus.source, error));
    MF_TRY(mf_submit(world, &command, error));
    return mf_record_call(world, &(mf_call){"schedule_stimulus", .tick = tick,
                                            .type = &mf_stimulus_type, .def = &command.stimulus});
}

mf_status mf_schedule_tile(mf_world *world, uint64_t tick, uint32_t column, uint32_t row,
                           uint32_t kind, mf_error *error)
{
    MF_TRY(mf_check_tile(world, column, row, kind, error));
    MF_TRY(
        mf_submit(world, &(mf_command){tick, MF_COMMAND_TILE, .tile = {column, row, kind}}, error));
    return mf_record_call(world, &(mf_call){"schedule_tile", kind, .tick = tick,
                                            .value = (uint64_t)row << 32 | column});
}

mf_status mf_world_set_tile(mf_world *world, uint32_t column, uint32_t row, uint32_t kind,
                            mf_error *error)
{
    return mf_schedule_tile(world, mf_world_tick(world), column, row, kind, error);
}
