/* Keeps the names by which the parts of a scene refer to each other true. `list` is "groups",
 * "emotions", "exits" and so on. */
#ifndef MF_APP_WORKBENCH_MODEL_REFERENCES_H
#define MF_APP_WORKBENCH_MODEL_REFERENCES_H

#include "app/workbench/model/edit.h"

/* Changes every mention of a name. For an own emotion, that includes its declaration. */
void references_rename(edit *e, const char *list, const char *from, const char *to);

/* Removes the mentions that the scene can do without. If another is left, the edit fails. */
void references_drop(edit *e, const char *list, const char *name);

/* Returns whether a name is mentioned. */
bool references_exist(json_t *root, const char *list, const char *name);

#endif
