/* What a save writes, what it asks first, and what happens when the file changes on disk. */
#include "harness/app_fixture.h"

#define HEAD "// Twelve birds.\n{\n\t\"seed\" : 7, /* lucky */\n"
#define GROUPS "\t\"groups\": [{\"name\": \"birds\", \"predictor\": \"exact\", \"count\": 12}]"
#define OWN HEAD GROUPS "\n}\n"
#define POST "{\"circle\": [300, 200], \"radius\": 30}"
#define OWN_WITH_POST HEAD GROUPS ",\n\t\"obstacles\": [" POST "]\n}\n"

static void choose_tool(SDL_Keycode key)
{
    if (!fixture.view.shows[SHOW_EDITOR])
        press(SDLK_d);
    press(key);
}

static void add_a_post(void)
{
    choose_tool(SDLK_4);
    drag(300, 200, 330, 200);
    assert_true(document_is_unsaved(&fixture.document));
}

static void assert_file_is(const char *path, const char *expected)
{
    char *text = read_text(path);
    assert_string_equal(text, expected);
    free(text);
}

static void assert_save_writes(const char *expected)
{
    press_with_control(SDLK_s);
    assert_false(document_is_unsaved(&fixture.document));
    assert_file_is("scene.json", expected);
}

TEST(comments_and_layout_survive_any_number_of_saves)
{
    write_text("scene.json", OWN);
    for (int visit = 0; visit < 3; visit++) {
        open_app("scene.json", "0");
        add_a_post();
        assert_save_writes(OWN_WITH_POST);
        open_app("scene.json", "0");
        press(SDLK_d);
        erase_at(300, 200);
        assert_save_writes(OWN);
    }
    assert_runs("ls scene.*");
    assert_string_equal(printed, "scene.json\n");
}

TEST(touching_the_file_changes_nothing)
{
    open_app_on_text(OWN);
    add_a_post();
    advance(5);
    uint64_t hash = app_hash();
    write_text("scene.json", OWN);
    assert_true(workbench_needs_reload(&fixture));
    workbench_reload_if_stale(&fixture);
    assert_false(workbench_needs_reload(&fixture));
    assert_int_equal(app_hash(), hash);
    assert_save_writes(OWN_WITH_POST);
}

TEST(a_comment_from_another_editor_joins_the_unsaved_edits)
{
    open_app_on_text(OWN);
    add_a_post();
    write_text("scene.json", "// New.\n" OWN);
    workbench_reload_if_stale(&fixture);
    assert_save_writes("// New.\n" OWN_WITH_POST);
    press_with_control(SDLK_z);
    assert_save_writes("// New.\n" OWN);
}

TEST(edits_on_disk_and_in_the_window_replace_each_other_only_on_request)
{
    static const char theirs[] = "{\"groups\": [{\"predictor\": \"exact\", \"count\": 7}]}";
    for (int is_noticed = 0; is_noticed < 2; is_noticed++) {
        open_app_on_text(OWN);
        add_a_post();
        write_text("scene.json", theirs);
        if (is_noticed) {
            workbench_reload_if_stale(&fixture);
            assert_int_equal(fixture.dialog.question, QUESTION_RELOAD);
            press(SDLK_RETURN);
            assert_false(workbench_needs_reload(&fixture));
        }
        press_with_control(SDLK_s);
        assert_int_equal(fixture.dialog.question, QUESTION_OVERWRITE);
        assert_file_is("scene.json", theirs);
        press(SDLK_r);
        assert_file_is("scene.json", OWN_WITH_POST);
    }
}

TEST(save_as_asks_before_it_replaces_a_file)
{
    static const SDL_Keycode answers[] = {SDLK_ESCAPE, SDLK_RETURN, SDLK_r};
    write_text("other.json", "{}");
    for (size_t i = 0; i < MF_COUNT_OF(answers); i++) {
        open_app_on_text(OWN);
        press_with_control_and_shift(SDLK_s);
        type_text("other");
        press(SDLK_RETURN);
        assert_int_equal(fixture.dialog.question, QUESTION_REPLACE);
        press(answers[i]);
        assert_file_is("other.json", answers[i] == SDLK_r ? OWN : "{}");
    }
}

TEST(a_scene_is_not_saved_where_another_output_will_go)
{
    open_app_with_flag("paper", "record", "run.json");
    press_with_control(SDLK_s);
    type_text("./run.json");
    press(SDLK_RETURN);
    assert_says("is an output of this run");
    assert_runs("test ! -e run.json");
}

