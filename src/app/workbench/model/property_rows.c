/* Lists the rows of an object by walking its rule. */
#include "app/workbench/model/defaults.h"
#include "app/workbench/model/dependent_keys.h"
#include "app/workbench/model/grammar.h"
#include "app/workbench/model/properties.h"

#include <string.h>

typedef struct lister {
    const document *document;
    const folds *toggled;
    property_list *list;
} lister;

bool folds_has(const folds *f, const json_pointer *at)
{
    for (size_t i = 0; i < f->count && i < MAX_FOLDS; i++)
        if (pointer_equals(&f->at[i], at))
            return true;
    return false;
}

void folds_toggle(folds *f, const json_pointer *at)
{
    for (size_t i = 0; i < f->count && i < MAX_FOLDS; i++) {
        if (pointer_equals(&f->at[i], at)) {
            f->at[i] = (json_pointer){"-"};
            return;
        }
    }
    f->at[f->count++ % MAX_FOLDS] = *at;
}

static property_kind kind_of(const json_t *rule)
{
    const mf_setting *setting = grammar_setting(rule);
    bool has_known_keys = json_object_get(rule, "properties") || json_object_get(rule, "x-keys");
    if (grammar_allows(rule, "object") && has_known_keys)
        return *grammar_text(rule, "x-kind") && !grammar_is_kind(rule, "effects") &&
                       !grammar_is_kind(rule, "effect")
                   ? PROPERTY_PART
                   : PROPERTY_SECTION;
    if (json_object_get(rule, "x-names"))
        return grammar_allows(rule, "array") ? PROPERTY_NAMES : PROPERTY_CHOICE;
    if (json_object_get(rule, "enum") || json_object_get(rule, "examples") ||
        (setting && (setting->type == MF_SETTING_CHOICE || setting->type == MF_SETTING_COLOR ||
                     setting->type == MF_SETTING_LAYERS)))
        return PROPERTY_CHOICE;
    if (grammar_allows(rule, "boolean"))
        return PROPERTY_SWITCH;
    bool is_number = grammar_allows(rule, "number") || grammar_allows(rule, "integer");
    return is_number && !grammar_allows(rule, "array") ? PROPERTY_NUMBER : PROPERTY_TEXT;
}

/* The schema gives a line of the script the keys of every command. */
static bool suits_line(const json_t *line, const char *key, const json_t *rule)
{
    const mf_script_command *command = grammar_command(line);
    for (const mf_script_field *field = command ? command->fields : NULL; field && field->key;
         field++)
        if (strcmp(field->key, key) == 0)
            return true;
    if (strcmp(key, "tick") == 0 || strcmp(key, "when") == 0 || strcmp(key, "repeat") == 0)
        return strcmp(key, "repeat") != 0 || json_object_get(line, "when");
    bool is_of_a_spawn =
        grammar_setting(rule) || kind_of(rule) == PROPERTY_SECTION || strcmp(key, "inputs") == 0;
    return command && command->takes_spawn_settings && is_of_a_spawn;
}

/* An obstacle or an area has one shape. */
static bool suits_shape(const json_t *object, const char *key)
{
    if (strcmp(key, "radius") == 0 || strcmp(key, "holes") == 0)
        return json_object_get(object, key) ||
               json_object_get(object, *key == 'r' ? "circle" : "polygon");
    return figure_shape_of("", key) == FIGURE_NONE || json_object_get(object, key);
}

/* Lists of objects and own emotions are in the outline instead. */
static bool has_row(const lister *l, const json_t *object, const json_t *object_rule,
                    const json_pointer *at)
{
    const json_t *rule = grammar_at(at);
    const mf_setting *setting = NULL;
    json_pointer key = pointer_last_step(at);
    if (grammar_allows(grammar_of_items(rule), "object") || strcmp(at->text, "/emotions") == 0 ||
        strcmp(at->text, "/$schema") == 0 || json_object_get(rule, "const"))
        return false;
    if (!l->document->root && kind_of(rule) > PROPERTY_PART)
        return mf_world_find_setting(l->document->sim->world, setting_path(l->document, at).text,
                                     &setting, NULL) == MF_OK &&
               setting->live;
    if (!l->document->root)
        return kind_of(rule) == PROPERTY_SECTION || json_object_get(object, key.text);
    if (grammar_is_kind(object_rule, "obstacle") || grammar_is_kind(object_rule, "area"))
        return suits_shape(object, key.text);
    return !grammar_is_kind(object_rule, "line") || suits_line(object, key.text, rule);
}

