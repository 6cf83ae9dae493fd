/* The formation role: it assigns each follower a slot relative to its leader, and steers it
 * there. */
#include "moodflock/formation.h"
#include "roles/squads.h"

/* Slots are assigned again this often, because fear or a narrow passage shuffles the members. */
#define REASSIGN_TICKS 30U
#define MAX_PASSES 64

/* A member closes this many times its distance from its slot in a second. */
#define GAIN 5.0

/* A formation starts to narrow for obstacles this far ahead of the leader, in seconds of travel. */
#define FORESIGHT_SECONDS 0.6
#define SQUEEZES 4

typedef struct assignment {
    uint32_t count;
    mf_role_state *members[MF_MAX_SLOTS];           /* by slot */
    mf_vec2d at[MF_MAX_SLOTS], slots[MF_MAX_SLOTS]; /* x is ahead of the leader, y to its right */
} assignment;

/* A solid body closes at most half the gap ahead in a tick, so a fast formation needs wider
 * spacing. */
static double spacing_of(const mf_role_context *context, const mf_group_roles *roles)
{
    const mf_formation_def *def = roles->data[MF_OWNER_FORMATION];
    uint32_t one = mf_first_member(context, roles)->agent;
    const mf_body_params *body = mf_body_of(context->crowd, one);
    double step =
        (double)mf_steering_of(context->crowd, one)->normal_speed * context->crowd->seconds;
    return mf_dmax((double)def->spacing, body->solid ? 3 * body->radius + 2 * step : 0);
}

static mf_vec2d offset_of(const mf_formation_def *def, double spacing, uint32_t slot,
                          uint32_t count)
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
    default:
        return mf_vec2d_of(def->points[2 * (size_t)slot], def->points[2 * (size_t)slot + 1]);
    }
}

static mf_vec2d forward_of(const mf_squad *squad)
{
    return mf_to_double(squad->forward);
}

static mf_vec2d in_frame(const mf_role_context *context, const mf_squad *squad, uint32_t agent)
{
    mf_vec2d delta = mf_delta_from(context, squad->agent, mf_position_of(context, agent));
    return (mf_vec2d){mf_dot(delta, forward_of(squad)), mf_cross(forward_of(squad), delta)};
}

static mf_vec2d in_world(const mf_role_context *context, const mf_squad *squad, mf_vec2d offset)
{
    return mf_add(mf_position_of(context, squad->agent), mf_rotate(offset, forward_of(squad)));
}

/* The formation turns after its leader no faster than the outermost member can follow. */
static void turn_frame(const mf_role_context *context, const mf_group_roles *roles, mf_squad *squad,
                       const assignment *d)
{
    double widest = 1e-9;
    for (uint32_t s = 0; s < d->count; s++)
        widest = mf_dmax(widest, mf_length(d->slots[s]));
    double seconds = context->crowd->seconds;
    double spare = mf_full_speed(context, d->members[0]->agent) *
                   mf_dmax((double)mf_leaders_of(roles)->haste - 1, 0.1);
    double limit = mf_dmin(0.8 * spare / widest * seconds, 1);
    mf_vec2d forward = forward_of(squad);
    mf_vec2d heading = mf_load_vec2d(context->crowd->bodies.heading, squad->agent);
    double side = mf_turn_sine(forward, heading);
    double turn = mf_dclamp(side * GAIN * seconds / (1 + GAIN * seconds), -limit, limit);
    turn = fabs(turn) > 1e-9 ? turn : 0;
    squad->forward =
        mf_to_float(mf_normalize_or(mf_mul_add(forward, mf_perp(forward), turn), heading));
    squad->spin = (float)(turn / seconds);
}

static double cost(const assignment *d, uint32_t one, uint32_t slot, bool squared)
{
    mf_vec2d delta = mf_sub(d->slots[slot], d->at[one]);
    return squared ? mf_dot(delta, delta) : mf_length(delta);
}

/* A 2-opt assignment: it swaps two members' slots while that saves more than `least`. Two paths
 * that cross are always longer than the two that do not, so with lengths as the cost no crossing
 * remains. With squared lengths, a file moves up by one instead of sending its last member to the
 * front. */
