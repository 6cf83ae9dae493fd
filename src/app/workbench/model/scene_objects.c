/* Edits the scene's JSON to place, move and erase zones, obstacles, goals and agents. */
#include "app/workbench/model/scene_objects.h"

#include "app/workbench/model/scene_json.h"

#include <string.h>

#define MIN_STROKE_POINTS 6.0F
#define MAX_LISTED_AGENTS 2000

/* Adding or removing an agent moves every later id by 1 or -1. */
typedef struct id_shift {
    int by;
    mf_group_id group;
    size_t index; /* the agent's index within its group */
} id_shift;

typedef struct edit {
    const simulation *sim;
    json_t *root;
    double steps; /* numbers are rounded to this many steps in a world unit */
    json_t *list; /* the list that holds the object being edited, and its index there */
    size_t index;
    id_shift shift;
} edit;

static json_t *number(const edit *e, double value)
{
    return json_real(round(value * e->steps) / e->steps + 0);
}

static json_t *pair(const edit *e, point at)
{
    return json_pack("[oo]", number(e, (double)at.x), number(e, (double)at.y));
}

/* A wall's end that snaps to a corner keeps more digits, so that rounding opens no gap. */
static json_t *end_of_wall(const edit *e, point at, float zoom)
{
    point snapped = snap_to_corner(e->sim, at, zoom);
    return pair(snapped.x == at.x && snapped.y == at.y ? e : &(edit){.steps = 1e4}, snapped);
}

static point clamp_to_world(const edit *e, point at)
{
    const float *size = e->sim->settings.size;
    return (point){clamp(at.x, 0, floorf(size[0])), clamp(at.y, 0, floorf(size[1]))};
}

static json_t *list_in(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, json_array());
    return json_object_get(parent, key);
}

static json_t *group_of(const json_t *root, mf_group_id group)
{
    return json_array_get(json_object_get(root, "groups"), group);
}

static size_t spawn_count_of(const json_t *group)
{
    return (size_t)json_number_value(json_object_get(group, "count"));
}

static size_t first_id_of(const json_t *root, mf_group_id group)
{
    size_t id = 0;
    for (mf_group_id g = 0; g < group; g++)
        id += json_array_size(json_object_get(group_of(root, g), "agents")) +
              spawn_count_of(group_of(root, g));
    return id;
}

/* Adds `by` to each agent id from `first` on, in the value at a key. Returns false if the scene
 * refers to an agent that is being removed. */
/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static bool renumber(json_t *json, const char *parent, const char *key, size_t first, int by)
{
    if (json_is_number(json) && json_number_value(json) >= (double)first &&
        (mf_scene_key_holds_agent_id(key) ||
         mf_scene_key_holds_agent_id(formatted("%s.%s", parent, key).text))) {
        double id = json_number_value(json);
        (void)(json_is_integer(json) ? json_integer_set(json, (json_int_t)id + by)
                                     : json_real_set(json, id + by));
        return by > 0 || id != (double)first;
    }
    bool is_free = true;
    for (size_t i = 0; i < json_array_size(json); i++)
        is_free = renumber(json_array_get(json, i), parent, key, first, by) && is_free;

    static const char *const by_name[] = {"attitudes", "inputs",
                                          "values"}; /* their keys are the user's */
    for (size_t i = 0; i < MF_COUNT_OF(by_name); i++)
        if (strcmp(key, by_name[i]) == 0)
            return is_free;
    const char *inner = NULL;
    json_t *value = NULL;
    json_object_foreach (json, inner, value)
        is_free = renumber(value, key, inner, first, by) && is_free;
    return is_free;
}

/* An agent from a group's "count" has no entry to edit, so this first gives each such agent of the
 * group an entry with its present position. */
