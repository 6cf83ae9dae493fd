#include "base/spelling.h"
#include "space/outline.h"
#include "world/fields.h"
#include "world/state.h"

#include <string.h>

void mf_obstacle_def_init(mf_obstacle_def *def, size_t size)
{
    mf_obstacle_def defaults = {0};
    mf_reset_fields(MF_OWNER_OBSTACLE, &defaults);
    mf_export_def(def, size, &defaults, sizeof defaults);
}

mf_obstacle *mf_obstacle_by_id(const mf_world *world, mf_obstacle_id id)
{
    mf_obstacle *items = world->obstacles.items;
    for (uint32_t low = 0, high = world->obstacles.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (items[middle].id == id)
            return &items[middle];
        if (items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static mf_status find_id(const mf_world *world, mf_obstacle_id id, mf_obstacle **obstacle,
                         mf_error *error)
{
    MF_REQUIRE(world, error);
    *obstacle = mf_obstacle_by_id(world, id);
    if (*obstacle)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "obstacle %u %s", id,
                   id < world->next_obstacle ? "was removed" : "does not exist");
}

static bool has_velocity(const mf_obstacle *obstacle)
{
    return obstacle->def.velocity[0] != 0 || obstacle->def.velocity[1] != 0;
}

/* Agents where an obstacle has appeared may be inside it. */
static void disturb(mf_world *world, const mf_obstacle *obstacle)
{
    const mf_obstacle_def *def = &obstacle->def;
    float pad = 1 + (def->shape == MF_SHAPE_CIRCLE ? def->radius : 0);
    mf_box box = {
        {obstacle->box.low.x + def->offset[0] - pad, obstacle->box.low.y + def->offset[1] - pad},
        {obstacle->box.high.x + def->offset[0] + pad, obstacle->box.high.y + def->offset[1] + pad}};
    world->disturbed = world->is_disturbed
                           ? mf_box_around(mf_box_around(world->disturbed, box.low), box.high)
                           : box;
    world->is_disturbed = true;
}

void mf_change_obstacle(mf_world *world, mf_obstacle *obstacle, const mf_obstacle_def *def)
{
    mf_obstacle_set *obstacles = &world->obstacles;
    mf_float_mode host = mf_float_mode_enter();
    mf_obstacle_def before = obstacle->def;
    mf_vec2d moved = mf_sub(mf_vec2d_of(def->offset[0], def->offset[1]),
                            mf_vec2d_of(before.offset[0], before.offset[1]));
    obstacle->def = *def;
    obstacle->travel = mf_add(obstacle->travel, moved);
    if (!obstacle->is_mobile && (!mf_is_zero(moved) || has_velocity(obstacle))) {
        obstacle->is_mobile = obstacles->is_stale[0] = obstacles->is_stale[1] = true;
        world->has_mobile_obstacles = true;
    }
    bool reshaped = def->radius != before.radius;
    bool stops_others = def->open != before.open || def->stops != before.stops;
    obstacles->is_stale[obstacle->is_mobile] |= reshaped || !mf_is_zero(moved);
    obstacles->version += reshaped || stops_others || !mf_is_zero(moved);
    if (before.open && !def->open)
        obstacles->door_tick = world->tick + 1;
    world->corners_counted &= !reshaped;
    if (reshaped || stops_others)
        disturb(world, obstacle);
    mf_float_mode_leave(host);
}

/* In a wrapped world an offset of a whole side is none, so it never has to grow. */
static float drift(float offset, float velocity, float side, bool wraps, float seconds,
                   double *skipped)
{
    float moved = mf_clamp(offset + velocity * seconds, -MF_MAX_WORLD_SIDE, MF_MAX_WORLD_SIDE);
    float kept = wraps && fabsf(moved) > side ? mf_wrap(moved, side) : moved;
    *skipped = (double)moved - (double)kept;
    return kept;
}

void mf_drift_obstacles(mf_world *world)
{
    mf_extent extent = mf_extent_of(world);
    float seconds = 1 / world->def.tick_rate;
    world->mover_count = 0;
    for (uint32_t i = 0; world->has_mobile_obstacles && i < world->obstacles.count; i++) {
        mf_obstacle *obstacle = &world->obstacles.items[i];
        if (has_velocity(obstacle)) {
            mf_obstacle_def def = obstacle->def;
            mf_vec2d skipped;
            def.offset[0] = drift(def.offset[0], def.velocity[0], extent.width, extent.wraps,
                                  seconds, &skipped.x);
            def.offset[1] = drift(def.offset[1], def.velocity[1], extent.height, extent.wraps,
                                  seconds, &skipped.y);
            mf_change_obstacle(world, obstacle, &def);
            obstacle->travel = mf_add(obstacle->travel, skipped);
        }
        if (!mf_is_zero(obstacle->travel))
            world->movers[world->mover_count++] = i;
    }
    mf_obstacles_update(&world->obstacles, extent);
}

static mf_status check_def(const mf_world *world, const mf_obstacle_def *def, mf_error *error)
{
    MF_TRY(mf_check_fields(MF_OWNER_OBSTACLE, def, error));
    MF_TRY(mf_check_outline(def, error));
    if (world->obstacles.points + mf_outline_room(def) > MF_MAX_OBSTACLE_POINTS ||
        world->next_obstacle == MF_NO_OBSTACLE)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "its points bring the world's obstacles to %u; the limit is %d",
                       world->obstacles.points + mf_outline_room(def), MF_MAX_OBSTACLE_POINTS);
    if (!def->name)
        return MF_OK;
    char name[MF_MAX_NAME + 1];
    mf_obstacle_id namesake = 0;
    MF_TRY(mf_copy_name(def->name, name, error));
    if (mf_obstacle_find(world, name, &namesake, NULL) == MF_OK)
        return MF_FAIL(error, MF_ERROR_INVALID, "name is \"%s\", which another obstacle has", name);
    return MF_OK;
}

static mf_status make_room_for_obstacle(mf_world *world, uint32_t points, mf_error *error)
{
    mf_obstacle_set *obstacles = &world->obstacles;
    uint32_t needed = obstacles->count + 1;
    mf_obstacle *items =
        mf_grow(&world->allocator, obstacles->items, &obstacles->capacity, needed, sizeof *items);
    if (!items)
        return MF_FAIL_MEMORY(error);
    obstacles->items = items;
    uint32_t *movers =
        mf_grow(&world->allocator, world->movers, &world->mover_capacity, needed, sizeof *movers);
    if (!movers)
        return MF_FAIL_MEMORY(error);
    world->movers = movers;
    return mf_obstacles_reserve(obstacles, &world->allocator, obstacles->points + points, needed)
               ? MF_OK
               : MF_FAIL_MEMORY(error);
}

mf_status mf_obstacle_add(mf_world *world, const mf_obstacle_def *def, mf_obstacle_id *obstacle,
                          mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_obstacle added = {.id = world->next_obstacle};
    mf_obstacle_def_init(&added.def, sizeof added.def);
    MF_TRY(mf_import_def(&added.def, sizeof added.def, def, "mf_obstacle_def", error));
    MF_TRY(check_def(world, &added.def, error));
    uint32_t room = mf_outline_room(&added.def);
    MF_TRY(mf_journal_reserve(world, room * sizeof *added.points, error));
    MF_TRY(make_room_for_obstacle(world, room, error));
    size_t name_size = added.def.name ? strlen(added.def.name) + 1 : 0;
    added.points = mf_allocate(&world->allocator, room * sizeof *added.points + name_size, 1);
    if (!added.points)
        return MF_FAIL_MEMORY(error);
    if (added.def.name)
        added.name = memcpy(added.points + room, added.def.name, name_size);
    added.def.name = NULL;

    mf_float_mode host = mf_float_mode_enter();
    mf_status status = mf_take_outline(&added, &world->allocator, error);
    if (status == MF_OK)
        disturb(world, &added);
    mf_float_mode_leave(host);
    if (status != MF_OK) {
        mf_release(&world->allocator, added.points);
        return status;
    }
    mf_obstacle_set *obstacles = &world->obstacles;
    added.is_mobile = has_velocity(&added);
    obstacles->items[obstacles->count++] = added;
    obstacles->points += added.def.point_count;
    obstacles->is_stale[added.is_mobile] = true;
    obstacles->version++;
    world->has_mobile_obstacles |= added.is_mobile;
    world->corners_counted = false;
    world->next_obstacle++;
    if (obstacle)
        *obstacle = added.id;
    added.def.name = added.name;
    added.def.points = &added.points->x;
    return mf_record_call(world,
                          &(mf_call){MF_CALL_ADD, .owner = MF_OWNER_OBSTACLE, .def = &added.def});
}

mf_status mf_obstacle_get(const mf_world *world, mf_obstacle_id obstacle, mf_obstacle_def *def,
                          size_t size, mf_error *error)
{
    mf_obstacle *found = NULL;
    MF_TRY(find_id(world, obstacle, &found, error));
    MF_REQUIRE(def, error);
    MF_TRY(mf_check_size("size", size, MF_SIZE_UP_TO(mf_obstacle_def, radius), error));
    mf_obstacle_def whole = found->def;
    whole.name = found->name;
    whole.points = &found->points->x;
    mf_export_def(def, size, &whole, sizeof whole);
    return MF_OK;
}

mf_status mf_obstacle_set_offset(mf_world *world, mf_obstacle_id obstacle, float x, float y,
                                 mf_error *error)
{
    mf_obstacle *found = NULL;
    MF_TRY(find_id(world, obstacle, &found, error));
    mf_obstacle_def def = found->def;
    def.offset[0] = x;
    def.offset[1] = y;
    MF_TRY(mf_check_fields(MF_OWNER_OBSTACLE, &def, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_change_obstacle(world, found, &def);
    return mf_record_call(world, &(mf_call){MF_CALL_MOVE_OBSTACLE, obstacle, MF_TWO(x, y)});
}

mf_status mf_obstacle_set_open(mf_world *world, mf_obstacle_id obstacle, bool open, mf_error *error)
{
    mf_obstacle *found = NULL;
    MF_TRY(find_id(world, obstacle, &found, error));
    mf_obstacle_def def = found->def;
    def.open = open;
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_change_obstacle(world, found, &def);
    return mf_record_call(world, &(mf_call){MF_CALL_OPEN_OBSTACLE, obstacle, .whole = open});
}

mf_status mf_obstacle_remove(mf_world *world, mf_obstacle_id obstacle, mf_error *error)
{
    mf_obstacle *found = NULL;
    MF_TRY(find_id(world, obstacle, &found, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_obstacle_set *obstacles = &world->obstacles;
    obstacles->points -= found->def.point_count;
    mf_release(&world->allocator, found->points);
    size_t later = --obstacles->count - (size_t)(found - obstacles->items);
    memmove(found, found + 1, later * sizeof *found);
    obstacles->is_stale[0] = obstacles->is_stale[1] = true;
    obstacles->version++;
    world->corners_counted = false;
    return mf_record_call(world, &(mf_call){MF_CALL_REMOVE, obstacle, .owner = MF_OWNER_OBSTACLE});
}

mf_status mf_obstacle_find(const mf_world *world, const char *name, mf_obstacle_id *obstacle,
                           mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(obstacle, error);
    mf_speller speller = {.typed = name};
    for (uint32_t i = 0; i < world->obstacles.count; i++) {
        const mf_obstacle *o = &world->obstacles.items[i];
        if (o->name && strcmp(o->name, name) == 0) {
            *obstacle = o->id;
            return MF_OK;
        }
        if (o->name && error)
            mf_speller_offer(&speller, o->name);
    }
    mf_error_write(error, MF_ERROR_NOT_FOUND, "there is no obstacle \"%.80s\"", name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

uint32_t mf_world_obstacle_count(const mf_world *world)
{
    return world ? world->obstacles.count : 0;
}

uint32_t mf_world_read_obstacles(const mf_world *world, mf_obstacle_id *obstacles,
                                 uint32_t capacity)
{
    uint32_t count = obstacles ? mf_min_u32(capacity, mf_world_obstacle_count(world)) : 0;
    for (uint32_t i = 0; i < count; i++)
        obstacles[i] = world->obstacles.items[i].id;
    return count;
}
