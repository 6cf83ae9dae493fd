/* Builds the SDL events that a user would cause, and hands them to the workbench. */
#include "harness/app_fixture.h"

#include <limits.h>

workbench fixture;
static frontend the_frontend;
static FILE *copy;

#define COPY(...) ((void)(copy && fprintf(copy, __VA_ARGS__)))

void copy_input_to(FILE *script)
{
    copy = script;
}

static void close_all(void)
{
    workbench_close(&fixture);
    frontend_close(&the_frontend);
    memset(&fixture, 0, sizeof fixture);
    memset(&the_frontend, 0, sizeof the_frontend);
}

static void open_with(const char *scene, const char *window_size, const char *flag,
                      const char *value)
{
    static const cli_command command = {.name = "fixture"};
    static char name[PATH_MAX];
    static char text[PATH_MAX];
    static char size[16];
    static char none[] = "";
    static char ticks[] = "1000000";
    static cli_setting given[] = {
        {"offscreen", none}, {"ticks", ticks}, {"size", size}, {NULL, text}};
    static const cli args = {&command, given, MF_COUNT_OF(given), name};
    close_all();
    SDL_strlcpy(name, scene, sizeof name);
    SDL_strlcpy(size, window_size, sizeof size);
    SDL_strlcpy(text, value, sizeof text);
    given[MF_COUNT_OF(given) - 1].name = flag;
    assert_ok(frontend_read(&the_frontend, &args, &fault));
    assert_ok(workbench_open(&fixture, &the_frontend, &fault));
    assert_ok(workbench_draw(&fixture, &fault));
}

void open_app_with_flag(const char *scene, const char *flag, const char *value)
{
    open_with(scene, "1032x900", flag, value);
}

void open_app_at_size(const char *scene, const char *size)
{
    open_with(scene, size, "history", "64");
}

void open_app(const char *scene, const char *mebibytes)
{
    open_app_with_flag(scene, "history", mebibytes);
}

void open_app_on_text(const char *json)
{
    write_text("scene.json", json);
    open_app("scene.json", "8");
}

int close_app(void **state)
{
    close_all();
    return leave_scratch_folder(state);
}

static void send_key(SDL_Keycode key, Uint16 modifiers)
{
    COPY("key %s%s%s\n", modifiers & KMOD_CTRL ? "ctrl+" : "",
         modifiers & KMOD_SHIFT ? "shift+" : "",
         key > ' ' && key <= '~' ? formatted("0x%x", (unsigned)key).text : SDL_GetKeyName(key));
    SDL_Keysym symbol = {.sym = key, .mod = modifiers};
    workbench_handle_event(
        &fixture, &(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = symbol}});
    workbench_handle_event(&fixture, &(SDL_Event){.key = {SDL_KEYUP, .keysym = {.sym = key}}});
}

void press(SDL_Keycode key)
{
    send_key(key, KMOD_NONE);
}

void press_with_control(SDL_Keycode key)
{
    send_key(key, KMOD_LCTRL);
}

void press_with_control_and_shift(SDL_Keycode key)
{
    send_key(key, KMOD_LCTRL | KMOD_LSHIFT);
}

void type_text(const char *text)
{
    COPY("type --args 1 '%s'\n", text);
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    workbench_handle_event(&fixture, &event);
}

void hold_modifiers(Uint16 modifiers)
{
    workbench_handle_event(&fixture,
                           &(SDL_Event){.key = {SDL_KEYUP, .keysym = {.mod = modifiers}}});
}

static SDL_Point move_to(point at)
{
    float scale = the_frontend.window.scale;
    SDL_Point p = {(int)lroundf(at.x * scale), (int)lroundf(at.y * scale)};
    COPY("mousemove %d %d\n", p.x, p.y);
    workbench_handle_event(&fixture, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = p.x, .y = p.y}});
    return p;
}

static void send_button(Uint32 type, Uint8 button, point at)
{
    SDL_Point p = move_to(at);
    COPY("%s %d\n", type == SDL_MOUSEBUTTONDOWN ? "mousedown" : "mouseup", button);
    workbench_handle_event(&fixture,
                           &(SDL_Event){.button = {type, .button = button, .x = p.x, .y = p.y}});
}

void drag_in_window(point from, point to)
{
    send_button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, from);
    send_button(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, to);
}

void right_click_in_window(point at)
{
    send_button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, at);
    send_button(SDL_MOUSEBUTTONUP, SDL_BUTTON_RIGHT, at);
}

static point in_window(float x, float y)
{
    workbench_lay_out(&fixture);
    return camera_to_window(fixture.view.camera, (point){x, y});
}

void drag(float from_x, float from_y, float to_x, float to_y)
{
    drag_in_window(in_window(from_x, from_y), in_window(to_x, to_y));
}

void erase_at(float x, float y)
{
    right_click_in_window(in_window(x, y));
}

static const ui_target *find_label(const char *label)
{
    do
        assert_ok(workbench_draw(&fixture, &fault));
    while (fixture.ui.wants_frame);
    for (int t = fixture.ui.count; t-- > 0;)
        if (strcmp(fixture.ui.targets[t].label, label) == 0 &&
            fixture.ui.targets[t].area.height >= 11)
            return &fixture.ui.targets[t];
    return NULL;
}

static void turn_wheel(int notches)
{
    for (int i = 0; i < abs(notches); i++)
        COPY("click --delay 1 %d\n", notches > 0 ? 4 : 5);
    workbench_handle_event(&fixture, &(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = notches}});
}

static const ui_target *scroll_to(const char *label, ui_target bar)
{
    move_to(box_center(bar.area));
    turn_wheel((int)ceilf(bar.scroll->offset / (3 * UI_ROW)));
    const ui_target *found = NULL;
    while (!(found = find_label(label)) &&
           bar.scroll->offset < bar.scroll->content - bar.scroll->room)
        turn_wheel(-1);
    return found;
}

box widget(const char *label)
{
    const ui_target *found = find_label(label);
    ui_target bars[8];
    size_t count = 0;
    for (int t = fixture.ui.count; t-- > 0;)
        if (strcmp(fixture.ui.targets[t].label, "scrollbar") == 0)
            bars[count++] = fixture.ui.targets[t];
    for (size_t i = 0; i < count && !found; i++)
        found = scroll_to(label, bars[i]);
    if (!found)
        fail_msg("no widget is labeled \"%s\"; the window says: %s", label,
                 fixture.last_error.message);
    return found ? found->area : (box){0};
}

void click(const char *label)
{
    point at = box_center(widget(label));
    drag_in_window(at, at);
}

void choose(const char *label, const char *item)
{
    click(label);
    click(item);
}

void enter(const char *label, const char *text)
{
    click(label);
    type_text(text);
    press(SDLK_RETURN);
}

void drop(const char *path)
{
    char file[PATH_MAX];
    SDL_strlcpy(file, path, sizeof file);
    workbench_handle_event(&fixture, &(SDL_Event){.drop = {SDL_DROPFILE, .file = file}});
}

void advance(uint64_t ticks)
{
    assert_ok(workbench_advance(&fixture, ticks, &fault));
}

uint64_t app_hash(void)
{
    return mf_world_hash(fixture.sim.world);
}
