/* The broad phase: a counting sort of all agents into the cells of the neighbor grid. Every column
 * is put in that order, so that agents who are near each other are also near in memory. */
#include "agents/columns.h"
#include "steering/steering.h"

#include <string.h>

#define STRIPES_PER_THREAD 4U
#define TYPICAL_BATCH 8.0
#define SMALL_CROWD 512U /* any grid will do for it */

static void locate(const mf_world *world, mf_range agents)
{
    const mf_crowd *crowd = world->crowd;
    mf_vec2_column position = crowd->agents.bodies.position;
    mf_sort_locate(&crowd->sort, position.x, position.y, agents);
}

static void sort_stripe(void *sort, uint32_t stripe)
{
    mf_sort_stripe(sort, stripe);
}

/* Returns whether a span of a column has one value throughout. Such a span need not be permuted. */
static bool is_uniform(const char *values, mf_range stretch)
{
    const char *first = values + (size_t)stretch.begin * MF_VALUE_SIZE;
    return memcmp(first, first + MF_VALUE_SIZE,
                  (size_t)(stretch.end - stretch.begin - 1) * MF_VALUE_SIZE) == 0;
}

static void gather(const mf_world *world, mf_range places)
{
    const mf_crowd *crowd = world->crowd;
    const uint32_t *order = crowd->order;
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (size_t i = places.begin; i < places.end; i++) {
        least = (int32_t)order[i] < least ? (int32_t)order[i] : least;
        most = (int32_t)order[i] > most ? (int32_t)order[i] : most;
    }
    mf_range sources = {(uint32_t)least, (uint32_t)most + 1};
    size_t size = (size_t)(places.end - places.begin) * MF_VALUE_SIZE;
    bool is_near = sources.end - sources.begin < 4 * MF_CHUNK;
    const char *sources_of[MF_MAX_COLUMNS];
    char *targets[MF_MAX_COLUMNS];
    uint32_t count = 0;
    for (const mf_column *c = mf_columns; c->lifetime == MF_CARRIED; c++) {
        const char *from = mf_values_at(crowd, c->offset);
        char *to = mf_values_at(crowd, c->offset + MF_TO_SPARE);
        if (from && is_near && is_uniform(from, sources)) {
            memcpy(to + (size_t)places.begin * MF_VALUE_SIZE,
                   from + (size_t)sources.begin * MF_VALUE_SIZE, size);
        } else if (from) {
            sources_of[count] = from;
            targets[count++] = to;
        }
    }
    world->kernels->gather(&(mf_gather_job){order, count, sources_of, targets}, places);
}

/* Estimates the candidates that all agents look at in a grid with a reach. One that looks farther
 * than the rest makes its whole batch do so. */
static double cost_of_reach(const mf_world *world, double reach)
{
    double cost = 0;
    for (uint32_t g = 0; g < world->groups->count; g++) {
        const mf_group *group = &world->groups->items[g];
        double own =
            mf_dmin((double)group->reach, (double)mf_max(world->def.size[0], world->def.size[1]));
        double side = 2 * mf_dmax(own, reach) + reach;
        cost += side * side *
                mf_dmin((own > reach ? TYPICAL_BATCH : 1) * group->population, world->crowd->count);
    }
    return cost;
}

/* Returns the longest reach of any group that has agents, up to a limit. */
static float longest_reach(const mf_group_table *groups, float limit)
{
    float longest = 0;
    for (const mf_group *group = groups->items; group && group < groups->items + groups->count;
         group++)
        if (group->population > 0 && group->reach <= limit)
            longest = mf_max(longest, group->reach);
    return longest;
}

/* The grid is made for the many, so that a few with a long view slow only themselves. */
static float choose_reach(const mf_world *world, float longest)
{
    float best = longest;
    for (float reach = longest; world->crowd->count > SMALL_CROWD && reach > 0;) {
        reach = longest_reach(world->groups, 0.8F * reach);
        if (reach > 0 &&
            cost_of_reach(world, (double)reach) < 0.8 * cost_of_reach(world, (double)best))
            best = reach;
    }
    return best;
}

static void sort_crowd(mf_world *world)
{
    mf_crowd *crowd = world->crowd;
    crowd->longest_reach = longest_reach(world->groups, INFINITY);
    mf_grid_lay_out(&crowd->grid, mf_extent_of(world), choose_reach(world, crowd->longest_reach),
                    crowd->count);
    crowd->sort = (mf_sort){.grid = &crowd->grid,
                            .agents = crowd->count,
                            .chunk = mf_chunk_size(world),
                            .tallies = crowd->tallies,
                            .cell = crowd->cell,
                            .order = crowd->order};
    uint32_t stripes = world->def.threads > 1 ? STRIPES_PER_THREAD * world->def.threads : 1;
    mf_sort_divide(&crowd->sort, mf_min_u32(stripes, crowd->count / (2 * MF_CHUNK) + 1));
    mf_run_chunks(world, locate);
    mf_run_tasks(world, sort_stripe, &crowd->sort, crowd->sort.stripes);
    mf_run_chunks(world, gather);
    mf_crowd_swap(crowd);

    /* The lanes past the last agent look up their parameters too. */
    memset(crowd->agents.bodies.archetype + crowd->count, 0, MF_MAX_LANES * sizeof(uint32_t));
    mf_index_note_sort(&crowd->index, crowd->count, crowd->capacity);
}

const mf_stage mf_sort_stage = {"broad_phase", mf_has_agents, .serial = sort_crowd};
