/* Contact events. There is one when two bodies touch after a tick and did not touch before it. */
#include "agents/events.h"
#include "collision/collision.h"

#include <string.h>

bool mf_wants_contacts(const mf_world *world)
{
    return world->groups->wanted_features & MF_FEATURE_CONTACTS;
}

void mf_save_positions(const mf_world *world, mf_range agents)
{
    mf_vec2_column position = world->crowd->agents.bodies.position;
    size_t size = (agents.end - agents.begin) * sizeof(float);
    memcpy(world->crowd->before.x + agents.begin, position.x + agents.begin, size);
    memcpy(world->crowd->before.y + agents.begin, position.y + agents.begin, size);
}

static bool touch(const mf_crowd_view *crowd, mf_vec2_column position, uint32_t agent,
                  uint32_t other)
{
    mf_vec2d delta =
        mf_delta(crowd->extent, mf_load_vec2d(position, agent), mf_load_vec2d(position, other));
    double reach = MF_TOUCH_RATIO * (mf_radius_of(crowd, agent) + mf_radius_of(crowd, other)) +
                   4 * mf_margin(crowd->extent);
    return mf_dot(delta, delta) < reach * reach;
}

/* Counts an agent's new contacts, and reports each if `world` is not NULL. The grid is sorted by
 * the positions `before`. A pair of agents who both report contacts gives one event, for the lower
 * id. */
static uint32_t visit_new_contacts(const mf_crowd_view *crowd, mf_vec2_column before, float drift,
                                   uint32_t agent, mf_world *world, mf_contact_fn *on_contact)
{
    const mf_body_params *body = mf_body_of(crowd, agent);
    const uint32_t *ids = crowd->bodies.id;
    if (!body->reports_contacts && !body->feels_contacts)
        return 0;
    uint32_t count = 0;
    mf_candidates all;
    double reach = MF_TOUCH_RATIO * (mf_radius_of(crowd, agent) + crowd->largest_radius) +
                   8 * mf_margin(crowd->extent);
    mf_candidates_around(crowd->grid, mf_load_vec2(before, agent), (float)reach + 2 * drift, &all);
    for (const mf_range *span = all.spans; span < all.spans + all.count; span++) {
        for (uint32_t other = span->begin; other < span->end; other++) {
            if (!touch(crowd, crowd->bodies.position, agent, other) ||
                touch(crowd, before, agent, other))
                continue;
            count++;
            if (!world)
                continue;
            on_contact(world, agent, other);
            if (body->reports_contacts &&
                !(mf_body_of(crowd, other)->reports_contacts && ids[other] < ids[agent]))
                mf_emit_event(world, MF_EVENT_CONTACT, agent, ids[other]);
        }
    }
    return count;
}

void mf_count_new_contacts(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = agents.begin; i < agents.end; i++)
        world->crowd->new_contacts[i] = visit_new_contacts(
            &crowd, world->crowd->before, world->crowd->index.drift, i, NULL, NULL);
}

void mf_report_contacts(mf_world *world, mf_contact_fn *on_contact)
{
    mf_crowd_view crowd = mf_view_of(world);
    for (uint32_t i = 0; i < world->crowd->count; i++)
        if (world->crowd->new_contacts[i] > 0)
            visit_new_contacts(&crowd, world->crowd->before, world->crowd->index.drift, i, world,
                               on_contact);
}
