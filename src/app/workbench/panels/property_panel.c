/* Draws a row for each property. A value that the scene leaves to its default is dim. */
#include "app/workbench/panels/property_panel.h"

#include "app/gui/menu.h"
#include "app/workbench/model/grammar.h"
#include "app/workbench/model/outline.h"

#define INDENT 10.0F
#define NAME_SHARE 0.42F /* of a row, unless the name needs more */
#define MIN_VALUE_WIDTH 64.0F
#define DRAW_WIDTH 38.0F
#define MAX_WRAPPED 200U /* bytes */

static void explain(ui *u, box area, const property *row)
{
    static const char *const usage[] = {[PROPERTY_SECTION] = "",
                                        [PROPERTY_PART] = "",
                                        [PROPERTY_NUMBER] = "Drag it, or click and type.",
                                        [PROPERTY_SWITCH] = "",
                                        [PROPERTY_CHOICE] = "",
                                        [PROPERTY_NAMES] = "Each choice adds or removes a name.",
                                        [PROPERTY_TEXT] = "Click and type."};
    if (!ui_is_hovered(u, area))
        return;
    const char *about = grammar_text(row->rule, "description");
    json_pointer holder = pointer_parent(&row->at);
    if (!*about && row->depth > 0)
        about = grammar_text(grammar_at(&holder), "description");
    ui_explain(u, area,
               formatted("%s%s%s%s", about, *about ? " " : "", usage[row->kind],
                         row->is_given && row->kind > PROPERTY_PART && !row->is_key
                             ? " A right click resets it."
                             : "")
                   .text);
}

static void draw_heading(const property *row, ui *u, box area, int index, const char *name)
{
    bool is_absent = row->kind == PROPERTY_PART && !row->is_given;
    if (row->kind == PROPERTY_PART)
        ui_button(u, is_absent ? "add" : "remove", false,
                  ui_action(ui_cut_right(&area, 56), property_on_part, index));
    ui_selectable(u, name, false,
                  (ui_target){area, is_absent ? property_on_part : property_on_fold, index,
                              .takes_secondary = !is_absent});
    box chevron = ui_cut_left(&area, 12);
    if (!is_absent)
        ui_chevron(u, chevron, row->is_open);
    ui_text(u, area, FONT_LEFT, faded(THEME_GOAL, row->is_given ? 1 : 0.65F), name);
}

static void draw_value(const property_panel *p, ui *u, box area, int index, const char *name)
{
    const property *row = &p->rows.at[index];
    bool slides =
        u->held.handler == property_on_value && u->held.argument == index && u->has_dragged;
    json_t *value = slides ? json_real(p->slid) : property_value(p->editor->document, row);
    fixed_string text = slides ? formatted("%.7g", p->slid) : property_format(value);
    SDL_Color color = row->is_given || slides ? THEME_TEXT : THEME_DIM;
    ui_target target = {area, property_on_value, index, .drags = row->kind == PROPERTY_NUMBER,
                        .takes_secondary = true};
    box face = ui_inset(area, 1, 1);
    if (property_has_menu(row)) {
        ui_drop_down(u, name, text.text, color, target);
    } else {
        canvas_rounded_box(u->canvas, face, 3,
                           faded(THEME_DIM, ui_is_hovered(u, area) ? 0.3F : 0.12F));
        float fraction = json_is_true(value) ? 1 : 0;
        if (row->kind == PROPERTY_NUMBER && value)
            fraction = clamp(property_fraction(row, json_number_value(value)), 0, 1);
        canvas_fill(u->canvas, (box){face.x, face.y, face.width * fraction, face.height},
                    faded(THEME_ACCENT, 0.16F));
        if (area.height > UI_ROW)
            ui_paragraph(u, ui_inset(area, 5, 0), color, text.text);
        else
            ui_text(u, ui_inset(face, 4, 0), FONT_LEFT, color,
                    row->kind != PROPERTY_SWITCH ? text.text
                    : json_is_true(value)        ? "yes"
                                                 : "no");
        ui_add_target(u, name, target);
    }
    json_decref(value);
}

/* Returns the width of a row's name. */
static float name_width(const ui *u, const property *row, float room, const char *name)
{
    float indent = INDENT * (float)row->depth;
    float usual = row->shape == FIGURE_NONE ? room * NAME_SHARE - indent : 0;
    return floorf(
        fminf(fmaxf(usual, font_width(u->font, name) + 4), room - indent - MIN_VALUE_WIDTH));
}

