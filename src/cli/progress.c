/* Draws the progress bar on one line of the terminal. */
#include "cli/progress.h"

#include "base/system.h"

#include <stdio.h>
#include <unistd.h>

#define FILLED "##############################"
#define WIDTH ((int)sizeof FILLED - 1)
#define FIRST_DRAW_SECONDS 0.3
#define REDRAW_SECONDS 0.1

progress progress_begin(const char *label)
{
    double now = mf_seconds();
    return (progress){label, now, now + FIRST_DRAW_SECONDS, isatty(STDERR_FILENO) == 1, false};
}

void progress_show(double done, void *context)
{
    progress *bar = context;
    double now = bar->on_terminal ? mf_seconds() : 0;
    if (now < bar->next_draw)
        return;
    bar->next_draw = now + REDRAW_SECONDS;
    bar->drawn = true;
    (void)fprintf(stderr, "\r%s [%-*.*s] %3.0f%%  %.0f s\x1b[K", bar->label, WIDTH,
                  (int)(done * WIDTH), FILLED, 100 * done, now - bar->started);
}

void progress_end(progress *bar)
{
    if (bar->drawn)
        (void)fputs("\r\x1b[K", stderr);
    bar->drawn = false;
}
