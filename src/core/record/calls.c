#include "record/calls.h"

#include "world/state.h"

#include <float.h>

static bool is_sound_call(const mf_call *call)
{
    const char *path = call->bytes;
    switch (call->type) {
    case MF_CALL_STEP:
        return call->whole > 0;
    case MF_CALL_PREDICTOR:
        return call->size == 0 || call->size == sizeof(mf_predictor);
    case MF_CALL_SETTING:
        return call->size > 0 && path[call->size - 1] == '\0';
    case MF_CALL_SPAWN_AT:
        return call->owner == MF_OWNER_SPAWN;
    case MF_CALL_TASK_AT:
        return call->owner == MF_OWNER_TASK;
    case MF_CALL_STIMULUS_AT:
        return call->owner == MF_OWNER_STIMULUS;
    default:
        return true;
    }
}

bool mf_get_call(mf_tape *tape, const mf_allocator *allocator, mf_call *call, mf_parcel *parcel)
{
    uint8_t head[4];
    mf_tape_bytes(tape, head, sizeof head);
    *call = (mf_call){(mf_call_type)head[0], .count = head[1], .owner = (mf_setting_owner)head[2]};
    parcel->points = NULL;
    if (call->type > MF_CALL_ALERT)
        mf_error_write(&tape->fault, MF_ERROR_UNSUPPORTED,
                       "from a newer Moodflock: this version has no call number %u", head[0]);
    if (!mf_tape_expect(tape, call->count <= MF_MAX_SETTING_VALUES && call->owner <= MF_LAST_OWNER,
                        "call"))
        return false;
    mf_tape_words(tape, &call->id, 1);
    mf_tape_longs(tape, &call->whole, 1);
    mf_tape_doubles(tape, call->numbers, call->count, (double)FLT_MAX);
    call->size = mf_tape_count(tape, 0, UINT32_MAX, 1);
    call->bytes = tape->in + tape->at;
    tape->at += call->size;
    if (mf_tape_expect(tape, is_sound_call(call), "call") && head[3] &&
        mf_get_def(tape, call->owner, allocator, parcel))
        call->def = &parcel->def;
    return mf_tape_is_sound(tape);
}

static mf_status add(mf_world *world, const mf_call *call, mf_error *error)
{
    switch (call->owner) {
    case MF_OWNER_GROUP:
        return mf_group_add(world, call->def, NULL, error);
    case MF_OWNER_ZONE:
        return mf_zone_add(world, call->def, NULL, error);
    case MF_OWNER_OBSTACLE:
        return mf_obstacle_add(world, call->def, NULL, error);
    default:
        return mf_agent_spawn(world, call->owner == MF_OWNER_SPAWN ? call->def : NULL, NULL, error);
    }
}

static mf_status set(mf_world *world, const mf_call *call, mf_error *error)
{
    if (call->owner >= MF_OWNER_TASK)
        return mf_set_part(world, call->id, call->owner, call->def, error);
    if (call->owner == MF_OWNER_EFFECT)
        return mf_group_set_effect(world, call->id, (mf_emotion)(uint8_t)call->whole, call->def,
                                   error);
    if (call->owner == MF_OWNER_ZONE)
        return mf_zone_set(world, call->id, call->def, error);
    return mf_group_set(world, call->id, call->owner == MF_OWNER_GROUP ? call->def : NULL, error);
}

static mf_status take_away(mf_world *world, const mf_call *call, mf_error *error)
{
    if (call->owner == MF_OWNER_ZONE)
        return mf_zone_remove(world, call->id, error);
    if (call->owner == MF_OWNER_OBSTACLE)
        return mf_obstacle_remove(world, call->id, error);
    return mf_agent_remove(world, call->id, error);
}

mf_status mf_make_call(mf_world *world, const mf_call *call, mf_error *error)
{
    const float n[] = {(float)call->numbers[0], (float)call->numbers[1], (float)call->numbers[2],
                       (float)call->numbers[3]};
    const mf_predictor *predictor = call->size ? call->bytes : NULL;
    uint32_t id = call->id;
    switch (call->type) {
    case MF_CALL_RESTORE:
        return mf_world_restore(world, call->bytes, call->size, error);
    case MF_CALL_PREDICTOR:
        return id == MF_NO_GROUP ? mf_world_set_predictor(world, predictor, error)
                                 : mf_group_set_predictor(world, id, predictor, error);
    case MF_CALL_ADD:
        return add(world, call, error);
    case MF_CALL_SET:
        return set(world, call, error);
    case MF_CALL_REMOVE:
        return take_away(world, call, error);
    case MF_CALL_SETTING:
        return mf_schedule_setting(world, call->whole, call->bytes, call->numbers, call->count,
                                   error);
    case MF_CALL_SPAWN_AT:
        return mf_schedule_spawn(world, call->whole, call->def, error);
    case MF_CALL_REMOVE_AT:
        return mf_schedule_remove(world, call->whole, id, error);
    case MF_CALL_SCORES_AT:
        return mf_schedule_scores(world, call->whole, id, n, error);
    case MF_CALL_TASK_AT:
        return mf_schedule_task(world, call->whole, id, call->def, error);
    case MF_CALL_STIMULUS_AT:
        return mf_schedule_stimulus(world, call->whole, call->def, error);
    case MF_CALL_MOVE_OBSTACLE:
        return mf_obstacle_set_offset(world, id, n[0], n[1], error);
    case MF_CALL_OPEN_OBSTACLE:
        return mf_obstacle_set_open(world, id, call->whole != 0, error);
    case MF_CALL_TELEPORT:
        return mf_agent_teleport(world, id, n[0], n[1], n[2], error);
    case MF_CALL_KNOCK:
        return mf_agent_knock(world, id, n[0], n[1], error);
    case MF_CALL_FORCE:
        return mf_agent_set_steering_force(world, id, n[0], n[1], error);
    case MF_CALL_USER_VALUE:
        return mf_agent_set_user_value(world, id, call->whole, error);
    case MF_CALL_GOAL:
        return mf_agent_set_goal(world, id, n[0], n[1], n[2], error);
    case MF_CALL_CLEAR_GOAL:
        return mf_agent_clear_goal(world, id, error);
    case MF_CALL_DRIVE:
        return mf_agent_drive(world, id, n[0], n[1], error);
    case MF_CALL_APPOINT:
        return mf_agent_appoint(world, id, call->whole != 0, error);
    case MF_CALL_ALERT:
        return mf_group_alert(world, id, n[0], n[1], error);
    case MF_CALL_STEP:
    case MF_CALL_CHECK:
        break;
    }
    return MF_OK;
}
