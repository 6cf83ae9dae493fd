/* A run is a world that was started from the command line. The window and the simulator share its
 * flags and its summary. */
#ifndef MF_CLI_RUN_H
#define MF_CLI_RUN_H

#include "cli/cli.h"
#include "moodflock/moodflock.h"
#include "moodflock/scene.h"
#include "support/text.h"

#include <stdio.h>

/* --seed, --agents, --predictor, --set, --load, --replay, --record and --list. */
extern const cli_option run_scene_options[];

/* --threads and --isa. */
extern const cli_option run_machine_options[];

/* What a run starts from: a scene with the flags applied, a snapshot or a replay. */
typedef struct run_plan {
    const cli *args;
    mf_scene *scene; /* or NULL */
    mf_text snapshot;
    mf_world_def machine;
    const char *predictor; /* overrides the scene's predictors, or NULL */
    bool is_quiet;         /* whether its warnings have been printed already */
} run_plan;

typedef struct run {
    mf_world *world;
    mf_replay *replay; /* the replay that owns the world, or NULL */
} run;

/* Returns a default world def with --threads and --isa applied. Exits on bad usage. */
mf_world_def run_machine(const cli *args);

/* Reads the run's source: --load, --replay, or else `scene`, which may be NULL. Exits on bad usage.
 * Call run_plan_free afterward, even on failure. */
mf_status run_prepare(const cli *args, const char *scene, run_plan *plan, mf_error *error);
void run_plan_free(run_plan *plan);

/* Applies --set, --seed and --agents to a scene. */
mf_status run_apply_flags(const cli *args, mf_scene *scene, mf_error *error);

/* Exits if the file of the output `flag` is an input, or is also the file of a flag that comes
 * before it in `others`. That list ends with NULL. */
void run_check_output(const cli *args, const char *flag, const char *const *others);

/* Whether a path, which may be NULL, is standard output. */
bool run_is_stream(const char *path);

/* Builds the plan's world. Call run_end afterward, even on failure. */
mf_status run_start(const run_plan *plan, run *r, mf_error *error);
mf_status run_step(run *r, mf_error *error);
bool run_is_over(const run *r);     /* only a replay ends */
bool run_is_verified(const run *r); /* false for a replay of another simulation version */
void run_end(run *r);

/* Turns the status of a program that succeeded into CLI_UNVERIFIED, if its run was not verified. */
int run_exit_status(int status, bool is_verified);

/* Gives every group the predictor "svm", "nn" or "exact", or the one in a file. */
mf_status run_set_predictor(mf_world *world, const char *name, mf_error *error);

/* Implements --list: prints each bundled scene's name, and on a terminal its description. */
mf_status run_list_scenes(mf_error *error);

/* Appends the members of the JSON summary, without braces. They are the same on every machine. */
void run_summarize(const run *r, mf_text *line);
mf_status run_print_summary(const run *r, FILE *file, mf_error *error);

#endif
