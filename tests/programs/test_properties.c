/* The properties panel, the text field, and seeded random edits. */
#include "app/gui/text_field.h"
#include "app/workbench/commands.h"
#include "app/workbench/model/grammar.h"
#include "app/workbench/model/overrides.h"
#include "harness/app_fixture.h"

#define PLAIN "{\"groups\": [{\"name\": \"birds\", \"predictor\": \"exact\", \"count\": 12}]}"
#define assert_has(words) assert_contains(fixture.document.text, words)

static property_list rows;

static void open_properties_on(const char *json)
{
    open_app_on_text(json);
    press(SDLK_TAB);
}

/* Compares the run with a new one of the same scene. */
static void assert_run_is_the_scenes(void)
{
    uint64_t shown = app_hash();
    uint64_t ticks = mf_world_tick(fixture.sim.world);
    press(SDLK_r);
    advance(ticks);
    assert_int_equal(app_hash(), shown);
}

TEST(a_number_is_typed_dragged_and_reset)
{
    open_properties_on(PLAIN);
    advance(30);
    enter("speed", " 77.5 ");
    assert_has("\"speed\": 77.5");
    point at = box_center(widget("speed"));
    drag_in_window(at, (point){at.x + 10, at.y});
    assert_has("\"speed\": 88");
    assert_int_equal(mf_world_tick(fixture.sim.world), 30);
    assert_run_is_the_scenes();
    right_click_in_window(at);
    assert_false(document_is_unsaved(&fixture.document));
}

TEST(a_refused_text_stays_in_its_field_with_the_reason)
{
    static const char *const wrong[] = {"fast", "1,5", "-3", "1e99"};
    open_properties_on(PLAIN);
    for (size_t i = 0; i < MF_COUNT_OF(wrong); i++) {
        enter("speed", wrong[i]);
        assert_says("speed");
        assert_string_equal(field_text(&fixture.ui).text, wrong[i]);
        press(SDLK_ESCAPE);
        assert_false(document_is_unsaved(&fixture.document));
    }
}

TEST(a_field_edits_any_script_and_a_click_beside_it_enters_it)
{
    open_properties_on(PLAIN);
    click("name");
    type_text("птицы q");
    press(SDLK_q);
    press(SDLK_BACKSPACE);
    press_with_control(SDLK_z);
    press(SDLK_HOME);
    press(SDLK_DELETE);
    type_text("П\"");
    click("solid");
    assert_has("\"П\\\"тицы q\"");
    assert_has("\"solid\": true");
    assert_false(fixture.quitting);
}

TEST(a_short_drag_changes_a_pause_by_a_fraction_of_a_second)
{
    open_properties_on(PLAIN);
    choose("Add", "task");
    point at = box_center(widget("pause"));
    drag_in_window(at, (point){at.x + 7, at.y});
    assert_has("\"pause\": 0.7");
}

TEST(any_kind_of_task_can_follow_any_other_and_asks_for_what_it_needs)
{
    open_properties_on(PLAIN);
    choose("Add", "task");
    const json_pointer kind = {"/groups/0/task/kind"};
    const char *const *kinds = grammar_setting(grammar_at(&kind))->choices;
    for (const char *const *from = kinds; *from; from++) {
        for (const char *const *to = kinds; *to; to++) {
            assert_ok(document_set(&fixture.document, &kind, json_string(*from), &fault));
            assert_ok(document_set(&fixture.document, &kind, json_string(*to), &fault));
        }
    }
    choose("kind", "roam");
    choose("kind", "patrol");
    assert_contains(editor_instruction(&fixture.editor).text, "Click the points");
    drag(100, 100, 100, 100);
    drag(300, 100, 300, 400);
    press(SDLK_RETURN);
    assert_has("[[100, 100], [300, 100], [300, 400]]");
    choose("kind", "arrive");
    drag(500, 200, 500, 200);
    assert_has("\"position\": [500, 200]");
}

TEST(after_a_change_of_the_scores_the_run_is_what_the_saved_scene_does)
{
    open_app("paper", "8");
    press(SDLK_d);
    erase_at(400, 300);
    assert_null(strstr(fixture.document.text, "zones"));
    advance(20);
    choose("scores", "dynamic");
    advance(100);
    assert_run_is_the_scenes();
}

static void remember_item(const outline_row *row, void *items)
{
    if (!row->is_list)
        selection_add(items, &row->at);
}

