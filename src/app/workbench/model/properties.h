/* Presents the library's settings table as pages of properties. A property is one number, switch or
 * choice that the user can edit. */
#ifndef MF_APP_WORKBENCH_MODEL_PROPERTIES_H
#define MF_APP_WORKBENCH_MODEL_PROPERTIES_H

#include "app/workbench/model/document.h"

/* A page belongs to a subject: the world, a group, a zone or a named obstacle. */
typedef struct property_page {
    fixed_string subject, title;
    fixed_string prefix; /* what the paths of its settings start with */
    mf_setting_owner owner;
    mf_group_id group;
    uint32_t pages; /* how many pages its subject has */
} property_page;

typedef struct property {
    const mf_setting *setting;
    uint32_t part; /* which of the setting's values, such as 1 for a position's y */
    live_setting now;
    double low, high; /* the slider's ends, which cover the useful part of the setting's range */
} property;

uint32_t property_subject_count(const simulation *sim);

/* Returns a subject's page. Both numbers wrap around. */
property_page property_page_at(const simulation *sim, uint32_t subject, uint32_t page);

/* Finds the property in a row of a page, and returns false past the last row. */
bool property_at(const document *d, const property_page *page, uint32_t row, property *found);

bool property_is_slider(const property *p); /* if not, a click cycles its value */
float property_fraction(const property *p);
void property_slide(property *p, float fraction);
void property_cycle(property *p, const mf_world *world);

fixed_string property_name(const property *p, const simulation *sim);
fixed_string property_value(const property *p, const simulation *sim);

/* A preview gives the value to the running world, if the setting is live. A commit also puts it in
 * the scene, as one step to undo, and restarts the run if the setting is not live. */
mf_status property_preview(const property *p, simulation *sim, mf_error *error);
mf_status property_commit(const property *p, const live_setting *before, document *d,
                          mf_error *error);

#endif
