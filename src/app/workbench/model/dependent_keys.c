/* The rules between keys that the schema does not state. */
#include "app/workbench/model/dependent_keys.h"

#include "app/workbench/model/defaults.h"
#include "app/workbench/model/grammar.h"
#include "app/workbench/model/picking.h"
#include "app/workbench/model/references.h"
#include "app/workbench/model/scene_json.h"

#include <string.h>
#include <strings.h>

/* An object has at most one key of each row. */
static const struct {
    const char *kind, *keys[6];
} rivals[] = {
    {"group", {"position", "area"}},
    {"agent", {"position", "area"}},
    {"line", {"position", "area"}},
    {"line", {"tick", "when"}},
    {"agent", {"task", "goal"}},
    {"group", {"task", "goal"}},
    {"task", {"position", "agent", "groups", "points", "area"}},
    {"obstacle", {"circle", "rectangle", "polygon", "wall"}},
    {"area", {"circle", "rectangle", "polygon"}},
    {"map", {"rows", "file"}},
    {"condition", {"event", "line", "exit", "share"}},
};

/* The keys that each kind of task can have as its target. It needs the first, if it has none of
 * them, unless that is "". */
static const struct {
    const char *kinds, *keys[5];
} targets[] = {
    {" roam ", {""}},
    {" stand ", {"", "position", "agent", "groups"}},
    {" seek flee arrive pursue evade intercept ", {"position", "agent", "groups"}},
    {" path patrol tour ", {"points"}},
    {" attack ", {"", "agent", "groups"}},
    {" stroll ", {"", "area", "points"}},
};

static bool is_listed(const char *const *keys, const char *key)
{
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys != NULL;
}

float usual_length(const simulation *sim)
{
    return snap_grid_spacing(250 / fminf(sim->settings.size[0], sim->settings.size[1]));
}

float usual_tile_size(const simulation *sim)
{
    return snap_grid_spacing(500 / fmaxf(sim->settings.size[0], sim->settings.size[1]));
}

json_t *full_form(const char *key, json_t *value)
{
    if (strcmp(key, "refuge") != 0 || !value || json_is_object(value))
        return json_incref(value);
    if (json_is_string(value))
        return json_pack("{sb}", "exits", true);
    return json_pack("{sO}", json_is_array(json_array_get(value, 0)) ? "points" : "position",
                     value);
}

static point middle_of(const edit *e, float right, float down)
{
    const simulation *sim = e->document->sim;
    float length = usual_length(sim);
    return (point){floorf(sim->settings.size[0] / 2 / length + right) * length,
                   floorf(sim->settings.size[1] / 2 / length + down) * length};
}

json_t *first_value_of(const edit *e, const json_pointer *at)
{
    const json_t *rule = grammar_at(at);
    if (grammar_is_kind(rule, "task"))
        return json_pack("{ss}", "kind", "stand");
    if (grammar_is_kind(rule, "condition"))
        return json_pack("{ss}", "event", "excited");
    if (grammar_is_kind(rule, "refuge"))
        return json_array_size(json_object_get(e->root, "exits")) > 0
                   ? json_pack("{sb}", "exits", true)
                   : json_pack("{so}", "position", json_of_point(middle_of(e, 0, 0)));
    if (!grammar_is_kind(rule, "map"))
        return json_object();

    const float *size = e->document->sim->settings.size;
    float tile = usual_tile_size(e->document->sim);
    char row[64] = "";
    memset(row, '.', (size_t)clamp(size[0] / tile, 1, sizeof row - 1));
    json_t *rows = json_array();
    for (int i = 0; i < (int)fmaxf(size[1] / tile, 1); i++)
        json_array_append_new(rows, json_string(row));
    return json_pack("{so so}", "tile_size", json_of_number((double)tile), "rows", rows);
}

/* Returns the key that it has added, or "". */
static const char *fit_targets_to_kind(const edit *e, json_t *task)
{
    static const char *const all[] = {"position", "agent", "groups", "points", "area", NULL};
    fixed_string kind =
        formatted(" %s ", *grammar_text(task, "kind") ? grammar_text(task, "kind") : "roam");
    size_t row = 0;
    while (row < MF_COUNT_OF(targets) && !strstr(targets[row].kinds, kind.text))
        row++;
    if (row == MF_COUNT_OF(targets))
        return "";
    const char *needed = targets[row].keys[0];
    for (const char *const *key = all; *key; key++) {
        if (!is_listed(targets[row].keys, *key))
            json_object_del(task, *key);
        needed = json_object_get(task, *key) ? "" : needed;
    }
    if (strcmp(needed, "position") == 0)
        json_object_set_new(task, needed, json_of_point(middle_of(e, 0, 0)));
    else if (*needed)
        json_object_set_new(task, needed,
                            json_pack("[oo]", json_of_point(middle_of(e, -4, 0)),
                                      json_of_point(middle_of(e, 4, 0))));
    return needed;
}

