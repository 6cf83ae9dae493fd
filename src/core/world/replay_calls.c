/* Reading a recorded call, and making it again. */
#include "world/world.h"

#include <float.h>
#include <string.h>

void mf_read_call(mf_archive *a, const mf_allocator *allocator, mf_call *call, mf_any_def *def)
{
    *call = (mf_call){.name = mf_begin_item(a, "")};
    int64_t count = mf_stored_count(a, "numbers", MF_F64);
    if (count > 0 && mf_expect(a, count <= MF_MAX_SETTING_VALUES, "call"))
        call->count = (uint32_t)count;
    const mf_field fields[] = {{"id", MF_U32, MF_AT(mf_call, id)},
                               {"numbers", MF_F64, offsetof(mf_call, numbers),
                                call->count * sizeof(double), .limit = (double)FLT_MAX},
                               {"tick", MF_U64, MF_AT(mf_call, tick)},
                               {"value", MF_U64, MF_AT(mf_call, value)},
                               {0}};
    mf_serialize_fields(a, fields, call, 0, 1);
    call->bytes = mf_serialize_bytes(a, "bytes", NULL, &call->size);
    const char *type = mf_serialize_text(a, "type", NULL);
    call->type = type ? mf_def_type_named(type) : NULL;
    if (type && !call->type)
        mf_reject_name(a, type);
    if (call->type && mf_begin_if(a, "def", false)) {
        call->def = def;
        mf_serialize_def(a, call->type, def, allocator);
        mf_end_section(a);
    }
    mf_end_section(a);
}

static bool is(const mf_call *call, const char *name)
{
    return strcmp(call->name, name) == 0;
}

/* Returns NULL unless the def has this owner, so that no call is given a def of another type. */
static const void *def_of(const mf_call *call, mf_setting_owner owner)
{
    return call->type && call->type->owner == owner ? call->def : NULL;
}

/* The calls "add", "set" and "remove", whose type says what they act on. */
static mf_status repeat_by_type(mf_world *world, const mf_call *call, mf_error *error)
{
    const void *def = call->def;
    switch (call->type->owner) {
    case MF_OWNER_GROUP:
        return is(call, "add") ? mf_group_add(world, def, NULL, error)
                               : mf_group_set(world, call->id, def, error);
    case MF_OWNER_ZONE:
        if (is(call, "remove"))
            return mf_zone_remove(world, call->id, error);
        return is(call, "add") ? mf_zone_add(world, def, NULL, error)
                               : mf_zone_set(world, call->id, def, error);
    case MF_OWNER_OBSTACLE:
        return is(call, "add") ? mf_obstacle_add(world, def, NULL, error)
                               : mf_obstacle_remove(world, call->id, error);
    case MF_OWNER_AREA:
        return is(call, "add") ? mf_area_add(world, def, NULL, error)
                               : mf_area_remove(world, call->id, error);
    case MF_OWNER_SOURCE:
    case MF_OWNER_EXIT:
    case MF_OWNER_LINE:
        return is(call, "add")
                   ? mf_add_place(world, mf_place_kind_of(call->type->owner), def, NULL, error)
                   : mf_set_place(world, mf_place_kind_of(call->type->owner), call->id, def, error);
    case MF_OWNER_CONDITION:
        return mf_condition_add(world, def, &(uint64_t){0}, error);
    case MF_OWNER_SPAWN:
        return mf_agent_spawn(world, def, NULL, error);
    case MF_OWNER_EFFECT:
        return mf_group_set_effect(world, call->id, (mf_emotion)(uint8_t)call->value, def, error);
    case MF_OWNER_EMOTION:
        return mf_emotion_add(world, def, NULL, error);
    case MF_OWNER_TRAITS:
        return mf_agent_set_traits(world, call->id, def, error);
    default:
        return mf_group_set_role(world, call->id, call->type->owner, def, error);
    }
}

static mf_status repeat_for_agent(mf_world *world, const mf_call *call, const float *n,
                                  mf_error *error)
{
    if (is(call, "remove_agent"))
        return mf_agent_remove(world, call->id, error);
    if (is(call, "teleport"))
        return mf_agent_teleport(world, call->id, n[0], n[1], n[2], error);
    if (is(call, "knock"))
        return mf_agent_knock(world, call->id, n[0], n[1], error);
    if (is(call, "set_force"))
        return mf_agent_set_steering_force(world, call->id, n[0], n[1], error);
    if (is(call, "set_user_value"))
        return mf_agent_set_user_value(world, call->id, call->value, error);
    if (is(call, "set_goal"))
        return mf_agent_set_goal(world, call->id, n[0], n[1], n[2], error);
    if (is(call, "clear_goal"))
        return mf_agent_clear_goal(world, call->id, error);
    if (is(call, "drive"))
        return mf_agent_drive(world, call->id, n[0], n[1], error);
    if (is(call, "appoint"))
        return mf_agent_appoint(world, call->id, call->value != 0, error);
    if (is(call, "schedule_remove"))
        return mf_schedule_remove(world, call->tick, call->id, error);
    if (is(call, "schedule_scores"))
        return mf_schedule_all_scores(world, call->tick, call->id, n, call->count, error);
    if (is(call, "schedule_input"))
        return mf_schedule_input(world, call->tick, call->id,
                                 mf_world_input_name(world, (uint32_t)call->value), n[0], error);
    if (is(call, "schedule_task"))
        return (call->value ? mf_schedule_queued_task : mf_schedule_task)(
            world, call->tick, call->id, def_of(call, MF_OWNER_TASK), error);
    return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                   "it is from a newer Moodflock: this version has no call \"%.80s\"", call->name);
}

