/* Leaders of every kind, and their followers. */
#include "harness/roles.h"

static mf_leaders_def leaders_of(mf_leadership kind)
{
    mf_leaders_def def;
    mf_leaders_def_init(&def, sizeof def);
    def.kind = kind;
    return def;
}

static mf_world *led_flock(mf_leaders_def leaders, uint64_t seed, int32_t count)
{
    mf_world_def def = walled(1200, 900);
    def.seed = seed;
    mf_world *world = world_with(def, default_group());
    assert_ok(mf_group_set_leaders(world, 0, &leaders, &fault));
    mf_spawn_def spawn = default_spawn();
    spawn.count = count;
    memcpy(spawn.area, (const float[]){300, 300, 150, 150}, sizeof spawn.area);
    assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
    return world;
}

static double farthest_from_its_leader(mf_world *world)
{
    const mf_agent_state *all = everyone(world);
    double farthest = 0;
    for (uint32_t i = 0; i < mf_world_agent_count(world); i++)
        if (all[i].role == MF_ROLE_FOLLOWER)
            farthest = fmax(farthest, distance_between(world, all[i].id, all[i].leader));
    return farthest;
}

static const float round_trip[] = {200, 200, 1000, 200, 1000, 700, 200, 700};

TEST(a_removed_leader_is_replaced_within_a_second_and_the_patrol_goes_on)
{
    for (uint64_t seed = 1; seed <= 10 / SEED_DIVISOR; seed++) {
        mf_world *world =
            led_flock(leaders_of(seed % 2 ? MF_LEADERS_APPOINTED : MF_LEADERS_EMERGENT), seed, 30);
        mf_task_def task = task_along(MF_TASK_PATROL, round_trip, 4);
        assert_ok(mf_group_set_task(world, 0, &task, &fault));
        for (int loss = 0; loss < 5; loss++) {
            run_ticks(world, 250);
            assert_between(farthest_from_its_leader(world), 10, 200);
            mf_agent_state lost = first_in_role(world, MF_ROLE_LEADER);
            assert_ok(mf_agent_remove(world, lost.id, &fault));
            run_ticks(world, 1);
            for (int tick = 1; tick < 60 && count_role(world, MF_ROLE_LEADER) == 0; tick++)
                run_ticks(world, 1);
            assert_between(count_role(world, MF_ROLE_LEADER), 1, 2);
        }
        uint32_t next = 0;
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);)
            if (e.type == MF_EVENT_VISITED && seed % 2)
                assert_int_equal(e.other, next++ % 4);
        assert_true(mf_world_event_total(world, MF_EVENT_VISITED) >= 3);
        mf_world_destroy(world);
    }
}

TEST(emergent_leaders_are_in_front_and_do_not_flicker)
{
    uint64_t changes = 0;
    for (uint64_t seed = 1; seed <= 10 / SEED_DIVISOR; seed++) {
        mf_world *world = led_flock(leaders_of(MF_LEADERS_EMERGENT), seed, 40);
        uint64_t changed[40] = {0};
        int in_front = 0;
        for (int second = 0; second < 30; second++) {
            run_ticks(world, 60);
            for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
                if (e.type != MF_EVENT_PROMOTED && e.type != MF_EVENT_DEMOTED)
                    continue;
                assert_true(changed[e.agent] == 0 || e.tick - changed[e.agent] >= 90);
                changed[e.agent] = e.tick;
            }
            if (count_role(world, MF_ROLE_LEADER) == 0)
                continue;
            mf_agent_state leader = first_in_role(world, MF_ROLE_LEADER);
            int ahead = 0;
            for (const mf_agent_state *a = everyone(world), *end = a + 40; a < end; a++)
                ahead += a->leader == leader.id &&
                         (a->position[0] - leader.position[0]) * leader.direction[0] +
                                 (a->position[1] - leader.position[1]) * leader.direction[1] >
                             0;
            in_front += ahead < 3;
        }
        assert_between(in_front, 20, 30);
        assert_between(mf_world_event_total(world, MF_EVENT_PROMOTED), 1, 10);
        changes += mf_world_event_total(world, MF_EVENT_PROMOTED);
        mf_world_destroy(world);
    }
    print_message("%.1f emergent leaders in 30 s\n", (double)changes * SEED_DIVISOR / 10);
}

TEST(of_two_side_by_side_the_lower_id_emerges)
{
    mf_world *world = world_with(default_world(), idle_group());
    mf_leaders_def def = leaders_of(MF_LEADERS_EMERGENT);
    assert_ok(mf_group_set_leaders(world, 0, &def, &fault));
    place(world, 0, 60, 300, 0);
    place(world, 0, 100, 310, 0);
    place(world, 0, 100, 290, 0);
    run_ticks(world, 30);
    assert_int_equal(count_role(world, MF_ROLE_LEADER), 1);
    assert_int_equal(agent(world, 2).leader, 1);
    mf_world_destroy(world);
}

