/* Finds a default in the table of settings, the presets or the running world. */
#include "app/workbench/model/defaults.h"

#include "app/workbench/model/grammar.h"
#include "app/workbench/model/scene_json.h"

#include <stdlib.h>
#include <string.h>

fixed_string setting_path(const document *d, const json_pointer *at)
{
    json_pointer list = pointer_step(at, 0);
    bool is_item = json_is_array(json_object_get(document_tree(d), list.text));
    fixed_string path = formatted("%s", list.text);
    for (size_t i = 1; i < pointer_depth(at); i++) {
        json_pointer step = is_item && i == 1
                                ? grammar_name_of(document_tree(d), list.text, pointer_index(at, 1))
                                : pointer_step(at, i);
        path = formatted("%s.%s", path.text, step.text);
    }
    return path;
}

/* A preset changes only numbers and switches. */
static void read_preset(const mf_setting *s, mf_preset preset, double *values)
{
    const mf_def_type *type = mf_def_type_of(s->owner);
    unsigned char *def = preset != MF_PRESET_NONE && s->count == 1 ? malloc(type->size) : NULL;
    if (!def)
        return;
    mf_def_init(type, def, type->size);
    mf_preset_fill(preset, s->owner, def);
    float number = 0;
    if (s->type == MF_SETTING_NUMBER)
        memcpy(&number, def + s->offset, sizeof number);
    if (s->type == MF_SETTING_NUMBER || s->type == MF_SETTING_SWITCH)
        values[0] = s->type == MF_SETTING_NUMBER ? (double)number : def[s->offset];
    free(def);
}

static json_t *json_of_groups(const simulation *sim, const double *values)
{
    json_t *list = json_array();
    mf_group_id ids[MF_GROUP_LIST];
    for (size_t i = 0; i < MF_GROUP_LIST; i++)
        ids[i] = values[i] < 0 ? MF_NO_GROUP : (mf_group_id)values[i];
    for (mf_group_id g = 0; values[0] >= 0 && g < mf_world_group_count(sim->world); g++)
        if (mf_group_is_listed(sim->world, g, ids))
            json_array_append_new(list, json_string(sim_group(sim, g).name));
    return list;
}

static json_t *json_of_layers(double layers)
{
    if (layers == 0 || layers == MF_ALL_LAYERS)
        return json_boolean(layers != 0);
    json_t *list = json_array();
    for (int layer = 0; layer < MF_LAYER_COUNT; layer++)
        if ((int)layers >> layer & 1)
            json_array_append_new(list, json_integer(layer));
    return list;
}

static json_t *json_of_values(const simulation *sim, const mf_setting *s, const double *values,
                              uint32_t count)
{
    switch (s->type) {
    case MF_SETTING_SWITCH:
        return json_boolean(values[0] != 0);
    case MF_SETTING_CHOICE:
        return json_string(values[0] > s->maximum ? sim_emotion_name(sim, (mf_emotion)values[0])
                                                  : s->choices[(size_t)values[0]]);
    case MF_SETTING_COLOR:
        return json_sprintf("#%06x", (unsigned)values[0]);
    case MF_SETTING_LAYERS:
        return json_of_layers(values[0]);
    case MF_SETTING_GROUPS:
        return json_of_groups(sim, values);
    default:
        break;
    }
    if (count == 1)
        return json_of_number(values[0]);
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list, json_of_number(values[i] == (double)MF_UNSET ? 0 : values[i]));
    return list;
}

json_t *default_value(const document *d, const json_pointer *at)
{
    const json_t *rule = grammar_at(at);
    const mf_setting *s = grammar_setting(rule);
    if (!s)
        return json_deep_copy(json_object_get(rule, "default"));
    if (s->owner == MF_OWNER_CONDITION && strcmp(s->key, "event") == 0)
        return NULL; /* it follows from the other keys */
    if (s->owner == MF_OWNER_SPAWN && strcmp(s->key, "count") == 0 && pointer_depth(at) == 3 &&
        pointer_step_is(at, 0, "groups"))
        return d->root ? json_integer(0) : NULL;
    double values[MF_MAX_SETTING_VALUES];
    uint32_t count = s->is_scores ? mf_world_score_count(d->sim->world) : s->count;
    memcpy(values, s->initial, sizeof values);

    /* The defaults of effects, scores and the world depend on the emotions and the map. */
    bool asks_world =
        !d->root || s->owner == MF_OWNER_EFFECT || s->owner == MF_OWNER_WORLD || s->is_scores;
    if (!asks_world ||
        mf_world_get_setting(d->sim->world, setting_path(d, at).text, values, count, NULL) != MF_OK)
        read_preset(s, grammar_preset(d->root, at), values);
    return values[0] == (double)MF_UNSET ? NULL : json_of_values(d->sim, s, values, count);
}

json_t *running_value(const document *d, const char *path)
{
    const mf_setting *s = NULL;
    double values[MF_MAX_SETTING_VALUES] = {0};
    if (mf_world_find_setting(d->sim->world, path, &s, NULL) != MF_OK)
        return NULL;
    uint32_t count = s->is_scores ? mf_world_score_count(d->sim->world) : s->count;
    if (mf_world_get_setting(d->sim->world, path, values, count, NULL) != MF_OK)
        return NULL;
    return values[0] == (double)MF_UNSET ? json_null() : json_of_values(d->sim, s, values, count);
}

json_t *usual_paths(const document *d)
{
    static const char *const keys[][2] = {{"exits", "open"},   {"sources", "open"},
                                          {"sources", "rate"}, {"obstacles", "open"},
                                          {"zones", "open"},   {"groups", "speed"}};
    json_t *paths = json_array();
    for (size_t k = 0; k < MF_COUNT_OF(keys); k++) {
        const json_t *items = json_object_get(d->root, keys[k][0]);
        for (size_t i = 0; i < json_array_size(items); i++)
            if (strcmp(keys[k][0], "obstacles") != 0 ||
                json_object_get(json_array_get(items, i), "name"))
                json_array_append_new(
                    paths, json_sprintf("%s.%s.%s", keys[k][0],
                                        grammar_name_of(d->root, keys[k][0], i).text, keys[k][1]));
    }
    return paths;
}
