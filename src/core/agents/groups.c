#include "agents/groups.h"

#include "agents/view.h"
#include "base/spelling.h"
#include "geometry/obstacles.h"
#include "moodflock/input.h"

#include <stdio.h>
#include <string.h>

mf_status mf_check_group(const mf_world *world, mf_group_id group, mf_error *error)
{
    MF_REQUIRE(world, error);
    if (group >= world->groups->count)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "there is no group %u; mf_group_add has made %u",
                       group, world->groups->count);
    return MF_OK;
}

static const char *name_of(const void *groups, uint32_t id)
{
    return ((const mf_group_table *)groups)->items[id].name;
}

/* Validates a caller's def and stores it in `group`, which is a copy of the group with that id. */
static mf_status take_def(const mf_world *world, mf_group_id id, const mf_group_def *def,
                          mf_group *group, mf_error *error)
{
    MF_TRY(mf_take_def(&mf_group_type, &group->def, def, error));
    if (mf_is_set(group->def.goal[0]))
        MF_TRY(mf_check_inside(world, "goal.position", group->def.goal, error));
    if (group->def.name)
        MF_TRY(mf_copy_name(group->def.name, group->name, error));
    group->def.name = NULL;
    mf_group_id namesake = 0;
    if (mf_group_find(world, group->name, &namesake, NULL) == MF_OK && namesake != id)
        return MF_FAIL(error, MF_ERROR_INVALID, "name is \"%s\", which another group has",
                       group->name);
    return mf_names_reserve(&world->groups->names, &world->allocator, name_of, world->groups)
               ? MF_OK
               : MF_FAIL_MEMORY(error);
}

mf_features mf_features_of_group(const mf_group_def *def)
{
    return def->speed_spread > 0 ? MF_FEATURE_TRAITS : 0;
}

mf_features mf_features_to_move(const mf_group_def *def)
{
    return (def->solid ? MF_FEATURE_MOTION | MF_FEATURE_SOLIDS : 0U) |
           (mf_is_set(def->goal[0]) ? MF_FEATURE_MOTION | MF_FEATURE_PATHS : 0U);
}

/* Until all is derived again, `largest_radius` is only kept from being too small. */
static void note_change(mf_group_table *groups, const mf_group_def *def)
{
    groups->is_stale = true;
    groups->largest_radius = mf_dmax(groups->largest_radius, (double)def->radius);
    groups->has_solids |= def->solid;
}

mf_status mf_group_add(mf_world *world, const mf_group_def *def, mf_group_id *group,
                       mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_group_id id = world->groups->count;
    mf_group added = {.hunted = {MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP}};
    mf_group_def_init(&added.def, sizeof added.def);
    MF_EACH_STATE (e, world->groups)
        added.effects[e] = mf_default_effect(world->groups, e);
    (void)snprintf(added.name, sizeof added.name, "group%u", id + 1);
    MF_TRY(take_def(world, id, def, &added, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_group_table *groups = world->groups;
    if (id == MF_MAX_GROUPS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "a world has at most %d groups", MF_MAX_GROUPS);
    MF_GROW(world, groups->steering_params, groups->steering_capacity,
            (id + 1) * MF_ARCHETYPES_PER_GROUP, error);
    MF_TRY(mf_reserve_agents(world, 0, mf_features_of_group(&added.def), error));
    MF_GROW(world, groups->items, groups->capacity, id + 1, error);
    groups->items[groups->count++] = added;
    mf_names_add(&groups->names, added.name, id);
    note_change(groups, &added.def);
    if (group)
        *group = id;
    added.def.name = added.name;
    return mf_record_call(world, &(mf_call){"add", .type = &mf_group_type, .def = &added.def});
}

mf_status mf_group_get(const mf_world *world, mf_group_id group, mf_group_def *def, size_t size,
                       mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));

    mf_group_def named = world->groups->items[group].def;
    named.name = world->groups->items[group].name;
    return mf_give_def(&mf_group_type, def, size, &named, error);
}

