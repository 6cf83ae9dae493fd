/* Fighting under orders: the task `attack`, and the stances. It is plainer than the roles of guards
 * and predators, whose settings it uses: an agent that loses sight of its foe does not search, but
 * goes on with its task. */
#include "moodflock/predator.h"
#include "roles/guard.h"
#include "roles/squads.h"

/* An agent looks for a nearer foe every so many ticks, and at once when its own is gone. */
#define LOOKING_TICKS 8U

typedef struct weapon {
    const mf_group_id *targets;
    float range, reach, cooldown, sprint, harm;
    bool catches, removes;
} weapon;

static weapon weapon_of(const mf_role_context *context, const mf_group_roles *roles, uint32_t agent)
{
    static const mf_group_id hostiles[] = {MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP};
    float view = mf_steering_of(context->crowd, agent)->view_radius;
    if (MF_HAS(roles, PREDATOR)) {
        const mf_predator_def *def = roles->data[MF_OWNER_PREDATOR];
        return (weapon){def->prey,   def->range, def->reach, def->rest,
                        def->sprint, 0,          true,       def->removes};
    }
    if (!MF_HAS(roles, GUARD))
        return (weapon){hostiles, view, MF_GUARD_REACH, MF_GUARD_COOLDOWN, .sprint = 1};
    const mf_guard_def *def = roles->data[MF_OWNER_GUARD];
    return (weapon){def->targets, view, def->reach, def->cooldown, def->sprint, .harm = def->harm};
}

const mf_task_def *mf_usual_task(const mf_role_context *context, const mf_group_roles *roles,
                                 const mf_role_state *member)
{
    const mf_role_set *set = context->world->roles;
    if (member->task)
        return mf_task_at(set, member->task);
    if (member->squad)
        return &mf_squad_of(set, member)->order;
    return MF_HAS(roles, TASK) ? roles->data[MF_OWNER_TASK] : NULL;
}

const mf_task_def *mf_task_in_force(const mf_role_context *context, const mf_group_roles *roles,
                                    const mf_role_state *member)
{
    const mf_task_def *task = mf_emotion_task_of(context, roles, member);
    return task ? task : mf_usual_task(context, roles, member);
}

static bool is_squad_shaken(const mf_role_context *context, const mf_role_state *member)
{
    return member->squad && !member->task && member->emotion == MF_NATURE &&
           mf_squad_of(context->world->roles, member)->morale != MF_STEADY;
}

/* A guard or a predator that is sent after one of its own targets attacks that one. A squad that is
 * shaken goes after nobody in particular. */
static bool has_one_foe(const mf_role_context *context, const mf_role_state *member,
                        const mf_task_def *task)
{
    if (is_squad_shaken(context, member))
        return false;
    if (task->kind == MF_TASK_ATTACK)
        return true;
    if (!mf_chases_agent(task) || task->stance != MF_STANCE_USUAL ||
        !(member->task || member->squad))
        return false;
    const mf_crowd_view *crowd = context->crowd;
    uint32_t other = mf_index_of(context, task->agent);
    return other != MF_NOBODY && mf_hunts(crowd->group_table, mf_group_of(crowd, member->agent),
                                          mf_group_of(crowd, other));
}

