/* What a solid body publishes for its neighbors in each tick. They read nothing else of it, so it
 * can update its own state while they do. A record is four sets of four values, and each set has an
 * array of its own. */
#ifndef MF_SIMD_RECORDS_H
#define MF_SIMD_RECORDS_H

#include "simd/motion.h"

enum {
    RECORD_MOTION,  /* its position and its last step */
    RECORD_BODY,    /* its radius, rank, aim and traits */
    RECORD_REQUEST, /* its yield request's step and rank, and the mass behind that */
    RECORD_EXTRA    /* its knock, mass and id; only in a world with knocks or roles */
};

/* Traits are the bits of a body's stance, these flags, the hops of its borrowed rank, and its
 * course. */
enum {
    HAS_ARRIVED = 1 << 4,
    HAS_STOPPED = 1 << 5,
    ASKS = 1 << 6,        /* it has a yield request, or has borrowed a rank */
    IS_DELAYED = 1 << 7,  /* it has lately been held up */
    STANDS_FIRM = 1 << 8, /* it holds its place, is driven, or cannot walk */
    ASKS_LEFT = 1 << 9,   /* it has been stuck so long that those who rest in its way */
    ASKS_RIGHT = 1 << 10  /* should try this side */
};

/* A rank is passed on only so often, or it could go round in a pile for ever. */
#define MAX_HOPS 31U
#define HOPS_SHIFT 11U

/* Of two ranks, the lower goes first. From the top, a rank has the level of the group's priority, a
 * class, a distance, and two bits that say where a borrowed rank began. Level 0 is for the bodies
 * that overlap something, and then for those that were cornered, the latest first. */
#define LEVEL_SHIFT 23U
#define CLASS_SHIFT 20U
#define DISTANCE_SHIFT 2U
#define CLASS_BITS (7U << CLASS_SHIFT)
#define MAX_DISTANCE 0x3f000U
#define RANK_CORNERED 0x1000U

enum { TRAVELING, FOLLOWING, IN_FORMATION, IDLE, ARRIVED, STOPPED };
enum {
    FROM_OTHER_GOAL = 1, /* with a body that has another goal */
    FROM_OUTSIDE = 2     /* with one that has the same, and is not yet inside it */
};

/* An odd aim stands for a goal or an exit, and an even one for the posts that a group holds. With
 * this bit, it stands for an agent that is followed or chased. */
#define AIMS_AT_AGENT 0x80000000U

/* The upper half of the traits is the direction in which a body wants to go, a byte for each axis.
 */
MF_ALWAYS_INLINE u32xN pack_course(vec2xN direction)
{
    return to_u32(127.0F * direction.x + 128.5F) << 16 | to_u32(127.0F * direction.y + 128.5F)
                                                             << 24;
}

MF_ALWAYS_INLINE vec2xN course_of(u32xN traits)
{
    return (vec2xN){(to_f32(traits >> 16 & 255) - 128.0F) * (1.0F / 127),
                    (to_f32(traits >> 24) - 128.0F) * (1.0F / 127)};
}

MF_ALWAYS_INLINE bool has_extras(const mf_crowd_view *crowd)
{
    return crowd->motions.knock.x || crowd->stance;
}

/* A sidestep can lead into a wall. So a stuck body cycles through these tactics: it goes straight
 * on, which asks the others to yield, and then it tries to get round them on each side. */
enum { SIDESTEP, STRAIGHT_ON, ROUND_LEFT, ROUND_RIGHT, TACTICS };

#define TRYING_RADII 15.0F /* it tries each for as long as it takes to walk this far */

/* Returns for how many tries' time each agent has been stuck. */
MF_ALWAYS_INLINE f32xN tries_of(const mf_crowd_view *crowd, uint32_t first, u32xN flags,
                                f32xN speed, f32xN radius)
{
    if (!crowd->paths.stuck_time)
        return splat(0);
    f32xN tries = load(crowd->paths.stuck_time + first) * speed / (TRYING_RADII * radius);
    return mask_zero(and_not(follows_goal(crowd, first, flags), has_bits(flags, MF_STOPPED)),
                     minimum(tries, splat(1e9F)));
}

#endif
