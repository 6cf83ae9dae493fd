/* Finds the mentions of a name by walking the scene beside its schema. */
#include "app/workbench/model/references.h"

#include "app/workbench/model/grammar.h"

#include <string.h>

typedef struct search {
    const char *list, *from;
    const char *to; /* NULL to drop the name */
    size_t found;
    json_pointer needed; /* a mention that cannot be dropped, or "" */
} search;

static bool is_name(const json_t *value, const search *s)
{
    return json_is_string(value) && strcmp(json_string_value(value), s->from) == 0;
}

/* With no names left, a key of the script would mean everyone, so such a key must stay. */
static void visit_names(json_t *holder, const json_pointer *at, bool is_optional, search *s)
{
    json_pointer key = pointer_last_step(at);
    json_t *value = json_object_get(holder, key.text);
    for (size_t i = json_array_size(value); i-- > 0;) {
        if (!is_name(json_array_get(value, i), s))
            continue;
        s->found++;
        (void)(s->to ? json_string_set(json_array_get(value, i), s->to)
                     : json_array_remove(value, i));
        if (json_array_size(value) == 0 && pointer_step_is(at, 0, "script"))
            s->needed = *at;
    }
    if (!is_name(value, s))
        return;
    s->found++;
    if (s->to)
        json_string_set(value, s->to);
    else if (is_optional && !pointer_step_is(at, 0, "script"))
        json_object_del(holder, key.text);
    else
        s->needed = *at;
}

/* The keys keep their order, which for emotions is that of the scores. */
static void visit_keys(json_t *object, search *s)
{
    json_t *old = json_object_get(object, s->from) ? json_copy(object) : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    s->found += old != NULL;
    if (old)
        json_object_clear(object);
    json_object_foreach (old, key, value) {
        const char *name = strcmp(key, s->from) == 0 ? s->to : key;
        if (name)
            json_object_set(object, name, value);
    }
    json_decref(old);
}

/* Returns where the name stands in the path of a setting, or NULL. */
static const char *find_in_path(const char *path, const search *s)
{
    const char *before = strcmp(s->list, "emotions") == 0 ? ".effects" : s->list;
    const char *found = strstr(path, formatted("%s.%s.", before, s->from).text);
    if (found && (found == path || *before == '.'))
        return found + strlen(before) + 1;
    found = strstr(path, formatted(".attitudes.%s", s->from).text);
    found = found ? found + strlen(".attitudes.") : NULL;
    return found && strcmp(s->list, "groups") == 0 && strcmp(found, s->from) == 0 ? found : NULL;
}

static bool path_takes_names(const char *path, const char *list)
{
    const mf_setting *setting = NULL;
    for (uint32_t i = 0; (setting = mf_setting_at(i)); i++) {
        bool takes = strcmp(list, "emotions") == 0
                         ? setting->is_emotion || setting->is_scores
                         : strcmp(list, "groups") == 0 && setting->type == MF_SETTING_GROUPS;
        size_t length = strlen(setting->key);
        if (takes && strlen(path) > length &&
            strcmp(path + strlen(path) - length, setting->key) == 0)
            return true;
    }
    return false;
}

/* What a line's "set" and "to" hold depends on its command, which the schema does not say. */
static void visit_line(json_t *line, const json_pointer *at, search *s)
{
    fixed_string path = formatted("%s", grammar_text(line, "set"));
    json_pointer to = pointer_to_key(at, "to");
    if (path_takes_names(path.text, s->list) ||
        (json_object_get(line, "convert") && strcmp(s->list, "groups") == 0)) {
        visit_names(line, &to, false, s);
        visit_keys(json_object_get(line, "to"), s);
    }
    const char *name = find_in_path(path.text, s);
    s->found += name != NULL;
    if (name && s->to)
        json_object_set_new(line, "set",
                            json_sprintf("%.*s%s%s", (int)(name - path.text), path.text, s->to,
                                         name + strlen(s->from)));
    else if (name)
        s->needed = pointer_to_key(at, "set");
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static void visit(json_t *value, const json_t *rule, const json_pointer *at, search *s)
{
    for (size_t i = 0; json_is_object(json_array_get(value, i)); i++) {
        json_pointer item = pointer_to_index(at, i);
        visit(json_array_get(value, i), grammar_of_items(rule), &item, s);
    }
    if (strcmp(grammar_text(rule, "x-keys"), s->list) == 0)
        visit_keys(value, s);
    if (grammar_is_kind(rule, "line"))
        visit_line(value, at, s);
    const char *key = NULL;
    json_t *member = NULL;
    void *next = NULL;
    json_object_foreach_safe(value, next, key, member)
    {
        const json_t *member_rule = grammar_of_key(rule, key);
        json_pointer inner = pointer_to_key(at, key);
        if (strcmp(grammar_text(member_rule, "x-names"), s->list) == 0)
            visit_names(value, &inner, grammar_allows(member_rule, "null"), s);
        else
            visit(member, member_rule, &inner, s);
    }
}

static search visit_scene(json_t *root, const char *list, const char *from, const char *to)
{
    static const json_pointer top = {""};
    search s = {list, from, to, .found = 0};
    visit(root, grammar_at(&top), &top, &s);
    return s;
}

void references_rename(edit *e, const char *list, const char *from, const char *to)
{
    visit_scene(e->root, list, from, to);
}

void references_drop(edit *e, const char *list, const char *name)
{
    search s = visit_scene(e->root, list, name, NULL);
    json_pointer user = pointer_step(&s.needed, 0);
    size_t index = pointer_index(&s.needed, 1);
    if (strcmp(user.text, "script") == 0)
        EDIT_FAIL(e, "line %zu of the script names %s; change or delete that first", index + 1,
                  name);
    else if (*user.text)
        EDIT_FAIL(e, "%s names %s; change or delete that first",
                  grammar_name_of(e->root, user.text, index).text, name);
}

bool references_exist(json_t *root, const char *list, const char *name)
{
    return visit_scene(root, list, name, name).found > 0;
}
