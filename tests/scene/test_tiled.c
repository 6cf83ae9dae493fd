/* Where the tiles and objects of a Tiled map end up. The expected places are where Tiled draws. */
#include "harness/levels.h"

#include <stdio.h>

#define LEVEL "'map': {'file': 'a.tmx', 'walls': 'W'}"
#define SHAPES(id, objects) "<tile id='" #id "'><objectgroup>" objects "</objectgroup></tile>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define CSV(attributes, tiles) "<layer " attributes "><data encoding='csv'>" tiles "</data></layer>"
#define OBJECTS(objects) "<objectgroup name='W'>" objects "</objectgroup>"

/* A map of 3 by 2 cells, each 10 wide and 20 high. `tileset` goes on from its attributes. */
static void write_map(const char *tileset, const char *layers)
{
    write_quoted("a.tmx",
                 "<map width='3' height='2' tilewidth='10' tileheight='20'>"
                 "<tileset firstgid='1' %s</tileset>%s</map>",
                 tileset, layers);
}

static mf_world *map_with(const char *tileset, const char *layers)
{
    write_map(tileset, layers);
    return level_from(LEVEL);
}

TEST(whole_cells_go_into_the_grid_and_only_wall_layers_block)
{
    mf_world *world =
        map_with(">" SHAPES(1, "<object width='10' height='20'/>")
                     SHAPES(2, "<object x='3' y='3'><point/></object>"),
                 CSV("name='Floor'", "1,1,1,1,1,1") CSV("name='W' visible='0'", "1,0,2,0,3,0"));
    assert_string_equal(tiles_of(world), "#.# .#.");
    assert_int_equal(mf_world_obstacle_count(world), 0);
    mf_world_destroy(world);
}

TEST(walls_names_layers_groups_and_layers_in_groups)
{
    write_map(">", "<group name='A'>" CSV("name='L'", "1,0,0,0,0,0")
                       CSV("name='M'", "0,1,0,0,0,0") "</group><group name='B'>" CSV(
                           "name='L'", "0,0,1,0,0,0") "</group>");
    static const char *const cases[][2] = {
        {"'map': {'file': 'a.tmx', 'walls': ['A']}", "##. ..."},
        {"'map': {'file': 'a.tmx', 'walls': ['L']}", "#.# ..."},
        {"'map': {'file': 'a.tmx', 'walls': ['B/L', 'M']}", ".## ..."},
        {"'map': {'file': 'a.tmx', 'walls': []}", "... ..."},
    };
    for (size_t i = 0; i < MF_COUNT_OF(cases); i++) {
        mf_world *world = level_from(cases[i][0]);
        assert_string_equal(tiles_of(world), cases[i][1]);
        mf_world_destroy(world);
    }
    assert_refused("'map': {'file': 'a.tmx'}", MF_ERROR_INVALID,
                   "\"A\", \"A/L\", \"A/M\", \"B\", \"B/L\"");
    assert_refused(LEVEL, MF_ERROR_NOT_FOUND,
                   "map.walls has \"W\", but the tile and object layers");
}

TEST(collision_shapes_follow_every_flip_of_a_large_tile_with_an_offset)
{
    /* The image is 12 by 30, so it reaches from (1, -8) to (13, 22), or to (31, 22) on its side. */
    static const float wanted[8][4] = {{2, -6, 5, -2},  {3, 11, 7, 14},  {2, 16, 5, 20},
                                       {3, 18, 7, 21},  {9, -6, 12, -2}, {25, 11, 29, 14},
                                       {9, 16, 12, 20}, {25, 18, 29, 21}};
    for (uint32_t flags = 0; flags < 8; flags++) {
        char layer[100];
        (void)snprintf(layer, sizeof layer, CSV("name='W'", "%u,0,0,0,0,0"),
                       flags << 29 | 1U << 28 | 1);
        mf_world *world =
            map_with("tilewidth='12' tileheight='30'><tileoffset x='1' y='2'/>" SHAPES(
                         0, "<object x='1' y='2' width='3' height='4'/>"),
                     layer);
        check_bounds(world, 0, wanted[flags], __FILE__, __LINE__);
        mf_world_destroy(world);
    }
}

