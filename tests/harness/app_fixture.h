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
int close_app(void **state); /* a group fixture, after enter_scratch_folder */

void press(SDL_Keycode key);
void press_with_control(SDL_Keycode key);
void press_with_control_and_shift(SDL_Keycode key);
void type_text(const char *text);
void drag(int from_x, int from_y, int to_x, int to_y);
void erase_at(int x, int y);
void drop(const char *path);
void advance(uint64_t ticks);

uint64_t app_hash(void);

/* Checks the error or the news that the window shows. */
#define assert_says(words) assert_contains(fixture.last_error.message, words)

#endif
