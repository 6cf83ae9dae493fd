/* Turns the time between frames into whole ticks, so that speed never follows the screen. */
#ifndef MF_SCREEN_PACER_H
#define MF_SCREEN_PACER_H

#include <stdint.h>

/* A frame counts for at most this long. Time lost in a stall is dropped, not caught up with. */
#define PACER_LONGEST_FRAME 0.05

typedef struct pacer {
    double fraction; /* of the next tick that has passed: how far to interpolate */
} pacer;

static inline uint32_t pacer_advance(pacer *p, double seconds, double tick_rate)
{
    p->fraction += (seconds < PACER_LONGEST_FRAME ? seconds : PACER_LONGEST_FRAME) * tick_rate;
    uint32_t ticks = (uint32_t)p->fraction;
    p->fraction -= ticks;
    return ticks;
}

#endif
