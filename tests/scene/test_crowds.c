/* The bundled scenes of solid bodies, by the measures in docs/crowds.md. */
#include "harness/solids.h"

/* Runs until all are done, which they must be within the limit. A shiver is a step that turns back
 * on the one before at more than a tenth of full speed. */
static int ticks_until(const char *what, mf_world *world, bool (*is_done)(mf_agent_state),
                       int limit)
{
    mf_agent_state last[MAX_WATCHED] = {{0}};
    uint32_t count = mf_world_agent_count(world);
    double speed = speed_of(agent(world, 0));
    double shivers = 0;
    int ticks = 0;
    for (uint32_t done = 0; done < count && ticks <= limit; ticks++) {
        if (ticks % 4 == 0)
            run_watched(world, 1);
        else
            run_ticks(world, 1);
        done = 0;
        for (mf_agent_id id = 0; id < count; id++) {
            mf_agent_state now = agent(world, id);
            shivers += (double)(now.velocity[0] * last[id].velocity[0] +
                                now.velocity[1] * last[id].velocity[1]) < -0.01 * speed * speed;
            done += is_done(now);
            last[id] = now;
        }
    }
    print_message("%s: %d ticks, with %.2f%% of steps shivers\n", what, ticks,
                  100 * shivers / ticks / count);
    assert_in_range(ticks, 1, limit);
    assert_between(shivers / ticks / count, 0, 0.01);
    mf_world_destroy(world);
    return ticks;
}

static bool is_past_the_wall(mf_agent_state a)
{
    return a.position[0] > 404;
}

static bool is_out_of_the_corridor(mf_agent_state a)
{
    return a.group == 0 ? a.position[0] > 800 : a.position[0] < 200;
}

static bool has_arrived(mf_agent_state a)
{
    return a.goal_status == MF_GOAL_ARRIVED;
}

static bool is_at_its_goal(mf_agent_state a)
{
    return has_arrived(a) &&
           hypotf(a.position[0] - a.goal[0], a.position[1] - a.goal[1]) <= a.goal_radius;
}

TEST(the_pen_keeps_all_its_sheep_and_none_is_stuck)
{
    mf_world *world = bundled_world("pen", 1, NULL);
    for (int period = 0; period < 3; period++) {
        mf_agent_state start[100];
        double farthest[100] = {0};
        mf_world_read_agents(world, start, 100, sizeof *start);
        for (int tick = 0; tick < 300; tick++) {
            run_watched(world, 1);
            for (int i = 0; i < 100; i++) {
                mf_agent_state now = agent(world, start[i].id);
                assert_between(now.position[0], 154, 646);
                assert_between(now.position[1], 114, 486);
                farthest[i] =
                    fmax(farthest[i], distance_in(world, now.position, start[i].position));
            }
        }
        for (int i = 0; i < 100; i++)
            assert_between(farthest[i], 40, 1000);
    }
    assert_true(mf_world_event_total(world, MF_EVENT_EXCITED) > 20);
    mf_world_destroy(world);
}

TEST(two_hundred_pass_a_door)
{
    ticks_until("door of 24", bundled_world("door", 1, NULL), is_past_the_wall, 1200);
    ticks_until(
        "door of 12",
        bundled_world("door", 1,
                      (const char *[]){"obstacles.upper.wall", "[[400, 0], [400, 294]]",
                                       "obstacles.lower.wall", "[[400, 306], [400, 600]]", NULL}),
        is_past_the_wall, 2500);
}

TEST(the_circle_is_crossed_sooner_than_by_rvo2)
{
    ticks_until("circle", bundled_world("circle", 1, NULL), is_at_its_goal, 3406);
}

TEST(two_crowds_get_through_each_other)
{
    ticks_until("counterflow", bundled_world("counterflow", 1, NULL), is_out_of_the_corridor, 1800);
}

typedef struct maze {
    uint32_t walls, spots;
    float ends[64][4];
    float spot[2 + 64 * 8][2]; /* the start, the goal, and just off each end of each wall */
} maze;

static double side_of(const float a[2], const float b[2], const float p[2])
{
    return (double)((b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]));
}

static bool is_open(const maze *m, const float a[2], const float b[2])
{
    bool open = b[0] > 0 && b[0] < 800 && b[1] > 0 && b[1] < 560;
    for (const float(*wall)[4] = m->ends; open && wall < m->ends + m->walls; wall++)
        open = side_of(a, b, *wall) * side_of(a, b, *wall + 2) > 0 ||
               side_of(*wall, *wall + 2, a) * side_of(*wall, *wall + 2, b) > 0;
    return open;
}

/* The shortest path is computed for a point, so a body's path is longer still. */
static double shortest_way(const mf_world *world, mf_agent_state start)
{
    static maze m;
    m = (maze){mf_world_obstacle_count(world),
               2,
               {{0}},
               {{start.position[0], start.position[1]}, {760, 520}}};
    assert_in_range(m.walls, 1, 64);
    for (uint32_t w = 0; w < m.walls; w++) {
        mf_obstacle_def wall;
        assert_ok(mf_obstacle_get(world, w, &wall, sizeof wall, &fault));
        memcpy(m.ends[w], wall.points, sizeof m.ends[w]);
        for (size_t i = 0; i < 8; i++, m.spots++) {
            m.spot[m.spots][0] = wall.points[i / 4 * 2] + (i & 1 ? 0.01F : -0.01F);
            m.spot[m.spots][1] = wall.points[i / 4 * 2 + 1] + (i & 2 ? 0.01F : -0.01F);
        }
    }
    double length[MF_COUNT_OF(m.spot)] = {0};
    bool done[MF_COUNT_OF(m.spot)] = {false};
    for (uint32_t i = 1; i < m.spots; i++)
        length[i] = 1e9;
    for (uint32_t here = 0, next = 1; here != 1; here = next, next = 1) {
        done[here] = true;
        for (uint32_t i = 0; i < m.spots; i++) {
            if (!done[i] && is_open(&m, m.spot[here], m.spot[i]))
                length[i] =
                    fmin(length[i], length[here] + distance_in(world, m.spot[here], m.spot[i]));
            next = !done[i] && length[i] < length[next] ? i : next;
        }
    }
    return length[1];
}

TEST(the_maze_is_walked_by_nearly_the_shortest_way_alone_and_in_a_crowd)
{
    mf_world *world = bundled_world("maze", 1, (const char *[]){"groups.seekers.count", "1", NULL});
    double shortest = shortest_way(world, agent(world, 0));
    double walked = 0;
    int ticks = 0;
    for (; ticks < 3000 && !has_arrived(agent(world, 0)); ticks++) {
        run_watched(world, 1);
        walked += speed_of(agent(world, 0)) / 60;
    }
    walked += distance_in(world, agent(world, 0).position, agent(world, 0).goal);
    print_message("maze: alone, %.0f for a shortest way of %.0f, in %d ticks\n", walked, shortest,
                  ticks);
    assert_between(shortest, 2000, 5000);
    assert_between(walked / shortest, 1, 1.15);
    mf_world_destroy(world);
    ticks_until("maze", bundled_world("maze", 1, NULL), has_arrived, 3 * ticks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pen_keeps_all_its_sheep_and_none_is_stuck),
        cmocka_unit_test(two_hundred_pass_a_door),
        cmocka_unit_test(the_circle_is_crossed_sooner_than_by_rvo2),
        cmocka_unit_test(two_crowds_get_through_each_other),
        cmocka_unit_test(the_maze_is_walked_by_nearly_the_shortest_way_alone_and_in_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
