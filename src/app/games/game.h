/* What the rules of both games have in common. Rules know nothing about the window, and use only
 * the library's public API. */
#ifndef MF_APP_GAMES_GAME_H
#define MF_APP_GAMES_GAME_H

#include "moodflock/moodflock.h"

#define GAME_TICKS_PER_SECOND 60

/* Levels are numbered from 0 in the code, and from 1 for the player. */
#define GAME_LEVELS 3

/* Returns from the calling function if `call` fails. */
#define GAME_TRY(call)                                                                             \
    do {                                                                                           \
        mf_status tried = (call);                                                                  \
        if (tried != MF_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* What the player does in one tick. */
typedef struct game_input {
    float move[2]; /* a direction, whose length is at most 1 */
    float aim[2];  /* a position in the world */
    bool fires, creeps;
} game_input;

/* What the start screen says about a level. */
typedef struct game_level_title {
    const char *name, *about;
} game_level_title;

typedef enum game_outcome { GAME_PLAYING, GAME_WON, GAME_LOST } game_outcome;

/* A cue is an event that has a sound. */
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
    int level;
    game_outcome outcome;
    int lives, score;
    int safe_ticks; /* ticks left in which the player cannot be hurt again */
    uint32_t cues;  /* one bit for each cue since the caller last cleared them */
} game;

/* Creates a walled world with the player in it, as group 0. `machine` supplies the seed and the
 * threads. Call mf_world_destroy afterwards, even if this fails. */
mf_status game_begin(game *g, mf_world_def machine, const float size[2], const float start[2],
                     float speed, mf_error *error);

/* Drives the player at `throttle` times its full speed, and steps the world. */
mf_status game_step(game *g, const float move[2], float throttle, mf_error *error);

void game_play_cue(game *g, game_cue cue);

/* Takes a life, unless the player was hurt a moment ago. Returns whether it took one. */
bool game_hurt(game *g);

void game_end(game *g, game_outcome outcome);

/* Returns the level to play after this round: the next one after a win, or else the same. */
int game_next_level(const game *g);

/* `stops` and `hides` are masks of the layers whose movement and sight the obstacle blocks. */
mf_status game_add_obstacle(game *g, mf_shape shape, const float *points, float radius,
                            int32_t stops, int32_t hides, mf_error *error);

float game_distance_squared(const float a[2], const float b[2]);

#endif
