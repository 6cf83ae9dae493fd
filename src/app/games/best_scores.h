/* The best score of each level of one game, and the file that keeps them between runs. */
#ifndef MF_APP_GAMES_BEST_SCORES_H
#define MF_APP_GAMES_BEST_SCORES_H

#include "app/games/game.h"
#include "app/gui/fixed_string.h"

/* One that is all zeros has no file, and keeps its scores in memory. */
typedef struct best_scores {
    int of_level[GAME_LEVELS]; /* 0 if there is none */
    const char *game;
    fixed_string path;
    mf_error error; /* why the last best score could not be saved; else its status is MF_OK */
} best_scores;

/* Reads a game's scores from the user's data folder. What cannot be read counts as no score. */
void best_scores_load(best_scores *best, const char *game_name);

/* Keeps and saves a score if it beats the level's best, and returns whether it did. */
bool best_scores_offer(best_scores *best, int level, int score);

#endif
