/* The world's predictor, and the groups' own. */
#include "world/state.h"

mf_status mf_check_predictor(const mf_predictor *predictor, mf_error *error)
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
    MF_TRY(mf_check_predictor(predictor, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_load_predictor(&world->predictor, predictor);
    return mf_record_call(world, &(mf_call){MF_CALL_PREDICTOR, MF_NO_GROUP, .bytes = predictor,
                                            .size = sizeof *predictor});
}

mf_status mf_group_set_predictor(mf_world *world, mf_group_id group, const mf_predictor *predictor,
                                 mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_loaded_predictor *own = NULL;
    if (predictor) {
        MF_TRY(mf_check_predictor(predictor, error));
        own = mf_allocate(&world->allocator, 1, sizeof *own);
        if (!own)
            return MF_FAIL_MEMORY(error);
        mf_load_predictor(own, predictor);
    }
    mf_release(&world->allocator, world->group_predictors[group]);
    world->group_predictors[group] = own;
    return mf_record_call(world, &(mf_call){MF_CALL_PREDICTOR, group, .bytes = predictor,
                                            .size = own ? sizeof *predictor : 0});
}
