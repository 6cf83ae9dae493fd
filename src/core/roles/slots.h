/* The slots of a formation, for the formation role and for squads. */
#ifndef MF_ROLES_SLOTS_H
#define MF_ROLES_SLOTS_H

#include "moodflock/formation.h"
#include "roles/questions.h"

/* A member closes this many times its distance from its slot in a second. */
#define MF_SLOT_GAIN 5.0

extern const mf_role_type mf_formation_role;

typedef struct mf_assignment {
    uint32_t count;
    mf_role_state *members[MF_MAX_SLOTS];           /* by slot */
    mf_vec2d at[MF_MAX_SLOTS], slots[MF_MAX_SLOTS]; /* x is ahead, and y to the right */
} mf_assignment;

/* Returns the formation's spacing, or more if an agent's body needs that. */
double mf_spacing_for(const mf_role_context *context, const mf_formation_def *def, uint32_t agent);

/* Returns where one of `count` slots lies, relative to a leader. */
mf_vec2d mf_slot_offset(const mf_formation_def *def, double spacing, uint32_t slot, uint32_t count);

/* The same where the leader's place is one of the slots. Those beyond the last of a formation's own
 * points form a block behind. */
mf_vec2d mf_leaderless_slot(const mf_formation_def *def, double spacing, uint32_t slot,
                            uint32_t count);

/* Swaps members until their paths to their slots do not cross. Unless `is_new`, near ties stay. */
void mf_assign_slots(mf_assignment *d, double spacing, bool is_new);

/* Pulls a slot in toward the formation's middle until no obstacle is between them. Returns whether
 * it had to. */
bool mf_clamp_slot(const mf_role_context *context, uint32_t agent, mf_vec2d middle,
                   mf_vec2d *place);

/* Several members may be left with one place when a formation stops at a wall. So call this while a
 * member's slot is at rest. It returns whether the member should stay where it is. */
bool mf_settles(const mf_role_context *context, mf_role_state *member, double distance,
                double spacing);

#endif
