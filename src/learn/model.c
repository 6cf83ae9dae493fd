/* Reads, trains, writes and queries a model of any kind, and bakes it into a lookup table. */
#include "base/pool.h"
#include "learn/learner.h"
#include "support/bundle.h"
#include "support/c_locale.h"
#include "support/input.h"
#include "support/output.h"

#include <stdlib.h>
#include <string.h>

#define BAKING_TASKS 121U

/* A model that is not plain keeps about this many of its rows, for a decision map to show. */
#define KEPT_EXAMPLES 400U

struct mf_model {
    mf_text text;              /* the contents of its file, without any header */
    mf_dataset *examples;      /* with the model's signature; a plain model keeps no rows */
    const mf_learner *learner; /* NULL if it is baked */
    void *loaded;
    bool scales;
    bool is_exact; /* whether it is the highest-score rule, which needs no rounding */
    mf_predictor baked;
    mf_classifier *classifier; /* NULL unless it is a baked one */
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
    if (starts_with(start, MF_CLASSIFIER_MAGIC)) {
        MF_TRY(mf_classifier_decode(text->bytes, text->size, &model->classifier, error));
        mf_text_append(&model->text, text->bytes, text->size);
        return model->text.failed ? MF_FAIL_MEMORY(error) : MF_OK;
    }
    MF_TRY(starts_with(start, MF_MODEL_MAGIC)
               ? mf_read_model_header(&start, &model->examples, error)
               : mf_dataset_create(&model->examples, error));
    const mf_signature *signature = &model->examples->signature;
    if (model->examples->is_plain && starts_with(start, "moodflock-predictor")) {
        MF_TRY(mf_predictor_decode(text->bytes, text->size, &model->baked, error));
        mf_text_append(&model->text, text->bytes, text->size);
        return model->text.failed ? MF_FAIL_MEMORY(error) : MF_OK;
    }
    for (size_t i = 0; i < MF_COUNT_OF(learners); i++) {
        if (!starts_with(start, learners[i]->first_word))
            continue;
        MF_TRY(learners[i]->check(start, signature, &model->text, error));
        if (model->text.failed)
            return MF_FAIL_MEMORY(error);
        model->learner = learners[i];
        return model->learner->load(&model->text, signature, &model->loaded, error);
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
    if (status == MF_OK)
        *model = made;
    else
        mf_model_destroy(made);
    return mf_prefix_failure(status, name, error);
}

static mf_status read_exact(mf_model **model, mf_error *error)
{
    mf_predictor exact;
    char text[MF_PREDICTOR_TEXT_SIZE];
    mf_predictor_exact(&exact);
    mf_predictor_encode(&exact, text);
    MF_TRY(mf_model_parse(text, strlen(text), "exact", model, error));
    (*model)->is_exact = true;
    return MF_OK;
}

mf_status mf_model_read(const char *path, mf_model **model, mf_error *error)
{
    MF_REQUIRE(model, error);
    *model = NULL;
    MF_REQUIRE(path, error);
    mf_text file = {0};
    mf_text bytes = {0};
    mf_status status = mf_locate_model(path, path, &file, error);
    if (status == MF_OK && strcmp(path, "exact") == 0)
        status = read_exact(model, error);
    else if (status == MF_OK)
        status = mf_read_file(file.bytes, MF_MAX_DATA_SIZE, &bytes, error);
    if (bytes.bytes)
        status = mf_model_parse(bytes.bytes, bytes.size, mf_input_name(file.bytes), model, error);
    mf_text_free(&bytes);
    mf_text_free(&file);
    return status;
}

mf_status mf_model_write(const mf_model *model, const char *path, mf_error *error)
{
    MF_REQUIRE(model, error);
    MF_REQUIRE(path, error);
    if (model->scales)
        return MF_FAIL(
            error, MF_ERROR_UNSUPPORTED,
            "%s: a LIBSVM file cannot record scaling; bake the model, or fit it unscaled", path);

    /* Parsing the text first ensures that no file is written that could not be read back. */
    mf_text file = {0};
    mf_c_locale locale = mf_c_locale_enter();
    if (model->learner && !model->examples->is_plain)
        mf_format_model(model->examples, &model->text, &file);
    else
        mf_text_append(&file, model->text.bytes, model->text.size);
    mf_c_locale_leave(locale);
    mf_model *read_back = NULL;
    mf_status status = file.failed ? MF_FAIL_MEMORY(error)
                                   : mf_model_parse(file.bytes, file.size, path, &read_back, error);
    mf_model_destroy(read_back);
    if (status == MF_OK)
        status = mf_write_file(path, file.bytes, file.size, error);
    mf_text_free(&file);
    return status;
}

void mf_model_destroy(mf_model *model)
{
    if (!model)
        return;
    if (model->loaded)
        model->learner->unload(model->loaded);
    mf_text_free(&model->text);
    mf_dataset_destroy(model->examples);
    mf_classifier_destroy(model->classifier);
    free(model);
}

static void scale_inputs(const mf_signature *signature, const double *inputs, double *scaled)
{
    for (uint32_t i = 0; i < signature->input_count; i++)
        scaled[i] = mf_scale_input(signature, i, inputs[i]);
}

/* Trains on inputs that are scaled to the range of a score, which all defaults and searches suit.
 */
static mf_status fit_scaled(const mf_dataset *dataset, const mf_fit_def *def, mf_model *model,
                            mf_work_counter *counter, mf_error *error)
{
    MF_TRY(mf_dataset_sample(dataset, KEPT_EXAMPLES, def->seed, &model->examples, error));
    model->examples->signature = dataset->signature;
    mf_dataset *scaled = NULL;
    mf_status status = mf_dataset_create_as(&dataset->signature, &scaled, error);
    for (const mf_example *e = dataset->examples;
         status == MF_OK && e < dataset->examples + dataset->count; e++) {
        double inputs[MF_MAX_MODEL_INPUTS];
        scale_inputs(&dataset->signature, e->inputs, inputs);
        status = mf_dataset_append(scaled, inputs, e->label, e->row, error);
    }
    if (status == MF_OK)
        status = model->learner->fit(scaled, def, &model->text, counter, error);
    mf_dataset_destroy(scaled);
    return status;
}

/* A new model is loaded from its text like any other, but is checked only if it is written. */
static mf_status fit(const mf_dataset *dataset, const mf_fit_def *def, mf_model *model,
                     mf_work_counter *counter, mf_error *error)
{
    model->learner = learners[def->kind];
    model->scales = def->kind == MF_MODEL_SVM && def->scales;
    if (dataset->is_plain)
        MF_TRY(mf_dataset_create(&model->examples, error));
    MF_TRY(dataset->is_plain ? model->learner->fit(dataset, def, &model->text, counter, error)
                             : fit_scaled(dataset, def, model, counter, error));
    if (strstr(model->text.bytes, "nan") || strstr(model->text.bytes, "inf"))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "training overflowed; try a lower gamma, degree or rate");
    return model->learner->load(&model->text, &dataset->signature, &model->loaded, error);
}

