#include "base/spelling.h"
#include "world/fields.h"
#include "world/state.h"

#include <stdio.h>
#include <string.h>

void mf_zone_def_init(mf_zone_def *def, size_t size)
{
    mf_zone_def defaults = {0};
    mf_reset_fields(MF_OWNER_ZONE, &defaults);
    mf_export_def(def, size, &defaults, sizeof defaults);
}

mf_zone *mf_zone_by_id(const mf_world *world, mf_zone_id zone)
{
    for (uint32_t i = 0; i < world->zone_count; i++)
        if (world->zones[i].id == zone)
            return &world->zones[i];
    return NULL;
}

static mf_status find_id(const mf_world *world, mf_zone_id id, mf_zone **zone, mf_error *error)
{
    MF_REQUIRE(world, error);
    *zone = mf_zone_by_id(world, id);
    if (*zone)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "zone %u %s", id,
                   id < world->next_zone ? "was removed" : "does not exist");
}

/* Puts a caller's def into `zone`, which is a copy. */
static mf_status take_def(const mf_world *world, const mf_zone_def *def, mf_zone *zone,
                          mf_error *error)
{
    MF_TRY(mf_import_def(&zone->def, sizeof zone->def, def, "mf_zone_def", error));
    MF_TRY(mf_check_fields(MF_OWNER_ZONE, &zone->def, error));
    if (zone->def.name)
        MF_TRY(mf_copy_name(zone->def.name, zone->name, error));
    zone->def.name = NULL;
    mf_center_if_unset(world, zone->def.position);
    mf_zone_id namesake = 0;
    if (mf_zone_find(world, zone->name, &namesake, NULL) == MF_OK && namesake != zone->id)
        return MF_FAIL(error, MF_ERROR_INVALID, "name is \"%s\", which another zone has",
                       zone->name);
    return MF_OK;
}

static mf_status make_room_for_zone(mf_world *world, mf_error *error)
{
    uint32_t needed = world->zone_count + 1;
    if (needed > MF_MAX_ZONES || world->next_zone == UINT32_MAX)
        return MF_FAIL(error, MF_ERROR_LIMIT, "a world has at most %d zones", MF_MAX_ZONES);
    MF_TRY(mf_crowd_reserve(&world->crowd, &world->allocator, 0, MF_FEATURE_FLEEING, error));
    mf_open_zone *open = mf_grow(&world->allocator, world->open_zones, &world->open_zone_capacity,
                                 needed, sizeof *open);
    if (!open)
        return MF_FAIL_MEMORY(error);
    world->open_zones = open;
    mf_zone *zones =
        mf_grow(&world->allocator, world->zones, &world->zone_capacity, needed, sizeof *zones);
    if (!zones)
        return MF_FAIL_MEMORY(error);
    world->zones = zones;
    return MF_OK;
}

mf_status mf_zone_add(mf_world *world, const mf_zone_def *def, mf_zone_id *zone, mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_zone added = {.id = world->next_zone};
    mf_zone_def_init(&added.def, sizeof added.def);
    (void)snprintf(added.name, sizeof added.name, "zone%u", added.id + 1);
    MF_TRY(take_def(world, def, &added, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(make_room_for_zone(world, error));
    world->zones[world->zone_count++] = added;
    world->next_zone++;
    world->derived_current = false;
    if (zone)
        *zone = added.id;
    added.def.name = added.name;
    return mf_record_call(world,
                          &(mf_call){MF_CALL_ADD, .owner = MF_OWNER_ZONE, .def = &added.def});
}

mf_status mf_zone_get(const mf_world *world, mf_zone_id zone, mf_zone_def *def, size_t size,
                      mf_error *error)
{
    mf_zone *found = NULL;
    MF_TRY(find_id(world, zone, &found, error));
    MF_REQUIRE(def, error);
    MF_TRY(mf_check_size("size", size, MF_SIZE_UP_TO(mf_zone_def, radius), error));
    mf_zone_def named = found->def;
    named.name = found->name;
    mf_export_def(def, size, &named, sizeof named);
    return MF_OK;
}

mf_status mf_zone_set(mf_world *world, mf_zone_id zone, const mf_zone_def *def, mf_error *error)
{
    mf_zone *found = NULL;
    MF_TRY(find_id(world, zone, &found, error));
    mf_zone changed = *found;
    MF_TRY(take_def(world, def, &changed, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    *found = changed;
    changed.def.name = changed.name;
    world->derived_current = false;
    return mf_record_call(
        world, &(mf_call){MF_CALL_SET, zone, .owner = MF_OWNER_ZONE, .def = &changed.def});
}

mf_status mf_zone_move(mf_world *world, mf_zone_id zone, float x, float y, mf_error *error)
{
    mf_zone_def def;
    MF_TRY(mf_zone_get(world, zone, &def, sizeof def, error));
    def.position[0] = x;
    def.position[1] = y;
    return mf_zone_set(world, zone, &def, error);
}

mf_status mf_zone_remove(mf_world *world, mf_zone_id zone, mf_error *error)
{
    mf_zone *found = NULL;
    MF_TRY(find_id(world, zone, &found, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    size_t later = --world->zone_count - (size_t)(found - world->zones);
    memmove(found, found + 1, later * sizeof *found);
    world->derived_current = false;
    return mf_record_call(world, &(mf_call){MF_CALL_REMOVE, zone, .owner = MF_OWNER_ZONE});
}

mf_status mf_zone_find(const mf_world *world, const char *name, mf_zone_id *zone, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(zone, error);
    mf_speller speller = {.typed = name};
    for (uint32_t i = 0; i < world->zone_count; i++) {
        if (strcmp(world->zones[i].name, name) == 0) {
            *zone = world->zones[i].id;
            return MF_OK;
        }
        if (error)
            mf_speller_offer(&speller, world->zones[i].name);
    }
    mf_error_write(error, MF_ERROR_NOT_FOUND, "there is no zone \"%.80s\"", name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

uint32_t mf_world_zone_count(const mf_world *world)
{
    return world ? world->zone_count : 0;
}

uint32_t mf_world_read_zones(const mf_world *world, mf_zone_id *zones, uint32_t capacity)
{
    uint32_t count = zones ? mf_min_u32(capacity, mf_world_zone_count(world)) : 0;
    for (uint32_t i = 0; i < count; i++)
        zones[i] = world->zones[i].id;
    return count;
}
