/* Builds a workload's world, and measures its ticks, memory and snapshots. */
#include "bench/trial.h"

#include "base/error.h"
#include "base/system.h"
#include "moodflock/model.h"
#include "moodflock/moodflock.h"
#include "moodflock/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Neighbors are counted by brute force for about this many agents, outside the timing. */
#define SAMPLE 300U
#define MIN_SEGMENT_TICKS 15U

typedef struct memory_counter {
    size_t live, peak;
} memory_counter;

/* Each block is preceded by its size. */
static void *allocate_counted(size_t size, void *context)
{
    memory_counter *counter = context;
    max_align_t *block = malloc(sizeof *block + size);
    if (!block)
        return NULL;
    memcpy(block, &size, sizeof size);
    counter->live += size;
    counter->peak = counter->live > counter->peak ? counter->live : counter->peak;
    return block + 1;
}

static void release_counted(void *memory, void *context)
{
    max_align_t *block = (max_align_t *)memory - 1;
    size_t size = 0;
    memcpy(&size, block, sizeof size);
    ((memory_counter *)context)->live -= size;
    free(block);
}

/* Returns the mean neighbor count. `positions` has room for every x, followed by every y. */
static double count_neighbors(const mf_world *world, mf_pose *poses, float *positions, float side)
{
    uint32_t count = mf_world_read_poses(world, poses, UINT32_MAX, sizeof *poses);
    float *x = positions;
    float *y = positions + count;
    for (uint32_t i = 0; i < count; i++) {
        x[i] = poses[i].position[0];
        y[i] = poses[i].position[1];
    }
    mf_group_def group = {0};
    (void)mf_group_get(world, 0, &group, sizeof group, NULL);
    uint64_t sampled = 0;
    uint64_t within = 0;
    for (uint32_t i = 0; i < count; i += count / SAMPLE + 1, sampled++) {
        uint32_t near = 0;
        for (size_t j = 0; j < count; j++) {
            float across = side / 2 - fabsf(fabsf(x[i] - x[j]) - side / 2);
            float down = side / 2 - fabsf(fabsf(y[i] - y[j]) - side / 2);
            near += across * across + down * down < group.view_radius * group.view_radius;
        }
        within += near - 1;
    }
    return (double)within / (double)sampled;
}

/* Times one tick. `last` holds the seconds that the previous tick took. */
static mf_status time_tick(mf_world *world, trial *t, double *last, mf_error *error)
{
    double start = mf_seconds();
    if (t->load->play)
        MF_TRY(t->load->play(world, t->agents, error));
    MF_TRY(mf_world_step(world, error));
    double seconds = mf_seconds() - start;
    t->seconds += seconds;
    t->slowest = fmax(t->slowest, seconds);
    if (mf_world_tick(world) % (uint64_t)t->machine.refresh_ticks == 0 &&
        seconds * t->before_refresh >= t->refresh * *last) {
        t->refresh = seconds;
        t->before_refresh = *last;
    }
    *last = seconds;
    for (uint32_t stage = 0; stage < TRIAL_STAGES; stage++)
        t->stages[stage] += mf_world_stage_seconds(world, stage);
    return MF_OK;
}

static mf_status time_segments(mf_world *world, uint64_t ticks, mf_pose *poses, float *positions,
                               trial *t, mf_error *error)
{
    t->segments = ticks / MIN_SEGMENT_TICKS < TRIAL_SEGMENTS ? (uint32_t)(ticks / MIN_SEGMENT_TICKS)
                                                             : TRIAL_SEGMENTS;
    t->segments += t->segments == 0;
    double before = count_neighbors(world, poses, positions, t->machine.size[0]);
    double last = 0;
    for (uint32_t segment = 0; segment < t->segments; segment++) {
        uint64_t length = (ticks + segment) / t->segments;
        double start = t->seconds;
        for (uint64_t tick = 0; tick < length; tick++)
            MF_TRY(time_tick(world, t, &last, error));
        double after = count_neighbors(world, poses, positions, t->machine.size[0]);
        t->segment_tick[segment] = (t->seconds - start) / (double)length;
        t->segment_neighbors[segment] = (before + after) / 2;
        t->neighbors += t->segment_neighbors[segment] / t->segments;
        before = after;
    }
    return MF_OK;
}

