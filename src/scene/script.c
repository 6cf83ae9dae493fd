/* A scene's script. Lines are followed in the order that they will run, so that one which would
 * remove an agent who is not there is refused before the run starts. */
#include "scene/document.h"
#include "scene/keys.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct line {
    uint64_t tick;
    size_t index;
} line;

typedef struct follower {
    mf_world *world;
    const mf_spawn_def *spawns;
    bool schedules;
    uint64_t spawned, alive;
    json_t *removed; /* a set of ids */
    mf_score_mode score_mode;
} follower;

/* Reads the id at `action`, of an agent who must be there at that tick. */
static mf_status read_agent(follower *f, uint64_t tick, const json_t *json, const char *action,
                            char key[24], uint64_t *id, mf_error *error)
{
    MF_TRY(mf_read_whole(json, action, MF_NO_AGENT - 1, id, error));
    (void)snprintf(key, 24, "%" PRIu64, *id);
    if (*id >= f->spawned)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "%s is %s, but by tick %" PRIu64 " only %" PRIu64 " are numbered, from 0",
                       action, key, tick, f->spawned);
    if (json_object_get(f->removed, key))
        return MF_FAIL(error, MF_ERROR_INVALID, "%s is %s, an agent that is removed already",
                       action, key);
    return MF_OK;
}

static mf_status follow_feel(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    static const char *const keys[] = {"tick", "feel", "scores", NULL};
    uint64_t id = 0;
    char key[24];
    MF_TRY(mf_read_keys(json, &(mf_schema){.others = keys}, error));
    MF_TRY(read_agent(f, tick, json, "feel", key, &id, error));
    mf_spawn_def given;
    mf_spawn_def_init(&given, sizeof given);
    MF_TRY(mf_read_keys(json, &(mf_schema){{[MF_OWNER_SPAWN] = &given}, keys, NULL}, error));
    if (given.scores[0] == MF_UNSET)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "scores is missing; feel needs a list of 4 numbers");
    return f->schedules ? mf_schedule_scores(f->world, tick, (mf_agent_id)id, given.scores, error)
                        : MF_OK;
}

static mf_status follow_order(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    static const char *const keys[] = {"tick", "order", "task", NULL};
    uint64_t id = 0;
    char key[24];
    MF_TRY(mf_read_keys(json, &(mf_schema){.others = keys}, error));
    MF_TRY(read_agent(f, tick, json, "order", key, &id, error));
    if (!json_object_get(json, "task"))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "task is missing; an order needs one, or null for the group's");
    return f->schedules ? mf_read_order(json, f->world, tick, (mf_agent_id)id, error) : MF_OK;
}

static mf_status follow_stimulus(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    static const char *const keys[] = {"tick", "stimulus", NULL};
    static const char *const none[] = {NULL};
    mf_stimulus_def def;
    mf_stimulus_def_init(&def, sizeof def);
    MF_TRY(mf_read_keys(json, &(mf_schema){.others = keys}, error));
    MF_TRY(mf_read_inside(json, "stimulus",
                          &(mf_schema){{[MF_OWNER_STIMULUS] = &def}, none, f->world}, error));
    MF_TRY(mf_need_dynamic_scores("stimulus", f->score_mode, error));
    return f->schedules ? mf_schedule_stimulus(f->world, tick, &def, error) : MF_OK;
}

static mf_status follow_remove(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    static const char *const keys[] = {"tick", "remove", NULL};
    uint64_t id = 0;
    char key[24];
    MF_TRY(mf_read_keys(json, &(mf_schema){.others = keys}, error));
    MF_TRY(read_agent(f, tick, json, "remove", key, &id, error));
    if (json_object_set_new(f->removed, key, json_true()) != 0)
        return MF_FAIL_MEMORY(error);
    f->alive--;
    if (!f->schedules)
        return MF_OK;
    return mf_schedule_remove(f->world, tick, (mf_agent_id)id, error);
}

static mf_status follow_spawn(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    static const char *const keys[] = {"tick", "spawn", NULL};
    const char *name = NULL;
    mf_group_id group = 0;
    MF_TRY(mf_read_string(json, "spawn", &name, error));
    if (mf_group_find(f->world, name, &group, error) != MF_OK) {
        mf_error_prefix(error, "spawn: ");
        return MF_ERROR_NOT_FOUND;
    }
    mf_spawn_def def = f->spawns[group];
    def.count = 1;
    MF_TRY(mf_read_keys(json, &(mf_schema){{[MF_OWNER_SPAWN] = &def}, keys, NULL}, error));
    f->spawned += (uint64_t)def.count;
    f->alive += (uint64_t)def.count;
    if (f->alive > MF_MAX_AGENTS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "spawn brings the scene to %" PRIu64 " agents; the limit is %d", f->alive,
                       MF_MAX_AGENTS);
    if (f->schedules)
        return mf_schedule_spawn(f->world, tick, &def, error);
    def.count = 0; /* the world checks the rest, and nothing changes */
    return mf_agent_spawn(f->world, &def, NULL, error);
}

