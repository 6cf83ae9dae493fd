/* The flags that the trainer's commands share. */
#include "files/input.h"
#include "files/output.h"
#include "train/commands.h"

const cli_option train_data_options[] = {
    {"data", "F", "a table: CSV, TSV, ARFF or LIBSVM (default: the paper's patterns)"},
    {"seed", "S", "of all that is random (default: 1)"},
    {"threads", "N", "threads to train on (default: one per processor)"},
    {0},
};

mf_fit_def train_def(const cli *args)
{
    mf_fit_def def;
    mf_fit_def_init(&def, sizeof def);
    def.seed = cli_whole(args, "seed", 0, INT64_MAX, def.seed);
    def.threads = (uint32_t)cli_whole(args, "threads", 1, MF_MAX_THREADS, def.threads);
    return def;
}

static void print_warning(const char *message, void *context)
{
    const cli *args = context;
    cli_note(args, "warning: %s: %s", mf_input_name(cli_text(args, "data")), message);
}

mf_status train_read_data(const cli *args, mf_dataset **dataset, mf_error *error)
{
    const char *path = cli_text(args, "data");
    if (!path)
        return mf_dataset_of_patterns(dataset, error);
    MF_TRY(mf_dataset_read(path, MF_LABELS_REQUIRED, dataset, error));
    cli context = *args;
    return mf_dataset_review(*dataset, print_warning, &context, error);
}

mf_status train_blame_data(const cli *args, mf_status status, mf_error *error)
{
    if (status != MF_OK && cli_text(args, "data"))
        mf_error_prefix(error, "%s: ", mf_input_name(cli_text(args, "data")));
    return status;
}

const char *train_output_path(const cli *args, const char *input)
{
    const char *path = cli_required(args, "out");
    if (cli_text(args, input) && mf_same_file(path, cli_text(args, input)))
        cli_bad_usage(args, "--out would overwrite %s, which --%s reads", path, input);
    return path;
}
