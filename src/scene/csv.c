/* Writes a world's agents, events and metrics as rows of CSV. */
#include "moodflock/csv.h"

#include "base/error.h"
#include "base/names.h"
#include "moodflock/moodflock.h"
#include "support/c_locale.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Nine significant digits read back as the same float. */
#define FLOAT ",%.9g"

/* Quotes the name if needed, and adds an apostrophe if a spreadsheet would take it for a
 * formula. */
static void write_name(const char *name, const char *suffix, FILE *file)
{
    const char *visible = name + strspn(name, " ");
    const char *quote = strpbrk(name, ",;\"") ? "\"" : "";
    (void)fprintf(file, ",%s%s", quote, *visible && strchr("=+-@", *visible) ? "'" : "");
    for (const char *c = name; *c; c++) {
        if (*c == '"')
            (void)fputc('"', file);
        (void)fputc(*c, file);
    }
    (void)fprintf(file, "%s%s", suffix, quote);
}

static void write_group_name(const mf_world *world, mf_group_id group, FILE *file)
{
    mf_group_def def;
    if (mf_group_get(world, group, &def, sizeof def, NULL) == MF_OK)
        write_name(def.name, "", file);
}

/* How many of a world's scores and inputs get a column. */
typedef struct extent {
    uint32_t scores, inputs;
} extent;

static extent full_extent(const mf_world *world)
{
    extent all = {mf_world_score_count(world), 0};
    while (mf_world_input_name(world, all.inputs))
        all.inputs++;
    return all;
}

static int by_id(const void *first, const void *second)
{
    mf_agent_id a = ((const mf_agent_state *)first)->id;
    mf_agent_id b = ((const mf_agent_state *)second)->id;
    return (a > b) - (a < b);
}

static mf_status write_trajectory(mf_world *world, extent columns, FILE *file, mf_error *error)
{
    uint32_t count = mf_world_agent_count(world);
    mf_agent_state *agents = malloc(((size_t)count + 1) * sizeof *agents);
    if (!agents)
        return MF_FAIL_MEMORY(error);
    mf_world_read_agents(world, agents, count, sizeof *agents);
    qsort(agents, count, sizeof *agents, by_id);
    for (const mf_agent_state *a = agents; a < agents + count; a++) {
        (void)fprintf(file, "%" PRIu64 ",%u", mf_world_tick(world), a->id);
        write_group_name(world, a->group, file);
        (void)fprintf(file, FLOAT FLOAT FLOAT FLOAT, (double)a->position[0], (double)a->position[1],
                      (double)a->velocity[0], (double)a->velocity[1]);
        write_name(mf_world_emotion_name(world, a->emotion), "", file);
        (void)fprintf(file, FLOAT FLOAT FLOAT FLOAT ",%u,%s,%s", (double)a->scores[0],
                      (double)a->scores[1], (double)a->scores[2], (double)a->scores[3],
                      a->neighbors, mf_role_name(a->role), mf_state_name(a->state));
        for (uint32_t s = MF_SCORE_COUNT; s < columns.scores; s++)
            (void)fprintf(file, FLOAT, (double)a->all_scores[s]);
        for (uint32_t i = 0; i < columns.inputs; i++) {
            float value = 0;
            (void)mf_agent_get_input(world, a->id, mf_world_input_name(world, i), &value, NULL);
            (void)fprintf(file, FLOAT, (double)value);
        }
        (void)fputc('\n', file);
    }
    free(agents);
    return MF_OK;
}

static mf_status write_events(mf_world *world, extent columns, FILE *file, mf_error *error)
{
    (void)columns;
    (void)error;
    mf_event event;
    while (mf_world_poll_events(world, &event, 1, sizeof event)) {
        (void)fprintf(file, "%" PRIu64 ",%s,%u,", event.tick, mf_event_name(event.type),
                      event.agent);
        if (event.other != MF_NO_AGENT)
            (void)fprintf(file, "%u", event.other);
        (void)fprintf(file, FLOAT FLOAT, (double)event.position[0], (double)event.position[1]);
        write_name(mf_world_emotion_name(world, event.emotion), "", file);
        (void)fprintf(file, ",%s\n", mf_cause_name(event.cause));
    }
    return MF_OK;
}

