/* The trainer's commands. */
#ifndef MF_TRAIN_COMMANDS_H
#define MF_TRAIN_COMMANDS_H

#include "common/cli.h"
#include "moodflock/validation.h"

typedef struct train_command {
    cli_command line;
    mf_status (*run)(const cli *args, mf_error *error);
} train_command;

extern const train_command train_patterns, train_predict, train_bake; /* commands.c */
extern const train_command train_fit, train_tune;                     /* fit.c */
extern const train_command train_report;                              /* report.c */

/* inputs.c: --data, --seed and --threads. */
extern const cli_option train_data_options[];

/* The defaults, with --seed and --threads. Exits on bad usage. */
mf_fit_def train_def(const cli *args);

/* Reads --data and prints the warnings about it, or else makes the paper's patterns. */
mf_status train_read_data(const cli *args, mf_dataset **dataset, mf_error *error);

/* Names --data, if it was given, as the cause of a failure. */
mf_status train_blame_data(const cli *args, mf_status status, mf_error *error);

/* --out, which must not be the file that the flag `input` names. Exits on bad usage. */
const char *train_output_path(const cli *args, const char *input);

#endif
