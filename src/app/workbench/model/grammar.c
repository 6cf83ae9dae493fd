/* Walks the scene's schema, which is built on first use. */
#include "app/workbench/model/grammar.h"

#include "cli/schema.h"

#include <string.h>

static json_t *schema(void)
{
    static json_t *built;
    if (!built)
        built = schema_build();
    return built;
}

/* Follows a reference. Of several forms, such as a refuge has, the object is the full one. */
static json_t *resolve(json_t *rule)
{
    const char *reference = json_string_value(json_object_get(rule, "$ref"));
    if (reference) {
        json_pointer p;
        (void)snprintf(p.text, sizeof p.text, "%s", reference + 1);
        rule = pointer_get(schema(), &p);
    }
    json_t *first = json_array_get(json_object_get(rule, "anyOf"), 0);
    rule = grammar_allows(first, "object") ? first : rule;
    return json_is_object(rule) ? rule : NULL;
}

json_t *grammar_of_key(const json_t *rule, const char *key)
{
    json_t *known = json_object_get(json_object_get(rule, "properties"), key);
    return resolve(known ? known : json_object_get(rule, "additionalProperties"));
}

json_t *grammar_of_items(const json_t *rule)
{
    return resolve(json_object_get(rule, "items"));
}

json_t *grammar_at(const json_pointer *p)
{
    json_t *rule = schema();
    for (size_t i = 0, depth = pointer_depth(p); i < depth; i++)
        rule = grammar_allows(rule, "object") ? grammar_of_key(rule, pointer_step(p, i).text)
                                              : grammar_of_items(rule);
    return rule;
}

const char *grammar_text(const json_t *rule, const char *keyword)
{
    const char *text = json_string_value(json_object_get(rule, keyword));
    return text ? text : "";
}

bool grammar_is_kind(const json_t *rule, const char *kind)
{
    return strcmp(grammar_text(rule, "x-kind"), kind) == 0;
}

bool grammar_allows(const json_t *rule, const char *type)
{
    const json_t *types = json_object_get(rule, "type");
    for (size_t i = 0; i < json_array_size(types); i++)
        if (strcmp(json_string_value(json_array_get(types, i)), type) == 0)
            return true;
    return strcmp(grammar_text(rule, "type"), type) == 0;
}

const mf_setting *grammar_setting(const json_t *rule)
{
    const json_t *index = json_object_get(rule, "x-setting");
    return index ? mf_setting_at((uint32_t)json_integer_value(index)) : NULL;
}

const mf_def_type *grammar_role(const char *key)
{
    const mf_def_type *type = NULL;
    for (mf_setting_owner owner = 0; (type = mf_def_type_of(owner)); owner++)
        if (type->is_role && strcmp(type->key, key) == 0)
            break;
    return type;
}

const mf_script_command *grammar_command(const json_t *line)
{
    const mf_script_command *command = NULL;
    for (uint32_t i = 0; (command = mf_script_command_at(i)); i++)
        if (json_object_get(line, command->fields[0].key))
            break;
    return command;
}

json_pointer grammar_name_of(const json_t *root, const char *list, size_t index)
{
    json_pointer name;
    const char *given = grammar_text(json_array_get(json_object_get(root, list), index), "name");
    if (*given)
        (void)snprintf(name.text, sizeof name.text, "%s", given);
    else
        (void)snprintf(name.text, sizeof name.text, "%.*s%zu", (int)strlen(list) - 1, list,
                       index + 1);
    return name;
}

json_t *grammar_names(const json_t *root, const char *list)
{
    json_t *names = json_array();
    json_t *items = json_object_get(root, list);
    for (size_t i = 0; i < json_array_size(items); i++)
        json_array_append_new(names, json_string(grammar_name_of(root, list, i).text));
    for (void *at = json_object_iter(items); at; at = json_object_iter_next(items, at))
        json_array_append_new(names, json_string(json_object_iter_key(at)));
    return names;
}

/* A group's own settings follow its own preset. Roles are in the units of the whole scene. */
mf_preset grammar_preset(const json_t *root, const json_pointer *p)
{
    const mf_setting *setting = grammar_setting(grammar_at(p));
    const json_t *groups = json_object_get(root, "groups");
    for (size_t g = 0; g < json_array_size(groups); g++)
        if (*grammar_text(json_array_get(groups, g), "preset") &&
            (!setting || setting->owner != MF_OWNER_GROUP || g == pointer_index(p, 1)))
            return MF_PRESET_PEDESTRIAN;
    return MF_PRESET_NONE;
}
