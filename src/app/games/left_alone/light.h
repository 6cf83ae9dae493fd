/* Draws the light of a lamp, with the shadows of the walls. */
#ifndef MF_APP_GAMES_LEFT_ALONE_LIGHT_H
#define MF_APP_GAMES_LEFT_ALONE_LIGHT_H

#include "app/games/runner.h"

#define LIGHT_LAMP_RANGE 330.0F /* of the player's lamp */

/* Draws a fan of light from an agent, which is `degrees` wide. */
mf_status light_draw(game_runner *r, const mf_agent_state *agent, float range, float degrees,
                     SDL_Color color, mf_error *error);

#endif
