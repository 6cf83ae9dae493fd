/* Slots round a leader: dealing them out, and keeping them. */
#include "roles/roles.h"

/* Slots are dealt again this often, for those whom fear or a narrow way has shuffled. */
#define REDEAL_TICKS 30U
#define MAX_PASSES 64

/* A member closes this many times its distance from its slot in a second. */
#define GAIN 5.0

/* It begins to squeeze for what lies this far ahead of the leader, in seconds of travel. */
#define FORESIGHT_SECONDS 0.6
#define SQUEEZES 4

typedef struct deal {
    uint32_t count;
    mf_actor *members[MF_MAX_SLOTS];             /* by slot */
    mf_xy at[MF_MAX_SLOTS], slots[MF_MAX_SLOTS]; /* ahead of the leader, and to its right */
} deal;

/* A solid body closes at most half the gap ahead in a tick, and leaves some room besides. */
static double spacing_of(const mf_troupe *troupe, const mf_cast *cast)
{
    uint32_t member = troupe->actors[cast->first].agent;
    const mf_build *build = mf_build_at(troupe->crowd, member);
    double step =
        (double)mf_manner_at(troupe->crowd, member)->normal_speed * troupe->crowd->seconds;
    return mf_most((double)cast->formation.spacing,
                   build->solid ? 3 * build->radius + 2 * step : 0);
}

static mf_xy offset_of(const mf_formation_def *def, double spacing, uint32_t slot, uint32_t count)
{
    uint32_t rank = slot / 2 + 1;
    double side = slot % 2 ? -1 : 1;
    switch (def->shape) {
    case MF_FORMATION_CIRCLE: {
        mf_vec2 direction = mf_direction(360 * (float)slot / (float)count);
        return mf_times(mf_widen(direction),
                        spacing * mf_most(1, count / (360 * MF_RADIANS_PER_DEGREE)));
    }
    case MF_FORMATION_V: {
        mf_vec2 arm = mf_direction(0.5F * def->angle);
        return mf_times((mf_xy){-(double)arm.x, side * (double)arm.y}, spacing * rank);
    }
    case MF_FORMATION_LINE:
        return (mf_xy){0, side * spacing * rank};
    case MF_FORMATION_COLUMN:
        return (mf_xy){-spacing * (slot + 1), 0};
    default:
        return mf_xy_of(def->points[2 * (size_t)slot], def->points[2 * (size_t)slot + 1]);
    }
}

static mf_xy forward_of(const mf_band *band)
{
    return mf_widen(band->forward);
}

static mf_xy in_frame(const mf_troupe *troupe, const mf_band *band, uint32_t agent)
{
    mf_xy way = mf_way_from(troupe, band->agent, mf_place_of(troupe, agent));
    return (mf_xy){mf_dot(way, forward_of(band)), mf_cross(forward_of(band), way)};
}

static mf_xy in_world(const mf_troupe *troupe, const mf_band *band, mf_xy offset)
{
    return mf_add(mf_place_of(troupe, band->agent), mf_rotate(offset, forward_of(band)));
}

/* It turns after the leader no faster than its outermost member can follow. */
static void turn_frame(const mf_troupe *troupe, const mf_cast *cast, mf_band *band, const deal *d)
{
    double widest = 1e-9;
    for (uint32_t s = 0; s < d->count; s++)
        widest = mf_most(widest, mf_length(d->slots[s]));
    double seconds = troupe->crowd->seconds;
    double spare =
        mf_full_speed(troupe, d->members[0]->agent) * mf_most((double)cast->leaders.haste - 1, 0.1);
    double limit = mf_least(0.8 * spare / widest * seconds, 1);
    mf_xy forward = forward_of(band);
    mf_xy heading = mf_get(troupe->crowd->bodies.heading, band->agent);
    double side = mf_side_of(forward, heading);
    double turn = mf_within(side * GAIN * seconds / (1 + GAIN * seconds), -limit, limit);
    turn = fabs(turn) > 1e-9 ? turn : 0;
    band->forward = mf_narrow(mf_unit(mf_along(forward, mf_right_of(forward), turn), heading));
    band->spin = (float)(turn / seconds);
}

