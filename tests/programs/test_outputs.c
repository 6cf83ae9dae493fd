/* The programs write files as a shell would, and lose none. */
#include "harness/shell.h"

#include <unistd.h>

#define SIM "moodflock-sim --ticks 2 "
#define PAPER SIM "paper --predictor exact "

TEST(no_output_replaces_a_file_that_the_run_reads)
{
    write_text("own.json", "{\"emotion\": {\"predictor\": \"mine.svm\"}, \"groups\": [{}]}");
    assert_runs("cp '" SOURCE_DIR "/models/coward.svm' mine.svm && cp mine.svm kept && "
                "ln -s mine.svm soft && ln mine.svm hard && ln mine.svm run1");
    static const char *const flags[] = {"--save mine.svm", "--metrics soft", "--record hard",
                                        "--events - >>mine.svm", "--seeds 1..1 --save run{run}"};
    for (size_t i = 0; i < MF_COUNT_OF(flags); i++) {
        assert_exits(1, "reads", SIM "own.json %s", flags[i]);
        assert_runs("cmp mine.svm kept");
    }
    assert_exits(1, "reads", SIM "- --save own.json <own.json");
    assert_runs(SIM "own.json");
}

TEST(a_run_that_cannot_write_all_its_outputs_replaces_none)
{
    static const char *const flags[] = {
        "--metrics old --save /dev/full", "--save old --record /dev/full",
        "--record old --events /dev/full", "--save old --metrics missing/new"};
    write_text("old", "mine");
    for (size_t i = 0; i < MF_COUNT_OF(flags); i++) {
        assert_exits(1, "cannot write", PAPER "%s", flags[i]);
        assert_runs("test \"$(cat old)\" = mine");
    }
}

TEST(a_redirected_stream_is_appended_to)
{
    write_text("log", "before\n");
    assert_runs(PAPER "--metrics /dev/stderr >>log 2>&1 && " PAPER "--metrics /dev/fd/1 >>log && "
                      "cat log");
    assert_contains(printed, "before\ntick,");
    assert_int_equal(count_of(printed, "tick,group"), 2);
    assert_exits(2, "are both", PAPER "--metrics /dev/stderr --events /dev/fd/2");
}

TEST(links_owners_and_modes_are_kept)
{
    assert_runs("ln -s nowhere dangling && " PAPER "--save dangling && test -L dangling && "
                "test -s nowhere");
    assert_runs("echo >first && chmod 640 first && ln first second && " PAPER "--save first && "
                "test first -ef second && cmp second nowhere && test $(stat -c %%a first) = 640");
    if (geteuid() == 0)
        assert_runs("echo >theirs && chown 1234:99 theirs && " PAPER "--save theirs && "
                    "cmp theirs nowhere && test $(stat -c %%u:%%g theirs) = 1234:99");
}

TEST(a_file_of_another_kind_is_refused_by_its_first_bytes)
{
    assert_exits(1, "not a Moodflock snapshot", SIM "--load /dev/zero");
    assert_exits(1, "not a Moodflock replay", SIM "--replay /dev/zero");
}

TEST(a_file_with_the_name_of_a_bundled_model_is_not_passed_over)
{
    assert_exits(1, "two models called nn",
                 "mkdir two && cd two && echo >nn && " SIM "paper --predictor nn");
}

TEST(contacts_are_null_unless_they_are_counted)
{
    write_text("room.json", "{\"world\": {\"size\": [90, 90]}, \"groups\": [{\"count\": 99}]}");
    assert_runs(SIM "room.json --predictor exact");
    assert_contains(printed, "\"contacts\": null");
    assert_runs(SIM
                "room.json --predictor exact --set groups.0.contacts=true --events e.csv >line && "
                "grep \"\\\"contacts\\\": $(grep -c ,contact, e.csv),\" line");
}

TEST(records_of_another_simulation_version_open_and_say_so)
{
    const char *folder = SOURCE_DIR "/tests/released/1.0/files";
    assert_exits(3, "simulation version 1", "moodflock-sim --replay '%s/run.replay'", folder);
    assert_contains(printed, "\"verified\": false}");
    assert_exits(0, "simulation version 1", SIM "--load '%s/world.snapshot'", folder);
}

TEST(flags_may_follow_the_scene_in_any_environment)
{
    assert_runs("POSIXLY_CORRECT=1 " PAPER);
    assert_contains(printed, "\"ticks\": 2,");
}

TEST(a_closed_standard_output_does_not_send_the_summary_into_a_file)
{
    assert_exits(1, "standard output: cannot write", PAPER "--metrics closed.csv >&-");
    assert_runs("! grep hash closed.csv");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_output_replaces_a_file_that_the_run_reads),
        cmocka_unit_test(a_run_that_cannot_write_all_its_outputs_replaces_none),
        cmocka_unit_test(a_redirected_stream_is_appended_to),
        cmocka_unit_test(links_owners_and_modes_are_kept),
        cmocka_unit_test(a_file_of_another_kind_is_refused_by_its_first_bytes),
        cmocka_unit_test(a_file_with_the_name_of_a_bundled_model_is_not_passed_over),
        cmocka_unit_test(contacts_are_null_unless_they_are_counted),
        cmocka_unit_test(records_of_another_simulation_version_open_and_say_so),
        cmocka_unit_test(flags_may_follow_the_scene_in_any_environment),
        cmocka_unit_test(a_closed_standard_output_does_not_send_the_summary_into_a_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
