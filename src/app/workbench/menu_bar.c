/* Draws the menu bar, and fills each menu from the table of commands. */
#include "app/workbench/commands.h"

#include "app/gui/menu.h"
#include "app/workbench/model/recent_scenes.h"
#include "app/workbench/panels/readouts.h"
#include "support/input.h"

#define MAX_SHOWN_PATH 56U

static mf_status on_recent(ui_event e)
{
    workbench *w = e.context;
    return workbench_leave(
        w, json_string_value(json_array_get(w->recent_scenes, (size_t)e.argument)), e.error);
}

static void add_recent_scenes(workbench *w)
{
    json_decref(w->recent_scenes);
    w->recent_scenes = recent_scenes_read(w->data_folder);
    for (size_t i = 0; i < json_array_size(w->recent_scenes); i++) {
        const char *path = json_string_value(json_array_get(w->recent_scenes, i));
        while (strlen(path) > MAX_SHOWN_PATH && strchr(path, '/'))
            path = strchr(path, '/') + 1;
        if (i == 0)
            menu_add(&w->ui, "Recent scenes:", "", false, (ui_target){0});
        menu_add(&w->ui, path, "", false, (ui_target){.handler = on_recent, (int)i, .context = w});
    }
}

static void open_menu(workbench *w, size_t heading, box anchor)
{
    const char *title = command_at(heading)->label;
    menu_begin(&w->ui, anchor);
    for (const command *row = NULL; (row = command_at(++heading)) && row->name;)
        menu_add(&w->ui, row->label, command_key_label(row).text, command_is_on(w, row),
                 (ui_target){.command = row->name});
    if (strcmp(title, "File") == 0)
        add_recent_scenes(w);
    else if (strcmp(title, "Add") == 0)
        add_menu_fill(&w->editor, &w->ui);
    else if (strcmp(title, "Script") == 0)
        script_menu_fill(&w->editor, &w->ui);
}

static mf_status on_title(ui_event e)
{
    open_menu(e.context, (size_t)e.argument, e.area);
    return MF_OK;
}

void menu_bar_draw(workbench *w, box area)
{
    ui *u = &w->ui;
    ui_panel(u, area, THEME_BAR, w);
    bool has_menu = u->menu.count > 0 && u->menu.anchor.y == area.y;
    const command *row = NULL;
    for (size_t i = 0; (row = command_at(i)); i++) {
        if (row->name)
            continue;
        box title = ui_cut_left(&area, ceilf(font_width(u->font, row->label)) + 2 * UI_PADDING);
        if (has_menu && u->menu.anchor.x != title.x && box_contains(title, u->pointer))
            open_menu(w, i, title);
        ui_selectable(u, row->label, has_menu && u->menu.anchor.x == title.x,
                      ui_action(title, on_title, (int)i));
        ui_text(u, title, FONT_CENTER, THEME_TEXT, row->label);
    }
    status_draw_summary(&w->view, ui_inset(area, UI_PADDING, 0));
}
