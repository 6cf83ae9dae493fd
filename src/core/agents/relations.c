#include "agents/relations.h"

#include "moodflock/sides.h"

#define DEF mf_attitude_def
#define OWNER MF_OWNER_ATTITUDE
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"attitude", "How a group regards another, from -1, hostile, to 1, friendly.",
     FIELD(attitude), NUMBER(-1, 1), DEFAULT(0), LIVE},
};
/* clang-format on */

const mf_def_type mf_attitude_type = {DEF_TYPE("attitude", settings)};

mf_status mf_reserve_attitude(mf_world *world, mf_group_id from, mf_group_id to, mf_error *error)
{
    mf_group *group = &world->groups->items[from];
    uint32_t known = group->attitude_count;
    MF_GROW(world, group->attitudes, group->attitude_count, to + 1, error);
    for (mf_group_id other = known; other < group->attitude_count; other++)
        group->attitudes[other] = (float)(other == from);
    return MF_OK;
}

void mf_change_attitude(mf_world *world, mf_group_id from, mf_group_id to, float attitude)
{
    world->groups->items[from].attitudes[to] = attitude;
    world->groups->is_stale = true;
    if (world->groups->items[from].is_predator)
        mf_mark_prey(world->groups);
}

mf_status mf_group_set_attitude(mf_world *world, mf_group_id group, mf_group_id toward,
                                float attitude, mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    MF_TRY(mf_check_group(world, toward, error));
    MF_TRY(mf_check_values(settings, &(double){(double)attitude}, 1, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_attitude(world, group, toward, error));
    mf_change_attitude(world, group, toward, attitude);
    return mf_record_call(
        world, &(mf_call){"set_attitude", group, 1, {(double)attitude}, .value = toward});
}

float mf_group_attitude(const mf_world *world, mf_group_id group, mf_group_id toward)
{
    bool exist = group < mf_world_group_count(world) && toward < mf_world_group_count(world);
    return exist ? mf_attitude(world->groups, group, toward) : 0;
}

mf_status mf_world_add_group_set(mf_world *world, const mf_group_id *groups, uint32_t count,
                                 mf_group_id *set, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(groups, error);
    MF_REQUIRE(set, error);
    mf_group_table *table = world->groups;
    mf_group_bits bits = {{0}};
    uint8_t bytes[sizeof bits] = {0}; /* the same, for the recording */
    for (uint32_t i = 0; i < count; i++) {
        MF_TRY(mf_check_group(world, groups[i], error));
        bits.words[groups[i] / 64] |= (uint64_t)1 << groups[i] % 64;
        bytes[groups[i] / 8] |= (uint8_t)(1U << groups[i] % 8);
    }
    for (uint32_t known = 0; known < table->sets.count; known++) {
        if (memcmp(&table->sets.at[known], &bits, sizeof bits) == 0) {
            *set = MF_MAX_GROUPS + known;
            return MF_OK;
        }
    }
    if (table->sets.count == MF_MAX_GROUP_SETS)
        return MF_FAIL(error, MF_ERROR_LIMIT, "a world has at most %d sets of groups",
                       MF_MAX_GROUP_SETS);
    MF_TRY(mf_reserve_call(world, 0, error));
    if (!MF_PUSH(&world->allocator, table->sets, bits))
        return MF_FAIL_MEMORY(error);
    table->is_stale = true;
    *set = MF_MAX_GROUPS + table->sets.count - 1;
    return mf_record_call(world, &(mf_call){"add_group_set", .bytes = bytes, .size = sizeof bytes});
}

bool mf_group_is_listed(const mf_world *world, mf_group_id group,
                        const mf_group_id list[MF_GROUP_LIST])
{
    return list && group < mf_world_group_count(world) && mf_is_listed(world->groups, list, group);
}

void mf_mark_prey(mf_group_table *groups)
{
    for (mf_group_id g = 0; g < groups->count; g++)
        groups->items[g].is_prey = false;
    for (mf_group_id hunter = 0; hunter < groups->count; hunter++)
        for (mf_group_id g = 0; groups->items[hunter].is_predator && g < groups->count; g++)
            groups->items[g].is_prey |= mf_hunts(groups, hunter, g);
}

void mf_derive_relations(mf_group_table *groups)
{
    mf_mark_prey(groups);
    groups->has_hostility = false;
    for (uint32_t index = 0; index < groups->count; index++) {
        mf_group *group = &groups->items[index];
        bool is_hostile = false;
        for (mf_group_id g = 0; g < group->attitude_count; g++)
            is_hostile |= group->attitudes[g] < 0;
        groups->has_hostility |= is_hostile;
        group->has_foes = is_hostile || group->is_prey || !mf_lists_none(group->def.feared);
        group->temperament.is_feared |= group->is_predator;
        for (mf_group_id g = 0; !mf_lists_none(group->def.feared) && g < groups->count; g++)
            groups->items[g].temperament.is_feared |= mf_is_listed(groups, group->def.feared, g);
    }
}

/* A row is stored up to its last attitude that is not the default, however much room it has. */
static void serialize_attitudes(mf_archive *a, mf_world *world, mf_group_id id)
{
    static const mf_field fields[] = {{"attitudes", MF_F32, .size = sizeof(float), .limit = 1},
                                      {0}};
    mf_group *group = &world->groups->items[id];
    uint32_t count = group->attitude_count;
    while (count > 0 && group->attitudes[count - 1] == (float)(count - 1 == id))
        count--;
    count = mf_serialize_count(a, "count", count, world->groups->count, sizeof(float));
    if (count > 0 &&
        (!mf_is_reading(a) || mf_accept(a, mf_reserve_attitude(world, id, count - 1, NULL), NULL)))
        mf_serialize_fields(a, fields, group->attitudes, sizeof(float), count);
}

void mf_serialize_relations(mf_archive *a, mf_world *world)
{
    static const mf_field set_fields[] = {{"sets", MF_U64, MF_AT(mf_group_bits, words)}, {0}};
    mf_group_table *groups = world->groups;
    uint32_t count = mf_serialize_count(a, "set_count", groups->sets.count, MF_MAX_GROUP_SETS,
                                        sizeof(mf_group_bits));
    if (mf_is_reading(a) &&
        mf_accept(a, MF_RESERVE(&world->allocator, groups->sets, count) ? MF_OK : MF_ERROR_MEMORY,
                  NULL))
        groups->sets.count = count;
    mf_serialize_fields(a, set_fields, groups->sets.at, sizeof(mf_group_bits), groups->sets.count);
    count = mf_begin_list(a, "groups", groups->count, groups->count);
    for (mf_group_id id = 0; id < count && mf_is_intact(a); id++) {
        (void)mf_begin_item(a, "group");
        serialize_attitudes(a, world, id);
        mf_end_section(a);
    }
    mf_end_section(a);
}
