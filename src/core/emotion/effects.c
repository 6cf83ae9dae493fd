#include "emotion/effects.h"

/* The speeds are the paper's: 2 by nature, 2 + 5 in anger, 1 in distress and 5 in joy. The rest
 * is what it takes for a flock to look like the paper's figures. */
/* clang-format off */
const mf_effect mf_effects[MF_EMOTION_COUNT] = {
    /*               speed  separation  alignment  cohesion  space  flees */
    [MF_NATURE]   = {1,     1,          1,         1,        1,     false},
    [MF_ANGER]    = {3.5F,  3,          0,         0,        2,     false},
    [MF_DISTRESS] = {0.5F,  0.5F,       1,         2,        1,     false},
    [MF_FEAR]     = {1,     1,          0,         0,        1,     true},
    [MF_JOY]      = {2.5F,  1,          1,         1,        1,     false},
};
/* clang-format on */
