/* Asks the questions that keep work from being lost, and acts on the answers. */
#include "app/workbench/panels/dialog.h"

#include "support/input.h"
#include "support/output.h"

#include <unistd.h>

#define WIDTH 400.0F

/* Enter gives the first answer, which never loses anything. The second has a letter of its own. */
enum { ANSWER_SAFE, ANSWER_DISCARD, ANSWER_CANCEL };

static const struct {
    const char *first_line; /* NULL stands for the file's name */
    const char *second_line;
    const char *labels[3]; /* one for each answer, or NULL if it is not offered */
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

static mf_status ask(dialog *d, question what)
{
    d->question = what;
    d->has_changed = true;
    return MF_OK;
}

void dialog_leave(dialog *d)
{
    d->is_leaving = true;
    ask(d, document_is_unsaved(d->document) ? QUESTION_UNSAVED : QUESTION_NONE);
}

mf_status dialog_reload(dialog *d, bool replaces_edits, mf_error *error)
{
    reload_result result = RELOAD_NEEDLESS;
    MF_TRY(document_reload(d->document, replaces_edits, &result, error));
    if (result == RELOAD_NEEDLESS && !replaces_edits)
        return MF_OK;
    if (result == RELOAD_DONE)
        mf_error_write(d->news, MF_OK, "%s has changed, and is loaded again%s",
                       d->document->file.path,
                       replaces_edits ? "; Ctrl Z brings your own changes back" : "");
    return ask(d, result == RELOAD_CONFLICT ? QUESTION_RELOAD : QUESTION_NONE);
}

static const char *path_in_question(const dialog *d)
{
    return d->question == QUESTION_REPLACE ? d->typed : d->document->file.path;
}

static mf_status write_scene(dialog *d, const char *path, mf_error *error)
{
    bool saved_overrides = false;
    MF_TRY(document_save(d->document, path, &saved_overrides, error));
    mf_error_write(d->news, MF_OK, "saved %s%s",
                   d->document->file.path ? d->document->file.path : d->typed,
                   saved_overrides ? ", with the values from flags that your edits depend on" : "");
    return ask(d, QUESTION_NONE);
}

static mf_status save_or_ask(dialog *d, const char *path, mf_error *error)
{
    for (const char *const *other = d->frontend->output_paths; *other; other++)
        if (mf_same_file(path, *other))
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "%s is an output of this run; the scene needs another name", path);
    save_target target = document_check_target(d->document, path);
    if (target == TARGET_FREE)
        return write_scene(d, path, error);
    return ask(d, target == TARGET_CHANGED ? QUESTION_OVERWRITE : QUESTION_REPLACE);
}

/* Returns the scene's path, or a bundled scene's name, with `ending` in place of its extension. */
static fixed_string name_with(const document *d, bool has_folder, const char *ending)
{
    const char *name = mf_base_name(d->file.path ? d->file.path : mf_scene_path(d->own));
    const char *start = d->file.path && has_folder ? d->file.path : name;
    return formatted("%.*s%s", (int)(name + strcspn(name, ".") - start), start, ending);
}

mf_status dialog_save(dialog *d, bool asks_for_name, mf_error *error)
{
    MF_TRY(document_require(d->document, error));
    if (d->document->file.path && !asks_for_name)
        return save_or_ask(d, d->document->file.path, error);
    fixed_string name = name_with(d->document, false, ".json");
    name = outputs_find_free_name(name.text, d->frontend->output_paths);
    SDL_utf8strlcpy(d->typed, name.text, sizeof d->typed);
    d->is_suggestion = true;
    return ask(d, QUESTION_NAME);
}

static mf_status write_unsaved_copy(dialog *d, bool is_beside_file, mf_error *error)
{
    fixed_string wanted = name_with(d->document, is_beside_file, "-unsaved.json");
    fixed_string name;
    bool saved_overrides = false;
    MF_TRY(outputs_claim_name(wanted.text, d->frontend->output_paths, &name, error));
    mf_status status = document_save(d->document, name.text, &saved_overrides, error);
    if (status == MF_OK)
        cli_note(d->frontend->args, "the scene with your edits is in %s", name.text);
    else
        unlink(name.text);
    return status;
}

void dialog_rescue_edits(dialog *d)
{
    mf_error error;
    if (document_is_unsaved(d->document) && write_unsaved_copy(d, true, &error) != MF_OK &&
        write_unsaved_copy(d, false, &error) != MF_OK)
        cli_note(d->frontend->args, "your edits are lost: %s", error.message);
}

