#include "common/models.h"

#include "moodflock/model.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define KEPT 32

typedef struct kept_model {
    char *path;
    mf_predictor answers;
} kept_model;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static kept_model models[KEPT];
static uint32_t loads;

static mf_status find_or_load(const char *path, mf_predictor *predictor, mf_error *error)
{
    for (const kept_model *m = models; m < models + KEPT; m++) {
        if (m->path && strcmp(m->path, path) == 0) {
            *predictor = m->answers;
            return MF_OK;
        }
    }
    mf_status status = mf_predictor_load(path, predictor, NULL, error);
    if (status == MF_OK) {
        kept_model *oldest = &models[loads++ % KEPT];
        free(oldest->path);
        *oldest = (kept_model){strdup(path), *predictor};
    }
    return status;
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
    for (kept_model *m = models; m < models + KEPT; m++) {
        free(m->path);
        m->path = NULL;
    }
}
