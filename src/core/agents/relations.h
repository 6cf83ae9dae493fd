/* How groups stand to each other: attitudes, and lists of groups with the sets in them. */
#ifndef MF_AGENTS_RELATIONS_H
#define MF_AGENTS_RELATIONS_H

#include "agents/groups.h"

#define MF_RELATION_NAMES                                                                          \
    {                                                                                              \
        "everyone", "friends", "hostiles", NULL                                                    \
    }

extern const mf_def_type mf_attitude_type;

static inline float mf_attitude(const mf_group_table *groups, mf_group_id from, mf_group_id to)
{
    const mf_group *group = &groups->items[from];
    return to < group->attitude_count ? group->attitudes[to] : (float)(from == to);
}

static inline bool mf_is_hostile(const mf_group_table *groups, mf_group_id from, mf_group_id to)
{
    return mf_attitude(groups, from, to) < 0;
}

static inline bool mf_is_related(const mf_group_table *groups, mf_group_id from, mf_group_id to,
                                 mf_relation relation)
{
    return relation == MF_EVERYONE || (relation == MF_FRIENDS ? mf_attitude(groups, from, to) > 0
                                                              : mf_is_hostile(groups, from, to));
}

static inline bool mf_is_listed(const mf_group_table *groups, const mf_group_id list[MF_GROUP_LIST],
                                mf_group_id group)
{
    for (size_t i = 0; i < MF_GROUP_LIST; i++) {
        uint32_t set = list[i] - MF_MAX_GROUPS;
        if (list[i] == group ||
            (set < groups->sets.count && groups->sets.at[set].words[group / 64] >> group % 64 & 1))
            return true;
    }
    return false;
}

/* Whether a list has only single groups, so that a loop over its places finds them all. */
static inline bool mf_is_plain_list(const mf_group_id list[MF_GROUP_LIST])
{
    for (size_t i = 0; i < MF_GROUP_LIST; i++)
        if (list[i] >= MF_MAX_GROUPS && list[i] != MF_NO_GROUP)
            return false;
    return true;
}

/* For a list of targets, where none stands for the hostile. */
static inline bool mf_is_target(const mf_group_table *groups, mf_group_id from,
                                const mf_group_id list[MF_GROUP_LIST], mf_group_id to)
{
    return mf_lists_none(list) ? mf_is_hostile(groups, from, to) : mf_is_listed(groups, list, to);
}

static inline bool mf_hunts(const mf_group_table *groups, mf_group_id from, mf_group_id to)
{
    return groups->items[from].hunts && mf_is_target(groups, from, groups->items[from].hunted, to);
}

static inline bool mf_fears(const mf_group_table *groups, mf_group_id from, mf_group_id to)
{
    return mf_is_listed(groups, groups->items[from].def.feared, to) ||
           (groups->items[to].is_predator && mf_hunts(groups, to, from));
}

/* Makes room for one attitude. Setting it then cannot fail. */
mf_status mf_reserve_attitude(mf_world *world, mf_group_id from, mf_group_id to, mf_error *error);
void mf_change_attitude(mf_world *world, mf_group_id from, mf_group_id to, float attitude);

/* Derives who is feared, who is prey, and whether there is any hostility. */
void mf_derive_relations(mf_group_table *groups);

void mf_serialize_relations(mf_archive *a, mf_world *world);

#endif
