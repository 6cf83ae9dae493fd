/* Generates the scene text of each workload. */
#include "bench/workloads.h"

#include "base/compiler.h"
#include "base/random.h"
#include "bench/battle.h"
#include "bench/horde.h"
#include "bench/learned.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define MANY 100000U
#define WITHIN_VIEW 20.0
#define BIRDS "\"groups\": [{\"name\": \"birds\", \"count\": %u, \"view\": {\"radius\": 50"
#define EXACT "\"emotion\": {\"predictor\": \"exact\"}, "
#define AGENTS_PER_OBSTACLE 100U
#define AGENTS_PER_STIMULUS 2000U
#define METERS 0.06 /* in a unit, so that a pedestrian's view of 3 holds as many as one of 50 */

double workload_side(uint32_t agents)
{
    return WORKLOAD_VIEW * sqrt(M_PI * agents / WITHIN_VIEW);
}

mf_vec2 workload_position(double side, uint64_t n)
{
    return (mf_vec2){(float)(0.999 * side) * mf_random_unit(mf_mix(n, 1)),
                     (float)(0.999 * side) * mf_random_unit(mf_mix(n, 2))};
}

mf_vec2 workload_goal(double side, uint32_t group)
{
    return workload_position(side, (uint64_t)1 << 32 | group);
}

static void write_position(mf_text *scene, mf_vec2 at)
{
    mf_text_print(scene, "[%.2f, %.2f]", (double)at.x, (double)at.y);
}

static void write_flock(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    (void)ticks;
    mf_text_print(scene, EXACT BIRDS "}}]", agents);
}

/* Sixteen zones in a lattice cover a quarter of the area. */
static void write_emotion(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    (void)ticks;
    double pitch = workload_side(agents) / 4;
    mf_text_print(scene, BIRDS "}}],\n\"zones\": [", agents);
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            mf_text_print(scene, "\n{\"position\": [%.2f, %.2f], \"radius\": %.2f},",
                          (column + 0.5) * pitch, (row + 0.5) * pitch, pitch * sqrt(0.25 / M_PI));
    mf_text_print(scene, "]");
}

/* Scattered stimuli cause fear, which spreads to every agent within the first second. */
static void write_contagion(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    (void)ticks;
    mf_text_print(scene, "\"emotion\": {\"scores\": \"dynamic\"}, " BIRDS "}}],\n\"script\": [",
                  agents);
    for (uint32_t n = 0; n <= agents / AGENTS_PER_STIMULUS; n++) {
        mf_text_print(scene, "\n{\"tick\": 0, \"stimulus\": {\"radius\": 40, \"position\": ");
        write_position(scene, workload_position(workload_side(agents), n));
        mf_text_print(scene, "}},");
    }
    mf_text_print(scene, "]");
}

static void write_post(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    write_flock(scene, agents, ticks);
    mf_text_print(scene, ",\n\"obstacles\": [{\"radius\": 15, \"circle\": [20, 20]}]");
}

static void write_solid(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    (void)ticks;
    mf_text_print(scene,
                  EXACT BIRDS "}}, {\"count\": 1, \"solid\": true, \"view\": {\"radius\": 50}}]",
                  agents - 1);
}

static void write_tower(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    (void)ticks;
    mf_text_print(scene, EXACT BIRDS "}}, {\"count\": 1, \"view\": {\"radius\": 900}}]",
                  agents - 1);
}

static void write_bodies(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    (void)ticks;
    mf_text_print(scene, EXACT "\"groups\": [");
    for (uint32_t g = 0; g < WORKLOAD_GOALS; g++) {
        mf_text_print(scene,
                      "\n{\"count\": %u, \"solid\": true, \"view\": {\"radius\": 50}, \"goal\": "
                      "{\"position\": ",
                      (agents + g) / WORKLOAD_GOALS);
        write_position(scene, workload_goal(workload_side(agents), g));
        mf_text_print(scene, "}},");
    }
    mf_text_print(scene, "]");
}

