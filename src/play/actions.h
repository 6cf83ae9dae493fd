/* What a user can do to the running world. None of it changes the scene. */
#ifndef MF_PLAY_ACTIONS_H
#define MF_PLAY_ACTIONS_H

#include "play/play.h"

/* Drives the group named "player", if there is one, at its speed. */
mf_status play_drive(play *p, point direction, mf_error *error);

/* These raise the provoked emotion: by a stimulus, and in one agent. */
mf_status play_stimulate(play *p, point at, mf_error *error);
mf_status play_provoke(play *p, const mf_agent_state *agent, mf_error *error);

/* "svm", "nn" or "exact", for all groups until the next restart. */
mf_status play_choose_predictor(play *p, const char *name, mf_error *error);

/* The same with a file, which is read anew. */
mf_status play_load_predictor(play *p, const char *path, mf_error *error);

/* Gives every group the next of the wide, limited and narrow fields of view. */
mf_status play_next_view(play *p, mf_error *error);

/* At least ten at a time. New ones join the largest group, and are the first to go. */
mf_status play_add_agents(play *p, mf_error *error);
mf_status play_remove_agents(play *p, mf_error *error);

/* The settings of the current zone, which is made, closed, if the scene has none. */
mf_status play_current_zone(play *p, mf_zone_def *zone, mf_error *error);
mf_status play_set_zone(play *p, const mf_zone_def *zone, mf_error *error);

#endif
