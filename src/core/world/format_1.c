/* Format 1 is a run of little-endian values with no tags, some of them whole structs. This file is
 * its only description. It goes from bytes to bytes, and uses no struct or table of the simulation,
 * so those can change without breaking it. */
#include "world/format_1.h"

#include "base/numbers.h"

#include <string.h>

/* The types of def, by their numbers in format 1. */
enum {
    WORLD,
    GROUP,
    ZONE,
    SPAWN,
    OBSTACLE,
    EFFECT,
    STIMULUS,
    TASK,
    LEADERS,
    FORMATION,
    PREDATOR,
    GUARD,
    COLONY,
    TYPES
};

static const char *const type_keys[TYPES] = {
    "world", "group",   "zone",      "spawn",    "obstacle", "effect", "stimulus",
    "task",  "leaders", "formation", "predator", "guard",    "colony"};

#define PREDICTOR_SIZE 14641U

typedef struct converter {
    const uint8_t *in;
    size_t at, size;
    mf_archive *out;
} converter;

/* A member of a stored struct. A list of them ends with {0}. */
typedef struct member {
    const char *name;
    mf_value_type type;
    uint32_t offset, size;
} member;

static bool expect(converter *c, bool holds, const char *what)
{
    if (!holds && mf_is_intact(c->out))
        mf_error_write(&c->out->error, MF_ERROR_INVALID, "corrupted: it has a bad %s", what);
    return mf_is_intact(c->out);
}

/* Returns the next bytes, or NULL if the file is too short. */
static const uint8_t *take(converter *c, uint64_t size)
{
    if (!expect(c, size <= c->size - c->at, "length"))
        return NULL;
    c->at += (size_t)size;
    return c->in + c->at - size;
}

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word = 0;
    if (bytes)
        mf_copy_little_endian(&word, bytes, 4, 4);
    return word;
}

static uint32_t take_word(converter *c)
{
    return word_at(take(c, 4));
}

static bool take_flag(converter *c)
{
    const uint8_t *flag = take(c, 1);
    return flag && expect(c, *flag <= 1, "flag") && *flag;
}

static const char *take_text(converter *c)
{
    const uint8_t *nul = memchr(c->in + c->at, 0, c->size - c->at);
    return expect(c, nul != NULL, "name") ? (const char *)take(c, (size_t)(nul - c->in) - c->at + 1)
                                          : "";
}

static void put(converter *c, const char *name, mf_value_type type, const uint8_t *bytes,
                size_t size)
{
    if (!bytes)
        return;
    mf_put_entry(c->out, name, type, size);
    mf_put_raw(c->out, bytes, size);
}

static void copy(converter *c, const char *name, mf_value_type type, uint64_t size)
{
    put(c, name, type, take(c, size), (size_t)size);
}

/* Writes an array of structs as one array for each member. */
static void put_members(converter *c, const member *members, const uint8_t *structs, size_t stride,
                        size_t count)
{
    for (const member *m = members; structs && count > 0 && m->name; m++) {
        mf_put_entry(c->out, m->name, m->type, count * m->size);
        for (size_t i = 0; i < count; i++)
            mf_put_raw(c->out, structs + i * stride + m->offset, m->size);
    }
}

/* Converts a count and that many structs. Returns the structs, and writes their count. */
static const uint8_t *copy_structs(converter *c, const member *members, size_t stride,
                                   uint32_t *count)
{
    *count = take_word(c);
    const uint8_t *structs = take(c, (uint64_t)*count * stride);
    mf_serialize(c->out, "count", MF_U32, count, 1);
    put_members(c, members, structs, stride, *count);
    return structs;
}

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

/* Format 1 does not store how many values a setting has. */
static size_t setting_size(const char *key)
{
    static const char *const pairs[] = {"world.size", "goal.position", "position",
                                        "offset",     "velocity",      NULL};
    static const char *const fours[] = {"temperament.baseline",
                                        "contagion.strength",
                                        "causes.feared",
                                        "causes.threat",
                                        "causes.crowded",
                                        "causes.blocked",
                                        "causes.contact",
                                        "causes.arrival",
                                        "amounts",
                                        "groups",
                                        "adds",
                                        "area",
                                        "scores",
                                        "prey",
                                        "targets",
                                        NULL};
    return is_among(key, fours) ? 32 : is_among(key, pairs) ? 16 : 8;
}

