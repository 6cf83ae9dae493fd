/* Builds the JSON Schema of scene files from the tables of settings, roles and script commands. */
#include "cli/schema.h"

#include "moodflock/moodflock.h"
#include "moodflock/scene.h"
#include "support/output.h"
#include "support/text.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define REF(name) "{'$ref': '#/definitions/" name "'}"
#define LIST(item) "{'type': 'array', 'items': " item "}"
#define NUMBERS(n) "{'type': 'array', 'items': {'type': 'number'}, 'minItems': " #n ", 'maxItems': " #n "}"
#define TEXT(about) "{'type': 'string', 'description': '" about "'}"
#define NAME_OF(list, about) "{'type': 'string', 'x-names': '" list "', 'description': '" about "'}"
#define PATH(about) "{'type': 'string', 'x-file': true, 'description': '" about "'}"
#define ID(about) "{'type': 'integer', 'minimum': 0, 'description': '" about "'}"
#define NAME "'name': {'type': 'string', 'minLength': 1, 'maxLength': 63, 'not': {'pattern': '[\\\\x00-\\\\x1f\\\\x7f]'}}"
#define PREDICTOR "{'type': 'string', 'examples': ['svm', 'nn', 'exact'], 'x-file': true, 'description': 'svm, nn, exact or a model file.'}"
#define INPUTS "{'type': 'object', 'additionalProperties': {'type': ['number', 'boolean']}, 'maxProperties': 16, 'description': 'The values of named inputs.'}"
#define POINTS LIST(NUMBERS(2))
#define CLOSED_SHAPES "'circle': " NUMBERS(2) ", 'rectangle': " NUMBERS(4) ", 'polygon': " POINTS ", 'holes': " LIST(POINTS)
#define AREA_KEY(key) "'" key "': " REF("area/properties/" key)
#define TILE_KIND "{'anyOf': [{'enum': ['wall', 'ground']}, {'type': 'string', 'pattern': '^([wW][aA][lL][lL]|[gG][rR][oO][uU][nN][dD])$'}, " REF("terrain") "]}"

/* Each kind of object has the settings of up to two owners, and `others`, which describes its keys
 * that are not settings. Roles and script commands are added from their own tables. */
