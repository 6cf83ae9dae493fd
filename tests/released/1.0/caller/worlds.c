/* Worlds, groups, zones, obstacles and settings. */
#include "caller.h"

static void *allocate(size_t size, void *held)
{
    ++*(int *)held;
    return malloc(size);
}

static void release(void *memory, void *held)
{
    *(int *)held -= memory != NULL;
    free(memory);
}

TEST(a_world_keeps_its_def_and_uses_its_allocator)
{
    int held = 0;
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    assert_point(def.size, 800, 600);
    assert_about(def.tick_rate, 60);
    assert_int_equal(def.edges, MF_EDGES_WALLS);
    assert_true(mf_isa_available(def.isa));
    def.seed = 7;
    def.isa = MF_ISA_SCALAR;
    def.allocate = allocate;
    def.release = release;
    def.allocator_context = &held;

    mf_world *other = NULL;
    assert_ok(mf_world_create(&def, &other, &fault));
    run(other, 3);
    assert_int_equal(mf_world_tick(other), 3);
    mf_world_get_def(other, &def, sizeof def);
    assert_int_equal(def.seed, 7);
    assert_string_equal(mf_isa_name(def.isa), "scalar");
    assert_non_null(mf_stage_name(0));
    assert_true(mf_world_stage_seconds(other, 0) >= 0);
    assert_true(held > 0);
    mf_world_destroy(other);
    assert_int_equal(held, 0);
    assert_true(strtol(mf_version(), NULL, 10) >= 1);
}

TEST(a_failure_has_a_status_and_a_message)
{
    DEF(mf_group_def, def);
    def.speed = -1;
    assert_int_equal(mf_group_add(world, &def, NULL, &fault), MF_ERROR_INVALID);
    assert_int_equal(fault.status, MF_ERROR_INVALID);
    assert_non_null(strstr(fault.message, "speed"));
    assert_int_equal(mf_world_group_count(world), 1);
}

TEST(groups_are_found_read_and_set)
{
    mf_group_id geese = add_group(world, "geese");
    mf_group_id found = MF_NO_GROUP;
    assert_ok(mf_group_find(world, "geese", &found, &fault));
    assert_int_equal(found, geese);

    mf_group_def def;
    assert_ok(mf_group_get(world, geese, &def, sizeof def, &fault));
    assert_string_equal(def.name, "geese");
    assert_about(def.speed, 120);
    assert_about(def.view_angle, MF_VIEW_WIDE);
    assert_about(def.threat[MF_SCORE_FEAR], 400);
    assert_int_equal(def.crowd_size, 30);
    def.speed = 60;
    def.solid = true;
    assert_ok(mf_group_set(world, geese, &def, &fault));
    assert_point(agent_of(world, add_agent(world, geese, 100, 100)).velocity, 60, 0);

    DEF(mf_effect_def, effect);
    effect.reaction = MF_REACTION_CHARGE;
    effect.color = 0x123456;
    assert_ok(mf_group_set_effect(world, geese, MF_JOY, &effect, &fault));
    mf_effect_def read;
    assert_ok(mf_group_get_effect(world, geese, MF_JOY, &read, sizeof read, &fault));
    assert_about(read.speed, 1);
    assert_int_equal(read.reaction, MF_REACTION_CHARGE);
    assert_int_equal(read.color, 0x123456);
}

TEST(settings_are_reached_by_path)
{
    const mf_setting *setting = NULL;
    assert_ok(mf_world_find_setting(world, "groups.birds.view.angle", &setting, &fault));
    assert_string_equal(setting->key, "view.angle");
    assert_int_equal(setting->owner, MF_OWNER_GROUP);
    assert_int_equal(setting->type, MF_SETTING_NUMBER);
    assert_int_equal(setting->offset, offsetof(mf_group_def, view_angle));
    assert_about(setting->maximum, 360);
    assert_true(setting->live);
    assert_non_null(mf_setting_at(0));
    assert_null(mf_setting_at(UINT32_MAX));

    double value = 90;
    DEF(mf_group_def, def);
    assert_ok(mf_setting_store(setting, &def, &value, 1, &fault));
    assert_about(def.view_angle, 90);
    assert_ok(mf_world_set_setting(world, "groups.birds.speed", &value, 1, &fault));
    assert_ok(mf_schedule_setting(world, 2, "groups.birds.speed", (double[]){45}, 1, &fault));
    assert_ok(mf_world_get_setting(world, "groups.birds.speed", &value, 1, &fault));
    assert_about(value, 90);
    run(world, 2);
    assert_ok(mf_world_get_setting(world, "groups.birds.speed", &value, 1, &fault));
    assert_about(value, 45);
}

