/* The editor's tools, the timeline and the camera. */
#include "app/workbench/commands.h"
#include "harness/app_fixture.h"

#define PLAIN "{\"groups\": [{\"name\": \"birds\", \"predictor\": \"exact\", \"count\": 12}]}"

TEST(each_object_is_placed_moved_and_erased_and_each_step_undone)
{
    static const struct {
        SDL_Keycode tool;
        float drag_handle[2];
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
        const float *at = objects[t].drag_handle;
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
        press(SDLK_ESCAPE); /* a selected wall has a grip in its middle */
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
    assert_near(at.x, box_center(fixture.view.viewport).x, 1);
    assert_near(at.y, box_center(fixture.view.viewport).y, 1);
    assert_near(fixture.view.camera.zoom, 2 * 1032 / 800.0, 0.01);
    press(SDLK_HOME);
    assert_ok(workbench_draw(&fixture, &fault));
    assert_near(fixture.view.camera.zoom, 1032 / 800.0, 0.01);
}

static void open_editor_on(const char *json)
{
    open_app_on_text(json);
    press(SDLK_d);
}

#define assert_has(words) assert_contains(fixture.document.text, words)

TEST(grips_resize_a_box_and_add_move_and_remove_corners)
{
    open_editor_on(PLAIN);
    click("box");
    drag(100, 100, 200, 160);
    click("select");
    drag(200, 160, 252, 178);
    assert_has("[100, 100, 150, 80]");
    click("wall");
    drag(400, 100, 600, 100);
    click("select");
    drag(500, 100, 500, 200);
    assert_has("[[400, 100], [500, 200], [600, 100]]");
    click("snap");
    drag(600, 100, 613, 127);
    assert_has("[613, 127]]");
    erase_at(500, 200);
    assert_has("[[400, 100], [613, 127]]");
}

TEST(several_things_are_selected_moved_copied_and_deleted_as_one_step)
{
    open_editor_on("{\"groups\": [{\"predictor\": \"exact\"}], \"exits\": [{\"name\": \"gate\", "
                   "\"rectangle\": [100, 100, 20, 40]}],"
                   " \"obstacles\": [{\"circle\": [200, 100], \"radius\": 20}, {\"circle\": [600, "
                   "500], \"radius\": 20}]}");
    drag(50, 50, 300, 200);
    assert_int_equal(fixture.editor.selection.count, 2);
    drag(200, 100, 200, 300);
    assert_has("[100, 300, 20, 40]");
    press_with_control(SDLK_c);
    drag(550, 120, 550, 120);
    press_with_control(SDLK_v);
    assert_has("\"gate2\", \"rectangle\": [500, 100, 20, 40]");
    assert_has("[600, 100]");
    hold_modifiers(KMOD_LSHIFT);
    drag(600, 500, 600, 500);
    press(SDLK_DELETE);
    assert_int_equal(mf_world_obstacle_count(fixture.sim.world), 1);
    assert_int_equal(fixture.document.undos.count, 3);
}

TEST(tiles_are_painted_on_a_map_that_is_made_for_them)
{
    open_editor_on(PLAIN);
    click("tiles");
    drag(30, 30, 90, 30);
    assert_has("\".####...");
    choose("brush", "~  speed 0.5");
    drag(50, 30, 50, 30);
    assert_has("\".#~##...");
    mf_map_def map;
    assert_ok(mf_world_get_map(fixture.sim.world, &map, sizeof map, &fault));
    assert_near(map.kinds[map.tiles[map.columns + 2]].speed, 0.5, 0);
    erase_at(30, 30);
    assert_has("\"..~##...");
    assert_ok(document_set(&fixture.document, &(json_pointer){"/world/size"},
                           json_pack("[ii]", 1000, 700), &fault));
    drag(990, 690, 990, 690);
    assert_has("...\",\n      \"...");
    assert_has("...~\"\n");
}

TEST(renaming_and_deleting_keep_the_names_that_others_use_true)
{
    open_editor_on("{\"emotion\": {\"predictor\": \"exact\"}, \"groups\": [{\"name\": \"birds\", "
                   "\"count\": 3},"
                   " {\"name\": \"hawk\", \"count\": 1, \"predator\": {\"prey\": \"birds\"}, "
                   "\"attitudes\": {\"birds\": -1}}],"
                   " \"script\": [{\"tick\": 5, \"set\": \"groups.birds.speed\", \"to\": 9}]}");
    click("birds");
    press(SDLK_F2);
    type_text("doves");
    press(SDLK_RETURN);
    assert_int_equal(count_of(fixture.document.text, "doves"), 4);
    press_with_control(SDLK_d);
    assert_has("doves2");
    press(SDLK_DELETE);
    assert_int_equal(mf_world_group_count(fixture.sim.world), 2);
    click("doves");
    press(SDLK_DELETE);
    assert_says("doves");
    assert_int_equal(mf_world_group_count(fixture.sim.world), 2);
}

TEST(each_kind_of_item_is_added_renamed_duplicated_and_deleted)
{
    static const char *const kinds[] = {"group", "squad", "emotion", "source",
                                        "exit",  "line",  "area"};
    open_editor_on(PLAIN);
    for (size_t k = 0; k < MF_COUNT_OF(kinds); k++) {
        if (k < 3) {
            choose("Add", kinds[k]);
        } else {
            click(kinds[k]);
            drag(100, 100, 200, 200);
        }
        enter("name", "mine");
        choose("Edit", "Duplicate");
        assert_has("mine2");
        choose("Edit", "Delete");
        click("mine");
        press(SDLK_DELETE);
        assert_null(strstr(fixture.document.text, "mine"));
    }
}

TEST(roles_and_models_are_copied_from_one_group_to_another)
{
    open_editor_on(PLAIN);
    choose("Add", "leaders");
    press_with_control(SDLK_c);
    choose("Add", "group");
    press_with_control(SDLK_v);
    assert_int_equal(count_of(fixture.document.text, "leaders"), 2);
    click("model: exact");
    press_with_control(SDLK_x);
    click("group2");
    press_with_control(SDLK_v);
    assert_string_equal(sim_predictor_name(&fixture.sim, 0), "SVM");
    assert_string_equal(sim_predictor_name(&fixture.sim, 1), "highest score");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_object_is_placed_moved_and_erased_and_each_step_undone),
        cmocka_unit_test(the_script_keeps_naming_the_same_agent),
        cmocka_unit_test(going_back_repeats_what_the_user_did_until_something_else_is_done),
        cmocka_unit_test(the_past_keeps_within_its_budget),
        cmocka_unit_test(a_followed_agent_stays_in_the_middle),
        cmocka_unit_test(grips_resize_a_box_and_add_move_and_remove_corners),
        cmocka_unit_test(several_things_are_selected_moved_copied_and_deleted_as_one_step),
        cmocka_unit_test(tiles_are_painted_on_a_map_that_is_made_for_them),
        cmocka_unit_test(renaming_and_deleting_keep_the_names_that_others_use_true),
        cmocka_unit_test(each_kind_of_item_is_added_renamed_duplicated_and_deleted),
        cmocka_unit_test(roles_and_models_are_copied_from_one_group_to_another),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, close_app);
}