static const struct {
    const char *name;
    int owners[2];
    const char *others;
} objects[] = {
    {"scene", {MF_OWNER_WORLD, -1},
     "{'$schema': {'type': 'string'}, 'format': {'const': 1}, 'description': " TEXT("A line about the scene.") ","
     " 'seed': {'type': 'integer', 'minimum': 0, 'default': 1, 'description': 'Decides all that is random.'}, 'groups': " LIST(REF("group")) ", 'zones': " LIST(REF("zone")) ","
     " 'background': " REF("background") ", 'emotions': {'type': 'object', 'x-keys': 'emotions', 'additionalProperties': " REF("emotion") ", 'maxProperties': 12, 'description': 'Own emotions, by name.'},"
     " 'map': " REF("map") ", 'areas': " LIST(REF("area")) ","
     " 'obstacles': " LIST(REF("obstacle")) ", 'squads': " LIST(REF("squad")) ","
     " 'sources': " LIST(REF("source")) ", 'exits': " LIST(REF("exit")) ", 'lines': " LIST(REF("counting_line")) ", 'script': " LIST(REF("line")) "}"},
    {"group", {MF_OWNER_SPAWN, MF_OWNER_GROUP},
     "{" NAME ", 'predictor': " PREDICTOR ", 'agents': " LIST(REF("agent")) ", 'effects': " REF("effects") ", 'inputs': " INPUTS ","
     " 'preset': {'enum': ['pedestrian', null], 'description': 'Other defaults: a solid adult, in meters and seconds.'},"
     " 'exits': {'type': ['string', 'array', 'null'], 'items': {'type': 'string'}, 'x-names': 'exits', 'description': 'The exits that it heads for.'},"
     " 'attitudes': {'type': 'object', 'x-keys': 'groups', 'additionalProperties': {'type': 'number', 'minimum': -1, 'maximum': 1},"
     " 'description': 'How it regards other groups, by name: from -1, hostile, to 1, friendly.'}}"},
    {"squad", {-1, -1},
     "{" NAME ", 'agents': " LIST(ID("A member.")) ", 'group': " NAME_OF("groups", "Takes the agents of this group.") ", 'area': " NUMBERS(4) ","
     " 'formation': " REF("formation") ", 'task': " REF("task") "}"},
    {"agent", {MF_OWNER_SPAWN, MF_OWNER_TRAITS}, "{'task': " REF("task") ", 'leader': {'type': 'boolean'}, 'inputs': " INPUTS "}"},
    {"source", {MF_OWNER_SOURCE, -1}, "{" NAME ", 'group': " NAME_OF("groups", "The group to add to.") "}"},
    {"exit", {MF_OWNER_EXIT, -1}, "{" NAME "}"},
    {"counting_line", {-1, -1}, "{" NAME ", 'points': {'type': 'array', 'items': " NUMBERS(2) ", 'minItems': 2, 'maxItems': 2}}"},
    {"condition", {MF_OWNER_CONDITION, -1}, "{'line': " NAME_OF("lines", "The line to be crossed.") ", 'exit': " NAME_OF("exits", "The exit to be left by.") "}"},
    {"zone", {MF_OWNER_ZONE, -1}, "{" NAME "}"},
    {"obstacle", {MF_OWNER_OBSTACLE, -1},
     "{" NAME ", " CLOSED_SHAPES ", 'wall': " POINTS "}"},
    {"area", {MF_OWNER_AREA, -1}, "{" NAME ", " CLOSED_SHAPES "}"},
    {"map", {-1, -1},
     "{'rows': {'type': 'array', 'items': {'type': 'string'}, 'minItems': 1, 'description': 'The tiles, with one character for each.'},"
     " 'file': " PATH("A Moving AI or Tiled map, relative to the scene.") ","
     " 'tile_size': {'type': ['number', 'array'], 'minimum': 0.001, 'items': {'type': 'number', 'minimum': 0.001}, 'minItems': 2, 'maxItems': 2,"
     " 'description': 'The width of a tile, or its width and height.'},"
     " 'legend': {'type': 'object', 'additionalProperties': " TILE_KIND ", 'description': 'What each character stands for.'},"
     " 'walls': {'type': ['string', 'array'], 'items': {'type': 'string'}, 'description': 'The layers of a Tiled map that block.'}}"},
    {"background", {-1, -1},
     "{'file': " PATH("A PNG picture for the window to draw under the world, relative to the scene.") ", 'area': " NUMBERS(4) ","
     " 'opacity': {'type': 'number', 'minimum': 0, 'maximum': 1, 'default': 0.5, 'description': 'How strongly the picture shows.'}}"},
    {"terrain", {-1, -1}, "{" AREA_KEY("speed") ", " AREA_KEY("cost") "}"},
    {"line", {MF_OWNER_SPAWN, MF_OWNER_TRAITS},
     "{'tick': " ID("When it takes effect.") ", 'when': " REF("condition") ","
     " 'repeat': {'type': 'boolean', 'description': 'Whether it runs each time that its condition comes true.'}, 'inputs': " INPUTS "}"},
    {"effects", {-1, -1},
     "{'nature': " REF("effect") ", 'anger': " REF("effect") ", 'distress': " REF("effect") ", 'fear': " REF("effect") ", 'joy': " REF("effect") "}"},
    {"effect", {MF_OWNER_EFFECT, -1}, "{'task': " REF("task") "}"},
    {"emotion", {MF_OWNER_EMOTION, -1}, "{}"},
    {"deed", {MF_OWNER_DEED, -1}, "{}"},
    {"stimulus", {MF_OWNER_STIMULUS, -1}, "{}"},
};
/* clang-format on */

/* Parses JSON that is written with single quotes, which need no escaping in C. */
static json_t *parse(const char *text)
{
    char *copy = strdup(text);
    for (char *c = copy; c && (c = strchr(c, '\''));)
        *c = '"';
    json_t *json = copy ? json_loads(copy, 0, NULL) : NULL;
    free(copy);
    return json;
}

static json_t *describe_numbers(const mf_setting *s)
{
    json_t *one =
        json_pack("{ss sf sf}", "type", s->type == MF_SETTING_INTEGER ? "integer" : "number",
                  "minimum", s->minimum, "maximum", s->maximum);
    json_t *all = s->count == 1 ? one
                                : json_pack("{ss so si si}", "type", "array", "items", one,
                                            "minItems", s->count, "maxItems", s->count);
    if (s->is_scores) {
        json_object_set_new(all, "type", json_pack("[ss]", "array", "object"));
        json_object_set_new(all, "maxItems", json_integer(MF_MAX_EMOTIONS));
        json_object_set_new(
            all, "properties",
            json_pack("{sO sO sO sO}", "anger", one, "distress", one, "fear", one, "joy", one));
        json_object_set(all, "additionalProperties", one);
    }
    if (s->initial[0] == (double)MF_UNSET && s->is_scores) {
        json_array_append_new(json_object_get(all, "type"), json_string("null"));
    } else if (s->initial[0] == (double)MF_UNSET) {
        json_object_set_new(all, "type", json_pack("[Os]", json_object_get(all, "type"), "null"));
    } else if (s->count == 1 && s->owner != MF_OWNER_EFFECT && s->owner != MF_OWNER_SPAWN) {
        json_object_set_new(all, "default", json_real(s->initial[0]));
    }
    return all;
}

