/* The grid and the neighbor loop against a search of all pairs. Agents stand still, so that what
 * they sensed in a step can be checked after it. */
#include "harness/worlds.h"
#include "world/world.h"

typedef struct seen {
    uint32_t count, mates;
    mf_vec2 offsets;
} seen;

static seen search_all_pairs(const mf_world *world, uint32_t me)
{
    const mf_bodies *b = &world->crowd->agents.bodies;
    const mf_group_def *group = &world->groups->items[mf_archetype_group(b->archetype[me])].def;
    float cone = world->groups->steering_params[b->archetype[me] & MF_ARCHETYPE_INDEX].view_cone;
    seen found = {0};
    for (uint32_t other = 0; other < world->crowd->count; other++) {
        mf_vec2 to = mf_offset(mf_extent_of(world), (mf_vec2){b->position.x[me], b->position.y[me]},
                               (mf_vec2){b->position.x[other], b->position.y[other]});
        float squared = mf_length_squared(to);
        float ahead = to.x * b->heading.x[me] + to.y * b->heading.y[me];
        if (other == me || squared >= group->view_radius * group->view_radius ||
            ahead * fabsf(ahead) < cone * squared)
            continue;
        found.count++;
        if (mf_archetype_group(b->archetype[other]) == mf_archetype_group(b->archetype[me])) {
            found.mates++;
            found.offsets = (mf_vec2){found.offsets.x + to.x, found.offsets.y + to.y};
        }
    }
    return found;
}

/* The same count, and the same sum of offsets to the last bit, is the same set. */
static uint64_t compare_with_all_pairs(mf_world *world)
{
    run_ticks(world, 1);
    const mf_crowd *crowd = world->crowd;
    uint64_t total = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        seen wanted = search_all_pairs(world, i);
        float view = world->groups->items[mf_archetype_group(crowd->agents.bodies.archetype[i])]
                         .def.view_radius;
        float scale = 1 / (float)mf_max_u32(wanted.mates, 1) / view;
        assert_int_equal(crowd->sums.seen[i], wanted.count);
        assert_near(crowd->sums.center.x[i], wanted.offsets.x * scale, 0);
        assert_near(crowd->sums.center.y[i], wanted.offsets.y * scale, 0);
        total += wanted.count;
    }
    mf_world_destroy(world);
    return total;
}

static mf_group_def standing_group(float view_radius, float view_angle)
{
    mf_group_def group = idle_group();
    group.speed = 0;
    group.view_radius = view_radius;
    group.view_angle = view_angle;
    return group;
}

static mf_world_def random_world(rng *d, float low, float high)
{
    mf_world_def def = default_world();
    def.seed = roll(d, 1000);
    def.size[0] = roll_between(d, low, high);
    def.size[1] = roll_between(d, low, high);
    def.edges = roll(d, 3) ? MF_EDGES_WRAP : MF_EDGES_WALLS;
    do
        def.isa = (mf_isa)roll(d, MF_ISA_NEON + 1);
    while (!mf_isa_available(def.isa));
    return def;
}

TEST(random_worlds_of_any_shape)
{
    rng d = {1};
    uint64_t total = 0;
    for (int trial = 0; trial < 150; trial++) {
        mf_world_def def = random_world(&d, 20, trial % 3 ? 1200 : 200);
        mf_world *world = world_with(def, standing_group(roll_between(&d, 5, 120), 270));
        uint32_t groups = 1 + roll(&d, 3);
        for (uint32_t g = 1; g < groups; g++) {
            mf_group_def group = standing_group(roll_between(&d, 5, 120), roll_between(&d, 0, 360));
            assert_ok(mf_group_add(world, &group, NULL, &fault));
        }
        for (uint32_t g = 0; g < groups; g++)
            scatter(world, g, (int32_t)roll(&d, 150));
        total += compare_with_all_pairs(world);
    }
    assert_true(total > 100000);
}

TEST(agents_on_cell_borders_and_world_edges)
{
    rng d = {2};
    for (int trial = 0; trial < 40; trial++) {
        mf_world_def def = random_world(&d, 160, 420);
        if (trial % 2)
            def.size[0] = def.size[1] = 300;
        mf_world *world = world_with(def, standing_group(50, 360));
        mf_grid grid;
        mf_grid_lay_out(&grid, (mf_extent){def.size[0], def.size[1], true}, 50, 300);
        for (int n = 0; n < 300; n++) {
            float x = (float)roll(&d, grid.columns.cells + 1) / grid.columns.cells_per_unit;
            float y = (float)roll(&d, grid.rows.cells + 1) / grid.rows.cells_per_unit;
            x = nextafterf(x, x + (float)roll(&d, 3) - 1) + (roll(&d, 4) ? 0 : 49.99999F);
            y = nextafterf(y, y + (float)roll(&d, 3) - 1) + (roll(&d, 4) ? 0 : 49.99999F);
            place(world, 0, mf_clamp(x, 0, def.size[0]), mf_clamp(y, 0, def.size[1]), 0);
        }
        assert_true(compare_with_all_pairs(world) > 1000);
    }
}

