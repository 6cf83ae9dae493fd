/* The measures of the whole run that are plotted, and the agents' recent trails. */
#ifndef MF_APP_WORKBENCH_MODEL_PLOT_HISTORY_H
#define MF_APP_WORKBENCH_MODEL_PLOT_HISTORY_H

#include "app/gui/geometry.h"
#include "moodflock/agent.h"

#define PLOT_SAMPLES 2048U
#define TRAILS 512U
#define TRAIL_POINTS 24U

typedef struct sample {
    uint64_t after_tick;                      /* its tick plus 1, so that 0 means an empty slot */
    float fractions[MF_LAST_OWN_EMOTION + 1]; /* by emotion */
    float polarization, speed;
    uint64_t events; /* the MF_EVENT_BIT of each type that there has been since the sample before */
} sample;

/* Whenever a run outgrows the samples, every other one is dropped. */
typedef struct series {
    uint64_t first_tick;
    uint32_t stride_log2; /* the ticks from one sample to the next are 2 to this power */
    sample at[PLOT_SAMPLES];
} series;

typedef struct trail {
    mf_agent_id id;
    uint64_t tick; /* the tick of its last point */
    uint32_t count;
    point at[TRAIL_POINTS]; /* a ring buffer */
} trail;

/* A history that is all zeros is empty. */
typedef struct plot_history {
    series series;
    trail trails[TRAILS];
} plot_history;

void plot_history_add(plot_history *t, uint64_t tick, const mf_pose *poses, uint32_t count,
                      uint64_t events);

/* Forgets the samples after a tick, from which the run now goes another way. */
void plot_history_cut(plot_history *t, uint64_t tick);

/* These return NULL if the tick or the agent is not in the history. */
const sample *series_sample(const series *s, uint64_t tick);
const trail *plot_history_trail(const plot_history *t, uint64_t tick, mf_agent_id id);

#endif
