/* Finds the scene's lists in the schema, so that a new kind of list needs nothing here. */
#include "app/workbench/model/outline.h"

#include "app/workbench/model/grammar.h"
#include "support/input.h"

#include <string.h>

#define MAX_OPEN_ITEMS 12U /* a longer list starts closed */

typedef struct walk {
    const document *document;
    const folds *toggled;
    outline_visitor *visit;
    void *context;
} walk;

static bool is_list_of_objects(const json_t *rule)
{
    return grammar_allows(grammar_of_items(rule), "object");
}

static size_t size_of(const json_t *list)
{
    return json_array_size(list) + json_object_size(list);
}

static bool emit(const walk *w, const json_pointer *at, int depth, bool is_list, size_t children)
{
    outline_row row = {*at, depth, is_list, children > 0,
                       children > 0 && (children <= MAX_OPEN_ITEMS) != folds_has(w->toggled, at)};
    w->visit(&row, w->context);
    return row.is_open;
}

static bool is_part_of_group(const char *key, const json_t *value)
{
    return !json_is_null(value) &&
           (grammar_role(key) || strcmp(key, "goal") == 0 || strcmp(key, "predictor") == 0);
}

static void visit_list(const walk *w, const json_pointer *at, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): only a group has a list */
static void visit_group(const walk *w, json_t *group, const json_pointer *at)
{
    const char *key = NULL;
    json_t *value = NULL;
    size_t parts = json_array_size(json_object_get(group, "agents")) > 0;
    json_object_foreach (group, key, value)
        parts += is_part_of_group(key, value);
    if (!emit(w, at, 1, false, parts))
        return;
    json_object_foreach (group, key, value) {
        json_pointer part = pointer_to_key(at, key);
        if (is_part_of_group(key, value))
            emit(w, &part, 2, false, 0);
    }
    json_pointer agents = pointer_to_key(at, "agents");
    visit_list(w, &agents, 2);
}

/* NOLINTNEXTLINE(misc-no-recursion): only a group has a list */
static void visit_list(const walk *w, const json_pointer *at, int depth)
{
    json_t *list = pointer_get(document_tree(w->document), at);
    if (size_of(list) == 0 || !emit(w, at, depth, true, size_of(list)))
        return;
    void *member = json_object_iter(list);
    for (size_t i = 0; i < size_of(list); i++, member = json_object_iter_next(list, member)) {
        json_pointer item =
            member ? pointer_to_key(at, json_object_iter_key(member)) : pointer_to_index(at, i);
        if (strcmp(at->text, "/groups") == 0)
            visit_group(w, json_array_get(list, i), &item);
        else
            emit(w, &item, depth + 1, false, 0);
    }
}

void outline_visit(const document *d, const folds *toggled, outline_visitor *visit, void *context)
{
    static const json_pointer top = {""};
    walk w = {d, toggled, visit, context};
    emit(&w, &top, 0, false, 0);
    const char *key = NULL;
    json_t *rule = NULL;
    json_object_foreach (json_object_get(grammar_at(&top), "properties"), key, rule) {
        json_pointer list = pointer_to_list(key);
        if (is_list_of_objects(rule) || json_object_get(rule, "x-keys"))
            visit_list(&w, &list, 0);
    }
}

static fixed_string label_of_line(const document *d, const json_t *line)
{
    const mf_script_command *command = grammar_command(line);
    const char *key = command ? command->fields[0].key : "";
    json_t *when = json_object_get(line, "when");
    const char *awaited = NULL;
    json_t *value = NULL;
    json_object_foreach (when, awaited, value)
        return formatted("on %s %s: %s", awaited, property_format(value).text, key);
    return formatted(
        "%.4g s: %s",
        json_number_value(json_object_get(line, "tick")) / (double)d->sim->settings.tick_rate, key);
}

static fixed_string label_of_item(const document *d, const json_pointer *at, json_t *item)
{
    static const char *const shapes[][2] = {
        {"wall", "wall"}, {"circle", "post"}, {"rectangle", "box"}, {"polygon", "polygon"}};
    json_pointer list = pointer_step(at, 0);
    size_t index = pointer_index(at, pointer_depth(at) - 1);
    if (pointer_depth(at) > 2 ||
        (strcmp(list.text, "areas") == 0 && !json_object_get(item, "name")))
        return formatted("%s %zu", grammar_text(grammar_at(at), "x-kind"), index + 1);
    if (strcmp(list.text, "script") == 0)
        return label_of_line(d, item);
    for (size_t i = 0; i < MF_COUNT_OF(shapes); i++)
        if (strcmp(list.text, "obstacles") == 0 && !json_object_get(item, "name") &&
            json_object_get(item, shapes[i][0]))
            return formatted("%s %zu", shapes[i][1], index + 1);
    return formatted("%s", grammar_name_of(document_tree(d), list.text, index).text);
}

fixed_string outline_label(const document *d, const json_pointer *at)
{
    if (!*at->text)
        return formatted("scene");
    json_pointer parent = pointer_parent(at);
    json_t *value = pointer_get(document_tree(d), at);
    if (json_is_array(pointer_get(document_tree(d), &parent)))
        return label_of_item(d, at, value);
    if (pointer_depth(at) == 3 && pointer_step_is(at, 2, "predictor"))
        return formatted("model: %s",
                         mf_base_name(json_is_string(value) ? json_string_value(value) : ""));
    const char *kind = grammar_text(value, "kind");
    return formatted("%s%s%s", pointer_last_step(at).text, *kind ? ": " : "", kind);
}