mf_stance mf_fighting_stance(const mf_role_context *context, const mf_group_roles *roles,
                             const mf_role_state *member)
{
    const mf_crowd_view *crowd = context->crowd;
    bool is_fighter = MF_HAS(roles, GUARD) || MF_HAS(roles, PREDATOR);
    bool has_arrived = crowd->motions.flags && !mf_has_flag(crowd, member->agent, MF_ROUTE_ONLY) &&
                       mf_has_flag(crowd, member->agent, MF_ARRIVED);
    if (crowd->motions.flags && mf_has_flag(crowd, member->agent, MF_OWN_GOAL))
        return is_fighter && has_arrived ? MF_STANCE_DEFENSIVE : MF_STANCE_PASSIVE;
    const mf_task_def *task = mf_task_in_force(context, roles, member);
    if (!task)
        return MF_STANCE_USUAL;
    if (member->breaks_off)
        return MF_STANCE_PASSIVE;
    if (has_one_foe(context, member, task))
        return MF_STANCE_AGGRESSIVE;
    const mf_squad *squad =
        member->task || !member->squad ? NULL : mf_squad_of(context->world->roles, member);
    mf_stance stance = task->kind == MF_TASK_ATTACK ? MF_STANCE_AGGRESSIVE : task->stance;
    if (stance == MF_STANCE_PASSIVE && is_fighter &&
        (task->kind == MF_TASK_ARRIVE || task->kind == MF_TASK_PATH) &&
        (squad ? squad->has_arrived : has_arrived))
        return MF_STANCE_DEFENSIVE;
    if (stance == MF_STANCE_USUAL && is_fighter && task->hold)
        return MF_STANCE_DEFENSIVE;
    if (stance == MF_STANCE_USUAL && squad)
        stance = is_fighter ? MF_STANCE_AGGRESSIVE : MF_STANCE_PASSIVE;
    return stance == MF_STANCE_AGGRESSIVE && squad && squad->morale == MF_ROUTED
               ? MF_STANCE_DEFENSIVE
               : stance;
}

static bool is_in_reach(const mf_role_context *context, uint32_t agent, uint32_t other,
                        const weapon *w)
{
    return mf_gap_to(context, agent, other) <= mf_reach_of(context, w->reach) &&
           !mf_is_blocked_from(context, agent, other);
}

static bool can_be_struck(const mf_role_context *context, uint32_t agent, uint32_t other,
                          mf_vec2d delta, const void *w)
{
    (void)delta;
    return is_in_reach(context, agent, other, w) &&
           !(context->crowd->bodies.archetype[other] & MF_IS_CAUGHT);
}

/* A foe that is in reach is noticed from any direction. One that is seen across an obstacle is let
 * be, since the way round could lead out of its sight and back again for ever. */
static bool is_noticed(const mf_role_context *context, uint32_t agent, uint32_t other,
                       mf_vec2d delta, const void *w)
{
    return (mf_is_in_sight(context, agent, other, delta, NULL) &&
            !mf_is_blocked_from(context, agent, other)) ||
           is_in_reach(context, agent, other, w);
}

static uint32_t look_for_foe(const mf_role_context *context, const mf_role_state *member,
                             const weapon *w, mf_stance stance)
{
    const mf_crowd_view *crowd = context->crowd;
    uint32_t agent = member->agent;
    if (stance == MF_STANCE_DEFENSIVE) {
        double range =
            mf_reach_of(context, w->reach) + mf_radius_of(crowd, agent) + crowd->largest_radius;
        return mf_nearest(context, agent,
                          &(mf_search){w->targets, 1.001 * range, can_be_struck, .user = w});
    }
    uint32_t culprit = mf_culprit_in_view(context, agent);
    if (culprit != MF_NOBODY && !mf_is_blocked_from(context, agent, culprit))
        return culprit;
    return mf_nearest(context, agent,
                      &(mf_search){w->targets, (double)w->range, is_noticed, w, true, w->reach});
}

/* Members of a squad do not follow a foe farther from its slots than the order's range. */
static bool is_within_leash(const mf_role_context *context, const mf_role_state *member,
                            uint32_t foe)
{
    if (member->task || !member->squad || member->emotion != MF_NATURE)
        return true;
    const mf_squad *squad = mf_squad_of(context->world->roles, member);
    return mf_length(mf_delta_from(context, foe, mf_to_double(squad->anchor))) <
           (double)(squad->order.range + squad->extent);
}

