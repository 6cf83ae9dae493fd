/* A stimulus is an event such as a shot, a flash or a cheer. It adds once to the scores of the
 * agents that it reaches, and needs MF_SCORES_DYNAMIC. */
#ifndef MOODFLOCK_STIMULUS_H
#define MOODFLOCK_STIMULUS_H

#include "moodflock/agent.h"

MF_BEGIN_C

typedef enum mf_sense {
    MF_SENSE_HEARD = 0, /* all round, and through walls */
    MF_SENSE_SEEN = 1   /* within an agent's angle of view, if nothing hides it */
} mf_sense;

typedef struct mf_stimulus_def {
    size_t struct_size;
    float position[2];    /* MF_UNSET: at the source, or the middle of the world */
    float radius;         /* 100 */
    MF_BY_SCORE(amounts); /* 0, 0, 100, 0; an amount below 0 soothes */
    float falloff;        /* 0.5: the share of them that is lost from the center to the rim */
    mf_sense sense;       /* MF_SENSE_HEARD */
    mf_group_id groups[MF_GROUP_LIST]; /* whom it reaches; with none, everyone */
    mf_agent_id agent;   /* MF_NO_AGENT: if given, it alone gets the amounts, in full */
    mf_agent_id source;  /* MF_NO_AGENT: who caused it, and does not feel it */
    mf_relation reaches; /* MF_EVERYONE: or only the friends or hostiles of the source */
} mf_stimulus_def;

MF_API void mf_stimulus_def_init(mf_stimulus_def *def, size_t size);

/* The scores change at once, and the emotions at the end of the next step. */
MF_API mf_status mf_world_stimulate(mf_world *world, const mf_stimulus_def *def, mf_error *error);

MF_END_C
#endif
