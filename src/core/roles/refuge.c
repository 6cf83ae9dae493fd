/* The refuge role. It is only a list of places; flight.c sends the frightened there. */
#include "moodflock/refuge.h"
#include "roles/roles.h"

static mf_status validate(const mf_world *world, const void *given, mf_error *error)
{
    const mf_refuge_def *def = given;
    if (!mf_is_set(def->position[0]) && def->agent == MF_NO_AGENT && def->point_count == 0 &&
        !def->exits)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "position, agent, points or exits must give a refuge");
    if (mf_is_set(def->position[0]))
        MF_TRY(mf_check_inside(world, "position", def->position, error));
    return mf_check_points_inside(world, def->points, def->point_count, error);
}

#define DEF mf_refuge_def
#define OWNER MF_OWNER_REFUGE
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"position", "A place for the frightened to run to.",
     FIELD(position), NUMBERS(2, 0, SIDE), OPTIONAL, LIVE},
    {"agent", "The id of an agent for them to run to, or -1.",
     FIELD(agent), AGENT, LIVE},
    {"exits", "Whether they run to the group's exits, or to any if it has none. The calm then stay.",
     FIELD(exits), SWITCH, DEFAULT(0), LIVE},
    {"radius", "The distance within which a refuge is reached.",
     FIELD(radius), NUMBER(0, SIDE), DEFAULT(40), LIVE},
};
/* clang-format on */

const mf_role_type mf_refuge_role = {
    {DEF_TYPE("refuge", settings), WITH_POINTS(MF_MAX_REFUGES), .is_role = true},
    .validate = validate,
};

MF_DEFINE_ROLE_CALLS(refuge)
