/* Waiting commands and unpolled events in a snapshot. */
#include "record/sections.h"
#include "world/fields.h"

#define LEAST_COMMAND_SIZE 16U
#define EVENT_SIZE 56U

static bool has_target(const mf_world *world, mf_target target)
{
    mf_setting_owner owner = target.setting->owner;
    if (owner == MF_OWNER_EFFECT)
        return target.id <= MF_ARCHETYPE_INDEX &&
               mf_archetype_group(target.id) < world->group_count &&
               mf_archetype_emotion(target.id) < MF_EMOTION_COUNT;
    return target.setting->live &&
           ((owner != MF_OWNER_GROUP && owner < MF_OWNER_TASK) || target.id < world->group_count);
}

static void pass_set(mf_tape *tape, const mf_world *world, mf_target *target, double *values)
{
    uint32_t owner = mf_tape_count(tape, tape->in ? 0 : target->setting->owner, MF_LAST_OWNER, 0);
    if (tape->in)
        target->setting = mf_get_setting(tape, (mf_setting_owner)owner);
    else
        mf_tape_put_text(tape, target->setting->key);
    if (!target->setting)
        return;
    mf_tape_words(tape, &target->id, 1);
    mf_tape_longs(tape, values, target->setting->count);
    mf_tape_expect(tape,
                   has_target(world, *target) &&
                       mf_check_values(target->setting, values, target->setting->count, NULL) ==
                           MF_OK,
                   "command");
}

static void pass_command(mf_tape *tape, const mf_world *world, mf_command *command)
{
    mf_tape_longs(tape, &command->tick, 1);
    command->type = (mf_command_type)mf_tape_count(tape, command->type, MF_COMMAND_TASK, 0);
    switch (command->type) {
    case MF_COMMAND_SPAWN:
        mf_pass_def(tape, world, MF_OWNER_SPAWN, &command->spawn);
        mf_tape_expect(tape, command->spawn.group < world->group_count, "command");
        break;
    case MF_COMMAND_REMOVE:
        mf_tape_words(tape, &command->remove, 1);
        break;
    case MF_COMMAND_SET:
        pass_set(tape, world, &command->set.target, command->set.values);
        break;
    case MF_COMMAND_SCORES:
        mf_tape_words(tape, &command->scores.agent, 1);
        mf_tape_words(tape, command->scores.values, MF_SCORE_COUNT);
        mf_tape_expect(tape, mf_check_scores(command->scores.values, NULL) == MF_OK, "command");
        break;
    case MF_COMMAND_STIMULUS:
        mf_pass_def(tape, world, MF_OWNER_STIMULUS, &command->stimulus);
        mf_center_if_unset(world, command->stimulus.position);
        break;
    case MF_COMMAND_TASK:
        mf_tape_words(tape, &command->order.agent, 1);
        command->order.task = mf_tape_count(tape, command->order.task, world->task_capacity, 0);
        break;
    }
}

void mf_pass_commands(mf_tape *tape, mf_world *world)
{
    uint32_t count = mf_tape_count(tape, world->command_count - world->next_command, UINT32_MAX / 2,
                                   LEAST_COMMAND_SIZE);
    if (tape->in && count > 0) {
        world->commands = mf_allocate_for(tape, world, count, sizeof(mf_command));
        world->command_count = world->command_capacity = world->commands ? count : 0;
    }
    uint64_t earliest = world->tick + 1;
    for (uint32_t c = world->next_command; c < world->command_count && mf_tape_is_sound(tape);
         c++) {
        mf_command *command = &world->commands[c];
        pass_command(tape, world, command);
        mf_tape_expect(tape, command->tick >= earliest, "command");
        earliest = command->tick;
        if (tape->in && command->type == MF_COMMAND_SPAWN)
            world->scheduled_agents += (uint64_t)command->spawn.count;
    }
}

static void pass_event(mf_tape *tape, const mf_world *world, mf_event *event)
{
    mf_tape_longs(tape, &event->tick, 1);
    event->type = (mf_event_type)mf_tape_count(tape, event->type, MF_EVENT_TYPES - 1, 0);
    mf_tape_words(tape, &event->agent, 1);
    mf_tape_words(tape, &event->group, 1);
    mf_tape_words(tape, &event->other, 1);
    mf_tape_floats(tape, event->position, 2, MF_FARTHEST);
    event->emotion = (mf_emotion)mf_tape_count(tape, event->emotion, MF_JOY, 0);
    mf_tape_words(tape, &event->cause, 1);
    mf_tape_longs(tape, &event->user_value, 1);
    mf_tape_longs(tape, &event->other_user_value, 1);
    mf_tape_expect(tape, event->group < world->group_count && mf_cause_name(event->cause), "event");
}

void mf_pass_events(mf_tape *tape, mf_world *world)
{
    mf_event_queue *queue = &world->events;
    mf_tape_longs(tape, queue->totals, mf_tape_count(tape, MF_EVENT_TYPES, MF_EVENT_TYPES, 0));
    mf_tape_longs(tape, &queue->dropped, 1);
    uint32_t count = mf_tape_count(tape, queue->count, UINT32_MAX / 2, EVENT_SIZE);
    if (tape->in &&
        mf_tape_accept(tape, mf_grow_events(queue, &world->allocator, count, NULL), NULL))
        queue->count = count;
    for (uint32_t e = 0; e < queue->count; e++)
        pass_event(tape, world, mf_event_at(queue, e));
}
