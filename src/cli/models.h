/* A cache of baked models, by path and version of the file. Baking is slow, and a program may build
 * many worlds. */
#ifndef MF_CLI_MODELS_H
#define MF_CLI_MODELS_H

#include "moodflock/scene.h"

/* Limits the threads that load a model, counting the caller's: 1 starts none. Until this is called,
 * there is one for each processor. */
void models_use_threads(uint32_t threads);

/* Returns a def whose loaders bake a model, or find it in the cache. Any thread may use them. */
mf_scene_build_def models_build_def(void);

/* Empties the cache. Call it before exiting. */
void models_forget(void);

#endif
