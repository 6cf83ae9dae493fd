#include "base/settings.h"

#include "base/names.h"
#include "base/numbers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void mf_read_setting(const mf_setting *setting, const void *def, double *values)
{
    const char *field = (const char *)def + setting->offset;
    if (setting->type == MF_SETTING_SWITCH) {
        values[0] = *field != 0;
    } else if (setting->type == MF_SETTING_NUMBER) {
        float numbers[MF_MAX_SETTING_VALUES];
        memcpy(numbers, field, mf_most_values(setting) * sizeof *numbers);
        for (uint32_t i = 0; i < mf_most_values(setting); i++)
            values[i] = (double)numbers[i];
    } else {
        int32_t wholes[MF_MAX_SETTING_VALUES];
        memcpy(wholes, field, setting->count * sizeof *wholes);
        for (uint32_t i = 0; i < setting->count; i++)
            values[i] = wholes[i];
    }
}

void mf_write_setting(const mf_setting *setting, void *def, const double *values, uint32_t count)
{
    char *field = (char *)def + setting->offset;
    if (setting->type == MF_SETTING_SWITCH) {
        bool on = values[0] != 0;
        memcpy(field, &on, sizeof on);
    } else if (setting->type == MF_SETTING_NUMBER) {
        /* The host's rounding mode must not decide which float a double becomes. */
        mf_float_mode host = mf_float_mode_enter();
        bool clears = values[0] == (double)MF_UNSET;
        for (uint32_t i = 0; i < (clears ? mf_most_values(setting) : count); i++) {
            float number = clears ? MF_UNSET : (float)values[i];
            memcpy(field + i * sizeof number, &number, sizeof number);
        }
        mf_float_mode_leave(host);
    } else {
        for (uint32_t i = 0; i < setting->count; i++) {
            int32_t whole = (int32_t)values[i];
            memcpy(field + i * sizeof whole, &whole, sizeof whole);
        }
    }
}

/* A bound such as 0.01 admits both the double 0.01 and the float nearest to it. */
static bool is_allowed(const mf_setting *setting, double value)
{
    if (setting->is_emotion && value >= MF_FIRST_OWN_EMOTION)
        return value <= MF_LAST_OWN_EMOTION && value == floor(value);
    if (setting->type != MF_SETTING_NUMBER)
        return value >= setting->minimum && value <= setting->maximum && value == floor(value);
    return (value >= setting->minimum || value >= (double)(float)setting->minimum) &&
           (value <= setting->maximum || value <= (double)(float)setting->maximum);
}

static bool is_left_unset(const mf_setting *setting, const double *values, mf_range range)
{
    for (uint32_t i = range.begin; i < range.end; i++)
        if (setting->initial[i] != (double)MF_UNSET || values[i] != (double)MF_UNSET)
            return false;
    return true;
}

mf_status mf_check_value_count(const mf_setting *setting, uint32_t count, mf_error *error)
{
    if (count >= setting->count && count <= mf_most_values(setting))
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID, "%s takes %u value%s, not %u", setting->key,
                   setting->count, setting->count == 1 ? "" : "s", count);
}

mf_status mf_check_values(const mf_setting *setting, const double *values, uint32_t count,
                          mf_error *error)
{
    MF_REQUIRE(values, error);
    MF_TRY(mf_check_value_count(setting, count, error));
    if (is_left_unset(setting, values, (mf_range){0, count}))
        return MF_OK;
    for (uint32_t i = 0; i < count; i++) {
        if (is_allowed(setting, values[i]) ||
            (i >= MF_SCORE_COUNT && is_left_unset(setting, values, (mf_range){i, i + 1})))
            continue;
        mf_error_write(error, MF_ERROR_INVALID, "%s", setting->key);
        if (count > 1)
            mf_error_append(error, "[%u]", i);
        if (values[i] == (double)MF_UNSET)
            mf_error_append(error, " is MF_UNSET");
        else
            mf_error_append(error, " is %.10g", values[i]);
        mf_error_append(error, "; it must be a %s from %.10g to %.10g",
                        setting->type == MF_SETTING_NUMBER ? "number" : "whole number",
                        setting->minimum, setting->maximum);
        return MF_ERROR_INVALID;
    }
    return MF_OK;
}

mf_status mf_setting_store(const mf_setting *setting, void *def, const double *values,
                           uint32_t count, mf_error *error)
{
    MF_REQUIRE(setting, error);
    MF_REQUIRE(def, error);
    MF_TRY(mf_check_values(setting, values, count, error));
    size_t def_size = 0;
    memcpy(&def_size, def, sizeof def_size);
    if (setting->offset >= def_size)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s lies beyond the def's struct_size",
                       setting->key);
    mf_write_setting(setting, def, values, count);
    return MF_OK;
}

void mf_def_init(const mf_def_type *type, void *def, size_t size)
{
    mf_any_def defaults = {{0}};
    if (!type)
        return;
    MF_EACH_SETTING (setting, type)
        mf_write_setting(setting, &defaults, setting->initial, mf_most_values(setting));
    mf_export_def(def, size, &defaults, type->size);
}

