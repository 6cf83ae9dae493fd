/* The files of one folder, as a list to click in. */
#ifndef MF_APP_WORKBENCH_PANELS_FILE_LIST_H
#define MF_APP_WORKBENCH_PANELS_FILE_LIST_H

#include "app/gui/widgets.h"
#include <glob.h>

typedef struct file_list {
    fixed_string folder; /* "", or a path that ends with a slash */
    bool is_read;
    glob_t found;
    ui_scroll scroll;
} file_list;

/* Makes the next frame read the folder again. */
void file_list_forget(file_list *list);

/* Lists the folder that a path is in. A click sends the handler the index of an entry. */
void file_list_draw(file_list *list, ui *u, box area, const char *path, ui_handler *handler);

/* Returns the path of an entry. That of a folder ends with a slash. */
fixed_string file_list_path(const file_list *list, int index);

#endif
