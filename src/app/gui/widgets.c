/* Lays out and draws the widgets, and turns presses on them into events. */
#include "app/gui/widgets.h"

#define SCROLLBAR 8.0F
#define MIN_THUMB 16.0F
#define DRAG_POINTS 4.0F /* a shorter stroke is a click */
#define ELLIPSIS "\xe2\x80\xa6"

box ui_cut_left(box *area, float width)
{
    area->x += width;
    area->width -= width;
    return (box){area->x - width, area->y, width, area->height};
}

box ui_cut_right(box *area, float width)
{
    area->width -= width;
    return (box){area->x + area->width, area->y, width, area->height};
}

box ui_cut_top(box *area, float height)
{
    area->y += height;
    area->height -= height;
    return (box){area->x, area->y - height, area->width, height};
}

box ui_cut_bottom(box *area, float height)
{
    area->height -= height;
    return (box){area->x, area->y + area->height, area->width, height};
}

box ui_inset(box area, float across, float down)
{
    return (box){area.x + across, area.y + down, area.width - 2 * across, area.height - 2 * down};
}

static void end_clip(ui *u)
{
    u->scroll = NULL;
    u->clip = (box){0, 0, u->canvas->size.x, u->canvas->size.y};
    canvas_clip(u->canvas, NULL);
}

void ui_begin_frame(ui *u)
{
    u->count = 0;
    u->wants_frame = false;
    u->hint[0] = '\0';
    end_clip(u);
}

void ui_add_target(ui *u, const char *label, ui_target target)
{
    target.context = u->context;
    target.scroll = u->scroll;
    target.area = box_intersection(target.area, u->clip);
    SDL_utf8strlcpy(target.label, label, sizeof target.label);
    if (u->count < UI_MAX_TARGETS && target.area.height > 0)
        u->targets[u->count++] = target;
}

void ui_panel(ui *u, box area, SDL_Color color, void *context)
{
    u->context = context;
    canvas_fill(u->canvas, area, color);
    ui_add_target(u, "", (ui_target){.area = area});
}

void ui_popup(ui *u, box area, void *context)
{
    canvas_fill(u->canvas, ui_inset(area, -1, -1), THEME_DIM);
    ui_panel(u, area, THEME_POPUP, context);
}

bool ui_is_hovered(const ui *u, box area)
{
    return !u->held.handler && u->menu.count == 0 && box_contains(area, u->pointer) &&
           box_contains(u->clip, u->pointer);
}

void ui_explain(ui *u, box area, const char *text)
{
    if (ui_is_hovered(u, area))
        SDL_utf8strlcpy(u->hint, text, sizeof u->hint);
}

