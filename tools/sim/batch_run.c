/* Starts each run of a sweep on a thread, and prints its line once the earlier ones are printed. */
#include "sim/batch_run.h"

#include "base/batch.h"
#include "sim/result_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define PLACEHOLDER "{run}"

/* Runs are started in blocks of this size, which bounds the lines that wait to be printed. */
#define BLOCK 4096U

typedef struct batch_run {
    const sweep *runs;
    const run_plan *plan;
    const simulation *each;
    uint64_t count, first; /* this shard's number of runs, and the current block's first */
    uint32_t threads_each, printed;
    mf_text lines[BLOCK];
    bool is_done[BLOCK];
    progress bar;
} batch_run;

void batch_run_check_files(const simulation *each)
{
    for (size_t file = 0; file < SIMULATE_FILES; file++)
        if (each->paths[file] && !strstr(each->paths[file], PLACEHOLDER))
            cli_bad_usage(each->args,
                          "--%s is %s, which every run would write; put " PLACEHOLDER
                          " in the name, for the run's number",
                          simulate_outputs[file], each->paths[file]);
}

static mf_status start_scene(const sweep *runs, run_plan *plan, uint64_t number, run *r,
                             mf_error *error)
{
    char seed[24];
    (void)snprintf(seed, sizeof seed, "%" PRIu64, runs->first_seed + number % runs->seed_count);
    for (uint32_t a = 0; a < runs->axis_count; a++)
        MF_TRY(mf_scene_set(plan->scene, runs->axes[a].path, sweep_value(runs, a, number), error));
    if (runs->has_seeds)
        MF_TRY(mf_scene_set(plan->scene, "seed", seed, error));
    return run_start(plan, r, error);
}

static mf_status start(const batch_run *s, uint64_t number, bool is_quiet, run *r, mf_error *error)
{
    run_plan plan = *s->plan;
    plan.machine.threads = s->threads_each;
    plan.is_quiet = is_quiet;
    if (plan.scene) {
        MF_TRY(mf_scene_copy(s->plan->scene, &plan.scene, error));
        mf_status status = start_scene(s->runs, &plan, number, r, error);
        mf_scene_destroy(plan.scene);
        return status;
    }
    MF_TRY(run_start(&plan, r, error));
    for (uint32_t a = 0; a < s->runs->axis_count; a++)
        MF_TRY(mf_world_set_setting_text(r->world, s->runs->axes[a].path,
                                         sweep_value(s->runs, a, number), error));
    return MF_OK;
}

static mf_status simulate_numbered(const batch_run *s, uint64_t number, run *r, mf_error *error)
{
    simulation own = *s->each;
    mf_text names[SIMULATE_FILES] = {{0}};
    bool failed = false;
    for (size_t file = 0; file < SIMULATE_FILES; file++) {
        const char *rest = own.paths[file];
        for (const char *mark = NULL; rest && (mark = strstr(rest, PLACEHOLDER));
             rest = mark + strlen(PLACEHOLDER))
            mf_text_print(&names[file], "%.*s%" PRIu64, (int)(mark - rest), rest, number + 1);
        if (rest)
            mf_text_print(&names[file], "%s", rest);
        own.paths[file] = names[file].bytes;
        failed = failed || names[file].failed;
    }
    mf_status status = failed ? MF_FAIL_MEMORY(error) : simulate(&own, r, error);
    for (size_t file = 0; file < SIMULATE_FILES; file++)
        mf_text_free(&names[file]);
    return status;
}

static mf_status run_one(void *context, uint32_t index, mf_error *error)
{
    batch_run *s = context;
    uint64_t number = (s->first + index) * s->runs->shards + s->runs->shard;
    run r = {0};
    mf_status status = start(s, number, s->first + index > 0, &r, error);
    if (status == MF_OK)
        status = simulate_numbered(s, number, &r, error);
    if (status == MF_OK)
        status = result_json_write(s->runs, number, &r, &s->lines[index], error);
    run_end(&r);
    if (status != MF_OK)
        mf_error_prefix(error, "run %" PRIu64 ": ", number + 1);
    return status;
}

static void print_in_order(void *context, uint32_t index)
{
    batch_run *s = context;
    s->is_done[index] = true;
    if (s->is_done[s->printed])
        progress_end(&s->bar);
    for (; s->printed < BLOCK && s->is_done[s->printed]; s->printed++)
        (void)fputs(s->lines[s->printed].bytes, stdout);
    (void)fflush(stdout);
    progress_show((double)(s->first + s->printed) / (double)s->count, &s->bar);
}

/* Finds a bad value before anything runs, by building a world with each value of each axis. The
 * other axes have their first values. */
static mf_status try_each_value(const batch_run *s, mf_error *error)
{
    for (uint32_t a = 0; a < s->runs->axis_count; a++) {
        for (uint64_t v = a > 0; v < s->runs->axes[a].count; v++) {
            run r = {0};
            mf_status status = start(s, v * sweep_stride(s->runs, a), true, &r, error);
            run_end(&r);
            MF_TRY(status);
        }
    }
    return MF_OK;
}

static mf_status run_block(batch_run *s, uint32_t threads, mf_error *error)
{
    uint32_t count = s->count - s->first < BLOCK ? (uint32_t)(s->count - s->first) : BLOCK;
    s->printed = 0;
    memset(s->is_done, 0, sizeof s->is_done);
    mf_status status = mf_run_batch(&(mf_batch){run_one, print_in_order, s, count, threads}, error);
    for (uint32_t i = 0; i < count; i++)
        mf_text_free(&s->lines[i]);
    if (status == MF_OK && ferror(stdout))
        return MF_FAIL(error, MF_ERROR_IO, "standard output: cannot write");
    return status;
}

mf_status batch_run_all(const sweep *runs, const run_plan *plan, const simulation *each,
                        mf_error *error)
{
    batch_run *s = calloc(1, sizeof *s);
    if (!s)
        return MF_FAIL_MEMORY(error);
    s->runs = runs;
    s->plan = plan;
    s->each = each;
    s->count = runs->runs / runs->shards + (runs->shard < runs->runs % runs->shards);
    uint32_t threads = s->count > 0 && s->count < plan->machine.threads ? (uint32_t)s->count
                                                                        : plan->machine.threads;
    s->threads_each = plan->machine.threads / threads;
    s->bar = progress_begin("simulating");
    mf_status status = try_each_value(s, error);
    for (; status == MF_OK && s->first < s->count; s->first += BLOCK)
        status = run_block(s, threads, error);
    progress_end(&s->bar);
    free(s);
    return status;
}
