/* The agents in a snapshot. Each column is an array under its name, and a set of columns exists if
 * the file has any of them. What is read must be safe to step, whatever the bytes were. */
#include "agents/columns.h"
#include "agents/groups.h"
#include "agents/id_map.h"
#include "agents/traits.h"
#include "geometry/obstacle_set.h"

#include <string.h>

#define SAVED_BITS (MF_IS_FLEEING | MF_IS_CONTAGIOUS | MF_IS_FEARED)
#define BODY_FLAGS (MF_MAY_OVERLAP | MF_PUSHED | MF_CRUSHED | MF_CROWDED | MF_OBSTRUCTED)

/* These loops over all agents have no branch, so that the compiler can vectorize them. */
static bool is_within(const void *column, uint32_t count, float low, float high)
{
    const float *values = column;
    uint32_t inside = 0;
    for (size_t i = 0; i < count; i++)
        inside += (values[i] >= low) & (values[i] <= high);
    return inside == count;
}

static bool has_valid_bodies(const mf_world *world)
{
    const mf_bodies *bodies = &world->crowd->agents.bodies;
    uint32_t count = world->crowd->count;
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t archetype = bodies->archetype[i];
        uint32_t emotion = archetype % MF_ARCHETYPES_PER_GROUP;
        float squared = bodies->heading.x[i] * bodies->heading.x[i] +
                        bodies->heading.y[i] * bodies->heading.y[i];
        faults |=
            (uint32_t)((archetype & ~SAVED_BITS) >> MF_GROUP_SHIFT >= world->groups->count) |
            (emotion == MF_UNDETERMINED) |
            (emotion >= MF_FIRST_OWN_EMOTION + world->groups->own_emotion_count) |
            ((archetype & (MF_IS_CONTAGIOUS | (MF_ARCHETYPES_PER_GROUP - 1))) == MF_IS_CONTAGIOUS) |
            (fabsf(squared - 1) > 0.01F) | (bodies->id[i] >= world->crowd->next_id);
    }
    return !faults && is_within(bodies->position.x, count, 0, world->def.size[0]) &&
           is_within(bodies->position.y, count, 0, world->def.size[1]);
}

/* Unless many agents have come and gone, a bitmap of all ids fits in one scratch column. */
static bool has_distinct_ids(mf_world *world)
{
    mf_crowd *crowd = world->crowd;
    bool has_bits = world->crowd->next_id / 32 < crowd->capacity;
    if (has_bits)
        memset(crowd->cell, 0, (world->crowd->next_id / 32 + 1) * sizeof *crowd->cell);
    if (!has_bits)
        mf_id_map_update(crowd);
    for (uint32_t i = 0; i < crowd->count; i++) {
        uint32_t id = crowd->agents.bodies.id[i];
        uint32_t index = 0;
        if (has_bits ? crowd->cell[id / 32] >> id % 32 & 1
                     : !mf_id_map_find(crowd, id, &index) || index != i)
            return false;
        if (has_bits)
            crowd->cell[id / 32] |= 1U << id % 32;
    }
    return true;
}

static bool is_valid_mood(uint32_t state, uint32_t scores)
{
    return mf_cause_name(mf_cause_in(state)) && mf_caused_in(state) < scores &&
           (state & MF_MOOD_AROUSED) >> scores == 0;
}

static bool has_valid_flags(const mf_crowd *crowd, uint32_t scores)
{
    const uint32_t *flags = crowd->features & MF_FEATURE_PATHS ? NULL : crowd->agents.motions.flags;
    const uint32_t *moods = crowd->agents.moods.state;
    for (uint32_t i = 0; (flags || moods) && i < crowd->count; i++)
        if ((flags && flags[i] & ~(uint32_t)BODY_FLAGS) ||
            (moods && !is_valid_mood(moods[i], scores)))
            return false;
    return true;
}

bool mf_expect_features(mf_archive *a, const mf_world *world, mf_features features)
{
    return mf_expect(a, !(features & ~world->crowd->features), "set of columns");
}

static mf_value_type type_of(const mf_column *column)
{
    return column->is_float ? MF_F32 : MF_U32;
}

