/* Prints the accuracy of the model that `fit` made, and advice about the table. */
#include "base/error.h"
#include "train/commands.h"
#include "train/rounding.h"

#define MAX_LISTED_ROWS 10U

/* These are differences in accuracy, as fractions of the rows. */
#define NOTABLE_LOSS 0.03
#define MARGIN_OVER_CHANCE 0.12

/* A flock rounds the four scores and settles ties. A model of other columns answers as it is. */
static const char *where_answered(const mf_signature *signature)
{
    return mf_signature_is_plain(signature) ? "in a flock, " : "";
}

void train_print_accuracy(const cli *args, const mf_signature *signature, const mf_fit_def *def,
                          const mf_accuracy *accuracy)
{
    mf_error choice = {0};
    if (def->kind == MF_MODEL_SVM)
        mf_error_append(&choice, "--cost %g --gamma %.12g", def->cost, def->gamma);
    else
        mf_error_append(&choice, "--epochs %d --rate %g", def->epochs, def->rate);
    if (def->balance > 0)
        mf_error_append(&choice, " --balance %g", def->balance);
    if (def->max_rows > 0)
        mf_error_append(&choice, " --max-rows %u", def->max_rows);
    cli_note(args, "chose %s; %sright on %.1f%% of rows held out", choice.message,
             where_answered(signature), 100 * accuracy->overall);

    mf_error list = {0};
    double classes = 0;
    double sum = 0;
    for (uint32_t c = 0; c < signature->class_count; c++) {
        if (accuracy->all_by_class[c] < 0)
            continue;
        mf_error_append(&list, "%s%s %.0f%%", classes++ > 0 ? ", " : "", signature->classes[c],
                        100 * accuracy->all_by_class[c]);
        sum += accuracy->all_by_class[c];
    }
    cli_note(args, "by class: %s", list.message);

    if (def->max_rows > 0 && !cli_text(args, "max-rows"))
        cli_note(args,
                 "note: the whole table would take long, so the model is trained on about %u "
                 "random rows; give the settings above without --max-rows to train on all",
                 def->max_rows);
    if (accuracy->unrounded - accuracy->overall >= NOTABLE_LOSS)
        cli_note(args,
                 "note: a flock rounds scores to tens, and so misses finer differences between "
                 "the rows; on unrounded scores the model is %.0f points better",
                 100 * (accuracy->unrounded - accuracy->overall));
    else if (!cli_text(args, "tune") && sum / classes < 1 / classes + MARGIN_OVER_CHANCE)
        cli_note(args, "warning: the model does little better than guessing; the labels do not "
                       "seem to follow from the inputs");
}

/* A row that the model gets wrong even after seeing it is often a slip in the table. */
mf_status train_print_misclassified(const cli *args, mf_model *model, const mf_dataset *dataset,
                                    mf_error *error)
{
    train_baked baked;
    MF_TRY(train_bake_model(model, train_threads(args), &baked, error));
    mf_error rows = {0};
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++) {
        const mf_example *example = mf_dataset_at(dataset, i);
        if (train_agent_answer(&baked, example) != example->label && ++wrong <= MAX_LISTED_ROWS)
            mf_error_append(&rows, "%s %u", wrong > 1 ? "," : "", example->row);
    }
    if (wrong > 0)
        cli_note(args, "%sthe model disagrees with %u of the %u rows:%s%s",
                 where_answered(mf_dataset_signature(dataset)), wrong, mf_dataset_count(dataset),
                 rows.message, wrong > MAX_LISTED_ROWS ? ", ..." : "");
    mf_classifier_destroy(baked.classifier);
    return MF_OK;
}
