/* The command `report`, which runs the cross-validation and writes its files and summary. */
#include "cli/progress.h"
#include "support/input.h"
#include "support/output.h"
#include "support/protect.h"
#include "train/commands.h"
#include "train/cross_validation.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILES 2

static const struct report_file {
    const char *name;
    void (*write)(const cross_validation *cv, mf_text *text);
} files[FILES] = {{"report.json", report_write_json}, {"report.html", report_write_page}};

static mf_status make_folders(char *path, mf_error *error)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) != 0 && errno != EEXIST)
            return MF_FAIL(error, MF_ERROR_IO, "%s: cannot make the folder: %s", path,
                           strerror(errno));
        *slash = '/';
    }
    return MF_OK;
}

static mf_status prepare_paths(const char *folder, mf_text paths[FILES], mf_error *error)
{
    /* If standard output were closed, a report file would get its descriptor, and the summary
     * too. */
    if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
        return MF_FAIL(error, MF_ERROR_IO, "standard output: cannot write: %s", strerror(errno));
    for (int f = 0; f < FILES; f++) {
        mf_text_print(&paths[f], "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                      files[f].name);
        if (paths[f].failed)
            return MF_FAIL_MEMORY(error);
        MF_TRY(make_folders(paths[f].bytes, error));
        MF_TRY(mf_check_writable(paths[f].bytes, error));
        if (mf_output_descriptor(paths[f].bytes) == STDOUT_FILENO)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "%s is also standard output, where the summary goes", paths[f].bytes);
    }
    if (mf_same_file(paths[0].bytes, paths[1].bytes))
        return MF_FAIL(error, MF_ERROR_INVALID, "%s and %s are the same file", paths[0].bytes,
                       paths[1].bytes);
    return mf_check_unprotected("-", error);
}

static mf_status write_uncommitted(const cross_validation *cv, const struct report_file *file,
                                   const char *path, mf_output *output, mf_error *error)
{
    MF_TRY(mf_output_open(output, path, error));
    mf_text text = {0};
    file->write(cv, &text);
    if (!text.failed)
        (void)fwrite(text.bytes, 1, text.size, output->file);
    mf_status status = text.failed ? MF_FAIL_MEMORY(error) : mf_output_flush(output, error);
    mf_text_free(&text);
    return status;
}

static void print_percent(double share)
{
    if (isnan(share))
        printf(" %9s", "");
    else
        printf(" %8.2f%%", 100 * share);
}

static void print_summary(const cross_validation *cv)
{
    printf("%u-fold cross-validation on %u rows\n\n%-16s %9s%s %7s %9s %9s %11s\n", cv->folds,
           mf_dataset_count(cv->dataset), "model", "accuracy", cv->table ? "" : "     paper",
           "wrong", "off grid", "train (s)", "answer (us)");
    for (const result *r = cv->results; r < cv->results + cv->result_count; r++) {
        double papers = r->candidate->papers_accuracy;
        printf("%-16s", r->candidate->key);
        print_percent(cv_ratio(r->all));
        if (!cv->table)
            print_percent(papers > 0 ? papers : (double)NAN);
        printf(" %7u", r->all.total - r->all.right);
        print_percent(cv_ratio(r->off_grid));
        printf(" %9.2f %11.2f\n", r->training_seconds, 1e6 * r->predicting_seconds);
    }
    if (!cv->table)
        puts("\nThe highest score (exact) is always right on the paper's labels, by definition.");
}

/* Neither file replaces an old one until both are whole and the summary is printed. */
static mf_status write_outputs(const cross_validation *cv, const mf_text paths[FILES],
                               mf_error *error)
{
    mf_output outputs[FILES] = {{0}};
    mf_status status = MF_OK;
    for (int f = 0; f < FILES && status == MF_OK; f++)
        status = write_uncommitted(cv, &files[f], paths[f].bytes, &outputs[f], error);
    if (status == MF_OK)
        print_summary(cv);
    if (status == MF_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = MF_FAIL(error, MF_ERROR_IO, "standard output: cannot write: %s", strerror(errno));
    for (int f = 0; f < FILES; f++) {
        if (status == MF_OK)
            status = mf_output_commit(&outputs[f], error);
        mf_output_close(&outputs[f]);
    }
    return status;
}

static mf_status run_cross_validation(const cli *args, cross_validation *cv, mf_text paths[FILES],
                                      mf_error *error)
{
    MF_TRY(cv_plan_slices(cv, cli_text(args, "map"), error));
    MF_TRY(prepare_paths(cli_text(args, "out"), paths, error));
    progress bar = progress_begin("cross-validating");
    cv->def.progress = progress_show;
    cv->def.context = &bar;
    mf_status status = cv_run(cv, error);
    progress_end(&bar);
    MF_TRY(train_prefix_data_error(args, status, error));
    MF_TRY(write_outputs(cv, paths, error));
    cli_note(args, "wrote %s and %s", paths[1].bytes, paths[0].bytes);
    return MF_OK;
}

/* The table's name without its folders, in UTF-8 whatever the file system's encoding. */
static const char *name_table(const char *path, mf_text *name)
{
    const char *base = mf_base_name(mf_input_name(path));
    bool decoded = mf_decode_text(base, strlen(base), MF_MIB, name, NULL) == MF_OK;
    return decoded ? name->bytes : "your table";
}

static mf_status report(const cli *args, mf_error *error)
{
    mf_fit_def def = train_def(args);
    uint32_t folds = (uint32_t)cli_whole(args, "folds", 2, CV_MAX_FOLDS, 3);
    if (strcmp(train_required(args, "out"), "-") == 0)
        cli_bad_usage(args, "--out must be a folder, for the report's two files");
    cross_validation *cv = calloc(1, sizeof *cv);
    if (!cv)
        return MF_FAIL_MEMORY(error);

    mf_dataset *dataset = NULL;
    mf_text name = {0};
    mf_text paths[FILES] = {{0}};
    mf_status status = train_read_data(args, &dataset, error);
    cv->dataset = dataset;
    cv->table = cli_text(args, "data") ? name_table(cli_text(args, "data"), &name) : NULL;
    cv->def = def;
    cv->folds = folds;
    if (status == MF_OK)
        status = run_cross_validation(args, cv, paths, error);

    for (int f = 0; f < FILES; f++)
        mf_text_free(&paths[f]);
    mf_text_free(&name);
    cv_free(cv);
    free(cv);
    mf_dataset_destroy(dataset);
    return status;
}

const train_command train_report = {
    {.name = "moodflock-train report",
     .usage = "--out DIR [OPTIONS]",
     .about = "Cross-validates every kind of model, prints a summary, and writes report.html and\n"
              "report.json. With no --data it reproduces the paper's experiment.",
     .examples = "  moodflock-train report --out report\n"
                 "  moodflock-train report --data mine.csv --folds 5 --out mine\n",
     .options = {(const cli_option[]){
                     {"out", "DIR", "the folder for the report"},
                     {"folds", "N", "from 2 to 20 (default: 3)"},
                     {"map", "A,B",
                      "the two inputs of the decision map (default: each pair of the first eight)"},
                     {0}},
                 train_data_options}},
    report,
};
