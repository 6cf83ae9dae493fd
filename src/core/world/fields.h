/* Reading, writing and checking the fields of a def by way of the settings table. */
#ifndef MF_WORLD_FIELDS_H
#define MF_WORLD_FIELDS_H

#include "moodflock/settings.h"

/* Visits each setting of one owner. */
#define MF_EACH_SETTING(setting, of)                                                               \
    for (const mf_setting *(setting) = mf_next_setting(NULL, of); (setting);                       \
         (setting) = mf_next_setting(setting, of))

const mf_setting *mf_next_setting(const mf_setting *after, mf_setting_owner owner);

void mf_read_field(const mf_setting *setting, const void *def, double *values);
void mf_write_field(const mf_setting *setting, void *def, const double *values);

mf_status mf_check_value_count(const mf_setting *setting, uint32_t count, mf_error *error);
mf_status mf_check_values(const mf_setting *setting, const double *values, uint32_t count,
                          mf_error *error);

/* Gives each setting its default. */
void mf_reset_fields(mf_setting_owner owner, void *def);

/* Checks each setting. */
mf_status mf_check_fields(mf_setting_owner owner, const void *def, mf_error *error);

/* Checks the name of a group or zone and copies it. */
mf_status mf_copy_name(const char *name, char copy[MF_MAX_NAME + 1], mf_error *error);

#endif
