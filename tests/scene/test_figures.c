/* The paper's four figures, by the measures in docs/papers.md. Each bundled scene flies for ten
 * seconds with its zone closed; the zone is then put in the flock's way. */
#include "harness/worlds.h"

#include <stdio.h>

#define BIRDS 20
#define SECOND 60
#define SEEDS 30
#define ZONE_RADIUS 100
#define LEAD 220 /* from the middle of the flock to the zone's */

typedef struct passage {
    double top_speed, least_polarization, least_spacing, most_spacing, turn;
    double last_polarization;
    uint32_t most_clusters, ever_excited;
    double recovery_seconds; /* after the last exit */
} passage;

static double course_of(const mf_agent_state birds[BIRDS])
{
    mf_agent_state sum = {0};
    for (int i = 0; i < BIRDS; i++) {
        sum.direction[0] += birds[i].direction[0];
        sum.direction[1] += birds[i].direction[1];
    }
    return heading_of(sum);
}

static void put_zone_ahead(mf_world *world, float center[2])
{
    mf_agent_state birds[BIRDS];
    mf_world_read_agents(world, birds, BIRDS, sizeof *birds);
    double course = course_of(birds) * M_PI / 180;
    double at[] = {LEAD * cos(course), LEAD * sin(course)};
    for (int axis = 0; axis < 2; axis++) {
        double first = (double)birds[0].position[axis];
        at[axis] += first;
        for (int i = 0; i < BIRDS; i++)
            at[axis] +=
                remainder((double)birds[i].position[axis] - first, axis ? 600 : 800) / BIRDS;
        center[axis] = (float)at[axis];
    }
    assert_ok(mf_world_set_setting(world, "zones.zone.position", at, 2, &fault));
}

/* Steps once, and returns whether any bird is where the zone is. */
static bool step(mf_world *world, const float center[2], mf_agent_state birds[BIRDS])
{
    run_ticks(world, 1);
    mf_world_read_agents(world, birds, BIRDS, sizeof *birds);
    bool inside = false;
    for (int i = 0; i < BIRDS; i++)
        inside = inside || distance_in(world, birds[i].position, center) < ZONE_RADIUS;
    return inside;
}

static double time_recovery(mf_world *world, double spacing)
{
    set_value(world, "zones.zone.open", 0);
    for (int tick = SECOND; tick <= 60 * SECOND; tick += 6) {
        mf_metrics m = measure(world);
        if (m.polarization >= 0.9 && m.clusters == 1 && fabs(m.mean_speed - 120) < 1 &&
            m.nearest_distance > 0.75 * spacing && m.nearest_distance < 1.25 * spacing)
            return (double)tick / SECOND;
        run_ticks(world, 6);
    }
    return (double)INFINITY;
}

static passage fly_through(mf_world *world, bool with_zone)
{
    set_value(world, "zones.zone.open", 0);
    run_ticks(world, 10 * SECOND);
    float center[2];
    put_zone_ahead(world, center);
    set_value(world, "zones.zone.open", with_zone);

    mf_agent_state birds[BIRDS];
    for (int tick = 0; tick < 5 * SECOND && !step(world, center, birds);)
        tick++;
    double spacing = measure(world).nearest_distance;
    double course = course_of(birds);
    bool excited[BIRDS] = {false};
    passage p = {.least_polarization = 1, .least_spacing = 1};
    for (int quiet = 0, tick = 0; quiet < SECOND && tick < 30 * SECOND; tick++) {
        for (int i = 0; i < BIRDS; i++) {
            p.ever_excited += birds[i].emotion != MF_NATURE && !excited[birds[i].id];
            excited[birds[i].id] |= birds[i].emotion != MF_NATURE;
        }
        quiet = step(world, center, birds) ? 0 : quiet + 1;
        mf_metrics m = measure(world);
        p.top_speed = fmax(p.top_speed, m.mean_speed);
        p.least_polarization = fmin(p.least_polarization, m.polarization);
        p.last_polarization = m.polarization;
        p.least_spacing = fmin(p.least_spacing, m.nearest_distance / spacing);
        p.most_spacing = fmax(p.most_spacing, m.nearest_distance / spacing);
        p.turn = fmax(p.turn, angle_between(course, course_of(birds)));
        p.most_clusters = m.clusters > p.most_clusters ? m.clusters : p.most_clusters;
    }
    p.recovery_seconds = time_recovery(world, spacing);
    return p;
}

static void check_figure(const char *name, bool (*holds)(passage), double recovery_seconds)
{
    mf_scene *scene = NULL;
    assert_ok(mf_scene_read(name, &scene, &fault));
    int held[2] = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        char text[12];
        (void)snprintf(text, sizeof text, "%d", seed);
        assert_ok(mf_scene_set(scene, "seed", text, &fault));
        for (int with_zone = 0; with_zone < 2; with_zone++) {
            mf_world *world = NULL;
            assert_ok(build_world(scene, &world));
            passage p = fly_through(world, with_zone);
            held[with_zone] += holds(p) && (!with_zone || p.recovery_seconds <= recovery_seconds);
            mf_world_destroy(world);
        }
    }
    mf_scene_destroy(scene);
    print_message("%s holds on %d of %d seeds, and on %d without the zone\n", name, held[1], SEEDS,
                  held[0]);
    assert_in_range(held[1], 24, SEEDS);
    assert_int_equal(held[0], 0);
}

static bool keeps_rank(passage p)
{
    return p.least_polarization >= 0.9 && p.most_clusters == 1;
}

static bool is_joyful(passage p)
{
    return p.top_speed >= 1.5 * 120 && keeps_rank(p);
}

static bool is_distressed(passage p)
{
    return p.least_spacing <= 0.75 && keeps_rank(p);
}

static bool is_frightened(passage p)
{
    return p.turn >= 90 && p.ever_excited < BIRDS / 2 && p.last_polarization >= 0.8;
}

static bool is_angry(passage p)
{
    return p.most_spacing >= 1.75;
}

TEST(in_joy_the_flock_speeds_up_and_keeps_rank)
{
    check_figure("joy", is_joyful, 2);
}

TEST(in_distress_it_huddles_and_keeps_rank)
{
    check_figure("distress", is_distressed, 2);
}

TEST(in_fear_few_are_excited_and_all_turn)
{
    check_figure("fear", is_frightened, 30);
}

TEST(in_anger_the_rank_breaks_up)
{
    check_figure("anger", is_angry, 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_joy_the_flock_speeds_up_and_keeps_rank),
        cmocka_unit_test(in_distress_it_huddles_and_keeps_rank),
        cmocka_unit_test(in_fear_few_are_excited_and_all_turn),
        cmocka_unit_test(in_anger_the_rank_breaks_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
