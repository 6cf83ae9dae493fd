/* Opening, saving and reloading scenes in the window, with no work lost. */
#include "harness/app_fixture.h"

#include <inttypes.h>

#define OWN "// mine\n{\"groups\": [{\"predictor\": \"exact\", \"count\": 12}]}"

static void add_a_post(void)
{
    press(SDLK_d);
    press(SDLK_4);
    drag(300, 200, 330, 200);
    assert_true(document_is_unsaved(&fixture.document));
}

TEST(every_bundled_scene_is_saved_whole_and_fits_the_schema)
{
    char name[MF_MAX_NAME + 1];
    assert_runs("mkdir saved && moodflock-sim --list | cut -d' ' -f1");
    char *names = strdup(printed);
    for (const char *line = names; *line; line = strchr(line, '\n') + 1) {
        char path[100];
        bool has_flags = false;
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(line, "\n"), line);
        (void)snprintf(path, sizeof path, "saved/%.60s.json", name);
        open_app(name, "0");
        assert_ok(document_save(&fixture.document, path, &has_flags, &fault));
        int ticks = mf_world_agent_count(fixture.sim.world) > 10000 ? 1 : 200 / SEED_DIVISOR;
        advance((uint64_t)ticks);
        char hash[17];
        (void)snprintf(hash, sizeof hash, "%016" PRIx64, app_hash());
        assert_runs("moodflock-sim %s --ticks %d", path, ticks);
        assert_contains(printed, hash);
    }
    assert_true(count_of(names, "\n") > 20);
    free(names);

    const char *check = "/usr/bin/python3 -m jsonschema '" SOURCE_DIR "/data/scene.schema.json'";
    assert_runs("moodflock-sim --schema | cmp - '" SOURCE_DIR "/data/scene.schema.json'");
    assert_runs("%s $(printf ' -i %%s' saved/*.json)", check);
    write_text("wrong.json", "{\"groups\": [{\"sped\": 1}, {\"speed\": -1}]}");
    assert_exits(1, "'sped' was unexpected", "%s -i wrong.json", check);
    assert_contains(complained, "-1 is less than the minimum");
}

TEST(a_dropped_scene_or_model_opens_and_anything_else_is_an_error)
{
    open_app("paper", "0");
    write_text("own scene", OWN);
    drop("own scene");
    assert_int_equal(mf_world_agent_count(fixture.sim.world), 12);
    assert_runs("moodflock-train fit --model svm --data '" SOURCE_DIR
                "/data/coward.csv' --out c.svm");
    drop("c.svm");
    assert_contains(sim_predictor_name(&fixture.sim, 0), "c.svm");

    uint64_t hash = app_hash();
    write_text("notes.txt", "milk, eggs");
    write_text("broken.json", "{\"groups\": [{\"sped\": 1}]}");
    drop("notes.txt");
    assert_says("notes.txt");
    drop("broken.json");
    assert_says("sped");
    assert_int_equal(app_hash(), hash);
}

TEST(unsaved_work_is_asked_about)
{
    open_app_on_text(OWN);
    add_a_post();
    press(SDLK_q);
    press(SDLK_ESCAPE);
    workbench_handle_event(&fixture, &(SDL_Event){.type = SDL_QUIT});
    assert_int_equal(fixture.dialog.question, QUESTION_UNSAVED);
    press(SDLK_ESCAPE);
    assert_false(fixture.quitting);

    write_text("other.json", "{\"groups\": [{\"count\": 3}]}");
    drop("other.json");
    assert_int_equal(mf_world_agent_count(fixture.sim.world), 12);
    press(SDLK_RETURN);
    assert_int_equal(mf_world_agent_count(fixture.sim.world), 3);
    assert_runs("grep circle scene.json && grep '// mine' scene.json");

    press(SDLK_d);
    add_a_post();
    press(SDLK_q);
    press(SDLK_d);
    assert_true(fixture.quitting);
    assert_exits(1, "", "grep circle other.json");
}

