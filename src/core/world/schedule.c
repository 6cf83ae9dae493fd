/* The commands that wait for their ticks: keeping them in order, running them and saving them. A
 * scene's script becomes these. */
#include "world/commands.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FEW_COMMANDS 32U

static void run(mf_world *world, mf_command *command)
{
    uint32_t index = 0;
    switch (command->type) {
    case MF_COMMAND_SPAWN:
        (void)mf_spawn(world, &command->spawn, true, NULL);
        break;
    case MF_COMMAND_REMOVE:
        mf_remove_agent(world, command->remove);
        break;
    case MF_COMMAND_SET:
        mf_apply_set(world, command->set.target, command->set.values, command->set.count);
        break;
    case MF_COMMAND_INPUT:
        if (mf_find_agent(world, command->input.agent, &index, NULL) == MF_OK)
            mf_store_input(world, index, command->input.index, command->input.value);
        break;
    case MF_COMMAND_SCORES:
        for (uint32_t s = command->scores.count; s < MF_MAX_EMOTIONS; s++)
            command->scores.values[s] = MF_UNSET;
        if (mf_find_agent(world, command->scores.agent, &index, NULL) == MF_OK)
            mf_apply_scores(world, index, command->scores.values);
        break;
    case MF_COMMAND_STIMULUS:
        mf_apply_stimulus(world, &command->stimulus);
        break;
    case MF_COMMAND_TILE:
        mf_apply_tile(world, command->tile[0], command->tile[1], command->tile[2]);
        break;
    case MF_COMMAND_CONVERT:
        mf_convert(world, command->convert.agent, command->convert.group);
        break;
    case MF_COMMAND_DEED:
        mf_apply_deed(world, &command->deed);
        break;
    case MF_COMMAND_TASK:
        mf_give_order(world, command->order);
        break;
    }
}

static uint64_t agents_of(const mf_command *command)
{
    return command->type == MF_COMMAND_SPAWN ? (uint64_t)command->spawn.count : 0;
}

static mf_features features_of(const mf_command *command)
{
    if (command->type == MF_COMMAND_SET)
        return mf_features_of_set(command->set.target, command->set.values);
    if (command->type == MF_COMMAND_SPAWN)
        return mf_features_of_spawn(&command->spawn);
    if (command->type == MF_COMMAND_TASK)
        return MF_ROLE_FEATURES;
    return command->type == MF_COMMAND_SCORES ? MF_GIVEN_SCORE_FEATURES : 0;
}

mf_status mf_enqueue(mf_world *world, const mf_command *command, mf_error *error)
{
    /* The room of the commands that have run is reused once they are half of the list. */
    mf_schedule *s = world->schedule;
    uint32_t waiting = s->count - s->next;
    if (s->next > waiting) {
        memmove(s->commands, s->commands + s->next, waiting * sizeof *command);
        s->next = 0;
        s->count = waiting;
    }
    MF_GROW(world, s->commands, s->capacity, s->count + 1, error);
    s->unsorted +=
        s->unsorted > 0 || (waiting > 0 && s->commands[s->count - 1].tick > command->tick);
    s->commands[s->count++] = *command;
    s->agents += agents_of(command);
    return MF_OK;
}

static int compare_commands(const void *first, const void *second)
{
    const mf_command *a = first;
    const mf_command *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

/* Puts the waiting commands in order: a few new ones by insertion, and many by sorting all. */
static void sort_commands(mf_schedule *s)
{
    if (s->unsorted > FEW_COMMANDS) {
        for (uint32_t c = s->next; c < s->count; c++)
            s->commands[c].place = c;
        qsort(s->commands + s->next, s->count - s->next, sizeof *s->commands, compare_commands);
        s->unsorted = 0;
    }
    for (; s->unsorted > 0; s->unsorted--) {
        uint32_t place = s->count - s->unsorted;
        mf_command command = s->commands[place];
        for (; place > s->next && s->commands[place - 1].tick > command.tick; place--)
            s->commands[place] = s->commands[place - 1];
        s->commands[place] = command;
    }
}

mf_status mf_submit(mf_world *world, const mf_command *command, mf_error *error)
{
    if (command->tick < world->tick)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "tick is %" PRIu64 "; it must not be before the world's tick, %" PRIu64,
                       command->tick, world->tick);
    MF_TRY(mf_reserve_call(world, 0, error));
    if (mf_is_condition(world, command->tick))
        return mf_add_trigger(world, command, error);
    if (command->tick > world->tick)
        return mf_enqueue(world, command, error);
    if (command->type == MF_COMMAND_SET)
        MF_TRY(mf_reserve_set(world, command->set.target, error));
    MF_TRY(mf_reserve_members(world, command->type == MF_COMMAND_TASK, error));
    MF_TRY(mf_reserve_agents(world, agents_of(command), features_of(command), error));
    if (command->type == MF_COMMAND_SPAWN)
        return mf_spawn(world, &command->spawn, false, error);
    mf_command running = *command;
    run(world, &running);
    return MF_OK;
}

