/* Tests reading and writing tables, in the many forms in which people save them. */
#include "harness/shell.h"
#include "moodflock/validation.h"
#include "support/text.h"

static mf_status parse(const char *text, mf_label_need labels, mf_dataset **dataset)
{
    return mf_dataset_parse(text, strlen(text), "t.csv", labels, dataset, &fault);
}

static void assert_same_examples(const mf_dataset *got, const mf_dataset *wanted)
{
    assert_int_equal(mf_dataset_count(got), mf_dataset_count(wanted));
    for (uint32_t i = 0; i < mf_dataset_count(wanted); i++) {
        assert_int_equal(mf_dataset_at(got, i)->label, mf_dataset_at(wanted, i)->label);
        assert_memory_equal(mf_dataset_at(got, i)->scores, mf_dataset_at(wanted, i)->scores,
                            sizeof(double[MF_SCORE_COUNT]));
    }
}

static const char *const spellings[] = {
    "anger,distress,fear,joy,label\n12.5,0,70,40,fear\n0,0,0,100,joy\n",
    "\xef\xbb\xbf"
    "anger,distress,fear,joy,label\r\n12.5,0,70,40,fear\r\n0,0,0,100,joy",
    "Anger;Distress;Fear;Joy;Label\n12,5;0;70;40;FEAR\n0;0;0;100;Joy\n",
    "sep=;\nanger;distress;fear;joy;class\n12,5;-0;70;40;3\n0;0;0;1e2;4,0\n;;;;\n",
    "joy\tnote\tlabel\tfear\tdistress\tanger\n40\t\tfear\t70\t0\t12.5\n100\tx\tjoy\t0\t0\t0\n",
    "Fear, and joy: caf\xe9 table\n\n,anger,distress,fear,joy,emotion\n,,,,,\n"
    ",\"12,5\", 0 ,70\xa0,40, fear\n\n,0,0,0,100,joy,,\n",
    "id,\"Anger (0-100)\",distress_score,fear %,joy,label,why\n"
    "#1,12.5%,0,70,40,fear,\"two\nlines, and 5\"\" more\"\n# a remark\n#2,0,0,0,100,joy,5\" nail\n",
    "anger,distress,fear,joy,label\n12.5,0,70,40,fear\nlabel,joy,fear,distress,anger\njoy,100,0,0,"
    "0\n",
    "12.5,0,70,40,fear\n0,0,0,100,4\n",
    "12.5,0,70,40,fear\nanger,distress,fear,joy,label\n0,0,0,100,joy\n",
    "anger,distress,fear,joy,label\n12.5,0,70,40,fear\n# 80,10,40,0,fear\n#80,10,40,0,fear\n"
    "0,0,0,100,joy\n",
    "# joy,fear,distress,anger,label\n40,70,0,12.5,3\n100,0,0,0,4\n",
    "# Column indices are zero-based\n3 0:12.5 2:70 3:40\n4 3:100\n",
    "@relation x\n@attribute anger real\n@attribute distress real\n@attribute fear real\n"
    "@attribute joy real\n@attribute label {fear,joy}\n@data\n{0 12.5, 2 70,3 40}, {2}\n"
    "0,0,0,100,joy,{0.5}\n",
    "3 1:12.5 3:70 4:40 # a remark\n\n+4 4:100\n",
    "% a remark\n@RELATION x\n@attribute 'a note' string\n@attribute anger numeric\n"
    "@attribute distress real\n@attribute\tfear real\n@attribute 'joy' real\n"
    "@attribute class{fear,joy}\n@data\n'a, b',12.5, 0, 70,40,'fear' % why\n?,0,0,0,100,joy\n",
};

static void check_every_spelling(void)
{
    mf_dataset *wanted = NULL;
    assert_ok(mf_dataset_create(&wanted, &fault));
    assert_ok(mf_dataset_add(wanted, (const double[]){12.5, 0, 70, 40}, MF_FEAR, &fault));
    assert_ok(mf_dataset_add(wanted, (const double[]){0, 0, 0, 100}, MF_JOY, &fault));
    for (size_t i = 0; i < MF_COUNT_OF(spellings); i++) {
        mf_dataset *got = NULL;
        assert_ok(parse(spellings[i], MF_LABELS_REQUIRED, &got));
        assert_same_examples(got, wanted);
        mf_dataset_destroy(got);
    }
    for (mf_dataset_format format = MF_DATASET_CSV; format <= MF_DATASET_LIBSVM; format++) {
        mf_dataset *got = NULL;
        assert_ok(mf_dataset_write(wanted, format, "table", &fault));
        assert_runs("iconv -f UTF-8 -t UTF-16 table >wide");
        assert_ok(mf_dataset_read("wide", MF_LABELS_REQUIRED, &got, &fault));
        assert_same_examples(got, wanted);
        mf_dataset_destroy(got);
    }
    mf_dataset_destroy(wanted);
}

