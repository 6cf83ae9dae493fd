/* The preset `pedestrian` against published figures, three of the RiMEA tests, and the market. The
 * figures that docs/people.md gives are those that this prints. */
#include "harness/roles.h"

#include <math.h>

#define SEEDS (10 / SEED_DIVISOR)
#define PEOPLE "'groups': [{'preset': 'pedestrian', 'exits': 'e', "

static mf_agent_state crowd[1200];

static uint32_t read_crowd(const mf_world *world)
{
    return mf_world_read_agents(world, crowd, MF_COUNT_OF(crowd), sizeof *crowd);
}

/* Returns the time to empty, and destroys the world. */
static double run_until_empty(mf_world *world, int most_seconds)
{
    for (int second = 0; second < most_seconds && mf_world_agent_count(world) > 0; second++)
        run_ticks(world, 30);
    assert_int_equal(mf_world_agent_count(world), 0);
    double seconds = mf_world_time_to_empty(world);
    mf_world_destroy(world);
    return seconds;
}

static double door_flow(double width, int seed, const char *keys)
{
    double top = 6 - width / 2;
    mf_world *world = scene_of(
        IN_METERS(20, 12) "'seed': %d, 'exits': [{'name': 'e', 'rectangle': [19, 0, 1, 12]}], "
                          "'lines': [{'points': [[12.1, 0], [12.1, 12]]}], 'obstacles': "
                          "[{'rectangle': [12, 0, 0.2, %g]}, "
                          "{'rectangle': [12, %g, 0.2, %g]}], " PEOPLE
                          "'count': 150, 'area': [2, 1, 9, 10]%s}]}",
        seed, top, top + width, top, keys);
    run_ticks(world, 30 * 200);
    assert_int_equal(mf_world_agent_count(world), 0);
    mf_tally tally;
    assert_ok(mf_line_get_tally(world, 0, &tally, sizeof tally, &fault));
    assert_between(tally.backward, 0, 3);
    mf_world_destroy(world);
    return tally.flow / width;
}

TEST(doors_pass_about_1_9_persons_a_meter_and_second_and_more_in_fear)
{
    static const double widths[] = {1, 1.5, 2, 1};
    for (size_t w = 0; w < MF_COUNT_OF(widths); w++) {
        double sum = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            double flow = door_flow(widths[w], seed,
                                    w == 3 ? ", 'temperament': {'baseline': {'fear': 100}}" : "");
            assert_between(flow, w == 3 ? 2.3 : 0.85 * 1.9, w == 3 ? 3.5 : 1.15 * 1.9);
            sum += flow;
        }
        print_message("%g m%s: %.2f\n", widths[w], w == 3 ? ", afraid" : "",
                      sum * SEED_DIVISOR / 10);
    }
}

TEST(a_door_that_takes_one_at_a_time_does_not_jam)
{
    for (int seed = 1; seed <= SEEDS; seed++)
        assert_between(door_flow(0.5, seed, ""), 1.5, 3);
}

/* The stretch that is measured is far enough from both ends to keep its density. */
static double corridor_speed(double density, int seed)
{
    mf_world *world = scene_of(
        IN_METERS(
            230, 1.8) "'seed': %d, 'exits': [{'name': 'e', 'rectangle': [229, 0, 1, 1.8]}], " PEOPLE
                      "'count': %d, 'area': [0, 0, 200, 1.8], 'heading': 0}]}",
        seed, (int)(360 * density));
    run_ticks(world, 300);
    double sum = 0;
    double samples = 0;
    for (int round = 0; round < 20; round++) {
        run_ticks(world, 15);
        for (uint32_t i = read_crowd(world); i-- > 0;) {
            bool counts = crowd[i].position[0] > 50 && crowd[i].position[0] < 110;
            sum += counts ? (double)crowd[i].velocity[0] : 0;
            samples += counts;
        }
    }
    mf_world_destroy(world);
    return sum / samples;
}

