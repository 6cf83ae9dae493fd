/* Some keys of a scene rule others out, or need them. This changes those others along with a key,
 * so that every choice leads to a valid scene. */
#ifndef MF_APP_WORKBENCH_MODEL_DEPENDENT_KEYS_H
#define MF_APP_WORKBENCH_MODEL_DEPENDENT_KEYS_H

#include "app/workbench/model/edit.h"

/* Sets a value, or with NULL removes it. It takes the reference. Returns the key that it had to
 * make up, and that the user should now draw in the world, or "". */
json_pointer edit_set(edit *e, const json_pointer *at, json_t *value);

void edit_set_file(edit *e, const json_pointer *at, const char *path);

/* Returns a new value for a role or another optional object, with what it cannot do without. */
json_t *first_value_of(const edit *e, const json_pointer *at);

/* A refuge has short forms. This returns its full one, or any other value as it is, as a new
 * reference. */
json_t *full_form(const char *key, json_t *value);

/* Returns a round length that suits the world: about a twentieth of it. */
float usual_length(const simulation *sim);

/* The same for the tiles of a new map. */
float usual_tile_size(const simulation *sim);

#endif
