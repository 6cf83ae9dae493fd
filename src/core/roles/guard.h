/* What the guard's role shares with the colony's, which takes over a guard's hunt, and with
 * fighting under orders. */
#ifndef MF_ROLES_GUARD_H
#define MF_ROLES_GUARD_H

#include "moodflock/guard.h"
#include "roles/questions.h"

typedef struct mf_guard_state {
    mf_state phase;
    float clock; /* the seconds in that phase, or since the last news of a target */
    float cooldown;
    mf_agent_id tracked; /* the target that it sees, or MF_NO_AGENT */
    mf_vec2 spot;        /* where it is searching */
    mf_role bee;         /* in a colony, its next job: scout, onlooker or employed */
    uint32_t source;     /* the food source that it is employed at */
} mf_guard_state;

#define MF_MAX_FOOD_SOURCES 64

/* The defaults, by which an agent with no role fights too. */
#define MF_GUARD_REACH 6
#define MF_GUARD_COOLDOWN 1

static inline mf_guard_state *mf_guard_of(const mf_world *world, mf_role_state *member)
{
    return mf_member_data(world, member, MF_OWNER_GUARD);
}

/* Whether an attacker should come nearer, so that its victim stays in reach. */
bool mf_must_close_in(const mf_role_context *context, uint32_t agent, uint32_t victim, float reach);

/* Reports an attack, which is also a deed if it does harm. */
void mf_attack(const mf_role_context *context, const mf_role_state *member, mf_agent_id victim,
               float harm);

/* Tells a colony where a target is and how it moves. */
void mf_tell_colony(mf_group_roles *roles, mf_vec2 place, mf_vec2 course, bool starts_over);

/* Chooses where a hunting guard of a colony searches. */
void mf_forage(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member);

#endif
