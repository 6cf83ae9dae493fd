/* Places: sources where agents come in, exits where they leave, and lines that count them.
 *
 * The three have the same calls. Each kind is numbered from 0 as it is added, and lasts as long as
 * its world; close one that is no longer wanted. `id` may be NULL in mf_x_add. The name and the
 * points that mf_x_get gives are valid until a place is added. A NULL name in mf_x_set keeps the
 * name. docs/people.md has examples. */
#ifndef MOODFLOCK_PLACE_H
#define MOODFLOCK_PLACE_H

#include "moodflock/group.h"

MF_BEGIN_C

#define MF_MAX_SOURCES 256
#define MF_MAX_EXITS 64
#define MF_MAX_LINES 64

typedef uint32_t mf_source_id;
typedef uint32_t mf_exit_id;
typedef uint32_t mf_line_id;

/* What a place has counted since it was added. */
typedef struct mf_tally {
    uint64_t count;    /* the agents that it has spawned or removed, or the crossings of a line */
    uint64_t backward; /* those of the crossings that went backward */
    uint64_t first_tick, last_tick; /* 0 while the count is */
    double flow; /* per second, from the first to the last; 0 until some time lies between them */
} mf_tally;

/* A source spawns agents at even intervals, at random free places. While its area is too full for
 * another solid body, it waits. */
typedef struct mf_source_def {
    size_t struct_size;
    const char *name;    /* unique; NULL names the first "source1", and so on */
    mf_group_id group;   /* 0 */
    float area[4];       /* MF_UNSET, for the whole world: x, y, width and height */
    float rate;          /* 1 agent a second */
    int32_t count;       /* -1, for no limit: how many in all */
    bool open;           /* true */
    float heading;       /* MF_UNSET: random */
    MF_BY_SCORE(scores); /* MF_UNSET: as for a spawn */
} mf_source_def;

MF_API void mf_source_def_init(mf_source_def *def, size_t size);
MF_API mf_status mf_source_add(mf_world *world, const mf_source_def *def, mf_source_id *id,
                               mf_error *error);
MF_API mf_status mf_source_get(const mf_world *world, mf_source_id id, mf_source_def *def,
                               size_t size, mf_error *error);
MF_API mf_status mf_source_set(mf_world *world, mf_source_id id, const mf_source_def *def,
                               mf_error *error);
MF_API mf_status mf_source_find(const mf_world *world, const char *name, mf_source_id *id,
                                mf_error *error);
MF_API mf_status mf_source_get_tally(const mf_world *world, mf_source_id id, mf_tally *tally,
                                     size_t size, mf_error *error);
MF_API uint32_t mf_world_source_count(const mf_world *world);

/* An exit removes an agent that heads for it, once its center is inside, with MF_EVENT_EXITED and
 * then MF_EVENT_REMOVED. One that is thinner than a body counts as about that thick. */
typedef struct mf_exit_def {
    size_t struct_size;
    const char *name;   /* unique; NULL names the first "exit1", and so on */
    float rectangle[4]; /* must be given: x, y, width and height, with its center in the world */
    bool open;          /* true */
} mf_exit_def;

MF_API void mf_exit_def_init(mf_exit_def *def, size_t size);
MF_API mf_status mf_exit_add(mf_world *world, const mf_exit_def *def, mf_exit_id *id,
                             mf_error *error);
MF_API mf_status mf_exit_get(const mf_world *world, mf_exit_id id, mf_exit_def *def, size_t size,
                             mf_error *error);
MF_API mf_status mf_exit_set(mf_world *world, mf_exit_id id, const mf_exit_def *def,
                             mf_error *error);
MF_API mf_status mf_exit_find(const mf_world *world, const char *name, mf_exit_id *id,
                              mf_error *error);
MF_API mf_status mf_exit_get_tally(const mf_world *world, mf_exit_id id, mf_tally *tally,
                                   size_t size, mf_error *error);
MF_API uint32_t mf_world_exit_count(const mf_world *world);

/* Sends a group to these exits, or with a count of 0 to none. Each agent heads for the quickest
 * that is open and that it can reach, queues counted, and thinks again about once a second. If the
 * group's refuge has `exits`, only the frightened go. */
MF_API mf_status mf_group_set_exits(mf_world *world, mf_group_id group, const mf_exit_id *exits,
                                    uint32_t count, mf_error *error);
MF_API bool mf_group_has_exit(const mf_world *world, mf_group_id group, mf_exit_id id);

/* Returns the seconds from the start until the last agent left by an exit. That is -1 if none has,
 * if somebody has yet to leave, or if an open source has more to send. */
MF_API double mf_world_time_to_empty(const mf_world *world);

/* A line gives MF_EVENT_CROSSED each time that an agent's center steps over it. On the screen, one
 * who crosses forward has the line's first point on its left. */
typedef struct mf_line_def {
    size_t struct_size;
    const char *name;     /* unique; NULL names the first "line1", and so on */
    const float *points;  /* x and y of each end, inside the world */
    uint32_t point_count; /* must be 2 */
} mf_line_def;

MF_API void mf_line_def_init(mf_line_def *def, size_t size);
MF_API mf_status mf_line_add(mf_world *world, const mf_line_def *def, mf_line_id *id,
                             mf_error *error);
MF_API mf_status mf_line_get(const mf_world *world, mf_line_id id, mf_line_def *def, size_t size,
                             mf_error *error);
MF_API mf_status mf_line_set(mf_world *world, mf_line_id id, const mf_line_def *def,
                             mf_error *error);
MF_API mf_status mf_line_find(const mf_world *world, const char *name, mf_line_id *id,
                              mf_error *error);
MF_API mf_status mf_line_get_tally(const mf_world *world, mf_line_id id, mf_tally *tally,
                                   size_t size, mf_error *error);
MF_API uint32_t mf_world_line_count(const mf_world *world);

MF_END_C

#endif
