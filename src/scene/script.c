/* The table of script commands, and the reader that checks and schedules a scene's script. Lines
 * are read in the order in which they will run, so a line that names an agent who will not exist at
 * that tick is refused before the run starts. Lines that wait for a condition come last. */
#include "scene/document.h"
#include "scene/keys.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TIMING "tick", "when", "repeat"
#define TIMING_KEYS 3
#define CONDITIONAL UINT64_MAX /* the tick of a line with "when", until it has a condition */

/* What the world will be like once the lines read so far have run. */
typedef struct script_reader {
    mf_world *world;
    const mf_spawn_def *spawns;
    const mf_legend *legend;
    bool schedules; /* false while the script is only being checked */
    uint64_t spawned, alive;
    json_t *removed; /* a set of agent ids, as the keys of an object */
    mf_score_mode score_mode;
    mf_preset units;
    bool has_unknown_ids; /* a source or a condition spawns agents, so any id may come to exist */
    bool is_ever_dynamic;
} script_reader;

typedef struct script_line {
    uint64_t tick;
    size_t index; /* in the file */
    json_t *json;
    const char *keys[TIMING_KEYS + MF_MAX_SCRIPT_FIELDS + 1]; /* all that it may have, and NULL */

    /* The value of the command's field of each type, if it has one. */
    mf_agent_id agent;
    mf_squad_id squad;
    mf_group_id group;
    const char *path;
} script_line;

/* An agent must have been spawned by the line's tick. MF_NO_AGENT passes. */
static mf_status check_agent(const script_reader *r, const script_line *line, const char *key,
                             mf_agent_id agent, bool may_be_removed, mf_error *error)
{
    char id[16];
    (void)snprintf(id, sizeof id, "%u", agent);
    bool is_missing = agent != MF_NO_AGENT && agent >= r->spawned && !r->has_unknown_ids;
    if (json_object_get(line->json, "when"))
        return is_missing ? MF_FAIL(error, MF_ERROR_INVALID,
                                    "%s is %s, but only %" PRIu64 " are ever numbered, from 0", key,
                                    id, r->spawned)
                          : MF_OK;
    if (is_missing)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "%s is %s, but by tick %" PRIu64 " only %" PRIu64 " are numbered, from 0",
                       key, id, line->tick, r->spawned);
    if (!may_be_removed && json_object_get(r->removed, id))
        return MF_FAIL(error, MF_ERROR_INVALID, "%s is %s, an agent that is removed already", key,
                       id);
    return MF_OK;
}

static mf_status apply_spawn(script_reader *r, const script_line *line, mf_error *error)
{
    mf_spawn_def def = r->spawns[line->group];
    def.count = 1;
    MF_TRY(mf_read_spawn(line->json, r->world, &def, line->keys, error));
    r->spawned += (uint64_t)def.count;
    r->alive += (uint64_t)def.count;
    if (r->alive > MF_MAX_AGENTS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "spawn brings the scene to %" PRIu64 " agents; the limit is %d", r->alive,
                       MF_MAX_AGENTS);
    if (r->schedules)
        return mf_schedule_spawn(r->world, line->tick, &def, error);
    def.count = 0; /* Spawning no agents checks the other settings and changes nothing. */
    return mf_agent_spawn(r->world, &def, NULL, error);
}

static mf_status apply_remove(script_reader *r, const script_line *line, mf_error *error)
{
    char id[16];
    (void)snprintf(id, sizeof id, "%u", line->agent);
    if (json_object_set_new(r->removed, id, json_true()) != 0)
        return MF_FAIL_MEMORY(error);
    r->alive -= r->alive > 0;
    return r->schedules ? mf_schedule_remove(r->world, line->tick, line->agent, error) : MF_OK;
}

