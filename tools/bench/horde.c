#include "bench/horde.h"

#include "base/error.h"
#include "moodflock/moodflock.h"

#include <math.h>

#define PLAYER 0U
#define PLAYER_SPEED 100.0
#define AGENTS_PER_BOX (5000.0 / 60)
#define BOX 60.0
#define TURNOVER 5U /* chasers in each tick */

double horde_side(uint32_t agents)
{
    return 200 + 37 * sqrt(agents);
}

mf_vec2 horde_loop_at(uint32_t agents, uint64_t tick)
{
    double radius = horde_side(agents) / 4;
    double angle = (double)tick / 60 * PLAYER_SPEED / radius;
    return (mf_vec2){(float)(radius * (2 + cos(angle))), (float)(radius * (2 + sin(angle)))};
}

/* The boxes leave the loop and the world's edges free. The player is heavy enough to push through.
 */
void horde_write_scene(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    (void)ticks;
    double side = horde_side(agents);
    mf_vec2 start = horde_loop_at(agents, 0);
    mf_text_print(
        scene,
        "\"emotion\": {\"predictor\": \"exact\"}, \"groups\": [\n"
        "{\"name\": \"player\", \"count\": 1, \"position\": [%.2f, %.2f], \"solid\": true, "
        "\"radius\": 10, \"mass\": 4, \"contacts\": true, \"view\": {\"radius\": 50}},\n"
        "{\"name\": \"horde\", \"count\": %u, \"solid\": true, \"radius\": %g, \"speed\": %g, "
        "\"view\": {\"radius\": 50}, \"task\": {\"kind\": \"seek\", \"agent\": "
        "0}}],\n\"obstacles\": [",
        (double)start.x, (double)start.y, agents, (double)HORDE_RADIUS, (double)HORDE_SPEED);
    for (uint32_t boxes = 0, n = 0; boxes + 0.5 < agents / AGENTS_PER_BOX; n++) {
        mf_vec2 at = workload_position(side - 3 * BOX, n);
        double from_middle =
            hypot((double)at.x + 1.5 * BOX - side / 2, (double)at.y + 1.5 * BOX - side / 2);
        if (fabs(from_middle - side / 4) < BOX)
            continue;
        mf_text_print(scene, "\n{\"rectangle\": [%.2f, %.2f, %g, %g]},", (double)at.x + BOX,
                      (double)at.y + BOX, BOX, BOX);
        boxes++;
    }
    mf_text_print(scene, "]");
}

static mf_status replace_chaser(mf_world *world, float side, uint64_t number, mf_error *error)
{
    MF_TRY(mf_agent_remove(world, (mf_agent_id)(1 + number), error));
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    spawn.group = 1;
    spawn.position[number % 2] =
        2 * HORDE_RADIUS + workload_position((double)(side - 4 * HORDE_RADIUS), number).x;
    spawn.position[1 - number % 2] = number % 4 < 2 ? 2 * HORDE_RADIUS : side - 2 * HORDE_RADIUS;
    return mf_agent_spawn(world, &spawn, NULL, error);
}

mf_status horde_play(mf_world *world, uint32_t agents, mf_error *error)
{
    uint64_t tick = mf_world_tick(world);
    mf_agent_state player;
    MF_TRY(mf_agent_get(world, PLAYER, &player, sizeof player, error));
    double middle = horde_side(agents) / 2;
    double round =
        atan2((double)player.position[1] - middle, (double)player.position[0] - middle) + 0.1;
    double heading = atan2(middle * (1 + sin(round) / 2) - (double)player.position[1],
                           middle * (1 + cos(round) / 2) - (double)player.position[0]);
    MF_TRY(mf_agent_drive(world, PLAYER, (float)(PLAYER_SPEED * cos(heading)),
                          (float)(PLAYER_SPEED * sin(heading)), error));

    mf_overlap_def swing = {sizeof swing,
                            MF_OVERLAP_CONE,
                            {player.position[0], player.position[1]},
                            .radius = 60,
                            .heading = (float)(heading * 180 / M_PI),
                            .angle = 90,
                            .groups = {1, MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP},
                            .except = PLAYER};
    mf_pose hit[64];
    uint32_t count = 0;
    MF_TRY(mf_world_overlap(world, &swing, hit, 64, sizeof *hit, &count, error));
    for (uint64_t n = 0; n < TURNOVER; n++)
        MF_TRY(replace_chaser(world, (float)(2 * middle), TURNOVER * tick + n, error));
    return MF_OK;
}
