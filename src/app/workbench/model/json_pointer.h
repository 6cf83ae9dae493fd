/* JSON Pointers (RFC 6901), such as "/groups/0/task", by which the editor names a part of a scene.
 */
#ifndef MF_APP_WORKBENCH_MODEL_JSON_POINTER_H
#define MF_APP_WORKBENCH_MODEL_JSON_POINTER_H

#include <jansson.h>

#include <stdbool.h>

/* Room for a few keys, of which one may be the longest name with every byte escaped. */
typedef struct json_pointer {
    char text[640];
} json_pointer;

json_pointer pointer_to_key(const json_pointer *parent, const char *key);
json_pointer pointer_to_index(const json_pointer *parent, size_t index);

/* Returns the pointer to one of the scene's own keys, such as "groups". */
json_pointer pointer_to_list(const char *key);

size_t pointer_depth(const json_pointer *p);

/* Returns the first `depth` steps of a pointer. */
json_pointer pointer_cut(const json_pointer *p, size_t depth);
json_pointer pointer_parent(const json_pointer *p);

/* These return one step without its escapes, counting from 0, or "" if there is no such step. */
json_pointer pointer_step(const json_pointer *p, size_t index);
json_pointer pointer_last_step(const json_pointer *p);
size_t pointer_index(const json_pointer *p, size_t index);
bool pointer_step_is(const json_pointer *p, size_t index, const char *key);

bool pointer_equals(const json_pointer *first, const json_pointer *second);

/* Returns whether `inner` is `outer` or lies inside it. */
bool pointer_is_within(const json_pointer *inner, const json_pointer *outer);

/* Returns the value, or NULL if there is none or it is null. */
json_t *pointer_get(const json_t *root, const json_pointer *p);

/* Takes the reference to `value`, and adds the objects that lead to it. NULL removes the value. */
void pointer_put(json_t *root, const json_pointer *p, json_t *value);

#endif
