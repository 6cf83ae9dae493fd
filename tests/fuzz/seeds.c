/* Writes snapshots or replays of busy worlds into the current folder, for a fuzzer to start from.
 */
#include "harness/host.h"
#include "moodflock/scene.h"

#include <stdio.h>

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
        char path[16];
        (void)snprintf(path, sizeof path, "seed%u", seed);
        assert_ok(replays ? mf_world_save_recording_file(world, path, &fault)
                          : mf_world_save_file(world, path, &fault));
        mf_world_destroy(world);
    }
    return 0;
}
