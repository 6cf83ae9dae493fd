/* moodflock-bench: times the whole public tick on a workload. */
#include "base/error.h"
#include "base/system.h"
#include "bench/workloads.h"
#include "common/run.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define DEFAULT_AGENTS 100000
#define SAMPLE 200U
#define MAX_STAGES 32U

static const cli_option options[] = {
    {"agents", "N", "how many agents (default: 100000)"},
    {"ticks", "N", "how many ticks (default: 30)"},
    {0},
};

static const cli_command command = {
    .name = "moodflock-bench",
    .usage = "WORKLOAD [OPTIONS]",
    .about = "Times every tick of a workload and prints one line of JSON.\n\n"
             "Workloads:\n"
             "  flock   all four rules in a wrapped square, with 20 agents within view radius",
    .examples = "  moodflock-bench flock --threads 1\n"
                "  moodflock-bench flock --agents 1000000 --isa sse2\n",
    .options = {options, run_machine_options},
    .takes_operand = true,
};

typedef struct timing {
    double total, slowest, stages[MAX_STAGES];
} timing;

static mf_status time_ticks(mf_world *world, uint64_t ticks, timing *time, mf_error *error)
{
    for (uint64_t tick = 0; tick < ticks; tick++) {
        double start = mf_seconds();
        MF_TRY(mf_world_step(world, error));
        double seconds = mf_seconds() - start;
        time->total += seconds;
        time->slowest = fmax(time->slowest, seconds);
        for (uint32_t stage = 0; stage < MAX_STAGES; stage++)
            time->stages[stage] += mf_world_stage_seconds(world, stage);
    }
    return MF_OK;
}

/* The mean number within the view radius, in any direction, of a sample checked against all.
 * Flocks thicken as they fly, so a time means little without it. */
static mf_status sample_neighbors(const mf_world *world, double *mean, mf_error *error)
{
    mf_world_def def;
    mf_group_def group;
    mf_world_get_def(world, &def, sizeof def);
    MF_TRY(mf_group_get(world, 0, &group, sizeof group, error));
    uint32_t count = mf_world_agent_count(world);
    mf_agent_state *agents = calloc(count, sizeof *agents);
    if (!agents)
        return MF_FAIL_MEMORY(error);
    mf_world_read_agents(world, agents, count, sizeof *agents);

    uint64_t sampled = 0;
    uint64_t within = 0;
    for (uint32_t i = 0; i < count; i += count / SAMPLE + 1, sampled++) {
        for (uint32_t j = 0; j < count; j++) {
            float squared = 0;
            for (int axis = 0; axis < 2; axis++) {
                float gap = fabsf(agents[i].position[axis] - agents[j].position[axis]);
                gap = 2 * gap > def.size[axis] ? def.size[axis] - gap : gap;
                squared += gap * gap;
            }
            within += j != i && squared < group.view_radius * group.view_radius;
        }
    }
    free(agents);
    *mean = (double)within / (double)sampled;
    return MF_OK;
}

static void print_result(const char *name, const mf_world *world, const timing *time,
                         double neighbors)
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    double to_ns = 1e9 / ((double)mf_world_agent_count(world) * (double)mf_world_tick(world));
    printf("{\"workload\": \"%s\", \"agents\": %u, \"ticks\": %" PRIu64 ", \"threads\": %u, "
           "\"isa\": \"%s\", \"ns_per_agent_tick\": %.1f, \"slowest_tick_ms\": %.3f, "
           "\"mean_neighbors\": %.1f, \"stages_ns\": {",
           name, mf_world_agent_count(world), mf_world_tick(world), def.threads,
           mf_isa_name(def.isa), time->total * to_ns, time->slowest * 1e3, neighbors);
    for (uint32_t stage = 0; stage < MAX_STAGES && mf_stage_name(stage); stage++)
        printf("%s\"%s\": %.1f", stage ? ", " : "", mf_stage_name(stage),
               time->stages[stage] * to_ns);
    printf("}, \"hash\": \"%016" PRIx64 "\"}\n", mf_world_hash(world));
}

int main(int argc, char **argv)
{
    cli args = cli_parse(&command, argc, argv);
    if (!args.operand)
        cli_bad_usage(&args, "a workload is needed, such as flock");
    const workload *load = workload_find(args.operand);
    if (!load)
        cli_bad_usage(&args, "there is no workload \"%s\"; there is flock", args.operand);
    uint32_t agents = (uint32_t)cli_whole(&args, "agents", 1, MF_MAX_AGENTS, DEFAULT_AGENTS);
    uint64_t ticks = cli_whole(&args, "ticks", 1, INT64_MAX, load->ticks);

    mf_error error;
    mf_world *world = NULL;
    timing time = {0};
    double before = 0;
    double after = 0;
    mf_status status = load->create(run_machine(&args), agents, &world, &error);
    if (status == MF_OK)
        status = sample_neighbors(world, &before, &error);
    if (status == MF_OK)
        status = time_ticks(world, ticks, &time, &error);
    if (status == MF_OK)
        status = sample_neighbors(world, &after, &error);
    if (status == MF_OK)
        print_result(load->name, world, &time, (before + after) / 2);
    mf_world_destroy(world);
    return cli_finish(&args, status, &error);
}
