/* A mark for each emotion, which tells them apart without color: a cross for anger, a wedge that
 * points down for distress, a ring for fear and a plus for joy. */
#ifndef MF_APP_GUI_MARKS_H
#define MF_APP_GUI_MARKS_H

#include "app/gui/canvas.h"
#include "moodflock/emotion.h"

static inline void mark_draw(canvas *c, point at, mf_emotion emotion, SDL_Color color)
{
    static const point strokes[MF_EMOTION_COUNT][4] = {
        [MF_ANGER] = {{-3, -3}, {3, 3}, {-3, 3}, {3, -3}},
        [MF_DISTRESS] = {{-4, -2.5F}, {0, 3}, {4, -2.5F}, {0, 3}},
        [MF_JOY] = {{-4, 0}, {4, 0}, {0, -4}, {0, 4}}};
    const point *s = strokes[emotion];
    if (emotion == MF_FEAR)
        canvas_ring(c, at, 3.2F, 1.5F, color);
    for (int i = 0; i < 4 && emotion != MF_FEAR && emotion != MF_NATURE; i += 2)
        canvas_line(c, (point){at.x + s[i].x, at.y + s[i].y},
                    (point){at.x + s[i + 1].x, at.y + s[i + 1].y}, 1.6F, color);
}

#endif
