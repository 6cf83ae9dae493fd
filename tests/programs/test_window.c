/* The real window, under a real mouse and keyboard. The birds stand still, to be looked at. */
#include "harness/display.h"

static void open_still_life(void)
{
    write_text("still.json",
               "{\"emotion\": {\"scores\": \"fixed\"}, \"zones\": [{\"position\": [200, 300]}],"
               " \"groups\": [{\"speed\": 0, \"radius\": 8, \"agents\": ["
               "  {\"position\": [560, 300], \"scores\": [80, 10, 20, 30]},"
               "  {\"position\": [640, 300], \"scores\": [10, 70, 20, 30]},"
               "  {\"position\": [600, 260], \"scores\": [10, 20, 90, 30]},"
               "  {\"position\": [600, 340], \"scores\": [10, 20, 30, 60]},"
               "  {\"position\": [600, 450], \"scores\": [10, 20, 30, 60]}]}]}");
    open_window("still.json");
    await_color(560, 300, MF_NATURE);
}

TEST(birds_change_color_under_a_dragged_zone)
{
    open_still_life();
    xdo("mousemove 180 300 mousedown 1 mousemove 400 280 mousemove 580 300 mouseup 1 "
        "mousemove 5 300");
    await_color(560, 300, MF_ANGER);
    await_color(640, 300, MF_DISTRESS);
    await_color(600, 260, MF_FEAR);
    await_color(600, 340, MF_JOY);
    await_color(600, 450, MF_NATURE);

    xdo("mousemove 700 300 mousedown 1 mousemove 770 300 mouseup 1");
    await_color(600, 450, MF_JOY);
    xdo("click 5 click 5 click 5");
    await_color(600, 450, MF_NATURE);
    xdo("click 3");
    await_color(560, 300, MF_NATURE);
    xdo("mousemove 600 500 click 1");
    await_color(600, 450, MF_JOY);
    xdo("key 2");
    await_color(600, 450, MF_DISTRESS);
    xdo("key r");
    await_color(600, 450, MF_NATURE);
    xdo("key q");
    await_exit();
}

TEST(in_a_resized_window_clicks_land_where_they_look)
{
    /* The world is then 1.5 times as large, and 40 from the left. */
    open_still_life();
    xdo("windowsize --sync $WINDOW 1280 942");
    await_color(40 + 900, 675, MF_NATURE);
    xdo("mousemove 340 450 mousedown 1 mousemove 940 815 mouseup 1");
    await_color(40 + 900, 675, MF_JOY);
    await_color(40 + 900, 510, MF_NATURE);
    xdo("mousemove 940 815 mousedown 1 mousemove 940 835 mouseup 1");
    await_color(40 + 900, 675, MF_NATURE);
    xdo("key Escape");
    await_exit();
}

TEST(with_dynamic_scores_clicks_are_causes)
{
    write_text("moods.json",
               "{\"emotion\": {\"scores\": \"dynamic\"}, \"groups\": [{\"speed\": 0, \"radius\": 8,"
               " \"temperament\": {\"half_life\": 999}, \"agents\": [{\"position\": [200, 300]},"
               "  {\"position\": [400, 300]}, {\"position\": [600, 300]}]}]}");
    open_window("moods.json --predictor exact");
    xdo("mousemove 200 330 click 1");
    await_color(200, 300, MF_FEAR);
    await_color(400, 300, MF_NATURE);
    xdo("key 1 mousemove 403 303 keydown shift click 1 keyup shift mousemove 5 300");
    await_color(400, 300, MF_ANGER);
    await_color(600, 300, MF_NATURE);
    xdo("key 4 mousemove 600 350 keydown ctrl click 1 keyup ctrl");
    await_color(600, 300, MF_JOY);
    xdo("key q");
    await_exit();
}

