/* The modal dialog, which asks before saving, reloading or leaving a scene could lose any work. */
#ifndef MF_APP_WORKBENCH_PANELS_DIALOG_H
#define MF_APP_WORKBENCH_PANELS_DIALOG_H

#include "app/gui/frontend.h"
#include "app/gui/widgets.h"
#include "app/workbench/model/document.h"

#define MAX_TYPED 200

typedef enum question {
    QUESTION_NONE,
    QUESTION_UNSAVED,   /* save before leaving? */
    QUESTION_NAME,      /* save under which name? */
    QUESTION_REPLACE,   /* replace the file that has this name? */
    QUESTION_OVERWRITE, /* save over changes that were made on disk? */
    QUESTION_RELOAD     /* load those changes in place of the unsaved edits? */
} question;

typedef struct dialog {
    document *document;
    const frontend *frontend;
    mf_error *news; /* where to report a save or a reload that succeeded */
    question question;
    bool has_changed; /* a question has opened or closed, and the owner has yet to react */
    bool is_leaving;  /* once no question is open, the owner may leave the scene */
    char typed[MAX_TYPED];
    bool is_suggestion; /* the name is still the suggested one, so typing replaces it */
} dialog;

/* These act at once if no work can be lost, and otherwise open a question. */
void dialog_leave(dialog *d);
mf_status dialog_save(dialog *d, bool asks_for_name, mf_error *error);
mf_status dialog_reload(dialog *d, bool replaces_edits, mf_error *error);

mf_status dialog_press(dialog *d, SDL_Keycode key, bool repeats, mf_error *error);
void dialog_type(dialog *d, const char *text);
void dialog_draw(dialog *d, ui *u);

/* Writes unsaved edits to a new file, for when the program must end with no chance to ask. */
void dialog_rescue_edits(dialog *d);

#endif
