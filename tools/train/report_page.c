/* Writes report.html, a single file with no script and no external resources. */
#include "train/charts.h"

#include <inttypes.h>
#include <math.h>

#define MAX_MISCLASSIFIED 100U

#define EACH_RESULT(r, cv)                                                                         \
    for (const result *(r) = (cv)->results; (r) < (cv)->results + (cv)->result_count; (r)++)

static const char style[] =
    "body{font:15px/1.5 system-ui,sans-serif;color:#1c2128;background:#fff;max-width:920px;"
    "margin:2em auto;padding:0 1em}"
    "h1{font-size:1.7em;margin-bottom:.2em;overflow-wrap:anywhere}"
    "h2{font-size:1.2em;margin:2em 0 .3em;border-bottom:1px solid #d9dde3}"
    ".note{background:#fff6e5;border-left:4px solid #d9820b;padding:.6em 1em}"
    ".wide{overflow-x:auto}table{border-collapse:collapse;font-variant-numeric:tabular-nums}"
    "th,td{padding:.3em .7em;text-align:right;border-bottom:1px solid #e8eaee}"
    "th:first-child,td:first-child{text-align:left;padding-left:0}thead th{vertical-align:bottom}"
    "small{display:block;color:#667080;font-weight:400}"
    ".row{display:flex;flex-wrap:wrap;gap:1.2em 2.5em}.tight{gap:.8em 10px}"
    "figure{margin:0}figcaption,summary{font-weight:600}summary{cursor:pointer}"
    ".tight figcaption{font-size:12px;font-weight:400;width:102px;line-height:1.25}"
    "svg{max-width:100%;height:auto}text{font-size:12px;fill:#1c2128}"
    ".c{text-anchor:middle}.r{text-anchor:end}.w{fill:#fff}.d{fill:#667080}"
    ".key{display:inline-block;width:.9em;height:.9em;margin:0 .3em -.1em .8em}";

static void write_title(const cross_validation *cv, mf_text *page)
{
    mf_text_print(page, "Cross-validation on ");
    chart_write_escaped(page, cv->table ? cv->table : "the paper's patterns");
}

static void write_percent_cell(mf_text *page, double share)
{
    if (isnan(share))
        mf_text_print(page, "<td></td>");
    else
        mf_text_print(page, "<td>%.2f%%</td>", 100 * share);
}

static void write_verdict(const cross_validation *cv, mf_text *page)
{
    if (!cv->table) {
        mf_text_print(page,
                      "<p class=note>The highest score is always right on the paper's labels, "
                      "because they are defined that way. A learned model can at best equal that "
                      "rule here. It earns its place on labels of your own.</p>\n");
        return;
    }
    const result *best[2] = {cv->results, cv->results + cv->result_count - 1}; /* model, rule */
    EACH_RESULT (r, cv) {
        bool is_rule =
            r->candidate->method == BY_HIGHEST_SCORE || r->candidate->method == BY_COMMONEST;
        if (r->all.right > best[is_rule]->all.right)
            best[is_rule] = r;
    }
    mf_text_print(page,
                  "<p class=note>The best learned model (%s) is right on %.1f%% of rows that it "
                  "never saw. With no learning, the better rule (%s) is right on %.1f%%.</p>\n",
                  best[0]->candidate->name, 100 * cv_ratio(best[0]->all), best[1]->candidate->name,
                  100 * cv_ratio(best[1]->all));
}