TEST(a_save_that_fails_does_not_quit)
{
    open_app("paper", "0");
    add_a_post();
    press(SDLK_q);
    press(SDLK_RETURN);
    type_text("nowhere/mine");
    press(SDLK_RETURN);
    assert_says("nowhere/mine.json");
    assert_false(fixture.quitting);
    assert_true(document_is_unsaved(&fixture.document));
}

TEST(a_changed_file_is_loaded_again_unless_it_is_broken)
{
    open_app_on_text(OWN);
    add_a_post();
    advance(10);
    uint64_t hash = app_hash();
    write_text("scene.json", "{\"groups\": [{\"count\": }]}");
    workbench_reload_if_stale(&fixture);
    assert_says("scene.json: line 1");
    assert_int_equal(app_hash(), hash);

    write_text("scene.json", "{\"groups\": [{\"predictor\": \"exact\", \"count\": 7}]}");
    workbench_reload_if_stale(&fixture);
    assert_int_equal(fixture.dialog.question, QUESTION_RELOAD);
    assert_int_equal(app_hash(), hash);
    press(SDLK_l);
    assert_int_equal(mf_world_agent_count(fixture.sim.world), 7);
    assert_says("Ctrl Z");
    press_with_control(SDLK_z);
    assert_contains(fixture.document.text, "circle");
}

TEST(keys_write_pictures_beside_older_ones)
{
    open_app_on_text(OWN);
    press(SDLK_F12);
    press(SDLK_F12);
    press(SDLK_g);
    for (int tick = 0; tick < 12; tick++) {
        advance(1);
        assert_ok(workbench_draw(&fixture, &fault));
        assert_ok(frontend_take_frame(fixture.frontend, &fault));
    }
    press(SDLK_g);
    assert_says("wrote moodflock.gif");
    assert_runs("cmp moodflock.png moodflock-2.png && head -c 6 moodflock.gif");
    assert_string_equal(printed, "GIF89a");
}

TEST(open_browses_folders_and_new_starts_a_scene_with_no_file)
{
    assert_runs(
        "mkdir 'my [levels]' && echo '{\"groups\": [{\"count\": 3}]}' >'my [levels]/été.json'");
    open_app("paper", "0");
    choose("File", "Open...");
    click("my [levels]/");
    click("été.json");
    assert_int_equal(mf_world_agent_count(fixture.sim.world), 3);
    press_with_control_and_shift(SDLK_s);
    type_text("beside");
    press(SDLK_RETURN);
    assert_runs("cd 'my [levels]' && cmp beside.json été.json");

    choose("File", "New flock");
    assert_true(fixture.view.shows[SHOW_EDITOR]);
    press_with_control(SDLK_s);
    assert_int_equal(fixture.dialog.question, QUESTION_NAME);
}

TEST(a_restart_uses_a_model_that_was_trained_again)
{
    const char *fit =
        "moodflock-train fit --model svm --cost 1 --gamma 0.01 --out own.svm --data '" SOURCE_DIR
        "/data'";
    assert_runs("%s/coward.csv", fit);
    open_app_on_text("{\"zones\": [{\"radius\": 900}], \"groups\": [{\"predictor\": \"own.svm\", "
                     "\"count\": 30}]}");
    advance(10);
    uint64_t coward = app_hash();
    assert_runs("%s/berserker.csv", fit);
    press(SDLK_r);
    advance(10);
    assert_int_not_equal(app_hash(), coward);
    assert_runs("moodflock-sim scene.json --ticks 10 | grep %016" PRIx64, app_hash());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_scene_is_saved_whole_and_fits_the_schema),
        cmocka_unit_test(a_dropped_scene_or_model_opens_and_anything_else_is_an_error),
        cmocka_unit_test(unsaved_work_is_asked_about),
        cmocka_unit_test(a_save_that_fails_does_not_quit),
        cmocka_unit_test(a_changed_file_is_loaded_again_unless_it_is_broken),
        cmocka_unit_test(keys_write_pictures_beside_older_ones),
        cmocka_unit_test(open_browses_folders_and_new_starts_a_scene_with_no_file),
        cmocka_unit_test(a_restart_uses_a_model_that_was_trained_again),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, close_app);
}
