/* Makes new items, each with the least that it needs to be valid and to be seen. */
#include "app/workbench/model/scene_items.h"

#include "app/workbench/model/dependent_keys.h"
#include "app/workbench/model/grammar.h"
#include "app/workbench/model/scene_json.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *list;
    const char *key; /* of its figure, or NULL */
    figure_shape shape;
    bool is_named;
} kinds[ITEM_KIND_COUNT] = {
    [ITEM_GROUP] = {"group", "groups", NULL, FIGURE_NONE, true},
    [ITEM_SQUAD] = {"squad", "squads", NULL, FIGURE_NONE, true},
    [ITEM_EMOTION] = {"emotion", "emotions", NULL, FIGURE_NONE, false},
    [ITEM_AGENT] = {"agent", "agents", "position", FIGURE_POINT, false},
    [ITEM_GOAL] = {"goal", "goal", "position", FIGURE_POINT, false},
    [ITEM_ZONE] = {"zone", "zones", "position", FIGURE_POINT, false},
    [ITEM_WALL] = {"wall", "obstacles", "wall", FIGURE_PATH, false},
    [ITEM_POST] = {"post", "obstacles", "circle", FIGURE_POINT, false},
    [ITEM_BOX] = {"box", "obstacles", "rectangle", FIGURE_BOX, false},
    [ITEM_POLYGON] = {"polygon", "obstacles", "polygon", FIGURE_LOOP, false},
    [ITEM_AREA] = {"area", "areas", "rectangle", FIGURE_BOX, false},
    [ITEM_SOURCE] = {"source", "sources", "area", FIGURE_BOX, true},
    [ITEM_EXIT] = {"exit", "exits", "rectangle", FIGURE_BOX, true},
    [ITEM_LINE] = {"line", "lines", "points", FIGURE_PATH, true},
    [ITEM_BLAST] = {"blast", "script", "position", FIGURE_POINT, false},
};

/* The colors of new groups when they are calm, which differ from those of the emotions. */
static const char *const group_colors[] = {"#ffb060", "#c080ff", "#7fe8e0", "#fade8c", "#ff90d0"};

const char *item_kind_name(item_kind kind)
{
    return kinds[kind].name;
}

figure_shape item_kind_shape(item_kind kind)
{
    return kinds[kind].shape;
}

json_pointer item_free_name(const json_t *root, const char *list, const char *wanted)
{
    json_t *names = grammar_names(root, list);
    json_t *taken = json_object();
    for (size_t i = 0; i < json_array_size(names); i++)
        json_object_set_new(taken, json_string_value(json_array_get(names, i)), json_true());
    int stem = (int)strlen(wanted);
    while (stem > 0 && strchr("0123456789", wanted[stem - 1]))
        stem--;
    json_pointer name;
    (void)snprintf(name.text, sizeof name.text, "%s", wanted);
    for (unsigned number = 2; json_object_get(taken, name.text); number++)
        (void)snprintf(name.text, sizeof name.text, "%.*s%u", stem, wanted, number);
    json_decref(taken);
    json_decref(names);
    return name;
}

static json_pointer append(edit *e, const json_pointer *list, json_t *item)
{
    json_pointer owner = pointer_parent(list);
    json_t *items = json_list_in(pointer_get(e->root, &owner), pointer_last_step(list).text);
    json_array_append_new(items, item);
    return pointer_to_index(list, json_array_size(items) - 1);
}

static json_pointer require_group(edit *e, size_t group)
{
    json_pointer groups = pointer_to_list("groups");
    if (group >= json_array_size(pointer_get(e->root, &groups)))
        EDIT_FAIL(e, "the scene has no group yet; add one first");
    return pointer_to_index(&groups, group);
}

static json_t *name_of_group(edit *e, size_t group)
{
    require_group(e, group);
    return json_string(grammar_name_of(e->root, "groups", group).text);
}

static json_t *json_of_figure(item_kind kind, stroke s)
{
    switch (kinds[kind].shape) {
    case FIGURE_POINT:
        return json_of_point(s.from);
    case FIGURE_BOX:
        return json_of_box(s.from, s.to);
    case FIGURE_PATH:
        return json_pack("[oo]", json_of_point(s.from), json_of_point(s.to));
    default:
        return json_pack("[ooo]", json_of_point(s.from), json_of_point(s.to),
                         json_of_point((point){s.from.x, s.to.y}));
    }
}

/* A click leaves a radius to its default, unless that is far too large for the world. */
static void add_size(json_t *item, item_kind kind, stroke s, float usual)
{
    point along = point_sub(s.to, s.from);
    double length = (double)point_length(along);
    if (kind == ITEM_AGENT && length > 0)
        json_object_set_new(
            item, "heading",
            json_integer(lround(atan2((double)along.y, (double)along.x) * 180 / M_PI)));
    length = length == 0 && usual < 10
                 ? (double)usual * (kind == ITEM_POST || kind == ITEM_GOAL ? 0.5 : 3)
                 : length;
    if (kind != ITEM_AGENT && length > 0)
        json_object_set_new(item, "radius",
                            json_of_number(strtod(formatted("%.3g", length).text, NULL)));
}

/* A new group is in the units of the first, and has no agents yet. */
static void fill_group(const edit *e, json_t *item)
{
    const json_t *groups = json_object_get(e->root, "groups");
    json_object_set(item, "preset", json_object_get(json_array_get(groups, 0), "preset"));
    if (json_array_size(groups) > 0)
        json_object_set_new(
            item, "effects",
            json_pack("{s{ss}}", "nature", "color",
                      group_colors[(json_array_size(groups) - 1) % MF_COUNT_OF(group_colors)]));
}

