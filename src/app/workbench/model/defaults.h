/* The values that the keys of a scene have when the scene leaves them out. */
#ifndef MF_APP_WORKBENCH_MODEL_DEFAULTS_H
#define MF_APP_WORKBENCH_MODEL_DEFAULTS_H

#include "app/workbench/model/document.h"
#include "app/workbench/model/json_pointer.h"

/* Returns a new value in the form that a scene uses, or NULL if the key is simply absent. In a run
 * that has no scene, this is the value that the world has now. */
json_t *default_value(const document *d, const json_pointer *at);

/* Returns the present value of the setting at a path such as "exits.west.open", as a new value, or
 * NULL. */
json_t *running_value(const document *d, const char *path);

/* Returns a new list of the paths that a script is likeliest to set. */
json_t *usual_paths(const document *d);

/* Returns the path by which the running world knows a key, such as "groups.birds.speed". */
fixed_string setting_path(const document *d, const json_pointer *at);

#endif
