/* Formations: their shapes, the dealing of slots, and what breaks them. */
#include "harness/roles.h"

#define MEMBERS 12

static const float box[] = {0,   25, 0,   -25, -25, 0, -25, 25, -25, -25, -50, 0,
                            -50, 25, -50, -25, -75, 0, -75, 25, -75, -25, 25,  0};

/* Agent 0 leads to the right, and the others start at random round it. */
static mf_world *squad(mf_formation_shape shape, uint64_t seed, bool solid)
{
    mf_world_def def = walled(6000, 1000);
    def.seed = seed;
    def.score_mode = MF_SCORES_DYNAMIC;
    mf_group_def group = default_group();
    group.solid = solid;
    group.half_life = 1;
    mf_world *world = world_with(def, group);
    mf_formation_def formation;
    mf_formation_def_init(&formation, sizeof formation);
    formation.shape = shape;
    formation.points = box;
    formation.point_count = shape == MF_FORMATION_SLOTS ? MEMBERS : 0;
    mf_task_def task = task_toward(MF_TASK_SEEK, 5900, 500);
    assert_ok(mf_group_set_formation(world, 0, &formation, &fault));
    assert_ok(mf_group_set_task(world, 0, &task, &fault));
    assert_ok(mf_agent_appoint(world, place(world, 0, 400, 500, 0), true, &fault));
    mf_spawn_def spawn = default_spawn();
    spawn.count = MEMBERS;
    memcpy(spawn.area, (const float[]){300, 400, 200, 200}, sizeof spawn.area);
    assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
    return world;
}

/* Where the test itself expects a slot, from a leader who faces right. */
static void slot_of(mf_formation_shape shape, int slot, int count, double at[2])
{
    int rank = slot / 2 + 1;
    double side = slot % 2 ? -1 : 1;
    double arm = (shape == MF_FORMATION_V ? 35 : 90) * M_PI / 180;
    at[0] = -20 * rank * cos(arm);
    at[1] = 20 * rank * sin(arm) * side;
    if (shape == MF_FORMATION_CIRCLE) {
        at[0] = 20 * count / (2 * M_PI) * cos(2 * M_PI * slot / count);
        at[1] = 20 * count / (2 * M_PI) * sin(2 * M_PI * slot / count);
    } else if (shape == MF_FORMATION_COLUMN) {
        at[0] = -20 * (slot + 1);
        at[1] = 0;
    } else if (shape == MF_FORMATION_SLOTS) {
        at[0] = (double)box[2 * (size_t)slot];
        at[1] = (double)box[2 * (size_t)slot + 1];
    }
}

/* The farthest that any slot is from a member. */
static double disorder(mf_world *world, mf_formation_shape shape)
{
    mf_agent_state leader = first_in_role(world, MF_ROLE_LEADER);
    const mf_agent_state *all = everyone(world);
    int count = (int)mf_world_agent_count(world) - 1;
    double facing = atan2(500 - (double)leader.position[1], 5900 - (double)leader.position[0]);
    double worst = 0;
    for (int slot = 0; slot < count; slot++) {
        double at[2];
        slot_of(shape, slot, count, at);
        const float place[] = {
            leader.position[0] + (float)(at[0] * cos(facing) - at[1] * sin(facing)),
            leader.position[1] + (float)(at[0] * sin(facing) + at[1] * cos(facing))};
        double nearest = 1e9;
        for (int i = 0; i <= count; i++)
            nearest = fmin(nearest, distance_in(world, place, all[i].position));
        worst = fmax(worst, nearest);
    }
    return worst;
}

TEST(on_a_straight_course_each_member_stays_within_a_radius_of_its_slot)
{
    double worst = 0;
    for (mf_formation_shape shape = MF_FORMATION_V; shape <= MF_FORMATION_SLOTS; shape++) {
        for (uint64_t seed = 1; seed <= 10 / SEED_DIVISOR; seed++) {
            mf_world *world = squad(shape, seed, seed % 2);
            run_ticks(world, 420);
            for (int tick = 0; tick < 300; tick++) {
                run_ticks(world, 1);
                worst = fmax(worst, disorder(world, shape));
            }
            assert_int_equal(count_state(world, MF_STATE_FORMED), MEMBERS);
            mf_world_destroy(world);
        }
    }
    print_message("at most %.2f from a slot, with a radius of 4\n", worst);
    assert_between(worst, 0, 4);
}

