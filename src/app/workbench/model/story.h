/* One agent's story: its scores over the recent ticks, and what caused each change. */
#ifndef MF_APP_WORKBENCH_MODEL_STORY_H
#define MF_APP_WORKBENCH_MODEL_STORY_H

#include "app/workbench/model/history.h"
#include "moodflock/moodflock.h"

#define STORY_TICKS 1800U
#define STORY_CHANGES 64U

/* The agent shows another emotion, or a score has jumped, or has begun to rise for a new cause. */
typedef struct story_change {
    uint64_t tick;
    mf_emotion emotion; /* that it shows, or that has risen */
    bool is_shown;
    mf_cause cause;
    mf_agent_id cause_agent;
} story_change;

typedef struct story {
    bool is_begun;
    mf_agent_id agent;
    uint64_t first_tick, next_tick;
    float scores[STORY_TICKS]
                [MF_MAX_EMOTIONS]; /* a ring buffer; NAN while the agent is not there */
    mf_agent_state last;
    uint32_t change_count;
    story_change changes[STORY_CHANGES]; /* the oldest is dropped first */
} story;

/* Adds the world's present tick, if that is the story's next. */
void story_follow(story *s, mf_world *world);

/* Makes the story an agent's, up to the world's present tick. If it is not that already, this
 * repeats at most `ticks` of the run in a world of its own. */
void story_catch_up(story *s, mf_agent_id agent, mf_world *world, const history *h, uint64_t ticks);

/* Forgets what came after a tick. */
void story_cut(story *s, uint64_t tick);

#endif
