/* Finds and loads the predictors that a scene names, and assigns them to the world and groups. */
#include "base/classifier_format.h"
#include "base/memory.h"
#include "scene/document.h"
#include "scene/keys.h"
#include "support/bundle.h"
#include "support/input.h"
#include "support/paths.h"

#include <string.h>

/* A model as a world takes it: a classifier if there is one, and else the table. */
typedef struct model {
    mf_predictor predictor;
    mf_classifier *classifier;
} model;

/* Reads a baked file of either kind. */
static mf_status load_baked(const char *path, model *loaded, mf_error *error)
{
    mf_text bytes;
    MF_TRY(mf_read_file(path, MF_MAX_DATA_SIZE, &bytes, error));
    bool is_classifier = strstr(bytes.bytes, MF_CLASSIFIER_MAGIC) != NULL;
    mf_status status =
        is_classifier ? mf_classifier_decode(bytes.bytes, bytes.size, &loaded->classifier, error)
                      : mf_predictor_decode(bytes.bytes, bytes.size, &loaded->predictor, error);
    mf_text_free(&bytes);
    if (status != MF_OK && !is_classifier)
        mf_error_append(error, " (an SVM or a network needs mf_scene_build_def.load_predictor, and "
                               "with inputs of its own also load_classifier)");
    return mf_prefix_failure(status, mf_input_name(path), error);
}

static mf_status load_file(const char *path, const mf_scene_build_def *def, model *loaded,
                           mf_error *error)
{
    mf_status status = def->load_predictor
                           ? def->load_predictor(path, &loaded->predictor, def->context, error)
                           : MF_ERROR_UNSUPPORTED;
    if (status != MF_ERROR_UNSUPPORTED)
        return status;
    return def->load_classifier
               ? def->load_classifier(path, &loaded->classifier, def->context, error)
               : load_baked(path, loaded, error);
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
static mf_status load_by_name(const char *name, const mf_scene *scene,
                              const mf_scene_build_def *def, model *loaded, mf_error *error)
{
    mf_classifier_destroy(loaded->classifier);
    loaded->classifier = NULL;
    mf_predictor_exact(&loaded->predictor);
    mf_text path = {0};
    mf_status status = name ? locate(name, scene, &path, error)
                            : mf_bundle_path(mf_bundled_model("svm"), &path, error);
    if (status == MF_OK && !(name && strcmp(name, "exact") == 0)) {
        status = load_file(path.bytes, def, loaded, error);
        if (status == MF_ERROR_NOT_FOUND)
            mf_error_append(error, "; a predictor is svm, nn, exact or a model file");
    }
    mf_text_free(&path);
    return status;
}

static mf_status load_named_predictors(const mf_scene *scene, const mf_scene_build_def *def,
                                       mf_world *world, model *loaded, mf_error *error)
{
    const json_t *groups = json_object_get(scene->root, "groups");
    const char *last = mf_string_at(json_object_get(scene->root, "emotion"), "predictor", NULL);
    mf_status status = load_by_name(last, scene, def, loaded, error);
    for (mf_group_id g = 0; status == MF_OK && loaded->classifier && g < json_array_size(groups);
         g++)
        if (!json_object_get(json_array_get(groups, g), "predictor"))
            status = mf_group_set_classifier(world, g, loaded->classifier, error);
    MF_TRY(mf_prefix_failure(status, "emotion.predictor", error));
    MF_TRY(mf_world_set_predictor(world, &loaded->predictor, error));

    for (mf_group_id g = 0; g < json_array_size(groups); g++) {
        const json_t *group = json_array_get(groups, g);
        const char *name = mf_string_at(group, "predictor", NULL);
        if (!name)
            continue;
        if (!last || strcmp(name, last) != 0)
            status = load_by_name(name, scene, def, loaded, error);
        last = name;
        if (status == MF_OK)
            status = loaded->classifier
                         ? mf_group_set_classifier(world, g, loaded->classifier, error)
                         : mf_group_set_predictor(world, g, &loaded->predictor, error);
        MF_TRY(mf_prefix_item(mf_prefix_failure(status, "predictor", error), "groups", g, group,
                              error));
    }
    return MF_OK;
}

static mf_status give_to_all(mf_world *world, const char *name, const model *loaded,
                             mf_error *error)
{
    uint32_t groups = mf_world_group_count(world);
    for (mf_group_id g = 0; loaded->classifier && g < groups; g++)
        MF_TRY(mf_prefix_failure(mf_group_check_classifier(world, g, loaded->classifier, error),
                                 name, error));
    for (mf_group_id g = 0; g < groups; g++)
        MF_TRY(loaded->classifier ? mf_group_set_classifier(world, g, loaded->classifier, error)
                                  : mf_group_set_predictor(world, g, NULL, error));
    return mf_world_set_predictor(world, &loaded->predictor, error);
}

mf_status mf_world_load_model(mf_world *world, const char *name, const mf_scene_build_def *def,
                              mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    mf_scene_build_def own = {0};
    MF_TRY(mf_import_def(&own, sizeof own, def, "mf_scene_build_def", error));
    model loaded = {0};
    mf_status status = load_by_name(name, NULL, &own, &loaded, error);
    if (status == MF_OK)
        status = give_to_all(world, name, &loaded, error);
    mf_classifier_destroy(loaded.classifier);
    return status;
}

mf_status mf_load_predictors(const mf_scene *scene, const mf_scene_build_def *def, mf_world *world,
                             mf_error *error)
{
    if (def->predictor)
        return mf_world_load_model(world, def->predictor, def, error);
    model loaded = {0};
    mf_status status = load_named_predictors(scene, def, world, &loaded, error);
    mf_classifier_destroy(loaded.classifier);
    return mf_prefix_failure(status, scene->path, error);
}
