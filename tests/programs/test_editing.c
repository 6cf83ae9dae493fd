/* The editor's tools, the properties, the timeline and the camera. */
#include "app/workbench/commands.h"
#include "harness/app_fixture.h"

#define PLAIN "{\"groups\": [{\"name\": \"birds\", \"predictor\": \"exact\", \"count\": 12}]}"

TEST(each_object_is_placed_moved_and_erased_and_each_step_undone)
{
    static const struct {
        SDL_Keycode tool;
        int drag_handle[2];
        const char *placed, *moved;
    } objects[] = {
        {SDLK_2, {300, 200}, "[300, 200], \"radius\": 50", "[320, 260], \"radius\": 50"},
        {SDLK_3, {315, 220}, "[[300, 200], [330, 240]]", "[[320, 260], [350, 300]]"},
        {SDLK_4, {300, 200}, "\"circle\": [300, 200]", "\"circle\": [320, 260]"},
        {SDLK_5, {315, 220}, "[300, 200, 30, 40]", "[320, 260, 30, 40]"},
        {SDLK_6, {300, 200}, "\"goal\": {\"position\": [300, 200]", "[320, 260]"},
        {SDLK_7, {300, 200}, "[300, 200], \"heading\": 53", "[320, 260], \"heading\": 53"},
    };
    for (size_t t = 0; t < MF_COUNT_OF(objects); t++) {
        const int *at = objects[t].drag_handle;
        open_app_on_text(PLAIN);
        uint64_t start = app_hash();
        advance(5);
        press(SDLK_d);
        press(objects[t].tool);
        drag(300, 200, 330, 240);
        assert_contains(fixture.document.text, objects[t].placed);
        uint64_t placed = app_hash();
        assert_int_not_equal(placed, start);

        press(SDLK_1);
        drag(at[0], at[1], at[0] + 20, at[1] + 60);
        assert_contains(fixture.document.text, objects[t].moved);
        erase_at(at[0] + 20, at[1] + 60);
        assert_null(strstr(fixture.document.text, objects[t].moved));
        assert_int_equal(app_hash(), start);

        for (int undo = 0; undo < 4; undo++)
            press_with_control(SDLK_z);
        assert_false(document_is_unsaved(&fixture.document));
        press_with_control(SDLK_y);
        assert_int_equal(app_hash(), placed);
    }
}

TEST(the_script_keeps_naming_the_same_agent)
{
    open_app_on_text(
        "{\"groups\": [{\"predictor\": \"exact\", \"agents\": [{\"position\": [300, 200]},"
        " {\"position\": [400, 200]}]}], \"script\": [{\"tick\": 2, \"remove\": 1}]}");
    press(SDLK_d);
    erase_at(400, 200);
    assert_says("names agent 1");
    assert_false(document_is_unsaved(&fixture.document));
    erase_at(300, 200);
    assert_contains(fixture.document.text, "\"remove\": 0");
}

/* Whatever a property is set to, the scene either refuses it with a reason or keeps it and opens.
 */
static uint32_t try_properties(const property_page *page)
{
    property d;
    uint32_t kept = 0;
    for (uint32_t row = 0; property_at(&fixture.document, page, row, &d); row++) {
        live_setting before = d.now;
        if (property_is_slider(&d))
            property_slide(&d, 0.37F);
        else
            property_cycle(&d, fixture.sim.world);
        fault.message[0] = 0;
        if (property_commit(&d, &before, &fixture.document, &fault) != MF_OK) {
            assert_true(strlen(fault.message) > 10);
            assert_false(document_is_unsaved(&fixture.document));
            assert_true(property_at(&fixture.document, page, row, &d));
            assert_memory_equal(d.now.values, before.values, before.count * sizeof(double));
            continue;
        }
        kept++;
        property after;
        assert_ok(sim_restart(&fixture.sim, &fault));
        assert_true(property_at(&fixture.document, page, row, &after));
        assert_string_equal(property_value(&after, &fixture.sim).text,
                            property_value(&d, &fixture.sim).text);
        assert_ok(document_undo(&fixture.document, &fault));
        assert_false(document_is_unsaved(&fixture.document));
    }
    return kept;
}

TEST(every_property_reaches_the_scene)
{
    open_app_on_text(
        "{\"zones\": [{}], \"obstacles\": [{\"name\": \"post\", \"circle\": [90, 90]}], \"groups\":"
        " [{\"name\": \"birds\", \"predictor\": \"exact\", \"count\": 5, \"leaders\": {}},"
        " {\"name\": \"hawk\", \"predictor\": \"exact\", \"count\": 1,"
        " \"predator\": {\"prey\": \"birds\"}}]}");
    uint32_t kept = 0;
    for (uint32_t subject = 0; subject < property_subject_count(&fixture.sim); subject++)
        for (uint32_t p = 0; p < property_page_at(&fixture.sim, subject, 0).pages; p++) {
            property_page page = property_page_at(&fixture.sim, subject, p);
            kept += try_properties(&page);
        }
    assert_true(kept > 200);
}

