/* Steers the agents that have a goal toward their waypoints, and tracks their progress. The few who
 * must check their path, or may have arrived, are handed to navigation/path_following.c. */
#include "simd/motion.h"

/* An arriving agent's speed is at most this many times the distance left per second, but at least
 * the second share of its full speed. */
#define BRAKING 3.0F
#define CRAWL 0.1F

/* An agent turning toward a waypoint slows until its turning circle is this share of the one that
 * would pass through the waypoint. On that circle itself, it would orbit for ever. */
#define TURNING_ROOM 0.8F

#define STUCK_SECONDS 3.0F

typedef struct travelers {
    f32xN speed, sharp_turn, turn_rate, braking, radius;
    u32xN flags;
    vec2xN leg;
    f32xN leg_length, left;
    uint32_t first;
    mask present, solid, has_route, on_last_leg;
} travelers;

MF_ALWAYS_INLINE void load_paths(const mf_crowd_view *crowd, travelers *t)
{
    u32xN end = load_u32(crowd->paths.route_end + t->first);
    t->flags = load_u32(crowd->motions.flags + t->first);
    t->leg = leg_of(crowd, t->first);
    t->leg_length = length_of(t->leg);
    t->left = t->leg_length + load(crowd->paths.remaining_length + t->first);
    t->has_route = has_bits(end, UINT32_MAX);
    t->on_last_leg = below(end, load_u32(crowd->paths.route_next + t->first) + 2);
}

/* The agents whose goal should be their group's, and is not. */
MF_ALWAYS_INLINE mask lacks_group_goal(const mf_crowd_view *crowd, uint32_t first,
                                       lane_params params, u32xN flags)
{
    quad wanted = PARAMS4(params, goal);
    vec2xN goal = load_vec2(crowd->paths.goal, first);
    f32xN difference = absolute(goal.x - wanted.a) + absolute(goal.y - wanted.b) +
                       absolute(load(crowd->paths.goal_radius + first) - wanted.c);
    mask has_goal = has_bits(flags, MF_HAS_GOAL);
    mask differs = mask_or(mask_and(has_goal, less(splat(0), difference)),
                           and_not(less_equal(splat(0), wanted.c), has_goal));
    return and_not(
        differs,
        has_bits((flags & (MF_HAS_REQUEST | MF_OWN_GOAL)) | exit_of(crowd, first), UINT32_MAX));
}

/* The agents that have a goal to arrive at, and not just a place that their role heads for. */
MF_ALWAYS_INLINE mask means_to_arrive(const travelers *t)
{
    return and_not(mask_and(t->present, has_bits(t->flags, MF_HAS_GOAL)),
                   has_bits(t->flags, MF_ROUTE_ONLY));
}

MF_ALWAYS_INLINE u32xN phase_of(const mf_crowd_view *crowd, uint32_t first)
{
    return load_u32(crowd->bodies.id + first) + (uint32_t)crowd->tick;
}

/* The lanes for which is_path_check_due, in navigation/path_following.c, is true. */
MF_ALWAYS_INLINE mask is_check_due(const mf_crowd_view *crowd, const travelers *t)
{
    f32xN near = MF_NEAR_RADII * t->radius + MF_CHECK_TICKS * t->speed * (float)crowd->seconds;
    mask is_near_wall = less(load(crowd->solver.clearance + t->first), near);
    u32xN period = select_u32(is_near_wall, MF_CHECK_TICKS, splat_u32(MF_OPEN_CHECK_TICKS));
    f32xN leg = select_f32(t->on_last_leg, near, t->leg_length);
    period = select_u32(less(leg, near), MF_NEAR_CHECK_TICKS, period);
    period = select_u32(less(leg, MF_VERY_NEAR * near), 1, period);
    mask due = same(phase_of(crowd, t->first) & (period - 1), splat_u32(0));
    return and_not(due, has_all_bits(t->flags, MF_STOPPED | MF_ARRIVED));
}

/* How far from the end an agent means to stop. Solid bodies pack themselves; others spread out. */
MF_ALWAYS_INLINE f32xN stopping_distance(const mf_crowd_view *crowd, const travelers *t)
{
    f32xN radius = load(crowd->paths.goal_radius + t->first);
    f32xN least =
        maximum(0.05F * minimum(radius, t->radius), splat((float)(2 * mf_margin(crowd->extent))));
    mask spreads = and_not(t->present, mask_or(t->solid, t->has_route));
    if (!any(spreads))
        return least;
    f32xN share = square_root(absolute(noise(load_u32(crowd->bodies.id + t->first), 1)));
    return maximum(least, mask_zero(spreads, 0.9F * radius * share));
}

/* Counts the time since an agent last came nearer, and reports it once when that gets long. */
MF_ALWAYS_INLINE void track_progress(const mf_crowd_view *crowd, travelers *t, mask tracks)
{
    f32xN before = load(crowd->paths.stuck_time + t->first);
    f32xN best = load(crowd->paths.best_distance + t->first);
    mask gains = and_not(mask_and(tracks, less(t->left, best - 0.25F * t->radius)),
                         has_bits(t->flags, MF_STOPPED));
    f32xN stuck = select_f32(gains, splat(0), add_if(tracks, before, splat((float)crowd->seconds)));
    store(crowd->paths.stuck_time + t->first, stuck);
    store(crowd->paths.best_distance + t->first, select_f32(gains, t->left, best));
    mask reports =
        mask_and(less(before, splat(STUCK_SECONDS)), less_equal(splat(STUCK_SECONDS), stuck));
    if (!any(reports))
        return;
    reports = and_not(mask_and(reports, less(splat(0), load(crowd->bodies.speed + t->first))),
                      has_bits(t->flags, MF_ARRIVED | MF_STOPPED | MF_UNREACHABLE));
    t->flags = with_bits(t->flags, MF_REPORT_STUCK, reports);
    store_u32(crowd->motions.flags + t->first, t->flags);
}

