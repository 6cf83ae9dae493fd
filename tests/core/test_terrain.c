/* Tile maps, areas of terrain, and polygons with holes. */
#include "harness/host.h"
#include "harness/solids.h"

/* A world of tiles of 20: '#' is a wall, '~' mud and '=' a road. */
static mf_world *tiled_world(const char *tiles, uint32_t columns)
{
    static const mf_tile_kind kinds[] = {
        {false, 1, 1}, {true, 1, 1}, {false, 0.25F, MF_UNSET}, {false, 2, MF_UNSET}};
    static const char legend[] = ".#~=";
    uint8_t kind_of[256];
    uint32_t rows = (uint32_t)strlen(tiles) / columns;
    for (size_t i = 0; tiles[i]; i++)
        kind_of[i] = (uint8_t)(strchr(legend, tiles[i]) - legend);
    mf_world *world = world_with(walled(20 * (float)columns, 20 * (float)rows), solid_group());
    assert_ok(mf_world_set_map(
        world, &(mf_map_def){sizeof(mf_map_def), columns, rows, {20, 20}, kind_of, kinds, 4},
        &fault));
    return world;
}

static mf_area_id add_box(mf_world *world, const float corners[4], float speed, float cost)
{
    mf_area_def def = {sizeof def, "patch", corners,      2, MF_SHAPE_RECTANGLE, 0,
                       speed,      cost,    MF_ALL_LAYERS};
    mf_area_id id = 0;
    def.name = mf_world_area_count(world) == 0 ? def.name : NULL;
    assert_ok(mf_area_add(world, &def, &id, &fault));
    return id;
}

/* Sends a new agent, and returns the ticks until it arrives. */
static int ticks_to_walk(mf_world *world, float x, float y, float to_x, float to_y)
{
    mf_agent_id id = place(world, 0, x, y, 0);
    assert_ok(mf_agent_set_goal(world, id, to_x, to_y, 10, &fault));
    int ticks = 0;
    for (; ticks < 3000 && agent(world, id).goal_status != MF_GOAL_ARRIVED; ticks++)
        run_ticks(world, 1);
    assert_ok(mf_agent_remove(world, id, &fault));
    return ticks;
}

static mf_ray_hit shoot(mf_world *world, float x, float y, float to_x, float to_y)
{
    mf_ray_def ray;
    mf_ray_def_init(&ray, sizeof ray);
    memcpy(ray.from, (const float[]){x, y}, sizeof ray.from);
    memcpy(ray.to, (const float[]){to_x, to_y}, sizeof ray.to);
    mf_ray_hit hit;
    assert_ok(mf_world_cast_ray(world, &ray, &hit, sizeof hit, &fault));
    return hit;
}

TEST(wall_tiles_stop_rays_and_bodies_until_they_are_dug)
{
    mf_world *world = tiled_world("...#...."
                                  "...#...."
                                  "....#...",
                                  8);
    mf_ray_hit hit = shoot(world, 10, 10, 150, 10);
    assert_true(hit.blocked);
    assert_near(hit.position[0], 60, 0.001);
    assert_int_equal(hit.obstacle, MF_NO_OBSTACLE);
    assert_int_equal(ticks_to_walk(world, 10, 50, 150, 10),
                     3000); /* not between touching corners */
    assert_ok(mf_world_set_tile(world, 3, 0, 0, &fault));
    assert_false(shoot(world, 10, 10, 150, 10).blocked);
    assert_between(ticks_to_walk(world, 10, 50, 150, 10), 70, 110);
    mf_world_destroy(world);
}