static void convert_def(converter *c, uint32_t type)
{
    for (const char *key = take_text(c); *key; key = take_text(c))
        copy(c, key, MF_F64, setting_size(key));
    if (type == GROUP || type == ZONE || type == OBSTACLE) {
        const char *name = take_text(c);
        (void)mf_serialize_text(c->out, "name", *name ? name : NULL);
    }
    if (type == SPAWN || type == OBSTACLE)
        copy(c, type == SPAWN ? "group" : "shape", MF_U32, 4);
    if (type == SPAWN)
        copy(c, "user_value", MF_U64, 8);
    uint32_t points = type == OBSTACLE || type == TASK || type == FORMATION ? take_word(c) : 0;
    if (points > 0)
        copy(c, "points", MF_F32, 8 * (uint64_t)points);
}

static void convert_def_as(converter *c, const char *tag, uint32_t type)
{
    mf_begin_section(c->out, tag, 1);
    convert_def(c, type);
    mf_end_section(c->out);
}

/* Converts `count` items into a list. With no tag, each item begins its own section. */
static void convert_list(converter *c, const char *list, const char *tag, uint32_t count,
                         void (*convert)(converter *c))
{
    mf_begin_section(c->out, list, 1);
    for (uint32_t i = 0; i < count && mf_is_intact(c->out); i++) {
        if (tag)
            mf_begin_section(c->out, tag, 1);
        convert(c);
        if (tag)
            mf_end_section(c->out);
    }
    mf_end_section(c->out);
}

/* Format 1 keeps a group's predictor with the group, so the groups are gone through twice. Each
 * time, the part that is not wanted is written to an archive that only counts. */
static void convert_group_part(converter *c, bool wants_predictor)
{
    static const char *const emotions[] = {"nature", "anger", "distress", "fear", "joy"};
    mf_archive *out = c->out;
    mf_archive unwanted = {.error = out->error};
    c->out = wants_predictor ? &unwanted : out;
    convert_def(c, GROUP);
    for (size_t e = 0; e < MF_COUNT_OF(emotions); e++)
        convert_def_as(c, emotions[e], EFFECT);
    c->out = out;
    const uint8_t *predictor = take_flag(c) ? take(c, PREDICTOR_SIZE) : NULL;
    put(c, "classes", MF_BYTE, wants_predictor ? predictor : NULL, PREDICTOR_SIZE);
}

static void convert_group(converter *c)
{
    convert_group_part(c, false);
}

static void convert_predictor(converter *c)
{
    convert_group_part(c, true);
}

static void convert_zone(converter *c)
{
    copy(c, "id", MF_U32, 4);
    convert_def(c, ZONE);
}

static void convert_obstacle(converter *c)
{
    copy(c, "id", MF_U32, 4);
    convert_def(c, OBSTACLE);
    copy(c, "travel", MF_F64, 16);
    copy(c, "is_mobile", MF_BYTE, 1);
}

static void convert_obstacles(converter *c)
{
    mf_begin_section(c->out, "obstacles", 1);
    convert_list(c, "list", "obstacle", take_word(c), convert_obstacle);
    copy(c, "next_id", MF_U32, 4);
    (void)take(c, 8); /* a version that only the old routes used */
    copy(c, "door_tick", MF_U64, 8);
    copy(c, "has_mobile", MF_BYTE, 1);
    uint8_t is_disturbed = take_flag(c);
    put(c, "is_disturbed", MF_BYTE, &is_disturbed, 1);
    if (is_disturbed)
        copy(c, "disturbed", MF_F32, 16);
    mf_end_section(c->out);
}

