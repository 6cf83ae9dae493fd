#include "agents/conditions.h"

#include "agents/events.h"

#define DEF mf_condition_def
#define OWNER MF_OWNER_CONDITION
#include "base/setting_rows.h"

static const char *const emotions[] = {"nature", "anger", "distress", "fear", "joy", "any", NULL};

/* clang-format off */
static const mf_setting settings[] = {
    {"event", "The event to wait for.",
     FIELD(event), CHOICE(mf_event_names), DEFAULT(MF_EVENT_SPAWNED)},
    {"count", "How many such events it takes.",
     FIELD(count), INTEGER(1, 1000000000), DEFAULT(1)},
    {"group", "Only the agents of these groups count. If absent, all do.",
     FIELD(groups), GROUPS},
    {"agent", "The id of the only agent that counts, or -1.",
     FIELD(agent), AGENT},
    {"emotion", "The emotion that they must show.",
     FIELD(emotion), CHOICE(emotions), .is_emotion = true, DEFAULT(MF_ANY_EMOTION)},
    {"share", "In place of an event: the least share of them that must show it.",
     FIELD(share), NUMBER(0, 1), OPTIONAL},
};
/* clang-format on */

static const mf_field other_fields[] = {{"place", MF_U32, MF_AT(DEF, place)},
                                        {"repeats", MF_BYTE, MF_AT(DEF, repeats), .limit = 1},
                                        {0}};

const mf_def_type mf_condition_type = {DEF_TYPE("condition", settings),
                                       .other_fields = other_fields};

void mf_condition_def_init(mf_condition_def *def, size_t size)
{
    mf_condition_def defaults;
    mf_def_init(&mf_condition_type, &defaults, sizeof defaults);
    defaults.place = MF_ANY_PLACE;
    mf_export_def(def, size, &defaults, sizeof defaults);
}

mf_status mf_condition_add(mf_world *world, const mf_condition_def *def, uint64_t *when,
                           mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(when, error);
    mf_condition_set *set = world->conditions;
    mf_condition added = {0};
    mf_condition_def_init(&added.def, sizeof added.def);
    MF_TRY(mf_take_def(&mf_condition_type, &added.def, def, error));
    if (added.def.emotion != MF_ANY_EMOTION)
        MF_TRY(mf_check_state(world, added.def.emotion, error));
    if (set->list.count == MF_MAX_CONDITIONS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "a world has at most %d conditions",
                       MF_MAX_CONDITIONS);
    MF_TRY(mf_reserve_call(world, 0, error));
    if (!MF_PUSH(&world->allocator, set->list, added))
        return MF_FAIL_MEMORY(error);
    set->awaited_types |= mf_is_set(added.def.share) ? 0 : MF_EVENT_BIT(added.def.event);
    *when = MF_FIRST_CONDITION + set->list.count - 1;
    return mf_record_call(world, &(mf_call){"add", .type = &mf_condition_type, .def = &added.def});
}

static bool is_about(const mf_world *world, const mf_condition_def *def, uint32_t index)
{
    const mf_bodies *bodies = &world->crowd->agents.bodies;
    return (def->agent == MF_NO_AGENT || def->agent == bodies->id[index]) &&
           (mf_lists_none(def->groups) ||
            mf_group_is_listed(world, mf_archetype_group(bodies->archetype[index]), def->groups));
}

static mf_emotion emotion_of(const mf_world *world, uint32_t index)
{
    return mf_archetype_emotion(world->crowd->agents.bodies.archetype[index]);
}

void mf_count_for_conditions(const mf_world *world, mf_event_type type, uint32_t index,
                             mf_agent_id other)
{
    for (uint32_t c = 0; c < world->conditions->list.count; c++) {
        mf_condition *condition = &world->conditions->list.at[c];
        const mf_condition_def *def = &condition->def;
        condition->seen +=
            def->event == type && !mf_is_set(def->share) && !condition->is_spent &&
            condition->seen < UINT32_MAX && (def->place == MF_ANY_PLACE || def->place == other) &&
            (def->emotion == MF_ANY_EMOTION || def->emotion == emotion_of(world, index)) &&
            is_about(world, def, index);
    }
}

static bool is_share_reached(const mf_world *world, const mf_condition_def *def)
{
    uint32_t all = 0;
    uint32_t showing = 0;
    for (uint32_t i = 0; i < world->crowd->count; i++) {
        if (!is_about(world, def, i))
            continue;
        all++;
        showing += def->emotion == MF_ANY_EMOTION ? emotion_of(world, i) != MF_NATURE
                                                  : emotion_of(world, i) == def->emotion;
    }
    /* The quotient is rounded as the share was, so that 1 of 10 reaches 0.1. */
    return showing > 0 && (float)((double)showing / all) >= def->share;
}

uint32_t mf_check_condition(const mf_world *world, mf_condition *condition)
{
    const mf_condition_def *def = &condition->def;
    if (condition->is_spent)
        return 0;
    uint32_t runs = condition->seen / (uint32_t)def->count;
    condition->seen %= (uint32_t)def->count;
    if (mf_is_set(def->share)) {
        bool held = condition->holds;
        condition->holds = is_share_reached(world, def);
        runs = condition->holds && !held;
    }
    condition->is_spent = runs > 0 && !def->repeats;
    return mf_min_u32(runs, def->repeats ? MF_MAX_RUNS_IN_A_TICK : 1);
}

void mf_serialize_conditions(mf_archive *a, mf_world *world)
{
    static const mf_field fields[] = {{"seen", MF_U32, MF_AT(mf_condition, seen)},
                                      {"holds", MF_U32, MF_AT(mf_condition, holds)},
                                      {"is_spent", MF_U32, MF_AT(mf_condition, is_spent)},
                                      {0}};
    mf_condition_set *set = world->conditions;
    uint32_t count = mf_begin_list(a, "list", set->list.count, MF_MAX_CONDITIONS);
    for (uint32_t c = 0; c < count && mf_is_intact(a); c++) {
        mf_condition_def def = mf_is_reading(a) ? (mf_condition_def){0} : set->list.at[c].def;
        mf_error error;
        (void)mf_begin_item(a, "condition");
        mf_serialize_def(a, &mf_condition_type, &def, NULL);
        if (!mf_is_reading(a) ||
            (mf_is_intact(a) &&
             mf_accept(a, mf_condition_add(world, &def, &(uint64_t){0}, &error), &error)))
            mf_serialize_fields(a, fields, &set->list.at[c], 0, 1);
        mf_end_section(a);
    }
    mf_end_section(a);
}
