/* A scene back to text. */
#include "files/bundle.h"
#include "files/c_locale.h"
#include "files/output.h"
#include "scene/document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static mf_text text_of(json_t *root)
{
    mf_text text = {0};
    mf_c_locale locale = mf_c_locale_enter();
    mf_lay_out_json(root, &text);
    mf_c_locale_leave(locale);
    return text;
}

size_t mf_scene_format(const mf_scene *scene, char *text, size_t capacity)
{
    if (!scene)
        return 0;
    mf_text whole = text_of(scene->root);
    size_t length = whole.failed ? 0 : whole.size;
    if (text && capacity > 0)
        (void)snprintf(text, capacity, "%s", whole.failed ? "" : whole.bytes);
    mf_text_free(&whole);
    return length;
}

/* Makes a model's path absolute, unless it leads to the same file from the new place. Returns false
 * if there is no memory. */
static bool keep_model(json_t *owner, const char *from, const char *to)
{
    const char *name = json_string_value(json_object_get(owner, "predictor"));
    if (!name || strcmp(name, "exact") == 0 || mf_bundled_model(name))
        return true;
    mf_text old = {0};
    mf_text new = {0};
    mf_path_beside(from, name, &old);
    mf_path_beside(to, name, &new);
    bool has_memory = !old.failed && !new.failed;
    char *whole =
        has_memory && !mf_same_file(old.bytes, new.bytes) ? realpath(old.bytes, NULL) : NULL;
    if (whole)
        has_memory = json_object_set_new(owner, "predictor", json_string(whole)) == 0;
    free(whole);
    mf_text_free(&old);
    mf_text_free(&new);
    return has_memory;
}

mf_status mf_scene_write(const mf_scene *scene, const char *path, mf_error *error)
{
    MF_REQUIRE(scene, error);
    MF_REQUIRE(path, error);
    json_t *root = json_deep_copy(scene->root);
    const json_t *groups = json_object_get(root, "groups");
    bool has_memory = root && keep_model(json_object_get(root, "emotion"), scene->path, path);
    for (size_t g = 0; g < json_array_size(groups) && has_memory; g++)
        has_memory = keep_model(json_array_get(groups, g), scene->path, path);
    mf_text text = has_memory ? text_of(root) : (mf_text){.failed = true};
    mf_status status =
        text.failed ? MF_FAIL_MEMORY(error) : mf_write_file(path, text.bytes, text.size, error);
    mf_text_free(&text);
    json_decref(root);
    return status;
}
