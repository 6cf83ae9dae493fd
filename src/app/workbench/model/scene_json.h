/* A scene's values as a Jansson tree, which the editor reads and changes. */
#ifndef MF_APP_WORKBENCH_MODEL_SCENE_JSON_H
#define MF_APP_WORKBENCH_MODEL_SCENE_JSON_H

#include "app/gui/geometry.h"
#include "moodflock/scene.h"

#include <jansson.h>

/* Returns the scene's text with its comments, or NULL if memory runs out. The caller frees it. */
char *scene_to_text(const mf_scene *scene);

/* Returns the scene's values as a new reference, or NULL if memory runs out. */
json_t *scene_to_json(const mf_scene *scene);

/* Makes a scene with the values of `root`, and the path, comments and layout of `model`. */
mf_status scene_from_json(const json_t *root, const mf_scene *model, mf_scene **scene,
                          mf_error *error);

/* These return new values. A number keeps seven digits, which is all that a float holds. */
json_t *json_of_number(double value);
json_t *json_of_point(point at);

/* Returns the first two numbers of a list. */
point point_of_json(const json_t *list);

/* Returns the list at a key, and adds it if it is missing. */
json_t *json_list_in(json_t *parent, const char *key);

/* Returns a new tree in the shape of a scene, which has no values but the names of a world's
 * groups, their roles, its zones and its named obstacles. */
json_t *scene_stand_in(const mf_world *world);

#endif
