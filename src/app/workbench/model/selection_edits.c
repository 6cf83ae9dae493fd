/* Moves, deletes, copies and pastes the selected items. */
#include "app/workbench/model/dependent_keys.h"
#include "app/workbench/model/grammar.h"
#include "app/workbench/model/references.h"
#include "app/workbench/model/scene_items.h"
#include "app/workbench/model/scene_json.h"

#include <stdlib.h>
#include <string.h>

#define MAX_LISTED_AGENTS 2000U

typedef struct drag {
    const selection *selection;
    const pick *grabbed;
    point to, by;
    point low, high; /* the bounds of the selection */
} drag;

static void extend_bounds(const figure *f, void *context)
{
    drag *g = context;
    box b = figure_bounds(f);
    if (!selection_has(g->selection, &f->item))
        return;
    g->low = (point){fminf(g->low.x, b.x), fminf(g->low.y, b.y)};
    g->high = (point){fmaxf(g->high.x, b.x + b.width), fmaxf(g->high.y, b.y + b.height)};
}

static drag measure(const document *d, json_t *root, const selection *s)
{
    drag g = {s, .low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    figures_visit(d, root, extend_bounds, &g);
    return g;
}

static void shift_if_selected(const figure *f, void *context)
{
    const drag *g = context;
    if (selection_has(g->selection, &f->item))
        figure_shift(f, g->by);
}

/* What lies inside the world stays inside it. */
static void shift(const document *d, json_t *root, drag g, point by)
{
    const float *size = d->sim->settings.size;
    g.by = (point){clamp(by.x, fminf(-g.low.x, 0), fmaxf(size[0] - g.high.x, 0)),
                   clamp(by.y, fminf(-g.low.y, 0), fmaxf(size[1] - g.high.y, 0))};
    figures_visit(d, root, shift_if_selected, &g);
}

static void move_if_grabbed(const figure *f, void *context)
{
    const drag *g = context;
    if (f->number == g->grabbed->figure)
        figure_move_grip(f, g->grabbed->grip, g->to);
}

void items_drag(const document *d, json_t *root, const selection *s, const pick *grabbed, point to)
{
    if (grabbed->grip != NO_GRIP)
        figures_visit(d, root, move_if_grabbed, &(drag){s, grabbed, .to = to});
    else
        shift(d, root, measure(d, root, s), point_sub(to, grabbed->anchor));
}

mf_status items_move(document *d, const selection *s, const pick *grabbed, point to,
                     mf_error *error)
{
    edit e = edit_begin(d, error);
    items_drag(d, e.root, s, grabbed, to);
    return edit_commit(&e);
}

/* Returns the entry of the picked agent. */
static json_pointer list_scattered_agents(edit *e, const pick *grabbed)
{
    json_t *group = pointer_get(e->root, &grabbed->item);
    size_t end = agents_before_group(e->root, pointer_index(&grabbed->item, 1) + 1);
    size_t count = (size_t)json_number_value(json_object_get(group, "count"));
    if (count > MAX_LISTED_AGENTS)
        EDIT_FAIL(e, "this is one of %zu scattered agents; up to %u can be placed one by one",
                  count, MAX_LISTED_AGENTS);
    json_t *entries = json_list_in(group, "agents");
    size_t entry = json_array_size(entries) + count - (end - grabbed->scattered);
    for (size_t id = end - count; id < end && e->status == MF_OK; id++) {
        mf_agent_state state = {0};
        mf_agent_get(e->document->sim->world, (mf_agent_id)id, &state, sizeof state, NULL);
        point at = snap_to_grid(point_of(state.position), 100, false);
        json_array_append_new(entries, json_pack("{so}", "position", json_of_point(at)));
    }
    json_object_del(group, "count");
    edit_step_with_agents(e, pointer_index(&grabbed->item, 1), EDIT_AT_END);
    json_pointer list = pointer_to_key(&grabbed->item, "agents");
    return pointer_to_index(&list, entry);
}

mf_status scattered_agent_move(document *d, const pick *grabbed, point to, selection *made,
                               mf_error *error)
{
    edit e = edit_begin(d, error);
    json_pointer entry = list_scattered_agents(&e, grabbed);
    json_object_set_new(pointer_get(e.root, &entry), "position", json_of_point(to));
    MF_TRY(edit_commit(&e));
    selection_set(made, &entry);
    return MF_OK;
}

/* A default name comes from an item's place in its list, so the later ones would change. */
static void keep_later_names(edit *e, const char *list, size_t index)
{
    json_t *items = json_object_get(e->root, list);
    bool has_default_names =
        strcmp(list, "obstacles") != 0 && strcmp(list, "areas") != 0 && strcmp(list, "script") != 0;
    for (size_t i = index + 1; has_default_names && i < json_array_size(items); i++) {
        json_pointer name = grammar_name_of(e->root, list, i);
        if (!json_object_get(json_array_get(items, i), "name") &&
            references_exist(e->root, list, name.text))
            json_object_set_new(json_array_get(items, i), "name", json_string(name.text));
    }
}

static void delete_item(edit *e, const json_pointer *at)
{
    json_pointer list = pointer_step(at, 0);
    json_pointer parent = pointer_parent(at);
    json_pointer owner = pointer_cut(at, 2);
    json_t *items = pointer_get(e->root, &parent);
    size_t index = pointer_index(at, 1);
    bool is_agent = pointer_depth(at) == 4 && pointer_step_is(at, 2, "agents");
    size_t first =
        is_agent ? agents_before_entry(pointer_get(e->root, &owner), pointer_index(at, 3)) : 0;
    json_pointer name =
        json_is_array(items) ? grammar_name_of(e->root, list.text, index) : pointer_last_step(at);
    if (pointer_depth(at) == 2 && json_is_array(items))
        keep_later_names(e, list.text, index);
    edit_step(e);
    if (json_is_array(items))
        pointer_put(e->root, at, NULL);
    else
        edit_set(e, at, NULL);
    if (strcmp(list.text, "groups") == 0)
        edit_step_with_agents(e, pointer_index(at, 1), first);
    edit_step(e);
    if (pointer_depth(at) == 2)
        references_drop(e, list.text, name.text);
    items = pointer_get(e->root, &parent);
    if (json_is_array(items) && json_array_size(items) == 0 && strcmp(parent.text, "/groups") != 0)
        pointer_put(e->root, &parent, NULL);
}

/* Later items go first, so that the indexes of the others hold. Groups go last, because the other
 * items may name them. */
static int deletion_order(const void *first, const void *second)
{
    const json_pointer *a = first;
    const json_pointer *b = second;
    int order = pointer_step_is(a, 0, "groups") - pointer_step_is(b, 0, "groups");
    order = order ? order : pointer_step_is(b, 0, "script") - pointer_step_is(a, 0, "script");
    for (size_t i = 0; order == 0 && (i < pointer_depth(a) || i < pointer_depth(b)); i++) {
        order = (pointer_index(a, i) < pointer_index(b, i)) -
                (pointer_index(a, i) > pointer_index(b, i));
        order = order ? order : strcmp(pointer_step(b, i).text, pointer_step(a, i).text);
    }
    return order;
}

mf_status items_delete(document *d, selection *s, mf_error *error)
{
    edit e = edit_begin(d, error);
    qsort(s->at, s->count, sizeof *s->at, deletion_order);
    for (size_t i = 0; i < s->count && e.status == MF_OK; i++)
        delete_item(&e, &s->at[i]);
    MF_TRY(edit_commit(&e));
    s->count = 0;
    return MF_OK;
}

mf_status scattered_agent_delete(document *d, const pick *grabbed, mf_error *error)
{
    edit e = edit_begin(d, error);
    json_pointer entry = list_scattered_agents(&e, grabbed);
    delete_item(&e, &entry);
    return edit_commit(&e);
}

static void remove_if_grabbed(const figure *f, void *context)
{
    const pick *grabbed = ((const drag *)context)->grabbed;
    if (f->number == grabbed->figure && f->shape >= FIGURE_PATH && json_array_size(f->value) > 1)
        json_array_remove(f->value, grabbed->corner);
}

mf_status item_delete_corner(document *d, const pick *grabbed, mf_error *error)
{
    edit e = edit_begin(d, error);
    figures_visit(d, e.root, remove_if_grabbed, &(drag){.grabbed = grabbed});
    return edit_commit(&e);
}

json_t *items_copy(const document *d, const selection *s)
{
    json_t *copies = json_array();
    for (size_t i = 0; i < s->count; i++) {
        bool is_part_of_another = false;
        for (size_t j = 0; j < s->count; j++)
            is_part_of_another |= j != i && pointer_is_within(&s->at[i], &s->at[j]);
        if (!is_part_of_another)
            json_array_append_new(
                copies,
                json_pack("[so]", s->at[i].text, json_deep_copy(pointer_get(d->root, &s->at[i]))));
    }
    return copies;
}

/* Takes the reference to `item`, which was at `at`, and returns where it is now. */
static json_pointer paste_item(edit *e, json_pointer at, json_t *item, size_t group)
{
    json_pointer list = pointer_step(&at, 0);
    if (strcmp(list.text, "groups") == 0 && pointer_depth(&at) > 2) {
        json_pointer inside = at;
        (void)snprintf(at.text, sizeof at.text, "/groups/%zu%.600s", group,
                       inside.text + strlen(pointer_cut(&inside, 2).text));
    }
    json_pointer parent = pointer_parent(&at);
    json_pointer owner = pointer_parent(&parent);
    if (strcmp(list.text, "emotions") == 0)
        at = pointer_to_key(&parent,
                            item_free_name(e->root, list.text, pointer_last_step(&at).text).text);
    if (!grammar_allows(grammar_at(&parent), "array")) {
        edit_set(e, &at, item);
        return at;
    }
    if (*grammar_text(item, "name"))
        json_object_set_new(
            item, "name",
            json_string(item_free_name(e->root, list.text, grammar_text(item, "name")).text));
    if (strcmp(list.text, "squads") == 0)
        json_object_del(item, "agents"); /* an agent is in one squad at most */
    json_t *items = json_list_in(pointer_get(e->root, &owner), pointer_last_step(&parent).text);
    size_t index = json_array_size(items);
    size_t first = *owner.text ? agents_before_entry(pointer_get(e->root, &owner), index) : 0;
    json_array_append_new(items, item);
    if (strcmp(list.text, "groups") == 0)
        edit_step_with_agents(e, *owner.text ? group : index, first);
    return pointer_to_index(&parent, index);
}

mf_status items_paste(document *d, const json_t *copies, const point *at, size_t group,
                      selection *made, mf_error *error)
{
    edit e = edit_begin(d, error);
    made->count = 0;
    for (size_t i = 0; i < json_array_size(copies) && e.status == MF_OK; i++) {
        const json_t *copy = json_array_get(copies, i);
        json_pointer from;
        (void)snprintf(from.text, sizeof from.text, "%s",
                       json_string_value(json_array_get(copy, 0)));
        json_pointer pasted = paste_item(&e, from, json_deep_copy(json_array_get(copy, 1)), group);
        selection_add(made, &pasted);
    }
    drag g = measure(d, e.root, made);
    float length = usual_length(d->sim);
    point by = {length, length};
    if (at && g.low.x <= g.high.x)
        by = snap_to_grid(
            (point){at->x - (g.low.x + g.high.x) / 2, at->y - (g.low.y + g.high.y) / 2},
            20 / length, true);
    shift(d, e.root, g, by);
    mf_status status = edit_commit(&e);
    selection_prune(made, d->root);
    return status;
}
