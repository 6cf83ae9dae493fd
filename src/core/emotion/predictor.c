#include "emotion/predictor.h"
#include "emotion/emotion.h"

#include <string.h>

uint32_t mf_taught_emotions(const mf_predictor *predictor)
{
    uint32_t taught = 0;
    for (int s = 0; s < MF_SCORE_COUNT; s++)
        if (memchr(predictor->classes, MF_ANGER + s, MF_PATTERN_COUNT))
            taught |= 1U << s;
    return taught ? taught : (1U << MF_SCORE_COUNT) - 1;
}

uint32_t mf_strongest_taught(uint32_t taught, const float *scores, mf_emotion *strongest)
{
    uint32_t count = 0;
    float highest = 0;
    for (uint32_t s = 0; taught >> s != 0; s++) {
        float score = mf_clamp(scores[s], 0, 100);
        if (!(taught >> s & 1) || score < highest)
            continue;
        count = score > highest ? 0 : count;
        highest = score;
        strongest[count++] = mf_emotion_at(s);
    }
    return count;
}

mf_emotion mf_predictor_decide(const mf_predictor *predictor, const float scores[MF_SCORE_COUNT])
{
    mf_emotion answer = (mf_emotion)predictor->classes[mf_pattern_of(scores)];
    mf_emotion strongest[MF_SCORE_COUNT];
    return answer == MF_UNDETERMINED &&
                   mf_strongest_taught(mf_taught_emotions(predictor), scores, strongest) == 1
               ? strongest[0]
               : answer;
}

static mf_status check_predictor(const mf_predictor *predictor, mf_error *error)
{
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++) {
        int answer = predictor->classes[pattern];
        if (answer < MF_ANGER || answer > MF_UNDETERMINED)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "the predictor's classes[%u] is %d; it must be from 1 to 5", pattern,
                           answer);
    }
    return MF_OK;
}

mf_status mf_world_set_predictor(mf_world *world, const mf_predictor *predictor, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(predictor, error);
    MF_TRY(check_predictor(predictor, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_load_predictor(&world->emotion->predictor, predictor);
    return mf_record_call(world, &(mf_call){"set_predictor", MF_NO_GROUP, .bytes = predictor,
                                            .size = sizeof *predictor});
}

mf_status mf_group_set_predictor(mf_world *world, mf_group_id group, const mf_predictor *predictor,
                                 mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_loaded_predictor *own = NULL;
    if (predictor) {
        MF_TRY(check_predictor(predictor, error));
        own = mf_allocate(&world->allocator, 1, sizeof *own);
        if (!own)
            return MF_FAIL_MEMORY(error);
        mf_load_predictor(own, predictor);
    }
    mf_release(&world->allocator, world->groups->items[group].predictor);
    world->groups->items[group].predictor = own;
    mf_drop_classifier(world, group);
    return mf_record_call(world, &(mf_call){"set_predictor", group, .bytes = predictor,
                                            .size = own ? sizeof *predictor : 0});
}

const mf_predictor *mf_group_predictor(const mf_world *world, mf_group_id group)
{
    if (group >= mf_world_group_count(world))
        return NULL;
    const mf_loaded_predictor *own = world->groups->items[group].predictor;
    return own ? &own->table : &world->emotion->predictor.table;
}

static void serialize_predictor(mf_archive *a, mf_world *world, mf_group_id group)
{
    const mf_loaded_predictor *own =
        group == MF_NO_GROUP ? &world->emotion->predictor : world->groups->items[group].predictor;
    size_t size = MF_PATTERN_COUNT;
    const mf_predictor *table = mf_serialize_bytes(a, "classes", own ? &own->table : NULL, &size);
    mf_error error;
    if (mf_is_reading(a) && table && mf_expect(a, size == MF_PATTERN_COUNT, "predictor"))
        mf_accept(a,
                  group == MF_NO_GROUP ? mf_world_set_predictor(world, table, &error)
                                       : mf_group_set_predictor(world, group, table, &error),
                  &error);
}

void mf_serialize_predictors(mf_archive *a, mf_world *world)
{
    mf_serialize(a, "refreshes", MF_U64, &world->emotion->refreshes, 1);
    serialize_predictor(a, world, MF_NO_GROUP);
    uint32_t count = mf_begin_list(a, "groups", world->groups->count, world->groups->count);
    for (mf_group_id group = 0; group < count; group++) {
        (void)mf_begin_item(a, "group");
        serialize_predictor(a, world, group);
        mf_end_section(a);
    }
    mf_end_section(a);
}
