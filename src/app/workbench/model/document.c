/* Applies edits to the scene, and keeps the undo and redo stacks. */
#include "app/workbench/model/document.h"

#include "app/workbench/model/scene_json.h"
#include "support/input.h"

#include <stdlib.h>
#include <string.h>

/* A stack drops its oldest revisions once their text takes this many bytes. */
#define UNDO_BUDGET (16 * MF_MIB)

void scene_pair_free(const scene_pair *pair)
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

static void clear_revisions(revisions *list)
{
    while (list->count > 0)
        free_revision(&list->at[--list->count]);
}

void document_forget_revisions(document *d)
{
    clear_revisions(&d->undos);
    clear_revisions(&d->redos);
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
    free(d->text);
    json_decref(d->root);
    d->text = scene_to_text(d->own);
    d->root = scene_to_json(d->sim->plan.scene);
    return d->text && d->root ? MF_OK : MF_FAIL_MEMORY(error);
}

void document_close(document *d)
{
    document_forget_revisions(d);
    mf_scene_destroy(d->own);
    json_decref(d->root);
    json_decref(d->saved_root);
    json_decref(d->stand_in);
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

/* Takes ownership of `next`, which was built with `status`, makes it the current scene, and pushes
 * the old one onto `list`. A failure changes nothing. */
static mf_status exchange(document *d, scene_pair next, uint64_t tick, revisions *list,
                          mf_status status, mf_error *error)
{
    scene_pair old = {d->own, d->sim->plan.scene};
    revision r = {strdup(mf_scene_path(old.own)), scene_to_text(old.own),
                  d->has_overrides ? scene_to_text(old.running) : NULL, 0};
    if (status == MF_OK && (!r.path || !r.own || (d->has_overrides && !r.running)))
        status = MF_FAIL_MEMORY(error);
    d->sim->plan.scene = next.running;
    if (status == MF_OK)
        status = sim_restart(d->sim, error);
    if (status != MF_OK) {
        d->sim->plan.scene = old.running;
        scene_pair_free(&next);
        free_revision(&r);
        return status;
    }
    d->own = next.own;
    scene_pair_free(&old);
    r.size = strlen(r.own) + (r.running ? strlen(r.running) : 0);
    push(list, r);
    sim_catch_up(d->sim, tick);
    return document_refresh(d, error);
}

mf_status document_change(document *d, scene_pair next, uint64_t tick, mf_status status,
                          mf_error *error)
{
    MF_TRY(exchange(d, next, tick, &d->undos, status, error));
    clear_revisions(&d->redos);
    return MF_OK;
}

static mf_status restore_last(document *d, revisions *from, revisions *to, mf_error *error)
{
    if (from->count == 0)
        return MF_OK;
    const revision *r = &from->at[from->count - 1];
    const char *running = r->running ? r->running : r->own;
    scene_pair next = {0};
    MF_TRY(mf_scene_parse(r->own, strlen(r->own), r->path, &next.own, error));
    mf_status status = mf_scene_parse(running, strlen(running), r->path, &next.running, error);
    MF_TRY(exchange(d, next, mf_world_tick(d->sim->world), to, status, error));
    free_revision(&from->at[--from->count]);
    return MF_OK;
}

mf_status document_undo(document *d, mf_error *error)
{
    return restore_last(d, &d->undos, &d->redos, error);
}

mf_status document_redo(document *d, mf_error *error)
{
    return restore_last(d, &d->redos, &d->undos, error);
}

bool document_is_unsaved(const document *d)
{
    return d->own && (!d->text || !d->saved_text || strcmp(d->text, d->saved_text) != 0);
}
