/* moodflock-train trains and queries the models that pick an emotion. This file picks the
 * command. */
#include "base/spelling.h"
#include "train/commands.h"

#include <string.h>

static const train_command *const commands[] = {&train_patterns, &train_fit,     &train_tune,
                                                &train_report,   &train_predict, &train_bake};

static const cli_command overview = {
    .name = "moodflock-train",
    .usage = "COMMAND [OPTIONS]",
    .about = "Makes and asks the models that pick an emotion from scores and other inputs.\n\n"
             "Commands, each with a --help of its own:\n"
             "  patterns   write the paper's 14,641 labeled patterns\n"
             "  fit        train an SVM or a neural network\n"
             "  tune       search for an SVM's C and gamma\n"
             "  report     cross-validate every kind of model, and draw the results\n"
             "  predict    print a model's answer for each row of a table\n"
             "  bake       write a model's answers as a file that needs no learning library",
    .examples = "  moodflock-train report --out report\n"
                "  moodflock-train fit --model svm --data mine.csv --out mine.svm\n"
                "  moodflock-train predict --model mine.svm mine.csv\n",
    .takes_operand = true,
};

int main(int argc, char **argv)
{
    mf_error error = {0};
    mf_speller speller = {.typed = argc > 1 ? argv[1] : ""};
    for (size_t i = 0; i < MF_COUNT_OF(commands); i++) {
        const char *word = strchr(commands[i]->line.name, ' ') + 1;
        if (strcmp(speller.typed, word) == 0) {
            cli args = cli_parse(&commands[i]->line, argc - 1, argv + 1);
            return cli_finish(&args, commands[i]->run(&args, &error), &error);
        }
        mf_speller_offer(&speller, word);
    }
    cli args = cli_parse(&overview, argc > 1 ? 2 : argc, argv);
    if (!args.operand)
        cli_bad_usage(&args, "a command is needed");
    mf_speller_suggest(&speller, &error);
    cli_bad_usage(&args, "there is no command \"%s\"%s", args.operand, error.message);
}
