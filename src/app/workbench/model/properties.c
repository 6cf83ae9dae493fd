/* Changes a property's value, formats it, and applies it to the world and the scene. */
#include "app/workbench/model/properties.h"

#include <string.h>

static const uint32_t swatches[] = {0xf5f6fa, 0xf0414b, 0xffb060, 0xfade8c, 0x50d070,
                                    0x7fe8e0, 0x4a90ff, 0xc080ff, 0xa0703c};

static bool is_unset(const property *p)
{
    return p->now.values[p->part] == (double)MF_UNSET;
}

bool property_is_slider(const property *p)
{
    return p->setting->type == MF_SETTING_NUMBER || p->setting->type == MF_SETTING_INTEGER;
}

float property_fraction(const property *p)
{
    return is_unset(p) ? 0 : (float)((p->now.values[p->part] - p->low) / (p->high - p->low));
}

void property_slide(property *p, float fraction)
{
    if (p->now.values[0] == (double)MF_UNSET)
        for (uint32_t i = 0; i < p->now.count; i++)
            p->now.values[i] = 0;
    double step = pow(10, floor(log10((p->high - p->low) / 40)));
    step = p->setting->type == MF_SETTING_INTEGER ? fmax(step, 1) : step;
    double value = round((p->low + (double)fraction * (p->high - p->low)) / step) * step;
    p->now.values[p->part] = fmin(fmax(value, p->low), p->high) + 0;
}

void property_cycle(property *p, const mf_world *world)
{
    double *value = p->now.values;
    size_t swatch = 0;
    switch (p->setting->type) {
    case MF_SETTING_LAYERS:
        *value = *value == 0 ? MF_ALL_LAYERS : 0;
        break;
    case MF_SETTING_GROUPS:
        *value = *value + 1 < mf_world_group_count(world) ? *value + 1 : -1;
        break;
    case MF_SETTING_COLOR:
        while (swatch + 1 < MF_COUNT_OF(swatches) && swatches[swatch] != *value)
            swatch++;
        *value = swatches[(swatch + 1) % MF_COUNT_OF(swatches)];
        break;
    default:
        if (p->setting->is_emotion)
            *value = *value == (double)mf_emotion_of_score(mf_world_score_count(world) - 1)
                         ? 0
                         : *value + 1 + (*value == MF_JOY);
        else
            *value = *value < p->setting->maximum ? *value + 1 : 0;
    }
}

fixed_string property_name(const property *p, const simulation *sim)
{
    const char *key = p->setting->key;
    const char *part = "";
    if (p->setting->type == MF_SETTING_NUMBER && p->now.count > 1)
        part = p->now.count == 2 ? (p->part ? "y" : "x")
                                 : sim_emotion_name(sim, mf_emotion_of_score(p->part));
    fixed_string name = formatted("%s %s", strchr(key, '.') ? strchr(key, '.') + 1 : key, part);
    for (char *c = name.text; (c = strchr(c, '_'));)
        *c = ' ';
    return name;
}

/* `entry` is a group, or a set of them. */
static void append_groups(json_t *list, const simulation *sim, mf_group_id entry)
{
    const mf_group_id one[] = {entry, MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP};
    for (mf_group_id g = 0; g < mf_world_group_count(sim->world); g++)
        if (mf_group_is_listed(sim->world, g, one))
            json_array_append_new(list, json_string(sim_group(sim, g).name));
}

static json_t *list_of(const property *p, const simulation *sim)
{
    json_t *list = json_array();
    const double *values = p->now.values;
    for (int layer = 0; p->setting->type == MF_SETTING_LAYERS && layer < MF_LAYER_COUNT; layer++)
        if ((int)values[0] >> layer & 1)
            json_array_append_new(list, json_integer(layer));
    for (uint32_t i = 0; p->setting->type != MF_SETTING_LAYERS && i < p->now.count; i++)
        if (p->setting->type == MF_SETTING_NUMBER)
            json_array_append_new(list, json_real(values[i]));
        else if (values[i] >= 0)
            append_groups(list, sim, (mf_group_id)values[i]);
    return list;
}

static json_t *scores_by_name(const property *p, const simulation *sim)
{
    json_t *object = json_object();
    for (uint32_t s = 0; s < p->now.count; s++)
        if (p->now.values[s] != (double)MF_UNSET)
            json_object_set_new(object, sim_emotion_name(sim, mf_emotion_of_score(s)),
                                json_real(p->now.values[s]));
    return object;
}

/* Returns the value in the form that a scene file uses. */
static json_t *json_of(const property *p, const simulation *sim)
{
    double value = p->now.values[0];
    switch (p->setting->type) {
    case MF_SETTING_SWITCH:
        return json_boolean(value != 0);
    case MF_SETTING_CHOICE:
        return json_string(value > p->setting->maximum ? sim_emotion_name(sim, (mf_emotion)value)
                                                       : p->setting->choices[(size_t)value]);
    case MF_SETTING_COLOR:
        return json_sprintf("#%06x", (unsigned)value);
    case MF_SETTING_INTEGER:
        return json_integer((json_int_t)value);
    case MF_SETTING_LAYERS:
        return value == 0 || value == MF_ALL_LAYERS ? json_boolean(value != 0) : list_of(p, sim);
    default:
        if (p->setting->is_scores && p->now.count > MF_SCORE_COUNT)
            return scores_by_name(p, sim);
        return p->now.count == 1 ? json_real(value) : list_of(p, sim);
    }
}

static fixed_string text_of(json_t *json)
{
    fixed_string written = {""};
    size_t size = json_dumpb(json, written.text, sizeof written.text - 1,
                             JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
    written.text[size < sizeof written.text ? size : 0] = '\0';
    json_decref(json);
    return written;
}

fixed_string property_value(const property *p, const simulation *sim)
{
    double number = p->now.values[p->part];
    if (property_is_slider(p) && !is_unset(p))
        return formatted(fabs(number) < 1000 ? "%.3g" : "%.0f", number);
    if (property_is_slider(p) && p->now.values[0] != (double)MF_UNSET)
        return formatted("default");
    fixed_string value = {""};
    fixed_string json = property_is_slider(p) ? value : text_of(json_of(p, sim));
    size_t length = 0;
    for (const char *c = json.text; *c; c++)
        if (!strchr("[]\"", *c))
            value.text[length++] = *c;
    return length > 0 ? value : formatted("none");
}

mf_status property_preview(const property *p, simulation *sim, mf_error *error)
{
    if (!p->setting->live)
        return MF_OK;
    return sim_note_change(
        sim, mf_world_set_setting(sim->world, p->now.path, p->now.values, p->now.count, error));
}

mf_status property_commit(const property *p, const live_setting *before, document *d,
                          mf_error *error)
{
    bool is_same = true;
    for (uint32_t i = 0; i < p->now.count; i++)
        is_same = is_same && (float)before->values[i] == (float)p->now.values[i];
    MF_TRY(property_preview(p, d->sim, error));
    if (is_same || (p->setting->live && !d->root))
        return MF_OK;
    fixed_string value = text_of(json_of(p, d->sim));
    mf_status status =
        document_set(d, p->now.path, value.text, p->setting->live ? before : NULL, error);

    /* A zone that a click has made exists only in the running world, so the scene cannot find it.
     */
    if (status == MF_OK || (status == MF_ERROR_NOT_FOUND && p->setting->owner == MF_OWNER_ZONE))
        return MF_OK;
    property back = *p;
    back.now = *before;
    (void)property_preview(&back, d->sim, NULL);
    return status;
}
