/* Writes a world's agents, events and metrics as rows of CSV. */
#include "moodflock/csv.h"

#include "base/error.h"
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
static void write_group_name(const mf_world *world, mf_group_id group, FILE *file)
{
    mf_group_def def;
    if (mf_group_get(world, group, &def, sizeof def, NULL) != MF_OK)
        return;
    const char *visible = def.name + strspn(def.name, " ");
    const char *quote = strpbrk(def.name, ",;\"") ? "\"" : "";
    (void)fprintf(file, ",%s%s", quote, *visible && strchr("=+-@", *visible) ? "'" : "");
    for (const char *c = def.name; *c; c++) {
        if (*c == '"')
            (void)fputc('"', file);
        (void)fputc(*c, file);
    }
    (void)fputs(quote, file);
}

static int by_id(const void *first, const void *second)
{
    mf_agent_id a = ((const mf_agent_state *)first)->id;
    mf_agent_id b = ((const mf_agent_state *)second)->id;
    return (a > b) - (a < b);
}

static mf_status write_trajectory(mf_world *world, FILE *file, mf_error *error)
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
        (void)fprintf(file, FLOAT FLOAT FLOAT FLOAT ",%s" FLOAT FLOAT FLOAT FLOAT ",%u,%s,%s\n",
                      (double)a->position[0], (double)a->position[1], (double)a->velocity[0],
                      (double)a->velocity[1], mf_emotion_name(a->emotion), (double)a->scores[0],
                      (double)a->scores[1], (double)a->scores[2], (double)a->scores[3],
                      a->neighbors, mf_role_name(a->role), mf_state_name(a->state));
    }
    free(agents);
    return MF_OK;
}

static mf_status write_events(mf_world *world, FILE *file, mf_error *error)
{
    (void)error;
    mf_event event;
    while (mf_world_poll_events(world, &event, 1, sizeof event)) {
        (void)fprintf(file, "%" PRIu64 ",%s,%u,", event.tick, mf_event_name(event.type),
                      event.agent);
        if (event.other != MF_NO_AGENT)
            (void)fprintf(file, "%u", event.other);
        (void)fprintf(file, FLOAT FLOAT ",%s,%s\n", (double)event.position[0],
                      (double)event.position[1], mf_emotion_name(event.emotion),
                      mf_cause_name(event.cause));
    }
    return MF_OK;
}

static mf_status write_metrics(mf_world *world, FILE *file, mf_error *error)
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
        (void)fputc('\n', file);
    }
    free(all);
    return status;
}

static const struct table {
    const char *header;
    mf_status (*write)(mf_world *world, FILE *file, mf_error *error);
} tables[] = {
    [MF_CSV_TRAJECTORY] = {"tick,id,group,x,y,vx,vy,emotion,anger,distress,fear,joy,neighbors,"
                           "role,state\n",
                           write_trajectory},
    [MF_CSV_EVENTS] = {"tick,event,id,other,x,y,emotion,cause\n", write_events},
    [MF_CSV_METRICS] = {"tick,group,agents,polarization,mean_speed,mean_neighbors,"
                        "nearest_distance,clusters,contacts,nature,anger,distress,fear,joy\n",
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

mf_status mf_csv_write_header(mf_csv_kind kind, FILE *file, mf_error *error)
{
    MF_TRY(check_arguments(kind, file, error));
    (void)fputs(tables[kind].header, file);
    return check_stream(file, error);
}

mf_status mf_csv_write_rows(mf_csv_kind kind, mf_world *world, FILE *file, mf_error *error)
{
    MF_TRY(check_arguments(kind, file, error));
    MF_REQUIRE(world, error);
    mf_c_locale locale = mf_c_locale_enter();
    mf_status status = tables[kind].write(world, file, error);
    if (status == MF_OK)
        status = check_stream(file, error);
    mf_c_locale_leave(locale);
    return status;
}
