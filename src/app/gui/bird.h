/* The shape of a bird. */
#ifndef MF_APP_GUI_BIRD_H
#define MF_APP_GUI_BIRD_H

#include "app/gui/canvas.h"
#include "base/compiler.h"

/* A bird with a smaller body than this, in points, is a plain triangle. */
#define BIRD_DETAILED 2.0F

static inline point local_point(point at, point facing, float ahead, float aside)
{
    return (point){at.x + facing.x * ahead - facing.y * aside,
                   at.y + facing.y * ahead + facing.x * aside};
}

static inline void bird_draw(canvas *c, point at, point facing, float size, SDL_Color color)
{
    const point dart[] = {local_point(at, facing, 2.2F * size, 0),
                          local_point(at, facing, -1.5F * size, 1.4F * size),
                          local_point(at, facing, -0.7F * size, 0),
                          local_point(at, facing, -1.5F * size, -1.4F * size)};
    if (size >= BIRD_DETAILED)
        canvas_shape(c, at, dart, MF_COUNT_OF(dart), color);
    else
        canvas_triangle(c, (const point[]){dart[0], dart[1], dart[3]},
                        (const SDL_Color[]){color, color, color});
}

#endif
