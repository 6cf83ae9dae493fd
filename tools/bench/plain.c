/* Plain boids: each tick sorts them into a grid by counting sort, and then steers each one. */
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
#define STEP 2.0F /* the distance moved in a tick */
#define AGILITY 0.05F

typedef struct boid {
    float x, y, heading_x, heading_y; /* a position and a unit heading */
} boid;

typedef struct flock {
    uint32_t count, across;
    float side;
    boid *now, *next;
    uint32_t *ends; /* cell c's boids are now[ends[c]] up to now[ends[c + 1]] */
} flock;

typedef struct neighbor_sums {
    boid sum; /* of offsets and headings */
    float away_x, away_y, seen;
} neighbor_sums;

static uint32_t cell_of(const flock *f, float coordinate)
{
    uint32_t cell = (uint32_t)(coordinate * (float)f->across / f->side);
    return cell < f->across ? cell : f->across - 1;
}

static void sort_into_cells(flock *f)
{
    size_t cells = (size_t)f->across * f->across;
    memset(f->ends, 0, (cells + 2) * sizeof *f->ends);
    for (const boid *b = f->next; b < f->next + f->count; b++)
        f->ends[cell_of(f, b->y) * f->across + cell_of(f, b->x) + 2]++;
    for (size_t cell = 2; cell <= cells; cell++)
        f->ends[cell] += f->ends[cell - 1];
    for (const boid *b = f->next; b < f->next + f->count; b++)
        f->now[f->ends[cell_of(f, b->y) * f->across + cell_of(f, b->x) + 1]++] = *b;
}

/* If the cell lies across a wrapped edge, the caller shifts `me` by the world's side. */
static void add_neighbors(const flock *f, uint32_t cell, boid me, neighbor_sums *seen)
{
    for (const boid *other = f->now + f->ends[cell]; other < f->now + f->ends[cell + 1]; other++) {
        float x = other->x - me.x;
        float y = other->y - me.y;
        float squared = x * x + y * y;
        if (squared >= VIEW * VIEW || squared == 0 ||
            x * me.heading_x + y * me.heading_y < BLIND_COSINE * sqrtf(squared))
            continue;
        seen->sum = (boid){seen->sum.x + x, seen->sum.y + y, seen->sum.heading_x + other->heading_x,
                           seen->sum.heading_y + other->heading_y};
        seen->seen++;
        if (squared < SPACE * SPACE) {
            seen->away_x -= SPACE * x / squared;
            seen->away_y -= SPACE * y / squared;
        }
    }
}

static float wrap(const flock *f, float coordinate)
{
    if (coordinate < 0)
        return coordinate + f->side;
    return coordinate < f->side ? coordinate : coordinate - f->side;
}

static boid step_boid(const flock *f, boid me)
{
    neighbor_sums seen = {0};
    uint32_t cells[2][3];
    float positions[2][3];
    for (int axis = 0; axis < 2; axis++) {
        float at = axis ? me.y : me.x;
        uint32_t cell = cell_of(f, at);
        bool is_last = cell + 1 == f->across;
        memcpy(cells[axis],
               (const uint32_t[]){(cell ? cell : f->across) - 1, cell, is_last ? 0 : cell + 1},
               sizeof cells[axis]);
        memcpy(positions[axis],
               (const float[]){cell ? at : at + f->side, at, is_last ? at - f->side : at},
               sizeof positions[axis]);
    }
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            add_neighbors(
                f, cells[1][row] * f->across + cells[0][column],
                (boid){positions[0][column], positions[1][row], me.heading_x, me.heading_y}, &seen);

    float share = 1 / fmaxf(seen.seen, 1);
    float heading_x = me.heading_x + AGILITY * ((seen.sum.x / VIEW + seen.sum.heading_x) * share +
                                                0.3F * seen.away_x);
    float heading_y = me.heading_y + AGILITY * ((seen.sum.y / VIEW + seen.sum.heading_y) * share +
                                                0.3F * seen.away_y);
    float length = fmaxf(sqrtf(heading_x * heading_x + heading_y * heading_y), 1e-9F);
    return (boid){wrap(f, me.x + STEP * heading_x / length),
                  wrap(f, me.y + STEP * heading_y / length), heading_x / length,
                  heading_y / length};
}

mf_status plain_time(uint32_t agents, uint64_t ticks, double *seconds, mf_error *error)
{
    flock f = {.count = agents, .side = (float)workload_side(agents)};
    f.across = (uint32_t)(f.side / VIEW);
    f.now = calloc(agents, sizeof *f.now);
    f.next = calloc(agents, sizeof *f.next);
    f.ends = calloc((size_t)f.across * f.across + 2, sizeof *f.ends);
    bool has_memory = f.now && f.next && f.ends;
    for (uint32_t i = 0; has_memory && i < agents; i++) {
        float angle = 2 * (float)M_PI * mf_random_unit(mf_mix(i, 3));
        f.next[i] =
            (boid){f.side * mf_random_unit(mf_mix(mf_mix(i, 1), 1)),
                   f.side * mf_random_unit(mf_mix(mf_mix(i, 2), 2)), cosf(angle), sinf(angle)};
    }
    double start = mf_seconds();
    for (uint64_t tick = 0; has_memory && tick < ticks; tick++) {
        sort_into_cells(&f);
        for (uint32_t i = 0; i < agents; i++)
            f.next[i] = step_boid(&f, f.now[i]);
    }
    *seconds = mf_seconds() - start;
    free(f.now);
    free(f.next);
    free(f.ends);
    return has_memory ? MF_OK : MF_FAIL_MEMORY(error);
}
