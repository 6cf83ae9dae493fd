/* What the guards of Left Alone feel: the causes of their emotions, and the effects. The library
 * keeps the scores, spreads them between guards, lets them decay and picks the emotion. */
#include "app/games/left_alone/rules.h"

#include <string.h>

#define GLOATING_TICKS 60
#define RENEWAL_TICKS 15
#define LOSING_HEART                                                                               \
    70.0F /* the anger below which a guard who has lost the player gives up hope                   \
           */

void alone_set_temperament(const left_alone *l, mf_group_def *group)
{
    group->half_life = 3;
    group->hold = 0.4F;
    group->fading = 0.25F;

    /* The sight of the player is a threat that angers, and drives out the other emotions. */
    group->feared[0] = l->game.player.group;
    memcpy(group->threat, (const float[]){150, -150, -40, -20}, sizeof group->threat);
}

mf_status alone_set_effects(mf_world *world, mf_group_id group, mf_error *error)
{
    static const struct {
        float speed, view_radius, view_angle;
        mf_reaction reaction;
    } factors[MF_EMOTION_COUNT] = {
        [MF_ANGER] = {1.1F, 1.15F, 0.6F, MF_REACTION_NONE},
        [MF_DISTRESS] = {0.65F, 0.55F, 1, MF_REACTION_NONE},
        [MF_FEAR] = {1.3F, 0.5F, 2, MF_REACTION_FLEE},
        [MF_JOY] = {0.35F, 1, 1, MF_REACTION_NONE},
    };
    for (mf_emotion emotion = MF_ANGER; emotion <= MF_JOY; emotion++) {
        mf_effect_def paper;
        GAME_TRY(mf_group_get_effect(world, group, emotion, &paper, sizeof paper, error));
        mf_effect_def effect;
        mf_effect_def_init(&effect, sizeof effect);
        effect.color = paper.color;
        effect.speed = factors[emotion].speed;
        effect.view_radius = factors[emotion].view_radius;
        effect.view_angle = factors[emotion].view_angle;
        effect.reaction = factors[emotion].reaction;
        GAME_TRY(mf_group_set_effect(world, group, emotion, &effect, error));
    }
    return MF_OK;
}

/* Gives one guard an emotion in place of any other. */
static mf_status overwhelm(const left_alone *l, mf_agent_id guard, mf_emotion emotion,
                           mf_error *error)
{
    mf_stimulus_def stimulus;
    mf_stimulus_def_init(&stimulus, sizeof stimulus);
    stimulus.agent = guard;
    stimulus.source = l->game.player.id;
    for (uint32_t score = 0; score < MF_SCORE_COUNT; score++)
        stimulus.amounts[score] = score == mf_score_of(emotion) ? 90 : -100;
    return mf_world_stimulate(l->game.world, &stimulus, error);
}

void alone_feel_blow(left_alone *l, mf_agent_id guard)
{
    l->striker = guard;
    l->gloating_ticks = GLOATING_TICKS;
}

static bool loses_heart(const mf_agent_state *guard)
{
    float anger = guard->scores[MF_SCORE_ANGER];
    return guard->emotion == MF_ANGER && guard->state == MF_STATE_HUNT && anger < LOSING_HEART &&
           anger > guard->scores[MF_SCORE_DISTRESS];
}

mf_status alone_update_emotions(left_alone *l, mf_error *error)
{
    /* The joy of a blow is renewed for a while, because the player is still in sight. */
    bool renews_joy = l->gloating_ticks > 0 && l->gloating_ticks % RENEWAL_TICKS == 0;
    l->gloating_ticks -= l->gloating_ticks > 0;
    for (int g = 0; g < l->guard_count; g++) {
        const mf_agent_state *guard = &l->guard_states[g];
        if (renews_joy && guard->id == l->striker)
            GAME_TRY(overwhelm(l, guard->id, MF_JOY, error));
        else if (loses_heart(guard))
            GAME_TRY(overwhelm(l, guard->id, MF_DISTRESS, error));
    }
    return MF_OK;
}

mf_status alone_feel_noise(const left_alone *l, const float place[2], mf_error *error)
{
    mf_stimulus_def stimulus;
    mf_stimulus_def_init(&stimulus, sizeof stimulus);
    memcpy(stimulus.position, place, sizeof stimulus.position);
    stimulus.radius = ALONE_STARTLING;
    stimulus.falloff = 0.2F;
    stimulus.source = l->game.player.id;
    memcpy(stimulus.amounts, (const float[]){-100, -100, 100, -100}, sizeof stimulus.amounts);
    return mf_world_stimulate(l->game.world, &stimulus, error);
}
