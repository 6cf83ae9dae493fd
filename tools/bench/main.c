/* moodflock-bench: times the whole public tick on a workload. */
#include "base/error.h"
#include "bench/plain.h"
#include "bench/trial.h"
#include "cli/run.h"

#include <inttypes.h>
#include <math.h>

#define DEFAULT_AGENTS 100000

/* The flock that others are compared with runs at least this long, to thicken as much as they do.
 */
#define FLOCK_TICKS 120U

typedef enum rival { RIVAL_PLAIN, RIVAL_FLOCK, RIVAL_NONE } rival;

static const char *const rivals[] = {"plain", "flock", NULL};

static const cli_option options[] = {
    {"agents", "N", "how many agents (default: 100000)"},
    {"ticks", "N", "how many ticks (default: the workload's)"},
    {"against", "R", "also time plain, a scalar grid flock; or flock, at as many neighbors"},
    {"repeat", "N", "run so often, in turn with that, and keep the best (default: 1)"},
    {"scene", NULL, "print the workload as a scene, and time nothing"},
    {0},
};

static const cli_command command = {
    .name = "moodflock-bench",
    .usage = "WORKLOAD [OPTIONS]",
    .about = "Times every tick of a workload and prints one line of JSON.\n\n"
             "Workloads, and their ticks:\n"
             "  flock       30  all four rules in a wrapped square, with 20 agents in view radius\n"
             "  emotion    240  that, with zones over a quarter of the area, and the SVM\n"
             "  contagion  120  that, with dynamic scores and a fright that spreads to all\n"
             "  crowd      120  solid bodies head for 8 goals, among an obstacle for each 100\n"
             "  clump       30  a flock that starts within one view radius, with max_neighbors 7",
    .examples = "  moodflock-bench flock --threads 1 --against plain --repeat 5\n"
                "  moodflock-bench emotion --against flock\n"
                "  moodflock-bench crowd --agents 5000 --scene >crowd.json\n",
    .options = {options, run_machine_options},
    .takes_operand = true,
};

typedef struct contest {
    const workload *load;
    mf_world_def machine;
    uint32_t agents;
    uint64_t ticks;
    rival rival;
    trial best;
    double rival_tick; /* its best, in seconds */
} contest;

static mf_status time_rival(const contest *c, double *tick, mf_error *error)
{
    if (c->rival == RIVAL_PLAIN) {
        MF_TRY(plain_time(c->agents, c->ticks, tick, error));
        *tick /= (double)c->ticks;
        return MF_OK;
    }
    trial flock;
    MF_TRY(trial_run(workload_find("flock"), &c->machine, c->agents,
                     c->ticks > FLOCK_TICKS ? c->ticks : FLOCK_TICKS, &flock, error));
    *tick = trial_tick_at(&flock, c->best.neighbors);
    return MF_OK;
}

static mf_status compete(contest *c, uint64_t repeats, mf_error *error)
{
    c->best.seconds = c->rival_tick = HUGE_VAL;
    for (uint64_t repeat = 0; repeat < repeats; repeat++) {
        trial t;
        double tick = 0;
        MF_TRY(trial_run(c->load, &c->machine, c->agents, c->ticks, &t, error));
        if (t.seconds < c->best.seconds)
            c->best = t;
        if (c->rival != RIVAL_NONE)
            MF_TRY(time_rival(c, &tick, error));
        c->rival_tick = fmin(c->rival_tick, tick);
    }
    return MF_OK;
}

static void print_result(const contest *c)
{
    const trial *t = &c->best;
    double tick = t->seconds / (double)c->ticks;
    double to_ns = 1e9 / c->agents;
    printf("{\"workload\": \"%s\", \"agents\": %u, \"ticks\": %" PRIu64
           ", \"threads\": %u, \"isa\": \"%s\", "
           "\"ns_per_agent_tick\": %.1f, \"mean_tick_ms\": %.3f, \"slowest_tick_ms\": %.3f, "
           "\"mean_neighbors\": %.1f, \"bytes_per_agent\": %.1f, ",
           c->load->name, c->agents, c->ticks, t->machine.threads, mf_isa_name(t->machine.isa),
           tick * to_ns, tick * 1e3, t->slowest * 1e3, t->neighbors,
           (double)t->peak_bytes / c->agents);
    printf("\"snapshot_bytes_per_agent\": %.1f, \"save_over_tick\": %.2f, \"restore_over_tick\": "
           "%.2f, ",
           (double)t->snapshot_bytes / c->agents, t->save / tick, t->restore / tick);
    if (t->before_refresh > 0)
        printf("\"refresh_over_tick_before\": %.2f, ", t->refresh / t->before_refresh);
    if (c->rival == RIVAL_PLAIN)
        printf("\"plain_ns\": %.1f, \"speed_over_plain\": %.2f, ", c->rival_tick * to_ns,
               c->rival_tick / tick);
    if (c->rival == RIVAL_FLOCK)
        printf("\"flock_ns\": %.1f, \"time_over_flock\": %.2f, ", c->rival_tick * to_ns,
               tick / c->rival_tick);
    printf("\"stages_ns\": {");
    const char *comma = "";
    for (uint32_t stage = 0; stage < TRIAL_STAGES && mf_stage_name(stage); stage++) {
        if (t->stages[stage] == 0)
            continue;
        printf("%s\"%s\": %.1f", comma, mf_stage_name(stage),
               t->stages[stage] / (double)c->ticks * to_ns);
        comma = ", ";
    }
    printf("}, \"hash\": \"%016" PRIx64 "\"}\n", t->hash);
}

static mf_status print_scene(const contest *c, mf_error *error)
{
    mf_text scene = {0};
    workload_write_scene(c->load, c->agents, c->ticks, &scene);
    mf_status status = scene.failed ? MF_FAIL_MEMORY(error) : MF_OK;
    if (status == MF_OK)
        (void)fputs(scene.bytes, stdout);
    mf_text_free(&scene);
    return status;
}

int main(int argc, char **argv)
{
    cli args = cli_parse(&command, argc, argv);
    contest c = {.load = args.operand ? workload_find(args.operand) : NULL};
    if (!c.load)
        cli_bad_usage(
            &args, "the workload is \"%s\"; it must be flock, emotion, contagion, crowd or clump",
            args.operand ? args.operand : "");
    c.machine = run_machine(&args);
    c.rival = (rival)cli_choice(&args, "against", rivals, RIVAL_NONE);
    c.agents = (uint32_t)cli_whole(&args, "agents", c.rival == RIVAL_PLAIN ? PLAIN_LEAST_AGENTS : 1,
                                   MF_MAX_AGENTS, DEFAULT_AGENTS);
    c.ticks = cli_whole(&args, "ticks", 1, INT64_MAX, c.load->ticks);
    uint64_t repeats = cli_whole(&args, "repeat", 1, 1000, 1);

    mf_error error;
    if (cli_text(&args, "scene"))
        return cli_finish(&args, print_scene(&c, &error), &error);
    mf_status status = compete(&c, repeats, &error);
    if (status == MF_OK)
        print_result(&c);
    return cli_finish(&args, status, &error);
}