/* Whether a path ends in a key that only the building of a scene uses, such as a group's count. */
static bool is_build_only(const mf_world *world, const char *path)
{
    const char *key = strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
    if (strcmp(key, "predictor") == 0 || strcmp(key, "seed") == 0 || strcmp(key, "name") == 0)
        return true;
    const char *name =
        strncmp(path, "groups.", strlen("groups.")) == 0 ? strchr(path, '.') + 1 : key;
    char group[MF_MAX_NAME + 2];
    mf_group_id id = 0;
    if (name == key || snprintf(group, sizeof group, "%.*s", (int)(key - 1 - name), name) < 0 ||
        mf_group_find(world, group, &id, NULL) != MF_OK)
        return false;
    const mf_setting *setting = NULL;
    for (uint32_t i = 0; (setting = mf_setting_at(i)); i++)
        if (setting->owner == MF_OWNER_SPAWN && strcmp(key, setting->key) == 0)
            return true;
    return false;
}

/* Whether a path is a key, or leads into it. */
static bool is_within(const char *path, const char *key)
{
    size_t length = strlen(key);
    return strncmp(path, key, length) == 0 && (!path[length] || path[length] == '.');
}

/* Whether a path names a key that an item has in a scene file, but that is no setting. A name may
 * hold dots, so each dot is tried as its end. */
static bool is_fixed_key(const mf_world *world, const char *path)
{
    static const struct {
        const char *list;
        mf_status (*find)(const mf_world *world, const char *name, uint32_t *id, mf_error *error);
        const char *keys[5];
    } lists[] = {{"groups.", mf_group_find, {"exits", "preset", "inputs", "agents"}},
                 {"sources.", mf_source_find, {"group"}},
                 {"obstacles.", mf_obstacle_find, {"circle", "rectangle", "polygon", "wall"}},
                 {"areas.", mf_area_find, {"circle", "rectangle", "polygon", "wall"}}};
    for (size_t i = 0; i < MF_COUNT_OF(lists); i++) {
        if (strncmp(path, lists[i].list, strlen(lists[i].list)) != 0)
            continue;
        const char *start = path + strlen(lists[i].list);
        for (const char *dot = strchr(start, '.'); dot; dot = strchr(dot + 1, '.')) {
            const char *task = is_within(dot + 1, "effects") ? strstr(dot, ".task") : NULL;
            bool is_fixed = task && is_within(task + 1, "task");
            for (const char *const *key = lists[i].keys; *key; key++)
                is_fixed |= is_within(dot + 1, *key);
            char name[MF_MAX_NAME + 2];
            uint32_t id = 0;
            (void)snprintf(name, sizeof name, "%.*s", (int)(dot - start), start);
            if (is_fixed && lists[i].find(world, name, &id, NULL) == MF_OK)
                return true;
        }
    }
    return false;
}

static mf_status apply_set(script_reader *r, const script_line *line, mf_error *error)
{
    const char *path = line->path;
    const char *last_dot = strrchr(path, '.');
    const mf_setting *setting = NULL;
    if (is_build_only(r->world, path) ||
        (is_fixed_key(r->world, path) &&
         mf_world_find_setting(r->world, path, &setting, NULL) != MF_OK))
        return MF_FAIL(error, MF_ERROR_INVALID, "set: %.160s cannot change during a run%s", path,
                       last_dot && strcmp(last_dot, ".exits") == 0
                           ? "; list all of the group's exits, and set exits.NAME.open"
                           : "");
    double values[MF_MAX_SETTING_VALUES];
    MF_TRY(mf_prefix_failure(mf_world_find_setting(r->world, path, &setting, error), "set", error));
    MF_TRY(
        mf_read_values(json_object_get(line->json, "to"), setting, "to", r->world, values, error));
    if (strcmp(path, "emotion.scores") == 0)
        r->score_mode = (mf_score_mode)values[0];
    r->is_ever_dynamic |= r->score_mode == MF_SCORES_DYNAMIC;
    if (!r->schedules)
        return MF_OK;
    return mf_prefix_failure(
        mf_schedule_setting(r->world, line->tick, path, values,
                            mf_count_values(json_object_get(line->json, "to"), setting, r->world),
                            error),
        "set", error);
}

