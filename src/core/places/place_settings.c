/* The settings of sources, exits and lines, and what they must have in a given world. */
#include "places/places.h"

#define DEF mf_source_def
#define OWNER MF_OWNER_SOURCE
#include "base/setting_rows.h"

/* The sum of an area's corner and size may round to just beyond the world's side. */
#define ROUNDING 1.000001F

/* clang-format off */
static const mf_setting source_settings[] = {
    {"area", "x, y, width and height of where its agents start. If absent, where its group's do.",
     FIELD(area), NUMBERS(4, 0, SIDE), OPTIONAL, LIVE},
    {"rate", "Agents a second.",
     FIELD(rate), NUMBER(0, 100000), DEFAULT(1), LIVE},
    {"count", "How many agents in all, or -1 for no limit.",
     FIELD(count), INTEGER(-1, INT32_MAX), DEFAULT(-1), LIVE},
    {"open", "A closed source sends nobody.",
     FIELD(open), SWITCH, DEFAULT(1), LIVE},
    {"heading", "Degrees from +x toward +y. If absent, as for its group.",
     FIELD(heading), NUMBER(-36000, 36000), OPTIONAL, LIVE},
    {"scores", "The scores that its agents start with. If absent, as for its group.",
     FIELD(scores), SCORES(0, 100), OPTIONAL},
};
/* clang-format on */

static const mf_field source_fields[] = {{"group", MF_U32, MF_AT(DEF, group)}, {0}};

const mf_def_type mf_source_type = {DEF_TYPE("source", source_settings),
                                    .name_offset = offsetof(DEF, name),
                                    .other_fields = source_fields};

#undef DEF
#undef OWNER
#define DEF mf_exit_def
#define OWNER MF_OWNER_EXIT

/* clang-format off */
static const mf_setting exit_settings[] = {
    {"rectangle", "x, y, width and height.",
     FIELD(rectangle), NUMBERS(4, -SIDE, SIDE), OPTIONAL, LIVE},
    {"open", "Nobody heads for a closed exit.",
     FIELD(open), SWITCH, DEFAULT(1), LIVE},
};
/* clang-format on */

const mf_def_type mf_exit_type = {DEF_TYPE("exit", exit_settings),
                                  .name_offset = offsetof(DEF, name)};

#undef DEF
#define DEF mf_line_def

/* A line has only its name and its points. */
const mf_def_type mf_line_type = {"line",
                                  exit_settings,
                                  0,
                                  MF_OWNER_LINE,
                                  .size = sizeof(DEF),
                                  WITH_POINTS(2),
                                  .name_offset = offsetof(DEF, name)};

mf_status mf_check_area(const mf_world *world, const float area[4], mf_error *error)
{
    const float *size = world->def.size;
    if (area[0] + area[2] <= size[0] * ROUNDING && area[1] + area[3] <= size[1] * ROUNDING)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "area is [%g, %g, %g, %g]; as x, y, width and height it must be inside "
                   "the world of %g by %g",
                   (double)area[0], (double)area[1], (double)area[2], (double)area[3],
                   (double)size[0], (double)size[1]);
}

mf_status mf_check_exit_rectangle(const mf_world *world, const float box[4], mf_error *error)
{
    if (!mf_is_set(box[0]))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "rectangle is missing; an exit needs [x, y, width, height]");
    const float center[] = {box[0] + box[2] / 2, box[1] + box[3] / 2};
    if (box[2] >= 0 && box[3] >= 0 && mf_check_inside(world, "", center, NULL) == MF_OK)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID,
                   "rectangle is [%g, %g, %g, %g]; as x, y, width and height it must have no "
                   "negative side, and its center in the world of %g by %g",
                   (double)box[0], (double)box[1], (double)box[2], (double)box[3],
                   (double)world->def.size[0], (double)world->def.size[1]);
}

static mf_status check_line(const mf_world *world, const mf_line_def *def, mf_error *error)
{
    const float *points = def->points;
    if (def->point_count != 2)
        return MF_FAIL(error, MF_ERROR_INVALID, "points has %u; a line needs its 2 ends",
                       def->point_count);
    MF_REQUIRE(points, error);
    MF_TRY(mf_check_inside(world, "points[0]", points, error));
    MF_TRY(mf_check_inside(world, "points[1]", points + 2, error));
    if (points[0] == points[2] && points[1] == points[3])
        return MF_FAIL(error, MF_ERROR_INVALID, "points has the same point twice");
    return MF_OK;
}

mf_status mf_check_place(const mf_world *world, mf_place_kind kind, const void *def,
                         mf_error *error)
{
    if (kind == MF_EXITS)
        return mf_check_exit_rectangle(world, ((const mf_exit_def *)def)->rectangle, error);
    if (kind == MF_LINES)
        return check_line(world, def, error);
    const mf_source_def *source = def;
    MF_TRY(mf_check_group(world, source->group, error));
    return mf_check_area(world, source->area, error);
}
