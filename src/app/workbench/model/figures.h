/* The keys of a scene that have a place in the world, such as an obstacle's corners, a group's
 * area or a task's points. The editor draws, picks and drags them all in one way. */
#ifndef MF_APP_WORKBENCH_MODEL_FIGURES_H
#define MF_APP_WORKBENCH_MODEL_FIGURES_H

#include "app/workbench/model/document.h"
#include "app/workbench/model/selection.h"

typedef enum figure_shape {
    FIGURE_NONE,
    FIGURE_POINT, /* with or without a radius */
    FIGURE_BOX,
    FIGURE_PATH,
    FIGURE_LOOP
} figure_shape;

/* A figure is valid while its JSON is. */
typedef struct figure {
    json_pointer item;      /* what a click on it selects */
    const char *kind;       /* of its holder: "zone", "task" and so on */
    json_t *holder, *value; /* the value is NULL for a position that is left to its default */
    const char *key;
    figure_shape shape;
    point origin;  /* is added to the value's numbers */
    float radius;  /* 0 if it has none */
    size_t number; /* counts the scene's figures, so that a copy of the scene has the same */
} figure;

/* Returns the shape of the value at a key of an object of some kind. */
figure_shape figure_shape_of(const char *kind, const char *key);

typedef void figure_visitor(const figure *f, void *context);

/* Visits every figure of `root`, which is the document's values or a copy of them. */
void figures_visit(const document *d, json_t *root, figure_visitor *visit, void *context);

/* A box has four corners, and a point one. */
size_t figure_corner_count(const figure *f);
point figure_corner(const figure *f, size_t index);
size_t figure_edge_count(const figure *f);
box figure_bounds(const figure *f);

/* A grip is a handle to drag. The corners come first. Then comes a point's rim, or the middle of
 * each edge of a path or a loop, which becomes a new corner when it is moved. */
size_t figure_grip_count(const figure *f);
point figure_grip(const figure *f, size_t index);
void figure_move_grip(const figure *f, size_t index, point to);

void figure_shift(const figure *f, point by);

/* Returns the distance to the outline, and whether the point lies inside that. */
float figure_distance(const figure *f, point at, bool *is_inside);

/* Returns a new [x, y, width, height]. */
json_t *json_of_box(point corner, point opposite);

#endif
