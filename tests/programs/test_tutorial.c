/* Follows docs/tutorial.md with the mouse and the keyboard of a real window. A workbench in this
 * process goes first, to find where each widget is. $TUTORIAL_PICTURES names a folder for the
 * page's pictures. */
#include "harness/app_fixture.h"
#include "harness/display.h"

static FILE *script;

/* Only the real window takes it. */
static void take_picture(void)
{
    assert_true(fputs("key F12\n", script) >= 0);
}

static void build_the_square(void)
{
    static const float walls[][4] = {{4, 13, 4, 3},  {4, 3, 36, 3},   {36, 3, 36, 13},
                                     {4, 17, 4, 27}, {4, 27, 36, 27}, {36, 27, 36, 17}};
    choose("File", "New scene of people");
    click("wall");
    for (size_t i = 0; i < MF_COUNT_OF(walls); i++)
        drag(walls[i][0], walls[i][1], walls[i][2], walls[i][3]);
    click("exit");
    drag(0.2F, 12, 1, 18);
    enter("name", "west");
    drag(39, 12, 39.8F, 18);
    enter("name", "east");
    take_picture();
}

static void add_the_people(void)
{
    click("people");
    enter("count", "150");
    click("draw area");
    drag(5, 4, 35, 26);
    click("temperament");
    enter("half life", "40");
    choose("Add", "refuge");
    choose("Add", "task");
    choose("kind", "stroll");
    click("draw area");
    drag(5, 4, 35, 26);
    take_picture();
}

static void add_the_guards(void)
{
    static const float posts[][2] = {{6, 11}, {34, 19}, {20, 9}, {20, 21}};
    choose("Add", "group");
    enter("name", "guards");
    choose("Add", "task");
    click("hold");
    click("agent");
    for (size_t i = 0; i < MF_COUNT_OF(posts); i++)
        drag(posts[i][0], posts[i][1], posts[i][0], posts[i][1]);
}

static void go_to(float seconds)
{
    box track = widget("track");
    point at = {fixture.timeline.track.x + fixture.timeline.track.width * seconds / 20,
                track.y + track.height - 4};
    drag_in_window(at, at);
}

static void add_the_blast(void)
{
    go_to(10);
    click("blast");
    drag(20, 15, 34, 15);
    enter("falloff", "0");
    go_to(13);
    take_picture();
    press_with_control(SDLK_s);
    type_text("square");
    press(SDLK_RETURN);
}

static double number_after(const char *key)
{
    const char *at = strstr(printed, key);
    assert_non_null(at);
    return strtod(at + strlen(key), NULL);
}

TEST(a_walled_square_is_made_from_new_and_runs_the_same_in_the_simulator)
{
    script = fopen("steps", "w");
    open_app_at_size("paper", "800x600");
    copy_input_to(script);
    build_the_square();
    add_the_people();
    add_the_guards();
    add_the_blast();
    copy_input_to(NULL);
    assert_int_equal(fclose(script), 0);
    assert_runs("mv square.json expected.json");

    open_plain_window("");
    xdo("steps");
    await_title("square.json");
    xdo("key q");
    await_exit();
    assert_contains(printed, "\"ticks\": 780, \"agents\": 1");
    assert_runs(
        "cmp square.json expected.json && moodflock-sim square.json --ticks 780 | cmp - summary");
    assert_runs(
        "[ -z \"$TUTORIAL_PICTURES\" ] || cp square.json moodflock*.png \"$TUTORIAL_PICTURES\"");

    assert_int_equal(count_of(fixture.document.text, "\"area\": [5, 4, 30, 22]"), 2);
    assert_runs("moodflock-sim square.json --ticks 600");
    assert_contains(printed, "\"agents\": 154");
    assert_runs("moodflock-sim square.json --ticks 3600");
    assert_between(number_after("\"exited\": "), 135, 150);
    assert_true(number_after("\"west\": {\"count\": ") > 40 &&
                number_after("\"east\": {\"count\": ") > 40);
}

static int close_both(void **state)
{
    workbench_close(&fixture);
    frontend_close(fixture.frontend);
    return stop_display(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walled_square_is_made_from_new_and_runs_the_same_in_the_simulator),
    };
    return cmocka_run_group_tests(tests, start_display, close_both);
}
