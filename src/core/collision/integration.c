/* Applying the solver's steps, and the calls by which a host knocks or teleports a body. */
#include "agents/events.h"
#include "collision/collision.h"
#include "navigation/path_following.h"

/* A knock decays at this rate per second, and ends below this many radii a second. */
#define KNOCK_DRAG 5.0
#define KNOCK_END 0.25

void mf_integrate_steps(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    const mf_solver_columns *solver = &world->crowd->solver;
    const mf_motions *motions = &crowd.motions;
    for (uint32_t agent = agents.begin; agent < agents.end; agent++) {
        mf_vec2d there = mf_load_vec2d(solver->position, agent);
        mf_vec2d step = mf_delta(crowd.extent, mf_load_vec2d(crowd.bodies.position, agent), there);
        mf_vec2d knock =
            mf_scale(mf_load_vec2d(motions->knock, agent), 1 / (1 + KNOCK_DRAG * crowd.seconds));
        bool is_spent = mf_length(knock) < KNOCK_END * mf_body_of(&crowd, agent)->radius;
        mf_store_vec2d(crowd.bodies.position, agent, there);
        mf_store_vec2d(motions->velocity, agent, mf_scale(step, 1 / crowd.seconds));
        mf_store_vec2d(motions->knock, agent, is_spent ? (mf_vec2d){0, 0} : knock);
        mf_store_vec2d(motions->yield_requests.step, agent,
                       mf_load_vec2d(solver->yield_requests.step, agent));
        motions->yield_requests.priority[agent] = solver->yield_requests.priority[agent];
        motions->flags[agent] = solver->flags[agent];
    }
}

void mf_report_steps(mf_world *world, void (*on_arrival)(const mf_world *world, uint32_t agent))
{
    static const struct {
        uint32_t flag;
        mf_event_type event;
    } reports[] = {{MF_REPORT_ARRIVED, MF_EVENT_ARRIVED},
                   {MF_REPORT_UNREACHABLE, MF_EVENT_UNREACHABLE},
                   {MF_REPORT_CRUSHED, MF_EVENT_CRUSHED},
                   {MF_REPORT_STUCK, MF_EVENT_STUCK}};
    uint32_t *flags = world->crowd->agents.motions.flags;
    for (uint32_t i = 0; i < world->crowd->count; i++) {
        if (flags[i] & MF_REPORT_ARRIVED)
            on_arrival(world, i);
        for (size_t r = 0; r < MF_COUNT_OF(reports); r++) {
            if (flags[i] & reports[r].flag)
                mf_emit_event(world, reports[r].event, i, MF_NO_AGENT);
            flags[i] &= ~reports[r].flag;
        }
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
    MF_TRY(mf_reserve_call(world, 0, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_crowd_view crowd = mf_view_of(world);
    mf_vec2 at = mf_wrap_or_clamp(crowd.extent, mf_vec2d_of(x, y));
    mf_store_vec2d(crowd.bodies.position, i, mf_to_double(at));
    world->crowd->boxes_current = false;
    if (mf_is_set(heading))
        mf_store_vec2d(crowd.bodies.heading, i, mf_to_double(mf_direction(heading)));
    if (crowd.motions.flags) {
        mf_set_flag(&crowd, i, MF_MAY_OVERLAP, true);
        if (mf_has_flag(&crowd, i, MF_HAS_GOAL))
            mf_restart_path(&crowd, i);
    }
    mf_float_mode_leave(host);
    return mf_record_call(world, &(mf_call){"teleport", agent, MF_THREE(x, y, heading)});
}

mf_status mf_agent_knock(mf_world *world, mf_agent_id agent, float vx, float vy, mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_check_vector("knock", vx, vy, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_MOTION, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_vec2_column knock = world->crowd->agents.motions.knock;
    mf_store_vec2d(knock, i, mf_add(mf_load_vec2d(knock, i), mf_vec2d_of(vx, vy)));
    mf_float_mode_leave(host);
    return mf_record_call(world, &(mf_call){"knock", agent, MF_TWO(vx, vy)});
}
