/* Placing, moving and erasing what a scene starts with. The world must be at its first tick, where
 * an id is a place in the file. Each change restarts it, and can be undone. */
#ifndef MF_PLAY_THINGS_H
#define MF_PLAY_THINGS_H

#include "play/document.h"

typedef enum thing_kind {
    THING_NONE,
    THING_ZONE,
    THING_WALL,
    THING_POST,
    THING_BOX,
    THING_GOAL,
    THING_AGENT
} thing_kind;

/* Any obstacle is found as a THING_WALL. */
typedef struct thing {
    thing_kind kind;
    uint32_t id;       /* of a goal: the agent whose own it is, or MF_NO_AGENT */
    mf_group_id group; /* of a goal or an agent */
    point center;
    float radius;
} thing;

/* A drag in the world. */
typedef struct stroke {
    point from, to;
    float zoom; /* so that numbers get no more digits than the pointer can mean */
} stroke;

/* The likeliest thing within some points of a place. */
thing things_find(play *p, point at, float zoom);

/* The end of a wall that is near a place, so that walls join with no gap; or else the place. */
point things_snap(const play *p, point at, float zoom);

/* A stroke too short to give a size makes a thing of the usual one. */
mf_status things_place(document *d, thing_kind kind, mf_group_id group, stroke s, mf_error *error);
mf_status things_move(document *d, thing t, stroke s, mf_error *error);
mf_status things_erase(document *d, thing t, mf_error *error);

#endif
