/* Reads a scene's own emotions and a group's effects and inputs, and refuses keys that need dynamic
 * scores without them. */
#include "scene/document.h"
#include "scene/keys.h"

mf_status mf_read_emotions(const json_t *root, mf_world *world, mf_error *error)
{
    json_t *emotions = json_object_get(root, "emotions");
    if (emotions && !json_is_object(emotions))
        return MF_FAIL_VALUE(error, "emotions", emotions,
                             "an object such as {\"surprise\": {\"like\": \"fear\"}}");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (emotions, name, value) {
        mf_emotion_def def;
        mf_emotion_def_init(&def, sizeof def);
        def.name = name;
        MF_TRY(mf_prefix_key(mf_read_object(emotions, name,
                                            &(mf_key_set){{[MF_OWNER_EMOTION] = &def}, NULL, NULL},
                                            error),
                             "emotions", error));
        MF_TRY(mf_prefix_failure(mf_emotion_add(world, &def, NULL, error), "emotions", error));
    }
    return MF_OK;
}

/* An own emotion takes the preset's effect of the one that it is like. */
static mf_status fill_effects(mf_world *world, mf_group_id group, mf_preset preset, mf_error *error)
{
    for (uint32_t s = 0; preset != MF_PRESET_NONE && s < mf_world_score_count(world); s++) {
        mf_emotion emotion = mf_emotion_of_score(s);
        mf_emotion_def own = {.like = emotion};
        mf_effect_def effect;
        if (s >= MF_SCORE_COUNT)
            MF_TRY(mf_emotion_get(world, emotion, &own, sizeof own, error));
        MF_TRY(mf_group_get_effect(world, group, emotion, &effect, sizeof effect, error));
        mf_preset_fill_effect(preset, own.like, &effect);
        MF_TRY(mf_group_set_effect(world, group, emotion, &effect, error));
    }
    return MF_OK;
}

mf_status mf_read_effects(json_t *group_json, mf_world *world, mf_preset units, mf_group_id group,
                          mf_error *error)
{
    static const char *const others[] = {"task", NULL};
    MF_TRY(fill_effects(world, group, mf_preset_of_group(group_json), error));
    json_t *effects = json_object_get(group_json, "effects");
    if (effects && !json_is_object(effects))
        return MF_FAIL_VALUE(error, "effects", effects, "an object, in { }");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (effects, name, value) {
        mf_emotion emotion = MF_NATURE;
        mf_effect_def effect;
        MF_TRY(mf_prefix_failure(mf_emotion_find(world, name, &emotion, error), "effects", error));
        MF_TRY(mf_group_get_effect(world, group, emotion, &effect, sizeof effect, error));
        MF_TRY(mf_prefix_key(
            mf_read_object(effects, name,
                           &(mf_key_set){{[MF_OWNER_EFFECT] = &effect}, others, world}, error),
            "effects", error));
        MF_TRY(mf_group_set_effect(world, group, emotion, &effect, error));
        mf_status status = mf_read_emotion_task(value, world, units, group, emotion, error);
        MF_TRY(mf_prefix_key(mf_prefix_key(status, name, error), "effects", error));
    }
    return MF_OK;
}

mf_status mf_declare_inputs(const json_t *group_json, mf_world *world, mf_group_id group,
                            mf_error *error)
{
    MF_TRY(mf_check_inputs(group_json, "inputs", error));
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (json_object_get(group_json, "inputs"), name, value)
        MF_TRY(
            mf_prefix_failure(mf_group_set_input(world, group, name, mf_input_number(value), error),
                              "inputs", error));
    return MF_OK;
}

mf_score_mode mf_score_mode_of(const mf_world *world)
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    return def.score_mode;
}

mf_status mf_require_dynamic_scores(const char *key, mf_score_mode mode, mf_error *error)
{
    if (mode == MF_SCORES_DYNAMIC)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "%s does nothing unless the scene has \"emotion\": {\"scores\": \"dynamic\"}",
                   key);
}
