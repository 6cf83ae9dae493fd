/* What a user can do to the running world. None of it changes the scene. */
#ifndef MF_APP_WORKBENCH_MODEL_ACTIONS_H
#define MF_APP_WORKBENCH_MODEL_ACTIONS_H

#include "app/workbench/model/simulation.h"

/* Drives the group named "player", if there is one, at its speed. */
mf_status sim_drive(simulation *sim, point direction, mf_error *error);

/* These raise the provoked emotion: by a stimulus, and in one agent. */
mf_status sim_stimulate(simulation *sim, point at, mf_error *error);
mf_status sim_raise_score(simulation *sim, const mf_agent_state *agent, mf_error *error);

/* "svm", "nn" or "exact", for all groups until the next restart. */
mf_status sim_choose_predictor(simulation *sim, const char *name, mf_error *error);

/* Gives every group the next of the wide, limited and narrow fields of view. */
mf_status sim_cycle_view_angle(simulation *sim, mf_error *error);

/* At least ten at a time. New ones join the largest group, and are the first to go. */
mf_status sim_add_agents(simulation *sim, mf_error *error);
mf_status sim_remove_agents(simulation *sim, mf_error *error);

#endif