static void add_row(const lister *l, const property *p)
{
    if (l->list->count < MAX_PROPERTIES)
        l->list->at[l->list->count++] = *p;
}

/* Returns a new object with the keys that a rule allows. */
static json_t *keys_of(const lister *l, const json_t *rule)
{
    json_t *known = json_object_get(rule, "properties");
    json_t *keys = known ? json_copy(known) : json_object();
    json_t *names = grammar_names(document_tree(l->document), grammar_text(rule, "x-keys"));
    for (size_t i = 0; i < json_array_size(names); i++)
        json_object_set_new(keys, json_string_value(json_array_get(names, i)), json_true());
    json_decref(names);
    return keys;
}

/* The likeliest keys come first: the name, what the scene has placed, and then the other values. */
static int pass_of(const char *key, property_kind kind)
{
    static const char *const first[] = {"name", "description", "tick", "kind", "count", "world"};
    for (size_t i = 0; i < MF_COUNT_OF(first); i++)
        if (strcmp(key, first[i]) == 0)
            return 0;
    if (kind == PROPERTY_PART || kind == PROPERTY_SECTION)
        return kind == PROPERTY_PART ? 3 : 4;
    return figure_shape_of("", key) != FIGURE_NONE ? 1 : 2;
}

static void list_object(const lister *l, json_t *object, const json_pointer *at, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): the schema is a few levels deep */
static void list_key(const lister *l, property p, json_t *value)
{
    const mf_setting *setting = grammar_setting(p.rule);
    bool starts_open = p.depth == 0 && p.is_given && pointer_step_is(&p.at, 0, "script");
    starts_open |= pointer_depth(&p.at) == 1 && p.kind == PROPERTY_SECTION;
    p.is_open = (p.kind == PROPERTY_SECTION || (p.kind == PROPERTY_PART && p.is_given)) &&
                (!l->toggled || starts_open != folds_has(l->toggled, &p.at));
    add_row(l, &p);
    if (p.is_open && setting && setting->is_scores) {
        p.kind = PROPERTY_NUMBER;
        p.depth++;
        for (p.score = 0; p.score < (int)mf_world_score_count(l->document->sim->world); p.score++)
            add_row(l, &p);
    } else if (p.is_open) {
        list_object(l, value, &p.at, p.depth + 1);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the schema is a few levels deep */
static void list_object(const lister *l, json_t *object, const json_pointer *at, int depth)
{
    const json_t *rule = grammar_at(at);
    json_t *keys = keys_of(l, rule);
    object = full_form(pointer_last_step(at).text, object);
    for (int pass = 0; pass < 5; pass++) {
        for (void *k = json_object_iter(keys); k; k = json_object_iter_next(keys, k)) {
            const char *key = json_object_iter_key(k);
            const json_t *key_rule = grammar_of_key(rule, key);
            if (pass_of(key, kind_of(key_rule)) != pass)
                continue;
            json_t *value = json_object_get(object, key);
            property p = {pointer_to_key(at, key),
                          key_rule,
                          kind_of(key_rule),
                          figure_shape_of(grammar_text(rule, "x-kind"), key),
                          depth,
                          NO_SCORE,
                          .is_given = value && !json_is_null(value)};
            p.shape = p.kind == PROPERTY_TEXT ? p.shape : FIGURE_NONE;
            if (has_row(l, object, rule, &p.at))
                list_key(l, p, p.is_given ? value : NULL);
        }
    }
    json_decref(object);
    json_decref(keys);
}

void properties_list(const document *d, const json_pointer *object, const folds *toggled,
                     property_list *list)
{
    lister l = {d, toggled, list};
    const json_t *rule = grammar_at(object);
    list->count = 0;
    if (grammar_is_kind(rule, "emotion"))
        add_row(&l, &(property){*object, NULL, PROPERTY_TEXT, .score = NO_SCORE, .is_given = true,
                                .is_key = true});
    if (grammar_allows(rule, "object"))
        list_object(&l, pointer_get(document_tree(d), object), object, 0);
    else
        add_row(&l, &(property){*object, rule, kind_of(rule), .score = NO_SCORE, .is_given = true});
}
