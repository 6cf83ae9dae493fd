/* moodflock-bench times mf_world_step on a workload, and can compare it with a baseline. */
#include "base/error.h"
#include "bench/detour.h"
#include "bench/plain.h"
#include "bench/push_apart.h"
#include "bench/routes.h"
#include "bench/trial.h"
#include "cli/run.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_WALKERS 1000

/* The baseline flock runs at least this long, so that it gets as dense as the other workloads. */
#define FLOCK_TICKS 120U

typedef enum baseline { BASELINE_PLAIN, BASELINE_FLOCK, BASELINE_DETOUR, BASELINE_NONE } baseline;

static const char *const baselines[] = {"plain", "flock", "detour", NULL};

static const cli_option options[] = {
    {"agents", "N",
     "how many agents (default: 100000; 10000 for pedestrians, 5000 for horde, 4000 for battle, "
     "1000 for routes)"},
    {"ticks", "N", "how many ticks (default: the workload's)"},
    {"against", "R", "also time plain scalar code; flock, at as many neighbors; or detour"},
    {"repeat", "N", "run so often, in turn with that, and keep the best (default: 1)"},
    {"map", "FILE", "for routes: a Moving AI map (default: a level of rooms)"},
    {"queries", "FILE", "for routes: that map's scenario file (default: random queries)"},
    {"scene", NULL, "print the workload as a scene, and time nothing"},
    {0},
};

static const cli_command command = {
    .name = "moodflock-bench",
    .usage = "WORKLOAD [OPTIONS]",
    .about =
        "Times every tick of a workload and prints one line of JSON.\n\n"
        "Workloads, and their ticks:\n"
        "  flock        30  all four rules in a wrapped square, with 20 agents in view radius\n"
        "  post         30  that, with one obstacle\n"
        "  solid        30  that, with one solid body in place of the obstacle\n"
        "  tower        30  that, with one agent that sees 900 far\n"
        "  emotion     240  a flock, with zones over a quarter of the area, and the SVM\n"
        "  learned     240  a flock in which an SVM decides from eight inputs of each agent\n"
        "  contagion   120  a flock, with dynamic scores and a fright that spreads to all\n"
        "  bodies      120  solid bodies head for 8 goals\n"
        "  crowd       120  those, among an obstacle for each 100\n"
        "  pedestrians 120  people choose among 8 exits in the same level, in meters\n"
        "  horde       600  solid bodies chase a player among boxes, and 5 are replaced each tick\n"
        "  battle      900  two armies in squads of about 100 fight, and a fifth of the attacks "
        "kill\n"
        "  clump        30  a flock that starts within one view radius, with max_neighbors 7\n"
        "  routes      600  a level's mesh, queries on it, and walkers while buildings come and go",
    .examples = "  moodflock-bench flock --threads 1 --against plain --repeat 5\n"
                "  moodflock-bench emotion --against flock\n"
                "  moodflock-bench routes --against detour --repeat 5\n"
                "  moodflock-bench crowd --agents 5000 --scene >crowd.json\n",
    .options = {options, run_machine_options},
    .takes_operand = true,
};

typedef struct benchmark {
    const workload *load;
    mf_world_def machine;
    uint32_t agents;
    uint64_t ticks;
    baseline baseline;
    trial best;
    double baseline_tick; /* the baseline's best time for a tick, in seconds */
} benchmark;

static mf_status time_detour(const benchmark *b, double *seconds, mf_error *error)
{
#ifdef MF_HAS_DETOUR
    double side = workload_side(b->agents);
    mf_vec2(*places)[2] = calloc(b->agents, sizeof *places);
    for (uint32_t i = 0; places && i < b->agents; i++) {
        places[i][0] = workload_position(side, 3 * (uint64_t)i);
        places[i][1] = workload_goal(side, i % WORKLOAD_GOALS);
    }
    *seconds = places ? detour_time_crowd((float)side, &places[0][0].x, b->agents, b->ticks) : -1;
    free(places);
    return *seconds >= 0 ? MF_OK
                         : MF_FAIL(error, MF_ERROR_LIMIT, "DetourCrowd cannot run this crowd");
#else
    (void)b;
    *seconds = 0;
    return MF_FAIL(error, MF_ERROR_UNSUPPORTED, DETOUR_IS_MISSING);
#endif
}

static mf_status time_baseline(const benchmark *b, double *tick, mf_error *error)
{
    if (b->baseline != BASELINE_FLOCK) {
        if (b->baseline == BASELINE_DETOUR)
            MF_TRY(time_detour(b, tick, error));
        else if (b->load->has_push_apart)
            MF_TRY(push_apart_time(b->load->play != NULL, b->agents, b->ticks, tick, error));
        else
            MF_TRY(plain_time(b->agents, b->ticks, tick, error));
        *tick /= (double)b->ticks;
        return MF_OK;
    }
    trial flock;
    MF_TRY(trial_run(workload_find("flock"), &b->machine, b->agents,
                     b->ticks > FLOCK_TICKS ? b->ticks : FLOCK_TICKS, &flock, error));
    *tick = trial_tick_at(&flock, b->best.neighbors);
    return MF_OK;
}

static mf_status run_benchmark(benchmark *b, uint64_t repeats, mf_error *error)
{
    b->best.seconds = b->baseline_tick = HUGE_VAL;
    for (uint64_t repeat = 0; repeat < repeats; repeat++) {
        trial t;
        double tick = 0;
        MF_TRY(trial_run(b->load, &b->machine, b->agents, b->ticks, &t, error));
        if (t.seconds < b->best.seconds)
            b->best = t;
        if (b->baseline != BASELINE_NONE)
            MF_TRY(time_baseline(b, &tick, error));
        b->baseline_tick = fmin(b->baseline_tick, tick);
    }
    return MF_OK;
}

