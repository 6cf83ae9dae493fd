/* The values that each preset gives to settings. */
#include "world/world.h"

#include <string.h>

typedef struct preset_value {
    mf_setting_owner owner;
    const char *key;
    double value;
    mf_emotion emotion; /* of an effect */
} preset_value;

/* The radius, the speed and the time gap were calibrated; docs/people.md says against what. The
 * others are plain guesses in meters. */
/* clang-format off */
static const preset_value pedestrian[] = {
    {MF_OWNER_GROUP, "solid", .value = 1},
    {MF_OWNER_GROUP, "radius", .value = 0.19},
    {MF_OWNER_GROUP, "speed", .value = 1.44},
    {MF_OWNER_GROUP, "speed_spread", .value = 0.1},
    {MF_OWNER_GROUP, "time_gap", .value = 0.58},
    {MF_OWNER_GROUP, "goal.radius", .value = 0.5},
    {MF_OWNER_GROUP, "view.radius", .value = 3},
    {MF_OWNER_GROUP, "rules.separation", .value = 0},
    {MF_OWNER_GROUP, "rules.alignment", .value = 0},
    {MF_OWNER_GROUP, "rules.cohesion", .value = 0},
    {MF_OWNER_GROUP, "rules.wander", .value = 0},
    {MF_OWNER_GROUP, "limits.acceleration", .value = 2},
    {MF_OWNER_EFFECT, "speed", 1.5, MF_ANGER},
    {MF_OWNER_EFFECT, "speed", 0.7, MF_DISTRESS},
    {MF_OWNER_EFFECT, "speed", 1.8, MF_FEAR},
    {MF_OWNER_EFFECT, "time_gap", 0.7, MF_FEAR},
    {MF_OWNER_EFFECT, "speed", 1.1, MF_JOY},
    {MF_OWNER_TASK, "radius", .value = 0.5},
    {MF_OWNER_TASK, "range", .value = 15},
    {MF_OWNER_LEADERS, "distance", .value = 1.2},
    {MF_OWNER_FORMATION, "spacing", .value = 1},
    {MF_OWNER_PREDATOR, "range", .value = 12},
    {MF_OWNER_PREDATOR, "reach", .value = 0.1},
    {MF_OWNER_GUARD, "hearing", .value = 5},
    {MF_OWNER_GUARD, "reach", .value = 0.5},
    {MF_OWNER_COLONY, "radius", .value = 7},
    {MF_OWNER_REFUGE, "radius", .value = 2},
};
/* clang-format on */

static void fill(mf_preset preset, mf_setting_owner owner, mf_emotion emotion, void *def)
{
    for (size_t i = 0; preset == MF_PRESET_PEDESTRIAN && i < MF_COUNT_OF(pedestrian); i++) {
        const preset_value *row = &pedestrian[i];
        if (row->owner != owner || row->emotion != emotion)
            continue;
        MF_EACH_SETTING (setting, mf_def_type_of(owner))
            if (strcmp(setting->key, row->key) == 0)
                (void)mf_setting_store(setting, def, &row->value, 1, NULL);
    }
}

void mf_preset_fill(mf_preset preset, mf_setting_owner owner, void *def)
{
    fill(preset, owner, MF_NATURE, def);
}

void mf_preset_fill_effect(mf_preset preset, mf_emotion emotion, mf_effect_def *def)
{
    fill(preset, MF_OWNER_EFFECT, emotion, def);
}
