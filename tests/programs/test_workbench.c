/* Making a scene in the real window, under a real mouse and keyboard. */
#include "harness/display.h"

/* Of the speed's slider, and of the timeline. */
#define SPEED_Y "98"
#define TIMELINE_Y "574"

TEST(a_scene_is_picked_changed_saved_and_then_run_by_the_simulator)
{
    open_window("");
    xdo("key o Down Down Down Down Down Return key Tab");
    xdo("mousemove 660 " SPEED_Y " mousedown 1 mousemove 790 " SPEED_Y " mouseup 1 key Tab");
    xdo("key d 3 mousemove 200 150 mousedown 1 mousemove 260 400 mouseup 1");
    xdo("mousemove 500 150 mousedown 1 mousemove 500 400 mouseup 1");
    xdo("key ctrl+z ctrl+z ctrl+y ctrl+s");
    xdo("type mine");
    xdo("key Return q");
    await_exit();

    assert_runs("cat mine.json");
    assert_contains(printed, "zone of distress");
    assert_contains(printed, "\"wall\": [[200, 150], [260, 400]]");
    assert_int_equal(count_of(printed, "\"wall\""), 1);
    assert_contains(printed, "\"speed\": 480");
    assert_runs(
        "moodflock-sim mine.json >saved && moodflock-sim distress --set groups.birds.speed=480"
        " --set 'obstacles=[{\"wall\": [[200, 150], [260, 400]]}]' | cmp - saved");
}

TEST(scrubbing_back_and_playing_on_gives_the_same_hash)
{
    open_window("paper --predictor exact --show plots --ticks 150");
    xdo("key space r key --repeat 60 --delay 1 period");
    xdo("mousemove 600 " TIMELINE_Y " mousedown 1 mousemove 400 " TIMELINE_Y " mouseup 1 key q");
    await_exit();
    assert_runs("sed 's/.*\"ticks\": //' summary");
    assert_between(strtol(printed, NULL, 10), 5, 45);

    open_window("paper --predictor exact --show plots --ticks 150");
    xdo("key space r key --repeat 60 --delay 1 period");
    xdo("mousemove 400 " TIMELINE_Y " click 1 key comma bracketright bracketright space");
    await_exit();
    assert_runs("moodflock-sim paper --predictor exact --ticks 150 | cmp - summary");
}

TEST(the_scene_waits_while_a_picked_game_is_played)
{
    open_window("");
    xdo("key o l l Return");
    await_color(18, 17, MF_ANGER); /* the first life */
    xdo("key q");
    await_color(27, 24, MF_NATURE);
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
        cmocka_unit_test(the_scene_waits_while_a_picked_game_is_played),
        cmocka_unit_test(a_paused_window_watches_its_file),
        cmocka_unit_test(squads_are_selected_and_ordered_with_the_mouse),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
