/* Running programs and handling files, in a folder of the test's own. */
#ifndef MF_TESTS_SHELL_H
#define MF_TESTS_SHELL_H

#include "harness/check.h"

/* Group fixtures: enter a new folder with the built programs on the PATH, and remove it. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

/* What the last command printed. Valid until the next. */
extern const char *printed, *complained;

/* Runs a command with /bin/sh and returns its exit status. */
int shell(const char *format, ...) MF_PRINTF(1, 2);

#define assert_runs(...) check_exit(shell(__VA_ARGS__), 0, "", __FILE__, __LINE__)
#define assert_exits(status, words, ...)                                                           \
    check_exit(shell(__VA_ARGS__), status, words, __FILE__, __LINE__)

void check_exit(int status, int wanted, const char *words, const char *file, int line);

void write_text(const char *path, const char *text);

/* To be freed. */
char *read_text(const char *path);

/* A copy of `text`, to be freed, with the first `old` replaced. */
char *replaced(const char *text, const char *old, const char *new);

size_t count_of(const char *text, const char *words);

/* Builds a locale with decimal commas and sets it, for this process and those it starts. */
void use_decimal_commas(void);
void use_decimal_points(void);

#endif
