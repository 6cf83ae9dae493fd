/* Commands for a later tick: a scene's script. They are part of the world and of its hash.
 *
 * A command is checked when it is given, and runs within the step that reaches its tick, after
 * the agents move and before they feel. Commands for one tick run in the order given. One for
 * the current tick runs at once; one for a past tick is an error. A command whose agent, squad,
 * zone or obstacle is not there when its tick comes does nothing, and neither does a stimulus or a
 * deed unless the scores are dynamic then. condition.h lets a command wait for a condition. */
#ifndef MOODFLOCK_SCHEDULE_H
#define MOODFLOCK_SCHEDULE_H

#include "moodflock/agent.h"
#include "moodflock/sides.h"
#include "moodflock/stimulus.h"
#include "moodflock/task.h"

MF_BEGIN_C

/* Schedules mf_agent_spawn. */
MF_API mf_status mf_schedule_spawn(mf_world *world, uint64_t tick, const mf_spawn_def *def,
                                   mf_error *error);

/* Schedules mf_agent_remove. The agent may be one that is yet to be spawned. */
MF_API mf_status mf_schedule_remove(mf_world *world, uint64_t tick, mf_agent_id agent,
                                    mf_error *error);

/* Schedules mf_world_set_setting. */
MF_API mf_status mf_schedule_setting(mf_world *world, uint64_t tick, const char *path,
                                     const double *values, uint32_t count, mf_error *error);

/* Schedules mf_agent_set_scores. */
MF_API mf_status mf_schedule_scores(mf_world *world, uint64_t tick, mf_agent_id agent,
                                    const float scores[MF_SCORE_COUNT], mf_error *error);

/* Schedules mf_agent_set_all_scores. */
MF_API mf_status mf_schedule_all_scores(mf_world *world, uint64_t tick, mf_agent_id agent,
                                        const float *scores, uint32_t count, mf_error *error);

/* Schedules mf_agent_set_input. */
MF_API mf_status mf_schedule_input(mf_world *world, uint64_t tick, mf_agent_id agent,
                                   const char *name, float value, mf_error *error);

/* Schedules mf_agent_set_task. */
MF_API mf_status mf_schedule_task(mf_world *world, uint64_t tick, mf_agent_id agent,
                                  const mf_task_def *def, mf_error *error);

/* Schedules mf_agent_queue_task. */
MF_API mf_status mf_schedule_queued_task(mf_world *world, uint64_t tick, mf_agent_id agent,
                                         const mf_task_def *def, mf_error *error);

/* Schedules mf_squad_set_task, or with `is_queued` mf_squad_queue_task. */
MF_API mf_status mf_schedule_squad_task(mf_world *world, uint64_t tick, mf_squad_id squad,
                                        const mf_task_def *def, bool is_queued, mf_error *error);

/* Schedules mf_agent_convert. */
MF_API mf_status mf_schedule_convert(mf_world *world, uint64_t tick, mf_agent_id agent,
                                     mf_group_id group, mf_error *error);

/* Schedules mf_world_do_deed. */
MF_API mf_status mf_schedule_deed(mf_world *world, uint64_t tick, const mf_deed_def *def,
                                  mf_error *error);

/* Schedules mf_world_stimulate. */
MF_API mf_status mf_schedule_stimulus(mf_world *world, uint64_t tick, const mf_stimulus_def *def,
                                      mf_error *error);

/* Schedules mf_world_set_tile. */
MF_API mf_status mf_schedule_tile(mf_world *world, uint64_t tick, uint32_t column, uint32_t row,
                                  uint32_t kind, mf_error *error);

/* Writes up to `capacity` of the scheduled stimuli that the last step ran, `stride` bytes apart,
 * and returns how many. A game can use them for sound and light. Call it before scheduling more. */
MF_API uint32_t mf_world_read_stimuli(const mf_world *world, mf_stimulus_def *stimuli,
                                      uint32_t capacity, size_t stride);

/* Returns how many agents the waiting commands will spawn. */
MF_API uint64_t mf_world_scheduled_agent_count(const mf_world *world);

MF_END_C
#endif
