/* Converts between scenes, their text and Jansson trees, through the public scene API. */
#include "app/workbench/model/scene_json.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static char *allocate_text(const mf_scene *scene,
                           size_t (*format)(const mf_scene *, char *, size_t))
{
    size_t size = format(scene, NULL, 0) + 1;
    char *text = size > 1 ? malloc(size) : NULL;
    if (text && format(scene, text, size) > 0)
        return text;
    free(text);
    return NULL;
}

char *scene_to_text(const mf_scene *scene)
{
    return allocate_text(scene, mf_scene_format_source);
}

json_t *scene_to_json(const mf_scene *scene)
{
    char *text = allocate_text(scene, mf_scene_format);
    json_t *root = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return root;
}

mf_status scene_from_json(const json_t *root, const mf_scene *model, mf_scene **scene,
                          mf_error *error)
{
    char *text = json_dumps(root, JSON_COMPACT);
    mf_scene *values = NULL;
    *scene = NULL;
    mf_status status =
        text ? mf_scene_parse(text, strlen(text), mf_scene_path(model), &values, error)
             : MF_FAIL_MEMORY(error);
    if (status == MF_OK)
        status = mf_scene_copy(model, scene, error);
    if (status == MF_OK)
        status = mf_scene_assign(*scene, values, error);
    if (status != MF_OK) {
        mf_scene_destroy(*scene);
        *scene = NULL;
    }
    mf_scene_destroy(values);
    free(text);
    return status;
}
