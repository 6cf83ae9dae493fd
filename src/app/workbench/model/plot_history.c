/* Measures the crowd after each tick, and samples the agents' positions for their trails. */
#include "app/workbench/model/plot_history.h"

#include <string.h>

#define TRAIL_TICKS 4U

static bool is_fresh(const trail *line, uint64_t tick)
{
    return line->count > 0 && line->tick <= tick && tick - line->tick <= TRAIL_TICKS;
}

/* Trails are in a table indexed by id. If two ids share a slot, the first agent keeps it. */
static void extend_trail(plot_history *t, uint64_t tick, const mf_pose *pose)
{
    trail *line = &t->trails[pose->id % TRAILS];
    if (!is_fresh(line, tick))
        *line = (trail){.id = pose->id};
    if (line->id != pose->id)
        return;
    line->tick = tick;
    line->at[line->count++ % TRAIL_POINTS] = point_of(pose->position);
}

static uint64_t index_of(const series *s, uint64_t tick)
{
    return (tick - s->first_tick) >> s->stride_log2;
}

static void halve(series *s)
{
    for (size_t i = 0; i < PLOT_SAMPLES / 2; i++) {
        uint64_t events = s->at[2 * i].events | s->at[2 * i + 1].events;
        s->at[i] = s->at[2 * i + (s->at[2 * i + 1].after_tick > 0)];
        s->at[i].events = events;
    }
    memset(s->at + PLOT_SAMPLES / 2, 0, sizeof s->at / 2);
    s->stride_log2++;
}

void plot_history_cut(plot_history *t, uint64_t tick)
{
    for (size_t i = 0; i < PLOT_SAMPLES; i++)
        if (t->series.at[i].after_tick > tick + 1)
            t->series.at[i] = (sample){0};
}

void plot_history_add(plot_history *t, uint64_t tick, const mf_pose *poses, uint32_t count,
                      uint64_t events)
{
    uint32_t counts[MF_LAST_OWN_EMOTION + 1] = {0};
    double facing[2] = {0, 0};
    double speed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const mf_pose *p = &poses[i];
        counts[p->emotion]++;
        facing[0] += (double)p->direction[0];
        facing[1] += (double)p->direction[1];
        speed += (double)sqrtf(p->velocity[0] * p->velocity[0] + p->velocity[1] * p->velocity[1]);
        if (tick % TRAIL_TICKS == 0)
            extend_trail(t, tick, p);
    }
    double all = count > 0 ? count : 1;
    while (index_of(&t->series, tick) >= PLOT_SAMPLES)
        halve(&t->series);
    sample *s = &t->series.at[index_of(&t->series, tick)];
    if (s->after_tick > tick + 1) /* the run is being repeated */
        return;
    *s = (sample){tick + 1, .polarization = (float)(hypot(facing[0], facing[1]) / all),
                  .speed = (float)(speed / all), .events = s->events | events};
    for (uint32_t e = 0; e <= MF_LAST_OWN_EMOTION; e++)
        s->fractions[e] = (float)(counts[e] / all);
}

const sample *series_sample(const series *s, uint64_t tick)
{
    uint64_t index = index_of(s, tick);
    return tick >= s->first_tick && index < PLOT_SAMPLES && s->at[index].after_tick > 0
               ? &s->at[index]
               : NULL;
}

const trail *plot_history_trail(const plot_history *t, uint64_t tick, mf_agent_id id)
{
    const trail *line = &t->trails[id % TRAILS];
    return line->id == id && is_fresh(line, tick) ? line : NULL;
}