/* Returns the index of the UTF-8 character that ends just before byte `at`. */
static size_t character_before(const char *text, size_t at)
{
    while (at > 0 && (text[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

float ui_text(ui *u, box area, font_align align, SDL_Color color, const char *text)
{
    if (!ui_is_visible(u, area))
        return 0;
    char line[FONT_MAX_LINE];
    size_t length = SDL_utf8strlcpy(line, text, sizeof line - sizeof ELLIPSIS);
    for (float width = 0; length > 0 && (width = font_width(u->font, line)) > area.width + 0.5F;) {
        size_t estimate = (size_t)((float)length * fmaxf(area.width, 0) / fmaxf(width, 1)) + 4;
        length = character_before(line, SDL_min(length, estimate));
        memcpy(line + length, ELLIPSIS, sizeof ELLIPSIS);
        ui_explain(u, area, text);
    }
    point at = {area.x + area.width * (float)align / 2, area.y + area.height / 2};
    return font_draw(u->font, at, align, color, line);
}

void ui_pair(ui *u, box row, const char *name, SDL_Color color, const char *value)
{
    ui_cut_left(&row, ui_text(u, row, FONT_LEFT, THEME_DIM, name) + UI_PADDING);
    ui_text(u, row, FONT_RIGHT, color, value);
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

float ui_paragraph(ui *u, box row, SDL_Color color, const char *text)
{
    float height = 0;
    while (*text) {
        size_t length = words_within(u, text, row.width);
        if (color.a > 0)
            ui_text(u, (box){row.x, row.y + height, row.width, UI_ROW}, FONT_LEFT, color,
                    formatted("%.*s", (int)length, text).text);
        text += length + (text[length] == ' ');
        height += UI_ROW;
    }
    return height;
}

void ui_bar(const ui *u, box area, float fraction, SDL_Color color)
{
    box track = {area.x, area.y + area.height / 2 - 2.5F, area.width, 5};
    canvas_rounded_box(u->canvas, track, 3, faded(THEME_DIM, 0.25F));
    track.width *= fminf(fraction, 1);
    if (track.width >= 1)
        canvas_rounded_box(u->canvas, track, 3, color);
}

void ui_chevron(const ui *u, box area, bool is_open)
{
    point at = box_center(area);
    const point down[] = {{at.x - 4, at.y - 2}, {at.x + 4, at.y - 2}, {at.x, at.y + 3}};
    const point right[] = {{at.x - 2, at.y - 4}, {at.x + 3, at.y}, {at.x - 2, at.y + 4}};
    canvas_shape(u->canvas, at, is_open ? down : right, 3, THEME_DIM);
}

void ui_button(ui *u, const char *label, bool is_on, ui_target target)
{
    box face = ui_inset(target.area, 1, 1);
    bool is_enabled = target.handler || target.command;
    float opacity = is_enabled && ui_is_hovered(u, target.area) ? 0.35F : 0.18F;
    SDL_Color ink = is_enabled ? THEME_TEXT : faded(THEME_DIM, 0.6F);
    canvas_rounded_box(u->canvas, face, 3, is_on ? THEME_ACCENT : faded(THEME_DIM, opacity));
    ui_text(u, face, FONT_CENTER, is_on ? THEME_FRAME : ink, label);
    ui_add_target(u, label, target);
}

box ui_next_button(ui *u, box *row, const char *label, bool is_on, ui_target target)
{
    target.area = ui_cut_left(row, ceilf(font_width(u->font, label)) + 9);
    ui_button(u, label, is_on, target);
    return target.area;
}

void ui_drop_down(ui *u, const char *label, const char *value, SDL_Color color, ui_target target)
{
    box face = ui_inset(target.area, 1, 1);
    canvas_rounded_box(u->canvas, face, 3,
                       faded(THEME_DIM, ui_is_hovered(u, target.area) ? 0.35F : 0.18F));
    ui_chevron(u, ui_cut_right(&face, 14), true);
    ui_cut_left(&face, 4);
    ui_text(u, face, FONT_LEFT, color, value);
    ui_add_target(u, label, target);
}

void ui_selectable(ui *u, const char *label, bool is_selected, ui_target target)
{
    if (is_selected || ui_is_hovered(u, target.area))
        canvas_rounded_box(u->canvas, target.area, 3,
                           is_selected ? faded(THEME_ACCENT, 0.25F) : faded(THEME_DIM, 0.15F));
    ui_add_target(u, label, target);
}

box ui_begin_list(ui *u, box area, ui_scroll *scroll)
{
    scroll->room = area.height;
    scroll->offset = fmaxf(scroll->offset, 0);
    u->scroll = scroll;
    u->clip = area;
    canvas_clip(u->canvas, &area);
    ui_add_target(u, "", (ui_target){.area = area});
    return (box){area.x + UI_PADDING, area.y - floorf(scroll->offset),
                 area.width - UI_PADDING - SCROLLBAR, 0};
}

static mf_status on_scrollbar(ui_event e)
{
    ui_scroll *scroll = e.context;
    ui_scroll_to(scroll,
                 (e.ui->pointer.y - e.area.y) / e.area.height * scroll->content - scroll->room / 2);
    return MF_OK;
}

void ui_end_list(ui *u, box rest)
{
    ui_scroll *scroll = u->scroll;
    scroll->content = -rest.height;
    float furthest = fmaxf(scroll->content - scroll->room, 0);
    u->wants_frame |= scroll->offset > furthest;
    scroll->offset = fminf(scroll->offset, furthest);
    if (scroll->content > scroll->room) {
        box track =
            ui_cut_right(&(box){u->clip.x, u->clip.y, u->clip.width, u->clip.height}, SCROLLBAR);
        float length = fmaxf(track.height * scroll->room / scroll->content, MIN_THUMB);
        float place = clamp(scroll->offset / (scroll->content - scroll->room), 0, 1);
        canvas_rounded_box(u->canvas,
                           (box){track.x + 2, track.y + place * (track.height - length), 4, length},
                           2, faded(THEME_DIM, 0.6F));
        void *context = u->context;
        u->context = scroll;
        ui_add_target(u, "scrollbar", (ui_target){track, on_scrollbar, .drags = true});
        u->context = context;
    }
    end_clip(u);
}

bool ui_is_visible(const ui *u, box row)
{
    return row.y < u->clip.y + u->clip.height && row.y + row.height > u->clip.y;
}

void ui_reveal(ui *u, box row)
{
    u->wants_frame = true;
    u->scroll->offset +=
        fminf(row.y - u->clip.y, 0) + fmaxf(row.y + row.height - u->clip.y - u->clip.height, 0);
}

const ui_target *ui_find(const ui *u)
{
    for (int t = u->count; t-- > 0;)
        if (box_contains(u->targets[t].area, u->pointer))
            return &u->targets[t];
    return NULL;
}

mf_status ui_send(ui *u, const ui_target *target, ui_event e)
{
    e.ui = u;
    e.context = target->context;
    e.argument = target->argument;
    e.area = target->area;
    if (target->command)
        return u->run_command(u->owner, target->command, e.error);
    return target->handler ? target->handler(e) : MF_OK;
}

mf_status ui_press(ui *u, const ui_target *target, bool is_secondary, mf_error *error)
{
    if (is_secondary && !target->takes_secondary)
        return MF_OK;
    bool drags = target->drags && !is_secondary;
    if (drags)
        u->held = *target;
    u->pressed_at = u->pointer;
    u->has_dragged = false;
    return ui_send(
        u, target,
        (ui_event){
            .is_first = true, .is_last = !drags, .is_secondary = is_secondary, .error = error});
}

mf_status ui_drag(ui *u, bool is_last, mf_error *error)
{
    ui_target target = u->held;
    u->has_dragged |= point_length(point_sub(u->pointer, u->pressed_at)) >= DRAG_POINTS;
    if (is_last)
        u->held.handler = NULL;
    return ui_send(u, &target, (ui_event){.is_last = is_last, .error = error});
}
