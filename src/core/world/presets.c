/* The values that each preset gives to settings. */
#include "world/world.h"

#include <string.h>

typedef struct preset_value {
    mf_setting_owner owner;
    mf_emotion emotion; /* of an effect; MF_NATURE for any other owner */
    const char *key;
    double value;
} preset_value;

/* The radius, the speed and the time gap were calibrated; docs/people.md says against what. The
 * others are plain guesses in meters. */
/* clang-format off */
static const preset_value pedestrian[] = {
    {MF_OWNER_GROUP, MF_NATURE, "solid", 1},
    {MF_OWNER_GROUP, MF_NATURE, "radius", 0.19},
    {MF_OWNER_GROUP, MF_NATURE, "speed", 1.44},
    {MF_OWNER_GROUP, MF_NATURE, "speed_spread", 0.1},
    {MF_OWNER_GROUP, MF_NATURE, "time_gap", 0.58},
    {MF_OWNER_GROUP, MF_NATURE, "goal.radius", 0.5},
    {MF_OWNER_GROUP, MF_NATURE, "view.radius", 3},
    {MF_OWNER_GROUP, MF_NATURE, "rules.separation", 0},
    {MF_OWNER_GROUP, MF_NATURE, "rules.alignment", 0},
    {MF_OWNER_GROUP, MF_NATURE, "rules.cohesion", 0},
    {MF_OWNER_GROUP, MF_NATURE, "rules.wander", 0},
    {MF_OWNER_GROUP, MF_NATURE, "limits.acceleration", 2},
    {MF_OWNER_EFFECT, MF_ANGER, "speed", 1.5},
    {MF_OWNER_EFFECT, MF_DISTRESS, "speed", 0.7},
    {MF_OWNER_EFFECT, MF_FEAR, "speed", 1.8},
    {MF_OWNER_EFFECT, MF_FEAR, "time_gap", 0.7},
    {MF_OWNER_EFFECT, MF_JOY, "speed", 1.1},
    {MF_OWNER_TASK, MF_NATURE, "radius", 0.5},
    {MF_OWNER_TASK, MF_NATURE, "range", 15},
    {MF_OWNER_LEADERS, MF_NATURE, "distance", 1.2},
    {MF_OWNER_FORMATION, MF_NATURE, "spacing", 1},
    {MF_OWNER_PREDATOR, MF_NATURE, "range", 12},
    {MF_OWNER_PREDATOR, MF_NATURE, "reach", 0.1},
    {MF_OWNER_GUARD, MF_NATURE, "hearing", 5},
    {MF_OWNER_GUARD, MF_NATURE, "reach", 0.5},
    {MF_OWNER_COLONY, MF_NATURE, "radius", 7},
    {MF_OWNER_REFUGE, MF_NATURE, "radius", 2},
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
