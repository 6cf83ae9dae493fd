/* Zooming, panning and following, which together decide the view's camera. */
#ifndef MF_APP_WORKBENCH_RENDER_CAMERA_CONTROL_H
#define MF_APP_WORKBENCH_RENDER_CAMERA_CONTROL_H

#include "app/workbench/render/view.h"

typedef struct camera_control {
    float magnification; /* at 1, the whole world just fits the viewport */
    point offset; /* from the middle of the world to the middle of the viewport, in world units */
    bool follows, is_dragged;
} camera_control;

/* Sets the view's camera for the viewport's present size and the followed agent's position. */
void camera_control_aim(camera_control *c, view *v);

/* `about` stays where it is in the window. Both it and `by` are in points. */
void camera_control_zoom(camera_control *c, view *v, float notches, point about);
void camera_control_pan(camera_control *c, view *v, point by);

#endif
