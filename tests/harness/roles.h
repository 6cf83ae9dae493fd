/* Short ways to give tasks and to look at roles. */
#ifndef MF_TESTS_ROLES_H
#define MF_TESTS_ROLES_H

#include "harness/solids.h"

mf_task_def task_of(mf_task_kind kind);
mf_task_def task_toward(mf_task_kind kind, float x, float y);
mf_task_def task_along(mf_task_kind kind, const float *points, uint32_t count);
mf_task_def task_after(mf_task_kind kind, mf_agent_id target);

/* Makes `guards` a colony with leaders, a formation and a patrol, and `hawks` predators; each is
 * after the other. `change` may be NULL, or edits each def before it is given. */
typedef void def_changer(mf_setting_owner owner, void *def, void *context);
void give_every_role(mf_world *world, mf_group_id guards, mf_group_id hawks, def_changer *change,
                     void *context);

/* Every agent, valid until the next call. There may be MAX_WATCHED. */
const mf_agent_state *everyone(const mf_world *world);

uint32_t count_role(const mf_world *world, mf_role role);
uint32_t count_state(const mf_world *world, mf_state state);

/* The one with the lowest id; the test fails if there is none. */
mf_agent_state first_in_role(const mf_world *world, mf_role role);

double distance_between(mf_world *world, mf_agent_id first, mf_agent_id second);

/* The first keys of a scene for scene_of: a walled world, without and with dynamic scores. */
#define CALM                                                                                       \
    "{'world': {'size': [1000, 800], 'edges': 'walls'}, 'emotion': {'predictor': 'exact'}, "
#define MOODY                                                                                      \
    "{'world': {'size': [1000, 800], 'edges': 'walls'}, 'emotion': {'predictor': 'exact', "        \
    "'scores': 'dynamic'}, "

/* The same in meters, at 30 ticks a second. */
#define IN_METERS(w, h)                                                                            \
    "{'world': {'size': [" #w ", " #h "], 'edges': 'walls', 'tick_rate': 30}, 'emotion': "         \
    "{'predictor': 'exact', 'scores': 'dynamic'}, "

double distance_to(mf_world *world, mf_agent_id id, float x, float y);

/* Steps until an event of a type, and returns its tick; or after `most` ticks, 0. */
uint64_t run_until_event(mf_world *world, mf_event_type type, int most);

#endif