static void convert_group_roles(converter *c)
{
    static const member squad[] = {{"leader", MF_U32, 0, 4},
                                   {"slots", MF_U32, 12, 4},
                                   {"forward", MF_F32, 32, 8},
                                   {"spin", MF_F32, 40, 4},
                                   {0}};
    static const member colony[] = {{"known", MF_F32, 0, 8},
                                    {"course", MF_F32, 8, 8},
                                    {"since", MF_F32, 16, 4},
                                    {"sample_count", MF_U32, 20, 4},
                                    {0}};
    static const member source[] = {{"sources.place", MF_F32, 0, 8},
                                    {"sources.nectar", MF_F32, 8, 4},
                                    {"sources.bee", MF_U32, 12, 4},
                                    {0}};
    static const member sample[] = {
        {"samples.from", MF_F32, 0, 8}, {"samples.heading", MF_F32, 8, 8}, {0}};
    if (!take_flag(c))
        return;
    mf_begin_section(c->out, "roles", 1);
    uint32_t roles = take_word(c);
    expect(c, roles % (1U << TASK) == 0 && roles >> TYPES == 0, "role");
    for (uint32_t type = TASK; type < COLONY; type++)
        if (roles >> type & 1)
            convert_def_as(c, type_keys[type], type);

    /* The colony's def comes before the squads, and its state after them. */
    bool has_colony = roles >> COLONY & 1;
    if (has_colony) {
        mf_begin_section(c->out, "colony", 1);
        convert_def(c, COLONY);
    }
    uint32_t count = take_word(c);
    const uint8_t *squads = take(c, 44 * (uint64_t)count);
    const uint8_t *state = take(c, 24 + 16 * (64 + 512));
    if (has_colony && state) {
        put_members(c, colony, state, 0, 1);
        put_members(c, source, state + 24, 16, 64);
        put_members(c, sample, state + 24 + (size_t)16 * 64, 16, 512);
    }
    if (has_colony)
        mf_end_section(c->out);
    mf_begin_section(c->out, "squads", 1);
    mf_serialize(c->out, "count", MF_U32, &count, 1);
    put_members(c, squad, squads, 44, count);
    mf_end_section(c->out);
    mf_end_section(c->out);
}

static void convert_task(converter *c)
{
    if (take_flag(c))
        convert_def_as(c, "def", TASK);
}

/* Predators and guards shared their fields, so both roles get a copy. */
static void convert_members(converter *c)
{
    /* clang-format off */
    static const member shared[] = {
        {"id", MF_U32, 0, 4}, {"role", MF_U32, 12, 4}, {"state", MF_U32, 16, 4},
        {"target", MF_U32, 20, 4}, {"request.kind", MF_U32, 28, 4},
        {"request.velocity", MF_F32, 32, 8}, {"request.place", MF_F32, 40, 8},
        {"request.speed", MF_F32, 48, 4}, {"request.pull", MF_F32, 56, 4}, {"task", MF_U32, 72, 4},
        {"progress.point", MF_U32, 76, 4}, {"progress.last", MF_U32, 80, 4},
        {"progress.visited", MF_U32, 84, 4}, {"progress.pause", MF_F32, 88, 4},
        {"group_progress.point", MF_U32, 92, 4}, {"group_progress.last", MF_U32, 96, 4},
        {"group_progress.visited", MF_U32, 100, 4}, {"group_progress.pause", MF_F32, 104, 4},
        {"is_driven", MF_U32, 108, 4}, {"drive", MF_F32, 112, 8}, {"leader_status", MF_U32, 120, 4},
        {"leader", MF_U32, 124, 4}, {"slot", MF_U32, 132, 4}, {"leader_timer", MF_F32, 136, 4},
        {"blocked_time", MF_F32, 140, 4}, {0}};
    static const member predator[] = {
        {"phase", MF_U32, 144, 4}, {"clock", MF_F32, 148, 4}, {"prey", MF_U32, 156, 4}, {0}};
    static const member guard[] = {
        {"phase", MF_U32, 144, 4}, {"clock", MF_F32, 148, 4}, {"cooldown", MF_F32, 152, 4},
        {"tracked", MF_U32, 156, 4}, {"spot", MF_F32, 160, 8}, {"bee", MF_U32, 168, 4},
        {"source", MF_U32, 172, 4}, {0}};
    /* clang-format on */
    uint32_t count = 0;
    mf_begin_section(c->out, "members", 1);
    const uint8_t *members = copy_structs(c, shared, 176, &count);
    for (int role = 0; role < 2 && count > 0; role++) {
        mf_begin_section(c->out, role ? "guard" : "predator", 1);
        put_members(c, role ? guard : predator, members, 176, count);
        mf_end_section(c->out);
    }
    mf_end_section(c->out);
}