TEST(clumps_in_a_huge_world)
{
    rng d = {3};
    for (int trial = 0; trial < 30; trial++) {
        mf_world_def def = random_world(&d, 5000, MF_MAX_WORLD_SIDE);
        if (trial % 5 == 0)
            def.size[trial % 2] = 200;
        mf_world *world = world_with(def, standing_group(roll_between(&d, 20, 60), 270));
        for (uint32_t clump = 0; clump < 6; clump++) {
            mf_spawn_def spawn = default_spawn();
            spawn.count = 50;
            for (uint32_t axis = 0; axis < 2; axis++) {
                float room = def.size[axis] - 100;
                spawn.area[axis] =
                    clump < 4 ? room * (float)(clump >> axis & 1) : roll_between(&d, 0, room);
                spawn.area[2 + axis] = 100;
            }
            assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
        }
        assert_true(compare_with_all_pairs(world) > 500);
    }
}

TEST(a_crowd_of_several_chunks)
{
    mf_world_def def = default_world();
    def.size[0] = def.size[1] = 1300;
    def.threads = 3;
    mf_world *world = world_with(def, standing_group(50, 270));
    scatter(world, 0, 4200);
    assert_true(compare_with_all_pairs(world) > 40000);
}

/* Takes the nearest in view one by one, the lowest id on a tie, and sums their offsets. */
static seen search_nearest(const mf_world *world, uint32_t me, uint32_t most)
{
    const mf_bodies *b = &world->crowd->agents.bodies;
    const mf_steering_params *steering =
        &world->groups->steering_params[b->archetype[me] & MF_ARCHETYPE_INDEX];
    seen found = {0};
    double last = -1;
    for (; found.count < most; found.count++) {
        double best = (double)INFINITY;
        mf_vec2 best_offset = {0, 0};
        for (uint32_t other = 0; other < world->crowd->count; other++) {
            mf_vec2 to =
                mf_offset(mf_extent_of(world), (mf_vec2){b->position.x[me], b->position.y[me]},
                          (mf_vec2){b->position.x[other], b->position.y[other]});
            float squared = mf_length_squared(to);
            float ahead = to.x * b->heading.x[me] + to.y * b->heading.y[me];
            double order = 1000 * (double)squared + b->id[other]; /* positions are whole numbers */
            if (other != me && squared < steering->view_radius * steering->view_radius &&
                ahead * fabsf(ahead) >= steering->view_cone * squared && order > last &&
                order < best) {
                best = order;
                best_offset = to;
            }
        }
        if (isinf(best))
            break;
        last = best;
        found.offsets = (mf_vec2){found.offsets.x + best_offset.x, found.offsets.y + best_offset.y};
    }
    return found;
}

TEST(max_neighbors_keeps_the_nearest_with_ties_by_id)
{
    rng d = {4};
    for (int trial = 0; trial < 40; trial++) {
        mf_world_def def = random_world(&d, 1, 1);
        def.size[0] = def.size[1] = (float)(10 + roll(&d, trial % 2 ? 30 : 300));
        mf_group_def group = standing_group(roll_between(&d, 5, 60), roll_between(&d, 10, 400));
        group.view_angle = fminf(group.view_angle, 360);
        group.max_neighbors = 1 + (int32_t)roll(&d, 9);
        mf_world *world = world_with(def, group);
        for (int n = 0; n < 150; n++) {
            float x = (float)roll(&d, (uint32_t)def.size[0]);
            float y = (float)roll(&d, (uint32_t)def.size[1]);
            place(world, 0, x, y, roll_between(&d, 0, 360));
        }
        run_ticks(world, 1);
        for (uint32_t i = 0; i < 150; i++) {
            seen wanted = search_nearest(world, i, (uint32_t)group.max_neighbors);
            float scale = 1 / (float)mf_max_u32(wanted.count, 1) / group.view_radius;
            assert_int_equal(world->crowd->sums.seen[i], wanted.count);
            assert_near(world->crowd->sums.center.x[i], wanted.offsets.x * scale, 0);
            assert_near(world->crowd->sums.center.y[i], wanted.offsets.y * scale, 0);
        }
        mf_world_destroy(world);
    }
}

TEST(the_view_angle_is_the_whole_angle)
{
    const float angles[] = {MF_VIEW_NARROW, MF_VIEW_LIMITED, MF_VIEW_WIDE, 360};
    for (size_t a = 0; a < MF_COUNT_OF(angles); a++) {
        for (int bearing = -178; bearing < 180; bearing += 4) {
            mf_world *world = world_with(default_world(), standing_group(75, angles[a]));
            mf_vec2 delta = mf_direction((float)(30 + bearing));
            place(world, 0, 400, 300, 30);
            place(world, 0, 400 + 60 * delta.x, 300 + 60 * delta.y, 0);
            run_ticks(world, 1);
            if ((float)abs(bearing) != angles[a] / 2)
                assert_int_equal(agent(world, 0).neighbors, (float)abs(bearing) < angles[a] / 2);
            mf_world_destroy(world);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_worlds_of_any_shape),
        cmocka_unit_test(agents_on_cell_borders_and_world_edges),
        cmocka_unit_test(clumps_in_a_huge_world),
        cmocka_unit_test(a_crowd_of_several_chunks),
        cmocka_unit_test(max_neighbors_keeps_the_nearest_with_ties_by_id),
        cmocka_unit_test(the_view_angle_is_the_whole_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