/* Whether a path ends in a key that a scene has and a running world does not. */
static bool is_for_the_start(const mf_world *world, const char *path)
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

static mf_status follow_set(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    static const char *const keys[] = {"tick", "set", "to", NULL};
    const char *path = NULL;
    MF_TRY(mf_read_keys(json, &(mf_schema){.others = keys}, error));
    MF_TRY(mf_read_string(json, "set", &path, error));
    if (is_for_the_start(f->world, path))
        return MF_FAIL(error, MF_ERROR_INVALID, "set: %.160s cannot change during a run", path);
    const mf_setting *setting = NULL;
    double values[MF_MAX_SETTING_VALUES];
    mf_status status = mf_world_find_setting(f->world, path, &setting, error);
    if (status == MF_OK) {
        MF_TRY(mf_read_values(json_object_get(json, "to"), setting, "to", f->world, values, error));
        if (strcmp(path, "emotion.scores") == 0)
            f->score_mode = (mf_score_mode)values[0];
        if (f->schedules)
            status = mf_schedule_setting(f->world, tick, path, values, setting->count, error);
    }
    if (status != MF_OK)
        mf_error_prefix(error, "set: ");
    return status;
}

static const struct action {
    const char *key;
    mf_status (*follow)(follower *f, uint64_t tick, json_t *json, mf_error *error);
} actions[] = {{"spawn", follow_spawn},       {"remove", follow_remove}, {"set", follow_set},
               {"stimulus", follow_stimulus}, {"feel", follow_feel},     {"order", follow_order}};

static mf_status follow_line(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    const char *keys[MF_COUNT_OF(actions) + 4] = {"tick", "to", "task"};
    const struct action *named = NULL;
    size_t count = 0;
    for (size_t a = 0; a < MF_COUNT_OF(actions); a++) {
        keys[a + 3] = actions[a].key;
        if (json_object_get(json, actions[a].key)) {
            named = &actions[a];
            count++;
        }
    }
    if (count == 1 && json_object_get(json, "tick"))
        return named->follow(f, tick, json, error);

    /* A misspelled key is the likelier fault, and has the better message. */
    mf_spawn_def unused;
    mf_spawn_def_init(&unused, sizeof unused);
    MF_TRY(mf_read_keys(json, &(mf_schema){{[MF_OWNER_SPAWN] = &unused}, keys, NULL}, error));
    mf_error_write(error, MF_ERROR_INVALID, "tick and exactly one of %s", actions[0].key);
    for (size_t a = 1; a < MF_COUNT_OF(actions); a++)
        mf_error_append(error, "%s %s", a + 1 < MF_COUNT_OF(actions) ? "," : " and",
                        actions[a].key);
    mf_error_append(error, " are needed; the line is %s", mf_quote_json(json).text);
    return MF_ERROR_INVALID;
}

static int by_tick(const void *first, const void *second)
{
    const line *a = first;
    const line *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static mf_status follow_lines(follower *f, const json_t *script, line *lines, mf_error *error)
{
    size_t count = json_array_size(script);
    for (size_t i = 0; i < count; i++) {
        lines[i].index = i;
        MF_TRY(mf_inside_item(
            mf_read_whole(json_array_get(script, i), "tick", INT64_MAX, &lines[i].tick, error),
            "script", i, NULL, error));
    }
    qsort(lines, count, sizeof *lines, by_tick);
    for (size_t i = 0; i < count; i++)
        MF_TRY(mf_inside_item(
            follow_line(f, lines[i].tick, json_array_get(script, lines[i].index), error), "script",
            lines[i].index, NULL, error));
    return MF_OK;
}

mf_status mf_read_script(const json_t *script, mf_world *world, const mf_spawn_def *spawns,
                         uint32_t agents, bool schedules, mf_error *error)
{
    follower f = {world, spawns, schedules, agents, agents, json_object(), mf_score_mode_of(world)};
    line *lines = calloc(json_array_size(script) + 1, sizeof *lines);
    mf_status status =
        lines && f.removed ? follow_lines(&f, script, lines, error) : MF_FAIL_MEMORY(error);
    free(lines);
    json_decref(f.removed);
    return status;
}