uint32_t mf_world_read_stimuli(const mf_world *world, mf_stimulus_def *stimuli, uint32_t capacity,
                               size_t stride)
{
    if (!world || !stimuli || stride < sizeof(mf_stimulus_def))
        return 0;
    uint32_t c = world->schedule->next;
    while (c > 0 && world->schedule->commands[c - 1].tick == world->tick)
        c--;
    uint32_t count = 0;
    for (; c < world->schedule->next && count < capacity; c++)
        if (world->schedule->commands[c].type == MF_COMMAND_STIMULUS &&
            mf_is_set(world->schedule->commands[c].stimulus.position[0]))
            mf_export_def((char *)stimuli + count++ * stride, stride,
                          &world->schedule->commands[c].stimulus, sizeof *stimuli);
    return count;
}

uint64_t mf_world_scheduled_agent_count(const mf_world *world)
{
    return world ? world->schedule->agents : 0;
}

mf_status mf_prepare_commands(mf_world *world, mf_error *error)
{
    MF_TRY(mf_release_triggers(world, error));
    mf_features features = 0;
    uint64_t agents = mf_agents_from_sources(world, &features);
    uint32_t members = 0;
    sort_commands(world->schedule);
    for (uint32_t c = world->schedule->next;
         c < world->schedule->count && world->schedule->commands[c].tick == world->tick + 1; c++) {
        agents += agents_of(&world->schedule->commands[c]);
        features |= features_of(&world->schedule->commands[c]);
        members += world->schedule->commands[c].type == MF_COMMAND_TASK;
        if (world->schedule->commands[c].type == MF_COMMAND_SET)
            MF_TRY(mf_reserve_set(world, world->schedule->commands[c].set.target, error));
    }
    MF_TRY(mf_reserve_agents(world, agents, features, error));
    MF_TRY(mf_add_missing_members(world, error));
    world->roles->promised = members;
    return mf_reserve_members(world, members, error);
}

static bool are_due(const mf_world *world)
{
    return world->schedule->next < world->schedule->count &&
           world->schedule->commands[world->schedule->next].tick == world->tick;
}

static void run_due_commands(mf_world *world)
{
    while (are_due(world)) {
        mf_command *command = &world->schedule->commands[world->schedule->next++];
        world->schedule->agents -= agents_of(command);
        run(world, command);
    }
    mf_update_params(world);
}

const mf_stage mf_command_stage = {"run_commands", are_due, .serial = run_due_commands};

static bool has_target(const mf_world *world, mf_target target)
{
    mf_setting_owner owner = target.setting->owner;
    if (owner == MF_OWNER_EFFECT)
        return target.id <= MF_ARCHETYPE_INDEX &&
               mf_archetype_group(target.id) < world->groups->count &&
               mf_is_state(world->groups, mf_archetype_emotion(target.id));
    if (mf_place_kind_of(owner) < MF_PLACE_KINDS)
        return target.setting->live && target.id < mf_place_count(world, mf_place_kind_of(owner));
    if (owner == MF_OWNER_ATTITUDE)
        return target.id / MF_MAX_GROUPS < world->groups->count &&
               target.id % MF_MAX_GROUPS < world->groups->count;
    return target.setting->live && ((owner != MF_OWNER_GROUP && !mf_role_type_of(owner)) ||
                                    target.id < world->groups->count);
}

static void serialize_set(mf_archive *a, const mf_world *world, mf_command *command,
                          uint32_t version)
{
    mf_target *target = &command->set.target;
    const mf_setting *known = target->setting;
    const char *owner =
        mf_serialize_text(a, "type", known ? mf_def_type_of(known->owner)->key : NULL);
    const char *key = mf_serialize_text(a, "key", known ? known->key : NULL);
    const mf_def_type *type = owner && key ? mf_def_type_named(owner) : NULL;
    for (uint32_t i = 0; !known && type && i < type->setting_count; i++)
        if (strcmp(type->settings[i].key, key) == 0)
            target->setting = known = &type->settings[i];
    if (!known) {
        mf_reject_name(a, key ? key : "command");
        return;
    }
    mf_serialize(a, "id", MF_U32, &target->id, 1);
    if (version == 1 && known->owner == MF_OWNER_EFFECT)
        target->id = mf_widen_archetype(target->id);
    command->set.count = mf_serialize_array(a, "values", MF_F64, command->set.values,
                                            command->set.count, MF_MAX_SETTING_VALUES);
    mf_expect(a,
              has_target(world, *target) && mf_check_setting(world, known, command->set.values,
                                                             command->set.count, NULL) == MF_OK,
              "command");
}