static json_t *random_value(const property *p, rng *d)
{
    json_t *choices = property_choices(&fixture.document, p);
    json_t *choice =
        json_array_get(choices, roll(d, (uint32_t)SDL_max(json_array_size(choices), 1)));
    json_t *now = property_value(&fixture.document, p);
    json_t *value = NULL;
    if (p->kind == PROPERTY_NUMBER)
        value = property_parse(
            p, formatted("%.7g", property_slide(&fixture.document, p, json_number_value(now),
                                                roll(d, 2) ? 5 : -5))
                   .text);
    else if (p->kind == PROPERTY_SWITCH)
        value = json_boolean(!json_is_true(now));
    else if (choice)
        value = property_parse(p, json_string_value(choice));
    else if (p->kind == PROPERTY_TEXT)
        value = property_parse(p, p->shape == FIGURE_BOX     ? "10, 10, 9, 9"
                                  : p->shape == FIGURE_POINT ? "20, 15"
                                                             : property_format(now).text);
    json_decref(now);
    json_decref(choices);
    return value;
}

static void note_settings(const json_pointer *at, bool has_row[1024])
{
    properties_list(&fixture.document, at, NULL, &rows);
    for (const property *p = rows.at; p < rows.at + rows.count; p++)
        if (json_object_get(p->rule, "x-setting"))
            has_row[json_integer_value(json_object_get(p->rule, "x-setting"))] = true;
}

/* Adds one of everything. The predator needs a group to hunt. */
static void open_scene_with_everything(selection *items)
{
    document *d = &fixture.document;
    open_app_on_text("{\"emotion\": {\"scores\": \"dynamic\", \"predictor\": \"exact\"}, "
                     "\"groups\": [{\"count\": 4, \"inputs\": {\"health\": 1}}],"
                     " \"script\": [{\"when\": {\"event\": \"excited\"}, \"remove\": 0}], "
                     "\"areas\": [{\"circle\": [700, 500]}]}");
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        assert_ok(item_add(d, kind, (stroke){{100, 100}, {130, 140}},
                           kind == ITEM_SQUAD ? 0 : kind != ITEM_GROUP, items, &fault));
    for (mf_setting_owner owner = 0; mf_def_type_of(owner); owner++) {
        if (!mf_def_type_of(owner)->is_role)
            continue;
        assert_ok(item_add(d, ITEM_GROUP, (stroke){0}, 0, items, &fault));
        assert_ok(item_add_role(d, mf_def_type_of(owner), pointer_index(&items->at[0], 1), items,
                                &fault));
    }
    assert_ok(property_add_part(d, &(property){.at = {"/map"}}, &fault));
    for (uint32_t i = 0; mf_script_command_at(i); i++)
        assert_ok(item_add_script_line(
            d, mf_script_command_at(i),
            strcmp(mf_script_command_at(i)->fields[0].key, "remove") == 0, items, &fault));
    static folds toggled;
    toggled.count = 0;
    folds_toggle(&toggled, &(json_pointer){"/script"});
    items->count = 0;
    outline_visit(d, &toggled, remember_item, items);
    outline_visit(d, &(folds){0}, remember_item, items);
    items->at[items->count++] = (json_pointer){""};
}

TEST(every_setting_has_a_row_whose_value_reaches_the_scene_or_is_refused_with_a_reason)
{
    static selection items;
    static selection none;
    bool has_row[1024] = {false};
    open_scene_with_everything(&items);
    for (size_t i = 0; i < items.count; i++)
        note_settings(&items.at[i], has_row);
    for (uint32_t s = 0; mf_setting_at(s); s++)
        if (!has_row[s] && mf_setting_at(s)->owner != MF_OWNER_ATTITUDE) /* its keys are names */
            fail_msg("%s.%s has no row", mf_def_type_of(mf_setting_at(s)->owner)->key,
                     mf_setting_at(s)->key);

    rng d = {1};
    uint32_t kept = 0;
    bool is_tried[1024] = {false};
    for (size_t i = 0; i < items.count; i++) {
        properties_list(&fixture.document, &items.at[i], NULL, &rows);
        for (const property *p = rows.at; p < rows.at + rows.count; p++) {
            json_int_t setting = json_integer_value(json_object_get(p->rule, "x-setting"));
            if (p->kind <= PROPERTY_PART || is_tried[setting])
                continue;
            is_tried[setting] = true;
            json_t *value = random_value(p, &d);
            fixed_string wanted = property_format(value);
            uint32_t undos = fixture.document.undos.count;
            json_pointer needed;
            if (property_commit(&fixture.document, p, value, &none, &needed, &fault) != MF_OK) {
                assert_true(strlen(fault.message) > 10);
                continue;
            }
            value = property_value(&fixture.document, p);
            assert_string_equal(property_format(value).text, wanted.text);
            json_decref(value);
            kept++;
            if (fixture.document.undos.count > undos)
                assert_ok(document_undo(&fixture.document, &fault));
        }
    }
    print_message("%u values were kept\n", kept);
    assert_true(kept > 150);
}