mf_status mf_fit_resolved(const mf_dataset *dataset, const mf_fit_def *def, mf_model **model,
                          mf_work_counter *counter, mf_error *error)
{
    mf_dataset *sample = NULL;
    if (def->max_rows > 0 && def->max_rows < mf_dataset_count(dataset))
        MF_TRY(mf_dataset_sample(dataset, def->max_rows, def->seed, &sample, error));
    mf_model *made = calloc(1, sizeof *made);
    mf_c_locale locale = mf_c_locale_enter();
    mf_status status =
        made ? fit(sample ? sample : dataset, def, made, counter, error) : MF_FAIL_MEMORY(error);
    mf_c_locale_leave(locale);
    mf_dataset_destroy(sample);
    if (status == MF_OK)
        *model = made;
    else
        mf_model_destroy(made);
    return status;
}

mf_status mf_model_fit(const mf_dataset *dataset, const mf_fit_def *def, mf_model **model,
                       mf_error *error)
{
    MF_REQUIRE(model, error);
    *model = NULL;
    mf_fit_def own;
    MF_TRY(mf_resolve_fit_def(dataset, def, &own, error));
    return mf_fit_resolved(dataset, &own, model, &(mf_work_counter){0}, error);
}

const mf_signature *mf_model_signature(const mf_model *model)
{
    if (!model)
        return NULL;
    return model->classifier ? mf_classifier_signature(model->classifier)
                             : &model->examples->signature;
}

