/* Presents an object of the scene as rows of properties. The rows come from the schema, and so from
 * the tables of settings, which is why every key has one. */
#ifndef MF_APP_WORKBENCH_MODEL_PROPERTIES_H
#define MF_APP_WORKBENCH_MODEL_PROPERTIES_H

#include "app/workbench/model/document.h"
#include "app/workbench/model/figures.h"

#define MAX_PROPERTIES 640U
#define MAX_FOLDS 64U
#define NO_SCORE (-1)

typedef enum property_kind {
    PROPERTY_SECTION, /* an object, whose rows follow if it is open */
    PROPERTY_PART,    /* the same for a role or the like, which is added and removed */
    PROPERTY_NUMBER,
    PROPERTY_SWITCH,
    PROPERTY_CHOICE,
    PROPERTY_NAMES, /* a choice of several */
    PROPERTY_TEXT
} property_kind;

typedef struct property {
    json_pointer at;
    const json_t *rule;
    property_kind kind;
    figure_shape shape; /* if it can be drawn in the world */
    int depth;
    int score; /* for a row of one score of the key, else NO_SCORE */
    bool is_given, is_open;
    bool is_key; /* the row is for the key itself, which is the name of an own emotion */
} property;

typedef struct property_list {
    size_t count;
    property at[MAX_PROPERTIES];
} property_list;

/* The sections that the user has opened or closed, as a ring buffer. */
typedef struct folds {
    size_t count;
    json_pointer at[MAX_FOLDS];
} folds;

bool folds_has(const folds *f, const json_pointer *at);
void folds_toggle(folds *f, const json_pointer *at);

/* property_rows.c. With `toggled` NULL, every section is open. */
void properties_list(const document *d, const json_pointer *object, const folds *toggled,
                     property_list *list);

/* Returns the scene's value or else the default, as a new reference, or NULL. */
json_t *property_value(const document *d, const property *p);

fixed_string property_name(const document *d, const property *p);

/* Returns a value as a user would type it, and reads that back as a new reference. The empty text
 * stands for NULL. */
fixed_string property_format(const json_t *value);
json_t *property_parse(const property *p, const char *text);

/* Returns a new list of the texts to choose from. */
json_t *property_choices(const document *d, const property *p);

/* Returns a new list of names in which `name` is present if it was absent, and the reverse. */
json_t *property_toggle_name(const document *d, const property *p, const char *name);

/* Returns a number after a drag by so many points. The step suits the number's size. */
double property_slide(const document *d, const property *p, double start, float points);

/* Returns where a number lies in its range, from 0 to 1, or 0 if the range is too wide to show. */
float property_fraction(const property *p, double value);

/* These take the reference to `value`, where NULL stands for the default. A preview gives it to
 * the running world only, if that can take it. A commit gives it to the scene, and also to the same
 * key of the other selected items. `needed` is as for edit_set. */
void property_preview(document *d, const property *p, json_t *value);
mf_status property_commit(document *d, const property *p, json_t *value, selection *s,
                          json_pointer *needed, mf_error *error);

/* Adds a part with its first value. */
mf_status property_add_part(document *d, const property *p, mf_error *error);

/* Sets a key to the name of a file. */
mf_status document_set_file(document *d, const json_pointer *at, const char *path, mf_error *error);

/* Sets any key, as a commit does. */
mf_status document_set(document *d, const json_pointer *at, json_t *value, mf_error *error);

static inline bool property_has_menu(const property *p)
{
    return p->kind == PROPERTY_CHOICE || p->kind == PROPERTY_NAMES ||
           json_object_get(p->rule, "x-file") || json_object_get(p->rule, "x-path");
}

#endif
