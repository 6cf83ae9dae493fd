/* A dial's value: how it slides, reads, and gets into the world and the scene. */
#include "app/workbench/model/properties.h"

#include <math.h>
#include <string.h>

static const uint32_t swatches[] = {0xf5f6fa, 0xf0414b, 0xffb060, 0xfade8c, 0x50d070,
                                    0x7fe8e0, 0x4a90ff, 0xc080ff, 0xa0703c};

static bool is_unset(const property *d)
{
    return d->now.values[0] == (double)MF_UNSET;
}

bool property_is_slider(const property *d)
{
    return d->setting->type == MF_SETTING_NUMBER || d->setting->type == MF_SETTING_INTEGER;
}

float property_fraction(const property *d)
{
    return is_unset(d) ? 0 : (float)((d->now.values[d->part] - d->low) / (d->high - d->low));
}

void property_slide(property *d, float fraction)
{
    if (is_unset(d))
        for (uint32_t i = 0; i < d->now.count; i++)
            d->now.values[i] = 0;
    double step = pow(10, floor(log10((d->high - d->low) / 40)));
    step = d->setting->type == MF_SETTING_INTEGER ? fmax(step, 1) : step;
    double value = round((d->low + (double)fraction * (d->high - d->low)) / step) * step;
    d->now.values[d->part] = fmin(fmax(value, d->low), d->high) + 0;
}

void property_cycle(property *d, const mf_world *world)
{
    double *value = d->now.values;
    size_t swatch = 0;
    switch (d->setting->type) {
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
        *value = *value < d->setting->maximum ? *value + 1 : 0;
    }
}

property_text property_name(const property *d)
{
    const char *key = d->setting->key;
    const char *part = "";
    if (d->setting->type == MF_SETTING_NUMBER && d->now.count > 1)
        part = d->now.count == 2 ? (d->part ? "y" : "x")
                                 : mf_emotion_name((mf_emotion)(MF_ANGER + d->part));
    property_text name;
    (void)snprintf(name.text, sizeof name.text, "%s %s",
                   strchr(key, '.') ? strchr(key, '.') + 1 : key, part);
    for (char *c = name.text; (c = strchr(c, '_'));)
        *c = ' ';
    return name;
}

static json_t *list_of(const property *d, const mf_world *world)
{
    json_t *list = json_array();
    for (int layer = 0; d->setting->type == MF_SETTING_LAYERS && layer < MF_LAYER_COUNT; layer++)
        if ((int)d->now.values[0] >> layer & 1)
            json_array_append_new(list, json_integer(layer));
    for (uint32_t i = 0; d->setting->type != MF_SETTING_LAYERS && i < d->now.count; i++) {
        mf_group_def group;
        if (d->setting->type == MF_SETTING_NUMBER)
            json_array_append_new(list, json_real(d->now.values[i]));
        else if (d->now.values[i] >= 0 && mf_group_get(world, (mf_group_id)d->now.values[i], &group,
                                                       sizeof group, NULL) == MF_OK)
            json_array_append_new(list, json_string(group.name));
    }
    return list;
}

/* As a scene file has it. */
static json_t *json_of(const property *d, const mf_world *world)
{
    double value = d->now.values[0];
    switch (d->setting->type) {
    case MF_SETTING_SWITCH:
        return json_boolean(value != 0);
    case MF_SETTING_CHOICE:
        return json_string(d->setting->choices[(size_t)value]);
    case MF_SETTING_COLOR:
        return json_sprintf("#%06x", (unsigned)value);
    case MF_SETTING_INTEGER:
        return json_integer((json_int_t)value);
    case MF_SETTING_LAYERS:
        return value == 0 || value == MF_ALL_LAYERS ? json_boolean(value != 0) : list_of(d, world);
    default:
        return d->now.count == 1 ? json_real(value) : list_of(d, world);
    }
}

static property_text text_of(json_t *json)
{
    property_text written = {""};
    size_t size = json_dumpb(json, written.text, sizeof written.text - 1,
                             JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
    written.text[size < sizeof written.text ? size : 0] = '\0';
    json_decref(json);
    return written;
}

property_text property_value(const property *d, const mf_world *world)
{
    property_text value = {"none"};
    if (property_is_slider(d)) {
        double number = d->now.values[d->part];
        if (!is_unset(d))
            (void)snprintf(value.text, sizeof value.text, fabs(number) < 1000 ? "%.3g" : "%.0f",
                           number);
        return value;
    }
    property_text json = text_of(json_of(d, world));
    size_t length = 0;
    for (const char *c = json.text; *c; c++)
        if (!strchr("[]\"", *c))
            value.text[length++] = *c;
    if (length > 0)
        value.text[length] = '\0';
    return value;
}

mf_status property_preview(const property *d, simulation *p, mf_error *error)
{
    if (!d->setting->live)
        return MF_OK;
    return sim_note_change(
        p, mf_world_set_setting(p->world, d->now.path, d->now.values, d->now.count, error));
}

mf_status property_commit(const property *d, const live_setting *before, document *work,
                          mf_error *error)
{
    bool is_same = true;
    for (uint32_t i = 0; i < d->now.count; i++)
        is_same = is_same && (float)before->values[i] == (float)d->now.values[i];
    MF_TRY(property_preview(d, work->sim, error));
    if (is_same || (d->setting->live && !work->root))
        return MF_OK;
    property_text value = text_of(json_of(d, work->sim->world));
    mf_status status =
        document_set(work, d->now.path, value.text, d->setting->live ? before : NULL, error);

    /* A zone that a click has made is in the running world alone. */
    if (status == MF_OK || (status == MF_ERROR_NOT_FOUND && d->setting->owner == MF_OWNER_ZONE))
        return MF_OK;
    property back = *d;
    back.now = *before;
    (void)property_preview(&back, work->sim, NULL);
    return status;
}
