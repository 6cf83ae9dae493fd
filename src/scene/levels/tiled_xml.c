/* Turns Tiled's XML into the tree that its JSON format would give, with Expat. */
#include "scene/levels/tiled.h"

#include <expat.h>
#include <string.h>

#define MAX_DEPTH 32

/* What an element becomes in the tree. Its owner is the object that its parent became. */
typedef enum action {
    APPEND,     /* an object at the end of the owner's list `key` */
    SET,        /* an object at the owner's `key` */
    FLAG,       /* true at the owner's `key` */
    POINTS,     /* a list of points at the owner's `key` */
    IMAGE_SIZE, /* the owner's "imagewidth" and "imageheight" */
    WRAPPER,    /* nothing of its own: its attributes and children go to the owner */
    GID         /* one more number in the text of the tiles */
} action;

/* Elements that have no row are skipped with all that they contain, as the format asks. */
static const struct rule {
    const char *parent, *element;
    action action;
    const char *key, *type;
} rules[] = {
    {"map", "tileset", APPEND, "tilesets", NULL},
    {"map", "layer", APPEND, "layers", "tilelayer"},
    {"map", "objectgroup", APPEND, "layers", "objectgroup"},
    {"map", "group", APPEND, "layers", "group"},
    {"group", "layer", APPEND, "layers", "tilelayer"},
    {"group", "objectgroup", APPEND, "layers", "objectgroup"},
    {"group", "group", APPEND, "layers", "group"},
    {"layer", "data", WRAPPER, NULL, NULL},
    {"data", "chunk", APPEND, "chunks", NULL},
    {"data", "tile", GID, NULL, NULL},
    {"chunk", "tile", GID, NULL, NULL},
    {"template", "tileset", SET, "tileset", NULL},
    {"template", "object", SET, "object", NULL},
    {"tileset", "tileoffset", SET, "tileoffset", NULL},
    {"tileset", "tile", APPEND, "tiles", NULL},
    {"tile", "image", IMAGE_SIZE, NULL, NULL},
    {"tile", "objectgroup", SET, "objectgroup", NULL},
    {"tile", "properties", WRAPPER, NULL, NULL},
    {"objectgroup", "object", APPEND, "objects", NULL},
    {"object", "ellipse", FLAG, "ellipse", NULL},
    {"object", "capsule", FLAG, "capsule", NULL},
    {"object", "point", FLAG, "point", NULL},
    {"object", "text", FLAG, "text", NULL},
    {"object", "polygon", POINTS, "polygon", NULL},
    {"object", "polyline", POINTS, "polyline", NULL},
    {"object", "properties", WRAPPER, NULL, NULL},
    {"properties", "property", APPEND, "properties", NULL},
};

typedef struct open_element {
    const char *name; /* "" if its children are skipped */
    json_t *json;     /* the owner of its children */
} open_element;

typedef struct converter {
    XML_Parser parser;
    size_t skipped_lines; /* the blank ones before the XML */
    json_t *root;
    open_element open[MAX_DEPTH];
    size_t depth, values;
    mf_text tiles; /* the text of the open <data> or <chunk> */
    mf_status status;
    mf_error *error;
} converter;

static size_t current_line(const converter *c)
{
    return c->skipped_lines + (size_t)XML_GetCurrentLineNumber(c->parser);
}

static void stop_on_failure(converter *c, mf_status status)
{
    if (status == MF_OK)
        return;
    c->status = status;
    mf_error_prefix(c->error, "line %zu: ", current_line(c));
    (void)XML_StopParser(c->parser, XML_FALSE);
}

/* Gives `value` to an object, or with no key to a list. `value` is NULL if there was no memory. */
static mf_status put(converter *c, json_t *container, const char *key, json_t *value)
{
    if ((key ? json_object_set_new(container, key, value)
             : json_array_append_new(container, value)) != 0)
        return MF_FAIL_MEMORY(c->error);
    return mf_check_tiled_values(++c->values, c->error);
}