/* The list is for an editor's completion. The pattern allows any case, as the reader does. */
static json_t *describe_choice(const mf_setting *s)
{
    json_t *choices = json_array();
    mf_text pattern = {0};
    for (const char *const *choice = s->choices; *choice; choice++) {
        json_array_append_new(choices, json_string(*choice));
        mf_text_print(&pattern, choice == s->choices ? "^(" : "|");
        for (const char *c = *choice; *c; c++)
            mf_text_print(&pattern, "[%c%c]", *c, toupper((unsigned char)*c));
    }
    mf_text_print(&pattern, s->is_emotion ? "|.+)$" : ")$"); /* an own emotion may have any name */
    json_t *schema = json_pack("{ss s[{so} {ss}]}", "type", "string", "anyOf", "enum", choices,
                               "pattern", pattern.bytes);
    mf_text_free(&pattern);
    return schema;
}

static json_t *describe(const mf_setting *s)
{
    switch (s->type) {
    case MF_SETTING_SWITCH:
        return json_pack("{ss sb}", "type", "boolean", "default", s->initial[0] != 0);
    case MF_SETTING_CHOICE:
        return describe_choice(s);
    case MF_SETTING_LAYERS:
        return json_pack("{s[ss] s{ss si si}}", "type", "boolean", "array", "items", "type",
                         "integer", "minimum", 0, "maximum", MF_LAYER_COUNT - 1);
    case MF_SETTING_GROUPS:
        return json_pack("{s[sss] s{ss}}", "type", "string", "array", "null", "items", "type",
                         "string");
    case MF_SETTING_COLOR:
        return parse("{'type': 'string', 'pattern': '^#[0-9a-fA-F]{6}$'}");
    default:
        return describe_numbers(s);
    }
}

static json_t *closed_object(json_t *properties, bool may_be_null)
{
    return json_pack("{so sb so}", "type",
                     may_be_null ? json_pack("[ss]", "object", "null") : json_string("object"),
                     "additionalProperties", false, "properties", properties);
}

/* Adds a key's schema. A dotted key such as "view.radius" goes into a nested object. */
static void add_key(json_t *properties, const char *key, json_t *schema)
{
    const char *dot = strchr(key, '.');
    if (dot) {
        char section[64];
        (void)snprintf(section, sizeof section, "%.*s", (int)(dot - key), key);
        if (!json_object_get(properties, section))
            json_object_set_new(properties, section, closed_object(json_object(), false));
        properties = json_object_get(json_object_get(properties, section), "properties");
    }
    json_object_set_new(properties, dot ? dot + 1 : key, schema);
}

static void annotate(json_t *schema, const mf_setting *s)
{
    uint32_t index = 0;
    while (mf_setting_at(index) && mf_setting_at(index) != s)
        index++;
    json_object_set_new(schema, "x-setting", json_integer(index));
    if (s->type == MF_SETTING_GROUPS || s->is_emotion)
        json_object_set_new(schema, "x-names", json_string(s->is_emotion ? "emotions" : "groups"));
    if (s->is_scores)
        json_object_set_new(schema, "x-keys", json_string("emotions"));
}

static void add_settings(json_t *properties, const mf_def_type *type)
{
    for (const mf_setting *s = type->settings; s < type->settings + type->setting_count; s++) {
        json_t *schema = describe(s);
        json_object_set_new(schema, "description", json_string(s->help));
        annotate(schema, s);
        add_key(properties, s->key, schema);
    }
}

static json_t *reference_to(const mf_def_type *type)
{
    return json_pack("{ss+}", "$ref", "#/definitions/", type->key);
}

static json_t *describe_script_field(const mf_script_field *field)
{
    switch (field->type) {
    case MF_SCRIPT_AGENT_ID:
        return json_pack("{ss si ss}", "type", "integer", "minimum", 0, "description", field->help);
    case MF_SCRIPT_RECEIVER:
        return json_pack("{s[ss] si ss ss}", "type", "integer", "string", "minimum", 0,
                         "description", field->help, "x-names", "squads");
    case MF_SCRIPT_SWITCH:
        return json_pack("{ss ss}", "type", "boolean", "description", field->help);
    case MF_SCRIPT_GROUP_NAME:
        return json_pack("{ss ss ss}", "type", "string", "description", field->help, "x-names",
                         "groups");
    case MF_SCRIPT_SETTING_PATH:
        return json_pack("{ss ss sb}", "type", "string", "description", field->help, "x-path",
                         true);
    case MF_SCRIPT_TILE:
        return json_pack("{ss s{ss si} si si ss}", "type", "array", "items", "type", "integer",
                         "minimum", 0, "minItems", 2, "maxItems", 2, "description", field->help);
    case MF_SCRIPT_INPUTS:
        return parse(INPUTS);
    case MF_SCRIPT_OBJECT:
        return reference_to(mf_def_type_of(field->owner));
    default:
        return json_object();
    }
}

