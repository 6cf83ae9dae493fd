/* Converts JSON values to settings of each type, and suggests a key for one that is unknown. */
#include "scene/keys.h"

#include "base/spelling.h"
#include "moodflock/moodflock.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static mf_status read_layers(const json_t *json, const char *name, double *value, mf_error *error)
{
    uint32_t layers = json_is_true(json) ? MF_ALL_LAYERS : 0;
    bool is_valid = json_is_boolean(json) || json_is_array(json);
    for (size_t i = 0; is_valid && i < json_array_size(json); i++) {
        const json_t *layer = json_array_get(json, i);
        is_valid = json_is_integer(layer) && json_integer_value(layer) >= 0 &&
                   json_integer_value(layer) < MF_LAYER_COUNT;
        layers |= is_valid ? 1U << json_integer_value(layer) : 0;
    }
    *value = layers;
    if (is_valid)
        return MF_OK;
    return MF_FAIL_VALUE(error, name, json, "true, false or a list of layers from 0 to %d",
                         MF_LAYER_COUNT - 1);
}

static mf_status read_choice(const json_t *json, const mf_setting *setting, const char *name,
                             double *value, mf_error *error)
{
    const char *const *choices = setting->choices;
    for (size_t i = 0; json_is_string(json) && choices[i]; i++) {
        if (strcasecmp(json_string_value(json), choices[i]) == 0) {
            *value = (double)i;
            return MF_OK;
        }
    }
    mf_error_write(error, MF_ERROR_INVALID, "%s is %s; it must be", name, mf_quote_json(json).text);
    for (size_t i = 0; choices[i]; i++)
        mf_error_append(error, "%s \"%s\"", i == 0 ? "" : choices[i + 1] ? "," : " or", choices[i]);
    return MF_ERROR_INVALID;
}

