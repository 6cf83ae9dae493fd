#include "agents/traits.h"

#include "agents/view.h"
#include "base/random.h"

#define DEF mf_traits_def
#define OWNER MF_OWNER_TRAITS
#include "base/setting_rows.h"

/* The rows are in the order of mf_own_value. */
/* clang-format off */
static const mf_setting settings[] = {
    {"speed", "Its own speed.",
     FIELD(speed), NUMBER(0, 1000000), OPTIONAL},
    {"radius", "Its own radius.",
     FIELD(radius), NUMBER(0, 10000), OPTIONAL},
    {"mass", "Its own mass.",
     FIELD(mass), NUMBER(0.001, 1000000), OPTIONAL},
    {"temperament.baseline", "Its own baseline.",
     FIELD(baseline), SCORES(0, 100), OPTIONAL},
    {"temperament.half_life", "Its own half-life.",
     FIELD(half_life), NUMBER(0.001, 100000), OPTIONAL},
    {"temperament.expressiveness", "Its own expressiveness.",
     FIELD(expressiveness), NUMBER(0, 1000), OPTIONAL},
    {"temperament.susceptibility", "Its own susceptibility.",
     FIELD(susceptibility), NUMBER(0, 1000), OPTIONAL},
    {"temperament.threshold", "Its own threshold.",
     FIELD(threshold), NUMBER(0, 100), OPTIONAL},
    {"temperament.hysteresis", "Its own hysteresis.",
     FIELD(hysteresis), NUMBER(0, 0.99), OPTIONAL},
    {"temperament.hold", "Its own hold.",
     FIELD(hold), NUMBER(0, 100000), OPTIONAL},
};
/* clang-format on */

const mf_def_type mf_traits_type = {DEF_TYPE("traits", settings)};

#define FIRST offsetof(DEF, speed)

_Static_assert(offsetof(DEF, hold) == FIRST + MF_OWN_HOLD * sizeof(float), "they are an array");

void mf_traits_def_init(mf_traits_def *def, size_t size)
{
    mf_def_init(&mf_traits_type, def, size);
}

/* Returns a bit for each value that is set. */
static uint32_t values_of(const mf_traits_def *def, float values[MF_OWN_VALUES])
{
    uint32_t given = 0;
    memcpy(values, (const char *)def + FIRST, MF_OWN_VALUES * sizeof *values);
    for (uint32_t v = 0; v < MF_OWN_VALUES; v++)
        given |= (uint32_t)mf_is_set(values[v]) << v;
    return given;
}

mf_features mf_features_of_traits(const mf_traits_def *def)
{
    float values[MF_OWN_VALUES];
    uint32_t given = values_of(def, values);
    return (given ? MF_FEATURE_TRAITS : 0U) |
           (given & MF_OWN_TEMPERAMENT ? MF_FEATURE_TEMPERAMENTS : 0U);
}

static void raise_top(mf_group_table *groups, float *top, float value)
{
    groups->is_stale |= value > *top;
    *top = mf_max(*top, value);
}

void mf_inherit_traits(mf_world *world, uint32_t agent)
{
    const mf_own_values *own = &world->crowd->agents.own;
    if (!own->given)
        return;
    mf_group *group = mf_group_at(world, agent);
    uint64_t draw = mf_mix(mf_random_key(world->def.seed, 0, MF_RANDOM_SPEED),
                           world->crowd->agents.bodies.id[agent]);
    float factor = 1 + group->def.speed_spread * (2 * mf_random_unit(draw) - 1);
    const float inherited[] = {group->def.speed * factor, group->def.radius, group->def.mass};
    for (mf_own_value v = MF_OWN_SPEED; v <= MF_OWN_MASS; v++)
        own->values[v][agent] = mf_own_or(own, v, agent, inherited[v]);

    mf_group_table *groups = world->groups;
    if (mf_owns(own, MF_OWN_SPEED, agent))
        raise_top(groups, &group->top_speed, own->values[MF_OWN_SPEED][agent]);
    if (mf_owns(own, MF_OWN_RADIUS, agent))
        raise_top(groups, &group->top_radius,
                  mf_max(own->values[MF_OWN_RADIUS][agent], MF_POINT_RADIUS));
    groups->largest_radius = mf_dmax(groups->largest_radius, (double)group->top_radius);
}

/* Returns a bit for each value that has a column. */
static uint32_t stored_values(const mf_own_values *own)
{
    uint32_t stored = 0;
    for (uint32_t v = 0; v < MF_OWN_VALUES; v++)
        stored |= (uint32_t)(own->values[v] != NULL) << v;
    return stored;
}

void mf_give_traits(mf_world *world, uint32_t agent, const mf_traits_def *def)
{
    const mf_own_values *own = &world->crowd->agents.own;
    if (!own->given)
        return;
    float values[MF_OWN_VALUES] = {0};
    own->given[agent] = def ? values_of(def, values) & stored_values(own) : 0;
    for (uint32_t v = 0; v < MF_OWN_VALUES; v++)
        if (own->values[v])
            own->values[v][agent] = own->given[agent] >> v & 1 ? values[v] : 0;
    mf_inherit_traits(world, agent);
}

mf_status mf_agent_set_traits(mf_world *world, mf_agent_id agent, const mf_traits_def *def,
                              mf_error *error)
{
    uint32_t index = 0;
    mf_traits_def traits;
    mf_traits_def_init(&traits, sizeof traits);
    MF_TRY(mf_find_agent(world, agent, &index, error));
    if (def)
        MF_TRY(mf_take_def(&mf_traits_type, &traits, def, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    MF_TRY(mf_reserve_agents(world, 0, mf_features_of_traits(&traits), error));
    mf_float_mode host = mf_float_mode_enter();
    float before = mf_given_radius(world, index);
    mf_give_traits(world, index, &traits);
    uint32_t *flags = world->crowd->agents.motions.flags;
    if (flags && mf_given_radius(world, index) > before)
        flags[index] |= MF_MAY_OVERLAP;
    mf_float_mode_leave(host);
    return mf_record_call(world, &(mf_call){"set", agent, .type = &mf_traits_type, .def = &traits});
}

mf_status mf_agent_get_traits(mf_world *world, mf_agent_id agent, mf_traits_def *def, size_t size,
                              mf_error *error)
{
    uint32_t index = 0;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    float values[MF_OWN_VALUES];
    for (mf_own_value v = 0; v < MF_OWN_VALUES; v++)
        values[v] = mf_own_or(&world->crowd->agents.own, v, index, MF_UNSET);
    mf_traits_def traits = {.struct_size = sizeof traits};
    memcpy((char *)&traits + FIRST, values, sizeof values);
    return mf_give_def(&mf_traits_type, def, size, &traits, error);
}

bool mf_has_valid_traits(const mf_world *world)
{
    const mf_own_values *own = &world->crowd->agents.own;
    uint32_t known = stored_values(own);
    for (uint32_t i = 0; own->given && i < world->crowd->count; i++) {
        const mf_group *group = mf_group_at(world, i);
        if (own->given[i] & ~known ||
            own->values[MF_OWN_RADIUS][i] > mf_max(group->def.radius, group->top_radius) ||
            mf_own_or(own, MF_OWN_HALF_LIFE, i, 1) < 0.001F)
            return false;
    }
    return true;
}