static const char *attribute(const char **attributes, const char *name, const char *fallback)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return fallback;
}

static mf_status put_attributes(converter *c, json_t *object, const char **attributes)
{
    for (; *attributes; attributes += 2)
        MF_TRY(put(c, object, attributes[0], json_string(attributes[1])));
    return MF_OK;
}

static mf_status fill_object(converter *c, json_t *object, const char *type,
                             const char **attributes)
{
    MF_TRY(put_attributes(c, object, attributes));
    MF_TRY(put(c, object, MF_TILED_LINE, json_integer((json_int_t)current_line(c))));
    return type ? put(c, object, "type", json_string(type)) : MF_OK;
}

/* Turns "0,0 8,0 8,8" into a list of objects with x and y. */
static mf_status put_points(converter *c, json_t *owner, const char *key, const char *text)
{
    json_t *points = json_array();
    MF_TRY(put(c, owner, key, points));
    while (*(text += strspn(text, " "))) {
        size_t length = strcspn(text, " ");
        size_t x_length = strcspn(text, ", ");
        size_t y_start = x_length < length ? x_length + 1 : length;
        json_t *point = json_object();
        MF_TRY(put(c, points, NULL, point));
        MF_TRY(put(c, point, "x", json_stringn(text, x_length)));
        MF_TRY(put(c, point, "y", json_stringn(text + y_start, length - y_start)));
        text += length;
    }
    return MF_OK;
}

static mf_status put_image_size(converter *c, json_t *owner, const char **attributes)
{
    const char *width = attribute(attributes, "width", NULL);
    const char *height = attribute(attributes, "height", NULL);
    if (!width || !height)
        return MF_OK;
    MF_TRY(put(c, owner, "imagewidth", json_string(width)));
    return put(c, owner, "imageheight", json_string(height));
}

static mf_status apply_rule(converter *c, const struct rule *rule, json_t *owner,
                            const char **attributes, open_element *opened)
{
    switch (rule->action) {
    case FLAG:
        return put(c, owner, rule->key, json_true());
    case POINTS:
        return put_points(c, owner, rule->key, attribute(attributes, "points", ""));
    case IMAGE_SIZE:
        return put_image_size(c, owner, attributes);
    case GID:
        mf_text_print(&c->tiles, "%s,", attribute(attributes, "gid", "0"));
        return MF_OK;
    case WRAPPER:
        *opened = (open_element){rule->element, owner};
        return put_attributes(c, owner, attributes);
    case SET:
        *opened = (open_element){rule->element, json_object()};
        MF_TRY(put(c, owner, rule->key, opened->json));
        break;
    case APPEND:
        if (!json_is_array(json_object_get(owner, rule->key)))
            MF_TRY(put(c, owner, rule->key, json_array()));
        *opened = (open_element){rule->element, json_object()};
        MF_TRY(put(c, json_object_get(owner, rule->key), NULL, opened->json));
        break;
    }
    return fill_object(c, opened->json, rule->type, attributes);
}

static mf_status open_root(converter *c, const char *name, const char **attributes)
{
    c->open[0].json = c->root = json_object();
    for (const struct rule *rule = rules; rule < rules + MF_COUNT_OF(rules); rule++)
        if (strcmp(rule->parent, name) == 0)
            c->open[0].name = rule->parent;
    return fill_object(c, c->root, name, attributes);
}

static mf_status open_any(converter *c, const char *name, const char **attributes)
{
    if (c->depth == MAX_DEPTH)
        return MF_FAIL(c->error, MF_ERROR_LIMIT, "nested deeper than the limit of %d", MAX_DEPTH);
    open_element *opened = &c->open[c->depth++];
    *opened = (open_element){"", NULL};
    if (c->depth == 1)
        return open_root(c, name, attributes);
    const open_element *parent = opened - 1;
    for (const struct rule *rule = rules; rule < rules + MF_COUNT_OF(rules); rule++)
        if (strcmp(rule->element, name) == 0 && strcmp(rule->parent, parent->name) == 0)
            return apply_rule(c, rule, parent->json, attributes, opened);
    return MF_OK;
}