static mf_status repeat_add_group_set(mf_world *world, const mf_call *call, mf_error *error)
{
    const uint8_t *bits = call->bytes;
    mf_group_id groups[MF_MAX_GROUPS];
    uint32_t count = 0;
    for (uint32_t g = 0; g < MF_MAX_GROUPS && g / 8 < call->size; g++)
        if (bits[g / 8] >> g % 8 & 1)
            groups[count++] = g;
    return mf_world_add_group_set(world, groups, count, &(mf_group_id){0}, error);
}

static mf_status repeat_for_sides(mf_world *world, const mf_call *call, const char *text,
                                  const float *n, mf_error *error)
{
    uint32_t other = (uint32_t)call->value;
    if (is(call, "add_group_set"))
        return repeat_add_group_set(world, call, error);
    if (is(call, "set_attitude"))
        return mf_group_set_attitude(world, call->id, other, n[0], error);
    if (is(call, "schedule_convert"))
        return mf_schedule_convert(world, call->tick, call->id, other, error);
    if (is(call, "schedule_deed"))
        return mf_schedule_deed(world, call->tick, def_of(call, MF_OWNER_DEED), error);
    if (is(call, "add_squad"))
        return mf_squad_add(world, text, def_of(call, MF_OWNER_FORMATION), NULL, error);
    if (is(call, "remove_squad"))
        return mf_squad_remove(world, call->id, error);
    if (is(call, "set_squad_formation"))
        return mf_squad_set_formation(world, call->id, def_of(call, MF_OWNER_FORMATION), error);
    if (is(call, "set_squad"))
        return mf_agent_set_squad(world, call->id, other, error);
    if (is(call, "schedule_squad_task"))
        return mf_schedule_squad_task(world, call->tick, call->id, def_of(call, MF_OWNER_TASK),
                                      other != 0, error);
    return repeat_for_agent(world, call, n, error);
}

static mf_status repeat_set_exits(mf_world *world, const mf_call *call, mf_error *error)
{
    mf_exit_id exits[MF_MAX_EXITS];
    uint32_t count = 0;
    MF_EACH_EXIT (e, call->value)
        exits[count++] = e;
    return mf_group_set_exits(world, call->id, exits, count, error);
}

static mf_status repeat_set_classifier(mf_world *world, const mf_call *call, mf_error *error)
{
    mf_classifier *classifier = NULL;
    if (call->size > 0)
        MF_TRY(mf_read_classifier(&world->allocator, call->bytes, call->size, &classifier, error));
    mf_status status = mf_group_set_classifier(world, call->id, classifier, error);
    mf_release(&world->allocator, classifier);
    return status;
}

mf_status mf_repeat_call(mf_world *world, const mf_call *call, mf_error *error)
{
    float n[MF_MAX_SETTING_VALUES];
    for (size_t i = 0; i < MF_COUNT_OF(n); i++)
        n[i] = (float)call->numbers[i];
    const mf_predictor *predictor = call->size == sizeof *predictor ? call->bytes : NULL;
    const char *path = call->size > 0 && memchr(call->bytes, 0, call->size) ? call->bytes : NULL;
    if (call->type && (is(call, "add") || is(call, "set") || is(call, "remove")))
        return repeat_by_type(world, call, error);
    if (is(call, "restore"))
        return mf_world_restore(world, call->bytes, call->size, error);
    if (is(call, "set_predictor"))
        return call->id == MF_NO_GROUP ? mf_world_set_predictor(world, predictor, error)
                                       : mf_group_set_predictor(world, call->id, predictor, error);
    if (is(call, "set_classifier"))
        return repeat_set_classifier(world, call, error);
    if (is(call, "declare_input"))
        return mf_group_set_input(world, call->id, path, n[0], error);
    if (is(call, "schedule_setting"))
        return mf_schedule_setting(world, call->tick, path, call->numbers, call->count, error);
    if (is(call, "schedule_spawn"))
        return mf_schedule_spawn(world, call->tick, def_of(call, MF_OWNER_SPAWN), error);
    if (is(call, "schedule_stimulus"))
        return mf_schedule_stimulus(world, call->tick, def_of(call, MF_OWNER_STIMULUS), error);
    if (is(call, "move_obstacle"))
        return mf_obstacle_set_offset(world, call->id, n[0], n[1], error);
    if (is(call, "open_obstacle"))
        return mf_obstacle_set_open(world, call->id, call->value != 0, error);
    if (is(call, "set_map"))
        return mf_repeat_set_map(world, call, error);
    if (is(call, "schedule_tile"))
        return mf_schedule_tile(world, call->tick, (uint32_t)call->value,
                                (uint32_t)(call->value >> 32), call->id, error);
    if (is(call, "set_exits"))
        return repeat_set_exits(world, call, error);
    if (is(call, "set_emotion_task"))
        return mf_group_set_emotion_task(world, call->id, (mf_emotion)(uint8_t)call->value,
                                         def_of(call, MF_OWNER_TASK), error);
    if (is(call, "alert"))
        return mf_group_alert(world, call->id, n[0], n[1], error);
    return repeat_for_sides(world, call, path, n, error);
}
