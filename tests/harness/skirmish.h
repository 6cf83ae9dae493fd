/* Two small armies, and a host that makes every call about sides, squads and deeds. A call that
 * fails for lack of memory is made again. */
#ifndef MF_TESTS_SKIRMISH_H
#define MF_TESTS_SKIRMISH_H

#include "moodflock/moodflock.h"

/* Returns these settings with the size, edges and scores that a skirmish needs. */
mf_world_def skirmish_field(mf_world_def def);

void start_skirmish(mf_world *world);

/* Steps to a tick. The calls on the way depend on the tick alone. */
void skirmish_until(mf_world *world, uint64_t tick);

#endif
