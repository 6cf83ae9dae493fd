/* Divides the window among the bars, the docks and the world, and draws all but the world.
 * A dock is an accordion: where its panels do not all fit, those that were used longest ago show
 * only their titles. */
#include "app/workbench/commands.h"

#include "app/workbench/panels/readouts.h"

#define BAR_HEIGHT 22.0F
#define TIMELINE_HEIGHT 42.0F
#define PLOTS_HEIGHT 66.0F
#define DOCK_WIDTH 232.0F
#define WIDE_DOCK_WIDTH 270.0F
#define TITLE_HEIGHT 18.0F

static const struct dock_panel {
    const char *title;
    show show;
    float least, weight; /* its height, and its share of the height that is left over */
    bool is_left;        /* where there are two docks */
} panels[] = {
    {"Help", SHOW_HELP, 120, 3, true},
    {"Scenes", SHOW_SCENES, 125, 3, true},
    {"Outline", SHOW_OUTLINE, 90, 1.2F, true},
    {"Properties", SHOW_SLIDERS, 150, 3, false},
    {"Inspector", SHOW_INSPECTOR, 110, 3, false},
    {"Story", SHOW_STORY, 110, 2, false},
    {"Decisions", SHOW_DECISIONS, 150, 2, false},
};

static bool is_in_dock(const workbench *w, const struct dock_panel *p, int dock)
{
    return w->view.shows[p->show] && (p->is_left && w->docks.has_two) == (dock == 0);
}

static size_t count_panels(const workbench *w, int dock)
{
    size_t count = 0;
    for (size_t i = 0; i < MF_COUNT_OF(panels); i++)
        count += is_in_dock(w, &panels[i], dock);
    return count;
}

layout workbench_lay_out(workbench *w)
{
    const bool *shows = w->view.shows;
    window_measure(&w->frontend->window, w->scale);
    box rest = {0, 0, w->ui.canvas->size.x, w->ui.canvas->size.y};
    layout l;
    l.menu_bar = ui_cut_top(&rest, shows[SHOW_BARE] ? 0 : BAR_HEIGHT);
    l.status_bar = ui_cut_bottom(&rest, shows[SHOW_BARE] ? 0 : STATUS_BAR_HEIGHT);
    l.toolbar = ui_cut_top(&rest, shows[SHOW_EDITOR] ? BAR_HEIGHT : 0);
    w->docks.has_two = rest.width >= 5 * WIDE_DOCK_WIDTH;
    float width = w->docks.has_two ? WIDE_DOCK_WIDTH : DOCK_WIDTH;
    l.docks[0] = ui_cut_left(&rest, count_panels(w, 0) > 0 ? width : 0);
    l.docks[1] = ui_cut_right(&rest, count_panels(w, 1) > 0 ? width : 0);
    l.timeline =
        ui_cut_bottom(&rest, shows[SHOW_TIMELINE] || shows[SHOW_PLOTS] ? TIMELINE_HEIGHT : 0);
    l.plots = ui_cut_bottom(&rest, shows[SHOW_PLOTS] ? PLOTS_HEIGHT : 0);
    w->view.viewport = rest;
    camera_control_aim(&w->camera, &w->view);
    return l;
}

static mf_status on_title(ui_event e)
{
    docks *d = &((workbench *)e.context)->docks;
    d->last_use[e.argument] = d->is_collapsed[e.argument] ? ++d->uses : 0;
    return MF_OK;
}

static mf_status on_close(ui_event e)
{
    return workbench_show(e.context, (show)e.argument, false, e.error);
}

static void draw_title(workbench *w, const struct dock_panel *p, box row)
{
    ui *u = &w->ui;
    ui_panel(u, row, THEME_BAR, w);
    box close = ui_cut_right(&row, TITLE_HEIGHT);
    ui_selectable(u, p->title, false, ui_action(row, on_title, (int)p->show));
    ui_chevron(u, ui_cut_left(&row, TITLE_HEIGHT), !w->docks.is_collapsed[p->show]);
    ui_text(u, row, FONT_LEFT, THEME_TEXT, p->title);
    ui_selectable(u, formatted("close %s", p->title).text, false,
                  ui_action(close, on_close, (int)p->show));
    ui_text(u, close, FONT_CENTER, THEME_DIM, "\xc3\x97");
}

static void draw_body(workbench *w, show what, box area)
{
    ui_scroll *scroll = &w->docks.scrolls[what];
    if (what == SHOW_HELP)
        help_draw(&w->ui, area, scroll);
    else if (what == SHOW_SCENES)
        scene_list_draw(&w->scenes, &w->ui, area);
    else if (what == SHOW_OUTLINE)
        outline_panel_draw(&w->outline, &w->ui, area);
    else if (what == SHOW_SLIDERS)
        property_panel_draw(&w->properties, &w->ui, area);
    else if (what == SHOW_INSPECTOR)
        inspector_draw(&w->view, area, scroll);
    else if (what == SHOW_STORY)
        story_panel_draw(&w->view, area, scroll);
    else
        decision_map_draw(&w->decisions, &w->view, area);
}

/* Returns the least height that a panel and those that were used after it need together. */
static float height_needed_by(const workbench *w, const struct dock_panel *p, int dock)
{
    float needed = 0;
    for (const struct dock_panel *other = panels; other < panels + MF_COUNT_OF(panels); other++)
        if (is_in_dock(w, other, dock) &&
            w->docks.last_use[other->show] >= w->docks.last_use[p->show])
            needed += other->least;
    return needed;
}

static void draw_dock(workbench *w, int dock, box area)
{
    const struct dock_panel *end = panels + MF_COUNT_OF(panels);
    float room = area.height - TITLE_HEIGHT * (float)count_panels(w, dock);
    float spare = room;
    float weights = 0;
    for (const struct dock_panel *p = panels; p < end; p++) {
        if (!is_in_dock(w, p, dock))
            continue;
        bool is_collapsed = w->docks.last_use[p->show] == 0 || height_needed_by(w, p, dock) > room;
        w->docks.is_collapsed[p->show] = is_collapsed;
        spare -= is_collapsed ? 0 : p->least;
        weights += is_collapsed ? 0 : p->weight;
    }
    ui_panel(&w->ui, area, THEME_DOCK, w);
    for (const struct dock_panel *p = panels; p < end; p++) {
        if (is_in_dock(w, p, dock))
            draw_title(w, p, ui_cut_top(&area, TITLE_HEIGHT));
        if (is_in_dock(w, p, dock) && !w->docks.is_collapsed[p->show])
            draw_body(w, p->show,
                      ui_cut_top(&area, floorf(p->least + spare * p->weight / weights)));
    }
}

void workbench_draw_panels(workbench *w, const layout *l)
{
    const view *v = &w->view;
    for (int dock = 0; dock < 2; dock++)
        if (l->docks[dock].width > 0)
            draw_dock(w, dock, l->docks[dock]);
    if (l->toolbar.height > 0)
        toolbar_draw(&w->editor, &w->ui, l->toolbar);
    if (l->plots.height > 0)
        plots_draw(v, l->plots);
    if (l->timeline.height > 0)
        timeline_draw(&w->timeline, &w->ui, l->timeline);
    if (v->shows[SHOW_BARE])
        return;
    bool instructs =
        w->editor.request.shape != FIGURE_NONE || (v->shows[SHOW_EDITOR] && w->sim.paused);
    menu_bar_draw(w, l->menu_bar);
    status_bar_draw(v, l->status_bar, instructs ? editor_instruction(&w->editor).text : "");
}