mf_status mf_check_def(const mf_def_type *type, const void *def, mf_error *error)
{
    MF_EACH_SETTING (setting, type) {
        double values[MF_MAX_SETTING_VALUES] = {0};
        mf_read_setting(setting, def, values);
        MF_TRY(mf_check_values(setting, values, mf_most_values(setting), error));
    }
    return MF_OK;
}

mf_status mf_take_def(const mf_def_type *type, void *def, const void *given, mf_error *error)
{
    if (mf_import_def(def, type->size, given, "", NULL) == MF_OK)
        return mf_check_def(type, def, error);
    char name[64];
    (void)snprintf(name, sizeof name, "mf_%s_def", type->key);
    return mf_import_def(def, type->size, given, name, error);
}

mf_status mf_give_def(const mf_def_type *type, void *def, size_t size, const void *stored,
                      mf_error *error)
{
    MF_REQUIRE(def, error);
    MF_TRY(mf_check_size("size", size, type->size, error));
    mf_export_def(def, size, stored, type->size);
    return MF_OK;
}

float *mf_def_points(const mf_def_type *type, const void *def, uint32_t *count)
{
    float *points = NULL;
    *count = 0;
    if (type->max_points > 0) {
        memcpy(&points, (const char *)def + type->points_offset, sizeof points);
        memcpy(count, (const char *)def + type->point_count_offset, sizeof *count);
    }
    return points;
}

void mf_set_def_points(const mf_def_type *type, void *def, const float *points, uint32_t count)
{
    if (type->max_points == 0)
        return;
    memcpy((char *)def + type->points_offset, &points, sizeof points);
    memcpy((char *)def + type->point_count_offset, &count, sizeof count);
}

void mf_release_def_points(const mf_def_type *type, void *def, const mf_allocator *allocator)
{
    mf_release(allocator, mf_def_points(type, def, &(uint32_t){0}));
    mf_set_def_points(type, def, NULL, 0);
}

/* Returns how many values there are, up to the last that is not at its default. */
static uint32_t count_changed(const mf_setting *setting, const double *values)
{
    uint32_t count = mf_most_values(setting);
    while (count > 0 && (values[count - 1] == setting->initial[count - 1] ||
                         values[count - 1] == (double)(float)setting->initial[count - 1]))
        count--;
    return count;
}

/* A setting at its default is left out of the hash, so that a new one leaves old hashes alone.
 * Any other is hashed after a 1, because an array that is all 0 would be left out too. */
static void serialize_setting(mf_archive *a, const mf_setting *setting, void *def)
{
    double marked[1 + MF_MAX_SETTING_VALUES] = {1};
    double *values = marked + 1;
    mf_read_setting(setting, def, values);
    uint32_t changed = count_changed(setting, values);
    if (a->mode == MF_HASHING) {
        if (changed > 0 && setting->type != MF_SETTING_COLOR)
            mf_serialize(a, setting->key, MF_F64, marked, 1 + mf_max_u32(changed, MF_SCORE_COUNT));
        return;
    }
    mf_error error;
    uint32_t count = mf_serialize_array(a, setting->key, MF_F64, values,
                                        mf_max_u32(changed, setting->count), MF_MAX_SETTING_VALUES);
    if (count > 0 && mf_is_reading(a))
        mf_accept(a, mf_setting_store(setting, def, values, count, &error), &error);
}

static void serialize_points(mf_archive *a, const mf_def_type *type, void *def,
                             const mf_allocator *allocator)
{
    uint32_t count = 0;
    float *points = mf_def_points(type, def, &count);
    int64_t stored = mf_stored_count(a, "points", MF_F32);
    if (stored > 0 && mf_expect(a, stored / 2 <= type->max_points, "count")) {
        points = mf_allocate(allocator, (size_t)stored, sizeof *points);
        count = mf_accept(a, points ? MF_OK : MF_ERROR_MEMORY, NULL) ? (uint32_t)(stored / 2) : 0;
        mf_set_def_points(type, def, points, count);
    }
    static const mf_field fields[] = {
        {"points", MF_F32, .size = 2 * sizeof(float), .limit = 2 * MF_MAX_WORLD_SIDE}, {0}};
    mf_serialize_fields(a, fields, points, fields->size, count);
}

void mf_serialize_def(mf_archive *a, const mf_def_type *type, void *def,
                      const mf_allocator *allocator)
{
    if (mf_is_reading(a))
        mf_def_init(type, def, type->size);
    MF_EACH_SETTING (setting, type)
        serialize_setting(a, setting, def);
    if (type->name_offset && a->mode != MF_HASHING) {
        const char *name = NULL;
        memcpy(&name, (char *)def + type->name_offset, sizeof name);
        name = mf_serialize_text(a, "name", name);
        memcpy((char *)def + type->name_offset, &name, sizeof name);
    }
    mf_serialize_fields(a, type->other_fields, def, type->size, 1);
    if (type->max_points > 0)
        serialize_points(a, type, def, allocator);
}

mf_status mf_copy_name(const char *name, char copy[MF_MAX_NAME + 1], mf_error *error)
{
    if (!mf_is_valid_name(name))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "name is \"%.*s\"; it must have 1 to %d characters and no control character",
                       MF_MAX_NAME, name, MF_MAX_NAME_CHARACTERS);
    memmove(copy, name, strlen(name) + 1);
    return MF_OK;
}
