/* Queries for the agents whose centers are in a circle or a box, or nearest to a point. */
#include "agents/queries.h"

#include <string.h>

typedef struct listing {
    const mf_world *world;
    mf_agent_test *test;
    const void *context;
    char *indices;
    size_t stride;
    uint32_t capacity, count;
} listing;

static uint32_t index_at(const listing *list, uint32_t place)
{
    uint32_t index = 0;
    memcpy(&index, list->indices + place * list->stride, sizeof index);
    return index;
}

/* This is an insertion sort, because most agents come in order. */
static void list_span(void *context, mf_range span)
{
    listing *list = context;
    for (uint32_t agent = span.begin; agent < span.end; agent++) {
        if (!list->test(list->world, list->context, agent))
            continue;
        uint32_t place = mf_min_u32(list->count++, list->capacity);
        for (; place > 0 && index_at(list, place - 1) > agent; place--)
            if (place < list->capacity)
                memcpy(list->indices + place * list->stride,
                       list->indices + (place - 1) * list->stride, sizeof agent);
        if (place < list->capacity)
            memcpy(list->indices + place * list->stride, &agent, sizeof agent);
    }
}

uint32_t mf_list_agents(const mf_world *world, mf_area area, mf_agent_test *test,
                        const void *context, void *indices, size_t stride, uint32_t capacity)
{
    listing list = {world, test, context, indices, stride, capacity, 0};
    mf_visit_agents(world, area, list_span, &list);
    return list.count;
}

static bool is_of(const mf_world *world, uint32_t index, mf_group_id group)
{
    return group == MF_NO_GROUP ||
           group == mf_archetype_group(world->crowd->agents.bodies.archetype[index]);
}

static mf_vec2d way_to(const mf_world *world, mf_vec2d from, uint32_t index)
{
    return mf_delta(mf_extent_of(world), from,
                    mf_load_vec2d(world->crowd->agents.bodies.position, index));
}

typedef struct region {
    mf_group_id group;
    mf_area area;
} region;

static bool is_in_circle(const mf_world *world, const void *context, uint32_t agent)
{
    const region *r = context;
    mf_vec2d delta = way_to(world, r->area.middle, agent);
    return mf_dot(delta, delta) < r->area.half.x * r->area.half.x && is_of(world, agent, r->group);
}

static bool is_in_box(const mf_world *world, const void *context, uint32_t agent)
{
    const region *r = context;
    mf_vec2d half = r->area.half;
    mf_vec2d delta = way_to(world, r->area.middle, agent);
    mf_vec2d size = mf_vec2d_of(world->def.size[0], world->def.size[1]);

    /* Beyond half a world, the other way round is the shorter one. */
    if (world->def.edges == MF_EDGES_WRAP)
        delta = (mf_vec2d){2 * delta.x == size.x ? -delta.x : delta.x,
                           2 * delta.y == size.y ? -delta.y : delta.y};
    return delta.x >= -half.x && delta.x < half.x && delta.y >= -half.y && delta.y < half.y &&
           is_of(world, agent, r->group);
}

static uint32_t list_inside(const mf_world *world, mf_group_id group, mf_area area,
                            mf_agent_test *test, mf_agent_id *agents, uint32_t capacity)
{
    uint32_t count = mf_list_agents(world, area, test, &(region){group, area}, agents,
                                    sizeof *agents, agents ? capacity : 0);
    if (!agents)
        return count;
    count = mf_min_u32(count, capacity);
    for (uint32_t i = 0; i < count; i++)
        agents[i] = world->crowd->agents.bodies.id[agents[i]];
    return count;
}

uint32_t mf_world_agents_in_circle(mf_world *world, mf_group_id group, float x, float y,
                                   float radius, mf_agent_id *agents, uint32_t capacity)
{
    if (!world || !mf_is_valid_point((const float[]){x, y}) || !(radius > 0))
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    uint32_t count =
        list_inside(world, group, (mf_area){mf_vec2d_of(x, y), mf_vec2d_of(radius, radius)},
                    is_in_circle, agents, capacity);
    mf_float_mode_leave(host);
    return count;
}