TEST(a_tile_can_have_the_size_of_its_image_or_of_the_grid)
{
#define TILE                                                                                       \
    "<tile id='0'><image width='40' height='40'/><objectgroup><object width='40' "                 \
    "height='20'/></objectgroup></tile>"
    mf_world *world = map_with(">" TILE, CSV("name='W'", "0,0,0,1,0,0"));
    assert_bounds(world, 0, 0, 0, 40, 20);
    mf_world_destroy(world);
    world = map_with("tilerendersize='grid'>" TILE, CSV("name='W'", "0,0,0,1,0,0"));
    assert_bounds(world, 0, 0, 20, 10, 30);
    mf_world_destroy(world);
    world = map_with("tilerendersize='grid' fillmode='preserve-aspect-fit'>" TILE,
                     CSV("name='W'", "0,0,0,1,0,0"));
    assert_bounds(world, 0, 0, 25, 10, 30);
    mf_world_destroy(world);
}

TEST(offsets_add_up_and_cells_off_the_grid_are_merged)
{
    mf_world *world = map_with(">", "<group offsetx='4'>" CSV("name='W' offsetx='6'", "0,0,0,1,0,0")
                                        CSV("name='W' offsety='1'", "1,1,0,1,1,0") "</group>");
    assert_string_equal(tiles_of(world), "... .#.");
    assert_int_equal(mf_world_obstacle_count(world), 1);
    assert_bounds(world, 0, 4, 1, 24, 41);
    mf_world_destroy(world);
}

TEST(an_infinite_map_is_moved_to_the_origin)
{
    write_quoted("a.tmx",
                 "<map infinite='1' width='99' height='99' tilewidth='10' tileheight='10'>"
                 "<tileset firstgid='1'/><layer name='Empty'><data encoding='csv'/></layer>" CSV(
                     "name='Floor'", "<chunk x='-2' y='-1' width='2' height='1'>1,1</chunk>")
                     CSV("name='W'", "<chunk x='0' y='0' width='2' height='1'>0,1</chunk>")
                         OBJECTS("<object x='-5' width='2' height='3'/>") "</map>");
    mf_world *world = level_from(LEVEL);
    assert_string_equal(tiles_of(world), ".... ...#");
    assert_bounds(world, 0, 15, 10, 17, 13);
    mf_world_destroy(world);
}

TEST(each_kind_of_object_becomes_its_obstacle)
{
    mf_world *world =
        map_with(">", OBJECTS("<object x='10' y='10' width='8' height='2' rotation='90'/>"
                              "<object x='2' y='2' width='6' height='6'><ellipse/></object>"
                              "<object x='100' width='40' height='10'><ellipse/></object>"
                              "<object x='200' width='40' height='10'><capsule/></object>"
                              "<object x='1' y='1'><polygon points='0,0 4,0 0,5'/></object>"
                              "<object x='1' y='1'><polyline points='0,0 4,0 0,5'/></object>"
                              "<object x='1' y='1' width='7'/>"
                              "<object x='5' y='5'/><object><point/></object>"
                              "<object width='9' height='9'><text>Hello</text></object>"));
    static const mf_shape shapes[] = {MF_SHAPE_POLYGON, MF_SHAPE_CIRCLE,  MF_SHAPE_POLYGON,
                                      MF_SHAPE_POLYGON, MF_SHAPE_POLYGON, MF_SHAPE_WALL,
                                      MF_SHAPE_WALL};
    static const float bounds[][4] = {{8, 10, 10, 18},   {2, 2, 8, 8}, {100, 0, 140, 10},
                                      {200, 0, 240, 10}, {1, 1, 5, 6}, {1, 1, 5, 6},
                                      {1, 1, 8, 1}};
    assert_int_equal(mf_world_obstacle_count(world), MF_COUNT_OF(shapes));
    for (mf_obstacle_id id = 0; id < MF_COUNT_OF(shapes); id++) {
        mf_obstacle_def def;
        assert_ok(mf_obstacle_get(world, id, &def, sizeof def, &fault));
        assert_int_equal(def.shape, shapes[id]);
        check_bounds(world, id, bounds[id], __FILE__, __LINE__);
    }
    assert_false(is_in_obstacle(world, 105, 1));
    assert_true(is_in_obstacle(world, 205, 1));
    mf_world_destroy(world);
}

