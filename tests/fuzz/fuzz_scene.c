#include "files.h"
#include "moodflock/scene.h"
#include "worlds.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mf_world_def machine = small_machine();
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    def.world = &machine;
    def.predictor = "exact";

    mf_error error = {0};
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    if (worked(mf_scene_parse((const char *)data, size, "fuzz", &scene, &error), &error) &&
        worked(mf_scene_build(scene, &def, &world, &error), &error))
        run(world);
    mf_world_destroy(world);
    mf_scene_destroy(scene);
    return 0;
}
