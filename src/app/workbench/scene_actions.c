/* The commands that open, edit and write the scene. */
#include "app/workbench/actions.h"

#include "app/workbench/model/grammar.h"

mf_status file_new(command_call c)
{
    static const char *const scenes[] = {
        "{\n  \"world\": {\"size\": [40, 30], \"edges\": \"walls\"},\n  \"emotion\": {\"scores\": "
        "\"dynamic\"},\n"
        "  \"groups\": [\n    {\"name\": \"people\", \"preset\": \"pedestrian\", \"count\": 10}\n  "
        "]\n}\n",
        "{\n  \"emotion\": {\"scores\": \"dynamic\"},\n  \"groups\": [\n    {\"name\": \"birds\", "
        "\"count\": 50}\n  ]\n}\n"};
    return workbench_leave_for_text(c.w, scenes[c.argument], c.error);
}

mf_status file_open(command_call c)
{
    return dialog_choose_file(&c.w->dialog, &(json_pointer){""}, c.error);
}

mf_status file_save(command_call c)
{
    return dialog_save(&c.w->dialog, c.argument, c.error);
}

/* The argument says whether to start or end a GIF, or else to write a PNG. */
mf_status file_capture(command_call c)
{
    MF_TRY(workbench_draw(c.w, c.error));
    return c.argument ? frontend_toggle_gif(c.w->frontend, &c.w->last_error, c.error)
                      : frontend_take_picture(c.w->frontend, &c.w->last_error, c.error);
}

mf_status file_export(command_call c)
{
    workbench *w = c.w;
    const uint64_t *range = w->timeline.range;
    bool is_marked = range[0] != range[1];
    uint64_t earliest = history_earliest(&w->sim.history, w->sim.world);
    return gif_export_begin(
        &w->export, w->frontend, &w->sim, is_marked ? SDL_min(range[0], range[1]) : earliest,
        is_marked ? SDL_max(range[0], range[1]) : SDL_max(w->sim.history.latest, earliest),
        c.error);
}

mf_status file_quit(command_call c)
{
    return workbench_leave(c.w, NULL, c.error);
}

mf_status scene_undo_or_redo(command_call c)
{
    c.w->zone_tool.held = HANDLE_NONE;
    return (c.argument < 0 ? document_undo : document_redo)(&c.w->document, c.error);
}

/* A key must not change a selection that the user cannot see. */
static mf_status require_selection(command_call c)
{
    MF_TRY(document_require(&c.w->document, c.error));
    if (c.w->editor.selection.count == 0 ||
        !(c.w->view.shows[SHOW_EDITOR] || c.w->view.shows[SHOW_OUTLINE]))
        return MF_FAIL(c.error, MF_ERROR_INVALID,
                       "select something first, in the editor or in the outline");
    return MF_OK;
}

mf_status scene_delete(command_call c)
{
    workbench *w = c.w;
    if (w->editor.selection.count == 0 && w->view.shows[SHOW_EDITOR] && w->view.has_pointer)
        return editor_erase(&w->editor, &w->view, c.error);
    MF_TRY(require_selection(c));
    return items_delete(&w->document, &w->editor.selection, c.error);
}

/* The argument says whether to cut. */
mf_status scene_copy(command_call c)
{
    editor *e = &c.w->editor;
    MF_TRY(require_selection(c));
    json_decref(e->clipboard);
    e->clipboard = items_copy(e->document, &e->selection);
    return c.argument ? scene_delete(c) : MF_OK;
}

mf_status scene_paste(command_call c)
{
    editor *e = &c.w->editor;
    point at = view_pointer(&c.w->view);
    if (!e->clipboard)
        return MF_FAIL(c.error, MF_ERROR_INVALID, "nothing has been copied yet");
    return items_paste(e->document, e->clipboard, c.w->view.has_pointer ? &at : NULL, e->group,
                       &e->selection, c.error);
}

mf_status scene_duplicate(command_call c)
{
    editor *e = &c.w->editor;
    MF_TRY(require_selection(c));
    json_pointer item = selection_last(&e->selection);
    if (pointer_depth(&item) == 3)
        return MF_FAIL(c.error, MF_ERROR_INVALID,
                       "a group has only one %s; copy it, select another group, and paste",
                       pointer_last_step(&item).text);
    json_t *copies = items_copy(e->document, &e->selection);
    mf_status status = items_paste(e->document, copies, NULL, e->group, &e->selection, c.error);
    json_decref(copies);
    return status;
}

mf_status scene_rename(command_call c)
{
    MF_TRY(require_selection(c));
    json_pointer item = selection_last(&c.w->editor.selection);
    if (!grammar_of_key(grammar_at(&item), "name") &&
        !grammar_is_kind(grammar_at(&item), "emotion"))
        return MF_FAIL(c.error, MF_ERROR_INVALID, "%s has no name of its own",
                       outline_label(&c.w->document, &item).text);
    c.w->properties.wants_name = true;
    MF_TRY(workbench_show(c.w, SHOW_SLIDERS, true, c.error));
    return workbench_draw(c.w, c.error);
}

static mf_status open_editor(command_call c)
{
    return c.w->view.shows[SHOW_EDITOR] ? MF_OK : view_toggle_editor(c);
}

mf_status scene_select_all(command_call c)
{
    MF_TRY(open_editor(c));
    c.w->editor.selection.count = 0;
    pick_within(&c.w->document, (box){-1e9F, -1e9F, 2e9F, 2e9F}, &c.w->editor.selection);
    return MF_OK;
}

mf_status scene_choose_tool(command_call c)
{
    MF_TRY(open_editor(c));
    editor_choose_tool(&c.w->editor, c.argument);
    return MF_OK;
}

mf_status scene_toggle_snap(command_call c)
{
    c.w->editor.snaps = !c.w->editor.snaps;
    return MF_OK;
}
