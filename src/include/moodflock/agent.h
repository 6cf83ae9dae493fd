/* Agents: spawning, removing and reading them. */
#ifndef MOODFLOCK_AGENT_H
#define MOODFLOCK_AGENT_H

#include "moodflock/emotion.h"
#include "moodflock/group.h"
#include "moodflock/role.h"

MF_BEGIN_C

#define MF_MAX_AGENTS 10000000
#define MF_MAX_INPUTS 16 /* named inputs in a world; see input.h */

/* Agents are numbered from 0 as they are spawned. A number is never used twice, so the id of a
 * removed agent gives MF_ERROR_NOT_FOUND and never another agent. */
typedef uint32_t mf_agent_id;
#define MF_NO_AGENT UINT32_MAX

/* Squads are numbered from 0 as they are added; see squad.h. */
typedef uint32_t mf_squad_id;
#define MF_NO_SQUAD UINT32_MAX

/* An agent's own values, in place of the settings with these names in mf_group_def. Each starts as
 * MF_UNSET, which leaves the group's. No spread applies to an own value. */
typedef struct mf_traits_def {
    size_t struct_size;
    float speed, radius, mass;
    MF_BY_SCORE(baseline);
    float half_life, expressiveness, susceptibility, threshold, hysteresis, hold;
} mf_traits_def;

/* With dynamic scores, an agent wavers while its fear is past halfway from its baseline to its
 * threshold. It is routed while it shows an emotion that makes it flee. */
typedef enum mf_morale { MF_STEADY = 0, MF_WAVERING = 1, MF_ROUTED = 2 } mf_morale;

typedef struct mf_spawn_def {
    size_t struct_size;
    mf_group_id group;   /* 0 */
    int32_t count;       /* 1 */
    float position[2];   /* MF_UNSET: scattered over `area` */
    float area[4];       /* x, y, width, height; MF_UNSET: the whole world */
    float heading;       /* MF_UNSET: random */
    MF_BY_SCORE(scores); /* MF_UNSET: random, or if they are dynamic the baseline */
    float goal[2];       /* MF_UNSET: the group's */
    float goal_radius;   /* 40 */
    uint64_t user_value; /* 0 */
    float velocity[2];   /* MF_UNSET: the group's speed; unless 0, it sets the heading */
    bool has_traits;     /* false: whether they get `traits` */
    mf_traits_def traits;
    bool has_inputs;             /* false: whether they get `inputs` */
    float inputs[MF_MAX_INPUTS]; /* MF_UNSET: the group's; in the order of mf_world_input_name */
} mf_spawn_def;

typedef enum mf_goal_status {
    MF_GOAL_NONE = 0,
    MF_GOAL_AHEAD = 1,
    MF_GOAL_ARRIVED = 2,    /* inside its radius, or as near as those already there allow */
    MF_GOAL_UNREACHABLE = 3 /* the agent goes to the nearest point that it can, and waits */
} mf_goal_status;

typedef struct mf_agent_state {
    mf_agent_id id;
    mf_group_id group;
    float position[2];
    float velocity[2];  /* of the last step, so 0 for a body that is blocked */
    float direction[2]; /* the unit vector that it faces, also at rest */
    mf_emotion emotion;
    MF_BY_SCORE(scores);
    uint32_t neighbors;         /* how many it saw in the last step, of any group */
    mf_goal_status goal_status; /* of a group's goal, as of the last step */
    float goal[2], goal_radius;
    float intensity;         /* 0 if calm; else its top dynamic score / 100, or 1 */
    mf_cause cause;          /* kept until dynamic scores are back at the baseline */
    mf_agent_id cause_agent; /* a doer, or whom it saw, touched or caught it from; or none */
    float cause_position[2]; /* with dynamic scores, where the cause was; or MF_UNSET */
    mf_role role;            /* these four are as of the last step */
    mf_state state;
    mf_agent_id leader;   /* whom it follows, or MF_NO_AGENT */
    mf_agent_id target;   /* whom it chases, attacks or has as its task's target, or MF_NO_AGENT */
    float destination[2]; /* the slot, source or point that its role takes it to; or MF_UNSET */
    uint64_t user_value;
    float radius, speed, mass; /* its own or its group's; the speed is that when it is calm */
    mf_squad_id squad;         /* or MF_NO_SQUAD */
    uint32_t orders;           /* how many tasks of its own it has, with those that are queued */
    mf_morale morale;
} mf_agent_state;

/* The part of an agent's state that is needed to draw it. */
typedef struct mf_pose {
    mf_agent_id id;
    mf_group_id group;
    float position[2], velocity[2], direction[2];
    mf_emotion emotion;
    mf_role role;
    uint64_t user_value;
} mf_pose;

