/* The line of JSON that says how a run ended. */
#include "cli/run.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

/* Contacts cost time to find, so only groups that ask for them have them counted. */
static bool counts_contacts(const mf_world *world)
{
    bool counts = mf_world_event_total(world, MF_EVENT_CONTACT) > 0;
    mf_group_def group;
    for (mf_group_id g = 0; mf_group_get(world, g, &group, sizeof group, NULL) == MF_OK; g++)
        counts = counts || group.reports_contacts;
    return counts;
}

/* Appends the key of a place's object, and opens that. */
static void begin_place(mf_text *line, const char *list, uint32_t index, const char *name)
{
    json_t *string = json_string(name);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    if (index == 0)
        mf_text_print(line, ", \"%s\": {", list);
    mf_text_print(line, "%s%s: {", index > 0 ? ", " : "", quoted ? quoted : "\"?\"");
    free(quoted);
    json_decref(string);
}

static void print_or_null(mf_text *line, const char *key, bool exists, double value)
{
    mf_text_print(line, ", \"%s\": ", key);
    if (exists)
        mf_text_print(line, "%.6g", value);
    else
        mf_text_print(line, "null");
}

static void print_tally(mf_text *line, const mf_tally *tally, double tick_rate)
{
    mf_text_print(line, "\"count\": %" PRIu64, tally->count);
    print_or_null(line, "first", tally->count > 0, (double)tally->first_tick / tick_rate);
    print_or_null(line, "last", tally->count > 0, (double)tally->last_tick / tick_rate);
    print_or_null(line, "flow", tally->flow > 0, tally->flow);
}

static void summarize_exits(const mf_world *world, double tick_rate, mf_text *line)
{
    uint32_t count = mf_world_exit_count(world);
    if (count == 0)
        return;
    double time = mf_world_time_to_empty(world);
    mf_text_print(line, ", \"exited\": %" PRIu64, mf_world_event_total(world, MF_EVENT_EXITED));
    print_or_null(line, "time_to_empty", time >= 0, time);
    mf_exit_def exit;
    mf_tally tally;
    for (mf_exit_id e = 0; mf_exit_get(world, e, &exit, sizeof exit, NULL) == MF_OK &&
                           mf_exit_get_tally(world, e, &tally, sizeof tally, NULL) == MF_OK;
         e++) {
        begin_place(line, "exits", e, exit.name);
        print_tally(line, &tally, tick_rate);
        mf_text_print(line, "}%s", e + 1 == count ? "}" : "");
    }
}

static void summarize_lines(const mf_world *world, double tick_rate, mf_text *line)
{
    mf_line_def def;
    mf_tally tally;
    for (mf_line_id l = 0; mf_line_get(world, l, &def, sizeof def, NULL) == MF_OK &&
                           mf_line_get_tally(world, l, &tally, sizeof tally, NULL) == MF_OK;
         l++) {
        double length =
            hypot((double)(def.points[2] - def.points[0]), (double)(def.points[3] - def.points[1]));
        begin_place(line, "lines", l, def.name);
        print_tally(line, &tally, tick_rate);
        print_or_null(line, "specific_flow", tally.flow > 0, tally.flow / length);
        mf_text_print(line, ", \"backward\": %" PRIu64 "}%s", tally.backward,
                      l + 1 == mf_world_line_count(world) ? "}" : "");
    }
}

void run_summarize(const run *r, mf_text *line)
{
    const mf_world *world = r->world;
    mf_world_def def;
    mf_world_get_def(world, &def, sizeof def);
    mf_text_print(line,
                  "\"seed\": %" PRIu64 ", \"ticks\": %" PRIu64 ", \"agents\": %u, "
                  "\"hash\": \"%016" PRIx64 "\", \"contacts\": ",
                  def.seed, mf_world_tick(world), mf_world_agent_count(world),
                  mf_world_hash(world));
    if (counts_contacts(world))
        mf_text_print(line, "%" PRIu64, mf_world_event_total(world, MF_EVENT_CONTACT));
    else
        mf_text_print(line, "null");
    mf_text_print(line, ", \"arrived\": %" PRIu64 ", \"simulation_version\": %d",
                  mf_world_event_total(world, MF_EVENT_ARRIVED), MF_SIMULATION_VERSION);
    summarize_exits(world, (double)def.tick_rate, line);
    summarize_lines(world, (double)def.tick_rate, line);
    if (!run_is_verified(r))
        mf_text_print(line, ", \"verified\": false");
}

mf_status run_print_summary(const run *r, FILE *file, mf_error *error)
{
    mf_text line = {0};
    run_summarize(r, &line);
    mf_status status = line.failed ? MF_FAIL_MEMORY(error) : MF_OK;
    if (status == MF_OK)
        (void)fprintf(file, "{%s}\n", line.bytes);
    mf_text_free(&line);
    return status;
}
