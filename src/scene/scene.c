/* Finds, reads and copies scenes, and lists the bundled ones. */
#include "base/spelling.h"
#include "scene/document.h"
#include "support/bundle.h"
#include "support/input.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define FOLDER "data/scenes"
#define EXTENSION ".json"

/* Returns the first line break, which the writer uses throughout. UTF-16 has a NUL inside CR LF. */
static const char *first_line_break(const char *bytes, size_t size)
{
    const char *feed = memchr(bytes, '\n', size);
    if (!feed)
        return memchr(bytes, '\r', size) ? "\r" : "\n";
    if (feed > bytes && feed[-1] == '\0')
        feed--;
    return feed > bytes && feed[-1] == '\r' ? "\r\n" : "\n";
}

static mf_status parse(const char *bytes, size_t size, mf_scene *scene, mf_error *error)
{
    MF_TRY(mf_decode_text(bytes, size, MF_MAX_SCENE_SIZE, &scene->source, error));
    scene->line_break = first_line_break(bytes, size);
    scene->has_byte_order_mark = size >= 3 && memcmp(bytes, MF_BYTE_ORDER_MARK, 3) == 0;
    MF_TRY(mf_parse_json(&scene->source, &scene->root, error));
    if (!json_is_object(scene->root))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "the scene is %s; it must be an object with \"groups\"",
                       mf_quote_json(scene->root).text);
    return MF_OK;
}

mf_status mf_scene_parse(const char *text, size_t size, const char *path, mf_scene **scene,
                         mf_error *error)
{
    MF_REQUIRE(scene, error);
    *scene = NULL;
    MF_REQUIRE(text, error);
    MF_REQUIRE(path, error);
    mf_scene *made = calloc(1, sizeof *made);
    if (!made)
        return MF_FAIL_MEMORY(error);
    made->path = strdup(path);
    mf_status status = made->path ? parse(text, size, made, error) : MF_FAIL_MEMORY(error);
    if (status == MF_OK)
        *scene = made;
    else
        mf_scene_destroy(made);
    return mf_prefix_failure(status, path, error);
}

mf_status mf_scene_copy(const mf_scene *scene, mf_scene **copy, mf_error *error)
{
    MF_REQUIRE(copy, error);
    *copy = NULL;
    MF_REQUIRE(scene, error);
    mf_scene *made = calloc(1, sizeof *made);
    if (!made)
        return MF_FAIL_MEMORY(error);
    *made = (mf_scene){json_deep_copy(scene->root), strdup(scene->path),
                       .line_break = scene->line_break,
                       .has_byte_order_mark = scene->has_byte_order_mark};
    mf_text_append(&made->source, scene->source.bytes, scene->source.size);
    if (!made->root || !made->path || made->source.failed) {
        mf_scene_destroy(made);
        return MF_FAIL_MEMORY(error);
    }
    *copy = made;
    return MF_OK;
}

void mf_scene_destroy(mf_scene *scene)
{
    if (!scene)
        return;
    json_decref(scene->root);
    mf_text_free(&scene->source);
    free(scene->path);
    free(scene);
}

const char *mf_scene_path(const mf_scene *scene)
{
    return scene ? scene->path : "";
}

const char *mf_scene_description(const mf_scene *scene)
{
    return scene ? mf_string_at(scene->root, "description", "") : "";
}

const char *mf_scene_predictor(const mf_scene *scene, mf_group_id group)
{
    const json_t *root = scene ? scene->root : NULL;
    const json_t *owner = json_array_get(json_object_get(root, "groups"), group);
    if (!json_object_get(owner, "predictor"))
        owner = json_object_get(root, "emotion");
    return mf_string_at(owner, "predictor", "svm");
}

static mf_status read_file(const char *path, mf_scene **scene, mf_error *error)
{
    mf_text bytes;
    MF_TRY(mf_read_file(path, MF_MAX_SCENE_SIZE, &bytes, error));
    mf_status status = mf_scene_parse(bytes.bytes, bytes.size, mf_input_name(path), scene, error);
    mf_text_free(&bytes);
    return status;
}

static mf_status read_bundled(const char *name, mf_scene **scene, mf_error *error)
{
    mf_text path = {0};
    mf_status status = mf_bundle_path(FOLDER, &path, error);
    mf_text_print(&path, "/%s" EXTENSION, name);
    if (status == MF_OK)
        status = path.failed ? MF_FAIL_MEMORY(error) : read_file(path.bytes, scene, error);
    mf_text_free(&path);
    return status;
}

static int is_scene_file(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return dot && entry->d_name[0] != '.' && strcmp(dot, EXTENSION) == 0;
}

static int by_name(const struct dirent **first, const struct dirent **second)
{
    return strcmp((*first)->d_name, (*second)->d_name);
}

mf_status mf_scene_list(mf_scene_visitor *visit, void *context, mf_error *error)
{
    MF_REQUIRE(visit, error);
    mf_text folder = {0};
    struct dirent **entries = NULL;
    mf_status status = mf_bundle_path(FOLDER, &folder, error);
    int count = status == MF_OK ? scandir(folder.bytes, &entries, is_scene_file, by_name) : 0;
    if (count < 0)
        status = MF_FAIL(error, MF_ERROR_IO, "%s: cannot list the folder", folder.bytes);
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name;
        name[strlen(name) - strlen(EXTENSION)] = '\0';
        mf_scene *scene = NULL;
        if (status == MF_OK)
            status = read_bundled(name, &scene, error);
        if (status == MF_OK)
            visit(name, scene, context);
        mf_scene_destroy(scene);
        free(entries[i]);
    }
    free(entries);
    mf_text_free(&folder);
    return status;
}

static void offer_name(const char *name, const mf_scene *scene, void *speller)
{
    (void)scene;
    mf_speller_offer(speller, name);
}

mf_status mf_scene_read(const char *path, mf_scene **scene, mf_error *error)
{
    MF_REQUIRE(scene, error);
    *scene = NULL;
    MF_REQUIRE(path, error);
    struct stat found;
    if (strcmp(path, "-") == 0 || strchr(path, '/') ||
        (stat(path, &found) == 0 && !S_ISDIR(found.st_mode)))
        return read_file(path, scene, error);

    mf_status status = read_bundled(path, scene, error);
    if (status != MF_ERROR_NOT_FOUND)
        return status;
    mf_speller speller = {.typed = path};
    MF_TRY(mf_scene_list(offer_name, &speller, error));
    mf_error_write(error, status, "%s: there is no such file or bundled scene", path);
    mf_speller_suggest(&speller, error);
    return status;
}
