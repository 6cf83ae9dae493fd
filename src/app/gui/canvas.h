/* Smooth-edged shapes, gathered into batches of triangles. Coordinates are points. */
#ifndef MF_APP_GUI_CANVAS_H
#define MF_APP_GUI_CANVAS_H

#include "app/gui/geometry.h"

#include <SDL.h>

#define CANVAS_VERTICES 8192

typedef struct canvas {
    SDL_Renderer *renderer;
    point size;              /* of the window, as of the last window_measure */
    float density;           /* pixels in a point */
    double renderer_seconds; /* that SDL has spent on the batches and images so far */
    int vertex_count, index_count;
    SDL_Vertex vertices[CANVAS_VERTICES];
    int indices[6 * CANVAS_VERTICES];
} canvas;

/* Sends what has been gathered. Call it before drawing by other means. */
void canvas_flush(canvas *c);

void canvas_clear(canvas *c, SDL_Color color);

/* Draws only inside a box from now on, or anywhere for NULL. */
void canvas_clip(canvas *c, const box *clip);

/* Lays an image over the window from its corner, one pixel to a point. */
void canvas_image(canvas *c, SDL_Surface *image);

/* These two have hard edges, and blend between their colors. */
void canvas_triangle(canvas *c, const point corners[3], const SDL_Color colors[3]);
void canvas_gradient(canvas *c, box area, SDL_Color top, SDL_Color bottom);

/* An outline that runs clockwise on screen, all of it in sight of `center`. */
void canvas_shape(canvas *c, point center, const point *outline, int count, SDL_Color color);

void canvas_fill(canvas *c, box area, SDL_Color color);
void canvas_line(canvas *c, point from, point to, float width, SDL_Color color);
void canvas_rounded_box(canvas *c, box area, float radius, SDL_Color color);
void canvas_disc(canvas *c, point center, float radius, SDL_Color color);
void canvas_ring(canvas *c, point center, float radius, float width, SDL_Color color);

/* The part of a circle between two radii and two angles, blending from inner to outer. */
typedef struct arc {
    point center;
    float inner, outer;
    float first, sweep; /* radians */
} arc;

#define FULL_TURN 6.2831853F

void canvas_arc(canvas *c, arc shape, SDL_Color inner, SDL_Color outer);

/* Draws a disc whose color blends from its center to its rim. */
void canvas_glow(canvas *c, point center, float radius, SDL_Color inner, SDL_Color outer);

static inline SDL_Color faded(SDL_Color color, float opacity)
{
    color.a = (Uint8)((float)color.a * opacity);
    return color;
}

#endif