static mf_status apply_stimulus(script_reader *r, const script_line *line, mf_error *error)
{
    mf_stimulus_def def;
    mf_stimulus_def_init(&def, sizeof def);
    MF_TRY(mf_read_object(line->json, "stimulus",
                          &(mf_key_set){{[MF_OWNER_STIMULUS] = &def}, NULL, r->world}, error));
    MF_TRY(mf_require_dynamic_scores("stimulus", r->score_mode, error));
    MF_TRY(check_agent(r, line, "stimulus.agent", def.agent, false, error));
    MF_TRY(check_agent(r, line, "stimulus.source", def.source, true, error));
    return r->schedules ? mf_prefix_key(mf_schedule_stimulus(r->world, line->tick, &def, error),
                                        "stimulus", error)
                        : MF_OK;
}

static mf_status apply_deed(script_reader *r, const script_line *line, mf_error *error)
{
    mf_deed_def def;
    mf_deed_def_init(&def, sizeof def);
    MF_TRY(mf_read_object(line->json, "deed", &(mf_key_set){{[MF_OWNER_DEED] = &def}, NULL, NULL},
                          error));
    MF_TRY(mf_require_dynamic_scores("deed", r->score_mode, error));
    MF_TRY(check_agent(r, line, "deed.to", def.to, false, error));
    MF_TRY(check_agent(r, line, "deed.by", def.by, true, error));
    return r->schedules
               ? mf_prefix_key(mf_schedule_deed(r->world, line->tick, &def, error), "deed", error)
               : MF_OK;
}

static mf_status apply_convert(script_reader *r, const script_line *line, mf_error *error)
{
    return r->schedules ? mf_schedule_convert(r->world, line->tick, line->agent, line->group, error)
                        : MF_OK;
}

static mf_status apply_feel(script_reader *r, const script_line *line, mf_error *error)
{
    mf_spawn_def def;
    mf_spawn_def_init(&def, sizeof def);
    MF_TRY(mf_read_keys(line->json, &(mf_key_set){{[MF_OWNER_SPAWN] = &def}, line->keys, r->world},
                        error));
    if (def.scores[0] == MF_UNSET)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "scores is missing; feel needs a list of 4 numbers");
    uint32_t count = def.all_scores[MF_SCORE_COUNT] == MF_UNSET ? MF_SCORE_COUNT
                                                                : mf_world_score_count(r->world);
    return r->schedules ? mf_schedule_all_scores(r->world, line->tick, line->agent, def.all_scores,
                                                 count, error)
                        : MF_OK;
}

static mf_status apply_input(script_reader *r, const script_line *line, mf_error *error)
{
    json_t *values = json_object_get(line->json, "values");
    MF_TRY(mf_check_inputs(line->json, "values", error));
    if (json_object_size(values) == 0)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "values is missing; input needs an object such as {\"health\": 10}");
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (values, name, value) {
        MF_TRY(mf_prefix_failure(mf_input_find(r->world, name, &(uint32_t){0}, error), "values",
                                 error));
        if (r->schedules)
            MF_TRY(mf_schedule_input(r->world, line->tick, line->agent, name,
                                     mf_input_number(value), error));
    }
    return MF_OK;
}

static mf_status apply_order(script_reader *r, const script_line *line, mf_error *error)
{
    if (!json_object_get(line->json, "task"))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "task is missing; an order needs one, or null for the group's");
    if (json_is_null(json_object_get(line->json, "task")) &&
        json_is_true(json_object_get(line->json, "queue")))
        return MF_FAIL(error, MF_ERROR_INVALID, "task is null, which cannot be queued");
    return r->schedules ? mf_read_order(line->json, r->world, r->units, line->tick,
                                        (mf_receiver){line->agent, line->squad}, error)
                        : MF_OK;
}

