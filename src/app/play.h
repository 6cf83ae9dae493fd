/* The running scene and what a user can do to it. It knows nothing of SDL. */
#ifndef MF_APP_PLAY_H
#define MF_APP_PLAY_H

#include "app/camera.h"
#include "common/run.h"

#define PLAY_RIPPLES 16

/* A stimulus, kept for a moment to be drawn. */
typedef struct ripple {
    mf_stimulus_def stimulus;
    uint64_t tick;
} ripple;

typedef struct play {
    run_plan plan;
    run run;
    mf_world *world; /* the run's */
    bool paused;
    mf_zone_id zone;              /* that the keys act on: the last one touched, or MF_NO_ZONE */
    mf_emotion provoked;          /* what a click raises, where scores are dynamic */
    ripple ripples[PLAY_RIPPLES]; /* a ring */
    uint32_t ripple_count;

    const char *chosen_predictor; /* by a flag or a key, for all groups; or NULL */

    /* A copy of the world for drawing, as of the last play_look or play_glance. */
    mf_world_def settings;
    mf_agent_state *agents;
    uint32_t agent_count, agent_capacity;
    mf_pose *poses;
    uint32_t pose_count, pose_capacity;
    mf_obstacle_id *obstacles;
    uint32_t obstacle_count;
} play;

/* End with play_close, also after a failure. */
mf_status play_open(play *p, const cli *args, const char *scene, mf_error *error);
void play_close(play *p);

mf_status play_restart(play *p, mf_error *error);
mf_status play_step(play *p, mf_error *error);

/* A glance reads everyone's pose, and leaves `agents` empty for those who are singled out. A look
 * reads all of them in full too. */
mf_status play_glance(play *p, mf_error *error);
mf_status play_single_out(play *p, mf_agent_id agent, mf_error *error);
mf_status play_look(play *p, mf_error *error);

bool play_is_dynamic(const play *p);

/* As 0xRRGGBB. */
uint32_t play_color(const play *p, mf_group_id group, mf_emotion emotion);

/* Drives the group named "player", if there is one, at its speed. */
mf_status play_drive(play *p, point direction, mf_error *error);

/* These raise the provoked emotion: by a stimulus, and in one agent. */
mf_status play_stimulate(play *p, point at, mf_error *error);
mf_status play_provoke(play *p, const mf_agent_state *agent, mf_error *error);

/* "svm", "nn" or "exact", for all groups until the next restart. */
mf_status play_choose_predictor(play *p, const char *name, mf_error *error);
const char *play_predictor_name(const play *p, mf_group_id group);

/* Gives every group the next of the wide, limited and narrow fields of view. */
mf_status play_next_view(play *p, mf_error *error);

/* At least ten at a time. New ones join the largest group, and are the first to go. */
mf_status play_add_agents(play *p, mf_error *error);
mf_status play_remove_agents(play *p, mf_error *error);

/* The settings of the current zone, which is made, closed, if the scene has none. */
mf_status play_current_zone(play *p, mf_zone_def *zone, mf_error *error);

/* From one place to another, the short way round if the world wraps. */
point play_offset(const play *p, point from, point to);

#endif