TEST(speed_falls_with_density_as_in_the_juelich_corridor)
{
    static const double rows[][2] = {{0.5, 1.38}, {1, 1.27}, {2, 0.72}, {3, 0.32}};
    for (size_t r = 0; r < MF_COUNT_OF(rows); r++) {
        double mean = 0;
        for (int seed = 1; seed <= SEEDS; seed++)
            mean += corridor_speed(rows[r][0], seed) * SEED_DIVISOR / 10;
        print_message("%g a square meter: %.2f m/s\n", rows[r][0], mean);
        assert_near(mean, rows[r][1], 0.15);
    }
}

TEST(rimea_1_a_corridor_of_40_meters_takes_26_to_34_seconds)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        double seconds = run_until_empty(
            scene_of(
                IN_METERS(42, 2) "'seed': %d, 'exits': [{'name': 'e', "
                                 "'rectangle': [41, 0, 1, 2]}], " PEOPLE
                                 "'speed': 1.33, 'agents': [{'position': [1, 1], 'heading': 0}]}]}",
                seed),
            60);
        print_message("%.1f s\n", seconds);
        assert_between(seconds, 26, 34);
    }
}

TEST(rimea_6_twenty_people_round_a_corner_and_cross_no_wall)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        mf_world *world = scene_of(
            IN_METERS(12, 12) "'seed': %d, 'exits': [{'name': 'e', 'rectangle': [10, 0, 2, 0.5]}], "
                              "'obstacles': [{'rectangle': [0, 0, 10, 10]}], " PEOPLE
                              "'count': 20, 'area': [0, 10, 6, 2]}]}",
            seed);
        for (int tick = 0; tick < 900; tick++) {
            run_ticks(world, 1);
            for (uint32_t i = read_crowd(world); i-- > 0;)
                assert_true(hypot(fmax((double)crowd[i].position[0] - 10, 0),
                                  fmax((double)crowd[i].position[1] - 10, 0)) > 0.189);
        }
        assert_between(run_until_empty(world, 0), 14, 30);
    }
}

static double empty_the_hall(int seed, const char *exits)
{
    return run_until_empty(
        scene_of(
            IN_METERS(30, 24) "'seed': %d, 'exits': [{'name': 'a', 'rectangle': [7, 0, 1, 0.5]}, "
                              "{'name': 'b', 'rectangle': [22, 0, 1, 0.5]}, {'name': 'c', "
                              "'rectangle': [7, 23.5, 1, 0.5]}, "
                              "{'name': 'd', 'rectangle': [22, 23.5, 1, 0.5]}], 'obstacles': "
                              "[{'rectangle': [0, 0, 7, 2]}, "
                              "{'rectangle': [8, 0, 14, 2]}, {'rectangle': [23, 0, 7, 2]}, "
                              "{'rectangle': [0, 22, 7, 2]}, "
                              "{'rectangle': [8, 22, 14, 2]}, {'rectangle': [23, 22, 7, 2]}], "
                              "'groups': [{'preset': 'pedestrian', "
                              "'count': %d, 'area': [0, 2, 30, 20], 'exits': [%s]}]}",
            seed, 1000 / SEED_DIVISOR, exits),
        600);
}

TEST(rimea_9_closing_two_of_four_exits_about_doubles_the_time)
{
    double four = empty_the_hall(1, "'a', 'b', 'c', 'd'");
    double two = empty_the_hall(1, "'c', 'd'");
    print_message("%.0f s and %.0f s\n", four, two);
    assert_between(two / four, 1.6, 2.4);
}

TEST(opposing_streams_pass_each_other)
{
    for (int seed = 1; seed <= SEEDS; seed++)
        run_until_empty(
            scene_of(
                IN_METERS(30, 4) "'seed': %d, 'exits': [{'name': 'e', 'rectangle': [29, 0, 1, 4]}, "
                                 "{'name': 'w', 'rectangle': [0, 0, 1, 4]}], " PEOPLE
                                 "'count': 50, 'area': [1, 0, 10, 4]}, "
                                 "{'preset': 'pedestrian', 'exits': 'w', 'count': 50, 'area': [19, "
                                 "0, 10, 4]}]}",
                seed),
            90);
}

