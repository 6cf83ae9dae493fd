/* Reads the keys of a JSON object into defs, using the table of settings. An error message starts
 * with the bad key, and each caller puts the path of its own object in front of that. */
#ifndef MF_SCENE_KEYS_H
#define MF_SCENE_KEYS_H

#include "moodflock/input.h"
#include "scene/json.h"

/* Describes the keys that an object may have. */
typedef struct mf_key_set {
    void *defs[32];            /* by owner: where its settings go; NULL allows none of them */
    const char *const *others; /* NULL, or a NULL-ended list of keys that the caller reads */
    mf_world *world; /* for finding groups and emotions by name; NULL if no setting names any */
} mf_key_set;

/* Fails with "KEY is VALUE; it must be ", followed by a printf format and its arguments. */
#define MF_FAIL_VALUE(error, key, json, ...)                                                       \
    (mf_error_write(error, MF_ERROR_INVALID, "%s is %s; it must be ", key,                         \
                    mf_quote_json(json).text),                                                     \
     mf_error_append(error, __VA_ARGS__), MF_ERROR_INVALID)

/* Stores each of the object's settings in its def. A key that is not allowed is an error. */
mf_status mf_read_keys(json_t *object, const mf_key_set *allowed, mf_error *error);

/* The same for the object at a key, if it is there. */
mf_status mf_read_object(const json_t *parent, const char *key, const mf_key_set *allowed,
                         mf_error *error);

/* Reads the settings of a spawn, with the values that its agents have as their own. */
mf_status mf_read_spawn(json_t *object, mf_world *world, mf_spawn_def *def,
                        const char *const *others, mf_error *error);

/* Fails unless the key is absent or holds an object of numbers that inputs can have. */
mf_status mf_check_inputs(const json_t *object, const char *key, mf_error *error);

/* Returns one of those numbers, where true counts as 1 and false as 0. */
static inline float mf_input_number(const json_t *value)
{
    return json_is_true(value) ? 1 : (float)json_number_value(value);
}

/* Returns how many values mf_read_values gives. */
uint32_t mf_count_values(const json_t *json, const mf_setting *setting, const mf_world *world);

/* Converts JSON to a setting's values. `name` is what an error message calls the setting. */
mf_status mf_read_values(json_t *json, const mf_setting *setting, const char *name, mf_world *world,
                         double values[MF_MAX_SETTING_VALUES], mf_error *error);

/* These read one key, and leave the result unchanged if the key is absent. */
mf_status mf_read_string(const json_t *object, const char *key, const char **string,
                         mf_error *error);
mf_status mf_read_uint(const json_t *object, const char *key, uint64_t maximum, uint64_t *number,
                       mf_error *error);

/* Reads a list of exactly `count` numbers, and returns false if it is anything else. */
bool mf_read_numbers(const json_t *list, size_t count, float *numbers);

/* Reads a list of [x, y] into `points`, which has room for them. `key` is for the message. */
mf_status mf_read_points(const json_t *list, const char *key, float *points, mf_error *error);

/* Fails unless the key is absent or holds a list of objects. */
mf_status mf_check_list_of_objects(const json_t *object, const char *key, mf_error *error);

/* If `status` is a failure inside the object at `key`, puts "key." in front of its message. */
mf_status mf_prefix_key(mf_status status, const char *key, mf_error *error);

/* The same for an item of a list, which is called "groups.birds." or "script[2].". */
mf_status mf_prefix_item(mf_status status, const char *list, size_t index, const json_t *item,
                         mf_error *error);

#endif
