/* The commands that wait for conditions. Once one comes true, copies of its commands are scheduled
 * for the next tick. */
#include "world/commands.h"

#include <string.h>

#define COMMAND_VERSION 2U

mf_status mf_add_trigger(mf_world *world, const mf_command *command, mf_error *error)
{
    return MF_PUSH(&world->allocator, world->schedule->triggers, (mf_trigger){*command, 0})
               ? MF_OK
               : MF_FAIL_MEMORY(error);
}

static void check_conditions(mf_world *world)
{
    for (uint32_t c = 0; c < world->conditions->list.count; c++) {
        uint32_t runs = mf_check_condition(world, &world->conditions->list.at[c]);
        for (uint32_t t = 0; runs > 0 && t < world->schedule->triggers.count; t++) {
            mf_trigger *trigger = &world->schedule->triggers.at[t];
            trigger->due = trigger->command.tick == MF_FIRST_CONDITION + c ? runs : trigger->due;
        }
    }
}

static bool has_conditions(const mf_world *world)
{
    return world->conditions->list.count > 0;
}

const mf_stage mf_condition_stage = {"check_conditions", has_conditions,
                                     .serial = check_conditions};

/* An order uses up its task, so each run gets a copy. */
static mf_status schedule_copy(mf_world *world, mf_command command, mf_error *error)
{
    command.tick = world->tick + 1;
    if (command.type != MF_COMMAND_TASK || !command.order.task)
        return mf_enqueue(world, &command, error);
    mf_task_def task = *mf_task_at(world->roles, command.order.task);
    MF_TRY(mf_keep_task(world, &task, &command.order.task, error));
    mf_status status = mf_enqueue(world, &command, error);
    if (status != MF_OK)
        mf_drop_tasks(world, command.order.task);
    return status;
}

mf_status mf_release_triggers(mf_world *world, mf_error *error)
{
    for (uint32_t t = 0; t < world->schedule->triggers.count; t++)
        for (mf_trigger *trigger = &world->schedule->triggers.at[t]; trigger->due > 0;
             trigger->due--)
            MF_TRY(schedule_copy(world, trigger->command, error));
    return MF_OK;
}

void mf_serialize_triggers(mf_archive *a, mf_world *world)
{
    static const mf_field fields[] = {
        {"due", MF_U32, MF_AT(mf_trigger, due), .limit = MF_MAX_RUNS_IN_A_TICK}, {0}};
    mf_schedule *s = world->schedule;
    uint32_t count = mf_begin_list(a, "list", s->triggers.count, UINT32_MAX / 8);
    for (uint32_t t = 0; t < count && mf_is_intact(a); t++) {
        mf_command command;
        memset(&command, 0, sizeof command);
        mf_serialize_command(a, world, mf_is_reading(a) ? &command : &s->triggers.at[t].command,
                             COMMAND_VERSION);
        if (mf_is_reading(a) && mf_expect(a, mf_is_condition(world, command.tick), "command"))
            mf_accept(a, mf_add_trigger(world, &command, NULL), NULL);
    }
    mf_end_section(a);
    mf_serialize_fields(a, fields, s->triggers.at, sizeof(mf_trigger), s->triggers.count);
}
