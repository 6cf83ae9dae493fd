/* Saving a scene, loading it again and leaving it: the questions that keep work from being lost. */
#include "app/workbench/workbench.h"

#include "support/input.h"
#include "support/output.h"

#include <unistd.h>

#define WIDTH 400.0F

/* Enter gives the first answer, which never loses anything. The second has a letter of its own. */
enum { ANSWER_SAFE, ANSWER_DISCARD, ANSWER_CANCEL };

static const struct {
    const char *first_line; /* NULL for the name of the file */
    const char *second_line;
    const char *labels[3]; /* by answer; NULL for one that is not offered */
    SDL_Keycode discard_key;
} questions[] = {
    [QUESTION_UNSAVED] = {"",
                          "The scene has changes that are not saved.",
                          {"save (Enter)", "discard (D)", "cancel (Esc)"},
                          SDLK_d},
    [QUESTION_NAME] = {"Save the scene as", "", {"save (Enter)", NULL, "cancel (Esc)"}, 0},
    [QUESTION_REPLACE] = {NULL,
                          "A file of this name already exists.",
                          {"other name (Enter)", "replace it (R)", "cancel (Esc)"},
                          SDLK_r},
    [QUESTION_OVERWRITE] = {NULL,
                            "Saving would lose changes that were made to this file on disk.",
                            {"other name (Enter)", "replace it (R)", "cancel (Esc)"},
                            SDLK_r},
    [QUESTION_RELOAD] = {NULL,
                         "This file has changed on disk, and your edits are not saved.",
                         {"keep edits (Enter)", "load the file (L)", NULL},
                         SDLK_l},
};

static void ask(workbench *a, question what)
{
    a->dialog.question = what;
    a->ui.held.handler = NULL;
    a->editor.is_drawing = false;
    a->held = HANDLE_NONE;
}

/* Ends the dialog, and does what it was holding up. */
static mf_status go_on(workbench *a, mf_error *error)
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
    a->sim.paused = a->shows[SHOW_EDITOR];
    if (a->shows[SHOW_INSPECTOR])
        camera_control_choose(a);
    return MF_OK;
}

mf_status dialog_leave(workbench *a, const char *next, mf_error *error)
{
    dialog *d = &a->dialog;

    /* The scene waits while a game is played. */
    a->game = game_descriptor_find(next);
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

mf_status dialog_reload(workbench *a, bool replaces_edits, mf_error *error)
{
    reload_result result = RELOAD_NEEDLESS;
    MF_TRY(document_reload(&a->document, replaces_edits, &result, error));
    if (result == RELOAD_NEEDLESS && !replaces_edits)
        return MF_OK;
    ask(a, result == RELOAD_CONFLICT ? QUESTION_RELOAD : QUESTION_NONE);
    if (result == RELOAD_DONE)
        mf_error_write(&a->last_error, MF_OK, "%s has changed, and is loaded again%s",
                       a->document.file.path,
                       replaces_edits ? "; Ctrl Z brings your own changes back" : "");
    return MF_OK;
}

/* The file that the question in hand is about. */
static const char *path_in_question(const workbench *a)
{
    return a->dialog.question == QUESTION_REPLACE ? a->dialog.typed : a->document.file.path;
}

static mf_status write_scene(workbench *a, const char *path, mf_error *error)
{
    bool has_flags = false;
    MF_TRY(document_save(&a->document, path, &has_flags, error));
    mf_error_write(&a->last_error, MF_OK, "saved %s%s",
                   a->document.file.path ? a->document.file.path : a->dialog.typed,
                   has_flags ? ", with the values from flags that your edits depend on" : "");
    return go_on(a, error);
}

static mf_status save_or_ask(workbench *a, const char *path, mf_error *error)
{
    for (const char *const *other = a->frontend->output_paths; *other; other++)
        if (mf_same_file(path, *other))
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "%s is an output of this run; the scene needs another name", path);
    save_target target = document_check_target(&a->document, path);
    if (target == TARGET_FREE)
        return write_scene(a, path, error);
    ask(a, target == TARGET_CHANGED ? QUESTION_OVERWRITE : QUESTION_REPLACE);
    return MF_OK;
}

/* Appends the scene's path, or a bundled scene's name, without its extension. */
static void append_stem(const workbench *a, bool has_folder, mf_text *stem)
{
    const char *path = a->document.file.path;
    const char *name = mf_base_name(path ? path : mf_scene_path(a->document.own));
    const char *start = path && has_folder ? path : name;
    mf_text_append(stem, start, (size_t)(name - start) + strcspn(name, "."));
}

static mf_status ask_for_name(workbench *a, mf_error *error)
{
    mf_text wanted = {0};
    mf_text name = {0};
    append_stem(a, false, &wanted);
    mf_text_print(&wanted, ".json");
    mf_status status =
        wanted.failed
            ? MF_FAIL_MEMORY(error)
            : outputs_find_free_name(wanted.bytes, a->frontend->output_paths, &name, error);
    if (status == MF_OK) {
        SDL_utf8strlcpy(a->dialog.typed, name.bytes, sizeof a->dialog.typed);
        a->dialog.is_fresh = true;
        ask(a, QUESTION_NAME);
    }
    mf_text_free(&wanted);
    mf_text_free(&name);
    return status;
}

