#include "base/pool.h"
#include "base/system.h"
#include "files/bundle.h"
#include "files/c_locale.h"
#include "files/input.h"
#include "files/output.h"
#include "learn/learner.h"

#include <stdlib.h>
#include <string.h>

#define BAKING_TASKS 121U
#define MAX_HIDDEN 4096

struct mf_model {
    mf_text text;              /* its file */
    const mf_learner *learner; /* NULL if it is baked */
    void *loaded;
    mf_predictor baked;
};

static const mf_learner *const learners[] = {
    [MF_MODEL_SVM] = &mf_svm_learner,
    [MF_MODEL_NN] = &mf_network_learner,
};

static bool starts_with(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0;
}

static mf_status load_text(mf_model *model, mf_text *text, mf_error *error)
{
    char *start = text->bytes + strspn(text->bytes, " \t\n");
    if (starts_with(start, "moodflock-predictor")) {
        MF_TRY(mf_predictor_decode(text->bytes, text->size, &model->baked, error));
        mf_text_append(&model->text, text->bytes, text->size);
        return model->text.failed ? MF_FAIL_MEMORY(error) : MF_OK;
    }
    for (size_t i = 0; i < MF_COUNT_OF(learners); i++) {
        if (!starts_with(start, learners[i]->first_word))
            continue;
        MF_TRY(learners[i]->check(start, &model->text, error));
        if (model->text.failed)
            return MF_FAIL_MEMORY(error);
        MF_TRY(learners[i]->load(&model->text, &model->loaded, error));
        model->learner = learners[i];
        return MF_OK;
    }
    start[strcspn(start, "\n")] = '\0';
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "not a LIBSVM model, a FANN network or a baked predictor: it begins \"%.40s\"",
                   start);
}

mf_status mf_model_parse(const char *text, size_t size, const char *name, mf_model **model,
                         mf_error *error)
{
    MF_REQUIRE(model, error);
    *model = NULL;
    MF_REQUIRE(text, error);
    MF_REQUIRE(name, error);
    mf_model *made = calloc(1, sizeof *made);
    if (!made)
        return MF_FAIL_MEMORY(error);
    mf_c_locale locale = mf_c_locale_enter();
    mf_text decoded;
    mf_status status = mf_decode_text(text, size, MF_MAX_DATA_SIZE, &decoded, error);
    if (status == MF_OK)
        status = load_text(made, &decoded, error);
    mf_text_free(&decoded);
    mf_c_locale_leave(locale);
    if (status == MF_OK) {
        *model = made;
    } else {
        mf_error_prefix(error, "%s: ", name);
        mf_model_destroy(made);
    }
    return status;
}

static mf_status read_exact(mf_model **model, mf_error *error)
{
    mf_predictor exact;
    char text[MF_PREDICTOR_TEXT_SIZE];
    mf_predictor_exact(&exact);
    mf_predictor_encode(&exact, text);
    return mf_model_parse(text, strlen(text), "exact", model, error);
}

mf_status mf_model_read(const char *path, mf_model **model, mf_error *error)
{
    MF_REQUIRE(model, error);
    *model = NULL;
    MF_REQUIRE(path, error);
    if (strcmp(path, "exact") == 0)
        return read_exact(model, error);
    mf_text bundled = {0};
    mf_text bytes = {0};
    mf_status status = MF_OK;
    if (mf_bundled_model(path)) {
        status = mf_bundle_path(mf_bundled_model(path), &bundled, error);
        path = bundled.bytes;
    }
    if (status == MF_OK)
        status = mf_read_file(path, MF_MAX_DATA_SIZE, &bytes, error);
    if (status == MF_OK)
        status = mf_model_parse(bytes.bytes, bytes.size, mf_input_name(path), model, error);
    mf_text_free(&bytes);
    mf_text_free(&bundled);
    return status;
}

mf_status mf_model_write(const mf_model *model, const char *path, mf_error *error)
{
    MF_REQUIRE(model, error);
    MF_REQUIRE(path, error);
    return mf_write_file(path, model->text.bytes, model->text.size, error);
}

void mf_model_destroy(mf_model *model)
{
    if (!model)
        return;
    if (model->learner)
        model->learner->unload(model->loaded);
    mf_text_free(&model->text);
    free(model);
}

