/* The table of settings as pages of dials: one for each number, switch or choice. */
#ifndef MF_PLAY_DIALS_H
#define MF_PLAY_DIALS_H

#include "play/document.h"

/* The subjects are the world, the groups, the zones and the obstacles that have a name. A group has
 * further pages for its roles and its emotions' effects. */
typedef struct dial_page {
    char subject[MF_MAX_NAME + 16], title[24];
    char prefix[DOCUMENT_MAX_PATH - 48];
    mf_setting_owner owner;
    mf_group_id group;
    uint32_t pages; /* of its subject */
} dial_page;

typedef struct dial {
    const mf_setting *setting;
    uint32_t part; /* which of its values */
    live_setting now;
    double low, high; /* of its slider: a useful part of its range */
} dial;

typedef struct dial_text {
    char text[4 * (2 * MF_MAX_NAME + 8)];
} dial_text;

uint32_t dials_subject_count(const play *p);

/* Both numbers wrap round. */
dial_page dials_page(const play *p, uint32_t subject, uint32_t page);

/* Returns false past the last. */
bool dial_at(const document *d, const dial_page *page, uint32_t row, dial *found);

bool dial_slides(const dial *d); /* or else a click takes its next value */
float dial_share(const dial *d);
void dial_slide(dial *d, float share);
void dial_turn(dial *d, const mf_world *world);

dial_text dial_name(const dial *d);
dial_text dial_value(const dial *d, const mf_world *world);

/* The first gives a live one's value to the running world. The second puts it in the scene, as one
 * step to undo, and restarts for any other. */
mf_status dial_preview(const dial *d, play *p, mf_error *error);
mf_status dial_commit(const dial *d, const live_setting *before, document *work, mf_error *error);

#endif
