/* Roles in a snapshot. A setting that changes during a run can make a def that a host could not
 * have given, so defs are read here directly, and not through the public calls. */
#include "agents/columns.h"
#include "roles/roles.h"

#define MEMBER(member) MF_AT(mf_role_state, member)

static const mf_field member_fields[] = {
    {"id", MF_U32, MEMBER(id)},
    {"role", MF_U32, MEMBER(role)},
    {"state", MF_U32, MEMBER(state)},
    {"target", MF_U32, MEMBER(target)},
    {"request.kind", MF_U32, MEMBER(request.kind), .limit = MF_REQUEST_GO_STRAIGHT},
    {"request.velocity", MF_F32, MEMBER(request.velocity)},
    {"request.place", MF_F32, MEMBER(request.place)},
    {"request.speed", MF_F32, MEMBER(request.speed)},
    {"request.pull", MF_F32, MEMBER(request.pull)},
    {"task", MF_U32, MEMBER(task)},
    {"progress.point", MF_U32, MEMBER(progress.point)},
    {"progress.last", MF_U32, MEMBER(progress.last)},
    {"progress.visited", MF_U32, MEMBER(progress.visited)},
    {"progress.pause", MF_F32, MEMBER(progress.pause)},
    {"progress.post", MF_F32, MEMBER(progress.post), .limit = MF_MAX_WORLD_SIDE},
    {"group_progress.point", MF_U32, MEMBER(group_progress.point)},
    {"group_progress.last", MF_U32, MEMBER(group_progress.last)},
    {"group_progress.visited", MF_U32, MEMBER(group_progress.visited)},
    {"group_progress.pause", MF_F32, MEMBER(group_progress.pause)},
    {"group_progress.post", MF_F32, MEMBER(group_progress.post), .limit = MF_MAX_WORLD_SIDE},
    {"is_driven", MF_U32, MEMBER(is_driven)},
    {"drive", MF_F32, MEMBER(drive), .limit = 1e6},
    {"leader_status", MF_U32, MEMBER(leader_status), .limit = MF_RETIRING},
    {"leader", MF_U32, MEMBER(leader)},
    {"slot", MF_U32, MEMBER(slot)},
    {"leader_timer", MF_F32, MEMBER(leader_timer)},
    {"blocked_time", MF_F32, MEMBER(blocked_time)},
    {"squad", MF_U32, MEMBER(squad)},
    {"has_slot", MF_U32, MEMBER(has_slot)},
    {"offset", MF_F32, MEMBER(offset)},
    {"lag", MF_F32, MEMBER(lag)},
    {"foe", MF_U32, MEMBER(foe)},
    {"fights", MF_U32, MEMBER(fights), .limit = 1},
    {"cooldown", MF_F32, MEMBER(cooldown)},
    {"breaks_off", MF_U32, MEMBER(breaks_off), .limit = 1},
    {"is_cut_off", MF_U32, MEMBER(is_cut_off), .limit = 1},
    {"left_post", MF_U32, MEMBER(left_post), .limit = 1},
    {"flight.phase", MF_U32, MEMBER(flight.escape.phase), .limit = MF_COWERS},
    {"flight.place", MF_F32, MEMBER(flight.escape.place), .limit = MF_MAX_WORLD_SIDE},
    {"flight.exit", MF_U32, MEMBER(flight.escape.exit), .limit = MF_MAX_EXITS},
    {"flight.danger", MF_F32, MEMBER(flight.danger)},
    {"flight.danger_radius", MF_F32, MEMBER(flight.danger_radius)},
    {"flight.farthest", MF_F32, MEMBER(flight.farthest)},
    {"flight.clock", MF_F32, MEMBER(flight.clock)},
    {"flight.searches", MF_U32, MEMBER(flight.searches)},
    {"emotion", MF_U32, MEMBER(emotion), .limit = MF_LAST_OWN_EMOTION},
    {"emotion_progress.point", MF_U32, MEMBER(emotion_progress.point)},
    {"emotion_progress.last", MF_U32, MEMBER(emotion_progress.last)},
    {"emotion_progress.visited", MF_U32, MEMBER(emotion_progress.visited)},
    {"emotion_progress.pause", MF_F32, MEMBER(emotion_progress.pause)},
    {"emotion_progress.post", MF_F32, MEMBER(emotion_progress.post), .limit = MF_MAX_WORLD_SIDE},
    {"keeps_goal", MF_U32, MEMBER(keeps_goal)},
    {"goal", MF_F32, MEMBER(goal), .limit = MF_MAX_WORLD_SIDE},
    {"goal_radius", MF_F32, MEMBER(goal_radius), .limit = MF_MAX_WORLD_SIDE},
    {0}};

static const mf_field party_fields[] = {
    {"leader", MF_U32, MF_AT(mf_party, leader)},
    {"slots", MF_U32, MF_AT(mf_party, slots)},
    {"forward", MF_F32, MF_AT(mf_party, forward), .limit = 1.001},
    {"spin", MF_F32, MF_AT(mf_party, spin)},
    {0}};