static void remove_rivals(json_t *object, const json_t *rule, const char *key)
{
    for (size_t i = 0; i < MF_COUNT_OF(rivals); i++)
        if (grammar_is_kind(rule, rivals[i].kind) && is_listed(rivals[i].keys, key))
            for (const char *const *rival = rivals[i].keys; *rival; rival++)
                if (strcmp(*rival, key) != 0)
                    json_object_del(object, *rival);
}

/* Returns the key that the user should draw, or "". */
static const char *complete(const edit *e, json_t *object, const json_t *rule, const char *key)
{
    if (grammar_is_kind(rule, "task") && strcmp(key, "kind") == 0)
        return fit_targets_to_kind(e, object);
    if (json_is_object(json_object_get(object, "colony")) && strcmp(key, "colony") == 0 &&
        !json_is_object(json_object_get(object, "guard")))
        json_object_set_new(object, "guard", json_object());
    if (grammar_is_kind(rule, "formation") && strcmp(key, "shape") == 0) {
        float length = usual_length(e->document->sim);
        if (strcasecmp(grammar_text(object, key), "slots") != 0)
            json_object_del(object, "points");
        else if (!json_object_get(object, "points"))
            json_object_set_new(object, "points",
                                json_pack("[oo]", json_of_point((point){-length, -length}),
                                          json_of_point((point){-length, length})));
    }
    if (grammar_is_kind(rule, "line") && strcmp(key, "set") == 0) {
        json_t *now = running_value(e->document, grammar_text(object, key));
        json_object_set_new(object, "to",
                            json_is_boolean(now) ? json_boolean(json_is_false(now)) : now);
    }
    if (grammar_is_kind(rule, "line") && !json_object_get(object, "when")) {
        json_object_del(object, "repeat");
        if (!json_object_get(object, "tick"))
            json_object_set_new(object, "tick", json_integer(0));
    }
    if (grammar_is_kind(rule, "condition") && json_object_get(object, "share") &&
        !json_object_get(object, "emotion"))
        json_object_set_new(object, "emotion", json_string("fear"));
    return "";
}

/* A section such as "view" goes when its last key does. An empty role still is a role. */
static void remove_empty_sections(json_t *root, json_pointer at)
{
    for (; *at.text; at = pointer_parent(&at)) {
        const json_t *object = pointer_get(root, &at);
        const json_t *rule = grammar_at(&at);
        if (!json_is_object(object) || json_object_size(object) > 0 ||
            (*grammar_text(rule, "x-kind") && !grammar_is_kind(rule, "effect") &&
             !grammar_is_kind(rule, "effects")))
            return;
        pointer_put(root, &at, NULL);
    }
}

static void rename_item(edit *e, const json_pointer *at, json_t *name)
{
    json_pointer list = pointer_step(at, 0);
    json_pointer old = grammar_name_of(e->root, list.text, pointer_index(at, 1));
    pointer_put(e->root, at, name);
    references_rename(e, list.text, old.text,
                      grammar_name_of(e->root, list.text, pointer_index(at, 1)).text);
}

json_pointer edit_set(edit *e, const json_pointer *at, json_t *value)
{
    json_pointer key = pointer_last_step(at);
    json_pointer holder = pointer_parent(at);
    json_pointer holder_key = pointer_last_step(&holder);
    if (strcmp(key.text, "name") == 0 && pointer_depth(at) == 3) {
        rename_item(e, at, value);
        return (json_pointer){""};
    }
    json_t *object = pointer_get(e->root, &holder);
    if (object && !json_is_object(object) && strcmp(holder_key.text, "refuge") == 0)
        pointer_put(e->root, &holder, full_form(holder_key.text, object));
    for (size_t depth = 0; value && depth < pointer_depth(at); depth++) {
        json_pointer outer = pointer_cut(at, depth);
        remove_rivals(pointer_get(e->root, &outer), grammar_at(&outer),
                      pointer_step(at, depth).text);
    }
    /* A world takes its size from its map, unless it has one. */
    if (strcmp(at->text, "/map") == 0)
        pointer_put(e->root, &(json_pointer){"/world/size"},
                    json_of_point(point_of(e->document->sim->settings.size)));
    pointer_put(e->root, at, value);
    const char *needed = complete(e, pointer_get(e->root, &holder), grammar_at(&holder), key.text);
    remove_empty_sections(e->root, holder);
    if (pointer_step_is(at, 0, "groups") && strcmp(key.text, "count") == 0) {
        json_pointer group = pointer_cut(at, 2);
        json_t *json = pointer_get(e->root, &group);
        size_t index = pointer_step_is(at, 2, "agents")
                           ? agents_before_entry(json, pointer_index(at, 3))
                           : EDIT_AT_END;
        edit_step_with_agents(e, pointer_index(at, 1), index);
    }
    return *needed ? pointer_to_key(&holder, needed) : (json_pointer){""};
}

void edit_set_file(edit *e, const json_pointer *at, const char *path)
{
    json_t *name = json_string(document_name_for_file(e->document, path).text);
    if (name)
        edit_set(e, at, name);
    else
        EDIT_FAIL(e, "a scene can only name a file whose path is UTF-8");
}
