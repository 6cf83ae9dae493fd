/* What the host can do to scores: a stimulus, and setting one agent's. */
#include "agents/id_map.h"
#include "emotion/emotion.h"
#include "moodflock/schedule.h"

#define DEF mf_stimulus_def
#define OWNER MF_OWNER_STIMULUS
#include "base/setting_rows.h"

static const char *const senses[] = {"heard", "seen", NULL};
static const char *const relations[] = MF_RELATION_NAMES;

/* clang-format off */
static const mf_setting settings[] = {
    {"position", "Where it happens. If absent, at its source, or else in the middle of the world.",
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
    {"agent", "The id of the one agent that gets the amounts, in full; or -1.",
     FIELD(agent), AGENT},
    {"source", "The id of the agent that causes it, or -1.",
     FIELD(source), AGENT},
    {"reaches", "Whom it reaches, by the attitudes of its source's group.",
     FIELD(reaches), CHOICE(relations), DEFAULT(MF_EVERYONE)},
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
    if (stimulus->reaches != MF_EVERYONE && stimulus->source == MF_NO_AGENT)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "reaches needs a source, to say whose friends or hostiles");
    for (uint32_t s = mf_score_count(world->groups); s < MF_MAX_EMOTIONS; s++)
        if (stimulus->all_amounts[s] != 0)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "amounts[%u] is given, but the world has only %u emotions", s,
                           mf_score_count(world->groups));
    if (stimulus->agent == MF_NO_AGENT && stimulus->source == MF_NO_AGENT)
        mf_center_if_unset(world, stimulus->position);
    return MF_OK;
}

typedef struct stimulation {
    mf_emotion_view emotions;
    mf_crowd_view crowd;
    const mf_stimulus_def *def;
    uint32_t source; /* or MF_NOBODY */
    mf_origin origin;
} stimulation;

static bool is_meant(const stimulation *s, uint32_t agent)
{
    const mf_group_table *groups = s->crowd.group_table;
    mf_group_id group = mf_group_of(&s->crowd, agent);
    if (!mf_lists_none(s->def->groups) && !mf_is_listed(groups, s->def->groups, group))
        return false;
    return s->def->reaches == MF_EVERYONE ||
           (s->source != MF_NOBODY &&
            mf_is_related(groups, mf_group_of(&s->crowd, s->source), group, s->def->reaches));
}

static void stimulate_span(void *context, mf_range span)
{
    const stimulation *s = context;
    const mf_crowd_view *crowd = &s->crowd;
    double radius = (double)s->def->radius;
    for (uint32_t agent = span.begin; agent < span.end; agent++) {
        mf_vec2d delta = mf_delta(crowd->extent, mf_load_vec2d(crowd->bodies.position, agent),
                                  mf_to_double(s->origin.place));
        if (mf_dot(delta, delta) >= radius * radius || agent == s->source || !is_meant(s, agent) ||
            (s->def->sense == MF_SENSE_SEEN &&
             (!mf_faces(crowd, agent, delta) || mf_is_hidden(crowd, agent, delta))))
            continue;
        float share = 1 - s->def->falloff * (float)(mf_length(delta) / radius);
        float amounts[MF_MAX_EMOTIONS];
        for (uint32_t score = 0; score < s->emotions.scores.count; score++)
            amounts[score] = s->def->all_amounts[score] * share;
        mf_add_scores(&s->emotions, agent, amounts, 1, s->origin);
    }
}

void mf_apply_stimulus(mf_world *world, mf_stimulus_def *stimulus)
{
    if (!mf_is_dynamic(world))
        return;
    mf_float_mode host = mf_float_mode_enter();
    mf_update_caches(world);
    stimulation s = {
        mf_emotion_view_of(world),
        mf_view_of(world),
        stimulus,
        mf_id_map_index(world->crowd, stimulus->source),
        {MF_CAUSE_STIMULUS, stimulus->source, {stimulus->position[0], stimulus->position[1]}}};
    mf_vec2 *place = &s.origin.place;
    if (!mf_is_set(place->x) && s.source != MF_NOBODY)
        *place = mf_load_vec2(s.crowd.bodies.position, s.source);
    uint32_t receiver = mf_id_map_index(world->crowd, stimulus->agent);
    mf_vec2 shown = mf_is_set(place->x) || receiver == MF_NOBODY
                        ? *place
                        : mf_load_vec2(s.crowd.bodies.position, receiver);
    stimulus->position[0] = shown.x;
    stimulus->position[1] = shown.y;
    if (mf_is_set(place->x) && s.crowd.extent.wraps)
        *place = mf_wrap_or_clamp(s.crowd.extent, mf_to_double(*place));

    if (receiver != MF_NOBODY && is_meant(&s, receiver))
        mf_add_scores(&s.emotions, receiver, stimulus->all_amounts, 1, s.origin);
    else if (stimulus->agent == MF_NO_AGENT && mf_is_set(place->x))
        mf_visit_agents(
            world, (mf_area){mf_to_double(*place), mf_vec2d_of(stimulus->radius, stimulus->radius)},
            stimulate_span, &s);
    mf_float_mode_leave(host);
}

mf_status mf_world_stimulate(mf_world *world, const mf_stimulus_def *def, mf_error *error)
{
    MF_REQUIRE(world, error);
    return mf_schedule_stimulus(world, world->tick, def, error);
}

mf_status mf_check_scores(const mf_world *world, const float *scores, uint32_t count,
                          mf_error *error)
{
    MF_REQUIRE(scores, error);
    if (count < MF_SCORE_COUNT || count > mf_score_count(world->groups))
        return MF_FAIL(
            error, MF_ERROR_INVALID,
            "there are %u scores; there must be at least %d, and the world has %u emotions", count,
            MF_SCORE_COUNT, mf_score_count(world->groups));
    for (uint32_t s = 0; s < count; s++)
        if (!(scores[s] >= 0 && scores[s] <= 100))
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "scores[%u] is %g; it must be a number from 0 to 100", s,
                           (double)scores[s]);
    return MF_OK;
}

void mf_apply_scores(mf_world *world, uint32_t index, const float given[MF_MAX_EMOTIONS])
{
    mf_float_mode host = mf_float_mode_enter();
    mf_emotion_view emotions = mf_emotion_view_of(world);
    uint32_t *has_given_scores = &world->crowd->agents.has_given_scores[index];
    bool keeps_others = mf_is_dynamic(world) || *has_given_scores;
    float scores[MF_MAX_EMOTIONS] = {0};
    for (uint32_t s = 0; s < emotions.scores.count; s++)
        scores[s] = mf_is_set(given[s]) ? given[s]
                    : keeps_others      ? emotions.scores.stored[s][index]
                                        : 0;
    *has_given_scores = !mf_is_dynamic(world);
    if (emotions.consulted)
        emotions.consulted[index] = MF_MUST_CONSULT;
    if (mf_is_dynamic(world))
        mf_replace_scores(&emotions, index, scores);
    else
        mf_store_scores(&emotions.scores, index, scores);
    mf_float_mode_leave(host);
}

mf_status mf_agent_set_all_scores(mf_world *world, mf_agent_id agent, const float *scores,
                                  uint32_t count, mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    return mf_schedule_all_scores(world, world->tick, agent, scores, count, error);
}

mf_status mf_agent_set_scores(mf_world *world, mf_agent_id agent,
                              const float scores[MF_SCORE_COUNT], mf_error *error)
{
    return mf_agent_set_all_scores(world, agent, scores, MF_SCORE_COUNT, error);
}
