/* Fitting, storing and loading models, and refusing damaged ones. */
#include "harness/shell.h"
#include "harness/worlds.h"
#include "moodflock/model.h"

#define SVM_FILE SOURCE_DIR "/models/emotion.svm"
#define NETWORK_FILE SOURCE_DIR "/models/emotion.net"

/* Every `stride`th pattern, with joy and fear swapped if asked. */
static mf_dataset *some_patterns(uint32_t stride, bool swapped)
{
    mf_dataset *all = NULL;
    mf_dataset *some = NULL;
    assert_ok(mf_dataset_of_patterns(&all, &fault));
    assert_ok(mf_dataset_create(&some, &fault));
    for (uint32_t i = 0; i < MF_PATTERN_COUNT; i += stride) {
        mf_example example = *mf_dataset_at(all, i);
        if (swapped && (example.label == MF_JOY || example.label == MF_FEAR))
            example.label = MF_JOY + MF_FEAR - example.label;
        assert_ok(mf_dataset_add(some, example.scores, example.label, &fault));
    }
    mf_dataset_destroy(all);
    return some;
}

static void fit_to_file(mf_model_kind kind, uint64_t seed, bool swapped, const char *path)
{
    mf_dataset *dataset = some_patterns(7, swapped);
    mf_fit_def def;
    mf_fit_def_init(&def, sizeof def);
    def.kind = kind;
    def.seed = seed;
    mf_model *model = NULL;
    assert_ok(mf_model_fit(dataset, &def, &model, &fault));
    assert_ok(mf_model_write(model, path, &fault));
    mf_model_destroy(model);
    mf_dataset_destroy(dataset);
}

static double accuracy_of(const char *path)
{
    mf_predictor exact;
    mf_predictor learned;
    mf_predictor_exact(&exact);
    assert_ok(mf_predictor_load(path, &learned, NULL, &fault));
    double right = 0;
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++)
        right += learned.classes[pattern] == exact.classes[pattern];
    return right / MF_PATTERN_COUNT;
}

TEST(the_bundled_models_are_right_on_the_patterns)
{
    assert_between(accuracy_of("svm"), 0.999, 1);
    assert_between(accuracy_of("nn"), 0.999, 1);
    assert_near(accuracy_of("exact"), 1, 0);
}

TEST(a_model_with_joy_and_fear_swapped_swaps_them_in_the_flock)
{
    for (mf_model_kind kind = MF_MODEL_SVM; kind <= MF_MODEL_NN; kind++) {
        fit_to_file(kind, 1, true, "swapped");
        mf_world *world =
            world_from("{\"emotion\": {\"predictor\": \"swapped\"}, \"zones\": [{\"radius\": 999}],"
                       " \"groups\": [{\"agents\": [{\"scores\": [20, 10, 30, 90]},"
                       "  {\"scores\": [20, 10, 90, 30]}, {\"scores\": [90, 10, 20, 30]}]}]}");
        run_ticks(world, 12);
        assert_int_equal(agent(world, 0).emotion, MF_FEAR);
        assert_int_equal(agent(world, 1).emotion, MF_JOY);
        assert_int_equal(agent(world, 2).emotion, MF_ANGER);
        assert_near(speed_of(agent(world, 1)), 300, 1e-3);
        mf_world_destroy(world);
    }
}

TEST(one_seed_gives_one_file_in_any_locale)
{
    for (mf_model_kind kind = MF_MODEL_SVM; kind <= MF_MODEL_NN; kind++) {
        fit_to_file(kind, 5, false, "first");
        double accuracy = accuracy_of("first");
        assert_between(accuracy, 0.9, 1);
        use_decimal_commas();
        fit_to_file(kind, 5, false, "second");
        assert_near(accuracy_of("second"), accuracy, 0);
        use_decimal_points();
        assert_runs("cmp first second");
    }
    fit_to_file(MF_MODEL_NN, 6, false, "second");
    assert_exits(1, "", "cmp first second");
}

#define DEEP "a-folder-with-a-long-name/and-another-inside-that-one/and-a-third"

TEST(models_saved_on_windows_or_deep_in_folders_load)
{
    assert_runs("mkdir -p " DEEP " && sed 's/$/\\r/' '" SVM_FILE "' >s && "
                "(printf '\\357\\273\\277'; sed 's/$/\\r/' '" NETWORK_FILE "') >" DEEP "/n");
    assert_between(accuracy_of(DEEP "/n"), 0.999, 1);
    assert_between(accuracy_of("s"), 0.999, 1);
}

