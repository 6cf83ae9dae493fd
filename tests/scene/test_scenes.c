/* Reading, changing and building scenes. */
#include "harness/shell.h"
#include "harness/worlds.h"
#include "support/text.h"

/* Scenes here are written with ' for ". The result lasts until the next call. */
static const char *json(const char *text)
{
    static char converted[2048];
    assert_true(strlen(text) < sizeof converted);
    size_t i = 0;
    do
        converted[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    while (text[i++]);
    return converted;
}

static uint64_t hash_of(const char *text)
{
    mf_world *world = world_from(json(text));
    uint64_t hash = mf_world_hash(world);
    mf_world_destroy(world);
    return hash;
}

static const char full_scene[] =
    "{'format': 1, 'seed': 7, 'world': {'size': [500, 400], 'edges': 'walls', 'tick_rate': 30},\n"
    " 'emotion': {'predictor': 'exact', 'refresh_ticks': 50, 'scores': 'fixed'},\n"
    " 'groups': [{'name': 'birds', 'count': 2, 'heading': 90, 'speed': 60.5,\n"
    "             'agents': [{'position': [10, 20], 'scores': [30, 50, 70, 40]}]},\n"
    "            {'name': 'geese', 'agents': [{'position': [5, 6], 'heading': 180}],\n"
    "             'view': {'radius': 30}, 'rules': {'wander': 0}}],\n"
    " 'zones': [{'name': 'park', 'position': [400, 300], 'radius': 10, 'emotion': 'joy'}],\n"
    " 'script': [{'tick': 3, 'remove': 4}, {'tick': 2, 'spawn': 'geese', 'position': [5, 5]},\n"
    "            {'tick': 2, 'set': 'zones.park.position', 'to': [5, 5]}]}";

TEST(a_scene_becomes_the_world_that_it_describes)
{
    mf_world *world = world_from(json(full_scene));
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    assert_true(def.seed == 7 && def.edges == MF_EDGES_WALLS && def.refresh_ticks == 50);
    assert_near(agent(world, 0).position[1], 20, 0);
    assert_near(agent(world, 0).velocity[1], 60.5, 0);
    assert_near(agent(world, 0).scores[2], 70, 0);
    assert_int_equal(agent(world, 2).group, 0);
    assert_near(agent(world, 3).velocity[0], -120, 0);
    mf_event event;
    assert_int_equal(mf_world_poll_events(world, &event, 1, sizeof event), 0);

    run_ticks(world, 2);
    assert_int_equal(agent(world, 4).group, 1);
    assert_int_equal(agent(world, 4).emotion, MF_JOY);
    run_ticks(world, 1);
    assert_int_equal(mf_world_agent_count(world), 4);
    mf_world_destroy(world);
}

TEST(an_agents_own_area_comes_before_its_groups_position)
{
    mf_world *world = world_from(
        json("{'groups': [{'position': [1, 1], 'agents': [{'area': [500, 500, 9, 9]}, {}]}],"
             " 'script': [{'tick': 0, 'spawn': 'group1', 'area': [300, 300, 9, 9]}]}"));
    assert_between(agent(world, 0).position[0], 500, 509);
    assert_near(agent(world, 1).position[0], 1, 0);
    assert_between(agent(world, 2).position[0], 300, 309);
    mf_world_destroy(world);
}

TEST(absent_keys_have_their_stated_defaults)
{
    assert_int_equal(
        hash_of("{'groups': [{'count': 5}]}"),
        hash_of("{'format': 1, 'seed': 1, 'world': {'size': [800, 600], 'edges': 'wrap'},"
                " 'emotion': {'predictor': 'svm', 'refresh_ticks': 120, 'scores': 'random'},"
                " 'groups': [{'count': 5.0, 'area': [0, 0, 800, 600], 'radius': 4, 'speed': 120,"
                "  'solid': false, 'view': {'radius': 75, 'angle': 270, 'max_neighbors': 0},"
                "  'rules': {'separation': 1, 'alignment': 1, 'cohesion': 1, 'wander': 1}}],"
                " 'zones': [], 'obstacles': [], 'script': []}"));
}

TEST(ordinary_ways_of_saving_give_the_same_scene)
{
    write_text("plain.json", json("// caf\xc3\xa9\n{'groups': [{'name': 'm\xc3\xb6we // \\'a,]',\n"
                                  " /* several\n lines */ 'count': 3, 'speed': 9.5,},],}\n"));
    static const char *const savings[] = {"cat",
                                          "sed 's/$/\\r/'",
                                          "tr '\\n' '\\r'",
                                          "(printf '\\357\\273\\277'; cat)",
                                          "iconv -f UTF-8 -t UTF-16",
                                          "{ printf '\\376\\377'; iconv -f UTF-8 -t UTF-16BE; }",
                                          "iconv -f UTF-8 -t WINDOWS-1252"};
    for (size_t i = 0; i < MF_COUNT_OF(savings); i++) {
        assert_runs("%s <plain.json >saved.json", savings[i]);
        mf_scene *scene = NULL;
        mf_world *world = NULL;
        mf_group_id group = 1;
        assert_ok(mf_scene_read("saved.json", &scene, &fault));
        assert_ok(build_world(scene, &world));
        assert_ok(mf_group_find(world, "m\xc3\xb6we // \"a,]", &group, &fault));
        assert_near(speed_of(agent(world, 2)), 9.5, 1e-5);
        mf_world_destroy(world);
        mf_scene_destroy(scene);
    }
}

TEST(a_bad_scene_is_told_where_what_and_what_is_allowed)
{
    static const char *const cases[][2] = {
        {" \n", "test.json: the file is empty"},
        {"[1]", "the scene is [1]; it must be an object"},
        {"{}", "groups is missing"},
        {"{'groups': [\n\n{'count' 1}]}", "test.json: line 3, column"},
        {"{'groups': [,]}", "not valid JSON"},
        {"{'groups': []} /*", "line 1: this comment has no end"},
        {"{'seed': 1, 'seed': 2}", "duplicate"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested deeper than the limit of 32"},
        {"{'format': 2, 'future': 1}", "format is 2; this version reads format 1"},
        {"{'gruops': []}", "gruops is an unknown key; did you mean 'groups'?"},
        {"{'groups': [], 'wrold': {}}", "did you mean 'world'?"},
        {"{'groups': [], 'world': 3}", "world is 3; it must be an object"},
        {"{'groups': [], 'seed': -1}", "seed is -1; it must be a whole number from 0"},
        {"{'groups': [], 'world': {'edges': 'wall'}}", "is 'wall'; it must be 'wrap' or 'walls'"},
        {"{'groups': [], 'world': {'size': [1e7, 5]}}", "world.size[0] is 10000000; it must be"},
        {"{'groups': [], 'world': {'size': [5]}}", "is [5]; it must be a list of 2 numbers"},
        {"{'groups': [], 'emotion': {'predictor': 3}}", "emotion.predictor is 3; it must be text"},
        {"{'groups': [], 'emotion': {'predictor': 'gone.svm'}}", "gone.svm: cannot read: No such"},
        {"{'groups': {}}", "groups is {}; it must be a list"},
        {"{'groups': [7]}", "groups[0] is 7; it must be an object"},
        {"{'groups': [{'name': 'a', 'sped': 1}]}",
         "test.json: groups.a.sped is an unknown key; did you mean 'speed'?"},
        {"{'groups': [{'cohesion': 1}]}", "did you mean 'rules.cohesion'?"},
        {"{'groups': [{'view.angle': 1}]}", "a dot stands for an object: 'view': {'angle'"},
        {"{'groups': [{'area': [0, 0, 9, 9], 'position': [1, 1]}]}", "area and position are both"},
        {"{'groups': [{}], 'script': [{'tick': 1, 'set': 'groups.group1.count', 'to': 1}]}",
         "groups.group1.count cannot change during a run"},
        {"{'groups': [{'view': {'angel': 1}}]}", "groups[0].view.angel is an unknown key; did you "
                                                 "mean 'view.angle'?"},
        {"{'groups': [{'speed': '9'}]}", "speed is '9'; it must be a number from 0 to 1000000"},
        {"{'groups': [{'count': 2.5}]}", "count is 2.5; it must be a whole number"},
        {"{'groups': [{'count': 6000000}, {'count': 6000000}]}", "12000000 agents; the limit is"},
        {"{'groups': [{'name': 'a'}, {'name': 'a'}]}", "which another group has"},
        {"{'groups': [{'area': [700, 0, 200, 10]}]}", "area is [700, 0, 200, 10]"},
        {"{'groups': [{'agents': [{}, {'scores': [0, 0, 0, 101]}]}]}",
         "groups[0].agents[1].scores[3] is 101; it must be a number from 0 to 100"},
        {"{'groups': [], 'obstacles': [{'polygon': [[0, 0], [9, 9]]}]}",
         "obstacles[0].polygon has 2 points; it must have at least 3"},
        {"{'groups': [], 'obstacles': [{'polygon': [[0, 0], [9, 9], [0, 0]]}]}",
         "polygon has 2 different points"},
        {"{'groups': [], 'obstacles': [{'name': 'bow', 'polygon': [[0, 0], [9, 9], [9, 0], [0, "
         "9]]}]}",
         "obstacles.bow.polygon crosses itself: the side from [0, 0] meets the side from [9, 0]"},
        {"{'groups': [], 'obstacles': [{'polygon': [[0, 0], [4, 4], [9, 9]]}]}", "crosses itself"},
        {"{'groups': [], 'obstacles': [{'wall': [[0, 0], [4]]}]}",
         "wall[1] is [4]; it must be a point"},
        {"{'groups': [], 'obstacles': [{'radius': 3}]}",
         "circle, rectangle, polygon or wall is needed"},
        {"{'groups': [], 'obstacles': [{'rectangle': [1, 1, 0, 5]}]}", "no width or no height"},
        {"{'groups': [], 'obstacles': [{'circle': [1, 1], 'stops': [16]}]}",
         "a list of layers from 0 to 15"},
        {"{'groups': [{'goal': {'position': [900, 1]}}]}",
         "goal.position is [900, 1]; it must be inside"},
        {"{'groups': [{'solid': true, 'count': 99, 'area': [0, 0, 40, 40]}]}",
         "holds at most 30 solid bodies"},
        {"{'groups': [], 'zones': [{'emotion': 'glee'}]}", "zones[0].emotion is 'glee'"},
        {"{'groups': [], 'zones': [{'open': 1}]}", "open is 1; it must be true or false"},
        {"{'groups': [], 'script': [{'remove': 0}]}", "script[0].tick or when, and exactly one of"},
        {"{'groups': [], 'script': [{'tick': 1, 'remvoe': 0}]}", "did you mean 'remove'?"},
        {"{'groups': [{'count': 2}], 'script': [{'tick': 1, 'remove': 2}]}", "only 2 are numbered"},
        {"{'groups': [{'count': 2}], 'script': [{'tick': 5, 'remove': 1}, {'tick': 1, 'remove': "
         "1}]}",
         "script[0].remove is 1, an agent that is removed already"},
        {"{'groups': [{'name': 'birds'}], 'script': [{'tick': 1, 'spawn': 'brids'}]}",
         "spawn: there is no group 'brids'; did you mean 'birds'?"},
        {"{'groups': [{}], 'script': [{'tick': 1, 'spawn': 'group1', 'position': [801, 0]}]}",
         "script[0].position is [801, 0]"},
        {"{'groups': [{}], 'script': [{'tick': 1, 'set': 'groups.group1.speed', 'to': -1}]}",
         "script[0].set: groups.group1.speed is -1"},
        {"{'groups': [], 'script': [{'tick': 1, 'set': 'world.edges'}]}", "to is missing"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        mf_world *world = NULL;
        assert_int_not_equal(build_scene(json(cases[i][0]), &world), MF_OK);
        assert_null(world);
        assert_contains(fault.message, json(cases[i][1]));
    }
}

TEST(damaged_scenes_are_refused_or_run_but_never_crash)
{
    static const char debris[] = "{}[]\",:/*\\-0123456789e. \n\xff";
    rng d = {1};
    int refused = 0;
    for (int trial = 0; trial < 1500; trial++) {
        char text[sizeof full_scene];
        memcpy(text, json(full_scene), sizeof text);
        for (uint32_t hits = 1 + roll(&d, 3); hits > 0; hits--)
            text[roll(&d, sizeof text - 1)] = debris[roll(&d, sizeof debris)];
        mf_world *world = NULL;
        if (build_scene(text, &world) == MF_OK) {
            run_ticks(world, 4);
        } else {
            assert_contains(fault.message, "test.json: ");
            refused++;
        }
        mf_world_destroy(world);
    }
    assert_in_range(refused, 1000, 1490);
}

static mf_scene *parse(const char *text)
{
    mf_scene *scene = NULL;
    assert_ok(mf_scene_parse(json(text), strlen(text), "test.json", &scene, &fault));
    return scene;
}

static void assert_builds_like(mf_scene *scene, const char *text)
{
    mf_world *world = NULL;
    assert_ok(build_world(scene, &world));
    assert_int_equal(mf_world_hash(world), hash_of(text));
    mf_world_destroy(world);
    mf_scene_destroy(scene);
}

TEST(setting_a_key_is_the_same_as_writing_it)
{
    mf_scene *scene = parse("{'groups': [{'name': 'a'}, {'name': 'a.b', 'agents': [{}]}],"
                            " 'zones': [{}]}");
    static const char *const changes[][2] = {{"groups.a.count", "3"},
                                             {"groups.a.b.view.angle", "90"},
                                             {"groups.1.agents.0.position", "[1, 2]"},
                                             {"zones.zone1.position", "7,8"},
                                             {"world.edges", "walls"}};
    for (size_t i = 0; i < MF_COUNT_OF(changes); i++)
        assert_ok(mf_scene_set(scene, changes[i][0], changes[i][1], &fault));
    assert_fails(mf_scene_set(scene, "groups.b.speed", "1", &fault), MF_ERROR_NOT_FOUND,
                 "cannot set groups.b.speed: groups has no \"b\"");
    assert_fails(mf_scene_set(scene, "groups.a.count.x", "1", &fault), MF_ERROR_INVALID,
                 "count is 3, which has no keys");
    assert_builds_like(scene, "{'world': {'edges': 'walls'}, 'zones': [{'position': [7, 8]}],"
                              " 'groups': [{'count': 3},"
                              "  {'view': {'angle': 90}, 'agents': [{'position': [1, 2]}]}]}");
}

TEST(agents_are_shared_in_proportion_among_groups_with_a_count)
{
    mf_scene *scene = parse("{'groups': [{'count': 1}, {'agents': [{}]}, {'count': 2}]}");
    assert_ok(mf_scene_set_agents(scene, 100, &fault));
    assert_builds_like(scene, "{'groups': [{'count': 33}, {'agents': [{}]}, {'count': 67}]}");
    scene = parse("{'groups': [{'count': 0}, {'count': 0}]}");
    assert_ok(mf_scene_set_agents(scene, 4, &fault));
    assert_builds_like(scene, "{'groups': [{'count': 2}, {'count': 2}]}");
    scene = parse("{'groups': [{}]}");
    assert_fails(mf_scene_set_agents(scene, 4, &fault), MF_ERROR_INVALID, "no group has a count");
    mf_scene_destroy(scene);
}

TEST(a_baked_predictor_beside_the_scene_needs_no_learning_library)
{
    mf_predictor joyful;
    memset(&joyful, MF_JOY, sizeof joyful);
    char baked[MF_PREDICTOR_TEXT_SIZE];
    mf_predictor_encode(&joyful, baked);
    assert_runs("mkdir -p game/models");
    write_text("game/models/joy.baked", baked);
    write_text("game/level.json", json("{'emotion': {'predictor': 'models\\\\joy.baked'},"
                                       " 'groups': [{'count': 9}], 'zones': [{'radius': 999}]}"));
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    assert_ok(mf_scene_read("game/level.json", &scene, &fault));
    assert_ok(mf_scene_build(scene, &def, &world, &fault));
    run_ticks(world, 1);
    assert_int_equal(measure(world).emotions[MF_JOY], 9);
    mf_world_destroy(world);
    def.predictor = "svm";
    assert_fails(mf_scene_build(scene, &def, &world, &fault), MF_ERROR_INVALID, "load_predictor");
    mf_scene_destroy(scene);
}

static void check_bundled(const char *name, const mf_scene *scene, void *names)
{
    mf_text_print(names, "%s ", name);
    assert_true(strlen(mf_scene_description(scene)) > 20);
    mf_world *world = NULL;
    assert_ok(build_world(scene, &world));
    uint32_t excited = 0;
    int ticks = mf_world_agent_count(world) > 10000 ? 2 : 240;
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(world, 1);
        mf_event event;
        while (mf_world_poll_events(world, &event, 1, sizeof event))
            excited += event.type == MF_EVENT_EXCITED;
    }
    assert_true(excited > 0 || mf_world_zone_count(world) == 0);
    mf_world_destroy(world);
}

TEST(every_bundled_scene_runs_and_its_zones_excite_in_the_first_seconds)
{
    mf_text names = {0};
    assert_ok(mf_scene_list(check_bundled, &names, &fault));
    assert_string_equal(
        names.bytes,
        "anger aster battle circle counterflow distress door evacuation fear formations horde "
        "hunt-trial hunt joy leaders market maze merchant murmuration paper pen personalities "
        "predator "
        "stampede startle temperaments town ");
    mf_text_free(&names);
}

TEST(the_table_of_script_commands_says_which_keys_hold_agent_ids)
{
    mf_text listed = {0};
    const mf_script_command *command = NULL;
    for (uint32_t i = 0; (command = mf_script_command_at(i)); i++)
        for (const mf_script_field *field = command->fields; field->key; field++)
            mf_text_print(&listed, "%s%s%s", field == command->fields ? " " : ",", field->key,
                          mf_scene_key_holds_agent_id(field->key) ? "#" : "");
    assert_string_equal(listed.bytes, " spawn remove# set,to stimulus feel#,scores "
                                      "order#,task,queue convert#,to deed tile,to input#,values");
    mf_text_free(&listed);
    assert_true(mf_scene_key_holds_agent_id("agent"));
    assert_true(mf_scene_key_holds_agent_id("deed.to"));
    assert_false(mf_scene_key_holds_agent_id("to"));
    assert_false(mf_scene_key_holds_agent_id(NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_becomes_the_world_that_it_describes),
        cmocka_unit_test(an_agents_own_area_comes_before_its_groups_position),
        cmocka_unit_test(absent_keys_have_their_stated_defaults),
        cmocka_unit_test(ordinary_ways_of_saving_give_the_same_scene),
        cmocka_unit_test(a_bad_scene_is_told_where_what_and_what_is_allowed),
        cmocka_unit_test(damaged_scenes_are_refused_or_run_but_never_crash),
        cmocka_unit_test(setting_a_key_is_the_same_as_writing_it),
        cmocka_unit_test(agents_are_shared_in_proportion_among_groups_with_a_count),
        cmocka_unit_test(a_baked_predictor_beside_the_scene_needs_no_learning_library),
        cmocka_unit_test(every_bundled_scene_runs_and_its_zones_excite_in_the_first_seconds),
        cmocka_unit_test(the_table_of_script_commands_says_which_keys_hold_agent_ids),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
