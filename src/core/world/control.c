/* What the host can do to one agent's body. */
#include "roles/goal.h"
#include "world/acting.h"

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

mf_status mf_agent_teleport(mf_world *world, mf_agent_id agent, float x, float y, float heading,
                            mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_check_inside(world, "position", (const float[]){x, y}, error));
    if (mf_is_set(heading) && !(fabsf(heading) <= 36000))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "heading is %g; it must be MF_UNSET or from -36000 to 36000",
                       (double)heading);
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_crowd_view crowd = mf_view_of(world);
    mf_vec2 at = mf_wrap_or_clamp(crowd.extent, mf_vec2d_of(x, y));
    mf_store_vec2d(crowd.bodies.position, i, mf_to_double(at));
    world->crowd.boxes_current = false;
    if (mf_is_set(heading))
        mf_store_vec2d(crowd.bodies.heading, i, mf_to_double(mf_direction(heading)));
    if (crowd.motions.flags) {
        mf_set_flag(&crowd, i, MF_PLACED, true);
        if (mf_has_flag(&crowd, i, MF_HAS_GOAL))
            mf_restart_path(&crowd, i);
    }
    mf_float_mode_leave(host);
    return mf_record_call(world, &(mf_call){MF_CALL_TELEPORT, agent, MF_THREE(x, y, heading)});
}

mf_status mf_agent_knock(mf_world *world, mf_agent_id agent, float vx, float vy, mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_check_vector("knock", vx, vy, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_MOTION, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_vec2_column knock = world->crowd.agents.motions.knock;
    mf_store_vec2d(knock, i, mf_add(mf_load_vec2d(knock, i), mf_vec2d_of(vx, vy)));
    mf_float_mode_leave(host);
    return mf_record_call(world, &(mf_call){MF_CALL_KNOCK, agent, MF_TWO(vx, vy)});
}

mf_status mf_agent_set_steering_force(mf_world *world, mf_agent_id agent, float ax, float ay,
                                      mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_check_vector("force", ax, ay, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_FORCES, error));
    mf_store_vec2d(world->crowd.agents.force, i, mf_vec2d_of(ax, ay));
    return mf_record_call(world, &(mf_call){MF_CALL_FORCE, agent, MF_TWO(ax, ay)});
}

mf_status mf_agent_set_user_value(mf_world *world, mf_agent_id agent, uint64_t value,
                                  mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_USER_VALUES, error));
    mf_keep_user_value(world, i, value);
    return mf_record_call(world, &(mf_call){MF_CALL_USER_VALUE, agent, .whole = value});
}

void mf_give_goal(mf_world *world, uint32_t index, const float goal[2], float radius)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_role_state *member = mf_role_state_of(world, index);
    if (member)
        mf_replace_task(world, member, 0);
    if (mf_has_flag(&crowd, index, MF_ROUTE_ONLY))
        mf_assign_goal(&crowd, index, NULL, 0);
    mf_set_flag(&crowd, index, MF_OWN_GOAL, true);
    mf_assign_goal(&crowd, index, &(mf_vec2){goal[0], goal[1]}, radius);
}

mf_status mf_agent_set_goal(mf_world *world, mf_agent_id agent, float x, float y, float radius,
                            mf_error *error)
{
    uint32_t i = 0;
    const float goal[] = {x, y};
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_check_inside(world, "goal.position", goal, error));
    if (!(radius >= 0 && radius <= MF_MAX_WORLD_SIDE))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "goal.radius is %g; it must be a number from 0 to %d", (double)radius,
                       MF_MAX_WORLD_SIDE);
    MF_TRY(mf_journal_reserve(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_MOTION | MF_FEATURE_PATHS, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_give_goal(world, i, goal, radius);
    mf_float_mode_leave(host);
    return mf_record_call(world, &(mf_call){MF_CALL_GOAL, agent, MF_THREE(x, y, radius)});
}

void mf_drop_own_goal(mf_world *world, uint32_t index)
{
    mf_crowd_view crowd = mf_view_of(world);
    if (crowd.motions.flags && mf_has_flag(&crowd, index, MF_OWN_GOAL)) {
        mf_set_flag(&crowd, index, MF_OWN_GOAL, false);
        mf_assign_goal(&crowd, index, NULL, 0);
    }
}

mf_status mf_agent_clear_goal(mf_world *world, mf_agent_id agent, mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_journal_reserve(world, 0, error));
    mf_drop_own_goal(world, i);
    return mf_record_call(world, &(mf_call){MF_CALL_CLEAR_GOAL, .id = agent});
}