TEST(a_tile_object_is_scaled_aligned_flipped_and_rotated)
{
    const char *objects =
        OBJECTS("<object gid='1' x='50' y='50'/>"
                "<object gid='1' x='50' y='50' width='20' height='10' rotation='90'/>"
                "<object gid='2147483650' x='50' y='50' width='20' height='60'/>");
    mf_world *world = map_with(">" SHAPES(1, "<object width='2' height='5'/>"), objects);
    assert_bounds(world, 0, 50, 30, 60, 50);
    assert_bounds(world, 1, 50, 50, 60, 70);
    assert_bounds(world, 2, 66, -10, 70, 5);
    mf_world_destroy(world);
    world = map_with("objectalignment='top'>", objects);
    assert_bounds(world, 0, 45, 50, 55, 70);
    assert_bounds(world, 1, 40, 40, 50, 60);
    mf_world_destroy(world);
}

TEST(tile_size_scales_the_whole_level)
{
    write_map(">", OBJECTS("<object x='2' y='2' width='6' height='6'><ellipse/></object>"));
    mf_world *world = level_from("'map': {'file': 'a.tmx', 'walls': 'W', 'tile_size': 5}");
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    assert_near(def.size[0], 15, 0);
    assert_near(def.size[1], 20, 0);
    assert_bounds(world, 0, 1, 1, 4, 4);
    mf_world_destroy(world);
    world = level_from("'map': {'file': 'a.tmx', 'walls': 'W', 'tile_size': [20, 20]}");
    assert_bounds(world, 0, 4, 2, 16, 8);
    mf_world_destroy(world);
}

TEST(speed_and_cost_make_terrain_in_any_layer)
{
    mf_world *world = map_with(
        "><tile id='1'>" PROPERTY("speed", "0.5") "</tile><tile id='2'>" PROPERTY("cost",
                                                                                  "4") "</tile>",
        CSV("name='Floor'", "2,2,1,0,0,0") CSV("name='W'", "0,1,0,2,0,0") CSV(
            "name='Top'",
            "3,3,0,0,0,0") "<objectgroup name='Things'><object name='bog' gid='2' "
                           "y='20'>" PROPERTY(
                               "cost", "9") "</object>"
                                            "<object name='hero'>" PROPERTY(
                                                "speed", "500") "</object>"
                                                                "<object name='car' width='5' "
                                                                "height='5'>" PROPERTY(
                                                                    "speed", "300") "</object></"
                                                                                    "objectgroup>");
    assert_string_equal(tiles_of(world), "~#. ~..");
    assert_near(tile_kind(world, 0, 0).cost, 4, 0);
    assert_near(tile_kind(world, 0, 1).speed, 0.5, 0);
    assert_int_equal(mf_world_area_count(world), 1);
    mf_area_def area;
    assert_ok(mf_area_get(world, 0, &area, sizeof area, &fault));
    assert_string_equal(area.name, "bog");
    assert_near(area.speed, 0.5, 0);
    assert_near(area.cost, 9, 0);
    assert_contains(level_warnings, "object \"car\" (line 1): speed is \"300\", which is ignored");
    assert_int_equal(count_of(level_warnings, "\n"), 1);
    mf_world_destroy(world);
}

static bool is_filled_by_even_odd(const float *points, size_t count, float x, float y)
{
    bool is_inside = false;
    for (size_t i = 0; i < count; i++) {
        const float *a = points + 2 * i;
        const float *b = points + 2 * ((i + 1) % count);
        if ((a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]))
            is_inside = !is_inside;
    }
    return is_inside;
}

