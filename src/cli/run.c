/* Starts a run from a scene, a snapshot or a replay. */
#include "cli/run.h"

#include "cli/models.h"
#include "support/input.h"
#include "support/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const cli_option run_scene_options[] = {
    {"seed", "S", "the seed, in place of the scene's"},
    {"agents", "N", "share N agents among the groups that have a count"},
    {"predictor", "P", "svm, nn, exact or a model file, for every group"},
    {"set", "PATH=VALUE", "change a key of the scene, such as groups.birds.speed=90"},
    {"load", "F", "go on from a snapshot, in place of a scene"},
    {"replay", "F", "play a recording, in place of a scene, and check its hashes"},
    {"record", "F", "write a recording of the run"},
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
    models_use_threads(def.threads);
    def.isa = (mf_isa)cli_choice(args, "isa", isa_names, MF_ISA_AUTO);
    return def;
}

/* Applies each --set to the scene, or to the world if `scene` is NULL. */
static mf_status apply_assignments(const cli *args, mf_scene *scene, mf_world *world,
                                   mf_error *error)
{
    for (const cli_setting *s = args->given; s < args->given + args->count; s++) {
        if (strcmp(s->name, "set") != 0)
            continue;
        size_t length = strcspn(s->value, "=");
        char *path = strndup(s->value, length);
        if (!path)
            return MF_FAIL_MEMORY(error);
        const char *value = s->value + length + 1;
        mf_status status = scene ? mf_scene_set(scene, path, value, error)
                                 : mf_world_set_setting_text(world, path, value, error);
        free(path);
        MF_TRY(status);
    }
    return MF_OK;
}

bool run_is_stream(const char *path)
{
    return path && mf_output_descriptor(path) == STDOUT_FILENO;
}

void run_check_output(const cli *args, const char *flag, const char *const *others)
{
    const char *path = cli_text(args, flag);
    if (!path)
        return;

    /* Inputs that no flag names, such as a scene's models, are protected when they are read. */
    if (mf_same_file(path, args->operand) || mf_same_file(path, cli_text(args, "predictor")) ||
        mf_same_file(path, cli_text(args, "replay")) || mf_same_file(path, cli_text(args, "load")))
        cli_bad_usage(args, "--%s would overwrite %s, which the run reads", flag, path);
    int stream = mf_output_descriptor(path);
    for (; *others && strcmp(*others, flag) != 0; others++) {
        const char *other = cli_text(args, *others);
        if (mf_same_file(path, other) ||
            (other && stream >= 0 && stream == mf_output_descriptor(other)))
            cli_bad_usage(args, "--%s and --%s are both %s", *others, flag, path);
    }
}

static void check_source(const cli *args, const char *scene)
{
    static const char *const changes[] = {"seed",  "seeds",     "agents", "set",
                                          "sweep", "predictor", "record", "shard"};
    bool loads = cli_text(args, "load");
    bool replays = cli_text(args, "replay");
    if (loads + replays + (args->operand != NULL) > 1)
        cli_bad_usage(args, "a run starts from just one of a scene, --load and --replay");
    if (!loads && !replays && !scene)
        cli_bad_usage(args, "a scene is needed; --list names the bundled ones");
    for (size_t i = 0; i < (replays ? MF_COUNT_OF(changes) : 3) && (loads || replays); i++)
        if (cli_text(args, changes[i]))
            cli_bad_usage(args, "--%s cannot change a %s", changes[i],
                          loads ? "snapshot" : "replay");
    for (const cli_setting *s = args->given; s < args->given + args->count; s++)
        if (strcmp(s->name, "set") == 0 && (!strchr(s->value, '=') || s->value[0] == '='))
            cli_bad_usage(args, "--set is \"%s\"; it must be PATH=VALUE", s->value);
}

mf_status run_apply_flags(const cli *args, mf_scene *scene, mf_error *error)
{
    char seed[24];
    (void)snprintf(seed, sizeof seed, "%" PRIu64, cli_whole(args, "seed", 0, INT64_MAX, 0));
    MF_TRY(apply_assignments(args, scene, NULL, error));
    if (cli_text(args, "seed"))
        MF_TRY(mf_scene_set(scene, "seed", seed, error));
    uint32_t agents = (uint32_t)cli_whole(args, "agents", 0, MF_MAX_AGENTS, 0);
    return cli_text(args, "agents") ? mf_scene_set_agents(scene, agents, error) : MF_OK;
}