TEST(every_ordinary_spelling_gives_the_same_examples)
{
    check_every_spelling();
}

TEST(and_so_it_does_under_decimal_commas)
{
    use_decimal_commas();
    check_every_spelling();
    use_decimal_points();
}

#define HEADER "anger,distress,fear,joy,label\n"
#define ARFF                                                                                       \
    "@relation x\n@attribute anger real\n@attribute distress real\n@attribute fear real\n"         \
    "@attribute joy real\n@attribute label {fear,joy}\n@data\n"

TEST(a_bad_table_is_told_the_row_the_column_and_what_is_allowed)
{
    static const char *const cases[][2] = {
        {"", "t.csv: the file is empty"},
        {"PK\x03\x04", "a workbook"},
        {HEADER, "a header but no rows"},
        {"a,b,c,d,e\n1,2,3,4,joy\n", "no row has the columns anger, distress, fear and joy"},
        {"anger,distress,faer,joy,label\n", "row 1: no column is called fear"},
        {"anger,distress,fear,joy\n1,2,3,4\n", "no column is called label"},
        {"anger,distress,fear,joy,Joy,label\n", "columns 4 and 5 are both called joy"},
        {"title\n\n" HEADER "1,2,3,4,joy\n1,2,high,4,joy\n",
         "t.csv: row 5, column 3 (fear) is \"high\"; it must be a number from 0 to 100"},
        {HEADER "1,,3,4,joy\n", "row 2, column 2 (distress) is empty"},
        {HEADER "1,2,3,101,joy\n", "column 4 (joy) is \"101\""},
        {HEADER "nan,2,3,4,joy\n", "is \"nan\""},
        {HEADER "0x10,2,3,4,joy\n", "is \"0x10\""},
        {HEADER "1,2,3,4,glee\n", "row 2, column 5 (label) is \"glee\"; it must be anger,"},
        {HEADER "1,2,3,4,0\n", "or a number from 1 to 5"},
        {HEADER "1,2,3,4\n", "(label) is empty"},
        {HEADER "1,5,2,3,4,3\n", "row 2 has 6 cells, but the table has 5 columns"},
        {"anger,distress,fear,joy,label,note\n1,2,3,4,joy,\"open\n1,2,3,4,joy,\n",
         "row 2: a quote is never closed"},
        {"n/a\t2\t3\t4\tjoy\n", "row 1, column 1 (anger) is \"n/a\""},
        {HEADER "#N/A,2,3,4,joy\n", "row 2, column 1 (anger) is \"#N/A\""},
        {"1,2,3,4,joy\njoy,fear,distress,anger,label\n", "the header is below it, in row 2"},
        {"3 0:5\n4 4:1\n", "in a table that has a feature 0"},
        {ARFF "{3 1, 2 5}\n", "row 8 has \"2\" where a closing brace or a later attribute's"},
        {ARFF "1,2,3,4,joy,{x}\n", "where a weight is expected"},
        {"3 1:5\n4 5:1\n", "row 2 has feature \"5\""},
        {"3 1:5 1:6\n", "each at most once"},
        {"7 1:5\n", "row 1: the label is \"7\""},
        {"3 1:-5\n", "feature 1 (anger) is \"-5\""},
        {"@relation x\n@attribute anger real\n", "no @data"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        mf_dataset *dataset = NULL;
        assert_fails(parse(cases[i][0], MF_LABELS_REQUIRED, &dataset), MF_ERROR_INVALID,
                     cases[i][1]);
        assert_null(dataset);
    }
}

TEST(labels_can_be_left_out_where_they_are_not_needed)
{
    mf_dataset *dataset = NULL;
    assert_ok(parse("\njoy,fear,distress,anger\n1,2,3,4\n", MF_LABELS_IGNORED, &dataset));
    const mf_example *example = mf_dataset_at(dataset, 0);
    assert_true(example->label == MF_NO_LABEL && example->row == 3);
    assert_near(example->scores[0], 4, 0);
    mf_dataset_destroy(dataset);
}

TEST(damaged_tables_are_refused_or_in_range_but_never_crash)
{
    static const char debris[] = "\"',;:\t\n\r%#@{\\-.e019 \xff";
    rng d = {1};
    for (int trial = 0; trial < 2000; trial++) {
        char *text = strdup(spellings[roll(&d, MF_COUNT_OF(spellings))]);
        uint32_t size = (uint32_t)strlen(text);
        for (uint32_t hits = 1 + roll(&d, 3); hits > 0; hits--)
            text[roll(&d, size)] = debris[roll(&d, sizeof debris)];
        mf_dataset *dataset = NULL;
        if (parse(text, MF_LABELS_REQUIRED, &dataset) != MF_OK)
            assert_contains(fault.message, "t.csv: ");
        for (uint32_t i = 0; i < mf_dataset_count(dataset); i++) {
            assert_in_range(mf_dataset_at(dataset, i)->label, MF_ANGER, MF_UNDETERMINED);
            for (int s = 0; s < MF_SCORE_COUNT; s++)
                assert_between(mf_dataset_at(dataset, i)->scores[s], 0, 100);
        }
        mf_dataset_destroy(dataset);
        free(text);
    }
}

TEST(a_column_of_row_numbers_is_not_taken_for_anger)
{
    mf_dataset *dataset = NULL;
    assert_fails(parse("0,20,90,10,0\n1,100,60,30,10\n", MF_LABELS_IGNORED, &dataset),
                 MF_ERROR_INVALID, "row 2 has 5 numbers, and the last, 10, is no class");
    assert_ok(parse(",anger,distress,fear,joy\n0,20,90,10,40\n", MF_LABELS_IGNORED, &dataset));
    assert_near(mf_dataset_at(dataset, 0)->scores[MF_SCORE_ANGER], 20, 0);
    mf_dataset_destroy(dataset);
}

TEST(labels_that_weka_numbered_from_zero_are_never_shifted_in_silence)
{
    static const char weka[] = "1.0 2:40.0\n2.0 3:60.0 4:10.0\n3.0 4:80.0\n";
    static const struct {
        const char *text;
        mf_label_need labels;
        mf_emotion first;
    } cases[] = {
        {weka, MF_LABELS_FROM_ZERO, MF_DISTRESS},
        {weka, MF_LABELS_FROM_ONE, MF_ANGER},
        {"2 2:40\n3 3:60 4:10\n4 4:80\n", MF_LABELS_REQUIRED, MF_DISTRESS},
    };
    mf_dataset *dataset = NULL;
    assert_fails(parse(weka, MF_LABELS_REQUIRED, &dataset), MF_ERROR_INVALID,
                 "WEKA numbers the classes from 0");
    assert_contains(fault.message, "--first-class 0");
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        assert_ok(parse(cases[i].text, cases[i].labels, &dataset));
        assert_int_equal(mf_dataset_at(dataset, 0)->label, cases[i].first);
        mf_dataset_destroy(dataset);
    }
}

