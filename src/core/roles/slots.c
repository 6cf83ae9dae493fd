#include "roles/slots.h"

#define MAX_PASSES 64
#define MAX_UNCROSSED 64U /* with more slots, the costly pass by lengths is left out */

/* A member settles after this long among others, within so many spacings of its slot. */
#define SETTLING_SECONDS 2.0F
#define SETTLING_SPACINGS 3.0

/* A solid body closes at most half the gap ahead in a tick, so a fast formation needs wider
 * spacing. */
double mf_spacing_for(const mf_role_context *context, const mf_formation_def *def, uint32_t agent)
{
    const mf_crowd_view *crowd = context->crowd;
    double step = (double)mf_normal_speed_of(crowd, agent) * crowd->seconds;
    return mf_dmax((double)def->spacing,
                   mf_body_of(crowd, agent)->solid ? 3 * mf_radius_of(crowd, agent) + 2 * step : 0);
}

/* Each rank fills from its middle, and place 0 is the middle of the first. */
static mf_vec2d block_offset(const mf_formation_def *def, double spacing, uint32_t place,
                             uint32_t count)
{
    uint32_t width = def->width > 0 ? (uint32_t)def->width : (uint32_t)ceil(sqrt(count));
    uint32_t rank = place / width;
    uint32_t file = place % width;
    uint32_t aside = (file + 1) / 2;
    return (mf_vec2d){-spacing * rank, (file % 2 ? spacing : -spacing) * aside};
}

mf_vec2d mf_slot_offset(const mf_formation_def *def, double spacing, uint32_t slot, uint32_t count)
{
    uint32_t rank = slot / 2 + 1;
    double side = slot % 2 ? -1 : 1;
    switch (def->shape) {
    case MF_FORMATION_CIRCLE: {
        mf_vec2 direction = mf_direction(360 * (float)slot / (float)count);
        return mf_scale(mf_to_double(direction),
                        spacing * mf_dmax(1, count / (360 * MF_RADIANS_PER_DEGREE)));
    }
    case MF_FORMATION_V: {
        mf_vec2 arm = mf_direction(0.5F * def->angle);
        return mf_scale((mf_vec2d){-(double)arm.x, side * (double)arm.y}, spacing * rank);
    }
    case MF_FORMATION_LINE:
        return (mf_vec2d){0, side * spacing * rank};
    case MF_FORMATION_COLUMN:
        return (mf_vec2d){-spacing * (slot + 1), 0};
    case MF_FORMATION_BLOCK:
        return block_offset(def, spacing, slot + 1, count + 1);
    default:
        return mf_vec2d_of(def->points[2 * (size_t)slot], def->points[2 * (size_t)slot + 1]);
    }
}

/* Returns what swapping the members of two slots would save, in length or in squared length. */
static double saving_of_swap(const mf_assignment *d, uint32_t a, uint32_t b, bool squared)
{
    if (squared)
        return 2 * mf_dot(mf_sub(d->at[a], d->at[b]), mf_sub(d->slots[b], d->slots[a]));
    return mf_length(mf_sub(d->slots[a], d->at[a])) + mf_length(mf_sub(d->slots[b], d->at[b])) -
           mf_length(mf_sub(d->slots[b], d->at[a])) - mf_length(mf_sub(d->slots[a], d->at[b]));
}

/* A 2-opt assignment: it swaps two members' slots while that saves more than `least`. Two paths
 * that cross are always longer than the two that do not, so with lengths as the cost no crossing
 * remains. With squared lengths, a file moves up by one instead of sending its last member to the
 * front. */
MF_ALWAYS_INLINE void swap_crossed_slots(mf_assignment *d, bool squared, double least)
{
    bool swapped = true;
    for (int pass = 0; pass < MAX_PASSES && swapped; pass++) {
        swapped = false;
        for (uint32_t a = 0; a < d->count; a++) {
            for (uint32_t b = 0; b < a; b++) {
                if (saving_of_swap(d, a, b, squared) <= least)
                    continue;
                mf_role_state *one = d->members[a];
                mf_vec2d at = d->at[a];
                d->members[a] = d->members[b];
                d->at[a] = d->at[b];
                d->members[b] = one;
                d->at[b] = at;
                swapped = true;
            }
        }
    }
}

void mf_assign_slots(mf_assignment *d, double spacing, bool is_new)
{
    double least = is_new ? 1e-6 : 0.25;
    swap_crossed_slots(d, true, least * spacing * spacing);
    if (d->count <= MAX_UNCROSSED)
        swap_crossed_slots(d, false, least * spacing);
}

bool mf_clamp_slot(const mf_role_context *context, uint32_t agent, mf_vec2d middle, mf_vec2d *place)
{
    mf_query_filter filter = mf_body_filter(context->crowd, agent);
    mf_vec2d offset = mf_sub(*place, middle);
    mf_hit hit;
    if (!mf_sweep(&filter, middle, offset, &hit))
        return false;
    *place = mf_add(
        middle,
        mf_clamp_length(offset, mf_dmax(hit.share * mf_length(offset) - filter.radius / 4, 0)));
    return true;
}

bool mf_settles(const mf_role_context *context, mf_role_state *member, double distance,
                double spacing)
{
    if (distance > SETTLING_SPACINGS * spacing)
        member->blocked_time = 0;
    else if (mf_has_flag(context->crowd, member->agent, MF_CROWDED))
        member->blocked_time =
            mf_min(member->blocked_time + (float)context->crowd->seconds, 2 * SETTLING_SECONDS);
    return member->blocked_time > SETTLING_SECONDS;
}

mf_vec2d mf_leaderless_slot(const mf_formation_def *def, double spacing, uint32_t slot,
                            uint32_t count)
{
    if (def->shape == MF_FORMATION_CIRCLE)
        return count > 1 ? mf_slot_offset(def, spacing, slot, count) : (mf_vec2d){0, 0};
    if (slot == 0)
        return (mf_vec2d){0, 0};
    if (def->shape != MF_FORMATION_SLOTS || slot <= def->point_count)
        return mf_slot_offset(def, spacing, slot - 1, count - 1);
    double rear = 0;
    for (size_t p = 0; p < def->point_count; p++)
        rear = mf_dmin(rear, (double)def->points[2 * p]);
    return mf_add(
        (mf_vec2d){rear - spacing, 0},
        block_offset(def, spacing, slot - def->point_count - 1, count - def->point_count - 1));
}
