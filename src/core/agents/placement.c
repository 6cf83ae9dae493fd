#include "agents/placement.h"

#include "base/random.h"

#define TRIES 64U
#define MAX_SITES (1U << 20)          /* that one agent tries on the lattice */
#define ROW_HEIGHT 0.8660254037844387 /* of a hexagonal lattice */

/* Random placement fills only about half of the lattice's places, so a denser crowd uses the
 * lattice. */
#define LOOSE_SHARE 0.4

/* The search for a free place round a position goes this many rings beyond what the bodies need. */
#define SPARE_RINGS 16U

typedef struct placement {
    mf_world *world;
    const mf_spawn_def *spawn;
    mf_vec2d corner, size; /* the spawn area */
    mf_query_filter filter;
    bool is_solid;
    uint32_t columns, rows; /* the size of the lattice for a dense crowd */
    uint32_t next_site, ring;
} placement;

static float radius_of(const mf_world *world, const mf_spawn_def *spawn)
{
    bool is_own = spawn->has_traits && mf_is_set(spawn->traits.radius);
    return is_own ? spawn->traits.radius : world->groups->items[spawn->group].def.radius;
}

static double spacing_of(const mf_world *world, const mf_spawn_def *spawn)
{
    return 2.02 * (double)radius_of(world, spawn) + 6 * mf_margin(mf_extent_of(world));
}

static placement lay_out(const mf_world *world, const mf_spawn_def *spawn)
{
    const float *area = spawn->area;
    placement s = {.spawn = spawn, .size = mf_vec2d_of(world->def.size[0], world->def.size[1])};
    if (mf_is_set(area[0])) {
        s.corner = mf_vec2d_of(area[0], area[1]);
        s.size = mf_vec2d_of(area[2], area[3]);
    }
    double spacing = spacing_of(world, spawn);
    s.is_solid = world->groups->items[spawn->group].def.solid;
    s.columns = (uint32_t)mf_dclamp(s.size.x / spacing + 0.5, 1, 60000);
    s.rows = (uint32_t)mf_dclamp(s.size.y / (spacing * ROW_HEIGHT) + 1, 1, 60000);
    return s;
}

mf_status mf_check_placement(const mf_world *world, const mf_spawn_def *spawn, mf_error *error)
{
    placement s = lay_out(world, spawn);
    if (!s.is_solid || mf_is_set(spawn->position[0]) ||
        (uint32_t)spawn->count <= s.columns * s.rows)
        return MF_OK;
    return MF_FAIL(
        error, MF_ERROR_INVALID,
        "count is %d, but an area of %g by %g holds at most %u solid bodies of radius %g",
        spawn->count, s.size.x, s.size.y, s.columns * s.rows, (double)radius_of(world, spawn));
}

typedef struct vacancy {
    const mf_world *world;
    mf_vec2d at;
    double radius;
    bool is_taken;
} vacancy;

static void look_at_span(void *context, mf_range span)
{
    vacancy *v = context;
    for (uint32_t i = span.begin; i < span.end && !v->is_taken; i++) {
        mf_vec2d delta = mf_delta(mf_extent_of(v->world), v->at,
                                  mf_load_vec2d(v->world->crowd->agents.bodies.position, i));
        const mf_group_def *theirs = &mf_group_at(v->world, i)->def;
        double touch = v->radius + (double)mf_given_radius(v->world, i);
        v->is_taken = theirs->solid && mf_dot(delta, delta) < touch * touch;
    }
}

/* Returns whether a body would keep a gap to all other solid bodies. */
static bool has_room(const placement *s, mf_vec2 place, double gap)
{
    vacancy v = {s->world, mf_to_double(place), s->filter.radius + gap, false};
    double reach = v.radius + s->world->groups->largest_radius;
    if (s->is_solid)
        mf_visit_agents(s->world, (mf_area){v.at, {reach, reach}}, look_at_span, &v);
    return !v.is_taken;
}

static bool is_vacant(const placement *s, mf_vec2 place)
{
    return has_room(s, place, 2 * mf_margin(mf_extent_of(s->world))) &&
           (!mf_has_obstacles(s->world->obstacles) || mf_is_free(&s->filter, mf_to_double(place)));
}

static mf_vec2 random_place(const placement *s, mf_agent_id id, uint32_t attempt)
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

static mf_vec2 lattice_site(const placement *s, uint32_t site)
{
    double spacing = spacing_of(s->world, s->spawn);
    uint32_t row = site / s->columns;
    mf_vec2d at = {(site % s->columns + 0.5 * (row % 2)) * spacing, row * spacing * ROW_HEIGHT};
    return mf_wrap_or_clamp(mf_extent_of(s->world), mf_add(s->corner, at));
}

