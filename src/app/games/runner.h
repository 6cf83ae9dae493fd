/* Runs a game in the window. A descriptor tells the runner all that it needs about one game. */
#ifndef MF_APP_GAMES_RUNNER_H
#define MF_APP_GAMES_RUNNER_H

#include "app/games/best_scores.h"
#include "app/games/game.h"
#include "app/gui/arrows.h"
#include "app/gui/fixed_timestep.h"
#include "app/gui/frontend.h"

/* The height of the bars above and below a game's world. */
#define RUNNER_BAR 34.0F

typedef struct game_runner game_runner;

typedef struct game_descriptor {
    const char *name, *title, *description;
    const char *story[4];                 /* it ends with NULL */
    const char *moving;                   /* what the arrow keys do */
    const char *control[2];               /* the game's own key or button, and what it does */
    const char *legend[MF_EMOTION_COUNT]; /* what each emotion's badge means, or NULL */
    const char *won, *lost;
    float size[2];
    int lives;
    game *game; /* the common part of the game's state, which `start` fills in */

    /* These are set only if the player chooses the number of birds. */
    int min_birds, max_birds;
    int (*usual_birds)(int level);
    int (*quota)(int birds);

    const game_level_title *(*level_title)(int level);
    mf_status (*start)(const game_runner *r, mf_error *error);
    mf_status (*step)(const game_input *input, mf_error *error);
    mf_status (*draw)(game_runner *r, mf_error *error); /* draws the world and the bars */
} game_descriptor;

struct game_runner {
    const game_descriptor *descriptor;
    game *game;
    frontend *frontend;
    mf_world_def machine;
    recorder *recorder;   /* records all rounds; it is idle if a scene has opened the game */
    fixed_string summary; /* of the last round, kept while the start screen shows */
    mf_error last_error;  /* an output's failure, which is shown while the game goes on */
    int level;
    int birds;  /* the number that --agents asks for, or 0 */
    int rounds; /* how many rounds have been started */
    best_scores best;
    bool is_scored, is_new_best; /* whether this round's score has been offered, and was kept */
    bool is_started, is_paused, is_quitting, is_closed;

    canvas *canvas; /* the canvas and the first font belong to the frontend */
    font *font, *large_font;
    fixed_timestep timestep;
    camera camera;
    arrows arrows;
    point pointer;
    bool is_held, was_clicked, creeps;
};

/* Each game's view.c defines its descriptor. The list of them ends with NULL. */
extern const game_descriptor shooting_bird_descriptor, left_alone_descriptor;
extern const game_descriptor *const game_descriptors[];

/* Returns NULL if `name` is NULL or names no game. */
const game_descriptor *game_descriptor_find(const char *name);

/* The first runs a game as the whole program. The second borrows a scene's open window. */
mf_status runner_run(const game_descriptor *descriptor, frontend *f, mf_error *error);
mf_status runner_visit(const game_descriptor *descriptor, frontend *f, mf_error *error);

/* Returns the number of birds in this round, in a game that has birds. */
int runner_birds(const game_runner *r);

/* This is in screens.c. It draws the start, pause or end screen, if one is due. */
mf_status runner_draw_screen(game_runner *r, mf_error *error);

/* These are in runner_view.c. The first draws a frame, and the others help the games to draw. */
mf_status runner_draw(game_runner *r, mf_error *error);
point runner_to_window(const game_runner *r, const float at[2]);
point runner_agent_position(const game_runner *r, const mf_agent_state *agent);
void runner_draw_figure(game_runner *r, const mf_agent_state *agent, point facing, SDL_Color color);
void runner_draw_player(game_runner *r, point facing);
void runner_write_bars(game_runner *r, const char *top, const char *bottom);

/* Draws a label with an emotion's color, mark and name, and then `sign`. `at` is its middle. */
mf_status runner_draw_badge(game_runner *r, point at, mf_emotion emotion, const char *sign,
                            mf_error *error);

#endif
