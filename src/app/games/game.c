/* The rules that both games share: the player, its lives and the end of a round. */
#include "app/games/game.h"

#include <string.h>

#define SAFE_TICKS 90

mf_status game_begin(game *g, mf_world_def machine, const float size[2], const float start[2],
                     float speed, mf_error *error)
{
    g->speed = speed;
    memcpy(machine.size, size, sizeof machine.size);
    machine.edges = MF_EDGES_WALLS;
    machine.score_mode = MF_SCORES_DYNAMIC;
    GAME_TRY(mf_world_create(&machine, &g->world, error));

    mf_group_def group;
    mf_group_def_init(&group, sizeof group);
    group.name = "player";
    group.radius = 8;
    group.speed = speed;
    group.susceptibility = 0;
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    memcpy(spawn.position, start, sizeof spawn.position);
    spawn.heading = 270;
    mf_agent_id player = 0;
    GAME_TRY(mf_group_add(g->world, &group, &spawn.group, error));
    GAME_TRY(mf_agent_spawn(g->world, &spawn, &player, error));
    return mf_agent_get(g->world, player, &g->player, sizeof g->player, error);
}

mf_status game_step(game *g, const float move[2], float throttle, mf_error *error)
{
    float speed = g->speed * throttle;
    GAME_TRY(mf_agent_drive(g->world, g->player.id, move[0] * speed, move[1] * speed, error));
    GAME_TRY(mf_world_step(g->world, error));
    g->safe_ticks -= g->safe_ticks > 0;
    return mf_agent_get(g->world, g->player.id, &g->player, sizeof g->player, error);
}

void game_play_cue(game *g, game_cue cue)
{
    g->cues |= 1U << cue;
}

bool game_hurt(game *g)
{
    if (g->safe_ticks > 0 || g->outcome != GAME_PLAYING)
        return false;
    g->safe_ticks = SAFE_TICKS;
    game_play_cue(g, CUE_HURT);
    if (--g->lives == 0)
        game_end(g, GAME_LOST);
    return true;
}

void game_end(game *g, game_outcome outcome)
{
    g->outcome = outcome;
    game_play_cue(g, outcome == GAME_WON ? CUE_WIN : CUE_LOSE);
}

int game_next_level(const game *g)
{
    return g->outcome == GAME_WON && g->level + 1 < GAME_LEVELS ? g->level + 1 : g->level;
}

mf_status game_add_obstacle(game *g, mf_shape shape, const float *points, float radius,
                            int32_t stops, int32_t hides, mf_error *error)
{
    mf_obstacle_def def;
    mf_obstacle_def_init(&def, sizeof def);
    def.shape = shape;
    def.points = points;
    def.point_count = shape == MF_SHAPE_CIRCLE ? 1 : 2;
    def.radius = radius;
    def.stops = stops;
    def.hides = hides;
    return mf_obstacle_add(g->world, &def, NULL, error);
}

float game_distance_squared(const float a[2], const float b[2])
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
}