TEST(several_leaders_share_the_flock_and_the_hosts_choice_comes_first)
{
    mf_leaders_def def = leaders_of(MF_LEADERS_APPOINTED);
    def.count = 3;
    mf_world *world = led_flock(def, 1, 60);
    run_ticks(world, 600);
    assert_int_equal(count_role(world, MF_ROLE_LEADER), 3);
    assert_between(farthest_from_its_leader(world), 10, 200);
    mf_agent_id chosen = first_in_role(world, MF_ROLE_FOLLOWER).id;
    assert_ok(mf_agent_appoint(world, chosen, true, &fault));
    run_ticks(world, 2);
    assert_int_equal(agent(world, chosen).role, MF_ROLE_LEADER);
    assert_int_equal(count_role(world, MF_ROLE_LEADER), 3);

    assert_ok(mf_group_set_leaders(world, 0, NULL, &fault));
    run_ticks(world, 1);
    assert_int_equal(count_role(world, MF_ROLE_NONE), 60);
    mf_world_destroy(world);
}

TEST(followers_stay_with_a_player_through_a_door_and_stop_when_it_does)
{
    mf_leaders_def def = leaders_of(MF_LEADERS_APPOINTED);
    def.groups[0] = 1;
    mf_world *world = led_flock(def, 1, 20);
    set_value(world, "groups.group1.solid", 1);
    mf_group_def player = idle_group();
    assert_ok(mf_group_add(world, &player, NULL, &fault));
    add_wall(world, 600, 0, 600, 380);
    add_wall(world, 600, 420, 600, 900);
    mf_agent_id id = place(world, 1, 500, 400, 0);
    assert_ok(mf_agent_drive(world, id, 150, 0, &fault));
    run_ticks(world, 70);
    assert_ok(mf_agent_drive(world, id, 0, 150, &fault));
    run_watched(world, 120);
    assert_ok(mf_agent_drive(world, id, 0, 0, &fault));
    run_watched(world, 600);
    assert_int_equal(count_role(world, MF_ROLE_LEADER), 0);
    assert_between(farthest_from_its_leader(world), 10, 150);
    assert_between(measure(world).mean_speed, 0, 5);

    assert_ok(mf_agent_remove(world, id, &fault));
    run_ticks(world, 1);
    assert_int_equal(count_role(world, MF_ROLE_LEADER), 1);
    mf_world_destroy(world);
}

TEST(large_solid_followers_leave_their_leader_where_it_arrived)
{
    for (int radius = 8; radius <= 16; radius += 4) {
        for (int in_formation = 0; in_formation < 2; in_formation++) {
            mf_world *world = led_flock(leaders_of(MF_LEADERS_APPOINTED), 1, 15);
            set_value(world, "groups.group1.solid", 1);
            set_value(world, "groups.group1.radius", radius);
            mf_formation_def formation;
            mf_formation_def_init(&formation, sizeof formation);
            mf_task_def task = task_toward(MF_TASK_ARRIVE, 800, 450);
            assert_ok(mf_group_set_task(world, 0, &task, &fault));
            assert_ok(mf_group_set_formation(world, 0, in_formation ? &formation : NULL, &fault));
            run_ticks(world, 1200);
            assert_between(
                distance_in(world, first_in_role(world, MF_ROLE_LEADER).position, task.position), 0,
                20);
            run_ticks(world, 600); /* a wide V is slow to finish its turn */
            assert_between(measure(world).mean_speed, 0, 5);
            mf_world_destroy(world);
        }
    }
}

TEST(followers_arrive_at_the_groups_goal_after_their_leader)
{
    mf_world *world = led_flock(leaders_of(MF_LEADERS_APPOINTED), 1, 15);
    assert_ok(mf_world_set_setting(world, "groups.group1.goal.position", (const double[]){900, 450},
                                   2, &fault));
    run_ticks(world, 60);
    assert_int_equal(count_state(world, MF_STATE_FOLLOW), 14);
    run_ticks(world, 600);
    assert_int_equal(count_state(world, MF_STATE_ARRIVE), 15);
    assert_int_equal(mf_world_event_total(world, MF_EVENT_ARRIVED), 15);
    mf_world_destroy(world);
}

TEST(an_emergent_leader_is_not_passed_by_the_slots_ahead_of_it)
{
    mf_world *world = led_flock(leaders_of(MF_LEADERS_EMERGENT), 1, 12);
    mf_formation_def formation;
    mf_formation_def_init(&formation, sizeof formation);
    formation.shape = MF_FORMATION_CIRCLE;
    assert_ok(mf_group_set_formation(world, 0, &formation, &fault));
    run_ticks(world, 1800);
    assert_between(mf_world_event_total(world, MF_EVENT_PROMOTED), 1, 2);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_removed_leader_is_replaced_within_a_second_and_the_patrol_goes_on),
        cmocka_unit_test(emergent_leaders_are_in_front_and_do_not_flicker),
        cmocka_unit_test(of_two_side_by_side_the_lower_id_emerges),
        cmocka_unit_test(several_leaders_share_the_flock_and_the_hosts_choice_comes_first),
        cmocka_unit_test(followers_stay_with_a_player_through_a_door_and_stop_when_it_does),
        cmocka_unit_test(large_solid_followers_leave_their_leader_where_it_arrived),
        cmocka_unit_test(followers_arrive_at_the_groups_goal_after_their_leader),
        cmocka_unit_test(an_emergent_leader_is_not_passed_by_the_slots_ahead_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
