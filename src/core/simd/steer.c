/* Blends the flock rules, wander and fleeing into a turn, and moves the speed toward its normal
 * value. */
#include "moodflock/insight.h"
#include "simd/lanes.h"

/* No rule may dominate: separation is capped at what two neighbors at half its radius give. */
#define MAX_SEPARATION 3.0F

/* The strength of fleeing, in radians a second. */
#define FLEE_PULL 60.0F

/* Keeps squares of vectors finite, and clear of denormals. */
#define LARGE 1e6F
#define SMALL 1e-12F

/* Speeds that differ by less are equal, so a speed that falls toward 0 reaches it. */
#define SPEED_GRAIN 1e-4F

MF_ALWAYS_INLINE vec2xN separation_pull(const mf_neighbor_sums *sums, lane_params params,
                                        uint32_t first)
{
    vec2xN away = load_vec2(sums->away, first);
    away = (vec2xN){clamp(away.x, splat(LARGE)), clamp(away.y, splat(LARGE))};
    f32xN cap = MAX_SEPARATION / maximum(square_root(dot(away, away)), splat(MAX_SEPARATION));
    return scale(away, cap * PARAM(params, separation));
}

MF_ALWAYS_INLINE vec2xN flock_pull(const mf_neighbor_sums *sums, lane_params params, uint32_t first)
{
    vec2xN pull = separation_pull(sums, params, first);
    pull = add_scaled(pull, load_vec2(sums->heading, first), PARAM(params, alignment));
    return add_scaled(pull, load_vec2(sums->center, first), PARAM(params, cohesion));
}

/* Wander is a sideways pull that drifts smoothly. Touching bodies also get a jitter, which parts
 * two agents at one point, who would otherwise feel just the same forces. */
MF_ALWAYS_INLINE f32xN random_pull(const mf_steer_job *job, lane_params params, uint32_t first)
{
    u32xN id = load_u32(job->bodies.id + first);
    f32xN before = noise(id, job->wander_keys[0]);
    f32xN drift = before + (noise(id, job->wander_keys[1]) - before) * job->wander_blend;
    mask touches = has_bits(load_u32(job->sums.touching + first), UINT32_MAX);
    f32xN jostle = mask_zero(touches, noise(id, job->jostle_key) * PARAM(params, separation));
    return drift * PARAM(params, wander) + jostle;
}

/* Agents that align with their mates take up the direction of any they see flee. Returns who is
 * fleeing. */
MF_ALWAYS_INLINE mask update_fleeing(const mf_steer_job *job, lane_params params, uint32_t first)
{
    const mf_flee_states *fleeing = &job->fleeing;
    f32xN left = load(fleeing->seconds_left + first);
    if (job->sums.alarm.x) {
        vec2xN alarm = load_vec2(job->sums.alarm, first);
        f32xN squared = dot(alarm, alarm);
        mask follows =
            and_not(mask_and(less(splat(SMALL), squared), less(splat(0), PARAM(params, alignment))),
                    has_bits(load_u32(job->bodies.archetype + first), MF_IS_FLEEING));
        vec2xN direction = scale(alarm, 1.0F / square_root(maximum(squared, splat(SMALL))));
        store_vec2(fleeing->direction, first,
                   select_vec2(follows, direction, load_vec2(fleeing->direction, first)));
        left = select_f32(follows, splat(MF_FLEE_SECONDS), left);
    }
    f32xN after = left - job->seconds;
    store(fleeing->seconds_left + first, mask_zero(less(splat(0.5F * job->seconds), after), after));
    return less(splat(0), left);
}

MF_ALWAYS_INLINE f32xN next_speed(const mf_steer_job *job, lane_params params, uint32_t first)
{
    f32xN speed = load(job->bodies.speed + first);
    f32xN calm = job->own_speeds ? load(job->own_speeds + first) : PARAM(params, normal_speed);
    f32xN wanted = calm * PARAM(params, haste);

    /* An agent far above its normal speed, as after that was lowered, brakes in proportion. */
    f32xN step = maximum(calm, 0.25F * speed) * PARAM(params, acceleration);
    return select_f32(less_equal(absolute(wanted - speed), step + SPEED_GRAIN), wanted,
                      speed + clamp(wanted - speed, step));
}

void MF_KERNEL(mf_steer)(const mf_steer_job *job, mf_range agents)
{
    for (uint32_t first = agents.begin; first < agents.end; first += MF_LANES) {
        lane_params params = params_of(job->steering_params, job->bodies.archetype + first);
        vec2xN heading = load_vec2(job->bodies.heading, first);
        vec2xN pull = flock_pull(&job->sums, params, first);
        f32xN sideways = cross(heading, pull) + random_pull(job, params, first);
        f32xN strength = square_root(dot(pull, pull));
        f32xN limit = PARAM(params, calm_turn);

        if (job->fleeing.seconds_left) {
            mask flees = update_fleeing(job, params, first);
            vec2xN escape = load_vec2(job->fleeing.direction, first);

            /* Fleeing straight backward needs the hardest turn, although its sideways part is
             * small. */
            f32xN side = cross(heading, escape);
            f32xN full = select_f32(less(side, splat(0)), splat(-1), splat(1));
            side = select_f32(less(dot(heading, escape), splat(0)), full, side);
            sideways = select_f32(flees, sideways + FLEE_PULL * side, sideways);
            strength = select_f32(flees, strength + FLEE_PULL, strength);
            limit = select_f32(flees, PARAM(params, sharp_turn), limit);
        }

        /* This is an implicit Euler step, so the agent never turns past the pull, however long the
         * tick. */
        f32xN turn = sideways * job->seconds / (1.0F + strength * job->seconds);
        store(job->turn + first, clamp(turn, limit));
        store(job->bodies.speed + first, next_speed(job, params, first));
    }
}

#if MF_LANES == 1
void mf_rule_pulls(const mf_steer_job *job, uint32_t agent, float pulls[][2])
{
    lane_params params = params_of(job->steering_params, job->bodies.archetype + agent);
    vec2xN heading = load_vec2(job->bodies.heading, agent);
    bool flees = job->fleeing.seconds_left && job->fleeing.seconds_left[agent] > 0;
    const vec2xN parts[] = {
        [MF_PULL_SEPARATION] = separation_pull(&job->sums, params, agent),
        [MF_PULL_ALIGNMENT] = scale(load_vec2(job->sums.heading, agent), PARAM(params, alignment)),
        [MF_PULL_COHESION] = scale(load_vec2(job->sums.center, agent), PARAM(params, cohesion)),
        [MF_PULL_WANDER] = scale((vec2xN){-heading.y, heading.x}, random_pull(job, params, agent)),
        [MF_PULL_FLIGHT] =
            flees ? scale(load_vec2(job->fleeing.direction, agent), FLEE_PULL) : (vec2xN){0, 0},
    };
    memcpy(pulls, parts, sizeof parts);
}
#endif
