/* A world: it owns the agents, groups and zones, and advances them one fixed tick at a time. */
#ifndef MOODFLOCK_WORLD_H
#define MOODFLOCK_WORLD_H

#include "moodflock/base.h"

MF_BEGIN_C

#define MF_MAX_WORLD_SIDE 1000000
#define MF_MAX_THREADS 256

typedef enum mf_edges {
    MF_EDGES_WRAP = 0, /* opposite edges are joined, for sight and zones too */
    MF_EDGES_WALLS = 1 /* agents turn away from the edges and never leave */
} mf_edges;

typedef enum mf_score_mode {
    MF_SCORES_RANDOM = 0, /* drawn anew at each refresh, unless they were given */
    MF_SCORES_FIXED = 1,  /* as given, or drawn once */
    MF_SCORES_DYNAMIC = 2 /* raised by causes, and decaying: see docs/emotions.md */
} mf_score_mode;

/* The instruction set of the inner loops. All give the same bits. */
typedef enum mf_isa {
    MF_ISA_AUTO = 0, /* the widest that this processor runs */
    MF_ISA_SCALAR = 1,
    MF_ISA_SSE2 = 2,
    MF_ISA_AVX2 = 3,
    MF_ISA_AVX512 = 4,
    MF_ISA_NEON = 5
} mf_isa;

/* Like malloc and free. Called only on the thread that calls the library. */
typedef void *mf_allocate_fn(size_t size, void *context);
typedef void mf_release_fn(void *memory, void *context);

/* A host's task system: calls task(job, i) once for each i below `count`, in any order and on
 * any threads, and returns when all are done. */
typedef void mf_job_fn(void *job, uint32_t index);
typedef void mf_parallel_for_fn(mf_job_fn *task, void *job, uint32_t count, void *context);

typedef struct mf_world_def {
    size_t struct_size;

    /* These settings decide what happens in a run. */
    uint64_t seed;            /* 1 */
    float size[2];            /* 800 by 600 */
    mf_edges edges;           /* MF_EDGES_WRAP */
    float tick_rate;          /* 60 ticks a second */
    mf_score_mode score_mode; /* MF_SCORES_RANDOM */
    int32_t refresh_ticks;    /* 120 */
    int32_t route_budget;     /* 200,000: the work on routes in a tick; see docs/routes.md */

    /* These settings decide how it is computed. None of them changes a result. */
    uint32_t threads; /* one per processor; they start only once the crowd is large */
    mf_isa isa;       /* MF_ISA_AUTO */
    mf_allocate_fn *allocate;
    mf_release_fn *release;
    void *allocator_context;
    mf_parallel_for_fn *parallel_for; /* if set, the world starts no threads */
    void *parallel_context;
} mf_world_def;

MF_API void mf_world_def_init(mf_world_def *def, size_t size);

/* Makes an empty world at tick 0, with the exact predictor. */
MF_API mf_status mf_world_create(const mf_world_def *def, mf_world **world, mf_error *error);

/* Frees a world and ends its threads. NULL is allowed. */
MF_API void mf_world_destroy(mf_world *world);

/* Fills `def` with the current settings. `isa` is the one in use, never MF_ISA_AUTO. */
MF_API void mf_world_get_def(const mf_world *world, mf_world_def *def, size_t size);

/* Advances one tick of 1 / tick_rate seconds. With frames of another length, step whenever that
 * much time has gathered, and draw at position - velocity * (the time until the next step). It
 * can fail only for lack of memory or at the limit of agents or of a recording. */
MF_API mf_status mf_world_step(mf_world *world, mf_error *error);

/* Returns how many steps have been taken. */
MF_API uint64_t mf_world_tick(const mf_world *world);

/* Returns a digest of all the state that the future of the run depends on. */
MF_API uint64_t mf_world_hash(const mf_world *world);

/* Returns the name of a stage of the tick, or NULL past the last. Stages are diagnostics: their
 * names and their number may change with any version. */
MF_API const char *mf_stage_name(uint32_t stage_index);

/* Returns the seconds that a stage took in the last step, or 0 if it had nothing to do. */
MF_API double mf_world_stage_seconds(const mf_world *world, uint32_t stage_index);

/* Returns "auto", "scalar", "sse2", "avx2", "avx512" or "neon", or NULL for any other value. */
MF_API const char *mf_isa_name(mf_isa isa);

/* Returns whether this build has the instruction set and this processor runs it. */
MF_API bool mf_isa_available(mf_isa isa);

MF_END_C
#endif
