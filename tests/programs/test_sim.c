/* moodflock-sim and moodflock-bench, from the shell. */
#include "harness/shell.h"

#define SIM "moodflock-sim --predictor exact "

TEST(help_and_version_go_to_standard_output)
{
    static const char *const programs[] = {"moodflock-sim", "moodflock-bench", "moodflock-train",
                                           "moodflock-train fit"};
    for (size_t i = 0; i < MF_COUNT_OF(programs); i++) {
        assert_runs("%s --help", programs[i]);
        assert_contains(printed, "Examples:\n  moodflock");
        assert_runs("%s --version", programs[i]);
        assert_contains(printed, " " MF_VERSION "\n");
    }
    assert_runs("moodflock-sim --list");
    assert_contains(printed, "\npaper\n");
}

TEST(the_summary_is_one_line_whatever_computes_it)
{
    assert_runs("moodflock-sim paper");
    assert_contains(printed, "{\"seed\": 1, \"ticks\": 600, \"agents\": 20, \"hash\": \"");
    assert_int_equal(count_of(printed, "\n"), 1);
    assert_string_equal(complained, "");

    assert_runs(SIM "paper --agents 4500 --set world.size=3000,3000 --ticks 9 --seed 4 >first");
    assert_runs(SIM "paper --agents 4500 --set world.size=3000,3000 --ticks 9 --seed 4 "
                    "--threads 3 --isa scalar | cmp - first && cat first");
    assert_contains(printed, "{\"seed\": 4, \"ticks\": 9, \"agents\": 4500,");
}

TEST(outputs_start_at_tick_0_and_follow_the_script)
{
    write_text("s.json", "{\"groups\": [{\"name\": \"b\", \"count\": 2}], \"script\": ["
                         "{\"tick\": 0, \"remove\": 0},"
                         "{\"tick\": 3, \"spawn\": \"b\", \"position\": [5, 6]}]}");
    assert_runs(SIM "s.json --ticks 4 --trajectory - | cut -d, -f1,2 | tr '\\n' ' '");
    assert_string_equal(printed, "tick,id 0,1 1,1 2,1 3,1 3,2 4,1 4,2 ");
    assert_contains(complained, "\"hash\"");
    assert_runs(SIM "- --ticks 5 --every 2 --metrics m.csv --events e.csv <s.json >/dev/null && "
                    "cut -d, -f1,3 m.csv | tr '\\n' ' ' && cat e.csv");
    assert_contains(printed, "tick,agents 0,1 2,1 4,2 tick,event");
    assert_contains(printed, "\n0,removed,0,,");
    assert_contains(printed, "\n3,spawned,2,,5,6,nature,none\n");
}

TEST(no_event_is_lost_in_a_large_crowd)
{
    assert_runs(SIM "joy --agents 9000 --set world.size=9000,9000 --set zones.zone.radius=9000 "
                    "--set groups.birds.area=0,0,9000,9000 --ticks 1 --events -");
    assert_int_equal(count_of(printed, ",excited,"), 9000);
}

