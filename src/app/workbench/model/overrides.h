/* The flags --set, --seed and --agents override values of the scene that runs. They are not the
 * user's edits, so they are kept out of the scene that is saved. */
#ifndef MF_APP_WORKBENCH_MODEL_OVERRIDES_H
#define MF_APP_WORKBENCH_MODEL_OVERRIDES_H

#include "cli/run.h"

#include <jansson.h>

/* Does what run_prepare does, but leaves the plan's scene as its file has it. */
mf_status overrides_prepare_without(const cli *args, const char *scene, run_plan *plan,
                                    mf_error *error);

/* A three-way merge: applies to the object `own` the one edit that turned `before` into `after`.
 * Returns false if there is no memory. */
bool overrides_merge_edit(json_t *own, json_t *before, json_t *after);

/* An edit may need an override, as a setting of dynamic scores needs that mode. This gives
 * `running`, a part of `root`, the values of `own` wherever the scene still starts with them. */
void overrides_revert_unneeded(const json_t *root, json_t *running, json_t *own,
                               const run_plan *plan);

/* These check that a scene can start, by building its world and throwing that away. */
mf_status scene_try_start(run_plan plan, mf_scene *scene, mf_error *error);
bool overrides_scene_starts(const json_t *root, const run_plan *plan);

#endif
