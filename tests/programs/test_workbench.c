/* Making a scene in the real window, under a real mouse and keyboard. */
#include "harness/display.h"

/* Of the speed's value, and of the timeline. */
#define SPEED_Y "273"
#define TIMELINE_Y "573"

TEST(a_scene_is_picked_changed_saved_and_then_run_by_the_simulator)
{
    open_plain_window("");
    xdo("key o Down Down Return key Tab");
    xdo("mousemove 700 " SPEED_Y " mousedown 1 mousemove 780 " SPEED_Y " mouseup 1 key Tab");
    xdo("key d 3 mousemove 142 181 mousedown 1 mousemove 185 351 mouseup 1");
    xdo("mousemove 500 150 mousedown 1 mousemove 500 400 mouseup 1");
    xdo("key ctrl+z ctrl+z ctrl+y ctrl+s");
    xdo("type mine");
    xdo("key Return q");
    await_exit();

    assert_runs("cat mine.json");
    assert_contains(printed, "zone of distress");
    assert_contains(printed, "\"wall\": [[200, 140], [260, 380]]");
    assert_int_equal(count_of(printed, "\"wall\""), 1);
    assert_contains(printed, "\"speed\": 200");
    assert_runs(
        "moodflock-sim mine.json >saved && moodflock-sim distress --set groups.birds.speed=200"
        " --set 'obstacles=[{\"wall\": [[200, 140], [260, 380]]}]' | cmp - saved");

    /* The file is now the last item of the File menu. */
    open_plain_window("");
    xdo("mousemove 15 10 click 1 key Up Return");
    await_title("mine.json");
    xdo("key q");
    await_exit();
}

TEST(scrubbing_back_and_playing_on_gives_the_same_hash)
{
    open_plain_window("paper --predictor exact --show plots --ticks 150");
    xdo("key space r key --repeat 70 --delay 1 period");
    xdo("mousemove 50 " TIMELINE_Y " mousedown 1 mousemove 30 " TIMELINE_Y " mouseup 1 key q");
    await_exit();
    assert_contains(printed, "\"ticks\": 30,");

    open_plain_window("paper --predictor exact --show plots --ticks 150");
    xdo("key space r key --repeat 70 --delay 1 period");
    xdo("mousemove 30 " TIMELINE_Y " click 1 key comma bracketright bracketright space");
    await_exit();
    assert_runs("moodflock-sim paper --predictor exact --ticks 150 | cmp - summary");
}

static int use_us_keyboard(void **state)
{
    (void)state;
    return shell("setxkbmap us");
}

/* The numbers are X's codes for the places of keys, and 108 is AltGr. In turn, the keys pause,
 * restart, make a zone of fear, step twice, go back, change the speed three times, and save. */
TEST(shortcuts_work_on_russian_german_and_french_keyboards)
{
    static const struct {
        const char *layout, *run, *slower, *faster, *quit;
    } keyboards[] = {
        {"ru", "65 27 12 60 60 59", "34", "35", "24"},
        {"de", "65 27 12 60 60 59", "108+17", "108+18", "24"},
        {"fr", "65 27 12 50+59 50+59 58", "108+14", "108+20", "38"},
    };
    for (size_t k = 0; k < MF_COUNT_OF(keyboards); k++) {
        assert_runs("rm -f paper.json && setxkbmap us");
        open_plain_window("--predictor exact");
        assert_runs("setxkbmap %s", keyboards[k].layout);
        xdo("key %s %s %s %s", keyboards[k].run, keyboards[k].slower, keyboards[k].faster,
            keyboards[k].faster);
        await_title("2 times the speed");
        xdo("key 37+39 36");
        await_title("paper.json");
        xdo("key %s", keyboards[k].quit);
        await_exit();
        assert_runs("setxkbmap us && moodflock-sim paper.json --predictor exact --ticks 1 --set "
                    "zones.zone.emotion=fear | cmp - summary");
    }
}

TEST(the_scene_waits_while_a_picked_game_is_played)
{
    open_plain_window("");
    xdo("key o l l Return");
    await_color(18, 17, MF_ANGER); /* the first life */
    xdo("key q");
    await_color(LEGEND_X, LEGEND_Y, MF_NATURE);
    xdo("key q");
    await_exit();
    assert_contains(printed, "\"agents\": 20");
}

static void write_bird(const char *position)
{
    assert_runs("echo '{\"groups\": [{\"predictor\": \"exact\", \"speed\": 0, \"radius\": 8,"
                " \"agents\": [{\"position\": %s}]}]}' >watched.json",
                position);
}

TEST(a_paused_window_watches_its_file)
{
    write_bird("[300, 300]");
    open_window("watched.json");
    await_color(300, 300, MF_NATURE);
    xdo("key space");
    write_bird("[500, 400.5]");
    await_color(500, 400, MF_NATURE);
    xdo("key q");
    await_exit();
}

TEST(squads_are_selected_and_ordered_with_the_mouse)
{
    assert_runs(
        "echo '{\"world\": {\"edges\": \"walls\"}, \"groups\": [{\"predictor\": \"exact\","
        " \"radius\": 8, \"speed\": 400, \"agents\": [{\"position\": [200, 200]},"
        " {\"position\": [200, 400]}]}], \"squads\": [{\"agents\": [0]}, {\"agents\": [1]}]}'"
        " >squads.json");
    open_window("squads.json");
    await_color(200, 200, MF_NATURE);

    /* One squad is given two orders while the world is paused, and goes to the second place. */
    xdo("key space mousemove 200 200 click 1 mousemove 400 100 click 3");
    xdo("keydown shift mousemove 600 200 click 3 keyup shift key space");
    xdo("mousemove 700 500 click 1");
    await_color(600, 200, MF_NATURE);
    await_color(200, 400, MF_NATURE);
    xdo("mousemove 150 350 mousedown 1 mousemove 250 450 mouseup 1");
    xdo("mousemove 500 400 mousedown 3 mousemove 500 500 mouseup 3 click 1");
    await_color(500, 400, MF_NATURE);
    await_color(600, 200, MF_NATURE);
    xdo("key q");
    await_exit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_is_picked_changed_saved_and_then_run_by_the_simulator),
        cmocka_unit_test(scrubbing_back_and_playing_on_gives_the_same_hash),
        cmocka_unit_test_teardown(shortcuts_work_on_russian_german_and_french_keyboards,
                                  use_us_keyboard),
        cmocka_unit_test(the_scene_waits_while_a_picked_game_is_played),
        cmocka_unit_test(a_paused_window_watches_its_file),
        cmocka_unit_test(squads_are_selected_and_ordered_with_the_mouse),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
