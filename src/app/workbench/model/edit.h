/* One change of the scene, which is one step to undo. The caller changes a copy of the scene's
 * values, and commits it. If the result is no valid scene, nothing changes. */
#ifndef MF_APP_WORKBENCH_MODEL_EDIT_H
#define MF_APP_WORKBENCH_MODEL_EDIT_H

#include "app/workbench/model/document.h"
#include "app/workbench/model/json_pointer.h"

/* Stands for the end of a group's agents. */
#define EDIT_AT_END SIZE_MAX

typedef struct edit {
    document *document;
    json_t *root; /* the copy to change */
    json_t *own,
        *merged; /* with overrides: the user's own values, and `root` as of the last step */
    size_t agents, own_agents; /* how many agents those had */
    mf_status status;          /* the first failure, after which the commit changes nothing */
    mf_error *error;
} edit;

/* Every edit that is begun must be committed. */
edit edit_begin(document *d, mf_error *error);
mf_status edit_commit(edit *e);

/* Call one of these after each removal from a list. Call the second after any change to how many
 * agents a group has, from its agent `index` on. It keeps the ids that the scene mentions true. */
void edit_step(edit *e);
void edit_step_with_agents(edit *e, size_t group, size_t index);

/* Records a failure, with a printf format and its arguments, unless there has been one. */
#define EDIT_FAIL(e, ...)                                                                          \
    ((e)->status =                                                                                 \
         (e)->status == MF_OK ? MF_FAIL((e)->error, MF_ERROR_INVALID, __VA_ARGS__) : (e)->status)

/* Ids follow the order of the file. These return how many agents come before a group, and how many
 * of a group's come before an item of its list "agents". */
size_t agents_before_group(const json_t *root, size_t group);
size_t agents_before_entry(const json_t *group, size_t entry);

#endif
