/* The JSON Schema of scene files. --schema prints it, and the window's editor is driven by it. */
#ifndef MF_CLI_SCHEMA_H
#define MF_CLI_SCHEMA_H

#include "moodflock/base.h"

/* Returns the schema as a new reference, or NULL if memory runs out. It has these annotations,
 * which schema_print leaves out:
 *
 *     x-kind      of an object: what it is, such as "group" or "task"
 *     x-setting   the index of the key's setting, for mf_setting_at
 *     x-names     the value holds names of items of this list of the scene, such as "groups"
 *     x-keys      the same for the keys of an object
 *     x-file      the value may be the path of a file
 *     x-path      the value is the path of a setting */
struct json_t *schema_build(void);

mf_status schema_print(mf_error *error);

#endif
