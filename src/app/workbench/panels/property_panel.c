/* The panel of settings. */
#include "app/workbench/workbench.h"

#define HEAD_ROWS 2U
#define HELP_ROWS 3U
#define ARROW 0.11F /* of a row's width, as are the next two */
#define NAME_END 0.43F
#define TRACK_END 0.82F

static property_page page_of(const workbench *a)
{
    return property_page_at(&a->sim, a->sliders.subject, a->sliders.page);
}

static mf_status turn_subject(void *context, ui_event touch, mf_error *error)
{
    (void)error;
    workbench *a = context;
    uint32_t count = property_subject_count(&a->sim);
    a->sliders =
        (sliders){.subject = (a->sliders.subject + (touch.argument < 0 ? count - 1 : 1)) % count};
    return MF_OK;
}

static mf_status turn_page(void *context, ui_event touch, mf_error *error)
{
    (void)error;
    workbench *a = context;
    uint32_t count = page_of(a).pages;
    a->sliders.page = (a->sliders.page + (touch.argument < 0 ? count - 1 : 1)) % count;
    a->sliders.first = 0;
    return MF_OK;
}

static mf_status scroll(void *context, ui_event touch, mf_error *error)
{
    (void)error;
    ((workbench *)context)->sliders.first += touch.argument;
    return MF_OK;
}

static mf_status on_property(void *context, ui_event touch, mf_error *error)
{
    workbench *a = context;
    sliders *s = &a->sliders;
    MF_TRY(keys_refuse_in_replay(a, error));
    if (touch.is_first) {
        property_page page = page_of(a);
        property_at(&a->document, &page, (uint32_t)touch.argument, &s->held);
        s->before = s->held.now;
    }
    if (!s->held.setting)
        return MF_OK;
    if (property_is_slider(&s->held))
        property_slide(&s->held, touch.fraction);
    else
        property_cycle(&s->held, a->sim.world);
    return touch.is_last ? property_commit(&s->held, &s->before, &a->document, error)
                         : property_preview(&s->held, &a->sim, error);
}

static void draw_turner(workbench *a, box row, const char *label, SDL_Color color, ui_handler *turn)
{
    ui_button(&a->ui, ui_part(row, 0, ARROW), "<", false, turn, -1);
    ui_button(&a->ui, ui_part(row, 1 - ARROW, 1), ">", false, turn, 1);
    ui_text(&a->ui, ui_part(row, ARROW, 1 - ARROW), FONT_CENTER, color, "%s", label);
}

static void draw_property(workbench *a, box row, const property *d, int index)
{
    ui_text(&a->ui, ui_part(row, 0, NAME_END), FONT_LEFT, d->setting->live ? THEME_TEXT : THEME_DIM,
            "%s", property_name(d).text);
    property_text value = property_value(d, a->sim.world);
    if (!property_is_slider(d)) {
        ui_button(&a->ui, ui_part(row, NAME_END, 1), value.text, false, on_property, index);
        return;
    }
    ui_slider(&a->ui, ui_part(row, NAME_END, TRACK_END), property_fraction(d), on_property, index);
    ui_text(&a->ui, ui_part(row, TRACK_END, 1), FONT_RIGHT, THEME_TEXT, "%s", value.text);
}

/* A key's part before the dot is a heading over its dials. Returns how many rows there are in all.
 */
static int draw_rows(workbench *a, box panel, const property_page *page, int room,
                     property *pointed)
{
    int line = -a->sliders.first;
    char section[32] = "";
    property d;
    for (int index = 0; property_at(&a->document, page, (uint32_t)index, &d); index++, line++) {
        const char *dot = strchr(d.setting->key, '.');
        int length = dot ? (int)(dot - d.setting->key) : 0;
        bool is_new = strlen(section) != (size_t)length ||
                      strncmp(section, d.setting->key, (size_t)length) != 0;
        (void)snprintf(section, sizeof section, "%.*s", length, d.setting->key);
        if (is_new && line >= 0 && line < room)
            ui_text(&a->ui, ui_row(panel, HEAD_ROWS + (uint32_t)line), FONT_LEFT, THEME_GOAL, "%s",
                    section);
        line += is_new;
        if (line < 0 || line >= room)
            continue;
        box row = ui_row(panel, HEAD_ROWS + (uint32_t)line);
        bool is_held = a->ui.held.handler == on_property && a->ui.held.argument == index &&
                       a->sliders.held.setting;
        if (is_held || (!a->ui.held.handler && box_contains(row, a->ui.pointer)))
            *pointed = d;
        draw_property(a, row, is_held ? &a->sliders.held : &d, index);
    }
    return line + a->sliders.first;
}

void sliders_draw(workbench *a, float floor)
{
    property_page page = page_of(a);
    property pointed = {0};
    int limit =
        SDL_max((int)((floor - UI_MARGIN - UI_PADDING) / UI_ROW) - (int)(HEAD_ROWS + HELP_ROWS), 2);
    int all = draw_rows(a, (box){0}, &page, 0, &pointed);
    bool scrolls = all > limit;
    int room = scrolls ? limit - 1 : all;
    a->sliders.first = SDL_clamp(a->sliders.first, 0, all - room);

    uint32_t below = HEAD_ROWS + (uint32_t)room;
    box panel = ui_size_for(SIDE_PANEL - 2 * UI_PADDING, below + scrolls + HELP_ROWS);
    panel.x = a->window->size.x - UI_MARGIN - SIDE_PANEL;
    panel.y = UI_MARGIN;
    ui_panel(&a->ui, panel, THEME_PANEL_OPAQUE);
    draw_turner(a, ui_row(panel, 0), page.subject, THEME_ACCENT, turn_subject);
    draw_turner(a, ui_row(panel, 1), page.title, THEME_DIM, page.pages > 1 ? turn_page : NULL);
    draw_rows(a, panel, &page, room, &pointed);
    if (scrolls) {
        box row = ui_row(panel, below++);
        ui_button(&a->ui, ui_part(row, 0, 0.5F), "up", false, a->sliders.first > 0 ? scroll : NULL,
                  1 - room);
        ui_button(&a->ui, ui_part(row, 0.5F, 1), "down", false,
                  a->sliders.first < all - room ? scroll : NULL, room - 1);
    }
    char help[FONT_MAX_LINE] = "Point at a setting to read what it does. Ctrl Z undoes a change, "
                               "and Ctrl S saves the scene.";
    if (pointed.setting)
        (void)snprintf(help, sizeof help, "%s%s", pointed.setting->help,
                       pointed.setting->live ? "" : " A change restarts the scene.");
    ui_paragraph(&a->ui, ui_row(panel, below), HELP_ROWS, THEME_DIM, help);
}
