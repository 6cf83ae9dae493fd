#include "geometry/bounds.h"

#define MAX_VECTOR 1e6F

mf_status mf_check_inside(const mf_world *world, const char *name, const float point[2],
                          mf_error *error)
{
    const float *size = world->def.size;
    if (point[0] >= 0 && point[0] <= size[0] && point[1] >= 0 && point[1] <= size[1])
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "%s is [%g, %g]; it must be inside the world of %g by %g", name,
                   (double)point[0], (double)point[1], (double)size[0], (double)size[1]);
}

mf_status mf_check_vector(const char *name, float x, float y, mf_error *error)
{
    if (fabsf(x) <= MAX_VECTOR && fabsf(y) <= MAX_VECTOR)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "the %s is [%g, %g]; each must be a number from %g to %g", name, (double)x,
                   (double)y, (double)-MAX_VECTOR, (double)MAX_VECTOR);
}

void mf_center_if_unset(const mf_world *world, float point[2])
{
    if (!mf_is_set(point[0])) {
        point[0] = 0.5F * world->def.size[0];
        point[1] = 0.5F * world->def.size[1];
    }
}
