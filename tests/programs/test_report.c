/* The commands report and tune, and fit's settings, on small tables. */
#include "harness/shell.h"

#include <jansson.h>

#define COWARD "'" SOURCE_DIR "/data/coward.csv'"
#define PATTERNS "'" SOURCE_DIR "/data/patterns.csv'"

/* Without the times, which are all that may differ between two runs. */
#define UNTIMED "grep -v _seconds"

static json_t *read_report(const char *path)
{
    json_t *report = json_load_file(path, 0, NULL);
    assert_non_null(report);
    return report;
}

static double figure(const json_t *report, const char *model, const char *key)
{
    const json_t *value =
        json_object_get(json_object_get(json_object_get(report, "models"), model), key);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

static void check_against_confusion(const json_t *model, double rows)
{
    const json_t *confusion = json_object_get(model, "confusion");
    double right = 0;
    double all = 0;
    assert_int_equal(json_array_size(confusion), MF_CLASS_COUNT);
    for (size_t truth = 0; truth < MF_CLASS_COUNT; truth++) {
        const json_t *row = json_array_get(confusion, truth);
        double of_class = 0;
        double answered = 0;
        double hits = json_number_value(json_array_get(row, truth));
        for (size_t other = 0; other < MF_CLASS_COUNT; other++) {
            of_class += json_number_value(json_array_get(row, other));
            answered += json_number_value(json_array_get(json_array_get(confusion, other), truth));
        }
        const json_t *precision = json_array_get(json_object_get(model, "precision"), truth);
        assert_near(json_number_value(json_array_get(json_object_get(model, "recall"), truth)),
                    hits / of_class, 1e-12);
        if (answered > 0)
            assert_near(json_number_value(precision), hits / answered, 1e-12);
        else
            assert_true(json_is_null(precision));
        right += hits;
        all += of_class;
    }
    assert_near(all, rows, 0);
    assert_near(json_number_value(json_object_get(model, "accuracy")), right / rows, 1e-12);
    assert_near(json_array_size(json_object_get(model, "misjudged")), rows - right, 0);
}

TEST(a_users_table_is_compared_with_the_two_rules_and_not_with_the_paper)
{
    assert_runs("cp " COWARD " '<script>&\351.csv' && "
                "moodflock-train report --data '<script>&\351.csv' --out new/folder --threads 3");
    assert_contains(printed, "3-fold cross-validation on 200 rows");
    assert_contains(printed, "\ncommonest ");
    json_t *report = read_report("new/folder/report.json");
    assert_between(figure(report, "svm_tuned", "accuracy"), 0.85, 1);
    assert_near(figure(report, "exact", "accuracy"), 0.57, 0.03);
    assert_near(figure(report, "commonest", "accuracy"), 0.64, 0.02);
    const char *name = NULL;
    json_t *model = NULL;
    assert_int_equal(json_object_size(json_object_get(report, "models")), 8);
    json_object_foreach (json_object_get(report, "models"), name, model) {
        check_against_confusion(model, 200);
        assert_null(json_object_get(model, "paper_accuracy"));
    }
    json_decref(report);

    char *page = read_text("new/folder/report.html");
    assert_contains(page, "&#60;script&#62;&#38;\xc3\xa9.csv</h1>");
    static const char *const absent[] = {"<script", "http", "src=", "99.96",
                                         "95.61",   "nan",  "inf,"};
    for (size_t i = 0; i < MF_COUNT_OF(absent); i++)
        assert_int_equal(count_of(page, absent[i]), 0);
    assert_int_equal(count_of(page, "<svg "), 1 + 8 + 1 + 2 + 6 * 2); /* the last are maps */
    free(page);

    use_decimal_commas();
    assert_runs(
        "moodflock-train report --data '<script>&\351.csv' --out one --threads 1 && " UNTIMED
        " one/report.json >one.json && " UNTIMED " new/folder/report.json | cmp - one.json");
    use_decimal_points();
}

TEST(with_shuffled_labels_every_model_falls_to_chance)
{
    /* Each row stands twice, so a model that met a test row's twin in training would know it. */
    FILE *table = fopen("noise.csv", "w");
    assert_non_null(table);
    rng d = {1};
    for (uint32_t row = 0; row < 250; row++) {
        float s[MF_SCORE_COUNT];
        mf_pattern_scores(roll(&d, MF_PATTERN_COUNT), s);
        for (int twin = 0; twin < 2; twin++)
            assert_true(fprintf(table, "%d,%d,%d,%d,%u\n", (int)s[0], (int)s[1], (int)s[2],
                                (int)s[3], 1 + row % MF_CLASS_COUNT) > 0);
    }
    assert_int_equal(fclose(table), 0);
    assert_runs("moodflock-train report --data noise.csv --out noise");
    json_t *report = read_report("noise/report.json");
    const char *name = NULL;
    json_t *model = NULL;
    json_object_foreach (json_object_get(report, "models"), name, model)
        assert_between(figure(report, name, "accuracy"), 0.12, 0.28);
    json_decref(report);
    assert_exits(0, "no setting beats always answering", "moodflock-train tune --data noise.csv");
}

TEST(the_smallest_tables_give_a_report_or_a_reason)
{
    write_text("tiny.csv", "90,0,0,5.5,anger\n80,0,0,0,anger\n0,0,0,90,joy\n");
    assert_runs("moodflock-train report --data tiny.csv --out tiny && cat tiny/*");
    assert_int_equal(count_of(printed, "nan"), 0);
    assert_contains(printed, "Off the grid");
    assert_exits(1, "tiny.csv: 4 folds need at least as many different rows, and there are 3",
                 "moodflock-train report --data tiny.csv --out tiny --folds 4");
    assert_exits(1, "two different labels",
                 "sed 2q tiny.csv | moodflock-train report --data - --out tiny");
    assert_exits(1, "tiny.csv/x: cannot make the folder",
                 "moodflock-train report --out tiny.csv/x");
    assert_exits(1, "cannot write",
                 "cp -r tiny kept && ulimit -f 60 && moodflock-train report --data " COWARD
                 " --out tiny --folds 2");
    assert_runs("diff -r tiny kept");
    assert_exits(2, "--folds is \"1\"", "moodflock-train report --out tiny --folds 1");
}

TEST(fit_tune_uses_the_pair_that_tune_prints_on_any_number_of_threads)
{
    assert_runs("moodflock-train tune --data " COWARD " --threads 1 | tee grid");
    assert_int_equal(count_of(printed, "*"), 1);
    assert_runs("moodflock-train fit --model svm --tune --threads 4 --data " COWARD
                " --out tuned && "
                "moodflock-train fit --model svm --data " COWARD " --out - "
                "$(sed -n 's/^Best: \\(.*\\) (.*/\\1/p' grid) | cmp - tuned");
}

TEST(every_setting_of_fit_reaches_the_model)
{
    static const char *const cases[][2] = {
        {"svm --gamma 0.25", "gamma 0.25\n"},
        {"svm --kernel linear", "kernel_type linear\n"},
        {"svm --kernel polynomial --degree 2 --coef0 0.5", "degree 2\ngamma 0.0001\ncoef0 0.5\n"},
        {"svm --kernel sigmoid", "kernel_type sigmoid\n"},
        {"svm --cost 0.125", "\n0.125 "},
        {"nn --hidden 3 --epochs 1 --rate 0.25", "layer_sizes=5 4 6"},
        {"nn --epochs 2 --rate 0.25 --momentum 0.5", "learning_momentum=0.5"},
        {"nn --epochs 2 --rate 0.25", "learning_rate=0.125"},
        {"nn --recipe paper", "learning_rate=0.3"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        assert_runs("moodflock-train fit --data " COWARD " --out - --model %s", cases[i][0]);
        assert_contains(printed, cases[i][1]);
    }
    static const char *const mistakes[][2] = {
        {"nn --gamma 1", "--gamma has no use with --model nn"},
        {"svm --epochs 1", "--epochs has no use with --model svm"},
        {"svm --tune --cost 1", "--tune, which chooses it"},
        {"svm --degree 2", "--degree has no use"},
        {"svm --gamma 0,5", "--gamma is \"0,5\"; it must be a number from"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(mistakes); i++)
        assert_exits(2, mistakes[i][1], "moodflock-train fit --out m --model %s", mistakes[i][0]);
}

TEST(doubtful_tables_are_fitted_with_warnings_that_give_the_rows)
{
    write_text("odd.csv", "title\nanger,distress,fear,joy,label\n90,0,0,0,anger\n0,0,0,90,joy\n\n"
                          "90,0,0,0,fear\n90,0,0,0,anger\n");
    assert_exits(0, "warning: odd.csv: 4 rows are few",
                 "moodflock-train fit --model svm --tune --data odd.csv --out odd.svm");
    assert_contains(complained, "no row is labeled distress");
    assert_contains(complained, "anger is hard to learn from only rows 3, 7\n");
    assert_contains(complained, "the scores 90, 0, 0, 0 are anger in row 3 but fear in row 6\n");
    assert_contains(complained, "the model disagrees with");
    assert_exits(1, "no score is above 1",
                 "sed s/90/0.9/ odd.csv | moodflock-train fit --model nn --data - --out odd.net");
}

TEST(every_format_of_a_table_gives_the_same_model)
{
    assert_runs(
        "moodflock-train patterns --out p.arff && moodflock-train patterns --out p.libsvm && "
        "sed 301q " PATTERNS " >t.csv && sed 309q p.arff >t.arff && "
        "sed 300q p.libsvm >t.libsvm && tr , '\\t' <t.csv | tr a-z A-Z >t.tsv && "
        "moodflock-train fit --model svm --data t.csv --out wanted && "
        "for t in t.arff t.libsvm t.tsv; do "
        "moodflock-train fit --model svm --data $t --out - | cmp - wanted || exit; done");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_users_table_is_compared_with_the_two_rules_and_not_with_the_paper),
        cmocka_unit_test(with_shuffled_labels_every_model_falls_to_chance),
        cmocka_unit_test(the_smallest_tables_give_a_report_or_a_reason),
        cmocka_unit_test(fit_tune_uses_the_pair_that_tune_prints_on_any_number_of_threads),
        cmocka_unit_test(every_setting_of_fit_reaches_the_model),
        cmocka_unit_test(doubtful_tables_are_fitted_with_warnings_that_give_the_rows),
        cmocka_unit_test(every_format_of_a_table_gives_the_same_model),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