/* Stimuli and deeds act only on dynamic scores. */
static json_pointer add_script_line(edit *e, json_t *fields)
{
    json_t *line = json_pack("{sI}", "tick", (json_int_t)mf_world_tick(e->document->sim->world));
    json_object_update_new(line, fields);
    if (json_object_get(line, "stimulus") || json_object_get(line, "deed"))
        pointer_put(e->root, &(json_pointer){"/emotion/scores"}, json_string("dynamic"));
    return append(e, &(json_pointer){"/script"}, line);
}

static json_pointer insert(edit *e, item_kind kind, json_t *item, size_t group)
{
    json_pointer at = pointer_to_list(kinds[kind].list);
    if (kind == ITEM_AGENT || kind == ITEM_GOAL) {
        at = require_group(e, group);
        at = pointer_to_key(&at, kinds[kind].list);
    }
    if (kind == ITEM_BLAST)
        return add_script_line(e, json_pack("{so}", "stimulus", item));
    if (kind == ITEM_EMOTION)
        at = pointer_to_key(&at, item_free_name(e->root, "emotions", "emotion1").text);
    if (kind == ITEM_EMOTION || kind == ITEM_GOAL) {
        edit_set(e, &at, item);
        return at;
    }
    at = append(e, &at, item);
    if (kind == ITEM_AGENT) {
        json_pointer owner = pointer_cut(&at, 2);
        edit_step_with_agents(
            e, group, agents_before_entry(pointer_get(e->root, &owner), pointer_index(&at, 3)));
    }
    return at;
}

static mf_status commit_and_select(edit *e, json_pointer at, selection *made)
{
    MF_TRY(edit_commit(e));
    selection_set(made, &at);
    return MF_OK;
}

mf_status item_add(document *d, item_kind kind, stroke s, size_t group, selection *made,
                   mf_error *error)
{
    if (kinds[kind].shape > FIGURE_POINT && s.from.x == s.to.x && s.from.y == s.to.y)
        return MF_FAIL(error, MF_ERROR_INVALID, "drag to draw the %s", kinds[kind].name);
    edit e = edit_begin(d, error);
    json_t *item = json_object();
    size_t count = json_array_size(json_object_get(e.root, kinds[kind].list));
    if (kinds[kind].is_named)
        json_object_set_new(
            item, "name",
            json_string(item_free_name(e.root, kinds[kind].list,
                                       formatted("%s%zu", kinds[kind].name, count + 1).text)
                            .text));
    if (kind == ITEM_SQUAD || kind == ITEM_SOURCE)
        json_object_set_new(item, "group", name_of_group(&e, group));
    if (kinds[kind].key)
        json_object_set_new(item, kinds[kind].key, json_of_figure(kind, s));
    if (kinds[kind].shape == FIGURE_POINT)
        add_size(item, kind, s, usual_length(d->sim));
    if (kind == ITEM_AREA)
        json_object_set_new(item, "speed", json_real(0.5));
    if (kind == ITEM_GROUP)
        fill_group(&e, item);
    return commit_and_select(&e, insert(&e, kind, item, group), made);
}

mf_status item_add_role(document *d, const mf_def_type *role, size_t group, selection *made,
                        mf_error *error)
{
    edit e = edit_begin(d, error);
    json_pointer at = require_group(&e, group);
    at = pointer_to_key(&at, role->key);
    if (!pointer_get(e.root, &at))
        edit_set(&e, &at, first_value_of(&e, &at));
    return commit_and_select(&e, at, made);
}

static json_t *first_object(const edit *e, const mf_script_field *field)
{
    const simulation *sim = e->document->sim;
    point middle = {sim->settings.size[0] / 2, sim->settings.size[1] / 2};
    if (field->owner == MF_OWNER_STIMULUS)
        return json_pack("{so so}", "position", json_of_point(middle), "radius",
                         json_of_number(3 * (double)usual_length(sim)));
    if (field->owner == MF_OWNER_DEED)
        return json_pack("{si}", "to", 0);
    json_pointer at = pointer_to_key(&(json_pointer){"/script/0"}, field->key);
    return first_value_of(e, &at);
}

static json_t *first_field(edit *e, const mf_script_field *field, size_t group)
{
    const simulation *sim = e->document->sim;
    const char *input = mf_world_input_name(sim->world, 0);
    switch (field->type) {
    case MF_SCRIPT_GROUP_NAME:
        return name_of_group(e, group);
    case MF_SCRIPT_SETTING_PATH:
        require_group(e, group);
        return json_sprintf("groups.%s.speed", sim_group(sim, (mf_group_id)group).name);
    case MF_SCRIPT_SETTING_VALUE:
        return json_of_number((double)sim_group(sim, (mf_group_id)group).speed);
    case MF_SCRIPT_SCORES:
        return json_pack("[iiii]", 0, 0, 100, 0);
    case MF_SCRIPT_OBJECT:
        return first_object(e, field);
    case MF_SCRIPT_TILE:
        return json_pack("[ii]", 0, 0);
    case MF_SCRIPT_TILE_CHARACTER:
        return json_string("#");
    case MF_SCRIPT_SWITCH:
        return NULL;
    case MF_SCRIPT_INPUTS:
        if (!input)
            EDIT_FAIL(e, "no group has inputs yet; give it some first");
        return input ? json_pack("{si}", input, 0) : NULL;
    default:
        return json_integer((json_int_t)agents_before_group(e->root, group));
    }
}

mf_status item_add_script_line(document *d, const mf_script_command *command, size_t group,
                               selection *made, mf_error *error)
{
    edit e = edit_begin(d, error);
    json_t *fields = json_object();
    for (const mf_script_field *field = command->fields; field->key; field++)
        json_object_set_new(fields, field->key, first_field(&e, field, group));
    return commit_and_select(&e, add_script_line(&e, fields), made);
}
