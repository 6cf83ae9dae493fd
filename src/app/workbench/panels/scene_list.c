/* The list of the bundled scenes and the games. */
#include "app/workbench/workbench.h"

#include <math.h>

#define NAME_WIDTH 104.0F
#define MAX_WIDTH 900.0F

static void add_choice(scene_list *list, const char *name, const char *line)
{
    if (list->count == MAX_CHOICES)
        return;
    choice *added = &list->choices[list->count++];
    SDL_utf8strlcpy(added->name, name, sizeof added->name);
    SDL_utf8strlcpy(added->line, line, sizeof added->line);
}

static void add_scene(const char *name, const mf_scene *scene, void *list)
{
    add_choice(list, name, mf_scene_description(scene));
}

mf_status scene_list_open(workbench *a, mf_error *error)
{
    a->scene_list.count = 0;
    MF_TRY(mf_scene_list(add_scene, &a->scene_list, error));
    for (size_t g = 0; game_descriptor_at(g); g++)
        add_choice(&a->scene_list, game_descriptor_at(g)->name, game_descriptor_at(g)->description);
    scene_list_move(a, 0);
    return MF_OK;
}

void scene_list_move(workbench *a, int rows)
{
    a->scene_list.current = SDL_clamp(a->scene_list.current + rows, 0, a->scene_list.count - 1);
}

static mf_status pick(void *context, ui_event touch, mf_error *error)
{
    workbench *a = context;
    a->scene_list.current = touch.argument;
    a->shows[SHOW_SCENES] = false;
    return dialog_leave(a, a->scene_list.choices[touch.argument].name, error);
}

mf_status scene_list_press(workbench *a, SDL_Keycode key, mf_error *error)
{
    scene_list *list = &a->scene_list;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        return pick(a, (ui_event){.argument = list->current}, error);
    scene_list_move(a, (key == SDLK_DOWN) - (key == SDLK_UP));
    a->shows[SHOW_SCENES] = key != SDLK_ESCAPE && key != SDLK_o;

    /* A letter goes to the next name that begins with it. */
    for (int step = 1; step <= list->count; step++) {
        if (list->choices[(list->current + step) % list->count].name[0] == key) {
            list->current = (list->current + step) % list->count;
            break;
        }
    }
    return MF_OK;
}

void scene_list_draw(workbench *a, float floor)
{
    scene_list *list = &a->scene_list;
    const uint32_t around = 4; /* the heading, a gap, and the chosen one's line in full */
    int rows =
        SDL_clamp((int)((floor - UI_MARGIN - UI_PADDING) / UI_ROW) - (int)around, 1, list->count);
    list->first = SDL_clamp(list->first, list->current - rows + 1, list->current);
    list->first = SDL_clamp(list->first, 0, list->count - rows);
    box panel = ui_size_for(fminf(a->window->size.x - 2 * (UI_MARGIN + UI_PADDING), MAX_WIDTH),
                            (uint32_t)rows + around);
    panel = ui_centered(panel, (point){a->window->size.x, floor + UI_MARGIN});
    ui_panel(&a->ui, panel, THEME_POPUP);
    ui_text(&a->ui, ui_row(panel, 0), FONT_CENTER, THEME_DIM,
            "Click a scene, or choose with the arrows and Enter. Esc goes back.");
    int described = list->current;
    for (int r = 0; r < rows; r++) {
        int index = list->first + r;
        box row = ui_row(panel, (uint32_t)r + 1);
        described = box_contains(row, a->ui.pointer) ? index : described;
        if (index == list->current || box_contains(row, a->ui.pointer))
            canvas_rounded_box(a->ui.canvas, (box){row.x - 4, row.y, row.width + 8, row.height}, 4,
                               faded(THEME_DIM, index == list->current ? 0.3F : 0.15F));
        ui_text(&a->ui, ui_part(row, 0, (NAME_WIDTH - 6) / row.width), FONT_LEFT, THEME_ACCENT,
                "%s", list->choices[index].name);
        ui_text(&a->ui, ui_part(row, NAME_WIDTH / row.width, 1), FONT_LEFT, THEME_TEXT, "%s",
                list->choices[index].line);
        ui_add_target(&a->ui, (ui_target){row, pick, index, false});
    }
    ui_paragraph(&a->ui, ui_row(panel, (uint32_t)rows + 2), 2, THEME_DIM,
                 list->choices[described].line);
}
