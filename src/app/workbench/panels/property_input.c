/* Applies clicks, drags, choices and typed text to a property. */
#include "app/workbench/panels/property_panel.h"

#include "app/gui/menu.h"
#include "app/gui/text_field.h"
#include "app/workbench/model/scene_json.h"

static document *document_of(const property_panel *p)
{
    return p->editor->document;
}

/* Takes the reference to `value`. */
static mf_status commit(property_panel *p, json_t *value, mf_error *error)
{
    json_pointer needed;
    MF_TRY(property_commit(document_of(p), &p->held, value, &p->editor->selection, &needed, error));
    editor_request(p->editor, &needed, figure_shape_of("", pointer_last_step(&needed).text));
    return MF_OK;
}

static mf_status on_text(ui_event e)
{
    property_panel *p = e.context;
    return commit(p, property_parse(&p->held, e.text), e.error);
}

static mf_status on_name(ui_event e)
{
    property_panel *p = e.context;
    return commit(p, property_toggle_name(document_of(p), &p->held, e.text), e.error);
}

static mf_status on_default(ui_event e)
{
    return commit(e.context, NULL, e.error);
}

static mf_status on_file(ui_event e)
{
    property_panel *p = e.context;
    return dialog_choose_file(p->editor->dialog, &p->held.at, e.error);
}

/* The field takes the whole width of the panel for any text that is not short. */
static mf_status start_typing(ui_event e)
{
    property_panel *p = e.context;
    json_t *value = property_value(document_of(p), &p->held);
    fixed_string text = property_format(value);
    json_decref(value);
    e.area.height = UI_ROW;
    if (font_width(e.ui->font, text.text) > e.area.width - 12)
        e.area = (box){p->left, e.area.y, p->width, e.area.height};
    return field_open(e.ui, (ui_target){e.area, on_text, .context = p}, text.text, e.error);
}

static bool is_chosen(const json_t *value, const json_t *choice)
{
    bool is_listed = strcmp(property_format(value).text, json_string_value(choice)) == 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        is_listed |= json_equal(json_array_get(value, i), choice);
    return is_listed;
}

static void open_choices(property_panel *p, ui *u, box anchor)
{
    json_t *choices = property_choices(document_of(p), &p->held);
    json_t *value = property_value(document_of(p), &p->held);
    menu_begin(u, anchor);
    for (size_t i = 0; i < json_array_size(choices); i++)
        menu_add(u, json_string_value(json_array_get(choices, i)), "",
                 is_chosen(value, json_array_get(choices, i)),
                 (ui_target){.handler = p->held.kind == PROPERTY_NAMES ? on_name : on_text,
                             .context = p});
    if (json_object_get(p->held.rule, "x-file"))
        menu_add(u, "choose a file...", "", false, (ui_target){.handler = on_file, .context = p});
    menu_add(u, "type...", "", false, (ui_target){.handler = start_typing, .context = p});
    menu_add(u, "the default", "", false,
             (ui_target){.handler = p->held.is_given ? on_default : NULL, .context = p});
    json_decref(value);
    json_decref(choices);
}

/* The running world follows the drag. The scene changes once, at its end. */
static mf_status slide(property_panel *p, ui_event e)
{
    document *d = document_of(p);
    if (!e.ui->has_dragged)
        return e.is_last ? start_typing(e) : MF_OK;
    p->slid = property_slide(d, &p->held, p->start, e.ui->pointer.x - e.ui->pressed_at.x);
    if (!e.is_last) {
        property_preview(d, &p->held, json_of_number(p->slid));
        return MF_OK;
    }
    mf_status status = commit(p, json_of_number(p->slid), e.error);
    if (d->root && (status != MF_OK || p->slid == p->start)) { /* the previews must not stay */
        uint64_t tick = mf_world_tick(d->sim->world);
        (void)sim_restart(d->sim, NULL);
        sim_catch_up(d->sim, tick);
    }
    return status;
}

static property_panel *hold_row(ui_event e)
{
    property_panel *p = e.context;
    p->held = p->rows.at[e.argument];
    return p;
}

mf_status property_on_value(ui_event e)
{
    if (!e.is_first)
        return slide(e.context, e);
    property_panel *p = hold_row(e);
    json_t *value = property_value(document_of(p), &p->held);
    bool is_on = json_is_true(value);
    p->start = p->slid = json_number_value(value);
    json_decref(value);
    if (e.is_secondary)
        return p->held.is_key ? MF_OK : commit(p, NULL, e.error);
    if (p->held.kind == PROPERTY_SWITCH)
        return commit(p, json_boolean(!is_on), e.error);
    if (property_has_menu(&p->held))
        open_choices(p, e.ui, e.area);
    else if (p->held.kind == PROPERTY_TEXT)
        return start_typing(e);
    return MF_OK;
}

mf_status property_on_typing(ui_event e)
{
    hold_row(e);
    return start_typing(e);
}

mf_status property_on_fold(ui_event e)
{
    property_panel *p = hold_row(e);
    if (e.is_secondary)
        return commit(p, NULL, e.error);
    folds_toggle(&p->folds, &p->held.at);
    return MF_OK;
}

mf_status property_on_part(ui_event e)
{
    property_panel *p = hold_row(e);
    if (p->held.is_given)
        return commit(p, NULL, e.error);
    MF_TRY(property_add_part(document_of(p), &p->held, e.error));
    properties_list(document_of(p), &p->subject, &p->folds, &p->rows);
    for (const property *row = p->rows.at; row < p->rows.at + p->rows.count; row++)
        if (pointer_equals(&row->at, &p->held.at) && !row->is_open)
            folds_toggle(&p->folds, &row->at);
    return MF_OK;
}

mf_status property_on_draw(ui_event e)
{
    property_panel *p = hold_row(e);
    bool is_asked = p->editor->request.shape != FIGURE_NONE &&
                    pointer_equals(&p->editor->request.key, &p->held.at);
    if (is_asked && json_array_size(p->editor->request.points) > 0)
        return editor_finish_request(p->editor, e.error);
    editor_request(p->editor, &p->held.at, p->held.shape);
    return MF_OK;
}
