#include "agents/queries.h"

static void draw_boxes(mf_crowd *crowd)
{
    mf_vec2_column position = crowd->agents.bodies.position;
    for (uint32_t first = 0; first < crowd->count; first += MF_BOXED) {
        mf_box box = {mf_load_vec2(position, first), mf_load_vec2(position, first)};
        for (uint32_t i = first; i < mf_min_u32(first + MF_BOXED, crowd->count); i++)
            box = mf_box_around(box, mf_load_vec2(position, i));
        crowd->boxes[first / MF_BOXED] = box;
    }
    crowd->boxes_current = true;
}

uint32_t mf_next_near(mf_world *world, mf_area area, uint32_t index)
{
    mf_crowd *crowd = world->crowd;
    if (index % MF_BOXED != 0)
        return index;
    if (!crowd->boxes_current)
        draw_boxes(crowd);
    mf_extent extent = mf_extent_of(world);
    mf_vec2 at = extent.wraps ? mf_wrap_or_clamp(extent, area.middle) : mf_to_float(area.middle);
    double tolerance =
        4 * mf_margin(extent) + (fabs(area.middle.x) + fabs(area.middle.y)) * 0x1p-21;
    for (; index < crowd->count; index += MF_BOXED) {
        mf_box box = crowd->boxes[index / MF_BOXED];
        if ((double)mf_gap(at.y, box.low.y, box.high.y, extent.height, extent.wraps) <=
                area.half.y + tolerance &&
            (double)mf_gap(at.x, box.low.x, box.high.x, extent.width, extent.wraps) <=
                area.half.x + tolerance)
            return index;
    }
    return crowd->count;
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

static uint32_t list_inside(mf_world *world, mf_group_id group, mf_area area, bool is_round,
                            mf_agent_id *agents, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t i = mf_next_near(world, area, 0); i < world->crowd->count;
         i = mf_next_near(world, area, i + 1)) {
        mf_vec2d delta = way_to(world, area.middle, i);
        mf_vec2d size = mf_vec2d_of(world->def.size[0], world->def.size[1]);

        /* Beyond half a world, the other way round is the shorter one. */
        if (world->def.edges == MF_EDGES_WRAP)
            delta = (mf_vec2d){2 * delta.x == size.x ? -delta.x : delta.x,
                               2 * delta.y == size.y ? -delta.y : delta.y};
        bool is_inside = is_round ? mf_dot(delta, delta) < area.half.x * area.half.x
                                  : delta.x >= -area.half.x && delta.x < area.half.x &&
                                        delta.y >= -area.half.y && delta.y < area.half.y;
        if (!is_inside || !is_of(world, i, group))
            continue;
        if (agents && count == capacity)
            break;
        if (agents)
            agents[count] = world->crowd->agents.bodies.id[i];
        count++;
    }
    return count;
}

uint32_t mf_world_agents_in_circle(mf_world *world, mf_group_id group, float x, float y,
                                   float radius, mf_agent_id *agents, uint32_t capacity)
{
    if (!world || !mf_is_valid_point((const float[]){x, y}) || !(radius > 0))
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    uint32_t count =
        list_inside(world, group, (mf_area){mf_vec2d_of(x, y), mf_vec2d_of(radius, radius)}, true,
                    agents, capacity);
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
                                 false, agents, capacity);
    mf_float_mode_leave(host);
    return count;
}

/* A max-heap of agent indices, ordered by distance and kept in the caller's array. */
typedef struct shortlist {
    const mf_world *world;
    mf_vec2d from;
    uint32_t *at, count;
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

static void find_nearest(mf_world *world, mf_group_id group, double radius, uint32_t capacity,
                         shortlist *list)
{
    mf_area area = {list->from, {radius, radius}};
    list->count = 0;
    for (uint32_t i = mf_next_near(world, area, 0); i < world->crowd->count;
         i = mf_next_near(world, area, i + 1)) {
        if (!is_of(world, i, group) || squared_to(list, i) >= radius * radius)
            continue;
        if (list->count < capacity)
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
    shortlist list = {world, mf_vec2d_of(x, y), agents, 0};

    /* The search starts with a circle that would suffice in an even crowd, and then widens it. */
    double limit = mf_dmin((double)radius, 8.0 * MF_MAX_WORLD_SIDE);
    double reach = sqrt((double)world->def.size[0] * (double)world->def.size[1] * capacity /
                        (world->crowd->count + 1)) /
                   4;
    do {
        reach = mf_dmin(4 * reach, limit);
        find_nearest(world, group, reach, capacity, &list);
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
