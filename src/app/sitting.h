/* The flags that a scene and a game share: where it is shown, for how long, and the last picture.
 */
#ifndef MF_APP_SITTING_H
#define MF_APP_SITTING_H

#include "app/screen.h"
#include "common/cli.h"

#include <stdio.h>

typedef struct sitting {
    bool is_offscreen;
    uint64_t last_tick;
    const char *screenshot, *record, *font; /* or NULL */
} sitting;

/* Exits on bad usage, and fails if the picture could not be written. */
mf_status sitting_read(sitting *s, const cli *args, mf_error *error);

/* Writes the frame that has been drawn, and the recording, if they were asked for. */
mf_status sitting_save(const sitting *s, screen *from, const mf_world *world, const cli *args,
                       mf_error *error);

/* Standard output, unless a file goes there. */
FILE *sitting_summary_file(const sitting *s);

#endif
