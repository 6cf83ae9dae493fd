#include "app/gui/interrupt.h"

#include "base/compiler.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t caught;

/* The same signal may have ended the reader of a pipe, and a message to it must not kill us. */
static void note_signal(int number)
{
    caught = number;
    (void)signal(SIGPIPE, SIG_IGN);
}

void interrupt_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};

    /* Without SA_RESTART, a write that waits on a stalled pipe can still be interrupted. */
    struct sigaction action = {.sa_handler = note_signal};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < MF_COUNT_OF(numbers); i++) {
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
}

int interrupt_signal(void)
{
    return caught;
}

void interrupt_raise(void)
{
    int number = caught;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}
