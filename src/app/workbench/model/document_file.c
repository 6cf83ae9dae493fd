/* Opens and saves the scene's file, and follows the changes that other programs make to it. */
#include "app/workbench/model/document.h"

#include "app/workbench/model/overrides.h"
#include "app/workbench/model/scene_json.h"
#include "support/input.h"
#include "support/output.h"
#include "support/protect.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A bundled scene, standard input and a pipe give a file with no path. */
static scene_file read_scene_file(const char *name)
{
    scene_file file = {.stamp = mf_stamp_of(name)};
    if (strcmp(name, "-") != 0 && file.stamp.size > 0) {
        file.path = strdup(name);
        (void)mf_read_file(name, MF_MAX_SCENE_SIZE, &file.bytes, NULL);
    }
    return file;
}

static void free_file(scene_file *file)
{
    free(file->path);
    mf_text_free(&file->bytes);
}

static bool same_bytes(const mf_text *first, const mf_text *second)
{
    return first->bytes && second->bytes && first->size == second->size &&
           memcmp(first->bytes, second->bytes, first->size) == 0;
}

/* Takes ownership of `file`, which holds the scene `saved`. */
static void mark_saved(document *d, const mf_scene *saved, scene_file file)
{
    free_file(&d->file);
    free(d->saved_text);
    json_decref(d->saved_root);
    d->file = file;
    d->saved_text = scene_to_text(saved);
    d->saved_root = scene_to_json(saved);
}

mf_status document_begin(document *d, simulation *sim, const cli *args, const char *name,
                         mf_error *error)
{
    d->sim = sim;
    MF_TRY(overrides_prepare_without(args, name, &sim->plan, error));
    if (sim->plan.scene) {
        MF_TRY(mf_scene_copy(sim->plan.scene, &d->own, error));
        mark_saved(d, d->own, read_scene_file(name));
        d->has_overrides =
            cli_text(args, "set") || cli_text(args, "seed") || cli_text(args, "agents");
        MF_TRY(run_apply_flags(args, sim->plan.scene, error));
        MF_TRY(document_refresh(d, error));
    }
    MF_TRY(sim_restart(sim, error));
    d->stand_in = d->root ? NULL : scene_stand_in(sim->world);
    return MF_OK;
}

/* Takes ownership of the scene and of its file. */
static mf_status replace_scene(document *d, mf_scene *scene, scene_file file, mf_error *error)
{
    run_plan *plan = &d->sim->plan;
    scene_pair old = {d->own, plan->scene};
    scene_pair next = {scene, NULL};
    mf_status status = mf_scene_copy(next.own, &next.running, error);
    plan->scene = next.running;
    plan->is_quiet = false;
    if (status == MF_OK)
        status = sim_restart(d->sim, error);
    scene_pair_free(status == MF_OK ? &old : &next);
    if (status != MF_OK) {
        plan->scene = old.running;
        free_file(&file);
        return status;
    }
    document_forget_revisions(d);
    d->own = next.own;
    d->has_overrides = false;
    mark_saved(d, d->own, file);
    return document_refresh(d, error);
}

mf_status document_open(document *d, const char *name, mf_error *error)
{
    mf_scene *scene = NULL;
    MF_TRY(mf_scene_read(name, &scene, error));
    return replace_scene(d, scene, read_scene_file(name), error);
}

mf_status document_open_text(document *d, const char *text, mf_error *error)
{
    mf_scene *scene = NULL;
    MF_TRY(mf_scene_parse(text, strlen(text), "scene.json", &scene, error));
    return replace_scene(d, scene, (scene_file){0}, error);
}

save_target document_check_target(const document *d, const char *path)
{
    struct stat found;
    if (stat(path, &found) != 0 || !S_ISREG(found.st_mode))
        return TARGET_FREE;
    if (!d->file.path || !mf_same_file(path, d->file.path))
        return TARGET_OTHER_FILE;
    scene_file now = read_scene_file(path);
    bool has_changed = now.path && !same_bytes(&now.bytes, &d->file.bytes);
    free_file(&now);
    return has_changed ? TARGET_CHANGED : TARGET_FREE;
}

/* Also saves the command-line overrides without which the scene would no longer start. */
static mf_status add_needed_overrides(document *d, bool *has_added, mf_error *error)
{
    const run_plan *plan = &d->sim->plan;
    json_t *own = d->has_overrides ? scene_to_json(d->own) : NULL;
    *has_added =
        own && !overrides_scene_starts(own, plan) && overrides_scene_starts(d->saved_root, plan);
    json_t *needed = *has_added ? json_deep_copy(d->root) : NULL;
    overrides_revert_unneeded(needed, needed, own, plan);
    mf_scene *completed = NULL;
    mf_status status = *has_added ? scene_from_json(needed, d->own, &completed, error) : MF_OK;
    json_decref(needed);
    json_decref(own);
    if (!completed)
        return status;
    mf_scene_destroy(d->own);
    d->own = completed;
    return document_refresh(d, error);
}