uint32_t mf_world_agents_in_box(mf_world *world, mf_group_id group, float x, float y, float width,
                                float height, mf_agent_id *agents, uint32_t capacity)
{
    if (!world || !mf_is_valid_point((const float[]){x, y}) || !(width > 0 && height > 0))
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    mf_vec2d half = mf_scale(mf_vec2d_of(mf_min(width, 8.0F * MF_MAX_WORLD_SIDE),
                                         mf_min(height, 8.0F * MF_MAX_WORLD_SIDE)),
                             0.5);
    uint32_t count = list_inside(world, group, (mf_area){mf_add(mf_vec2d_of(x, y), half), half},
                                 is_in_box, agents, capacity);
    mf_float_mode_leave(host);
    return count;
}

/* A max-heap of agent indices, ordered by distance and kept in the caller's array. */
typedef struct shortlist {
    const mf_world *world;
    mf_vec2d from;
    mf_group_id group;
    double radius;
    uint32_t *at, capacity, count;
} shortlist;

static double squared_to(const shortlist *list, uint32_t index)
{
    mf_vec2d delta = way_to(list->world, list->from, index);
    return mf_dot(delta, delta);
}

static bool is_nearer(const shortlist *list, uint32_t index, uint32_t other)
{
    const uint32_t *ids = list->world->crowd->agents.bodies.id;
    double difference = squared_to(list, index) - squared_to(list, other);
    return difference < 0 || (difference == 0 && ids[index] < ids[other]);
}

static void add(shortlist *list, uint32_t index)
{
    uint32_t place = list->count++;
    for (; place > 0 && is_nearer(list, list->at[(place - 1) / 2], index); place = (place - 1) / 2)
        list->at[place] = list->at[(place - 1) / 2];
    list->at[place] = index;
}

static void replace_farthest(shortlist *list, uint32_t index)
{
    uint32_t place = 0;
    for (uint32_t child = 1; child < list->count; place = child, child = 2 * place + 1) {
        child += child + 1 < list->count && is_nearer(list, list->at[child], list->at[child + 1]);
        if (!is_nearer(list, index, list->at[child]))
            break;
        list->at[place] = list->at[child];
    }
    list->at[place] = index;
}

static void offer_span(void *context, mf_range span)
{
    shortlist *list = context;
    for (uint32_t i = span.begin; i < span.end; i++) {
        if (squared_to(list, i) >= list->radius * list->radius ||
            !is_of(list->world, i, list->group))
            continue;
        if (list->count < list->capacity)
            add(list, i);
        else if (is_nearer(list, i, list->at[0]))
            replace_farthest(list, i);
    }
}

uint32_t mf_world_nearest_agents(mf_world *world, mf_group_id group, float x, float y, float radius,
                                 mf_agent_id *agents, uint32_t capacity)
{
    if (!world || !agents || capacity == 0 || !mf_is_valid_point((const float[]){x, y}) ||
        !(radius > 0))
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    shortlist list = {world, mf_vec2d_of(x, y), group, .at = agents, .capacity = capacity};

    /* The search starts with a circle that would suffice in an even crowd, and then widens it. */
    double limit = mf_dmin((double)radius, 8.0 * MF_MAX_WORLD_SIDE);
    double reach = sqrt((double)world->def.size[0] * (double)world->def.size[1] * capacity /
                        (world->crowd->count + 1)) /
                   4;
    do {
        reach = mf_dmin(4 * reach, limit);
        list.radius = reach;
        list.count = 0;
        mf_visit_agents(world, (mf_area){list.from, {reach, reach}}, offer_span, &list);
    } while (list.count < mf_min_u32(capacity, world->crowd->count) && reach < limit);

    uint32_t found = list.count;
    while (list.count > 0) {
        uint32_t farthest = agents[0];
        list.count--;
        replace_farthest(&list, agents[list.count]);
        agents[list.count] = world->crowd->agents.bodies.id[farthest];
    }
    mf_float_mode_leave(host);
    return found;
}

mf_status mf_check_selection(mf_world *world, mf_selection *selection, mf_error *error)
{
    if ((uint32_t)selection->relation > MF_HOSTILES)
        return MF_FAIL(error, MF_ERROR_INVALID, "finds is %d, which is no mf_relation",
                       (int)selection->relation);
    if (selection->relation == MF_EVERYONE)
        return MF_OK;
    if (selection->side != MF_NO_GROUP)
        return mf_check_group(world, selection->side, error);
    if (selection->except == MF_NO_AGENT)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "finds needs `side` or `except`, to say whose friends or hostiles");
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, selection->except, &index, error));
    selection->side = mf_archetype_group(world->crowd->agents.bodies.archetype[index]);
    return MF_OK;
}