MF_API void mf_spawn_def_init(mf_spawn_def *def, size_t size);

/* Adds def->count agents with consecutive ids. `first` may be NULL. Scattered agents start clear of
 * obstacles if the area has room. Solid ones start clear of those and of each other, or the call
 * fails. A solid body whose position is taken by another starts at a free place nearby. */
MF_API mf_status mf_agent_spawn(mf_world *world, const mf_spawn_def *def, mf_agent_id *first,
                                mf_error *error);

MF_API void mf_traits_def_init(mf_traits_def *def, size_t size);

/* Replaces all of an agent's own values, or with NULL takes them away. */
MF_API mf_status mf_agent_set_traits(mf_world *world, mf_agent_id agent, const mf_traits_def *def,
                                     mf_error *error);
MF_API mf_status mf_agent_get_traits(mf_world *world, mf_agent_id agent, mf_traits_def *def,
                                     size_t size, mf_error *error);

/* Returns "steady", "wavering" or "routed", or NULL for any other value. */
MF_API const char *mf_morale_name(mf_morale morale);

MF_API mf_status mf_agent_remove(mf_world *world, mf_agent_id agent, mf_error *error);

/* Gives an agent scores from 0 to 100. Dynamic scores rise and decay from there. Otherwise the
 * agent keeps them, even when the others' are redrawn. */
MF_API mf_status mf_agent_set_scores(mf_world *world, mf_agent_id agent,
                                     const float scores[MF_SCORE_COUNT], mf_error *error);

/* The same for the first `count` scores, which is at least 4. The rest stay as they are, unless
 * they were drawn at random; then they become 0. */
MF_API mf_status mf_agent_set_all_scores(mf_world *world, mf_agent_id agent, const float *scores,
                                         uint32_t count, mf_error *error);

/* Moves an agent. A heading of MF_UNSET keeps its own. If the place is inside an obstacle or
 * another solid body, the agent is pushed out over the next ticks. */
MF_API mf_status mf_agent_teleport(mf_world *world, mf_agent_id agent, float x, float y,
                                   float heading, mf_error *error);

/* Adds a velocity that dies away. It carries the agent about as far as it would in a fifth of a
 * second, divided by its mass. Obstacles stop it, and solid bodies that it hits share its momentum.
 */
MF_API mf_status mf_agent_knock(mf_world *world, mf_agent_id agent, float vx, float vy,
                                mf_error *error);

/* Adds a force to the agent's steering until it is set again. The force is an acceleration, in
 * units a second squared. It turns the agent, no faster than its turn_rate, and leaves its speed
 * alone. It only bends the course of an agent with a goal or a task, and a driven agent ignores it.
 * Obstacles and solid bodies still come first. To push a body, use mf_agent_knock. */
MF_API mf_status mf_agent_set_steering_force(mf_world *world, mf_agent_id agent, float ax, float ay,
                                             mf_error *error);

/* Keeps a value of the host's with an agent, such as an entity's id. It comes back
 * in states, poses and events. It is in snapshots, and not in the hash. */
MF_API mf_status mf_agent_set_user_value(mf_world *world, mf_agent_id agent, uint64_t value,
                                         mf_error *error);

/* Gives an agent a goal of its own in place of its group's and of any task, or moves that goal. */
MF_API mf_status mf_agent_set_goal(mf_world *world, mf_agent_id agent, float x, float y,
                                   float radius, mf_error *error);

/* Takes away an agent's own goal, so that it has its group's goal again, if there is one. */
MF_API mf_status mf_agent_clear_goal(mf_world *world, mf_agent_id agent, mf_error *error);

/* Reads one agent. After a step, the first few calls by id pass over all ids; later ones are quick.
 */
MF_API mf_status mf_agent_get(mf_world *world, mf_agent_id agent, mf_agent_state *state,
                              size_t size, mf_error *error);

MF_API uint32_t mf_world_agent_count(const mf_world *world);

/* Reads up to `capacity` agents into `states`, `stride` bytes apart, and returns how many.
 * The order is the same on every machine but changes from tick to tick: go by `id`. */
MF_API uint32_t mf_world_read_agents(const mf_world *world, mf_agent_state *states,
                                     uint32_t capacity, size_t stride);

/* Does the same for poses, several times as fast. */
MF_API uint32_t mf_world_read_poses(const mf_world *world, mf_pose *poses, uint32_t capacity,
                                    size_t stride);

/* These two read one column each, in the same order, and are faster again. `points` has room for x
 * and y of `capacity` agents. */
MF_API uint32_t mf_world_read_ids(const mf_world *world, mf_agent_id *agents, uint32_t capacity);
MF_API uint32_t mf_world_read_positions(const mf_world *world, float *points, uint32_t capacity);

MF_END_C
#endif
