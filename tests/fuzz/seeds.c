/* Writes snapshots or replays of busy worlds into the current folder, for a fuzzer to start from.
 */
#include "harness/host.h"
#include "harness/skirmish.h"
#include "moodflock/scene.h"

#include <stdio.h>

static void save(mf_world *world, bool replays, uint32_t number)
{
    char path[16];
    (void)snprintf(path, sizeof path, "seed%u", number);
    assert_ok(replays ? mf_world_save_recording_file(world, path, &fault)
                      : mf_world_save_file(world, path, &fault));
    mf_world_destroy(world);
}

int main(int argc, char **argv)
{
    bool replays = argc > 1 && strcmp(argv[1], "replay") == 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        mf_world *world = world_to_meddle_with(default_world());
        rng d = {seed};
        if (replays)
            assert_ok(mf_world_start_recording(world, &fault));
        for (uint32_t call = 0; replays && call < 4 * seed; call++)
            meddle(world, &d);
        meddle_and_step(world, &d, replays ? 10 : 3 * (int)seed);
        save(world, replays, seed);
    }
    for (uint32_t ticks = 80; ticks <= (replays ? 160 : 800); ticks += 80) {
        mf_world_def def = skirmish_field(default_world());
        mf_world *world = NULL;
        assert_ok(mf_world_create(&def, &world, &fault));
        if (replays)
            assert_ok(mf_world_start_recording(world, &fault));
        start_skirmish(world);
        skirmish_until(world, ticks);
        save(world, replays, ticks);
    }
    return 0;
}
