#include "play/document.h"

#include "common/models.h"
#include "files/input.h"
#include "files/output.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Of the text of the scenes that can be gone back to. */
#define UNDO_BUDGET (16 * MF_MIB)

static file_stamp stamp_of(const char *path)
{
    struct stat found;
    if (stat(path, &found) != 0 || !S_ISREG(found.st_mode))
        return (file_stamp){0};
#ifdef __APPLE__
    struct timespec changed = found.st_mtimespec;
#else
    struct timespec changed = found.st_mtim;
#endif
    return (file_stamp){changed.tv_sec, changed.tv_nsec, found.st_size, (int64_t)found.st_ino};
}

static void forget(revisions *list)
{
    while (list->count > 0)
        mf_scene_destroy(list->at[--list->count].scene);
}

static void push(revisions *list, revision r)
{
    size_t size = r.size;
    uint32_t kept = 0;
    while (kept < list->count && kept + 1 < DOCUMENT_UNDOS && size < UNDO_BUDGET)
        size += list->at[list->count - ++kept].size;
    for (uint32_t i = 0; i < list->count - kept; i++)
        mf_scene_destroy(list->at[i].scene);
    memmove(list->at, list->at + list->count - kept, kept * sizeof r);
    list->at[kept] = r;
    list->count = kept + 1;
}

/* Brings the text and the copy up to date with the play's scene. */
static mf_status mirror(document *d, mf_error *error)
{
    const mf_scene *scene = d->play->plan.scene;
    size_t size = mf_scene_format(scene, NULL, 0) + 1;
    free(d->text);
    json_decref(d->root);
    d->text = scene ? malloc(size) : NULL;
    d->root =
        d->text && mf_scene_format(scene, d->text, size) ? json_loads(d->text, 0, NULL) : NULL;
    return scene && !d->root ? MF_FAIL_MEMORY(error) : MF_OK;
}

static void mark_saved(document *d)
{
    free(d->saved_text);
    d->saved_text = d->text ? strdup(d->text) : NULL;
}

static mf_status take_up(document *d, const char *name, mf_error *error)
{
    char *file = d->play->plan.scene && strcmp(name, "-") != 0 && stamp_of(name).size > 0
                     ? strdup(name)
                     : NULL;
    free(d->file);
    d->file = file;
    d->stamp = file ? stamp_of(file) : (file_stamp){0};
    d->has_flags = d->was_written = false;
    forget(&d->undos);
    forget(&d->redos);
    mf_status status = mirror(d, error);
    mark_saved(d);
    return status;
}

mf_status document_attach(document *d, play *p, const char *name, mf_error *error)
{
    d->play = p;
    MF_TRY(take_up(d, name, error));
    d->has_flags = true;
    return MF_OK;
}

void document_close(document *d)
{
    forget(&d->undos);
    forget(&d->redos);
    json_decref(d->root);
    free(d->text);
    free(d->saved_text);
    free(d->file);
}

mf_status document_open(document *d, const char *name, mf_error *error)
{
    mf_scene *scene = NULL;
    MF_TRY(mf_scene_read(name, &scene, error));
    MF_TRY(play_switch(d->play, scene, error));
    return take_up(d, name, error);
}

mf_status document_require(const document *d, mf_error *error)
{
    return d->root ? MF_OK
                   : MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                             "a snapshot or a replay has no scene to edit; O opens one");
}

/* Takes `scene`, and puts the one that it replaces on a list. Only a restart can fail. */
static mf_status exchange(document *d, mf_scene *scene, const live_setting *before, revisions *list,
                          mf_error *error)
{
    play *p = d->play;
    revision old = {p->plan.scene, d->text ? strlen(d->text) : 0,
                    before ? *before : (live_setting){.count = 0}};
    p->plan.scene = scene;
    mf_status status = before ? MF_OK : play_restart(p, error);
    if (status != MF_OK) {
        p->plan.scene = old.scene;
        mf_scene_destroy(scene);
        return status;
    }
    push(list, old);
    return mirror(d, error);
}

static mf_status change(document *d, mf_scene *scene, const live_setting *before, mf_error *error)
{
    MF_TRY(exchange(d, scene, before, &d->undos, error));
    forget(&d->redos);
    return MF_OK;
}