mf_status run_prepare(const cli *args, const char *scene, run_plan *plan, mf_error *error)
{
    *plan =
        (run_plan){args, .machine = run_machine(args), .predictor = cli_text(args, "predictor")};
    (void)cli_whole(args, "seed", 0, INT64_MAX, 0); /* report bad flags before a bad scene */
    (void)cli_whole(args, "agents", 0, MF_MAX_AGENTS, 0);
    check_source(args, scene);

    /* An empty world checks --threads and --isa, so that their errors do not name the scene. */
    mf_world *empty = NULL;
    MF_TRY(mf_world_create(&plan->machine, &empty, error));
    mf_world_destroy(empty);
    if (cli_text(args, "replay"))
        return MF_OK;
    if (cli_text(args, "load"))
        return mf_read_record_file(cli_text(args, "load"), MF_RECORD_SNAPSHOT, &plan->snapshot,
                                   error);

    MF_TRY(mf_scene_read(scene, &plan->scene, error));
    return run_apply_flags(args, plan->scene, error);
}

void run_plan_free(run_plan *plan)
{
    mf_scene_destroy(plan->scene);
    mf_text_free(&plan->snapshot);
    plan->scene = NULL;
}

mf_status run_set_predictor(mf_world *world, const char *name, mf_error *error)
{
    mf_scene_build_def def = models_build_def();
    return mf_world_load_model(world, name, &def, error);
}

static mf_status start_from_snapshot(const run_plan *plan, run *r, mf_error *error)
{
    const char *name = mf_input_name(cli_text(plan->args, "load"));
    const mf_text *file = &plan->snapshot;
    MF_TRY(mf_prefix_failure(
        mf_world_load(&plan->machine, file->bytes, file->size, &r->world, error), name, error));
    uint32_t version = mf_snapshot_simulation_version(file->bytes, file->size);
    if (version != MF_SIMULATION_VERSION && !plan->is_quiet)
        cli_note(plan->args,
                 "%s is of simulation version %u, and this is %d; it goes on by this version's "
                 "rules",
                 name, version, MF_SIMULATION_VERSION);
    mf_world_clear_events(r->world); /* they belong to the run that was saved */
    MF_TRY(apply_assignments(plan->args, NULL, r->world, error));
    return plan->predictor ? run_set_predictor(r->world, plan->predictor, error) : MF_OK;
}

static mf_status start_replay(const run_plan *plan, run *r, mf_error *error)
{
    const char *path = cli_text(plan->args, "replay");
    MF_TRY(mf_replay_open_file(&plan->machine, path, &r->replay, error));
    r->world = mf_replay_world(r->replay);
    if (!run_is_verified(r))
        cli_note(plan->args,
                 "warning: %s is of simulation version %u, and this is %d; it plays with no "
                 "checks, and may go differently",
                 mf_input_name(path), mf_replay_simulation_version(r->replay),
                 MF_SIMULATION_VERSION);
    return MF_OK;
}

static void print_warning(const char *message, void *plan)
{
    cli_note(((const run_plan *)plan)->args, "warning: %s", message);
}

mf_status run_start(const run_plan *plan, run *r, mf_error *error)
{
    *r = (run){0};
    if (!plan->scene)
        return plan->snapshot.bytes ? start_from_snapshot(plan, r, error)
                                    : start_replay(plan, r, error);
    mf_scene_build_def def = models_build_def();
    def.world = &plan->machine;
    def.predictor = plan->predictor;
    def.warn = plan->is_quiet ? NULL : print_warning;
    def.context = &(run_plan){.args = plan->args};
    return mf_scene_build(plan->scene, &def, &r->world, error);
}

mf_status run_step(run *r, mf_error *error)
{
    return r->replay ? mf_replay_step(r->replay, error) : mf_world_step(r->world, error);
}

bool run_is_over(const run *r)
{
    return r->replay && mf_replay_is_over(r->replay);
}

bool run_is_verified(const run *r)
{
    return !r->replay || mf_replay_simulation_version(r->replay) == MF_SIMULATION_VERSION;
}

int run_exit_status(int status, bool is_verified)
{
    return status == CLI_DONE && !is_verified ? CLI_UNVERIFIED : status;
}

void run_end(run *r)
{
    if (r->replay)
        mf_replay_destroy(r->replay);
    else
        mf_world_destroy(r->world);
    *r = (run){0};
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
