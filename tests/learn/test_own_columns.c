/* Tables with inputs and classes of their own. */
#include "harness/shell.h"
#include "moodflock/validation.h"

static mf_status parse(const char *inputs, const char *classes, const char *text,
                       mf_dataset **dataset)
{
    mf_signature signature;
    mf_status status = mf_signature_parse(inputs, classes, &signature, &fault);
    return status == MF_OK ? mf_dataset_parse_as(text, strlen(text), "t", &signature,
                                                 MF_LABELS_REQUIRED, dataset, &fault)
                           : status;
}

static void assert_is_clean(mf_dataset *dataset)
{
    assert_int_equal(mf_dataset_count(dataset), 2);
    const mf_example *rows[] = {mf_dataset_at(dataset, 0), mf_dataset_at(dataset, 1)};
    assert_true(rows[0]->inputs[0] == 1250 && rows[0]->inputs[1] == 1 && rows[0]->label == 1);
    assert_true(rows[1]->inputs[0] == -2.5 && rows[1]->inputs[1] == 0 && rows[1]->label == 2);
    mf_dataset_destroy(dataset);
}

TEST(a_table_reads_the_same_however_it_was_saved)
{
    static const char *const named[] = {
        "hit_points,armed,label\n1250,1,calm\n-2.5,0,awe\n",
        "\xef\xbb\xbfMy merchants\r\n\r\nHit points "
        "(0-2000);Armed;Emotion\r\n1250;TRUE;Calm\r\n-2,5;FALSE;Awe\r\n",
        "\thit_points\tarmed\tclass\n0\t1250\tyes\tnature\n\thit_points\tarmed\tclass\n1\t-2."
        "5\tno\tawe\n",
        "# hit_points,armed,label\n1250,1,calm\n# a remark\n-2.5,0,awe",
        "@relation r\n@attribute 'hit points' numeric\n@attribute armed numeric\n@attribute label "
        "{calm,awe}\n@data\n1250,1,calm\n{0 -2.5, 2 awe}\n"};
    static const char *const ordered[] = {"1250,1,calm\n-2.5,0,awe\n", "1 1:1250 2:1\n2 1:-2.5\n",
                                          "note,label,armed,hit_points\nBob,1,1,1250\n,2,0,-2.5\n"};
    mf_dataset *dataset = NULL;
    for (size_t i = 0; i < MF_COUNT_OF(named); i++) {
        assert_ok(parse("all", "all", named[i], &dataset));
        assert_is_clean(dataset);
        assert_ok(parse("hit_points, armed", "calm,awe", named[i], &dataset));
        assert_is_clean(dataset);
    }
    for (size_t i = 0; i < MF_COUNT_OF(ordered); i++) {
        assert_ok(parse("hit_points,armed", "calm,awe", ordered[i], &dataset));
        assert_is_clean(dataset);
    }
}

TEST(what_is_written_reads_back)
{
    for (mf_dataset_format format = MF_DATASET_CSV; format <= MF_DATASET_LIBSVM; format++) {
        mf_dataset *dataset = NULL;
        assert_ok(
            parse("hit points,armed", "calm,in awe", "1250,1,calm\n-2.5,0,in awe\n", &dataset));
        assert_ok(mf_dataset_write(dataset, format, "t", &fault));
        mf_signature signature = *mf_dataset_signature(dataset);
        mf_dataset_destroy(dataset);
        assert_ok(mf_dataset_read_as("t", &signature, MF_LABELS_REQUIRED, &dataset, &fault));
        assert_is_clean(dataset);
    }
}

TEST(a_label_that_is_also_an_input_is_not_taken_for_a_header)
{
    mf_dataset *dataset = NULL;
    assert_ok(parse("anger", "calm,anger", "anger,label\n80,anger\n10,calm\n", &dataset));
    assert_int_equal(mf_dataset_count(dataset), 2);
    mf_dataset_destroy(dataset);
}

TEST(a_doubtful_table_is_refused_with_its_cause)
{
    static const char *const cases[][4] = {
        {"hp", "all", "hp,label\n\"1,250\",calm\n5,fear\n", "could mark decimals or thousands"},
        {"hp", "all", "hp;label\n1.250;calm\n5,5;fear\n", "could mark decimals or thousands"},
        {"helth", "all", "health,label\n1,calm\n", "did you mean \"health\""},
        {"all", "all", "name,hp,label\nBob,1,calm\n", "left out of --inputs"},
        {"all", "all", "hp,mood\n1,calm\n", "called label"},
        {"all", "all", "hp,label\n1,2\n", "list the classes"},
        {"all", "all", "hp,label\n1,calm\n,fear\n", "row 3, column 1 (hp) is empty"},
        {"all", "all", "hp,HP,label\n1,1,calm\n", "two inputs called"},
        {"all", "all", "1 1:5\n", "has no names"},
        {"hp,anger", "all", "hp,anger,label\n1,101,calm\n", "from 0 to 100"},
        {"hp", "calm,fear", "hp,label\n1,faer\n", "it must be calm or fear"},
        {"hp", "calm,nature", "", "are the same"},
        {"hp,", "all", "", "a name must have"},
        {"a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,fear,q", "all", "", "q is one input too many"},
        {"hp", "a,b,c,d,e,f,g,h,i,j,k,l,calm,m", "", "m is one class too many"}};
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        mf_dataset *dataset = NULL;
        assert_int_not_equal(parse(cases[i][0], cases[i][1], cases[i][2], &dataset), MF_OK);
        assert_contains(fault.message, cases[i][3]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(a_label_that_is_also_an_input_is_not_taken_for_a_header),
        cmocka_unit_test(a_doubtful_table_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