static bool holds_tiles(const open_element *element)
{
    return strcmp(element->name, "data") == 0 || strcmp(element->name, "chunk") == 0;
}

/* Expat may call the handlers a few more times after it was stopped. */
static void on_start(void *context, const char *name, const char **attributes)
{
    converter *c = context;
    if (c->status == MF_OK)
        stop_on_failure(c, open_any(c, name, attributes));
}

static void on_text(void *context, const char *text, int length)
{
    converter *c = context;
    if (c->status == MF_OK && holds_tiles(&c->open[c->depth - 1]))
        mf_text_append(&c->tiles, text, (size_t)length);
}

static void on_end(void *context, const char *name)
{
    (void)name;
    converter *c = context;
    if (c->status != MF_OK || !holds_tiles(&c->open[--c->depth]))
        return;
    json_t *tiles =
        mf_text_reserve(&c->tiles, 0) ? json_stringn(c->tiles.bytes, c->tiles.size) : NULL;
    mf_text_free(&c->tiles);
    stop_on_failure(c, put(c, c->open[c->depth].json, "data", tiles));
}

/* Entities can make a small file expand without bound, and Tiled never declares any. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    converter *c = context;
    if (has_declarations)
        stop_on_failure(c, MF_FAIL(c->error, MF_ERROR_INVALID,
                                   "a level's DOCTYPE cannot declare entities or anything else"));
}

/* Refuses a flood of objects before its tree is built. An object is itself a value, and has one
 * for its line and one for each attribute. */
static mf_status check_object_count(const char *text, size_t values, mf_error *error)
{
    size_t line = 1;
    bool is_in_object = false;
    for (const char *c = text; *c; c++) {
        line += *c == '\n';
        if (*c == '<' || *c == '>') {
            is_in_object = strncmp(c, "<object", strlen("<object")) == 0;
            values += is_in_object ? 2 : 0;
        }
        values += is_in_object && *c == '=';
        if (values > MF_MAX_TILED_VALUES)
            break;
    }
    mf_status status = mf_check_tiled_values(values, error);
    if (status != MF_OK)
        mf_error_prefix(error, "line %zu: ", line);
    return status;
}

mf_status mf_parse_tiled_xml(const mf_text *text, size_t *values, json_t **root, mf_error *error)
{
    MF_TRY(check_object_count(text->bytes, *values, error));

    /* The text has been decoded, so the encoding that it declares no longer holds. */
    converter c = {XML_ParserCreate("UTF-8"), .values = *values, .error = error};
    if (!c.parser)
        return MF_FAIL_MEMORY(error);
    XML_SetUserData(c.parser, &c);
    XML_SetElementHandler(c.parser, on_start, on_end);
    XML_SetCharacterDataHandler(c.parser, on_text);
    XML_SetStartDoctypeDeclHandler(c.parser, on_doctype);

    size_t start = strspn(text->bytes, " \t\n");
    for (size_t i = 0; i < start; i++)
        c.skipped_lines += text->bytes[i] == '\n';
    bool is_parsed = XML_Parse(c.parser, text->bytes + start, (int)(text->size - start),
                               XML_TRUE) == XML_STATUS_OK;
    enum XML_Error code = XML_GetErrorCode(c.parser);
    if (!is_parsed && c.status == MF_OK)
        c.status =
            code == XML_ERROR_NO_MEMORY
                ? MF_FAIL_MEMORY(error)
                : MF_FAIL(error, MF_ERROR_INVALID, "line %zu: not valid XML: %s", current_line(&c),
                          code == XML_ERROR_NO_ELEMENTS ? "the file ends too soon"
                                                        : XML_ErrorString(code));
    XML_ParserFree(c.parser);
    mf_text_free(&c.tiles);
    *values = c.values;
    *root = c.root;
    return c.status;
}
