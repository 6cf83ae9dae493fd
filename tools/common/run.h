/* From the flags that the window and the simulator share to a world, and back to a summary. */
#ifndef MF_TOOLS_RUN_H
#define MF_TOOLS_RUN_H

#include "common/cli.h"
#include "moodflock/moodflock.h"
#include "moodflock/scene.h"

#include <stdio.h>

/* --seed, --agents, --predictor, --set and --list. */
extern const cli_option run_scene_options[];

/* --threads and --isa. */
extern const cli_option run_machine_options[];

typedef struct run_plan {
    mf_scene *scene;
    mf_world_def machine;
    const char *predictor; /* in place of the scene's, or NULL */
} run_plan;

/* Exits on bad usage. */
mf_world_def run_machine(const cli *args);

/* Reads a scene and applies the flags to it. Exits on bad usage. Destroy plan->scene after. */
mf_status run_prepare(const cli *args, const char *scene, run_plan *plan, mf_error *error);

/* Builds the plan's world, with models loaded by `load`. */
mf_status run_build(const run_plan *plan, mf_predictor_loader_fn *load, void *context,
                    mf_world **world, mf_error *error);

/* --list: a name a line, with its description on a terminal. */
mf_status run_list_scenes(mf_error *error);

/* One line of JSON. It holds nothing that depends on the machine. */
void run_print_summary(const mf_world *world, FILE *file);

#endif
