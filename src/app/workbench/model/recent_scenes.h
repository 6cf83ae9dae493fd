/* The scene files that were last opened or saved, which are kept in the user's data folder. */
#ifndef MF_APP_WORKBENCH_MODEL_RECENT_SCENES_H
#define MF_APP_WORKBENCH_MODEL_RECENT_SCENES_H

#include <jansson.h>

/* Returns a new list of their absolute paths, the latest first. */
json_t *recent_scenes_read(const char *folder);

/* The list is a convenience, so a failure is not reported. */
void recent_scenes_add(const char *folder, const char *path);

#endif
