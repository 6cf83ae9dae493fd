/* A scene's values as a Jansson tree, which the editor reads and changes. */
#ifndef MF_APP_WORKBENCH_MODEL_SCENE_JSON_H
#define MF_APP_WORKBENCH_MODEL_SCENE_JSON_H

#include "moodflock/scene.h"

#include <jansson.h>

/* Returns the scene's text with its comments, or NULL if memory runs out. The caller frees it. */
char *scene_to_text(const mf_scene *scene);

/* Returns the scene's values as a new reference, or NULL if memory runs out. */
json_t *scene_to_json(const mf_scene *scene);

/* Makes a scene with the values of `root`, and the path, comments and layout of `model`. */
mf_status scene_from_json(const json_t *root, const mf_scene *model, mf_scene **scene,
                          mf_error *error);

#endif
