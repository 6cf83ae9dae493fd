#include "app/gui/widgets.h"

#include "app/gui/theme.h"

#include <math.h>

#define CORNER 7.0F
#define KNOB 5.0F
#define ELLIPSIS "\xe2\x80\xa6"

box ui_size_for(float width, uint32_t rows)
{
    return (box){0, 0, width + 2 * UI_PADDING, (float)rows * UI_ROW + UI_PADDING};
}

box ui_row(box panel, uint32_t row)
{
    return (box){panel.x + UI_PADDING, panel.y + UI_PADDING / 2 + (float)row * UI_ROW,
                 panel.width - 2 * UI_PADDING, UI_ROW};
}

box ui_centered(box size, point window_size)
{
    return (box){floorf((window_size.x - size.width) / 2),
                 floorf((window_size.y - size.height) / 2), size.width, size.height};
}

box ui_part(box area, float from, float to)
{
    return (box){area.x + from * area.width, area.y, (to - from) * area.width, area.height};
}

void ui_add_target(ui *u, ui_target target)
{
    if (u->count < UI_MAX_TARGETS)
        u->targets[u->count++] = target;
}

void ui_background(const ui *u, box area, SDL_Color color)
{
    canvas_rounded_box(u->canvas, area, CORNER, color);
}

void ui_panel(ui *u, box area, SDL_Color color)
{
    ui_background(u, area, color);
    ui_add_target(u, (ui_target){.area = area});
}

float ui_width(const ui *u, const char *text)
{
    return font_width(u->font, u->canvas, text);
}

size_t ui_character_before(const char *text, size_t at)
{
    while (at > 0 && (text[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

float ui_text(const ui *u, box area, font_align align, SDL_Color color, const char *format, ...)
{
    char text[FONT_MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text - sizeof ELLIPSIS, format, arguments);
    va_end(arguments);
    for (size_t length = strlen(text); length > 0 && ui_width(u, text) > area.width + 0.5F;) {
        length = ui_character_before(text, length);
        memcpy(text + length, ELLIPSIS, sizeof ELLIPSIS);
    }
    point at = {area.x + area.width * (float)align / 2, area.y + area.height / 2};
    return font_draw(u->font, u->canvas, at, align, color, text);
}

void ui_pair(const ui *u, box row, const char *name, SDL_Color color, const char *value)
{
    float taken = ui_text(u, row, FONT_LEFT, THEME_DIM, "%s", name) + UI_PADDING;
    ui_text(u, ui_part(row, taken / row.width, 1), FONT_RIGHT, color, "%s", value);
}

/* How many bytes of whole words fit in a width; at least one word. */
static size_t words_within(const ui *u, const char *text, float width)
{
    size_t fitting = strcspn(text, " ");
    while (text[fitting]) {
        char line[FONT_MAX_LINE];
        size_t longer = fitting + 1 + strcspn(text + fitting + 1, " ");
        (void)snprintf(line, sizeof line, "%.*s", (int)longer, text);
        if (longer >= sizeof line - sizeof ELLIPSIS || ui_width(u, line) > width)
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
            ui_text(u, row, FONT_LEFT, color, "%.*s", (int)length, text);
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

void ui_button(ui *u, box area, const char *label, bool is_on, ui_handler *handler, int argument)
{
    box face = {area.x + 1.5F, area.y + 1, area.width - 3, area.height - 2};
    float opacity = box_contains(area, u->pointer) && handler ? 0.35F : 0.18F;
    SDL_Color ink = handler ? THEME_TEXT : faded(THEME_DIM, 0.6F);
    canvas_rounded_box(u->canvas, face, 4, is_on ? THEME_ACCENT : faded(THEME_DIM, opacity));
    ui_text(u, face, FONT_CENTER, is_on ? THEME_FRAME : ink, "%s", label);
    ui_add_target(u, (ui_target){area, handler, argument, false});
}

void ui_slider(ui *u, box area, float fraction, ui_handler *handler, int argument)
{
    box track = {area.x + KNOB, area.y, area.width - 2 * KNOB, area.height};
    fraction = fminf(fmaxf(fraction, 0), 1);
    ui_bar(u, track, fraction, faded(THEME_ACCENT, 0.55F));
    canvas_disc(u->canvas, (point){track.x + fraction * track.width, area.y + area.height / 2},
                KNOB, THEME_ACCENT);
    ui_add_target(u, (ui_target){area, handler, argument, true});
}

const ui_target *ui_find(const ui *u)
{
    for (int t = u->count; t-- > 0;)
        if (box_contains(u->targets[t].area, u->pointer))
            return &u->targets[t];
    return NULL;
}

static mf_status touch(const ui *u, ui_target target, bool is_first, bool is_last, mf_error *error)
{
    float fraction = (u->pointer.x - target.area.x - KNOB) / (target.area.width - 2 * KNOB);
    return target.handler ? target.handler(u->context,
                                           (ui_event){target.argument, fminf(fmaxf(fraction, 0), 1),
                                                      is_first, is_last},
                                           error)
                          : MF_OK;
}

mf_status ui_press(ui *u, mf_error *error)
{
    const ui_target *target = ui_find(u);
    if (!target)
        return MF_OK;
    if (target->drags)
        u->held = *target;
    return touch(u, *target, true, !target->drags, error);
}

mf_status ui_drag(ui *u, bool is_last, mf_error *error)
{
    ui_target target = u->held;
    if (is_last)
        u->held.handler = NULL;
    return touch(u, target, false, is_last, error);
}
