#include "bench/plain.h"

#include "base/error.h"
#include "base/random.h"
#include "base/system.h"
#include "bench/workloads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define VIEW ((float)WORKLOAD_VIEW)
#define SPACE (0.4F * VIEW)
#define BLIND_COSINE (-0.7071F)
#define STEP 2.0F /* in a tick */
#define AGILITY 0.05F

typedef struct bird {
    float x, y, east, south; /* a place and a heading */
} bird;

typedef struct sky {
    uint32_t count, across;
    float side;
    bird *now, *next;
    uint32_t *ends; /* of each cell's birds in `now` */
} sky;

typedef struct impression {
    bird sum; /* of offsets and headings */
    float away_x, away_y, seen;
} impression;

static uint32_t lane_of(const sky *s, float coordinate)
{
    uint32_t lane = (uint32_t)(coordinate * (float)s->across / s->side);
    return lane < s->across ? lane : s->across - 1;
}

static void bin(sky *s)
{
    size_t cells = (size_t)s->across * s->across;
    memset(s->ends, 0, (cells + 2) * sizeof *s->ends);
    for (const bird *b = s->next; b < s->next + s->count; b++)
        s->ends[lane_of(s, b->y) * s->across + lane_of(s, b->x) + 2]++;
    for (size_t cell = 2; cell <= cells; cell++)
        s->ends[cell] += s->ends[cell - 1];
    for (const bird *b = s->next; b < s->next + s->count; b++)
        s->now[s->ends[lane_of(s, b->y) * s->across + lane_of(s, b->x) + 1]++] = *b;
}

/* `me` is shifted by a side where the cell lies across an edge. */
static void look_into(const sky *s, uint32_t cell, bird me, impression *seen)
{
    for (const bird *other = s->now + s->ends[cell]; other < s->now + s->ends[cell + 1]; other++) {
        float x = other->x - me.x;
        float y = other->y - me.y;
        float squared = x * x + y * y;
        if (squared >= VIEW * VIEW || squared == 0 ||
            x * me.east + y * me.south < BLIND_COSINE * sqrtf(squared))
            continue;
        seen->sum = (bird){seen->sum.x + x, seen->sum.y + y, seen->sum.east + other->east,
                           seen->sum.south + other->south};
        seen->seen++;
        if (squared < SPACE * SPACE) {
            seen->away_x -= SPACE * x / squared;
            seen->away_y -= SPACE * y / squared;
        }
    }
}

static float inside(const sky *s, float coordinate)
{
    if (coordinate < 0)
        return coordinate + s->side;
    return coordinate < s->side ? coordinate : coordinate - s->side;
}

static bird fly(const sky *s, bird me)
{
    impression seen = {0};
    uint32_t lanes[2][3];
    float places[2][3];
    for (int axis = 0; axis < 2; axis++) {
        float at = axis ? me.y : me.x;
        uint32_t lane = lane_of(s, at);
        bool is_last = lane + 1 == s->across;
        memcpy(lanes[axis],
               (const uint32_t[]){(lane ? lane : s->across) - 1, lane, is_last ? 0 : lane + 1},
               sizeof lanes[axis]);
        memcpy(places[axis],
               (const float[]){lane ? at : at + s->side, at, is_last ? at - s->side : at},
               sizeof places[axis]);
    }
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            look_into(s, lanes[1][row] * s->across + lanes[0][column],
                      (bird){places[0][column], places[1][row], me.east, me.south}, &seen);

    float share = 1 / fmaxf(seen.seen, 1);
    float east =
        me.east + AGILITY * ((seen.sum.x / VIEW + seen.sum.east) * share + 0.3F * seen.away_x);
    float south =
        me.south + AGILITY * ((seen.sum.y / VIEW + seen.sum.south) * share + 0.3F * seen.away_y);
    float length = fmaxf(sqrtf(east * east + south * south), 1e-9F);
    return (bird){inside(s, me.x + STEP * east / length), inside(s, me.y + STEP * south / length),
                  east / length, south / length};
}

mf_status plain_time(uint32_t agents, uint64_t ticks, double *seconds, mf_error *error)
{
    sky s = {.count = agents, .side = (float)workload_side(agents)};
    s.across = (uint32_t)(s.side / VIEW);
    s.now = calloc(agents, sizeof *s.now);
    s.next = calloc(agents, sizeof *s.next);
    s.ends = calloc((size_t)s.across * s.across + 2, sizeof *s.ends);
    bool has_memory = s.now && s.next && s.ends;
    for (uint32_t i = 0; has_memory && i < agents; i++) {
        float angle = 2 * (float)M_PI * mf_random_unit(mf_mix(i, 3));
        s.next[i] =
            (bird){s.side * mf_random_unit(mf_mix(mf_mix(i, 1), 1)),
                   s.side * mf_random_unit(mf_mix(mf_mix(i, 2), 2)), cosf(angle), sinf(angle)};
    }
    double start = mf_seconds();
    for (uint64_t tick = 0; has_memory && tick < ticks; tick++) {
        bin(&s);
        for (uint32_t i = 0; i < agents; i++)
            s.next[i] = fly(&s, s.now[i]);
    }
    *seconds = mf_seconds() - start;
    free(s.now);
    free(s.next);
    free(s.ends);
    return has_memory ? MF_OK : MF_FAIL_MEMORY(error);
}
