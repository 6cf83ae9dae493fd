/* Building scenes with maps, and looking at the result. In the text that these functions take, a
 * single quote stands for a double one. */
#ifndef MF_TESTS_LEVELS_H
#define MF_TESTS_LEVELS_H

#include "harness/shell.h"
#include "harness/worlds.h"

void write_quoted(const char *path, const char *format, ...) MF_PRINTF(2, 3);

/* Builds a scene with no groups and with the given keys. */
mf_status build_level(const char *keys, mf_world **world);
mf_world *level_from(const char *keys);

/* The warnings of the last build, one on each line. */
extern char level_warnings[4096];

/* Checks that a scene with the given keys is refused. */
#define assert_refused(keys, status, words)                                                        \
    assert_fails(build_level(keys, &(mf_world *){NULL}), status, words)

/* The map with `#` for a wall, `~` for terrain, `.` for ground, and a space between two rows. The
 * text is valid until the next call. */
const char *tiles_of(const mf_world *world);

mf_tile_kind tile_kind(const mf_world *world, uint32_t column, uint32_t row);

/* Whether a circle or a polygon among the obstacles covers a point. */
bool is_in_obstacle(const mf_world *world, float x, float y);

/* Checks the bounding box of an obstacle's points. */
#define assert_bounds(world, id, left, top, right, bottom)                                         \
    check_bounds(world, id, (const float[]){left, top, right, bottom}, __FILE__, __LINE__)

void check_bounds(const mf_world *world, mf_obstacle_id id, const float wanted[4], const char *file,
                  int line);

#endif
