/* The scene as the user's work: its changes, which can be undone, and its file.
 *
 * The user's own scene is the file with their edits, and is what a save writes. The scene that runs
 * is the same, unless flags override some of its values. */
#ifndef MF_APP_WORKBENCH_MODEL_DOCUMENT_H
#define MF_APP_WORKBENCH_MODEL_DOCUMENT_H

#include "app/workbench/model/simulation.h"

#include <jansson.h>

#define DOCUMENT_MAX_PATH 192 /* of a setting */
#define DOCUMENT_UNDOS 200U

typedef struct live_setting {
    char path[DOCUMENT_MAX_PATH]; /* empty for none */
    double values[MF_MAX_SETTING_VALUES];
    uint32_t count;
} live_setting;

/* The scene as it was, as text, which takes far less memory than a parsed scene. If it differs by
 * one live setting, going back to it needs no restart. */
typedef struct revision {
    char *path; /* which the names of its models are relative to */
    char *own;
    char *running; /* NULL unless there are overrides */
    size_t size;
    live_setting setting;
} revision;

typedef struct scene_pair {
    mf_scene *own, *running;
} scene_pair;

typedef struct revisions {
    uint32_t count;
    revision at[DOCUMENT_UNDOS];
} revisions;

typedef struct file_stamp {
    int64_t seconds, nanoseconds, size, inode;
} file_stamp;

typedef struct scene_file {
    char *path;       /* NULL until the scene has a file of the user's */
    mf_text bytes;    /* as they were loaded or saved */
    file_stamp stamp; /* as of the last look, whether or not that led to loading it */
} scene_file;

/* Start with zeros. All its pointers but `play` are NULL if the run has no scene. */
typedef struct document {
    simulation *sim;
    mf_scene *own;
    json_t *root;            /* the values of the scene that runs */
    char *text, *saved_text; /* of the own scene: now, and when it was loaded or saved */
    json_t *saved_root;
    scene_file file;
    bool has_overrides;
    revisions undos, redos;
} document;

/* document.c */

void document_close(document *d);

/* Fails unless there is a scene to change. */
mf_status document_require(const document *d, mf_error *error);

/* The values of the own scene after the edit that turned `d->root` into `edited`. Returns a new
 * reference, or NULL if there is no memory. */
json_t *document_with_edit(const document *d, json_t *edited);

/* Sets a key. If `before` is not NULL, the running world has the new value already and goes on. */
mf_status document_set(document *d, const char *path, const char *value, const live_setting *before,
                       mf_error *error);

mf_status document_undo(document *d, mf_error *error);
mf_status document_redo(document *d, mf_error *error);

bool document_is_unsaved(const document *d);

/* These three are for document_file.c. The first takes both scenes and restarts, as one step to
 * undo. The second brings `text` and `root` up to date. */
mf_status document_change(document *d, scene_pair next, const live_setting *before,
                          mf_status status, mf_error *error);
mf_status document_refresh(document *d, mf_error *error);
void document_forget_revisions(document *d);
void scene_pair_free(const scene_pair *pair);

/* document_file.c */

/* Reads what the flags name, or else the scene `name`, and starts the play. Close both, also after
 * a failure. */
mf_status document_begin(document *d, simulation *sim, const cli *args, const char *name,
                         mf_error *error);

/* A file or a bundled scene. On failure all stays as it was. */
mf_status document_open(document *d, const char *name, mf_error *error);

typedef enum save_target {
    TARGET_FREE,       /* no file, or the scene's own as it was loaded or saved */
    TARGET_OTHER_FILE, /* one that is not the scene's */
    TARGET_CHANGED     /* the scene's own, which something else has changed */
} save_target;

/* What a save would replace. Ask the user unless it is TARGET_FREE. */
save_target document_check_target(const document *d, const char *path);

/* Replaces any file. `has_flags` says whether the edits needed values from the flags beside them.
 */
mf_status document_save(document *d, const char *path, bool *has_flags, mf_error *error);

/* Whether its file may have changed since the last look. This is cheap. */
bool document_is_stale(const document *d);

typedef enum reload_result {
    RELOAD_NEEDLESS, /* no value has changed; new comments and layout were taken up */
    RELOAD_DONE,     /* as one step to undo */
    RELOAD_CONFLICT  /* it would replace unsaved edits, so nothing was done */
} reload_result;

mf_status document_reload(document *d, bool replaces_edits, reload_result *result, mf_error *error);

#endif