void mf_fit_def_init(mf_fit_def *def, size_t size)
{
    mf_fit_def defaults = {.kind = MF_MODEL_SVM,
                           .seed = 1,
                           .cost = 30.5,
                           .gamma = 0.00115,
                           .hidden = 20,
                           .epochs = 100,
                           .rate = 0.1,
                           .momentum = 0.05};
    mf_export_def(def, size, &defaults, sizeof defaults);
}

static mf_status check_range(const char *name, double value, double low, double high,
                             mf_error *error)
{
    if (value >= low && value <= high)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID, "%s is %g; it must be from %g to %g", name, value, low,
                   high);
}

static mf_status check_fit(const mf_dataset *dataset, const mf_fit_def *def, mf_error *error)
{
    MF_TRY(check_range("kind", def->kind, MF_MODEL_SVM, MF_MODEL_NN, error));
    MF_TRY(check_range("cost", def->cost, 1e-9, 1e9, error));
    MF_TRY(check_range("gamma", def->gamma, 1e-12, 1e3, error));
    MF_TRY(check_range("hidden", def->hidden, 1, MAX_HIDDEN, error));
    MF_TRY(check_range("epochs", def->epochs, 1, 1e7, error));
    MF_TRY(check_range("rate", def->rate, 1e-9, 10, error));
    MF_TRY(check_range("momentum", def->momentum, 0, 0.99, error));

    bool varied = false;
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++) {
        const mf_example *example = mf_dataset_at(dataset, i);
        if (example->label == MF_NO_LABEL)
            return MF_FAIL(error, MF_ERROR_INVALID, "row %u has no label", example->row);
        varied = varied || example->label != mf_dataset_at(dataset, 0)->label;
    }
    if (!varied)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "there is nothing to learn: the rows need at least two different labels");
    return MF_OK;
}

mf_status mf_model_fit(const mf_dataset *dataset, const mf_fit_def *def, mf_model **model,
                       mf_error *error)
{
    MF_REQUIRE(model, error);
    *model = NULL;
    MF_REQUIRE(dataset, error);
    mf_fit_def own;
    mf_fit_def_init(&own, sizeof own);
    MF_TRY(mf_import_def(&own, sizeof own, def, "mf_fit_def", error));
    MF_TRY(check_fit(dataset, &own, error));

    mf_text text = {0};
    mf_c_locale locale = mf_c_locale_enter();
    mf_status status = learners[own.kind]->fit(dataset, &own, &text, error);
    mf_c_locale_leave(locale);
    if (status == MF_OK)
        status = mf_model_parse(text.bytes, text.size, "the fitted model", model, error);
    mf_text_free(&text);
    return status;
}

mf_emotion mf_model_predict(mf_model *model, const double scores[MF_SCORE_COUNT])
{
    if (!model || !scores)
        return MF_UNDETERMINED;
    if (model->learner)
        return model->learner->predict(model->loaded, scores);
    const float narrow[] = {(float)scores[0], (float)scores[1], (float)scores[2], (float)scores[3]};
    return (mf_emotion)model->baked.classes[mf_pattern_of(narrow)];
}

typedef struct baking {
    mf_model *model;
    mf_predictor *predictor;
} baking;

static void bake_share(void *context, uint32_t task)
{
    const baking *job = context;
    for (uint32_t pattern = task; pattern < MF_PATTERN_COUNT; pattern += BAKING_TASKS) {
        float s[MF_SCORE_COUNT];
        mf_pattern_scores(pattern, s);
        const double scores[] = {(double)s[0], (double)s[1], (double)s[2], (double)s[3]};
        job->predictor->classes[pattern] = (uint8_t)mf_model_predict(job->model, scores);
    }
}

mf_status mf_model_bake(mf_model *model, mf_predictor *predictor, mf_error *error)
{
    MF_REQUIRE(model, error);
    MF_REQUIRE(predictor, error);
    mf_allocator allocator = {0};
    bool parallel = model->learner && model->learner->predicts_in_parallel;
    mf_pool *pool = mf_pool_create(&allocator, parallel ? mf_processor_count() : 1);
    if (!pool)
        return MF_FAIL_MEMORY(error);
    mf_pool_run(bake_share, &(baking){model, predictor}, BAKING_TASKS, pool);
    mf_pool_destroy(&allocator, pool);
    return MF_OK;
}

mf_status mf_load_predictor(const char *path, mf_predictor *predictor, void *context,
                            mf_error *error)
{
    (void)context;
    mf_model *model = NULL;
    MF_TRY(mf_model_read(path, &model, error));
    mf_status status = mf_model_bake(model, predictor, error);
    mf_model_destroy(model);
    return status;
}