static point random_point(rng *d)
{
    const float *size = fixture.sim.settings.size;
    return (point){size[0] * (float)roll(d, 100) / 100, size[1] * (float)roll(d, 100) / 100};
}

static void set_at_random(rng *d)
{
    editor *e = &fixture.editor;
    json_pointer item = selection_last(&e->selection);
    json_pointer needed;
    properties_list(e->document, &item, NULL, &rows);
    const property *p = &rows.at[roll(d, (uint32_t)rows.count)];
    if (p->kind == PROPERTY_PART && !p->is_given)
        (void)property_add_part(e->document, p, NULL);
    else
        (void)property_commit(e->document, p, random_value(p, d), &e->selection, &needed, NULL);
}

static void edit_at_random(rng *d)
{
    static const char *const commands[] = {"delete", "duplicate", "copy", "paste",
                                           "cut",    "undo",      "redo", "snap"};
    static selection items;
    editor *e = &fixture.editor;
    items.count = 0;
    outline_visit(e->document, &(folds){0}, remember_item, &items);
    e->selection.count = roll(d, 3) ? 0 : e->selection.count;
    if (items.count > 0 && roll(d, 8))
        selection_add(&e->selection, &items.at[roll(d, (uint32_t)items.count)]);
    editor_follow_scene(e);
    point from = random_point(d);
    point to = random_point(d);
    const mf_def_type *role = mf_def_type_of((mf_setting_owner)roll(d, 30));
    const mf_script_command *line = mf_script_command_at(roll(d, 12));
    uint32_t kind = roll(d, 10);
    e->tool = kind == 0 ? TOOL_SELECT : ITEM_AGENT + (int)roll(d, TOOL_COUNT - ITEM_AGENT);
    if (kind < 2)
        drag(from.x, from.y, to.x, to.y);
    else if (kind == 2)
        (void)item_add(e->document, (item_kind)roll(d, ITEM_AGENT), (stroke){0}, e->group,
                       &e->selection, NULL);
    else if (kind == 3 && role && role->is_role)
        (void)item_add_role(e->document, role, e->group, &e->selection, NULL);
    else if (kind == 3 && line)
        (void)item_add_script_line(e->document, line, e->group, &e->selection, NULL);
    else if (kind < 7)
        (void)command_run_named(&fixture, commands[roll(d, MF_COUNT_OF(commands))], &fault);
    else
        set_at_random(d);
    editor_follow_scene(e);
}

static void assert_scene_builds(const char *text)
{
    mf_scene *scene = NULL;
    assert_ok(mf_scene_parse(text, strlen(text), "scene.json", &scene, &fault));
    assert_ok(scene_try_start(fixture.sim.plan, scene, &fault));
    mf_scene_destroy(scene);
}

TEST(each_random_edit_leaves_a_valid_scene_and_undoing_all_gives_back_the_file)
{
    static const char *const scenes[] = {"paper", "hunt",       "market",     "battle", "town",
                                         "aster", "evacuation", "formations", "maze",   "leaders"};
    uint32_t edits = 0;
    for (uint64_t seed = 0; seed < MF_COUNT_OF(scenes) / SEED_DIVISOR; seed++) {
        rng d = {seed};
        assert_runs("{ echo '// A comment.' && cat '" SOURCE_DIR
                    "/data/scenes/%s.json'; } | tee before.json >scene.json",
                    scenes[seed]);
        open_app_at_size("scene.json", "640x480");
        uint64_t start = app_hash();
        assert_ok(workbench_show(&fixture, SHOW_EDITOR, true, &fault));
        for (int step = 0; step < 80; step++) {
            edit_at_random(&d);
            assert_scene_builds(fixture.document.text);
        }
        press_with_control(SDLK_s);
        assert_runs("moodflock-sim scene.json --ticks 0 && ! cmp scene.json before.json");
        for (edits += fixture.document.undos.count; fixture.document.undos.count > 0;)
            press_with_control(SDLK_z);
        press_with_control(SDLK_s);
        assert_runs("cmp scene.json before.json");
        assert_int_equal(app_hash(), start);
    }
    print_message("%u edits were undone\n", edits);
    assert_true(edits > 200 / SEED_DIVISOR);
}

