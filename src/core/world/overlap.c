/* Overlap queries: the bodies that a shape touches. */
#include "agents/queries.h"
#include "world/world.h"

#include <string.h>

typedef struct shape {
    mf_overlap_def def;
    mf_selection selection;
    mf_area area;      /* round the shape, without the bodies' radii */
    mf_vec2d axis;     /* the direction of `heading`, or half of a capsule's segment */
    mf_vec2d cone_rim; /* the direction of a cone's side, relative to its axis */
} shape;

void mf_overlap_def_init(mf_overlap_def *def, size_t size)
{
    mf_overlap_def defaults = {.angle = 90,
                               .groups = {MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP, MF_NO_GROUP},
                               .except = MF_NO_AGENT,
                               .side = MF_NO_GROUP};
    mf_export_def(def, size, &defaults, sizeof defaults);
}

static mf_status check_number(const char *name, float value, float low, float high, mf_error *error)
{
    if (value >= low && value <= high)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID, "%s is %g; it must be a number from %.0f to %.0f", name,
                   (double)value, (double)low, (double)high);
}

static mf_status check(const mf_world *world, const mf_overlap_def *def, mf_error *error)
{
    const float far = 3.0F * MF_MAX_WORLD_SIDE;
    if ((uint32_t)def->shape > MF_OVERLAP_CAPSULE)
        return MF_FAIL(error, MF_ERROR_INVALID, "shape is %d, which is no mf_overlap_shape",
                       (int)def->shape);
    for (int axis = 0; axis < 2; axis++) {
        MF_TRY(check_number("position", def->position[axis], -far, far, error));
        MF_TRY(check_number("end", def->end[axis], -far, far, error));
        MF_TRY(check_number("size", def->size[axis], 0, far, error));
    }
    for (int i = 0; i < MF_GROUP_LIST; i++)
        if (def->groups[i] != MF_NO_GROUP &&
            def->groups[i] - MF_MAX_GROUPS >= world->groups->sets.count)
            MF_TRY(mf_check_group(world, def->groups[i], error));
    MF_TRY(check_number("radius", def->radius, 0, far, error));
    MF_TRY(check_number("heading", def->heading, -36000, 36000, error));
    return check_number("angle", def->angle, 0, 360, error);
}

static void lay_out(shape *s)
{
    const mf_overlap_def *def = &s->def;
    s->area = (mf_area){mf_vec2d_of(def->position[0], def->position[1]),
                        mf_vec2d_of(def->radius, def->radius)};
    s->axis = mf_to_double(mf_direction(def->heading));
    s->cone_rim = mf_to_double(mf_direction(def->angle / 2));
    if (def->shape == MF_OVERLAP_BOX) {
        mf_vec2d half = mf_vec2d_of(def->size[0] / 2, def->size[1] / 2);
        s->area.half = (mf_vec2d){fabs(s->axis.x) * half.x + fabs(s->axis.y) * half.y,
                                  fabs(s->axis.y) * half.x + fabs(s->axis.x) * half.y};
    } else if (def->shape == MF_OVERLAP_CAPSULE) {
        s->axis = mf_scale(mf_sub(mf_vec2d_of(def->end[0], def->end[1]), s->area.middle), 0.5);
        s->area = (mf_area){mf_add(s->area.middle, s->axis),
                            mf_add(s->area.half, (mf_vec2d){fabs(s->axis.x), fabs(s->axis.y)})};
    }
}

/* Returns the distance from the shape to a point, given relative to the middle of its area. It is 0
 * or less for a point inside. */
static double distance_to(const shape *s, mf_vec2d point)
{
    double radius = (double)s->def.radius;
    mf_vec2d local = {mf_dot(point, s->axis), fabs(mf_cross(s->axis, point))};
    switch (s->def.shape) {
    case MF_OVERLAP_BOX:
        return mf_length((mf_vec2d){mf_dmax(fabs(local.x) - (double)s->def.size[0] / 2, 0),
                                    mf_dmax(local.y - (double)s->def.size[1] / 2, 0)});
    case MF_OVERLAP_CAPSULE:
        return mf_length(
                   mf_sub(point, mf_closest_on_segment(point, mf_scale(s->axis, -1), s->axis))) -
               radius;
    case MF_OVERLAP_CONE:
        if (local.x < s->cone_rim.x * mf_length(local))
            return mf_length(mf_sub(local, mf_closest_on_segment(local, (mf_vec2d){0, 0},
                                                                 mf_scale(s->cone_rim, radius))));
        break;
    case MF_OVERLAP_CIRCLE:
        break;
    }
    return mf_length(point) - radius;
}

static bool touches(const mf_world *world, const void *context, uint32_t agent)
{
    const shape *s = context;
    const mf_bodies *bodies = &world->crowd->agents.bodies;
    if (!mf_is_selected(world, &s->selection, agent))
        return false;
    mf_vec2d point =
        mf_delta(mf_extent_of(world), s->area.middle, mf_load_vec2d(bodies->position, agent));
    return distance_to(s, point) <= (double)mf_given_radius(world, agent);
}

mf_status mf_world_overlap(mf_world *world, const mf_overlap_def *def, mf_pose *poses,
                           uint32_t capacity, size_t stride, uint32_t *count, mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(count, error);
    if (poses)
        MF_TRY(mf_check_size("stride", stride, sizeof *poses, error));
    shape s;
    mf_overlap_def_init(&s.def, sizeof s.def);
    MF_TRY(mf_import_def(&s.def, sizeof s.def, def, "mf_overlap_def", error));
    MF_TRY(check(world, &s.def, error));
    s.selection = (mf_selection){s.def.groups, s.def.except, s.def.finds, s.def.side};
    MF_TRY(mf_check_selection(world, &s.selection, error));
    mf_float_mode host = mf_float_mode_enter();
    lay_out(&s);
    double pad = world->groups->largest_radius;
    capacity = poses ? capacity : 0;
    *count =
        mf_list_agents(world, (mf_area){s.area.middle, mf_add(s.area.half, (mf_vec2d){pad, pad})},
                       touches, &s, poses, stride, capacity);
    for (uint32_t i = 0; i < mf_min_u32(*count, capacity); i++) {
        uint32_t agent = 0;
        memcpy(&agent, (char *)poses + i * stride, sizeof agent);
        mf_pose pose = mf_pose_at(world, agent);
        memcpy((char *)poses + i * stride, &pose, sizeof pose);
    }
    mf_float_mode_leave(host);
    return MF_OK;
}
