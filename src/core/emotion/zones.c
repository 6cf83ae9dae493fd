/* Zones: their settings, their public calls and their part of a snapshot. */
#include "agents/columns.h"
#include "base/spelling.h"
#include "emotion/emotion.h"

#include <stdio.h>
#include <string.h>

#define DEF mf_zone_def
#define OWNER MF_OWNER_ZONE
#include "base/setting_rows.h"

static const char *const zone_emotions[] = {"own", "anger", "distress", "fear", "joy", NULL};

/* clang-format off */
static const mf_setting settings[] = {
    {"position", "The center. If absent, the middle of the world.",
     FIELD(position), NUMBERS(2, -SIDE, 2 * SIDE), OPTIONAL, LIVE},
    {"radius", "Radius of the zone.",
     FIELD(radius), NUMBER(0, 2 * SIDE), DEFAULT(100), LIVE},
    {"emotion", "The score that the predictor is shown as the highest, or each agent's own.",
     FIELD(emotion), CHOICE(zone_emotions), .is_emotion = true, DEFAULT(MF_OWN_EMOTION), LIVE},
    {"open", "A closed zone excites nobody.",
     FIELD(open), SWITCH, DEFAULT(1), LIVE},
    {"adds", "If given, the zone does not excite, but adds this to dynamic scores each second.",
     FIELD(adds), RATES, OPTIONAL, LIVE},
};
/* clang-format on */

const mf_def_type mf_zone_type = {DEF_TYPE("zone", settings), .name_offset = offsetof(DEF, name)};

void mf_zone_def_init(mf_zone_def *def, size_t size)
{
    mf_def_init(&mf_zone_type, def, size);
}

void mf_update_open_zones(mf_world *world)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_emotion_state *state = world->emotion;
    mf_extent extent = mf_extent_of(world);
    state->open_zone_count = 0;
    for (uint32_t z = 0; z < state->zone_count; z++) {
        const mf_zone_def *zone = &state->zones[z].def;
        if (!zone->open)
            continue;
        mf_vec2 center = {zone->position[0], zone->position[1]};
        if (extent.wraps)
            center = (mf_vec2){mf_wrap(center.x, extent.width), mf_wrap(center.y, extent.height)};
        mf_open_zone *open = &state->open_zones[state->open_zone_count++];
        *open = (mf_open_zone){center, zone->radius * zone->radius, zone->emotion,
                               .excites = !mf_is_set(zone->adds[0])};
        for (uint32_t s = 0; s < MF_MAX_EMOTIONS; s++)
            open->adds[s] = mf_is_set(zone->all_adds[s]) ? zone->all_adds[s] : 0;
    }
    mf_float_mode_leave(host);
}

mf_zone *mf_zone_by_id(const mf_world *world, mf_zone_id zone)
{
    for (uint32_t i = 0; i < world->emotion->zone_count; i++)
        if (world->emotion->zones[i].id == zone)
            return &world->emotion->zones[i];
    return NULL;
}

static mf_status find_id(const mf_world *world, mf_zone_id id, mf_zone **zone, mf_error *error)
{
    MF_REQUIRE(world, error);
    *zone = mf_zone_by_id(world, id);
    if (*zone)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "zone %u %s", id,
                   id < world->emotion->next_zone ? "was removed" : "does not exist");
}

/* Validates a caller's def and stores it in `zone`, which is a copy. */
static mf_status take_def(const mf_world *world, const mf_zone_def *def, mf_zone *zone,
                          mf_error *error)
{
    MF_TRY(mf_take_def(&mf_zone_type, &zone->def, def, error));
    MF_TRY(mf_check_state(world, zone->def.emotion, error));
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
    uint32_t needed = world->emotion->zone_count + 1;
    if (needed > MF_MAX_ZONES || world->emotion->next_zone == UINT32_MAX)
        return MF_FAIL(error, MF_ERROR_LIMIT, "a world has at most %d zones", MF_MAX_ZONES);
    MF_TRY(mf_crowd_reserve(world->crowd, &world->allocator, 0, MF_FEATURE_FLEEING, error));
    MF_GROW(world, world->emotion->open_zones, world->emotion->open_zone_capacity, needed, error);
    MF_GROW(world, world->emotion->zones, world->emotion->zone_capacity, needed, error);
    return MF_OK;
}

