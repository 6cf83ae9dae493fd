/* The small shapes that stand for agents and their emotions. */
#ifndef MF_APP_GUI_SPRITES_H
#define MF_APP_GUI_SPRITES_H

#include "app/gui/canvas.h"
#include "base/compiler.h"
#include "moodflock/emotion.h"

/* A bird with a smaller body than this, in points, is a plain triangle. */
#define BIRD_DETAILED 2.0F

/* Returns the point that is `ahead` of `at` along `facing`, and `aside` to the right of that. */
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

/* Draws the mark that tells an emotion without color: a cross for anger, a wedge that points down
 * for distress, a ring for fear and a plus for joy. An own emotion has a bar, at an angle of its
 * own. */
static inline void mark_draw(canvas *c, point at, mf_emotion emotion, SDL_Color color)
{
    static const point strokes[MF_EMOTION_COUNT][4] = {
        [MF_ANGER] = {{-3, -3}, {3, 3}, {-3, 3}, {3, -3}},
        [MF_DISTRESS] = {{-4, -2.5F}, {0, 3}, {4, -2.5F}, {0, 3}},
        [MF_JOY] = {{-4, 0}, {4, 0}, {0, -4}, {0, 4}}};
    if (emotion >= MF_FIRST_OWN_EMOTION) {
        float angle = FULL_TURN * 5 / 24 * (float)(emotion - MF_FIRST_OWN_EMOTION);
        point along = {cosf(angle), sinf(angle)};
        canvas_line(c, point_mul_add(at, along, -4), point_mul_add(at, along, 4), 2, color);
        return;
    }
    const point *s = strokes[emotion];
    if (emotion == MF_FEAR)
        canvas_ring(c, at, 3.2F, 1.5F, color);
    for (int i = 0; i < 4 && emotion != MF_FEAR && emotion != MF_NATURE; i += 2)
        canvas_line(c, point_mul_add(at, s[i], 1), point_mul_add(at, s[i + 1], 1), 1.6F, color);
}

#endif