static mf_status read_color(const json_t *json, const char *name, double *value, mf_error *error)
{
    const char *text = json_string_value(json);
    if (!text || text[0] != '#' || strlen(text) != 7 ||
        strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return MF_FAIL_VALUE(error, name, json, "a color such as \"#ff8000\"");
    *value = (double)strtol(text + 1, NULL, 16);
    return MF_OK;
}

/* A list that is too long for a def becomes a set of groups. */
static mf_status read_groups(const json_t *json, const char *name, mf_world *world,
                             double values[MF_GROUP_LIST], mf_error *error)
{
    size_t count = json_is_string(json) ? 1 : json_array_size(json);
    bool is_valid = (json_is_string(json) || json_is_array(json) || json_is_null(json)) &&
                    count <= MF_MAX_GROUPS;
    mf_group_id groups[MF_MAX_GROUPS];
    for (size_t i = 0; is_valid && i < count; i++) {
        const char *text = json_string_value(json_is_array(json) ? json_array_get(json, i) : json);
        is_valid = text != NULL;
        if (is_valid)
            MF_TRY(mf_prefix_failure(mf_group_find(world, text, &groups[i], error), name, error));
    }
    if (!is_valid)
        return MF_FAIL_VALUE(error, name, json, "the name of a group, or a list of names");
    if (count > MF_GROUP_LIST) {
        MF_TRY(mf_prefix_failure(
            mf_world_add_group_set(world, groups, (uint32_t)count, groups, error), name, error));
        count = 1;
    }
    for (size_t i = 0; i < MF_GROUP_LIST; i++)
        values[i] = i < count ? (double)groups[i] : -1;
    return MF_OK;
}

/* A score that is not named gets 0, except in a setting that multiplies, where it keeps its
 * default. */
static mf_status read_named_scores(json_t *json, const mf_setting *setting, const char *name,
                                   const mf_world *world, double values[MF_MAX_EMOTIONS],
                                   mf_error *error)
{
    for (uint32_t s = 0; s < MF_MAX_EMOTIONS; s++)
        values[s] = setting->minimum < 0 || setting->initial[0] == (double)MF_UNSET
                        ? 0
                        : setting->initial[s];
    const char *key = NULL;
    const json_t *number = NULL;
    json_object_foreach (json, key, number) {
        mf_emotion emotion = MF_NATURE;
        MF_TRY(mf_prefix_failure(mf_emotion_find(world, key, &emotion, error), name, error));
        if (emotion == MF_NATURE || !json_is_number(number))
            return MF_FAIL_VALUE(
                error, name, json,
                "an object with numbers for anger, distress, fear, joy or an own emotion");
        values[mf_score_of(emotion)] = json_number_value(number);
    }
    return MF_OK;
}

/* Reads a choice that may also name an own emotion. */
static mf_status read_emotion(const json_t *json, const mf_setting *setting, const char *name,
                              const mf_world *world, double *value, mf_error *error)
{
    mf_emotion emotion = MF_NATURE;
    if (mf_emotion_find(world, json_string_value(json), &emotion, NULL) == MF_OK &&
        (emotion != MF_NATURE || strcmp(setting->choices[MF_NATURE], "nature") == 0)) {
        *value = emotion;
        return MF_OK;
    }
    mf_status status = read_choice(json, setting, name, value, error);
    for (uint32_t s = MF_SCORE_COUNT; status != MF_OK && s < mf_world_score_count(world); s++)
        mf_error_append(error, " or \"%s\"", mf_world_emotion_name(world, mf_emotion_of_score(s)));
    return status;
}

uint32_t mf_count_values(const json_t *json, const mf_setting *setting, const mf_world *world)
{
    uint32_t all = mf_world_score_count(world);
    return setting->is_scores && (json_is_object(json) || json_array_size(json) == all)
               ? all
               : setting->count;
}

mf_status mf_read_values(json_t *json, const mf_setting *setting, const char *name, mf_world *world,
                         double values[MF_MAX_SETTING_VALUES], mf_error *error)
{
    if (setting->type == MF_SETTING_COLOR)
        return read_color(json, name, values, error);
    if (setting->type == MF_SETTING_GROUPS)
        return read_groups(json, name, world, values, error);
    if (setting->is_scores && json_is_object(json))
        return read_named_scores(json, setting, name, world, values, error);
    if (setting->is_emotion)
        return read_emotion(json, setting, name, world, values, error);
    if (setting->type == MF_SETTING_CHOICE)
        return read_choice(json, setting, name, values, error);
    if (setting->type == MF_SETTING_LAYERS)
        return read_layers(json, name, values, error);
    if (json_is_null(json) && setting->initial[0] == (double)MF_UNSET) {
        memcpy(values, setting->initial, sizeof setting->initial);
        return MF_OK;
    }
    if (setting->type == MF_SETTING_SWITCH) {
        values[0] = json_is_true(json);
        return json_is_boolean(json) ? MF_OK : MF_FAIL_VALUE(error, name, json, "true or false");
    }

    uint32_t count = mf_count_values(json, setting, world);
    bool is_valid = count == 1 || json_array_size(json) == count;
    for (uint32_t i = 0; is_valid && i < count; i++) {
        const json_t *number = setting->count == 1 ? json : json_array_get(json, i);
        values[i] = json_number_value(number);
        is_valid = json_is_number(number);
    }
    if (is_valid)
        return MF_OK;
    if (setting->count > 1)
        (void)MF_FAIL_VALUE(error, name, json, "a list of %u numbers", setting->count);
    else
        (void)MF_FAIL_VALUE(error, name, json,
                            setting->type == MF_SETTING_INTEGER ? "a whole number" : "a number");
    mf_error_append(error, " from %.10g to %.10g", setting->minimum, setting->maximum);
    return MF_ERROR_INVALID;
}

/* Returns the allowed settings by index, and NULL past the last. */
static const mf_setting *setting_at(const mf_key_set *allowed, uint32_t index)
{
    for (mf_setting_owner owner = 0; owner < MF_COUNT_OF(allowed->defs); owner++) {
        const mf_def_type *type = allowed->defs[owner] ? mf_def_type_of(owner) : NULL;
        if (type && index < type->setting_count)
            return &type->settings[index];
        index -= type ? type->setting_count : 0;
    }
    return NULL;
}

/* Returns the allowed keys by index, and NULL past the last. A group also has each role's key, and
 * an agent with traits has inputs. */
static const char *known_key(const mf_key_set *allowed, uint32_t index)
{
    for (const char *const *other = allowed->others; other && *other; other++)
        if (index-- == 0)
            return *other;
    for (mf_setting_owner o = 0; allowed->defs[MF_OWNER_GROUP] && mf_def_type_of(o); o++)
        if (mf_def_type_of(o)->is_role && index-- == 0)
            return mf_def_type_of(o)->key;
    if (allowed->defs[MF_OWNER_TRAITS] && index-- == 0)
        return "inputs";
    const mf_setting *setting = setting_at(allowed, index);
    return setting ? setting->key : NULL;
}

static bool is_section(const mf_key_set *allowed, const char *key)
{
    size_t length = strlen(key);
    const char *known = NULL;
    for (uint32_t i = 0; (known = known_key(allowed, i)); i++)
        if (strncmp(known, key, length) == 0 && known[length] == '.')
            return true;
    return false;
}

static mf_status unknown_key(const mf_key_set *allowed, const char *key, mf_error *error)
{
    mf_speller speller = {.typed = key};
    const char *known = NULL;
    for (uint32_t i = 0; (known = known_key(allowed, i)); i++) {
        char section[MF_MAX_WORD];
        (void)snprintf(section, sizeof section, "%.*s", (int)strcspn(known, "."), known);
        /* The right key in the wrong place is likelier than a misspelling. */
        if (strchr(known, '.') && strcmp(strchr(known, '.') + 1, key) == 0) {
            speller = (mf_speller){.typed = key};
            mf_speller_offer(&speller, known);
            break;
        }
        mf_speller_offer(&speller, known);
        if (!strchr(key, '.'))
            mf_speller_offer(&speller, section);
    }
    mf_error_write(error, MF_ERROR_INVALID, "%s is an unknown key", key);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_INVALID;
}

static mf_status read_key(const mf_key_set *allowed, const char *key, json_t *json, mf_error *error)
{
    const mf_setting *setting = NULL;
    for (uint32_t i = 0; (setting = setting_at(allowed, i)); i++) {
        if (strcmp(setting->key, key) != 0)
            continue;
        double values[MF_MAX_SETTING_VALUES];
        MF_TRY(mf_read_values(json, setting, key, allowed->world, values, error));
        return mf_setting_store(setting, allowed->defs[setting->owner], values,
                                mf_count_values(json, setting, allowed->world), error);
    }
    for (uint32_t i = 0; known_key(allowed, i); i++)
        if (strcmp(known_key(allowed, i), key) == 0)
            return MF_OK;
    return unknown_key(allowed, key, error);
}

static mf_status require_object(const char *key, const json_t *json, mf_error *error)
{
    return json_is_object(json) ? MF_OK : MF_FAIL_VALUE(error, key, json, "an object, in { }");
}

static mf_status read_section(const mf_key_set *allowed, const char *section, json_t *object,
                              mf_error *error)
{
    MF_TRY(require_object(section, object, error));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        char dotted[2 * MF_MAX_WORD];
        (void)snprintf(dotted, sizeof dotted, "%s.%s", section, key);
        MF_TRY(read_key(allowed, dotted, value, error));
    }
    return MF_OK;
}

