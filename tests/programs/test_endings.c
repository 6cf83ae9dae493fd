/* However the real window ends, the user's work and older files survive. */
#include "harness/display.h"

#include <signal.h>

#define STILL                                                                                      \
    "// One bird.\n{\"groups\": [{\"predictor\": \"exact\", \"speed\": 0, \"radius\": 8,"          \
    " \"agents\": [{\"position\": [600, 400]}]}]}\n"

static void open_and_add_a_post(const char *arguments)
{
    write_text("still.json", STILL);
    open_plain_window(arguments);
    xdo("key d 4 mousemove 213 220 mousedown 1 mousemove 240 220 mouseup 1");
    await_title("not saved");
}

static void assert_has_post_and_comment(const char *path)
{
    assert_runs("moodflock-sim %s --ticks 1 && cat %s", path, path);
    assert_contains(printed, "// One bird.\n");
    assert_contains(printed, "\"circle\": [300, 200]");
}

TEST(the_file_that_was_read_is_saved_again_and_again_without_the_flags)
{
    open_and_add_a_post("still.json --seed 99 --set world.edges=walls");
    assert_runs("touch still.json");
    xdo("key ctrl+s ctrl+z ctrl+s ctrl+y ctrl+s q");
    await_exit();
    assert_has_post_and_comment("still.json");
    assert_runs("! grep -E 'seed|walls' still.json");
}

TEST(a_signal_ends_a_recording_as_quitting_does)
{
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < MF_COUNT_OF(signals); i++) {
        write_text("run.replay", "old");
        open_window("--predictor exact --record run.replay");
        xdo("key 3 plus %s", i == 0 ? "space" : "");
        signal_window(signals[i]);
        await_exit();
        assert_runs("moodflock-sim --replay run.replay | cmp - summary");
    }
}

TEST(a_signal_puts_unsaved_edits_into_a_new_file)
{
    open_and_add_a_post("still.json");
    signal_window(SIGHUP);
    await_exit();
    assert_contains(complained, "still-unsaved.json");
    assert_has_post_and_comment("still-unsaved.json");
    assert_runs("rm still-unsaved.json && cat still.json");
    assert_string_equal(printed, STILL);
}

TEST(an_interrupted_run_replaces_no_file)
{
    assert_runs("echo old | tee old.png old.gif old.replay");
    open_window("--predictor exact --ticks 9999999 --screenshot old.png --gif old.gif "
                "--record old.replay");
    signal_window(SIGINT);
    assert_int_equal(await_status(), 128 + SIGINT);
    assert_contains(complained, "old-2.replay");
    assert_runs("moodflock-sim --replay old-2.replay >&2 && cat old.* && head -c 6 old-2.gif");
    assert_string_equal(printed, "old\nold\nold\nGIF89a");
}

TEST(a_recorded_game_keeps_its_rounds_when_it_is_left_by_the_start_screen)
{
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    open_game("shooting-bird --agents 30 --record game.replay");
    xdo("key Return mousemove 700 560 mousedown 1");
    await_color(18 + 16 * 4, 17, MF_UNDETERMINED); /* the fifth life is lost */
    xdo("mouseup 1 key Escape Escape");
    await_exit();
    assert_contains(printed, "\"rounds\": 1, \"seed\": 1,");
    assert_null(strstr(printed, "\"ticks\": 0,"));
    const char *same_hash = "moodflock-sim --replay game.replay | grep -o '\"hash\": \"[^\"]*' "
                            ">hash && grep -F -f hash summary";
    assert_runs("%s", same_hash);

    open_game("shooting-bird --agents 30 --record game.replay --ticks 20");
    xdo("key Return Escape 1 Return r");
    await_exit();
    assert_contains(printed, "\"rounds\": 3, \"seed\": 3, \"ticks\": 20,");
    assert_runs("%s", same_hash);
}

/* This test must be the last. */
TEST(edits_and_the_recording_outlive_the_display)
{
    open_and_add_a_post("still.json --record lost.replay");
    lose_display();
    assert_int_equal(await_status(), 1);
    assert_has_post_and_comment("still-unsaved.json");
    assert_runs("moodflock-sim --replay lost.replay");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_that_was_read_is_saved_again_and_again_without_the_flags),
        cmocka_unit_test(a_signal_ends_a_recording_as_quitting_does),
        cmocka_unit_test(a_signal_puts_unsaved_edits_into_a_new_file),
        cmocka_unit_test(an_interrupted_run_replaces_no_file),
        cmocka_unit_test(a_recorded_game_keeps_its_rounds_when_it_is_left_by_the_start_screen),
        cmocka_unit_test(edits_and_the_recording_outlive_the_display),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
