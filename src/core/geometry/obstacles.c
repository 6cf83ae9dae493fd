#include "geometry/obstacles.h"

#include "geometry/obstacle_list.h"
#include "geometry/terrain.h"

/* Routes learn where a moving obstacle is at most this often. */
#define MESH_SECONDS 0.25F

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

static mf_status find_id(const mf_world *world, mf_obstacle_id id, mf_obstacle **obstacle,
                         mf_error *error)
{
    MF_REQUIRE(world, error);
    return mf_list_get(world->obstacles, &mf_obstacle_type, id, obstacle, error);
}

static bool has_velocity(const mf_obstacle *obstacle)
{
    return obstacle->def.velocity[0] != 0 || obstacle->def.velocity[1] != 0;
}

void mf_disturb(mf_obstacle_set *obstacles, mf_box box)
{
    box = (mf_box){{box.low.x - 1, box.low.y - 1}, {box.high.x + 1, box.high.y + 1}};
    obstacles->disturbed = obstacles->is_disturbed ? mf_box_union(obstacles->disturbed, box) : box;
    obstacles->is_disturbed = true;
}

static mf_vec2 offset_of(const mf_obstacle *obstacle)
{
    return (mf_vec2){obstacle->def.offset[0], obstacle->def.offset[1]};
}

static void log_obstacle(const mf_world *world, const mf_obstacle *obstacle, uint32_t effects)
{
    mf_log_change(&world->obstacles->changes, mf_obstacle_box(obstacle, obstacle->mesh_offset),
                  effects);
}

/* A single move reaches the mesh at once, and constant motion only now and then. */
static void update_mesh_offset(const mf_world *world, mf_obstacle *obstacle)
{
    mf_vec2 offset = offset_of(obstacle);
    if (world->tick < obstacle->mesh_tick ||
        (offset.x == obstacle->mesh_offset.x && offset.y == obstacle->mesh_offset.y))
        return;
    bool was_at_rest = obstacle->mesh_tick == 0 || world->tick > obstacle->mesh_tick;
    log_obstacle(world, obstacle, was_at_rest ? MF_SHORTENS : 0);
    obstacle->mesh_offset = offset;
    obstacle->mesh_tick = world->tick + 1 + (uint64_t)(MESH_SECONDS * world->def.tick_rate);
    log_obstacle(world, obstacle, MF_BLOCKS);
}

void mf_change_obstacle(mf_world *world, mf_obstacle *obstacle, const mf_obstacle_def *def)
{
    mf_obstacle_set *obstacles = world->obstacles;
    mf_float_mode host = mf_float_mode_enter();
    mf_obstacle_def before = obstacle->def;
    mf_vec2d moved = mf_sub(mf_vec2d_of(def->offset[0], def->offset[1]),
                            mf_vec2d_of(before.offset[0], before.offset[1]));
    bool is_reshaped = def->radius != before.radius;
    bool is_changed = is_reshaped || def->open != before.open || def->stops != before.stops;
    if (is_changed)
        log_obstacle(world, obstacle, before.open ? 0 : MF_SHORTENS);

    obstacle->def = *def;
    obstacle->travel = mf_add(obstacle->travel, moved);
    obstacle->is_door |= def->open;
    bool moves = !mf_is_zero(moved) || has_velocity(obstacle);
    if (is_reshaped || (moves && !obstacle->is_mobile))
        mf_obstacles_unindex(obstacles, obstacle);
    obstacle->is_mobile |= moves;
    obstacles->has_mobile |= moves;
    obstacles->is_stale[MF_MOBILE] |= !mf_is_zero(moved);
    if (before.open && !def->open)
        obstacles->door_tick = world->tick + 1;
    if (is_changed && !def->open) {
        log_obstacle(world, obstacle, MF_BLOCKS);
        mf_disturb(obstacles, mf_obstacle_box(obstacle, offset_of(obstacle)));
    }
    update_mesh_offset(world, obstacle);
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
        update_mesh_offset(world, obstacle);
        if (!mf_is_zero(obstacle->travel))
            world->obstacles->movers[world->obstacles->mover_count++] = i;
    }
    mf_obstacles_update(world->obstacles, extent);
}