TEST(flags_are_not_saved_with_the_edits)
{
    static const char *const flags[][2] = {{"seed", "99"},
                                           {"agents", "30"},
                                           {"set", "groups.birds.speed=55"},
                                           {"set", "world.edges=walls"},
                                           {"set", "obstacles=[{\"circle\": [600, 400]}]"}};
    for (size_t f = 0; f < MF_COUNT_OF(flags); f++) {
        write_text("scene.json", OWN);
        open_app_with_flag("scene.json", flags[f][0], flags[f][1]);
        uint64_t flagged = app_hash();
        assert_save_writes(OWN);
        add_a_post();
        assert_save_writes(OWN_WITH_POST);
        press_with_control(SDLK_z);
        assert_int_equal(app_hash(), flagged);
        assert_save_writes(OWN);
    }
}

TEST(an_edit_of_a_value_that_a_flag_has_set_is_saved)
{
    write_text("scene.json", OWN);
    open_app_with_flag("scene.json", "set", "groups.birds.speed=55");
    assert_ok(document_set(&fixture.document, &(json_pointer){"/groups/0/speed"}, json_integer(66),
                           &fault));
    char *expected = replaced(OWN, "12}", "12, \"speed\": 66}");
    assert_save_writes(expected);
    free(expected);
}

TEST(a_flag_is_saved_if_the_edits_would_not_run_without_it)
{
    write_text("scene.json", OWN);
    open_app_with_flag("scene.json", "set",
                       "emotion={\"scores\": \"dynamic\", \"predictor\": \"nn\"}");
    assert_ok(document_set(&fixture.document, &(json_pointer){"/zones"},
                           json_loads("[{\"adds\": [0, 0, 50, 0]}]", 0, NULL), &fault));
    press_with_control(SDLK_s);
    assert_says("values from flags");
    assert_runs(
        "moodflock-sim scene.json --ticks 1 && grep dynamic scene.json && ! grep nn scene.json");
}

TEST(with_more_agents_from_a_flag_the_saved_script_names_the_same_agent)
{
    write_text("scene.json",
               "{\"groups\": [{\"predictor\": \"exact\", \"count\": 2, \"speed\": 0},"
               " {\"predictor\": \"exact\", \"agents\": [{\"position\": [50, 250]}]}],"
               " \"script\": [{\"tick\": 2, \"remove\": 2}]}");
    open_app_with_flag("scene.json", "agents", "9");
    choose_tool(SDLK_7);
    drag(300, 200, 330, 200);
    press_with_control(SDLK_s);
    assert_runs("grep '\"count\": 2,' scene.json && grep '\"remove\": 3' scene.json");
}

TEST(a_full_recording_is_reported_and_kept_while_the_run_goes_on)
{
    write_text("scene.json", OWN);
    open_app_with_flag("scene.json", "record", "full.replay");
    advance(20);
    fixture.frontend->recorder.limit = 1;
    advance(20);
    assert_fails(frontend_check_recording(fixture.frontend, &fault), MF_ERROR_LIMIT,
                 "ends at tick 20");
    assert_int_equal(mf_world_tick(fixture.sim.world), 40);
    press(SDLK_r);
    assert_int_equal(mf_world_tick(fixture.sim.world), 0);
    assert_ok(frontend_end(fixture.frontend, MF_OK, &fault));
    assert_runs("moodflock-sim scene.json --ticks 20 >run && "
                "moodflock-sim --replay full.replay | cmp - run");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_and_layout_survive_any_number_of_saves),
        cmocka_unit_test(touching_the_file_changes_nothing),
        cmocka_unit_test(a_comment_from_another_editor_joins_the_unsaved_edits),
        cmocka_unit_test(edits_on_disk_and_in_the_window_replace_each_other_only_on_request),
        cmocka_unit_test(save_as_asks_before_it_replaces_a_file),
        cmocka_unit_test(a_scene_is_not_saved_where_another_output_will_go),
        cmocka_unit_test(flags_are_not_saved_with_the_edits),
        cmocka_unit_test(an_edit_of_a_value_that_a_flag_has_set_is_saved),
        cmocka_unit_test(a_flag_is_saved_if_the_edits_would_not_run_without_it),
        cmocka_unit_test(with_more_agents_from_a_flag_the_saved_script_names_the_same_agent),
        cmocka_unit_test(a_full_recording_is_reported_and_kept_while_the_run_goes_on),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, close_app);
}