static void print_result(const benchmark *b)
{
    const trial *t = &b->best;
    double tick = t->seconds / (double)b->ticks;
    double to_ns = 1e9 / b->agents;
    printf("{\"workload\": \"%s\", \"agents\": %u, \"ticks\": %" PRIu64
           ", \"threads\": %u, \"isa\": \"%s\", "
           "\"ns_per_agent_tick\": %.1f, \"mean_tick_ms\": %.3f, \"slowest_tick_ms\": %.3f, "
           "\"mean_neighbors\": %.1f, \"bytes_per_agent\": %.1f, ",
           b->load->name, b->agents, b->ticks, t->machine.threads, mf_isa_name(t->machine.isa),
           tick * to_ns, tick * 1e3, t->slowest * 1e3, t->neighbors,
           (double)t->peak_bytes / b->agents);
    printf("\"snapshot_bytes_per_agent\": %.1f, \"save_over_tick\": %.2f, \"restore_over_tick\": "
           "%.2f, ",
           (double)t->snapshot_bytes / b->agents, t->save / tick, t->restore / tick);
    if (t->before_refresh > 0)
        printf("\"refresh_over_tick_before\": %.2f, ", t->refresh / t->before_refresh);
    if (b->load->play && b->load->has_push_apart)
        printf("\"contacts\": %" PRIu64 ", ", t->contacts);
    if (b->baseline == BASELINE_PLAIN || b->baseline == BASELINE_DETOUR)
        printf("\"%s_ns\": %.1f, \"speed_over_%s\": %.3f, ", baselines[b->baseline],
               b->baseline_tick * to_ns, baselines[b->baseline], b->baseline_tick / tick);
    if (b->baseline == BASELINE_FLOCK)
        printf("\"flock_ns\": %.1f, \"time_over_flock\": %.2f, ", b->baseline_tick * to_ns,
               tick / b->baseline_tick);
    printf("\"stages_ns\": {");
    const char *comma = "";
    for (uint32_t stage = 0; stage < TRIAL_STAGES && mf_stage_name(stage); stage++) {
        if (t->stages[stage] == 0)
            continue;
        printf("%s\"%s\": %.1f", comma, mf_stage_name(stage),
               t->stages[stage] / (double)b->ticks * to_ns);
        comma = ", ";
    }
    printf("}, \"hash\": \"%016" PRIx64 "\"}\n", t->hash);
}

static mf_status print_scene(const benchmark *b, mf_error *error)
{
    mf_text scene = {0};
    workload_write_scene(b->load, b->agents, b->ticks, &scene);
    mf_status status = scene.failed ? MF_FAIL_MEMORY(error) : MF_OK;
    if (status == MF_OK)
        (void)fputs(scene.bytes, stdout);
    mf_text_free(&scene);
    return status;
}

static void refuse_options(const cli *args, const char *first, const char *second)
{
    const char *given = cli_text(args, first) ? first : second;
    if (cli_text(args, given))
        cli_bad_usage(args, "--%s does not apply to the workload %s", given, args->operand);
}

static int run_routes(cli *args)
{
    refuse_options(args, "ticks", "scene");
    if (cli_text(args, "queries") && !cli_text(args, "map"))
        cli_bad_usage(args, "--queries needs --map");
    routes_options routes = {
        cli_text(args, "map"),
        cli_text(args, "queries"),
        (uint32_t)cli_whole(args, "agents", 1, MF_MAX_AGENTS, DEFAULT_WALKERS),
        cli_whole(args, "repeat", 1, 1000, 1),
        cli_choice(args, "against", (const char *const[]){"detour", NULL}, 1) == 0,
        run_machine(args)};
    mf_error error;
    return cli_finish(args, routes_run(&routes, &error), &error);
}

int main(int argc, char **argv)
{
    cli args = cli_parse(&command, argc, argv);
    if (args.operand && strcmp(args.operand, "routes") == 0)
        return run_routes(&args);
    benchmark b = {.load = args.operand ? workload_find(args.operand) : NULL};
    if (!b.load)
        cli_bad_usage(&args, "the workload is \"%s\"; --help lists those that there are",
                      args.operand ? args.operand : "");
    refuse_options(&args, "map", "queries");
    if (b.load->prepare)
        refuse_options(&args, "scene", "scene");
    b.machine = run_machine(&args);
    b.baseline = (baseline)cli_choice(&args, "against", baselines, BASELINE_NONE);
    b.agents =
        (uint32_t)cli_whole(&args, "agents", b.baseline == BASELINE_PLAIN ? PLAIN_MIN_AGENTS : 1,
                            MF_MAX_AGENTS, b.load->agents);
    if (b.baseline == BASELINE_DETOUR &&
        (strcmp(b.load->name, "bodies") != 0 || b.agents > DETOUR_MAX_AGENTS))
        cli_bad_usage(
            &args, "--against detour needs the workload routes, or bodies with at most %u agents",
            DETOUR_MAX_AGENTS);
    b.ticks = cli_whole(&args, "ticks", 1, INT64_MAX, b.load->ticks);
    uint64_t repeats = cli_whole(&args, "repeat", 1, 1000, 1);

    mf_error error;
    if (cli_text(&args, "scene"))
        return cli_finish(&args, print_scene(&b, &error), &error);
    mf_status status = run_benchmark(&b, repeats, &error);
    if (status == MF_OK)
        print_result(&b);
    return cli_finish(&args, status, &error);
}
