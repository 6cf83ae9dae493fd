/* Ring buffers of the recent past: the measures that are plotted, and the agents' trails. */
#ifndef MF_APP_WORKBENCH_MODEL_PLOT_HISTORY_H
#define MF_APP_WORKBENCH_MODEL_PLOT_HISTORY_H

#include "app/gui/geometry.h"
#include "moodflock/agent.h"

#define PLOT_HISTORY_TICKS 1200U
#define TRAILS 512U
#define TRAIL_POINTS 24U

typedef struct sample {
    uint64_t after_tick;                      /* its tick plus 1, so that 0 means an empty slot */
    float fractions[MF_LAST_OWN_EMOTION + 1]; /* by emotion */
    float polarization, speed;
} sample;

typedef struct trail {
    mf_agent_id id;
    uint64_t tick; /* the tick of its last point */
    uint32_t count;
    point at[TRAIL_POINTS]; /* a ring buffer */
} trail;

/* A history that is all zeros is empty. */
typedef struct plot_history {
    sample samples[PLOT_HISTORY_TICKS];
    trail trails[TRAILS];
} plot_history;

void plot_history_add(plot_history *t, uint64_t tick, const mf_pose *poses, uint32_t count);

/* These return NULL if the tick or the agent is not in the history. */
const sample *plot_history_sample(const plot_history *t, uint64_t tick);
const trail *plot_history_trail(const plot_history *t, uint64_t tick, mf_agent_id id);

#endif
