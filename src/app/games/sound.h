/* The games' sounds, synthesized as they play. With no audio device there is silence. */
#ifndef MF_APP_GAMES_SOUND_H
#define MF_APP_GAMES_SOUND_H

#include "app/games/game.h"

#include <SDL.h>

typedef struct voice {
    int32_t left; /* samples */
    float phase;
} voice;

/* Start with {0}. */
typedef struct sound {
    SDL_AudioDeviceID device; /* 0 for none */
    voice voices[CUE_COUNT];
    uint32_t noise;
} sound;

void sound_open(sound *s);
void sound_close(sound *s);

/* `cues` has a bit for each. */
void sound_play(sound *s, uint32_t cues);

#endif
