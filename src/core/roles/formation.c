/* The formation role: it assigns each follower a slot relative to its leader, and steers it
 * there. */
#include "roles/parties.h"
#include "roles/slots.h"

/* Slots are assigned again this often, because fear or a narrow passage shuffles the members. */
#define REASSIGN_TICKS 30U

/* A formation starts to narrow for obstacles this far ahead of the leader, in seconds of travel. */
#define FORESIGHT_SECONDS 0.6
#define SQUEEZES 4

#define PASSING_RADII 3.0

static double spacing_of(const mf_role_context *context, const mf_group_roles *roles)
{
    return mf_spacing_for(context, roles->data[MF_OWNER_FORMATION],
                          mf_first_member(context, roles)->agent);
}

static mf_vec2d forward_of(const mf_party *party)
{
    return mf_to_double(party->forward);
}

static mf_vec2d in_frame(const mf_role_context *context, const mf_party *party, uint32_t agent)
{
    mf_vec2d delta = mf_delta_from(context, party->agent, mf_position_of(context, agent));
    return (mf_vec2d){mf_dot(delta, forward_of(party)), mf_cross(forward_of(party), delta)};
}

static mf_vec2d in_world(const mf_role_context *context, const mf_party *party, mf_vec2d offset)
{
    return mf_add(mf_position_of(context, party->agent), mf_rotate(offset, forward_of(party)));
}

/* Whether the leader, or any member, has no room beside it for another to pass. */
static bool is_hemmed_in(const mf_role_context *context, const mf_party *party,
                         const mf_assignment *d)
{
    mf_vec2d across = mf_perp(forward_of(party));
    for (uint32_t s = 0; s <= d->count && mf_body_of(context->crowd, party->agent)->solid; s++) {
        uint32_t agent = s < d->count ? d->members[s]->agent : party->agent;
        mf_vec2d here = mf_position_of(context, agent);
        double room = PASSING_RADII * mf_radius_of(context->crowd, agent);
        if (!mf_can_go_straight(context, agent, here, mf_mul_add(here, across, room)) &&
            !mf_can_go_straight(context, agent, here, mf_mul_add(here, across, -room)))
            return true;
    }
    return false;
}

/* The formation turns after its leader no faster than the outermost member can follow. Where there
 * is no room to turn round, it keeps its order and goes backward. */
static void turn_frame(const mf_role_context *context, const mf_group_roles *roles, mf_party *party,
                       const mf_assignment *d)
{
    double widest = 1e-9;
    for (uint32_t s = 0; s < d->count; s++)
        widest = mf_dmax(widest, mf_length(d->slots[s]));
    double seconds = context->crowd->seconds;
    double spare = mf_full_speed(context, d->members[0]->agent) *
                   mf_dmax((double)mf_leaders_of(roles)->haste - 1, 0.1);
    double limit = mf_dmin(0.8 * spare / widest * seconds, 1);
    mf_vec2d forward = forward_of(party);
    mf_vec2d heading = mf_load_vec2d(context->crowd->bodies.heading, party->agent);
    if (mf_dot(forward, heading) < 0 && is_hemmed_in(context, party, d))
        heading = mf_scale(heading, -1);
    double side = mf_turn_sine(forward, heading);
    double turn =
        mf_dclamp(side * MF_SLOT_GAIN * seconds / (1 + MF_SLOT_GAIN * seconds), -limit, limit);
    turn = fabs(turn) > 1e-9 ? turn : 0;
    party->forward =
        mf_to_float(mf_normalize_or(mf_mul_add(forward, mf_perp(forward), turn), heading));
    party->spin = (float)(turn / seconds);
}

/* Members who have a slot keep it, and the others fill the gaps. Returns whether there were any
 * others. */
static bool gather_members(const mf_role_context *context, const mf_group_roles *roles,
                           const mf_party *party, mf_assignment *d)
{
    for (uint32_t s = 0; s < d->count; s++)
        d->members[s] = NULL;
    MF_EACH_MEMBER (member, context, roles) {
        if (member->leader != party->leader)
            continue;
        if (member->slot < d->count && !d->members[member->slot])
            d->members[member->slot] = member;
        else
            member->slot = MF_NO_INDEX;
    }
    bool had_gaps = false;
    uint32_t gap = 0;
    MF_EACH_MEMBER (member, context, roles) {
        while (gap < d->count && d->members[gap])
            gap++;
        if (gap < d->count && member->leader == party->leader && member->slot == MF_NO_INDEX) {
            d->members[gap] = member;
            had_gaps = true;
        }
    }
    return had_gaps;
}

