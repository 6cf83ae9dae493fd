#include "navigation/detours.h"

#define OBSTRUCTED_SECONDS 0.1F
#define QUEUED_SECONDS 0.4F

/* These are in radii of the agent. It counts the queue at each gap that is no wider than the first
 * and no farther than the second, and those who wait within the third of that gap. */
#define WIDEST_GAP 24.0
#define FARTHEST_GAP 60.0
#define QUEUE_RADII 14.0

/* A body passes a gap of one radius in the time that it takes to walk this many. */
#define HEADWAY 10.0

/* A body that stands firm in a gap costs as much as a queue of so many. */
#define FIRM_WEIGHT 40.0

#define MAX_BARRIER 256U
#define PASSING_RADII 2.0 /* from a barrier's end to the center of one who goes round it */
#define BODY_WORK 4

bool mf_wants_detour(const mf_crowd_view *crowd, uint32_t agent)
{
    if (mf_has_flag(crowd, agent, MF_ARRIVED | MF_STOPPED | MF_DRIVEN | MF_UNREACHABLE))
        return false;
    if (mf_has_flag(crowd, agent, MF_OBSTRUCTED))
        return crowd->jams.delay[agent] > OBSTRUCTED_SECONDS;
    return crowd->jams.delay[agent] > QUEUED_SECONDS &&
           crowd->paths.route_end[agent] != MF_NO_ROUTE;
}

/* Whether a body will neither make way for an agent nor be pushed by it. */
static bool stands_firm(const mf_crowd_view *crowd, uint32_t agent, uint32_t other)
{
    const mf_steering_params *mine = mf_steering_of(crowd, agent);
    const mf_steering_params *theirs = mf_steering_of(crowd, other);
    return other != agent && theirs->solid_radius > 0 &&
           mf_mass_of(crowd, agent) < MF_PUSHING_RATIO * mf_mass_of(crowd, other) &&
           (mf_speed_of(crowd, other) <= 0 || mf_has_flag(crowd, other, MF_HOLDS | MF_DRIVEN) ||
            (theirs->level < mine->level && mf_has_flag(crowd, other, MF_ARRIVED | MF_STOPPED)));
}

/* Bodies that stand firm, with no room for the agent between them. */
typedef struct barrier {
    const mf_held_agent *held;
    mf_vec2d at; /* the bodies within a gap of this circle join it */
    double reach;
    uint32_t count, agents[MAX_BARRIER];
    bool is_too_long;
} barrier;

static void join_barrier(void *context, mf_range span)
{
    barrier *b = context;
    const mf_crowd_view *crowd = b->held->crowd;
    for (uint32_t other = span.begin; other < span.end; other++) {
        mf_vec2d delta =
            mf_delta(crowd->extent, b->at, mf_load_vec2d(crowd->bodies.position, other));
        bool joins = mf_length(delta) < b->reach + mf_radius_of(crowd, other) &&
                     stands_firm(crowd, b->held->agent, other);
        for (uint32_t i = 0; joins && i < b->count; i++)
            joins = b->agents[i] != other;
        b->is_too_long |= joins && b->count == MAX_BARRIER;
        if (joins && b->count < MAX_BARRIER)
            b->agents[b->count++] = other;
    }
}

static void grow_barrier(barrier *b, uint32_t from, double gap)
{
    const mf_crowd_view *crowd = b->held->crowd;
    b->at = mf_load_vec2d(crowd->bodies.position, from);
    b->reach = mf_radius_of(crowd, from) + gap;
    double half = b->reach + crowd->largest_radius;
    mf_visit_agents(b->held->traveler->world, (mf_area){b->at, {half, half}}, join_barrier, b);
}

/* Returns a number that rises with the angle from one direction to another, from -2 to 2. */
static double pseudo_angle(mf_vec2d from, mf_vec2d to)
{
    double turn = 1 - mf_dot(from, mf_normalize_or(to, from));
    return mf_cross(from, to) < 0 ? -turn : turn;
}

/* Finds the offsets to a place just beyond a barrier's end, on the left (-1) or the right (1), and
 * to one behind that end. */
