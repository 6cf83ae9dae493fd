#include "agents/spatial_index.h"

#include "agents/view.h"
#include "base/random.h"

#include <string.h>

/* A link or a head is 2 more than an agent's index, or one of these. */
enum { NOT_LOOSE, END, FIRST };

#define LEAST_BUCKETS 16U

void mf_index_clear(mf_spatial_index *index)
{
    index->sorted = index->entered = index->loose = index->buckets = 0;
}

void mf_index_note_sort(mf_spatial_index *index, uint32_t count, uint32_t capacity)
{
    mf_index_clear(index);
    index->sorted = index->entered = count;
    index->drift = 0;
    if (index->has_links)
        memset(index->links, 0, capacity * sizeof *index->links);
    index->has_links = false;
}

static uint32_t cell_along(const mf_world *world, int axis, float coordinate)
{
    uint32_t cells = world->crowd->index.cells[axis];
    return mf_min_u32((uint32_t)((double)coordinate * cells / (double)world->def.size[axis]),
                      cells - 1);
}

static uint64_t cell_of(const mf_world *world, uint32_t agent)
{
    mf_vec2 at = mf_load_vec2(world->crowd->agents.bodies.position, agent);
    return (uint64_t)cell_along(world, 1, at.y) << 32 | cell_along(world, 0, at.x);
}

static uint32_t *head_of(const mf_spatial_index *index, uint64_t cell)
{
    return &index->heads[mf_random_below(mf_mix(cell, 0), index->buckets)];
}

static void push(uint32_t *head, uint32_t *links, uint32_t agent)
{
    links[agent] = *head;
    *head = agent + FIRST;
}

/* A cell holds about one agent of an even crowd, and never many solid ones. */
static void rehash(const mf_world *world, uint32_t buckets)
{
    mf_spatial_index *index = &world->crowd->index;
    uint32_t all = END;
    for (uint32_t b = 0; b < index->buckets; b++) {
        while (index->heads[b] != END) {
            uint32_t agent = index->heads[b] - FIRST;
            index->heads[b] = index->links[agent];
            push(&all, index->links, agent);
        }
    }
    mf_vec2d size = mf_vec2d_of(world->def.size[0], world->def.size[1]);
    double radius = world->groups->largest_radius;
    double side = mf_dclamp(sqrt(size.x * size.y / (world->crowd->count + 1)), 4 * radius,
                            world->groups->has_solids ? 12 * radius : HUGE_VAL);
    index->cells[0] = (uint32_t)mf_dclamp(size.x / side, 1, 1e6);
    index->cells[1] = (uint32_t)mf_dclamp(size.y / side, 1, 1e6);
    index->buckets = buckets;
    for (uint32_t b = 0; b < buckets; b++)
        index->heads[b] = END;
    while (all != END) {
        uint32_t agent = all - FIRST;
        all = index->links[agent];
        push(head_of(index, cell_of(world, agent)), index->links, agent);
    }
}

/* Makes room for more loose agents. There is at most a bucket for each agent of the capacity. */
static void expect(const mf_world *world, uint32_t more)
{
    mf_spatial_index *index = &world->crowd->index;
    uint32_t most = mf_max_u32(world->crowd->capacity, LEAST_BUCKETS);
    if (index->loose + more > index->buckets && index->buckets < most)
        rehash(world, mf_min_u32(mf_max_u32(2 * (index->loose + more), LEAST_BUCKETS), most));
}

void mf_index_insert(const mf_world *world, uint32_t agent)
{
    mf_spatial_index *index = &world->crowd->index;
    if (agent >= index->entered)
        return;
    expect(world, 1);
    push(head_of(index, cell_of(world, agent)), index->links, agent);
    index->loose++;
    index->has_links = true;
}

void mf_index_remove(const mf_world *world, uint32_t agent)
{
    mf_spatial_index *index = &world->crowd->index;
    if (agent >= index->entered || index->links[agent] == NOT_LOOSE)
        return;
    uint32_t *link = head_of(index, cell_of(world, agent));
    while (*link != agent + FIRST)
        link = &index->links[*link - FIRST];
    *link = index->links[agent];
    index->links[agent] = NOT_LOOSE;
    index->loose--;
}

typedef struct search {
    const mf_spatial_index *index;
    mf_span_visitor *visit;
    void *context;
} search;

static void visit_unless_loose(void *context, mf_range span)
{
    const search *s = context;
    span.end = mf_min_u32(span.end, s->index->sorted);
    for (uint32_t i = span.begin; s->index->loose > 0 && i < span.end; i++) {
        if (s->index->links[i] != NOT_LOOSE) {
            s->visit(s->context, (mf_range){span.begin, i});
            span.begin = i + 1;
        }
    }
    if (span.begin < span.end)
        s->visit(s->context, span);
}

#define ANY_CELL UINT64_MAX

static void visit_chain(const mf_world *world, const search *s, uint32_t link, uint64_t cell)
{
    for (; link != END; link = s->index->links[link - FIRST])
        if (cell == ANY_CELL || cell_of(world, link - FIRST) == cell)
            s->visit(s->context, (mf_range){link - FIRST, link - FIRST + 1});
}

static void visit_loose(const mf_world *world, mf_area area, const search *s)
{
    const mf_spatial_index *index = s->index;
    mf_extent extent = mf_extent_of(world);
    mf_cell_run across =
        mf_cells_near(area.middle.x, area.half.x, extent.width, index->cells[0], extent.wraps);
    mf_cell_run down =
        mf_cells_near(area.middle.y, area.half.y, extent.height, index->cells[1], extent.wraps);
    if ((uint64_t)across.count * down.count > index->buckets) {
        for (uint32_t b = 0; b < index->buckets; b++)
            visit_chain(world, s, index->heads[b], ANY_CELL);
        return;
    }
    for (uint32_t row = down.first; row < down.first + down.count; row++) {
        for (uint32_t column = across.first; column < across.first + across.count; column++) {
            uint64_t cell = (uint64_t)(row % index->cells[1]) << 32 | column % index->cells[0];
            visit_chain(world, s, *head_of(index, cell), cell);
        }
    }
}

void mf_index_complete(const mf_world *world)
{
    mf_spatial_index *index = &world->crowd->index;
    expect(world, world->crowd->count - index->entered);
    while (index->entered < world->crowd->count)
        mf_index_insert(world, index->entered++);
}

void mf_visit_agents(const mf_world *world, mf_area area, mf_span_visitor *visit, void *context)
{
    mf_crowd *crowd = world->crowd;
    mf_spatial_index *index = &crowd->index;
    mf_extent extent = mf_extent_of(world);
    if (16 * area.half.x * area.half.y > (double)extent.width * (double)extent.height &&
        index->sorted < crowd->count / 2) {
        visit(context, (mf_range){0, crowd->count});
        return;
    }
    if (index->entered < crowd->count)
        mf_index_complete(world);
    search s = {index, visit, context};
    mf_vec2d drift = mf_vec2d_of(index->drift, index->drift);
    if (index->sorted > 0)
        mf_grid_visit(&crowd->grid, (mf_area){area.middle, mf_add(area.half, drift)},
                      visit_unless_loose, &s);
    if (index->loose > 0)
        visit_loose(world, area, &s);
}
