/* Connects stb_textedit, which does the editing, to the font, the keys and the clipboard. */
#include "app/gui/text_field.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#define STB_TEXTEDIT_CHARTYPE int32_t
#include <stb_textedit.h>

#define UTF32 (SDL_BYTEORDER == SDL_LIL_ENDIAN ? "UTF-32LE" : "UTF-32BE")
#define MAX_DRAWN 60 /* characters, which fill at most one of the font's lines */

typedef struct text_field {
    ui_target target;
    font *font;
    STB_TexteditState state;
    int first; /* the first character in view */
    int length;
    int32_t text[FIELD_MAX_CHARACTERS];
    bool is_changed;
} text_field;

static fixed_string text_between(const text_field *f, int from, int to)
{
    int32_t part[FIELD_MAX_CHARACTERS + 1] = {0};
    memcpy(part, f->text + from, (size_t)(to - from) * sizeof *part);
    char *bytes = SDL_iconv_string("UTF-8", UTF32, (const char *)part,
                                   (size_t)(to - from + 1) * sizeof *part);
    fixed_string text = formatted("%s", bytes ? bytes : "");
    SDL_free(bytes);
    return text;
}

/* The characters that are scrolled out on the left have no width. */
static float offset_of(const text_field *f, int index)
{
    return index > f->first
               ? font_width(f->font,
                            text_between(f, f->first, SDL_min(index, f->first + MAX_DRAWN)).text)
               : 0;
}

static void delete_characters(text_field *f, int at, int count)
{
    memmove(f->text + at, f->text + at + count, (size_t)(f->length - at - count) * sizeof *f->text);
    f->length -= count;
    f->first = SDL_min(f->first, at);
    f->is_changed = true;
}

static bool insert_characters(text_field *f, int at, const int32_t *characters, int count)
{
    if (f->length + count > FIELD_MAX_CHARACTERS)
        return false;
    memmove(f->text + at + count, f->text + at, (size_t)(f->length - at) * sizeof *f->text);
    memcpy(f->text + at, characters, (size_t)count * sizeof *f->text);
    f->length += count;
    f->is_changed = true;
    return true;
}

/* A key for stb_textedit is an SDL_Keycode, plus these bits, which SDL does not use. */
#define WITH_CONTROL (1 << 28)
#define STB_TEXTEDIT_K_SHIFT (1 << 27)
#define STB_TEXTEDIT_K_LEFT SDLK_LEFT
#define STB_TEXTEDIT_K_RIGHT SDLK_RIGHT
#define STB_TEXTEDIT_K_UP SDLK_UP
#define STB_TEXTEDIT_K_DOWN SDLK_DOWN
#define STB_TEXTEDIT_K_PGUP SDLK_PAGEUP
#define STB_TEXTEDIT_K_PGDOWN SDLK_PAGEDOWN
#define STB_TEXTEDIT_K_LINESTART SDLK_HOME
#define STB_TEXTEDIT_K_LINEEND SDLK_END
#define STB_TEXTEDIT_K_TEXTSTART (WITH_CONTROL | SDLK_HOME)
#define STB_TEXTEDIT_K_TEXTEND (WITH_CONTROL | SDLK_END)
#define STB_TEXTEDIT_K_WORDLEFT (WITH_CONTROL | SDLK_LEFT)
#define STB_TEXTEDIT_K_WORDRIGHT (WITH_CONTROL | SDLK_RIGHT)
#define STB_TEXTEDIT_K_DELETE SDLK_DELETE
#define STB_TEXTEDIT_K_BACKSPACE SDLK_BACKSPACE
#define STB_TEXTEDIT_K_UNDO (WITH_CONTROL | 'z')
#define STB_TEXTEDIT_K_REDO (WITH_CONTROL | 'y')

#define STB_TEXTEDIT_STRING text_field
#define STB_TEXTEDIT_STRINGLEN(f) ((f)->length)
#define STB_TEXTEDIT_GETCHAR(f, i) ((f)->text[i])
#define STB_TEXTEDIT_GETWIDTH(f, start, i) (offset_of(f, (i) + 1) - offset_of(f, i))
#define STB_TEXTEDIT_LAYOUTROW(row, f, start)                                                      \
    (*(row) = (StbTexteditRow){0, offset_of(f, (f)->length), 1, 0, 1, (f)->length - (start)})
#define STB_TEXTEDIT_KEYTOTEXT(key) (-1) /* text arrives through field_type */
#define STB_TEXTEDIT_IS_SPACE(c) ((c) == ' ' || (c) == '/')
#define STB_TEXTEDIT_NEWLINE '\n'
#define STB_TEXTEDIT_DELETECHARS delete_characters
#define STB_TEXTEDIT_INSERTCHARS insert_characters
#define STB_TEXTEDIT_IMPLEMENTATION
#include <stb_textedit.h> /* NOLINT(readability-duplicate-include): now for its functions */

/* A pasted text ends at its first line break. */
void field_type(ui *u, const char *text)
{
    fixed_string line = formatted("%.*s", (int)strcspn(text, "\r\n"), text);
    int32_t *characters = u->field ? (int32_t *)(void *)SDL_iconv_string(UTF32, "UTF-8", line.text,
                                                                         strlen(line.text) + 1)
                                   : NULL;
    int count = 0;
    while (characters && characters[count])
        count++;
    if (count > 0)
        stb_textedit_paste(u->field, &u->field->state, characters, count);
    SDL_free(characters);
}

