/* Creating and destroying a world, and the list of all types of def. */
#include "world/world.h"

#include "base/system.h"
#include "geometry/obstacles.h"
#include "simd/kernels.h"

#include <string.h>

#define INITIAL_EVENTS 4096

#define DEF mf_world_def
#define OWNER MF_OWNER_WORLD
#include "base/setting_rows.h"

static const char *const edges[] = {"wrap", "walls", NULL};
static const char *const score_modes[] = {"random", "fixed", "dynamic", NULL};

/* clang-format off */
static const mf_setting settings[] = {
    {"world.size", "Width and height of the world.",
     FIELD(size), NUMBERS(2, 1, SIDE), DEFAULT(800, 600)},
    {"world.edges", "Whether opposite edges are joined, or agents turn away from them.",
     FIELD(edges), CHOICE(edges), DEFAULT(MF_EDGES_WRAP), LIVE},
    {"world.tick_rate", "Ticks in a second.",
     FIELD(tick_rate), NUMBER(0.1, 10000), DEFAULT(60)},
    {"world.route_budget", "Work on routes in a tick, in steps of a few nanoseconds, for up to 10,000 agents; more get more in proportion.",
     FIELD(route_budget), INTEGER(1000, 1000000000), DEFAULT(200000), LIVE},
    {"emotion.scores", "Whether scores that were not given are drawn anew at each refresh, kept, or follow causes.",
     FIELD(score_mode), CHOICE(score_modes), DEFAULT(MF_SCORES_RANDOM), LIVE},
    {"emotion.refresh_ticks", "Ticks between refreshes, when scores are drawn and ties broken.",
     FIELD(refresh_ticks), INTEGER(1, 1000000000), DEFAULT(120), LIVE},
};
/* clang-format on */

static const mf_field other_fields[] = {{"seed", MF_U64, MF_AT(DEF, seed)}, {0}};

const mf_def_type mf_world_type = {DEF_TYPE("world", settings), .other_fields = other_fields};

/* The parts' state is one allocation, which starts with the obstacles. */
typedef struct parts {
    mf_obstacle_set obstacles, areas;
    mf_crowd crowd;
    mf_group_table groups;
    mf_event_queue events;
    mf_planner planner;
    mf_emotion_state emotion;
    mf_role_set roles;
    mf_schedule schedule;
    mf_place_set places;
    mf_condition_set conditions;
} parts;

const mf_def_type *mf_def_type_of(mf_setting_owner owner)
{
    static const mf_def_type *const types[] = {
        &mf_world_type,    &mf_group_type,    &mf_zone_type,     &mf_spawn_type,
        &mf_obstacle_type, &mf_effect_type,   &mf_stimulus_type, &mf_area_type,
        &mf_traits_type,   &mf_attitude_type, &mf_deed_type,     &mf_emotion_type,
        &mf_source_type,   &mf_exit_type,     &mf_line_type,     &mf_condition_type};
    for (size_t i = 0; i < MF_COUNT_OF(types); i++)
        if (types[i]->owner == owner)
            return types[i];
    const mf_role_type *role = mf_role_type_of(owner);
    return role ? &role->def : NULL;
}

const mf_def_type *mf_def_type_named(const char *key)
{
    const mf_def_type *type = NULL;
    for (mf_setting_owner owner = 0; (type = mf_def_type_of(owner)); owner++)
        if (strcmp(type->key, key) == 0)
            break;
    return type;
}

const mf_setting *mf_setting_at(uint32_t index)
{
    const mf_def_type *type = NULL;
    for (mf_setting_owner owner = 0; (type = mf_def_type_of(owner)); owner++) {
        if (index < type->setting_count)
            return &type->settings[index];
        index -= type->setting_count;
    }
    return NULL;
}

const char *mf_version(void)
{
    return MF_VERSION;
}

void mf_world_def_init(mf_world_def *def, size_t size)
{
    mf_world_def defaults;
    mf_def_init(&mf_world_type, &defaults, sizeof defaults);
    defaults.seed = 1;
    defaults.threads = mf_processor_count();
    mf_export_def(def, size, &defaults, sizeof defaults);
}

static mf_status check_isa(mf_isa isa, mf_error *error)
{
    if (!mf_isa_name(isa))
        return MF_FAIL(error, MF_ERROR_INVALID, "isa is %d; it must be an mf_isa", (int)isa);
    if (mf_isa_available(isa))
        return MF_OK;
    mf_error_write(error, MF_ERROR_UNSUPPORTED, "isa is %s, which this processor lacks; it has",
                   mf_isa_name(isa));
    for (int other = MF_ISA_SCALAR; mf_isa_name((mf_isa)other); other++)
        if (mf_isa_available((mf_isa)other))
            mf_error_append(error, "%s %s", other == MF_ISA_SCALAR ? "" : ",",
                            mf_isa_name((mf_isa)other));
    return MF_ERROR_UNSUPPORTED;
}

