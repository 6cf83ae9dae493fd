/* The navigation mesh against brute force, on random levels. MOODFLOCK_FULL=1 tries many more. */
#include "base/world.h"
#include "geometry/shape_query.h"
#include "harness/host.h"
#include "harness/random_levels.h"

#define MAX_POINTS 512

static const float radii[] = {2.5F, 6, 11};

static uint32_t level_count(void)
{
    return getenv("MOODFLOCK_FULL") ? 1500 : 40 / SEED_DIVISOR;
}

/* Returns false if the body fits nowhere. */
static bool random_query(mf_world *world, rng *r, float radius, mf_route_def *def)
{
    *def = (mf_route_def){sizeof *def, .radius = radius};
    float ends[2][2];
    for (int i = 0; i < 2; i++) {
        for (int tries = 0; tries == 0 || (tries < 20 && ends[i][0] != def->from[0]); tries++) {
            def->from[0] = roll_between(r, 0, LEVEL_WIDTH);
            def->from[1] = roll_between(r, 0, LEVEL_HEIGHT);
            if (mf_world_nearest_free_place(world, def, ends[i], &fault) != MF_OK)
                return false;
        }
    }
    memcpy(def->from, ends[0], sizeof ends[0]);
    memcpy(def->to, ends[1], sizeof ends[1]);
    return true;
}

static mf_vec2d point_at(const float *points, size_t index)
{
    return mf_vec2d_of(points[2 * index], points[2 * index + 1]);
}

typedef struct tally {
    uint32_t reachable, unreachable;
    double tightest; /* the least clearance of any leg, in radii */
} tally;

static void check_query(mf_world *world, const outlines *o, const mf_route_def *def, tally *t)
{
    double radius = (double)def->radius;
    mf_vec2d from = point_at(def->from, 0);
    mf_vec2d to = point_at(def->to, 0);
    bool can_reach = false;
    mf_route route;
    float points[2 * MAX_POINTS];
    assert_ok(mf_world_can_reach(world, def, &can_reach, &fault));
    assert_ok(mf_world_find_route(world, def, &route, sizeof route, points, MAX_POINTS, &fault));
    assert_int_equal(route.reaches, can_reach);

    /* Only a gap within rounding of the body's width may go either way. */
    assert_int_equal(are_connected(o, radius + (can_reach ? -0.001 : 0.001), from, to), can_reach);
    t->reachable += can_reach;
    t->unreachable += !can_reach;
    assert_in_range(route.point_count, 2, MAX_POINTS);
    for (uint32_t i = 1; i < route.point_count; i++)
        t->tightest = fmin(t->tightest,
                           clearance_of(o, point_at(points, i - 1), point_at(points, i)) / radius);
}

TEST(a_place_can_be_reached_exactly_when_brute_force_says_so)
{
    tally t = {.tightest = 1};
    for (uint32_t seed = 0; seed < level_count(); seed++) {
        rng r = {seed};
        mf_world *world = random_level(&r, seed % 2 ? MF_EDGES_WRAP : MF_EDGES_WALLS);
        for (int round = 0; round < 3; round++) {
            outlines *o = outlines_of(world);
            for (size_t n = 0; n < MF_COUNT_OF(radii); n++) {
                mf_route_def def;
                double before = t.tightest;
                t.tightest = 1;
                if (random_query(world, &r, radii[n], &def))
                    check_query(world, o, &def, &t);
                if (t.tightest < 0.85)
                    print_message("seed %u, round %d, radius %zu: %.3f\n", seed, round, n,
                                  t.tightest);
                t.tightest = fmin(before, t.tightest);
            }
            free(o);
            for (int edit = 0; edit < 4; edit++)
                edit_level(world, &r);
            run_ticks(world, 20);
        }
        mf_world_destroy(world);
    }
    print_message("%u reachable, %u not; tightest leg %.3f radii\n", t.reachable, t.unreachable,
                  t.tightest);
    assert_true(t.reachable > level_count() && t.unreachable > level_count());
    assert_between(t.tightest, 0.85, 1);
}

static void hash_triangle(const mf_mesh_triangle *triangle, void *hash)
{
    for (size_t i = 0; i < sizeof *triangle; i++)
        *(uint64_t *)hash = *(uint64_t *)hash * 1000003 + ((const uint8_t *)triangle)[i];
}

static uint64_t mesh_hash(mf_world *world)
{
    uint64_t hash = 0;
    assert_ok(mf_world_visit_mesh(world, 0, hash_triangle, &hash, &fault));
    return hash;
}

TEST(an_edited_mesh_is_the_one_that_a_loaded_world_builds)
{
    for (uint32_t seed = 0; seed < level_count(); seed++) {
        rng r = {seed + 5000};
        mf_world *world = random_level(&r, seed % 2 ? MF_EDGES_WRAP : MF_EDGES_WALLS);
        for (int edit = 0; edit < 12; edit++) {
            (void)mesh_hash(world);
            edit_level(world, &r);
            run_ticks(world, (int)roll(&r, 2));
        }
        record saved = snapshot_of(world);
        mf_world *loaded = NULL;
        assert_ok(mf_world_load(NULL, saved.bytes, saved.size, &loaded, &fault));
        assert_int_equal(mesh_hash(world), mesh_hash(loaded));
        free(saved.bytes);
        mf_world_destroy(world);
        mf_world_destroy(loaded);
    }
}

