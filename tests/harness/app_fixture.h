/* Runs the workbench inside the test's process, with no display, and feeds it SDL events. */
#ifndef MF_TESTS_APP_FIXTURE_H
#define MF_TESTS_APP_FIXTURE_H

#include "app/workbench/workbench.h"
#include "harness/shell.h"

extern workbench fixture;

/* These open a scene in place of the last one. `mebibytes` is the value of --history. */
void open_app(const char *scene, const char *mebibytes);
void open_app_with_flag(const char *scene, const char *flag, const char *value);
void open_app_on_text(const char *json);
void open_app_at_size(const char *scene, const char *size);
int close_app(void **state); /* a group fixture, after enter_scratch_folder */

void press(SDL_Keycode key);
void press_with_control(SDL_Keycode key);
void press_with_control_and_shift(SDL_Keycode key);
void type_text(const char *text);
void hold_modifiers(Uint16 modifiers); /* until the next key */

/* These take positions in the world. Unless a size was given, a world of 800 by 600 is that large
 * in the editor. */
void drag(float from_x, float from_y, float to_x, float to_y);
void erase_at(float x, float y);

/* These take positions in the window. */
void drag_in_window(point from, point to);
void right_click_in_window(point at);

/* Returns the topmost widget with a label, after scrolling to it if it is in a list. */
box widget(const char *label);
void click(const char *label);

/* Clicks a menu's title or a drop-down list, and then one of its items. */
void choose(const char *label, const char *item);

/* Clicks a property, types over its value, and presses Enter. */
void enter(const char *label, const char *text);

/* From now on, each input is also written to a file as a command of xdotool. NULL ends that. */
void copy_input_to(FILE *script);

void drop(const char *path);
void advance(uint64_t ticks);

uint64_t app_hash(void);

/* Checks the error or the news that the window shows. */
#define assert_says(words) assert_contains(fixture.last_error.message, words)

#endif
