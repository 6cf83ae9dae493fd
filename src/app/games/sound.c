/* A small synthesizer, with one voice for each cue, which mixes a sine wave with white noise. */
#include "app/games/sound.h"

#include <SDL.h>
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#define RATE 44100
#define NOTES 4
#define FULL_SCALE 32767.0F

/* A sound fades out while its pitch glides through the notes, or steps through them in a tune. */
typedef struct sound_def {
    float seconds, loudness, noise;
    float hertz[NOTES];
    bool is_tune;
} sound_def;

static const sound_def sound_defs[CUE_COUNT] = {
    [CUE_SHOT] = {0.22F, 0.45F, 0.8F, {200, 110, 70, 50}, false},
    [CUE_HIT] = {0.25F, 0.2F, 0, {1500, 2100, 1300, 700}, false},
    [CUE_ALARM] = {0.5F, 0.2F, 0.1F, {620, 880, 620, 880}, true},
    [CUE_HURT] = {0.35F, 0.45F, 0.3F, {240, 150, 100, 70}, false},
    [CUE_CHIME] = {0.6F, 0.3F, 0, {660, 880, 1320, 1320}, true},
    [CUE_WIN] = {1.2F, 0.35F, 0, {523, 659, 784, 1047}, true},
    [CUE_LOSE] = {1.4F, 0.4F, 0.05F, {330, 294, 247, 165}, true},
};

typedef struct voice {
    int32_t left; /* samples that remain to be played */
    float phase;
} voice;

static SDL_AudioDeviceID device; /* 0 if there is none */
static voice voices[CUE_COUNT];

static float next_sample(game_cue cue)
{
    static uint32_t noise;
    const sound_def *r = &sound_defs[cue];
    voice *v = &voices[cue];
    float rest = (float)v->left-- / (r->seconds * RATE);
    float place = fmaxf(1 - rest, 0) * (float)(r->is_tune ? NOTES : NOTES - 1);
    int note = SDL_min((int)place, r->is_tune ? NOTES - 1 : NOTES - 2);
    float hertz =
        r->is_tune ? r->hertz[note]
                   : r->hertz[note] + (r->hertz[note + 1] - r->hertz[note]) * (place - (float)note);
    v->phase = fmodf(v->phase + hertz / RATE, 1);
    noise = noise * 1664525U + 1013904223U;
    float hiss = (float)(noise >> 16) / 32768 - 1;
    float tone = sinf(v->phase * 2 * (float)M_PI);
    return (tone + (hiss - tone) * r->noise) * r->loudness * (r->is_tune ? rest : rest * rest);
}

static void mix(void *context, Uint8 *bytes, int size)
{
    (void)context;
    for (size_t at = 0; at + sizeof(int16_t) <= (size_t)size; at += sizeof(int16_t)) {
        float sum = 0;
        for (game_cue cue = 0; cue < CUE_COUNT; cue++)
            sum += voices[cue].left > 0 ? next_sample(cue) : 0;
        int16_t sample = (int16_t)(fminf(fmaxf(sum, -1), 1) * FULL_SCALE);
        memcpy(bytes + at, &sample, sizeof sample);
    }
}

void sound_open(void)
{
    SDL_AudioSpec wanted = {RATE, AUDIO_S16SYS, .channels = 1, .samples = 512, .callback = mix};

    /* With no device, ALSA floods standard error, so that is muted while the device opens. */
    int terminal = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int null_device = open("/dev/null", O_WRONLY | O_CLOEXEC);
    bool is_muted = terminal >= 0 && null_device >= 0 && dup2(null_device, STDERR_FILENO) >= 0;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (is_muted)
        dup2(terminal, STDERR_FILENO);
    close(terminal);
    close(null_device);
    if (device)
        SDL_PauseAudioDevice(device, 0);
}

void sound_close(void)
{
    if (device)
        SDL_CloseAudioDevice(device);
    memset(voices, 0, sizeof voices);
    device = 0;
}

void sound_play(uint32_t cues)
{
    if (!device || !cues)
        return;
    SDL_LockAudioDevice(device);
    for (game_cue cue = 0; cue < CUE_COUNT; cue++)
        if (cues >> cue & 1)
            voices[cue] = (voice){(int32_t)(sound_defs[cue].seconds * RATE), 0};
    SDL_UnlockAudioDevice(device);
}