/* Half share the group's goal, and half have their own. */
static void send_agents(mf_world *world, rng *r)
{
    double goal[] = {roll(r, (uint32_t)LEVEL_WIDTH), 100};
    assert_ok(mf_world_set_setting(world, "groups.group1.goal.position", goal, 2, &fault));
    scatter(world, 0, 16);
    for (mf_agent_id id = 0; id < 8; id++) {
        float x = roll_between(r, 0, LEVEL_WIDTH);
        assert_ok(mf_agent_set_goal(world, id, x, roll_between(r, 0, LEVEL_HEIGHT), 20, &fault));
    }
}

TEST(neither_queries_nor_snapshots_change_a_run)
{
    for (uint32_t seed = 0; seed < level_count() / 2; seed++) {
        rng r[2] = {{seed}, {seed}};
        rng asker = {seed};
        mf_world *worlds[2];
        for (int w = 0; w < 2; w++) {
            worlds[w] = random_level(&r[w], seed % 2 ? MF_EDGES_WRAP : MF_EDGES_WALLS);
            set_value(worlds[w], "world.route_budget", seed % 3 ? 200000 : 2000);
            send_agents(worlds[w], &r[w]);
        }
        for (int round = 0; round < 12; round++) {
            for (int w = 0; w < 2 && round % 3 == 2; w++)
                edit_level(worlds[w], &r[w]);
            mf_route_def def;
            mf_route route;
            if (random_query(worlds[1], &asker, radii[round % 3], &def))
                assert_ok(
                    mf_world_find_route(worlds[1], &def, &route, sizeof route, NULL, 0, &fault));
            record saved = snapshot_of(worlds[1]);
            if (round % 2) {
                mf_world_destroy(worlds[1]);
                assert_ok(mf_world_load(NULL, saved.bytes, saved.size, &worlds[1], &fault));
            } else {
                run_ticks(worlds[1], 5);
                assert_ok(mf_world_restore(worlds[1], saved.bytes, saved.size, &fault));
            }
            free(saved.bytes);
            for (int w = 0; w < 2; w++)
                run_ticks(worlds[w], 9);
            assert_same_worlds(worlds[0], worlds[1]);
        }
        mf_world_destroy(worlds[0]);
        mf_world_destroy(worlds[1]);
    }
}

TEST(every_agent_arrives_or_says_that_it_cannot)
{
    uint32_t lost = 0;
    for (uint32_t seed = 0; seed < level_count(); seed++) {
        rng r = {seed + 9000};
        mf_world *world = random_level(&r, seed % 2 ? MF_EDGES_WRAP : MF_EDGES_WALLS);
        set_value(world, "groups.group1.radius", (double)radii[seed % 3]);
        send_agents(world, &r);
        run_ticks(world, 1500);
        for (mf_agent_id id = 0; id < 16; id++) {
            mf_agent_state a = agent(world, id);
            mf_route_def def = {sizeof def,
                                {a.position[0], a.position[1]},
                                {a.goal[0], a.goal[1]},
                                radii[seed % 3],
                                0};
            bool can_reach = false;
            (void)mf_world_can_reach(world, &def, &can_reach, NULL);
            bool is_lost = a.goal_status != MF_GOAL_ARRIVED &&
                           (can_reach || a.goal_status != MF_GOAL_UNREACHABLE);
            if (is_lost)
                print_message("seed %u: agent %u is at %g, %g\n", seed, id, (double)a.position[0],
                              (double)a.position[1]);
            lost += is_lost;
        }
        mf_world_destroy(world);
    }
    assert_int_equal(lost, 0);
}

TEST(no_free_place_on_a_fine_grid_is_nearer_than_the_nearest)
{
    double worst = 0;
    for (uint32_t seed = 0; seed < level_count(); seed++) {
        rng r = {seed + 20000};
        mf_world *world = random_level(&r, seed % 2 ? MF_EDGES_WRAP : MF_EDGES_WALLS);
        for (int n = 0; n < 6; n++) {
            mf_route_def def = {sizeof def, .radius = radii[n % 3]};
            def.from[0] = roll_between(&r, 0, LEVEL_WIDTH);
            def.from[1] = roll_between(&r, 0, LEVEL_HEIGHT);
            float place[2];
            if (mf_world_nearest_free_place(world, &def, place, &fault) != MF_OK)
                continue;
            mf_query_filter body = {world->obstacles, (double)def.radius, .layer = 1};
            assert_true(mf_is_free(&body, point_at(place, 0)));
            double found = distance_in(world, def.from, place);
            for (int y = -(int)found; y <= (int)found; y++)
                for (int x = -(int)found; x <= (int)found; x++)
                    if (found - hypot(x, y) > worst &&
                        mf_is_free(&body, mf_add(point_at(def.from, 0), (mf_vec2d){x, y})))
                        worst = found - hypot(x, y);
        }
        mf_world_destroy(world);
    }
    assert_between(worst, 0, 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_place_can_be_reached_exactly_when_brute_force_says_so),
        cmocka_unit_test(an_edited_mesh_is_the_one_that_a_loaded_world_builds),
        cmocka_unit_test(neither_queries_nor_snapshots_change_a_run),
        cmocka_unit_test(every_agent_arrives_or_says_that_it_cannot),
        cmocka_unit_test(no_free_place_on_a_fine_grid_is_nearer_than_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