mf_status document_save(document *d, const char *path, bool *saved_overrides, mf_error *error)
{
    MF_TRY(document_require(d, error));
    MF_TRY(add_needed_overrides(d, saved_overrides, error));
    mf_unprotect_file(path);
    mf_status status = mf_scene_write(d->own, path, error);
    mf_protect_file(path);
    if (status == MF_OK)
        mark_saved(d, d->own, read_scene_file(path));
    return status;
}

bool document_is_stale(const document *d)
{
    /* An editor may remove or empty a file for a moment as it saves. */
    mf_file_stamp now = d->file.path ? mf_stamp_of(d->file.path) : (mf_file_stamp){0};
    return now.size > 0 && !mf_same_stamp(now, d->file.stamp);
}

/* Gives a scene the comments and the layout of a file, and leaves its values as they are. */
static mf_status adopt_text(mf_scene **scene, const mf_text *bytes, mf_error *error)
{
    mf_scene *adopted = NULL;
    MF_TRY(mf_scene_parse(bytes->bytes, bytes->size, mf_scene_path(*scene), &adopted, error));
    mf_status status = mf_scene_assign(adopted, *scene, error);
    mf_scene_destroy(status == MF_OK ? *scene : adopted);
    if (status == MF_OK)
        *scene = adopted;
    return status;
}

static mf_status adopt_text_in_revision(revision *r, const mf_text *bytes, mf_error *error)
{
    mf_scene *scene = NULL;
    MF_TRY(mf_scene_parse(r->own, strlen(r->own), r->path, &scene, error));
    mf_status status = adopt_text(&scene, bytes, error);
    char *text = status == MF_OK ? scene_to_text(scene) : NULL;
    mf_scene_destroy(scene);
    MF_TRY(status);
    if (!text)
        return MF_FAIL_MEMORY(error);
    free(r->own);
    r->own = text;
    return MF_OK;
}

/* The revisions get the new comments too. Otherwise an undo and then a save would lose them. */
static mf_status adopt_text_everywhere(document *d, const mf_text *bytes, mf_error *error)
{
    for (uint32_t i = 0; i < d->undos.count; i++)
        MF_TRY(adopt_text_in_revision(&d->undos.at[i], bytes, error));
    for (uint32_t i = 0; i < d->redos.count; i++)
        MF_TRY(adopt_text_in_revision(&d->redos.at[i], bytes, error));
    MF_TRY(adopt_text(&d->own, bytes, error));
    return document_refresh(d, error);
}

static mf_status load_again(document *d, const mf_scene *loaded, mf_error *error)
{
    scene_pair next = {0};
    mf_status status = mf_scene_copy(loaded, &next.own, error);
    if (status == MF_OK)
        status = mf_scene_copy(loaded, &next.running, error);
    if (status == MF_OK && d->has_overrides)
        status = run_apply_flags(d->sim->plan.args, next.running, error);
    d->sim->plan.is_quiet = status != MF_OK;
    return document_change(d, next, 0, status, error);
}

static reload_result choose_reload(const document *d, const mf_scene *loaded, bool replaces_edits)
{
    json_t *values = scene_to_json(loaded);
    json_t *own = scene_to_json(d->own);
    bool has_new_values = !json_equal(values, d->saved_root) && !json_equal(values, own);
    json_decref(values);
    json_decref(own);
    if (!has_new_values)
        return RELOAD_NEEDLESS;
    return replaces_edits || !document_is_unsaved(d) ? RELOAD_DONE : RELOAD_CONFLICT;
}

mf_status document_reload(document *d, bool replaces_edits, reload_result *result, mf_error *error)
{
    *result = RELOAD_NEEDLESS;
    d->file.stamp = mf_stamp_of(d->file.path);
    mf_text bytes = {0};
    MF_TRY(mf_read_file(d->file.path, MF_MAX_SCENE_SIZE, &bytes, error));
    scene_file now = {strdup(d->file.path), bytes, d->file.stamp};
    mf_scene *loaded = NULL;
    mf_status status = now.path ? MF_OK : MF_FAIL_MEMORY(error);
    if (status == MF_OK && !same_bytes(&now.bytes, &d->file.bytes))
        status = mf_scene_parse(now.bytes.bytes, now.bytes.size, now.path, &loaded, error);
    if (loaded)
        *result = choose_reload(d, loaded, replaces_edits);
    bool takes_file = loaded && *result != RELOAD_CONFLICT;
    if (takes_file)
        status = *result == RELOAD_DONE ? load_again(d, loaded, error)
                                        : adopt_text_everywhere(d, &now.bytes, error);
    if (takes_file && status == MF_OK)
        mark_saved(d, loaded, now);
    else
        free_file(&now);
    mf_scene_destroy(loaded);
    return status;
}

fixed_string document_name_for_file(const document *d, const char *path)
{
    char *file = mf_resolve_path(path);
    char *scene = mf_resolve_path(mf_scene_path(d->own));
    size_t folder = scene ? (size_t)(mf_base_name(scene) - scene) : 0;
    fixed_string name = formatted(
        "%s", !file ? path : file + (scene && strncmp(file, scene, folder) == 0 ? folder : 0));
    free(file);
    free(scene);
    return name;
}