void field_select_from(ui *u, int first)
{
    if (!u->field)
        return;
    u->field->state.select_start = first;
    u->field->state.select_end = u->field->state.cursor = u->field->length;
}

mf_status field_open(ui *u, ui_target target, const char *text, mf_error *error)
{
    field_close(u);
    if (SDL_utf8strlen(text) > FIELD_MAX_CHARACTERS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "this value has over %d characters; change it in the world or in the file",
                       FIELD_MAX_CHARACTERS);
    text_field *f = u->field = calloc(1, sizeof *f);
    if (!f)
        return MF_FAIL_MEMORY(error);
    f->target = target;
    f->font = u->font;
    stb_textedit_initialize_state(&f->state, true);
    field_type(u, text);
    stb_textedit_initialize_state(&f->state, true); /* the first text cannot be undone */
    field_select_from(u, 0);
    f->is_changed = false;
    return MF_OK;
}

void field_close(ui *u)
{
    if (field_owns(u, &u->held))
        u->held.handler = NULL;
    free(u->field);
    u->field = NULL;
}

fixed_string field_text(const ui *u)
{
    return u->field ? text_between(u->field, 0, u->field->length) : (fixed_string){""};
}

bool field_is_changed(const ui *u)
{
    return u->field && u->field->is_changed;
}

mf_status field_commit(ui *u, mf_error *error)
{
    fixed_string text = field_text(u);
    text_field *f = u->field;
    u->field = NULL; /* the handler may open another */
    mf_status status =
        f ? ui_send(u, &f->target, (ui_event){.text = text.text, .error = error}) : MF_OK;
    if (status != MF_OK && !u->field)
        u->field = f;
    else
        free(f);
    return status;
}

static void copy_selection(const text_field *f)
{
    int from = SDL_min(f->state.select_start, f->state.select_end);
    int to = SDL_min(SDL_max(f->state.select_start, f->state.select_end), f->length);
    if (from < to)
        SDL_SetClipboardText(text_between(f, from, to).text);
}

mf_status field_press_key(ui *u, SDL_Keycode key, mf_error *error)
{
    text_field *f = u->field;
    key |= u->modifiers & (KMOD_CTRL | KMOD_GUI) ? WITH_CONTROL : 0;
    if (!f || key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_TAB)
        return field_commit(u, error);
    if (key == (WITH_CONTROL | 'c') || key == (WITH_CONTROL | 'x'))
        copy_selection(f);
    if (key == SDLK_ESCAPE) {
        field_close(u);
    } else if (key == (WITH_CONTROL | 'a')) {
        field_select_from(u, 0);
    } else if (key == (WITH_CONTROL | 'x')) {
        stb_textedit_cut(f, &f->state);
    } else if (key == (WITH_CONTROL | 'v')) {
        char *pasted = SDL_GetClipboardText();
        field_type(u, pasted);
        SDL_free(pasted);
    } else {
        stb_textedit_key(f, &f->state,
                         key | (u->modifiers & KMOD_SHIFT ? STB_TEXTEDIT_K_SHIFT : 0));
    }
    return MF_OK;
}

static mf_status on_pointer(ui_event e)
{
    text_field *f = e.ui->field;
    if (f)
        (e.is_first ? stb_textedit_click : stb_textedit_drag)(f, &f->state,
                                                              e.ui->pointer.x - e.area.x - 4, 0);
    return MF_OK;
}

bool field_owns(const ui *u, const ui_target *target)
{
    return u->field && target && target->handler == on_pointer;
}

void field_move(ui *u, box area)
{
    if (u->field)
        u->field->target.area = area;
}

void field_draw(ui *u)
{
    text_field *f = u->field;
    if (!f)
        return;
    box inside = ui_inset(f->target.area, 4, 2);
    f->first = SDL_clamp(f->first, f->state.cursor - MAX_DRAWN, f->state.cursor);
    while (f->first < f->state.cursor && offset_of(f, f->state.cursor) > inside.width)
        f->first++;
    ui_popup(u, ui_inset(f->target.area, 1, 1), f);
    ui_add_target(u, "field", (ui_target){f->target.area, on_pointer, .drags = true});
    canvas_clip(u->canvas, &(box){inside.x - 1, inside.y, inside.width + 3, inside.height});
    point start = {inside.x + offset_of(f, SDL_min(f->state.select_start, f->length)), inside.y};
    point end = {inside.x + offset_of(f, SDL_min(f->state.select_end, f->length)),
                 inside.y + inside.height};
    canvas_fill(u->canvas, box_between(start, end), faded(THEME_ACCENT, 0.3F));
    font_draw(u->font, (point){inside.x, box_center(inside).y}, FONT_LEFT, THEME_TEXT,
              text_between(f, f->first, SDL_min(f->length, f->first + MAX_DRAWN)).text);
    canvas_fill(u->canvas,
                (box){inside.x + offset_of(f, f->state.cursor), inside.y, 1, inside.height},
                THEME_ACCENT);
    canvas_clip(u->canvas, NULL);
}