static bool is_index(float number, uint32_t count)
{
    return number >= 0 && number < (float)count && number == floorf(number);
}

static mf_status apply_tile(script_reader *r, const script_line *line, mf_error *error)
{
    mf_map_def map;
    if (mf_world_get_map(r->world, &map, sizeof map, NULL) != MF_OK)
        return MF_FAIL(error, MF_ERROR_INVALID, "tile needs a map, and the scene has none");
    const json_t *tile = json_object_get(line->json, "tile");
    float place[2];
    if (!mf_read_numbers(tile, 2, place) || !is_index(place[0], map.columns) ||
        !is_index(place[1], map.rows))
        return MF_FAIL_VALUE(error, "tile", tile, "[column, row], from [0, 0] to [%u, %u]",
                             map.columns - 1, map.rows - 1);
    const char *character = mf_string_at(line->json, "to", "");
    int kind = mf_kind_of_character(r->legend, character, strlen(character));
    if (kind == MF_NO_TILE_KIND)
        return MF_FAIL_VALUE(error, "to", json_object_get(line->json, "to"),
                             "\".\", \"#\" or a character of the map's legend");
    if (!r->schedules)
        return MF_OK;
    return mf_schedule_tile(r->world, line->tick, (uint32_t)place[0], (uint32_t)place[1],
                            (uint32_t)kind, error);
}

/* To add a command, write its function and add a row. The schema and the editor follow the row. */
/* clang-format off */
static const struct command_row {
    mf_status (*apply)(script_reader *r, const script_line *line, mf_error *error);
    mf_script_command command;
} commands[] = {
    {apply_spawn, {{{"spawn", MF_SCRIPT_GROUP_NAME, .help = "The group to add to."}}, true}},
    {apply_remove, {{{"remove", MF_SCRIPT_AGENT_ID, .help = "The agent to remove."}}, false}},
    {apply_set, {{{"set", MF_SCRIPT_SETTING_PATH, .help = "The path of a setting."},
                  {"to", MF_SCRIPT_SETTING_VALUE, .help = "Its new value."}}, false}},
    {apply_stimulus, {{{"stimulus", MF_SCRIPT_OBJECT, "What happens.", MF_OWNER_STIMULUS}}, false}},
    {apply_feel, {{{"feel", MF_SCRIPT_AGENT_ID, .help = "The agent to give scores."},
                   {"scores", MF_SCRIPT_SCORES, .help = "Its new scores."}}, false}},
    {apply_order, {{{"order", MF_SCRIPT_RECEIVER, .help = "The agent, or the name of the squad, to give a task."},
                    {"task", MF_SCRIPT_OBJECT, "Its new task.", MF_OWNER_TASK},
                    {"queue", MF_SCRIPT_SWITCH, .help = "Whether that comes after the tasks that it has."}}, false}},
    {apply_convert, {{{"convert", MF_SCRIPT_AGENT_ID, .help = "The agent to move to another group."},
                      {"to", MF_SCRIPT_GROUP_NAME, .help = "That group."}}, false}},
    {apply_deed, {{{"deed", MF_SCRIPT_OBJECT, "What one agent does to another.", MF_OWNER_DEED}}, false}},
    {apply_tile, {{{"tile", MF_SCRIPT_TILE, .help = "The column and row of a tile of the map."},
                   {"to", MF_SCRIPT_TILE_CHARACTER, .help = "What it becomes."}}, false}},
    {apply_input, {{{"input", MF_SCRIPT_AGENT_ID, .help = "The agent whose inputs change."},
                    {"values", MF_SCRIPT_INPUTS, .help = "Their new values, by name."}}, false}},
};
/* clang-format on */

const mf_script_command *mf_script_command_at(uint32_t index)
{
    return index < MF_COUNT_OF(commands) ? &commands[index].command : NULL;
}

