/* How long it takes to leave by an exit. This is a point queue model: an agent is out once it has
 * walked there and all who are nearer have been served. The narrowest place may lie anywhere on the
 * way, so each exit learns the headway of its queue by watching it. */
#include "places/exits.h"

/* What an exit has learned fades to a third in about this time. */
#define MEMORY_SECONDS 10.0F
/* Until it has learned more, it expects a file of agents for each so many radii of its length. */
#define LANE_RADII 3.3
/* An agent is held up while it makes less than this share of its speed. */
#define HELD_UP_SHARE 0.5F
/* A queue's front has advanced if it is so many radii nearer. If it is so many farther, it is
 * another agent. */
#define ADVANCE_RADII 1.0F
#define NEW_FRONT_RADII 10.0F
#define STALLED_SECONDS 1.0F
/* An agent changes to an exit only if that takes less than this share of the time, less so many
 * seconds. */
#define LOYALTY 0.85
#define LOYALTY_SECONDS 0.5

/* The bins are narrow near the exit, where the queue is dense. */
static double bin_of(const mf_crowd_view *crowd, double distance)
{
    double share = distance / (double)(crowd->extent.width + crowd->extent.height);
    return MF_QUEUE_BINS * sqrt(mf_dmin(share, 0.999));
}

static mf_exit_queue *queue_at(const mf_world *world, mf_exit_id exit)
{
    return &mf_place_at(world, MF_EXITS, exit)->queue;
}

static bool is_queuing(const mf_crowd_view *crowd, uint32_t agent)
{
    return crowd->paths.exit[agent] && mf_has_flag(crowd, agent, MF_HAS_GOAL) &&
           !mf_has_flag(crowd, agent, MF_UNREACHABLE);
}

void mf_count_queues(const mf_world *world, const mf_crowd_view *crowd)
{
    if (world->places->has_queues)
        return;
    world->places->has_queues = true;
    for (mf_exit_id e = 0; e < mf_place_count(world, MF_EXITS); e++)
        *queue_at(world, e) = (mf_exit_queue){.front_distance = MF_FARTHEST};
    for (uint32_t i = 0; i < world->crowd->count; i++) {
        if (!is_queuing(crowd, i))
            continue;
        mf_exit_queue *queue = queue_at(world, crowd->paths.exit[i] - 1);
        double distance = mf_remaining_distance(crowd, i);
        float slow = HELD_UP_SHARE * mf_speed_of(crowd, i);
        queue->bins[(uint32_t)bin_of(crowd, distance)]++;
        queue->held_up += mf_length_squared(mf_load_vec2(crowd->motions.velocity, i)) < slow * slow;
        queue->front_distance = mf_min(queue->front_distance, (float)distance);
    }
}

void mf_change_queue(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                     mf_exit_id exit, double distance)
{
    if (is_queuing(crowd, agent)) {
        uint32_t *bin = &queue_at(world, crowd->paths.exit[agent] - 1)
                             ->bins[(uint32_t)bin_of(crowd, mf_remaining_distance(crowd, agent))];
        *bin -= *bin > 0;
    }
    queue_at(world, exit)->bins[(uint32_t)bin_of(crowd, distance)]++;
}

static void watch_front(mf_place *exit, float radius, float seconds)
{
    float advance = exit->front_mark - exit->queue.front_distance;
    bool is_held = exit->queue.held_up > 0 && advance < ADVANCE_RADII * radius;
    if (exit->left_lately > 0 || advance >= ADVANCE_RADII * radius ||
        -advance > NEW_FRONT_RADII * radius)
        exit->front_mark = exit->queue.front_distance;
    exit->stalled_seconds =
        exit->left_lately > 0
            ? 0
            : mf_max(exit->stalled_seconds + (is_held ? seconds : -seconds / 4), 0);
}

/* A crowd that is slow while its front is still on the way says nothing about the exit. */
void mf_learn_from_queues(const mf_world *world, float seconds)
{
    float keeps = MEMORY_SECONDS / (MEMORY_SECONDS + seconds);
    for (mf_exit_id e = 0; e < mf_place_count(world, MF_EXITS); e++) {
        mf_place *exit = mf_place_at(world, MF_EXITS, e);
        watch_front(exit, (float)world->groups->largest_radius, seconds);
        bool is_serving = exit->left_lately > 0 || exit->served > 0.5F;
        bool is_busy =
            exit->queue.held_up > 0 && (is_serving || exit->stalled_seconds > STALLED_SECONDS);
        exit->busy_seconds = exit->busy_seconds * keeps + (is_busy ? seconds : 0);
        exit->served = exit->served * keeps + (is_busy ? (float)exit->left_lately : 0);
        exit->left_lately = 0;
        exit->busy_seconds = exit->busy_seconds > 1e-6F ? exit->busy_seconds : 0;
        exit->served = exit->served > 1e-6F ? exit->served : 0;
    }
}

/* Returns the seconds from one agent to the next. The expected figure counts as one agent's. */
static double headway_at(const mf_crowd_view *crowd, uint32_t agent, const mf_place *exit,
                         double speed)
{
    const float *box = exit->def.exit.rectangle;
    double radius = mf_radius_of(crowd, agent);
    double lanes = mf_dmax((double)mf_max(box[2], box[3]) / (LANE_RADII * radius), 1);
    double expected = ((double)mf_steering_of(crowd, agent)->time_gap + 2 * radius / speed) / lanes;
    return ((double)exit->busy_seconds + expected) / ((double)exit->served + 1);
}

double mf_time_to_leave(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                        mf_exit_id exit, double distance)
{
    double speed = mf_dmax((double)mf_speed_of(crowd, agent), 1e-6);
    if (!mf_body_of(crowd, agent)->solid)
        return distance / speed;
    const uint32_t *bins = queue_at(world, exit)->bins;
    double bin = bin_of(crowd, distance);
    double ahead = (bin - floor(bin)) * bins[(uint32_t)bin];
    for (uint32_t b = 0; b < (uint32_t)bin; b++)
        ahead += bins[b];
    const mf_place *place = mf_place_at(world, MF_EXITS, exit);
    return mf_dmax(distance / speed, ahead * headway_at(crowd, agent, place, speed)) +
           (double)place->stalled_seconds;
}

double mf_time_to_beat(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent,
                       uint64_t exits)
{
    mf_exit_id own = crowd->paths.exit[agent] - 1;
    if (!is_queuing(crowd, agent) || !(exits >> own & 1))
        return HUGE_VAL;
    double time = mf_time_to_leave(world, crowd, agent, own, mf_remaining_distance(crowd, agent));
    return LOYALTY * (time + (double)crowd->paths.stuck_time[agent]) - LOYALTY_SECONDS;
}
