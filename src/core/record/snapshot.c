#include "record/envelope.h"
#include "record/sections.h"

#define LAST_TICK ((uint64_t)1 << 53)

/* All but the world's own settings, which it takes to make one. */
static void pass_world(mf_tape *tape, mf_world *world, mf_crowd *reusable)
{
    mf_tape_longs(tape, &world->tick, 1);
    mf_tape_longs(tape, &world->refreshes, 1);
    mf_tape_longs(tape, &world->draws, 1);
    mf_tape_words(tape, &world->next_agent, 1);
    mf_tape_words(tape, &world->archetypes, 1);
    mf_tape_words(tape, &world->shown, 1);
    mf_tape_expect(tape, world->tick <= LAST_TICK, "tick");

    static void (*const sections[])(mf_tape *, mf_world *) = {
        mf_pass_groups, mf_pass_zones, mf_pass_obstacles, mf_pass_casts, mf_pass_tasks,
        mf_pass_actors, mf_pass_plans, mf_pass_commands,  mf_pass_events};
    for (size_t s = 0; s < MF_COUNT_OF(sections) && mf_tape_is_sound(tape); s++) {
        if (sections[s] == mf_pass_plans)
            mf_update_caches(world);
        sections[s](tape, world);
    }
    if (mf_tape_is_sound(tape))
        mf_pass_agents(tape, world, reusable);
}

static mf_tape write_world(mf_world *world, void *bytes, size_t capacity)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_tape tape = mf_envelope_begin(bytes, capacity);
    mf_put_def(&tape, MF_OWNER_WORLD, &world->def);
    mf_tape_longs(&tape, &world->def.seed, 1);
    pass_world(&tape, world, NULL);
    mf_float_mode_leave(host);
    return tape;
}

size_t mf_world_snapshot_size(mf_world *world)
{
    return world ? write_world(world, NULL, 0).at : 0;
}

mf_status mf_world_save(mf_world *world, void *bytes, size_t capacity, size_t *size,
                        mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_tape tape = write_world(world, bytes, capacity);
    return mf_envelope_seal(MF_RECORD_SNAPSHOT, &tape, size, error);
}

static mf_status create_world(mf_tape *tape, const mf_world_def *machine, mf_world **world,
                              mf_error *error)
{
    mf_parcel parcel;
    mf_get_def(tape, MF_OWNER_WORLD, &(mf_allocator){0}, &parcel);
    mf_world_def def = *machine;
    size_t first = offsetof(mf_world_def, seed);
    memcpy((char *)&def + first, (char *)&parcel.def + first,
           offsetof(mf_world_def, threads) - first);
    mf_tape_longs(tape, &def.seed, 1);
    MF_TRY(mf_envelope_verdict(MF_RECORD_SNAPSHOT, tape, error));
    return mf_world_create(&def, world, error);
}

/* The world that is read may have borrowed its crowd's block. */
static void discard(mf_world *world, const mf_crowd *keeper)
{
    if (keeper && world->crowd.block == keeper->block)
        world->crowd.block = NULL;
    mf_world_destroy(world);
}

static mf_status read_world(const mf_world_def *machine, const void *bytes, size_t size,
                            mf_crowd *reusable, mf_world **world, mf_error *error)
{
    MF_REQUIRE(bytes, error);
    mf_tape tape;
    uint32_t version = 0;
    mf_world *made = NULL;
    MF_TRY(mf_envelope_open(MF_RECORD_SNAPSHOT, bytes, size, &tape, &version, error));
    MF_TRY(create_world(&tape, machine, &made, error));
    mf_float_mode host = mf_float_mode_enter();
    pass_world(&tape, made, reusable);
    mf_float_mode_leave(host);
    if (mf_tape_expect(&tape, tape.at == size, "length")) {
        *world = made;
        return MF_OK;
    }

    /* Kernels look up the kinds of lanes past the last agent, so no column may keep a bad one. */
    if (reusable)
        memset(reusable->spare.bodies.archetype, 0, (size_t)reusable->capacity * sizeof(uint32_t));
    discard(made, reusable);
    return mf_envelope_verdict(MF_RECORD_SNAPSHOT, &tape, error);
}

mf_status mf_world_load(const mf_world_def *def, const void *bytes, size_t size, mf_world **world,
                        mf_error *error)
{
    MF_REQUIRE(world, error);
    *world = NULL;
    mf_world_def machine;
    mf_world_def_init(&machine, sizeof machine);
    if (def)
        MF_TRY(mf_import_def(&machine, sizeof machine, def, "mf_world_def", error));
    return read_world(&machine, bytes, size, NULL, world, error);
}

uint32_t mf_snapshot_simulation_version(const void *bytes, size_t size)
{
    mf_tape unused;
    uint32_t version = 0;
    if (bytes)
        (void)mf_envelope_open(MF_RECORD_SNAPSHOT, bytes, size, &unused, &version, NULL);
    return version;
}

#define SWAP(type, field)                                                                          \
    do {                                                                                           \
        type kept = world->field;                                                                  \
        world->field = read->field;                                                                \
        read->field = kept;                                                                        \
    } while (0)

/* Hands the read world what belongs to the host's, and is not state. */
static void hand_over(mf_world *world, mf_world *read)
{
    SWAP(mf_pool *, pool);
    SWAP(mf_tree, everyone);
    SWAP(mf_journal, journal);
    read->events.reserved = world->events.reserved;
    read->events.ignored_types = world->events.ignored_types;
    if (world->events.capacity > read->events.capacity) {
        memcpy(world->events.ring, read->events.ring, read->events.count * sizeof(mf_event));
        SWAP(mf_event *, events.ring);
        SWAP(uint32_t, events.capacity);
    }
    mf_crowd *crowd = &read->crowd;
    if (crowd->block != world->crowd.block)
        return;
    size_t lanes = (size_t)crowd->capacity + MF_MAX_LANES;
    memset(crowd->spare.bodies.archetype, 0, lanes * sizeof(uint32_t));
    memset(crowd->agents.bodies.archetype + crowd->count, 0,
           (lanes - crowd->count) * sizeof(uint32_t));
}

mf_status mf_world_restore(mf_world *world, const void *bytes, size_t size, mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_tape unused;
    uint32_t version = 0;
    if (bytes && world->journal.is_open) { /* so that a bad snapshot cannot end the recording */
        MF_TRY(mf_envelope_open(MF_RECORD_SNAPSHOT, bytes, size, &unused, &version, error));
        MF_TRY(mf_journal_reserve(world, size, error));
    }
    mf_world *read = NULL;
    mf_status status = read_world(&world->def, bytes, size, &world->crowd, &read, error);
    if (!read)
        return status;
    hand_over(world, read);
    mf_world old = *world;
    *world = *read;
    *read = old;
    discard(read, &world->crowd);
    return mf_record_call(world, &(mf_call){MF_CALL_RESTORE, .bytes = bytes, .size = size});
}
