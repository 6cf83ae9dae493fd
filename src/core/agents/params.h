/* An archetype is an agent's group and emotion in one word, with some flags. It indexes the
 * steering parameters: the numbers by which agents of that group move while they feel that
 * emotion. */
#ifndef MF_AGENTS_PARAMS_H
#define MF_AGENTS_PARAMS_H

#include "base/numbers.h"
#include "moodflock/effect.h"

#include <math.h>

#define MF_GROUP_SHIFT 5U
#define MF_ARCHETYPES_PER_GROUP (1U << MF_GROUP_SHIFT)
#define MF_ARCHETYPE_INDEX 0x00ffffffU /* the bits that index the parameters */
#define MF_IS_FLEEING 0x01000000U      /* group mates who see it flee with it */
#define MF_EMOTION_CHANGED 0x02000000U /* its emotion is new and not yet reported */
#define MF_IS_CONTAGIOUS 0x04000000U   /* others can catch its emotion */
#define MF_IS_FEARED 0x08000000U       /* some group fears its group */
#define MF_IS_CAUGHT 0x10000000U       /* a predator has it; it goes after this tick */

/* These are mf_score_of and mf_emotion_of_score, for values that are known to be in range. */
static inline uint32_t mf_score_index(mf_emotion emotion)
{
    return (uint32_t)emotion - MF_ANGER - (emotion > MF_UNDETERMINED);
}

static inline mf_emotion mf_emotion_at(uint32_t score)
{
    return (mf_emotion)(MF_ANGER + score + (score >= MF_SCORE_COUNT));
}

static inline uint32_t mf_archetype(uint32_t group, mf_emotion emotion)
{
    return group << MF_GROUP_SHIFT | (uint32_t)emotion;
}

/* Converts an archetype from a file in which the emotion had three bits. */
static inline uint32_t mf_widen_archetype(uint32_t stored)
{
    return (stored & ~MF_ARCHETYPE_INDEX) | (stored & MF_ARCHETYPE_INDEX) >> 3 << MF_GROUP_SHIFT |
           (stored & 7);
}

static inline uint32_t mf_archetype_group(uint32_t archetype)
{
    return (archetype & MF_ARCHETYPE_INDEX) >> MF_GROUP_SHIFT;
}

static inline mf_emotion mf_archetype_emotion(uint32_t archetype)
{
    return (mf_emotion)(archetype % MF_ARCHETYPES_PER_GROUP);
}

typedef struct mf_steering_params {
    float radius;
    float view_radius;
    float view_cone; /* c * |c|, where c is the cosine of half the view angle */
    float space;     /* the radius within which separation acts */
    float sees_all;  /* 1, or 0 if it keeps only its nearest neighbors */

    /* The strength of each flock rule, in radians a second. */
    float separation, alignment, cohesion, wander;

    float normal_speed;
    float acceleration; /* the share of normal speed gained or lost in a tick */
    float calm_turn;    /* the tangent of the largest turn in a tick for the flock rules */

    /* The kernels fetch these three sets of four at once. */
    float speed;
    float sharp_turn; /* the same as `calm_turn`, for fleeing and for walls */
    float turn_rate;  /* the rate of the sharp turn, in radians a second */
    float braking;    /* the most speed that is lost in a tick */

    float body_radius;  /* never less than the world's margin */
    float solid_radius; /* the same, or 0 if it is not solid */
    float mass;
    float level; /* from 1 for the highest priority that a group can have */

    mf_vec2 goal;
    float goal_radius; /* below 0 if the group has no goal */
    float wall_range;  /* how far obstacles matter to its sight, its feelers and its step */

    float reach; /* how far it looks for others */

    uint32_t layer; /* a single bit */
    mf_reaction reaction;
    float persistence;
    float haste;           /* what its emotion multiplies its speed by */
    float contagion_speed; /* per second */
    float time_gap;        /* in seconds */
} mf_steering_params;

static inline bool mf_lists_none(const mf_group_id list[MF_GROUP_LIST])
{
    return (list[0] & list[1] & list[2] & list[3]) == MF_NO_GROUP;
}

_Static_assert(MF_GROUP_LIST == 4, "that looks at each");

#define MF_MAX_PRIORITY 100

/* Even bodies with no size touch when they are at one point. */
#define MF_POINT_RADIUS 1e-6F

/* A solid body pushes another if it is at least this many times as heavy. */
#define MF_PUSHING_RATIO 2.0F

/* The widest gap at which a solid body reacts to another, in its own radii. */
#define MF_AVOIDANCE_RADII 4.0F

/* The length of the middle feeler, in radii of the agent's turning circle. It alone decides the
 * turn at half its length, which is what it takes to turn back in a corner. */
#define MF_FEELER_RADII 4.0F

/* At this many view radii, the frightened feel safe from a danger. */
#define MF_SAFE_VIEWS 4.0F

/* How long an agent keeps running after it last felt fear or saw it. */
#define MF_FLEE_SECONDS (1.0F / 3)

/* The collision parameters that a group's agents share. */
typedef struct mf_body_params {
    double radius;  /* never less than the world's margin */
    uint32_t layer; /* a single bit */
    uint32_t max_neighbors;
    bool solid, reports_contacts, feels_contacts, has_goal;
    mf_vec2 goal;
    float goal_radius;
} mf_body_params;

typedef struct mf_decay {
    uint32_t period; /* the ticks between steps of decay, so that no step is lost to rounding */
    float halvings;  /* the half-lives that pass in one step */
    float keeps;     /* the share of a score's excess that one step leaves */
} mf_decay;

mf_decay mf_decay_of(float half_life, float tick_rate);

static inline uint32_t mf_ticks_in(float seconds, float tick_rate)
{
    return (uint32_t)ceil((double)seconds * (double)tick_rate - 1e-3);
}

/* The emotional parameters that a group's agents share. */
typedef struct mf_temperament {
    const mf_group_def *def;
    mf_decay decay;
    uint32_t hold, rest; /* in ticks */
    bool is_feared, feels_crowds, feels_blocks;
    float contagion[MF_MAX_EMOTIONS];
} mf_temperament;

/* Two bodies touch when their centers are nearer than this many times their combined radii. Solid
 * bodies never overlap, so it must be above 1. */
#define MF_TOUCH_RATIO 1.05

#endif