TEST(rays_hit_tiles_where_they_hit_the_same_boxes)
{
    enum { COLUMNS = 150, ROWS = 70 };
    static uint8_t tiles[COLUMNS * ROWS];
    rng r = {2};
    for (mf_edges edges = MF_EDGES_WRAP; edges <= MF_EDGES_WALLS; edges++) {
        mf_world_def def = walled(COLUMNS * 4, ROWS * 6);
        def.edges = edges;
        mf_world *tiled = world_with(def, default_group());
        mf_world *boxed = world_with(def, default_group());
        for (uint32_t i = 0; i < sizeof tiles; i++) {
            uint32_t row = i / COLUMNS;
            float x = (float)(4 * (i % COLUMNS));
            float y = (float)(6 * row);
            tiles[i] = roll(&r, 100) < (i > 0 && tiles[i - 1] ? 60U : 1U);
            if (tiles[i])
                add_obstacle(boxed, MF_SHAPE_RECTANGLE, (const float[]){x, y, x + 4, y + 6}, 2);
        }
        assert_ok(mf_world_set_map(
            tiled, &(mf_map_def){sizeof(mf_map_def), COLUMNS, ROWS, {4, 6}, .tiles = tiles},
            &fault));
        for (int n = 0; n < 2000; n++) {
            float at[4];
            for (int i = 0; i < 4; i++)
                at[i] = i > 1 && edges == MF_EDGES_WRAP ? at[i - 2] + roll_between(&r, -200, 200)
                                                        : roll_between(&r, 0, def.size[i % 2]);
            if (tiles[(int)(at[1] / 6) * COLUMNS + (int)(at[0] / 4)])
                continue;
            mf_ray_hit one = shoot(tiled, at[0], at[1], at[2], at[3]);
            mf_ray_hit other = shoot(boxed, at[0], at[1], at[2], at[3]);
            assert_between(distance_in(tiled, one.position, other.position), 0, 0.001);
        }
        mf_world_destroy(tiled);
        mf_world_destroy(boxed);
    }
}

TEST(agents_start_clear_of_tiles_and_leave_one_that_is_built_on_them)
{
    mf_world *world = tiled_world("##...##."
                                  "##...##."
                                  "##...##.",
                                  8);
    set_value(world, "groups.group1.speed", 0);
    place(world, 0, 70, 30, 0);
    scatter(world, 0, 12);
    for (mf_agent_id id = 1; id <= 12; id++) {
        float x = agent(world, id).position[0];
        assert_true((x >= 44 && x <= 96) || x >= 144);
    }
    assert_ok(mf_world_set_tile(world, 3, 1, 1, &fault));
    run_ticks(world, 60);
    const float *at = agent(world, 0).position;
    assert_between(fmaxf(fabsf(at[0] - 70), fabsf(at[1] - 30)), 12, 30);
    mf_world_destroy(world);
}

TEST(a_bad_map_is_named_and_changes_nothing)
{
    mf_world *world = tiled_world("..#.", 4);
    uint64_t hash = mf_world_hash(world);
    const mf_map_def good = {sizeof good,
                             2,
                             1,
                             {16, 16},
                             (const uint8_t[]){0, 1},
                             (const mf_tile_kind[]){{false, 1, 1}, {false, 0, 1}},
                             1};
    mf_map_def def = good;
    assert_fails(mf_world_set_map(world, &def, &fault), MF_ERROR_INVALID, "tile [1, 0] is 1");
    def.kind_count = 2;
    assert_fails(mf_world_set_map(world, &def, &fault), MF_ERROR_INVALID, "kinds[1].speed is 0");
    def.tile_size[1] = NAN;
    assert_fails(mf_world_set_map(world, &def, &fault), MF_ERROR_INVALID, "tile_size is");
    def.columns = 5000;
    assert_fails(mf_world_set_map(world, &def, &fault), MF_ERROR_LIMIT, "5000 columns");
    assert_fails(mf_world_set_tile(world, 4, 0, 0, &fault), MF_ERROR_INVALID, "tile is [4, 0]");
    assert_fails(mf_world_set_tile(world, 0, 0, 4, &fault), MF_ERROR_INVALID, "kind is 4");
    assert_int_equal(mf_world_hash(world), hash);
    assert_ok(mf_world_set_map(world, NULL, &fault));
    assert_fails(mf_world_set_tile(world, 0, 0, 0, &fault), MF_ERROR_NOT_FOUND, "no map");
    mf_world_destroy(world);
}

