/* The scene's background picture. */
#ifndef MF_APP_WORKBENCH_RENDER_BACKDROP_H
#define MF_APP_WORKBENCH_RENDER_BACKDROP_H

#include "app/gui/image.h"
#include "app/workbench/model/document.h"
#include "app/workbench/render/view.h"

typedef struct backdrop {
    image image;
    fixed_string path;
    mf_file_stamp stamp;
    box area; /* in world units */
    float opacity;
} backdrop;

/* Follows the scene and the picture's file. A bad file is an error only once. */
mf_status backdrop_update(backdrop *b, const document *d, mf_error *error);

/* Makes a file the background. Unless the scene gives that an area, it gets the largest one of its
 * own proportions. */
mf_status backdrop_choose(document *d, const char *path, mf_error *error);

void backdrop_draw(backdrop *b, const view *v);

#endif
