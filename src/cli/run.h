/* From the flags that the window and the simulator share to a world, and back to a summary. */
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
    const char *predictor; /* in place of the scene's, or NULL */
    bool is_quiet;         /* whether its warnings have been printed already */
} run_plan;

typedef struct run {
    mf_world *world;
    mf_replay *replay; /* whose world it is, or NULL */
} run;

/* Exits on bad usage. */
mf_world_def run_machine(const cli *args);

/* `scene` is for when no flag names another source, and may be NULL. Exits on bad usage. End with
 * run_plan_free, also after a failure. */
mf_status run_prepare(const cli *args, const char *scene, run_plan *plan, mf_error *error);
void run_plan_free(run_plan *plan);

/* --set, --seed and --agents. */
mf_status run_apply_flags(const cli *args, mf_scene *scene, mf_error *error);

/* Exits if a flag's file is one that the run reads, or that one of `others` writes. That list of
 * flags ends with NULL. */
void run_check_output(const cli *args, const char *flag, const char *const *others);

/* Whether a path, which may be NULL, is standard output. */
bool run_is_stream(const char *path);

/* Builds the plan's world. End with run_end, also after a failure. */
mf_status run_start(const run_plan *plan, run *r, mf_error *error);
mf_status run_step(run *r, mf_error *error);
bool run_is_over(const run *r);     /* only a replay ends */
bool run_is_verified(const run *r); /* false for a replay of another simulation version */
void run_end(run *r);

/* Turns the status of a program that succeeded into CLI_UNVERIFIED, if its run was not verified. */
int run_exit_status(int status, bool is_verified);

/* "svm", "nn", "exact" or a file, for all groups. */
mf_status run_set_predictor(mf_world *world, const char *name, mf_error *error);

/* --list: a name a line, with its description on a terminal. */
mf_status run_list_scenes(mf_error *error);

/* The members of a line of JSON, without its braces. None depends on the machine. */
void run_summarize(const run *r, mf_text *line);
mf_status run_print_summary(const run *r, FILE *file, mf_error *error);

#endif
