/* What a scene may hold, and where. A *rule* is a node of the scene's JSON Schema (cli/schema.h).
 * Every function takes NULL for a rule. */
#ifndef MF_APP_WORKBENCH_MODEL_GRAMMAR_H
#define MF_APP_WORKBENCH_MODEL_GRAMMAR_H

#include "app/workbench/model/json_pointer.h"
#include "moodflock/preset.h"
#include "moodflock/scene.h"

/* These return the rule of a value, or NULL if a scene cannot have such a value. */
json_t *grammar_at(const json_pointer *p);
json_t *grammar_of_key(const json_t *rule, const char *key);
json_t *grammar_of_items(const json_t *rule);

/* Returns the text at one of a rule's keywords, such as "x-kind", or "". */
const char *grammar_text(const json_t *rule, const char *keyword);
bool grammar_is_kind(const json_t *rule, const char *kind);

/* `type` is "object", "number", "null" and so on. */
bool grammar_allows(const json_t *rule, const char *type);

/* Returns the setting that a rule was made from, or NULL. */
const mf_setting *grammar_setting(const json_t *rule);

/* Returns the role that has this key in a group, or NULL. */
const mf_def_type *grammar_role(const char *key);

/* Returns the command of a line of the script, or NULL. */
const mf_script_command *grammar_command(const json_t *line);

/* Returns the name of an item of one of the scene's lists, or else its default name. */
json_pointer grammar_name_of(const json_t *root, const char *list, size_t index);

/* Returns the names of a list's items as a new array. */
json_t *grammar_names(const json_t *root, const char *list);

/* Returns the preset that gives the defaults of the value at a pointer. */
mf_preset grammar_preset(const json_t *root, const json_pointer *p);

#endif