mf_status mf_obstacle_add(mf_world *world, const mf_obstacle_def *def, mf_obstacle_id *obstacle,
                          mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_obstacle added = {0};
    mf_obstacle_def_init(&added.def, sizeof added.def);
    MF_TRY(mf_take_def(&mf_obstacle_type, &added.def, def, error));
    added.is_mobile = has_velocity(&added);
    added.is_door = added.def.open || added.def.name;
    added.mesh_offset = offset_of(&added);
    MF_TRY(mf_list_add(world, world->obstacles, &mf_obstacle_type, &added, error));
    world->obstacles->has_mobile |= added.is_mobile;

    mf_float_mode host = mf_float_mode_enter();
    log_obstacle(world, &added, MF_BLOCKS);
    mf_disturb(world->obstacles, mf_obstacle_box(&added, added.mesh_offset));
    mf_float_mode_leave(host);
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
    mf_float_mode host = mf_float_mode_enter();
    log_obstacle(world, found, MF_SHORTENS);
    mf_float_mode_leave(host);
    mf_obstacles_erase(world->obstacles, &world->allocator, found);
    return mf_record_call(world, &(mf_call){"remove", obstacle, .type = &mf_obstacle_type});
}

mf_status mf_obstacle_find(const mf_world *world, const char *name, mf_obstacle_id *obstacle,
                           mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(obstacle, error);
    return mf_list_find(world->obstacles, &mf_obstacle_type, name, obstacle, error);
}

uint32_t mf_world_obstacle_count(const mf_world *world)
{
    return world ? world->obstacles->count : 0;
}

uint32_t mf_world_read_obstacles(const mf_world *world, mf_obstacle_id *obstacles,
                                 uint32_t capacity)
{
    return world ? mf_list_read_ids(world->obstacles, obstacles, capacity) : 0;
}

/* A stored obstacle is added by the public call, which checks its outline. */
static void serialize_obstacle(mf_archive *a, mf_world *world, uint32_t index)
{
    static const mf_field fields[] = {
        {"travel", MF_F64, MF_AT(mf_obstacle, travel)},
        {"is_mobile", MF_BYTE, MF_AT(mf_obstacle, is_mobile), .limit = 1},
        {"is_door", MF_BYTE, MF_AT(mf_obstacle, is_door), .limit = 1},
        {"mesh_offset", MF_F32, MF_AT(mf_obstacle, mesh_offset), .limit = MF_MAX_WORLD_SIDE},
        {"mesh_tick", MF_U64, MF_AT(mf_obstacle, mesh_tick)},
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
        {"door_tick", MF_U64, MF_AT(mf_obstacle_set, door_tick)},
        {"has_mobile", MF_BYTE, MF_AT(mf_obstacle_set, has_mobile), .limit = 1},
        {"is_disturbed", MF_BYTE, MF_AT(mf_obstacle_set, is_disturbed), .limit = 1},
        {0}};
    static const mf_field box[] = {{"disturbed", MF_F32, MF_AT(mf_obstacle_set, disturbed)}, {0}};
    mf_obstacle_set *obstacles = world->obstacles;
    mf_serialize_map(a, world);
    uint32_t count = mf_begin_list(a, "list", obstacles->count, MF_MAX_OBSTACLE_POINTS);
    for (uint32_t i = 0; i < count && mf_is_intact(a); i++)
        serialize_obstacle(a, world, i);
    mf_end_section(a);

    mf_obstacle_id least = obstacles->next_id;
    mf_serialize_fields(a, fields, obstacles, 0, 1);
    mf_serialize_fields(a, box, obstacles, 0, obstacles->is_disturbed);
    mf_serialize_changes(a, &obstacles->changes);
    if (mf_is_reading(a) && mf_expect(a, obstacles->next_id >= least, "id"))
        obstacles->is_stale[MF_STILL] = obstacles->is_stale[MF_MOBILE] = true;
}
