/* A scene's rows, areas, holes and tile commands, and Moving AI maps. */
#include "harness/levels.h"

#define SIM "moodflock-sim --predictor exact --ticks 2 "
#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

static mf_world_def def_of(const mf_world *world)
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    return def;
}

TEST(rows_give_the_world_its_tiles_its_size_and_walls_for_edges)
{
    mf_world *world = level_from("'map': {'tile_size': 10, 'rows': ['..#.', '.~#='], "
                                 "'legend': {'~': {'speed': 0.4}, '=': {'cost': 3}}}");
    assert_string_equal(tiles_of(world), "..#. .~#~");
    assert_near(tile_kind(world, 1, 1).cost, 2.5, 1e-6);
    assert_near(tile_kind(world, 3, 1).speed, 1, 0);
    assert_near(def_of(world).size[0], 40, 0);
    assert_near(def_of(world).size[1], 20, 0);
    assert_int_equal(def_of(world).edges, MF_EDGES_WALLS);
    assert_false(mf_world_line_of_sight(world, (const float[]){5, 5}, (const float[]){35, 5}, 0));
    mf_world_destroy(world);
}

TEST(the_worlds_own_keys_win_unless_the_map_does_not_fit)
{
    mf_world *world = level_from("'map': {'rows': ['...'], 'tile_size': [1.1, 8]}, "
                                 "'world': {'size': [3.3, 50], 'edges': 'wrap'}");
    assert_near(def_of(world).size[1], 50, 0);
    assert_int_equal(def_of(world).edges, MF_EDGES_WRAP);
    mf_world_destroy(world);
    assert_refused("'map': {'rows': ['...']}, 'world': {'size': [47, 16]}", MF_ERROR_INVALID,
                   "world.size is [47, 16], which is smaller than the map's [48, 16]");
}

TEST(any_character_can_be_a_tile)
{
    /* The mountain has a variation selector, and the farmer is two emoji with a joiner. */
    mf_world *world = level_from(
        "'map': {'rows': ['█ é#', '\\u26f0\\ufe0f🌲\\ud83e\\uddd1\\u200d🌾.'], 'legend': {'█': "
        "'wall', "
        "' ': 'ground', 'é': {'speed': 2}, '#': 'ground', '\\u26f0\\ufe0f': 'Wall', '🌲': 'wall', "
        "'\\ud83e\\uddd1\\u200d🌾': 'ground'}}");
    assert_string_equal(tiles_of(world), "#.~. ##..");
    mf_world_destroy(world);
}