static void write_summary(const cross_validation *cv, mf_text *page)
{
    bool off_grid = cv->results[0].off_grid.total > 0;
    mf_text_print(page,
                  "<h2>Accuracy and time</h2><div class=wide><table><thead><tr><th>Model<th>"
                  "Accuracy%s<th>Wrong%s<th>Training<small>s a fold</small><th>Answering<small>"
                  "&micro;s a row</small></thead>\n",
                  cv->table ? "" : "<th>The paper", off_grid ? "<th>Off the grid" : "");
    EACH_RESULT (r, cv) {
        double papers = r->candidate->papers_accuracy;
        mf_text_print(page, "<tr><th>%s<small>%s</small></th>", r->candidate->name,
                      cv_about(cv, r));
        write_percent_cell(page, cv_ratio(r->all));
        if (!cv->table)
            write_percent_cell(page, papers > 0 ? papers : (double)NAN);
        mf_text_print(page, "<td>%u</td>", r->all.total - r->all.right);
        if (off_grid)
            write_percent_cell(page, cv_ratio(r->off_grid));
        mf_text_print(page, "<td>%.2f</td><td>%.2f</td></tr>\n", r->training_seconds,
                      1e6 * r->predicting_seconds);
    }
    mf_text_print(page, "</table></div><p>");
    if (!cv->table)
        mf_text_print(page,
                      "Off the grid is the accuracy on %u sets of random whole-number scores. The "
                      "models have seen only tens, which is why a flock rounds its scores first. ",
                      cv->results[0].off_grid.total);
    else if (off_grid)
        mf_text_print(page, "Off the grid is the accuracy on the %u rows that are not all tens. ",
                      cv->results[0].off_grid.total);
    mf_text_print(page, "Times are of one processor, and training includes any search.%s</p>\n",
                  cv->is_plain ? " A flock pays neither: it looks its answers up." : "");
}

static void write_folds(const cross_validation *cv, mf_text *page)
{
    mf_text_print(page, "<h2>Each fold</h2><p>A dot is a fold%s.</p>\n",
                  cv->table ? "" : ", and an orange bar is the paper's figure");
    chart_accuracy(cv, page);
    mf_text_print(page, "<details><summary>As a table</summary><div class=wide><table><tr><th>");
    for (uint32_t fold = 0; fold < cv->folds; fold++)
        mf_text_print(page, "<th>Fold %u", fold + 1);
    EACH_RESULT (r, cv) {
        mf_text_print(page, "\n<tr><td>%s</td>", r->candidate->name);
        for (uint32_t fold = 0; fold < cv->folds; fold++)
            write_percent_cell(page, cv_fold_accuracy(cv, r, fold));
    }
    mf_text_print(page, "</table></div></details>\n");
}

static void write_confusions(const cross_validation *cv, mf_text *page)
{
    mf_text_print(page,
                  "<h2>Confusion, precision and recall</h2><p>Rows are the true class, and "
                  "columns the answer.%s</p><div class=row>\n",
                  cv->is_plain ? " Undetermined means a tie." : "");
    EACH_RESULT (r, cv) {
        mf_text_print(page, "<figure><figcaption>%s</figcaption>", r->candidate->name);
        chart_confusion(cv, r, page);
        mf_text_print(page, "</figure>\n");
    }
    mf_text_print(page, "</div>\n");
}

static void write_training(const cross_validation *cv, mf_text *page)
{
    mf_text_print(page,
                  "<h2>The search for C and gamma</h2><p>Percent right, as the mean of the folds' "
                  "searches. Each search sees only its fold's training rows: it trains on %u of "
                  "them and tests on %u others. A frame marks a pair that a fold chose.</p>\n",
                  cv_axes(cv)->training_rows, cv_axes(cv)->test_rows);
    chart_tuning(cv, page);
    mf_text_print(page, "<h2>Learning curves</h2><p>The networks' mean squared error on their "
                        "training rows. A line is a fold.</p><div class=row>\n");
    EACH_RESULT (r, cv)
        chart_learning(cv, r, page);
    mf_text_print(page, "</div>\n");
}

static void write_slice_caption(const cross_validation *cv, const slice *at, mf_text *page)
{
    mf_text_print(page, "<p><b>");
    chart_write_escaped(page, cv->signature->inputs[at->across]);
    mf_text_print(page, "</b> to the right");
    if (at->up != at->across) {
        mf_text_print(page, " and <b>");
        chart_write_escaped(page, cv->signature->inputs[at->up]);
        mf_text_print(page, "</b> upward");
    }
    for (uint32_t i = 0; i < cv->signature->input_count; i++) {
        if (i == at->across || i == at->up)
            continue;
        mf_text_print(page, "; ");
        chart_write_escaped(page, cv->signature->inputs[i]);
        mf_text_print(page, " is %g", at->inputs[i]);
    }
    mf_text_print(page, "</p>");
}

