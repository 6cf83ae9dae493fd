/* A model takes a moment to load, so the last few are kept. */
#ifndef MF_TOOLS_MODELS_H
#define MF_TOOLS_MODELS_H

#include "moodflock/scene.h"

/* Any thread may call it. The context is unused. */
mf_predictor_loader_fn models_load;

/* For when the files may have changed, and at the end. */
void models_forget(void);

#endif
