/* Builds, splits and follows JSON Pointers. */
#include "app/workbench/model/json_pointer.h"

#include <stdlib.h>
#include <string.h>

json_pointer pointer_to_key(const json_pointer *parent, const char *key)
{
    json_pointer p = *parent;
    size_t length = strlen(p.text);
    if (length + 1 < sizeof p.text)
        p.text[length++] = '/';
    for (; *key && length + 2 < sizeof p.text; key++) {
        if (*key == '~' || *key == '/') {
            p.text[length++] = '~';
            p.text[length++] = *key == '~' ? '0' : '1';
        } else {
            p.text[length++] = *key;
        }
    }
    p.text[length] = '\0';
    return p;
}

json_pointer pointer_to_index(const json_pointer *parent, size_t index)
{
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%zu", index);
    return pointer_to_key(parent, digits);
}

json_pointer pointer_to_list(const char *key)
{
    return pointer_to_key(&(json_pointer){""}, key);
}

size_t pointer_depth(const json_pointer *p)
{
    size_t depth = 0;
    for (const char *c = p->text; *c; c++)
        depth += *c == '/';
    return depth;
}

static size_t length_of_steps(const json_pointer *p, size_t depth)
{
    size_t length = 0;
    for (; depth > 0 && p->text[length]; depth--)
        length += 1 + strcspn(p->text + length + 1, "/");
    return length;
}

json_pointer pointer_cut(const json_pointer *p, size_t depth)
{
    json_pointer cut = *p;
    cut.text[length_of_steps(p, depth)] = '\0';
    return cut;
}

json_pointer pointer_parent(const json_pointer *p)
{
    return pointer_cut(p, pointer_depth(p) - 1);
}

json_pointer pointer_step(const json_pointer *p, size_t index)
{
    json_pointer step = {""};
    const char *c = p->text + length_of_steps(p, index);
    c += *c == '/';
    for (size_t length = 0; *c && *c != '/'; c++, length++) {
        step.text[length] = *c;
        if (*c == '~' && *++c == '1')
            step.text[length] = '/';
    }
    return step;
}

json_pointer pointer_last_step(const json_pointer *p)
{
    return pointer_step(p, pointer_depth(p) - 1);
}

size_t pointer_index(const json_pointer *p, size_t index)
{
    return strtoul(pointer_step(p, index).text, NULL, 10);
}

bool pointer_step_is(const json_pointer *p, size_t index, const char *key)
{
    return strcmp(pointer_step(p, index).text, key) == 0;
}

bool pointer_equals(const json_pointer *first, const json_pointer *second)
{
    return strcmp(first->text, second->text) == 0;
}

bool pointer_is_within(const json_pointer *inner, const json_pointer *outer)
{
    size_t length = strlen(outer->text);
    return strncmp(inner->text, outer->text, length) == 0 &&
           (!inner->text[length] || inner->text[length] == '/');
}

static json_t *follow_step(const json_t *parent, const json_pointer *p, size_t index)
{
    json_t *child = json_is_array(parent) ? json_array_get(parent, pointer_index(p, index))
                                          : json_object_get(parent, pointer_step(p, index).text);
    return json_is_null(child) ? NULL : child;
}

json_t *pointer_get(const json_t *root, const json_pointer *p)
{
    union {
        const json_t *given;
        json_t *changeable; /* as Jansson's own getters return it */
    } at = {root};
    for (size_t i = 0, depth = pointer_depth(p); i < depth && at.given; i++)
        at.changeable = follow_step(at.given, p, i);
    return at.changeable;
}

void pointer_put(json_t *root, const json_pointer *p, json_t *value)
{
    size_t last = pointer_depth(p) - 1;
    json_t *parent = root;
    for (size_t i = 0; i < last && parent; i++) {
        if (value && !follow_step(parent, p, i))
            json_object_set_new(parent, pointer_step(p, i).text, json_object());
        parent = follow_step(parent, p, i);
    }
    if (json_is_array(parent) && value)
        json_array_set_new(parent, pointer_index(p, last), value);
    else if (json_is_array(parent))
        json_array_remove(parent, pointer_index(p, last));
    else if (value)
        json_object_set_new(parent, pointer_step(p, last).text, value);
    else
        json_object_del(parent, pointer_step(p, last).text);
}
