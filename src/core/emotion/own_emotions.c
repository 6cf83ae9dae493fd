/* The emotions that a world adds to the four that are built in, and the names of all. */
#include "agents/inputs.h"
#include "base/names.h"
#include "base/spelling.h"
#include "emotion/emotion.h"

#define DEF mf_emotion_def
#define OWNER MF_OWNER_EMOTION
#include "base/setting_rows.h"

static const char *const built_in[] = {"nature", "anger", "distress", "fear", "joy", NULL};

/* clang-format off */
static const mf_setting settings[] = {
    {"like", "The built-in emotion whose default effect and contagion it starts with.",
     FIELD(like), CHOICE(built_in), DEFAULT(MF_NATURE)},
};
/* clang-format on */

const mf_def_type mf_emotion_type = {DEF_TYPE("emotion", settings),
                                     .name_offset = offsetof(DEF, name)};

void mf_emotion_def_init(mf_emotion_def *def, size_t size)
{
    mf_def_init(&mf_emotion_type, def, size);
}

uint32_t mf_score_of(mf_emotion emotion)
{
    bool has_score = emotion != MF_NATURE && emotion != MF_UNDETERMINED &&
                     (uint32_t)emotion <= MF_LAST_OWN_EMOTION;
    return has_score ? mf_score_index(emotion) : MF_MAX_EMOTIONS;
}

mf_emotion mf_emotion_of_score(uint32_t score)
{
    return score < MF_MAX_EMOTIONS ? mf_emotion_at(score) : MF_UNDETERMINED;
}

uint32_t mf_world_score_count(const mf_world *world)
{
    return world ? mf_score_count(world->groups) : MF_SCORE_COUNT;
}

const char *mf_world_emotion_name(const mf_world *world, mf_emotion emotion)
{
    uint32_t own = (uint32_t)emotion - MF_FIRST_OWN_EMOTION;
    return world && own < world->groups->own_emotion_count ? world->groups->own_emotions[own].name
                                                           : mf_emotion_name(emotion);
}

mf_status mf_emotion_get(const mf_world *world, mf_emotion emotion, mf_emotion_def *def,
                         size_t size, mf_error *error)
{
    MF_REQUIRE(world, error);
    uint32_t index = (uint32_t)emotion - MF_FIRST_OWN_EMOTION;
    if (index >= world->groups->own_emotion_count)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "the world has no own emotion %d", (int)emotion);
    const mf_own_emotion *own = &world->groups->own_emotions[index];
    return mf_give_def(&mf_emotion_type, def, size,
                       &(mf_emotion_def){sizeof *def, own->name, own->like}, error);
}

mf_status mf_emotion_find(const mf_world *world, const char *name, mf_emotion *emotion,
                          mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(emotion, error);
    mf_speller speller = {.typed = name};
    MF_EACH_STATE (e, world->groups) {
        const char *known = mf_world_emotion_name(world, e);
        if (e == MF_NATURE ? mf_means_calm(name) : mf_is_same_name(name, known)) {
            *emotion = e;
            return MF_OK;
        }
        if (error)
            mf_speller_offer(&speller, known);
    }
    mf_error_write(error, MF_ERROR_NOT_FOUND, "there is no emotion \"%.252s\"", name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

static mf_status take_name(const mf_world *world, const char *name, mf_own_emotion *added,
                           mf_error *error)
{
    MF_REQUIRE(name, error);
    MF_TRY(mf_copy_name(name, added->name, error));
    if (mf_find_input(world, name, &(mf_input_source){0}, NULL) == MF_OK)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "name is \"%s\", which an emotion or an input has already", name);
    if (mf_means_calm(name) || mf_is_same_name(name, "undetermined") ||
        mf_is_same_name(name, "own") || mf_is_same_name(name, "all"))
        return MF_FAIL(
            error, MF_ERROR_INVALID,
            "name is \"%s\"; calm, nature, undetermined, own and all have other meanings", name);
    return MF_OK;
}

/* The agents who are there already get the score that a new agent would. */
static void start_score(const mf_world *world, uint32_t score)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_emotion_view emotions = mf_emotion_view_of(world);
    const uint32_t *given = world->crowd->agents.has_given_scores;
    for (uint32_t i = 0; emotions.scores.stored[score] && i < world->crowd->count; i++) {
        float scores[MF_MAX_EMOTIONS] = {0};
        if (mf_is_dynamic(world))
            mf_baseline_of(&emotions, i, scores);
        else if (!given || !given[i])
            mf_draw_scores(&emotions.scores, emotions.bodies.id[i], scores);
        emotions.scores.stored[score][i] = scores[score];
    }
    mf_float_mode_leave(host);
}

mf_status mf_emotion_add(mf_world *world, const mf_emotion_def *def, mf_emotion *emotion,
                         mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_group_table *groups = world->groups;
    mf_emotion_def given;
    mf_emotion_def_init(&given, sizeof given);
    MF_TRY(mf_take_def(&mf_emotion_type, &given, def, error));
    mf_own_emotion added = {.like = given.like};
    MF_TRY(take_name(world, given.name, &added, error));
    uint32_t score = mf_score_count(groups);
    if (score == MF_MAX_EMOTIONS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "a world has at most %d emotions, of which %d are built in", MF_MAX_EMOTIONS,
                       MF_SCORE_COUNT);
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_OF_SCORE(score), error));

    groups->own_emotions[groups->own_emotion_count++] = added;
    for (uint32_t g = 0; g < groups->count; g++)
        groups->items[g].effects[mf_emotion_at(score)] =
            mf_default_effect(groups, mf_emotion_at(score));
    groups->is_stale = true;
    if (world->crowd->count > 0)
        mf_update_caches(world);
    start_score(world, score);
    if (emotion)
        *emotion = mf_emotion_at(score);
    return mf_record_call(world, &(mf_call){"add", .type = &mf_emotion_type, .def = &given});
}

void mf_serialize_emotions(mf_archive *a, mf_world *world)
{
    const mf_group_table *groups = world->groups;
    uint32_t count =
        mf_begin_list(a, "list", groups->own_emotion_count, MF_COUNT_OF(groups->own_emotions));
    for (uint32_t e = 0; e < count && mf_is_intact(a); e++) {
        mf_emotion_def def = {sizeof def, groups->own_emotions[e].name,
                              groups->own_emotions[e].like};
        mf_error error;
        (void)mf_begin_item(a, "emotion");
        mf_serialize_def(a, &mf_emotion_type, &def, NULL);
        mf_end_section(a);
        if (mf_is_reading(a) && mf_is_intact(a))
            mf_accept(a, mf_emotion_add(world, &def, NULL, &error), &error);
    }
    mf_end_section(a);
}
