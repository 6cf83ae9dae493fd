/* How a member of a squad keeps to its slot. */
#include "roles/slots.h"
#include "roles/squads.h"

/* After the squad has been at its destination for this long, a slot counts as taken by a mate too.
 */
#define SORTING_SECONDS 3.0F

typedef struct slot_check {
    const mf_role_context *context;
    const mf_role_state *member;
    mf_vec2d place;
    bool counts_mates, is_taken;
} slot_check;

static void check_span(void *user, mf_range span)
{
    slot_check *c = user;
    const mf_crowd_view *crowd = c->context->crowd;
    double room = 1.5 * mf_radius_of(crowd, c->member->agent);
    for (uint32_t other = span.begin; other < span.end && !c->is_taken; other++) {
        if (other == c->member->agent || !mf_body_of(crowd, other)->solid ||
            mf_length(mf_delta_from(c->context, other, c->place)) >=
                room + mf_radius_of(crowd, other))
            continue;
        const mf_role_state *known = mf_member_of(c->context->world, other);
        c->is_taken = c->counts_mates || !known || known->squad != c->member->squad;
    }
}

/* A solid member stops beside its slot while another body is in it, as when two squads are sent to
 * one place. */
static bool is_slot_taken(const mf_role_context *context, const mf_role_state *member,
                          mf_vec2d place)
{
    const mf_crowd_view *crowd = context->crowd;
    const mf_squad *squad = mf_squad_of(context->world->roles, member);
    double distance = mf_length(mf_delta_from(context, member->agent, place));
    double near = (double)squad->spacing;
    near += mf_has_flag(crowd, member->agent, MF_CROWDED) ? (double)squad->extent : 0;
    if (!mf_body_of(crowd, member->agent)->solid || distance > near)
        return false;
    double reach = 1.5 * mf_radius_of(crowd, member->agent) + crowd->largest_radius;
    slot_check c = {context, member, place, .counts_mates = squad->waited > SORTING_SECONDS};
    mf_grid_visit(crowd->grid,
                  (mf_area){mf_to_double(mf_wrap_or_clamp(crowd->extent, place)), {reach, reach}},
                  check_span, &c);
    return c.is_taken;
}

void mf_keep_rank(const mf_role_context *context, mf_role_state *member)
{
    const mf_role_set *set = context->world->roles;
    const mf_squad *squad = mf_squad_of(set, member);
    const mf_task_def *order = &squad->order;
    uint32_t agent = member->agent;
    if (mf_is_loose(order)) {
        mf_do_task(context, member, order);
        return;
    }
    mf_vec2d anchor = mf_to_double(squad->anchor);
    mf_vec2d place =
        mf_add(anchor, mf_rotate(mf_to_double(member->offset), mf_to_double(squad->forward)));
    if (squad->is_near_wall)
        (void)mf_clamp_slot(context, agent, anchor, &place);
    mf_vec2d error = mf_delta_from(context, agent, place);
    mf_vec2d carried = mf_to_double(squad->velocity);
    double distance = mf_length(error);
    double radius = mf_radius_of(context->crowd, agent);
    double top = mf_full_speed(context, agent) * mf_dmax((double)order->pace, 1);
    bool rests = mf_is_zero(carried);
    if (!rests || !squad->is_near_wall)
        member->blocked_time = 0;
    bool stays =
        rests &&
        (distance <= radius / 4 || is_slot_taken(context, member, place) ||
         (squad->is_near_wall && mf_settles(context, member, distance,
                                            (double)squad->spacing + (double)squad->extent / 3)));

    mf_agent_id first = mf_member_at(set, squad->first)->id;
    member->request = stays ? mf_request_stand(context, agent)
                            : mf_request_go(context, agent, place, top, MF_NO_AGENT);
    member->request.kind = MF_REQUEST_GO_EXACTLY;
    if (!stays)
        member->request.velocity = mf_to_float(mf_clamp_length(
            mf_mul_add(carried, error, MF_SLOT_GAIN / (1 + MF_SLOT_GAIN * context->crowd->seconds)),
            top));
    member->request.facing = squad->forward;
    member->request.holds = rests && order->hold;
    member->request.follows = !member->request.holds;
    member->request.focus = member->request.follows ? first : MF_NO_AGENT;
    member->lag = (float)distance;
    member->state = stays || distance <= radius ? MF_STATE_FORMED : MF_STATE_FORMING;
}