static mf_status answer(dialog *d, int choice, mf_error *error)
{
    bool discards = choice == ANSWER_DISCARD;
    if (choice == ANSWER_CANCEL) {
        d->is_leaving = false;
        return ask(d, QUESTION_NONE);
    }
    switch (d->question) {
    case QUESTION_UNSAVED:
        return discards ? ask(d, QUESTION_NONE) : dialog_save(d, false, error);
    case QUESTION_NAME:
        if (!d->typed[0] || run_is_stream(d->typed))
            return MF_FAIL(error, MF_ERROR_INVALID, "the scene needs the name of a file");
        if (!strchr(mf_base_name(d->typed), '.'))
            SDL_strlcat(d->typed, ".json", sizeof d->typed);
        return save_or_ask(d, d->typed, error);
    case QUESTION_RELOAD:
        return discards ? dialog_reload(d, true, error) : ask(d, QUESTION_NONE);
    default:
        return discards ? write_scene(d, path_in_question(d), error) : dialog_save(d, true, error);
    }
}

static mf_status on_answer(ui_event e)
{
    return answer(e.context, e.argument, e.error);
}

mf_status dialog_press(dialog *d, SDL_Keycode key, bool repeats, mf_error *error)
{
    if (key == SDLK_BACKSPACE && d->question == QUESTION_NAME) {
        d->typed[d->is_suggestion ? 0 : ui_character_before(d->typed, strlen(d->typed))] = '\0';
        d->is_suggestion = false;
    }

    /* A repeating key was already down before the question appeared, so it is not an answer. */
    if (repeats)
        return MF_OK;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_ESCAPE)
        return answer(d, key == SDLK_ESCAPE ? ANSWER_CANCEL : ANSWER_SAFE, error);
    if (questions[d->question].labels[ANSWER_DISCARD] && key == questions[d->question].discard_key)
        return answer(d, ANSWER_DISCARD, error);
    return MF_OK;
}

void dialog_type(dialog *d, const char *text)
{
    size_t length = d->is_suggestion ? 0 : strlen(d->typed);
    if (d->question != QUESTION_NAME || length + strlen(text) + sizeof ".json" > sizeof d->typed)
        return;
    memcpy(d->typed + length, text, strlen(text) + 1);
    d->is_suggestion = false;
}

/* Draws as much of the end of the typed name as fits, starting at a whole UTF-8 character. */
static void draw_field(const dialog *d, ui *u, box row)
{
    const char *shown = d->typed;
    while (*shown && (font_width(u->font, shown) > row.width - 12 || (*shown & 0xc0) == 0x80))
        shown++;
    canvas_rounded_box(u->canvas, row, 4, faded(THEME_DIM, 0.2F));
    SDL_Color color = d->is_suggestion ? THEME_ACCENT : THEME_TEXT;
    float x = row.x + 6 + ui_text(u, ui_part(row, 5 / row.width, 1), FONT_LEFT, color, shown);
    canvas_line(u->canvas, (point){x, row.y + 3}, (point){x, row.y + row.height - 3}, 1,
                THEME_ACCENT);
}

void dialog_draw(dialog *d, ui *u)
{
    box panel = ui_centered(ui_panel_box(WIDTH, 5), u->canvas->size);
    u->count = 0; /* the dialog is modal, so nothing behind it can be pressed */
    ui_background(u, (box){panel.x - 1, panel.y - 1, panel.width + 2, panel.height + 2}, THEME_DIM);
    ui_panel(u, panel, THEME_POPUP, d);
    box first = ui_row(panel, 0);
    const char *line = questions[d->question].first_line;
    ui_text(u, first, FONT_CENTER, line ? THEME_TEXT : THEME_ACCENT,
            line ? line : mf_base_name(path_in_question(d)));
    ui_text(u, ui_row(panel, 1), FONT_CENTER, THEME_TEXT, questions[d->question].second_line);
    if (d->question == QUESTION_NAME)
        draw_field(d, u, (box){first.x, first.y + 1.4F * UI_ROW, first.width, 1.3F * UI_ROW});
    box row = {first.x, ui_row(panel, 3).y + 8, first.width, 24};
    const char *const *labels = questions[d->question].labels;
    float cell = labels[ANSWER_CANCEL] ? 0.34F : 0.51F;
    for (int i = ANSWER_SAFE; i <= ANSWER_CANCEL; i++) {
        box area = ui_part(row, cell * (float)i, cell * (float)(i + 1) - 0.02F);
        if (labels[i])
            ui_button(u, labels[i], i == ANSWER_SAFE, ui_action(area, on_answer, i));
    }
}
