/* The flags that the trainer's commands share. */
#include "base/system.h"
#include "support/input.h"
#include "support/output.h"
#include "train/commands.h"

#include <string.h>

const cli_option train_data_options[] = {
    {"data", "F", "a table: CSV, TSV, ARFF or LIBSVM (default: the paper's patterns)"},
    {"inputs", "A,B", "the columns to learn from, or all (default: the four scores)"},
    {"classes", "A,B", "the answers to learn, or all; calm means not excited"},
    {"first-class", "N",
     "the number of the first class, if labels are numbers: 1, or 0 as in WEKA"},
    {"seed", "S", "of all that is random (default: 1)"},
    {"threads", "N", "threads to train on (default: one per processor)"},
    {0},
};

const char *train_required(const cli *args, const char *name)
{
    const char *text = cli_text(args, name);
    if (!text)
        cli_bad_usage(args, "--%s is needed", name);
    return text;
}

uint32_t train_threads(const cli *args)
{
    return (uint32_t)cli_whole(args, "threads", 1, MF_MAX_THREADS, mf_processor_count());
}

mf_fit_def train_def(const cli *args)
{
    mf_fit_def def;
    mf_fit_def_init(&def, sizeof def);
    def.seed = cli_whole(args, "seed", 0, INT64_MAX, def.seed);
    def.threads = train_threads(args);
    return def;
}

typedef struct table_source {
    const cli *args;
    const char *path;
} table_source;

static void print_warning(const char *message, void *context)
{
    const table_source *source = context;
    cli_note(source->args, "warning: %s: %s", mf_input_name(source->path), message);
}

mf_status train_read_table(const cli *args, const char *path, const mf_signature *signature,
                           mf_label_need labels, mf_dataset **dataset, mf_error *error)
{
    MF_TRY(mf_dataset_read_as(path, signature, labels, dataset, error));
    return mf_dataset_review(*dataset, print_warning, &(table_source){args, path}, error);
}

mf_status train_read_data(const cli *args, mf_dataset **dataset, mf_error *error)
{
    const char *path = cli_text(args, "data");
    for (const cli_option *o = train_data_options + 1; !path && strcmp(o->name, "seed") != 0; o++)
        if (cli_text(args, o->name))
            cli_bad_usage(args, "--%s has no use without --data", o->name);
    mf_label_need labels = MF_LABELS_REQUIRED;
    if (cli_text(args, "first-class"))
        labels = cli_whole(args, "first-class", 0, 1, 1) ? MF_LABELS_FROM_ONE : MF_LABELS_FROM_ZERO;
    mf_signature signature;
    if (mf_signature_parse(cli_text(args, "inputs"), cli_text(args, "classes"), &signature,
                           error) != MF_OK)
        cli_bad_usage(args, "%s", error->message);
    return path ? train_read_table(args, path, &signature, labels, dataset, error)
                : mf_dataset_of_patterns(dataset, error);
}

mf_status train_prefix_data_error(const cli *args, mf_status status, mf_error *error)
{
    if (status == MF_ERROR_INVALID && cli_text(args, "data"))
        mf_error_prefix(error, "%s: ", mf_input_name(cli_text(args, "data")));
    return status;
}

const char *train_output_path(const cli *args, const char *input)
{
    const char *path = train_required(args, "out");
    if (cli_text(args, input) && mf_same_file(path, cli_text(args, input)))
        cli_bad_usage(args, "--out would overwrite %s, which --%s reads", path, input);
    return path;
}
