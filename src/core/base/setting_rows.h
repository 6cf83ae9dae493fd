/* Macros for writing a settings table. Before including this, define DEF as the def's struct and
 * OWNER as its mf_setting_owner. A row then reads:
 *
 * {"speed", "Its help text.", FIELD(speed), NUMBER(0, 100), DEFAULT(1), LIVE} */
#ifndef MF_BASE_SETTING_ROWS_H
#define MF_BASE_SETTING_ROWS_H

#include "base/settings.h"
#include "moodflock/group.h"
#include "moodflock/obstacle.h"

#define FIELD(member) .owner = OWNER, .offset = offsetof(DEF, member)
#define NUMBERS(n, low, high) .type = MF_SETTING_NUMBER, .count = (n), RANGE(low, high)
#define NUMBER(low, high) NUMBERS(1, low, high)
#define INTEGER(low, high) .type = MF_SETTING_INTEGER, .count = 1, RANGE(low, high)
#define SWITCH .type = MF_SETTING_SWITCH, .count = 1, RANGE(0, 1)
#define LAYERS .type = MF_SETTING_LAYERS, .count = 1, RANGE(0, MF_ALL_LAYERS)
#define COLOR .type = MF_SETTING_COLOR, .count = 1, RANGE(0, 0xffffff)
#define GROUPS                                                                                     \
    .type = MF_SETTING_GROUPS, .count = MF_GROUP_LIST,                                             \
    RANGE(-1, MF_MAX_GROUPS + MF_MAX_GROUP_SETS - 1), DEFAULT(-1, -1, -1, -1)
#define SECONDS NUMBER(0, 100000)
#define SCORES(low, high) NUMBERS(MF_SCORE_COUNT, low, high), .is_scores = true
#define AMOUNTS SCORES(-100, 100)
#define RATES SCORES(-100000, 100000)
#define AGENT INTEGER(-1, INT32_MAX), DEFAULT(-1)
#define CHOICE(names)                                                                              \
    .type = MF_SETTING_CHOICE, .count = 1, .choices = (names), RANGE(0, (int)MF_COUNT_OF(names) - 2)
#define RANGE(low, high) .minimum = (low), .maximum = (high)

#define DEFAULT(...) .initial = {__VA_ARGS__}
#define OPTIONAL DEFAULT(FOUR_UNSET, OWN_UNSET)
#define OWN_UNSET FOUR_UNSET, FOUR_UNSET, FOUR_UNSET /* for the own emotions */
#define FOUR_UNSET UNSET, UNSET, UNSET, UNSET
#define UNSET ((double)MF_UNSET)
#define LIVE .live = true
#define SIDE MF_MAX_WORLD_SIDE

/* The first members of the mf_def_type of a table. */
#define DEF_TYPE(key, table) key, table, MF_COUNT_OF(table), OWNER, .size = sizeof(DEF)
#define WITH_POINTS(most)                                                                          \
    .points_offset = offsetof(DEF, points), .point_count_offset = offsetof(DEF, point_count),      \
    .max_points = (most)

_Static_assert(sizeof(DEF) <= sizeof(mf_any_def), "every def must fit in an mf_any_def");
_Static_assert(sizeof(mf_edges) == sizeof(int32_t), "choices are enums of 32 bits");

#endif
