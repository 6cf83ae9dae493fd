/* What the host can do to scores: a stimulus, and setting one agent's. */
#include "emotion/emotion.h"
#include "moodflock/schedule.h"

#define DEF mf_stimulus_def
#define OWNER MF_OWNER_STIMULUS
#include "base/setting_rows.h"

static const char *const senses[] = {"heard", "seen", NULL};

/* clang-format off */
static const mf_setting settings[] = {
    {"position", "Where it happens. If absent, the middle of the world.",
     FIELD(position), NUMBERS(2, -SIDE, 2 * SIDE), OPTIONAL},
    {"radius", "How far it carries.",
     FIELD(radius), NUMBER(0, 2 * SIDE), DEFAULT(100)},
    {"amounts", "What it adds to the scores at its center. Below 0, it soothes.",
     FIELD(amounts), AMOUNTS, DEFAULT(0, 0, 100, 0)},
    {"falloff", "The share of the amounts that is lost from the center to the rim.",
     FIELD(falloff), NUMBER(0, 1), DEFAULT(0.5)},
    {"sense", "Whether it is heard all round and through walls, or must be seen.",
     FIELD(sense), CHOICE(senses), DEFAULT(MF_SENSE_HEARD)},
    {"groups", "The groups that it reaches. With none, it reaches everyone.",
     FIELD(groups), GROUPS},
};
/* clang-format on */

const mf_def_type mf_stimulus_type = {DEF_TYPE("stimulus", settings)};

void mf_stimulus_def_init(mf_stimulus_def *def, size_t size)
{
    mf_def_init(&mf_stimulus_type, def, size);
}

mf_status mf_check_stimulus(const mf_world *world, const mf_stimulus_def *given,
                            mf_stimulus_def *stimulus, mf_error *error)
{
    mf_stimulus_def_init(stimulus, sizeof *stimulus);
    MF_TRY(mf_take_def(&mf_stimulus_type, stimulus, given, error));
    mf_center_if_unset(world, stimulus->position);
    return MF_OK;
}

void mf_apply_stimulus(mf_world *world, const mf_stimulus_def *stimulus)
{
    if (!mf_is_dynamic(world))
        return;
    mf_float_mode host = mf_float_mode_enter();
    mf_update_caches(world);
    mf_emotion_view emotions = mf_emotion_view_of(world);
    mf_crowd_view crowd = mf_view_of(world);
    mf_stimulate(&emotions, &crowd, stimulus, (mf_range){0, world->crowd->count});
    mf_float_mode_leave(host);
}

mf_status mf_world_stimulate(mf_world *world, const mf_stimulus_def *def, mf_error *error)
{
    MF_REQUIRE(world, error);
    return mf_schedule_stimulus(world, world->tick, def, error);
}

mf_status mf_check_scores(const float scores[MF_SCORE_COUNT], mf_error *error)
{
    MF_REQUIRE(scores, error);
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        if (!(scores[s] >= 0 && scores[s] <= 100))
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "scores[%u] is %g; it must be a number from 0 to 100", s,
                           (double)scores[s]);
    return MF_OK;
}

void mf_apply_scores(mf_world *world, uint32_t index, const float scores[MF_SCORE_COUNT])
{
    mf_float_mode host = mf_float_mode_enter();
    mf_emotion_view emotions = mf_emotion_view_of(world);
    world->crowd->agents.has_given_scores[index] = !mf_is_dynamic(world);
    if (mf_is_dynamic(world))
        mf_replace_scores(&emotions, index, scores);
    else
        mf_store_scores(&emotions.scores, index, scores);
    mf_float_mode_leave(host);
}

mf_status mf_agent_set_scores(mf_world *world, mf_agent_id agent,
                              const float scores[MF_SCORE_COUNT], mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    return mf_schedule_scores(world, world->tick, agent, scores, error);
}
