/* The metrics, by hand and against a search of all pairs. */
#include "harness/worlds.h"

#define MAX_AGENTS 120

TEST(three_birds_by_hand)
{
    mf_world *world = world_with(default_world(), idle_group());
    assert_int_equal(measure(world).clusters, 0);
    assert_near(measure(world).polarization, 0, 0);
    place(world, 0, 797, 100, 0);
    assert_near(measure(world).nearest_distance, 0, 0);
    place(world, 0, 3, 100, 0);
    place(world, 0, 3, 300, 180);
    mf_metrics m = measure(world);
    assert_int_equal(m.agents, 3);
    assert_int_equal(m.clusters, 2);
    assert_int_equal(m.contacts, 1);
    assert_int_equal(m.emotions[MF_NATURE], 3);
    assert_near(m.polarization, 1.0 / 3, 1e-9);
    assert_near(m.mean_speed, 120, 0);
    assert_near(m.nearest_distance, (6 + 6 + 200) / 3.0, 1e-9);
    run_ticks(world, 1);
    assert_near(measure(world).mean_neighbors, 1.0 / 3, 1e-9);
    mf_world_destroy(world);
}

static void relabel(uint32_t *clusters, uint32_t count, uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i < count; i++)
        if (clusters[i] == from)
            clusters[i] = to;
}

static mf_metrics measure_all_pairs(mf_world *world, mf_group_id group, const mf_group_def *defs)
{
    mf_agent_state a[MAX_AGENTS];
    uint32_t clusters[MAX_AGENTS];
    uint32_t count = mf_world_read_agents(world, a, MAX_AGENTS, sizeof *a);
    for (uint32_t i = 0; i < count; i++)
        clusters[i] = i;
    mf_metrics m = {0};
    for (uint32_t i = 0; i < count; i++) {
        double nearest = (double)INFINITY;
        for (uint32_t j = 0; j < count && a[i].group == group; j++) {
            double gap = distance_in(world, a[i].position, a[j].position);
            bool mates = a[j].group == group;
            m.contacts +=
                gap < (double)(defs[group].radius + defs[a[j].group].radius) && (!mates || j < i);
            if (mates && j != i)
                nearest = fmin(nearest, gap);
            if (mates && gap < (double)defs[group].view_radius)
                relabel(clusters, count, clusters[j], clusters[i]);
        }
        m.agents += a[i].group == group;
        m.nearest_distance += isfinite(nearest) ? nearest : 0;
    }
    for (uint32_t i = 0; i < count; i++)
        m.clusters += a[i].group == group && clusters[i] == i;
    return m;
}

TEST(random_worlds_match_all_pairs)
{
    rng d = {1};
    for (uint64_t trial = 0; trial < 60; trial++) {
        mf_world_def def = default_world();
        def.seed = trial;
        def.edges = (mf_edges)(trial % 2);
        def.size[0] = roll_between(&d, 50, 900);
        mf_group_def defs[2] = {default_group(), default_group()};
        defs[1].radius = roll_between(&d, 1, 60);
        defs[1].view_radius = roll_between(&d, 10, 150);
        mf_world *world = world_with(def, defs[0]);
        assert_ok(mf_group_add(world, &defs[1], NULL, &fault));
        scatter(world, 0, 1 + (int32_t)roll(&d, 100));
        scatter(world, 1, 1 + (int32_t)roll(&d, 20));
        mf_metrics got[2];
        assert_ok(mf_world_measure(world, got, 2, sizeof *got, &fault));
        for (mf_group_id g = 0; g < 2; g++) {
            mf_metrics wanted = measure_all_pairs(world, g, defs);
            assert_int_equal(got[g].agents, wanted.agents);
            assert_int_equal(got[g].clusters, wanted.clusters);
            assert_int_equal(got[g].contacts, wanted.contacts);
            assert_near(got[g].nearest_distance, wanted.nearest_distance / wanted.agents, 1e-3);
        }
        mf_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_birds_by_hand),
        cmocka_unit_test(random_worlds_match_all_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