/* A text that does not fit beside its name gets lines of its own, unless it would take many. */
static float height_below(const property_panel *p, ui *u, const property *row)
{
    if (row->kind != PROPERTY_TEXT || !row->is_given || property_has_menu(row))
        return 0;
    json_t *value = property_value(p->editor->document, row);
    fixed_string text = property_format(value);
    json_decref(value);
    float beside = p->width - INDENT * (float)row->depth -
                   name_width(u, row, p->width, property_name(p->editor->document, row).text) -
                   (row->shape == FIGURE_NONE ? 0 : DRAW_WIDTH);
    if (strlen(text.text) > MAX_WRAPPED || font_width(u->font, text.text) <= beside - 10)
        return 0;
    return ui_paragraph(u, (box){0, 0, p->width - 10, UI_ROW}, (SDL_Color){0}, text.text);
}

static void draw_row(property_panel *p, ui *u, box area, box below, int index)
{
    const property *row = &p->rows.at[index];
    fixed_string name = property_name(p->editor->document, row);
    explain(u, area, row);
    ui_cut_left(&area, INDENT * (float)row->depth);
    if (row->kind <= PROPERTY_PART) {
        draw_heading(row, u, area, index, name.text);
        return;
    }
    box label = ui_cut_left(&area, name_width(u, row, p->width, name.text));
    ui_text(u, label, FONT_LEFT, row->is_given ? THEME_TEXT : THEME_DIM, name.text);
    if (row->shape != FIGURE_NONE) {
        const request *r = &p->editor->request;
        box button = ui_cut_right(&area, DRAW_WIDTH);
        ui_button(u, "draw", r->shape != FIGURE_NONE && pointer_equals(&r->key, &row->at),
                  ui_action(button, property_on_draw, index));
        ui_add_target(u, formatted("draw %s", name.text).text,
                      ui_action(button, property_on_draw, index));
        ui_explain(u, button, "Draw it in the world.");
    }
    area = below.height > 0 ? below : area;
    draw_value(p, u, area, index, name.text);
    if (p->wants_name && strcmp(name.text, "name") == 0)
        (void)ui_send(u, &(ui_target){area, property_on_typing, index, .context = p},
                      (ui_event){0});
}

static mf_status on_subject(ui_event e)
{
    json_pointer group = pointer_to_index(&(json_pointer){"/groups"}, (size_t)e.argument);
    selection_set(&((editor *)e.context)->selection, e.argument < 0 ? &(json_pointer){""} : &group);
    return MF_OK;
}

static mf_status on_subjects(ui_event e)
{
    editor *owner = ((property_panel *)e.context)->editor;
    const simulation *sim = owner->document->sim;
    menu_begin(e.ui, e.area);
    for (int g = -1; g < (int)mf_world_group_count(sim->world); g++)
        menu_add(e.ui, g < 0 ? "scene" : sim_group(sim, (mf_group_id)g).name, "", false,
                 (ui_target){.handler = on_subject, g, .context = owner});
    menu_add(e.ui, "everything else...", "", false, (ui_target){.command = "outline"});
    return MF_OK;
}

static void draw_subject(const property_panel *p, ui *u, box row)
{
    const document *d = p->editor->document;
    fixed_string title = outline_label(d, &p->subject);
    json_pointer owner = pointer_cut(&p->subject, 2);
    if (pointer_depth(&p->subject) > 2)
        title = formatted("%s, %s", outline_label(d, &owner).text, title.text);
    if (p->editor->selection.count > 1)
        title = formatted("%s and %zu more", title.text, p->editor->selection.count - 1);
    ui_drop_down(u, "subject", title.text, THEME_ACCENT,
                 ui_action(ui_inset(row, UI_PADDING - 1, 1), on_subjects, 0));
}

void property_panel_draw(property_panel *p, ui *u, box area)
{
    json_pointer subject = selection_last(&p->editor->selection);
    if (!pointer_equals(&subject, &p->subject) || p->wants_name)
        p->scroll.offset = 0;
    p->subject = subject;
    u->context = p;
    draw_subject(p, u, ui_cut_top(&area, UI_ROW + 4));
    properties_list(p->editor->document, &subject, &p->folds, &p->rows);
    box rest = ui_begin_list(u, area, &p->scroll);
    p->left = rest.x;
    p->width = rest.width;
    for (int i = 0; i < (int)p->rows.count; i++) {
        box row = ui_cut_top(&rest, UI_ROW);
        box below = ui_cut_top(&rest, height_below(p, u, &p->rows.at[i]));
        if (ui_is_visible(u, row) || ui_is_visible(u, below))
            draw_row(p, u, row, below, i);
    }
    ui_end_list(u, rest);
    p->wants_name = false;
}
