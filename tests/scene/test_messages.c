/* Tests the scene reader's errors and warnings, and that it leaves the host's state alone. */
#include "harness/shell.h"
#include "harness/worlds.h"

#include <jansson.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#define SIM "moodflock-sim --predictor exact --ticks 1 "

static void write_scene(const char *text)
{
    char *json = strdup(text);
    for (char *c = json; (c = strchr(c, '\''));)
        *c = '"';
    write_text("s.json", json);
    free(json);
}

TEST(a_key_is_suggested_only_when_it_is_close)
{
    static const char *const cases[][2] = {
        {"{'groups': [{'agents': [{'wheels': 1}]}]}", "wheels is an unknown key\n"},
        {"{'groups': [{}], 'script': [{'every': 1}]}", "every is an unknown key\n"},
        {"{'groups': [{'goal': {'remove': 1}}]}", "goal.remove is an unknown key\n"},
        {"{'groups': [{'speeed': 1}]}", "did you mean \"speed\"?"},
        {"{'groups': [{'goal': {'pos': 1}}]}", "did you mean \"goal.position\"?"},
        {"{'groups': [{'wander': 1}]}", "did you mean \"rules.wander\"?"},
        {"{'groups': [{'name': 'a\\u0000'}]}", "text cannot hold the character \\u0000\n"},
        {"{'groups': [{'a\\u0000': 1}]}", "text cannot hold the character \\u0000\n"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        write_scene(cases[i][0]);
        assert_exits(1, cases[i][1], SIM "s.json");
    }
}

TEST(a_key_that_does_nothing_gets_one_warning)
{
    static const char *const cases[][2] = {
        {"{'groups': [{'name': 'a', 'count': 2, 'task': {'kind': 'seek', 'agent': 2}}]}",
         "groups.a.task.agent is 2, an agent that does not exist"},
        {"{'groups': [{'agents': [{'task': {'kind': 'seek', 'agent': 9}}]}]}",
         "groups[0].agents[0].task.agent is 9"},
        {"{'groups': [{'count': 1}], 'script': [{'tick': 3, 'order': 0, 'task': {'kind': 'flee', "
         "'agent': 1}}]}",
         "script[0].task.agent is 1"},
        {"{'groups': [{'name': 'a', 'causes': {'feared': 'a'}}]}",
         "groups.a.causes.feared does nothing unless"},
        {"{'groups': [{'position': [1, 1]}]}", "position does nothing without a count"},
        {"{'groups': [{'name': 'a', 'guard': {'targets': 'a', 'harm': 1}}]}",
         "guard.harm does nothing"},
        {"{'groups': [{'agents': [{'temperament': {'hold': 2}}]}]}",
         "temperament.hold does nothing"},
        {"{'emotion': {'scores': 'dynamic'}, 'groups': [{'aura': {'radius': 9}}]}",
         "radius and adds"},
        {"{'groups': [{'name': 'a', 'count': 1}], 'squads': [{'group': 'a'}, {'group': 'a'}]}",
         "no members"},
        {"{'groups': [{'count': 1}], 'script': [{'tick': 3, 'order': 0, 'task': {'kind': 'attack', "
         "'agent': 0}}]}",
         "the agent that gets the order"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        write_scene(cases[i][0]);
        assert_exits(0, cases[i][1], SIM "s.json --seeds 1..3");
        assert_int_equal(count_of(complained, "warning"), 1);
    }
    write_scene("{'groups': [{'name': 'a', 'causes': {'feared': 'a'}, 'task': {'kind': 'seek', "
                "'agent': 0}}], 'script': [{'tick': 9, 'spawn': 'a'}, "
                "{'tick': 9, 'set': 'emotion.scores', 'to': 'Dynamic'}]}");
    assert_runs(SIM "s.json && for s in $(" SIM "--list); do " SIM "$s --ticks 0; done");
    assert_string_equal(complained, "");
}

#define PLACES                                                                                     \
    "{'world': {'size': [20, 12], 'edges': 'walls'}, 'groups': [{'name': 'p', 'preset': "          \
    "'pedestrian', 'exits': 'e'}], 'obstacles': [{'name': 'o', 'rectangle': [15, 0, 1, 5]}, "      \
    "{'rectangle': [15, 5.5, 1, 6.5]}], "
#define EXIT_AT(rectangle) PLACES "'exits': [{'name': 'e', 'rectangle': " rectangle "}]"
#define GOOD_EXIT EXIT_AT("[19, 0, 1, 12]")
#define ON_CONTACT ", 'script': [{'when': {'event': 'contact'}, 'spawn': 'p'}"

TEST(a_place_or_a_condition_that_can_never_work_gets_a_warning)
{
    static const char *const cases[][2] = {
        {EXIT_AT("[15, 7, 1, 2]") "}", "exits.e.rectangle is inside an obstacle"},
        {GOOD_EXIT ", 'sources': [{'area': [15.2, 1, 0.5, 2]}]}", "sources[0].area is inside an"},
        {GOOD_EXIT ON_CONTACT "]}", "script[0].when.event is contact, which never happens"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        write_scene(cases[i][0]);
        assert_exits(0, cases[i][1], SIM "s.json");
        assert_int_equal(count_of(complained, "warning"), 1);
    }
    static const char *const working[] = {
        EXIT_AT("[15, 0, 1, 12]") "}",
        EXIT_AT("[14.95, 1, 0.05, 2]") "}",
        EXIT_AT(
            "[15, 1, 1, 2]") ", 'script': [{'tick': 9, 'set': 'obstacles.o.open', 'to': true}]}",
        GOOD_EXIT ", 'sources': [{'area': [14, 1, 2, 2]}]}",
        GOOD_EXIT ON_CONTACT ", {'tick': 9, 'set': 'groups.p.contacts', 'to': true}]}",
    };
    for (size_t i = 0; i < MF_COUNT_OF(working); i++) {
        write_scene(working[i]);
        assert_runs(SIM "s.json");
        assert_string_equal(complained, "");
    }
}

TEST(a_script_is_told_which_keys_cannot_change_and_where_repeat_belongs)
{
    static const char *const cases[][2] = {
        {"groups.p.exits", "cannot change during a run; list all of the group's exits"},
        {"groups.p.preset", "cannot change during a run"},
        {"groups.p.effects.fear.task.kind", "cannot change during a run"},
        {"sources.s.group", "cannot change during a run"},
        {"obstacles.o.rectangle", "cannot change during a run"},
        {"groups.p.refuge.exits", "the group has no refuge"},
        {"sources.t.group", "has no setting"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        char text[600];
        (void)snprintf(text, sizeof text,
                       GOOD_EXIT ", 'sources': [{'name': 's'}], 'script': [{'tick': 1, 'set': "
                                 "'%s', 'to': 1}]}",
                       cases[i][0]);
        write_scene(text);
        assert_exits(1, cases[i][1], SIM "s.json");
    }
    write_scene(GOOD_EXIT ", 'script': [{'when': {'exit': 'e', 'repeat': true}, 'spawn': 'p'}]}");
    assert_exits(1, "script[0].when.repeat belongs one level up", SIM "s.json");
}

TEST(lack_of_memory_is_a_whole_sentence)
{
    mf_scene *scene = NULL;
    assert_ok(mf_scene_read("hunt", &scene, &fault));
    mf_world *world = NULL;
    for (int call = 1; !world; call++) {
        counting_allocator memory = {.failing_call = call};
        mf_world_def machine = world_on(&memory);
        mf_scene_build_def def;
        mf_scene_build_def_init(&def, sizeof def);
        def.world = &machine;
        def.predictor = "exact";
        if (mf_scene_build(scene, &def, &world, &fault) != MF_OK)
            assert_contains(fault.message, ": out of memory");
        mf_world_destroy(world);
    }
    mf_scene_destroy(scene);
}

TEST(the_schema_and_the_reader_agree_on_case_and_on_names)
{
    static const struct {
        const char *scores, *letter;
        int length, status;
    } cases[] = {{"Dynamic", "ж", 63, 0},
                 {"fixed", "😀", 63, 0},
                 {"fixed", "ж", 64, 1},
                 {"fixed", "\\t", 1, 1},
                 {"dynamics", "a", 1, 1}};
    assert_runs("moodflock-sim --schema >schema.json");
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        char name[300] = "";
        char text[1000];
        for (int n = 0; n < cases[i].length; n++)
            (void)snprintf(strchr(name, 0), 5, "%s", cases[i].letter);
        (void)snprintf(text, sizeof text,
                       "{'emotion': {'scores': '%s'}, 'groups': [{'name': '%s'}], 'script': "
                       "[{'tick': 1, 'set': 'groups.%s.effects.distress.view.personal_space', "
                       "'to': 2}]}",
                       cases[i].scores, name, name);
        write_scene(text);
        assert_int_equal(shell(SIM "s.json --set 'groups.%s.speed=9'", name), cases[i].status);
        assert_int_equal(shell("/usr/bin/python3 -m jsonschema schema.json -i s.json"),
                         cases[i].status);
    }
}

static void *parse_numbers_until(void *is_done)
{
    while (!atomic_load((atomic_bool *)is_done))
        json_decref(json_loads("[1.5, 2.5, 3.5]", 0, NULL));
    return NULL;
}

/* Jansson aborts if another thread changes the decimal point that localeconv() reports. */
TEST(a_host_with_decimal_commas_can_use_jansson_on_another_thread)
{
    if (SEED_DIVISOR > 1)
        skip(); /* localeconv() is a data race even when all threads write the same */
    use_decimal_commas();
    atomic_bool is_done = false;
    pthread_t thread = 0;
    assert_int_equal(pthread_create(&thread, NULL, parse_numbers_until, &is_done), 0);
    const char *text = "{\"groups\": [{\"speed\": 1.5, \"solid\": [0.5, 1.5, 2.5]}]}";
    for (int i = 0; i < 1000; i++) {
        mf_scene *scene = NULL;
        mf_world *world = NULL;
        char written[200];
        assert_ok(mf_scene_parse(text, strlen(text), "s", &scene, &fault));
        assert_ok(mf_scene_set(scene, "groups.0.radius", "2.5", &fault));
        assert_fails(build_world(scene, &world), MF_ERROR_INVALID, "[0.5, 1.5, 2.5]");
        mf_scene_format(scene, written, sizeof written);
        assert_contains(written, "\"radius\": 2.5");
        mf_scene_destroy(scene);
    }
    atomic_store(&is_done, true);
    pthread_join(thread, NULL);
    use_decimal_points();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_suggested_only_when_it_is_close),
        cmocka_unit_test(a_key_that_does_nothing_gets_one_warning),
        cmocka_unit_test(a_place_or_a_condition_that_can_never_work_gets_a_warning),
        cmocka_unit_test(a_script_is_told_which_keys_cannot_change_and_where_repeat_belongs),
        cmocka_unit_test(lack_of_memory_is_a_whole_sentence),
        cmocka_unit_test(the_schema_and_the_reader_agree_on_case_and_on_names),
        cmocka_unit_test(a_host_with_decimal_commas_can_use_jansson_on_another_thread),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
