/* The trainer's commands. */
#ifndef MF_TRAIN_COMMANDS_H
#define MF_TRAIN_COMMANDS_H

#include "common/cli.h"

typedef struct train_command {
    cli_command line;
    mf_status (*run)(const cli *args, mf_error *error);
} train_command;

extern const train_command train_patterns, train_fit, train_predict, train_bake;

#endif
