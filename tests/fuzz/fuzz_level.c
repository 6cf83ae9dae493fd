/* An input is a map, then a tileset and a template if it has them, with a `|` between two. */
#include "files.h"
#include "moodflock/scene.h"
#include "worlds.h"

#define SCENE(keys) "{\"groups\": [{\"count\": 3}], \"map\": {\"file\": \"level\", " keys "}}"

static void split_into_files(const char *text, size_t size)
{
    for (struct fake_file *f = fake_files; f < fake_files + MF_COUNT_OF(fake_files); f++) {
        const char *bar = memchr(text, '|', size);
        f->bytes = text;
        f->size = bar ? (size_t)(bar - text) : size;
        size_t used = bar ? f->size + 1 : size;
        text += used;
        size -= used;
    }
}

static void read_warning(const char *message, void *context)
{
    (void)context;
    require(message[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    split_into_files((const char *)data, size);
    const char *text = size > 0 && (data[0] == '<' || data[0] == '{')
                           ? SCENE("\"walls\": \"W\"")
                           : SCENE("\"legend\": {\"S\": {\"speed\": 0.5}}");
    mf_world_def machine = small_machine();
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    def.world = &machine;
    def.predictor = "exact";
    def.warn = read_warning;

    mf_error error = {0};
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    require(mf_scene_parse(text, strlen(text), "fuzz", &scene, &error) == MF_OK);
    if (worked(mf_scene_build(scene, &def, &world, &error), &error))
        run(world);
    mf_world_destroy(world);
    mf_scene_destroy(scene);
    return 0;
}