static mf_status write_metrics(mf_world *world, extent columns, FILE *file, mf_error *error)
{
    uint32_t groups = mf_world_group_count(world);
    mf_metrics *all = malloc(((size_t)groups + 1) * sizeof *all);
    if (!all)
        return MF_FAIL_MEMORY(error);
    mf_status status = mf_world_measure(world, all, groups, sizeof *all, error);
    for (uint32_t g = 0; status == MF_OK && g < groups; g++) {
        const mf_metrics *m = &all[g];
        (void)fprintf(file, "%" PRIu64, mf_world_tick(world));
        write_group_name(world, g, file);
        (void)fprintf(file, ",%u" FLOAT FLOAT FLOAT FLOAT ",%u,%" PRIu64, m->agents,
                      m->polarization, m->mean_speed, m->mean_neighbors, m->nearest_distance,
                      m->clusters, m->contacts);
        for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++)
            (void)fprintf(file, ",%u", m->emotions[e]);
        for (uint32_t s = MF_SCORE_COUNT; s < columns.scores; s++)
            (void)fprintf(file, ",%u", m->all_emotions[mf_emotion_of_score(s)]);
        (void)fputc('\n', file);
    }
    free(all);
    return status;
}

static const struct table {
    const char *header;
    mf_status (*write)(mf_world *world, extent columns, FILE *file, mf_error *error);
} tables[] = {
    [MF_CSV_TRAJECTORY] = {"tick,id,group,x,y,vx,vy,emotion,anger,distress,fear,joy,neighbors,"
                           "role,state",
                           write_trajectory},
    [MF_CSV_EVENTS] = {"tick,event,id,other,x,y,emotion,cause", write_events},
    [MF_CSV_METRICS] = {"tick,group,agents,polarization,mean_speed,mean_neighbors,"
                        "nearest_distance,clusters,contacts,nature,anger,distress,fear,joy",
                        write_metrics},
};

static mf_status check_arguments(mf_csv_kind kind, const FILE *file, mf_error *error)
{
    MF_REQUIRE(file, error);
    if ((size_t)kind >= MF_COUNT_OF(tables))
        return MF_FAIL(error, MF_ERROR_INVALID, "kind is %d; it must be an mf_csv_kind", (int)kind);
    return MF_OK;
}

static mf_status check_stream(FILE *file, mf_error *error)
{
    return ferror(file) ? MF_FAIL(error, MF_ERROR_IO, "cannot write: %s", strerror(errno)) : MF_OK;
}

/* A name that a fixed column has too gets a suffix, so that no reader confuses the two. */
static void write_column_name(const char *header, const char *name, const char *suffix, FILE *file)
{
    bool is_taken = false;
    for (const char *at = header; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL)
        is_taken |= strlen(name) == strcspn(at, ",") && mf_common_prefix(name, at) == strlen(name);
    write_name(name, is_taken ? suffix : "", file);
}

mf_status mf_csv_write_full_header(mf_csv_kind kind, const mf_world *world, FILE *file,
                                   mf_error *error)
{
    MF_TRY(check_arguments(kind, file, error));
    const char *header = tables[kind].header;
    extent columns = full_extent(world);
    (void)fputs(header, file);
    for (uint32_t s = MF_SCORE_COUNT; kind != MF_CSV_EVENTS && s < columns.scores; s++)
        write_column_name(header, mf_world_emotion_name(world, mf_emotion_of_score(s)), "_emotion",
                          file);
    for (uint32_t i = 0; kind == MF_CSV_TRAJECTORY && i < columns.inputs; i++)
        write_column_name(header, mf_world_input_name(world, i), "_input", file);
    (void)fputc('\n', file);
    return check_stream(file, error);
}

mf_status mf_csv_write_header(mf_csv_kind kind, FILE *file, mf_error *error)
{
    return mf_csv_write_full_header(kind, NULL, file, error);
}

static mf_status write_rows(mf_csv_kind kind, mf_world *world, extent columns, FILE *file,
                            mf_error *error)
{
    MF_TRY(check_arguments(kind, file, error));
    MF_REQUIRE(world, error);
    mf_c_locale locale = mf_c_locale_enter();
    mf_status status = tables[kind].write(world, columns, file, error);
    if (status == MF_OK)
        status = check_stream(file, error);
    mf_c_locale_leave(locale);
    return status;
}

mf_status mf_csv_write_rows(mf_csv_kind kind, mf_world *world, FILE *file, mf_error *error)
{
    return write_rows(kind, world, full_extent(NULL), file, error);
}

mf_status mf_csv_write_full_rows(mf_csv_kind kind, mf_world *world, FILE *file, mf_error *error)
{
    return write_rows(kind, world, full_extent(world), file, error);
}
