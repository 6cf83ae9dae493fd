/* Writes a scene to a file or to memory. */
#include "scene/document.h"
#include "scene/source.h"
#include "support/bundle.h"
#include "support/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the scene's text with the values of `root` and with the original line breaks. */
static mf_text format_source(const mf_scene *scene, json_t *root)
{
    mf_text spliced = {0};
    mf_splice_json(&scene->source, root, &spliced);
    mf_text text = {.failed = spliced.failed};
    mf_text_print(&text, "%s", scene->has_byte_order_mark ? MF_BYTE_ORDER_MARK : "");
    for (size_t at = 0; at < spliced.size && !text.failed; at++) {
        size_t length = strcspn(spliced.bytes + at, "\n");
        mf_text_append(&text, spliced.bytes + at, length);
        at += length;
        if (at < spliced.size)
            mf_text_append(&text, scene->line_break, strlen(scene->line_break));
    }
    mf_text_free(&spliced);
    return text;
}

mf_status mf_scene_assign(mf_scene *scene, const mf_scene *values, mf_error *error)
{
    MF_REQUIRE(scene, error);
    MF_REQUIRE(values, error);

    /* Splicing now lets the next edit be matched against this one, and not against the file. */
    mf_text source = {0};
    mf_splice_json(&scene->source, values->root, &source);
    json_t *root = json_deep_copy(values->root);
    if (source.failed || !root) {
        mf_text_free(&source);
        json_decref(root);
        return MF_FAIL_MEMORY(error);
    }
    mf_text_free(&scene->source);
    json_decref(scene->root);
    scene->source = source;
    scene->root = root;
    return MF_OK;
}

/* Copies a text out as snprintf would, and frees it. */
static size_t copy_out(mf_text whole, char *text, size_t capacity)
{
    size_t length = whole.failed ? 0 : whole.size;
    if (text && capacity > 0)
        (void)snprintf(text, capacity, "%s", whole.failed ? "" : whole.bytes);
    mf_text_free(&whole);
    return length;
}

size_t mf_scene_format_source(const mf_scene *scene, char *text, size_t capacity)
{
    return scene ? copy_out(format_source(scene, scene->root), text, capacity) : 0;
}

size_t mf_scene_format(const mf_scene *scene, char *text, size_t capacity)
{
    if (!scene)
        return 0;
    mf_text whole = {0};
    mf_lay_out_json(scene->root, &whole);
    return copy_out(whole, text, capacity);
}

/* Makes the path at a key absolute if it would lead elsewhere from the scene's new folder. Returns
 * false if there is no memory. */
static bool relocate_path(json_t *owner, const char *key, const char *from, const char *to)
{
    const char *name = mf_string_at(owner, key, NULL);
    if (!name)
        return true;
    mf_text old = mf_path_beside(from, name);
    mf_text new = mf_path_beside(to, name);
    bool has_memory = !old.failed && !new.failed;
    char *whole =
        has_memory && !mf_same_file(old.bytes, new.bytes) ? realpath(old.bytes, NULL) : NULL;
    if (whole)
        has_memory = json_object_set_new(owner, key, json_string(whole)) == 0;
    free(whole);
    mf_text_free(&old);
    mf_text_free(&new);
    return has_memory;
}

static bool relocate_model_path(json_t *owner, const char *from, const char *to)
{
    const char *name = mf_string_at(owner, "predictor", "exact");
    return strcmp(name, "exact") == 0 || mf_bundled_model(name) ||
           relocate_path(owner, "predictor", from, to);
}

mf_status mf_scene_write(const mf_scene *scene, const char *path, mf_error *error)
{
    MF_REQUIRE(scene, error);
    MF_REQUIRE(path, error);
    json_t *root = json_deep_copy(scene->root);
    const json_t *groups = json_object_get(root, "groups");
    bool has_memory =
        root && relocate_path(json_object_get(root, "map"), "file", scene->path, path) &&
        relocate_path(json_object_get(root, "background"), "file", scene->path, path) &&
        relocate_model_path(json_object_get(root, "emotion"), scene->path, path);
    for (size_t g = 0; g < json_array_size(groups) && has_memory; g++)
        has_memory = relocate_model_path(json_array_get(groups, g), scene->path, path);
    mf_text text = has_memory ? format_source(scene, root) : (mf_text){.failed = true};
    json_decref(root);
    return mf_write_text(path, &text, error);
}
