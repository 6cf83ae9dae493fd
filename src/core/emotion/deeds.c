/* Deeds: what the receiver and the witnesses feel, after the fortunes-of-others emotions of Ortony,
 * Clore and Collins. Only those who see a deed learn of it. */
#include "agents/id_map.h"
#include "emotion/emotion.h"
#include "moodflock/schedule.h"

/* Those who remember a deed look for its doer every so many ticks. */
#define GRUDGE_TICKS 8U

#define DEF mf_deed_def
#define OWNER MF_OWNER_DEED
#include "base/setting_rows.h"

/* clang-format off */
static const mf_setting settings[] = {
    {"by", "The id of the doer, or -1.",
     FIELD(by), AGENT},
    {"to", "The id of the receiver.",
     FIELD(to), AGENT},
    {"amount", "From -1, the worst harm, to 1, the best help.",
     FIELD(amount), NUMBER(-1, 1), DEFAULT(-1)},
    {"radius", "How near to the receiver a witness must be.",
     FIELD(radius), NUMBER(0, 2 * SIDE), DEFAULT(100)},
};
/* clang-format on */

const mf_def_type mf_deed_type = {DEF_TYPE("deed", settings)};

void mf_deed_def_init(mf_deed_def *def, size_t size)
{
    mf_def_init(&mf_deed_type, def, size);
}

mf_status mf_check_deed(const mf_deed_def *given, mf_deed_def *deed, mf_error *error)
{
    mf_deed_def_init(deed, sizeof *deed);
    MF_TRY(mf_take_def(&mf_deed_type, deed, given, error));
    if (deed->to == MF_NO_AGENT)
        return MF_FAIL(error, MF_ERROR_INVALID, "to is missing; a deed needs a receiver");
    return MF_OK;
}

typedef struct deed {
    mf_emotion_view emotions;
    mf_crowd_view crowd;
    const mf_deed_def *def;
    uint32_t doer, receiver; /* the doer may be MF_NOBODY */
    mf_origin origin;
} deed;

static mf_vec2d delta_to(const mf_crowd_view *crowd, uint32_t agent, uint32_t other)
{
    return mf_delta(crowd->extent, mf_load_vec2d(crowd->bodies.position, agent),
                    mf_load_vec2d(crowd->bodies.position, other));
}

static bool sees(const mf_crowd_view *crowd, uint32_t agent, mf_vec2d delta)
{
    return mf_faces(crowd, agent, delta) && !mf_is_hidden(crowd, agent, delta);
}

/* The doer is not angry at itself. So one who harms a friend is left with remorse. */
static void feel(const deed *d, uint32_t agent, const float amounts[MF_MAX_EMOTIONS], float share)
{
    float felt[MF_MAX_EMOTIONS];
    for (uint32_t s = 0; s < MF_MAX_EMOTIONS; s++)
        felt[s] = amounts[s] * share * fabsf(d->def->amount);
    felt[MF_SCORE_ANGER] = agent == d->doer ? 0 : felt[MF_SCORE_ANGER];
    mf_add_scores(&d->emotions, agent, felt, 1, d->origin);
}

static void witness_span(void *context, mf_range span)
{
    const deed *d = context;
    const mf_crowd_view *crowd = &d->crowd;
    double radius = (double)d->def->radius;
    for (uint32_t agent = span.begin; agent < span.end; agent++) {
        mf_vec2d delta = delta_to(crowd, agent, d->receiver);
        if (mf_dot(delta, delta) >= radius * radius || agent == d->receiver)
            continue;
        mf_group_id group = mf_group_of(crowd, agent);
        float attitude = mf_attitude(crowd->group_table, group, mf_group_of(crowd, d->receiver));
        if (attitude == 0 ||
            !(agent == d->doer || sees(crowd, agent, delta) ||
              (d->doer != MF_NOBODY && mf_length(delta_to(crowd, agent, d->doer)) < radius &&
               sees(crowd, agent, delta_to(crowd, agent, d->doer)))))
            continue;
        const mf_group_def *def = &crowd->groups[group].def;
        const float *harmed = attitude > 0 ? def->all_friend_harmed : def->all_hostile_harmed;
        const float *helped = attitude > 0 ? def->all_friend_helped : def->all_hostile_helped;
        feel(d, agent, d->def->amount < 0 ? harmed : helped, fabsf(attitude));
    }
}

void mf_apply_deed(mf_world *world, const mf_deed_def *def)
{
    deed d = {.def = def, .origin = {MF_CAUSE_DEED, def->by, {MF_UNSET, MF_UNSET}}};
    if (!mf_is_dynamic(world) || !mf_id_map_find(world->crowd, def->to, &d.receiver))
        return;
    mf_float_mode host = mf_float_mode_enter();
    mf_update_caches(world);
    d.emotions = mf_emotion_view_of(world);
    d.crowd = mf_view_of(world);
    d.doer = mf_id_map_index(world->crowd, def->by);
    if (d.doer != MF_NOBODY)
        d.origin.place = mf_load_vec2(d.crowd.bodies.position, d.doer);
    const mf_group_def *own = &mf_group_at(world, d.receiver)->def;
    feel(&d, d.receiver, def->amount < 0 ? own->all_harmed : own->all_helped, 1);

    /* Without a doer, the witnesses take the place of the deed for its cause. */
    mf_vec2 place = mf_load_vec2(d.crowd.bodies.position, d.receiver);
    d.origin.place = d.doer == MF_NOBODY ? place : d.origin.place;
    mf_visit_agents(world, (mf_area){mf_to_double(place), mf_vec2d_of(def->radius, def->radius)},
                    witness_span, &d);
    world->emotion->is_without_grudges = false;
    mf_float_mode_leave(host);
}

mf_status mf_world_do_deed(mf_world *world, const mf_deed_def *def, mf_error *error)
{
    MF_REQUIRE(world, error);
    return mf_schedule_deed(world, world->tick, def, error);
}

/* Those who charge at a doer or flee from it go by where they last saw it. */
static void watch_doers(mf_world *world)
{
    mf_crowd_view crowd = mf_view_of(world);
    const mf_moods *moods = &world->crowd->agents.moods;
    world->emotion->is_without_grudges = true;
    for (uint32_t i = 0, doer = 0; i < world->crowd->count; i++) {
        if (mf_cause_in(moods->state[i]) != MF_CAUSE_DEED)
            continue;
        world->emotion->is_without_grudges = false;
        const mf_steering_params *steering = mf_steering_of(&crowd, i);
        if (steering->reaction == MF_REACTION_NONE || !(moods->state[i] & MF_MOOD_PLACED) ||
            !mf_id_map_find(world->crowd, moods->cause_agent[i], &doer))
            continue;
        mf_vec2d delta = delta_to(&crowd, i, doer);
        if (mf_length(delta) < (double)(MF_SAFE_VIEWS * steering->view_radius) &&
            sees(&crowd, i, delta))
            mf_store_vec2(moods->cause, i, mf_load_vec2(crowd.bodies.position, doer));
    }
}

static bool may_have_grudges(const mf_world *world)
{
    return mf_is_dynamic(world) && !world->emotion->is_without_grudges &&
           world->tick % GRUDGE_TICKS == 0;
}

const mf_stage mf_grudge_stage = {"watch_doers", may_have_grudges, .serial = watch_doers};