static mf_status find_agent(edit *e, scene_object o, mf_error *error)
{
    json_t *group = group_of(e->root, o.group);
    size_t first = first_id_of(e->root, o.group);
    size_t placed = json_array_size(json_object_get(group, "agents"));
    size_t spawned = spawn_count_of(group);
    e->index = o.id - first;
    if (o.id < first || e->index >= placed + spawned)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "the script spawns this agent; change it in the file");
    if (e->index >= placed && spawned > MAX_LISTED_AGENTS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "this is one of %zu scattered agents; up to %d can be placed one by one",
                       spawned, MAX_LISTED_AGENTS);
    e->list = list_in(group, "agents");
    if (e->index < placed)
        return MF_OK;
    for (size_t i = placed; i < placed + spawned; i++) {
        mf_agent_state state = {0};
        mf_agent_get(e->sim->world, (mf_agent_id)(first + i), &state, sizeof state, NULL);
        json_t *position = pair(&(edit){.steps = 100}, point_of(state.position));
        json_array_append_new(e->list, json_pack("{so}", "position", position));
    }
    json_object_del(group, "count");
    return MF_OK;
}

/* Finds the JSON object for `o`. For a goal, that is the group or the agent that has the "goal". */
static mf_status find_holder(edit *e, scene_object o, mf_error *error)
{
    if (o.kind == OBJECT_AGENT || (o.kind == OBJECT_GOAL && o.id != MF_NO_AGENT))
        return find_agent(e, o, error);
    e->index = o.kind == OBJECT_GOAL ? o.group : o.id;
    static const char *const lists[] = {
        [OBJECT_ZONE] = "zones", [OBJECT_WALL] = "obstacles", [OBJECT_GOAL] = "groups"};
    e->list = json_object_get(e->root, lists[o.kind]);
    if (!json_array_get(e->list, e->index) && o.kind == OBJECT_WALL &&
        json_object_get(e->root, "map"))
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "this is part of the map; change it in the map's file");
    if (!json_array_get(e->list, e->index))
        return MF_FAIL(error, MF_ERROR_NOT_FOUND,
                       "this is not in the scene; R restarts without it");
    return MF_OK;
}

static edit begin_edit(const document *d, float zoom)
{
    return (edit){d->sim, json_deep_copy(d->root),
                  .steps = pow(10, fmax(ceil(log10((double)zoom) - 0.3), 0))};
}

static mf_status apply_id_shift(const edit *e, json_t *root, mf_error *error)
{
    size_t id = first_id_of(root, e->shift.group) + e->shift.index;
    if (e->shift.by == 0 || renumber(root, "", "", id, e->shift.by))
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "the script, a squad or a task names agent %zu; change that in the file first",
                   id);
}

/* With --agents, an agent has one id in the run and another in the file, so each is renumbered. */
static mf_status commit_edit(document *d, const edit *e, mf_status status, mf_error *error)
{
    json_t *own = status == MF_OK ? document_with_edit(d, e->root) : NULL;
    if (status == MF_OK)
        status = own ? apply_id_shift(e, e->root, error) : MF_FAIL_MEMORY(error);
    if (status == MF_OK)
        status = apply_id_shift(e, own, error);
    scene_pair next = {0};
    if (status == MF_OK)
        status = scene_from_json(own, d->own, &next.own, error);
    if (status == MF_OK)
        status = d->has_overrides ? scene_from_json(e->root, d->own, &next.running, error)
                                  : mf_scene_copy(next.own, &next.running, error);
    json_decref(own);
    json_decref(e->root);
    return document_change(d, next, NULL, status, error);
}

static void place_agent(edit *e, mf_group_id group, stroke s, bool is_drawn)
{
    json_t *list = list_in(group_of(e->root, group), "agents");
    json_t *agent = json_pack("{so}", "position", pair(e, clamp_to_world(e, s.from)));
    double degrees = atan2((double)(s.to.y - s.from.y), (double)(s.to.x - s.from.x)) * 180 / M_PI;
    if (is_drawn)
        json_object_set_new(agent, "heading", json_integer(lround(degrees)));
    e->shift = (id_shift){1, group, json_array_size(list)};
    json_array_append_new(list, agent);
}

static json_t *circle(const edit *e, const char *key, point center, float radius)
{
    json_t *json = json_pack("{so}", key, pair(e, center));
    if (radius > 0)
        json_object_set_new(json, "radius", number(e, (double)radius));
    return json;
}

