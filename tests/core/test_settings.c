/* Settings by struct and by path, and what bad ones are told. */
#include "harness/roles.h"

#include <stdio.h>

static mf_world *named_world(void)
{
    mf_world_def def = default_world();
    def.size[0] = def.size[1] = MF_MAX_WORLD_SIDE;
    mf_group_def group = default_group();
    group.name = "st. birds";
    mf_world *world = world_with(def, group);
    mf_obstacle_def tree;
    mf_obstacle_def_init(&tree, sizeof tree);
    tree.name = "tree";
    tree.points = (const float[]){1, 2};
    tree.point_count = 1;
    assert_ok(mf_obstacle_add(world, &tree, NULL, &fault));
    mf_area_def mud;
    mf_area_def_init(&mud, sizeof mud);
    mud.name = "mud";
    mud.points = tree.points;
    mud.point_count = 1;
    assert_ok(mf_area_add(world, &mud, NULL, &fault));
    mf_source_def source;
    mf_source_def_init(&source, sizeof source);
    source.open = false;
    assert_ok(mf_source_add(world, &source, NULL, &fault));
    assert_ok(mf_exit_add(world, &(mf_exit_def){sizeof(mf_exit_def), .rectangle = {0, 0, 9, 9}},
                          NULL, &fault));
    add_zone(world, 1, 2, 3, MF_JOY);
    return world;
}

TEST(every_live_setting_takes_its_bounds_and_refuses_what_is_beyond)
{
    static const char *const prefixes[] = {"",
                                           "groups.st. birds.",
                                           "zones.zone1.",
                                           NULL,
                                           "obstacles.tree.",
                                           "groups.st. birds.effects.joy.",
                                           NULL,
                                           "groups.st. birds.task.",
                                           "groups.st. birds.leaders.",
                                           "groups.st. birds.formation.",
                                           "groups.hawks.predator.",
                                           "groups.st. birds.guard.",
                                           "groups.st. birds.colony.",
                                           "areas.mud.",
                                           NULL,
                                           "groups.hawks.attitudes.st. birds",
                                           NULL,
                                           "groups.st. birds.refuge.",
                                           NULL,
                                           "sources.source1.",
                                           "exits.exit1."};
    mf_world *world = named_world();
    mf_group_def hawks = default_group();
    hawks.name = "hawks";
    assert_ok(mf_group_add(world, &hawks, NULL, &fault));
    give_every_role(world, 0, 1, NULL, NULL);
    const mf_setting *s = NULL;
    for (uint32_t i = 0; (s = mf_setting_at(i)); i++) {
        if (!s->live || (s->owner >= MF_OWNER_SOURCE && s->count == 4))
            continue; /* the rectangle of a place must also fit the world */
        char path[100];
        (void)snprintf(path, sizeof path, "%s%s", prefixes[s->owner],
                       s->owner == MF_OWNER_ATTITUDE ? "" : s->key);
        const double tries[] = {s->minimum,     s->maximum,  s->minimum - 1,
                                s->maximum + 1, (double)NAN, (double)INFINITY};
        for (size_t t = 0; t < MF_COUNT_OF(tries); t++) {
            double values[] = {tries[t], tries[t], tries[t], tries[t]};
            if (t < 2)
                assert_ok(mf_world_set_setting(world, path, values, s->count, &fault));
            else
                assert_fails(mf_world_set_setting(world, path, values, s->count, &fault),
                             MF_ERROR_INVALID, path);
            assert_ok(mf_world_get_setting(world, path, values, s->count, &fault));
            assert_near(values[0], t == 0 ? s->minimum : s->maximum, 1e-6);
        }
    }
    mf_world_destroy(world);
}

