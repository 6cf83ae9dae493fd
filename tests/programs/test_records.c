/* Snapshots, replays and studies from the command line. */
#include "harness/shell.h"

#define SIM "moodflock-sim "
#define EXACT " --predictor exact "

TEST(every_bundled_scene_goes_on_from_a_snapshot_in_a_new_process)
{
    assert_runs("for s in $(" SIM "--list); do n=; [ $s != murmuration ] || n='--agents 3000'; " SIM
                "$s $n" EXACT "--ticks %d --save a --record r >first && " SIM
                "--load a --ticks %d --threads 1 --save c >split && " SIM "$s $n" EXACT
                "--ticks %d --save b | cmp - split && cmp c b && " SIM
                "--replay r | cmp - first || { echo $s >&2; exit 1; }; done",
                130 / SEED_DIVISOR, 70 / SEED_DIVISOR, 200 / SEED_DIVISOR);
}

TEST(a_snapshot_carries_its_predictor_and_takes_live_changes)
{
    assert_runs(SIM
                "fear --predictor nn --ticks 20 --save - 2>/dev/null | MOODFLOCK_DATA=/none " SIM
                "--load - --ticks 30 --events e.csv >split && " SIM
                "fear --predictor nn --ticks 50 | cmp - split");
    assert_runs(
        SIM "paper" EXACT "--ticks 0 --save start && " SIM
            "--load start --set world.edges=walls --set zones.zone.position=9,9 >changed && " SIM
            "paper" EXACT "--set world.edges=walls --set zones.zone.position=9,9 | cmp - changed");
    assert_exits(1, "cannot change once", SIM "--load start --set world.size=9,9");
}

TEST(bad_records_and_flags_are_named)
{
    assert_runs(SIM "paper" EXACT
                    "--ticks 70 --save s --record r && head -c 900 s >short && : >empty");
    assert_exits(1, "short: the snapshot is truncated", SIM "--load short");
    assert_exits(1, "empty: the snapshot is truncated", SIM "--load empty");
    assert_exits(1, "r: this is a replay, not a snapshot", SIM "--load r");
    assert_exits(1, "none: cannot read", SIM "--replay none");
    assert_exits(1, "no/s", SIM "paper --ticks 999999999 --save no/s");
    assert_exits(2, "just one of", SIM "paper --load s");
    assert_exits(2, "--seed cannot change a snapshot", SIM "--load s --seed 2");
    assert_exits(2, "--set cannot change a replay", SIM "--replay r --set world.edges=walls");
    assert_exits(2, "would overwrite r", SIM "--replay r --save r");
    assert_exits(2, "--save and --record are both x", SIM "paper --save x --record x");
    assert_runs(SIM "--replay r --ticks 5");
    assert_contains(printed, "\"ticks\": 5,");
}

TEST(a_save_that_is_killed_or_fails_leaves_the_old_file)
{
    assert_runs("mkdir kept && " SIM "paper" EXACT "--save kept/s");
    assert_runs("cp kept/s old; for wait in 0.01 0.03 0.05 0.08 0.12 0.2; do "
                "timeout -s KILL $wait " SIM "paper" EXACT
                "--agents 400000 --ticks 0 --save kept/s; "
                "cmp -s old kept/s || " SIM "--load kept/s --ticks 0 || exit; done; cp old kept/s");
    assert_exits(1, "kept/s",
                 "ulimit -f 100 && " SIM "paper" EXACT "--agents 9000 --ticks 0 --save kept/s");
    assert_runs("cmp old kept/s");
}

#define STUDY                                                                                      \
    SIM "paper" EXACT "--ticks 30 --seeds 4..6 --sweep groups.birds.speed=60,90 --sweep "          \
        "'world.size=[500,500],[900,700]' --sweep world.edges=wrap,walls "

TEST(the_shards_of_a_study_together_give_its_lines)
{
    assert_runs(STUDY "--threads 3 >whole && " STUDY "--threads 1 | cmp - whole && cat whole");
    assert_int_equal(count_of(printed, "\n"), 24);
    assert_contains(
        printed,
        "\"run\": 11, \"settings\": {\"groups.birds.speed\": 60, \"world.size\": [900, 700], "
        "\"world.edges\": \"walls\"}, \"groups\": {\"birds\": {\"agents\": 20, \"polarization\": "
        "0.");
    assert_runs("for i in 1 2 3 4 5; do " STUDY
                "--shard $i/5; done | sort >parts && sort whole | cmp - parts");
    assert_runs(SIM
                "paper" EXACT
                "--ticks 30 --seed 5 --set groups.birds.speed=60 --set world.size=900,700 "
                "--set world.edges=walls | tr -d '}' >one && sed -n 11p whole | grep -F -f one");
    assert_runs(STUDY "--shard 30/40");
    assert_string_equal(printed, "");
}

