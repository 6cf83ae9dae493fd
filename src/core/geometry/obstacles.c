#include "geometry/obstacles.h"
#include "base/spelling.h"
#include "geometry/outline.h"

#include <string.h>

#define DEF mf_obstacle_def
#define OWNER MF_OWNER_OBSTACLE
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"radius", "Radius of a circle.",
     FIELD(radius), NUMBER(0, SIDE), DEFAULT(30), LIVE},
    {"offset", "Added to every point. A change pushes the agents in the way.",
     FIELD(offset), NUMBERS(2, -SIDE, SIDE), DEFAULT(0, 0), LIVE},
    {"velocity", "Added to the offset each second.",
     FIELD(velocity), NUMBERS(2, -SIDE, SIDE), DEFAULT(0, 0), LIVE},
    {"stops", "The layers that cannot pass it.",
     FIELD(stops), LAYERS, DEFAULT(MF_ALL_LAYERS), LIVE},
    {"hides", "The layers that cannot see past it. In a scene, if absent, those that it stops.",
     FIELD(hides), LAYERS, DEFAULT(MF_ALL_LAYERS), LIVE},
    {"open", "An open door stops and hides nothing.",
     FIELD(open), SWITCH, DEFAULT(0), LIVE},
};
/* clang-format on */

static const mf_field other_fields[] = {{"shape", MF_U32, MF_AT(DEF, shape)}, {0}};

const mf_def_type mf_obstacle_type = {
    DEF_TYPE("obstacle", settings), WITH_POINTS(MF_MAX_OBSTACLE_POINTS),
    .name_offset = offsetof(DEF, name), .other_fields = other_fields};

void mf_obstacle_def_init(mf_obstacle_def *def, size_t size)
{
    mf_def_init(&mf_obstacle_type, def, size);
}

mf_obstacle *mf_obstacle_by_id(const mf_world *world, mf_obstacle_id id)
{
    mf_obstacle *items = world->obstacles->items;
    for (uint32_t low = 0, high = world->obstacles->count; low < high;) {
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
                   id < world->obstacles->next_id ? "was removed" : "does not exist");
}

static bool has_velocity(const mf_obstacle *obstacle)
{
    return obstacle->def.velocity[0] != 0 || obstacle->def.velocity[1] != 0;
}

/* Notes where an obstacle has appeared, because agents there may now be inside it. */
static void disturb(mf_world *world, const mf_obstacle *obstacle)
{
    const mf_obstacle_def *def = &obstacle->def;
    float pad = 1 + (def->shape == MF_SHAPE_CIRCLE ? def->radius : 0);
    mf_box box = {
        {obstacle->box.low.x + def->offset[0] - pad, obstacle->box.low.y + def->offset[1] - pad},
        {obstacle->box.high.x + def->offset[0] + pad, obstacle->box.high.y + def->offset[1] + pad}};
    world->obstacles->disturbed =
        world->obstacles->is_disturbed
            ? mf_box_around(mf_box_around(world->obstacles->disturbed, box.low), box.high)
            : box;
    world->obstacles->is_disturbed = true;
}

void mf_change_obstacle(mf_world *world, mf_obstacle *obstacle, const mf_obstacle_def *def)
{
    mf_obstacle_set *obstacles = world->obstacles;
    mf_float_mode host = mf_float_mode_enter();
    mf_obstacle_def before = obstacle->def;
    mf_vec2d moved = mf_sub(mf_vec2d_of(def->offset[0], def->offset[1]),
                            mf_vec2d_of(before.offset[0], before.offset[1]));
    obstacle->def = *def;
    obstacle->travel = mf_add(obstacle->travel, moved);
    if (!obstacle->is_mobile && (!mf_is_zero(moved) || has_velocity(obstacle))) {
        obstacle->is_mobile = obstacles->is_stale[0] = obstacles->is_stale[1] = true;
        world->obstacles->has_mobile = true;
    }
    bool reshaped = def->radius != before.radius;
    bool stops_others = def->open != before.open || def->stops != before.stops;
    obstacles->is_stale[obstacle->is_mobile] |= reshaped || !mf_is_zero(moved);
    obstacles->version += reshaped || stops_others || !mf_is_zero(moved);
    if (before.open && !def->open)
        obstacles->door_tick = world->tick + 1;
    obstacles->shape_version += reshaped;
    if (reshaped || stops_others)
        disturb(world, obstacle);
    mf_float_mode_leave(host);
}

