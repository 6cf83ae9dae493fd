/* Blends the flock rules, wander and flight into a turn, and brings the speed to the manner's. */
#include "kernels/lanes.h"
#include "moodflock/insight.h"

/* No rule may dominate: separation is capped at what two neighbors at half its radius give. */
#define MAX_AWAY 3.0F

/* The pull of flight, in radians a second. */
#define FLIGHT_PULL 60.0F

/* Keeps squares of vectors finite, and clear of denormals. */
#define LARGE 1e6F
#define SMALL 1e-12F

/* Speeds that differ by less are equal, so a speed that falls toward 0 reaches it. */
#define SPEED_GRAIN 1e-4F

/* From -1 to 1, by agent and key. */
MF_ALWAYS_INLINE floats noise(words id, uint32_t key)
{
    words bits = id * 0x9e3779b9U + key;
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return signed_value(bits ^ (bits >> 16)) * 0x1p-31F;
}

MF_ALWAYS_INLINE points add_scaled(points sum, points p, floats factor)
{
    return (points){sum.x + p.x * factor, sum.y + p.y * factor};
}

MF_ALWAYS_INLINE points separation_pull(const mf_senses *senses, lane_manners manners,
                                        uint32_t first)
{
    points away = load_points(senses->away, first);
    away = (points){clamp(away.x, all(LARGE)), clamp(away.y, all(LARGE))};
    floats cap = MAX_AWAY / maximum(square_root(dot(away, away)), all(MAX_AWAY));
    return scale(away, cap * MANNER(manners, separation));
}

MF_ALWAYS_INLINE points flock_pull(const mf_senses *senses, lane_manners manners, uint32_t first)
{
    points pull = separation_pull(senses, manners, first);
    pull = add_scaled(pull, load_points(senses->heading, first), MANNER(manners, alignment));
    return add_scaled(pull, load_points(senses->center, first), MANNER(manners, cohesion));
}

/* A sideways pull that drifts smoothly. Bodies that touch also jostle, which parts two agents
 * at one point, who otherwise feel just the same forces. */
MF_ALWAYS_INLINE floats random_pull(const mf_steer_job *job, lane_manners manners, uint32_t first)
{
    words id = load_words(job->bodies.id + first);
    floats before = noise(id, job->wander_keys[0]);
    floats drift = before + (noise(id, job->wander_keys[1]) - before) * job->wander_blend;
    truths touches = has_bits(load_words(job->senses.touching + first), UINT32_MAX);
    floats jostle = only_if(touches, noise(id, job->jostle_key) * MANNER(manners, separation));
    return drift * MANNER(manners, wander) + jostle;
}

/* Those who align with their mates take up the direction of any they see flee.
 * Returns who is in flight. */
MF_ALWAYS_INLINE truths update_flight(const mf_steer_job *job, lane_manners manners, uint32_t first)
{
    const mf_flights *flights = &job->flights;
    floats left = load(flights->seconds_left + first);
    if (job->senses.alarm.x) {
        points alarm = load_points(job->senses.alarm, first);
        floats squared = dot(alarm, alarm);
        truths follows =
            unless(both(less(all(SMALL), squared), less(all(0), MANNER(manners, alignment))),
                   has_bits(load_words(job->bodies.kind + first), MF_KIND_FLEEING));
        points direction = scale(alarm, 1.0F / square_root(maximum(squared, all(SMALL))));
        store_points(flights->direction, first,
                     choose_points(follows, direction, load_points(flights->direction, first)));
        left = choose(follows, all(MF_FLIGHT_SECONDS), left);
    }
    floats after = left - job->seconds;
    store(flights->seconds_left + first, only_if(less(all(0.5F * job->seconds), after), after));
    return less(all(0), left);
}

MF_ALWAYS_INLINE floats next_speed(floats speed, lane_manners manners)
{
    /* An agent far above its normal speed, as after that was lowered, brakes in proportion. */
    floats normal = maximum(MANNER(manners, normal_speed), 0.25F * speed);
    floats step = normal * MANNER(manners, acceleration);
    floats wanted = MANNER(manners, speed);
    return choose(at_most(absolute(wanted - speed), step + SPEED_GRAIN), wanted,
                  speed + clamp(wanted - speed, step));
}

void MF_KERNEL(mf_steer)(const mf_steer_job *job, mf_range agents)
{
    for (uint32_t first = agents.begin; first < agents.end; first += MF_LANES) {
        lane_manners manners = manners_of(job->manners, job->bodies.kind + first);
        points heading = load_points(job->bodies.heading, first);
        points pull = flock_pull(&job->senses, manners, first);
        floats sideways = cross(heading, pull) + random_pull(job, manners, first);
        floats strength = square_root(dot(pull, pull));
        floats limit = MANNER(manners, calm_turn);

        if (job->flights.seconds_left) {
            truths flees = update_flight(job, manners, first);
            points flight = load_points(job->flights.direction, first);

            /* A way out that lies behind needs the hardest turn, though it is little to the side.
             */
            floats side = cross(heading, flight);
            floats full = choose(less(side, all(0)), all(-1), all(1));
            side = choose(less(dot(heading, flight), all(0)), full, side);
            sideways = choose(flees, sideways + FLIGHT_PULL * side, sideways);
            strength = choose(flees, strength + FLIGHT_PULL, strength);
            limit = choose(flees, MANNER(manners, sharp_turn), limit);
        }

        /* An implicit step: it never turns past the pull, however long the tick. */
        floats turn = sideways * job->seconds / (1.0F + strength * job->seconds);
        store(job->turn + first, clamp(turn, limit));
        store(job->bodies.speed + first, next_speed(load(job->bodies.speed + first), manners));
    }
}

#if MF_LANES == 1
void mf_take_rules_apart(const mf_steer_job *job, uint32_t agent, float pulls[][2])
{
    lane_manners manners = manners_of(job->manners, job->bodies.kind + agent);
    points heading = load_points(job->bodies.heading, agent);
    bool flees = job->flights.seconds_left && job->flights.seconds_left[agent] > 0;
    const points parts[] = {
        [MF_PULL_SEPARATION] = separation_pull(&job->senses, manners, agent),
        [MF_PULL_ALIGNMENT] =
            scale(load_points(job->senses.heading, agent), MANNER(manners, alignment)),
        [MF_PULL_COHESION] =
            scale(load_points(job->senses.center, agent), MANNER(manners, cohesion)),
        [MF_PULL_WANDER] = scale((points){-heading.y, heading.x}, random_pull(job, manners, agent)),
        [MF_PULL_FLIGHT] =
            flees ? scale(load_points(job->flights.direction, agent), FLIGHT_PULL) : (points){0, 0},
    };
    memcpy(pulls, parts, sizeof parts);
}
#endif
