/* Where the frightened go, and how fast fear spreads. */
#include "harness/roles.h"

#include <stdio.h>

TEST(a_fright_shows_through_a_score_that_is_held_at_the_top)
{
    const char *const held[] = {"joy", "anger"};
    for (size_t h = 0; h < 2; h++) {
        mf_world *world = scene_of(
            MOODY "'groups': [{'count': 1}], 'zones': [{'radius': 2000, 'adds': {'%s': 50}}], "
                  "'script': [{'tick': 601, 'stimulus': {'radius': 2000, 'falloff': 0}}]}",
            held[h]);
        run_ticks(world, 601);
        for (int tick = 0; tick < 60; tick++) {
            assert_int_equal(agent(world, 0).emotion, MF_FEAR);
            assert_int_equal(agent(world, 0).cause, MF_CAUSE_STIMULUS);
            run_ticks(world, 1);
        }
        run_ticks(world, 120);
        assert_int_equal(agent(world, 0).emotion, h ? MF_ANGER : MF_JOY);
        mf_world_destroy(world);
    }
}

TEST(all_leave_a_burning_house_by_its_door)
{
    const char *const fires[] = {"'adds': {'fear': 300}", "'emotion': 'fear'"};
    for (int run = 0; run < 10; run++) {
        mf_world *world = scene_of(
            MOODY "'seed': %d, 'groups': [{'count': 20, 'area': [320, 270, 200, 160], 'solid': "
                  "true, 'speed': 60, 'task': {'kind': 'stand'}}], 'zones': [{'position': [420, "
                  "350], 'radius': 160, %s}], 'obstacles': [{'wall': [[540, 300], [540, 250], "
                  "[300, 250], [300, 450], [540, 450], [540, 330]]}]}",
            run, fires[run % 2]);
        run_watched(world, 900);
        for (mf_agent_id id = 0; id < 20; id++)
            assert_between(agent(world, id).position[0], 540, 1000);
        mf_world_destroy(world);
    }
}

TEST(the_frightened_keep_away_until_they_are_calm)
{
    const char *const aims[] = {"'goal': {'position': [800, 400]}",
                                "'task': {'kind': 'patrol', 'points': [[800, 400], [400, 400]]}",
                                "'rules': {'wander': 9}"};
    for (size_t a = 0; a < 3; a++) {
        mf_world *world = scene_of(
            MOODY
            "'groups': [{'count': 1, 'position': [450, 400], 'heading': 0, 'speed': 40, %s}], "
            "'script': [{'tick': 1, 'stimulus': {'position': [500, 400], 'falloff': 0}}]}",
            aims[a]);
        run_ticks(world, 60);
        double farthest = 0;
        while (agent(world, 0).emotion == MF_FEAR) {
            farthest = fmax(farthest, distance_to(world, 0, 500, 400));
            assert_between(distance_to(world, 0, 500, 400), farthest - 10, 1000);
            run_ticks(world, 1);
        }
        assert_between(mf_world_tick(world), 300, 400);
        run_ticks(world, 600);
        assert_true(a != 0 || agent(world, 0).position[0] > 500);
        mf_world_destroy(world);
    }
}

TEST(an_own_goal_outlasts_a_flight_to_a_refuge)
{
    mf_world *world = scene_of(
        MOODY "'groups': [{'refuge': {'agent': 1}, 'agents': [{'position': [400, 400], 'goal': "
              "{'position': [900, 400]}}]}, {'count': 1, 'position': [300, 100], 'speed': 0}], "
              "'script': [{'tick': 9, 'stimulus': {'position': [480, 400], 'falloff': 0}}]}");
    run_ticks(world, 300);
    assert_between(distance_between(world, 0, 1), 0, 40);
    run_ticks(world, 600);
    assert_between(distance_to(world, 0, 900, 400), 0, 40);
    mf_world_destroy(world);
}

