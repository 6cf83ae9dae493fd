/* The tasks that agents do while they show an emotion. */
#include "roles/roles.h"

const mf_task_def *mf_emotion_task_of(const mf_role_context *context, const mf_group_roles *roles,
                                      const mf_role_state *member)
{
    mf_emotion emotion = mf_archetype_emotion(context->crowd->bodies.archetype[member->agent]);
    uint32_t task = roles ? roles->emotion_tasks[emotion] : 0;
    return task ? mf_task_at(context->world->roles, task) : NULL;
}

bool mf_has_emotion_tasks(const mf_group_roles *roles)
{
    uint32_t any = 0;
    for (size_t e = 0; e < MF_COUNT_OF(roles->emotion_tasks); e++)
        any |= roles->emotion_tasks[e];
    return any != 0;
}

/* The task takes the place of fleeing or charging, and of running with those who flee. */
static void hold_back_reaction(const mf_role_context *context, mf_role_state *member)
{
    member->flight = (mf_flight){0};
    if (!context->crowd->fleeing.seconds_left)
        return;
    context->crowd->fleeing.seconds_left[member->agent] = 0;
    mf_store_vec2(context->world->crowd->sums.alarm, member->agent, (mf_vec2){0, 0});
}

void mf_do_emotion_task(const mf_role_context *context, const mf_group_roles *roles,
                        mf_role_state *member)
{
    const mf_task_def *task = mf_emotion_task_of(context, roles, member);
    mf_emotion emotion = mf_archetype_emotion(context->crowd->bodies.archetype[member->agent]);
    if (member->emotion != emotion) {
        member->emotion_progress = MF_NO_PROGRESS;
        member->foe = 0;
    }
    member->emotion = emotion;
    hold_back_reaction(context, member);

    mf_stance stance = task->kind == MF_TASK_ATTACK ? MF_STANCE_AGGRESSIVE : task->stance;
    member->fights = stance != MF_STANCE_USUAL && mf_fight(context, roles, member, stance);
    if (member->fights)
        return;
    mf_role_state usual = *member;
    member->progress = member->emotion_progress;
    member->left_post = false;
    mf_do_task(context, member, task);
    member->emotion_progress = member->progress;
    member->progress = usual.progress;
    member->left_post = usual.left_post;
    member->leader_status = usual.leader_status;
}

static mf_status check_emotion(const mf_world *world, mf_group_id group, mf_emotion emotion,
                               mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    if (emotion == MF_NATURE)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "only an emotion can have a task; calm agents do their group's");
    return mf_check_state(world, emotion, error);
}

static mf_status make_room(mf_world *world, mf_group *group, mf_error *error)
{
    MF_TRY(mf_reserve_agents(world, 0, MF_ROLE_FEATURES, error));
    return mf_make_group_roles(world, group, error);
}

mf_status mf_group_set_emotion_task(mf_world *world, mf_group_id group, mf_emotion emotion,
                                    const mf_task_def *def, mf_error *error)
{
    MF_TRY(check_emotion(world, group, emotion, error));
    mf_group *changed = &world->groups->items[group];
    if (!def && !(changed->roles && changed->roles->emotion_tasks[emotion]))
        return MF_OK;
    uint32_t task = 0;
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_keep_task(world, def, &task, error));
    mf_status status = make_room(world, changed, error);
    mf_drop_tasks(world, status == MF_OK ? changed->roles->emotion_tasks[emotion] : task);
    MF_TRY(status);
    changed->roles->emotion_tasks[emotion] = task;
    mf_update_active_roles(world, changed);
    for (uint32_t i = 0; i < world->crowd->count; i++) {
        mf_role_state *member = mf_member_of(world, i);
        if (member && member->emotion == emotion && mf_group_at(world, i) == changed)
            member->emotion = MF_NATURE;
    }
    return mf_record_call(world, &(mf_call){"set_emotion_task", group, .value = emotion,
                                            .type = &mf_task_role.def,
                                            .def = task ? mf_task_at(world->roles, task) : NULL});
}

mf_status mf_group_get_emotion_task(const mf_world *world, mf_group_id group, mf_emotion emotion,
                                    mf_task_def *def, size_t size, mf_error *error)
{
    MF_TRY(check_emotion(world, group, emotion, error));
    const mf_group *asked = &world->groups->items[group];
    if (!asked->roles || !asked->roles->emotion_tasks[emotion])
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "group \"%s\" has no task for %s", asked->name,
                       mf_world_emotion_name(world, emotion));
    return mf_give_def(&mf_task_role.def, def, size,
                       mf_task_at(world->roles, asked->roles->emotion_tasks[emotion]), error);
}