mf_status mf_read_keys(json_t *object, const mf_key_set *allowed, mf_error *error)
{
    mf_spawn_def *spawn = allowed->defs[MF_OWNER_SPAWN];
    if (spawn && json_object_get(object, "area")) {
        if (json_object_get(object, "position"))
            return MF_FAIL(error, MF_ERROR_INVALID, "area and position are both given; keep one");
        spawn->position[0] = spawn->position[1] = MF_UNSET; /* or an inherited position would win */
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        if (strchr(key, '.'))
            return MF_FAIL(
                error, MF_ERROR_INVALID,
                "%.80s is an unknown key; a dot stands for an object: \"%.*s\": {\"%.80s\": ...}",
                key, (int)strcspn(key, "."), key, strchr(key, '.') + 1);
        MF_TRY(is_section(allowed, key) ? read_section(allowed, key, value, error)
                                        : read_key(allowed, key, value, error));
    }
    return MF_OK;
}

mf_status mf_read_object(const json_t *parent, const char *key, const mf_key_set *allowed,
                         mf_error *error)
{
    json_t *object = json_object_get(parent, key);
    if (!object)
        return MF_OK;
    MF_TRY(require_object(key, object, error));
    return mf_prefix_key(mf_read_keys(object, allowed, error), key, error);
}

mf_status mf_check_inputs(const json_t *object, const char *key, mf_error *error)
{
    json_t *inputs = json_object_get(object, key);
    if (inputs && !json_is_object(inputs))
        return MF_FAIL_VALUE(error, key, inputs, "an object such as {\"health\": 100}");
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (inputs, name, value)
        if (!json_is_boolean(value) && !(json_is_number(value) && fabs(json_number_value(value)) <=
                                                                      (double)MF_MAX_INPUT_VALUE))
            return mf_prefix_key(MF_FAIL_VALUE(error, name, value, "a number from -1e15 to 1e15"),
                                 key, error);
    return MF_OK;
}

