/* What the roles of leaders and formations share. following.c defines these. */
#ifndef MF_ROLES_PARTIES_H
#define MF_ROLES_PARTIES_H

#include "roles/questions.h"

static inline const mf_leaders_def *mf_leaders_of(const mf_group_roles *roles)
{
    return roles->data[MF_OWNER_LEADERS];
}

static inline double mf_distance_to_leader(const mf_role_context *context,
                                           const mf_role_state *member, const mf_party *party)
{
    return mf_length(mf_delta_from(context, member->agent, mf_position_of(context, party->agent)));
}

/* Finds each party's middle and radius, and the pace at which its leader must go. */
void mf_measure_parties(const mf_role_context *context, mf_group_roles *roles);

/* Makes a follower's request. */
void mf_follow(const mf_role_context *context, const mf_group_roles *roles, mf_role_state *member);

/* Slows a leader's request for its stragglers, and turns it to take its party round another. */
void mf_adapt_to_followers(const mf_role_context *context, const mf_group_roles *roles,
                           mf_role_state *leader);

#endif
