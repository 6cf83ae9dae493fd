/* Builds the SDL events that a user would cause, and hands them to the workbench. */
#include "harness/app_fixture.h"

workbench fixture;
static frontend the_frontend;

static void close_all(void)
{
    workbench_close(&fixture);
    frontend_close(&the_frontend);
    memset(&fixture, 0, sizeof fixture);
    memset(&the_frontend, 0, sizeof the_frontend);
}

void open_app_with_flag(const char *scene, const char *flag, const char *value)
{
    static const cli_command command = {.name = "fixture"};
    static char name[MAX_TYPED];
    static char text[MAX_TYPED];
    static char none[] = "";
    static char ticks[] = "1000000";
    static cli_setting given[] = {{"offscreen", none}, {"ticks", ticks}, {NULL, text}};
    static const cli args = {&command, given, MF_COUNT_OF(given), name};
    close_all();
    SDL_strlcpy(name, scene, sizeof name);
    SDL_strlcpy(text, value, sizeof text);
    given[MF_COUNT_OF(given) - 1].name = flag;
    assert_ok(frontend_read(&the_frontend, &args, &fault));
    assert_ok(workbench_open(&fixture, &the_frontend, &fault));
    assert_ok(workbench_draw(&fixture, &fault));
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
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    workbench_handle_event(&fixture, &event);
}

static void send_button(Uint32 type, Uint8 button, int x, int y)
{
    workbench_handle_event(&fixture,
                           &(SDL_Event){.button = {type, .button = button, .x = x, .y = y}});
}

void drag(int from_x, int from_y, int to_x, int to_y)
{
    send_button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, from_x, from_y);
    workbench_handle_event(&fixture,
                           &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = to_x, .y = to_y}});
    send_button(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, to_x, to_y);
}

void erase_at(int x, int y)
{
    send_button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, x, y);
    send_button(SDL_MOUSEBUTTONUP, SDL_BUTTON_RIGHT, x, y);
}

void drop(const char *path)
{
    char file[MAX_TYPED];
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
