/* Turns each agent, works out the step that it wants, and publishes the records of solid bodies. */
#include "geometry/terrain.h"
#include "simd/records.h"

#define DISTANCES_PER_RADIUS 8.0F
#define DISTANCES_PER_SECOND 1024.0F /* since a body was cornered */

typedef struct movers {
    quad motion, body; /* of the steering parameters */
    u32xN flags, stance;
    f32xN remaining;
    vec2xN course; /* the direction of the step that it wants, or 0 */
    uint32_t first;
    mask follows;
} movers;

MF_ALWAYS_INLINE u32xN distance_bits(f32xN distance)
{
    return to_u32(minimum(distance, splat((float)MAX_DISTANCE)));
}

/* Those with a goal go first, starting with the nearest to it. In a formation it is the farthest.
 */
MF_ALWAYS_INLINE u32xN rank_of(const mf_crowd_view *crowd, const movers *m)
{
    u32xN distance =
        distance_bits(m->remaining * (DISTANCES_PER_RADIUS / (float)crowd->largest_radius));
    u32xN class =
        select_u32(has_bits(m->stance, MF_FOLLOWS_LEADER), FOLLOWING, splat_u32(TRAVELING));
    class = select_u32(has_bits(m->stance, MF_IN_FORMATION), IN_FORMATION, class);
    class = select_u32(has_bits(m->flags, MF_ARRIVED), ARRIVED, class);
    class = select_u32(has_bits(m->flags, MF_STOPPED), STOPPED, class);
    class = select_words(m->follows, class, splat_u32(IDLE));
    distance =
        select_words(same(class, splat_u32(IN_FORMATION)), MAX_DISTANCE - distance, distance);
    distance = select_words(m->follows, distance, load_u32(crowd->bodies.id + m->first) & 0x1ffffU);
    u32xN rank =
        to_u32(m->body.d) << LEVEL_SHIFT | class << CLASS_SHIFT | distance << DISTANCE_SHIFT;
    f32xN cornered = load(crowd->jams.since_cornered + m->first);
    return select_words(
        less(splat(0), cornered),
        RANK_CORNERED + (distance_bits(cornered * DISTANCES_PER_SECOND) << DISTANCE_SHIFT), rank);
}

MF_ALWAYS_INLINE u32xN aim_of(const mf_crowd_view *crowd, const movers *m)
{
    u32xN aim = splat_u32(0);
    if (crowd->paths.goal.x) {
        u32xN hash = scramble(scramble(as_u32(load(crowd->paths.goal.x + m->first))) +
                              as_u32(load(crowd->paths.goal.y + m->first)));
        u32xN exit = exit_of(crowd, m->first);
        hash = select_words(has_bits(exit, UINT32_MAX), scramble(exit), hash);
        aim = select_words(m->follows, hash >> 1 | 1, aim);
    }
    if (!crowd->focus)
        return aim;
    u32xN group =
        (load_u32(crowd->bodies.archetype + m->first) & MF_ARCHETYPE_INDEX) >> MF_GROUP_SHIFT;
    aim = select_words(has_bits(m->flags, MF_HOLDS), 2 * group + 2, aim);
    u32xN focus = load_u32(crowd->focus + m->first);
    return select_words(
        mask_and(has_bits(m->stance, MF_FOLLOWS_LEADER | MF_CHASES), has_bits(focus, UINT32_MAX)),
        focus | AIMS_AT_AGENT, aim);
}

MF_ALWAYS_INLINE u32xN traits_of(const mf_crowd_view *crowd, const movers *m, mask asks)
{
    u32xN traits = with_bits((m->stance & MF_SHOWN_STANCES) | pack_course(m->course), ASKS, asks);
    traits = with_bits(traits, HAS_ARRIVED, has_bits(m->flags, MF_ARRIVED));
    traits = with_bits(traits, HAS_STOPPED, has_bits(m->flags, MF_STOPPED));
    traits = with_bits(traits, IS_DELAYED, less(splat(0), load(crowd->jams.delay + m->first)));
    traits = with_bits(
        traits, STANDS_FIRM,
        mask_or(has_bits(m->flags, MF_HOLDS | MF_DRIVEN), less_equal(m->motion.a, splat(0))));
    if (!any(asks))
        return traits;
    traits |= (load_u32(crowd->jams.hops + m->first) & MAX_HOPS) << HOPS_SHIFT;
    u32xN tactic =
        to_u32(tries_of(crowd, m->first, m->flags, m->motion.a, m->body.a) * (1.0F / 3)) % TACTICS;
    traits = with_bits(traits, ASKS_LEFT, same(tactic, splat_u32(ROUND_LEFT)));
    return with_bits(traits, ASKS_RIGHT, same(tactic, splat_u32(ROUND_RIGHT)));
}

