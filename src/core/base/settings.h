/* Settings tables. Each def has a table with one row for each setting, and that table supplies its
 * defaults, its validation, its paths, its keys in scene files, and its part of a snapshot. */
#ifndef MF_BASE_SETTINGS_H
#define MF_BASE_SETTINGS_H

#include "base/archive.h"
#include "base/memory.h"
#include "moodflock/emotion.h"
#include "moodflock/settings.h"

/* Room for a def of any type. */
typedef struct mf_any_def {
    _Alignas(max_align_t) char bytes[1280];
} mf_any_def;

#define MF_EACH_SETTING(setting, type)                                                             \
    for (const mf_setting *(setting) = (type)->settings;                                           \
         (setting) < (type)->settings + (type)->setting_count; (setting)++)

static inline uint32_t mf_most_values(const mf_setting *setting)
{
    return setting->is_scores ? MF_MAX_EMOTIONS : setting->count;
}

/* These convert between a def's field and the setting's values, without any check. Reading gives
 * all that the field has room for. */
void mf_read_setting(const mf_setting *setting, const void *def, double *values);
void mf_write_setting(const mf_setting *setting, void *def, const double *values, uint32_t count);

mf_status mf_check_value_count(const mf_setting *setting, uint32_t count, mf_error *error);
mf_status mf_check_values(const mf_setting *setting, const double *values, uint32_t count,
                          mf_error *error);

/* Checks every setting of a def against its range. */
mf_status mf_check_def(const mf_def_type *type, const void *def, mf_error *error);

/* Copies a caller's def over `def` and checks it. `def` supplies the fields that the caller's
 * lacks. */
mf_status mf_take_def(const mf_def_type *type, void *def, const void *given, mf_error *error);

/* Copies a stored def to the caller's `def` of `size` bytes. */
mf_status mf_give_def(const mf_def_type *type, void *def, size_t size, const void *stored,
                      mf_error *error);

/* Returns a def's points and their count. A type without points has none. */
float *mf_def_points(const mf_def_type *type, const void *def, uint32_t *count);
void mf_set_def_points(const mf_def_type *type, void *def, const float *points, uint32_t count);

/* Frees points that the library allocated for a def. */
void mf_release_def_points(const mf_def_type *type, void *def, const mf_allocator *allocator);

/* Serializes a def into the open section. Reading starts from the defaults and checks each
 * setting's range. It leaves the name pointing into the file, and allocates the points, even if it
 * fails. */
void mf_serialize_def(mf_archive *a, const mf_def_type *type, void *def,
                      const mf_allocator *allocator);

/* Checks the name of a group, zone or obstacle, and copies it. */
mf_status mf_copy_name(const char *name, char copy[MF_MAX_NAME + 1], mf_error *error);

#endif
