/* A world's size and shape, and checks of the points and vectors that callers give. */
#ifndef MF_GEOMETRY_BOUNDS_H
#define MF_GEOMETRY_BOUNDS_H

#include "base/world.h"
#include "geometry/extent.h"

static inline mf_extent mf_extent_of(const mf_world *world)
{
    return (mf_extent){world->def.size[0], world->def.size[1], world->def.edges == MF_EDGES_WRAP};
}

/* In these two, `name` is what the error message calls the value. */
mf_status mf_check_inside(const mf_world *world, const char *name, const float point[2],
                          mf_error *error);
mf_status mf_check_vector(const char *name, float x, float y, mf_error *error);

void mf_center_if_unset(const mf_world *world, float point[2]);

#endif
