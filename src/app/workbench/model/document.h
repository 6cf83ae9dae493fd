/* The scene as a document, with edits that can be undone and a file. It has two versions. The
 * user's "own" scene is the file plus their edits, and is what a save writes. The "running" scene
 * is the same, except for the values that flags override. */
#ifndef MF_APP_WORKBENCH_MODEL_DOCUMENT_H
#define MF_APP_WORKBENCH_MODEL_DOCUMENT_H

#include "app/workbench/model/simulation.h"
#include "support/paths.h"

#include <jansson.h>

#define DOCUMENT_UNDOS 200U

/* An earlier state of the scene, kept as text because that takes far less memory. */
typedef struct revision {
    char *path; /* model files are named relative to this */
    char *own;
    char *running; /* NULL unless there are overrides */
    size_t size;
} revision;

typedef struct scene_pair {
    mf_scene *own, *running;
} scene_pair;

typedef struct revisions {
    uint32_t count;
    revision at[DOCUMENT_UNDOS];
} revisions;

typedef struct scene_file {
    char *path;          /* NULL for a bundled scene or a stream, until it is saved */
    mf_text bytes;       /* the contents that were last loaded or saved */
    mf_file_stamp stamp; /* as of the last check, whether or not that led to a reload */
} scene_file;

/* A document starts as zeros. If the run has no scene, all pointers but `sim` and `stand_in` stay
 * NULL. */
typedef struct document {
    simulation *sim;
    mf_scene *own;
    json_t *root;            /* the values of the running scene */
    char *text, *saved_text; /* the own scene's text now, and when it was loaded or saved */
    json_t *saved_root;
    json_t *stand_in; /* in place of `root`: the names of what a snapshot or a replay holds */
    scene_file file;
    bool has_overrides;
    revisions undos, redos;
} document;

void document_close(document *d);

/* Fails if the run is from a snapshot or a replay, and so has no scene to edit. */
mf_status document_require(const document *d, mf_error *error);

/* Returns the values that the outline and the properties show. */
static inline json_t *document_tree(const document *d)
{
    return d->root ? d->root : d->stand_in;
}

/* After these, as after any edit (edit.h), the changed scene runs up to the present tick. */
mf_status document_undo(document *d, mf_error *error);
mf_status document_redo(document *d, mf_error *error);

bool document_is_unsaved(const document *d);

/* These are for the model's own files. The first takes ownership of `next`, which was built with
 * `status`, applies it as one step to undo, and runs it up to `tick`. The second updates `text` and
 * `root`. */
mf_status document_change(document *d, scene_pair next, uint64_t tick, mf_status status,
                          mf_error *error);
mf_status document_refresh(document *d, mf_error *error);
void document_forget_revisions(document *d);
void scene_pair_free(const scene_pair *pair);

/* The rest is in document_file.c. */

/* Reads what the flags name, or else the scene `name`, and starts the simulation. Close both the
 * document and the simulation afterwards, even if this fails. */
mf_status document_begin(document *d, simulation *sim, const cli *args, const char *name,
                         mf_error *error);

/* Opens a file or a bundled scene. A failure changes nothing. */
mf_status document_open(document *d, const char *name, mf_error *error);

/* The same for a scene's text, which has no file until it is saved. */
mf_status document_open_text(document *d, const char *text, mf_error *error);

typedef enum save_target {
    TARGET_FREE,       /* no file exists, or it is the scene's own and has not changed */
    TARGET_OTHER_FILE, /* the file is not the scene's */
    TARGET_CHANGED     /* another program has changed the scene's file */
} save_target;

/* Says what a save would replace. Ask the user first unless that is TARGET_FREE. */
save_target document_check_target(const document *d, const char *path);

/* Replaces any file at `path`. `saved_overrides` says whether values from flags had to be saved
 * too. */
mf_status document_save(document *d, const char *path, bool *saved_overrides, mf_error *error);

/* Returns whether the file may have changed since the last check. This costs one stat call. */
bool document_is_stale(const document *d);

typedef enum reload_result {
    RELOAD_NEEDLESS, /* no value changed, so only new comments and layout were taken over */
    RELOAD_DONE,     /* the file was loaded, as one step to undo */
    RELOAD_CONFLICT  /* loading would replace unsaved edits, so nothing was done */
} reload_result;

mf_status document_reload(document *d, bool replaces_edits, reload_result *result, mf_error *error);

/* Returns the name by which the scene refers to a file: relative if the file is in the scene's
 * folder or below it, and else absolute. */
fixed_string document_name_for_file(const document *d, const char *path);

#endif