mf_status dialog_save(workbench *a, bool asks_for_name, mf_error *error)
{
    MF_TRY(document_require(&a->document, error));
    return a->document.file.path && !asks_for_name ? save_or_ask(a, a->document.file.path, error)
                                                   : ask_for_name(a, error);
}

static mf_status write_unsaved_copy(workbench *a, bool is_beside_file, mf_error *error)
{
    mf_text wanted = {0};
    mf_text name = {0};
    append_stem(a, is_beside_file, &wanted);
    mf_text_print(&wanted, "-unsaved.json");
    mf_status status =
        wanted.failed ? MF_FAIL_MEMORY(error)
                      : outputs_claim_name(wanted.bytes, a->frontend->output_paths, &name, error);
    if (status == MF_OK) {
        bool has_flags = false;
        status = document_save(&a->document, name.bytes, &has_flags, error);
        if (status == MF_OK)
            cli_note(a->frontend->args, "the scene with your edits is in %s", name.bytes);
        else
            unlink(name.bytes);
    }
    mf_text_free(&wanted);
    mf_text_free(&name);
    return status;
}

void dialog_rescue_edits(workbench *a)
{
    mf_error error;
    if (document_is_unsaved(&a->document) && !a->quitting &&
        write_unsaved_copy(a, true, &error) != MF_OK &&
        write_unsaved_copy(a, false, &error) != MF_OK)
        cli_note(a->frontend->args, "your edits are lost: %s", error.message);
}

static mf_status save_under_typed_name(workbench *a, mf_error *error)
{
    dialog *d = &a->dialog;
    if (!d->typed[0] || run_is_stream(d->typed))
        return MF_FAIL(error, MF_ERROR_INVALID, "the scene needs the name of a file");
    if (!strchr(mf_base_name(d->typed), '.'))
        SDL_strlcat(d->typed, ".json", sizeof d->typed);
    return save_or_ask(a, d->typed, error);
}

static mf_status answer(void *context, ui_event touch, mf_error *error)
{
    workbench *a = context;
    bool discards = touch.argument == ANSWER_DISCARD;
    if (touch.argument == ANSWER_CANCEL) {
        a->dialog.leaves = false;
        return go_on(a, error);
    }
    switch (a->dialog.question) {
    case QUESTION_UNSAVED:
        return discards ? go_on(a, error) : dialog_save(a, false, error);
    case QUESTION_NAME:
        return save_under_typed_name(a, error);
    case QUESTION_REPLACE:
    case QUESTION_OVERWRITE:
        return discards ? write_scene(a, path_in_question(a), error) : ask_for_name(a, error);
    default:
        return discards ? dialog_reload(a, true, error) : go_on(a, error);
    }
}

mf_status dialog_press(workbench *a, SDL_Keycode key, bool repeats, mf_error *error)
{
    dialog *d = &a->dialog;
    if (key == SDLK_BACKSPACE && d->question == QUESTION_NAME) {
        d->typed[d->is_fresh ? 0 : ui_character_before(d->typed, strlen(d->typed))] = '\0';
        d->is_fresh = false;
    }

    /* A key that was already down has not read the question. */
    if (repeats)
        return MF_OK;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_ESCAPE)
        return answer(a, (ui_event){.argument = key == SDLK_ESCAPE ? ANSWER_CANCEL : ANSWER_SAFE},
                      error);
    if (questions[d->question].labels[ANSWER_DISCARD] && key == questions[d->question].discard_key)
        return answer(a, (ui_event){.argument = ANSWER_DISCARD}, error);
    return MF_OK;
}

void dialog_type(workbench *a, const char *text)
{
    dialog *d = &a->dialog;
    size_t length = d->is_fresh ? 0 : strlen(d->typed);
    if (d->question != QUESTION_NAME || length + strlen(text) + sizeof ".json" > sizeof d->typed)
        return;
    memcpy(d->typed + length, text, strlen(text) + 1);
    d->is_fresh = false;
}

static void draw_field(workbench *a, box row)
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

void dialog_draw(workbench *a)
{
    question what = a->dialog.question;
    if (what == QUESTION_NONE)
        return;
    box panel = ui_centered(ui_size_for(WIDTH, 5), a->window->size);
    a->ui.count = 0;
    ui_background(&a->ui, (box){panel.x - 1, panel.y - 1, panel.width + 2, panel.height + 2},
                  THEME_DIM);
    ui_panel(&a->ui, panel, THEME_POPUP);
    box first = ui_row(panel, 0);
    const char *line = questions[what].first_line;
    ui_text(&a->ui, first, FONT_CENTER, line ? THEME_TEXT : THEME_ACCENT, "%s",
            line ? line : mf_base_name(path_in_question(a)));
    ui_text(&a->ui, ui_row(panel, 1), FONT_CENTER, THEME_TEXT, "%s", questions[what].second_line);
    if (what == QUESTION_NAME)
        draw_field(a, (box){first.x, first.y + 1.4F * UI_ROW, first.width, 1.3F * UI_ROW});
    box row = {first.x, ui_row(panel, 3).y + 8, first.width, 24};
    const float cell = questions[what].labels[ANSWER_CANCEL] ? 0.34F : 0.51F;
    for (int i = ANSWER_SAFE; i <= ANSWER_CANCEL; i++)
        if (questions[what].labels[i])
            ui_button(&a->ui, ui_part(row, cell * (float)i, cell * (float)(i + 1) - 0.02F),
                      questions[what].labels[i], i == ANSWER_SAFE, answer, i);
}