MF_ALWAYS_INLINE void publish(const mf_crowd_view *crowd, const movers *m)
{
    uint32_t first = m->first;
    float *const *records = crowd->solver.records;
    vec2xN at = load_vec2(crowd->bodies.position, first);
    vec2xN request = load_vec2(crowd->motions.yield_requests.step, first);
    u32xN borrowed = load_u32(crowd->motions.yield_requests.rank + first) & (UINT32_MAX >> 1);
    mask asks = mask_or(is_nonzero(request), has_bits(borrowed, UINT32_MAX));
    vec2xN last = scale(load_vec2(crowd->motions.velocity, first), splat((float)crowd->seconds));
    store_quads(records[RECORD_MOTION], first, (quad){at.x, at.y, last.x, last.y});
    store_quads(records[RECORD_BODY], first,
                (quad){m->body.a, as_f32(rank_of(crowd, m)), as_f32(aim_of(crowd, m)),
                       as_f32(traits_of(crowd, m, asks))});
    if (any(asks))
        store_quads(records[RECORD_REQUEST], first,
                    (quad){request.x, request.y, as_f32(borrowed),
                           maximum(m->body.c, load(crowd->jams.pushed_by + first))});
    if (has_extras(crowd)) {
        vec2xN knock =
            crowd->motions.knock.x ? load_vec2(crowd->motions.knock, first) : splat_zero();
        store_quads(
            records[RECORD_EXTRA], first,
            (quad){knock.x, knock.y, m->body.c, as_f32(load_u32(crowd->bodies.id + first))});
    }
}

MF_ALWAYS_INLINE f32xN pace_on_terrain(const mf_crowd_view *crowd, uint32_t first, mask present)
{
    float paces[MF_LANES] = {0};
    EACH_LANE (lane, present)
        paces[lane] =
            mf_terrain_at(crowd->obstacles, crowd->areas, mf_body_of(crowd, first + lane)->layer,
                          mf_load_vec2d(crowd->bodies.position, first + lane))
                .speed;
    return load(paces);
}

void MF_KERNEL(mf_choose_steps)(const mf_step_job *job, mf_range agents)
{
    const mf_crowd_view *crowd = job->crowd;
    for (uint32_t first = agents.begin; first < agents.end; first += MF_LANES) {
        lane_params params = params_of(crowd->steering_params, crowd->bodies.archetype + first);
        mask present = lanes_in(first, agents);
        movers m = {motion_of(crowd, params, first), body_of(crowd, params, first),
                    load_u32(crowd->motions.flags + first), stance_of(crowd, first),
                    .first = first};
        m.follows = follows_goal(crowd, first, m.flags);
        f32xN speed = load(crowd->bodies.speed + first);
        mask feels_wall = less((room_around(crowd, first) - m.body.a) * m.motion.c,
                               1.01F * MF_FEELER_RADII * maximum(speed, m.motion.a));
        EACH_LANE (lane, and_not(mask_and(present, feels_wall), m.follows))
            job->use_feelers(crowd, first + lane);
        vec2xN direction =
            turned(load_vec2(crowd->bodies.heading, first), load(crowd->turn + first));
        store_vec2(crowd->bodies.heading, first, direction);

        /* Among other bodies an agent steps toward its waypoint, whichever way it faces. */
        mask solid = mask_and(present, less(splat(0), m.body.b));
        m.remaining = splat(0);
        if (crowd->paths.goal.x && any(mask_and(solid, m.follows))) {
            vec2xN leg = leg_of(crowd, first);
            f32xN length = length_of(leg);
            m.remaining = length + load(crowd->paths.remaining_length + first);
            direction =
                select_vec2(mask_and(mask_and(solid, m.follows), has_bits(m.flags, MF_CROWDED)),
                            unit_or(leg, length, direction), direction);
        }
        if (crowd->areas->has_terrain)
            speed *= pace_on_terrain(crowd, first, present);
        m.course = select_vec2(less(splat(0), speed), direction, splat_zero());
        store_vec2(crowd->solver.wanted, first, scale(direction, speed * (float)crowd->seconds));
        if (crowd->solver.solid_radius)
            store(crowd->solver.solid_radius + first, m.body.b);
        if (any(solid))
            publish(crowd, &m);
    }
}
