/* Making and ending a world. */
#include "base/system.h"
#include "world/fields.h"
#include "world/state.h"

#define INITIAL_EVENTS 4096

const char *mf_version(void)
{
    return MF_VERSION;
}

void mf_world_def_init(mf_world_def *def, size_t size)
{
    mf_world_def defaults = {.seed = 1, .threads = mf_processor_count(), .isa = MF_ISA_AUTO};
    mf_reset_fields(MF_OWNER_WORLD, &defaults);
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
    MF_TRY(mf_check_fields(MF_OWNER_WORLD, def, error));
    if (def->threads < 1 || def->threads > MF_MAX_THREADS)
        return MF_FAIL(error, MF_ERROR_INVALID, "threads is %u; it must be from 1 to %d",
                       def->threads, MF_MAX_THREADS);
    if (!def->allocate != !def->release)
        return MF_FAIL(error, MF_ERROR_INVALID, "allocate and release must be given together");
    return check_isa(def->isa, error);
}

static mf_status furnish(mf_world *world, mf_error *error)
{
    if (!world->def.parallel_for) {
        world->pool = mf_pool_create(&world->allocator, world->def.threads);
        if (!world->pool)
            return MF_FAIL_MEMORY(error);
    }
    MF_TRY(mf_crowd_reserve(&world->crowd, &world->allocator, 0,
                            mf_is_dynamic(world) ? MF_DYNAMIC_FEATURES : 0, error));
    return mf_grow_events(&world->events, &world->allocator, INITIAL_EVENTS, error);
}

mf_status mf_world_create(const mf_world_def *def, mf_world **world, mf_error *error)
{
    MF_REQUIRE(world, error);
    *world = NULL;
    mf_world_def own;
    mf_world_def_init(&own, sizeof own);
    MF_TRY(mf_import_def(&own, sizeof own, def, "mf_world_def", error));
    MF_TRY(check_def(&own, error));

    mf_allocator allocator = {own.allocate, own.release, own.allocator_context};
    mf_world *made = mf_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return MF_FAIL_MEMORY(error);
    made->def = own;
    made->allocator = allocator;
    made->obstacles.extent = mf_extent_of(made);
    made->kernels = mf_kernels_for(own.isa);
    made->def.isa = made->kernels->isa;
    mf_predictor_exact(&made->predictor.table);
    made->predictor.taught = mf_taught_emotions(&made->predictor.table);

    mf_status status = furnish(made, error);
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
    mf_crowd_free(&world->crowd, &allocator);
    for (uint32_t g = 0; g < world->group_count; g++) {
        mf_release(&allocator, world->group_predictors[g]);
        mf_free_group_roles(world, world->groups[g].roles);
    }
    for (uint32_t t = 0; t < world->task_capacity; t++)
        mf_drop_task(world, t + 1);
    mf_release(&allocator, world->tasks);
    mf_release(&allocator, world->members);
    mf_release(&allocator, world->group_predictors);
    mf_release(&allocator, world->groups);
    mf_release(&allocator, world->steering_params);
    mf_release(&allocator, world->body_params);
    mf_release(&allocator, world->temperaments);
    for (uint32_t i = 0; i < world->obstacles.count; i++)
        mf_release(&allocator, world->obstacles.items[i].points);
    mf_release(&allocator, world->obstacles.items);
    mf_release(&allocator, world->movers);
    mf_tree_free(&world->obstacles.trees[0], &allocator);
    mf_tree_free(&world->obstacles.trees[1], &allocator);
    mf_tree_free(&world->everyone, &allocator);
    mf_planner_free(&world->planner, &allocator);
    mf_release(&allocator, world->zones);
    mf_release(&allocator, world->open_zones);
    mf_release(&allocator, world->commands);
    mf_release(&allocator, world->events.ring);
    mf_release(&allocator, world->journal.bytes);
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