TEST(a_zone_excites)
{
    DEF(mf_zone_def, def);
    def.name = "park";
    def.emotion = MF_JOY;
    mf_zone_id zone = MF_NO_ZONE;
    assert_ok(mf_zone_add(world, &def, &zone, &fault));
    assert_ok(mf_zone_move(world, zone, 200, 250, &fault));
    assert_ok(mf_zone_get(world, zone, &def, sizeof def, &fault));
    assert_point(def.position, 200, 250);
    assert_true(def.open);
    def.radius = 150;
    assert_ok(mf_zone_set(world, zone, &def, &fault));

    mf_agent_id bird = add_agent(world, BIRDS, 80, 250);
    mf_event event = wait_for(world, MF_EVENT_EXCITED);
    assert_int_equal(event.tick, 1);
    assert_int_equal(event.agent, bird);
    assert_string_equal(mf_emotion_name(event.emotion), "joy");
    assert_string_equal(mf_cause_name(event.cause), "zone");

    mf_zone_id found[2] = {MF_NO_ZONE, MF_NO_ZONE};
    assert_ok(mf_zone_find(world, "park", &found[0], &fault));
    assert_int_equal(mf_world_read_zones(world, &found[1], 1), 1);
    assert_true(found[0] == zone && found[1] == zone);
    assert_ok(mf_zone_remove(world, zone, &fault));
    assert_int_equal(mf_world_zone_count(world), 0);
}

TEST(an_obstacle_stops_rays_and_sight)
{
    DEF(mf_obstacle_def, def);
    def.name = "crate";
    def.shape = MF_SHAPE_RECTANGLE;
    def.points = (const float[]){300, 200, 400, 400};
    def.point_count = 2;
    mf_obstacle_id crate = MF_NO_OBSTACLE;
    assert_ok(mf_obstacle_add(world, &def, &crate, &fault));
    assert_ok(mf_obstacle_set_offset(world, crate, 50, 0, &fault));
    assert_ok(mf_obstacle_get(world, crate, &def, sizeof def, &fault));
    assert_int_equal(def.shape, MF_SHAPE_POLYGON);
    assert_int_equal(def.point_count, 4);
    assert_int_equal(def.hides, MF_ALL_LAYERS);
    assert_point(def.offset, 50, 0);

    mf_agent_id bird = add_agent(world, BIRDS, 600, 300);
    DEF(mf_ray_def, ray);
    memcpy(ray.from, (float[]){100, 300}, sizeof ray.from);
    memcpy(ray.to, (float[]){700, 300}, sizeof ray.to);
    mf_ray_hit hit;
    assert_ok(mf_world_cast_ray(world, &ray, &hit, sizeof hit, &fault));
    assert_true(hit.blocked);
    assert_int_equal(hit.obstacle, crate);
    assert_about(hit.position[0], 350);
    assert_about(hit.normal[0], -1);
    assert_false(mf_world_line_of_sight(world, ray.from, ray.to, 0));

    assert_ok(mf_obstacle_set_open(world, crate, true, &fault));
    assert_true(mf_world_line_of_sight(world, ray.from, ray.to, 0));
    assert_ok(mf_world_cast_ray(world, &ray, &hit, sizeof hit, &fault));
    assert_int_equal(hit.agent, bird);
    assert_about(hit.position[0], 596);

    mf_obstacle_id found[2] = {MF_NO_OBSTACLE, MF_NO_OBSTACLE};
    assert_ok(mf_obstacle_find(world, "crate", &found[0], &fault));
    assert_int_equal(mf_world_read_obstacles(world, &found[1], 1), 1);
    assert_true(found[0] == crate && found[1] == crate);
    assert_ok(mf_obstacle_remove(world, crate, &fault));
    assert_int_equal(mf_world_obstacle_count(world), 0);
}

int test_worlds(void)
{
    const struct CMUnitTest worlds[] = {
        IN_A_WORLD(a_world_keeps_its_def_and_uses_its_allocator),
        IN_A_WORLD(a_failure_has_a_status_and_a_message),
        IN_A_WORLD(groups_are_found_read_and_set),
        IN_A_WORLD(settings_are_reached_by_path),
        IN_A_WORLD(a_zone_excites),
        IN_A_WORLD(an_obstacle_stops_rays_and_sight),
    };
    return cmocka_run_group_tests(worlds, NULL, NULL);
}
