/* The roles. Each decides for one actor: it sets the state, and the wish if it has one. */
#ifndef MF_ROLES_ROLES_H
#define MF_ROLES_ROLES_H

#include "roles/planner.h"
#include "roles/troupe.h"

/* intent.c: what a cast does as a whole in this tick, and then what one actor does, whose cast may
 * be NULL. */
void mf_muster(const mf_troupe *troupe, mf_cast *cast);
void mf_intend(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor);
mf_role mf_role_of(const mf_cast *cast, const mf_actor *actor);

/* wish.c: replaces the turn and speed that the rules chose. */
void mf_grant_wish(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                   const mf_wish *wish, float *turn);

/* task.c */
void mf_do_task(const mf_troupe *troupe, mf_actor *actor, const mf_task_def *task);

/* leaders.c: finds the leaders, and gives each follower one. */
void mf_form_bands(const mf_troupe *troupe, mf_cast *cast);

/* following.c: how a band stays together. The last one steadies, slows and turns a leader's wish.
 */
void mf_measure_bands(const mf_troupe *troupe, mf_cast *cast);
void mf_follow(const mf_troupe *troupe, const mf_cast *cast, mf_actor *actor);
void mf_mind_followers(const mf_troupe *troupe, const mf_cast *cast, mf_actor *leader);

/* formation.c */
void mf_deal_slots(const mf_troupe *troupe, mf_cast *cast);
void mf_keep_slot(const mf_troupe *troupe, const mf_cast *cast, mf_actor *actor);

/* predator.c: returns whether it is chasing. */
bool mf_prey(const mf_troupe *troupe, const mf_cast *cast, mf_actor *actor);

/* guard.c: what the guards see and hear, or are told. Then one acts, unless it is on patrol, for
 * which mf_guard returns false. */
void mf_keep_watch(const mf_troupe *troupe, mf_cast *cast);
void mf_alert_guard(mf_actor *actor, mf_vec2 place);
bool mf_guard(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor);

/* colony.c */
void mf_tell_hive(const mf_cast *cast, mf_hive *hive, mf_vec2 place, mf_vec2 course,
                  bool starts_over);
void mf_tend_hive(const mf_troupe *troupe, mf_cast *cast);
void mf_forage(const mf_troupe *troupe, mf_cast *cast, mf_actor *actor);

#endif
