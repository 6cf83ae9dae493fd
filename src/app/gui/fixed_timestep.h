/* Turns the time between frames into whole ticks, so that speed never follows the screen. */
#ifndef MF_APP_GUI_FIXED_TIMESTEP_H
#define MF_APP_GUI_FIXED_TIMESTEP_H

#include <stdint.h>

/* A frame counts for at most this long. Time lost in a stall is dropped, not caught up with. */
#define TIMESTEP_MAX_FRAME 0.05

typedef struct fixed_timestep {
    double fraction; /* of the next tick that has passed: how far to interpolate */
} fixed_timestep;

static inline uint32_t timestep_advance(fixed_timestep *t, double seconds, double tick_rate)
{
    t->fraction += (seconds < TIMESTEP_MAX_FRAME ? seconds : TIMESTEP_MAX_FRAME) * tick_rate;
    uint32_t ticks = (uint32_t)t->fraction;
    t->fraction -= ticks;
    return ticks;
}

#endif
