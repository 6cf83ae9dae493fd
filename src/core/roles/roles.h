/* What a world needs of its roles: their stages, their members and their part of a snapshot. */
#ifndef MF_ROLES_ROLES_H
#define MF_ROLES_ROLES_H

#include "agents/stage.h"
#include "navigation/planner.h"
#include "places/exits.h"
#include "roles/role.h"

/* The sets of columns that tasks and most roles need. */
#define MF_ROLE_FEATURES (MF_FEATURE_ROLES | MF_FEATURE_MOTION | MF_FEATURE_PATHS)

extern const mf_stage mf_role_stage, mf_request_stage, mf_removal_stage;
extern const mf_stage mf_enlist_stage, mf_escape_stage;

/* members.c */
void mf_init_roles(mf_role_set *set);
void mf_free_roles(mf_world *world);
mf_status mf_reserve_members(mf_world *world, uint32_t more, mf_error *error);

void mf_reset_member(const mf_world *world, mf_role_state *member, mf_agent_id id);

/* Appends a member in its initial state. There must be room. */
mf_role_state *mf_append_member(mf_world *world, mf_agent_id id);

/* Returns an agent's member, which is added if it has none. There must be room. */
mf_role_state *mf_make_member(mf_world *world, uint32_t index);

static inline bool mf_needs_members(const mf_group *group)
{
    return group->roles && !group->roles->is_pack;
}

/* Makes a member of each agent whose group needs that. */
mf_status mf_add_missing_members(mf_world *world, mf_error *error);

/* decide.c */
void mf_decide_for(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member);
mf_role mf_shown_role(const mf_group_roles *roles, const mf_role_state *member);

/* update.c: the role that an agent shows the host, and the fields that go with it. */
mf_role mf_role_at(const mf_world *world, uint32_t index);
void mf_export_role_state(const mf_world *world, uint32_t index, mf_agent_state *state);

/* group_roles.c: returns a role's def, or NULL if the group was not given the role. */
void *mf_role_def_of(const mf_group *group, mf_setting_owner owner);

/* Checks a caller's def, and copies it and its points into `def`. */
mf_status mf_import_role_def(const mf_world *world, const mf_role_type *role, const void *given,
                             void *def, mf_error *error);

/* Stores a role's def, which has been checked, and notes what that changes. */
void mf_change_role(mf_world *world, mf_group_id group, const mf_role_type *role, const void *def);

/* Gives a group its mf_group_roles, unless it has one. */
mf_status mf_make_group_roles(mf_world *world, mf_group *group, mf_error *error);

/* Derives what follows from the set of roles that a group was given, and from their defs. */
void mf_update_active_roles(mf_world *world, mf_group *group);

mf_features mf_features_of_role(const mf_role_type *role);

/* orders.c: copies the task of one agent, and writes the number that holds it, or 0 for NULL. */
mf_status mf_keep_task(mf_world *world, const mf_task_def *def, uint32_t *task, mf_error *error);

/* Frees a task, and those that are queued behind it. */
void mf_drop_tasks(mf_world *world, uint32_t task);

/* Frees the first task of a queue, and returns the next. */
uint32_t mf_pop_task(mf_world *world, uint32_t task);
void mf_append_task(mf_role_set *set, uint32_t *queue, uint32_t task);
uint32_t mf_count_tasks(const mf_role_set *set, uint32_t queue);

static inline mf_task_def *mf_task_at(const mf_role_set *set, uint32_t task)
{
    return &set->tasks[task - 1].def;
}

typedef struct mf_order {
    uint32_t receiver; /* the id of an agent or a squad */
    uint32_t task;     /* a kept one, or 0 for the group's */
    bool is_for_squad, is_queued;
} mf_order;

/* There must be room for a member. */
void mf_give_order(mf_world *world, mf_order order);

/* Takes away an agent's own tasks and goal. The second also takes it out of its squad, and makes it
 * forget all that its roles knew. */
void mf_cancel_orders(mf_world *world, uint32_t index);
void mf_discharge(mf_world *world, uint32_t index);

/* An agent has joined a group. Orders to attack it become orders to stand, for its new friends. */
void mf_call_off_attacks(mf_world *world, mf_agent_id target, mf_group_id group);

