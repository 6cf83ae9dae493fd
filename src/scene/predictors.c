/* Finds and loads the predictors that a scene names, and assigns them to the world and groups. */
#include "scene/document.h"
#include "scene/keys.h"
#include "support/bundle.h"
#include "support/input.h"

#include <string.h>

static mf_status load_baked(const char *path, mf_predictor *predictor, mf_error *error)
{
    mf_text bytes;
    MF_TRY(mf_read_file(path, MF_MAX_DATA_SIZE, &bytes, error));
    mf_status status = mf_predictor_decode(bytes.bytes, bytes.size, predictor, error);
    mf_text_free(&bytes);
    if (status != MF_OK)
        mf_error_append(error, " (an SVM or a network needs mf_scene_build_def.load_predictor)");
    return mf_prefix_failure(status, mf_input_name(path), error);
}

mf_text mf_path_beside(const char *scene, const char *name)
{
    const char *slash = name[0] != '/' ? strrchr(scene, '/') : NULL;
    size_t start = slash ? (size_t)(slash - scene) + 1 : 0;
    bool is_dash = !slash && strcmp(name, "-") == 0; /* which must not mean standard input here */
    mf_text path = {0};
    mf_text_print(&path, "%.*s%s%s", (int)start, scene, is_dash ? "./" : "", name);

    /* Backslashes become slashes, so that a scene written on Windows runs anywhere. */
    for (size_t i = start; i < path.size; i++)
        if (path.bytes[i] == '\\')
            path.bytes[i] = '/';
    return path;
}

/* A file's name is relative to the scene, or to the current folder if `scene` is NULL. */
static mf_status locate(const char *name, const mf_scene *scene, mf_text *path, mf_error *error)
{
    if (!scene)
        return mf_locate_model(name, name, path, error);
    mf_text file = mf_path_beside(scene->path, name);
    mf_status status =
        file.failed ? MF_FAIL_MEMORY(error) : mf_locate_model(name, file.bytes, path, error);
    mf_text_free(&file);
    return status;
}

/* `name` is NULL where the scene names none, which always means the bundled SVM. */
static mf_status load_predictor_by_name(const char *name, const mf_scene *scene,
                                        const mf_scene_build_def *def, mf_predictor *predictor,
                                        mf_error *error)
{
    mf_text path = {0};
    mf_status status = name ? locate(name, scene, &path, error)
                            : mf_bundle_path(mf_bundled_model("svm"), &path, error);
    if (status == MF_OK && name && strcmp(name, "exact") == 0) {
        mf_predictor_exact(predictor);
    } else if (status == MF_OK) {
        status = def->load_predictor
                     ? def->load_predictor(path.bytes, predictor, def->context, error)
                     : load_baked(path.bytes, predictor, error);
        if (status == MF_ERROR_NOT_FOUND)
            mf_error_append(error, "; a predictor is svm, nn, exact or a model file");
    }
    mf_text_free(&path);
    return status;
}

static mf_status load_named_predictors(const mf_scene *scene, const mf_scene_build_def *def,
                                       mf_world *world, mf_error *error)
{
    mf_predictor predictor;
    const char *loaded = mf_string_at(json_object_get(scene->root, "emotion"), "predictor", NULL);
    mf_status status = load_predictor_by_name(loaded, scene, def, &predictor, error);
    MF_TRY(mf_prefix_failure(status, "emotion.predictor", error));
    MF_TRY(mf_world_set_predictor(world, &predictor, error));

    const json_t *groups = json_object_get(scene->root, "groups");
    for (mf_group_id g = 0; g < json_array_size(groups); g++) {
        const json_t *group = json_array_get(groups, g);
        const char *name = mf_string_at(group, "predictor", NULL);
        if (!name)
            continue;
        if (!loaded || strcmp(name, loaded) != 0)
            status = load_predictor_by_name(name, scene, def, &predictor, error);
        MF_TRY(mf_prefix_item(mf_prefix_failure(status, "predictor", error), "groups", g, group,
                              error));
        loaded = name;
        MF_TRY(mf_group_set_predictor(world, g, &predictor, error));
    }
    return MF_OK;
}

mf_status mf_load_predictors(const mf_scene *scene, const mf_scene_build_def *def, mf_world *world,
                             mf_error *error)
{
    if (!def->predictor)
        return mf_prefix_failure(load_named_predictors(scene, def, world, error), scene->path,
                                 error);
    mf_predictor predictor;
    MF_TRY(load_predictor_by_name(def->predictor, NULL, def, &predictor, error));
    return mf_world_set_predictor(world, &predictor, error);
}
