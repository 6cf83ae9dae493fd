/* The games in the window: what runs either one, and what each must give it. */
#ifndef MF_ARCADE_ARCADE_H
#define MF_ARCADE_ARCADE_H

#include "arcade/sound.h"
#include "games/left_alone.h"
#include "games/shooting_bird.h"
#include "screen/arrows.h"
#include "screen/font.h"
#include "screen/pacer.h"
#include "screen/sitting.h"

/* The height of the bars above and below a game's world. */
#define ARCADE_BAR 34.0F

typedef struct arcade arcade;

typedef struct cabinet {
    const char *name, *title, *description;
    const char *story[4]; /* these two end with NULL */
    const char *controls[6][2];
    const char *won, *lost;
    float size[2];
    int lives;
    bool has_birds; /* whose number the player chooses */

    mf_status (*start)(arcade *a, mf_error *error);
    mf_status (*step)(arcade *a, const game_input *input, mf_error *error);
    mf_status (*draw)(arcade *a, mf_error *error); /* the world, and the text in the bars */
} cabinet;

typedef struct round_result {
    uint64_t seed, ticks, hash;
    game_outcome outcome;
    int score, lives;
} round_result;

struct arcade {
    const cabinet *cabinet;
    union {
        game game; /* each of the others begins with one */
        shooting_bird meadow;
        left_alone house;
    };
    mf_world_def machine;
    recorder *recorder; /* of all rounds; a game that is visited from a scene has an idle one */
    round_result last_round; /* the one before the start screen came back */
    mf_error trouble;        /* with an output; it is shown, and the game goes on */
    int birds;
    int rounds; /* that have been started; 0 on the start screen at first */
    bool is_started, is_paused, is_quitting, is_closed;

    sitting *sitting;
    screen *screen; /* this and the first font are the sitting's */
    font *font, *large_font;
    sound sound;
    pacer pacer;
    camera camera;
    arrows arrows;
    point pointer;
    bool is_held, was_clicked, creeps;
};

/* meadow_view.c and house_view.c */
extern const cabinet meadow_cabinet, house_cabinet;

/* arcade.c. NULL if there is no game of that name. */
const cabinet *arcade_find(const char *name);
const cabinet *arcade_cabinet_at(size_t index); /* NULL past the last */

/* Runs a game as the program, by its flags; or in a window that is open, until the player quits. */
mf_status arcade_run(const cabinet *game_to_run, sitting *s, mf_error *error);
mf_status arcade_visit(const cabinet *game_to_run, sitting *s, mf_error *error);

/* arcade_view.c: a whole frame, and parts for the games' own drawing. */
mf_status arcade_draw(arcade *a, mf_error *error);
point arcade_place(const arcade *a, const float at[2]);
point arcade_place_of(const arcade *a,
                      const mf_agent_state *agent); /* between its last two ticks */
void arcade_draw_figure(arcade *a, const mf_agent_state *agent, point facing, SDL_Color color);
void arcade_draw_player(arcade *a, point facing);
void arcade_write_bars(arcade *a, const char *top, const char *bottom);

#endif
