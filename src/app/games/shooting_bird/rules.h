/* The rules of Shooting Bird, after Dewi, Hidayat and Sulastri. The player must shoot a quota of
 * birds from three flocks. A miss makes the birds that hear it attack, and trees give cover. */
#ifndef MF_APP_GAMES_SHOOTING_BIRD_RULES_H
#define MF_APP_GAMES_SHOOTING_BIRD_RULES_H

#include "app/games/game.h"

#define MEADOW_WIDTH 1000
#define MEADOW_HEIGHT 750
#define MEADOW_MAX_TREES 10
#define MEADOW_TOUR_POINTS 3
#define MEADOW_CROWN 42.0F /* a crown's radius; it stops birds and shots, but not the player */
#define MEADOW_TRUNK 7.0F

#define BIRD_MIN_COUNT 3
#define BIRD_MAX_COUNT 1000
#define BIRD_MAX_HAWKS 5
#define BIRD_LIVES 5
#define BIRD_RANGE 240.0F
#define BIRD_RELOAD_TICKS 45

typedef struct bird_level {
    game_level_title title;
    float start[2];
    int tree_count;
    float trees[MEADOW_MAX_TREES][2];
    float tour[2 * MEADOW_TOUR_POINTS]; /* the points that the birds visit */
    int birds; /* in the flocks, unless the player asks for another number */
    float speed;
    float half_life;       /* of a bird's anger and fear, in seconds */
    float anger_contagion; /* with 0, only the birds that hear a miss are angered */
    int hawks;
} bird_level;

/* This is in levels.c. */
extern const bird_level bird_levels[GAME_LEVELS];

typedef struct shooting_bird {
    game game;
    const bird_level *level;
    mf_group_id hawks; /* or MF_NO_GROUP */
    int quota, hits, misses;
    int reload_ticks;
    bool is_covered;
    float shot[2][2]; /* where the last shot started and ended */
    bool shot_hit;
} shooting_bird;

int shooting_bird_quota(int birds);

mf_status shooting_bird_start(shooting_bird *s, mf_world_def machine, int level, int birds,
                              mf_error *error);
mf_status shooting_bird_step(shooting_bird *s, const game_input *input, mf_error *error);

/* Finds where a shot toward `aim` would end if it were fired now. */
mf_status shooting_bird_aim(const shooting_bird *s, const float aim[2], mf_ray_hit *hit,
                            mf_error *error);

#endif