void mf_serialize_command(mf_archive *a, const mf_world *world, mf_command *command,
                          uint32_t version)
{
    static const char *const tags[] = {"spawn", "remove",  "set",  "scores", "stimulus",
                                       "tile",  "convert", "deed", "input",  "task"};
    const char *tag = mf_begin_item(a, tags[command->type]);
    while (command->type < MF_COMMAND_TASK && strcmp(tags[command->type], tag) != 0)
        command->type++;
    if (strcmp(tags[command->type], tag) != 0)
        mf_reject_name(a, tag);
    mf_serialize(a, "tick", MF_U64, &command->tick, 1);
    switch (command->type) {
    case MF_COMMAND_SPAWN:
        mf_serialize_def(a, &mf_spawn_type, &command->spawn, NULL);
        mf_expect(a, mf_check_individual(world, &command->spawn, NULL) == MF_OK, "command");
        break;
    case MF_COMMAND_REMOVE:
        mf_serialize(a, "agent", MF_U32, &command->remove, 1);
        break;
    case MF_COMMAND_SET:
        serialize_set(a, world, command, version);
        break;
    case MF_COMMAND_SCORES:
        mf_serialize(a, "agent", MF_U32, &command->scores.agent, 1);
        command->scores.count = mf_serialize_array(a, "values", MF_F32, command->scores.values,
                                                   command->scores.count, MF_MAX_EMOTIONS);
        mf_expect(
            a, mf_check_scores(world, command->scores.values, command->scores.count, NULL) == MF_OK,
            "command");
        break;
    case MF_COMMAND_INPUT:
        mf_serialize(a, "agent", MF_U32, &command->input.agent, 1);
        mf_serialize(a, "input", MF_U32, &command->input.index, 1);
        mf_serialize(a, "value", MF_F32, &command->input.value, 1);
        mf_expect(a,
                  command->input.index < world->groups->input_count &&
                      mf_check_input_value("", command->input.value, NULL) == MF_OK,
                  "command");
        break;
    case MF_COMMAND_STIMULUS:
        mf_serialize_def(a, &mf_stimulus_type, &command->stimulus, NULL);
        break;
    case MF_COMMAND_TILE:
        mf_serialize(a, "tile", MF_U32, command->tile, 3);
        break;
    case MF_COMMAND_CONVERT:
        mf_serialize(a, "agent", MF_U32, &command->convert.agent, 1);
        mf_serialize(a, "group", MF_U32, &command->convert.group, 1);
        mf_expect(a, command->convert.group < world->groups->count, "command");
        break;
    case MF_COMMAND_DEED:
        mf_serialize_def(a, &mf_deed_type, &command->deed, NULL);
        break;
    case MF_COMMAND_TASK:
        mf_serialize(a, "agent", MF_U32, &command->order.receiver, 1);
        command->order.is_for_squad =
            mf_serialize_count(a, "is_for_squad", command->order.is_for_squad, 1, 0);
        command->order.is_queued =
            mf_serialize_count(a, "is_queued", command->order.is_queued, 1, 0);
        command->order.task =
            mf_serialize_count(a, "task", command->order.task, world->roles->task_capacity, 0);
        break;
    }
    mf_end_section(a);
}

void mf_serialize_commands(mf_archive *a, mf_world *world)
{
    mf_schedule *s = world->schedule;
    sort_commands(s);
    uint32_t version = mf_section_version(a);
    uint32_t count = mf_begin_list(a, "list", s->count - s->next, UINT32_MAX / 2);
    uint64_t earliest = world->tick + 1;
    for (uint32_t c = 0; c < count && mf_is_intact(a); c++) {
        mf_command command;
        memset(&command, 0, sizeof command);
        mf_serialize_command(a, world, mf_is_reading(a) ? &command : &s->commands[s->next + c],
                             version);
        if (mf_is_reading(a) && mf_expect(a, command.tick >= earliest, "command"))
            mf_accept(a, mf_enqueue(world, &command, NULL), NULL);
        earliest = command.tick;
    }
    mf_end_section(a);
}
