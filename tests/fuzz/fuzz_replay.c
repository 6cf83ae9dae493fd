#include "worlds.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = stamped(data, size);
    mf_world_def machine = small_machine();
    mf_error error = {0};
    mf_replay *replay = NULL;
    bool goes_on = worked(mf_replay_open(&machine, bytes, size, &replay, &error), &error);
    mf_world *world = mf_replay_world(replay);
    for (int tick = 0;
         tick < 12 && goes_on &&
         mf_world_agent_count(world) + mf_world_scheduled_agent_count(world) <= MAX_AGENTS;
         tick++)
        goes_on = worked(mf_replay_step(replay, &error), &error);
    inspect(world);
    mf_replay_destroy(replay);
    free(bytes);
    return 0;
}
