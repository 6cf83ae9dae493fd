/* moodflock-sim: runs a scene with no window. */
#include "common/progress.h"
#include "common/run.h"
#include "moodflock/model.h"
#include "sim/recorder.h"

#define DEFAULT_TICKS 600

static const cli_option options[] = {
    {"ticks", "N", "how many ticks to run (default: 600)"},
    {"trajectory", "F", "write every agent's state as CSV"},
    {"events", "F", "write every event as CSV"},
    {"metrics", "F", "write each group's measures as CSV"},
    {"every", "N", "write the trajectory and metrics every N ticks (default: 1)"},
    {0},
};

static const cli_command command = {
    .name = "moodflock-sim",
    .usage = "SCENE [OPTIONS]",
    .about = "Runs a scene with no window and prints a summary as one line of JSON.\n"
             "SCENE is a file, - for standard input, or the name of a bundled scene.\n"
             "A CSV named - goes to standard output, and the summary then to standard error.",
    .examples = "  moodflock-sim paper --ticks 1800 --metrics metrics.csv --every 60\n"
                "  moodflock-sim fear --predictor nn --events -\n"
                "  moodflock-sim paper --agents 200 --set groups.birds.view.angle=90\n",
    .options = {options, run_scene_options, run_machine_options},
    .takes_operand = true,
};

static mf_status simulate(mf_world *world, uint64_t ticks, recorder *files, progress *bar,
                          mf_error *error)
{
    MF_TRY(recorder_open(files, world, error));
    MF_TRY(recorder_write(files, world, error));
    for (uint64_t tick = 0; tick < ticks; tick++) {
        MF_TRY(mf_world_step(world, error));
        MF_TRY(recorder_write(files, world, error));
        progress_show((double)tick / (double)ticks, bar);
    }
    return recorder_commit(files, error);
}

int main(int argc, char **argv)
{
    cli args = cli_parse(&command, argc, argv);
    mf_error error;
    if (cli_text(&args, "list"))
        return cli_finish(&args, run_list_scenes(&error), &error);
    if (!args.operand)
        cli_bad_usage(&args, "a scene is needed; --list names the bundled ones");
    uint64_t ticks = cli_whole(&args, "ticks", 0, INT64_MAX, DEFAULT_TICKS);
    recorder files = recorder_from(&args);
    bool streams = recorder_takes_standard_output(&files);

    run_plan plan;
    mf_world *world = NULL;
    mf_status status = run_prepare(&args, args.operand, &plan, &error);
    if (status == MF_OK)
        status = run_build(&plan, mf_predictor_load, NULL, &world, &error);
    mf_scene_destroy(plan.scene);
    if (status == MF_OK) {
        progress bar = progress_begin("simulating");
        bar.on_terminal = bar.on_terminal && !streams;
        status = simulate(world, ticks, &files, &bar, &error);
        progress_end(&bar);
    }
    if (status == MF_OK)
        run_print_summary(world, streams ? stderr : stdout);
    recorder_close(&files);
    mf_world_destroy(world);
    return cli_finish(&args, status, &error);
}