static double cost(const deal *d, uint32_t member, uint32_t slot, bool squared)
{
    mf_xy way = mf_sub(d->slots[slot], d->at[member]);
    return squared ? mf_dot(way, way) : mf_length(way);
}

/* Swaps the slots of two while that saves more than `least`. Two paths that cross are always longer
 * than the two that do not, so by lengths this ends with no crossing. By their squares, it moves
 * all up by one where it would otherwise send the last to the front. */
static void untangle(deal *d, bool squared, double least)
{
    bool swapped = true;
    for (int pass = 0; pass < MAX_PASSES && swapped; pass++) {
        swapped = false;
        for (uint32_t a = 0; a < d->count; a++) {
            for (uint32_t b = 0; b < a; b++) {
                if (cost(d, a, a, squared) + cost(d, b, b, squared) <=
                    cost(d, a, b, squared) + cost(d, b, a, squared) + least)
                    continue;
                mf_actor *member = d->members[a];
                mf_xy at = d->at[a];
                d->members[a] = d->members[b];
                d->at[a] = d->at[b];
                d->members[b] = member;
                d->at[b] = at;
                swapped = true;
            }
        }
    }
}

/* Those who have a slot keep it, and the others fill the gaps. Returns whether there were any. */
static bool gather_members(const mf_troupe *troupe, const mf_cast *cast, const mf_band *band,
                           deal *d)
{
    for (uint32_t s = 0; s < d->count; s++)
        d->members[s] = NULL;
    MF_EACH_ACTOR (actor, troupe, cast) {
        if (actor->leader != band->leader)
            continue;
        if (actor->slot < d->count && !d->members[actor->slot])
            d->members[actor->slot] = actor;
        else
            actor->slot = MF_NO_INDEX;
    }
    bool had_gaps = false;
    uint32_t gap = 0;
    MF_EACH_ACTOR (actor, troupe, cast) {
        while (gap < d->count && d->members[gap])
            gap++;
        if (gap < d->count && actor->leader == band->leader && actor->slot == MF_NO_INDEX) {
            d->members[gap] = actor;
            had_gaps = true;
        }
    }
    return had_gaps;
}

void mf_deal_slots(const mf_troupe *troupe, mf_cast *cast)
{
    const mf_formation_def *def = &cast->formation;
    double spacing = spacing_of(troupe, cast);
    deal d;
    for (mf_band *band = cast->bands; band < cast->bands + cast->band_count; band++) {
        d.count = mf_min_u32(mf_min_u32(band->followers, MF_MAX_SLOTS),
                             def->shape == MF_FORMATION_SLOTS ? def->point_count : MF_MAX_SLOTS);
        bool is_new = gather_members(troupe, cast, band, &d) || d.count != band->slots;
        band->slots = d.count;
        if (d.count == 0)
            continue;
        for (uint32_t s = 0; s < d.count; s++)
            d.slots[s] = offset_of(def, spacing, s, d.count);
        turn_frame(troupe, cast, band, &d);
        if (!is_new && troupe->crowd->tick % REDEAL_TICKS != 0)
            continue;
        for (uint32_t s = 0; s < d.count; s++)
            d.at[s] = in_frame(troupe, band, d.members[s]->agent);

        double least =
            is_new ? 1e-6 : 0.25; /* so that two who are about as far do not swap to and fro */
        untangle(&d, true, least * spacing * spacing);
        untangle(&d, false, least * spacing);
        for (uint32_t s = 0; s < d.count; s++)
            d.members[s]->slot = s;
    }
}

/* The slot, drawn in toward the leader's track as far as it takes to find a clear lane. What it
 * loses in width it falls back, so that a formation folds into a column. */