/* In a wrapped world the offset wraps too, so it never grows without bound. */
static float drift(float offset, float velocity, float side, bool wraps, float seconds,
                   double *skipped)
{
    float moved = mf_clamp(offset + velocity * seconds, -MF_MAX_WORLD_SIDE, MF_MAX_WORLD_SIDE);
    float kept = wraps && fabsf(moved) > side ? mf_wrap(moved, side) : moved;
    *skipped = (double)moved - (double)kept;
    return kept;
}

void mf_move_obstacles(mf_world *world)
{
    mf_extent extent = mf_extent_of(world);
    float seconds = 1 / world->def.tick_rate;
    world->obstacles->mover_count = 0;
    for (uint32_t i = 0; world->obstacles->has_mobile && i < world->obstacles->count; i++) {
        mf_obstacle *obstacle = &world->obstacles->items[i];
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
            world->obstacles->movers[world->obstacles->mover_count++] = i;
    }
    mf_obstacles_update(world->obstacles, extent);
}

static mf_status check_def(const mf_world *world, const mf_obstacle_def *def, mf_error *error)
{

    MF_TRY(mf_check_outline(def, error));
    if (world->obstacles->points + mf_outline_room(def) > MF_MAX_OBSTACLE_POINTS ||
        world->obstacles->next_id == MF_NO_OBSTACLE)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "its points bring the world's obstacles to %u; the limit is %d",
                       world->obstacles->points + mf_outline_room(def), MF_MAX_OBSTACLE_POINTS);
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
    mf_obstacle_set *obstacles = world->obstacles;
    uint32_t needed = obstacles->count + 1;
    MF_GROW(world, obstacles->items, obstacles->capacity, needed, error);
    MF_GROW(world, obstacles->movers, obstacles->mover_capacity, needed, error);
    return mf_obstacles_reserve(obstacles, &world->allocator, obstacles->points + points, needed)
               ? MF_OK
               : MF_FAIL_MEMORY(error);
}

mf_status mf_obstacle_add(mf_world *world, const mf_obstacle_def *def, mf_obstacle_id *obstacle,
                          mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_obstacle added = {.id = world->obstacles->next_id};
    mf_obstacle_def_init(&added.def, sizeof added.def);
    MF_TRY(mf_take_def(&mf_obstacle_type, &added.def, def, error));
    MF_TRY(check_def(world, &added.def, error));
    uint32_t room = mf_outline_room(&added.def);
    MF_TRY(mf_reserve_call(world, room * sizeof *added.points, error));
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
    mf_obstacle_set *obstacles = world->obstacles;
    added.is_mobile = has_velocity(&added);
    obstacles->items[obstacles->count++] = added;
    obstacles->points += added.def.point_count;
    obstacles->is_stale[added.is_mobile] = true;
    obstacles->version++;
    world->obstacles->has_mobile |= added.is_mobile;
    obstacles->shape_version++;
    world->obstacles->next_id++;
    if (obstacle)
        *obstacle = added.id;
    added.def.name = added.name;
    added.def.points = &added.points->x;
    return mf_record_call(world, &(mf_call){"add", .type = &mf_obstacle_type, .def = &added.def});
}

mf_status mf_obstacle_get(const mf_world *world, mf_obstacle_id obstacle, mf_obstacle_def *def,
                          size_t size, mf_error *error)
{
    mf_obstacle *found = NULL;
    MF_TRY(find_id(world, obstacle, &found, error));

    mf_obstacle_def whole = found->def;
    whole.name = found->name;
    whole.points = &found->points->x;
    return mf_give_def(&mf_obstacle_type, def, size, &whole, error);
}

