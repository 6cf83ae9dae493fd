/* Writes report.json. Allocations are not checked one by one: Jansson accepts a NULL from a failed
 * one, and the final dump then fails. */
#include "train/cross_validation.h"

#include <jansson.h>
#include <math.h>

#define FORMAT 1
#define MAX_MISCLASSIFIED 1000

static json_t *real_or_null(double value)
{
    return isnan(value) ? json_null() : json_real(value);
}

static json_t *reals(const double *values, uint32_t count)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list, real_or_null(values[i]));
    return list;
}

static json_t *by_class(const cross_validation *cv, const result *r,
                        double (*measure)(const result *, uint32_t))
{
    double values[MF_MAX_CLASSES] = {0};
    for (uint32_t c = 0; c < cv->signature->class_count; c++)
        values[c] = measure(r, c);
    return reals(values, cv->signature->class_count);
}

static json_t *confusion_of(const cross_validation *cv, const result *r)
{
    json_t *rows = json_array();
    for (uint32_t truth = 0; truth < cv->signature->class_count; truth++) {
        json_t *row = json_array();
        for (uint32_t answer = 0; answer < cv->signature->class_count; answer++)
            json_array_append_new(row, json_integer(r->confusion[truth][answer]));
        json_array_append_new(rows, row);
    }
    return rows;
}

static void add_misclassified(const mf_signature *signature, const mf_example *example,
                              mf_emotion answer, void *list)
{
    json_array_append_new(list, json_pack("{s:i, s:o, s:s, s:s}", "row", (int)example->row,
                                          "scores", reals(example->inputs, signature->input_count),
                                          "label", signature->classes[example->label - 1], "answer",
                                          signature->classes[answer - 1]));
}

static json_t *curves_of(const cross_validation *cv, const result *r)
{
    json_t *curves = json_array();
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        const curve *c = &r->trials[fold].learning;
        json_t *epochs = json_array();
        for (uint32_t i = 0; i < c->count; i++)
            json_array_append_new(epochs, json_integer(c->epochs[i]));
        json_array_append_new(curves, json_pack("{s:o, s:o}", "epochs", epochs, "squared_errors",
                                                reals(c->errors, c->count)));
    }
    return curves;
}

static json_t *model_of(const cross_validation *cv, const result *r)
{
    double folds[CV_MAX_FOLDS] = {0};
    bool has_curves = false;
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        folds[fold] = cv_fold_accuracy(cv, r, fold);
        has_curves = has_curves || r->trials[fold].learning.count > 0;
    }
    json_t *misclassified = json_array();
    cv_visit_misclassified(cv, r, MAX_MISCLASSIFIED, add_misclassified, misclassified);
    double papers = cv->table ? 0 : r->candidate->papers_accuracy;

    /* clang-format off */
    return json_pack("{s:s, s:f, s:o*, s:o, s:o, s:o, s:o, s:o, s:f, s:f, s:o*, s:o}",
        "settings", cv_about(cv, r),
        "accuracy", cv_ratio(r->all),
        "paper_accuracy", papers > 0 ? json_real(papers) : NULL,
        "fold_accuracy", reals(folds, cv->folds),
        "confusion", confusion_of(cv, r),
        "precision", by_class(cv, r, cv_precision),
        "recall", by_class(cv, r, cv_recall),
        "off_grid_accuracy", real_or_null(cv_ratio(r->off_grid)),
        "train_seconds", r->training_seconds,
        "predict_seconds", r->predicting_seconds,
        "learning_curves", has_curves ? curves_of(cv, r) : NULL,
        "misjudged", misclassified);
    /* clang-format on */
}

static json_t *tuning_of(const cross_validation *cv)
{
    json_t *grid = json_array();
    for (uint32_t c = 0; c < MF_TUNING_COSTS; c++) {
        double row[MF_TUNING_GAMMAS];
        for (uint32_t g = 0; g < MF_TUNING_GAMMAS; g++)
            row[g] = cv_grid_accuracy(cv, c, g);
        json_array_append_new(grid, reals(row, MF_TUNING_GAMMAS));
    }
    json_t *chosen = json_array();
    for (uint32_t fold = 0; fold < cv->folds; fold++) {
        const mf_tuning *t = &cv_tuned(cv)->trials[fold].tuning;
        json_array_append_new(
            chosen, t->costs_tried ? json_pack("{s:f, s:f}", "cost", t->cost, "gamma", t->gamma)
                                   : json_null());
    }
    const mf_tuning *axes = cv_axes(cv);
    return json_pack("{s:o, s:o, s:o, s:o}", "costs", reals(axes->costs, MF_TUNING_COSTS), "gammas",
                     reals(axes->gammas, MF_TUNING_GAMMAS), "accuracy", grid, "chosen", chosen);
}

static int append(const char *bytes, size_t size, void *text)
{
    mf_text_append(text, bytes, size);
    return 0;
}

void report_write_json(const cross_validation *cv, mf_text *json)
{
    json_t *classes = json_array();
    json_t *inputs = json_array();
    for (uint32_t c = 0; c < cv->signature->class_count; c++)
        json_array_append_new(classes, json_string(cv->signature->classes[c]));
    for (uint32_t i = 0; i < cv->signature->input_count; i++)
        json_array_append_new(inputs, json_string(cv->signature->inputs[i]));
    json_t *models = json_object();
    for (const result *r = cv->results; r < cv->results + cv->result_count; r++)
        json->failed |= json_object_set_new(models, r->candidate->key, model_of(cv, r)) != 0;

    json_t *root = json_pack("{s:i, s:s, s:s?, s:i, s:i, s:I, s:o, s:o, s:o, s:o}", "format",
                             FORMAT, "version", mf_version(), "table", cv->table, "rows",
                             (int)mf_dataset_count(cv->dataset), "folds", (int)cv->folds, "seed",
                             (json_int_t)cv->def.seed, "inputs", inputs, "classes", classes,
                             "models", models, "tuning", tuning_of(cv));
    json->failed |=
        json_dump_callback(root, append, json, JSON_INDENT(1) | JSON_REAL_PRECISION(15)) != 0;
    mf_text_append(json, "\n", 1);
    json_decref(root);
}
