/* Lists the bundled scenes and the games by topic, each with its picture from the gallery. */
#include "app/workbench/panels/scene_list.h"

#include "app/games/runner.h"
#include "moodflock/scene.h"
#include "support/bundle.h"

#include <jansson.h>

#define THUMBNAIL_PIXELS 200

static fixed_string bundled(const char *inside)
{
    mf_text found = {0};
    fixed_string path =
        formatted("%s", mf_bundle_path(inside, &found, NULL) == MF_OK ? found.bytes : "");
    mf_text_free(&found);
    return path;
}

/* A scene that the gallery lacks has no thumbnail, and one that has no topic comes last. */
static void add_entry(scene_list *list, const char *name, const char *description)
{
    if (list->count == MAX_SCENE_ENTRIES)
        return;
    scene_entry *added = &list->entries[list->count];
    *added = (scene_entry){.topic = "Others", .rank = SIZE_MAX / 2 + (size_t)list->count++};
    SDL_utf8strlcpy(added->name, name, sizeof added->name);
    SDL_utf8strlcpy(added->description, description, sizeof added->description);
    (void)image_load(&added->thumbnail, bundled(formatted("docs/gallery/%s.png", name).text).text,
                     THUMBNAIL_PIXELS, NULL);
}

static void add_scene(const char *name, const mf_scene *scene, void *list)
{
    add_entry(list, name, mf_scene_description(scene));
}

static void find_topic(scene_entry *entry, json_t *topics)
{
    const char *topic = NULL;
    json_t *names = NULL;
    size_t rank = 0;
    json_object_foreach (topics, topic, names) {
        for (size_t i = 0; i < json_array_size(names); i++, rank++) {
            const char *name = json_string_value(json_array_get(names, i));
            if (name && strcmp(name, entry->name) == 0) {
                SDL_utf8strlcpy(entry->topic, topic, sizeof entry->topic);
                entry->rank = rank;
            }
        }
    }
}

static int by_rank(const void *first, const void *second)
{
    size_t a = ((const scene_entry *)first)->rank;
    size_t b = ((const scene_entry *)second)->rank;
    return (a > b) - (a < b);
}

void scene_list_free(scene_list *list)
{
    while (list->count > 0)
        image_free(&list->entries[--list->count].thumbnail);
}

mf_status scene_list_fill(scene_list *list, mf_error *error)
{
    scene_list_free(list);
    MF_TRY(mf_scene_list(add_scene, list, error));
    for (size_t g = 0; game_descriptors[g]; g++)
        add_entry(list, game_descriptors[g]->name, game_descriptors[g]->description);
    json_t *topics = json_load_file(bundled("data/topics.json").text, 0, NULL);
    for (int i = 0; i < list->count; i++)
        find_topic(&list->entries[i], topics);
    json_decref(topics);
    qsort(list->entries, (size_t)list->count, sizeof *list->entries, by_rank);
    list->current = SDL_min(list->current, list->count - 1);
    return MF_OK;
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
    list->has_moved = true;
    list->current += (key == SDLK_DOWN || key == SDLK_RIGHT) - (key == SDLK_UP || key == SDLK_LEFT);
    list->current = SDL_clamp(list->current, 0, list->count - 1);

    /* A letter jumps to the next name that begins with it. */
    for (int step = 1; step <= list->count; step++) {
        if (list->entries[(list->current + step) % list->count].name[0] == key) {
            list->current = (list->current + step) % list->count;
            break;
        }
    }
    return key != SDLK_ESCAPE && key != SDLK_o && !list->is_picked;
}

static void draw_entry(scene_list *list, ui *u, box cell, int index)
{
    scene_entry *e = &list->entries[index];
    if (index == list->current && list->has_moved)
        ui_reveal(u, cell);
    if (index == list->current && list->has_focus && !u->hint[0])
        SDL_utf8strlcpy(u->hint, e->description, sizeof u->hint);
    ui_selectable(u, e->name, index == list->current, ui_action(cell, on_pick, index));
    ui_explain(u, cell, e->description);
    ui_text(u, ui_cut_bottom(&cell, UI_ROW), FONT_CENTER, THEME_TEXT, e->name);
    image_draw(&e->thumbnail, u->canvas,
               (box){cell.x + 3, cell.y + 3, cell.width - 6, cell.height - 3}, u->clip, 1);
}

void scene_list_draw(scene_list *list, ui *u, box area)
{
    u->context = list;
    box rest = ui_begin_list(u, area, &list->scroll);
    float width = floorf(rest.width / 2);
    box row = {0};
    for (int i = 0; i < list->count; i++) {
        const scene_entry *e = &list->entries[i];
        bool is_first = i == 0 || strcmp(e->topic, e[-1].topic) != 0;
        if (is_first)
            ui_text(u, ui_cut_top(&rest, UI_ROW + 4), FONT_LEFT, THEME_GOAL, e->topic);
        if (is_first || row.width < width)
            row = ui_cut_top(&rest, floorf(0.75F * (width - 6)) + 3 + UI_ROW);
        draw_entry(list, u, ui_cut_left(&row, width), i);
    }
    ui_end_list(u, rest);
    list->has_moved = false;
}
