/* A fixed timestep: turns frame times into whole ticks, so speed is the same on every display. */
#ifndef MF_APP_GUI_FIXED_TIMESTEP_H
#define MF_APP_GUI_FIXED_TIMESTEP_H

#include <stdint.h>

/* A frame counts for at most this many seconds, so that a stall causes no burst of ticks. */
#define TIMESTEP_MAX_FRAME 0.05

typedef struct fixed_timestep {
    double fraction; /* how much of the next tick has passed, which is how far to interpolate */
} fixed_timestep;

static inline uint32_t timestep_advance(fixed_timestep *t, double seconds, double tick_rate)
{
    t->fraction += (seconds < TIMESTEP_MAX_FRAME ? seconds : TIMESTEP_MAX_FRAME) * tick_rate;
    uint32_t ticks = (uint32_t)t->fraction;
    t->fraction -= ticks;
    return ticks;
}

#endif
