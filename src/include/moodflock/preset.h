/* Presets: other defaults, for a kind of agent or for other units. docs/people.md lists them. */
#ifndef MOODFLOCK_PRESET_H
#define MOODFLOCK_PRESET_H

#include "moodflock/effect.h"
#include "moodflock/settings.h"

MF_BEGIN_C

typedef enum mf_preset {
    MF_PRESET_NONE = 0,
    MF_PRESET_PEDESTRIAN = 1 /* a solid adult who keeps a time gap, in meters and seconds */
} mf_preset;

/* Stores a preset's values in a def of this owner: a group's, or a role's, whose distances must
 * have the same unit. Call it after mf_x_def_init. */
MF_API void mf_preset_fill(mf_preset preset, mf_setting_owner owner, void *def);

/* The same for an effect that mf_group_get_effect has given. */
MF_API void mf_preset_fill_effect(mf_preset preset, mf_emotion emotion, mf_effect_def *def);

MF_END_C

#endif
