#include "base/spelling.h"
#include "emotion/effects.h"
#include "world/fields.h"
#include "world/state.h"

#include <stdio.h>
#include <string.h>

void mf_group_def_init(mf_group_def *def, size_t size)
{
    mf_group_def defaults = {0};
    mf_reset_fields(MF_OWNER_GROUP, &defaults);
    mf_export_def(def, size, &defaults, sizeof defaults);
}

mf_status mf_check_group(const mf_world *world, mf_group_id group, mf_error *error)
{
    MF_REQUIRE(world, error);
    if (group >= world->group_count)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "there is no group %u; mf_group_add has made %u",
                       group, world->group_count);
    return MF_OK;
}

/* Puts a caller's def into `group`, a copy of the group with that id. */
static mf_status take_def(const mf_world *world, mf_group_id id, const mf_group_def *def,
                          mf_group *group, mf_error *error)
{
    MF_TRY(mf_import_def(&group->def, sizeof group->def, def, "mf_group_def", error));
    MF_TRY(mf_check_fields(MF_OWNER_GROUP, &group->def, error));
    if (mf_is_set(group->def.goal[0]))
        MF_TRY(mf_check_inside(world, "goal.position", group->def.goal, error));
    if (group->def.name)
        MF_TRY(mf_copy_name(group->def.name, group->name, error));
    group->def.name = NULL;
    mf_group_id namesake = 0;
    if (mf_group_find(world, group->name, &namesake, NULL) == MF_OK && namesake != id)
        return MF_FAIL(error, MF_ERROR_INVALID, "name is \"%s\", which another group has",
                       group->name);
    return MF_OK;
}

static mf_status make_room_for_group(mf_world *world, mf_error *error)
{
    uint32_t needed = world->group_count + 1;
    if (needed > MF_MAX_GROUPS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "a world has at most %d groups", MF_MAX_GROUPS);
    mf_steering_params *steering_params =
        mf_grow(&world->allocator, world->steering_params, &world->steering_capacity,
                needed * MF_ARCHETYPES_PER_GROUP, sizeof *steering_params);
    if (!steering_params)
        return MF_FAIL_MEMORY(error);
    world->steering_params = steering_params;
    mf_body_params *body_params = mf_grow(&world->allocator, world->body_params,
                                          &world->body_capacity, needed, sizeof *body_params);
    if (!body_params)
        return MF_FAIL_MEMORY(error);
    world->body_params = body_params;
    mf_temperament *temperaments =
        mf_grow(&world->allocator, world->temperaments, &world->temperament_capacity, needed,
                sizeof *temperaments);
    if (!temperaments)
        return MF_FAIL_MEMORY(error);
    world->temperaments = temperaments;
    mf_loaded_predictor **predictors =
        mf_grow(&world->allocator, world->group_predictors, &world->predictor_capacity, needed,
                sizeof(mf_loaded_predictor *));
    if (!predictors)
        return MF_FAIL_MEMORY(error);
    world->group_predictors = predictors;
    mf_group *groups =
        mf_grow(&world->allocator, world->groups, &world->group_capacity, needed, sizeof *groups);
    if (!groups)
        return MF_FAIL_MEMORY(error);
    world->groups = groups;
    return MF_OK;
}

mf_status mf_group_add(mf_world *world, const mf_group_def *def, mf_group_id *group,
                       mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_group_id id = world->group_count;
    mf_group added = {0};
    mf_group_def_init(&added.def, sizeof added.def);
    memcpy(added.effects, mf_default_effects, sizeof added.effects);
    (void)snprintf(added.name, sizeof added.name, "group%u", id + 1);
    MF_TRY(take_def(world, id, def, &added, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(make_room_for_group(world, error));
    world->groups[world->group_count++] = added;
    world->derived_current = false;
    if (group)
        *group = id;
    added.def.name = added.name;
    return mf_record_call(world,
                          &(mf_call){MF_CALL_ADD, .owner = MF_OWNER_GROUP, .def = &added.def});
}

mf_status mf_group_get(const mf_world *world, mf_group_id group, mf_group_def *def, size_t size,
                       mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    MF_REQUIRE(def, error);
    MF_TRY(mf_check_size("size", size, MF_SIZE_UP_TO(mf_group_def, speed), error));
    mf_group_def named = world->groups[group].def;
    named.name = world->groups[group].name;
    mf_export_def(def, size, &named, sizeof named);
    return MF_OK;
}

void mf_change_group(mf_world *world, mf_group *group, const mf_group_def *def)
{
    /* On another layer, its agents may be inside what did not stop them before. */
    if (def->layer != group->def.layer) {
        world->is_disturbed = true;
        world->disturbed = (mf_box){{0, 0}, {world->def.size[0], world->def.size[1]}};
    }
    group->def = *def;
    world->derived_current = false;
}

mf_status mf_group_set(mf_world *world, mf_group_id group, const mf_group_def *def, mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    mf_group changed = world->groups[group];
    MF_TRY(take_def(world, group, def, &changed, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_change_group(world, &world->groups[group], &changed.def);
    world->groups[group] = changed;
    changed.def.name = changed.name;
    return mf_record_call(
        world, &(mf_call){MF_CALL_SET, group, .owner = MF_OWNER_GROUP, .def = &changed.def});
}

mf_status mf_group_find(const mf_world *world, const char *name, mf_group_id *group,
                        mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(group, error);
    mf_speller speller = {.typed = name};
    for (uint32_t i = 0; i < world->group_count; i++) {
        if (strcmp(world->groups[i].name, name) == 0) {
            *group = i;
            return MF_OK;
        }
        if (error)
            mf_speller_offer(&speller, world->groups[i].name);
    }
    mf_error_write(error, MF_ERROR_NOT_FOUND, "there is no group \"%.80s\"", name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

uint32_t mf_world_group_count(const mf_world *world)
{
    return world ? world->group_count : 0;
}

void mf_effect_def_init(mf_effect_def *def, size_t size)
{
    mf_export_def(def, size, &mf_default_effects[MF_NATURE], sizeof *def);
}

static mf_status check_effect(const mf_world *world, mf_group_id group, mf_emotion emotion,
                              mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    if ((uint32_t)emotion >= MF_EMOTION_COUNT)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "emotion is %d; it must be from MF_NATURE to MF_JOY", (int)emotion);
    return MF_OK;
}

mf_status mf_group_get_effect(const mf_world *world, mf_group_id group, mf_emotion emotion,
                              mf_effect_def *def, size_t size, mf_error *error)
{
    MF_TRY(check_effect(world, group, emotion, error));
    MF_REQUIRE(def, error);
    MF_TRY(mf_check_size("size", size, MF_SIZE_UP_TO(mf_effect_def, color), error));
    mf_export_def(def, size, &world->groups[group].effects[emotion], sizeof *def);
    return MF_OK;
}

mf_status mf_group_set_effect(mf_world *world, mf_group_id group, mf_emotion emotion,
                              const mf_effect_def *def, mf_error *error)
{
    MF_TRY(check_effect(world, group, emotion, error));
    mf_effect_def changed = world->groups[group].effects[emotion];
    MF_TRY(mf_import_def(&changed, sizeof changed, def, "mf_effect_def", error));
    MF_TRY(mf_check_fields(MF_OWNER_EFFECT, &changed, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    world->groups[group].effects[emotion] = changed;
    world->derived_current = false;
    return mf_record_call(
        world, &(mf_call){MF_CALL_SET, group, emotion, .owner = MF_OWNER_EFFECT, .def = &changed});
}