static void serialize_group(mf_archive *a, mf_world *world, mf_group *group)
{
    mf_group_roles *roles = group->roles;
    MF_EACH_ROLE (role) {
        mf_setting_owner owner = role->def.owner;
        if (!mf_begin_if(a, role->def.key, roles->given >> owner & 1))
            continue;
        mf_expect_features(a, world, mf_features_of_role(role));
        mf_expect(a,
                  (roles->given & role->needs) == role->needs && !(roles->given & role->excludes),
                  "role");
        roles->given |= 1U << owner;
        mf_serialize_def(a, &role->def, roles->data[owner], &world->allocator);
        mf_serialize_fields(a, role->group_fields, roles->data[owner], 0, 1);
        mf_end_section(a);
    }
    mf_serialize(a, "emotion_tasks", MF_U32, roles->emotion_tasks,
                 MF_COUNT_OF(roles->emotion_tasks));
    mf_begin_section(a, "squads", 1);
    roles->party_count = mf_serialize_count(a, "count", roles->party_count, MF_MAX_LEADERS, 0);
    mf_serialize_fields(a, party_fields, roles->parties, sizeof(mf_party), roles->party_count);
    mf_end_section(a);
    if (mf_is_reading(a))
        mf_update_active_roles(world, group);
}

/* Returns the set of the roles that any group has. */
static uint32_t serialize_groups(mf_archive *a, mf_world *world)
{
    uint32_t given = 0;
    uint32_t count = mf_begin_list(a, "groups", world->groups->count, world->groups->count);
    for (mf_group *group = world->groups->items; count > 0; count--, group++) {
        (void)mf_begin_item(a, "group");
        if (mf_begin_if(a, "roles", group->roles != NULL)) {
            if (mf_expect_features(a, world, MF_FEATURE_ROLES) &&
                mf_accept(a, mf_make_group_roles(world, group, NULL), NULL))
                serialize_group(a, world, group);
            given |= group->roles ? group->roles->given : 0;
            mf_end_section(a);
        }
        mf_end_section(a);
    }
    mf_end_section(a);
    return given;
}

static mf_status reserve_tasks(mf_world *world, uint32_t count)
{
    MF_GROW(world, world->roles->tasks, world->roles->task_capacity, count, NULL);
    return MF_OK;
}

static void serialize_tasks(mf_archive *a, mf_world *world)
{
    mf_role_set *set = world->roles;
    uint32_t count = set->task_capacity;
    while (count > 0 && !set->tasks[count - 1].def.struct_size)
        count--;
    count = mf_begin_list(a, "tasks", count, UINT32_MAX / 2);
    for (uint32_t t = 0; t < count && mf_accept(a, reserve_tasks(world, t + 1), NULL); t++) {
        (void)mf_begin_item(a, "task");
        if (mf_begin_if(a, "def", set->tasks[t].def.struct_size != 0)) {
            mf_serialize_def(a, &mf_task_role.def, &set->tasks[t].def, &world->allocator);
            set->tasks[t].next = mf_serialize_count(a, "next", set->tasks[t].next, count, 0);
            mf_end_section(a);
        }
        mf_end_section(a);
    }
    mf_end_section(a);
}

static void check_members(mf_archive *a, const mf_world *world)
{
    const mf_role_set *set = world->roles;
    const mf_agents *agents = &world->crowd->agents;
    for (uint32_t m = 0; m < set->count; m++) {
        const mf_role_state *member = mf_member_at(set, m);
        mf_expect(a,
                  member->task <= set->task_capacity &&
                      member->flight.escape.exit <= mf_place_count(world, MF_EXITS) &&
                      mf_role_name(member->role) && mf_state_name(member->state),
                  "role");
        mf_expect_features(a, world,
                           member->task || member->is_driven || member->squad ? MF_ROLE_FEATURES
                                                                              : MF_FEATURE_ROLES);
    }
    for (uint32_t i = 0; agents->member && i < world->crowd->count; i++)
        mf_expect(a,
                  agents->member[i] == 0 || (agents->member[i] <= set->count &&
                                             mf_member_of(world, i)->id == agents->bodies.id[i]),
                  "agent");
}

static void check_emotion_tasks(mf_archive *a, const mf_world *world)
{
    for (uint32_t g = 0; g < world->groups->count; g++) {
        const mf_group_roles *roles = world->groups->items[g].roles;
        for (size_t e = 0; roles && e < MF_COUNT_OF(roles->emotion_tasks); e++) {
            uint32_t task = roles->emotion_tasks[e];
            mf_expect(a, task <= world->roles->task_capacity, "task");
            mf_expect_features(a, world, task ? MF_ROLE_FEATURES : 0);
        }
    }
}

void mf_serialize_roles(mf_archive *a, mf_world *world)
{
    mf_role_set *set = world->roles;
    uint32_t given = serialize_groups(a, world);
    serialize_tasks(a, world);

    mf_begin_section(a, "members", 1);
    uint32_t count = mf_serialize_count(a, "count", set->count, UINT32_MAX / 2, 64);
    if (mf_is_reading(a) && mf_accept(a, mf_reserve_members(world, count, NULL), NULL))
        while (set->count < count)
            mf_append_member(world, MF_NO_AGENT);
    mf_serialize_fields(a, member_fields, set->members, set->stride, set->count);
    MF_EACH_ROLE (role) {
        if (role->agent_size > 0 && set->count > 0 &&
            mf_begin_if(a, role->def.key, given >> role->def.owner & 1)) {
            mf_serialize_fields(a, role->agent_fields, set->members + set->offsets[role->def.owner],
                                set->stride, set->count);
            mf_end_section(a);
        }
    }
    mf_end_section(a);
    if (!mf_is_reading(a))
        return;
    check_members(a, world);
    check_emotion_tasks(a, world);
}
