/* A model takes a moment to load, so the last few are kept. */
#ifndef MF_CLI_MODELS_H
#define MF_CLI_MODELS_H

#include "moodflock/scene.h"

/* Limits the threads that load a model, counting the caller's: 1 starts none. Until this is called,
 * there is one for each processor. */
void models_use_threads(uint32_t threads);

/* Any thread may call it. The context is unused. */
mf_predictor_loader_fn models_load;

/* For when the files may have changed, and at the end. */
void models_forget(void);

#endif
