/* The parts of the scene that the user has selected. With none, the scene itself is meant. */
#ifndef MF_APP_WORKBENCH_MODEL_SELECTION_H
#define MF_APP_WORKBENCH_MODEL_SELECTION_H

#include "app/workbench/model/json_pointer.h"

#define MAX_SELECTED 512U

typedef struct selection {
    size_t count;
    json_pointer at[MAX_SELECTED];
} selection;

bool selection_has(const selection *s, const json_pointer *item);
void selection_add(selection *s, const json_pointer *item);
void selection_toggle(selection *s, const json_pointer *item);
void selection_set(selection *s, const json_pointer *item);

/* Returns the item that was selected last, or the pointer to the whole scene. */
json_pointer selection_last(const selection *s);

/* Forgets the items that the scene does not have, as after an undo. */
void selection_prune(selection *s, const json_t *root);

#endif