mf_status document_replace(document *d, json_t *root, mf_error *error)
{
    char *text = json_dumps(root, JSON_COMPACT);
    mf_scene *scene = NULL;
    mf_status status =
        text ? mf_scene_parse(text, strlen(text), mf_scene_path(d->play->plan.scene), &scene, error)
             : MF_FAIL_MEMORY(error);
    free(text);
    json_decref(root);
    return status == MF_OK ? change(d, scene, NULL, error) : status;
}

/* A running world takes some values that no scene may start with. */
static mf_status try_to_start(run_plan plan, mf_scene *scene, mf_error *error)
{
    run trial;
    plan.scene = scene;
    mf_status status = run_start(&plan, &trial, error);
    run_end(&trial);
    return status;
}

mf_status document_set(document *d, const char *path, const char *value, const live_setting *before,
                       mf_error *error)
{
    MF_TRY(document_require(d, error));
    mf_scene *scene = NULL;
    MF_TRY(mf_scene_copy(d->play->plan.scene, &scene, error));
    mf_status status = mf_scene_set(scene, path, value, error);
    if (status == MF_OK && before)
        status = try_to_start(d->play->plan, scene, error);
    if (status == MF_OK)
        return change(d, scene, before, error);
    mf_scene_destroy(scene);
    return status;
}

static mf_status go_to_last(document *d, revisions *from, revisions *to, mf_error *error)
{
    if (from->count == 0)
        return MF_OK;
    const revision *r = &from->at[from->count - 1];
    mf_world *world = d->play->world;
    mf_scene *scene = NULL;
    MF_TRY(mf_scene_copy(r->scene, &scene, error));
    live_setting now = r->setting;
    bool is_live = now.path[0] &&
                   mf_world_get_setting(world, now.path, now.values, now.count, NULL) == MF_OK &&
                   play_changed(d->play, mf_world_set_setting(world, now.path, r->setting.values,
                                                              now.count, NULL)) == MF_OK;
    MF_TRY(exchange(d, scene, is_live ? &now : NULL, to, error));
    mf_scene_destroy(from->at[--from->count].scene);
    return MF_OK;
}

mf_status document_undo(document *d, mf_error *error)
{
    return go_to_last(d, &d->undos, &d->redos, error);
}

mf_status document_redo(document *d, mf_error *error)
{
    return go_to_last(d, &d->redos, &d->undos, error);
}

bool document_is_unsaved(const document *d)
{
    return d->text && (!d->saved_text || strcmp(d->text, d->saved_text) != 0);
}

static mf_status keep_old_file(const char *path, mf_error *error)
{
    mf_text bytes;
    mf_text name = {0};
    MF_TRY(mf_read_file(path, MF_MAX_DATA_SIZE, &bytes, error));
    mf_text_print(&name, "%s.bak", path);
    mf_status status = name.failed ? MF_FAIL_MEMORY(error)
                                   : mf_write_file(name.bytes, bytes.bytes, bytes.size, error);
    mf_text_free(&bytes);
    mf_text_free(&name);
    return status;
}

mf_status document_save(document *d, const char *path, bool *kept, mf_error *error)
{
    MF_TRY(document_require(d, error));
    bool is_ours = d->was_written && mf_same_file(path, d->file) && !document_is_stale(d);
    *kept = stamp_of(path).size > 0 && !is_ours;
    if (*kept)
        MF_TRY(keep_old_file(path, error));
    MF_TRY(mf_scene_write(d->play->plan.scene, path, error));
    char *file = strdup(path);
    free(d->file);
    d->file = file;
    d->stamp = stamp_of(file ? file : "");
    d->was_written = file != NULL;
    d->has_flags = false;
    mark_saved(d);
    return MF_OK;
}

bool document_is_stale(const document *d)
{
    /* An editor may remove or empty a file for a moment as it saves. */
    file_stamp now = d->file ? stamp_of(d->file) : (file_stamp){0};
    return now.size > 0 && memcmp(&now, &d->stamp, sizeof now) != 0;
}

mf_status document_reload(document *d, mf_error *error)
{
    d->stamp = stamp_of(d->file);
    d->was_written = false;
    models_forget();
    mf_scene *scene = NULL;
    MF_TRY(mf_scene_read(d->file, &scene, error));
    mf_status status = d->has_flags ? run_apply_flags(d->play->plan.args, scene, error) : MF_OK;
    if (status != MF_OK) {
        mf_scene_destroy(scene);
        return status;
    }
    MF_TRY(change(d, scene, NULL, error));
    mark_saved(d);
    return MF_OK;
}
