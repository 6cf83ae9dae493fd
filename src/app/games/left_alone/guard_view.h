/* Draws a guard. Its body shows its side, and its beam and its badge show its emotion. */
#ifndef MF_APP_GAMES_LEFT_ALONE_GUARD_VIEW_H
#define MF_APP_GAMES_LEFT_ALONE_GUARD_VIEW_H

#include "app/games/left_alone/rules.h"
#include "app/games/runner.h"

/* The beams go under the walls, and the bodies and their badges go over them. */
mf_status guard_draw_beams(game_runner *r, const left_alone *l, mf_error *error);
mf_status guard_draw_bodies(game_runner *r, const left_alone *l, mf_error *error);

#endif
