#include "world/parcel.h"

#include "base/spelling.h"
#include "world/fields.h"

#include <string.h>

/* The offsets of what is not a setting; 0 where an owner has none. */
typedef struct layout {
    size_t size, name, word, points, point_count;
    uint32_t most_points;
} layout;

#define SIZE(kind) .size = sizeof(mf_##kind##_def)
#define NAME(kind) .name = offsetof(mf_##kind##_def, name)
#define WORD(kind, field) .word = offsetof(mf_##kind##_def, field)
#define POINTS(kind, most)                                                                         \
    .points = offsetof(mf_##kind##_def, points),                                                   \
    .point_count = offsetof(mf_##kind##_def, point_count), .most_points = (most)

static const layout layouts[] = {
    [MF_OWNER_WORLD] = {SIZE(world)},
    [MF_OWNER_GROUP] = {SIZE(group), NAME(group)},
    [MF_OWNER_ZONE] = {SIZE(zone), NAME(zone)},
    [MF_OWNER_SPAWN] = {SIZE(spawn), WORD(spawn, group)},
    [MF_OWNER_OBSTACLE] = {SIZE(obstacle), NAME(obstacle), WORD(obstacle, shape),
                           POINTS(obstacle, MF_MAX_OBSTACLE_POINTS)},
    [MF_OWNER_EFFECT] = {SIZE(effect)},
    [MF_OWNER_STIMULUS] = {SIZE(stimulus)},
    [MF_OWNER_TASK] = {SIZE(task), POINTS(task, MF_MAX_ROLE_POINTS)},
    [MF_OWNER_LEADERS] = {SIZE(leaders)},
    [MF_OWNER_FORMATION] = {SIZE(formation), POINTS(formation, MF_MAX_SLOTS)},
    [MF_OWNER_PREDATOR] = {SIZE(predator)},
    [MF_OWNER_GUARD] = {SIZE(guard)},
    [MF_OWNER_COLONY] = {SIZE(colony)},
};

size_t mf_def_size(mf_setting_owner owner)
{
    return layouts[owner].size;
}

void mf_put_def(mf_tape *tape, mf_setting_owner owner, const void *def)
{
    MF_EACH_SETTING (setting, owner) {
        double values[MF_MAX_SETTING_VALUES];
        mf_read_field(setting, def, values);
        mf_tape_put_text(tape, setting->key);
        mf_tape_longs(tape, values, setting->count);
    }
    mf_tape_put_text(tape, "");

    const layout *l = &layouts[owner];
    const char *fields = def;
    if (l->name) {
        const char *name = NULL;
        memcpy(&name, fields + l->name, sizeof name);
        mf_tape_put_text(tape, name ? name : "");
    }
    mf_tape_put_words(tape, fields + l->word, l->word != 0);
    if (owner == MF_OWNER_SPAWN)
        mf_tape_longs(tape, &(uint64_t){((const mf_spawn_def *)def)->user_value}, 1);
    if (l->points) {
        const float *points = NULL;
        uint32_t count = 0;
        memcpy(&points, fields + l->points, sizeof points);
        memcpy(&count, fields + l->point_count, sizeof count);
        mf_tape_words(tape, &count, 1);
        mf_tape_put_words(tape, points, 2 * (size_t)count);
    }
}

const mf_setting *mf_get_setting(mf_tape *tape, mf_setting_owner owner)
{
    char key[MF_MAX_WORD];
    mf_tape_get_text(tape, key, sizeof key);
    MF_EACH_SETTING (setting, owner)
        if (strcmp(setting->key, key) == 0)
            return setting;
    if (mf_tape_is_sound(tape))
        mf_error_write(&tape->fault, MF_ERROR_UNSUPPORTED,
                       "from a newer Moodflock: this version has no setting \"%.80s\"", key);
    return NULL;
}

static void get_points(mf_tape *tape, const layout *l, const mf_allocator *allocator,
                       mf_parcel *parcel)
{
    uint32_t count = mf_tape_count(tape, 0, l->most_points, 2 * sizeof(float));
    if (count == 0)
        return;
    parcel->points = mf_allocate(allocator, 2 * (size_t)count, sizeof(float));
    if (parcel->points)
        mf_tape_floats(tape, parcel->points, 2 * (size_t)count, 2.0F * MF_MAX_WORLD_SIDE);
    if (!mf_tape_accept(tape, parcel->points ? MF_OK : MF_ERROR_MEMORY, NULL)) {
        mf_release(allocator, parcel->points);
        parcel->points = NULL;
        return;
    }
    memcpy((char *)&parcel->def + l->points, &parcel->points, sizeof parcel->points);
    memcpy((char *)&parcel->def + l->point_count, &count, sizeof count);
}

bool mf_get_def(mf_tape *tape, mf_setting_owner owner, const mf_allocator *allocator,
                mf_parcel *parcel)
{
    const layout *l = &layouts[owner];
    char *fields = (char *)&parcel->def;
    memset(parcel, 0, sizeof *parcel);
    memcpy(fields, &l->size, sizeof l->size);
    mf_reset_fields(owner, fields);
    while (mf_tape_is_sound(tape) && tape->at < tape->size && tape->in[tape->at]) {
        const mf_setting *setting = mf_get_setting(tape, owner);
        if (!setting)
            return false;
        double values[MF_MAX_SETTING_VALUES];
        mf_error error;
        mf_tape_longs(tape, values, setting->count);
        mf_tape_accept(tape, mf_setting_store(setting, fields, values, setting->count, &error),
                       &error);
    }
    mf_tape_get_text(tape, parcel->name, 1);
    if (l->name) {
        mf_tape_get_text(tape, parcel->name, sizeof parcel->name);
        const char *name = parcel->name[0] ? parcel->name : NULL;
        memcpy(fields + l->name, &name, sizeof name);
    }
    mf_tape_words(tape, fields + l->word, l->word != 0);
    if (owner == MF_OWNER_SPAWN)
        mf_tape_longs(tape, &parcel->def.spawn.user_value, 1);
    if (l->points)
        get_points(tape, l, allocator, parcel);
    return mf_tape_is_sound(tape);
}
