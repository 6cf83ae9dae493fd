/* Saving a scene, and leaving one: the questions that keep work from being lost. */
#include "app/app.h"

#include "files/input.h"

#include <unistd.h>

#define WIDTH 400.0F

enum { ANSWER_SAVE, ANSWER_DISCARD, ANSWER_CANCEL };

void dialog_free_name(const char *stem, const char *extension, char name[MAX_TYPED])
{
    (void)snprintf(name, MAX_TYPED, "%.100s.%.8s", stem, extension);
    for (int number = 2; access(name, F_OK) == 0; number++)
        (void)snprintf(name, MAX_TYPED, "%.100s-%d.%.8s", stem, number, extension);
}

static void ask(app *a, question what)
{
    a->dialog.question = what;
    a->ui.held.act = NULL;
    a->editor.is_drawing = false;
    a->held = GRIP_NONE;
}

/* Ends the dialog, and does what it was holding up. */
static mf_status go_on(app *a, mf_error *error)
{
    dialog *d = &a->dialog;
    bool leaves = d->leaves;
    ask(a, QUESTION_NONE);
    d->leaves = false;
    a->quitting |= leaves && !d->next;
    if (!leaves || !d->next)
        return MF_OK;
    MF_TRY(document_open(&a->document, d->next, error));
    app_start_afresh(a);
    a->play.paused = a->shows[SHOW_EDITOR];
    if (a->shows[SHOW_INSPECTOR])
        viewpoint_choose(a);
    return MF_OK;
}

mf_status dialog_leave(app *a, const char *next, mf_error *error)
{
    dialog *d = &a->dialog;

    /* The scene waits while a game is played. */
    a->game = arcade_find(next);
    if (a->game)
        return MF_OK;
    free(d->next);
    d->next = next ? strdup(next) : NULL;
    if (next && !d->next)
        return MF_FAIL_MEMORY(error);
    d->leaves = true;
    if (!document_is_unsaved(&a->document))
        return go_on(a, error);
    ask(a, QUESTION_UNSAVED);
    return MF_OK;
}

static mf_status save_as(app *a, const char *path, mf_error *error)
{
    bool kept = false;
    MF_TRY(document_save(&a->document, path, &kept, error));
    mf_error_write(&a->trouble, MF_OK, "saved %s", a->document.file);
    if (kept)
        mf_error_append(&a->trouble, "; the file that was there is now %s.bak", a->document.file);
    return go_on(a, error);
}

mf_status dialog_save(app *a, bool asks_for_name, mf_error *error)
{
    MF_TRY(document_require(&a->document, error));
    if (a->document.file && !asks_for_name)
        return save_as(a, a->document.file, error);
    const char *path = a->document.file ? a->document.file : mf_scene_path(a->play.plan.scene);
    const char *name = mf_base_name(path);
    char stem[MAX_TYPED];
    (void)snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, "."), name);
    dialog_free_name(stem, "json", a->dialog.typed);
    a->dialog.is_fresh = true;
    ask(a, QUESTION_NAME);
    return MF_OK;
}

static mf_status answer(void *context, ui_touch touch, mf_error *error)
{
    app *a = context;
    dialog *d = &a->dialog;
    d->leaves = d->leaves && touch.argument != ANSWER_CANCEL;
    if (touch.argument != ANSWER_SAVE)
        return go_on(a, error);
    if (d->question == QUESTION_UNSAVED)
        return dialog_save(a, false, error);
    if (!d->typed[0] || run_is_stream(d->typed))
        return MF_FAIL(error, MF_ERROR_INVALID, "the scene needs the name of a file");
    if (!strchr(mf_base_name(d->typed), '.'))
        SDL_strlcat(d->typed, ".json", sizeof d->typed);
    return save_as(a, d->typed, error);
}

mf_status dialog_press(app *a, SDL_Keycode key, mf_error *error)
{
    dialog *d = &a->dialog;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_ESCAPE)
        return answer(a, (ui_touch){.argument = key == SDLK_ESCAPE ? ANSWER_CANCEL : ANSWER_SAVE},
                      error);
    if (key == SDLK_d && d->question == QUESTION_UNSAVED)
        return answer(a, (ui_touch){.argument = ANSWER_DISCARD}, error);
    if (key == SDLK_BACKSPACE) {
        d->typed[d->is_fresh ? 0 : ui_character_before(d->typed, strlen(d->typed))] = '\0';
        d->is_fresh = false;
    }
    return MF_OK;
}

void dialog_type(app *a, const char *text)
{
    dialog *d = &a->dialog;
    size_t length = d->is_fresh ? 0 : strlen(d->typed);
    if (d->question != QUESTION_NAME || length + strlen(text) + sizeof ".json" > sizeof d->typed)
        return;
    memcpy(d->typed + length, text, strlen(text) + 1);
    d->is_fresh = false;
}

static void draw_field(app *a, box row)
{
    const char *shown = a->dialog.typed;
    while (*shown && (ui_width(&a->ui, shown) > row.width - 12 || (*shown & 0xc0) == 0x80))
        shown++;
    canvas_rounded_box(a->ui.canvas, row, 4, faded(THEME_DIM, 0.2F));
    float end = row.x + 5 +
                ui_text(&a->ui, ui_part(row, 5 / row.width, 1), FONT_LEFT,
                        a->dialog.is_fresh ? THEME_ACCENT : THEME_TEXT, "%s", shown);
    canvas_line(a->ui.canvas, (point){end + 1, row.y + 3}, (point){end + 1, row.y + row.height - 3},
                1, THEME_ACCENT);
}

void dialog_draw(app *a)
{
    if (a->dialog.question == QUESTION_NONE)
        return;
    bool names = a->dialog.question == QUESTION_NAME;
    box panel = ui_centered(ui_size_for(WIDTH, 5), a->screen->size);
    a->ui.count = 0;
    ui_backdrop(&a->ui, (box){panel.x - 1, panel.y - 1, panel.width + 2, panel.height + 2},
                THEME_DIM);
    ui_panel(&a->ui, panel, THEME_POPUP);
    box first = ui_row(panel, names ? 0 : 1);
    ui_text(&a->ui, first, FONT_CENTER, THEME_TEXT,
            names ? "Save the scene as" : "The scene has changes that are not saved.");
    if (names)
        draw_field(a, (box){first.x, first.y + 1.4F * UI_ROW, first.width, 1.3F * UI_ROW});
    box row = {first.x, ui_row(panel, 3).y + 8, first.width, 24};
    ui_button(&a->ui, ui_part(row, 0, 0.32F), "save (Enter)", true, answer, ANSWER_SAVE);
    if (!names)
        ui_button(&a->ui, ui_part(row, 0.34F, 0.66F), "discard (D)", false, answer, ANSWER_DISCARD);
    ui_button(&a->ui, ui_part(row, 0.68F, 1), "cancel (Esc)", false, answer, ANSWER_CANCEL);
}
