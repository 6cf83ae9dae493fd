/* The modal dialog, which asks before saving, reloading or leaving a scene could lose any work,
 * and asks for the names of files. */
#ifndef MF_APP_WORKBENCH_PANELS_DIALOG_H
#define MF_APP_WORKBENCH_PANELS_DIALOG_H

#include "app/gui/frontend.h"
#include "app/workbench/model/document.h"
#include "app/workbench/model/json_pointer.h"
#include "app/workbench/panels/file_list.h"

typedef enum question {
    QUESTION_NONE,
    QUESTION_UNSAVED,   /* save before leaving? */
    QUESTION_NAME,      /* save under which name? */
    QUESTION_FILE,      /* use which file? */
    QUESTION_REPLACE,   /* replace the file that has this name? */
    QUESTION_OVERWRITE, /* save over changes that were made on disk? */
    QUESTION_RELOAD     /* load those changes in place of the unsaved edits? */
} question;

typedef struct dialog {
    document *document;
    const frontend *frontend;
    mf_error *news; /* where to report a save or a reload that succeeded */
    ui *ui;
    question question;
    bool has_changed; /* a question has opened or closed, and the owner has yet to react */
    bool is_leaving;  /* once no question is open, the owner may leave the scene */
    bool has_scene;   /* `entered` is a scene that the owner has yet to open */
    fixed_string entered;
    json_pointer key; /* that gets the chosen file, or "" if that is a scene to open */
    file_list files;
} dialog;

/* These act at once if no work can be lost, and otherwise open a question. */
void dialog_leave(dialog *d);
mf_status dialog_save(dialog *d, bool asks_for_name, mf_error *error);
mf_status dialog_reload(dialog *d, bool replaces_edits, mf_error *error);

mf_status dialog_choose_file(dialog *d, const json_pointer *key, mf_error *error);

mf_status dialog_press(dialog *d, SDL_Keycode key, bool repeats, mf_error *error);
void dialog_draw(dialog *d);

/* Writes unsaved edits to a new file, for when the program must end with no chance to ask. */
void dialog_rescue_edits(dialog *d);

#endif
