/* Reads a group's emotion effects, and refuses keys that need dynamic scores without them. */
#include "scene/document.h"
#include "scene/keys.h"

static mf_status read_effect(json_t *json, mf_world *world, mf_group_id group, mf_emotion emotion,
                             mf_error *error)
{
    mf_effect_def effect;
    MF_TRY(mf_group_get_effect(world, group, emotion, &effect, sizeof effect, error));
    MF_TRY(mf_read_object(json, mf_emotion_name(emotion),
                          &(mf_key_set){{[MF_OWNER_EFFECT] = &effect}, NULL, NULL}, error));
    return mf_group_set_effect(world, group, emotion, &effect, error);
}

mf_status mf_read_effects(json_t *group_json, mf_world *world, mf_group_id group, mf_error *error)
{
    const char *emotions[MF_EMOTION_COUNT + 1] = {NULL};
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++)
        emotions[e] = mf_emotion_name((mf_emotion)e);
    MF_TRY(mf_read_object(group_json, "effects", &(mf_key_set){.others = emotions}, error));
    json_t *effects = json_object_get(group_json, "effects");
    for (uint32_t e = 0; effects && e < MF_EMOTION_COUNT; e++)
        MF_TRY(mf_prefix_key(read_effect(effects, world, group, (mf_emotion)e, error), "effects",
                             error));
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
