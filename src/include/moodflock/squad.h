/* A squad is a set of agents, of any groups, that take orders together and keep a formation. It has
 * no leader to lose: its slots lie round a point that moves along the squad's route, at the speed
 * of its slowest member. With no order it does the task of its first member's group, or heads for
 * that group's goal, or else stands; but a member whose group has an open exit then leaves by
 * itself. docs/battles.md has the details. */
#ifndef MOODFLOCK_SQUAD_H
#define MOODFLOCK_SQUAD_H

#include "moodflock/formation.h"
#include "moodflock/task.h"

MF_BEGIN_C

#define MF_MAX_SQUADS 16384
#define MF_MAX_SQUAD_SIZE MF_MAX_SLOTS

typedef struct mf_squad_state {
    const char *name; /* valid until a squad is added or removed */
    uint32_t count;   /* of members */
    uint32_t orders;  /* the present one, and those that are queued */

    /* These are as of the last step. */
    float position[2];    /* the middle of its slots */
    float direction[2];   /* the unit vector that its formation faces */
    float destination[2]; /* or MF_UNSET */
    bool has_arrived;
    mf_morale morale; /* routed once half its members are; wavering once a third are shaken */
} mf_squad_state;

/* Adds a squad with no members. It gets the lowest number that is free. A name must be unique, and
 * NULL gives it none. A NULL formation is a square block. `squad` may be NULL. */
MF_API mf_status mf_squad_add(mf_world *world, const char *name, const mf_formation_def *formation,
                              mf_squad_id *squad, mf_error *error);

/* Its members are then in no squad. */
MF_API mf_status mf_squad_remove(mf_world *world, mf_squad_id squad, mf_error *error);

MF_API mf_status mf_squad_find(const mf_world *world, const char *name, mf_squad_id *squad,
                               mf_error *error);

/* Returns 1 more than the highest number that a squad has. */
MF_API uint32_t mf_world_squad_count(const mf_world *world);

MF_API mf_status mf_squad_get(const mf_world *world, mf_squad_id squad, mf_squad_state *state,
                              size_t size, mf_error *error);

/* Writes the ids of up to `capacity` members, and returns how many it wrote. */
MF_API uint32_t mf_squad_read_agents(const mf_world *world, mf_squad_id squad, mf_agent_id *agents,
                                     uint32_t capacity);

MF_API mf_status mf_squad_set_formation(mf_world *world, mf_squad_id squad,
                                        const mf_formation_def *formation, mf_error *error);

/* Moves an agent to a squad, or with MF_NO_SQUAD out of any. */
MF_API mf_status mf_agent_set_squad(mf_world *world, mf_agent_id agent, mf_squad_id squad,
                                    mf_error *error);

/* Replaces a squad's orders, or with NULL ends them. Its members lose their own tasks and goals. */
MF_API mf_status mf_squad_set_task(mf_world *world, mf_squad_id squad, const mf_task_def *def,
                                   mf_error *error);

/* Adds an order to the end of the squad's queue, as mf_agent_queue_task does for one agent. */
MF_API mf_status mf_squad_queue_task(mf_world *world, mf_squad_id squad, const mf_task_def *def,
                                     mf_error *error);

MF_END_C
#endif
