/* Plays one tick of Left Alone: the blows, the rooms entered and the objectives. */
#include "app/games/left_alone/rules.h"

#define ROOM_SCORE 50
#define OBJECTIVE_SCORE 200
#define LIFE_SCORE 300

static void update_room(left_alone *l)
{
    l->room = house_room_at(&l->level->plan, l->game.player.position);
    l->game.score += l->rooms_entered >> l->room & 1 ? 0 : ROOM_SCORE;
    l->rooms_entered |= 1U << l->room;
}

mf_status left_alone_start(left_alone *l, mf_world_def machine, int level, mf_error *error)
{
    *l =
        (left_alone){.game = {.level = level, .lives = ALONE_LIVES}, .level = &alone_levels[level]};
    GAME_TRY(game_begin(&l->game, machine, (const float[]){HOUSE_WIDTH, HOUSE_HEIGHT},
                        l->level->start, ALONE_RUNNING, error));
    GAME_TRY(house_build(&l->game, &l->level->plan, error));
    update_room(l);
    return alone_guards_add(l, error);
}

/* Completing an objective makes a noise, which frightens the guards nearby and brings the others.
 */
static mf_status update_objective(left_alone *l, mf_error *error)
{
    game *g = &l->game;
    const float *place = l->level->objectives[l->objective].place;
    bool is_near = game_distance_squared(place, g->player.position) < ALONE_NEAR * ALONE_NEAR &&
                   house_room_at(&l->level->plan, place) == l->room;
    l->dwell_ticks = is_near ? l->dwell_ticks + 1 : 0;
    if (l->dwell_ticks < ALONE_DWELL_TICKS || g->outcome != GAME_PLAYING)
        return MF_OK;
    l->dwell_ticks = 0;
    g->score += OBJECTIVE_SCORE;
    if (++l->objective == ALONE_OBJECTIVES) {
        g->score += LIFE_SCORE * g->lives;
        game_end(g, GAME_WON);
        return MF_OK;
    }
    game_play_cue(g, CUE_CHIME);
    GAME_TRY(alone_feel_noise(l, place, error));
    return alone_guards_alert(l, place, error);
}

mf_status left_alone_step(left_alone *l, const game_input *input, mf_error *error)
{
    game *g = &l->game;
    if (g->outcome != GAME_PLAYING)
        return MF_OK;
    GAME_TRY(game_step(g, input->move, input->creeps ? ALONE_CREEPING : 1, error));
    for (mf_event e; mf_world_poll_events(g->world, &e, 1, sizeof e);) {
        if (e.type == MF_EVENT_SPOTTED)
            game_play_cue(g, CUE_ALARM);
        if (e.type == MF_EVENT_ATTACKED && game_hurt(g))
            alone_feel_blow(l, e.agent);
    }
    update_room(l);
    GAME_TRY(alone_guards_update(l, error));
    GAME_TRY(alone_update_emotions(l, error));
    return update_objective(l, error);
}
