/* Measures of each group as it is now. They cost nothing unless asked for. */
#ifndef MOODFLOCK_METRICS_H
#define MOODFLOCK_METRICS_H

#include "moodflock/emotion.h"

MF_BEGIN_C

/* A mean over no agents is 0. */
typedef struct mf_metrics {
    double polarization; /* the length of the mean direction: 1 when all face one way */
    double mean_speed;
    double mean_neighbors;   /* seen in the last step */
    double nearest_distance; /* mean, to the nearest of the group; 0 for a lone agent */
    uint32_t agents;
    uint32_t clusters; /* sets of members linked by gaps shorter than the view radius */
    union {            /* agents in each state, by mf_emotion */
        uint32_t emotions[MF_EMOTION_COUNT];
        uint32_t all_emotions[MF_LAST_OWN_EMOTION + 1];
    };
    uint64_t contacts; /* pairs of bodies that overlap, at least one of them a member */
} mf_metrics;

/* Measures the first `capacity` groups into `metrics`, `stride` bytes apart. */
MF_API mf_status mf_world_measure(const mf_world *world, mf_metrics *metrics, uint32_t capacity,
                                  size_t stride, mf_error *error);

MF_END_C
#endif
