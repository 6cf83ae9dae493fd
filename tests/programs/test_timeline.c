/* The timeline, the plots, an agent's story and the export of a GIF. */
#include "harness/app_fixture.h"

#include <gif_lib.h>

/* A row of birds, each of which sees only its neighbors. The stimulus reaches the first. */
#define ROW                                                                                        \
    "{\"emotion\": {\"scores\": \"dynamic\", \"predictor\": \"exact\"}, \"groups\": [{\"speed\": " \
    "0, \"view\": {\"radius\": 40, \"angle\": 360},"                                               \
    " \"temperament\": {\"half_life\": 99}, \"agents\": [{\"position\": [100, 300]}, "             \
    "{\"position\": [115, 300]}]}],"                                                               \
    " \"script\": [{\"tick\": 60, \"stimulus\": {\"position\": [100, 300], \"radius\": 5}}]}"

static point on_track(float seconds)
{
    box track = widget("track");
    return (point){fixture.timeline.track.x + fixture.timeline.track.width * seconds / 20,
                   track.y + track.height - 4};
}

TEST(a_line_is_added_at_the_present_tick_and_dragged_to_another)
{
    open_app_on_text(ROW);
    press(SDLK_d);
    drag_in_window(on_track(5), on_track(5));
    assert_int_equal(mf_world_tick(fixture.sim.world), 300);
    choose("+ line", "remove");
    assert_contains(fixture.document.text, "{\"tick\": 300, \"remove\": 0}");
    drag_in_window(box_center(widget("script line")), on_track(2.1F));
    assert_contains(fixture.document.text, "{\"tick\": 120, \"remove\": 0}");
    assert_int_equal(mf_world_agent_count(fixture.sim.world), 1);
}

TEST(plots_stay_after_the_cursor_until_the_run_is_changed_and_a_pinned_run_stays_longer)
{
    const series *plotted = &fixture.sim.plot_history.series;
    open_app_on_text(ROW);
    advance(200);
    choose("Run", "Pin this run in the plots");
    assert_ok(sim_seek(&fixture.sim, 20, &fault));
    assert_near(series_sample(plotted, 200)->fractions[MF_FEAR], 1, 0);
    assert_true(series_sample(plotted, 60)->events & MF_EVENT_BIT(MF_EVENT_EXCITED));
    press(SDLK_PLUS);
    assert_null(series_sample(plotted, 200));

    assert_ok(document_set(&fixture.document, &(json_pointer){"/script"}, NULL, &fault));
    advance(5000);
    assert_near(series_sample(plotted, 200)->fractions[MF_FEAR], 0, 0);
    assert_near(series_sample(&fixture.sim.pinned, 200)->fractions[MF_FEAR], 1, 0);
}

TEST(a_story_that_is_opened_late_leads_to_who_caused_the_fear_and_then_to_the_stimulus)
{
    open_app_on_text(ROW);
    advance(300);
    press(SDLK_y);
    drag(115, 300, 115, 300);
    assert_int_equal(fixture.view.selected, 1);
    click("contagion, by #0");
    assert_int_equal(fixture.view.selected, 0);
    assert_between(mf_world_tick(fixture.sim.world), 61, 200);
    click("stimulus");
    assert_int_equal(mf_world_tick(fixture.sim.world), 60);
}

TEST(an_exported_gif_has_every_tick_of_the_range_and_only_the_world)
{
    open_app_at_size("paper", "640x480");
    press(SDLK_p);
    click("GIF");
    assert_says("mark a range");
    hold_modifiers(KMOD_LSHIFT);
    drag_in_window(on_track(2), on_track(1));
    hold_modifiers(KMOD_NONE);
    click("GIF");
    press(SDLK_r);
    while (fixture.export.gif)
        assert_ok(workbench_draw(&fixture, &fault));
    assert_says("wrote moodflock.gif");
    assert_int_equal(mf_world_tick(fixture.sim.world), 120);

    GifFileType *gif = DGifOpenFileName("moodflock.gif", NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->ImageCount, 61);
    assert_near(gif->SWidth, view_world_box(&fixture.view).width, 2);
    assert_near(gif->SHeight, view_world_box(&fixture.view).height, 2);
    DGifCloseFile(gif, NULL);

    click("GIF");
    press(SDLK_ESCAPE);
    assert_null(fixture.export.gif);
    assert_runs("test ! -e moodflock-2.gif");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_added_at_the_present_tick_and_dragged_to_another),
        cmocka_unit_test(
            plots_stay_after_the_cursor_until_the_run_is_changed_and_a_pinned_run_stays_longer),
        cmocka_unit_test(
            a_story_that_is_opened_late_leads_to_who_caused_the_fear_and_then_to_the_stimulus),
        cmocka_unit_test(an_exported_gif_has_every_tick_of_the_range_and_only_the_world),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, close_app);
}
