/* The state that all roles share: for an agent, for a party and for a group. */
#ifndef MF_ROLES_ROLE_STATE_H
#define MF_ROLES_ROLE_STATE_H

#include "base/array.h"
#include "base/numbers.h"
#include "moodflock/leaders.h"
#include "moodflock/task.h"

#define MF_NO_MEMBER UINT32_MAX
#define MF_NO_INDEX UINT32_MAX /* of a slot or a point */

/* Sets of roles have a bit for each role's owner, so owners must stay below this. */
#define MF_MAX_OWNERS 32U
#define MF_ROLE_BIT(name) (1U << MF_OWNER_##name)

typedef enum mf_request_kind {
    MF_REQUEST_NONE,
    MF_REQUEST_ROAM,  /* follow the flock rules, and ignore the group's goal */
    MF_REQUEST_BLEND, /* steer toward `velocity`, along with the flock rules and the feelers */
    MF_REQUEST_GO,    /* go at `velocity` if the line to `place` is clear, or else by a route */
    MF_REQUEST_GO_EXACTLY, /* the same, but the flock rules do not bend the course */
    MF_REQUEST_STOP_AT,    /* go to `place` and stop, as at a goal */
    MF_REQUEST_DRIVE,      /* take `velocity` at once */
    MF_REQUEST_GO_STRAIGHT /* go to `place` at `speed`, which is cheaper than MF_REQUEST_GO */
} mf_request_kind;

/* How a role wants its agent to move in this tick. request.c turns it into a turn and a speed. */
typedef struct mf_steering_request {
    mf_request_kind kind;
    mf_vec2 velocity, place;
    mf_vec2 facing;      /* the direction to turn to at rest, or 0 */
    float speed;         /* the speed to keep on a route */
    float radius;        /* the distance within which to stop */
    float pull;          /* the strength of a blend, in radians a second */
    mf_agent_id focus;   /* the agent at `place`, or MF_NO_AGENT */
    bool leads, follows; /* a follower yields to a leader */
    bool chases;         /* it means to touch `focus` */
    bool holds;          /* it makes way for nobody */
} mf_steering_request;

/* How far a task has come. Followers keep a copy of their leader's, so that a successor can go on.
 */
typedef struct mf_progress {
    uint32_t point;   /* the point that the agent is heading for, or MF_NO_INDEX */
    uint32_t last;    /* the point that it reached last */
    uint32_t visited; /* a bit for each point of a tour, or whether an arrival was reported */
    float pause;      /* the seconds left to stand */
    mf_vec2 post;     /* the place that it holds or strolls to, once `visited` is set */
} mf_progress;

#define MF_NO_PROGRESS ((mf_progress){MF_NO_INDEX, MF_NO_INDEX, .visited = 0})

typedef enum mf_leader_status {
    MF_FOLLOWS,
    MF_CHOSEN,    /* by the role */
    MF_APPOINTED, /* by the host */
    MF_RETIRING   /* it steps down in the next tick */
} mf_leader_status;

typedef enum mf_flight_phase {
    MF_NOT_AFRAID,
    MF_RUNS,      /* straight away from the danger */
    MF_TO_HAVEN,  /* by a route, to a place farther from it */
    MF_TO_VIA,    /* to a point of a route that is not the shortest */
    MF_TO_REFUGE, /* and stays there */
    MF_WARY,      /* it does what it should, unless that leads back */
    MF_COWERS
} mf_flight_phase;

/* Where a frightened agent should go. */
typedef struct mf_escape {
    mf_flight_phase phase; /* MF_RUNS if there is nowhere */
    mf_vec2 place;
    uint32_t exit; /* 1 more than the exit that the place is in, or 0 */
} mf_escape;

/* A review looks only for a quicker exit than the one that the agent has. */
enum { MF_NO_SEARCH, MF_FULL_SEARCH, MF_EXIT_REVIEW };

typedef struct mf_flight {
    mf_escape escape;
    mf_vec2 danger;      /* as of the last search */
    float danger_radius; /* of a zone, or 0; below 0 if the danger has no place */
    float farthest;      /* that it has been from that danger */
    float clock;         /* the seconds until it may search again */
    uint32_t searches;   /* what it asks for */
    bool is_from_zone;   /* scratch */
    mf_escape planned;   /* scratch: the answer, if its phase is not MF_NOT_AFRAID */
} mf_flight;

/* An agent with a role, a task, a squad or a driver, or that needs help to flee, is a member, and
 * has one of these. Each role's own state for the agent follows it in memory. */
