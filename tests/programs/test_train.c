/* moodflock-train from the shell, and beside LIBSVM's own programs. */
#include "harness/shell.h"

#define PATTERNS "'" SOURCE_DIR "/data/patterns.csv'"
#define WEKA "/usr/share/java/weka.jar"
#define TO_NUMBERS "sed 's/anger/1/; s/distress/2/; s/fear/3/; s/joy/4/; s/undetermined/5/'"

TEST(the_committed_patterns_are_the_programs)
{
    assert_runs("moodflock-train patterns --out - | tee all.csv | cmp - " PATTERNS
                " && cat all.csv");
    assert_int_equal(count_of(printed, "\n"), 14642);
    assert_int_equal(count_of(printed, ",anger\n"), 3025);
    assert_int_equal(count_of(printed, ",undetermined\n"), 2541);
    assert_contains(printed, "\n30,50,70,40,fear\n");
}

TEST(a_fresh_fit_of_either_kind_is_as_good_as_the_committed_one)
{
    static const char *const kinds[] = {"svm", "nn"};
    for (size_t k = 0; k < MF_COUNT_OF(kinds); k++) {
        assert_runs("moodflock-train fit --model %s --out fresh && "
                    "moodflock-train predict --model fresh " PATTERNS " >answers && "
                    "sed 1d " PATTERNS " | paste -d, - answers | awk -F, '$5 == $6'",
                    kinds[k]);
        assert_between(count_of(printed, "\n"), 0.999 * MF_PATTERN_COUNT, MF_PATTERN_COUNT);
        assert_string_equal(complained, "");
    }
}

TEST(svm_predict_agrees_on_every_row)
{
    assert_runs("moodflock-train patterns --out all.libsvm && echo '1 1:33 2:35 3:34 4:1.5' "
                ">>all.libsvm && svm-predict all.libsvm '" SOURCE_DIR "/models/emotion.svm' theirs "
                "&& moodflock-train predict --model svm all.libsvm | " TO_NUMBERS
                " | cmp - theirs");
    assert_contains(printed, "/14642)");
    assert_contains(complained, "would change 1 of these rows");
}

TEST(models_that_svm_train_wrote_from_our_table_load_with_any_kernel)
{
    static const char *const settings[] = {"-t 0 -c 0.01", "-t 1 -g 0.0001 -r 1",
                                           "-t 2 -g 0.001 -b 1", "-t 3 -g 0.00001",
                                           "-s 1 -n 0.1 -g 0.001"};
    assert_runs("moodflock-train patterns --out all.libsvm && awk 'NR %% 37 == 0' all.libsvm >few");
    for (size_t i = 0; i < MF_COUNT_OF(settings); i++)
        assert_runs("svm-train -q %s few model && svm-predict few model theirs && "
                    "moodflock-train predict --model model few | " TO_NUMBERS " | cmp - theirs",
                    settings[i]);
}

TEST(a_model_that_is_not_about_four_scores_is_told_why)
{
    static const char *const cases[][3] = {
        {"sed 's/ 4:.*//'", "", "it has only 3 features"},
        {"sed 's/$/ 5:7/'", "", "has feature 5"},
        {"sed 's/^5/-1/'", "", "label has \"-1\"; it must be a class from 1 to 5"},
        {"svm-scale -l 0 few; :", "", "no score in it is above 1"},
        {"svm-scale few; :", "", "train on unscaled scores"},
        {"cat", "-s 3", "it must be a classifier"},
    };
    assert_runs("moodflock-train patterns --out all.libsvm && awk 'NR %% 97 == 0' all.libsvm >few");
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++)
        assert_exits(1, cases[i][2],
                     "(%s) <few >other && svm-train -q %s other model && "
                     "moodflock-train predict --model model few",
                     cases[i][0], cases[i][1]);
}

/* WEKA needs Java, which is too much to ask of everyone who tests; CI installs it. */
TEST(weka_reads_our_arff)
{
    if (shell("test -f " WEKA) != 0)
        skip();
    assert_runs("moodflock-train patterns --out all.arff && "
                "java -cp " WEKA " weka.classifiers.rules.ZeroR -t all.arff -no-cv | tr -s ' '");
    assert_contains(printed, "Total Number of Instances 14641");
    assert_contains(printed, " 2541 0 0 0 0 | e = undetermined");
}

