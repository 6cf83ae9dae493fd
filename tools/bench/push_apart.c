#include "bench/push_apart.h"

#include "base/error.h"
#include "base/system.h"
#include "bench/horde.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct body {
    mf_vec2 at;
    uint32_t target;
} body;

typedef struct crowd {
    uint32_t count, across;
    float side, radius, step;
    body *sorted, *moved;
    uint32_t *ends; /* cell c's bodies are sorted[ends[c]] up to sorted[ends[c + 1]] */
    mf_vec2 targets[WORKLOAD_GOALS];
} crowd;

static uint32_t cell_along(const crowd *c, float coordinate)
{
    return (uint32_t)mf_clamp(coordinate * (float)c->across / c->side, 1, (float)c->across - 2);
}

static uint32_t cell_of(const crowd *c, mf_vec2 at)
{
    return cell_along(c, at.y) * c->across + cell_along(c, at.x);
}

static void seek_and_sort(crowd *c)
{
    size_t cells = (size_t)c->across * c->across;
    memset(c->ends, 0, (cells + 2) * sizeof *c->ends);
    for (body *b = c->moved; b < c->moved + c->count; b++) {
        mf_vec2 way = {c->targets[b->target].x - b->at.x, c->targets[b->target].y - b->at.y};
        float share = c->step / mf_max(sqrtf(way.x * way.x + way.y * way.y), c->step);
        b->at = (mf_vec2){b->at.x + share * way.x, b->at.y + share * way.y};
        c->ends[cell_of(c, b->at) + 2]++;
    }
    for (size_t cell = 2; cell <= cells; cell++)
        c->ends[cell] += c->ends[cell - 1];
    for (const body *b = c->moved; b < c->moved + c->count; b++)
        c->sorted[c->ends[cell_of(c, b->at) + 1]++] = *b;
}

static body push_apart(const crowd *c, body me)
{
    body pushed = me;
    float touch = 2 * c->radius;
    for (uint32_t row = 0, first = cell_of(c, me.at) - c->across - 1; row < 3;
         row++, first += c->across) {
        for (const body *other = c->sorted + c->ends[first]; other < c->sorted + c->ends[first + 3];
             other++) {
            mf_vec2 away = {me.at.x - other->at.x, me.at.y - other->at.y};
            float squared = away.x * away.x + away.y * away.y;
            if (squared >= touch * touch || squared == 0)
                continue;
            float share = 0.5F * (touch / sqrtf(squared) - 1);
            pushed.at = (mf_vec2){pushed.at.x + share * away.x, pushed.at.y + share * away.y};
        }
    }
    return pushed;
}

mf_status push_apart_time(bool is_horde, uint32_t agents, uint64_t ticks, double *seconds,
                          mf_error *error)
{
    crowd c = {.count = agents,
               .side = (float)(is_horde ? horde_side(agents) : workload_side(agents)),
               .radius = is_horde ? HORDE_RADIUS : 4,
               .step = (is_horde ? HORDE_SPEED : 120) / 60};
    c.across = (uint32_t)(c.side / (2 * c.radius));
    c.sorted = calloc(agents, sizeof *c.sorted);
    c.moved = calloc(agents, sizeof *c.moved);
    c.ends = calloc((size_t)c.across * c.across + 2, sizeof *c.ends);
    bool has_memory = c.sorted && c.moved && c.ends;
    for (uint32_t i = 0; has_memory && i < agents; i++)
        c.moved[i] = (body){workload_position((double)c.side, 3 * (uint64_t)i),
                            is_horde ? 0 : i % WORKLOAD_GOALS};
    for (uint32_t g = 0; g < WORKLOAD_GOALS; g++)
        c.targets[g] = workload_goal((double)c.side, g);
    double start = mf_seconds();
    for (uint64_t tick = 0; has_memory && tick < ticks; tick++) {
        if (is_horde)
            c.targets[0] = horde_loop_at(agents, tick);
        seek_and_sort(&c);
        for (uint32_t i = 0; i < agents; i++)
            c.moved[i] = push_apart(&c, c.sorted[i]);
    }
    *seconds = mf_seconds() - start;
    free(c.sorted);
    free(c.moved);
    free(c.ends);
    return has_memory ? MF_OK : MF_FAIL_MEMORY(error);
}
