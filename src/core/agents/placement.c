#include "agents/placement.h"

#include "base/random.h"

#include <string.h>

#define TRIES 64U
#define ROW_HEIGHT 0.8660254037844387 /* of a hexagonal lattice */

/* Random placement fills only about half of the lattice's places, so a denser crowd uses the
 * lattice. */
#define LOOSE_SHARE 0.4

static double spacing_of(const mf_world *world, mf_group_id group)
{
    return 2.02 * (double)world->groups->items[group].def.radius +
           6 * mf_margin(mf_extent_of(world));
}

static mf_placement lay_out(const mf_world *world, const mf_spawn_def *spawn)
{
    const float *area = spawn->area;
    mf_placement s = {.spawn = spawn, .size = mf_vec2d_of(world->def.size[0], world->def.size[1])};
    if (mf_is_set(area[0])) {
        s.corner = mf_vec2d_of(area[0], area[1]);
        s.size = mf_vec2d_of(area[2], area[3]);
    }
    double spacing = spacing_of(world, spawn->group);
    s.keeps_apart = world->groups->items[spawn->group].def.solid && !mf_is_set(spawn->position[0]);
    s.columns = (uint32_t)mf_dclamp(s.size.x / spacing + 0.5, 1, 60000);
    s.rows = (uint32_t)mf_dclamp(s.size.y / (spacing * ROW_HEIGHT) + 1, 1, 60000);
    return s;
}

mf_status mf_check_placement(const mf_world *world, const mf_spawn_def *spawn, mf_error *error)
{
    mf_placement s = lay_out(world, spawn);
    if (!s.keeps_apart || (uint32_t)spawn->count <= s.columns * s.rows)
        return MF_OK;
    return MF_FAIL(
        error, MF_ERROR_INVALID,
        "count is %d, but an area of %g by %g holds at most %u solid bodies of radius %g",
        spawn->count, s.size.x, s.size.y, s.columns * s.rows,
        (double)world->groups->items[spawn->group].def.radius);
}

static double radius_if_solid(const mf_world *world, uint32_t agent)
{
    const mf_body_params *body = &mf_group_at(world, agent)->body;
    return body->solid ? body->radius : 0;
}

/* Placed bodies are kept in a spatial hash with chaining: the grid's table holds the head of each
 * chain, and `order` the links. `across` and `down` select a neighboring cell. */
static uint32_t *chain_at(const mf_placement *s, mf_vec2d point, int across, int down)
{
    const float *size = s->world->def.size;
    const double at[] = {point.x, point.y};
    const int steps[] = {across, down};
    uint64_t hash = 0;
    for (int axis = 0; axis < 2; axis++) {
        int64_t cells = (int64_t)mf_dmax((double)size[axis] / s->cell, 1);
        int64_t cell = (int64_t)(at[axis] / (double)size[axis] * (double)cells) + steps[axis];
        hash = mf_mix(hash, (uint64_t)((cell + cells) % cells));
    }
    mf_crowd *crowd = s->world->crowd;
    return &crowd->grid.start[mf_random_below(hash, (uint32_t)mf_grid_table_size(crowd->capacity))];
}

static void enter(const mf_placement *s, uint32_t agent)
{
    uint32_t *first =
        chain_at(s, mf_load_vec2d(s->world->crowd->agents.bodies.position, agent), 0, 0);
    s->world->crowd->order[agent] = *first;
    *first = agent;
}

mf_placement mf_placement_begin(mf_world *world, const mf_spawn_def *spawn)
{
    mf_placement s = lay_out(world, spawn);
    s.world = world;
    if (mf_is_set(spawn->position[0]) || spawn->count == 0)
        return s;
    mf_update_caches(world);
    const mf_body_params *body = &world->groups->items[spawn->group].body;
    s.filter = (mf_query_filter){
        .obstacles = world->obstacles, .radius = body->radius, .layer = body->layer};
    if (!s.keeps_apart)
        return s;
    mf_crowd *crowd = world->crowd;
    s.cell =
        1.01 * (body->radius + world->groups->largest_radius) + 4 * mf_margin(mf_extent_of(world));
    memset(crowd->grid.start, 0xff,
           mf_grid_table_size(crowd->capacity) * sizeof *crowd->grid.start);
    for (uint32_t i = 0; i < crowd->count; i++)
        if (radius_if_solid(world, i) > 0)
            enter(&s, i);
    return s;
}

static bool is_vacant(const mf_placement *s, mf_vec2 place)
{
    const mf_crowd *crowd = s->world->crowd;
    mf_extent extent = mf_extent_of(s->world);
    mf_vec2d at = mf_to_double(place);
    for (int near = 0; s->keeps_apart && near < 9; near++) {
        for (uint32_t i = *chain_at(s, at, near % 3 - 1, near / 3 - 1); i != MF_NOBODY;
             i = crowd->order[i]) {
            double distance =
                mf_length(mf_delta(extent, at, mf_load_vec2d(crowd->agents.bodies.position, i)));
            if (distance < s->filter.radius + radius_if_solid(s->world, i) + 2 * mf_margin(extent))
                return false;
        }
    }
    return !mf_has_obstacles(s->world->obstacles) || mf_is_free(&s->filter, at);
}

static mf_vec2 random_place(const mf_placement *s, mf_agent_id id, uint32_t attempt)
{
    uint64_t seed = s->world->def.seed;
    mf_vec2 corner = mf_to_float(s->corner);
    mf_vec2 size = mf_to_float(s->size);
    float x =
        corner.x + mf_random_unit(mf_mix(mf_random_key(seed, attempt, MF_RANDOM_X), id)) * size.x;
    float y =
        corner.y + mf_random_unit(mf_mix(mf_random_key(seed, attempt, MF_RANDOM_Y), id)) * size.y;
    return mf_wrap_or_clamp(mf_extent_of(s->world), mf_vec2d_of(x, y));
}

static mf_vec2 lattice_site(const mf_placement *s, uint32_t site)
{
    double spacing = spacing_of(s->world, s->spawn->group);
    uint32_t row = site / s->columns;
    mf_vec2d at = {(site % s->columns + 0.5 * (row % 2)) * spacing, row * spacing * ROW_HEIGHT};
    return mf_wrap_or_clamp(mf_extent_of(s->world), mf_add(s->corner, at));
}

/* If no place is free, the agent starts overlapping something, and the solver pushes it out. */
static mf_vec2 find_place(mf_placement *s, mf_agent_id id)
{
    uint32_t sites = s->columns * s->rows;
    bool is_tight = s->keeps_apart && s->spawn->count > LOOSE_SHARE * sites && sites > 1;
    for (uint32_t attempt = 0; !is_tight && attempt < TRIES; attempt++) {
        mf_vec2 place = random_place(s, id, attempt);
        if (is_vacant(s, place))
            return place;
    }
    for (uint32_t tries = 0; s->next_site < sites && tries < TRIES * TRIES; tries++) {
        mf_vec2 place = lattice_site(s, s->next_site++);
        if (is_vacant(s, place))
            return place;
    }
    return random_place(s, id, 0);
}

void mf_placement_next(mf_placement *placement, uint32_t index)
{
    const mf_bodies *bodies = &placement->world->crowd->agents.bodies;
    const float *given = placement->spawn->position;
    mf_vec2 at = mf_is_set(given[0]) ? mf_wrap_or_clamp(mf_extent_of(placement->world),
                                                        mf_vec2d_of(given[0], given[1]))
                                     : find_place(placement, bodies->id[index]);
    bodies->position.x[index] = at.x;
    bodies->position.y[index] = at.y;
    if (placement->keeps_apart)
        enter(placement, index);
}
