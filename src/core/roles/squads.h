/* Squads. squads.c keeps them and their members, marching.c moves them, and ranks.c
 * keeps each member in its slot. */
#ifndef MF_ROLES_SQUADS_H
#define MF_ROLES_SQUADS_H

#include "moodflock/squad.h"
#include "roles/roles.h"

#define MF_WAY_POINTS 12U

/* The next corners of a route. */
typedef struct mf_way {
    mf_vec2 points[MF_WAY_POINTS];
    uint32_t count;
    uint32_t is_whole; /* the last is as near to the destination as the squad can come */
} mf_way;

typedef struct mf_squad {
    char name[MF_MAX_NAME + 1];
    bool exists;
    mf_formation_def formation;
    uint32_t task; /* 1 more than the index of its present order, or 0 */
    mf_progress progress;

    /* The slots lie round the anchor, which moves along the way. */
    uint32_t is_placed; /* the anchor is, for the present order */
    mf_vec2 anchor, forward;
    mf_vec2 destination; /* that the way is for */
    mf_way way;
    uint32_t wants_way;
    float body_radius; /* of its largest member */
    uint32_t layer;    /* of that member */
    uint32_t keeps_facing, has_arrived;
    uint32_t has_post; /* `progress.post` is where it was told to stand */
    float waited;      /* the seconds for which the anchor has been at the end */

    uint32_t slots;   /* how many were dealt */
    uint32_t redeals; /* it has turned, or its formation has changed */
    float extent;     /* the distance to the farthest slot */
    mf_morale morale;

    /* These are not saved. */
    uint32_t first;    /* member; the others follow by `next_in_squad` */
    mf_task_def order; /* its own, or what stands for one */
    mf_vec2 velocity;  /* of the anchor */
    float spacing;
    bool is_near_wall;
    mf_way planned;
} mf_squad;

extern const mf_stage mf_march_stage;

static inline mf_squad *mf_squad_of(const mf_role_set *set, const mf_role_state *member)
{
    return &set->squads.at[member->squad - 1];
}

/* Under such an order, each member acts by itself. */
static inline bool mf_is_loose(const mf_task_def *order)
{
    return order->kind == MF_TASK_ROAM || order->kind == MF_TASK_FLEE ||
           order->kind == MF_TASK_EVADE || order->kind == MF_TASK_STROLL ||
           (mf_has_points(order) && order->point_count == 0);
}

#define MF_EACH_IN_SQUAD(member, set, squad)                                                       \
    for (mf_role_state * (member) = mf_member_at(set, (squad)->first); (member);                   \
         (member) = mf_member_at(set, (member)->next_in_squad))

/* squads.c */
mf_status mf_check_squad(const mf_world *world, mf_squad_id squad, mf_error *error);
void mf_order_squad(mf_world *world, mf_order order);
void mf_leave_squad(mf_role_set *set, mf_role_state *member);

/* Chains each squad's members together. Call it after the members have moved in memory. */
void mf_link_squads(mf_role_set *set);
void mf_free_squads(mf_world *world);
void mf_serialize_squads(mf_archive *a, mf_world *world);

/* marching.c */
void mf_update_squads(const mf_role_context *context);

/* ranks.c makes the request of a member that is under its squad's order. */
void mf_keep_rank(const mf_role_context *context, mf_role_state *member);

#endif