static void act_at_random(rng *d)
{
    static const char keys[] = "\t\t\ripddjyahkmlftwbcrzv ,.+-[]12345678\x7f";
    point from = {(float)roll(d, 640), (float)(22 + roll(d, 458))}; /* the File menu could quit */
    uint32_t kind = roll(d, 12);
    if (kind < 3)
        press(keys[roll(d, sizeof keys - 1)]);
    else if (kind < 8)
        drag_in_window(
            from, kind < 6 ? from : (point){(float)roll(d, 900) - 100, (float)roll(d, 700) - 100});
    else if (kind == 8)
        right_click_in_window(from);
    else if (kind == 9)
        press_with_control("zzy=-cvd"[roll(d, 8)]);
    else if (kind == 10)
        type_text(roll(d, 2) ? "3" : "é");
    else
        advance(roll(d, 9));
}

TEST(after_any_input_the_scene_starts_and_all_of_it_can_be_undone)
{
    static const char *const scenes[] = {"paper", "hunt"};
    for (uint64_t seed = 0; seed < MF_COUNT_OF(scenes); seed++) {
        rng d = {seed};
        open_app_at_size(scenes[seed], "640x480");
        uint64_t start = app_hash();
        press(SDLK_d);
        for (int action = 0; action < 200 / SEED_DIVISOR; action++)
            act_at_random(&d);
        assert_scene_builds(fixture.document.text);
        while (fixture.document.undos.count > 0)
            assert_ok(document_undo(&fixture.document, &fault));
        assert_ok(sim_restart(&fixture.sim, &fault));
        assert_int_equal(app_hash(), start);
    }
}

TEST(a_line_of_the_script_is_made_to_shut_an_exit)
{
    open_properties_on("{\"groups\": [{\"predictor\": \"exact\"}], \"exits\": [{\"name\": "
                       "\"north\", \"rectangle\": [0, 0, 9, 9]},"
                       " {\"name\": \"south\", \"rectangle\": [0, 500, 9, 9]}]}");
    choose("exits", "type...");
    type_text("north , south");
    press_with_control(SDLK_s);
    assert_runs("grep -F '\"exits\": [\"north\", \"south\"]' scene.json");
    choose("Script", "set");
    choose("set", "exits.north.open");
    assert_has("\"set\": \"exits.north.open\", \"to\": false");
    click("when");
    choose("exit", "south");
    assert_has("\"when\": {\"exit\": \"south\"}");
}

TEST(a_patrol_is_drawn_as_a_loop_and_a_right_click_near_a_point_removes_only_that)
{
    open_app_on_text(PLAIN);
    press(SDLK_d);
    choose("Add", "task");
    choose("kind", "patrol");
    click("draw points");
    drag(100, 100, 300, 100);
    drag(300, 300, 300, 300);
    click("draw points");
    drag(200, 200, 100, 300);
    assert_has("[[100, 100], [300, 100], [300, 300], [100, 300]]");
    erase_at(280, 100);
    assert_has("[[100, 100], [300, 300], [100, 300]]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_is_typed_dragged_and_reset),
        cmocka_unit_test(a_refused_text_stays_in_its_field_with_the_reason),
        cmocka_unit_test(a_field_edits_any_script_and_a_click_beside_it_enters_it),
        cmocka_unit_test(a_short_drag_changes_a_pause_by_a_fraction_of_a_second),
        cmocka_unit_test(any_kind_of_task_can_follow_any_other_and_asks_for_what_it_needs),
        cmocka_unit_test(after_a_change_of_the_scores_the_run_is_what_the_saved_scene_does),
        cmocka_unit_test(
            every_setting_has_a_row_whose_value_reaches_the_scene_or_is_refused_with_a_reason),
        cmocka_unit_test(each_random_edit_leaves_a_valid_scene_and_undoing_all_gives_back_the_file),
        cmocka_unit_test(after_any_input_the_scene_starts_and_all_of_it_can_be_undone),
        cmocka_unit_test(a_line_of_the_script_is_made_to_shut_an_exit),
        cmocka_unit_test(
            a_patrol_is_drawn_as_a_loop_and_a_right_click_near_a_point_removes_only_that),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, close_app);
}