static void collect_warning(const char *message, void *context)
{
    mf_text_print(context, "%s\n", message);
}

TEST(whatever_is_left_out_or_doubtful_gets_a_warning)
{
    static const char *const cases[][2] = {
        {"health," HEADER "9,50,0,0,0,anger\n", "these columns are ignored: \"health\""},
        {"health," HEADER "9,50,0,0,0,anger\n1,50,0,0,0,fear\n",
         "but fear in row 3; the ignored columns (\"health\") may tell them apart"},
        {ARFF "1,2,3,40,joy,{1.28}\n", "the weights of the rows are ignored"},
        {HEADER "11,6,8,5,anger\n0,1,1,5,joy\n", "on another scale: no score is above 11"},
        {"id," HEADER "a,50,0,0,0,anger\n#b,0,0,0,50,joy\n", "there are 1, and the first is row 3"},
        {"0,40,0,0,1\n0,0,60,0,2\n", "2 of 2 would name the highest score if numbered from 0"},
        {"2 2:40\n3 3:60\n", "no row has a feature 0 or 4"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        mf_dataset *dataset = NULL;
        mf_text warnings = {0};
        assert_ok(parse(cases[i][0], MF_LABELS_REQUIRED, &dataset));
        assert_ok(mf_dataset_review(dataset, collect_warning, &warnings, &fault));
        assert_contains(warnings.bytes, cases[i][1]);
        mf_text_free(&warnings);
        mf_dataset_destroy(dataset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ordinary_spelling_gives_the_same_examples),
        cmocka_unit_test(and_so_it_does_under_decimal_commas),
        cmocka_unit_test(a_bad_table_is_told_the_row_the_column_and_what_is_allowed),
        cmocka_unit_test(labels_can_be_left_out_where_they_are_not_needed),
        cmocka_unit_test(damaged_tables_are_refused_or_in_range_but_never_crash),
        cmocka_unit_test(a_column_of_row_numbers_is_not_taken_for_anger),
        cmocka_unit_test(labels_that_weka_numbered_from_zero_are_never_shifted_in_silence),
        cmocka_unit_test(whatever_is_left_out_or_doubtful_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