/* The routes were those of a visibility graph. They are dropped, and agents plan them again. */
static void skip_routes(converter *c)
{
    enum { PLAN_SIZE = 129, CORNER_SIZE = 40 };
    (void)take(c, 12);
    uint32_t room = take_word(c);
    if (room == 0)
        return;
    (void)take(c, 8);
    uint32_t slots = mf_min_u32(mf_max_u32((1U << 19) / room, 4), 256);
    for (uint32_t slot = 0; slot < slots; slot++)
        if (take_word(c) != 0 && take(c, PLAN_SIZE))
            (void)take(c, (uint64_t)take_word(c) * CORNER_SIZE);
}

static void convert_command(converter *c)
{
    enum { DO_SPAWN, DO_REMOVE, DO_SET, DO_SCORES, DO_STIMULUS, DO_TASK, COMMANDS };
    static const char *const tags[COMMANDS] = {"spawn",  "remove",   "set",
                                               "scores", "stimulus", "task"};
    const uint8_t *tick = take(c, 8);
    uint32_t command = take_word(c);
    uint32_t type = command == DO_SET ? take_word(c) : 0;
    if (!expect(c, command < COMMANDS && type < TYPES, "command"))
        return;
    mf_begin_section(c->out, tags[command], 1);
    put(c, "tick", MF_U64, tick, 8);
    if (command == DO_SPAWN || command == DO_STIMULUS) {
        convert_def(c, command == DO_SPAWN ? SPAWN : STIMULUS);
    } else if (command == DO_SET) {
        (void)mf_serialize_text(c->out, "type", type_keys[type]);
        const char *key = take_text(c);
        (void)mf_serialize_text(c->out, "key", key);
        copy(c, "id", MF_U32, 4);
        copy(c, "values", MF_F64, setting_size(key));
    } else {
        copy(c, "agent", MF_U32, 4);
    }
    if (command == DO_SCORES)
        copy(c, "values", MF_F32, 16);
    if (command == DO_TASK)
        copy(c, "task", MF_U32, 4);
    mf_end_section(c->out);
}

static void convert_events(converter *c)
{
    static const char *const names[] = {"spawned", "removed",     "excited",  "calmed",  "contact",
                                        "arrived", "unreachable", "crushed",  "visited", "caught",
                                        "spotted", "attacked",    "promoted", "demoted"};
    /* clang-format off */
    static const member event[] = {
        {"tick", MF_U64, 0, 8}, {"type", MF_U32, 8, 4}, {"agent", MF_U32, 12, 4},
        {"group", MF_U32, 16, 4}, {"other", MF_U32, 20, 4}, {"position", MF_F32, 24, 8},
        {"emotion", MF_U32, 32, 4}, {"cause", MF_U32, 36, 4}, {"user_value", MF_U64, 40, 8},
        {"other_user_value", MF_U64, 48, 8}, {0}};
    /* clang-format on */
    mf_begin_section(c->out, "events", 1);
    mf_begin_section(c->out, "totals", 1);
    expect(c, take_word(c) == MF_COUNT_OF(names), "count");
    for (size_t type = 0; type < MF_COUNT_OF(names); type++)
        copy(c, names[type], MF_U64, 8);
    mf_end_section(c->out);
    copy(c, "dropped", MF_U64, 8);
    copy_structs(c, event, 56, &(uint32_t){0});
    mf_end_section(c->out);
}

static void convert_agents(converter *c, const uint8_t *counters)
{
    static const member crowd[] = {{"draws", MF_U64, 16, 8},
                                   {"next_id", MF_U32, 24, 4},
                                   {"archetype_bits", MF_U32, 28, 4},
                                   {"shown_emotions", MF_U32, 32, 4},
                                   {0}};
    static const char *const whole_numbers[] = {"id",
                                                "kind",
                                                "claims.rank",
                                                "condition",
                                                "moods.state",
                                                "moods.changed",
                                                "moods.cause_agent",
                                                "moods.noticed",
                                                "actor",
                                                "user_low",
                                                "user_high",
                                                "has_given_scores",
                                                "seen",
                                                NULL};
    (void)take_word(c); /* the sets of columns, which follow from the columns' names */
    uint32_t count = take_word(c);
    mf_begin_section(c->out, "agents", 1);
    mf_serialize(c->out, "count", MF_U32, &count, 1);
    put_members(c, crowd, counters, 0, 1);
    for (const char *name = take_text(c); *name; name = take_text(c)) {
        if (is_among(name, (const char *const[]){"route", "corner", NULL}))
            (void)take(c, 4 * (uint64_t)count);
        else
            copy(c, name, is_among(name, whole_numbers) ? MF_U32 : MF_F32, 4 * (uint64_t)count);
    }
    mf_end_section(c->out);
}