static mf_status check_def(const mf_world_def *def, mf_error *error)
{

    if (def->threads < 1 || def->threads > MF_MAX_THREADS)
        return MF_FAIL(error, MF_ERROR_INVALID, "threads is %u; it must be from 1 to %d",
                       def->threads, MF_MAX_THREADS);
    if (!def->allocate != !def->release)
        return MF_FAIL(error, MF_ERROR_INVALID, "allocate and release must be given together");
    return check_isa(def->isa, error);
}

static mf_status allocate_start(mf_world *world, mf_error *error)
{
    if (!world->def.parallel_for) {
        world->pool = mf_pool_create(&world->allocator, world->def.threads);
        if (!world->pool)
            return MF_FAIL_MEMORY(error);
    }
    MF_TRY(mf_crowd_reserve(world->crowd, &world->allocator, 0,
                            mf_is_dynamic(world) ? MF_DYNAMIC_FEATURES : 0, error));
    return mf_grow_events(world->events, &world->allocator, INITIAL_EVENTS, error);
}

mf_status mf_world_create(const mf_world_def *def, mf_world **world, mf_error *error)
{
    MF_REQUIRE(world, error);
    *world = NULL;
    mf_world_def own;
    mf_world_def_init(&own, sizeof own);
    MF_TRY(mf_take_def(&mf_world_type, &own, def, error));
    MF_TRY(check_def(&own, error));

    mf_allocator allocator = {own.allocate, own.release, own.allocator_context};
    mf_world *made = mf_allocate(&allocator, 1, sizeof *made);
    parts *p = made ? mf_allocate(&allocator, 1, sizeof *p) : NULL;
    if (!p) {
        mf_release(&allocator, made);
        return MF_FAIL_MEMORY(error);
    }
    *made = (mf_world){own,
                       .allocator = allocator,
                       .kernels = mf_kernels_for(own.isa),
                       &p->obstacles,
                       &p->areas,
                       &p->crowd,
                       &p->groups,
                       &p->events,
                       &p->planner,
                       &p->emotion,
                       &p->roles,
                       &p->schedule,
                       &p->places,
                       &p->conditions};
    made->def.isa = made->kernels->isa;
    p->obstacles.extent = p->areas.extent = mf_extent_of(made);
    mf_survey_terrain(made);
    mf_init_roles(&p->roles);
    mf_predictor_exact(&p->emotion.predictor.table);
    p->emotion.predictor.taught = mf_taught_emotions(&p->emotion.predictor.table);

    mf_status status = allocate_start(made, error);
    if (status == MF_OK)
        *world = made;
    else
        mf_world_destroy(made);
    return status;
}

void mf_world_destroy(mf_world *world)
{
    if (!world)
        return;
    mf_allocator allocator = world->allocator;
    mf_pool_destroy(&allocator, world->pool);
    mf_free_roles(world);
    mf_free_places(world);
    mf_crowd_free(world->crowd, &allocator);
    mf_obstacles_free(world->obstacles, &allocator);
    mf_obstacles_free(world->areas, &allocator);
    mf_planner_free(world->planner, &allocator);
    for (uint32_t g = 0; g < world->groups->count; g++) {
        mf_bound_classifier *bound = world->groups->items[g].classifier;
        mf_release(&allocator, bound ? bound->classifier : NULL);
        mf_release(&allocator, bound);
        mf_release(&allocator, world->groups->items[g].predictor);
        mf_release(&allocator, world->groups->items[g].attitudes);
    }
    void *const blocks[] = {
        world->groups->names.slots,     world->groups->sets.at, world->groups->items,
        world->groups->steering_params, world->emotion->zones,  world->emotion->open_zones,
        world->schedule->commands,      world->events->items,   world->schedule->triggers.at,
        world->conditions->list.at,     world->recorder.bytes,  world->obstacles};
    for (size_t i = 0; i < MF_COUNT_OF(blocks); i++)
        mf_release(&allocator, blocks[i]);
    mf_release(&allocator, world);
}

void mf_world_get_def(const mf_world *world, mf_world_def *def, size_t size)
{
    if (world)
        mf_export_def(def, size, &world->def, sizeof world->def);
}

uint64_t mf_world_tick(const mf_world *world)
{
    return world ? world->tick : 0;
}