/* A fighter that is sent to a new place in the middle of a fight retreats, unless its stance says
 * otherwise. `old` is the task that is being replaced. */
bool mf_is_retreat(const mf_role_set *set, const mf_role_state *member, uint32_t old,
                   uint32_t task);

void mf_give_goal(mf_world *world, uint32_t index, const float goal[2], float radius);

/* request.c: replaces the turn and speed that the flock rules chose by what the roles request. */
void mf_apply_request(const mf_crowd_view *crowd, const mf_planner *planner, uint32_t agent,
                      const mf_steering_request *request);
uint32_t mf_stance_of(const mf_steering_request *request);

/* pack.c */
bool mf_is_pack(const mf_group_roles *roles);
bool mf_has_packs(const mf_world *world);

/* Steers the agents of packs among a chunk that are no members. The id map must be current. */
void mf_steer_packs(const mf_role_context *context, mf_range agents);

/* Fills in a member that stands for an agent of a pack, for showing it to the host. */
void mf_describe_packmate(const mf_world *world, uint32_t index, mf_role_state *member);

/* task.c */
extern const mf_role_type mf_task_role;
void mf_do_task(const mf_role_context *context, mf_role_state *member, const mf_task_def *task);

static inline bool mf_has_points(const mf_task_def *task)
{
    return task->kind >= MF_TASK_PATH && task->kind <= MF_TASK_TOUR;
}

/* Whether a task is to seek, pursue or intercept one given agent. */
static inline bool mf_chases_agent(const mf_task_def *task)
{
    return task->agent != MF_NO_AGENT &&
           (task->kind == MF_TASK_SEEK || task->kind == MF_TASK_PURSUE ||
            task->kind == MF_TASK_INTERCEPT);
}

mf_status mf_check_points_inside(const mf_world *world, const float *points, uint32_t count,
                                 mf_error *error);

/* Whether a task is the same as another but for more points at the end. */
bool mf_extends_task(const mf_task_def *longer, const mf_task_def *task);

/* Whether what a task is aimed at no longer exists. */
bool mf_has_lost_target(const mf_role_context *context, const mf_task_def *task);

/* Returns the point that a task is heading for, after choosing one if need be. */
mf_vec2d mf_current_point(mf_extent extent, mf_vec2d here, const mf_task_def *task,
                          mf_progress *progress);

/* Goes on to the next point. Returns whether that has ended a tour. */
bool mf_pass_point(const mf_task_def *task, mf_progress *progress);

/* stroll.c */
void mf_stroll(const mf_role_context *context, mf_role_state *member, const mf_task_def *task);

/* emotion_tasks.c: returns the task for the emotion that a member shows, or NULL. */
const mf_task_def *mf_emotion_task_of(const mf_role_context *context, const mf_group_roles *roles,
                                      const mf_role_state *member);
bool mf_has_emotion_tasks(const mf_group_roles *roles);
/* Lets a member do that task, and keeps the progress of its usual one. */
void mf_do_emotion_task(const mf_role_context *context, const mf_group_roles *roles,
                        mf_role_state *member);

/* leaders.c: hands the orders of a leader who is gone to one of its followers. */
void mf_hand_down_orders(mf_world *world, mf_role_state *lost);

/* fighting.c: the task by which an agent acts, or NULL; and the stance that follows from it. The
 * usual task is the one that it has apart from its emotion's. */
const mf_task_def *mf_usual_task(const mf_role_context *context, const mf_group_roles *roles,
                                 const mf_role_state *member);
const mf_task_def *mf_task_in_force(const mf_role_context *context, const mf_group_roles *roles,
                                    const mf_role_state *member);
mf_stance mf_fighting_stance(const mf_role_context *context, const mf_group_roles *roles,
                             const mf_role_state *member);

/* Fights by a stance that is not MF_STANCE_USUAL. Returns whether it has requested a movement. */
bool mf_fight(const mf_role_context *context, const mf_group_roles *roles, mf_role_state *member,
              mf_stance stance);

/* flight.c: the first returns whether fear has decided what an agent does. If not, the second
 * checks what the roles have decided. */
bool mf_flee(const mf_role_context *context, mf_role_state *member);
void mf_keep_away(const mf_role_context *context, mf_role_state *member);

/* serialize.c */
void mf_serialize_roles(mf_archive *a, mf_world *world);

#endif
