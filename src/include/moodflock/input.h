/* Inputs: named numbers that each agent carries, such as its health. The game or the script sets
 * them, and a classifier decides by them. They are saved in snapshots and are part of the hash, so
 * a game may keep its hit points here and roll them back.
 *
 * Names match in any case, and a space matches an underscore. Besides the inputs that groups
 * declare, these can be read, but not set:
 *
 *     anger, distress, ...  the score of any emotion
 *     friends_in_view       how many it sees of the groups that its own regards as friends
 *     hostiles_in_view      the same for those that it regards as hostile
 *     hostile_distance      to the nearest hostile in any direction that no obstacle hides, or the
 *                           view radius if none is nearer
 *     speed                 of its last step */
#ifndef MOODFLOCK_INPUT_H
#define MOODFLOCK_INPUT_H

#include "moodflock/agent.h"

MF_BEGIN_C

/* No input is farther from 0. */
#define MF_MAX_INPUT_VALUE 1e15F

/* Declares an input of a group, with the value that its agents start with. Agents who are there
 * already get that value only if the input is new to the group. The same holds for an agent that is
 * converted to the group. */
MF_API mf_status mf_group_set_input(mf_world *world, mf_group_id group, const char *name,
                                    float value, mf_error *error);

/* Sets an input that some group has declared. */
MF_API mf_status mf_agent_set_input(mf_world *world, mf_agent_id agent, const char *name,
                                    float value, mf_error *error);

/* Reads any input. One that was never set, and that the agent's group does not declare, is 0. */
MF_API mf_status mf_agent_get_input(mf_world *world, mf_agent_id agent, const char *name,
                                    float *value, mf_error *error);

/* Reads one input of the first `capacity` agents, in the order of mf_world_read_agents. */
MF_API mf_status mf_world_read_input(mf_world *world, const char *name, float *values,
                                     uint32_t capacity, mf_error *error);

/* Returns the name of a declared input, or NULL past the last. */
MF_API const char *mf_world_input_name(const mf_world *world, uint32_t index);

/* Finds the index of a declared input. For any other name, the error says why it cannot be set. */
MF_API mf_status mf_input_find(const mf_world *world, const char *name, uint32_t *index,
                               mf_error *error);

/* Returns whether a group has declared the input with this index. */
MF_API bool mf_group_has_input(const mf_world *world, mf_group_id group, uint32_t index);

MF_END_C
#endif