typedef struct mf_role_state {
    mf_agent_id id;

    /* These are set anew in each tick. */
    uint32_t agent; /* its index in the crowd */
    uint32_t next;  /* the next member of its group */
    uint32_t party;
    uint32_t next_in_squad;
    mf_role role;
    mf_state state;
    mf_agent_id target;
    mf_agent_id removes_agent; /* whom it removes at the end of the tick, perhaps itself */
    mf_steering_request request;

    uint32_t task; /* 1 more than the index of its own task, or 0; others may be queued behind it */
    mf_progress progress;
    mf_progress group_progress; /* is kept here while it has its own task */
    uint32_t is_driven;
    mf_vec2 drive;

    mf_leader_status leader_status;
    mf_agent_id leader;
    uint32_t slot;
    float leader_timer; /* the seconds for which it has been fit to lead, or unfit */
    float blocked_time; /* the seconds for which it has been kept from its leader or its slot */

    uint32_t squad;    /* 1 more than its id, or 0 */
    uint32_t has_slot; /* in the squad */
    mf_vec2 offset;    /* of that slot: ahead, and to the right */
    float lag;         /* how far it was from there */

    uint32_t foe;    /* 1 more than the id of whom it fights by its stance, or 0 */
    uint32_t fights; /* it has left its task for that */
    float cooldown;
    uint32_t breaks_off; /* it was ordered away in a fight, and has not yet arrived */
    uint32_t is_cut_off; /* it has reported that it cannot reach that foe */
    uint32_t left_post;  /* a fight or a fright has taken it from where it stood */

    mf_flight flight;

    mf_emotion emotion;           /* whose task it does, or MF_NATURE */
    mf_progress emotion_progress; /* of that task */

    /* An own goal waits here while a request has taken its place. */
    uint32_t keeps_goal;
    mf_vec2 goal;
    float goal_radius;
} mf_role_state;

/* A leader of the leaders role, and its followers. */
typedef struct mf_party {
    mf_agent_id leader;
    uint32_t agent; /* the leader's index in the crowd */
    uint32_t followers, slots;
    float pace; /* the share of its speed at which the leader goes, to keep the party together */
    float top_speed; /* at which its slowest follower can keep a slot */
    mf_vec2 middle;  /* of the whole party */
    float radius;    /* round the middle; 0 unless the party is solid and has no formation */
    mf_vec2 forward; /* the formation's direction, which turns more slowly than the leader */
    float spin;      /* how fast that turns, in radians a second */
} mf_party;

typedef struct mf_group_roles {
    uint32_t given;            /* the roles that the host has given the group */
    uint32_t active;           /* those, and the roles that they imply */
    bool is_pack;              /* see pack.c */
    void *data[MF_MAX_OWNERS]; /* each role's def and its state for the group, active or not */

    const struct mf_role_type *by_priority[MF_MAX_OWNERS]; /* the active roles; ends with NULL */
    uint32_t emotion_tasks[MF_LAST_OWN_EMOTION + 1];       /* each is a kept task, or 0 */
    uint32_t first;                                        /* member, in this tick */
    const struct mf_group_roles *next; /* the next group with parties, in this tick */
    uint32_t party_count;
    mf_party parties[MF_MAX_LEADERS];
} mf_group_roles;

/* Whether a group has a role. Its `roles` may be NULL. */
#define MF_HAS(roles, name) ((roles) && (roles)->active & MF_ROLE_BIT(name))

typedef struct mf_kept_task {
    mf_task_def def; /* a free one has no size */
    uint32_t next;   /* 1 more than the index of the task that is queued behind it, or 0 */
} mf_kept_task;

/* A world's members and squads, and the tasks of both. */
typedef struct mf_role_set {
    char *members; /* in the order added; those of removed agents go in the next step */
    uint32_t count, capacity;
    size_t stride;
    size_t offsets[MF_MAX_OWNERS];    /* from a member to each role's own state */
    bool lacks_members;               /* some agent of a group with roles may not be a member yet */
    bool has_packs;                   /* in this step */
    bool has_removals;                /* in this step, a member has marked an agent for removal */
    uint32_t promised;                /* the room for members that this step's commands need */
    MF_ARRAY(struct mf_squad) squads; /* by id */
    mf_kept_task *tasks; /* each is held by one member, squad, emotion, command or task */
    uint32_t task_capacity, free_task; /* no task before `free_task` is free */
} mf_role_set;

static inline mf_role_state *mf_member_at(const mf_role_set *set, uint32_t index)
{
    return index == MF_NO_MEMBER ? NULL : (void *)(set->members + index * set->stride);
}

#endif
