/* The table of roles. Groups update their roles in this order, and scenes are read in it, so a role
 * comes after any that it needs. */
#include "roles/role.h"

/* clang-format off */
#define ROLES(ROW)  \
    ROW(task)       \
    ROW(leaders)    \
    ROW(formation)  \
    ROW(predator)   \
    ROW(guard)      \
    ROW(colony)     \
    ROW(refuge)
/* clang-format on */

#define DECLARE(name) extern const mf_role_type mf_##name##_role;
#define ADDRESS(name) &mf_##name##_role,

ROLES(DECLARE)
static const mf_role_type *const table[] = {ROLES(ADDRESS)};

const mf_role_type *mf_role_type_at(uint32_t index)
{
    return index < MF_COUNT_OF(table) ? table[index] : NULL;
}

const mf_role_type *mf_role_type_of(mf_setting_owner owner)
{
    for (size_t i = 0; i < MF_COUNT_OF(table); i++)
        if (table[i]->def.owner == owner)
            return table[i];
    return NULL;
}

const char *mf_role_name(mf_role role)
{
    static const char *const names[] = {"",     "player", "leader", "follower", "predator",
                                        "prey", "guard",  "scout",  "onlooker", "employed"};
    for (size_t i = 0; (size_t)role >= MF_COUNT_OF(names) && i < MF_COUNT_OF(table); i++)
        if (table[i]->shown_as == role)
            return table[i]->def.key;
    return (size_t)role < MF_COUNT_OF(names) ? names[role] : NULL;
}

const char *mf_state_name(mf_state state)
{
    static const char *const names[] = {"",
                                        "stand",
                                        "seek",
                                        "flee",
                                        "arrive",
                                        "pursue",
                                        "evade",
                                        "intercept",
                                        "path",
                                        "patrol",
                                        "tour",
                                        [MF_STATE_STROLL] = "stroll",
                                        [MF_STATE_ROAM] = "roam",
                                        "driven",
                                        "charge",
                                        "follow",
                                        "forming",
                                        "formed",
                                        "squeeze",
                                        "scattered",
                                        "chase",
                                        "rest",
                                        "spawn",
                                        "attack",
                                        "hunt",
                                        "despawn",
                                        "cower",
                                        "leave"};
    return (size_t)state < MF_COUNT_OF(names) ? names[state] : NULL;
}
