/* What the rules of both games have in common. Rules know nothing of windows, and use the library
 * through its public API alone. */
#ifndef MF_APP_GAMES_GAME_H
#define MF_APP_GAMES_GAME_H

#include "moodflock/moodflock.h"

#define GAME_TICKS_PER_SECOND 60

/* Returns from the calling function if `call` fails. */
#define GAME_TRY(call)                                                                             \
    do {                                                                                           \
        mf_status tried = (call);                                                                  \
        if (tried != MF_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* What the player does in one tick. */
typedef struct game_input {
    float move[2]; /* of length 1 at most */
    float aim[2];  /* a place in the world */
    bool fires, creeps;
} game_input;

typedef enum game_outcome { GAME_PLAYING, GAME_WON, GAME_LOST } game_outcome;

typedef enum game_cue {
    CUE_SHOT,
    CUE_HIT,
    CUE_ALARM,
    CUE_HURT,
    CUE_CHIME,
    CUE_WIN,
    CUE_LOSE,
    CUE_COUNT
} game_cue;

typedef struct game {
    mf_world *world;
    mf_agent_state player; /* as of the last tick */
    float speed;           /* the player's full speed, in world units a second */
    game_outcome outcome;
    int lives, score;
    int safe_ticks; /* after being hurt */
    uint32_t cues;  /* a bit for each that came up since they were last cleared */
} game;

/* Makes a walled world with the player in it, as group 0. `machine` has the seed and the threads.
 * End with mf_world_destroy, also after a failure. */
mf_status game_begin(game *g, mf_world_def machine, const float size[2], const float start[2],
                     float speed, mf_error *error);

/* Drives the player at a share of its speed, and steps the world. */
mf_status game_step(game *g, const float move[2], float throttle, mf_error *error);

void game_play_cue(game *g, game_cue cue);

/* Takes a life, unless the player was hurt a moment ago. Returns whether it did. */
void game_hurt(game *g);

void game_end(game *g, game_outcome outcome);

/* `stops` and `hides` are sets of layers. */
mf_status game_add_obstacle(game *g, mf_shape shape, const float *points, float radius,
                            int32_t stops, int32_t hides, mf_error *error);

float game_distance_squared(const float a[2], const float b[2]);

#endif
