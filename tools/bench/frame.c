/* The C side of the bindings' benchmarks: a frame is a step and a read of all positions. */
#include <moodflock/moodflock.h>

mf_world *frame_load(const void *snapshot, size_t size, uint32_t threads);
double frame_run(mf_world *world, float *points, uint32_t capacity);
uint64_t frame_finish(mf_world *world);

/* Returns NULL on failure. */
mf_world *frame_load(const void *snapshot, size_t size, uint32_t threads)
{
    mf_world_def def;
    mf_world_def_init(&def, sizeof def);
    def.threads = threads;
    mf_world *world = NULL;
    return mf_world_load(&def, snapshot, size, &world, NULL) == MF_OK ? world : NULL;
}

/* Returns the sum of all coordinates, or -1 on failure. */
double frame_run(mf_world *world, float *points, uint32_t capacity)
{
    if (mf_world_step(world, NULL) != MF_OK)
        return -1;
    uint32_t count = mf_world_read_positions(world, points, capacity);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)(points[2 * i] + points[2 * i + 1]);
    return sum;
}

/* Frees the world, and returns its last hash. */
uint64_t frame_finish(mf_world *world)
{
    uint64_t hash = mf_world_hash(world);
    mf_world_destroy(world);
    return hash;
}
