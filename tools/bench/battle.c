#include "bench/battle.h"

#include "base/error.h"
#include "base/random.h"
#include "moodflock/moodflock.h"

#define SQUAD 100U
#define FRONT 190.0 /* the length of the line that each squad has */
#define DEPTH 150.0
#define GAP 120.0 /* between the armies at the start */
#define ATTACKS_PER_KILL 5U

static uint32_t squads_of_side(uint32_t agents)
{
    return (agents + 2 * SQUAD - 1) / (2 * SQUAD);
}

double battle_side(uint32_t agents)
{
    return 800 + FRONT * squads_of_side(agents);
}

void battle_write_scene(mf_text *scene, uint32_t agents, uint64_t ticks)
{
    (void)ticks;
    static const char *const names[] = {"blue", "red"};
    double middle = battle_side(agents) / 2;
    uint32_t squads = squads_of_side(agents);
    const double starts[] = {middle - GAP / 2 - DEPTH, middle + GAP / 2};
    const uint32_t counts[] = {agents / 2, agents - agents / 2};
    mf_text_print(
        scene, "\"emotion\": {\"predictor\": \"exact\", \"scores\": \"dynamic\"}, \"groups\": [");
    for (uint32_t side = 0; side < 2; side++)
        mf_text_print(
            scene,
            "\n{\"name\": \"%s\", \"solid\": true, \"speed\": 50, \"view\": {\"radius\": 50}, "
            "\"attitudes\": {\"%s\": -1}, \"guard\": {\"spawn_time\": 0, \"harm\": 0.02}, "
            "\"count\": %u, \"area\": [%.0f, 400, %g, %.0f], \"heading\": %u, \"effects\": "
            "{\"anger\": {\"speed\": 1, \"reaction\": \"none\"}}},",
            names[side], names[1 - side], counts[side], starts[side], DEPTH, FRONT * squads,
            180 * side);
    mf_text_print(scene, "],\n\"squads\": [");
    for (uint32_t side = 0; side < 2; side++)
        for (uint32_t n = 0; n < squads; n++)
            mf_text_print(scene,
                          "\n{\"area\": [%.0f, %.0f, %g, %g], \"formation\": {\"shape\": "
                          "\"block\", \"spacing\": 16}, "
                          "\"task\": {\"kind\": \"arrive\", \"position\": [%.0f, %.0f]}},",
                          starts[side], 400 + FRONT * n, DEPTH, FRONT, starts[1 - side] + DEPTH / 2,
                          400 + FRONT * (n + 0.5));
    mf_text_print(scene, "]");
}

mf_status battle_play(mf_world *world, uint32_t agents, mf_error *error)
{
    (void)agents;
    mf_world_select_events(world, MF_EVENT_BIT(MF_EVENT_ATTACKED));
    for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
        mf_agent_state victim;
        if (mf_mix(e.tick, e.agent) % ATTACKS_PER_KILL == 0 &&
            mf_agent_get(world, e.other, &victim, sizeof victim, NULL) == MF_OK)
            MF_TRY(mf_agent_remove(world, e.other, error));
    }
    return MF_OK;
}
