/* A world's zones and predictor, and the stages that turn scores into emotions. */
#ifndef MF_EMOTION_EMOTION_H
#define MF_EMOTION_EMOTION_H

#include "agents/stage.h"
#include "emotion/appraisal.h"
#include "emotion/decision.h"
#include "moodflock/sides.h"
#include "moodflock/stimulus.h"
#include "moodflock/zone.h"

typedef struct mf_zone {
    mf_zone_def def; /* its name is NULL, because the array of zones moves */
    char name[MF_MAX_NAME + 1];
    mf_zone_id id;
} mf_zone;

typedef struct mf_emotion_state {
    uint64_t refreshes; /* how many there have been; ties are broken anew at each */
    mf_zone *zones;     /* in the order of their ids */
    uint32_t zone_count, zone_capacity;
    mf_zone_id next_zone;
    mf_open_zone *open_zones;
    uint32_t open_zone_count, open_zone_capacity;
    mf_loaded_predictor predictor;
    bool is_without_grudges; /* no agent remembers a deed; false if that is not known */
} mf_emotion_state;

extern const mf_stage mf_dose_stage, mf_appraisal_stage, mf_aura_stage, mf_grudge_stage,
    mf_refresh_stage, mf_decision_stage;
extern const mf_def_type mf_zone_type, mf_stimulus_type, mf_deed_type, mf_emotion_type;

mf_emotion_view mf_emotion_view_of(const mf_world *world);
mf_excite_job mf_excite_job_of(const mf_world *world);

mf_morale mf_morale_of(const mf_emotion_view *emotions, uint32_t agent);

/* These add to an agent's scores, if scores are dynamic. */
void mf_feel_arrival(const mf_world *world, uint32_t index);
void mf_feel_contact(const mf_world *world, uint32_t index, uint32_t other);

/* Returns NULL if there is no such zone. */
mf_zone *mf_zone_by_id(const mf_world *world, mf_zone_id zone);

/* Lists the open zones again. Call it after a zone or the world's edges have changed. */
void mf_update_open_zones(mf_world *world);

/* A command is checked when it is given and applied at its tick. Only the checks can fail. */
mf_status mf_check_stimulus(const mf_world *world, const mf_stimulus_def *given,
                            mf_stimulus_def *stimulus, mf_error *error);
void mf_apply_stimulus(mf_world *world, mf_stimulus_def *stimulus); /* fills in its position */
mf_status mf_check_deed(const mf_deed_def *given, mf_deed_def *deed, mf_error *error);
void mf_apply_deed(mf_world *world, const mf_deed_def *def);
mf_status mf_check_scores(const mf_world *world, const float *scores, uint32_t count,
                          mf_error *error);
void mf_apply_scores(mf_world *world, uint32_t index,
                     const float given[MF_MAX_EMOTIONS]); /* own ones may be unset */

void mf_serialize_emotions(mf_archive *a, mf_world *world);
void mf_serialize_zones(mf_archive *a, mf_world *world);
void mf_serialize_predictors(mf_archive *a, mf_world *world);

#endif
