/* The rules of Left Alone, after Hassan, Faisal and Arif. Locked in the museum at night, the player
 * must look at five things in turn and get out. Guards hunt as a bee colony. */
#ifndef MF_APP_GAMES_LEFT_ALONE_RULES_H
#define MF_APP_GAMES_LEFT_ALONE_RULES_H

#include "app/games/left_alone/house.h"

#define ALONE_LIVES 3
#define ALONE_OBJECTIVES 6
#define ALONE_MAX_GUARDS 4
#define ALONE_NEAR 30.0F /* how near to an objective the player must stand */
#define ALONE_DWELL_TICKS 60
#define ALONE_RUNNING 135.0F
#define ALONE_HEARING 150.0F /* how far away guards hear a running player */
#define ALONE_CREEPING 0.45F /* a fraction of the running speed */

typedef struct alone_objective {
    const char *text;
    float place[2];
} alone_objective;

extern const alone_objective alone_objectives[ALONE_OBJECTIVES];

typedef struct left_alone {
    game game;
    mf_group_id guards;
    int objective, dwell_ticks;
    int room;
    uint32_t rooms_entered; /* one bit for each room */
    int unguarded_ticks;

    /* The guards' states are copied after each tick. */
    mf_agent_state guard_states[ALONE_MAX_GUARDS];
    int guard_count;
} left_alone;

mf_status left_alone_start(left_alone *l, mf_world_def machine, mf_error *error);
mf_status left_alone_step(left_alone *l, const game_input *input, mf_error *error);

#endif
