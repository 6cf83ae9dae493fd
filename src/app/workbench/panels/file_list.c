/* Lists the parent folder, then the folders, then the files. */
#include "app/workbench/panels/file_list.h"

#include "support/input.h"

#define PARENT (-1)

void file_list_forget(file_list *list)
{
    if (list->is_read)
        globfree(&list->found);
    list->is_read = false;
    list->scroll.offset = 0;
}

static void read_folder(file_list *list, const char *path)
{
    fixed_string folder = formatted("%.*s", (int)(mf_base_name(path) - path), path);
    if (list->is_read && strcmp(folder.text, list->folder.text) == 0)
        return;
    file_list_forget(list);
    list->folder = folder;
    list->found = (glob_t){0};
    list->is_read = true;
    mf_text pattern = {0};
    for (const char *c = folder.text; *c; c++)
        mf_text_print(&pattern, strchr("*?[\\", *c) ? "\\%c" : "%c", *c);
    mf_text_print(&pattern, "*");
    if (pattern.bytes)
        (void)glob(pattern.bytes, GLOB_MARK, NULL, &list->found);
    mf_text_free(&pattern);
}

fixed_string file_list_path(const file_list *list, int index)
{
    if (index != PARENT)
        return formatted("%s", list->is_read && (size_t)index < list->found.gl_pathc
                                   ? list->found.gl_pathv[index]
                                   : "");
    char *parent = realpath(formatted("%s..", list->folder.text).text, NULL);
    fixed_string path = formatted("%s/", parent && parent[1] ? parent : "");
    free(parent);
    return path;
}

static void draw_entry(ui *u, box row, const char *name, ui_handler *handler, int index)
{
    ui_selectable(u, name, false, ui_action(row, handler, index));
    ui_text(u, ui_inset(row, 4, 0), FONT_LEFT, strchr(name, '/') ? THEME_GOAL : THEME_TEXT, name);
}

void file_list_draw(file_list *list, ui *u, box area, const char *path, ui_handler *handler)
{
    read_folder(list, path);
    char *absolute = realpath(formatted("%s.", list->folder.text).text, NULL);
    ui_text(u, ui_cut_top(&area, UI_ROW), FONT_LEFT, THEME_DIM,
            absolute ? absolute : "There is no such folder.");
    free(absolute);
    canvas_fill(u->canvas, area, THEME_DOCK);
    box rest = ui_begin_list(u, area, &list->scroll);
    draw_entry(u, ui_cut_top(&rest, UI_ROW), "../", handler, PARENT);
    for (int wants_folders = 1; wants_folders >= 0; wants_folders--) {
        for (size_t i = 0; i < list->found.gl_pathc; i++) {
            const char *entry = list->found.gl_pathv[i];
            bool is_folder = !*mf_base_name(entry);
            if (is_folder == wants_folders)
                draw_entry(u, ui_cut_top(&rest, UI_ROW),
                           entry + SDL_min(strlen(list->folder.text), strlen(entry)), handler,
                           (int)i);
        }
    }
    ui_end_list(u, rest);
}