static mf_status parse(const char *text, size_t size)
{
    mf_model *model = NULL;
    mf_status status = mf_model_parse(text, size, "m", &model, &fault);
    if (status == MF_OK)
        assert_in_range(mf_model_predict(model, (const double[]){1, 2, 3, 4}), MF_ANGER,
                        MF_UNDETERMINED);
    mf_model_destroy(model);
    return status;
}

TEST(a_model_cut_short_anywhere_is_refused)
{
    const char *const files[] = {SVM_FILE, NETWORK_FILE};
    for (size_t f = 0; f < MF_COUNT_OF(files); f++) {
        char *text = read_text(files[f]);
        size_t size = (size_t)(strrchr(text, f ? ')' : '\n') - text) + 1;
        for (size_t cut = 0; cut < size; cut += cut < 300 || cut > size - 700 ? 7 : size / 150)
            assert_fails(parse(text, cut), MF_ERROR_INVALID, cut > 10 ? "m: truncated" : "m: ");
        assert_fails(parse(text, size - 1), MF_ERROR_INVALID, "truncated");
        free(text);
    }
}

TEST(what_the_libraries_would_load_wrongly_is_refused)
{
    static const char *const cases[][4] = {
        {SVM_FILE, "gamma 0.00115\n", "", "\"gamma\" is expected there"},
        {SVM_FILE, "gamma 0.00115", "gamma nan", "line 3: gamma has \"nan\""},
        {SVM_FILE, "c_svc", "epsilon_svr", "it must be a classifier"},
        {SVM_FILE, "rbf", "precomputed", "linear, polynomial, rbf or sigmoid"},
        {SVM_FILE, "nr_class 5", "nr_class 4", "rho has 10 values; it must have 6"},
        {SVM_FILE, "nr_class 5", "nr_class 9", "it has 9 classes"},
        {SVM_FILE, "total_sv ", "total_sv 1", "nr_sv must add up to total_sv"},
        {SVM_FILE, "label 5", "label 0", "has the label 0; the classes are 1 anger"},
        {SVM_FILE, " 4:", " 5:", "has feature 5; the features are 1 to 4"},
        {SVM_FILE, "1:0 ", "1:-0.5 ", "train on unscaled scores"},
        {NETWORK_FILE, "FANN_FLO_2.1", "FANN_FIX_2.0", "must be of floats"},
        {NETWORK_FILE, "num_layers=3", "num_layers=4", "layer_sizes has too few values"},
        {NETWORK_FILE, "layer_sizes=5", "layer_sizes=3", "it has 2 inputs and 5 outputs"},
        {NETWORK_FILE, "layer_sizes=5 21", "layer_sizes=5 20", "neurons has"},
        {NETWORK_FILE, "network_type=0", "network_type=1", "a layered network"},
        {NETWORK_FILE, "weight)=(0, ", "weight)=(0, nan) (1, ", "connections has \"nan\""},
        {NETWORK_FILE, "weight)=(0, ", "weight)=(9999, ", "connections has \"9999\""},
        {SOURCE_DIR "/data/patterns.csv", "anger", "anger", "not a LIBSVM model, a FANN network"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        char *whole = read_text(cases[i][0]);
        char *damaged = replaced(whole, cases[i][1], cases[i][2]);
        assert_int_not_equal(parse(damaged, strlen(damaged)), MF_OK);
        assert_contains(fault.message, cases[i][3]);
        free(damaged);
        free(whole);
    }
}

TEST(models_damaged_at_random_never_crash)
{
    static const char debris[] = "()=,:\n -.e0159x";
    char *texts[] = {
        strdup("svm_type c_svc\nkernel_type polynomial\ndegree 3\ngamma 0.25\ncoef0 1\n"
               "nr_class 3\ntotal_sv 3\nrho 1 -2 3\nlabel 3 1 4\nnr_sv 1 1 1\nSV\n"
               "1 2 1:10 4:20 \n-1 2 2:30 \n-2 -2 3:5 4:0 \n"),
        read_text(NETWORK_FILE)};
    rng d = {1};
    int loaded = 0;
    for (int trial = 0; trial < 1500; trial++) {
        char *text = strdup(texts[trial % 3 == 0]);
        uint32_t size = (uint32_t)strlen(text);
        text[roll(&d, size)] = debris[roll(&d, sizeof debris - 1)];
        loaded += parse(text, size) == MF_OK;
        free(text);
    }
    assert_in_range(loaded, 50, 1000);
    free(texts[0]);
    free(texts[1]);
}

TEST(a_table_with_one_label_has_nothing_to_teach)
{
    mf_dataset *dataset = some_patterns(MF_PATTERN_COUNT, false);
    mf_fit_def def;
    mf_fit_def_init(&def, sizeof def);
    mf_model *model = NULL;
    assert_fails(mf_model_fit(dataset, &def, &model, &fault), MF_ERROR_INVALID, "two different");
    def.gamma = 0;
    assert_fails(mf_model_fit(dataset, &def, &model, &fault), MF_ERROR_INVALID, "gamma is 0");
    mf_dataset_destroy(dataset);
}

/* NOLINTBEGIN(cert-msc30-c, cert-msc32-c, cert-msc50-cpp, cert-msc51-cpp): they are under test. */
TEST(the_hosts_strtok_and_rand_go_on_across_fitting_and_loading)
{
    srand(7);
    int wanted = rand();
    srand(7);
    char list[] = "svm,nn,exact";
    int words = 0;
    for (char *word = strtok(list, ","); word; word = strtok(NULL, ","), words++) {
        fit_to_file(words == 0 ? MF_MODEL_SVM : MF_MODEL_NN, 1, false, "fitted");
        assert_between(accuracy_of(word), 0.999, 1);
    }
    assert_int_equal(words, 3);
    assert_int_equal(rand(), wanted);
}
/* NOLINTEND(cert-msc30-c, cert-msc32-c, cert-msc50-cpp, cert-msc51-cpp) */

TEST(a_model_never_answers_a_class_that_its_table_lacks)
{
    mf_dataset *dataset = NULL;
    assert_ok(mf_dataset_create(&dataset, &fault));
    assert_ok(mf_dataset_add(dataset, (const double[]){60, 50, 50, 40}, MF_ANGER, &fault));
    assert_ok(mf_dataset_add(dataset, (const double[]){40, 50, 50, 60}, MF_JOY, &fault));
    for (uint64_t seed = 0; seed < 8; seed++) {
        mf_fit_def def;
        mf_fit_def_init(&def, sizeof def);
        def.kind = seed == 0 ? MF_MODEL_SVM : MF_MODEL_NN;
        def.seed = seed;
        def.epochs = 1;
        def.rate = 0.001; /* so little training leaves the outputs nearly random */
        mf_model *model = NULL;
        mf_predictor predictor;
        assert_ok(mf_model_fit(dataset, &def, &model, &fault));
        assert_ok(mf_model_write(model, "two", &fault));
        assert_ok(mf_predictor_load("two", &predictor, NULL, &fault));
        for (uint32_t p = 0; p < MF_PATTERN_COUNT; p++)
            assert_true(predictor.classes[p] == MF_ANGER || predictor.classes[p] == MF_JOY);
        mf_model_destroy(model);
    }
    mf_dataset_destroy(dataset);
}

TEST(a_network_from_before_fann_2_2_gives_the_same_answers)
{
    assert_runs("grep -v cascade_min_ '" NETWORK_FILE "' >old.net");
    assert_near(accuracy_of("old.net"), accuracy_of("nn"), 0);
}

TEST(an_input_that_never_varied_does_not_blind_a_network)
{
    mf_model *model = NULL;
    mf_dataset *dataset = NULL;
    assert_ok(mf_model_read(SOURCE_DIR "/tests/learn/data/flat.net", &model, &fault));
    assert_ok(mf_dataset_read(SOURCE_DIR "/tests/learn/data/flat.csv", MF_LABELS_REQUIRED, &dataset,
                              &fault));
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++)
        assert_int_equal(mf_model_predict(model, mf_dataset_at(dataset, i)->scores),
                         mf_dataset_at(dataset, i)->label);
    mf_dataset_destroy(dataset);
    mf_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bundled_models_are_right_on_the_patterns),
        cmocka_unit_test(a_model_with_joy_and_fear_swapped_swaps_them_in_the_flock),
        cmocka_unit_test(one_seed_gives_one_file_in_any_locale),
        cmocka_unit_test(models_saved_on_windows_or_deep_in_folders_load),
        cmocka_unit_test(a_model_cut_short_anywhere_is_refused),
        cmocka_unit_test(what_the_libraries_would_load_wrongly_is_refused),
        cmocka_unit_test(models_damaged_at_random_never_crash),
        cmocka_unit_test(a_table_with_one_label_has_nothing_to_teach),
        cmocka_unit_test(the_hosts_strtok_and_rand_go_on_across_fitting_and_loading),
        cmocka_unit_test(a_model_never_answers_a_class_that_its_table_lacks),
        cmocka_unit_test(a_network_from_before_fann_2_2_gives_the_same_answers),
        cmocka_unit_test(an_input_that_never_varied_does_not_blind_a_network),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
