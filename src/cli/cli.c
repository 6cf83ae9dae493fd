/* Parses a command line with popt, and prints help and errors. */
#include "cli/cli.h"

#include "base/error.h"
#include "base/spelling.h"
#include "support/protect.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <popt.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_OPTIONS 48

static const cli_option standard_options[] = {
    {"help", NULL, "show this help"},
    {"version", NULL, "show the version"},
    {0},
};

/* Returns an option by index, or NULL past the last. The standard options follow the command's. */
static const cli_option *option_at(const cli_command *command, size_t index)
{
    for (size_t list = 0; list <= MF_COUNT_OF(command->options); list++) {
        const cli_option *option =
            list < MF_COUNT_OF(command->options) ? command->options[list] : standard_options;
        for (; option && option->name; option++)
            if (index-- == 0)
                return option;
    }
    return NULL;
}

static void print_help(const cli_command *command)
{
    printf("Usage: %s %s\n\n%s\n\nOptions:\n", command->name, command->usage, command->about);
    const cli_option *option = NULL;
    for (size_t i = 0; (option = option_at(command, i)); i++) {
        int width = printf("  --%s %s", option->name, option->argument ? option->argument : "");
        printf("%*s%s\n", width < 22 ? 22 - width : 1, "", option->help);
    }
    printf("\nExamples:\n%s", command->examples);
}

MF_PRINTF(2, 0) static void print_message(const cli *args, const char *format, va_list arguments)
{
    (void)fprintf(stderr, "%s: ", args->command->name);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
}

void cli_note(const cli *args, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(args, format, arguments);
    va_end(arguments);
}

static void release(const cli *args)
{
    for (size_t i = 0; i < args->count; i++)
        free(args->given[i].value);
    free(args->given);
    free(args->operand);
}

void cli_bad_usage(const cli *args, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(args, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "Try '%s --help'.\n", args->command->name);
    release(args);
    exit(CLI_BAD_USAGE);
}

static void describe_bad_option(const cli *args, poptContext context, int code, mf_error *error)
{
    const char *typed = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    mf_error_write(error, MF_ERROR_INVALID, "%s: %s", typed, poptStrerror(code));
    if (code != POPT_ERROR_BADOPT)
        return;
    mf_speller speller = {.typed = typed};
    const cli_option *option = NULL;
    for (size_t i = 0; (option = option_at(args->command, i)); i++) {
        char known[MF_MAX_WORD];
        (void)snprintf(known, sizeof known, "--%s", option->name);
        mf_speller_offer(&speller, known);
    }
    mf_speller_suggest(&speller, error);
}

static void read_arguments(cli *args, poptContext context, mf_error *error)
{
    int code = 0;
    while ((code = poptGetNextOpt(context)) > 0) {
        const cli_option *option = option_at(args->command, (size_t)code - 1);
        char *value = poptGetOptArg(context);
        args->given[args->count++] = (cli_setting){option->name, value};
        if (option->argument && (!value || !*value || strncmp(value, "--", 2) == 0)) {
            mf_error_write(error, MF_ERROR_INVALID, "--%s needs a value", option->name);
            return;
        }
    }
    if (code == -1 && args->command->takes_operand && poptPeekArg(context))
        args->operand = strdup(poptGetArg(context));
    if (code < -1)
        describe_bad_option(args, context, code, error);
    else if (poptPeekArg(context))
        mf_error_write(error, MF_ERROR_INVALID, "%s: one argument too many", poptPeekArg(context));
}

cli cli_parse(const cli_command *command, int argc, char **argv)
{
    /* Exceeding a file size limit then fails the write, like a full disk, and does not kill us. */
    (void)signal(SIGXFSZ, SIG_IGN);
    mf_protect_inputs();

    /* If a standard stream is closed, the next file opened would take its descriptor. A read-only
     * /dev/null occupies the descriptor, and makes every write to the stream fail. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", O_RDONLY);

    /* With either of these, popt would take every flag after a scene for another scene. */
    (void)unsetenv("POSIXLY_CORRECT");
    (void)unsetenv("POSIX_ME_HARDER");

    struct poptOption table[MAX_OPTIONS + 1] = {{0}};
    const cli_option *option = NULL;
    for (int i = 0; i < MAX_OPTIONS && (option = option_at(command, (size_t)i)); i++)
        table[i] = (struct poptOption){
            .longName = option->name,
            .shortName = option == &standard_options[0] ? 'h' : '\0',
            .argInfo = option->argument ? POPT_ARG_STRING : POPT_ARG_NONE,
            .val = i + 1,
        };

    size_t most = 1; /* "-hh" is two options in one word */
    for (int i = 0; i < argc; i++)
        most += strlen(argv[i]);
    cli args = {.command = command, .given = calloc(most, sizeof *args.given)};
    mf_error error = {0};
    poptContext context = poptGetContext(command->name, argc, (void *)argv, table, 0);
    if (!args.given || !context)
        exit(cli_finish(&args, MF_FAIL_MEMORY(&error), &error));
    read_arguments(&args, context, &error);
    poptFreeContext(context);

    if (cli_text(&args, "help"))
        print_help(command);
    else if (cli_text(&args, "version"))
        printf("%.*s %s\n", (int)strcspn(command->name, " "), command->name, mf_version());
    else if (error.status != MF_OK)
        cli_bad_usage(&args, "%s", error.message);
    else
        return args;
    exit(cli_finish(&args, MF_OK, &error));
}

const char *cli_text(const cli *args, const char *name)
{
    for (size_t i = args->count; i-- > 0;)
        if (strcmp(args->given[i].name, name) == 0)
            return args->given[i].value ? args->given[i].value : "";
    return NULL;
}

uint64_t cli_whole(const cli *args, const char *name, uint64_t low, uint64_t high,
                   uint64_t fallback)
{
    const char *text = cli_text(args, name);
    if (!text)
        return fallback;
    errno = 0;
    uint64_t value = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || errno || value < low || value > high)
        cli_bad_usage(args,
                      "--%s is \"%s\"; it must be a whole number from %" PRIu64 " to %" PRIu64,
                      name, text, low, high);
    return value;
}

double cli_number(const cli *args, const char *name, double low, double high, double fallback)
{
    const char *text = cli_text(args, name);
    double value = fallback;
    if (text && (!mf_parse_number(text, &value) || value < low || value > high))
        cli_bad_usage(args, "--%s is \"%s\"; it must be a number from %g to %g", name, text, low,
                      high);
    return value;
}

size_t cli_choice(const cli *args, const char *name, const char *const *choices, size_t fallback)
{
    const char *text = cli_text(args, name);
    if (!text)
        return fallback;
    mf_error allowed = {0};
    for (size_t i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0)
            return i;
        mf_error_append(&allowed, "%s %s", i == 0 ? "" : choices[i + 1] ? "," : " or", choices[i]);
    }
    cli_bad_usage(args, "--%s is \"%s\"; it must be%s", name, text, allowed.message);
}

int cli_finish(cli *args, mf_status status, mf_error *error)
{
    if (status == MF_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = MF_FAIL(error, MF_ERROR_IO, "standard output: cannot write: %s", strerror(errno));
    if (status != MF_OK)
        cli_note(args, "%s", error->message);
    release(args);
    return status == MF_OK ? CLI_DONE : CLI_FAILED;
}
