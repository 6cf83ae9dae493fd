/* The step nearest to a wanted one that runs into nothing. What stops a body is a set of fences:
 * straight lines that its center must stay behind. It slides along those that it meets. */
#ifndef MF_SPACE_SLIDE_H
#define MF_SPACE_SLIDE_H

#include "space/terrain.h"

#define MF_MAX_FENCES 272U

/* A step may go at most `room` along `toward`. Room below 0 asks the body to back out. */
typedef struct mf_fence {
    mf_xy toward;
    double room;
    double fallback; /* the room if the body cannot obey all fences: never below 0 */
} mf_fence;

typedef struct mf_fences {
    uint32_t count;
    bool is_by_edge; /* written: an edge is within reach of the step, or of its rounding */
    mf_fence at[MF_MAX_FENCES];
} mf_fences;

typedef struct mf_slide {
    mf_probe probe;
    mf_xy from, wanted;
    double longest; /* step */
    double easing;  /* the most that an overlap with an edge is undone in one step */
} mf_slide;

/* Adds the edges that it meets to `fences`, which may hold others already. */
mf_xy mf_slide_step(const mf_slide *slide, mf_fences *fences);

#endif