/* One who has stopped is looked at only if it was moved, and now and then. */
MF_ALWAYS_INLINE mask may_arrive(const mf_crowd_view *crowd, const travelers *t)
{
    mask near = mask_or(less_equal(t->left, load(crowd->paths.goal_radius + t->first) + t->radius),
                        has_bits(t->flags, MF_NEXT_TO_STOPPED | MF_ARRIVED));
    mask stopped = has_bits(t->flags, MF_STOPPED);
    mask stirs = mask_or(is_nonzero(load_vec2(crowd->motions.velocity, t->first)),
                         same(phase_of(crowd, t->first) & (MF_CHECK_TICKS - 1), splat_u32(0)));
    return mask_or(and_not(near, stopped), mask_and(stopped, stirs));
}

MF_ALWAYS_INLINE void steer(const mf_crowd_view *crowd, const travelers *t, mask steers, f32xN stop)
{
    float seconds = (float)crowd->seconds;
    vec2xN heading = load_vec2(crowd->bodies.heading, t->first);
    f32xN turn = load(crowd->turn + t->first);
    vec2xN toward = unit_or(t->leg, t->leg_length, heading);
    f32xN sway = clamp(turn * ((float)MF_SWAY_SECONDS / seconds), splat((float)MF_MAX_SWAY));
    vec2xN desired =
        scale(add_scaled(toward, perp(toward), sway), 1.0F / square_root(1.0F + sway * sway));
    f32xN ahead = dot(heading, desired);
    f32xN aside = cross(heading, desired);
    mask can_face_it = less(absolute(aside), t->sharp_turn * ahead);
    f32xN new_turn = select_f32(can_face_it, aside / maximum(ahead, splat(TINY)),
                                select_f32(less(aside, splat(0)), -t->sharp_turn, t->sharp_turn));

    /* It slows for the end unless it chases or leaves, and for a turn that would carry it past or
     * round the waypoint. */
    f32xN allowed = select_f32(
        has_bits((stance_of(crowd, t->first) & MF_CHASES) | exit_of(crowd, t->first), UINT32_MAX),
        splat(HUGE_LENGTH),
        maximum(BRAKING * (t->left - select_f32(has_bits(t->flags, MF_ARRIVED), stop, 0.5F * stop)),
                CRAWL * t->speed));
    f32xN turning =
        minimum(t->speed * maximum(ahead, splat(0)),
                TURNING_ROOM * t->turn_rate * t->leg_length / (2.0F * absolute(aside) + TINY));
    allowed = select_f32(mask_or(can_face_it, has_bits(t->flags, MF_CROWDED)), allowed,
                         minimum(allowed, turning));

    /* The flock rules and a role may both have sped it up in this tick, so it brakes from its last
     * step. */
    f32xN speed = load(crowd->bodies.speed + t->first);
    f32xN braked =
        minimum(length_of(load_vec2(crowd->motions.velocity, t->first)), speed) - t->braking;
    f32xN new_speed =
        minimum(minimum(speed, maximum(allowed, braked)), t->leg_length * (1 / seconds));
    mask goes = and_not(steers, has_bits(t->flags, MF_STOPPED));
    store(crowd->turn + t->first, select_f32(steers, mask_zero(goes, new_turn), turn));
    store(crowd->bodies.speed + t->first,
          select_f32(steers, mask_zero(goes, snap(new_speed)), speed));
}

void MF_KERNEL(mf_follow)(const mf_follow_job *job, mf_range agents)
{
    const mf_crowd_view *crowd = job->crowd;
    for (uint32_t first = agents.begin; first < agents.end; first += MF_LANES) {
        lane_params params = params_of(crowd->steering_params, crowd->bodies.archetype + first);
        u32xN flags = load_u32(crowd->motions.flags + first);
        mask present = lanes_in(first, agents);
        mask due = mask_and(present, lacks_group_goal(crowd, first, params, flags));
        if (!any(mask_or(due, has_bits(flags, MF_HAS_GOAL))))
            continue;
        quad motion = motion_of(crowd, params, first);
        quad body = body_of(crowd, params, first);
        travelers t = {
            motion.a, motion.b,       motion.c,           motion.d,
            body.a,   .first = first, .present = present, .solid = less(splat(0), body.b)};
        load_paths(crowd, &t);
        mask running = is_running(crowd, first);
        due = mask_or(due, mask_and(means_to_arrive(&t),
                                    mask_or(mask_or(running, has_bits(flags, MF_NEW_GOAL)),
                                            is_check_due(crowd, &t))));
        EACH_LANE (lane, due)
            job->check_goal(job, first + lane);
        if (any(due))
            load_paths(crowd, &t);

        mask tracks = and_not(mask_and(present, has_bits(t.flags, MF_HAS_GOAL)),
                              mask_or(running, has_bits(t.flags, MF_DRIVEN)));
        track_progress(crowd, &t, tracks);
        mask arrives = mask_and(tracks, means_to_arrive(&t));
        mask steers =
            mask_or(arrives, mask_and(tracks, has_bits(stance_of(crowd, first), MF_TO_WAYPOINT)));
        if (!any(steers))
            continue;
        f32xN stop = stopping_distance(crowd, &t);
        uint32_t at_end = move_mask(less_equal(t.left, stop));
        arrives = mask_and(arrives, may_arrive(crowd, &t));
        EACH_LANE (lane, arrives)
            job->check_arrival(job, first + lane, at_end >> lane & 1);
        t.flags = load_u32(crowd->motions.flags + first);
        steer(crowd, &t, steers, stop);
    }
}
