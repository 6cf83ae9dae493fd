/* Telling the paper's colors apart, as an eye would. */
#ifndef MF_TESTS_COLORS_H
#define MF_TESTS_COLORS_H

#include "moodflock/emotion.h"

/* The emotion whose color a pixel has, or MF_UNDETERMINED. */
static inline mf_emotion emotion_of_color(int red, int green, int blue)
{
    if (red > 230 && green > 230 && blue > 230)
        return MF_NATURE;
    if (red > 200 && green < 80 && blue < 80)
        return MF_ANGER;
    if (red > 150 && red < 200 && green > 90 && green < 130 && blue < 70)
        return MF_DISTRESS;
    if (green > 180 && red < 90 && blue < 110)
        return MF_FEAR;
    return blue > 220 && red < 90 && green < 150 ? MF_JOY : MF_UNDETERMINED;
}

#endif
