/* Plays one tick of Left Alone: the guards, the rooms entered and the objectives. */
#include "app/games/left_alone/rules.h"

#include <string.h>

#define RESPAWN_TICKS 240 /* how long the house may be without a guard */
#define ROOM_SCORE 50
#define OBJECTIVE_SCORE 200
#define LIFE_SCORE 300

const alone_objective alone_objectives[ALONE_OBJECTIVES] = {
    {"Look at the photographs in Seuramoe Keu", {60, 510}},
    {"Count the nets over her bed", {895, 385}},
    {"Read the plans on the table in Seuramoe Likot", {860, 280}},
    {"Find the rencong in Anjong", {555, 28}},
    {"Look down the well", {1025, 72}},
    {"Leave by the main stairs", {1030, 670}},
};

static const float patrol_route[] = {435, 235, 435, 545, 200, 670, 960, 670,
                                     645, 545, 645, 235, 720, 120, 390, 120};

/* Adds a guard at the point of the patrol route that is farthest from the player. */
static mf_status add_guard(left_alone *l, mf_error *error)
{
    if (mf_world_agent_count(l->game.world) > ALONE_MAX_GUARDS)
        return MF_OK;
    const float *farthest = patrol_route;
    for (const float *place = patrol_route;
         place < patrol_route + sizeof patrol_route / sizeof *patrol_route; place += 2)
        if (game_distance_squared(place, l->game.player.position) >
            game_distance_squared(farthest, l->game.player.position))
            farthest = place;
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    spawn.group = l->guards;
    memcpy(spawn.position, farthest, sizeof spawn.position);
    l->unguarded_ticks = 0;
    return mf_agent_spawn(l->game.world, &spawn, NULL, error);
}

static mf_status add_guard_group(left_alone *l, mf_error *error)
{
    mf_group_def group;
    mf_group_def_init(&group, sizeof group);
    group.name = "guards";
    group.radius = 8;
    group.speed = 65;
    group.solid = true;
    group.view_radius = 190;
    group.view_angle = 100;
    group.personal_space = 0.15F;
    group.alignment = group.cohesion = 0;
    mf_task_def patrol;
    mf_task_def_init(&patrol, sizeof patrol);
    patrol.kind = MF_TASK_PATROL;
    patrol.points = patrol_route;
    patrol.point_count = sizeof patrol_route / sizeof *patrol_route / 2;
    patrol.pause = 0.5F;
    mf_guard_def guard;
    mf_guard_def_init(&guard, sizeof guard);
    guard.targets[0] = l->game.player.group;
    guard.hearing = ALONE_HEARING;
    guard.reach = 4;
    guard.sprint = 1.5F;
    guard.patience = 10;
    guard.despawns = true;
    mf_colony_def colony;
    mf_colony_def_init(&colony, sizeof colony);

    mf_world *world = l->game.world;
    GAME_TRY(mf_group_add(world, &group, &l->guards, error));
    GAME_TRY(mf_group_set_task(world, l->guards, &patrol, error));
    GAME_TRY(mf_group_set_guard(world, l->guards, &guard, error));
    GAME_TRY(mf_group_set_colony(world, l->guards, &colony, error));
    return add_guard(l, error);
}

static void update_room_and_guards(left_alone *l)
{
    l->room = house_room_at(l->game.player.position);
    l->game.score += l->rooms_entered >> l->room & 1 ? 0 : ROOM_SCORE;
    l->rooms_entered |= 1U << l->room;
    mf_agent_state all[ALONE_MAX_GUARDS + 1];
    uint32_t count = mf_world_read_agents(l->game.world, all, ALONE_MAX_GUARDS + 1, sizeof *all);
    l->guard_count = 0;
    for (uint32_t i = 0; i < count && l->guard_count < ALONE_MAX_GUARDS; i++)
        if (all[i].group == l->guards)
            l->guard_states[l->guard_count++] = all[i];
}

mf_status left_alone_start(left_alone *l, mf_world_def machine, mf_error *error)
{
    *l = (left_alone){.game.lives = ALONE_LIVES};
    GAME_TRY(game_begin(&l->game, machine, (const float[]){HOUSE_WIDTH, HOUSE_HEIGHT},
                        (const float[]){980, 670}, ALONE_RUNNING, error));
    GAME_TRY(house_build(&l->game, error));
    GAME_TRY(add_guard_group(l, error));
    update_room_and_guards(l);
    return MF_OK;
}

/* Completing an objective makes a noise that alerts the guards, and brings one more of them. */
static mf_status update_objective(left_alone *l, mf_error *error)
{
    game *g = &l->game;
    const float *place = alone_objectives[l->objective].place;
    bool is_near = game_distance_squared(place, g->player.position) < ALONE_NEAR * ALONE_NEAR &&
                   house_room_at(place) == l->room;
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
    GAME_TRY(mf_group_alert(g->world, l->guards, place[0], place[1], error));
    return add_guard(l, error);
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
        if (e.type == MF_EVENT_ATTACKED)
            game_hurt(g);
    }
    update_room_and_guards(l);
    if (l->guard_count == 0 && ++l->unguarded_ticks >= RESPAWN_TICKS)
        GAME_TRY(add_guard(l, error));
    return update_objective(l, error);
}