static void assign_slots(const mf_role_context *context, mf_group_roles *roles)
{
    const mf_formation_def *def = roles->data[MF_OWNER_FORMATION];
    double spacing = spacing_of(context, roles);
    mf_assignment d;
    for (mf_party *party = roles->parties; party < roles->parties + roles->party_count; party++) {
        d.count = mf_min_u32(mf_min_u32(party->followers, MF_MAX_SLOTS),
                             def->shape == MF_FORMATION_SLOTS ? def->point_count : MF_MAX_SLOTS);
        bool is_new = gather_members(context, roles, party, &d) || d.count != party->slots;
        party->slots = d.count;
        if (d.count == 0)
            continue;
        for (uint32_t s = 0; s < d.count; s++)
            d.slots[s] = mf_slot_offset(def, spacing, s, d.count);
        turn_frame(context, roles, party, &d);
        if (!is_new && context->crowd->tick % REASSIGN_TICKS != 0)
            continue;
        for (uint32_t s = 0; s < d.count; s++)
            d.at[s] = in_frame(context, party, d.members[s]->agent);

        mf_assign_slots(&d, spacing, is_new);
        for (uint32_t s = 0; s < d.count; s++)
            d.members[s]->slot = s;
    }
}

/* Returns the slot, pulled in toward the leader's track until its lane is clear. The slot falls
 * back by as much as it is pulled in, so that a formation folds into a column. */
static mf_vec2d squeeze(const mf_role_context *context, const mf_party *party, uint32_t agent,
                        mf_vec2d slot)
{
    if (!mf_has_obstacles(context->crowd->obstacles) && context->crowd->extent.wraps)
        return slot;
    double ahead =
        mf_dmax(slot.x, 0) + FORESIGHT_SECONDS * mf_length(mf_velocity_of(context, party->agent));
    double behind = in_frame(context, party, agent).x;
    mf_vec2d lane = slot;
    for (int step = 0; step <= SQUEEZES; step++) {
        double lost = (double)step / SQUEEZES;
        lane = (mf_vec2d){slot.x - lost * fabs(slot.y), slot.y * (1 - lost)};
        mf_vec2d start = in_world(
            context, party, (mf_vec2d){mf_dclamp(behind, lane.x - fabs(slot.y), lane.x), lane.y});
        if (mf_can_go_straight(context, agent, in_world(context, party, (mf_vec2d){lane.x, 0}),
                               in_world(context, party, lane)) &&
            mf_can_go_straight(context, agent, start,
                               in_world(context, party, (mf_vec2d){ahead, lane.y})))
            break;
    }
    return lane;
}

/* Members who block each other swap slots. The leader has no slot to swap, so they steer round
 * it. */
static mf_vec2d steer_round_leader(const mf_role_context *context, const mf_party *party,
                                   uint32_t agent, mf_vec2d error)
{
    mf_vec2d leader = mf_delta_from(context, agent, mf_position_of(context, party->agent));
    double room =
        1.5 * (mf_radius_of(context->crowd, agent) + mf_radius_of(context->crowd, party->agent));
    mf_vec2d course = mf_normalize_or(error, error);
    double along = mf_dot(leader, course);
    double aside = mf_cross(course, leader);
    if (along <= 0 || along >= mf_length(error) || fabs(aside) >= room)
        return error;
    mf_vec2d past =
        mf_mul_add(leader, mf_perp(mf_normalize_or(leader, course)), aside > 0 ? -room : room);
    return mf_scale(mf_normalize_or(past, course), mf_length(error));
}

static bool is_afraid(const mf_role_context *context, uint32_t agent)
{
    mf_emotion emotion = mf_archetype_emotion(context->crowd->bodies.archetype[agent]);
    return emotion == MF_FEAR ||
           (emotion >= MF_FIRST_OWN_EMOTION && mf_is_frightened(context->crowd, agent));
}

