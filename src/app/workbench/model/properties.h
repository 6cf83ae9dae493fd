/* The table of settings as pages of dials: one for each number, switch or choice. */
#ifndef MF_APP_WORKBENCH_MODEL_PROPERTIES_H
#define MF_APP_WORKBENCH_MODEL_PROPERTIES_H

#include "app/workbench/model/document.h"

/* The subjects are the world, the groups, the zones and the obstacles that have a name. A group has
 * further pages for its roles and its emotions' effects. */
typedef struct property_page {
    fixed_string subject, title;
    fixed_string prefix; /* what the paths of its settings start with */
    mf_setting_owner owner;
    mf_group_id group;
    uint32_t pages; /* of its subject */
} property_page;

typedef struct property {
    const mf_setting *setting;
    uint32_t part; /* which of its values */
    live_setting now;
    double low, high; /* of its slider: a useful part of its range */
} property;

uint32_t property_subject_count(const simulation *sim);

/* Both numbers wrap round. */
property_page property_page_at(const simulation *sim, uint32_t subject, uint32_t page);

/* Returns false past the last. */
bool property_at(const document *d, const property_page *page, uint32_t row, property *found);

bool property_is_slider(const property *p); /* or else a click takes its next value */
float property_fraction(const property *p);
void property_slide(property *p, float fraction);
void property_cycle(property *p, const mf_world *world);

fixed_string property_name(const property *p);
fixed_string property_value(const property *p, const simulation *sim);

/* The first gives a live one's value to the running world. The second puts it in the scene, as one
 * step to undo, and restarts for any other. */
mf_status property_preview(const property *p, simulation *sim, mf_error *error);
mf_status property_commit(const property *p, const live_setting *before, document *d,
                          mf_error *error);

#endif
