/* Snapshots and the state hash. Both go through the same list of sections, so whatever is saved is
 * also hashed, unless its section says that it cannot change a run.
 *
 * A restore loads a second world, and swaps it with the live one only if that works. To allocate no
 * columns, it loads the agents into the spare columns of the live crowd, called `reusable`. Those
 * hold no state, so a failure harms nothing. Both worlds then point to one block of columns, which
 * belongs to whichever is kept. */
#include "agents/columns.h"
#include "base/random.h"
#include "geometry/obstacles.h"
#include "navigation/navigation.h"
#include "world/format_1.h"
#include "world/world.h"

#include <string.h>

#define LAST_TICK ((uint64_t)1 << 53)

/* A section's version rises when its values change their meaning. Adding a value needs no new one.
 */
static void serialize_section(mf_archive *a, mf_world *world, const char *tag, uint32_t version,
                              void (*serialize)(mf_archive *a, mf_world *world))
{
    mf_begin_section(a, tag, version);
    if (mf_is_intact(a))
        serialize(a, world);
    mf_end_section(a);
}

/* Each section may rely on those before it. */
static void serialize_parts(mf_archive *a, mf_world *world, mf_crowd *reusable)
{
    mf_float_mode host = mf_float_mode_enter();
    serialize_section(a, world, "areas", 1, mf_serialize_areas);
    serialize_section(a, world, "obstacles", 1, mf_serialize_obstacles);
    serialize_section(a, world, "emotions", 1, mf_serialize_emotions);
    serialize_section(a, world, "inputs", 1, mf_serialize_input_names);
    serialize_section(a, world, "groups", 1, mf_serialize_groups);
    serialize_section(a, world, "relations", 1, mf_serialize_relations);
    mf_begin_section(a, "agents", 2);
    if (mf_is_intact(a))
        mf_serialize_agents(a, world, reusable);
    mf_end_section(a);
    serialize_section(a, world, "predictors", 1, mf_serialize_predictors);
    serialize_section(a, world, "classifiers", 1, mf_serialize_classifiers);
    serialize_section(a, world, "zones", 1, mf_serialize_zones);
    serialize_section(a, world, "places", 1, mf_serialize_places);
    serialize_section(a, world, "roles", 1, mf_serialize_roles);
    serialize_section(a, world, "squads", 1, mf_serialize_squads);
    serialize_section(a, world, "routes", 2, mf_serialize_routes);
    serialize_section(a, world, "commands", 2, mf_serialize_commands);
    serialize_section(a, world, "conditions", 1, mf_serialize_conditions);
    serialize_section(a, world, "triggers", 1, mf_serialize_triggers);
    serialize_section(a, world, "events", 1, mf_serialize_events);
    mf_float_mode_leave(host);
}

static void serialize_settings(mf_archive *a, mf_world_def *def, uint64_t *tick)
{
    mf_begin_section(a, "world", 1);
    mf_serialize_def(a, &mf_world_type, def, NULL);
    mf_serialize(a, "tick", MF_U64, tick, 1);
    mf_expect(a, *tick <= LAST_TICK, "tick");
    mf_end_section(a);
}

static void write_world(mf_archive *a, const mf_world *world)
{
    mf_world handle = *world; /* the same functions load a world, so they take no const */
    serialize_settings(a, &handle.def, &handle.tick);
    serialize_parts(a, &handle, NULL);
}

uint64_t mf_world_hash(const mf_world *world)
{
    mf_archive a = {.mode = MF_HASHING};
    if (world)
        write_world(&a, world);
    return a.hash;
}

size_t mf_world_snapshot_size(mf_world *world)
{
    size_t size = 0;
    (void)mf_world_save(world, NULL, 0, &size, NULL);
    return size;
}

mf_status mf_world_save(mf_world *world, void *bytes, size_t capacity, size_t *size,
                        mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_archive a = mf_start_file(bytes, capacity);
    write_world(&a, world);
    return mf_finish_file(MF_RECORD_SNAPSHOT, &a, size, error);
}

mf_status mf_open_for_reading(mf_record_kind kind, const void *bytes, size_t size,
                              const mf_allocator *allocator, mf_open_file *file, mf_error *error)
{
    mf_file_header header;
    MF_TRY(mf_read_file_header(kind, bytes, size, &header, error));
    file->simulation_version = header.simulation_version;
    file->converted = NULL;
    if (header.format < MF_RECORD_FORMAT) {
        mf_archive counted = mf_start_file(NULL, 0);
        mf_convert_format_1(kind, bytes, size, &counted);
        MF_TRY(mf_file_status(kind, &counted.error, error));
        file->converted = mf_allocate(allocator, counted.size, 1);
        if (!file->converted)
            return MF_FAIL_MEMORY(error);
        mf_archive written = mf_start_file(file->converted, counted.size);
        mf_convert_format_1(kind, bytes, size, &written);
        bytes = file->converted;
        size = written.size;
    }
    mf_section content = {MF_HEADER_SIZE, size, .at = MF_HEADER_SIZE, .version = 1};
    file->archive = (mf_archive){MF_READING, bytes, .open = {content}};
    return MF_OK;
}

