/* The part of worlds.h that needs more than the core. */
#include "harness/worlds.h"
#include "moodflock/model.h"

#include <inttypes.h>
#include <stdio.h>

/* Most scenes use the bundled SVM, which is worth loading only once. */
static mf_status load_once(const char *path, mf_predictor *predictor, void *context,
                           mf_error *error)
{
    static mf_predictor svm;
    if (!strstr(path, "/emotion.svm"))
        return mf_predictor_load(path, predictor, context, error);
    mf_status status = svm.classes[0] ? MF_OK : mf_predictor_load(path, &svm, context, error);
    *predictor = svm;
    return status;
}

mf_status build_scene(const char *text, mf_world **world)
{
    mf_scene *scene = NULL;
    mf_status status = mf_scene_parse(text, strlen(text), "test.json", &scene, &fault);
    if (status == MF_OK)
        status = build_world(scene, world);
    mf_scene_destroy(scene);
    return status;
}

mf_status build_world(const mf_scene *scene, mf_world **world)
{
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    def.load_predictor = load_once;
    def.load_classifier = mf_classifier_load;
    return mf_scene_build(scene, &def, world, &fault);
}

mf_world *world_from(const char *text)
{
    mf_world *world = NULL;
    assert_ok(build_scene(text, &world));
    return world;
}

mf_world *bundled_world(const char *name, uint64_t seed, const char *const *changes)
{
    char text[24];
    (void)snprintf(text, sizeof text, "%" PRIu64, seed);
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    assert_ok(mf_scene_read(name, &scene, &fault));
    assert_ok(mf_scene_set(scene, "seed", text, &fault));
    for (; changes && *changes; changes += 2)
        assert_ok(mf_scene_set(scene, changes[0], changes[1], &fault));
    assert_ok(build_world(scene, &world));
    mf_scene_destroy(scene);
    return world;
}

void requote(char *text)
{
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
}

mf_world *scene_of(const char *format, ...)
{
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_between(length, 0, sizeof text - 1);
    requote(text);
    return world_from(text);
}

mf_status try_scene_of(const char *text)
{
    char copy[8192];
    (void)snprintf(copy, sizeof copy, "%s", text);
    requote(copy);
    mf_world *world = NULL;
    mf_status status = build_scene(copy, &world);
    mf_world_destroy(world);
    return status;
}
