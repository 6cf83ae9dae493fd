/* Records an agent's story as the world steps, and rebuilds it from the checkpoints. */
#include "app/workbench/model/story.h"

#include <math.h>
#include <string.h>

#define JUMP 10.0F /* a score that rises by this much in one tick has jumped */

static void add_change(story *s, story_change change)
{
    if (s->change_count == STORY_CHANGES)
        memmove(s->changes, s->changes + 1, --s->change_count * sizeof change);
    s->changes[s->change_count++] = change;
}

static void note_change(story *s, const mf_agent_state *now, uint32_t score_count)
{
    uint32_t risen = 0;
    for (uint32_t i = 1; i < score_count; i++)
        if (now->all_scores[i] - s->last.all_scores[i] >
            now->all_scores[risen] - s->last.all_scores[risen])
            risen = i;
    float rise = now->all_scores[risen] - s->last.all_scores[risen];
    story_change change = {s->next_tick, now->emotion, true, now->cause, now->cause_agent};
    if (now->emotion != s->last.emotion) {
        add_change(s, change);
    } else if (now->cause != MF_CAUSE_NONE &&
               (rise >= JUMP || (rise > 0 && now->cause != s->last.cause))) {
        change.emotion = mf_emotion_of_score(risen);
        change.is_shown = false;
        add_change(s, change);
    }
}

void story_follow(story *s, mf_world *world)
{
    if (!s->is_begun || mf_world_tick(world) != s->next_tick)
        return;
    mf_agent_state now = {.id = MF_NO_AGENT};
    bool exists = mf_agent_get(world, s->agent, &now, sizeof now, NULL) == MF_OK;
    if (exists && s->last.id == s->agent)
        note_change(s, &now, mf_world_score_count(world));
    for (size_t i = 0; i < MF_MAX_EMOTIONS; i++)
        s->scores[s->next_tick % STORY_TICKS][i] = exists ? now.all_scores[i] : NAN;
    s->last = now;
    s->next_tick++;
    if (s->next_tick - s->first_tick > STORY_TICKS)
        s->first_tick++;
}

static void begin(story *s, mf_agent_id agent, mf_world *world)
{
    s->is_begun = true;
    s->agent = agent;
    s->first_tick = s->next_tick = mf_world_tick(world);
    s->last.id = MF_NO_AGENT;
    s->change_count = 0;
    story_follow(s, world);
}

/* Returns whether the story has reached `tick`. */
static bool repeat_run(story *s, mf_agent_id agent, const history *h, const checkpoint *from,
                       uint64_t tick)
{
    mf_world *copy = NULL;
    bool is_sound = mf_world_load(NULL, from->bytes, from->size, &copy, NULL) == MF_OK;
    if (is_sound)
        begin(s, agent, copy);
    while (is_sound && mf_world_tick(copy) < tick) {
        is_sound = mf_world_step(copy, NULL) == MF_OK;
        mf_world_clear_events(copy);
        const checkpoint *c = history_find(h, mf_world_tick(copy));
        if (is_sound && c->tick == mf_world_tick(copy) && c->has_changes)
            is_sound = mf_world_restore(copy, c->bytes, c->size, NULL) == MF_OK;
        story_follow(s, copy);
    }
    mf_world_destroy(copy);
    return is_sound;
}

void story_catch_up(story *s, mf_agent_id agent, mf_world *world, const history *h, uint64_t ticks)
{
    uint64_t tick = mf_world_tick(world);
    if (s->is_begun && s->agent == agent && tick >= s->first_tick && tick < s->next_tick)
        return;
    ticks = ticks < STORY_TICKS ? ticks : STORY_TICKS;
    const checkpoint *from = history_find(h, tick > ticks ? tick - ticks : 0);
    from = from || h->count == 0 ? from : h->at;
    if (!from || from->tick > tick || !repeat_run(s, agent, h, from, tick))
        begin(s, agent, world);
}

void story_cut(story *s, uint64_t tick)
{
    if (s->next_tick > tick + 1)
        s->is_begun = false;
}