TEST(a_study_writes_files_by_number_and_can_start_from_a_snapshot)
{
    assert_runs(SIM
                "paper" EXACT
                "--ticks 9 --seeds 1..2 --metrics m{run}.csv --save s{run} && ls m2.csv s1 && " SIM
                "--load s2 --ticks 1 --sweep groups.birds.speed=0,50");
    assert_int_equal(count_of(printed, "\"seed\": 2, \"ticks\": 10"), 2);
}

TEST(a_bad_study_is_refused_before_any_run)
{
    assert_exits(1, "speed is -5", SIM "paper" EXACT "--sweep groups.birds.speed=1,2,-5");
    assert_string_equal(printed, "");
    assert_exits(1, "\"speed\"", SIM "paper" EXACT "--sweep groups.birds.sped=1");
    static const char *const usages[][2] = {
        {"--seeds 5..1", "A..B"},
        {"--seeds 1-5", "A..B"},
        {"--seeds 1..2 --seed 1", "both"},
        {"--seeds 0..9999999999", "more than"},
        {"--shard 0/2", "I/N"},
        {"--shard 3/2", "I/N"},
        {"--predictor nn --sweep emotion.predictor=svm,nn", "take the place"},
        {"--sweep a", "PATH=V1"},
        {"--sweep a=1,,2", "empty"},
        {"--sweep a=1 --sweep a=2", "twice"},
        {"--seeds 1..2 --metrics m.csv", "{run}"}};
    for (size_t i = 0; i < MF_COUNT_OF(usages); i++)
        assert_exits(2, usages[i][1], SIM "paper %s", usages[i][0]);
}

/* The sanitizers need more address space than the cap leaves. */
TEST(each_limit_is_refused_within_little_memory)
{
    static const char *const cases[][2] = {
        {"echo '{\"groups\": [{\"count\": 10000001}]}' | " SIM "-", "10000000"},
        {"echo '{\"groups\": [{\"count\": 9000000}], \"script\": [{\"tick\": 5, \"spawn\": "
         "\"group1\", \"count\": 9000000}]}' | " SIM "-",
         "the limit is 10000000"},
        {"(echo '{\"groups\": [{\"agents\": ['; yes {}, | head -n 10000001; echo ']}]}') | " SIM
         "-",
         "10000001 agents; the limit"},
        {SIM "paper --set world.size=1000001,5", "1000000"},
        {"(echo '{\"groups\": [], \"obstacles\": [{\"wall\": ['; seq -f '[%.0f, 1],' 1000001; echo "
         "']}]}') | " SIM "-",
         "1000001 obstacle points; the limit"},
        {"(echo '{\"groups\": [], \"obstacles\": ['; yes '{\"rectangle\": [0, 0, 1, 1]},' | head "
         "-n 250001; echo ']}') | " SIM "-",
         "obstacle points; the limit"},
        {"yes [ | head -n 999 | " SIM "-", "limit of 32"},
        {"yes ' ' | " SIM "-", "limit of 64 MiB"},
        {SIM "--replay big", "limit of 256 MiB"},
        {SIM "paper --predictor big", "limit of 256 MiB"},
        {"moodflock-train tune --data big", "limit of 256 MiB"}};
    assert_runs("printf 'MFPLAY\\r\\n' >big && truncate -s 257M big");
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++)
        assert_exits(1, cases[i][1], "%s%s", SEED_DIVISOR == 1 ? "ulimit -v 262144; " : "",
                     cases[i][0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_scene_goes_on_from_a_snapshot_in_a_new_process),
        cmocka_unit_test(a_snapshot_carries_its_predictor_and_takes_live_changes),
        cmocka_unit_test(bad_records_and_flags_are_named),
        cmocka_unit_test(a_save_that_is_killed_or_fails_leaves_the_old_file),
        cmocka_unit_test(the_shards_of_a_study_together_give_its_lines),
        cmocka_unit_test(a_study_writes_files_by_number_and_can_start_from_a_snapshot),
        cmocka_unit_test(a_bad_study_is_refused_before_any_run),
        cmocka_unit_test(each_limit_is_refused_within_little_memory),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
