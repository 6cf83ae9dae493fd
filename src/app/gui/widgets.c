/* Lays out and draws the widgets, and turns presses on them into events. */
#include "app/gui/widgets.h"

#define CORNER 7.0F
#define KNOB 5.0F
#define ELLIPSIS "\xe2\x80\xa6"

box ui_panel_box(float width, uint32_t rows)
{
    return (box){UI_MARGIN, UI_MARGIN, width + 2 * UI_PADDING, (float)rows * UI_ROW + UI_PADDING};
}

box ui_row(box panel, uint32_t row)
{
    return (box){panel.x + UI_PADDING, panel.y + UI_PADDING / 2 + (float)row * UI_ROW,
                 panel.width - 2 * UI_PADDING, UI_ROW};
}

box ui_centered(box panel, point area)
{
    panel.x = floorf((area.x - panel.width) / 2);
    panel.y = floorf((area.y - panel.height) / 2);
    return panel;
}

box ui_part(box area, float from, float to)
{
    return (box){area.x + from * area.width, area.y, (to - from) * area.width, area.height};
}

void ui_add_target(ui *u, ui_target target)
{
    target.context = u->context;
    if (u->count < UI_MAX_TARGETS)
        u->targets[u->count++] = target;
}

void ui_background(const ui *u, box area, SDL_Color color)
{
    canvas_rounded_box(u->canvas, area, CORNER, color);
}

void ui_panel(ui *u, box area, SDL_Color color, void *context)
{
    u->context = context;
    ui_background(u, area, color);
    ui_add_target(u, (ui_target){.area = area});
}

size_t ui_character_before(const char *text, size_t at)
{
    while (at > 0 && (text[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

float ui_text(const ui *u, box area, font_align align, SDL_Color color, const char *text)
{
    char line[FONT_MAX_LINE];
    SDL_strlcpy(line, text, sizeof line - sizeof ELLIPSIS);
    for (size_t length = strlen(line);
         length > 0 && font_width(u->font, line) > area.width + 0.5F;) {
        length = ui_character_before(line, length);
        memcpy(line + length, ELLIPSIS, sizeof ELLIPSIS);
    }
    point at = {area.x + area.width * (float)align / 2, area.y + area.height / 2};
    return font_draw(u->font, at, align, color, line);
}

void ui_pair(const ui *u, box row, const char *name, SDL_Color color, const char *value)
{
    float taken = ui_text(u, row, FONT_LEFT, THEME_DIM, name) + UI_PADDING;
    ui_text(u, ui_part(row, taken / row.width, 1), FONT_RIGHT, color, value);
}

/* Returns how many bytes of whole words fit in a width. The first word always counts. */
static size_t words_within(const ui *u, const char *text, float width)
{
    size_t fitting = strcspn(text, " ");
    while (text[fitting]) {
        size_t longer = fitting + 1 + strcspn(text + fitting + 1, " ");
        if (longer >= FONT_MAX_LINE - sizeof ELLIPSIS ||
            font_width(u->font, formatted("%.*s", (int)longer, text).text) > width)
            break;
        fitting = longer;
    }
    return fitting;
}

uint32_t ui_paragraph(const ui *u, box row, uint32_t limit, SDL_Color color, const char *text)
{
    uint32_t rows = 0;
    for (; *text && rows < limit; rows++) {
        size_t length = rows + 1 < limit ? words_within(u, text, row.width) : strlen(text);
        if (color.a > 0)
            ui_text(u, row, FONT_LEFT, color, formatted("%.*s", (int)length, text).text);
        text += length + (text[length] == ' ');
        row.y += UI_ROW;
    }
    return rows;
}

void ui_bar(const ui *u, box area, float fraction, SDL_Color color)
{
    box track = {area.x, area.y + area.height / 2 - 2.5F, area.width, 5};
    canvas_rounded_box(u->canvas, track, 3, faded(THEME_DIM, 0.25F));
    track.width *= fminf(fraction, 1);
    if (track.width >= 1)
        canvas_rounded_box(u->canvas, track, 3, color);
}

void ui_button(ui *u, const char *label, bool is_on, ui_target target)
{
    box face = {target.area.x + 1.5F, target.area.y + 1, target.area.width - 3,
                target.area.height - 2};
    bool is_enabled = target.handler || target.command;
    float opacity = is_enabled && box_contains(target.area, u->pointer) ? 0.35F : 0.18F;
    SDL_Color ink = is_enabled ? THEME_TEXT : faded(THEME_DIM, 0.6F);
    canvas_rounded_box(u->canvas, face, 4, is_on ? THEME_ACCENT : faded(THEME_DIM, opacity));
    ui_text(u, face, FONT_CENTER, is_on ? THEME_FRAME : ink, label);
    ui_add_target(u, target);
}

void ui_slider(ui *u, box area, float fraction, ui_handler *handler, int argument)
{
    box track = {area.x + KNOB, area.y, area.width - 2 * KNOB, area.height};
    fraction = clamp(fraction, 0, 1);
    ui_bar(u, track, fraction, faded(THEME_ACCENT, 0.55F));
    canvas_disc(u->canvas, (point){track.x + fraction * track.width, area.y + area.height / 2},
                KNOB, THEME_ACCENT);
    ui_add_target(u, (ui_target){area, handler, argument, .drags = true});
}

const ui_target *ui_find(const ui *u)
{
    for (int t = u->count; t-- > 0;)
        if (box_contains(u->targets[t].area, u->pointer))
            return &u->targets[t];
    return NULL;
}

static mf_status send_event(const ui *u, ui_target t, bool is_first, bool is_last, mf_error *error)
{
    float fraction = (u->pointer.x - t.area.x - KNOB) / (t.area.width - 2 * KNOB);
    ui_event e = {t.context, t.argument, clamp(fraction, 0, 1), is_first, is_last, error};
    return t.handler ? t.handler(e) : MF_OK;
}

mf_status ui_press(ui *u, const ui_target *target, mf_error *error)
{
    if (target->drags)
        u->held = *target;
    return send_event(u, *target, true, !target->drags, error);
}

mf_status ui_drag(ui *u, bool is_last, mf_error *error)
{
    ui_target target = u->held;
    if (is_last)
        u->held.handler = NULL;
    return send_event(u, target, false, is_last, error);
}
