/* The time gap: the collision-free speed model of Tordeux, Chraibi and Seyfried (2016). Neighbors
 * bend a body's course by a repulsion that falls off exponentially. Its speed is then at most the
 * gap to the one in front, divided by its time gap. Local avoidance still decides who goes first.
 *
 * These constants were calibrated together with the preset `pedestrian`. */
#ifndef MF_SIMD_TIME_GAP_H
#define MF_SIMD_TIME_GAP_H

#include "simd/avoidance.h"

#define REPULSION 3.0F       /* of a body that touches; the wanted course has a strength of 1 */
#define REPULSION_RADII 0.6F /* the gap over which that falls by a factor of e */
#define FROM_BEHIND 0.5F     /* the share of it that a body behind has */
#define LEAST_AHEAD 0.3F     /* the strength that the wanted course always keeps */
#define LANE_WIDTH 1.2F   /* in combined radii: a body that is nearer to the course is in front */
#define ALONG_COSINE 0.3F /* two whose courses have a greater cosine go the same way */

/* Returns the time gap that each body keeps now. One in formation keeps none. Neither does one who
 * is stuck, so that local avoidance can break a jam as it would for any other body. */
MF_ALWAYS_INLINE f32xN time_gap_of(const mf_crowd_view *crowd, lane_params params,
                                   const walkers *me)
{
    if (!crowd->group_table->has_time_gaps)
        return splat(0);
    mask is_stuck =
        less_equal(splat(1), tries_of(crowd, me->first, me->flags, me->speed, me->radius));
    return select_f32(mask_or(is_stuck, has_bits(me->traits, MF_IN_FORMATION)), splat(0),
                      PARAM(params, time_gap));
}

/* (1 - x / 8) to the eighth power is near enough to e to the minus x. */
MF_ALWAYS_INLINE f32xN falloff(f32xN x)
{
    f32xN power = 1.0F - minimum(maximum(x, splat(0)), splat(8)) * 0.125F;
    power *= power;
    power = snap(power * power);
    return power * power;
}

MF_ALWAYS_INLINE vec2xN repelled(const walkers *me, const neighbor *near, uint32_t count,
                                 vec2xN wanted)
{
    vec2xN direction = wanted;
    f32xN per_range = 1.0F / (REPULSION_RADII * me->radius);
    for (const neighbor *n = near; n < near + count; n++) {
        f32xN strength = select_f32(less(dot(wanted, n->toward), splat(0)),
                                    splat(FROM_BEHIND * REPULSION), splat(REPULSION));
        direction = add_scaled(
            direction, n->toward,
            mask_zero(and_not(n->exists, n->is_opponent), -strength * falloff(n->gap * per_range)));
    }
    direction =
        add_scaled(direction, wanted, maximum(LEAST_AHEAD - dot(direction, wanted), splat(0)));
    return unit_or(direction, length_of(direction), wanted);
}

/* A body waits for those who go first, so two never wait for each other. Ranks mean nothing among
 * those without a goal, so there the one behind waits. */
MF_ALWAYS_INLINE mask waits_for(const walkers *me, vec2xN course, const neighbor *n)
{
    mask is_idle_file = and_not(less(splat(ALONG_COSINE), dot(course, n->course)), me->follows);
    mask is_ahead =
        less(splat(0), dot(n->toward, (vec2xN){course.x + n->course.x, course.y + n->course.y}));
    return mask_and(
        n->exists, mask_or(mask_and(is_idle_file, is_ahead), and_not(n->goes_first, is_idle_file)));
}

MF_ALWAYS_INLINE vec2xN keep_time_gap(const mf_crowd_view *crowd, const walkers *me,
                                      const neighbor *near, uint32_t count, vec2xN step)
{
    f32xN length = length_of(step);
    vec2xN direction = repelled(me, near, count, unit_or(step, length, splat_zero()));
    vec2xN course = course_of(me->traits);
    f32xN gap = splat(HUGE_LENGTH);
    for (const neighbor *n = near; n < near + count; n++) {
        f32xN touch = me->radius + n->radius;
        mask is_in_front = mask_and(
            less(splat(0), dot(direction, n->toward)),
            less(absolute(cross(direction, n->toward)) * (n->gap + touch), LANE_WIDTH * touch));
        gap = select_f32(mask_and(is_in_front, waits_for(me, course, n)),
                         minimum(gap, maximum(n->gap, splat(0))), gap);
    }
    length = minimum(length, gap * (float)crowd->seconds / maximum(me->time_gap, splat(1e-6F)));
    return select_vec2(less(splat(0), me->time_gap), scale(direction, length), step);
}

#endif
