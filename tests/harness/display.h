/* A real window on an X server of the test's own, whose pixels can be read. */
#ifndef MF_TESTS_DISPLAY_H
#define MF_TESTS_DISPLAY_H

#include "harness/shell.h"

/* Group fixtures: a scratch folder, and Xvfb. */
int start_display(void **state);
int stop_display(void **state);

/* Starts moodflock, waits for its window, and moves that to the corner of the screen. */
void open_plain_window(const char *arguments);
void open_game(const char *arguments);

/* The same, but so that a world of 800 by 600 is in that corner, with a pixel for each unit. */
void open_window(const char *arguments);

/* The legend's first bird, in a plain window. */
#define LEGEND_X 14
#define LEGEND_Y 590

/* Sends commands to xdotool. $WINDOW is the window. */
#define xdo(...) assert_runs("xdotool " __VA_ARGS__)

/* Waits for the program to end with status 0; `printed` is then its summary. */
void await_exit(void);

/* The same, but it returns any status as a shell reports it. `complained` has the messages. */
int await_status(void);

void signal_window(int number);
void await_title(const char *words);

/* Ends the X server, as logging out does. No window can open after that. */
void lose_display(void);

/* Waits until the pixel has the color of that emotion. */
#define await_color(x, y, emotion) check_color(x, y, emotion, __FILE__, __LINE__)
void check_color(int x, int y, mf_emotion emotion, const char *file, int line);

#endif
