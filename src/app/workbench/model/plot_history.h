/* What the last ticks have left: measures to plot, and trails. */
#ifndef MF_APP_WORKBENCH_MODEL_PLOT_HISTORY_H
#define MF_APP_WORKBENCH_MODEL_PLOT_HISTORY_H

#include "app/gui/geometry.h"
#include "moodflock/agent.h"

#define PLOT_HISTORY_TICKS 1200U
#define TRAILS 512U
#define TRAIL_POINTS 24U

typedef struct sample {
    uint64_t after_tick; /* 1 more than its tick; 0 if it is empty */
    float fractions[MF_EMOTION_COUNT];
    float polarization, speed;
} sample;

typedef struct trail {
    mf_agent_id id;
    uint64_t tick; /* of its last point */
    uint32_t count;
    point at[TRAIL_POINTS]; /* a ring */
} trail;

/* Start with zeros. */
typedef struct plot_history {
    sample samples[PLOT_HISTORY_TICKS];
    trail trails[TRAILS];
} plot_history;

void plot_history_add(plot_history *t, uint64_t tick, const mf_pose *poses, uint32_t count);

/* These give NULL if there is none. */
const sample *plot_history_sample(const plot_history *t, uint64_t tick);
const trail *plot_history_trail(const plot_history *t, uint64_t tick, mf_agent_id id);

#endif