TEST(going_back_repeats_what_the_user_did_until_something_else_is_done)
{
    uint64_t hashes[201] = {0};
    open_app_on_text(PLAIN);
    for (size_t tick = 0; tick < MF_COUNT_OF(hashes); tick++) {
        if (tick == 47)
            drag(400, 300, 400, 300);
        if (tick == 95)
            press(SDLK_PLUS);
        hashes[tick] = app_hash();
        advance(1);
    }
    rng d = {7};
    for (int jump = 0; jump < 40; jump++) {
        uint32_t tick = roll(&d, 190);
        assert_ok(sim_seek(&fixture.sim, tick, &fault));
        assert_int_equal(app_hash(), hashes[tick]);
        advance(10);
        assert_int_equal(app_hash(), hashes[tick + 10]);
    }
    assert_ok(sim_seek(&fixture.sim, 60, &fault));
    press(SDLK_v);
    advance(140);
    assert_int_equal(mf_world_agent_count(fixture.sim.world), 12);
}

TEST(the_past_keeps_within_its_budget)
{
    write_text("many.json", "{\"world\": {\"size\": [9000, 9000]},"
                            " \"groups\": [{\"predictor\": \"exact\", \"count\": 5000}]}");
    open_app("many.json", "1");
    advance(300);
    uint64_t last = app_hash();
    assert_between(fixture.sim.history.size, 1 << 19, 1 << 20);
    assert_ok(sim_seek(&fixture.sim, 0, &fault));
    assert_between(mf_world_tick(fixture.sim.world), 30, 270);
    assert_ok(sim_seek(&fixture.sim, 300, &fault));
    assert_int_equal(app_hash(), last);
}

TEST(a_followed_agent_stays_in_the_middle)
{
    open_app_on_text("{\"groups\": [{\"predictor\": \"exact\", \"agents\":"
                     " [{\"position\": [380, 300], \"heading\": 0}]}]}");
    press(SDLK_c);
    advance(30);
    assert_ok(workbench_draw(&fixture, &fault));
    point at = view_agent_position(&fixture.view, fixture.sim.agents);
    assert_near(at.x, 400, 1);
    assert_near(at.y, 300, 1);
    assert_near(fixture.view.camera.zoom, 2, 0.01);
    press(SDLK_HOME);
    assert_ok(workbench_draw(&fixture, &fault));
    assert_near(fixture.view.camera.zoom, 1, 0.01);
}

TEST(every_button_that_names_a_command_finds_it)
{
    open_app_on_text(PLAIN);
    press(SDLK_p);
    press(SDLK_d);
    press(SDLK_4);
    drag(300, 200, 330, 200);
    drag(400, 200, 430, 200);
    press_with_control(SDLK_z); /* so that both undo and redo are enabled */
    assert_ok(workbench_draw(&fixture, &fault));
    int buttons = 0;
    for (int t = 0; t < fixture.ui.count; t++) {
        if (fixture.ui.targets[t].command) {
            assert_ok(command_run_named(&fixture, fixture.ui.targets[t].command, &fault));
            buttons++;
        }
    }
    assert_int_equal(buttons, 8);
}

static void act_at_random(rng *d)
{
    static const char keys[] = "\t\t\ripddkmlftwbcrzv ,.+-[]12345678";
    int x = (int)roll(d, 800);
    int y = (int)roll(d, 600);
    uint32_t kind = roll(d, 12);
    if (kind < 4)
        press(keys[roll(d, sizeof keys - 1)]);
    else if (kind < 8)
        drag(x, y, (int)roll(d, 1000) - 100, (int)roll(d, 800) - 100);
    else if (kind == 8)
        erase_at(x, y);
    else if (kind == 9)
        press_with_control("zzy=-"[roll(d, 5)]);
    else
        advance(roll(d, 9));
}

TEST(after_any_input_the_scene_starts_and_all_of_it_can_be_undone)
{
    static const char *const scenes[] = {"paper", "hunt"};
    for (uint64_t seed = 0; seed < MF_COUNT_OF(scenes); seed++) {
        rng d = {seed};
        open_app(scenes[seed % MF_COUNT_OF(scenes)], "1");
        uint64_t start = app_hash();
        press(SDLK_TAB);
        for (int action = 0; action < 120 / SEED_DIVISOR; action++)
            act_at_random(&d);
        assert_ok(sim_restart(&fixture.sim, &fault));
        while (fixture.document.undos.count > 0)
            assert_ok(document_undo(&fixture.document, &fault));
        assert_ok(sim_restart(&fixture.sim, &fault));
        assert_int_equal(app_hash(), start);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_object_is_placed_moved_and_erased_and_each_step_undone),
        cmocka_unit_test(the_script_keeps_naming_the_same_agent),
        cmocka_unit_test(every_property_reaches_the_scene),
        cmocka_unit_test(going_back_repeats_what_the_user_did_until_something_else_is_done),
        cmocka_unit_test(the_past_keeps_within_its_budget),
        cmocka_unit_test(a_followed_agent_stays_in_the_middle),
        cmocka_unit_test(every_button_that_names_a_command_finds_it),
        cmocka_unit_test(after_any_input_the_scene_starts_and_all_of_it_can_be_undone),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, close_app);
}
