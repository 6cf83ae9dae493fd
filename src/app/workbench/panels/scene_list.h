/* The panel from which the user opens a bundled scene or a game. */
#ifndef MF_APP_WORKBENCH_PANELS_SCENE_LIST_H
#define MF_APP_WORKBENCH_PANELS_SCENE_LIST_H

#include "app/gui/image.h"
#include "app/gui/widgets.h"

#define MAX_SCENE_ENTRIES 128

typedef struct scene_entry {
    char name[MF_MAX_NAME + 1], description[FONT_MAX_LINE], topic[64];
    size_t rank; /* its place in the list of topics */
    image thumbnail;
} scene_entry;

typedef struct scene_list {
    int count, current;
    scene_entry entries[MAX_SCENE_ENTRIES];
    ui_scroll scroll;
    bool has_focus; /* it takes the arrows, Enter and the letters */
    bool has_moved; /* the next frame scrolls to the current entry */
    bool is_picked; /* the user has chosen the current entry, and the owner has yet to open it */
} scene_list;

mf_status scene_list_fill(scene_list *list, mf_error *error);
void scene_list_free(scene_list *list);
void scene_list_draw(scene_list *list, ui *u, box area);

/* Handles a key, and returns whether the list stays open. */
bool scene_list_press(scene_list *list, SDL_Keycode key);

#endif
