/* The panel of settings. */
#include "app/app.h"

#define HEAD_ROWS 2U
#define HELP_ROWS 3U
#define ARROW 0.11F /* of a row's width, as are the next two */
#define NAME_END 0.43F
#define TRACK_END 0.82F

static dial_page page_of(const app *a)
{
    return dials_page(&a->play, a->sliders.subject, a->sliders.page);
}

static mf_status turn_subject(void *context, ui_touch touch, mf_error *error)
{
    (void)error;
    app *a = context;
    uint32_t count = dials_subject_count(&a->play);
    a->sliders =
        (sliders){.subject = (a->sliders.subject + (touch.argument < 0 ? count - 1 : 1)) % count};
    return MF_OK;
}

static mf_status turn_page(void *context, ui_touch touch, mf_error *error)
{
    (void)error;
    app *a = context;
    uint32_t count = page_of(a).pages;
    a->sliders.page = (a->sliders.page + (touch.argument < 0 ? count - 1 : 1)) % count;
    a->sliders.first = 0;
    return MF_OK;
}

static mf_status scroll(void *context, ui_touch touch, mf_error *error)
{
    (void)error;
    ((app *)context)->sliders.first += touch.argument;
    return MF_OK;
}

static mf_status touch_dial(void *context, ui_touch touch, mf_error *error)
{
    app *a = context;
    sliders *s = &a->sliders;
    MF_TRY(keys_refuse_in_replay(a, error));
    if (touch.is_first) {
        dial_page page = page_of(a);
        dial_at(&a->document, &page, (uint32_t)touch.argument, &s->held);
        s->before = s->held.now;
    }
    if (!s->held.setting)
        return MF_OK;
    if (dial_slides(&s->held))
        dial_slide(&s->held, touch.share);
    else
        dial_turn(&s->held, a->play.world);
    return touch.is_last ? dial_commit(&s->held, &s->before, &a->document, error)
                         : dial_preview(&s->held, &a->play, error);
}

static void draw_turner(app *a, box row, const char *label, SDL_Color color, ui_action *turn)
{
    ui_button(&a->ui, ui_part(row, 0, ARROW), "<", false, turn, -1);
    ui_button(&a->ui, ui_part(row, 1 - ARROW, 1), ">", false, turn, 1);
    ui_text(&a->ui, ui_part(row, ARROW, 1 - ARROW), FONT_CENTER, color, "%s", label);
}

static void draw_dial(app *a, box row, const dial *d, int index)
{
    ui_text(&a->ui, ui_part(row, 0, NAME_END), FONT_LEFT, d->setting->live ? THEME_TEXT : THEME_DIM,
            "%s", dial_name(d).text);
    dial_text value = dial_value(d, a->play.world);
    if (!dial_slides(d)) {
        ui_button(&a->ui, ui_part(row, NAME_END, 1), value.text, false, touch_dial, index);
        return;
    }
    ui_slider(&a->ui, ui_part(row, NAME_END, TRACK_END), dial_share(d), touch_dial, index);
    ui_text(&a->ui, ui_part(row, TRACK_END, 1), FONT_RIGHT, THEME_TEXT, "%s", value.text);
}

/* A key's part before the dot is a heading over its dials. Returns how many rows there are in all.
 */
static int draw_rows(app *a, box panel, const dial_page *page, int room, dial *pointed)
{
    int line = -a->sliders.first;
    char section[32] = "";
    dial d;
    for (int index = 0; dial_at(&a->document, page, (uint32_t)index, &d); index++, line++) {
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
        bool is_held =
            a->ui.held.act == touch_dial && a->ui.held.argument == index && a->sliders.held.setting;
        if (is_held || (!a->ui.held.act && box_holds(row, a->ui.pointer)))
            *pointed = d;
        draw_dial(a, row, is_held ? &a->sliders.held : &d, index);
    }
    return line + a->sliders.first;
}

void sliders_draw(app *a, float floor)
{
    dial_page page = page_of(a);
    dial pointed = {0};
    int most =
        SDL_max((int)((floor - UI_MARGIN - UI_PADDING) / UI_ROW) - (int)(HEAD_ROWS + HELP_ROWS), 2);
    int all = draw_rows(a, (box){0}, &page, 0, &pointed);
    bool scrolls = all > most;
    int room = scrolls ? most - 1 : all;
    a->sliders.first = SDL_clamp(a->sliders.first, 0, all - room);

    uint32_t below = HEAD_ROWS + (uint32_t)room;
    box panel = ui_size_for(SIDE_PANEL - 2 * UI_PADDING, below + scrolls + HELP_ROWS);
    panel.x = a->screen->size.x - UI_MARGIN - SIDE_PANEL;
    panel.y = UI_MARGIN;
    ui_panel(&a->ui, panel, THEME_BENCH);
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
