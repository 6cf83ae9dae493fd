/* The rules of Left Alone, after Hassan, Faisal and Arif. Locked in a building at night, the player
 * must look at five things in turn and get out. Guards hunt as a bee colony. */
#ifndef MF_APP_GAMES_LEFT_ALONE_RULES_H
#define MF_APP_GAMES_LEFT_ALONE_RULES_H

#include "app/games/left_alone/house.h"

#define ALONE_LIVES 3
#define ALONE_OBJECTIVES 6
#define ALONE_MAX_GUARDS 6 /* of all patrols together */
#define ALONE_MAX_PATROLS 2
#define ALONE_MAX_ROUTE 8
#define ALONE_NEAR 30.0F /* how near to an objective the player must stand */
#define ALONE_DWELL_TICKS 60
#define ALONE_RUNNING 135.0F
#define ALONE_STARTLING 260.0F /* how far away the noise of an objective frightens guards */
#define ALONE_CREEPING 0.45F   /* a fraction of the running speed */

typedef struct alone_objective {
    const char *text;
    float place[2];
} alone_objective;

typedef enum alone_kind { ALONE_GUARD, ALONE_WATCHMAN, ALONE_HOUND, ALONE_KINDS } alone_kind;

/* The members are the settings of those names in mf_group_def and mf_guard_def. */
typedef struct alone_guard_kind {
    const char *name;
    float speed, sprint, view_radius, view_angle;
    float hearing; /* how far away it hears a running player */
    float patience;
    bool leaves; /* whether it leaves the building after a vain hunt, or patrols again */
} alone_guard_kind;

/* A patrol is one group of guards, who share a route and hunt as one colony. */
typedef struct alone_patrol {
    alone_kind kind;
    int at_first, at_most; /* each objective adds a guard, up to `at_most` */
    int point_count;
    float route[2 * ALONE_MAX_ROUTE];
} alone_patrol;

typedef struct alone_level {
    game_level_title title;
    house_plan plan;
    float start[2];
    alone_objective objectives[ALONE_OBJECTIVES];
    int patrol_count;
    alone_patrol patrols[ALONE_MAX_PATROLS];
} alone_level;

/* These are in levels.c. */
extern const alone_guard_kind alone_guard_kinds[ALONE_KINDS];
extern const alone_level alone_levels[GAME_LEVELS];

typedef struct left_alone {
    game game;
    const alone_level *level;
    mf_group_id groups[ALONE_MAX_PATROLS]; /* of each patrol */
    int objective, dwell_ticks;
    int room;
    uint32_t rooms_entered; /* one bit for each room */
    int unguarded_ticks;    /* for how long the first patrol has had no guard */
    mf_agent_id striker;    /* the guard who last took a life */
    int gloating_ticks;

    /* The guards' states are copied after each tick. */
    mf_agent_state guard_states[ALONE_MAX_GUARDS];
    int guard_count;
} left_alone;

mf_status left_alone_start(left_alone *l, mf_world_def machine, int level, mf_error *error);
mf_status left_alone_step(left_alone *l, const game_input *input, mf_error *error);

/* These are in guards.c. */

/* Adds the level's patrols, with the guards that they have at first. */
mf_status alone_guards_add(left_alone *l, mf_error *error);

/* Call this after each step. It reads the guards' states, and replaces a patrol that has left. */
mf_status alone_guards_update(left_alone *l, mf_error *error);

/* Sends the guards to a noise, and adds one to each patrol that has room. */
mf_status alone_guards_alert(left_alone *l, const float place[2], mf_error *error);

alone_kind alone_kind_of(const left_alone *l, const mf_agent_state *guard);

/* These are in emotions.c. The first two set up a patrol's group. */
void alone_set_temperament(const left_alone *l, mf_group_def *group);
mf_status alone_set_effects(mf_world *world, mf_group_id group, mf_error *error);

/* A guard whose blow has taken a life feels joy. */
void alone_feel_blow(left_alone *l, mf_agent_id guard);

/* Call this after each step. It keeps that joy up, and turns anger into distress in the guards who
 * lost sight of the player a moment ago. */
mf_status alone_update_emotions(left_alone *l, mf_error *error);

/* A sudden noise frightens the guards who are near it. */
mf_status alone_feel_noise(const left_alone *l, const float place[2], mf_error *error);

#endif
