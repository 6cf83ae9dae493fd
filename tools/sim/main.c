/* moodflock-sim: runs a scene with no window. */
#include "cli/models.h"
#include "cli/schema.h"
#include "sim/batch_run.h"

static const cli_option options[] = {
    {"ticks", "N", "how many ticks to run (default: 600, or all of a replay)"},
    {"trajectory", "F", "write every agent's state as CSV"},
    {"trajectory-format", "T", "csv, or pedpy for the text that PedPy reads (default: csv)"},
    {"events", "F", "write every event as CSV"},
    {"metrics", "F", "write each group's measures as CSV"},
    {"density-map", "F", "draw the mean density of agents as an SVG picture"},
    {"every", "N", "write the trajectory and metrics every N ticks (default: 1)"},
    {"save", "F", "write a snapshot at the end"},
    {"seeds", "A..B", "a study: run with each of these seeds"},
    {"sweep", "PATH=V1,V2", "a study: run with each of these values; may be repeated"},
    {"shard", "I/N", "run only the Ith of every N runs of a study"},
    {"schema", NULL, "print the JSON Schema of scene files"},
    {0},
};

static const cli_command command = {
    .name = "moodflock-sim",
    .usage = "SCENE [OPTIONS]",
    .about = "Runs a scene with no window and prints a summary as one line of JSON.\n"
             "SCENE is a file, - for standard input, or the name of a bundled scene.\n"
             "A CSV named - goes to standard output, and the summary then to standard error.\n"
             "A study prints a line for each run, and {run} in a file's name is that run's number.",
    .examples = "  moodflock-sim paper --ticks 1800 --metrics metrics.csv --every 60\n"
                "  moodflock-sim fear --predictor nn --events -\n"
                "  moodflock-sim paper --agents 200 --set groups.birds.view.angle=90\n"
                "  moodflock-sim evacuation --ticks 4000 --density-map density.svg\n"
                "  moodflock-sim maze --ticks 300 --save maze.snapshot\n"
                "  moodflock-sim --load maze.snapshot --ticks 300\n"
                "  moodflock-sim paper --seeds 1..10 --sweep groups.birds.view.angle=90,180,270\n",
    .options = {options, run_scene_options, run_machine_options},
    .takes_operand = true,
};

static mf_status run_once(const run_plan *plan, simulation s, bool *is_verified, mf_error *error)
{
    bool streams = simulation_takes_standard_output(&s);
    progress bar = progress_begin("simulating");
    s.bar = streams || s.ticks == INT64_MAX ? NULL : &bar;
    run r;
    mf_status status = run_start(plan, &r, error);
    if (status == MF_OK)
        status = simulate(&s, &r, error);
    progress_end(&bar);
    if (status == MF_OK)
        status = run_print_summary(&r, streams ? stderr : stdout, error);
    *is_verified = run_is_verified(&r);
    run_end(&r);
    return status;
}

int main(int argc, char **argv)
{
    cli args = cli_parse(&command, argc, argv);
    mf_error error;
    if (cli_text(&args, "list"))
        return cli_finish(&args, run_list_scenes(&error), &error);
    if (cli_text(&args, "schema"))
        return cli_finish(&args, schema_print(&error), &error);
    simulation each = simulation_from(&args);
    sweep runs = sweep_from(&args);
    if (sweep_is_asked_for(&args))
        batch_run_check_files(&each);

    run_plan plan;
    bool is_verified = true;
    mf_status status = run_prepare(&args, args.operand, &plan, &error);
    if (status == MF_OK)
        status = sweep_is_asked_for(&args) ? batch_run_all(&runs, &plan, &each, &error)
                                           : run_once(&plan, each, &is_verified, &error);
    run_plan_free(&plan);
    models_forget();
    return run_exit_status(cli_finish(&args, status, &error), is_verified);
}