/* Keeps the best of three rounds, because a game that saves every tick has a warm buffer. */
static mf_status time_snapshots(mf_world *world, trial *t, mf_error *error)
{
    t->snapshot_bytes = mf_world_snapshot_size(world);
    void *bytes = malloc(t->snapshot_bytes);
    mf_status status = bytes ? MF_OK : MF_FAIL_MEMORY(error);
    t->save = t->restore = HUGE_VAL;
    for (int round = 0; round < 3 && status == MF_OK; round++) {
        double start = mf_seconds();
        status = mf_world_save(world, bytes, t->snapshot_bytes, NULL, error);
        double between = mf_seconds();
        if (status == MF_OK)
            status = mf_world_restore(world, bytes, t->snapshot_bytes, error);
        t->save = fmin(t->save, between - start);
        t->restore = fmin(t->restore, mf_seconds() - between);
    }
    free(bytes);
    return status;
}

static mf_status build(const mf_text *text, const mf_world_def *machine, mf_world **world,
                       mf_error *error)
{
    if (text->failed)
        return MF_FAIL_MEMORY(error);
    mf_scene *scene = NULL;
    MF_TRY(mf_scene_parse(text->bytes, text->size, "the workload", &scene, error));
    mf_scene_build_def def;
    mf_scene_build_def_init(&def, sizeof def);
    def.world = machine;
    def.load_predictor = mf_predictor_load;
    mf_status status = mf_scene_build(scene, &def, world, error);
    mf_scene_destroy(scene);
    return status;
}

mf_status trial_run(const workload *load, const mf_world_def *machine, uint32_t agents,
                    uint64_t ticks, trial *result, mf_error *error)
{
    memory_counter memory = {0};
    *result = (trial){load, agents, .machine = *machine};
    result->machine.allocate = allocate_counted;
    result->machine.release = release_counted;
    result->machine.allocator_context = &memory;
    mf_text scene = {0};
    workload_write_scene(load, agents, ticks, &scene);
    mf_world *world = NULL;
    mf_pose *poses = calloc(agents + 1, sizeof *poses);
    float *positions = calloc(2 * ((size_t)agents + 1), sizeof *positions);
    mf_status status =
        poses && positions ? build(&scene, &result->machine, &world, error) : MF_FAIL_MEMORY(error);
    if (status == MF_OK && load->prepare)
        status = load->prepare(world, error);
    mf_world_select_events(world, 0);
    mf_world_get_def(world, &result->machine, sizeof result->machine);
    if (status == MF_OK)
        status = time_segments(world, ticks, poses, positions, result, error);
    result->peak_bytes = memory.peak;
    result->contacts = mf_world_event_total(world, MF_EVENT_CONTACT);
    if (status == MF_OK)
        status = time_snapshots(world, result, error);
    result->hash = mf_world_hash(world);
    mf_world_destroy(world);
    mf_text_free(&scene);
    free(poses);
    free(positions);
    return status;
}

double trial_tick_at(const trial *t, double neighbors)
{
    double mean = 0;
    for (uint32_t segment = 0; segment < t->segments; segment++)
        mean += t->segment_tick[segment] / t->segments;
    double covariance = 0;
    double variance = 0;
    for (uint32_t segment = 0; segment < t->segments; segment++) {
        covariance +=
            (t->segment_neighbors[segment] - t->neighbors) * (t->segment_tick[segment] - mean);
        variance += (t->segment_neighbors[segment] - t->neighbors) *
                    (t->segment_neighbors[segment] - t->neighbors);
    }
    return variance > 0 ? mean + covariance / variance * (neighbors - t->neighbors) : mean;
}
