/* Draws one page of properties, and applies clicks and drags to them. */
#include "app/workbench/panels/property_panel.h"

#define HEAD_ROWS 2U
#define HELP_ROWS 3U
#define ARROW_END 0.11F /* these three are fractions of a row's width */
#define NAME_END 0.43F
#define TRACK_END 0.82F

static property_page page_of(const property_panel *p)
{
    return property_page_at(p->document->sim, p->subject, p->page);
}

static mf_status on_subject(ui_event e)
{
    property_panel *p = e.context;
    uint32_t count = property_subject_count(p->document->sim);
    *p = (property_panel){p->document,
                          .subject = (p->subject + (e.argument < 0 ? count - 1 : 1)) % count};
    return MF_OK;
}

static mf_status on_page(ui_event e)
{
    property_panel *p = e.context;
    uint32_t count = page_of(p).pages;
    p->page = (p->page + (e.argument < 0 ? count - 1 : 1)) % count;
    p->first_row = 0;
    return MF_OK;
}

static mf_status on_scroll(ui_event e)
{
    ((property_panel *)e.context)->first_row += e.argument;
    return MF_OK;
}

static mf_status on_property(ui_event e)
{
    property_panel *p = e.context;
    simulation *sim = p->document->sim;
    MF_TRY(sim_require_live(sim, e.error));
    if (e.is_first) {
        property_page page = page_of(p);
        property_at(p->document, &page, (uint32_t)e.argument, &p->held);
        p->before = p->held.now;
    }
    if (!p->held.setting)
        return MF_OK;
    if (property_is_slider(&p->held))
        property_slide(&p->held, e.fraction);
    else
        property_cycle(&p->held, sim->world);
    return e.is_last ? property_commit(&p->held, &p->before, p->document, e.error)
                     : property_preview(&p->held, sim, e.error);
}

static void draw_selector(ui *u, box row, const char *label, SDL_Color color, ui_handler *handler)
{
    ui_button(u, "<", false, ui_action(ui_part(row, 0, ARROW_END), handler, -1));
    ui_button(u, ">", false, ui_action(ui_part(row, 1 - ARROW_END, 1), handler, 1));
    ui_text(u, ui_part(row, ARROW_END, 1 - ARROW_END), FONT_CENTER, color, label);
}

static void draw_property(ui *u, box row, const property *p, const simulation *sim, int index)
{
    SDL_Color color = p->setting->live ? THEME_TEXT : THEME_DIM;
    fixed_string value = property_value(p, sim);
    ui_text(u, ui_part(row, 0, NAME_END), FONT_LEFT, color, property_name(p, sim).text);
    if (!property_is_slider(p)) {
        ui_button(u, value.text, false, ui_action(ui_part(row, NAME_END, 1), on_property, index));
        return;
    }
    ui_slider(u, ui_part(row, NAME_END, TRACK_END), property_fraction(p), on_property, index);
    ui_text(u, ui_part(row, TRACK_END, 1), FONT_RIGHT, THEME_TEXT, value.text);
}

/* Draws the `room` rows that are in view, and returns how many rows the page has. The part of a key
 * before its dot, such as "view" in "view.radius", becomes a heading. */
static int draw_rows(const property_panel *p, ui *u, box panel, int room, property *pointed)
{
    property_page page = page_of(p);
    int line = -p->first_row;
    fixed_string section = {""};
    property item;
    for (int index = 0; property_at(p->document, &page, (uint32_t)index, &item); index++, line++) {
        const char *key = item.setting->key;
        fixed_string heading =
            formatted("%.*s", strchr(key, '.') ? (int)strcspn(key, ".") : 0, key);
        bool is_new = strcmp(heading.text, section.text) != 0;
        section = heading;
        if (is_new && line >= 0 && line < room)
            ui_text(u, ui_row(panel, HEAD_ROWS + (uint32_t)line), FONT_LEFT, THEME_GOAL,
                    heading.text);
        line += is_new;
        if (line < 0 || line >= room)
            continue;
        box row = ui_row(panel, HEAD_ROWS + (uint32_t)line);
        bool is_held =
            u->held.handler == on_property && u->held.argument == index && p->held.setting;
        if (is_held || (!u->held.handler && box_contains(row, u->pointer)))
            *pointed = item;
        draw_property(u, row, is_held ? &p->held : &item, p->document->sim, index);
    }
    return line + p->first_row;
}

void property_panel_draw(property_panel *p, ui *u, float bottom)
{
    property_page page = page_of(p);
    property pointed = {0};
    int fitting = (int)((bottom - UI_MARGIN - UI_PADDING) / UI_ROW) - (int)(HEAD_ROWS + HELP_ROWS);
    int all = draw_rows(p, u, (box){0}, 0, &pointed);
    bool scrolls = all > SDL_max(fitting, 2);
    int room = scrolls ? SDL_max(fitting, 2) - 1 : all;
    p->first_row = SDL_clamp(p->first_row, 0, all - room);

    uint32_t below = HEAD_ROWS + (uint32_t)room;
    box panel = ui_panel_box(PROPERTY_PANEL_WIDTH - 2 * UI_PADDING, below + scrolls + HELP_ROWS);
    panel.x = u->canvas->size.x - UI_MARGIN - PROPERTY_PANEL_WIDTH;
    ui_panel(u, panel, THEME_PANEL_OPAQUE, p);
    draw_selector(u, ui_row(panel, 0), page.subject.text, THEME_ACCENT, on_subject);
    draw_selector(u, ui_row(panel, 1), page.title.text, THEME_DIM, page.pages > 1 ? on_page : NULL);
    draw_rows(p, u, panel, room, &pointed);
    if (scrolls) {
        box row = ui_row(panel, below++);
        ui_handler *up = p->first_row > 0 ? on_scroll : NULL;
        ui_handler *down = p->first_row < all - room ? on_scroll : NULL;
        ui_button(u, "up", false, ui_action(ui_part(row, 0, 0.5F), up, 1 - room));
        ui_button(u, "down", false, ui_action(ui_part(row, 0.5F, 1), down, room - 1));
    }
    fixed_string help = {"Point at a setting to read what it does. Ctrl Z undoes a change, and "
                         "Ctrl S saves the scene."};
    if (pointed.setting)
        help = formatted("%s%s", pointed.setting->help,
                         pointed.setting->live ? "" : " A change restarts the scene.");
    ui_paragraph(u, ui_row(panel, below), HELP_ROWS, THEME_DIM, help.text);
}