TEST(a_mistake_is_named_with_its_place)
{
    static const char *const cases[][2] = {
        {"'map': {'rows': ['...', '.é.']}",
         "map.rows: row 1, column 1: \"é\" is not in the legend"},
        {"'map': {'rows': ['...', '..']}",
         "row 1, column 2: the row has 2 tiles, but the map is 3"},
        {"'map': {'rows': ['...', '.....']}", "row 1, column 3: the row has 5 tiles"},
        {"'map': {'rows': ['.', 7]}", "row 1 is 7"},
        {"'map': {'rows': []}", "it must be a list of rows"},
        {"'map': {'rows': ['']}", "the size is 0 by 1 tiles"},
        {"'map': 'a.map'", "it must be an object with \"rows\" or \"file\""},
        {"'map': {'rows': ['.'], 'file': 'a.map'}", "map.rows or file is needed, and only one"},
        {"'map': {'rows': ['.'], 'tilesize': 1}", "did you mean \"tile_size\"?"},
        {"'map': {'rows': ['.'], 'tile_size': 0}", "map.tile_size is 0"},
        {"'map': {'rows': ['..'], 'tile_size': 600000}",
         "for 2 tiles it must be from 0.001 to 500000"},
        {"'map': {'rows': ['.'], 'walls': 'a'}", "map.walls is only for a Tiled map"},
        {"'map': {'rows': ['.'], 'legend': {'ab': 'wall'}}", "a key must be one character"},
        {"'map': {'rows': ['.'], 'legend': {'a': 'lava'}}", "map.legend.a is \"lava\""},
        {"'map': {'rows': ['.'], 'legend': {'a': {'speed': 0}}}", "map.legend.a.speed is 0"},
        {"'map': {'rows': ['.'], 'legend': {'a': {'radius': 1}}}", "radius is an unknown key"},
        {"'script': [{'tick': 1, 'tile': [0, 0], 'to': '#'}]", "script[0].tile needs a map"},
        {"'map': {'rows': ['..']}, 'script': [{'tick': 1, 'tile': [2, 0], 'to': '#'}]",
         "it must be [column, row], from [0, 0] to [1, 0]"},
        {"'map': {'rows': ['..']}, 'script': [{'tick': 1, 'tile': [1, 0], 'to': 'x'}]",
         "script[0].to is \"x\""},
        {"'areas': [{'wall': [[0, 0], [9, 9]]}]", "areas[0].wall has no inside"},
        {"'areas': [{'name': 'a'}]", "areas.a.circle, rectangle or polygon is needed"},
        {"'areas': [{'circle': [0, 0], 'holes': []}]",
         "holes is only for a polygon or a rectangle"},
        {"'obstacles': [{'rectangle': [0, 0, 9, 9], 'holes': [[1, 1]]}]", "holes[0][0] is 1"},
        {"'obstacles': [{'rectangle': [0, 0, 9, 9], 'holes': [[[11, 1], [14, 1], [14, 4]]]}]",
         "that is outside it"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++)
        assert_refused(cases[i][0], MF_ERROR_INVALID, cases[i][1]);
}

TEST(the_script_digs_and_builds)
{
    mf_world *world = level_from("'map': {'rows': ['#..', '...'], 'legend': {'~': {'speed': 2}}}, "
                                 "'script': [{'tick': 2, 'tile': [2, 1], 'to': '#'}, "
                                 "{'tick': 1, 'tile': [0, 0], 'to': '~'}]");
    assert_string_equal(tiles_of(world), "#.. ...");
    run_ticks(world, 1);
    assert_string_equal(tiles_of(world), "~.. ...");
    run_ticks(world, 1);
    assert_string_equal(tiles_of(world), "~.. ..#");
    mf_world_destroy(world);
}

TEST(holes_are_cut_out_of_polygons_and_rectangles)
{
    mf_world *world =
        level_from("'obstacles': [{'polygon': [[0, 0], [90, 0], [0, 90]], 'holes': [[[9, 9], [40, "
                   "9], [9, 40]]]},"
                   "{'rectangle': [100, 0, 90, 50], 'holes': [[[110, 9], [140, 9], [110, 40]], "
                   "[[150, 9], [180, 9], [150, 40]]]}]");
    assert_true(is_in_obstacle(world, 5, 5) && is_in_obstacle(world, 185, 45));
    assert_false(is_in_obstacle(world, 15, 15));
    assert_false(is_in_obstacle(world, 115, 15) || is_in_obstacle(world, 155, 15));
    mf_world_destroy(world);
}

TEST(an_area_has_its_shape_and_settings_and_the_script_changes_them)
{
    mf_world *world = level_from(
        "'areas': [{'circle': [5, 5], 'radius': 4}, {'name': 'mud', 'rectangle': [0, 0, 90, 90], "
        "'speed': 0.5, 'layers': [1], 'holes': [[[9, 9], [40, 9], [9, 40]]]}], "
        "'script': [{'tick': 1, 'set': 'areas.mud.cost', 'to': 7}]");
    run_ticks(world, 1);
    mf_area_def area;
    assert_ok(mf_area_get(world, 0, &area, sizeof area, &fault));
    assert_near(area.radius, 4, 0);
    assert_ok(mf_area_get(world, 1, &area, sizeof area, &fault));
    assert_near(area.speed, 0.5, 0);
    assert_near(area.cost, 7, 0);
    assert_int_equal(area.layers, 2);
    assert_int_equal(area.point_count, 4 + 1 + 3);
    mf_world_destroy(world);
}

TEST(a_moving_ai_map_is_read_and_a_legend_overrides_it)
{
    write_text("a.map", "type octile\r\nwidth 4\r\nheight 2\r\nmap\r\n.GS@\r\nTW?. \r\n\r\n");
    mf_world *world = level_from("'map': {'file': 'a.map'}");
    assert_string_equal(tiles_of(world), "...# ###.");
    assert_near(def_of(world).size[0], 64, 0);
    mf_world_destroy(world);
    world = level_from("'map': {'file': 'a.map', 'legend': {'S': {'speed': 0.5}, 'T': 'ground'}}, "
                       "'script': [{'tick': 0, 'tile': [0, 0], 'to': '@'}]");
    assert_string_equal(tiles_of(world), "#.~# .##.");
    mf_world_destroy(world);
}

TEST(a_damaged_moving_ai_map_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {HEADER "....\n...\n", "a.map: line 6: row 1, column 3: the row has 3 tiles"},
        {HEADER "....\n", "line 5: the file ends after 1 rows, but the height is 2"},
        {HEADER "....\n....\n....\n", "line 7: there are more rows than the height of 2"},
        {"type octile\nheight -2\n", "line 2: height must be followed by a whole number"},
        {"type octile\nheight 2\nmap\n", "line 3: the header has no width"},
        {"type octile\n", "the file ends before the line \"map\""},
        {"hello\n", "line 1: this is not a Tiled map"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        write_text("a.map", cases[i][0]);
        assert_refused("'map': {'file': 'a.map'}", MF_ERROR_INVALID, cases[i][1]);
    }
    write_text("a.map", "type octile\nheight 4097\nwidth 9\nmap\n");
    assert_refused("'map': {'file': 'a.map'}", MF_ERROR_LIMIT, "the limit is 4096 tiles a side");
    assert_refused("'map': {'file': 'none.map'}", MF_ERROR_NOT_FOUND, "map.file: none.map");
}

TEST(a_maps_path_is_relative_to_the_scene_even_after_saving_elsewhere)
{
    assert_runs("mkdir -p here there");
    write_text("here/b.map", HEADER "@...\n...@\n");
    write_quoted("here/s.json", "{'groups': [], 'map': {'file': 'b.map'}}");
    mf_scene *scene = NULL;
    assert_ok(mf_scene_read("here/s.json", &scene, &fault));
    assert_ok(mf_scene_write(scene, "here/copy.json", &fault));
    assert_ok(mf_scene_write(scene, "there/s.json", &fault));
    mf_scene_destroy(scene);
    assert_runs("cmp here/s.json here/copy.json && " SIM "here/s.json && " SIM "there/s.json");
    assert_exits(1, "b.map", SIM "here/s.json --trajectory here/b.map");
    assert_runs("grep -c @ here/b.map");
    assert_string_equal(printed, "2\n");
}

TEST(the_keys_work_with_set_and_the_schema)
{
    write_quoted("s.json", "{'groups': [], 'map': {'rows': ['.~'], 'legend': {'~': {'speed': 2}, "
                           "'x': 'wall'}, 'tile_size': 8}, 'areas': [{'name': 'mud', 'rectangle': "
                           "[0, 0, 9, 9], 'holes': [[[1, 1], [4, 1], [1, 4]]], 'cost': 2}], "
                           "'script': [{'tick': 1, 'tile': [0, 0], 'to': 'x'}]}");
    mf_scene *scene = NULL;
    mf_world *world = NULL;
    assert_ok(mf_scene_read("s.json", &scene, &fault));
    assert_ok(mf_scene_set(scene, "map.legend.~.speed", "0.25", &fault));
    assert_ok(mf_scene_set(scene, "map.rows.0", "#~", &fault));
    assert_ok(mf_scene_set(scene, "areas.mud.cost", "9", &fault));
    assert_ok(build_world(scene, &world));
    assert_string_equal(tiles_of(world), "#~");
    assert_near(tile_kind(world, 1, 0).speed, 0.25, 0);
    double cost = 0;
    assert_ok(mf_world_get_setting(world, "areas.mud.cost", &cost, 1, &fault));
    assert_near(cost, 9, 0);
    mf_world_destroy(world);
    mf_scene_destroy(scene);

    const char *check = "/usr/bin/python3 -m jsonschema schema.json -i";
    assert_runs("moodflock-sim --schema >schema.json && %s s.json", check);
    write_quoted("s.json", "{'groups': [], 'map': {'legend': {'~': {'speed': 0}}}}");
    assert_exits(1, "not valid", "%s s.json", check);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_give_the_world_its_tiles_its_size_and_walls_for_edges),
        cmocka_unit_test(the_worlds_own_keys_win_unless_the_map_does_not_fit),
        cmocka_unit_test(any_character_can_be_a_tile),
        cmocka_unit_test(a_mistake_is_named_with_its_place),
        cmocka_unit_test(the_script_digs_and_builds),
        cmocka_unit_test(holes_are_cut_out_of_polygons_and_rectangles),
        cmocka_unit_test(an_area_has_its_shape_and_settings_and_the_script_changes_them),
        cmocka_unit_test(a_moving_ai_map_is_read_and_a_legend_overrides_it),
        cmocka_unit_test(a_damaged_moving_ai_map_is_named_with_its_line),
        cmocka_unit_test(a_maps_path_is_relative_to_the_scene_even_after_saving_elsewhere),
        cmocka_unit_test(the_keys_work_with_set_and_the_schema),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
