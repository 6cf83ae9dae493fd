/* Draws the outline. A click selects, with Ctrl or Shift as well; a right click offers more. */
#include "app/workbench/panels/outline_panel.h"

#include "app/gui/menu.h"

#define INDENT 12.0F

typedef struct drawing {
    outline_panel *panel;
    ui *ui;
    box rest;
} drawing;

static mf_status on_fold(ui_event e)
{
    outline_panel *p = e.context;
    folds_toggle(&p->folds, &p->rows[e.argument]);
    return MF_OK;
}

static mf_status on_row(ui_event e)
{
    static const char *const commands[][2] = {{"rename", "Rename"},
                                              {"duplicate", "Duplicate"},
                                              {"copy", "Copy"},
                                              {"paste", "Paste"},
                                              {"delete", "Delete"}};
    outline_panel *p = e.context;
    selection *s = &p->editor->selection;
    if (e.ui->modifiers & (KMOD_SHIFT | KMOD_CTRL))
        selection_toggle(s, &p->rows[e.argument]);
    else if (!e.is_secondary || !selection_has(s, &p->rows[e.argument]))
        selection_set(s, &p->rows[e.argument]);
    p->editor->wants_properties = true;
    menu_begin(e.ui, e.area);
    for (size_t i = 0; e.is_secondary && s->count > 0 && i < MF_COUNT_OF(commands); i++)
        menu_add(e.ui, commands[i][1], "", false, (ui_target){.command = commands[i][0]});
    return MF_OK;
}

static void draw_row(const outline_row *row, void *context)
{
    drawing *d = context;
    outline_panel *p = d->panel;
    const selection *s = &p->editor->selection;
    box area = ui_cut_top(&d->rest, UI_ROW);
    if (s->count > 0 && pointer_equals(&row->at, &s->at[s->count - 1]) &&
        !pointer_equals(&row->at, &p->revealed))
        ui_reveal(d->ui, area);
    if (!ui_is_visible(d->ui, area) || p->count == MAX_OUTLINE_ROWS)
        return;
    int index = p->count++;
    p->rows[index] = row->at;
    fixed_string label = outline_label(p->editor->document, &row->at);
    ui_selectable(d->ui, label.text, *row->at.text ? selection_has(s, &row->at) : s->count == 0,
                  (ui_target){area, row->is_list ? on_fold : on_row, index,
                              .takes_secondary = !row->is_list});
    ui_cut_left(&area, INDENT * (float)row->depth);
    box chevron = ui_cut_left(&area, 14);
    if (row->has_children) {
        ui_chevron(d->ui, chevron, row->is_open);
        ui_add_target(d->ui, "", ui_action(chevron, on_fold, index));
    }
    ui_text(d->ui, area, FONT_LEFT, row->is_list ? THEME_GOAL : THEME_TEXT, label.text);
}

void outline_panel_draw(outline_panel *p, ui *u, box area)
{
    u->context = p;
    p->count = 0;
    drawing d = {p, u, ui_begin_list(u, area, &p->scroll)};
    outline_visit(p->editor->document, &p->folds, draw_row, &d);
    ui_end_list(u, d.rest);
    p->revealed = selection_last(&p->editor->selection);
}
