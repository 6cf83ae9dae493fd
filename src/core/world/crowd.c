#include "world/crowd.h"

#include "base/error.h"
#include "moodflock/agent.h"
#include "world/roster.h"

#include <string.h>

#define VALUE_SIZE 4U
#define CACHE_LINE 64U

typedef enum lifetime {
    CARRIED,  /* state: sorted each tick, so it has a spare */
    REPORTED, /* written each tick, and read by the host until the next */
    SCRATCH
} lifetime;

typedef struct column {
    size_t offset; /* of its pointer in mf_crowd */
    lifetime lifetime;
    uint32_t feature;
} column;

#define AT(field) offsetof(mf_crowd, field)
#define TO_SPARE (AT(spare) - AT(agents))

/* The carried ones come first. */
static const column columns[] = {
    {AT(agents.bodies.position.x), CARRIED, 0},
    {AT(agents.bodies.position.y), CARRIED, 0},
    {AT(agents.bodies.heading.x), CARRIED, 0},
    {AT(agents.bodies.heading.y), CARRIED, 0},
    {AT(agents.bodies.speed), CARRIED, 0},
    {AT(agents.bodies.id), CARRIED, 0},
    {AT(agents.bodies.kind), CARRIED, 0},
    {AT(agents.flights.direction.x), CARRIED, MF_FEATURE_FLIGHT},
    {AT(agents.flights.direction.y), CARRIED, MF_FEATURE_FLIGHT},
    {AT(agents.flights.seconds_left), CARRIED, MF_FEATURE_FLIGHT},
    {AT(agents.scores[0]), CARRIED, MF_FEATURE_SCORES},
    {AT(agents.scores[1]), CARRIED, MF_FEATURE_SCORES},
    {AT(agents.scores[2]), CARRIED, MF_FEATURE_SCORES},
    {AT(agents.scores[3]), CARRIED, MF_FEATURE_SCORES},
    {AT(agents.motions.velocity.x), CARRIED, MF_FEATURE_MOTION},
    {AT(agents.motions.velocity.y), CARRIED, MF_FEATURE_MOTION},
    {AT(agents.motions.knock.x), CARRIED, MF_FEATURE_MOTION},
    {AT(agents.motions.knock.y), CARRIED, MF_FEATURE_MOTION},
    {AT(agents.motions.claims.step.x), CARRIED, MF_FEATURE_MOTION},
    {AT(agents.motions.claims.step.y), CARRIED, MF_FEATURE_MOTION},
    {AT(agents.motions.claims.rank), CARRIED, MF_FEATURE_MOTION},
    {AT(agents.motions.condition), CARRIED, MF_FEATURE_MOTION},
    {AT(agents.journeys.goal.x), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.journeys.goal.y), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.journeys.goal_radius), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.journeys.waypoint.x), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.journeys.waypoint.y), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.journeys.beyond), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.journeys.route), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.journeys.corner), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.journeys.least_left), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.journeys.stalled), CARRIED, MF_FEATURE_JOURNEYS},
    {AT(agents.moods.state), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.changed), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.cause.x), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.cause.y), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.cause_agent), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.noticed), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.salience), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.peak), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.shown), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.dose[0]), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.dose[1]), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.dose[2]), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.moods.dose[3]), CARRIED, MF_FEATURE_MOODS},
    {AT(agents.actor), CARRIED, MF_FEATURE_ROLES},
    {AT(senses.seen), REPORTED, 0},
    {AT(senses.touching), SCRATCH, 0},
    {AT(senses.center.x), SCRATCH, 0},
    {AT(senses.center.y), SCRATCH, 0},
    {AT(senses.heading.x), SCRATCH, 0},
    {AT(senses.heading.y), SCRATCH, 0},
    {AT(senses.away.x), SCRATCH, 0},
    {AT(senses.away.y), SCRATCH, 0},
    {AT(senses.alarm.x), SCRATCH, MF_FEATURE_FLIGHT},
    {AT(senses.alarm.y), SCRATCH, MF_FEATURE_FLIGHT},
    {AT(senses.dose[0]), SCRATCH, MF_FEATURE_MOODS},
    {AT(senses.dose[1]), SCRATCH, MF_FEATURE_MOODS},
    {AT(senses.dose[2]), SCRATCH, MF_FEATURE_MOODS},
    {AT(senses.dose[3]), SCRATCH, MF_FEATURE_MOODS},
    {AT(senses.giver[0]), SCRATCH, MF_FEATURE_MOODS},
    {AT(senses.giver[1]), SCRATCH, MF_FEATURE_MOODS},
    {AT(senses.giver[2]), SCRATCH, MF_FEATURE_MOODS},
    {AT(senses.giver[3]), SCRATCH, MF_FEATURE_MOODS},
    {AT(senses.threat), SCRATCH, MF_FEATURE_MOODS},
    {AT(catches.emotion), SCRATCH, MF_FEATURE_MOODS},
    {AT(catches.place.x), SCRATCH, MF_FEATURE_MOODS},
    {AT(catches.place.y), SCRATCH, MF_FEATURE_MOODS},
    {AT(focus), SCRATCH, MF_FEATURE_ROLES},
    {AT(turn), SCRATCH, 0},
    {AT(outcomes.wanted.x), SCRATCH, MF_FEATURE_MOTION},
    {AT(outcomes.wanted.y), SCRATCH, MF_FEATURE_MOTION},
    {AT(outcomes.standings), SCRATCH, MF_FEATURE_MOTION},
    {AT(outcomes.position.x), SCRATCH, MF_FEATURE_MOTION},
    {AT(outcomes.position.y), SCRATCH, MF_FEATURE_MOTION},
    {AT(outcomes.claims.step.x), SCRATCH, MF_FEATURE_MOTION},
    {AT(outcomes.claims.step.y), SCRATCH, MF_FEATURE_MOTION},
    {AT(outcomes.claims.rank), SCRATCH, MF_FEATURE_MOTION},
    {AT(outcomes.condition), SCRATCH, MF_FEATURE_MOTION},
    {AT(before.x), SCRATCH, MF_FEATURE_CONTACTS},
    {AT(before.y), SCRATCH, MF_FEATURE_CONTACTS},
    {AT(new_touches), SCRATCH, MF_FEATURE_CONTACTS},
    {AT(cell), SCRATCH, 0},
    {AT(order), SCRATCH, 0},
};