/* Obstacles alternate between circles and rectangles, and a door toggles every half second. */
static void write_obstacles(mf_text *scene, uint32_t agents, uint64_t ticks, double scale)
{
    double side = workload_side(agents) * scale;
    mf_text_print(scene, ",\n\"obstacles\": [{\"name\": \"door\", \"wall\": [[0, 0], [0, %.2f]]},",
                  fmin(side / 2, 100 * scale));
    for (uint32_t n = 1; n < agents / AGENTS_PER_OBSTACLE; n++) {
        if (n % 2)
            mf_text_print(scene, "\n{\"radius\": %g, \"circle\": [0, 0], \"offset\": ", 15 * scale);
        else
            mf_text_print(scene, "\n{\"rectangle\": [0, 0, %g, %g], \"offset\": ", 40 * scale,
                          20 * scale);
        write_position(scene, workload_position(side, n));
        mf_text_print(scene, "},");
    }
    mf_text_print(scene, "],\n\"script\": [");
    for (uint64_t tick = 30; tick <= ticks && tick <= 36000; tick += 30)
        mf_text_print(scene,
                      "\n{\"tick\": %" PRIu64 ", \"set\": \"obstacles.door.open\", \"to\": %s},",
                      tick, tick % 60 ? "true" : "false");
    mf_text_print(scene, "]");
}

static void write_crowd(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    write_bodies(scene, agents, ticks);
    write_obstacles(scene, agents, ticks, 1);
}

static double side_in_meters(uint32_t agents)
{
    return fmax(workload_side(agents) * METERS, 4);
}

/* The crowd's level in meters, with an exit in place of each goal. Each agent chooses among all. */
static void write_pedestrians(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    mf_text_print(scene, EXACT "\"exits\": [");
    for (uint32_t e = 0; e < WORKLOAD_GOALS; e++) {
        mf_vec2 goal = workload_goal(side_in_meters(agents) - 2, e);
        mf_text_print(scene, "\n{\"name\": \"%u\", \"rectangle\": [%.2f, %.2f, 2, 2]},", e,
                      (double)goal.x, (double)goal.y);
    }
    mf_text_print(
        scene, "],\n\"groups\": [{\"preset\": \"pedestrian\", \"count\": %u, \"exits\": [", agents);
    for (uint32_t e = 0; e < WORKLOAD_GOALS; e++)
        mf_text_print(scene, "\"%u\", ", e);
    mf_text_print(scene, "]}]");
    write_obstacles(scene, agents, ticks, METERS);
}

static void write_clump(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    (void)ticks;
    double width = fmin(WORKLOAD_VIEW / sqrt(2), workload_side(agents) / 2);
    mf_text_print(scene,
                  EXACT BIRDS ", \"max_neighbors\": 7}, \"area\": [%.2f, %.2f, %.2f, %.2f]}]",
                  agents, workload_side(agents) / 3, workload_side(agents) / 3, width, width);
}

const workload *workload_find(const char *name)
{
    static const workload workloads[] = {
        {"flock", MANY, 30, .write_keys = write_flock},
        {"post", MANY, 30, .write_keys = write_post},
        {"solid", MANY, 30, .write_keys = write_solid},
        {"tower", MANY, 30, .write_keys = write_tower},
        {"emotion", MANY, 240, .write_keys = write_emotion},
        {"learned", MANY, 240, .write_keys = write_flock, .prepare = learned_prepare},
        {"contagion", MANY, 120, .write_keys = write_contagion},
        {"bodies", MANY, 120, .write_keys = write_bodies, .has_push_apart = true},
        {"crowd", MANY, 120, .write_keys = write_crowd},
        {"pedestrians", 10000, 120, write_pedestrians, .side = side_in_meters},
        {"horde", 5000, 600, horde_write_scene, horde_play, horde_side, .has_push_apart = true},
        {"battle", 4000, 900, battle_write_scene, battle_play, .side = battle_side},
        {"clump", MANY, 30, .write_keys = write_clump},
    };
    for (size_t i = 0; i < MF_COUNT_OF(workloads); i++)
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    return NULL;
}

void workload_write_scene(const workload *load, uint32_t agents, uint64_t ticks, mf_text *scene)
{
    double side = load->side ? load->side(agents) : workload_side(agents);
    mf_text_print(scene, "{\"world\": {\"size\": [%.2f, %.2f]%s},\n", side, side,
                  load->play ? ", \"edges\": \"walls\"" : "");
    load->write_keys(scene, agents, ticks);
    mf_text_print(scene, "}\n");
}
