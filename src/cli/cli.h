/* The command line, messages and exit statuses that all programs share. */
#ifndef MF_CLI_CLI_H
#define MF_CLI_CLI_H

#include "base/compiler.h"
#include "moodflock/world.h"

enum { CLI_DONE = 0, CLI_FAILED = 1, CLI_BAD_USAGE = 2, CLI_UNVERIFIED = 3 };

typedef struct cli_option {
    const char *name;
    const char *argument; /* what the help calls its value; NULL for a switch */
    const char *help;
} cli_option;

typedef struct cli_command {
    const char *name;  /* as it is typed: "moodflock-train fit" */
    const char *usage; /* what follows the name */
    const char *about;
    const char *examples;
    const cli_option *options[4]; /* lists that end with {0}; --help and --version are added */
    bool takes_operand;
} cli_command;

typedef struct cli_setting {
    const char *name;
    char *value;
} cli_setting;

typedef struct cli {
    const cli_command *command;
    cli_setting *given; /* in the order typed */
    size_t count;
    char *operand; /* or NULL */
} cli;

/* Exits on --help, --version and bad usage. argv[0] is skipped. */
cli cli_parse(const cli_command *command, int argc, char **argv);

/* The last value of an option, "" for a switch, or NULL if it was not given. */
const char *cli_text(const cli *args, const char *name);

/* These return `fallback` if the option was not given, and exit if its value is not allowed. */
uint64_t cli_whole(const cli *args, const char *name, uint64_t low, uint64_t high,
                   uint64_t fallback);
double cli_number(const cli *args, const char *name, double low, double high, double fallback);

/* The index of the value among `choices`, which end with NULL. */
size_t cli_choice(const cli *args, const char *name, const char *const *choices, size_t fallback);

_Noreturn void cli_bad_usage(const cli *args, const char *format, ...) MF_PRINTF(2, 3);

/* Prints a line on standard error, prefixed with the command's name. */
void cli_note(const cli *args, const char *format, ...) MF_PRINTF(2, 3);

/* Prints any error, including one on standard output, frees `args`, and returns the exit status. */
int cli_finish(cli *args, mf_status status, mf_error *error);

#endif
