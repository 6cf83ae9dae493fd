/* Places a menu inside the window, in as many columns as it needs. */
#include "app/gui/menu.h"

#define CHECK_WIDTH 16.0F
#define MAX_WIDTH 460.0F

void menu_begin(ui *u, box anchor)
{
    u->menu.anchor = anchor;
    u->menu.count = 0;
    u->menu.current = -1;
}

void menu_add(ui *u, const char *label, const char *keys, bool is_checked, ui_target target)
{
    if (u->menu.count == UI_MAX_MENU_ITEMS)
        return;
    ui_menu_item *item = &u->menu.items[u->menu.count++];
    *item = (ui_menu_item){.is_checked = is_checked, .target = target};
    item->target.area = u->menu.anchor;
    SDL_utf8strlcpy(item->label, label, sizeof item->label);
    SDL_utf8strlcpy(item->keys, keys, sizeof item->keys);
}

static mf_status choose(ui *u, int index, mf_error *error)
{
    ui_menu_item item = u->menu.items[index]; /* the handler may open another menu */
    u->menu.count = 0;
    return ui_send(
        u, &item.target,
        (ui_event){.is_first = true, .is_last = true, .text = item.label, .error = error});
}

static mf_status on_item(ui_event e)
{
    return choose(e.ui, e.argument, e.error);
}

bool menu_owns(const ui *u, const ui_target *target)
{
    return target && target->context == &u->menu;
}

mf_status menu_press_key(ui *u, SDL_Keycode key, mf_error *error)
{
    ui_menu *m = &u->menu;
    if ((key == SDLK_RETURN || key == SDLK_KP_ENTER) && m->current >= 0)
        return choose(u, m->current, error);
    if (key == SDLK_DOWN || key == SDLK_UP)
        m->current =
            (key == SDLK_DOWN ? m->current + 1 : SDL_max(m->current, 0) + m->count - 1) % m->count;
    if (key == SDLK_ESCAPE)
        m->count = 0;
    return MF_OK;
}

static void draw_item(ui *u, int index, box row)
{
    const ui_menu_item *item = &u->menu.items[index];
    bool is_enabled = item->target.handler || item->target.command;
    if (box_contains(row, u->pointer) && point_length(point_sub(u->pointer, u->menu.pointer)) > 0)
        u->menu.current = index;
    ui_selectable(u, item->label, is_enabled && index == u->menu.current,
                  ui_action(row, is_enabled ? on_item : NULL, index));
    box check = ui_cut_left(&row, CHECK_WIDTH);
    if (item->is_checked)
        canvas_disc(u->canvas, box_center(check), 3, THEME_ACCENT);
    ui_cut_right(&row, UI_PADDING);
    ui_cut_right(&row, ui_text(u, row, FONT_RIGHT, THEME_DIM, item->keys));
    ui_text(u, row, FONT_LEFT, is_enabled ? THEME_TEXT : faded(THEME_DIM, 0.7F), item->label);
}

void menu_draw(ui *u)
{
    ui_menu *m = &u->menu;
    if (m->count == 0)
        return;
    point room = u->canvas->size;
    float width = m->anchor.width;
    for (const ui_menu_item *item = m->items; item < m->items + m->count; item++)
        width = fmaxf(width, CHECK_WIDTH + font_width(u->font, item->label) +
                                 font_width(u->font, item->keys) +
                                 (*item->keys ? 4.0F : 2.0F) * UI_PADDING);
    int columns = (m->count - 1) / SDL_max((int)(room.y / UI_ROW) - 2, 1) + 1;
    int rows = (m->count - 1) / columns + 1;
    width = floorf(fminf(width, fminf(MAX_WIDTH, (room.x - 6) / (float)columns)));
    box all = {0, 0, width * (float)columns + 4, UI_ROW * (float)rows + 4};
    all.x = fminf(m->anchor.x, room.x - all.width - 1);
    all.y = fminf(m->anchor.y + m->anchor.height, room.y - all.height - 1);
    ui_popup(u, all, m);
    for (int i = 0; i < m->count; i++) {
        int column = i / rows;
        draw_item(u, i,
                  (box){all.x + 2 + width * (float)column, all.y + 2 + UI_ROW * (float)(i % rows),
                        width, UI_ROW});
    }
    m->pointer = u->pointer;
}
