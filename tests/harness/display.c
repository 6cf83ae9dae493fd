/* Starts Xvfb and the window, drives them with xdotool, and reads pixels from the screen. */
#include "harness/display.h"

#include "harness/colors.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* How long anything may take on a busy machine. A pass never waits this long. */
#define PATIENCE_POLLS 1200
#define MENU_BAR 22
#define POLL_MICROSECONDS 50000

static pid_t server, program;

static pid_t start(const char *command)
{
    pid_t child = fork();
    if (child == 0) {
        /* Tests that run in the background or under nohup inherit these as ignored. */
        (void)signal(SIGINT, SIG_DFL);
        (void)signal(SIGHUP, SIG_DFL);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    return child;
}

static void end(pid_t *child, int signal)
{
    if (*child > 0 && kill(*child, signal) == 0)
        waitpid(*child, NULL, 0);
    *child = 0;
}

int start_display(void **state)
{
    if (enter_scratch_folder(state) != 0)
        return 1;
    server = start("exec Xvfb -displayfd 1 -screen 0 1280x960x24 -fbdir . -nolisten tcp -noreset "
                   ">display 2>server.log");
    for (int poll = 0; poll < PATIENCE_POLLS && shell("test -s display") != 0; poll++)
        usleep(POLL_MICROSECONDS);
    assert_runs("printf %%s \"$PWD/data\""); /* in place of the user's data folder */
    if (setenv("XDG_DATA_HOME", printed, 1) != 0)
        return 1;
    assert_runs("printf :%%d $(cat display)");
    return setenv("DISPLAY", printed, 1) || setenv("SDL_VIDEODRIVER", "x11", 1);
}

int stop_display(void **state)
{
    end(&program, SIGKILL);
    end(&server, SIGTERM);
    return leave_scratch_folder(state);
}

/* SDL may replace its first window, so this waits for one that has a frame in it: a known pixel, in
 * a window that is 800 wide and in the middle of the screen. */
static void open_showing(const char *arguments, int height, int x, int y, mf_emotion color)
{
    end(&program, SIGKILL);
    char command[256];
    (void)snprintf(command, sizeof command, "exec moodflock %s >summary 2>messages", arguments);
    program = start(command);

    await_color(240 + x, (960 - height) / 2 + y, color);
    assert_runs("xdotool search --onlyvisible --name Moodflock | tr -d '\\n'");
    setenv("WINDOW", printed, 1);
    xdo("getwindowgeometry $WINDOW windowmove --sync -- $WINDOW 0 %d mousemove 5 300",
        height > 600 ? -MENU_BAR : 0);
    assert_contains(printed, height > 600 ? "800x642" : "800x600");
}

void open_window(const char *arguments)
{
    char sized[200];
    (void)snprintf(sized, sizeof sized, "%s --size 800x642", arguments);
    open_showing(sized, 642, LEGEND_X, LEGEND_Y + 42, MF_NATURE);
}

void open_plain_window(const char *arguments)
{
    open_showing(arguments, 600, LEGEND_X, LEGEND_Y, MF_NATURE);
}

void open_game(const char *arguments)
{
    open_showing(arguments, 600, 18, 17, MF_ANGER); /* the first life */
}

int await_status(void)
{
    int status = -1;
    for (int poll = 0; poll < PATIENCE_POLLS && waitpid(program, &status, WNOHANG) == 0; poll++)
        usleep(POLL_MICROSECONDS);
    if (status != -1)
        program = 0;
    assert_runs("cat summary && cat messages >&2");
    assert_int_not_equal(status, -1);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void await_exit(void)
{
    assert_int_equal(await_status(), 0);
}

void signal_window(int number)
{
    assert_true(program > 0 && kill(program, number) == 0);
}

void await_title(const char *words)
{
    for (int poll = 0; poll < PATIENCE_POLLS; poll++) {
        if (shell("xdotool getwindowname $WINDOW") != 0 || strstr(printed, words))
            break;
        usleep(POLL_MICROSECONDS);
    }
    assert_contains(printed, words);
}

void lose_display(void)
{
    end(&server, SIGTERM);
}

/* Xvfb keeps its screen in an XWD file: a header of big-endian words, a palette, then pixels. */
static mf_emotion color_at(int x, int y)
{
    enum { HEADER_SIZE = 0, BYTES_PER_LINE = 12, COLORS = 19, COLOR_SIZE = 12 };
    FILE *file = fopen("Xvfb_screen0", "rb");
    assert_non_null(file);
    uint8_t bytes[COLORS + 1][4];
    long words[COLORS + 1];
    assert_int_equal(fread(bytes, sizeof bytes, 1, file), 1);
    for (int w = 0; w <= COLORS; w++)
        words[w] = (long)bytes[w][1] << 16 | bytes[w][2] << 8 | bytes[w][3];
    long at = words[HEADER_SIZE] + words[COLORS] * COLOR_SIZE + y * words[BYTES_PER_LINE] + 4L * x;
    uint8_t pixel[4] = {0};
    assert_true(fseek(file, at, SEEK_SET) == 0 && fread(pixel, sizeof pixel, 1, file) == 1);
    (void)fclose(file);
    return emotion_of_color(pixel[2], pixel[1], pixel[0]);
}

void check_color(int x, int y, mf_emotion emotion, const char *file, int line)
{
    for (int poll = 0; poll < PATIENCE_POLLS; poll++) {
        if (color_at(x, y) == emotion)
            return;
        usleep(POLL_MICROSECONDS);
    }
    shell("cat messages");
    print_error("the pixel at %d, %d shows %s, not %s\n%s", x, y, mf_emotion_name(color_at(x, y)),
                mf_emotion_name(emotion), printed);
    _fail(file, line);
}
