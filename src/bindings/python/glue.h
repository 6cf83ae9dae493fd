/* The loops that would be slow in Python, and the callbacks that must not enter it. */
#ifndef MF_BINDINGS_PYTHON_GLUE_H
#define MF_BINDINGS_PYTHON_GLUE_H

#include "moodflock/scene.h"

/* Warnings, one to a line. Those that do not fit are dropped. */
typedef struct glue_warnings {
    char text[16384];
} glue_warnings;

/* `context` is a glue_warnings that started as zeros. */
void glue_collect_warning(const char *message, void *context);

/* Fills a def whose loaders read any model, and bake each file only once. */
void glue_build_def_init(mf_scene_build_def *def);

/* Takes up to `*ticks` steps, and counts that down. It returns early after so many seconds, so that
 * Python can look for Ctrl C. */
mf_status glue_step(mf_world *world, uint64_t *ticks, double seconds, mf_error *error);

/* Copies `size` bytes from each of `count` rows, which are `stride` bytes apart, to `sorted` in the
 * order of their ids. Returns false if there is no memory. */
bool glue_sort_by_id(const mf_agent_id *ids, uint32_t count, const char *rows, size_t stride,
                     size_t size, char *sorted);

#endif
