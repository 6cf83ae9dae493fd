/* A scene's script. Lines are followed in the order that they will run, so that one which would
 * remove an agent who is not there is refused before the run starts. */
#include "scene/document.h"
#include "scene/keys.h"

#include <inttypes.h>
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
    uint32_t events; /* of the lines at tick 0 */
} follower;

/* Lines at tick 0 run before the caller can make room for their events. */
static mf_status expect_events(follower *f, uint64_t tick, uint32_t events, mf_error *error)
{
    if (tick > 0)
        return MF_OK;
    f->events += events;
    return mf_world_reserve_events(f->world, f->events, error);
}

static mf_status follow_remove(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    static const char *const keys[] = {"tick", "remove", NULL};
    uint64_t id = 0;
    MF_TRY(mf_read_keys(json, &(mf_schema){.others = keys}, error));
    MF_TRY(mf_read_whole(json, "remove", MF_NO_AGENT - 1, &id, error));
    char key[24];
    (void)snprintf(key, sizeof key, "%" PRIu64, id);
    if (id >= f->spawned)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "remove is %s, but by tick %" PRIu64 " only %" PRIu64
                       " are numbered, from 0",
                       key, tick, f->spawned);
    if (json_object_get(f->removed, key))
        return MF_FAIL(error, MF_ERROR_INVALID, "remove is %s, an agent that is removed already",
                       key);
    if (json_object_set_new(f->removed, key, json_true()) != 0)
        return MF_FAIL_MEMORY(error);
    f->alive--;
    if (!f->schedules)
        return MF_OK;
    MF_TRY(expect_events(f, tick, 1, error));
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
    MF_TRY(mf_read_keys(json, &(mf_schema){{[MF_OWNER_SPAWN] = &def}, keys}, error));
    f->spawned += (uint64_t)def.count;
    f->alive += (uint64_t)def.count;
    if (f->alive > MF_MAX_AGENTS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "spawn brings the scene to %" PRIu64 " agents; the limit is %d", f->alive,
                       MF_MAX_AGENTS);
    if (f->schedules) {
        MF_TRY(expect_events(f, tick, (uint32_t)def.count, error));
        return mf_schedule_spawn(f->world, tick, &def, error);
    }
    def.count = 0; /* the world checks the rest, and nothing changes */
    return mf_agent_spawn(f->world, &def, NULL, error);
}

/* Whether a path ends in a key that a scene has and a running world does not. */
static bool is_for_the_start(const char *path)
{
    const char *key = strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
    bool found =
        strcmp(key, "predictor") == 0 || strcmp(key, "seed") == 0 || strcmp(key, "name") == 0;
    const mf_setting *setting = NULL;
    for (uint32_t i = 0;
         strncmp(path, "groups.", strlen("groups.")) == 0 && (setting = mf_setting_at(i)); i++)
        found = found || (setting->owner == MF_OWNER_SPAWN && strcmp(key, setting->key) == 0 &&
                          !strstr(path, ".goal."));
    return found;
}

static mf_status follow_set(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    static const char *const keys[] = {"tick", "set", "to", NULL};
    const char *path = NULL;
    MF_TRY(mf_read_keys(json, &(mf_schema){.others = keys}, error));
    MF_TRY(mf_read_string(json, "set", &path, error));
    if (is_for_the_start(path))
        return MF_FAIL(error, MF_ERROR_INVALID, "set: %.160s cannot change during a run", path);
    const mf_setting *setting = NULL;
    double values[MF_MAX_SETTING_VALUES];
    mf_status status = mf_world_find_setting(f->world, path, &setting, error);
    if (status == MF_OK) {
        MF_TRY(mf_read_values(json_object_get(json, "to"), setting, "to", values, error));
        if (f->schedules)
            status = mf_schedule_setting(f->world, tick, path, values, setting->count, error);
    }
    if (status != MF_OK)
        mf_error_prefix(error, "set: ");
    return status;
}

static mf_status follow_line(follower *f, uint64_t tick, json_t *json, mf_error *error)
{
    bool removes = json_object_get(json, "remove");
    bool spawns = json_object_get(json, "spawn");
    bool sets = json_object_get(json, "set");
    if (removes + spawns + sets == 1 && json_object_get(json, "tick")) {
        if (removes)
            return follow_remove(f, tick, json, error);
        return spawns ? follow_spawn(f, tick, json, error) : follow_set(f, tick, json, error);
    }

    /* A misspelled key is the likelier fault, and has the better message. */
    static const char *const keys[] = {"tick", "remove", "spawn", "set", "to", NULL};
    mf_spawn_def unused;
    mf_spawn_def_init(&unused, sizeof unused);
    MF_TRY(mf_read_keys(json, &(mf_schema){{[MF_OWNER_SPAWN] = &unused}, keys}, error));
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "tick and exactly one of spawn, remove and set are needed; the line is %s",
                   mf_quote_json(json).text);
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
    follower f = {world, spawns, schedules, agents, agents, json_object(), 0};
    line *lines = calloc(json_array_size(script) + 1, sizeof *lines);
    mf_status status =
        lines && f.removed ? follow_lines(&f, script, lines, error) : MF_FAIL_MEMORY(error);
    free(lines);
    json_decref(f.removed);
    return status;
}
