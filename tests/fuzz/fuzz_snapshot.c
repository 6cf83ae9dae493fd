#include "worlds.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = stamped(data, size);
    mf_world_def machine = small_machine();
    mf_error error = {0};
    mf_world *world = NULL;
    if (worked(mf_world_load(&machine, bytes, size, &world, &error), &error)) {
        inspect(world);
        run(world);
        worked(mf_world_restore(world, bytes, size, &error), &error);
    }
    mf_world_destroy(world);
    free(bytes);
    return 0;
}