/* Scores are left out, because the spawn settings of a line already describe them. A key that
 * several commands have may hold anything. */
static void add_script_fields(json_t *properties)
{
    const mf_script_command *command = NULL;
    for (uint32_t i = 0; (command = mf_script_command_at(i)); i++)
        for (const mf_script_field *field = command->fields; field->key; field++)
            if (field->type != MF_SCRIPT_SCORES)
                json_object_set_new(properties, field->key,
                                    json_object_get(properties, field->key)
                                        ? json_object()
                                        : describe_script_field(field));
}

static json_t *describe_object(const char *name, const int owners[2], const char *others)
{
    json_t *properties = parse(others);
    if (strcmp(name, "line") == 0)
        add_script_fields(properties);
    const mf_def_type *type = NULL;
    for (mf_setting_owner owner = 0; (type = mf_def_type_of(owner)); owner++)
        if (type->is_role && strcmp(name, "group") == 0)
            json_object_set_new(properties, type->key, reference_to(type));
    for (int o = 0; o < 2 && owners[o] >= 0; o++)
        add_settings(properties, mf_def_type_of((mf_setting_owner)owners[o]));
    if (owners[0] == MF_OWNER_WORLD)
        add_key(properties, "emotion.predictor", parse(PREDICTOR));
    json_t *object = closed_object(properties, false);
    json_object_set_new(object, "x-kind", json_string(name));
    if (strcmp(name, "effects") == 0) /* those of own emotions */
        json_object_update_new(
            object, parse("{'additionalProperties': " REF("effect") ", 'x-keys': 'emotions'}"));
    return object;
}

/* A role may be null, which means that the group or agent does not have it. */
static json_t *describe_role(const mf_def_type *role)
{
    json_t *properties = parse(role->max_points > 0 ? "{'points': " POINTS "}" : "{}");
    add_settings(properties, role);
    json_t *object = closed_object(properties, true);
    json_object_set_new(object, "x-kind", json_string(role->key));
    if (role->owner != MF_OWNER_REFUGE)
        return object;
    return json_pack("{s[oooo]}", "anyOf", object, parse(NUMBERS(2)), parse(POINTS),
                     parse("{'const': 'exits'}"));
}

json_t *schema_build(void)
{
    json_t *schema = parse("{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'A "
                           "Moodflock scene', 'required': ['groups']}");
    json_t *definitions = json_object();
    json_object_update_new(schema,
                           describe_object(objects[0].name, objects[0].owners, objects[0].others));
    for (size_t i = 1; i < MF_COUNT_OF(objects); i++)
        json_object_set_new(definitions, objects[i].name,
                            describe_object(objects[i].name, objects[i].owners, objects[i].others));
    const mf_def_type *type = NULL;
    for (mf_setting_owner owner = 0; (type = mf_def_type_of(owner)); owner++)
        if (type->is_role)
            json_object_set_new(definitions, type->key, describe_role(type));
    json_object_set_new(schema, "definitions", definitions);
    return schema;
}

/* NOLINTNEXTLINE(misc-no-recursion): the schema is a few levels deep */
static void remove_annotations(json_t *schema)
{
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    for (size_t i = 0; i < json_array_size(schema); i++)
        remove_annotations(json_array_get(schema, i));
    json_object_foreach_safe(schema, next, key, value)
    {
        remove_annotations(value);
        if (strncmp(key, "x-", 2) == 0)
            json_object_del(schema, key);
    }
}

mf_status schema_print(mf_error *error)
{
    json_t *schema = schema_build();
    remove_annotations(schema);
    char *text = schema ? json_dumps(schema, 0) : NULL;
    json_decref(schema);

    /* The scene library can format any JSON object, so the schema gets the layout of a scene. */
    mf_scene *document = NULL;
    mf_status status =
        text ? mf_scene_parse(text, strlen(text), "-", &document, error) : MF_FAIL_MEMORY(error);
    size_t size = mf_scene_format(document, NULL, 0) + 1;
    char *laid_out = size > 1 ? malloc(size) : NULL;
    if (status == MF_OK)
        status = laid_out && mf_scene_format(document, laid_out, size) > 0
                     ? mf_write_file("-", laid_out, size - 1, error)
                     : MF_FAIL_MEMORY(error);
    free(laid_out);
    mf_scene_destroy(document);
    free(text);
    return status;
}
