/* The roles. Each decides for one actor: it sets the state, and the wish if it has one. */
#ifndef MF_ROLES_ROLES_H
#define MF_ROLES_ROLES_H

#include "roles/planner.h"
#include "roles/troupe.h"

/* intent.c: what a cast does as a whole in this tick, and then what one actor does, whose cast may
 * be NULL. */
void mf_update_group(const mf_role_context *context, mf_group_roles *roles);
void mf_update_agent(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member);
mf_role mf_role_of(const mf_group_roles *roles, const mf_role_state *member);

/* wish.c: replaces the turn and speed that the rules chose. */
void mf_apply_request(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                      const mf_steering_request *request, float *turn);

/* task.c */
void mf_do_task(const mf_role_context *context, mf_role_state *member, const mf_task_def *task);

/* leaders.c: finds the leaders, and gives each follower one. */
void mf_form_squads(const mf_role_context *context, mf_group_roles *roles);

/* following.c: how a band stays together. The last one steadies, slows and turns a leader's wish.
 */
void mf_measure_squads(const mf_role_context *context, mf_group_roles *roles);
void mf_follow(const mf_role_context *context, const mf_group_roles *roles, mf_role_state *member);
void mf_adapt_to_followers(const mf_role_context *context, const mf_group_roles *roles,
                           mf_role_state *leader);

/* formation.c */
void mf_assign_slots(const mf_role_context *context, mf_group_roles *roles);
void mf_keep_slot(const mf_role_context *context, const mf_group_roles *roles,
                  mf_role_state *member);

/* predator.c: returns whether it is chasing. */
bool mf_predator_update(const mf_role_context *context, const mf_group_roles *roles,
                        mf_role_state *member);

/* guard.c: what the guards see and hear, or are told. Then one acts, unless it is on patrol, for
 * which mf_guard_update returns false. */
void mf_update_guards(const mf_role_context *context, mf_group_roles *roles);
void mf_alert_guard(mf_role_state *member, mf_vec2 place);
bool mf_guard_update(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member);

/* colony.c */
void mf_tell_colony(const mf_group_roles *roles, mf_colony_state *colony_state, mf_vec2 place,
                    mf_vec2 course, bool starts_over);
void mf_update_colony(const mf_role_context *context, mf_group_roles *roles);
void mf_forage(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member);

#endif