static bool find_at_random(const placement *s, mf_agent_id id, mf_vec2 *place)
{
    for (uint32_t attempt = 0; attempt < TRIES; attempt++) {
        *place = random_place(s, id, attempt);
        if (is_vacant(s, *place))
            return true;
    }
    return false;
}

static bool find_on_lattice(placement *s, mf_vec2 *place)
{
    for (uint32_t tries = 0; s->next_site < s->columns * s->rows && tries < MAX_SITES; tries++) {
        *place = lattice_site(s, s->next_site++);
        if (is_vacant(s, *place))
            return true;
    }
    return false;
}

/* A solid body whose position is taken gets the first free place on rings round it, to which no
 * obstacle is in the way. */
static mf_vec2 place_near_position(placement *s)
{
    mf_extent extent = mf_extent_of(s->world);
    mf_vec2d given = mf_vec2d_of(s->spawn->position[0], s->spawn->position[1]);
    if (has_room(s, mf_wrap_or_clamp(extent, given), -0.001 * s->filter.radius))
        return mf_wrap_or_clamp(extent, given);
    mf_obstacles_update(s->world->obstacles, extent);
    mf_query_filter point = s->filter;
    point.radius = mf_margin(extent);
    double spacing = spacing_of(s->world, s->spawn);
    for (; s->ring < SPARE_RINGS + sqrt(s->spawn->count); s->ring++, s->next_site = 0) {
        uint32_t sites = 6 * (s->ring + 1);
        while (s->next_site < sites) {
            mf_vec2d way =
                mf_scale(mf_to_double(mf_direction(360 * (float)s->next_site++ / (float)sites)),
                         (s->ring + 1) * spacing);
            mf_vec2 place = mf_wrap_or_clamp(extent, mf_add(given, way));
            if (is_vacant(s, place) && !mf_sweep(&point, given, way, NULL))
                return place;
        }
    }
    return mf_wrap_or_clamp(extent, given);
}

/* Returns how many it placed before a solid body found no free place. */
static uint32_t append_agents(placement s, bool uses_lattice, bool may_overlap)
{
    mf_crowd *crowd = s.world->crowd;
    const mf_bodies *bodies = &crowd->agents.bodies;
    for (uint32_t n = 0; n < (uint32_t)s.spawn->count; n++) {
        mf_agent_id id = crowd->next_id + n;
        mf_vec2 place;
        if (mf_is_set(s.spawn->position[0])) {
            place = place_near_position(&s);
        } else if ((uses_lattice || !find_at_random(&s, id, &place)) &&
                   !find_on_lattice(&s, &place)) {
            if (s.is_solid && !may_overlap)
                return n;
            place = random_place(&s, id, 0);
        }
        uint32_t agent = mf_crowd_append(crowd);
        bodies->id[agent] = id;
        bodies->archetype[agent] = mf_archetype(s.spawn->group, MF_NATURE);
        mf_store_vec2(bodies->position, agent, place);
        mf_give_traits(s.world, agent, s.spawn->has_traits ? &s.spawn->traits : NULL);
    }
    return (uint32_t)s.spawn->count;
}

mf_status mf_place_agents(mf_world *world, const mf_spawn_def *spawn, bool may_overlap,
                          mf_error *error)
{
    mf_group *group = &world->groups->items[spawn->group];
    mf_update_body(world, group);
    if (!mf_is_set(spawn->position[0]))
        mf_obstacles_update(world->obstacles, mf_extent_of(world));
    placement s = lay_out(world, spawn);
    s.world = world;
    s.filter = (mf_query_filter){
        world->obstacles,
        mf_dmax((double)radius_of(world, spawn), 2 * mf_margin(mf_extent_of(world))),
        .layer = group->body.layer};
    uint32_t sites = s.columns * s.rows;
    bool is_tight = s.is_solid && spawn->count > LOOSE_SHARE * sites && sites > 1;
    uint32_t most = 0;
    const float tops[] = {group->top_speed, group->top_radius};
    for (int uses_lattice = is_tight; uses_lattice < 2; uses_lattice++) {
        uint32_t placed = append_agents(s, uses_lattice, may_overlap && uses_lattice);
        if (placed == (uint32_t)spawn->count) {
            world->crowd->next_id += placed;
            group->population += placed;
            return MF_OK;
        }
        for (most = mf_max_u32(most, placed); placed > 0; placed--) {
            mf_index_remove(world, world->crowd->count - 1);
            mf_crowd_remove(world->crowd, world->crowd->count - 1);
        }
    }
    group->top_speed = tops[0];
    group->top_radius = tops[1];
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "count is %d, but the area is too full: its obstacles and bodies leave room for "
                   "%u more solid bodies of radius %g",
                   spawn->count, most, (double)radius_of(world, spawn));
}
