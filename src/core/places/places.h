/* A world's sources, exits and lines. places.c keeps them, exits.c and exit_choice.c lead agents
 * out, and lines.c counts them. world/sources.c spawns them. */
#ifndef MF_PLACES_PLACES_H
#define MF_PLACES_PLACES_H

#include "agents/stage.h"
#include "agents/view.h"
#include "base/array.h"
#include "moodflock/place.h"

/* The kinds are in the order of their owners. */
typedef enum mf_place_kind { MF_SOURCES, MF_EXITS, MF_LINES, MF_PLACE_KINDS } mf_place_kind;

#define MF_EXIT_FEATURES (MF_FEATURE_MOTION | MF_FEATURE_PATHS | MF_FEATURE_EXITS)
#define MF_QUEUE_BINS 32U

/* Those who head for an exit, as of the start of a tick. */
typedef struct mf_exit_queue {
    uint32_t bins[MF_QUEUE_BINS]; /* a histogram of how far they have to go */
    uint32_t held_up;
    float front_distance;
} mf_exit_queue;

typedef struct mf_place {
    union { /* its name and points are NULL, because the array of places moves */
        mf_source_def source;
        mf_exit_def exit;
        mf_line_def line;
    } def;
    char name[MF_MAX_NAME + 1];
    float ends[2][2]; /* of a line */
    mf_tally tally;   /* without its flow */
    double credit;    /* the agents that a source is due to spawn */

    /* An exit learns how fast its queue moves. The first two fade with time. */
    float busy_seconds, served; /* while there was a queue */
    float stalled_seconds;      /* for which its queue's front has not come nearer than the mark */
    float front_mark;
    uint32_t left_lately; /* since those were updated */
    mf_exit_queue queue;  /* scratch */
} mf_place;

typedef struct mf_exit_choice {
    uint32_t agent;
    uint32_t exit; /* 1 more than its id, or 0 for none */
    mf_vec2 goal;
} mf_exit_choice;

typedef struct mf_place_set {
    MF_ARRAY(mf_place) lists[MF_PLACE_KINDS];
    uint64_t open_exits; /* a bit for each */
    /* Choosing can run out of memory, so it first writes to this. */
    MF_ARRAY(mf_exit_choice) choices;
    bool has_queues; /* they were counted in this tick */
} mf_place_set;

extern const mf_def_type mf_source_type, mf_exit_type, mf_line_type;
extern const mf_stage mf_exit_choice_stage, mf_leaving_stage, mf_crossing_stage;

static inline uint32_t mf_place_count(const mf_world *world, mf_place_kind kind)
{
    return world->places->lists[kind].count;
}

static inline mf_place *mf_place_at(const mf_world *world, mf_place_kind kind, uint32_t id)
{
    return &world->places->lists[kind].at[id];
}

/* Returns MF_PLACE_KINDS or more for an owner that is no place. */
static inline mf_place_kind mf_place_kind_of(mf_setting_owner owner)
{
    return (mf_place_kind)((uint32_t)owner - MF_OWNER_SOURCE);
}

static inline void mf_add_to_tally(const mf_world *world, mf_tally *tally)
{
    tally->first_tick = tally->count++ > 0 ? tally->first_tick : world->tick;
    tally->last_tick = world->tick;
}

/* Returns how many more agents a source would spawn, given time. */
static inline uint64_t mf_agents_to_come(const mf_place *source)
{
    const mf_source_def *def = &source->def.source;
    uint64_t limit = def->count < 0 ? UINT64_MAX : (uint64_t)def->count;
    return def->open && def->rate > 0 && limit > source->tally.count ? limit - source->tally.count
                                                                     : 0;
}

/* places.c: these two do what the public calls of that kind do. */
mf_status mf_add_place(mf_world *world, mf_place_kind kind, const void *def, uint32_t *id,
                       mf_error *error);
mf_status mf_set_place(mf_world *world, mf_place_kind kind, uint32_t id, const void *def,
                       mf_error *error);
void mf_note_open_exits(mf_place_set *set);
void mf_free_places(mf_world *world);
void mf_serialize_places(mf_archive *a, mf_world *world);

/* place_settings.c: fails unless an x, y, width and height are unset or inside the world. */
mf_status mf_check_area(const mf_world *world, const float area[4], mf_error *error);
mf_status mf_check_exit_rectangle(const mf_world *world, const float box[4], mf_error *error);
/* Fails unless a place's def, whose settings are in range, suits the world. */
mf_status mf_check_place(const mf_world *world, mf_place_kind kind, const void *def,
                         mf_error *error);

#endif