static void swap_crossed_slots(assignment *d, bool squared, double least)
{
    bool swapped = true;
    for (int pass = 0; pass < MAX_PASSES && swapped; pass++) {
        swapped = false;
        for (uint32_t a = 0; a < d->count; a++) {
            for (uint32_t b = 0; b < a; b++) {
                if (cost(d, a, a, squared) + cost(d, b, b, squared) <=
                    cost(d, a, b, squared) + cost(d, b, a, squared) + least)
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

/* Members who have a slot keep it, and the others fill the gaps. Returns whether there were any
 * others. */
static bool gather_members(const mf_role_context *context, const mf_group_roles *roles,
                           const mf_squad *squad, assignment *d)
{
    for (uint32_t s = 0; s < d->count; s++)
        d->members[s] = NULL;
    MF_EACH_MEMBER (member, context, roles) {
        if (member->leader != squad->leader)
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
        if (gap < d->count && member->leader == squad->leader && member->slot == MF_NO_INDEX) {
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
    assignment d;
    for (mf_squad *squad = roles->squads; squad < roles->squads + roles->squad_count; squad++) {
        d.count = mf_min_u32(mf_min_u32(squad->followers, MF_MAX_SLOTS),
                             def->shape == MF_FORMATION_SLOTS ? def->point_count : MF_MAX_SLOTS);
        bool is_new = gather_members(context, roles, squad, &d) || d.count != squad->slots;
        squad->slots = d.count;
        if (d.count == 0)
            continue;
        for (uint32_t s = 0; s < d.count; s++)
            d.slots[s] = offset_of(def, spacing, s, d.count);
        turn_frame(context, roles, squad, &d);
        if (!is_new && context->crowd->tick % REASSIGN_TICKS != 0)
            continue;
        for (uint32_t s = 0; s < d.count; s++)
            d.at[s] = in_frame(context, squad, d.members[s]->agent);

        double least = is_new ? 1e-6 : 0.25; /* so that near ties do not swap to and fro */
        swap_crossed_slots(&d, true, least * spacing * spacing);
        swap_crossed_slots(&d, false, least * spacing);
        for (uint32_t s = 0; s < d.count; s++)
            d.members[s]->slot = s;
    }
}

/* Returns the slot, pulled in toward the leader's track until its lane is clear. The slot falls
 * back by as much as it is pulled in, so that a formation folds into a column. */
static mf_vec2d squeeze(const mf_role_context *context, const mf_squad *squad, uint32_t agent,
                        mf_vec2d slot)
{
    if (!mf_has_obstacles(context->crowd->obstacles) && context->crowd->extent.wraps)
        return slot;
    double ahead =
        mf_dmax(slot.x, 0) + FORESIGHT_SECONDS * mf_length(mf_velocity_of(context, squad->agent));
    double behind = in_frame(context, squad, agent).x;
    mf_vec2d lane = slot;
    for (int step = 0; step <= SQUEEZES; step++) {
        double lost = (double)step / SQUEEZES;
        lane = (mf_vec2d){slot.x - lost * fabs(slot.y), slot.y * (1 - lost)};
        mf_vec2d start = in_world(
            context, squad, (mf_vec2d){mf_dclamp(behind, lane.x - fabs(slot.y), lane.x), lane.y});
        if (mf_can_go_straight(context, agent, in_world(context, squad, (mf_vec2d){lane.x, 0}),
                               in_world(context, squad, lane)) &&
            mf_can_go_straight(context, agent, start,
                               in_world(context, squad, (mf_vec2d){ahead, lane.y})))
            break;
    }
    return lane;
}

/* Members who block each other swap slots. The leader has no slot to swap, so they steer round
 * it. */
static mf_vec2d steer_round_leader(const mf_role_context *context, const mf_squad *squad,
                                   uint32_t agent, mf_vec2d error)
{
    mf_vec2d leader = mf_delta_from(context, agent, mf_position_of(context, squad->agent));
    double room = 1.5 * (mf_body_of(context->crowd, agent)->radius +
                         mf_body_of(context->crowd, squad->agent)->radius);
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
    return mf_archetype_emotion(context->crowd->bodies.archetype[agent]) == MF_FEAR;
}

static bool keep_slot(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    if (member->leader == MF_NO_AGENT || member->slot == MF_NO_INDEX)
        return false;
    const mf_squad *squad = &roles->squads[member->squad];
    uint32_t agent = member->agent;
    if (is_afraid(context, agent) || is_afraid(context, squad->agent)) {
        member->state = MF_STATE_SCATTERED;
        member->request.kind = MF_REQUEST_ROAM;
        return true;
    }
    mf_vec2d slot = offset_of(roles->data[MF_OWNER_FORMATION], spacing_of(context, roles),
                              member->slot, squad->slots);
    mf_vec2d lane = squeeze(context, squad, agent, slot);
    mf_vec2d place = in_world(context, squad, lane);
    double top = mf_full_speed(context, agent) * (double)mf_leaders_of(roles)->haste;
    if (!mf_can_go_straight(context, agent, mf_position_of(context, agent), place)) {
        member->state = MF_STATE_SQUEEZE;
        member->request = mf_request_go(context, agent, mf_position_of(context, squad->agent), top,
                                        squad->leader);
        return true;
    }

    double radius = mf_body_of(context->crowd, agent)->radius;
    double seconds = context->crowd->seconds;
    mf_vec2d error = mf_delta_from(context, agent, place);
    mf_vec2d velocity =
        mf_mul_add(mf_velocity_of(context, squad->agent),
                   mf_perp(mf_rotate(lane, forward_of(squad))), (double)squad->spin);
    if (mf_length(error) > radius / 4 || mf_length(velocity) > GAIN * radius / 4)
        velocity =
            mf_clamp_length(mf_mul_add(velocity, steer_round_leader(context, squad, agent, error),
                                       GAIN / (1 + GAIN * seconds)),
                            top);
    else
        velocity = (mf_vec2d){0, 0};
    member->request = mf_request_go(context, agent, place, top, squad->leader);
    member->request.kind = MF_REQUEST_GO_EXACTLY;
    member->request.velocity = mf_to_float(velocity);
    member->state = mf_length(error) <= radius ? MF_STATE_FORMED : MF_STATE_FORMING;
    if (lane.y != slot.y)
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

static const char *const shapes[] = {"v", "circle", "line", "column", "slots", NULL};

/* clang-format off */
static const mf_setting settings[] = {
    {"shape", "A line is side by side, and a column one behind the other.",
     FIELD(shape), CHOICE(shapes), DEFAULT(MF_FORMATION_V), LIVE},
    {"spacing", "The distance from one slot to the next.",
     FIELD(spacing), NUMBER(0.01, SIDE), DEFAULT(20), LIVE},
    {"angle", "The angle between the arms of a V, in degrees.",
     FIELD(angle), NUMBER(1, 359), DEFAULT(70), LIVE},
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
