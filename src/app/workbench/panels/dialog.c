/* Asks the questions that keep work from being lost, and acts on the answers. */
#include "app/workbench/panels/dialog.h"

#include "app/gui/text_field.h"
#include "app/workbench/model/properties.h"
#include "app/workbench/render/backdrop.h"
#include "support/input.h"
#include "support/output.h"

#include <unistd.h>

#define WIDTH 440.0F
#define FILES_HEIGHT (12 * UI_ROW)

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
    [QUESTION_FILE] = {"Open a scene", "", {"open (Enter)", NULL, "cancel (Esc)"}, 0},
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
    field_close(d->ui);
    file_list_forget(&d->files);
    return MF_OK;
}

static mf_status on_path(ui_event e);

/* A folder stays as the start of what is typed next, and the name of a file is replaced by it. */
static mf_status suggest_path(dialog *d, const char *path, mf_error *error)
{
    MF_TRY(field_open(d->ui, (ui_target){.handler = on_path, .context = d}, path, error));
    field_select_from(d->ui, (int)(SDL_utf8strlen(path) - SDL_utf8strlen(mf_base_name(path))));
    return MF_OK;
}

mf_status dialog_choose_file(dialog *d, const json_pointer *key, mf_error *error)
{
    const char *path = d->document->file.path ? d->document->file.path : "";
    d->key = *key;
    ask(d, QUESTION_FILE);
    return suggest_path(d, formatted("%.*s", (int)(mf_base_name(path) - path), path).text, error);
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
    return d->question == QUESTION_REPLACE ? d->entered.text : d->document->file.path;
}

static mf_status write_scene(dialog *d, const char *path, mf_error *error)
{
    bool saved_overrides = false;
    MF_TRY(document_save(d->document, path, &saved_overrides, error));
    mf_error_write(d->news, MF_OK, "saved %s%s",
                   d->document->file.path ? d->document->file.path : d->entered.text,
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
    fixed_string name = name_with(d->document, true, ".json");
    name = outputs_find_free_name(name.text, d->frontend->output_paths);
    ask(d, QUESTION_NAME);
    return suggest_path(d, name.text, error);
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

static mf_status take_path(dialog *d, const char *path, mf_error *error)
{
    struct stat found;
    if (stat(path, &found) == 0 && S_ISDIR(found.st_mode))
        return suggest_path(d, formatted(*mf_base_name(path) ? "%s/" : "%s", path).text, error);
    if (!*mf_base_name(path) || run_is_stream(path))
        return MF_FAIL(error, MF_ERROR_INVALID, "this needs the name of a file");
    bool saves = d->question == QUESTION_NAME;
    d->entered = formatted("%s%s", path, saves && !strchr(mf_base_name(path), '.') ? ".json" : "");
    if (saves)
        return save_or_ask(d, d->entered.text, error);
    if (pointer_step_is(&d->key, 0, "background"))
        MF_TRY(backdrop_choose(d->document, path, error));
    else if (*d->key.text)
        MF_TRY(document_set_file(d->document, &d->key, path, error));
    d->has_scene = !*d->key.text;
    return ask(d, QUESTION_NONE);
}

static mf_status on_path(ui_event e)
{
    return take_path(e.context, e.text, e.error);
}

static mf_status on_listed_file(ui_event e)
{
    dialog *d = e.context;
    fixed_string path = file_list_path(&d->files, e.argument);
    return (d->question == QUESTION_NAME ? suggest_path : take_path)(d, path.text, e.error);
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
    case QUESTION_FILE:
        return field_commit(d->ui, error);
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
    bool answers = key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_ESCAPE;
    if (d->ui->field && !answers)
        return key == SDLK_TAB ? MF_OK : field_press_key(d->ui, key, error);

    /* A repeating key was already down before the question appeared, so it is not an answer. */
    if (repeats)
        return MF_OK;
    if (answers)
        return answer(d, key == SDLK_ESCAPE ? ANSWER_CANCEL : ANSWER_SAFE, error);
    if (questions[d->question].labels[ANSWER_DISCARD] && key == questions[d->question].discard_key)
        return answer(d, ANSWER_DISCARD, error);
    return MF_OK;
}

void dialog_draw(dialog *d)
{
    ui *u = d->ui;
    float height = 4 * UI_PADDING + 3 * UI_ROW + 10 + (u->field ? FILES_HEIGHT + UI_PADDING : 0);
    box rest = {floorf((u->canvas->size.x - WIDTH) / 2), floorf((u->canvas->size.y - height) / 2),
                WIDTH, height};
    ui_begin_frame(u); /* the dialog is modal, so nothing behind it can be pressed */
    ui_popup(u, rest, d);
    rest = ui_inset(rest, 2 * UI_PADDING, 1.5F * UI_PADDING);
    const char *line = questions[d->question].first_line;
    if (d->question == QUESTION_FILE && *d->key.text)
        line = pointer_step_is(&d->key, 0, "background") ? "Choose a PNG picture"
               : pointer_step_is(&d->key, 0, "map")      ? "Choose a map"
                                                         : "Choose a model";
    ui_text(u, ui_cut_top(&rest, UI_ROW), FONT_CENTER, line ? THEME_TEXT : THEME_ACCENT,
            line ? line : mf_base_name(path_in_question(d)));
    box second = ui_cut_top(&rest, UI_ROW + 4);
    ui_text(u, second, FONT_CENTER, THEME_TEXT, questions[d->question].second_line);
    field_move(u, second);
    box buttons = ui_cut_bottom(&rest, 24);
    if (u->field)
        file_list_draw(&d->files, u, ui_inset(rest, 0, UI_PADDING), field_text(u).text,
                       on_listed_file);
    const char *const *labels = questions[d->question].labels;
    float cell = buttons.width / (labels[ANSWER_CANCEL] ? 3.0F : 2.0F);
    for (int i = ANSWER_SAFE; i <= ANSWER_CANCEL; i++) {
        box area = ui_inset(ui_cut_left(&buttons, cell), 3, 0);
        if (labels[i])
            ui_button(u, labels[i], i == ANSWER_SAFE, ui_action(area, on_answer, i));
    }
}