static void round_end(const barrier *b, mf_vec2d from, mf_vec2d ahead, int side, mf_vec2d ways[2])
{
    const mf_crowd_view *crowd = b->held->crowd;
    ways[0] = ways[1] = ahead;
    double widest = -HUGE_VAL;
    for (uint32_t i = 0; i < b->count; i++) {
        mf_vec2d delta =
            mf_delta(crowd->extent, from, mf_load_vec2d(crowd->bodies.position, b->agents[i]));
        double room =
            mf_radius_of(crowd, b->agents[i]) + PASSING_RADII * b->held->traveler->body.radius;
        mf_vec2d toward = mf_normalize_or(delta, ahead);
        mf_vec2d place =
            mf_mul_add(mf_mul_add(delta, mf_perp(toward), side * room), toward, room / 2);
        double angle = side * pseudo_angle(ahead, delta);
        if (angle > widest ||
            (angle == widest && mf_dot(place, place) > mf_dot(ways[0], ways[0]))) {
            widest = angle;
            ways[0] = place;
            ways[1] = mf_mul_add(mf_mul_add(delta, mf_perp(ahead), side * room), ahead, room / 2);
        }
    }
}

bool mf_find_way_round(const mf_held_agent *held, mf_vec2d places[2])
{
    const mf_crowd_view *crowd = held->crowd;
    const mf_query_filter *body = &held->traveler->body;
    barrier b = {.held = held};
    grow_barrier(&b, held->agent, body->radius);
    for (uint32_t i = 0; i < b.count && !b.is_too_long; i++)
        grow_barrier(&b, b.agents[i], 2.1 * body->radius);
    held->traveler->work += (int64_t)MF_PLACE_WORK * (1 + b.count / 4);
    mf_vec2d from = mf_load_vec2d(crowd->bodies.position, held->agent);
    mf_vec2d leg = mf_delta_to_waypoint(crowd, held->agent);
    double least = HUGE_VAL;
    for (int side = 1; side >= -1 && b.count > 0 && !b.is_too_long; side -= 2) {
        mf_vec2d ways[2];
        round_end(&b, from, mf_normalize_or(leg, (mf_vec2d){1, 0}), side, ways);
        double length = mf_length(ways[0]) + mf_length(mf_sub(leg, ways[0]));
        mf_vec2d beside = mf_to_double(mf_wrap_or_clamp(crowd->extent, mf_add(from, ways[0])));
        mf_vec2d behind = mf_to_double(mf_wrap_or_clamp(crowd->extent, mf_add(from, ways[1])));
        if (length < least && mf_is_free(body, behind) && mf_is_clear(body, from, beside) &&
            mf_is_clear(body, beside, behind)) {
            least = length;
            places[0] = beside;
            places[1] = behind;
        }
    }
    return least < HUGE_VAL;
}

typedef struct queue {
    const mf_held_agent *held;
    mf_vec2d middle, half; /* of the gap */
    double range;
    uint32_t waiting, firm;
} queue;

static void count_queue(void *context, mf_range span)
{
    queue *q = context;
    const mf_crowd_view *crowd = q->held->crowd;
    for (uint32_t other = span.begin; other < span.end; other++) {
        mf_vec2d at =
            mf_delta(crowd->extent, q->middle, mf_load_vec2d(crowd->bodies.position, other));
        q->waiting += crowd->jams.delay[other] > 0 && mf_dot(at, at) < q->range * q->range;
        if (crowd->jams.delay[other] == 0 && stands_firm(crowd, q->held->agent, other))
            q->firm +=
                mf_length(mf_sub(at, mf_closest_on_segment(at, mf_scale(q->half, -1), q->half))) <
                mf_radius_of(crowd, other) + q->held->traveler->body.radius;
    }
}

float mf_toll_of_queue(const void *held, mf_vec2 left, mf_vec2 right)
{
    queue q = {.held = held};
    mf_traveler *t = q.held->traveler;
    const mf_crowd_view *crowd = q.held->crowd;
    double scale = t->mesh->layout.scale;
    double radius = t->body.radius;
    q.half = mf_scale(mf_sub(mf_to_double(right), mf_to_double(left)), 0.5 / scale);
    q.middle = mf_mul_add(q.half, mf_to_double(left), 1 / scale);
    double width = 2 * mf_length(q.half);
    double distance = mf_length(
        mf_delta(crowd->extent, mf_load_vec2d(crowd->bodies.position, q.held->agent), q.middle));
    if (width > WIDEST_GAP * radius || distance > FARTHEST_GAP * radius)
        return 0;

    /* Only those who are nearer to the gap come before the agent. */
    q.range = mf_dmin(distance, QUEUE_RADII * radius);
    double half = mf_dmax(q.range, width / 2 + radius + crowd->largest_radius);
    mf_visit_agents(t->world, (mf_area){q.middle, {half, half}}, count_queue, &q);
    t->work += MF_PLACE_WORK / 4 + (int64_t)BODY_WORK * q.waiting;
    return (float)((q.waiting + FIRM_WEIGHT * q.firm) * HEADWAY * radius * radius /
                   mf_dmax(width, radius) * scale);
}
