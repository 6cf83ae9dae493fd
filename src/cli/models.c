/* Keeps the most recently loaded predictors in a ring. */
#include "cli/models.h"

#include "base/error.h"
#include "base/system.h"
#include "moodflock/model.h"
#include "support/paths.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_SIZE 32

typedef struct cached_model {
    char *path;
    mf_file_stamp stamp;
    mf_predictor predictor;
    mf_classifier *classifier; /* if it has one, it has no predictor */
} cached_model;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cached_model models[CACHE_SIZE];
static uint32_t loads;
static _Atomic uint32_t thread_limit; /* 0 until it is set */

void models_use_threads(uint32_t threads)
{
    thread_limit = threads;
}

static void forget(cached_model *m)
{
    free(m->path);
    mf_classifier_destroy(m->classifier);
    *m = (cached_model){0};
}

static mf_status find_or_load(const char *path, cached_model **found, mf_error *error)
{
    mf_file_stamp stamp = mf_stamp_of(path);
    for (*found = models; *found < models + CACHE_SIZE; ++*found)
        if ((*found)->path && strcmp((*found)->path, path) == 0 &&
            mf_same_stamp((*found)->stamp, stamp))
            return MF_OK;
    mf_model *model = NULL;
    MF_TRY(mf_model_read(path, &model, error));
    cached_model *oldest = *found = &models[loads++ % CACHE_SIZE];
    forget(oldest);
    uint32_t threads = thread_limit ? thread_limit : mf_processor_count();
    mf_status status = mf_signature_is_plain(mf_model_signature(model))
                           ? mf_model_bake_parallel(model, threads, &oldest->predictor, error)
                           : mf_model_bake_classifier(model, &oldest->classifier, error);
    mf_model_destroy(model);
    oldest->stamp = stamp;
    oldest->path = status == MF_OK ? strdup(path) : NULL;
    return status;
}

static mf_status load_predictor(const char *path, mf_predictor *predictor, void *context,
                                mf_error *error)
{
    (void)context;
    cached_model *found = NULL;
    pthread_mutex_lock(&lock);
    mf_status status = find_or_load(path, &found, error);
    if (status == MF_OK && found->classifier)
        status = MF_FAIL(error, MF_ERROR_UNSUPPORTED, "%s has inputs of its own", path);
    if (status == MF_OK)
        *predictor = found->predictor;
    pthread_mutex_unlock(&lock);
    return status;
}

static mf_status load_classifier(const char *path, mf_classifier **classifier, void *context,
                                 mf_error *error)
{
    (void)context;
    cached_model *found = NULL;
    pthread_mutex_lock(&lock);
    mf_status status = find_or_load(path, &found, error);
    const char *text = status == MF_OK ? mf_classifier_text(found->classifier) : NULL;
    if (status == MF_OK)
        status = mf_classifier_decode(text, text ? strlen(text) : 0, classifier, error);
    pthread_mutex_unlock(&lock);
    return status;
}

mf_scene_build_def models_build_def(void)
{
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    def.load_predictor = load_predictor;
    def.load_classifier = load_classifier;
    return def;
}

void models_forget(void)
{
    for (cached_model *m = models; m < models + CACHE_SIZE; m++)
        forget(m);
}