mf_emotion mf_model_predict(mf_model *model, const double *inputs)
{
    if (!model || !inputs)
        return MF_UNDETERMINED;
    if (model->classifier)
        return (mf_emotion)(1 + mf_classifier_answer(model->classifier, inputs));
    const mf_signature *signature = &model->examples->signature;
    double scores[MF_MAX_MODEL_INPUTS] = {0};
    if (model->examples->is_plain)
        memcpy(scores, inputs, MF_SCORE_COUNT * sizeof *inputs);
    else
        scale_inputs(signature, inputs, scores);
    for (uint32_t i = 0; model->scales && i < signature->input_count; i++)
        scores[i] = mf_scaled(scores[i]);
    if (model->learner)
        return model->learner->predict(model->loaded, scores);
    if (model->is_exact)
        return mf_strongest_emotion(MF_AS_FLOATS(scores));
    return (mf_emotion)model->baked.classes[mf_pattern_of(MF_AS_FLOATS(scores))];
}

typedef struct bake_job {
    mf_model *model;
    mf_predictor *predictor;
} bake_job;

static void bake_task(void *context, uint32_t task)
{
    const bake_job *job = context;
    for (uint32_t pattern = task; pattern < MF_PATTERN_COUNT; pattern += BAKING_TASKS)
        job->predictor->classes[pattern] =
            (uint8_t)mf_model_predict(job->model, mf_pattern_example(pattern).scores);
}

mf_status mf_model_bake_parallel(mf_model *model, uint32_t threads, mf_predictor *predictor,
                                 mf_error *error)
{
    MF_REQUIRE(model, error);
    MF_REQUIRE(predictor, error);
    if (!mf_signature_is_plain(mf_model_signature(model)))
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "the model has inputs or classes of its own, so it makes a classifier and "
                       "not a predictor");
    if (threads < 1 || threads > MF_MAX_THREADS)
        return MF_FAIL(error, MF_ERROR_INVALID, "threads is %u; it must be from 1 to %u", threads,
                       (unsigned)MF_MAX_THREADS);
    mf_allocator allocator = {0};
    bool parallel = model->learner && model->learner->predicts_in_parallel;
    mf_pool *pool = mf_pool_create(&allocator, parallel ? threads : 1);
    if (!pool)
        return MF_FAIL_MEMORY(error);
    mf_pool_run(pool, bake_task, &(bake_job){model, predictor}, BAKING_TASKS);
    mf_pool_destroy(&allocator, pool);
    return MF_OK;
}

mf_status mf_model_bake(mf_model *model, mf_predictor *predictor, mf_error *error)
{
    MF_REQUIRE(model, error);
    MF_REQUIRE(predictor, error);
    return mf_model_bake_parallel(model, 1, predictor, error);
}

mf_status mf_predictor_load(const char *path, mf_predictor *predictor, void *context,
                            mf_error *error)
{
    (void)context;
    mf_model *model = NULL;
    MF_TRY(mf_model_read(path, &model, error));
    mf_status status = mf_model_bake(model, predictor, error);
    mf_model_destroy(model);
    return status;
}

mf_status mf_model_bake_classifier(const mf_model *model, mf_classifier **classifier,
                                   mf_error *error)
{
    MF_REQUIRE(classifier, error);
    *classifier = NULL;
    MF_REQUIRE(model, error);
    if (model->classifier)
        return mf_classifier_decode(model->text.bytes, model->text.size, classifier, error);
    if (model->examples->is_plain)
        return MF_FAIL(
            error, MF_ERROR_UNSUPPORTED,
            "the model is one of the four scores, so it makes a predictor and not a classifier");
    if (model->scales)
        return MF_FAIL(
            error, MF_ERROR_UNSUPPORTED,
            "a classifier scales its inputs by itself, so fit the model without `scales`");
    return mf_bake_classifier(model->examples, model->learner, model->loaded, classifier, error);
}

mf_status mf_classifier_load(const char *path, mf_classifier **classifier, void *context,
                             mf_error *error)
{
    (void)context;
    mf_model *model = NULL;
    MF_TRY(mf_model_read(path, &model, error));
    mf_status status = mf_model_bake_classifier(model, classifier, error);
    mf_model_destroy(model);
    return status;
}
