/* Models over inputs of one's own: what they learn, and that the core answers as LIBSVM and FANN
 * do. */
#include "harness/shell.h"
#include "harness/worlds.h"
#include "moodflock/validation.h"

#include <stdio.h>

static mf_dataset *dataset_of(const char *inputs, const char *classes)
{
    mf_signature signature;
    mf_dataset *dataset = NULL;
    assert_ok(mf_signature_parse(inputs, classes, &signature, &fault));
    assert_ok(mf_dataset_create_as(&signature, &dataset, &fault));
    return dataset;
}

/* Health runs to 1,000 and anger to 100. The other inputs are noise. */
static mf_emotion draw_row(rng *d, double row[MF_MAX_MODEL_INPUTS])
{
    for (size_t i = 0; i < MF_MAX_MODEL_INPUTS; i++)
        row[i] = (double)roll_between(d, 0, i == 1 ? 100 : 1000);
    return (mf_emotion)(row[0] < 300 ? 3 : row[1] > 60 ? 2 : 1);
}

static mf_dataset *rows_of(const char *inputs, const char *classes, rng *d)
{
    mf_dataset *dataset = dataset_of(inputs, classes);
    for (int n = 0; n < 200; n++) {
        double row[MF_MAX_MODEL_INPUTS];
        mf_emotion label = draw_row(d, row);
        assert_ok(mf_dataset_add(dataset, row, label, &fault));
    }
    return dataset;
}

static mf_model *fitted(mf_dataset *dataset, mf_model_kind kind, mf_kernel kernel)
{
    mf_fit_def def;
    mf_fit_def_init(&def, sizeof def);
    def.kind = kind;
    def.kernel = kernel;
    mf_model *model = NULL;
    assert_ok(mf_choose_settings(dataset, &def, &fault));
    assert_ok(mf_model_fit(dataset, &def, &model, &fault));
    mf_dataset_destroy(dataset);
    return model;
}

TEST(two_hundred_rows_teach_a_rule_over_inputs_of_different_scales)
{
    for (mf_model_kind kind = MF_MODEL_SVM; kind <= MF_MODEL_NN; kind++) {
        rng d = {7};
        mf_model *model =
            fitted(rows_of("health,anger", "calm,anger,fear", &d), kind, MF_KERNEL_RBF);
        uint32_t right = 0;
        for (int n = 0; n < 1000; n++) {
            double row[MF_MAX_MODEL_INPUTS];
            mf_emotion label = draw_row(&d, row);
            right += mf_model_predict(model, row) == label;
        }
        print_message("%u of 1000 are right\n", (unsigned)right);
        assert_between(right, 920, 1000);
        assert_int_equal(mf_model_predict(model, (const double[]){-1e6, 0}), 3);
        mf_model_destroy(model);
    }
}

TEST(the_core_answers_as_the_libraries_do)
{
    const uint32_t rows = 100000 / SEED_DIVISOR;
    for (uint32_t which = 0; which <= MF_KERNEL_SIGMOID + 1; which++) {
        rng d = {which};
        mf_model_kind kind = which > MF_KERNEL_SIGMOID ? MF_MODEL_NN : MF_MODEL_SVM;
        mf_model *trained =
            fitted(rows_of("health,anger,c,d,e,f,g,h", "calm,anger,surprise,joy", &d), kind,
                   (mf_kernel)(which % 4));
        mf_classifier *classifier = NULL;
        assert_ok(mf_model_write(trained, "m.model", &fault));
        assert_ok(mf_classifier_load("m.model", &classifier, NULL, &fault));
        uint32_t differ = 0;
        uint32_t answered = 0;
        for (uint32_t n = 0; n < rows; n++) {
            double row[MF_MAX_MODEL_INPUTS];
            draw_row(&d, row);
            uint32_t answer = mf_classifier_answer(classifier, row);
            differ += answer + 1 != mf_model_predict(trained, row);
            answered |= 1U << answer;
        }
        print_message("%u of %u answers differ\n", differ, rows);
        assert_between(differ, 0, rows * 1e-4);
        assert_int_equal(answered, 7);
        mf_classifier_destroy(classifier);
        mf_model_destroy(trained);
    }
}

TEST(a_world_that_lacks_a_class_is_refused_by_name)
{
    mf_model *model = fitted(rows_of("speed,anger", "calm,anger,surprise", &(rng){1}), MF_MODEL_SVM,
                             MF_KERNEL_LINEAR);
    mf_classifier *classifier = NULL;
    mf_predictor predictor;
    assert_ok(mf_model_bake_classifier(model, &classifier, &fault));
    assert_fails(mf_model_bake(model, &predictor, &fault), MF_ERROR_UNSUPPORTED, "classifier");
    mf_world *world = world_with(default_world(), default_group());
    uint64_t before = mf_world_hash(world);
    assert_fails(mf_group_set_classifier(world, 0, classifier, &fault), MF_ERROR_NOT_FOUND,
                 "the class \"surprise\"");
    assert_true(mf_world_hash(world) == before);
    mf_world_destroy(world);
    mf_classifier_destroy(classifier);
    mf_model_destroy(model);
}