TEST(terrain_multiplies_the_speed_of_its_layers_and_the_last_area_counts)
{
    mf_world *world = world_with(walled(800, 600), idle_group());
    place(world, 0, 100, 300, 0);
    add_box(world, (const float[]){0, 0, 800, 600}, 0.5F, MF_UNSET);
    run_ticks(world, 2);
    assert_near(speed_of(agent(world, 0)), 60, 0.01);
    mf_area_id road = add_box(world, (const float[]){0, 250, 800, 350}, 2, MF_UNSET);
    run_ticks(world, 1);
    assert_near(speed_of(agent(world, 0)), 240, 0.01);
    assert_ok(mf_area_remove(world, road, &fault));
    set_value(world, "areas.patch.layers", 2);
    run_ticks(world, 1);
    assert_near(speed_of(agent(world, 0)), 120, 0.01);
    mf_world_destroy(world);
}

TEST(a_route_goes_round_mud_unless_wading_is_cheaper)
{
    mf_world *world = world_with(walled(800, 600), solid_group());
    add_box(world, (const float[]){300, 200, 500, 400}, 0.25F, MF_UNSET);
    assert_between(ticks_to_walk(world, 200, 300, 600, 300), 230, 280);
    set_value(world, "areas.patch.cost", 1.1);
    assert_between(ticks_to_walk(world, 200, 300, 600, 300), 490, 530);
    mf_world_destroy(world);
}

TEST(a_river_is_crossed_nearly_at_a_right_angle)
{
    mf_world *world = world_with(walled(800, 1200), solid_group());
    add_box(world, (const float[]){375, 0, 425, 1200}, 0.1F, MF_UNSET);

    /* The straight line would take 1,700 ticks, and the best way about 760. */
    assert_between(ticks_to_walk(world, 300, 100, 500, 1100), 740, 830);
    mf_world_destroy(world);
}

TEST(a_route_takes_a_road_that_is_longer_and_quicker)
{
    mf_world *world = tiled_world("========================"
                                  "........................"
                                  "........................",
                                  24);
    assert_between(ticks_to_walk(world, 10, 50, 470, 50), 130, 175);
    mf_world_destroy(world);
}

TEST(a_hole_is_ground_that_only_those_inside_can_reach)
{
    mf_world *world = world_with(walled(800, 600), default_group());
    float yard[] = {100,     100, 300, 100, 300, 300, 100, 300, MF_HOLE,
                    MF_HOLE, 120, 120, 280, 120, 280, 280, 120, 280};
    add_obstacle(world, MF_SHAPE_POLYGON, yard, 9);
    assert_between(ticks_to_walk(world, 130, 130, 270, 270), 90, 140);
    assert_int_equal(ticks_to_walk(world, 50, 50, 200, 200), 3000);

    mf_obstacle_def def = {sizeof def, NULL, yard, 9, .shape = MF_SHAPE_POLYGON};
    yard[12] = 320;
    assert_fails(mf_obstacle_add(world, &def, NULL, &fault), MF_ERROR_INVALID,
                 "keep each hole clear");
    for (size_t i = 10; i < MF_COUNT_OF(yard); i++)
        yard[i] += 400;
    assert_fails(mf_obstacle_add(world, &def, NULL, &fault), MF_ERROR_INVALID,
                 "that is outside it");
    def.point_count = 7;
    assert_fails(mf_obstacle_add(world, &def, NULL, &fault), MF_ERROR_INVALID,
                 "a hole with 2 different");
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wall_tiles_stop_rays_and_bodies_until_they_are_dug),
        cmocka_unit_test(rays_hit_tiles_where_they_hit_the_same_boxes),
        cmocka_unit_test(agents_start_clear_of_tiles_and_leave_one_that_is_built_on_them),
        cmocka_unit_test(a_bad_map_is_named_and_changes_nothing),
        cmocka_unit_test(terrain_multiplies_the_speed_of_its_layers_and_the_last_area_counts),
        cmocka_unit_test(a_route_goes_round_mud_unless_wading_is_cheaper),
        cmocka_unit_test(a_river_is_crossed_nearly_at_a_right_angle),
        cmocka_unit_test(a_route_takes_a_road_that_is_longer_and_quicker),
        cmocka_unit_test(a_hole_is_ground_that_only_those_inside_can_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