bool mf_scene_key_holds_agent_id(const char *key)
{
    const mf_script_command *command = NULL;
    for (uint32_t c = 0; key && (command = mf_script_command_at(c)); c++)
        for (uint32_t f = 0; command->fields[f].key; f++)
            if ((command->fields[f].type == MF_SCRIPT_AGENT_ID ||
                 command->fields[f].type == MF_SCRIPT_RECEIVER) &&
                !strcmp(key, command->fields[f].key))
                return true;
    static const char *const others[] = {"agent", "agents", "source", "deed.by", "deed.to"};
    for (size_t i = 0; key && i < MF_COUNT_OF(others); i++)
        if (strcmp(key, others[i]) == 0)
            return true;
    return false;
}

/* Reads the id at `key`, which must be that of an agent who exists at the line's tick. */
static mf_status read_agent_id(const script_reader *r, script_line *line, const char *key,
                               mf_error *error)
{
    uint64_t number = 0;
    MF_TRY(mf_read_uint(line->json, key, MF_NO_AGENT - 1, &number, error));
    line->agent = (mf_agent_id)number;
    return check_agent(r, line, key, line->agent, false, error);
}

/* Reads a field that refers to an agent, a group or a setting. The command reads the others. */
static mf_status read_reference(const script_reader *r, script_line *line,
                                const mf_script_field *field, mf_error *error)
{
    const json_t *json = json_object_get(line->json, field->key);
    if (field->type == MF_SCRIPT_SWITCH && json && !json_is_boolean(json))
        return MF_FAIL_VALUE(error, field->key, json, "true or false");
    if (field->type == MF_SCRIPT_RECEIVER && json_is_string(json))
        return mf_prefix_failure(
            mf_squad_find(r->world, json_string_value(json), &line->squad, error), field->key,
            error);
    if (field->type == MF_SCRIPT_RECEIVER && !json_is_number(json))
        return MF_FAIL_VALUE(error, field->key, json, "an agent's id or a squad's name");
    if (field->type == MF_SCRIPT_AGENT_ID || field->type == MF_SCRIPT_RECEIVER)
        return read_agent_id(r, line, field->key, error);
    if (field->type == MF_SCRIPT_SETTING_PATH)
        return mf_read_string(line->json, field->key, &line->path, error);
    if (field->type != MF_SCRIPT_GROUP_NAME)
        return MF_OK;
    if (!json)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s is missing; it must name a group", field->key);
    const char *name = NULL;
    MF_TRY(mf_read_string(line->json, field->key, &name, error));
    return mf_prefix_failure(mf_group_find(r->world, name, &line->group, error), field->key, error);
}

static mf_status read_command(script_reader *r, script_line *line, const struct command_row *row,
                              mf_error *error)
{
    const mf_script_command *command = &row->command;
    memcpy(line->keys, (const char *[]){TIMING}, TIMING_KEYS * sizeof *line->keys);
    for (uint32_t f = 0; command->fields[f].key; f++)
        line->keys[TIMING_KEYS + f] = command->fields[f].key;
    if (!command->takes_spawn_settings) /* Such a command checks its keys as it reads them. */
        MF_TRY(mf_read_keys(line->json, &(mf_key_set){.others = line->keys}, error));
    for (uint32_t f = 0; command->fields[f].key; f++)
        MF_TRY(read_reference(r, line, &command->fields[f], error));
    return row->apply(r, line, error);
}

/* A line with "when" gets the number of its condition in place of a tick. */
static mf_status read_timing(script_reader *r, script_line *line, mf_error *error)
{
    if (line->tick != CONDITIONAL)
        return json_object_get(line->json, "repeat")
                   ? MF_FAIL(error, MF_ERROR_INVALID, "repeat is only for a line with when")
                   : MF_OK;
    if (json_object_get(line->json, "tick"))
        return MF_FAIL(error, MF_ERROR_INVALID, "tick and when are both given; keep one");
    mf_condition_def def;
    MF_TRY(mf_read_condition(line->json, r->world, &def, error));
    MF_TRY(check_agent(r, line, "when.agent", def.agent, true, error));
    r->score_mode = r->is_ever_dynamic ? MF_SCORES_DYNAMIC : r->score_mode;
    return r->schedules ? mf_condition_add(r->world, &def, &line->tick, error) : MF_OK;
}

