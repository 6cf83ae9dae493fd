/* Reads and writes the list of recent scenes, a JSON array. */
#include "app/workbench/model/recent_scenes.h"

#include "app/gui/fixed_string.h"
#include "support/output.h"
#include "support/paths.h"

#include <stdlib.h>
#include <string.h>

#define MAX_RECENT 8U
#define FILE_NAME "%srecent.json"

json_t *recent_scenes_read(const char *folder)
{
    json_t *stored = folder ? json_load_file(formatted(FILE_NAME, folder).text, 0, NULL) : NULL;
    json_t *paths = json_array();
    for (size_t i = 0; i < json_array_size(stored) && i < MAX_RECENT; i++)
        if (json_is_string(json_array_get(stored, i)))
            json_array_append(paths, json_array_get(stored, i));
    json_decref(stored);
    return paths;
}

void recent_scenes_add(const char *folder, const char *path)
{
    char *absolute = folder ? mf_resolve_path(path) : NULL;
    json_t *added = absolute ? json_string(absolute) : NULL;
    json_t *paths = recent_scenes_read(folder);
    for (size_t i = json_array_size(paths); i-- > 0;)
        if (json_equal(json_array_get(paths, i), added))
            json_array_remove(paths, i);
    char *text =
        json_array_insert_new(paths, 0, added) == 0 ? json_dumps(paths, JSON_INDENT(2)) : NULL;
    if (text)
        (void)mf_write_file(formatted(FILE_NAME, folder).text, text, strlen(text), NULL);
    free(text);
    json_decref(paths);
    free(absolute);
}