mf_status mf_zone_add(mf_world *world, const mf_zone_def *def, mf_zone_id *zone, mf_error *error)
{
    MF_REQUIRE(world, error);
    mf_zone added = {.id = world->emotion->next_zone};
    mf_zone_def_init(&added.def, sizeof added.def);
    (void)snprintf(added.name, sizeof added.name, "zone%u", added.id + 1);
    MF_TRY(take_def(world, def, &added, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(make_room_for_zone(world, error));
    world->emotion->zones[world->emotion->zone_count++] = added;
    world->emotion->next_zone++;
    mf_update_open_zones(world);
    if (zone)
        *zone = added.id;
    added.def.name = added.name;
    return mf_record_call(world, &(mf_call){"add", .type = &mf_zone_type, .def = &added.def});
}

mf_status mf_zone_get(const mf_world *world, mf_zone_id zone, mf_zone_def *def, size_t size,
                      mf_error *error)
{
    mf_zone *found = NULL;
    MF_TRY(find_id(world, zone, &found, error));

    mf_zone_def named = found->def;
    named.name = found->name;
    return mf_give_def(&mf_zone_type, def, size, &named, error);
}

mf_status mf_zone_set(mf_world *world, mf_zone_id zone, const mf_zone_def *def, mf_error *error)
{
    mf_zone *found = NULL;
    MF_TRY(find_id(world, zone, &found, error));
    mf_zone changed = *found;
    MF_TRY(take_def(world, def, &changed, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    *found = changed;
    changed.def.name = changed.name;
    mf_update_open_zones(world);
    return mf_record_call(world,
                          &(mf_call){"set", zone, .type = &mf_zone_type, .def = &changed.def});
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
    MF_TRY(mf_reserve_call(world, 0, error));
    size_t later = --world->emotion->zone_count - (size_t)(found - world->emotion->zones);
    memmove(found, found + 1, later * sizeof *found);
    mf_update_open_zones(world);
    return mf_record_call(world, &(mf_call){"remove", zone, .type = &mf_zone_type});
}

mf_status mf_zone_find(const mf_world *world, const char *name, mf_zone_id *zone, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    MF_REQUIRE(zone, error);
    mf_speller speller = {.typed = name};
    for (uint32_t i = 0; i < world->emotion->zone_count; i++) {
        if (strcmp(world->emotion->zones[i].name, name) == 0) {
            *zone = world->emotion->zones[i].id;
            return MF_OK;
        }
        if (error)
            mf_speller_offer(&speller, world->emotion->zones[i].name);
    }
    mf_error_write(error, MF_ERROR_NOT_FOUND, "there is no zone \"%.80s\"", name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

uint32_t mf_world_zone_count(const mf_world *world)
{
    return world ? world->emotion->zone_count : 0;
}

uint32_t mf_world_read_zones(const mf_world *world, mf_zone_id *zones, uint32_t capacity)
{
    uint32_t count = zones ? mf_min_u32(capacity, mf_world_zone_count(world)) : 0;
    for (uint32_t i = 0; i < count; i++)
        zones[i] = world->emotion->zones[i].id;
    return count;
}

void mf_serialize_zones(mf_archive *a, mf_world *world)
{
    mf_emotion_state *state = world->emotion;
    uint32_t count = mf_begin_list(a, "list", state->zone_count, MF_MAX_ZONES);
    mf_expect_features(a, world, count > 0 ? MF_FEATURE_FLEEING : 0);
    for (uint32_t z = 0; z < count && mf_is_intact(a); z++) {
        mf_zone zone = mf_is_reading(a) ? (mf_zone){.id = state->next_zone} : state->zones[z];
        mf_error error;
        zone.def.name = zone.name;
        (void)mf_begin_item(a, "zone");
        mf_serialize(a, "id", MF_U32, &zone.id, 1);
        mf_serialize_def(a, &mf_zone_type, &zone.def, NULL);
        mf_end_section(a);
        if (mf_is_reading(a) && mf_expect(a, zone.id >= state->next_zone, "id")) {
            state->next_zone = zone.id;
            mf_accept(a, mf_zone_add(world, &zone.def, NULL, &error), &error);
        }
    }
    mf_end_section(a);
    mf_zone_id least = state->next_zone;
    mf_serialize(a, "next_id", MF_U32, &state->next_zone, 1);
    mf_expect(a, state->next_zone >= least, "id");
}