/* Columns hold floats or words. As bytes, either can be moved without breaking aliasing rules. */
static char *values_at(const mf_crowd *crowd, size_t offset)
{
    char *values = NULL;
    memcpy(&values, (const char *)crowd + offset, sizeof values);
    return values;
}

/* Places an array `*size` bytes into the block, if there is one yet, and counts it. */
static void place(mf_crowd *crowd, size_t offset, char *block, size_t *size, size_t values)
{
    char *at = block ? block + *size : NULL;
    memcpy((char *)crowd + offset, &at, sizeof at);

    /* An odd number of cache lines, so that the columns of one agent share no cache set. */
    *size += ((values * VALUE_SIZE + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
}

static size_t lay_out(mf_crowd *crowd, char *block)
{
    size_t size = 0;
    size_t values = (size_t)crowd->capacity + MF_MAX_LANES;
    for (size_t c = 0; c < MF_COUNT_OF(columns); c++) {
        if (columns[c].feature & ~crowd->features)
            continue;
        place(crowd, columns[c].offset, block, &size, values);
        if (columns[c].lifetime == CARRIED)
            place(crowd, columns[c].offset + TO_SPARE, block, &size, values);
    }
    place(crowd, AT(grid.start), block, &size, mf_grid_table_size(crowd->capacity));
    place(crowd, AT(tallies), block, &size,
          (size_t)(crowd->capacity / MF_CHUNK + 1) * MF_MAX_STRIPES);
    place(crowd, AT(roster), block, &size, mf_roster_size(crowd->capacity));
    return size;
}

/* The values of a column that outlives a tick, or NULL. */
static char *lasting_values(const mf_crowd *crowd, size_t c)
{
    return columns[c].lifetime == SCRATCH ? NULL : values_at(crowd, columns[c].offset);
}

mf_status mf_crowd_reserve(mf_crowd *crowd, const mf_allocator *allocator, uint32_t capacity,
                           uint32_t features, mf_error *error)
{
    if (crowd->block && capacity <= crowd->capacity && !(features & ~crowd->features))
        return MF_OK;
    mf_crowd grown = {
        .count = crowd->count, .capacity = crowd->capacity, .features = crowd->features | features};
    if (capacity > crowd->capacity)
        grown.capacity =
            mf_max_u32(capacity, mf_min_u32(crowd->capacity + crowd->capacity / 2, MF_MAX_AGENTS));

    char *block = mf_allocate(allocator, lay_out(&grown, NULL) + CACHE_LINE, 1);
    if (!block)
        return MF_FAIL(error, MF_ERROR_MEMORY, "out of memory for %u agents", capacity);
    grown.block = block;
    lay_out(&grown, block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE));
    for (size_t c = 0; c < MF_COUNT_OF(columns); c++) {
        const char *old = lasting_values(crowd, c);
        if (old)
            memcpy(values_at(&grown, columns[c].offset), old, (size_t)crowd->count * VALUE_SIZE);
    }
    mf_crowd_free(crowd, allocator);
    *crowd = grown;
    return MF_OK;
}

void mf_crowd_free(mf_crowd *crowd, const mf_allocator *allocator)
{
    mf_release(allocator, crowd->block);
}

uint32_t mf_crowd_append(mf_crowd *crowd)
{
    for (size_t c = 0; c < MF_COUNT_OF(columns); c++) {
        char *values = lasting_values(crowd, c);
        if (values)
            memset(values + (size_t)crowd->count * VALUE_SIZE, 0, VALUE_SIZE);
    }
    return crowd->count++;
}

void mf_crowd_remove(mf_crowd *crowd, uint32_t index)
{
    crowd->count--;
    for (size_t c = 0; c < MF_COUNT_OF(columns); c++) {
        char *values = lasting_values(crowd, c);
        if (values)
            memmove(values + (size_t)index * VALUE_SIZE, values + (size_t)crowd->count * VALUE_SIZE,
                    VALUE_SIZE);
    }
}

uint64_t mf_crowd_mix_features(const mf_crowd *crowd, uint64_t hash)
{
    for (size_t c = 0; c < MF_COUNT_OF(columns); c++) {
        const char *values = lasting_values(crowd, c);
        if (!values || !(columns[c].feature & ~(uint32_t)(MF_FEATURE_FLIGHT | MF_FEATURE_SCORES)))
            continue;
        for (size_t i = 0; i < crowd->count; i++) {
            uint32_t bits = 0;
            memcpy(&bits, values + i * VALUE_SIZE, sizeof bits);
            hash = mf_mix(hash, bits);
        }
    }
    return hash;
}

/* Whether a stretch of a column has one value throughout, as many do in a given scene. */
static bool is_uniform(const char *values, mf_range stretch)
{
    const char *first = values + (size_t)stretch.begin * VALUE_SIZE;
    return memcmp(first, first + VALUE_SIZE,
                  (size_t)(stretch.end - stretch.begin - 1) * VALUE_SIZE) == 0;
}

void mf_crowd_gather(const mf_crowd *crowd, const mf_kernels *kernels, mf_range places)
{
    const uint32_t *order = crowd->order;
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (size_t i = places.begin; i < places.end; i++) {
        least = (int32_t)order[i] < least ? (int32_t)order[i] : least;
        most = (int32_t)order[i] > most ? (int32_t)order[i] : most;
    }
    mf_range sources = {(uint32_t)least, (uint32_t)most + 1};
    size_t size = (size_t)(places.end - places.begin) * VALUE_SIZE;
    bool is_near = sources.end - sources.begin < 4 * MF_CHUNK;
    const char *sources_of[MF_COUNT_OF(columns)];
    char *targets[MF_COUNT_OF(columns)];
    uint32_t count = 0;
    for (size_t c = 0; c < MF_COUNT_OF(columns) && columns[c].lifetime == CARRIED; c++) {
        const char *from = values_at(crowd, columns[c].offset);
        char *to = values_at(crowd, columns[c].offset + TO_SPARE);
        if (from && is_near && is_uniform(from, sources)) {
            memcpy(to + (size_t)places.begin * VALUE_SIZE,
                   from + (size_t)sources.begin * VALUE_SIZE, size);
        } else if (from) {
            sources_of[count] = from;
            targets[count++] = to;
        }
    }
    kernels->gather(&(mf_gather_job){order, count, sources_of, targets}, places);
}

void mf_crowd_swap(mf_crowd *crowd)
{
    mf_agents sorted = crowd->spare;
    crowd->spare = crowd->agents;
    crowd->agents = sorted;
    crowd->roster_current = false;
}
