/* Adds, moves, copies and deletes the items of a scene. Each function is one edit, and leaves what
 * it has made selected. */
#ifndef MF_APP_WORKBENCH_MODEL_SCENE_ITEMS_H
#define MF_APP_WORKBENCH_MODEL_SCENE_ITEMS_H

#include "app/workbench/model/picking.h"

/* What can be added. After these come the roles, and then the commands of the script. */
typedef enum item_kind {
    ITEM_GROUP,
    ITEM_SQUAD,
    ITEM_EMOTION,
    ITEM_AGENT,
    ITEM_GOAL,
    ITEM_ZONE,
    ITEM_WALL,
    ITEM_POST,
    ITEM_BOX,
    ITEM_POLYGON,
    ITEM_AREA,
    ITEM_SOURCE,
    ITEM_EXIT,
    ITEM_LINE,
    ITEM_BLAST,
    ITEM_KIND_COUNT
} item_kind;

/* A drag of the mouse, in world units. A click has no length. */
typedef struct stroke {
    point from, to;
} stroke;

const char *item_kind_name(item_kind kind);
figure_shape item_kind_shape(item_kind kind);

/* `group` gets the agent, the goal or the role, and is the one that a new item names. */
mf_status item_add(document *d, item_kind kind, stroke s, size_t group, selection *made,
                   mf_error *error);
mf_status item_add_role(document *d, const mf_def_type *role, size_t group, selection *made,
                        mf_error *error);
mf_status item_add_script_line(document *d, const mf_script_command *command, size_t group,
                               selection *made, mf_error *error);

/* The rest is in selection_edits.c. */

/* Drags what was picked in `root`, which is a copy of the scene's values: a grip to `to`, or else
 * the selection by the way from the anchor to there. */
void items_drag(const document *d, json_t *root, const selection *s, const pick *grabbed, point to);
mf_status items_move(document *d, const selection *s, const pick *grabbed, point to,
                     mf_error *error);

/* An agent from a group's "count" has no entry to edit. These give each such agent of the group an
 * entry with its present position, and then move or delete the one that was picked. */
mf_status scattered_agent_move(document *d, const pick *grabbed, point to, selection *made,
                               mf_error *error);
mf_status scattered_agent_delete(document *d, const pick *grabbed, mf_error *error);

mf_status items_delete(document *d, selection *s, mf_error *error);
mf_status item_delete_corner(document *d, const pick *grabbed, mf_error *error);

/* Returns a new list with a copy of each selected item. */
json_t *items_copy(const document *d, const selection *s);

/* Adds the copies with their middle at `at`, or if that is NULL a little beside the originals. A
 * copy of a role, a model or an agent goes to `group`. */
mf_status items_paste(document *d, const json_t *copies, const point *at, size_t group,
                      selection *made, mf_error *error);

/* Returns `wanted`, or that with the first number that no item of the list has in its name. */
json_pointer item_free_name(const json_t *root, const char *list, const char *wanted);

#endif