mf_status mf_read_spawn(json_t *object, mf_world *world, mf_spawn_def *def,
                        const char *const *others, mf_error *error)
{
    def->has_traits = json_object_get(object, "speed") || json_object_get(object, "radius") ||
                      json_object_get(object, "mass") || json_object_get(object, "temperament");
    MF_TRY(mf_check_inputs(object, "inputs", error));
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (json_object_get(object, "inputs"), name, value) {
        uint32_t input = 0;
        MF_TRY(mf_prefix_failure(mf_input_find(world, name, &input, error), "inputs", error));
        def->inputs[input] = mf_input_number(value);
        def->has_inputs = true;
    }
    return mf_read_keys(
        object,
        &(mf_key_set){{[MF_OWNER_SPAWN] = def, [MF_OWNER_TRAITS] = &def->traits}, others, world},
        error);
}

mf_status mf_read_string(const json_t *object, const char *key, const char **string,
                         mf_error *error)
{
    const json_t *json = json_object_get(object, key);
    if (json && !json_is_string(json))
        return MF_FAIL_VALUE(error, key, json, "text in quotes");
    *string = mf_string_at(object, key, *string);
    return MF_OK;
}

mf_status mf_read_uint(const json_t *object, const char *key, uint64_t maximum, uint64_t *number,
                       mf_error *error)
{
    const json_t *json = json_object_get(object, key);
    if (!json)
        return MF_OK;
    double real = json_real_value(json);
    json_int_t whole = json_is_integer(json) ? json_integer_value(json) : -1;
    if (json_is_real(json) && real == floor(real) && fabs(real) < 0x1p53)
        whole = (json_int_t)real;
    if (whole < 0 || (uint64_t)whole > maximum)
        return MF_FAIL_VALUE(error, key, json, "a whole number from 0 to %" PRIu64, maximum);
    *number = (uint64_t)whole;
    return MF_OK;
}

bool mf_read_numbers(const json_t *list, size_t count, float *numbers)
{
    bool is_valid = json_array_size(list) == count;
    for (size_t i = 0; is_valid && i < count; i++) {
        double number = json_number_value(json_array_get(list, i));
        is_valid = json_is_number(json_array_get(list, i)) && number > -1e30 && number < 1e30;
        numbers[i] = is_valid ? (float)number : 0;
    }
    return is_valid;
}

mf_status mf_read_points(const json_t *list, const char *key, float *points, mf_error *error)
{
    if (!json_is_array(list))
        return MF_FAIL_VALUE(error, key, list, "a list of points");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!mf_read_numbers(json_array_get(list, i), 2, points + 2 * i))
            return MF_FAIL(error, MF_ERROR_INVALID, "%s[%zu] is %s; it must be a point, [x, y]",
                           key, i, mf_quote_json(json_array_get(list, i)).text);
    return MF_OK;
}

mf_status mf_check_list_of_objects(const json_t *object, const char *key, mf_error *error)
{
    const json_t *list = json_object_get(object, key);
    if (list && !json_is_array(list))
        return MF_FAIL_VALUE(error, key, list, "a list, in [ ]");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!json_is_object(json_array_get(list, i)))
            return MF_FAIL(error, MF_ERROR_INVALID, "%s[%zu] is %s; it must be an object, in { }",
                           key, i, mf_quote_json(json_array_get(list, i)).text);
    return MF_OK;
}

mf_status mf_prefix_key(mf_status status, const char *key, mf_error *error)
{
    /* Messages with these statuses are whole sentences, and do not start with a key. */
    bool is_sentence = status == MF_ERROR_MEMORY || status == MF_ERROR_LIMIT;
    if (status != MF_OK)
        mf_error_prefix(error, "%s%s", key, is_sentence ? ": " : ".");
    return status;
}

mf_status mf_prefix_item(mf_status status, const char *list, size_t index, const json_t *item,
                         mf_error *error)
{
    if (status == MF_OK)
        return MF_OK;
    const char *name = json_string_value(json_object_get(item, "name"));
    char path[MF_MAX_WORD];
    if (name && *name && strlen(name) <= MF_MAX_NAME_CHARACTERS)
        (void)snprintf(path, sizeof path, "%s.%s", list, name);
    else
        (void)snprintf(path, sizeof path, "%s[%zu]", list, index);
    return mf_prefix_key(status, path, error);
}