mf_status mf_obstacle_set_offset(mf_world *world, mf_obstacle_id obstacle, float x, float y,
                                 mf_error *error)
{
    mf_obstacle *found = NULL;
    MF_TRY(find_id(world, obstacle, &found, error));
    mf_obstacle_def def = found->def;
    def.offset[0] = x;
    def.offset[1] = y;
    MF_TRY(mf_check_def(&mf_obstacle_type, &def, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_change_obstacle(world, found, &def);
    return mf_record_call(world, &(mf_call){"move_obstacle", obstacle, MF_TWO(x, y)});
}

mf_status mf_obstacle_set_open(mf_world *world, mf_obstacle_id obstacle, bool open, mf_error *error)
{
    mf_obstacle *found = NULL;
    MF_TRY(find_id(world, obstacle, &found, error));
    mf_obstacle_def def = found->def;
    def.open = open;
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_change_obstacle(world, found, &def);
    return mf_record_call(world, &(mf_call){"open_obstacle", obstacle, .value = open});
}

mf_status mf_obstacle_remove(mf_world *world, mf_obstacle_id obstacle, mf_error *error)
{
    mf_obstacle *found = NULL;
    MF_TRY(find_id(world, obstacle, &found, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_obstacle_set *obstacles = world->obstacles;
    obstacles->points -= found->def.point_count;
    mf_release(&world->allocator, found->points);
    size_t later = --obstacles->count - (size_t)(found - obstacles->items);
    memmove(found, found + 1, later * sizeof *found);
    obstacles->is_stale[0] = obstacles->is_stale[1] = true;
    obstacles->version++;
    obstacles->shape_version++;
    return mf_record_call(world, &(mf_call){"remove", obstacle, .type = &mf_obstacle_type});
}

mf_status mf_obstacle_find(const mf_world *world, const char *name, mf_obstacle_id *obstacle,
                           mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(obstacle, error);
    mf_speller speller = {.typed = name};
    for (uint32_t i = 0; i < world->obstacles->count; i++) {
        const mf_obstacle *o = &world->obstacles->items[i];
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
    return world ? world->obstacles->count : 0;
}

uint32_t mf_world_read_obstacles(const mf_world *world, mf_obstacle_id *obstacles,
                                 uint32_t capacity)
{
    uint32_t count = obstacles ? mf_min_u32(capacity, mf_world_obstacle_count(world)) : 0;
    for (uint32_t i = 0; i < count; i++)
        obstacles[i] = world->obstacles->items[i].id;
    return count;
}

/* A stored obstacle is added by the public call, which checks its outline. */
static void serialize_obstacle(mf_archive *a, mf_world *world, uint32_t index)
{
    static const mf_field fields[] = {
        {"travel", MF_F64, MF_AT(mf_obstacle, travel)},
        {"is_mobile", MF_BYTE, MF_AT(mf_obstacle, is_mobile), .limit = 1},
        {0}};
    mf_obstacle_set *obstacles = world->obstacles;
    mf_obstacle_id id = mf_is_reading(a) ? obstacles->next_id : obstacles->items[index].id;
    mf_obstacle_def def = {0};
    mf_error error;
    (void)mf_obstacle_get(world, id, &def, sizeof def, NULL);
    (void)mf_begin_item(a, "obstacle");
    mf_serialize(a, "id", MF_U32, &id, 1);
    mf_serialize_def(a, &mf_obstacle_type, &def, &world->allocator);
    if (mf_is_reading(a)) {
        if (mf_expect(a, id >= obstacles->next_id, "id")) {
            obstacles->next_id = id;
            mf_accept(a, mf_obstacle_add(world, &def, NULL, &error), &error);
        }
        mf_release_def_points(&mf_obstacle_type, &def, &world->allocator);
    }
    if (mf_is_intact(a))
        mf_serialize_fields(a, fields, &obstacles->items[index], 0, 1);
    mf_end_section(a);
}

void mf_serialize_obstacles(mf_archive *a, mf_world *world)
{
    static const mf_field fields[] = {
        {"next_id", MF_U32, MF_AT(mf_obstacle_set, next_id)},
        {"version", MF_U64, MF_AT(mf_obstacle_set, version), .is_unhashed = true},
        {"door_tick", MF_U64, MF_AT(mf_obstacle_set, door_tick)},
        {"has_mobile", MF_BYTE, MF_AT(mf_obstacle_set, has_mobile), .limit = 1},
        {"is_disturbed", MF_BYTE, MF_AT(mf_obstacle_set, is_disturbed), .limit = 1},
        {0}};
    static const mf_field box[] = {{"disturbed", MF_F32, MF_AT(mf_obstacle_set, disturbed)}, {0}};
    mf_obstacle_set *obstacles = world->obstacles;
    uint32_t count = mf_begin_list(a, "list", obstacles->count, MF_MAX_OBSTACLE_POINTS);
    for (uint32_t i = 0; i < count && mf_is_intact(a); i++)
        serialize_obstacle(a, world, i);
    mf_end_section(a);

    mf_obstacle_id least = obstacles->next_id;
    mf_serialize_fields(a, fields, obstacles, 0, 1);
    mf_serialize_fields(a, box, obstacles, 0, obstacles->is_disturbed);
    if (mf_is_reading(a) && mf_expect(a, obstacles->next_id >= least, "id"))
        obstacles->is_stale[0] = obstacles->is_stale[1] = true;
}
