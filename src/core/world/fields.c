#include "world/fields.h"

#include "base/error.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

const mf_setting *mf_next_setting(const mf_setting *after, mf_setting_owner owner)
{
    uint32_t index = after ? (uint32_t)(after - mf_setting_at(0)) + 1 : 0;
    while (mf_setting_at(index) && mf_setting_at(index)->owner != owner)
        index++;
    return mf_setting_at(index);
}

void mf_read_field(const mf_setting *setting, const void *def, double *values)
{
    const char *field = (const char *)def + setting->offset;
    if (setting->type == MF_SETTING_SWITCH) {
        values[0] = *field != 0;
    } else if (setting->type == MF_SETTING_NUMBER) {
        float numbers[MF_MAX_SETTING_VALUES];
        memcpy(numbers, field, setting->count * sizeof *numbers);
        for (uint32_t i = 0; i < setting->count; i++)
            values[i] = (double)numbers[i];
    } else {
        int32_t wholes[MF_MAX_SETTING_VALUES];
        memcpy(wholes, field, setting->count * sizeof *wholes);
        for (uint32_t i = 0; i < setting->count; i++)
            values[i] = wholes[i];
    }
}

void mf_write_field(const mf_setting *setting, void *def, const double *values)
{
    char *field = (char *)def + setting->offset;
    if (setting->type == MF_SETTING_SWITCH) {
        bool on = values[0] != 0;
        memcpy(field, &on, sizeof on);
    } else if (setting->type == MF_SETTING_NUMBER) {
        /* The host's rounding mode must not decide which float a double becomes. */
        mf_float_mode host = mf_float_mode_enter();
        for (uint32_t i = 0; i < setting->count; i++) {
            float number = (float)values[i];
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

/* A bound such as 0.01 is met by the double of that name and by the float nearest to it. */
static bool is_allowed(const mf_setting *setting, double value)
{
    if (setting->type != MF_SETTING_NUMBER)
        return value >= setting->minimum && value <= setting->maximum && value == floor(value);
    return (value >= setting->minimum || value >= (double)(float)setting->minimum) &&
           (value <= setting->maximum || value <= (double)(float)setting->maximum);
}

static bool is_left_unset(const mf_setting *setting, const double *values)
{
    for (uint32_t i = 0; i < setting->count; i++)
        if (setting->initial[i] != (double)MF_UNSET || values[i] != (double)MF_UNSET)
            return false;
    return true;
}

mf_status mf_check_value_count(const mf_setting *setting, uint32_t count, mf_error *error)
{
    if (count == setting->count)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID, "%s takes %u value%s, not %u", setting->key,
                   setting->count, setting->count == 1 ? "" : "s", count);
}

mf_status mf_check_values(const mf_setting *setting, const double *values, uint32_t count,
                          mf_error *error)
{
    MF_REQUIRE(values, error);
    MF_TRY(mf_check_value_count(setting, count, error));
    if (is_left_unset(setting, values))
        return MF_OK;
    for (uint32_t i = 0; i < count; i++) {
        if (is_allowed(setting, values[i]))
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
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED, "%s is newer than the caller's headers",
                       setting->key);
    mf_write_field(setting, def, values);
    return MF_OK;
}

void mf_reset_fields(mf_setting_owner owner, void *def)
{
    MF_EACH_SETTING (setting, owner)
        mf_write_field(setting, def, setting->initial);
}

mf_status mf_check_fields(mf_setting_owner owner, const void *def, mf_error *error)
{
    MF_EACH_SETTING (setting, owner) {
        double values[MF_MAX_SETTING_VALUES] = {0};
        mf_read_field(setting, def, values);
        MF_TRY(mf_check_values(setting, values, setting->count, error));
    }
    return MF_OK;
}

mf_status mf_copy_name(const char *name, char copy[MF_MAX_NAME + 1], mf_error *error)
{
    size_t length = strlen(name);
    size_t characters = 0;
    bool printable = true;
    for (size_t i = 0; i < length; i++) {
        printable = printable && (unsigned char)name[i] >= ' ' && name[i] != '\x7f';
        characters += ((unsigned char)name[i] & 0xc0) != 0x80;
    }
    if (length == 0 || length > MF_MAX_NAME || characters > MF_MAX_NAME_CHARACTERS || !printable)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "name is \"%.*s\"; it must have 1 to %d characters and no control character",
                       MF_MAX_NAME, name, MF_MAX_NAME_CHARACTERS);
    memmove(copy, name, length + 1);
    return MF_OK;
}
