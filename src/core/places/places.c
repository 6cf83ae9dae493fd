/* The public calls of sources, exits and lines, and their part of a snapshot. */
#include "places/places.h"

#include "agents/columns.h"
#include "base/spelling.h"

#include <stdio.h>
#include <string.h>

static const struct kind_row {
    const mf_def_type *type;
    const char *plural;
    uint32_t most;
} kinds[] = {[MF_SOURCES] = {&mf_source_type, "sources", MF_MAX_SOURCES},
             [MF_EXITS] = {&mf_exit_type, "exits", MF_MAX_EXITS},
             [MF_LINES] = {&mf_line_type, "lines", MF_MAX_LINES}};

/* Every kind's def starts with its size and its name. */
#define NAME_IN(place) ((place)->def.exit.name)
_Static_assert(offsetof(mf_source_def, name) == offsetof(mf_exit_def, name) &&
                   offsetof(mf_line_def, name) == offsetof(mf_exit_def, name),
               "they are a common initial sequence");

/* Returns a copy of a place, whose def points to the name and the ends of the original. */
static mf_place whole(const mf_place *place, mf_place_kind kind)
{
    mf_place copy = *place;
    NAME_IN(&copy) = place->name;
    mf_set_def_points(kinds[kind].type, &copy.def, place->ends[0], 2);
    return copy;
}

static mf_status check_id(const mf_world *world, mf_place_kind kind, uint32_t id, mf_error *error)
{
    MF_REQUIRE(world, error);
    if (id < mf_place_count(world, kind))
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "%s %u does not exist", kinds[kind].type->key, id);
}