TEST(bad_usage_exits_with_2)
{
    static const char *const cases[][2] = {
        {"", "a scene is needed"},
        {"paper joy", "joy: one argument too many"},
        {"paper --tick 5", "--tick: unknown option; did you mean \"--ticks\"?"},
        {"paper --ticks", "--ticks: missing argument"},
        {"paper --metrics --events e", "--metrics needs a value"},
        {"paper --ticks -1", "--ticks is \"-1\"; it must be a whole number from 0"},
        {"paper --ticks 1e3", "--ticks is \"1e3\""},
        {"paper --seed 99999999999999999999", "--seed is"},
        {"paper --agents 10000001", "from 0 to 10000000"},
        {"paper --every 0", "--every is \"0\""},
        {"paper --threads 0", "--threads is \"0\""},
        {"paper --isa mmx", "it must be auto, scalar, sse2, avx2, avx512 or neon"},
        {"paper --set speed", "it must be PATH=VALUE"},
        {"paper --metrics a --events ./a", "--events and --metrics are both"},
        {"paper --metrics - --events -", "are both -"},
        {"s.json --metrics ./s.json", "would overwrite"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        assert_exits(2, cases[i][1], "moodflock-sim %s", cases[i][0]);
        assert_string_equal(printed, "");
    }
}

TEST(bad_input_exits_with_1_and_leaves_old_files_whole)
{
    assert_runs("mkdir bad && cd bad && echo old >old.csv && : >empty && mkdir folder && "
                "head -c 5000 '" SOURCE_DIR "/models/emotion.svm' >cut.svm && "
                "echo '{' >broken.json && dd of=huge.json bs=1 count=0 seek=67108865");
    static const char *const cases[][2] = {
        {"papre", "no such file or bundled scene; did you mean \"paper\"?"},
        {"paper.json", "did you mean \"paper\"?"},
        {"./gone.json", "gone.json: cannot read: No such file"},
        {"./folder", "Is a directory"},
        {"broken.json", "broken.json: line 2"},
        {"huge.json", "huge.json: larger than the limit of 64 MiB"},
        {"paper --set groups.birds.speed=fast", "groups.birds.speed is \"fast\""},
        {"paper --predictor gone.svm", "gone.svm: cannot read"},
        {"paper --predictor empty", "empty: the file is empty"},
        {"paper --predictor cut.svm", "cut.svm: truncated"},
        {"paper --predictor broken.json", "not a LIBSVM model"},
        {"paper --predictor exact --metrics no/m.csv", "no/m.csv: cannot write: No such file"},
        {"paper --predictor exact --metrics folder", "folder: cannot write: Is a directory"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++)
        assert_exits(1, cases[i][1], "cd bad && moodflock-sim --trajectory old.csv %s",
                     cases[i][0]);
    assert_exits(1, "set MOODFLOCK_DATA", "MOODFLOCK_DATA=nowhere moodflock-sim paper");
    assert_runs("cat bad/old.csv && ls -A bad | wc -l | tr -d ' '");
    assert_string_equal(printed, "old\n6\n");
}

TEST(a_full_disk_is_an_error_and_leaves_old_files_whole)
{
    assert_runs("mkdir full && echo old >full/t.csv && echo old >full/e.csv");
    assert_exits(1, "full/t.csv: cannot write: File too large",
                 "ulimit -f 40 && " SIM "paper --trajectory full/t.csv --events full/e.csv");
#ifdef __linux__
    assert_exits(1, "/dev/full: cannot write: No space left",
                 SIM "paper --ticks 1 --trajectory full/t.csv --metrics /dev/full");
    assert_exits(1, "standard output: cannot write: No space left", SIM "paper >/dev/full");
#endif
    assert_runs("cat full/* && ls -A full");
    assert_string_equal(printed, "old\nold\ne.csv\nt.csv\n");
}

TEST(a_kill_leaves_the_old_file_whole)
{
    /* The trajectory's first byte shows that the run, and so the writing of the metrics, is on. */
    assert_runs("echo old >killed.csv && mkfifo pipe && (" SIM
                "paper --ticks 999999999 --metrics killed.csv --trajectory pipe & "
                "exec 3<pipe; head -c 1 <&3 >/dev/null; kill -9 $!; wait); cat killed.csv");
    assert_string_equal(printed, "old\n");
}

TEST(a_replaced_file_keeps_its_link_and_mode)
{
    assert_runs("echo old >real.csv && chmod 600 real.csv && ln -s real.csv link.csv && " SIM
                "paper --ticks 0 --metrics link.csv && test -L link.csv && ls -l real.csv && "
                "cat real.csv");
    assert_contains(printed, "-rw-------");
    assert_contains(printed, "\n0,birds,20,");
}

TEST(the_benchmark_runs_the_stated_workload)
{
    assert_runs("moodflock-bench flock --agents 3000 --ticks 2 --threads 2 --isa scalar");
    assert_contains(printed, "\"agents\": 3000, \"ticks\": 2, \"threads\": 2, \"isa\": \"scalar\"");
    assert_contains(printed, "\"sense_neighbors\": ");
    const char *key = "\"mean_neighbors\": ";
    assert_contains(printed, key);
    assert_near(strtod(strstr(printed, key) + strlen(key), NULL), 20, 1.5);
    assert_exits(2, "the workload is \"herd\"", "moodflock-bench herd");
    assert_runs("moodflock-bench horde --agents 300 --ticks 90 --against plain");
    assert_contains(printed, "\"speed_over_plain\": ");
    assert_null(strstr(printed, "\"contacts\": 0,"));
}

TEST(the_benchmark_of_routes_measures_a_map_against_its_shortest_ways)
{
    assert_runs(
        "printf 'type octile\\nheight 3\\nwidth 5\\nmap\\n..@..\\n..@..\\n.....\\n' >a.map && "
        "printf 'version 1\\n0 a.map 5 3 0 0 4 0 6.828\\n' >a.scen && "
        "moodflock-bench routes --map a.map --queries a.scen --agents 1");
    assert_contains(printed, "\"queries\": 1, ");
    assert_contains(printed, "\"reached\": 1, \"mean_length\": 0.83");
    assert_exits(1, "b.map", "moodflock-bench routes --map b.map");
}

TEST(a_run_with_exits_reports_flows_and_draws_its_density)
{
    assert_runs(
        "moodflock-sim evacuation --agents 60 --ticks 2400 --density-map d.svg --set "
        "'lines.0.name=a \"b\"' | /usr/bin/python3 -c 'import json, sys, xml.dom.minidom as x;"
        "r = json.load(sys.stdin); x.parse(\"d.svg\");"
        "print(r[\"exited\"], sum(l[\"count\"] - 2 * l[\"backward\"] for l in "
        "r[\"lines\"].values()),"
        "r[\"time_to_empty\"] == max(e[\"last\"] for e in r[\"exits\"].values()), *r[\"lines\"])'");
    assert_contains(printed, "60 60 True a \"b\" east door");
    assert_runs("moodflock-sim evacuation --ticks 300");
    assert_contains(printed, "\"time_to_empty\": null");
    assert_exits(2, "end its name in .svg", "moodflock-sim evacuation --density-map d.png");

    /* One agent stands in the middle of a cell of 10 by 10. */
    write_text("one.json", "{\"groups\": [{\"count\": 1, \"speed\": 0, \"position\": [15, 25]}]}");
    assert_runs("moodflock-sim one.json --ticks 5 --density-map - 2>/dev/null | grep '<title>'");
    assert_string_equal(printed, "<rect x='10.00' y='20.00' width='10.02' height='10.02' "
                                 "fill='#460a46'><title>0.01</title></rect>\n");
}

TEST(a_trajectory_for_pedpy_counts_frames_and_not_ticks)
{
    write_text(
        "walk.json",
        "{\"groups\": [{\"speed\": 1.5, \"rules\": {\"wander\": 0}, "
        "\"agents\": [{\"position\": [2, 3], \"heading\": 0}]}], \"world\": {\"tick_rate\": 48}}");
    assert_runs(
        "moodflock-sim walk.json --ticks 4 --every 2 --trajectory - --trajectory-format pedpy");
    assert_string_equal(printed, "# framerate: 24\n# id frame x/m y/m z/m\n"
                                 "0 0 2 3 0\n0 1 2.0625 3 0\n0 2 2.125 3 0\n");
    assert_exits(2, "needs --trajectory", "moodflock-sim walk.json --trajectory-format pedpy");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(the_summary_is_one_line_whatever_computes_it),
        cmocka_unit_test(outputs_start_at_tick_0_and_follow_the_script),
        cmocka_unit_test(no_event_is_lost_in_a_large_crowd),
        cmocka_unit_test(bad_usage_exits_with_2),
        cmocka_unit_test(bad_input_exits_with_1_and_leaves_old_files_whole),
        cmocka_unit_test(a_full_disk_is_an_error_and_leaves_old_files_whole),
        cmocka_unit_test(a_kill_leaves_the_old_file_whole),
        cmocka_unit_test(a_replaced_file_keeps_its_link_and_mode),
        cmocka_unit_test(the_benchmark_runs_the_stated_workload),
        cmocka_unit_test(the_benchmark_of_routes_measures_a_map_against_its_shortest_ways),
        cmocka_unit_test(a_run_with_exits_reports_flows_and_draws_its_density),
        cmocka_unit_test(a_trajectory_for_pedpy_counts_frames_and_not_ticks),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