/* Destroys a world, but not its block of columns if the crowd that is kept shares it. */
static void discard(mf_world *world, const mf_crowd *kept_crowd)
{
    if (kept_crowd && world->crowd->block == kept_crowd->block)
        world->crowd->block = NULL;
    mf_world_destroy(world);
}

static mf_status read_archive(mf_archive *a, const mf_world_def *host_def, mf_crowd *reusable,
                              mf_world **world, mf_error *error)
{
    mf_world_def def = *host_def;
    mf_world_def stored = {0};
    uint64_t tick = 0;
    serialize_settings(a, &stored, &tick);
    MF_TRY(mf_file_status(MF_RECORD_SNAPSHOT, &a->error, error));
    memcpy(&def, &stored, offsetof(mf_world_def, threads)); /* the rest belongs to the host */
    mf_world *made = NULL;
    MF_TRY(mf_world_create(&def, &made, error));
    made->tick = tick;
    serialize_parts(a, made, reusable);
    mf_end_section(a); /* the file's whole content, which fails if any of it was not read */
    if (mf_is_intact(a)) {
        mf_update_caches(made);
        *world = made;
        return MF_OK;
    }

    /* Kernels look up the archetypes of lanes past the last agent, so none may be left invalid. */
    if (reusable)
        memset(reusable->spare.bodies.archetype, 0, (size_t)reusable->capacity * sizeof(uint32_t));
    discard(made, reusable);
    return mf_file_status(MF_RECORD_SNAPSHOT, &a->error, error);
}

static mf_status read_world(const mf_world_def *host_def, const void *bytes, size_t size,
                            mf_crowd *reusable, mf_world **world, mf_error *error)
{
    mf_allocator allocator = {host_def->allocate, host_def->release, host_def->allocator_context};
    mf_open_file file;
    MF_TRY(mf_open_for_reading(MF_RECORD_SNAPSHOT, bytes, size, &allocator, &file, error));
    mf_status status = read_archive(&file.archive, host_def, reusable, world, error);
    mf_release(&allocator, file.converted);
    return status;
}

mf_status mf_world_load(const mf_world_def *def, const void *bytes, size_t size, mf_world **world,
                        mf_error *error)
{
    MF_REQUIRE(world, error);
    *world = NULL;
    mf_world_def host_def;
    mf_world_def_init(&host_def, sizeof host_def);
    if (def)
        MF_TRY(mf_import_def(&host_def, sizeof host_def, def, "mf_world_def", error));
    return read_world(&host_def, bytes, size, NULL, world, error);
}

uint32_t mf_snapshot_simulation_version(const void *bytes, size_t size)
{
    mf_file_header header = {0};
    (void)mf_read_file_header(MF_RECORD_SNAPSHOT, bytes, size, &header, NULL);
    return header.simulation_version;
}

#define SWAP(type, field)                                                                          \
    do {                                                                                           \
        type kept = world->field;                                                                  \
        world->field = loaded->field;                                                              \
        loaded->field = kept;                                                                      \
    } while (0)

/* Moves the host's own things, such as its threads and recording, to the loaded world. In a shared
 * block it also clears the archetypes that the old world left, which may name groups that are gone.
 */
static void hand_over(mf_world *world, mf_world *loaded)
{
    mf_hand_over_meshes(world, loaded);
    SWAP(mf_pool *, pool);
    SWAP(mf_tree, crowd->tree);
    SWAP(mf_recorder, recorder);
    loaded->events->reserved = world->events->reserved;
    loaded->events->ignored_types = world->events->ignored_types;
    if (world->events->capacity > loaded->events->capacity) {
        memcpy(world->events->items, loaded->events->items,
               loaded->events->count * sizeof(mf_event));
        SWAP(mf_event *, events->items);
        SWAP(uint32_t, events->capacity);
    }
    mf_crowd *crowd = loaded->crowd;
    if (crowd->block != world->crowd->block)
        return;
    size_t lanes = (size_t)crowd->capacity + MF_MAX_LANES;
    memset(crowd->spare.bodies.archetype, 0, lanes * sizeof(uint32_t));
    memset(crowd->agents.bodies.archetype + crowd->count, 0,
           (lanes - crowd->count) * sizeof(uint32_t));
}

mf_status mf_world_restore(mf_world *world, const void *bytes, size_t size, mf_error *error)
{
    MF_REQUIRE(world, error);
    if (world->recorder.is_open) { /* a bad snapshot must not be what ends the recording */
        MF_TRY(mf_read_file_header(MF_RECORD_SNAPSHOT, bytes, size, &(mf_file_header){0}, error));
        MF_TRY(mf_reserve_call(world, size, error));
    }
    mf_world *loaded = NULL;
    mf_status status = read_world(&world->def, bytes, size, world->crowd, &loaded, error);
    if (!loaded)
        return status;
    hand_over(world, loaded);
    mf_world old = *world;
    *world = *loaded;
    *loaded = old;
    discard(loaded, world->crowd);
    return mf_record_call(world, &(mf_call){"restore", .bytes = bytes, .size = size});
}
