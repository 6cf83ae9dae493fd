/* The timeline: it goes to any tick, shows the script's lines and notable events, and marks a
 * range. */
#ifndef MF_APP_WORKBENCH_PANELS_TIMELINE_H
#define MF_APP_WORKBENCH_PANELS_TIMELINE_H

#include "app/workbench/panels/editor.h"

typedef struct timeline {
    editor *editor;
    box track;
    uint64_t first, span; /* the tick at the track's left end, and how many ticks it covers */
    uint64_t range[2];    /* in either order; no range is marked if they are equal */
    bool marks_range;     /* the present drag does that */
    uint64_t dragged_to;  /* the tick of the script's line that is being dragged */
} timeline;

void timeline_draw(timeline *t, ui *u, box area);

#endif