TEST(paths_and_structs_are_the_same_settings)
{
    mf_world *world = named_world();
    set_value(world, "groups.st. birds.view.angle", 90);
    mf_group_def group;
    assert_ok(mf_group_get(world, 0, &group, sizeof group, &fault));
    assert_near(group.view_angle, 90, 0);
    assert_string_equal(group.name, "st. birds");

    mf_zone_def zone;
    assert_ok(mf_zone_get(world, 0, &zone, sizeof zone, &fault));
    zone.name = "park";
    zone.position[0] = zone.position[1] = MF_UNSET;
    assert_ok(mf_zone_set(world, 0, &zone, &fault));
    double position[2];
    assert_ok(mf_world_get_setting(world, "zones.park.position", position, 2, &fault));
    assert_near(position[0], MF_MAX_WORLD_SIDE / 2.0, 0);
    assert_ok(mf_zone_move(world, 0, 7, 8, &fault));
    assert_ok(mf_world_get_setting(world, "zones.park.position", position, 2, &fault));
    assert_near(position[1], 8, 0);
    mf_world_destroy(world);
}

TEST(a_wrong_path_is_told_the_nearest)
{
    mf_world *world = named_world();
    double one[] = {1, 1};
    assert_fails(mf_world_set_setting(world, "groups.st. birds.sped", one, 1, &fault),
                 MF_ERROR_NOT_FOUND, "did you mean \"groups.st. birds.speed\"?");
    assert_fails(mf_world_set_setting(world, "zones.zone1.position", one, 1, &fault),
                 MF_ERROR_INVALID, "zones.zone1.position takes 2 values, not 1");
    assert_fails(mf_world_set_setting(world, "world.size", one, 2, &fault), MF_ERROR_INVALID,
                 "cannot change");
    assert_fails(mf_world_set_setting(world, "emotion.refresh_ticks", &(double){1.5}, 1, &fault),
                 MF_ERROR_INVALID, "is 1.5; it must be a whole number");
    mf_world_destroy(world);
}

TEST(a_bad_world_is_refused_by_field)
{
    mf_world *world = NULL;
    mf_world_def def = default_world();
    def.size[1] = 2e6F;
    assert_fails(mf_world_create(&def, &world, &fault), MF_ERROR_INVALID,
                 "world.size[1] is 2000000; it must be a number from 1 to 1000000");
    def = default_world();
    def.threads = 0;
    assert_fails(mf_world_create(&def, &world, &fault), MF_ERROR_INVALID, "threads is 0");
    def.threads = 1;
    def.isa = mf_isa_available(MF_ISA_NEON) ? MF_ISA_AVX2 : MF_ISA_NEON;
    assert_fails(mf_world_create(&def, &world, &fault), MF_ERROR_UNSUPPORTED, "it has scalar");
    assert_int_equal(mf_world_create(NULL, &world, NULL), MF_ERROR_INVALID);
    assert_null(world);
    assert_fails(mf_world_step(NULL, &fault), MF_ERROR_INVALID, "mf_world_step: world is NULL");
}

TEST(names_are_unique_and_a_removed_zone_stays_gone)
{
    mf_world *world = named_world();
    mf_group_def group = default_group();
    group.name = "st. birds";
    assert_fails(mf_group_add(world, &group, NULL, &fault), MF_ERROR_INVALID, "another group");
    group.name = "two\nlines";
    assert_fails(mf_group_add(world, &group, NULL, &fault), MF_ERROR_INVALID, "\"two?lines\"");
    assert_int_equal(mf_world_group_count(world), 1);

    assert_ok(mf_schedule_setting(world, 1, "zones.zone1.radius", &(double){9}, 1, &fault));
    assert_ok(mf_zone_remove(world, 0, &fault));
    assert_int_equal(add_zone(world, 1, 2, 3, MF_JOY), 1);
    run_ticks(world, 1);
    mf_zone_def zone;
    assert_fails(mf_zone_get(world, 0, &zone, sizeof zone, &fault), MF_ERROR_NOT_FOUND,
                 "was removed");
    assert_ok(mf_zone_get(world, 1, &zone, sizeof zone, &fault));
    assert_near(zone.radius, 3, 0);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_live_setting_takes_its_bounds_and_refuses_what_is_beyond),
        cmocka_unit_test(paths_and_structs_are_the_same_settings),
        cmocka_unit_test(a_wrong_path_is_told_the_nearest),
        cmocka_unit_test(a_bad_world_is_refused_by_field),
        cmocka_unit_test(names_are_unique_and_a_removed_zone_stays_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
