/* The games' sounds, synthesized as they play. With no audio device there is silence. */
#ifndef MF_APP_GAMES_SOUND_H
#define MF_APP_GAMES_SOUND_H

#include "app/games/game.h"

void sound_open(void);
void sound_close(void);

/* `cues` has one bit for each game_cue to play. */
void sound_play(uint32_t cues);

#endif