static mf_status find(const mf_world *world, mf_place_kind kind, const char *name, uint32_t *id,
                      mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(id, error);
    mf_speller speller = {.typed = name};
    for (uint32_t i = 0; i < mf_place_count(world, kind); i++) {
        if (strcmp(mf_place_at(world, kind, i)->name, name) == 0) {
            *id = i;
            return MF_OK;
        }
        if (error)
            mf_speller_offer(&speller, mf_place_at(world, kind, i)->name);
    }
    mf_error_write(error, MF_ERROR_NOT_FOUND, "there is no %s \"%.80s\"", kinds[kind].type->key,
                   name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

/* Checks a caller's def and stores it in `place`, which is a copy. */
static mf_status take_def(const mf_world *world, mf_place_kind kind, uint32_t id, const void *def,
                          mf_place *place, mf_error *error)
{
    const mf_def_type *type = kinds[kind].type;
    MF_TRY(mf_take_def(type, &place->def, def, error));
    MF_TRY(mf_check_place(world, kind, &place->def, error));
    if (NAME_IN(place))
        MF_TRY(mf_copy_name(NAME_IN(place), place->name, error));
    if (kind == MF_LINES)
        memcpy(place->ends, place->def.line.points, sizeof place->ends);
    NAME_IN(place) = NULL;
    mf_set_def_points(type, &place->def, NULL, 0);
    uint32_t namesake = 0;
    if (find(world, kind, place->name, &namesake, NULL) == MF_OK && namesake != id)
        return MF_FAIL(error, MF_ERROR_INVALID, "name is \"%s\", which another %s has", place->name,
                       type->key);
    return MF_OK;
}

void mf_note_open_exits(mf_place_set *set)
{
    set->open_exits = 0;
    for (uint32_t e = 0; e < set->lists[MF_EXITS].count; e++)
        set->open_exits |= (uint64_t)set->lists[MF_EXITS].at[e].def.exit.open << e;
}

static mf_status finish_change(mf_world *world, const char *call, mf_place_kind kind, uint32_t id)
{
    mf_note_open_exits(world->places);
    mf_place recorded = whole(mf_place_at(world, kind, id), kind);
    return mf_record_call(world,
                          &(mf_call){call, id, .type = kinds[kind].type, .def = &recorded.def});
}

mf_status mf_add_place(mf_world *world, mf_place_kind kind, const void *def, uint32_t *id,
                       mf_error *error)
{
    MF_REQUIRE(world, error);
    const mf_def_type *type = kinds[kind].type;
    uint32_t count = mf_place_count(world, kind);
    mf_place added = {0};
    mf_def_init(type, &added.def, type->size);
    (void)snprintf(added.name, sizeof added.name, "%s%u", type->key, count + 1);
    MF_TRY(take_def(world, kind, count, def, &added, error));
    if (count == kinds[kind].most)
        return MF_FAIL(error, MF_ERROR_LIMIT, "a world has at most %u %s", count,
                       kinds[kind].plural);
    MF_TRY(mf_reserve_call(world, 0, error));
    if (!MF_RESERVE(&world->allocator, world->places->lists[kind], count + 1ULL))
        return MF_FAIL_MEMORY(error);
    MF_TRY(mf_reserve_agents(world, 0, kind == MF_EXITS ? MF_EXIT_FEATURES : 0, error));
    *mf_place_at(world, kind, world->places->lists[kind].count++) = added;
    if (id)
        *id = count;
    return finish_change(world, "add", kind, count);
}

mf_status mf_set_place(mf_world *world, mf_place_kind kind, uint32_t id, const void *def,
                       mf_error *error)
{
    MF_TRY(check_id(world, kind, id, error));
    mf_place changed = *mf_place_at(world, kind, id);
    MF_TRY(take_def(world, kind, id, def, &changed, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    *mf_place_at(world, kind, id) = changed;
    return finish_change(world, "set", kind, id);
}

static mf_status get(const mf_world *world, mf_place_kind kind, uint32_t id, void *def, size_t size,
                     mf_error *error)
{
    MF_TRY(check_id(world, kind, id, error));
    mf_place place = whole(mf_place_at(world, kind, id), kind);
    return mf_give_def(kinds[kind].type, def, size, &place.def, error);
}

static mf_status get_tally(const mf_world *world, mf_place_kind kind, uint32_t id, mf_tally *tally,
                           size_t size, mf_error *error)
{
    MF_TRY(check_id(world, kind, id, error));
    MF_REQUIRE(tally, error);
    MF_TRY(mf_check_size("size", size, sizeof *tally, error));
    mf_tally own = mf_place_at(world, kind, id)->tally;
    if (own.last_tick > own.first_tick)
        own.flow = (double)(own.count - 1) * (double)world->def.tick_rate /
                   (double)(own.last_tick - own.first_tick);
    mf_export_struct(tally, size, &own, sizeof own);
    return MF_OK;
}

#define DEFINE_CALLS(x, kind)                                                                      \
    void mf_##x##_def_init(mf_##x##_def *def, size_t size)                                         \
    {                                                                                              \
        mf_def_init(kinds[kind].type, def, size);                                                  \
    }                                                                                              \
    mf_status mf_##x##_add(mf_world *world, const mf_##x##_def *def, uint32_t *id,                 \
                           mf_error *error)                                                        \
    {                                                                                              \
        return mf_add_place(world, kind, def, id, error);                                          \
    }                                                                                              \
    mf_status mf_##x##_get(const mf_world *world, uint32_t id, mf_##x##_def *def, size_t size,     \
                           mf_error *error)                                                        \
    {                                                                                              \
        return get(world, kind, id, def, size, error);                                             \
    }                                                                                              \
    mf_status mf_##x##_set(mf_world *world, uint32_t id, const mf_##x##_def *def, mf_error *error) \
    {                                                                                              \
        return mf_set_place(world, kind, id, def, error);                                          \
    }                                                                                              \
    mf_status mf_##x##_find(const mf_world *world, const char *name, uint32_t *id,                 \
                            mf_error *error)                                                       \
    {                                                                                              \
        return find(world, kind, name, id, error);                                                 \
    }                                                                                              \
    mf_status mf_##x##_get_tally(const mf_world *world, uint32_t id, mf_tally *tally, size_t size, \
                                 mf_error *error)                                                  \
    {                                                                                              \
        return get_tally(world, kind, id, tally, size, error);                                     \
    }                                                                                              \
    uint32_t mf_world_##x##_count(const mf_world *world)                                           \
    {                                                                                              \
        return world ? mf_place_count(world, kind) : 0;                                            \
    }