static void convert_snapshot(converter *c)
{
    mf_begin_section(c->out, "world", 1);
    convert_def(c, WORLD);
    copy(c, "seed", MF_U64, 8);
    const uint8_t *counters = take(c, 36);
    put(c, "tick", MF_U64, counters, 8);
    mf_end_section(c->out);

    const uint8_t *predictor = take(c, PREDICTOR_SIZE);
    uint32_t groups = take_word(c);
    size_t first_group = c->at;
    mf_begin_section(c->out, "groups", 1);
    convert_list(c, "list", "group", groups, convert_group);
    mf_end_section(c->out);
    c->at = first_group;
    mf_begin_section(c->out, "predictors", 1);
    put(c, "refreshes", MF_U64, counters ? counters + 8 : NULL, 8);
    put(c, "classes", MF_BYTE, predictor, PREDICTOR_SIZE);
    convert_list(c, "groups", "group", groups, convert_predictor);
    mf_end_section(c->out);

    mf_begin_section(c->out, "zones", 1);
    convert_list(c, "list", "zone", take_word(c), convert_zone);
    copy(c, "next_id", MF_U32, 4);
    mf_end_section(c->out);
    convert_obstacles(c);
    mf_begin_section(c->out, "roles", 1);
    convert_list(c, "groups", "group", groups, convert_group_roles);
    convert_list(c, "tasks", "task", take_word(c), convert_task);
    convert_members(c);
    mf_end_section(c->out);
    skip_routes(c);
    mf_begin_section(c->out, "commands", 1);
    convert_list(c, "list", NULL, take_word(c), convert_command);
    mf_end_section(c->out);
    convert_events(c);
    convert_agents(c, counters);
    expect(c, c->at == c->size, "length");
}

/* A snapshot inside a replay is copied as it is, and converted when it is restored. */
static void convert_call(converter *c)
{
    enum { ADD = 4, REMOVE = 6, FIRST_SCHEDULED = 7, LAST_SCHEDULED = 12 };
    static const char *const names[] = {"restore",
                                        "step",
                                        "check",
                                        "set_predictor",
                                        "add",
                                        "set",
                                        "remove",
                                        "schedule_setting",
                                        "schedule_spawn",
                                        "schedule_remove",
                                        "schedule_scores",
                                        "schedule_task",
                                        "schedule_stimulus",
                                        "move_obstacle",
                                        "open_obstacle",
                                        "teleport",
                                        "knock",
                                        "set_force",
                                        "set_user_value",
                                        "set_goal",
                                        "clear_goal",
                                        "drive",
                                        "appoint",
                                        "alert"};
    static const uint8_t zeros[8] = {0};
    const uint8_t *head = take(c, 16);
    if (!head || !expect(c, head[0] < MF_COUNT_OF(names) && head[2] < TYPES, "call"))
        return;
    uint32_t call = head[0];
    uint32_t type = head[2];
    bool is_scheduled = call >= FIRST_SCHEDULED && call <= LAST_SCHEDULED;
    mf_begin_section(c->out, call == REMOVE && type == SPAWN ? "remove_agent" : names[call], 1);
    put(c, "id", MF_U32, word_at(head + 4) ? head + 4 : NULL, 4);
    if (head[1] > 0)
        copy(c, "numbers", MF_F64, 8 * (uint64_t)head[1]);
    put(c, is_scheduled ? "tick" : "value", MF_U64,
        memcmp(head + 8, zeros, 8) != 0 ? head + 8 : NULL, 8);
    uint32_t size = take_word(c);
    if (size > 0)
        copy(c, "bytes", MF_BYTE, size);
    if (head[3] || (call >= ADD && call <= REMOVE))
        (void)mf_serialize_text(c->out, "type", type_keys[type]);
    if (head[3])
        convert_def_as(c, "def", type);
    mf_end_section(c->out);
}

void mf_convert_format_1(mf_record_kind kind, const void *bytes, size_t size, mf_archive *out)
{
    converter c = {bytes, MF_HEADER_SIZE, size, out};
    if (kind == MF_RECORD_SNAPSHOT)
        convert_snapshot(&c);
    while (c.at < c.size && mf_is_intact(out))
        convert_call(&c);
}