static double side_of(const float *a, const float *b, const float *p)
{
    return (double)((b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]));
}

TEST(the_paths_to_the_slots_do_not_cross)
{
    for (uint64_t seed = 1; seed <= 50; seed++) {
        mf_world *world = squad((mf_formation_shape)(seed % 5), seed, false);
        mf_agent_state from[MEMBERS];
        mf_agent_state to[MEMBERS];
        for (mf_agent_id i = 0; i < MEMBERS; i++)
            from[i] = agent(world, i + 1);
        run_ticks(world, 1);
        for (mf_agent_id i = 0; i < MEMBERS; i++) {
            to[i] = agent(world, i + 1);
            for (mf_agent_id j = 0; j < i; j++)
                assert_false(
                    side_of(from[i].position, to[i].destination, from[j].position) *
                            side_of(from[i].position, to[i].destination, to[j].destination) <
                        0 &&
                    side_of(from[j].position, to[j].destination, from[i].position) *
                            side_of(from[j].position, to[j].destination, to[i].destination) <
                        0);
        }
        mf_world_destroy(world);
    }
}

TEST(it_closes_up_after_the_loss_of_a_member_or_the_leader)
{
    for (mf_formation_shape shape = MF_FORMATION_V; shape <= MF_FORMATION_SLOTS; shape++) {
        mf_world *world = squad(shape, 1, true);
        run_ticks(world, 420);
        static const mf_agent_id lost[] = {3, 7, 0};
        for (size_t i = 0; i < MF_COUNT_OF(lost); i++) {
            assert_ok(mf_agent_remove(world, lost[i], &fault));
            run_watched(world, 240);
            assert_between(disorder(world, shape), 0, 4);
        }
        mf_world_destroy(world);
    }
}

TEST(it_squeezes_through_a_gap_and_past_a_tree_and_forms_again)
{
    for (mf_formation_shape shape = MF_FORMATION_V; shape <= MF_FORMATION_SLOTS; shape++) {
        mf_world *world = squad(shape, 2, true);
        add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){1300, 0, 1400, 483}, 2);
        add_obstacle(world, MF_SHAPE_RECTANGLE, (const float[]){1300, 517, 1400, 1000}, 2);
        add_obstacle(world, MF_SHAPE_CIRCLE, (const float[]){2100, 550}, 1);
        uint32_t squeezed = 0;
        for (int second = 0; second < 22; second++) {
            run_watched(world, 60);
            squeezed += count_state(world, MF_STATE_SQUEEZE);
        }
        assert_true(squeezed > 0 || shape == MF_FORMATION_COLUMN);
        assert_true(agent(world, 0).position[0] > 2500);
        assert_between(disorder(world, shape), 0, 4);
        mf_world_destroy(world);
    }
}

TEST(fear_breaks_it_and_calm_restores_it)
{
    mf_world *world = squad(MF_FORMATION_V, 1, true);
    run_ticks(world, 420);
    stimulate(world, agent(world, 0).position[0] - 40, 500, 150, MF_FEAR);
    run_ticks(world, 80);
    assert_int_equal(count_state(world, MF_STATE_SCATTERED), MEMBERS);
    assert_true(disorder(world, MF_FORMATION_V) > 40);
    run_ticks(world, 700);
    assert_between(disorder(world, MF_FORMATION_V), 0, 4);
    mf_world_destroy(world);
}

TEST(it_comes_to_rest_in_shape_when_its_leader_does)
{
    mf_world *world = squad(MF_FORMATION_CIRCLE, 1, true);
    mf_task_def task = task_toward(MF_TASK_ARRIVE, 900, 500);
    assert_ok(mf_group_set_task(world, 0, &task, &fault));
    run_ticks(world, 700);
    assert_int_equal(count_state(world, MF_STATE_FORMED), MEMBERS);
    assert_near(measure(world).mean_speed, 0, 0);
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_straight_course_each_member_stays_within_a_radius_of_its_slot),
        cmocka_unit_test(the_paths_to_the_slots_do_not_cross),
        cmocka_unit_test(it_closes_up_after_the_loss_of_a_member_or_the_leader),
        cmocka_unit_test(it_squeezes_through_a_gap_and_past_a_tree_and_forms_again),
        cmocka_unit_test(fear_breaks_it_and_calm_restores_it),
        cmocka_unit_test(it_comes_to_rest_in_shape_when_its_leader_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
