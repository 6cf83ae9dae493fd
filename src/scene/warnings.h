#ifndef MF_SCENE_WARNINGS_H
#define MF_SCENE_WARNINGS_H

#include "scene/document.h"

/* Tells `def->warn` of the keys that do nothing in a world that has just been built. */
void mf_warn_about_unused_keys(const mf_scene *scene, const mf_scene_build_def *def,
                               const mf_world *world);

#endif