TEST(waiting_in_a_queue_counts_as_being_blocked)
{
    mf_world *world = scene_of(IN_METERS(
        30, 1) "'exits': [{'name': 'e', 'rectangle': [29, 0, 1, 1]}], " PEOPLE
               "'count': 30, 'area': [0, 0, 8, 1], 'causes': {'blocked': {'distress': 40}}}]}");
    run_ticks(world, 150);
    assert_true(measure(world).emotions[MF_DISTRESS] >= 10);
    mf_world_destroy(world);
}

/* Nobody has more than a few others within a meter, and few walk right behind another. */
static void assert_no_file_or_clump(const mf_world *world)
{
    uint32_t count = read_crowd(world);
    uint32_t in_file = 0;
    for (const mf_agent_state *a = crowd; a < crowd + count; a++) {
        uint32_t near = 0;
        bool follows = false;
        for (const mf_agent_state *b = crowd; b < crowd + count; b++) {
            double distance = distance_in(world, a->position, b->position);
            double bearing = atan2((double)(b->position[1] - a->position[1]),
                                   (double)(b->position[0] - a->position[0])) *
                             180 / M_PI;
            near += a != b && distance < 1;
            follows |= a != b && distance < 1.5 && speed_of(*a) > 0.5 && speed_of(*b) > 0.5 &&
                       angle_between(heading_of(*a), heading_of(*b)) < 20 &&
                       angle_between(heading_of(*a), bearing) < 20;
        }
        assert_between(near, 0, 6);
        in_file += follows;
    }
    assert_between(in_file, 0, count / 10.0);
}

TEST(the_market_strolls_and_then_empties_by_both_gates_and_the_guards_go_back)
{
    for (uint64_t seed = 1; seed <= 20 / SEED_DIVISOR; seed++) {
        mf_world *world = bundled_world("market", seed, NULL);
        mf_agent_state posts[4];
        for (mf_agent_id g = 0; g < 4; g++)
            posts[g] = agent(world, 150 + g);
        for (int second = 0; second < 10; second++) {
            run_ticks(world, 59);
            assert_no_file_or_clump(world);
        }
        run_ticks(world, 130);
        assert_true(distance_in(world, agent(world, 152).position, posts[2].position) > 2);
        run_ticks(world, 2900);

        bool was_afraid[150] = {false};
        uint32_t frightened = 0;
        uint32_t left[2] = {0};
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
            if (e.type == MF_EVENT_EXCITED && e.agent < 150 && !was_afraid[e.agent])
                frightened += was_afraid[e.agent] = true;
            if (e.type == MF_EVENT_EXITED)
                left[e.other]++;
        }
        print_message("%u were frightened, and %u and %u left\n", frightened, left[0], left[1]);
        assert_true(frightened > 120 && left[0] + left[1] >= 0.95 * frightened);
        assert_true(left[0] > 40 && left[1] > 40);
        for (mf_agent_id g = 0; g < 4; g++)
            assert_true(distance_in(world, agent(world, 150 + g).position, posts[g].position) <
                        0.2);
        mf_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doors_pass_about_1_9_persons_a_meter_and_second_and_more_in_fear),
        cmocka_unit_test(a_door_that_takes_one_at_a_time_does_not_jam),
        cmocka_unit_test(speed_falls_with_density_as_in_the_juelich_corridor),
        cmocka_unit_test(rimea_1_a_corridor_of_40_meters_takes_26_to_34_seconds),
        cmocka_unit_test(rimea_6_twenty_people_round_a_corner_and_cross_no_wall),
        cmocka_unit_test(rimea_9_closing_two_of_four_exits_about_doubles_the_time),
        cmocka_unit_test(opposing_streams_pass_each_other),
        cmocka_unit_test(waiting_in_a_queue_counts_as_being_blocked),
        cmocka_unit_test(the_market_strolls_and_then_empties_by_both_gates_and_the_guards_go_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