TEST(a_wounded_soldier_runs_from_the_foes_that_it_sees)
{
    const char *const foes[] = {"'attitudes': {'red': -1}",
                                "'causes': {'feared': 'red', 'threat': {'fear': 5}}"};
    for (size_t f = 0; f < 2; f++) {
        mf_world *world = scene_of(
            MOODY
            "'groups': [{'count': 1, 'position': [500, 400], 'heading': 0, 'solid': true, 'speed': "
            "60, 'task': {'kind': 'stand'}, %s}, {'name': 'red', 'count': 1, 'position': [540, "
            "400], 'speed': 0}], 'script': [{'tick': 30, 'feel': 0, 'scores': {'fear': 100}}]}",
            foes[f]);
        run_ticks(world, 150);
        assert_between(agent(world, 0).position[0], 0, 460);
        mf_world_destroy(world);
    }
}

/* The town has a gate in its west wall and one in its east, and the blast is toward the east. */
TEST(a_town_empties_by_the_gates_and_nobody_passes_the_blast)
{
    uint32_t frightened = 0;
    uint32_t out = 0;
    double least_share = 1;
    for (int seed = 0; seed < 20 / SEED_DIVISOR; seed++) {
        float x = 500 + 40 * (float)(seed % 5);
        mf_world *world = scene_of(
            MOODY
            "'seed': %d, 'groups': [{'count': 150, 'area': [210, 160, 580, 480], 'solid': true, "
            "'speed': 60, 'task': {'kind': 'stand'}, 'temperament': {'half_life': 15}, 'refuge': "
            "[[60, 400], [940, 400]]}], 'obstacles': [{'wall': [[200, 385], [200, 150], [800, "
            "150], [800, 385]]}, {'wall': [[200, 415], [200, 650], [800, 650], [800, 415]]}, "
            "{'rectangle': [280, 220, 120, 100]}, {'rectangle': [280, 480, 120, 100]}, "
            "{'rectangle': [460, 220, 120, 100]}, {'rectangle': [460, 480, 120, 100]}, "
            "{'rectangle': [640, 220, 100, 100]}, {'rectangle': [640, 480, 100, 100]}], 'script': "
            "[{'tick': 30, 'stimulus': {'position': [%g, 400], 'radius': 700, 'falloff': 0.2}}]}",
            seed, (double)x);
        run_ticks(world, 30);
        double start[150];
        for (mf_agent_id id = 0; id < 150; id++)
            start[id] = distance_to(world, id, x, 400);
        for (int tick = 0; tick < 1200; tick += 10) {
            run_ticks(world, 10);
            for (mf_agent_id id = 0; id < 150; id++)
                least_share = fmin(least_share, (distance_to(world, id, x, 400) + 10) / start[id]);
        }
        for (mf_agent_id id = 0; id < 150; id++, frightened++)
            out += fabsf(agent(world, id).position[0] - 500) > 300;
        mf_world_destroy(world);
    }
    printf("%u of %u got out, and none came nearer than %.2f of its first distance\n", out,
           frightened, least_share);
    assert_between(out, 0.95 * frightened, frightened);
    assert_between(least_share, 0.45, 1);
}

TEST(fear_runs_through_an_army_at_about_running_speed)
{
    mf_world *world = scene_of(
        MOODY "'groups': [{'count': 250, 'area': [200, 350, 600, 100], 'heading': 180, 'solid': "
              "true, 'speed': 60, 'task': {'kind': 'stand'}}], 'script': [{'tick': 10, 'stimulus': "
              "{'position': [200, 400], 'radius': 40, 'falloff': 0}}]}");
    run_ticks(world, 10 + 36);
    assert_between(count_state(world, MF_STATE_FLEE), 1, 70);
    double front = 0;
    for (int tick = 36; tick < 180; tick++) {
        run_ticks(world, 1);
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);)
            front = e.type == MF_EVENT_EXCITED ? fmax(front, (double)e.position[0]) : front;
    }
    printf("the wave goes at %.0f, and the soldiers at 60\n", (front - 240) / 3);
    assert_between((front - 240) / 3, 45, 150);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fright_shows_through_a_score_that_is_held_at_the_top),
        cmocka_unit_test(all_leave_a_burning_house_by_its_door),
        cmocka_unit_test(the_frightened_keep_away_until_they_are_calm),
        cmocka_unit_test(an_own_goal_outlasts_a_flight_to_a_refuge),
        cmocka_unit_test(a_wounded_soldier_runs_from_the_foes_that_it_sees),
        cmocka_unit_test(a_town_empties_by_the_gates_and_nobody_passes_the_blast),
        cmocka_unit_test(fear_runs_through_an_army_at_about_running_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
