/* The scene as the user's work: its changes, which can be undone, and its file. */
#ifndef MF_PLAY_DOCUMENT_H
#define MF_PLAY_DOCUMENT_H

#include "play/play.h"

#include <jansson.h>

#define DOCUMENT_MAX_PATH 192 /* of a setting */
#define DOCUMENT_UNDOS 200U

typedef struct live_setting {
    char path[DOCUMENT_MAX_PATH]; /* empty for none */
    double values[MF_MAX_SETTING_VALUES];
    uint32_t count;
} live_setting;

/* The scene as it was. If it differs by one live setting, going back to it needs no restart. */
typedef struct revision {
    mf_scene *scene;
    size_t size;
    live_setting setting;
} revision;

typedef struct revisions {
    uint32_t count;
    revision at[DOCUMENT_UNDOS];
} revisions;

typedef struct file_stamp {
    int64_t seconds, nanoseconds, size, inode;
} file_stamp;

/* Start with zeros. */
typedef struct document {
    play *play;
    json_t *root; /* a copy of the scene to read, or NULL if the run has no scene */
    char *text, *saved_text;
    char *file;       /* NULL until it has one of the user's */
    file_stamp stamp; /* of that, when it was last read or written */
    bool has_flags;   /* it is the one that the program was started with */
    bool was_written; /* by us, so it has no comments to lose */
    revisions undos, redos;
} document;

/* For the scene that the play has opened under a name. */
mf_status document_attach(document *d, play *p, const char *name, mf_error *error);
void document_close(document *d);

/* A file or a bundled scene. On failure all stays as it was. */
mf_status document_open(document *d, const char *name, mf_error *error);

/* Fails unless there is a scene to change. */
mf_status document_require(const document *d, mf_error *error);

/* Takes a changed copy of `root`, and restarts. */
mf_status document_replace(document *d, json_t *root, mf_error *error);

/* Sets a key. If `before` is not NULL, the running world has the new value already and goes on. */
mf_status document_set(document *d, const char *path, const char *value, const live_setting *before,
                       mf_error *error);

mf_status document_undo(document *d, mf_error *error);
mf_status document_redo(document *d, mf_error *error);

bool document_is_unsaved(const document *d);

/* A file that we did not write is kept as NAME.bak, and `kept` says so. */
mf_status document_save(document *d, const char *path, bool *kept, mf_error *error);

/* Whether its file has changed on disk. Loading that again can be undone. */
bool document_is_stale(const document *d);
mf_status document_reload(document *d, mf_error *error);

#endif