static void make_room(mf_archive *a, mf_world *world, mf_crowd *reusable, uint32_t count)
{
    mf_crowd *crowd = world->crowd;
    /* The columns for contacts hold no state, so a crowd that is reused may keep them. */
    mf_features features =
        crowd->features | (reusable ? reusable->features & MF_FEATURE_CONTACTS : 0);
    MF_EACH_COLUMN (column)
        if (column->name && mf_stored_count(a, column->name, type_of(column)) >= 0)
            features |= column->feature;
    features |= features & MF_FEATURE_TEMPERAMENTS ? MF_FEATURE_TRAITS : 0;
    features |= features & MF_FEATURE_MOODS ? MF_DYNAMIC_FEATURES : 0;
    features |= features & (MF_FEATURE_PATHS | MF_FEATURE_KNOCKS | MF_FEATURE_SOLIDS)
                    ? MF_FEATURE_MOTION
                    : 0;

    mf_status status = MF_OK;
    if (reusable && reusable->features == features && reusable->capacity >= count) {
        mf_crowd_free(crowd, &world->allocator);
        reusable->id_map_current = false;
        mf_index_clear(&reusable->index);
        *crowd = *reusable;
        mf_crowd_swap(crowd);
        crowd->tree = (mf_tree){0};
        crowd->has_focus = false;
        crowd->sums.seen = reusable->sums.touching;
        crowd->sums.touching = reusable->sums.seen;
    } else {
        status = mf_crowd_reserve(crowd, &world->allocator, count, features, NULL);
    }
    mf_obstacle_set *obstacles = world->obstacles;
    if (status == MF_OK && features & MF_FEATURE_MOTION &&
        !mf_obstacles_reserve(obstacles, &world->allocator, obstacles->points, obstacles->count))
        status = MF_ERROR_MEMORY;
    crowd->count = mf_accept(a, status, NULL) ? count : 0;
}

/* Version 1 of the section packed its words for four emotions. */
static void widen_emotion_bits(mf_crowd *crowd)
{
    const mf_agents *agents = &crowd->agents;
    crowd->archetype_bits = mf_widen_archetype(crowd->archetype_bits);
    crowd->shown_emotions >>= MF_ANGER;
    for (uint32_t i = 0; i < crowd->count; i++) {
        agents->bodies.archetype[i] = mf_widen_archetype(agents->bodies.archetype[i]);
        if (agents->own.given)
            agents->own.given[i] =
                (agents->own.given[i] & 0x7f) | agents->own.given[i] >> 7 << MF_OWN_HALF_LIFE;
        if (!agents->moods.state)
            continue;
        uint32_t old = agents->moods.state[i];
        uint32_t fresh = old >> 15 & 7;
        agents->moods.state[i] =
            (old & 15) | (old >> 4 & 7) << MF_MOOD_ZONE_SHIFT |
            (old & 0x80 ? MF_MOOD_MUST_DECIDE : 0) | (old >> 8 & 15) << MF_MOOD_CAUSE_SHIFT |
            (fresh ? fresh - MF_ANGER : old >> 12 & 3) << MF_MOOD_CAUSED_SHIFT |
            (old & 0x4000 ? MF_MOOD_PLACED : 0) | (fresh ? MF_MOOD_FRESH : 0);
    }
}

void mf_serialize_agents(mf_archive *a, mf_world *world, mf_crowd *reusable)
{
    static const mf_field fields[] = {
        {"next_id", MF_U32, MF_AT(mf_crowd, next_id)},
        {"draws", MF_U64, MF_AT(mf_crowd, draws)},
        {"archetype_bits", MF_U32, MF_AT(mf_crowd, archetype_bits), .is_unhashed = true},
        {"shown_emotions", MF_U32, MF_AT(mf_crowd, shown_emotions), .is_unhashed = true},
        {0}};
    mf_crowd *crowd = world->crowd;
    uint32_t count = mf_serialize_count(a, "count", crowd->count, MF_MAX_AGENTS, 8 * sizeof(float));
    if (mf_is_reading(a))
        make_room(a, world, reusable, count);
    mf_serialize_fields(a, fields, crowd, 0, 1);

    MF_EACH_COLUMN (column) {
        char *values = mf_lasting_values(crowd, column);
        bool is_state = column->lifetime == MF_CARRIED && column->feature != MF_FEATURE_USER_VALUES;
        if (!values || (a->mode == MF_HASHING && !is_state))
            continue;
        if (!mf_serialize(a, column->name, type_of(column), values, crowd->count))
            memset(values, 0, (size_t)crowd->count * MF_VALUE_SIZE);
        if (mf_is_reading(a) && column->is_float)
            mf_expect(a, is_within(values, crowd->count, column->low, column->high), column->name);
    }
    if (mf_is_intact(a) && mf_section_version(a) == 1)
        widen_emotion_bits(crowd);
    if (mf_is_reading(a) && mf_is_intact(a))
        mf_expect(a,
                  has_valid_bodies(world) && has_distinct_ids(world) &&
                      has_valid_flags(crowd, mf_score_count(world->groups)) &&
                      mf_has_valid_traits(world),
                  "agent");
    if (mf_is_reading(a))
        crowd->shown_emotions &= (1U << mf_score_count(world->groups)) - 1;
    for (uint32_t i = 0; mf_is_reading(a) && mf_is_intact(a) && i < crowd->count; i++)
        world->groups->items[mf_archetype_group(crowd->agents.bodies.archetype[i])].population++;
}
