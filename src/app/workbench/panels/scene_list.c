/* Lists the bundled scenes and the games, and lets the keys or the mouse choose one. */
#include "app/workbench/panels/scene_list.h"

#include "app/games/runner.h"
#include "moodflock/scene.h"

#define NAME_WIDTH 104.0F
#define MAX_WIDTH 900.0F
#define OTHER_ROWS 4 /* the heading, a gap, and two rows for a full description */

static void add_entry(scene_list *list, const char *name, const char *description)
{
    if (list->count == MAX_SCENE_ENTRIES)
        return;
    scene_entry *added = &list->entries[list->count++];
    SDL_utf8strlcpy(added->name, name, sizeof added->name);
    SDL_utf8strlcpy(added->description, description, sizeof added->description);
}

static void add_scene(const char *name, const mf_scene *scene, void *list)
{
    add_entry(list, name, mf_scene_description(scene));
}

mf_status scene_list_fill(scene_list *list, mf_error *error)
{
    list->count = 0;
    MF_TRY(mf_scene_list(add_scene, list, error));
    for (size_t g = 0; game_descriptors[g]; g++)
        add_entry(list, game_descriptors[g]->name, game_descriptors[g]->description);
    scene_list_move(list, 0);
    return MF_OK;
}

void scene_list_move(scene_list *list, int rows)
{
    list->current = SDL_clamp(list->current + rows, 0, list->count - 1);
}

static mf_status on_pick(ui_event e)
{
    scene_list *list = e.context;
    list->current = e.argument;
    list->is_picked = true;
    return MF_OK;
}

bool scene_list_press(scene_list *list, SDL_Keycode key)
{
    list->is_picked = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    scene_list_move(list, (key == SDLK_DOWN) - (key == SDLK_UP));

    /* A letter jumps to the next name that begins with it. */
    for (int step = 1; step <= list->count; step++) {
        if (list->entries[(list->current + step) % list->count].name[0] == key) {
            list->current = (list->current + step) % list->count;
            break;
        }
    }
    return key != SDLK_ESCAPE && key != SDLK_o;
}

void scene_list_draw(scene_list *list, ui *u, float bottom)
{
    int fitting = (int)((bottom - UI_MARGIN - UI_PADDING) / UI_ROW) - OTHER_ROWS;
    int rows = SDL_clamp(fitting, 1, list->count);
    list->first_row = SDL_clamp(list->first_row, list->current - rows + 1, list->current);
    list->first_row = SDL_clamp(list->first_row, 0, list->count - rows);
    float width = fminf(u->canvas->size.x - 2 * (UI_MARGIN + UI_PADDING), MAX_WIDTH);
    box panel = ui_panel_box(width, (uint32_t)rows + OTHER_ROWS);
    panel = ui_centered(panel, (point){u->canvas->size.x, bottom + UI_MARGIN});
    ui_panel(u, panel, THEME_POPUP, list);
    ui_text(u, ui_row(panel, 0), FONT_CENTER, THEME_DIM,
            "Click a scene, or choose with the arrows and Enter. Esc goes back.");
    const scene_entry *described = &list->entries[list->current];
    for (int i = list->first_row; i < list->first_row + rows; i++) {
        const scene_entry *e = &list->entries[i];
        box row = ui_row(panel, (uint32_t)(i - list->first_row) + 1);
        described = box_contains(row, u->pointer) ? e : described;
        if (i == list->current || box_contains(row, u->pointer))
            canvas_rounded_box(u->canvas, (box){row.x - 4, row.y, row.width + 8, row.height}, 4,
                               faded(THEME_DIM, i == list->current ? 0.3F : 0.15F));
        ui_text(u, ui_part(row, 0, (NAME_WIDTH - 6) / row.width), FONT_LEFT, THEME_ACCENT, e->name);
        ui_text(u, ui_part(row, NAME_WIDTH / row.width, 1), FONT_LEFT, THEME_TEXT, e->description);
        ui_add_target(u, ui_action(row, on_pick, i));
    }
    ui_paragraph(u, ui_row(panel, (uint32_t)rows + 2), 2, THEME_DIM, described->description);
}