void mf_change_group(mf_world *world, mf_group *group, const mf_group_def *def)
{
    /* On a new layer, the agents may be inside obstacles that did not stop them before. */
    if (def->layer != group->def.layer) {
        world->obstacles->is_disturbed = true;
        world->obstacles->disturbed = (mf_box){{0, 0}, {world->def.size[0], world->def.size[1]}};
    }
    bool is_inherited = def->speed != group->def.speed ||
                        def->speed_spread != group->def.speed_spread ||
                        def->radius != group->def.radius || def->mass != group->def.mass;
    group->def = *def;
    mf_float_mode host = mf_float_mode_enter();
    for (uint32_t i = 0; is_inherited && world->crowd->agents.own.given && i < world->crowd->count;
         i++)
        if (mf_group_at(world, i) == group)
            mf_inherit_traits(world, i);
    mf_float_mode_leave(host);
    note_change(world->groups, def);
}

mf_status mf_group_set(mf_world *world, mf_group_id group, const mf_group_def *def, mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    mf_group changed = world->groups->items[group];
    MF_TRY(take_def(world, group, def, &changed, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, mf_features_of_group(&changed.def), error));
    mf_change_group(world, &world->groups->items[group], &changed.def);
    world->groups->items[group] = changed;
    mf_names_add(&world->groups->names, changed.name, group);
    changed.def.name = changed.name;
    return mf_record_call(world,
                          &(mf_call){"set", group, .type = &mf_group_type, .def = &changed.def});
}

mf_status mf_group_find(const mf_world *world, const char *name, mf_group_id *group,
                        mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(group, error);
    mf_speller speller = {.typed = name};
    if (mf_names_find(&world->groups->names, name_of, world->groups, name, group))
        return MF_OK;
    for (uint32_t i = 0; error && i < world->groups->count; i++)
        mf_speller_offer(&speller, world->groups->items[i].name);
    mf_error_write(error, MF_ERROR_NOT_FOUND, "there is no group \"%.80s\"", name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

uint32_t mf_world_group_count(const mf_world *world)
{
    return world ? world->groups->count : 0;
}

void mf_serialize_groups(mf_archive *a, mf_world *world)
{
    static const mf_field fields[] = {
        {"top_speed", MF_F32, MF_AT(mf_group, top_speed), .limit = 1e6},
        {"top_radius", MF_F32, MF_AT(mf_group, top_radius), .limit = 1e4},
        {"declared_inputs", MF_U32, MF_AT(mf_group, declared_inputs),
         .limit = (1U << MF_MAX_INPUTS) - 1},
        {"inputs", MF_F32, MF_AT(mf_group, inputs), .limit = (double)MF_MAX_INPUT_VALUE},
        {0}};
    uint32_t count = mf_begin_list(a, "list", world->groups->count, MF_MAX_GROUPS);
    for (mf_group_id id = 0; id < count && mf_is_intact(a); id++) {
        mf_group_def def = {0};
        mf_error error;
        (void)mf_group_get(world, id, &def, sizeof def, NULL);
        (void)mf_begin_item(a, "group");
        mf_serialize_def(a, &mf_group_type, &def, NULL);
        if (mf_is_reading(a) && mf_is_intact(a))
            mf_accept(a, mf_group_add(world, &def, NULL, &error), &error);
        MF_EACH_STATE (e, world->groups) {
            if (!mf_is_intact(a))
                break;
            char own[24];
            (void)snprintf(own, sizeof own, "emotion %u", (unsigned)e);
            mf_begin_section(a, mf_emotion_name(e) ? mf_emotion_name(e) : own, 1);
            mf_serialize_def(a, &mf_effect_type, &world->groups->items[id].effects[e], NULL);
            mf_end_section(a);
        }
        if (mf_is_intact(a))
            mf_serialize_fields(a, fields, &world->groups->items[id], 0, 1);
        mf_end_section(a);
    }
    mf_end_section(a);
}
