/* The interface of a role. A role is one file with one mf_role_type, and one row in role_table.c.
 * docs/adding-a-role.md walks through predator.c.
 *
 * Roles run on one thread. They read the crowd as the last tick left it, and write only their own
 * state and their members'. */
#ifndef MF_ROLES_ROLE_H
#define MF_ROLES_ROLE_H

#include "agents/events.h"
#include "agents/id_map.h"
#include "agents/view.h"
#include "roles/role_state.h"

/* What a role is handed in each tick. */
typedef struct mf_role_context {
    const mf_crowd_view *crowd;
    mf_world *world;
    const mf_group_roles *led; /* the first group that has parties */
    uint64_t key;              /* for this tick's random numbers */
} mf_role_context;

/* The agents of a group with at most this many are chained together, for searches. */
#define MF_SMALL_GROUP 32U

/* An agent's own task comes before the roles with a lower priority than this. */
#define MF_OWN_TASK_PRIORITY 100

typedef struct mf_role_type {
    mf_def_type def;  /* its key and its settings */
    int priority;     /* of two roles, the higher is asked first what an agent should do */
    mf_role shown_as; /* what mf_agent_state calls an agent with this role, if anything */

    /* Sets of MF_ROLE_BIT. A role that is implied acts with its defaults unless it was given. */
    uint32_t needs, excludes, implies;

    size_t hunted_offset; /* of the def's list of groups that it hunts, or 0 */
    bool is_feared;       /* by those groups */
    bool needs_no_routes; /* until there are obstacles, so that a flock stays on the fast path */

    /* Its state for a group is a struct that starts with its def; 0 stands for the def alone. Its
     * state for an agent starts as `initial_agent`. Both are saved and hashed by their fields. */
    size_t group_size, agent_size;
    const void *initial_agent;
    const mf_field *group_fields, *agent_fields;

    /* Each function may be NULL. `validate` checks what the settings' ranges cannot. */
    mf_status (*validate)(const mf_world *world, const void *def, mf_error *error);
    void (*on_change)(mf_world *world, mf_group_id group, const void *before, const void *after);
    void (*update_group)(const mf_role_context *context, mf_group_roles *roles);

    /* Returns true if the role has decided what the agent does, and false to let the next decide.
     */
    bool (*update_agent)(const mf_role_context *context, mf_group_roles *roles,
                         mf_role_state *member);

    /* Whether the role must decide whatever the agent's stance, as it must for a guard that spawns.
     */
    bool (*is_out_of_action)(const mf_world *world, mf_role_state *member);
} mf_role_type;

/* Returns NULL past the last role. */
const mf_role_type *mf_role_type_at(uint32_t index);

/* Returns NULL if the owner is no role. */
const mf_role_type *mf_role_type_of(mf_setting_owner owner);

#define MF_EACH_ROLE(role)                                                                         \
    for (uint32_t role##_index = 0; mf_role_type_at(role##_index); role##_index++)                 \
        for (const mf_role_type *(role) = mf_role_type_at(role##_index); (role); (role) = NULL)

#define MF_EACH_MEMBER(member, context, roles)                                                     \
    for (mf_role_state * (member) = mf_member_at((context)->world->roles, (roles)->first);         \
         (member); (member) = mf_member_at((context)->world->roles, (member)->next))

/* Returns NULL if the agent is no member. */
static inline mf_role_state *mf_member_of(const mf_world *world, uint32_t agent)
{
    const uint32_t *numbers = world->crowd->agents.member;
    return numbers ? mf_member_at(world->roles, numbers[agent] - 1) : NULL;
}

/* A role's own state for an agent. */
static inline void *mf_member_data(const mf_world *world, mf_role_state *member,
                                   mf_setting_owner owner)
{
    return (char *)member + world->roles->offsets[owner];
}

mf_status mf_get_role(const mf_world *world, mf_group_id group, mf_setting_owner owner, void *def,
                      size_t size, mf_error *error);

/* Defines a role's public calls: mf_x_def_init, mf_group_set_x and mf_group_get_x. */
#define MF_DEFINE_ROLE_CALLS(name)                                                                 \
    void mf_##name##_def_init(DEF *def, size_t size)                                               \
    {                                                                                              \
        mf_def_init(mf_def_type_of(OWNER), def, size);                                             \
    }                                                                                              \
    mf_status mf_group_set_##name(mf_world *world, mf_group_id group, const DEF *def,              \
                                  mf_error *error)                                                 \
    {                                                                                              \
        return mf_group_set_role(world, group, OWNER, def, error);                                 \
    }                                                                                              \
    mf_status mf_group_get_##name(const mf_world *world, mf_group_id group, DEF *def, size_t size, \
                                  mf_error *error)                                                 \
    {                                                                                              \
        return mf_get_role(world, group, OWNER, def, size, error);                                 \
    }

#endif
