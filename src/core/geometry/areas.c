/* Areas of terrain: their settings, their public calls and their part of a snapshot. */
#include "geometry/obstacle_list.h"
#include "geometry/shape_query.h"
#include "geometry/terrain.h"

#define DEF mf_area_def
#define OWNER MF_OWNER_AREA
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"radius", "Radius of a circle.",
     FIELD(radius), NUMBER(0, SIDE), DEFAULT(30), LIVE},
    {"speed", "Multiplies the speed of the agents inside.",
     FIELD(speed), NUMBER(MF_MIN_TERRAIN, MF_MAX_TERRAIN), DEFAULT(1), LIVE},
    {"cost", "Multiplies a route's length inside. If absent, 1 / `speed`.",
     FIELD(cost), NUMBER(MF_MIN_TERRAIN, MF_MAX_TERRAIN), OPTIONAL, LIVE},
    {"layers", "The layers that it acts on.",
     FIELD(layers), LAYERS, DEFAULT(MF_ALL_LAYERS), LIVE},
};
/* clang-format on */

static const mf_field other_fields[] = {{"shape", MF_U32, MF_AT(DEF, shape)}, {0}};

const mf_def_type mf_area_type = {DEF_TYPE("area", settings), WITH_POINTS(MF_MAX_OBSTACLE_POINTS),
                                  .name_offset = offsetof(DEF, name), .other_fields = other_fields};

void mf_area_def_init(mf_area_def *def, size_t size)
{
    mf_def_init(&mf_area_type, def, size);
}

static float cost_of(const mf_area_def *def)
{
    return mf_is_set(def->cost) ? def->cost : 1 / def->speed;
}

mf_terrain mf_terrain_at(const mf_obstacle_set *obstacles, const mf_obstacle_set *areas,
                         uint32_t layer, mf_vec2d point)
{
    const mf_obstacle *area =
        areas->count > 0 ? mf_obstacle_at(&(mf_query_filter){areas, .layer = layer}, point) : NULL;
    if (area)
        return (mf_terrain){area->area.speed, cost_of(&area->area)};
    const mf_tile_kind *tile = mf_tile_at(&obstacles->map, point);
    return (mf_terrain){tile->speed, tile->cost};
}

void mf_survey_terrain(const mf_world *world)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_obstacle_set *areas = world->areas;
    const mf_tile_grid *map = &world->obstacles->map;
    areas->has_terrain = areas->count > 0;
    areas->least_cost = 1;
    for (uint32_t i = 0; i < areas->count; i++)
        areas->least_cost = mf_min(areas->least_cost, cost_of(&areas->items[i].area));
    for (uint32_t k = 0; k < map->kind_count; k++) {
        areas->has_terrain |= map->kinds[k].speed != 1 || map->kinds[k].cost != 1;
        areas->least_cost = mf_min(areas->least_cost, map->kinds[k].cost);
    }
    mf_float_mode_leave(host);
}

static void log_area(const mf_world *world, const mf_obstacle *area)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_log_change(&world->obstacles->changes, mf_obstacle_box(area, (mf_vec2){0, 0}),
                  MF_CHANGES_COST | MF_SHORTENS);
    world->areas->has_terrain = true;
    world->areas->least_cost = mf_min(world->areas->least_cost, cost_of(&area->area));
    mf_float_mode_leave(host);
}

void mf_change_area(mf_world *world, mf_obstacle *area, const mf_area_def *def)
{
    log_area(world, area);
    if (def->radius != area->def.radius)
        mf_obstacles_unindex(world->areas, area);
    area->area = *def;
    area->def.radius = def->radius;
    area->def.stops = def->layers;
    log_area(world, area);
    mf_survey_terrain(world);
}

static mf_area_def whole_def(const mf_obstacle *area)
{
    mf_area_def def = area->area;
    def.name = area->name;
    def.points = &area->points->x;
    def.point_count = area->def.point_count;
    def.shape = area->def.shape;
    return def;
}

mf_status mf_area_add(mf_world *world, const mf_area_def *def, mf_area_id *area, mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_obstacle added = {0};
    mf_area_def *own = &added.area;
    mf_area_def_init(own, sizeof *own);
    MF_TRY(mf_take_def(&mf_area_type, own, def, error));
    if (own->shape == MF_SHAPE_WALL)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "wall has no inside; an area is a circle, a rectangle or a polygon");
    added.def =
        (mf_obstacle_def){sizeof added.def, own->name,   own->points,         own->point_count,
                          own->shape,       own->radius, .stops = own->layers};
    MF_TRY(mf_list_add(world, world->areas, &mf_area_type, &added, error));
    log_area(world, &added);
    if (area)
        *area = added.id;
    mf_area_def recorded = whole_def(&added);
    return mf_record_call(world, &(mf_call){"add", .type = &mf_area_type, .def = &recorded});
}

mf_status mf_area_get(const mf_world *world, mf_area_id area, mf_area_def *def, size_t size,
                      mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_obstacle *found = NULL;
    MF_TRY(mf_list_get(world->areas, &mf_area_type, area, &found, error));
    mf_area_def whole = whole_def(found);
    return mf_give_def(&mf_area_type, def, size, &whole, error);
}

mf_status mf_area_remove(mf_world *world, mf_area_id area, mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_obstacle *found = NULL;
    MF_TRY(mf_list_get(world->areas, &mf_area_type, area, &found, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    log_area(world, found);
    mf_obstacles_erase(world->areas, &world->allocator, found);
    mf_survey_terrain(world);
    return mf_record_call(world, &(mf_call){"remove", area, .type = &mf_area_type});
}

mf_status mf_area_find(const mf_world *world, const char *name, mf_area_id *area, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(area, error);
    return mf_list_find(world->areas, &mf_area_type, name, area, error);
}

uint32_t mf_world_area_count(const mf_world *world)
{
    return world ? world->areas->count : 0;
}

uint32_t mf_world_read_areas(const mf_world *world, mf_area_id *areas, uint32_t capacity)
{
    return world ? mf_list_read_ids(world->areas, areas, capacity) : 0;
}

/* A stored area is added by the public call, which checks its outline. */
void mf_serialize_areas(mf_archive *a, mf_world *world)
{
    mf_obstacle_set *areas = world->areas;
    uint32_t count = mf_begin_list(a, "list", areas->count, MF_MAX_OBSTACLE_POINTS);
    for (uint32_t i = 0; i < count && mf_is_intact(a); i++) {
        mf_area_id id = mf_is_reading(a) ? areas->next_id : areas->items[i].id;
        mf_area_def def = mf_is_reading(a) ? (mf_area_def){0} : whole_def(&areas->items[i]);
        mf_error error;
        (void)mf_begin_item(a, "area");
        mf_serialize(a, "id", MF_U32, &id, 1);
        mf_serialize_def(a, &mf_area_type, &def, &world->allocator);
        mf_end_section(a);
        if (!mf_is_reading(a))
            continue;
        if (mf_expect(a, id >= areas->next_id, "id")) {
            areas->next_id = id;
            mf_accept(a, mf_area_add(world, &def, NULL, &error), &error);
        }
        mf_release_def_points(&mf_area_type, &def, &world->allocator);
    }
    mf_end_section(a);
    mf_area_id least = areas->next_id;
    mf_serialize(a, "next_id", MF_U32, &areas->next_id, 1);
    mf_expect(a, areas->next_id >= least, "id");
}
