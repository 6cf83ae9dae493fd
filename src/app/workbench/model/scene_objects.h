/* Places, moves and erases the objects that a scene starts with. The world must be at tick 0, where
 * ids follow the order of the file. Each change restarts the run, and can be undone. */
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

/* An object in the running world. Picking reports every obstacle as an OBJECT_WALL. */
typedef struct scene_object {
    object_kind kind;
    uint32_t id;       /* for a goal, the agent that owns it, or MF_NO_AGENT for a group's goal */
    mf_group_id group; /* the group of a goal or an agent */
    point center;
    float radius;
} scene_object;

/* A drag of the mouse, in world units. */
typedef struct stroke {
    point from, to;
    float zoom; /* numbers get no more digits than a pointer can mean at this zoom */
} stroke;

/* Returns the nearest agent or obstacle in reach, or else the smallest zone or goal around `at`. */
scene_object pick_object(const simulation *sim, point at, float zoom);

/* Returns an obstacle's corner near `at`, so that walls join with no gap, or else `at` itself. */
point snap_to_corner(const simulation *sim, point at, float zoom);

/* A stroke that is too short to give a size places an object of the default size. */
mf_status scene_object_place(document *d, object_kind kind, mf_group_id group, stroke s,
                             mf_error *error);
mf_status scene_object_move(document *d, scene_object o, stroke s, mf_error *error);
mf_status scene_object_erase(document *d, scene_object o, mf_error *error);

#endif