/* Each damaged copy is refused, or differs only in white space and answers as before. */
static void damage(const char *clean)
{
    rng d = {3};
    size_t size = strlen(clean);
    char *copy = must_allocate(size + 1, 1);
    for (int n = 0; n < 300; n++) {
        memcpy(copy, clean, size + 1);
        size_t at = roll(&d, (uint32_t)size);
        copy[at] = "0178ae -\n"[roll(&d, 9)];
        mf_model *model = NULL;
        if (mf_model_parse(copy, n % 3 ? size : at, "damaged", &model, &fault) != MF_OK) {
            assert_contains(fault.message, "damaged: ");
            continue;
        }
        assert_true(copy[at] == clean[at] || (copy[at] <= ' ' && clean[at] <= ' '));
        assert_int_equal(mf_model_predict(model, (const double[]){10, 0}), 1);
        mf_model_destroy(model);
    }
    free(copy);
}

TEST(a_damaged_model_or_classifier_is_refused)
{
    char *text = read_text(SOURCE_DIR "/models/merchant.model");
    mf_classifier *classifier = NULL;
    assert_ok(mf_classifier_load(SOURCE_DIR "/models/merchant.model", &classifier, NULL, &fault));
    assert_string_equal(mf_classifier_signature(classifier)->classes[0], "fear");
    damage(text);
    damage(mf_classifier_text(classifier));
    mf_classifier_destroy(classifier);
    free(text);
}

TEST(a_baked_classifier_runs_with_no_learning_library_and_any_line_ending)
{
    assert_runs("moodflock-train bake --model " SOURCE_DIR
                "/models/merchant.model --out - | sed 's/$/\\r/' >m.baked");
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    char here[4096];
    assert_runs("printf %%s/m.baked \"$PWD\"");
    (void)snprintf(here, sizeof here, "%s", printed);
    assert_ok(mf_scene_read("merchant", &scene, &fault));
    assert_ok(mf_scene_set(scene, "emotion.predictor", "exact", &fault));
    assert_fails(mf_scene_build(scene, &def, &world, &fault), MF_ERROR_INVALID, "load_classifier");
    mf_world *from_model = NULL;
    assert_ok(build_world(scene, &from_model));
    assert_ok(mf_scene_set(scene, "groups.merchants.predictor", here, &fault));
    assert_ok(mf_scene_build(scene, &def, &world, &fault));
    run_ticks(world, 400);
    run_ticks(from_model, 400);
    assert_true(mf_world_hash(world) == mf_world_hash(from_model));
    mf_world_destroy(world);
    mf_world_destroy(from_model);
    mf_scene_destroy(scene);
}

TEST(every_command_of_the_trainer_takes_own_inputs)
{
    assert_runs("sed 's/fear/<b>/; s/health/=hp/' " SOURCE_DIR "/data/merchant.csv >t.csv");
    assert_runs("moodflock-train tune --data t.csv --inputs all --classes all");
    assert_contains(printed, "Best: --cost");
    assert_runs("moodflock-train fit --model nn --data t.csv --inputs all --classes "
                "'calm,anger,<b>' --out t.model");
    assert_contains(complained, "; right on ");
    assert_null(strstr(complained, "a flock"));
    assert_exits(1, "add it to the list of classes",
                 "moodflock-train fit --model nn --data t.csv --inputs all --classes calm,anger "
                 "--out u.model");
    assert_exits(1, "list them with --classes",
                 "moodflock-train fit --model nn --data t.csv --inputs all --out u.model");
    assert_runs("printf '90,0\\n10,0\\n10,3\\n' | moodflock-train predict --model t.model -");
    assert_string_equal(printed, "calm\n<b>\nanger\n");
    assert_runs("printf 'friends in view;=HP\\n0;10\\n' | moodflock-train predict --flock --model "
                "t.model -");
    assert_string_equal(printed, "<b>\n");
    assert_runs("moodflock-train report --data t.csv --inputs all --classes all --map "
                "friends_in_view,=hp --out r");
    char *page = read_text("r/report.html");
    assert_int_equal(count_of(page, "aria-label='Decision map'"), 2);
    assert_true(count_of(page, "r='.7'") > 100 && count_of(page, "&#60;b&#62;") > 5);
    assert_contains(page, "<b>friends_in_view</b> to the right");
    free(page);
    assert_exits(
        1, "--map names gold",
        "moodflock-train report --data t.csv --inputs all --classes all --map gold,=hp --out r");
}

TEST(outputs_name_own_emotions_and_inputs)
{
    assert_runs(
        "moodflock-sim merchant --ticks 70 --every 70 --trajectory t.csv --events e.csv --metrics "
        "m.csv && head -1 t.csv && grep ^70,0, t.csv && grep -m1 excited e.csv && head -1 m.csv");
    assert_contains(printed, ",role,state,surprise,health\n70,0,merchants,");
    assert_contains(printed, ",100\n60,excited,");
    assert_contains(printed, ",surprise,stimulus\n");
    assert_contains(printed, ",fear,joy,surprise\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hundred_rows_teach_a_rule_over_inputs_of_different_scales),
        cmocka_unit_test(the_core_answers_as_the_libraries_do),
        cmocka_unit_test(a_world_that_lacks_a_class_is_refused_by_name),
        cmocka_unit_test(a_damaged_model_or_classifier_is_refused),
        cmocka_unit_test(a_baked_classifier_runs_with_no_learning_library_and_any_line_ending),
        cmocka_unit_test(every_command_of_the_trainer_takes_own_inputs),
        cmocka_unit_test(outputs_name_own_emotions_and_inputs),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