TEST(a_baked_model_answers_and_flies_like_its_source)
{
    assert_runs("awk 'NR %% 41 == 1' " PATTERNS " >few.csv && "
                "moodflock-train fit --model nn --data few.csv --out few.net && "
                "moodflock-train bake --model few.net --out few.baked && "
                "moodflock-train predict --model few.net " PATTERNS " >answers && "
                "moodflock-train predict --model few.baked " PATTERNS " | cmp - answers && "
                "moodflock-sim paper --predictor few.net >run && "
                "moodflock-sim paper --predictor few.baked | cmp - run");
    assert_exits(1, "", "moodflock-sim paper --predictor exact | cmp - run");
}

TEST(predict_rounds_only_when_asked)
{
    assert_runs("echo 54,46,0,0 | moodflock-train predict --model nn --round -");
    assert_string_equal(printed, "undetermined\n");
    assert_runs("echo 54.9,45,0,0 | moodflock-train predict --model nn -");
    assert_string_equal(printed, "anger\n");
}

TEST(mistakes_are_named_and_leave_old_files_whole)
{
    write_text("bad.csv", "anger,distress,fear,joy,label\n1,2,3,4,joy\n1,x,3,4,fear\n");
    write_text("old", "old\n");
    assert_exits(2, "a command is needed", "moodflock-train");
    assert_exits(2, "did you mean \"predict\"?", "moodflock-train predcit --model x");
    assert_exits(2, "--model is needed", "moodflock-train fit --out old");
    assert_exits(2, "it must be svm or nn", "moodflock-train fit --model tree --out old");
    assert_exits(2, "must end in .csv, .arff or .libsvm", "moodflock-train patterns --out p.xls");
    assert_exits(2, "would overwrite", "moodflock-train fit --model nn --data old --out ./old");
    assert_exits(1, "bad.csv: row 3, column 2 (distress) is \"x\"",
                 "moodflock-train fit --model svm --data bad.csv --out old");
    assert_exits(1, "bad.csv: not a LIBSVM model",
                 "moodflock-train bake --model bad.csv --out old");
    assert_exits(1, "no/m: cannot write", "moodflock-train fit --model svm --out no/m");
    assert_exits(1, "old: cannot write", "ulimit -f 4 && moodflock-train patterns --out old");
    assert_exits(1, "old: cannot write",
                 "ulimit -f 4 && moodflock-train bake --model nn --out old");
    assert_exits(1, "cannot write",
                 "sed 40q " PATTERNS " >few.csv && ulimit -f 4 && "
                 "moodflock-train fit --model nn --data few.csv --out old");
    assert_runs("cat old");
    assert_string_equal(printed, "old\n");
}

#define TABLES "'" SOURCE_DIR "/tests/learn/data'"

TEST(predict_can_settle_a_tie_as_a_flock_does)
{
    assert_runs("printf '54,46,0,0\\n50,50,0,0\\n' | moodflock-train predict --model nn --flock -");
    assert_string_equal(printed, "anger\nundetermined\n");
}

TEST(a_file_named_like_a_bundled_model_is_not_passed_over)
{
    assert_runs("mkdir twins && cp '" SOURCE_DIR "/models/coward.svm' twins/nn");
    assert_exits(1, "there are two models called nn",
                 "cd twins && echo 90,0,50,0 | moodflock-train predict --model nn -");
    assert_runs("cd twins && echo 90,0,50,0 | moodflock-train predict --model ./nn -");
    assert_string_equal(printed, "fear\n");
}

TEST(fit_prints_the_accuracy_of_a_flock_and_not_that_on_unrounded_scores)
{
    assert_exits(0, "a flock rounds scores to tens",
                 "moodflock-train fit --model svm --data " TABLES "/offgrid.csv --out fine");
    assert_contains(complained, "in a flock, right on ");
    double percent = strtod(strstr(complained, "right on ") + strlen("right on "), NULL);
    assert_runs("moodflock-train predict --flock --model fine " TABLES "/offgrid.csv >answers && "
                "sed 1d " TABLES "/offgrid.csv | paste -d, - answers | awk -F, '$5 == $6'");
    assert_near(percent, 100.0 * (double)count_of(printed, "\n") / 300, 1.5);
    assert_between(percent, 85, 92);
}

