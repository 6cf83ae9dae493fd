/* Records one replay of everything that the window runs, across restarts, scenes and rounds. A
 * recording that is nearly full ends and keeps what it has, so that the run itself can go on. */
#ifndef MF_APP_GUI_RECORDER_H
#define MF_APP_GUI_RECORDER_H

#include "moodflock/moodflock.h"

/* A recorder that is all zeros records nothing. */
typedef struct recorder {
    mf_world *world; /* the world that is being recorded, or NULL; the caller owns it */
    void *bytes;     /* the replay, once the recording has ended */
    size_t size, limit;
    bool is_full; /* the recording ended before the run did, and nobody has reported it yet */
    uint64_t last_tick;
} recorder;

/* Ends the recording unless it has room for `size` more bytes and a tick's worth of calls. */
mf_status recorder_make_room(recorder *r, size_t size, mf_error *error);

/* Copies a new world into the recorded one, so that the recording goes on with it. If `r->world` is
 * NULL afterwards, there is no recording to go on with, and the caller runs the new world. */
mf_status recorder_continue_with(recorder *r, mf_world *fresh, mf_error *error);

/* Moves the recording from the world into `bytes`. */
mf_status recorder_end(recorder *r, mf_error *error);

#endif