/* Points on a coarse lattice make sides that touch, overlap and double back. */
TEST(a_tangled_polygon_covers_what_the_even_odd_rule_fills)
{
    rng dice = {1};
    for (int trial = 0; trial < 200 / SEED_DIVISOR; trial++) {
        float points[24] = {0};
        size_t count = 3 + roll(&dice, 10);
        char text[200] = "";
        for (size_t i = 0; i < 2 * count; i++) {
            points[i] = (float)roll(&dice, 6) * 7;
            (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%g%c",
                           (double)points[i], i % 2 ? ' ' : ',');
        }
        char layer[300];
        (void)snprintf(layer, sizeof layer, OBJECTS("<object><polygon points='%s'/></object>"),
                       text);
        mf_world *world = map_with(">", layer);
        for (int probe = 0; probe < 100; probe++) {
            float x = roll_between(&dice, 0, 35);
            float y = roll_between(&dice, 0, 35);
            assert_int_equal(is_in_obstacle(world, x, y),
                             is_filled_by_even_odd(points, count, x, y));
        }
        mf_world_destroy(world);
    }
}

TEST(a_flat_polygon_is_a_wall_and_a_single_point_is_nothing)
{
    mf_world *world = map_with(">", OBJECTS("<object><polygon points='1,1 1,1 1,1'/></object>"
                                            "<object><polygon points=''/></object>"
                                            "<object><polygon points='5,0 5,40 5,9'/></object>"));
    assert_int_equal(mf_world_obstacle_count(world), 1);
    assert_false(mf_world_line_of_sight(world, (const float[]){1, 30}, (const float[]){9, 30}, 0));
    mf_world_destroy(world);
}

TEST(objects_keep_their_names_and_namesakes_are_numbered)
{
    write_map(">", OBJECTS("<object name='gate' width='1' height='1'/>"
                           "<object name='gate' width='2' height='2'/>"
                           "<object name='rock' width='3' height='3'/>"
                           "<object name='two&#10;lines' width='4' height='4'/>"));
    mf_world *world =
        level_from(LEVEL ", 'obstacles': [{'name': 'rock', 'circle': [9, 9]}], "
                         "'script': [{'tick': 0, 'set': 'obstacles.gate#2.open', 'to': true}]");
    static const char *const names[] = {"rock", "gate", "gate#2", "rock#2", "(none)"};
    for (mf_obstacle_id id = 0; id < MF_COUNT_OF(names); id++) {
        mf_obstacle_def def;
        assert_ok(mf_obstacle_get(world, id, &def, sizeof def, &fault));
        assert_string_equal(def.name ? def.name : "(none)", names[id]);
        assert_int_equal(def.open, id == 2);
    }
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_cells_go_into_the_grid_and_only_wall_layers_block),
        cmocka_unit_test(walls_names_layers_groups_and_layers_in_groups),
        cmocka_unit_test(collision_shapes_follow_every_flip_of_a_large_tile_with_an_offset),
        cmocka_unit_test(a_tile_can_have_the_size_of_its_image_or_of_the_grid),
        cmocka_unit_test(offsets_add_up_and_cells_off_the_grid_are_merged),
        cmocka_unit_test(an_infinite_map_is_moved_to_the_origin),
        cmocka_unit_test(each_kind_of_object_becomes_its_obstacle),
        cmocka_unit_test(a_tile_object_is_scaled_aligned_flipped_and_rotated),
        cmocka_unit_test(tile_size_scales_the_whole_level),
        cmocka_unit_test(speed_and_cost_make_terrain_in_any_layer),
        cmocka_unit_test(a_tangled_polygon_covers_what_the_even_odd_rule_fills),
        cmocka_unit_test(a_flat_polygon_is_a_wall_and_a_single_point_is_nothing),
        cmocka_unit_test(objects_keep_their_names_and_namesakes_are_numbered),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
