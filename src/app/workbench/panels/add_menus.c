/* The menus that add what is not drawn with a tool: groups, roles, lines of the script and so on.
 */
#include "app/workbench/panels/editor.h"

#include "app/gui/menu.h"
#include "app/workbench/model/grammar.h"

static mf_status show_if_added(editor *e, mf_status status)
{
    e->wants_properties = status == MF_OK;
    return status;
}

static mf_status on_item(ui_event event)
{
    editor *e = event.context;
    return show_if_added(e, item_add(e->document, (item_kind)event.argument, (stroke){0}, e->group,
                                     &e->selection, event.error));
}

static mf_status on_role(ui_event event)
{
    editor *e = event.context;
    return show_if_added(e, item_add_role(e->document,
                                          mf_def_type_of((mf_setting_owner)event.argument),
                                          e->group, &e->selection, event.error));
}

static mf_status on_model(ui_event event)
{
    editor *e = event.context;
    json_pointer group = pointer_to_index(&(json_pointer){"/groups"}, e->group);
    json_pointer key = pointer_to_key(&group, "predictor");
    return dialog_choose_file(e->dialog, &key, event.error);
}

static mf_status on_background(ui_event event)
{
    return dialog_choose_file(((editor *)event.context)->dialog,
                              &(json_pointer){"/background/file"}, event.error);
}

static mf_status on_script_line(ui_event event)
{
    editor *e = event.context;
    return show_if_added(e, item_add_script_line(e->document,
                                                 mf_script_command_at((uint32_t)event.argument),
                                                 e->group, &e->selection, event.error));
}

static void add_entry(editor *e, ui *u, const char *label, ui_handler *handler, int argument)
{
    menu_add(u, label, "", false,
             (ui_target){.handler = e->document->root ? handler : NULL, argument, .context = e});
}

void add_menu_fill(editor *e, ui *u)
{
    for (item_kind kind = 0; item_kind_shape(kind) == FIGURE_NONE; kind++)
        add_entry(e, u, item_kind_name(kind), on_item, (int)kind);
    add_entry(e, u, "background picture...", on_background, 0);
    const char *group = sim_group(e->document->sim, (mf_group_id)e->group).name;
    if (!*group)
        return;
    add_entry(e, u, formatted("To the group %s:", group).text, NULL, 0);
    add_entry(e, u, "model...", on_model, 0);
    const mf_def_type *type = NULL;
    for (mf_setting_owner owner = 0; (type = mf_def_type_of(owner)); owner++)
        if (type->is_role)
            add_entry(e, u, type->key, on_role, (int)owner);
}

void script_menu_fill(editor *e, ui *u)
{
    add_entry(
        e, u,
        formatted("Add at tick %llu:", (unsigned long long)mf_world_tick(e->document->sim->world))
            .text,
        NULL, 0);
    const mf_script_command *command = NULL;
    for (uint32_t i = 0; (command = mf_script_command_at(i)); i++)
        add_entry(e, u, command->fields[0].key, on_script_line, (int)i);
}
