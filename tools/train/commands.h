/* The commands of moodflock-train, and the helpers that they share. */
#ifndef MF_TRAIN_COMMANDS_H
#define MF_TRAIN_COMMANDS_H

#include "cli/cli.h"
#include "moodflock/validation.h"

typedef struct train_command {
    cli_command line;
    mf_status (*run)(const cli *args, mf_error *error);
} train_command;

extern const train_command train_patterns, train_predict, train_bake; /* commands.c */
extern const train_command train_fit, train_tune;                     /* fit.c */
extern const train_command train_report;                              /* report.c */

/* inputs.c: --data, --inputs, --classes, --first-class, --seed and --threads. */
extern const cli_option train_data_options[];

/* Returns the value of a flag, and exits if the flag is missing. */
const char *train_required(const cli *args, const char *name);

/* Returns --threads, or the number of processors. Exits on bad usage. */
uint32_t train_threads(const cli *args);

/* Returns the default settings with --seed and --threads applied. Exits on bad usage. */
mf_fit_def train_def(const cli *args);

/* Reads a table and prints the warnings about it. */
mf_status train_read_table(const cli *args, const char *path, const mf_signature *signature,
                           mf_label_need labels, mf_dataset **dataset, mf_error *error);

/* Reads --data and prints the warnings about it, or else makes the paper's patterns. */
mf_status train_read_data(const cli *args, mf_dataset **dataset, mf_error *error);

/* Puts the name of the --data file in front of an error that its contents may have caused. */
mf_status train_prefix_data_error(const cli *args, mf_status status, mf_error *error);

/* Returns --out. Exits if it is missing, or is the same file as the flag `input` names. */
const char *train_output_path(const cli *args, const char *input);

/* advice.c: prints the settings that were chosen, how well they do, and any doubts about that. */
void train_print_accuracy(const cli *args, const mf_signature *signature, const mf_fit_def *def,
                          const mf_accuracy *accuracy);

/* Prints the rows for which a flock would show something other than the label. */
mf_status train_print_misclassified(const cli *args, mf_model *model, const mf_dataset *dataset,
                                    mf_error *error);

#endif