TEST(keys_show_routes_and_feelers_among_obstacles)
{
    static const char *const keys[] = {"space r", "space r w", "space r t"};
    write_text("yard.json",
               "{\"obstacles\": [{\"rectangle\": [350, 200, 60, 200]}], \"groups\": ["
               "{\"count\": 1, \"position\": [250, 300], \"goal\": {\"position\": [500, 300]}},"
               "{\"count\": 1, \"position\": [500, 450]}]}");
    for (size_t k = 0; k < MF_COUNT_OF(keys); k++) {
        open_window("yard.json --predictor exact --ticks 99999 --screenshot shot.png");
        xdo("key %s period period q", keys[k]);
        await_exit();
        assert_runs("cksum <shot.png >>sums");
    }
    assert_runs("sort -u sums");
    assert_int_equal(count_of(printed, "\n"), 3);
}

TEST(the_arrow_keys_drive_the_player_and_a_key_labels_it)
{
    write_text("walk.json",
               "{\"groups\": [{\"name\": \"player\", \"radius\": 8, \"speed\": 300, \"task\": "
               "{\"kind\": \"stand\"},"
               " \"count\": 1, \"position\": [400, 300]}], \"world\": {\"edges\": \"walls\"}}");
    for (int labels = 0; labels < 2; labels++) {
        open_window("walk.json --predictor exact --ticks 99999 --screenshot shot.png");
        xdo("keydown Right");
        await_color(794, 300, MF_NATURE);
        xdo("keyup Right key space r period %s q", labels ? "l" : "");
        await_exit();
        assert_runs("cksum <shot.png >>labeled");
    }
    assert_runs("sort -u labeled");
    assert_int_equal(count_of(printed, "\n"), 2);
}

static void assert_summary_is_that_of(const char *flags)
{
    await_exit();
    assert_runs("moodflock-sim %s | cmp - summary", flags);
}

TEST(keys_pause_step_restart_and_change_the_run_as_flags_would)
{
    assert_runs("sed 400q '" SOURCE_DIR "/data/patterns.csv' >few.csv && "
                "moodflock-train fit --model svm --data few.csv --out few.svm");
    open_window("--predictor few.svm");
    xdo("key space r n v v 3 plus period period period h f q");
    assert_summary_is_that_of("paper --ticks 3 --predictor nn --agents 30 "
                              "--set groups.birds.view.angle=90 --set zones.zone.emotion=fear");
    open_window("--predictor few.svm");
    xdo("key space r e z q");
    assert_summary_is_that_of("paper --ticks 0 --predictor exact --set zones.zone.open=false");
    open_window("--predictor exact");
    xdo("key minus q");
    await_exit();
    assert_contains(printed, "\"agents\": 10,");
}

TEST(a_recorded_run_replays_to_the_same_hash_with_and_without_a_window)
{
    open_window("--predictor exact --record run.replay");
    xdo("mousemove 400 300 mousedown 1 mousemove 200 200 mouseup 1 key 3 plus sleep 0.2 key r v n "
        "click 4 sleep 0.3 key minus z space period q");
    assert_summary_is_that_of("--replay run.replay");
    assert_runs("moodflock --replay run.replay --screenshot end.png | cmp - summary");
}

TEST(a_run_in_real_time_is_the_simulators_run)
{
    assert_runs("moodflock --ticks 40 --predictor nn --screenshot real.png >real && "
                "moodflock-sim paper --ticks 40 --predictor nn | cmp - real && head -c 4 real.png");
    assert_string_equal(printed, "\x89PNG");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(birds_change_color_under_a_dragged_zone),
        cmocka_unit_test(in_a_resized_window_clicks_land_where_they_look),
        cmocka_unit_test(with_dynamic_scores_clicks_are_causes),
        cmocka_unit_test(keys_show_routes_and_feelers_among_obstacles),
        cmocka_unit_test(the_arrow_keys_drive_the_player_and_a_key_labels_it),
        cmocka_unit_test(keys_pause_step_restart_and_change_the_run_as_flags_would),
        cmocka_unit_test(a_recorded_run_replays_to_the_same_hash_with_and_without_a_window),
        cmocka_unit_test(a_run_in_real_time_is_the_simulators_run),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
