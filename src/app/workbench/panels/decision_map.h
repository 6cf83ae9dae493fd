/* The panel that maps the answers of the selected agent's model over two of its inputs. */
#ifndef MF_APP_WORKBENCH_PANELS_DECISION_MAP_H
#define MF_APP_WORKBENCH_PANELS_DECISION_MAP_H

#include "app/workbench/render/view.h"

typedef struct decision_map {
    uint32_t axes[2]; /* the inputs to the right and upward, modulo the number of inputs */
} decision_map;

void decision_map_draw(decision_map *map, const view *v, box area);

#endif