TEST(the_settings_that_fit_prints_give_the_same_model_again)
{
    static const char *const kinds[] = {"svm", "nn"};
    for (size_t k = 0; k < MF_COUNT_OF(kinds); k++)
        assert_runs("fit() { moodflock-train fit --model %s --data " TABLES
                    "/lopsided.csv \"$@\"; }"
                    " && fit --out found 2>notes && grep -e '--balance 1' notes && "
                    "fit --out - $(sed -n 's/.*chose \\(.*\\);.*/\\1/p' notes) | cmp - found",
                    kinds[k]);
}

TEST(fit_says_when_libsvm_gives_up)
{
    assert_exits(0, "warning: LIBSVM reached its limit of iterations",
                 "moodflock-train fit --model svm --kernel linear --cost 1000 --out noise "
                 "--data " TABLES "/noise.csv");
}

TEST(a_model_that_cannot_be_written_is_named_and_its_table_is_not)
{
    assert_exits(1, "fit: long.net: cannot write",
                 "ulimit -f 4 && moodflock-train fit --model nn --epochs 1 --out long.net "
                 "--data " TABLES "/offgrid.csv");
}

TEST(no_output_replaces_an_input_or_another_output)
{
    static const char *const cases[][2] = {
        {"fit --model svm --data - --out t.csv <t.csv", "which the run reads"},
        {"fit --model svm --data t.csv --out - >>t.csv", "which the run reads"},
        {"predict --model svm t.csv >>t.csv", "which the run reads"},
        {"tune --data t.csv >>t.csv", "which the run reads"},
        {"bake --model svm --out models/emotion.svm", "which the run reads"},
        {"report --data t.csv --out linked", "which the run reads"},
        {"report --data t.csv --out joined", "are the same file"},
        {"report --data t.csv --out plain >>plain/report.json", "is also standard output"},
        {"report --data t.csv --out plain >/dev/full", "standard output: cannot write"},
        {"report --data t.csv --out plain >&-", "standard output: cannot write"},
    };
    assert_runs("mkdir work && cd work && mkdir models linked joined plain && "
                "cp '" SOURCE_DIR "/models/emotion.svm' models && sed 9q " TABLES
                "/noise.csv >t.csv && ln t.csv linked/report.html && "
                "echo old | tee joined/report.json >plain/report.json && "
                "ln -s report.json joined/report.html && cp -R . ../before");
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        assert_exits(1, cases[i][1], "cd work && MOODFLOCK_DATA=. moodflock-train %s", cases[i][0]);
        assert_runs("diff -r before work");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_committed_patterns_are_the_programs),
        cmocka_unit_test(a_fresh_fit_of_either_kind_is_as_good_as_the_committed_one),
        cmocka_unit_test(svm_predict_agrees_on_every_row),
        cmocka_unit_test(models_that_svm_train_wrote_from_our_table_load_with_any_kernel),
        cmocka_unit_test(a_model_that_is_not_about_four_scores_is_told_why),
        cmocka_unit_test(weka_reads_our_arff),
        cmocka_unit_test(a_baked_model_answers_and_flies_like_its_source),
        cmocka_unit_test(predict_rounds_only_when_asked),
        cmocka_unit_test(mistakes_are_named_and_leave_old_files_whole),
        cmocka_unit_test(predict_can_settle_a_tie_as_a_flock_does),
        cmocka_unit_test(a_file_named_like_a_bundled_model_is_not_passed_over),
        cmocka_unit_test(fit_prints_the_accuracy_of_a_flock_and_not_that_on_unrounded_scores),
        cmocka_unit_test(the_settings_that_fit_prints_give_the_same_model_again),
        cmocka_unit_test(fit_says_when_libsvm_gives_up),
        cmocka_unit_test(a_model_that_cannot_be_written_is_named_and_its_table_is_not),
        cmocka_unit_test(no_output_replaces_an_input_or_another_output),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