static bool keep_slot(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    if (member->leader == MF_NO_AGENT || member->slot == MF_NO_INDEX)
        return false;
    const mf_party *party = &roles->parties[member->party];
    uint32_t agent = member->agent;
    if (is_afraid(context, agent) || is_afraid(context, party->agent)) {
        member->state = MF_STATE_SCATTERED;
        member->request.kind = MF_REQUEST_ROAM;
        return true;
    }
    mf_vec2d slot = mf_slot_offset(roles->data[MF_OWNER_FORMATION], spacing_of(context, roles),
                                   member->slot, party->slots);
    mf_vec2d lane = squeeze(context, party, agent, slot);
    mf_vec2d place = in_world(context, party, lane);
    double top = mf_full_speed(context, agent) * (double)mf_leaders_of(roles)->haste;
    bool rests = mf_is_zero(mf_velocity_of(context, party->agent));
    bool is_displaced =
        lane.y != slot.y ||
        (rests && mf_clamp_slot(context, agent, mf_position_of(context, party->agent), &place));
    if (rests && is_displaced) {
        (void)mf_clamp_slot(context, agent, mf_position_of(context, party->agent), &place);
        if (mf_settles(context, member, mf_length(mf_delta_from(context, agent, place)),
                       spacing_of(context, roles))) {
            member->state = MF_STATE_SQUEEZE;
            member->request = mf_request_stand(context, agent);
            return true;
        }
    } else {
        member->blocked_time = 0;
    }
    if (!mf_can_go_straight(context, agent, mf_position_of(context, agent), place)) {
        member->state = MF_STATE_SQUEEZE;
        member->request = mf_request_go(context, agent, mf_position_of(context, party->agent), top,
                                        party->leader);
        return true;
    }

    double radius = mf_radius_of(context->crowd, agent);
    double seconds = context->crowd->seconds;
    mf_vec2d error = mf_delta_from(context, agent, place);
    mf_vec2d velocity =
        mf_mul_add(mf_velocity_of(context, party->agent),
                   mf_perp(mf_rotate(lane, forward_of(party))), (double)party->spin);
    if (mf_length(error) > radius / 4 || mf_length(velocity) > MF_SLOT_GAIN * radius / 4)
        velocity =
            mf_clamp_length(mf_mul_add(velocity, steer_round_leader(context, party, agent, error),
                                       MF_SLOT_GAIN / (1 + MF_SLOT_GAIN * seconds)),
                            top);
    else
        velocity = (mf_vec2d){0, 0};
    member->request = mf_request_go(context, agent, place, top, party->leader);
    member->request.kind = MF_REQUEST_GO_EXACTLY;
    member->request.velocity = mf_to_float(velocity);
    member->state = mf_length(error) <= radius ? MF_STATE_FORMED : MF_STATE_FORMING;
    if (is_displaced)
        member->state = MF_STATE_SQUEEZE;
    return true;
}

static mf_status validate(const mf_world *world, const void *given, mf_error *error)
{
    (void)world;
    const mf_formation_def *def = given;
    if (def->point_count > 0 && def->shape != MF_FORMATION_SLOTS)
        return MF_FAIL(error, MF_ERROR_INVALID, "points is only for the shape \"slots\"");
    if (def->point_count == 0 && def->shape == MF_FORMATION_SLOTS)
        return MF_FAIL(error, MF_ERROR_INVALID, "points has 0; it must have 1 to %d", MF_MAX_SLOTS);
    for (size_t i = 0; i < 2 * (size_t)def->point_count; i++)
        if (!(fabsf(def->points[i]) <= MF_MAX_WORLD_SIDE))
            return MF_FAIL(error, MF_ERROR_INVALID, "points[%zu] has %g; it must be from %d to %d",
                           i / 2, (double)def->points[i], -MF_MAX_WORLD_SIDE, MF_MAX_WORLD_SIDE);
    return MF_OK;
}

#define DEF mf_formation_def
#define OWNER MF_OWNER_FORMATION
#include "base/setting_rows.h"

static const char *const shapes[] = {"v", "circle", "line", "column", "slots", "block", NULL};

/* clang-format off */
static const mf_setting settings[] = {
    {"shape", "A line is side by side, a column one behind the other, and a block several ranks.",
     FIELD(shape), CHOICE(shapes), DEFAULT(MF_FORMATION_V), LIVE},
    {"spacing", "The distance from one slot to the next.",
     FIELD(spacing), NUMBER(0.01, SIDE), DEFAULT(20), LIVE},
    {"angle", "The angle between the arms of a V, in degrees.",
     FIELD(angle), NUMBER(1, 359), DEFAULT(70), LIVE},
    {"width", "How many stand in each rank of a block. 0 makes it square.",
     FIELD(width), INTEGER(0, MF_MAX_SLOTS), DEFAULT(0), LIVE},
};
/* clang-format on */

const mf_role_type mf_formation_role = {
    {DEF_TYPE("formation", settings), WITH_POINTS(MF_MAX_SLOTS), .is_role = true},
    .priority = 30,
    .implies = MF_ROLE_BIT(LEADERS),
    .validate = validate,
    .update_group = assign_slots,
    .update_agent = keep_slot,
};

MF_DEFINE_ROLE_CALLS(formation)