static void write_regions(const cross_validation *cv, mf_text *page)
{
    mf_text_print(
        page, "<h2>Decision regions</h2><p>%s<br>Answers:",
        cv->has_maps
            ? "The first fold's answers as two inputs vary, with the others at their medians. A "
              "dot is a row that the model was taught, in the color of its label. It is faint if "
              "its other inputs are far from those medians."
            : "The first fold's answers as two scores run from 0 to 100, between the tens too.");
    for (uint32_t c = 0; c < cv->signature->class_count; c++) {
        mf_text_print(page, "<span class=key style='background:%s'></span>",
                      chart_color(cv->signature, c));
        chart_write_escaped(page, cv->signature->classes[c]);
    }
    mf_text_print(page, "</p>\n");
    for (uint32_t i = 0; i < cv->slice_count; i++) {
        write_slice_caption(cv, &cv->slices[i], page);
        mf_text_print(page, "<div class='row%s'>\n", cv->has_maps ? "" : " tight");
        EACH_RESULT (r, cv) {
            if (cv->has_maps && !r->candidate->has_maps)
                continue;
            mf_text_print(page, "<figure>");
            (cv->has_maps ? chart_map : chart_regions)(cv, r, i, page);
            mf_text_print(page, "<figcaption>%s</figcaption></figure>\n", r->candidate->name);
        }
        mf_text_print(page, "</div>\n");
    }
}

static void write_misclassified_row(const mf_signature *signature, const mf_example *example,
                                    mf_emotion answer, void *page)
{
    mf_text_print(page, "<tr><td>%u", example->row);
    for (uint32_t i = 0; i < signature->input_count; i++)
        mf_text_print(page, "<td>%g", example->inputs[i]);
    mf_text_print(page, "<td>");
    chart_write_escaped(page, signature->classes[example->label - 1]);
    mf_text_print(page, "<td>");
    chart_write_escaped(page, signature->classes[answer - 1]);
    mf_text_print(page, "\n");
}

static void write_misclassified(const cross_validation *cv, mf_text *page)
{
    mf_text_print(page, "<h2>Misjudged rows</h2>\n");
    EACH_RESULT (r, cv) {
        uint32_t wrong = r->all.total - r->all.right;
        mf_text_print(page, "<details%s><summary>%s: %u</summary>",
                      r == cv->results && wrong <= 12 ? " open" : "", r->candidate->name, wrong);
        if (wrong > 0) {
            mf_text_print(page, "<div class=wide><table><tr><th>Row");
            for (uint32_t i = 0; i < cv->signature->input_count; i++) {
                mf_text_print(page, "<th>");
                chart_write_escaped(page, cv->signature->inputs[i]);
            }
            mf_text_print(page, "<th>Label<th>Answer\n");
            cv_visit_misclassified(cv, r, MAX_MISCLASSIFIED, write_misclassified_row, page);
            mf_text_print(page, "</table></div>");
        }
        if (wrong > MAX_MISCLASSIFIED)
            mf_text_print(page, "<p>And %u more.</p>", wrong - MAX_MISCLASSIFIED);
        mf_text_print(page, "</details>\n");
    }
}

void report_write_page(const cross_validation *cv, mf_text *page)
{
    mf_text_print(page,
                  "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
                  "<meta name=viewport content='width=device-width,initial-scale=1'>\n<title>");
    write_title(cv, page);
    mf_text_print(page, "</title>\n<style>%s</style>\n<h1>", style);
    write_title(cv, page);
    mf_text_print(page,
                  "</h1>\n<p>%u rows in %u stratified folds, with seed %" PRIu64 ". Each row is "
                  "judged once, by a model that was neither trained nor tuned on it.%s</p>\n",
                  mf_dataset_count(cv->dataset), cv->folds, cv->def.seed,
                  !cv->is_plain ? ""
                  : cv->table
                      ? " The answers are those of a flock, which rounds scores to tens."
                      : " The paper is Wang and Li's <cite>Simulation of Flocking Behavior in "
                        "Game by Human Emotions</cite>; its network ran in WEKA, and ours run "
                        "in FANN.");
    write_verdict(cv, page);
    write_summary(cv, page);
    write_folds(cv, page);
    write_confusions(cv, page);
    write_training(cv, page);
    write_regions(cv, page);
    write_misclassified(cv, page);
    mf_text_print(page,
                  "<p><small>Made by moodflock-train %s with LIBSVM and FANN. The figures "
                  "are also in report.json.</small></p>\n</html>\n",
                  mf_version());
}