static uint32_t choose_foe(const mf_role_context *context, const mf_group_roles *roles,
                           const mf_role_state *member, const weapon *w, mf_stance stance)
{
    const mf_task_def *task = mf_task_in_force(context, roles, member);
    bool has_one = stance == MF_STANCE_AGGRESSIVE && task && has_one_foe(context, member, task);
    if (has_one && task->agent != MF_NO_AGENT && !mf_has_lost_target(context, task))
        return task->agent == member->id ? MF_NOBODY : mf_index_of(context, task->agent);

    uint32_t foe = member->foe ? mf_index_of(context, member->foe - 1) : MF_NOBODY;
    bool is_due = (context->crowd->tick + member->id) % LOOKING_TICKS == 0;
    bool is_friend = foe != MF_NOBODY &&
                     mf_group_of(context->crowd, foe) == mf_group_of(context->crowd, member->agent);
    if (!is_due && (!member->foe || (foe != MF_NOBODY && !is_friend)))
        return foe;
    if (has_one && task->agent == MF_NO_AGENT) {
        const mf_group_id *groups = mf_lists_none(task->groups) ? w->targets : task->groups;
        if (foe != MF_NOBODY &&
            mf_is_target(context->world->groups, mf_group_of(context->crowd, member->agent), groups,
                         mf_group_of(context->crowd, foe)))
            return foe;
        return mf_nearest(
            context, member->agent,
            &(mf_search){groups, (double)task->range, .must_reach = true, .reach = w->reach});
    }
    foe = look_for_foe(context, member, w, stance);
    return foe != MF_NOBODY && is_within_leash(context, member, foe) ? foe : MF_NOBODY;
}

static void strike(const mf_role_context *context, mf_role_state *member, uint32_t foe,
                   const weapon *w)
{
    if (w->catches)
        mf_emit_event(context->world, MF_EVENT_CAUGHT, member->agent, member->target);
    else
        mf_attack(context, member, member->target, w->harm);
    member->cooldown = w->cooldown;
    if (!w->removes)
        return;
    context->crowd->bodies.archetype[foe] |= MF_IS_CAUGHT;
    member->removes_agent = member->target;
}

bool mf_fight(const mf_role_context *context, const mf_group_roles *roles, mf_role_state *member,
              mf_stance stance)
{
    const mf_crowd_view *crowd = context->crowd;
    uint32_t agent = member->agent;
    float seconds = (float)crowd->seconds;
    member->cooldown = member->cooldown > 1.5F * seconds ? member->cooldown - seconds : 0;
    weapon w = weapon_of(context, roles, agent);
    uint32_t foe =
        stance == MF_STANCE_PASSIVE ? MF_NOBODY : choose_foe(context, roles, member, &w, stance);
    bool exists = foe != MF_NOBODY && !(crowd->bodies.archetype[foe] & MF_IS_CAUGHT);
    bool reaches = exists && is_in_reach(context, agent, foe, &w);
    if (!exists || (stance == MF_STANCE_DEFENSIVE && !reaches)) {
        member->foe = 0;
        return false;
    }
    member->target = crowd->bodies.id[foe];
    if (!member->foe && !w.catches)
        mf_emit_event(context->world, MF_EVENT_SPOTTED, agent, member->target);
    member->is_cut_off &= member->foe == member->target + 1 && !reaches;
    if (!reaches && !member->is_cut_off &&
        mf_is_stuck_short_of(context, agent, mf_position_of(context, foe))) {
        member->is_cut_off = true;
        mf_emit_event(context->world, MF_EVENT_UNREACHABLE, agent, MF_NO_AGENT);
    }
    member->foe = member->target + 1;
    member->state = reaches ? MF_STATE_ATTACK : MF_STATE_CHASE;
    if (reaches && member->cooldown == 0)
        strike(context, member, foe, &w);
    if (stance == MF_STANCE_DEFENSIVE)
        return false;

    mf_vec2d there = mf_position_of(context, foe);
    if (!reaches || mf_must_close_in(context, agent, foe, w.reach)) {
        member->request = mf_request_go(
            context, agent, there, mf_full_speed(context, agent) * (double)w.sprint, MF_NO_AGENT);
    } else {
        member->request = mf_request_stand(context, agent);
        member->request.facing =
            mf_to_float(mf_normalize_or(mf_delta_from(context, agent, there), (mf_vec2d){0, 0}));
    }
    member->request.chases = true;
    member->request.focus = member->target;
    return true;
}
