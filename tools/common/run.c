#include "common/run.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const cli_option run_scene_options[] = {
    {"seed", "S", "the seed, in place of the scene's"},
    {"agents", "N", "share N agents among the groups that have a count"},
    {"predictor", "P", "svm, nn, exact or a model file, for every group"},
    {"set", "PATH=VALUE", "change a key of the scene, such as groups.birds.speed=90"},
    {"list", NULL, "list the bundled scenes"},
    {0},
};

const cli_option run_machine_options[] = {
    {"threads", "N", "threads to compute on (default: one per processor)"},
    {"isa", "I", "auto, scalar, sse2, avx2, avx512 or neon (default: auto)"},
    {0},
};

mf_world_def run_machine(const cli *args)
{
    const char *isa_names[MF_ISA_NEON + 2];
    for (size_t isa = 0; isa < MF_COUNT_OF(isa_names); isa++)
        isa_names[isa] = mf_isa_name((mf_isa)isa);
    mf_world_def def;
    mf_world_def_init(&def, sizeof def);
    def.threads = (uint32_t)cli_whole(args, "threads", 1, MF_MAX_THREADS, def.threads);
    def.isa = (mf_isa)cli_choice(args, "isa", isa_names, MF_ISA_AUTO);
    return def;
}

static mf_status apply_assignment(mf_scene *scene, const char *assignment, mf_error *error)
{
    size_t length = strcspn(assignment, "=");
    char *path = strndup(assignment, length);
    mf_status status =
        path ? mf_scene_set(scene, path, assignment + length + 1, error) : MF_FAIL_MEMORY(error);
    free(path);
    return status;
}

/* The machine's faults are no fault of the scene, so they are looked for without it. */
static mf_status check_machine(const mf_world_def *machine, mf_error *error)
{
    mf_world *trial = NULL;
    mf_status status = mf_world_create(machine, &trial, error);
    mf_world_destroy(trial);
    return status;
}

mf_status run_prepare(const cli *args, const char *scene, run_plan *plan, mf_error *error)
{
    *plan = (run_plan){NULL, run_machine(args), cli_text(args, "predictor")};
    char seed[24];
    (void)snprintf(seed, sizeof seed, "%" PRIu64, cli_whole(args, "seed", 0, INT64_MAX, 0));
    uint32_t agents = (uint32_t)cli_whole(args, "agents", 0, MF_MAX_AGENTS, 0);
    for (const cli_setting *s = args->given; s < args->given + args->count; s++)
        if (strcmp(s->name, "set") == 0 && (!strchr(s->value, '=') || s->value[0] == '='))
            cli_bad_usage(args, "--set is \"%s\"; it must be PATH=VALUE", s->value);

    MF_TRY(check_machine(&plan->machine, error));
    MF_TRY(mf_scene_read(scene, &plan->scene, error));
    for (const cli_setting *s = args->given; s < args->given + args->count; s++)
        if (strcmp(s->name, "set") == 0)
            MF_TRY(apply_assignment(plan->scene, s->value, error));
    if (cli_text(args, "seed"))
        MF_TRY(mf_scene_set(plan->scene, "seed", seed, error));
    return cli_text(args, "agents") ? mf_scene_set_agents(plan->scene, agents, error) : MF_OK;
}

mf_status run_build(const run_plan *plan, mf_predictor_loader_fn *load, void *context,
                    mf_world **world, mf_error *error)
{
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    def.world = &plan->machine;
    def.predictor = plan->predictor;
    def.load_predictor = load;
    def.context = context;
    return mf_scene_build(plan->scene, &def, world, error);
}

static void print_scene(const char *name, const mf_scene *scene, void *context)
{
    (void)context;
    if (isatty(STDOUT_FILENO))
        printf("%-14s %s\n", name, mf_scene_description(scene));
    else
        puts(name);
}

mf_status run_list_scenes(mf_error *error)
{
    return mf_scene_list(print_scene, NULL, error);
}

void run_print_summary(const mf_world *world, FILE *file)
{
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    (void)fprintf(file,
                  "{\"seed\": %" PRIu64 ", \"ticks\": %" PRIu64 ", \"agents\": %u, "
                  "\"hash\": \"%016" PRIx64 "\", \"contacts\": %" PRIu64 ", \"arrived\": %" PRIu64
                  ", \"simulation_version\": %d}\n",
                  def.seed, mf_world_tick(world), mf_world_agent_count(world), mf_world_hash(world),
                  mf_world_event_total(world, MF_EVENT_CONTACT),
                  mf_world_event_total(world, MF_EVENT_ARRIVED), MF_SIMULATION_VERSION);
}