DEFINE_CALLS(source, MF_SOURCES)
DEFINE_CALLS(exit, MF_EXITS)
DEFINE_CALLS(line, MF_LINES)

void mf_free_places(mf_world *world)
{
    for (mf_place_kind kind = 0; kind < MF_PLACE_KINDS; kind++)
        mf_release(&world->allocator, world->places->lists[kind].at);
    mf_release(&world->allocator, world->places->choices.at);
}

/* A stored place is added by the public call, which checks it. */
static void serialize_place(mf_archive *a, mf_world *world, mf_place_kind kind, uint32_t id)
{
    static const mf_field fields[] = {
        {"tally.count", MF_U64, MF_AT(mf_place, tally.count)},
        {"tally.backward", MF_U64, MF_AT(mf_place, tally.backward)},
        {"tally.first_tick", MF_U64, MF_AT(mf_place, tally.first_tick)},
        {"tally.last_tick", MF_U64, MF_AT(mf_place, tally.last_tick)},
        {"credit", MF_F64, MF_AT(mf_place, credit), .limit = MF_MAX_AGENTS},
        {"busy_seconds", MF_F32, MF_AT(mf_place, busy_seconds)},
        {"served", MF_F32, MF_AT(mf_place, served)},
        {"stalled_seconds", MF_F32, MF_AT(mf_place, stalled_seconds)},
        {"front_mark", MF_F32, MF_AT(mf_place, front_mark)},
        {"left_lately", MF_U32, MF_AT(mf_place, left_lately)},
        {0}};
    const mf_def_type *type = kinds[kind].type;
    mf_place place = mf_is_reading(a) ? (mf_place){0} : whole(mf_place_at(world, kind, id), kind);
    mf_error error;
    (void)mf_begin_item(a, type->key);
    mf_serialize_def(a, type, &place.def, &world->allocator);
    if (mf_is_reading(a)) {
        if (mf_expect_features(a, world, kind == MF_EXITS ? MF_EXIT_FEATURES : 0))
            mf_accept(a, mf_add_place(world, kind, &place.def, NULL, &error), &error);
        mf_release_def_points(type, &place.def, &world->allocator);
    }
    if (mf_is_intact(a)) {
        mf_place *kept = mf_place_at(world, kind, id);
        mf_serialize_fields(a, fields, kept, 0, 1);
        mf_expect(a, kept->credit >= 0 && kept->busy_seconds >= 0 && kept->served >= 0, type->key);
    }
    mf_end_section(a);
}

static void serialize_exits_of_groups(mf_archive *a, mf_world *world)
{
    static const mf_field fields[] = {{"groups", MF_U64, MF_AT(mf_group, exits)}, {0}};
    uint32_t count = mf_place_count(world, MF_EXITS);
    if (count > 0)
        mf_serialize_fields(a, fields, world->groups->items, sizeof(mf_group),
                            world->groups->count);
    const uint32_t *exits = world->crowd->agents.paths.exit;
    for (uint32_t i = 0; mf_is_reading(a) && exits && i < world->crowd->count; i++)
        mf_expect(a, exits[i] <= count, "exit");
}

void mf_serialize_places(mf_archive *a, mf_world *world)
{
    for (mf_place_kind kind = 0; kind < MF_PLACE_KINDS; kind++) {
        uint32_t count =
            mf_begin_list(a, kinds[kind].plural, mf_place_count(world, kind), kinds[kind].most);
        for (uint32_t id = 0; id < count && mf_is_intact(a); id++)
            serialize_place(a, world, kind, id);
        mf_end_section(a);
    }
    serialize_exits_of_groups(a, world);
}
