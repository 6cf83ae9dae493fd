/* Draws antialiased 2D shapes. Coordinates are in points (see geometry.h). */
#ifndef MF_APP_GUI_CANVAS_H
#define MF_APP_GUI_CANVAS_H

#include "app/gui/geometry.h"

#include <SDL.h>

#define CANVAS_VERTICES 8192

typedef struct canvas {
    SDL_Renderer *renderer;
    point size;              /* the window's size, as of the last window_measure */
    float density;           /* pixels per point */
    int generation;          /* counts the times that the renderer has lost its textures */
    double renderer_seconds; /* the time that SDL has spent drawing, for --timing */
    int vertex_count, index_count;
    SDL_Vertex vertices[CANVAS_VERTICES];
    int indices[6 * CANVAS_VERTICES];
} canvas;

/* Sends the batched triangles to SDL. Call it before drawing with SDL directly. */
void canvas_flush(canvas *c);

void canvas_clear(canvas *c, SDL_Color color);

/* Limits all later drawing to a box. NULL removes the limit. */
void canvas_clip(canvas *c, const box *clip);

/* Draws an image from the window's top left corner, with one of its pixels to each point. */
void canvas_image(canvas *c, SDL_Surface *image);

/* These two blend between their corners' colors, and are not antialiased. */
void canvas_triangle(canvas *c, const point corners[3], const SDL_Color colors[3]);
void canvas_gradient(canvas *c, box area, SDL_Color top, SDL_Color bottom);

/* Fills a polygon that runs clockwise on screen. Every corner must be visible from `center`. */
void canvas_shape(canvas *c, point center, const point *outline, int count, SDL_Color color);

void canvas_fill(canvas *c, box area, SDL_Color color);
void canvas_line(canvas *c, point from, point to, float width, SDL_Color color);
void canvas_rounded_box(canvas *c, box area, float radius, SDL_Color color);
void canvas_disc(canvas *c, point center, float radius, SDL_Color color);
void canvas_ring(canvas *c, point center, float radius, float width, SDL_Color color);

/* A sector of a ring: the part of a circle between two radii and two angles. */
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
