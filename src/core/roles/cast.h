/* The state of roles. An agent that has one has an actor, and a group that has one has a cast. Each
 * field of an actor, a band or a hive is 32 bits wide, so they are hashed as words. */
#ifndef MF_ROLES_CAST_H
#define MF_ROLES_CAST_H

#include "base/numbers.h"
#include "moodflock/formation.h"
#include "moodflock/guard.h"
#include "moodflock/leaders.h"
#include "moodflock/predator.h"
#include "moodflock/settings.h"
#include "moodflock/task.h"

#define MF_NO_MEMBER UINT32_MAX
#define MF_NO_INDEX UINT32_MAX /* of a slot, a source or a point */

typedef enum mf_request_kind {
    MF_REQUEST_NONE,
    MF_REQUEST_ROAM,       /* and leave the group's goal */
    MF_REQUEST_BLEND,      /* toward `velocity`, beside the flock rules and the feelers */
    MF_REQUEST_GO,         /* at `velocity` if the line to `place` is clear, or else by a route */
    MF_REQUEST_GO_EXACTLY, /* and do not sway with the flock rules */
    MF_REQUEST_STOP_AT,    /* at `place`, as at a goal */
    MF_REQUEST_DRIVE
} mf_request_kind;

/* Where a role wants its agent to go in this tick. */
typedef struct mf_steering_request {
    mf_request_kind kind;
    mf_vec2 velocity, place;
    float speed;             /* on a route */
    float radius;            /* to settle within */
    float pull;              /* of a lean, in radians a second */
    mf_agent_id focus;       /* who is at the place, or MF_NO_AGENT */
    uint32_t leads, follows; /* so that followers give way to leaders */
} mf_steering_request;

/* How far a task has come. Followers keep a copy of their leader's, so that an heir can go on. */
typedef struct mf_progress {
    uint32_t point;   /* that it is heading for, or MF_NO_INDEX */
    uint32_t last;    /* that it reached */
    uint32_t visited; /* a bit for each point of a tour; of an arrival, whether it was reported */
    float pause;      /* seconds left */
} mf_progress;

#define MF_NO_PROGRESS ((mf_progress){MF_NO_INDEX, MF_NO_INDEX, 0, 0})

typedef enum mf_leader_status {
    MF_FOLLOWS,
    MF_CHOSEN,
    MF_APPOINTED, /* by the host */
    MF_RETIRING   /* at the end of a tour */
} mf_leader_status;

typedef struct mf_role_state {
    mf_agent_id id;

    /* Made anew in each tick. */
    uint32_t agent; /* its index in the crowd */
    uint32_t next;  /* actor of its group */
    mf_role role;
    mf_state state;
    mf_agent_id target;
    mf_agent_id removes_agent; /* whom it removes at the end of the tick, perhaps itself */
    mf_steering_request request;

    uint32_t task; /* 1 more than the index of its own, or 0 */
    mf_progress progress,
        group_progress; /* the second is of the group's task, while it has its own */
    uint32_t is_driven;
    mf_vec2 drive;

    mf_leader_status leader_status;
    mf_agent_id leader;
    uint32_t squad, slot;
    float leader_timer; /* seconds for which an emergent leader's place has been open, or lost */
    float blocked_time; /* seconds for which an obstacle has been between it and its leader */

    /* As a predator or a guard. */
    mf_state phase;
    float clock; /* seconds in that phase, or since the last news */
    float cooldown;
    mf_agent_id tracked;
    mf_vec2 spot; /* where it is searching */
    mf_role bee;
    uint32_t source;
} mf_role_state;

/* A leader and its followers. */
typedef struct mf_squad {
    mf_agent_id leader;
    uint32_t agent;
    uint32_t followers, slots;
    float pace;      /* the share of its speed at which the leader goes, to keep them together */
    mf_vec2 middle;  /* of them all */
    float radius;    /* round that; 0 unless they are solid and follow loosely */
    mf_vec2 forward; /* of the formation, which turns more slowly than the leader */
    float spin;      /* of that, in radians a second */
} mf_squad;

#define MF_MAX_SOURCES 64
#define MF_MAX_SAMPLES 512

typedef struct mf_source {
    mf_vec2 place;
    float nectar;    /* 0 if there is no source */
    mf_agent_id bee; /* who is employed there, or MF_NO_AGENT */
} mf_source;

typedef struct mf_explored_sample {
    mf_vec2 from, heading;
} mf_explored_sample;

/* What a colony knows. */
typedef struct mf_colony_state {
    mf_vec2 known;  /* where a target was last seen or heard */
    mf_vec2 course; /* its velocity then */
    float since;    /* seconds */
    uint32_t sample_count;
    mf_source sources[MF_MAX_SOURCES];
    mf_explored_sample
        samples[MF_MAX_SAMPLES]; /* a ring of where its bees have looked since then */
} mf_colony_state;

typedef struct mf_group_roles {
    uint32_t parts;   /* a bit, 1 << owner, for each def that it has */
    mf_task_def task; /* its points, and the formation's, belong to the cast */
    mf_leaders_def leaders;
    mf_formation_def formation;
    mf_predator_def predator;
    mf_guard_def guard;
    mf_colony_def colony;

    uint32_t first;                    /* actor, in this tick */
    const struct mf_group_roles *next; /* that has bands, in this tick */
    uint32_t squad_count;
    mf_squad squads[MF_MAX_LEADERS];
    mf_colony_state colony_state;
} mf_group_roles;

#define MF_HAS(roles, part) ((roles) && (roles)->parts >> MF_OWNER_##part & 1)

#endif
