/* Keeps the most recently loaded predictors in a ring. */
#include "cli/models.h"

#include "base/error.h"
#include "base/system.h"
#include "moodflock/model.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_SIZE 32

typedef struct cached_model {
    char *path;
    mf_predictor predictor;
} cached_model;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cached_model models[CACHE_SIZE];
static uint32_t loads;
static _Atomic uint32_t thread_limit; /* 0 until it is set */

void models_use_threads(uint32_t threads)
{
    thread_limit = threads;
}

static mf_status find_or_load(const char *path, mf_predictor *predictor, mf_error *error)
{
    for (const cached_model *m = models; m < models + CACHE_SIZE; m++) {
        if (m->path && strcmp(m->path, path) == 0) {
            *predictor = m->predictor;
            return MF_OK;
        }
    }
    mf_model *model = NULL;
    MF_TRY(mf_model_read(path, &model, error));
    uint32_t threads = thread_limit ? thread_limit : mf_processor_count();
    mf_status status = mf_model_bake_parallel(model, threads, predictor, error);
    mf_model_destroy(model);
    MF_TRY(status);
    cached_model *oldest = &models[loads++ % CACHE_SIZE];
    free(oldest->path);
    *oldest = (cached_model){strdup(path), *predictor};
    return MF_OK;
}

mf_status models_load(const char *path, mf_predictor *predictor, void *context, mf_error *error)
{
    (void)context;
    pthread_mutex_lock(&lock);
    mf_status status = find_or_load(path, predictor, error);
    pthread_mutex_unlock(&lock);
    return status;
}

void models_forget(void)
{
    for (cached_model *m = models; m < models + CACHE_SIZE; m++) {
        free(m->path);
        m->path = NULL;
    }
}
