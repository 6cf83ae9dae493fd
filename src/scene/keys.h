/* Reading the keys of a JSON object into defs, by the settings table. A message starts with the
 * key at fault; each caller puts the path of its object in front. */
#ifndef MF_SCENE_KEYS_H
#define MF_SCENE_KEYS_H

#include "moodflock/settings.h"
#include "scene/json.h"

/* Describes the keys that an object may have. */
typedef struct mf_key_set {
    void *defs[32];            /* by owner: where its settings go; NULL allows none of them */
    const char *const *others; /* dotted keys that the caller reads itself; ends with NULL */
    const mf_world *world;     /* knows the groups by name; NULL if no setting lists any */
} mf_key_set;

/* Stores each setting of an object. A key that the schema lacks is an error. */
mf_status mf_read_keys(json_t *object, const mf_key_set *allowed, mf_error *error);

/* The same for the object at a key, if it is there. */
mf_status mf_read_object(const json_t *parent, const char *key, const mf_key_set *allowed,
                         mf_error *error);

/* Turns JSON into a setting's values. `name` is what the message calls it. */
mf_status mf_read_values(const json_t *json, const mf_setting *setting, const char *name,
                         const mf_world *world, double values[MF_MAX_SETTING_VALUES],
                         mf_error *error);

/* These leave the result alone if the key is absent. */
mf_status mf_read_string(const json_t *object, const char *key, const char **string,
                         mf_error *error);
mf_status mf_read_uint(const json_t *object, const char *key, uint64_t maximum, uint64_t *number,
                       mf_error *error);

/* Whether a list has just so many numbers, which are then read. */
bool mf_read_numbers(const json_t *list, size_t count, float *numbers);

/* Reads a list of [x, y] into `points`, which has room for them. `key` is for the message. */
mf_status mf_read_points(const json_t *list, const char *key, float *points, mf_error *error);

/* An absent key gives NULL, which Jansson treats as an empty list. */
mf_status mf_read_list_of_objects(const json_t *object, const char *key, const json_t **list,
                                  mf_error *error);

/* Puts an object's key in front of a failure inside it. */
mf_status mf_prefix_key(mf_status status, const char *key, mf_error *error);

/* Puts the path of a list's item in front of a failure: "groups.birds." or "script[2].". */
mf_status mf_prefix_item(mf_status status, const char *list, size_t index, const json_t *item,
                         mf_error *error);

#endif