static mf_xy squeeze(const mf_troupe *troupe, const mf_band *band, uint32_t agent, mf_xy slot)
{
    if (troupe->crowd->terrain->count == 0 && troupe->crowd->extent.wraps)
        return slot;
    double ahead =
        mf_most(slot.x, 0) + FORESIGHT_SECONDS * mf_length(mf_velocity_of(troupe, band->agent));
    double behind = in_frame(troupe, band, agent).x;
    mf_xy lane = slot;
    for (int step = 0; step <= SQUEEZES; step++) {
        double lost = (double)step / SQUEEZES;
        lane = (mf_xy){slot.x - lost * fabs(slot.y), slot.y * (1 - lost)};
        mf_xy start = in_world(troupe, band,
                               (mf_xy){mf_within(behind, lane.x - fabs(slot.y), lane.x), lane.y});
        if (mf_has_way(troupe, agent, in_world(troupe, band, (mf_xy){lane.x, 0}),
                       in_world(troupe, band, lane)) &&
            mf_has_way(troupe, agent, start, in_world(troupe, band, (mf_xy){ahead, lane.y})))
            break;
    }
    return lane;
}

/* Members who are in each other's way swap slots, but the leader must be gone round. */
static mf_xy round_leader(const mf_troupe *troupe, const mf_band *band, uint32_t agent, mf_xy error)
{
    mf_xy leader = mf_way_from(troupe, agent, mf_place_of(troupe, band->agent));
    double room = 1.5 * (mf_build_at(troupe->crowd, agent)->radius +
                         mf_build_at(troupe->crowd, band->agent)->radius);
    mf_xy course = mf_unit(error, error);
    double along = mf_dot(leader, course);
    double aside = mf_cross(course, leader);
    if (along <= 0 || along >= mf_length(error) || fabs(aside) >= room)
        return error;
    mf_xy past = mf_along(leader, mf_right_of(mf_unit(leader, course)), aside > 0 ? -room : room);
    return mf_times(mf_unit(past, course), mf_length(error));
}

static bool is_afraid(const mf_troupe *troupe, uint32_t agent)
{
    return mf_kind_emotion(troupe->crowd->bodies.kind[agent]) == MF_FEAR;
}

void mf_keep_slot(const mf_troupe *troupe, const mf_cast *cast, mf_actor *actor)
{
    const mf_band *band = &cast->bands[actor->band];
    uint32_t agent = actor->agent;
    if (is_afraid(troupe, agent) || is_afraid(troupe, band->agent)) {
        actor->state = MF_STATE_SCATTERED;
        actor->wish.kind = MF_WISH_ROAM;
        return;
    }
    mf_xy slot = offset_of(&cast->formation, spacing_of(troupe, cast), actor->slot, band->slots);
    mf_xy lane = squeeze(troupe, band, agent, slot);
    mf_xy place = in_world(troupe, band, lane);
    double top = mf_full_speed(troupe, agent) * (double)cast->leaders.haste;
    if (!mf_has_way(troupe, agent, mf_place_of(troupe, agent), place)) {
        actor->state = MF_STATE_SQUEEZE;
        actor->wish =
            mf_wish_to_go(troupe, agent, mf_place_of(troupe, band->agent), top, band->leader);
        return;
    }

    double radius = mf_build_at(troupe->crowd, agent)->radius;
    double seconds = troupe->crowd->seconds;
    mf_xy error = mf_way_from(troupe, agent, place);
    mf_xy velocity = mf_along(mf_velocity_of(troupe, band->agent),
                              mf_right_of(mf_rotate(lane, forward_of(band))), (double)band->spin);
    if (mf_length(error) > radius / 4 || mf_length(velocity) > GAIN * radius / 4)
        velocity = mf_at_most(mf_along(velocity, round_leader(troupe, band, agent, error),
                                       GAIN / (1 + GAIN * seconds)),
                              top);
    else
        velocity = (mf_xy){0, 0};
    actor->wish = mf_wish_to_go(troupe, agent, place, top, band->leader);
    actor->wish.kind = MF_WISH_GO_EXACTLY;
    actor->wish.velocity = mf_narrow(velocity);
    actor->state = mf_length(error) <= radius ? MF_STATE_FORMED : MF_STATE_FORMING;
    if (lane.y != slot.y)
        actor->state = MF_STATE_SQUEEZE;
}
