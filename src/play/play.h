/* The running scene and its past. It knows nothing of SDL. */
#ifndef MF_PLAY_PLAY_H
#define MF_PLAY_PLAY_H

#include "cli/run.h"
#include "play/history.h"
#include "play/traces.h"
#include "screen/camera.h"
#include "screen/recorder.h"

#define PLAY_RIPPLES 16

/* A stimulus, kept for a moment to be drawn. */
typedef struct ripple {
    mf_stimulus_def stimulus;
    uint64_t tick;
} ripple;

typedef struct play {
    run_plan plan;
    run run;
    mf_world *world;    /* the run's */
    recorder *recorder; /* the caller's */
    bool paused;
    int pace; /* time runs at 2 to this power */
    history history;
    traces traces;
    bool wants_traces;            /* of a very large crowd too */
    mf_zone_id zone;              /* that the keys act on: the last one touched, or MF_NO_ZONE */
    mf_emotion provoked;          /* what a click raises, where scores are dynamic */
    ripple ripples[PLAY_RIPPLES]; /* a ring */
    uint32_t ripple_count;

    char chosen_predictor[MF_MAX_NAME + 1]; /* by a flag, a key or a drop, for all groups; or "" */

    /* A copy of the world for drawing, as of the last play_look or play_glance. */
    mf_world_def settings;
    mf_agent_state *agents;
    uint32_t agent_count, agent_capacity;
    mf_pose *poses;
    uint32_t pose_count, pose_capacity;
    mf_obstacle_id *obstacles;
    uint32_t obstacle_count;
} play;

void play_close(play *p);

/* Starts the plan's run, for the first time or again. */
mf_status play_restart(play *p, mf_error *error);

/* Starts from another scene, which it takes. If that fails, the old one runs on. */
mf_status play_switch(play *p, mf_scene *scene, mf_error *error);

mf_status play_step(play *p, mf_error *error);

/* Pauses at the nearest tick that the history reaches. */
mf_status play_seek(play *p, uint64_t tick, mf_error *error);

/* Call it round each call that changes the world: it notes the change, if that worked. */
mf_status play_changed(play *p, mf_status status);

void play_add_ripple(play *p, const mf_stimulus_def *stimulus);
void play_name_predictor(play *p, const char *path); /* or NULL */
const char *play_predictor_name(const play *p, mf_group_id group);

/* A glance reads everyone's pose, and leaves `agents` empty for those who are singled out. A look
 * reads all of them in full too. */
mf_status play_glance(play *p, mf_error *error);
mf_status play_single_out(play *p, mf_agent_id agent, mf_error *error);
mf_status play_look(play *p, mf_error *error);

bool play_is_dynamic(const play *p);

/* As 0xRRGGBB. */
uint32_t play_color(const play *p, mf_group_id group, mf_emotion emotion);

/* From one place to another, the short way round if the world wraps. */
point play_offset(const play *p, point from, point to);

#endif
