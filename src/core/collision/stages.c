/* The stages that move agents among obstacles and bodies, and the call by which a host knocks one.
 * The loops over all agents are the kernels clearance.c, steps.c and solve.c. */
#include "agents/events.h"
#include "collision/careful_step.h"
#include "collision/collision.h"
#include "steering/feelers.h"

#define REPORTS (MF_REPORT_ARRIVED | MF_REPORT_UNREACHABLE | MF_REPORT_CRUSHED | MF_REPORT_STUCK)

static void measure_clearance(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    world->kernels->measure_clearance(&crowd, agents);
}

static void use_feelers(const mf_crowd_view *crowd, uint32_t agent)
{
    crowd->turn[agent] = (float)mf_avoid_obstacles(crowd, agent, (double)crowd->turn[agent]);
}

static void choose_steps(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    world->kernels->choose_steps(&(mf_step_job){&crowd, .use_feelers = use_feelers}, agents);
}

const mf_stage mf_clearance_stage = {"measure_clearance", mf_has_motion,
                                     .in_parallel = measure_clearance};
const mf_stage mf_step_stage = {"choose_steps", mf_has_motion, .in_parallel = choose_steps};

void mf_solve_steps(const mf_world *world, mf_range agents)
{
    mf_crowd_view crowd = mf_view_of(world);
    mf_step_job job = {&crowd, .step_carefully = mf_step_carefully,
                       .solve_singly = mf_kernels_for(MF_ISA_SCALAR)->solve};
    *mf_summary_of(world, agents) = world->kernels->solve(&job, agents);
}

/* A chaser closes only half the gap in a tick, so it would never touch a target that runs. So once
 * the target has moved, the chaser takes the rest of its step. */
static void close_in(const mf_world *world, const mf_crowd_view *crowd, uint32_t agent)
{
    mf_vec2d before = mf_load_vec2d(crowd->solver.position, agent);
    mf_vec2d wanted = mf_load_vec2d(crowd->solver.wanted, agent);
    mf_vec2d made = mf_delta(crowd->extent, before, mf_load_vec2d(crowd->bodies.position, agent));
    double rest = mf_length(wanted) - mf_length(made);
    if (rest <= 0 || mf_has_flag(crowd, agent, MF_MAY_OVERLAP | MF_CRUSHED))
        return;
    float *drift = &world->crowd->index.drift;
    mf_vec2 there = mf_step_alone(crowd, agent, mf_clamp_length(wanted, rest), *drift);
    made = mf_delta(crowd->extent, before, mf_to_double(there));
    mf_store_vec2(crowd->bodies.position, agent, there);
    mf_store_vec2d(crowd->motions.velocity, agent, mf_scale(made, 1 / crowd->seconds));
    *drift = mf_max(*drift, 1.001F * (float)mf_length(made));
    if (mf_dot(made, wanted) >= (double)MF_BLOCKED_SHARE * mf_dot(wanted, wanted))
        mf_store_vec2(crowd->motions.yield_requests.step, agent, (mf_vec2){0, 0});
}

static void report(mf_world *world, uint32_t agent, mf_arrival_fn *on_arrival)
{
    static const struct {
        uint32_t flag;
        mf_event_type event;
    } reports[] = {{MF_REPORT_ARRIVED, MF_EVENT_ARRIVED},
                   {MF_REPORT_UNREACHABLE, MF_EVENT_UNREACHABLE},
                   {MF_REPORT_CRUSHED, MF_EVENT_CRUSHED},
                   {MF_REPORT_STUCK, MF_EVENT_STUCK}};
    uint32_t *flags = &world->crowd->agents.motions.flags[agent];
    if (*flags & MF_REPORT_ARRIVED)
        on_arrival(world, agent);
    for (size_t r = 0; r < MF_COUNT_OF(reports); r++)
        if (*flags & reports[r].flag)
            mf_emit_event(world, reports[r].event, agent, MF_NO_AGENT);
    *flags &= ~(uint32_t)REPORTS;
}

void mf_finish_steps(mf_world *world, mf_arrival_fn *on_arrival)
{
    mf_crowd *all = world->crowd;
    mf_vec2_column solved = all->spare.bodies.position;
    all->spare.bodies.position = all->agents.bodies.position;
    all->agents.bodies.position = solved;
    mf_note_drift(world);
    mf_crowd_view crowd = mf_view_of(world);
    MF_EACH_CHUNK (chunk, world)
        for (uint32_t i = chunk.begin; mf_summary_of(world, chunk)->closes_in && i < chunk.end; i++)
            if (all->stance[i] & MF_CLOSES_IN)
                close_in(world, &crowd, i);
    MF_EACH_CHUNK (chunk, world)
        for (uint32_t i = chunk.begin;
             mf_summary_of(world, chunk)->flags & REPORTS && i < chunk.end; i++)
            if (crowd.motions.flags[i] & REPORTS)
                report(world, i, on_arrival);
}

mf_status mf_agent_knock(mf_world *world, mf_agent_id agent, float vx, float vy, mf_error *error)
{
    uint32_t i = 0;
    MF_TRY(mf_find_agent(world, agent, &i, error));
    MF_TRY(mf_check_vector("knock", vx, vy, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, MF_FEATURE_MOTION | MF_FEATURE_KNOCKS, error));
    mf_float_mode host = mf_float_mode_enter();
    mf_vec2_column knock = world->crowd->agents.motions.knock;
    mf_vec2d sum = mf_mul_add(mf_load_vec2d(knock, i), mf_vec2d_of(vx, vy),
                              1 / (double)mf_own_or(&world->crowd->agents.own, MF_OWN_MASS, i,
                                                    mf_group_at(world, i)->def.mass));
    mf_store_vec2d(knock, i, mf_clamp_length(sum, (double)MF_MAX_KNOCK));
    mf_float_mode_leave(host);
    return mf_record_call(world, &(mf_call){"knock", agent, MF_TWO(vx, vy)});
}
