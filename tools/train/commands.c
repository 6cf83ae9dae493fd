/* The commands `patterns`, `predict` and `bake`. */
#include "train/commands.h"

#include "support/input.h"
#include "support/output.h"
#include "support/protect.h"
#include "train/rounding.h"

#include <string.h>
#include <strings.h>

static mf_dataset_format format_of(const cli *args, const char *path)
{
    const char *extension = strrchr(mf_base_name(path), '.');
    if (!extension || strcasecmp(extension, ".csv") == 0)
        return MF_DATASET_CSV;
    if (strcasecmp(extension, ".arff") == 0)
        return MF_DATASET_ARFF;
    if (strcasecmp(extension, ".libsvm") != 0)
        cli_bad_usage(args, "--out is \"%s\"; it must end in .csv, .arff or .libsvm", path);
    return MF_DATASET_LIBSVM;
}

static mf_status write_patterns(const cli *args, mf_error *error)
{
    const char *path = train_required(args, "out");
    mf_dataset_format format = format_of(args, path);
    mf_dataset *patterns = NULL;
    MF_TRY(mf_dataset_of_patterns(&patterns, error));
    mf_status status = mf_dataset_write(patterns, format, path, error);
    mf_dataset_destroy(patterns);
    return status;
}

const train_command train_patterns = {
    {.name = "moodflock-train patterns",
     .usage = "--out F",
     .about = "Writes every pattern of four scores in steps of 10, labeled by its highest score.",
     .examples = "  moodflock-train patterns --out patterns.csv\n"
                 "  moodflock-train patterns --out patterns.libsvm\n",
     .options = {(const cli_option[]){
         {"out", "F", "a .csv, .arff or .libsvm file; - writes CSV to standard output"}, {0}}}},
    write_patterns,
};

static const char threads_help[] = "threads to bake the model on (default: one per processor)";

static mf_status print_agent_answers(const cli *args, mf_model *model, const mf_dataset *dataset,
                                     mf_error *error)
{
    train_baked baked;
    MF_TRY(train_bake_model(model, train_threads(args), &baked, error));
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++)
        puts(mf_model_signature(model)
                 ->classes[train_agent_answer(&baked, mf_dataset_at(dataset, i)) - 1]);
    mf_classifier_destroy(baked.classifier);
    return MF_OK;
}

static void print_answers(const cli *args, mf_model *model, const mf_dataset *dataset)
{
    bool rounds = cli_text(args, "round");
    uint32_t off_grid = 0;
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++) {
        mf_example example = *mf_dataset_at(dataset, i);
        if (rounds)
            train_round_to_pattern(example.scores, example.scores);
        off_grid += train_is_off_grid(example.scores);
        puts(mf_model_signature(model)
                 ->classes[mf_model_predict(model, rounds ? example.scores : example.inputs) - 1]);
    }
    if (off_grid > 0)
        cli_note(args,
                 "note: a flock rounds scores to tens, which would change %u of these rows; "
                 "--flock prints what it shows",
                 off_grid);
}

static mf_status predict(const cli *args, mf_error *error)
{
    const char *path = train_required(args, "model");
    if (!args->operand)
        cli_bad_usage(args, "a table of scores or inputs is needed");
    mf_model *model = NULL;
    mf_dataset *dataset = NULL;
    MF_TRY(mf_model_read(path, &model, error));
    const mf_signature *signature = mf_model_signature(model);
    mf_status status =
        cli_text(args, "round") && !mf_signature_is_plain(signature)
            ? MF_FAIL(error, MF_ERROR_INVALID,
                      "--round has no use with %s, because a flock does not round own inputs", path)
            : train_read_table(args, args->operand, signature, MF_LABELS_IGNORED, &dataset, error);
    if (status == MF_OK)
        status = mf_check_unprotected("-", error);
    if (status == MF_OK && cli_text(args, "flock"))
        status = print_agent_answers(args, model, dataset, error);
    else if (status == MF_OK)
        print_answers(args, model, dataset);
    mf_dataset_destroy(dataset);
    mf_model_destroy(model);
    return status;
}

const train_command train_predict = {
    {.name = "moodflock-train predict",
     .usage = "--model F [OPTIONS] DATA",
     .about = "Prints the model's class for each row of the table DATA. Labels are not needed.",
     .examples = "  moodflock-train predict --model mine.svm patterns.csv\n"
                 "  echo 30,50,70,40 | moodflock-train predict --model nn -\n",
     .options = {(const cli_option[]){
         {"model", "F", "svm, nn, exact or a model file"},
         {"round", NULL, "round the scores to tens first, as a flock does"},
         {"flock", NULL, "print what an agent shows: round, then settle an undetermined answer"},
         {"threads", "N", threads_help},
         {0}}},
     .takes_operand = true},
    predict,
};

static mf_status bake(const cli *args, mf_error *error)
{
    const char *name = train_required(args, "model");
    const char *path = train_output_path(args, "model");
    train_baked baked;
    char table[MF_PREDICTOR_TEXT_SIZE];
    mf_model *model = NULL;
    uint32_t threads = train_threads(args);
    MF_TRY(mf_model_read(name, &model, error));
    mf_status status = train_bake_model(model, threads, &baked, error);
    mf_model_destroy(model);
    MF_TRY(status);
    if (!baked.classifier)
        mf_predictor_encode(&baked.predictor, table);
    const char *text = baked.classifier ? mf_classifier_text(baked.classifier) : table;
    status = mf_write_file(path, text, strlen(text), error);
    mf_classifier_destroy(baked.classifier);
    return status;
}

const train_command train_bake = {
    {.name = "moodflock-train bake",
     .usage = "--model F --out F",
     .about = "Writes a model's answer for every pattern, or with own inputs the model's numbers.\n"
              "A game loads that file without LIBSVM or FANN, and it gives the same answers on\n"
              "every machine.",
     .examples = "  moodflock-train bake --model mine.svm --out mine.baked\n",
     .options = {(const cli_option[]){{"model", "F", "svm, nn, exact or a model file"},
                                      {"out", "F", "the baked predictor or classifier"},
                                      {"threads", "N", threads_help},
                                      {0}}}},
    bake,
};
