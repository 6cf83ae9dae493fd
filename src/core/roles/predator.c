/* The predator role: it picks one prey, chases it and catches it. docs/adding-a-role.md explains
 * this file. */
#include "moodflock/predator.h"
#include "roles/questions.h"

/* A predator keeps its prey out to this multiple of the range at which it picks one, even behind
 * itself. */
#define TENACITY 1.25

/* Prey turn, so a predator aims at most this far ahead of them. */
#define LEAD_SECONDS 0.5

typedef struct predator_state {
    mf_state phase; /* roaming, chasing or resting */
    float clock;    /* the seconds in that phase */
    mf_agent_id prey;
} predator_state;

static const mf_field agent_fields[] = {{"phase", MF_U32, MF_AT(predator_state, phase)},
                                        {"clock", MF_F32, MF_AT(predator_state, clock)},
                                        {"prey", MF_U32, MF_AT(predator_state, prey)},
                                        {0}};

static bool is_current_prey(const mf_role_context *context, uint32_t agent, uint32_t other,
                            mf_vec2d delta, const void *id)
{
    return context->crowd->bodies.id[other] == *(const mf_agent_id *)id &&
           !mf_is_hidden(context->crowd, agent, delta);
}

/* Tests the whole of the last step, so that a fast predator cannot pass through its prey. */
static bool has_reached(const mf_role_context *context, const mf_predator_def *def, uint32_t agent,
                        uint32_t prey)
{
    const mf_crowd_view *crowd = context->crowd;
    mf_vec2d delta = mf_delta_from(context, agent, mf_position_of(context, prey));
    mf_vec2d before =
        mf_mul_add(delta, mf_sub(mf_velocity_of(context, agent), mf_velocity_of(context, prey)),
                   crowd->seconds);
    double reach =
        mf_radius_of(crowd, agent) + mf_radius_of(crowd, prey) + mf_reach_of(context, def->reach);
    return mf_length(mf_closest_on_segment((mf_vec2d){0, 0}, delta, before)) <= reach &&
           !mf_is_blocked_from(context, agent, prey);
}

static void enter(predator_state *self, mf_state phase)
{
    self->phase = phase;
    self->clock = 0;
}

/* Returns whether it has requested a movement. */
static bool hunt(const mf_role_context *context, mf_group_roles *roles, mf_role_state *member)
{
    const mf_predator_def *def = roles->data[MF_OWNER_PREDATOR];
    predator_state *self = mf_member_data(context->world, member, MF_OWNER_PREDATOR);
    const mf_bodies *bodies = &context->crowd->bodies;
    self->clock = mf_min(self->clock + (float)context->crowd->seconds, 1e6F);
    if (self->phase == MF_STATE_CHASE && self->clock > def->stamina)
        enter(self, MF_STATE_REST);
    if (self->phase == MF_STATE_REST && self->clock < def->rest) {
        member->state = MF_STATE_REST;
        return false;
    }

    uint32_t prey = MF_NOBODY;
    if (self->phase == MF_STATE_CHASE)
        prey = mf_nearest(context, member->agent,
                          &(mf_search){def->prey, TENACITY * (double)def->range, is_current_prey,
                                       &self->prey, true, def->reach});
    if (prey == MF_NOBODY) {
        prey = mf_nearest(
            context, member->agent,
            &(mf_search){def->prey, (double)def->range, mf_is_in_sight, NULL, true, def->reach});
        enter(self, prey == MF_NOBODY ? MF_STATE_ROAM : MF_STATE_CHASE);
    }
    if (prey == MF_NOBODY || bodies->archetype[prey] & MF_IS_CAUGHT)
        return false;

    self->prey = bodies->id[prey];
    if (has_reached(context, def, member->agent, prey)) {
        mf_emit_event(context->world, MF_EVENT_CAUGHT, member->agent, self->prey);
        if (def->removes)
            bodies->archetype[prey] |= MF_IS_CAUGHT;
        member->removes_agent = def->removes ? self->prey : MF_NO_AGENT;
        enter(self, MF_STATE_REST);
        member->state = MF_STATE_REST;
        return false;
    }
    double speed = mf_full_speed(context, member->agent) * (double)def->sprint;
    member->state = MF_STATE_CHASE;
    member->target = self->prey;
    member->request = mf_request_go(
        context, member->agent,
        mf_intercept_point(context, member->agent, prey, speed, LEAD_SECONDS), speed, self->prey);
    member->request.kind = MF_REQUEST_GO_EXACTLY;
    member->request.chases = true;
    return true;
}

#define DEF mf_predator_def
#define OWNER MF_OWNER_PREDATOR
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"prey", "The groups that it hunts. With none, the hostile ones.",
     FIELD(prey), GROUPS, LIVE},
    {"range", "How far it sees prey, within its angle of view.",
     FIELD(range), NUMBER(0, 2 * SIDE), DEFAULT(250), LIVE},
    {"sprint", "Multiplies its speed in a chase.",
     FIELD(sprint), NUMBER(0, 10), DEFAULT(1.5), LIVE},
    {"reach", "The gap between the bodies at which it catches.",
     FIELD(reach), NUMBER(0, SIDE), DEFAULT(2), LIVE},
    {"stamina", "The seconds after which it gives a chase up.",
     FIELD(stamina), SECONDS, DEFAULT(3), LIVE},
    {"rest", "The seconds from one chase to the next.",
     FIELD(rest), SECONDS, DEFAULT(2), LIVE},
    {"removes", "Whether what it catches is removed.",
     FIELD(removes), SWITCH, DEFAULT(1), LIVE},
};
/* clang-format on */

const mf_role_type mf_predator_role = {
    {DEF_TYPE("predator", settings), .is_role = true},
    .priority = 200,
    .shown_as = MF_ROLE_PREDATOR,
    .hunted_offset = offsetof(DEF, prey),
    .is_feared = true,
    .needs_no_routes = true,
    .agent_size = sizeof(predator_state),
    .initial_agent = &(const predator_state){.prey = MF_NO_AGENT},
    .agent_fields = agent_fields,
    .update_agent = hunt,
};

MF_DEFINE_ROLE_CALLS(predator)
