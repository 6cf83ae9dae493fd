/* The paper's experiment, whole. */
#include "harness/shell.h"

#include <jansson.h>

TEST(the_default_report_reproduces_the_paper)
{
    static const struct {
        const char *name;
        double low, high;
    } wanted[] = {{"svm", 0.999, 1},           {"nn", 0.999, 1},
                  {"nn_paper", 0.95, 1},       {"svm_linear", 0.80, 0.85},
                  {"svm_polynomial", 0.99, 1}, {"exact", 1, 1}};
    assert_runs("moodflock-train report --out paper");
    assert_contains(printed, "3-fold cross-validation on 14641 rows");
    assert_contains(printed, " 95.61%");
    json_t *report = json_load_file("paper/report.json", 0, NULL);
    const json_t *models = json_object_get(report, "models");
    for (size_t i = 0; i < MF_COUNT_OF(wanted); i++) {
        const json_t *model = json_object_get(models, wanted[i].name);
        assert_between(json_number_value(json_object_get(model, "accuracy")), wanted[i].low,
                       wanted[i].high);
        assert_int_equal(json_array_size(json_object_get(model, "fold_accuracy")), 3);
    }
    assert_near(
        json_number_value(json_object_get(json_object_get(models, "svm"), "off_grid_accuracy")),
        0.85, 0.03);
    json_decref(report);

    char *page = read_text("paper/report.html");
    assert_contains(page, "The highest score is always right on the paper's labels");
    assert_contains(page, "<td>99.96%</td>");
    free(page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_report_reproduces_the_paper),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
