/* Lists the parts of a scene as a tree, and names them. */
#ifndef MF_APP_WORKBENCH_MODEL_OUTLINE_H
#define MF_APP_WORKBENCH_MODEL_OUTLINE_H

#include "app/workbench/model/properties.h"

typedef struct outline_row {
    json_pointer at;
    int depth;
    bool is_list; /* it only holds items, and cannot be selected */
    bool has_children, is_open;
} outline_row;

typedef void outline_visitor(const outline_row *row, void *context);

void outline_visit(const document *d, const folds *toggled, outline_visitor *visit, void *context);

/* Returns what to call a part of the scene, such as "guards", "wall 3" or "10 s: stimulus". */
fixed_string outline_label(const document *d, const json_pointer *at);

#endif
