/* Edits, and undoing them. */
#include "app/workbench/model/document.h"

#include "app/workbench/model/overrides.h"
#include "app/workbench/model/scene_json.h"
#include "support/input.h"

#include <stdlib.h>
#include <string.h>

/* Of the text of the scenes that can be gone back to. */
#define UNDO_BUDGET (16 * MF_MIB)

typedef struct scene_pair {
    mf_scene *own, *running;
} scene_pair;

static void free_pair(const scene_pair *pair)
{
    mf_scene_destroy(pair->own);
    mf_scene_destroy(pair->running);
}

static void free_revision(const revision *r)
{
    free(r->path);
    free(r->own);
    free(r->running);
}

static void forget(revisions *list)
{
    while (list->count > 0)
        free_revision(&list->at[--list->count]);
}

void document_forget_revisions(document *d)
{
    forget(&d->undos);
    forget(&d->redos);
}

static void push(revisions *list, revision r)
{
    size_t size = r.size;
    uint32_t kept = 0;
    while (kept < list->count && kept + 1 < DOCUMENT_UNDOS && size < UNDO_BUDGET)
        size += list->at[list->count - ++kept].size;
    for (uint32_t i = 0; i < list->count - kept; i++)
        free_revision(&list->at[i]);
    memmove(list->at, list->at + list->count - kept, kept * sizeof r);
    list->at[kept] = r;
    list->count = kept + 1;
}

mf_status document_refresh(document *d, mf_error *error)
{
    char *text = scene_to_text(d->own);
    json_t *root = scene_to_json(d->sim->plan.scene);
    free(d->text);
    json_decref(d->root);
    d->text = text;
    d->root = root;
    return text && root ? MF_OK : MF_FAIL_MEMORY(error);
}

void document_close(document *d)
{
    document_forget_revisions(d);
    mf_scene_destroy(d->own);
    json_decref(d->root);
    json_decref(d->saved_root);
    free(d->text);
    free(d->saved_text);
    free(d->file.path);
    mf_text_free(&d->file.bytes);
}

mf_status document_require(const document *d, mf_error *error)
{
    return d->root ? MF_OK
                   : MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                             "a snapshot or a replay has no scene to edit; O opens one");
}

/* The caller frees the revision, also after a failure. */
static mf_status make_revision(const document *d, revision *r, mf_error *error)
{
    r->path = strdup(mf_scene_path(d->own));
    r->own = scene_to_text(d->own);
    r->running = d->has_overrides ? scene_to_text(d->sim->plan.scene) : NULL;
    if (!r->path || !r->own || (d->has_overrides && !r->running))
        return MF_FAIL_MEMORY(error);
    r->size = strlen(r->own) + (r->running ? strlen(r->running) : 0);
    return MF_OK;
}

/* Takes the scenes of `next`, and puts those that they replace on a list. Unless `before` is given
 * it restarts, and if that fails nothing changes. */
static mf_status exchange(document *d, scene_pair next, const live_setting *before, revisions *list,
                          mf_error *error)
{
    simulation *sim = d->sim;
    scene_pair replaced = {d->own, sim->plan.scene};
    revision old = {.setting = before ? *before : (live_setting){.count = 0}};
    mf_status status = make_revision(d, &old, error);
    sim->plan.scene = next.running;
    if (status == MF_OK && !before)
        status = sim_restart(sim, error);
    if (status != MF_OK) {
        sim->plan.scene = replaced.running;
        free_pair(&next);
        free_revision(&old);
        return status;
    }
    d->own = next.own;
    free_pair(&replaced);
    push(list, old);
    return document_refresh(d, error);
}

/* Takes the scenes of `next`, which were made with `status`, as the user's next edit. */
static mf_status change(document *d, scene_pair next, const live_setting *before, mf_status status,
                        mf_error *error)
{
    if (status != MF_OK) {
        free_pair(&next);
        return status;
    }
    MF_TRY(exchange(d, next, before, &d->undos, error));
    forget(&d->redos);
    return MF_OK;
}

mf_status document_change(document *d, mf_scene *running, mf_scene *own, mf_error *error)
{
    return change(d, (scene_pair){own, running}, NULL, MF_OK, error);
}

json_t *document_with_edit(const document *d, json_t *edited)
{
    if (!d->has_overrides)
        return json_deep_copy(edited);
    json_t *own = edited ? scene_to_json(d->own) : NULL;
    if (own && overrides_merge_edit(own, d->root, edited))
        return own;
    json_decref(own);
    return NULL;
}

mf_status document_replace(document *d, const json_t *running, const json_t *own, mf_error *error)
{
    scene_pair next = {0};
    mf_status status = scene_from_json(own, d->own, &next.own, error);
    if (status == MF_OK)
        status = d->has_overrides ? scene_from_json(running, d->own, &next.running, error)
                                  : mf_scene_copy(next.own, &next.running, error);
    return change(d, next, NULL, status, error);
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

/* Makes the own scene that goes with an edited running one. */
static mf_status edit_own_scene(const document *d, scene_pair *next, mf_error *error)
{
    json_t *edited = scene_to_json(next->running);
    json_t *own = document_with_edit(d, edited);
    mf_status status =
        own ? scene_from_json(own, d->own, &next->own, error) : MF_FAIL_MEMORY(error);
    json_decref(own);
    json_decref(edited);
    return status;
}

mf_status document_set(document *d, const char *path, const char *value, const live_setting *before,
                       mf_error *error)
{
    MF_TRY(document_require(d, error));
    scene_pair next = {0};
    MF_TRY(mf_scene_copy(d->sim->plan.scene, &next.running, error));
    mf_status status = mf_scene_set(next.running, path, value, error);
    if (status == MF_OK && before)
        status = try_to_start(d->sim->plan, next.running, error);
    if (status == MF_OK)
        status = edit_own_scene(d, &next, error);
    return change(d, next, before, status, error);
}

static mf_status parse_revision(const revision *r, scene_pair *pair, mf_error *error)
{
    const char *running = r->running ? r->running : r->own;
    MF_TRY(mf_scene_parse(r->own, strlen(r->own), r->path, &pair->own, error));
    mf_status status = mf_scene_parse(running, strlen(running), r->path, &pair->running, error);
    if (status != MF_OK)
        mf_scene_destroy(pair->own);
    return status;
}

static mf_status go_to_last(document *d, revisions *from, revisions *to, mf_error *error)
{
    if (from->count == 0)
        return MF_OK;
    const revision *r = &from->at[from->count - 1];
    mf_world *world = d->sim->world;
    scene_pair next;
    MF_TRY(parse_revision(r, &next, error));
    live_setting now = r->setting;
    bool is_live = now.path[0] &&
                   mf_world_get_setting(world, now.path, now.values, now.count, NULL) == MF_OK &&
                   sim_note_change(d->sim, mf_world_set_setting(world, now.path, r->setting.values,
                                                                now.count, NULL)) == MF_OK;
    MF_TRY(exchange(d, next, is_live ? &now : NULL, to, error));
    free_revision(&from->at[--from->count]);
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
    return d->own && (!d->text || !d->saved_text || strcmp(d->text, d->saved_text) != 0);
}
