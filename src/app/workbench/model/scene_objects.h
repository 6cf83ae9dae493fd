/* Placing, moving and erasing what a scene starts with. The world must be at its first tick, where
 * an id is a place in the file. Each change restarts it, and can be undone. */
#ifndef MF_APP_WORKBENCH_MODEL_SCENE_OBJECTS_H
#define MF_APP_WORKBENCH_MODEL_SCENE_OBJECTS_H

#include "app/workbench/model/document.h"

typedef enum object_kind {
    OBJECT_NONE,
    OBJECT_ZONE,
    OBJECT_WALL,
    OBJECT_POST,
    OBJECT_BOX,
    OBJECT_GOAL,
    OBJECT_AGENT
} object_kind;

/* Any obstacle is found as a THING_WALL. */
typedef struct scene_object {
    object_kind kind;
    uint32_t id;       /* of a goal: the agent whose own it is, or MF_NO_AGENT */
    mf_group_id group; /* of a goal or an agent */
    point center;
    float radius;
} scene_object;

/* A drag in the world. */
typedef struct stroke {
    point from, to;
    float zoom; /* so that numbers get no more digits than the pointer can mean */
} stroke;

/* The likeliest thing within some points of a place. */
scene_object pick_object(const simulation *sim, point at, float zoom);

/* The end of a wall that is near a place, so that walls join with no gap; or else the place. */
point snap_to_corner(const simulation *sim, point at, float zoom);

/* A stroke too short to give a size makes a thing of the usual one. */
mf_status scene_object_place(document *d, object_kind kind, mf_group_id group, stroke s,
                             mf_error *error);
mf_status scene_object_move(document *d, scene_object o, stroke s, mf_error *error);
mf_status scene_object_erase(document *d, scene_object o, mf_error *error);

#endif