mf_status scene_object_place(document *d, object_kind kind, mf_group_id group, stroke s,
                             mf_error *error)
{
    point size = {fabsf(s.to.x - s.from.x), fabsf(s.to.y - s.from.y)};
    float length = point_length(size) * s.zoom < MIN_STROKE_POINTS ? 0 : point_length(size);
    if (length == 0 && (kind == OBJECT_WALL || kind == OBJECT_BOX))
        return MF_FAIL(error, MF_ERROR_INVALID, "drag to draw a %s",
                       kind == OBJECT_WALL ? "wall" : "box");
    if ((kind == OBJECT_GOAL || kind == OBJECT_AGENT) &&
        group >= mf_world_group_count(d->sim->world))
        return MF_FAIL(error, MF_ERROR_NOT_FOUND, "the scene has no group");
    edit e = begin_edit(d, s.zoom);
    json_t *obstacle = NULL;
    if (kind == OBJECT_ZONE)
        json_array_append_new(list_in(e.root, "zones"), circle(&e, "position", s.from, length));
    else if (kind == OBJECT_GOAL)
        json_object_set_new(group_of(e.root, group), "goal",
                            circle(&e, "position", clamp_to_world(&e, s.from), length));
    else if (kind == OBJECT_AGENT)
        place_agent(&e, group, s, length > 0);
    else if (kind == OBJECT_POST)
        obstacle = circle(&e, "circle", s.from, length);
    else if (kind == OBJECT_WALL)
        obstacle = json_pack("{s[oo]}", "wall", end_of_wall(&e, s.from, s.zoom),
                             end_of_wall(&e, s.to, s.zoom));
    else
        obstacle = json_pack("{s[oooo]}", "rectangle", number(&e, (double)fminf(s.from.x, s.to.x)),
                             number(&e, (double)fminf(s.from.y, s.to.y)),
                             number(&e, (double)size.x), number(&e, (double)size.y));
    if (obstacle)
        json_array_append_new(list_in(e.root, "obstacles"), obstacle);
    return commit_edit(d, &e, MF_OK, error);
}

static void shift_point(json_t *point_json, const double by[2])
{
    for (size_t axis = 0; point_json && axis < 2; axis++)
        json_array_set_new(point_json, axis,
                           number(&(edit){.steps = 1e6},
                                  json_number_value(json_array_get(point_json, axis)) + by[axis]));
}

static void shift_obstacle(const edit *e, json_t *obstacle, point delta)
{
    const double by[] = {round((double)delta.x * e->steps) / e->steps,
                         round((double)delta.y * e->steps) / e->steps};
    shift_point(json_object_get(obstacle, "circle"), by);
    shift_point(json_object_get(obstacle, "rectangle"), by);
    json_t *line =
        json_object_get(obstacle, json_object_get(obstacle, "wall") ? "wall" : "polygon");
    for (size_t i = 0; i < json_array_size(line); i++)
        shift_point(json_array_get(line, i), by);
    const json_t *holes = json_object_get(obstacle, "holes");
    for (size_t h = 0; h < json_array_size(holes); h++)
        for (size_t i = 0; i < json_array_size(json_array_get(holes, h)); i++)
            shift_point(json_array_get(json_array_get(holes, h), i), by);
}

mf_status scene_object_move(document *d, scene_object o, stroke s, mf_error *error)
{
    point delta = point_sub(s.to, s.from);
    if (o.kind == OBJECT_NONE || point_length(delta) * s.zoom < 1)
        return MF_OK;
    edit e = begin_edit(d, s.zoom);
    mf_status status = find_holder(&e, o, error);
    json_t *holder = json_array_get(e.list, e.index);
    holder = o.kind == OBJECT_GOAL ? json_object_get(holder, "goal") : holder;
    point target = clamp_to_world(&e, point_mul_add(o.center, delta, 1));
    if (o.kind == OBJECT_WALL)
        shift_obstacle(&e, holder, delta);
    else
        json_object_set_new(holder, "position", pair(&e, target));
    return commit_edit(d, &e, status, error);
}

mf_status scene_object_erase(document *d, scene_object o, mf_error *error)
{
    if (o.kind == OBJECT_NONE)
        return MF_OK;
    edit e = begin_edit(d, 1);
    mf_status status = find_holder(&e, o, error);
    if (o.kind == OBJECT_GOAL)
        json_object_del(json_array_get(e.list, e.index), "goal");
    else
        json_array_remove(e.list, e.index);
    if (o.kind == OBJECT_AGENT)
        e.shift = (id_shift){-1, o.group, e.index};
    return commit_edit(d, &e, status, error);
}