static mf_status read_line(script_reader *r, script_line *line, mf_error *error)
{
    const char *known[MF_COUNT_OF(commands) * MF_MAX_SCRIPT_FIELDS + TIMING_KEYS + 1] = {TIMING};
    size_t known_count = TIMING_KEYS;
    const struct command_row *named = NULL;
    size_t named_count = 0;
    for (const struct command_row *row = commands; row < commands + MF_COUNT_OF(commands); row++) {
        for (uint32_t f = 0; row->command.fields[f].key; f++)
            known[known_count++] = row->command.fields[f].key;
        if (json_object_get(line->json, row->command.fields[0].key)) {
            named = row;
            named_count++;
        }
    }
    if (named_count == 1 && (json_object_get(line->json, "tick") || line->tick == CONDITIONAL)) {
        MF_TRY(read_timing(r, line, error));
        return read_command(r, line, named, error);
    }

    /* A misspelled key is the likeliest cause, and its message is more helpful, so look for one. */
    mf_spawn_def unused;
    mf_spawn_def_init(&unused, sizeof unused);
    MF_TRY(mf_read_spawn(line->json, r->world, &unused, known, error));
    mf_error_write(error, MF_ERROR_INVALID, "tick or when, and exactly one of");
    for (size_t c = 0; c < MF_COUNT_OF(commands); c++)
        mf_error_append(error, "%s %s",
                        c == 0                          ? ""
                        : c + 1 < MF_COUNT_OF(commands) ? ","
                                                        : " and",
                        commands[c].command.fields[0].key);
    mf_error_append(error, " are needed; the line is %s", mf_quote_json(line->json).text);
    return MF_ERROR_INVALID;
}

static int by_tick(const void *first, const void *second)
{
    const script_line *a = first;
    const script_line *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static mf_status read_lines(script_reader *r, const json_t *script, script_line *lines,
                            mf_error *error)
{
    size_t count = json_array_size(script);
    for (size_t i = 0; i < count; i++) {
        lines[i] =
            (script_line){.index = i, .json = json_array_get(script, i), .squad = MF_NO_SQUAD};
        MF_TRY(mf_prefix_item(mf_read_uint(lines[i].json, "tick", INT64_MAX, &lines[i].tick, error),
                              "script", i, NULL, error));
        if (!json_object_get(lines[i].json, "when"))
            continue;
        lines[i].tick = CONDITIONAL;
        r->has_unknown_ids |= json_object_get(lines[i].json, "spawn") != NULL;
    }
    qsort(lines, count, sizeof *lines, by_tick);
    for (script_line *line = lines; line < lines + count; line++)
        MF_TRY(mf_prefix_item(read_line(r, line, error), "script", line->index, NULL, error));
    return MF_OK;
}

mf_status mf_read_script(const json_t *root, mf_world *world, const mf_spawn_def *spawns,
                         const mf_legend *legend, uint32_t agents, bool schedules, mf_error *error)
{
    const json_t *script = json_object_get(root, "script");
    script_reader r = {world,
                       spawns,
                       legend,
                       schedules,
                       agents,
                       agents,
                       json_object(),
                       mf_score_mode_of(world),
                       mf_preset_of_scene(root),
                       mf_world_source_count(world) > 0,
                       mf_score_mode_of(world) == MF_SCORES_DYNAMIC};
    script_line *lines = calloc(json_array_size(script) + 1, sizeof *lines);
    mf_status status =
        lines && r.removed ? read_lines(&r, script, lines, error) : MF_FAIL_MEMORY(error);
    free(lines);
    json_decref(r.removed);
    return status;
}
