#include "harness/desk.h"

app desk;
static sitting the_sitting;

static void close_all(void)
{
    app_close(&desk);
    sitting_close(&the_sitting);
    memset(&desk, 0, sizeof desk);
    memset(&the_sitting, 0, sizeof the_sitting);
}

void open_desk_with_flag(const char *scene, const char *flag, const char *value)
{
    static const cli_command command = {.name = "desk"};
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
    assert_ok(sitting_read(&the_sitting, &args, &fault));
    assert_ok(app_open(&desk, &the_sitting, &fault));
    assert_ok(app_draw(&desk, &fault));
}

void open_desk(const char *scene, const char *mebibytes)
{
    open_desk_with_flag(scene, "history", mebibytes);
}

void open_desk_on_text(const char *json)
{
    write_text("desk.json", json);
    open_desk("desk.json", "8");
}

int close_desk(void **state)
{
    close_all();
    return leave_scratch_folder(state);
}

static void send_key(SDL_Keycode key, Uint16 modifiers)
{
    SDL_Keysym symbol = {.sym = key, .mod = modifiers};
    input_handle(&desk, &(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = symbol}});
    input_handle(&desk, &(SDL_Event){.key = {SDL_KEYUP, .keysym = {.sym = key}}});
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
    input_handle(&desk, &event);
}

static void send_button(Uint32 type, Uint8 button, int x, int y)
{
    input_handle(&desk, &(SDL_Event){.button = {type, .button = button, .x = x, .y = y}});
}

void drag(int from_x, int from_y, int to_x, int to_y)
{
    send_button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, from_x, from_y);
    input_handle(&desk, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = to_x, .y = to_y}});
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
    input_handle(&desk, &(SDL_Event){.drop = {SDL_DROPFILE, .file = file}});
}

void advance(uint64_t ticks)
{
    assert_ok(app_advance(&desk, ticks, &fault));
}

uint64_t desk_hash(void)
{
    return mf_world_hash(desk.play.world);
}
