/* A progress bar on standard error. It shows only on a terminal, and only once work runs long. */
#ifndef MF_CLI_PROGRESS_H
#define MF_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    const char *label;
    double started, next_draw;
    bool on_terminal, drawn;
} progress;

progress progress_begin(const char *label);

/* An mf_progress_fn whose context is a progress. */
void progress_show(double done, void *context);

/* Erases the bar. */
void progress_end(progress *bar);

#endif
