/* The workbench's run: the world, its clock and its past. Nothing in model/ depends on SDL. */
#ifndef MF_APP_WORKBENCH_MODEL_SIMULATION_H
#define MF_APP_WORKBENCH_MODEL_SIMULATION_H

#include "app/gui/fixed_string.h"
#include "app/gui/fixed_timestep.h"
#include "app/gui/recorder.h"
#include "app/workbench/model/history.h"
#include "app/workbench/model/plot_history.h"
#include "app/workbench/model/story.h"
#include "cli/run.h"

#define SIM_RIPPLES 16

/* A recent stimulus, which is drawn as a fading circle. */
typedef struct ripple {
    mf_stimulus_def stimulus;
    uint64_t tick;
} ripple;

typedef struct simulation {
    run_plan plan;
    run run;
    mf_world *world;    /* the same as `run.world` */
    recorder *recorder; /* owned by the frontend */
    bool paused;
    int speed_log2; /* the clock's speed is 2 to this power */
    fixed_timestep timestep;
    history history;
    plot_history plot_history;
    series pinned; /* an earlier run, to compare with */
    bool is_pinned;
    story story;
    bool wants_plots;            /* whether to measure even a very large crowd */
    mf_zone_id zone;             /* the current zone, last touched by the user, or MF_NO_ZONE */
    mf_emotion click_emotion;    /* the emotion that a click raises, if scores are dynamic */
    ripple ripples[SIM_RIPPLES]; /* a ring buffer */
    uint32_t ripple_count;

    fixed_string predictor; /* the predictor that the user chose for all groups, or "" */

    /* These are copied from the world for drawing, by the sim_read functions. */
    mf_world_def settings;
    mf_agent_state *agents;
    uint32_t agent_count, agent_capacity;
    mf_pose *poses;
    uint32_t pose_count, pose_capacity;
    mf_obstacle_id *obstacles;
    uint32_t obstacle_count, obstacle_capacity;
} simulation;

void sim_close(simulation *sim);

/* Starts the plan's run, for the first time or again. */
mf_status sim_restart(simulation *sim, mf_error *error);

/* Fails if the run is a replay, which the user cannot change. */
mf_status sim_require_live(const simulation *sim, mf_error *error);

mf_status sim_step(simulation *sim, mf_error *error);

/* Returns how many ticks of this world can be run while the user waits. */
uint64_t sim_quick_ticks(const simulation *sim);

/* Runs a restarted world up to a tick, if that is quick. */
void sim_catch_up(simulation *sim, uint64_t tick);

/* Goes as near to a tick as the history and a quick run allow, and pauses there. */
mf_status sim_seek(simulation *sim, uint64_t tick, mf_error *error);

/* Wrap each call that changes the world in this, so that the history notes it. Returns `status`. */
mf_status sim_note_change(simulation *sim, mf_status status);

void sim_add_ripple(simulation *sim, const mf_stimulus_def *stimulus);

/* Gives all groups the predictor "svm", "nn" or "exact", or a file's, until the next restart. */
mf_status sim_choose_predictor(simulation *sim, const char *name, mf_error *error);
const char *sim_predictor_name(const simulation *sim, mf_group_id group);

/* The first copies every agent's pose, which is cheap, and empties `agents`. The second adds one
 * agent's full state to `agents`. The third copies the poses and full states of all. */
mf_status sim_read_poses(simulation *sim, mf_error *error);
mf_status sim_read_agent(simulation *sim, mf_agent_id agent, mf_error *error);
mf_status sim_read_agents(simulation *sim, mf_error *error);

bool sim_is_dynamic(const simulation *sim);

/* An agent is calm or shows an emotion. These count those states, and return one by its index. */
static inline uint32_t sim_state_count(const simulation *sim)
{
    return 1 + mf_world_score_count(sim->world);
}

static inline mf_emotion sim_state_at(uint32_t index)
{
    return index == 0 ? MF_NATURE : mf_emotion_of_score(index - 1);
}

static inline const char *sim_emotion_name(const simulation *sim, mf_emotion emotion)
{
    return mf_world_emotion_name(sim->world, emotion);
}

/* Returns the emotion with the highest of the world's scores, or MF_UNDETERMINED on a tie. */
mf_emotion sim_strongest(const simulation *sim, const float scores[MF_MAX_EMOTIONS]);

/* These return an item's settings, or zeros and an empty name if the item does not exist. */
mf_group_def sim_group(const simulation *sim, mf_group_id id);
mf_zone_def sim_zone(const simulation *sim, mf_zone_id id);
mf_obstacle_def sim_obstacle(const simulation *sim, mf_obstacle_id id);

/* Writes the ends of the edge that starts at one of an obstacle's points. Returns false if the
 * point only marks a hole. The edge from a circle's point or a wall's last has no length. */
bool obstacle_edge(const mf_obstacle_def *o, size_t index, point ends[2]);

/* Returns `to` minus `from`, the short way around if the world wraps. */
point sim_delta(const simulation *sim, point from, point to);

#endif
