#include "agents/inputs.h"

#include "base/names.h"
#include "base/spelling.h"

static const char *const ready_made[] = {[MF_INPUT_SPEED] = "speed",
                                         [MF_INPUT_FRIENDS] = "friends_in_view",
                                         [MF_INPUT_HOSTILES] = "hostiles_in_view",
                                         [MF_INPUT_HOSTILE_DISTANCE] = "hostile_distance"};

const char *mf_world_input_name(const mf_world *world, uint32_t index)
{
    return world && index < world->groups->input_count ? world->groups->input_names[index] : NULL;
}

/* Returns NULL past the last input of a kind. */
static const char *name_of(const mf_world *world, mf_input_source source)
{
    if (source.kind == MF_INPUT_DECLARED)
        return mf_world_input_name(world, source.index);
    if (source.kind == MF_INPUT_SCORE)
        return mf_world_emotion_name(world, mf_emotion_at(source.index));
    return source.index == 0 ? ready_made[source.kind] : NULL;
}

mf_status mf_find_input(const mf_world *world, const char *name, mf_input_source *source,
                        mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(name, error);
    const char *known = NULL;
    for (mf_input_kind kind = 0; kind < MF_COUNT_OF(ready_made); kind++)
        for (*source = (mf_input_source){kind, 0}; (known = name_of(world, *source));
             source->index++)
            if (mf_is_same_name(name, known))
                return MF_OK;
    mf_speller speller = {.typed = name};
    for (mf_input_kind kind = 0; error && kind < MF_COUNT_OF(ready_made); kind++)
        for (uint32_t i = 0; (known = name_of(world, (mf_input_source){kind, i})); i++)
            mf_speller_offer(&speller, known);
    mf_error_write(error, MF_ERROR_NOT_FOUND, "no group has an input \"%.252s\"", name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

mf_status mf_input_find(const mf_world *world, const char *name, uint32_t *index, mf_error *error)
{
    MF_REQUIRE(index, error);
    mf_input_source source;
    MF_TRY(mf_find_input(world, name, &source, error));
    if (source.kind != MF_INPUT_DECLARED)
        return MF_FAIL(
            error, MF_ERROR_INVALID,
            "\"%s\" is %s, which a model can read, but which cannot be declared or set as an input",
            name, source.kind == MF_INPUT_SCORE ? "a score" : "ready made");
    *index = source.index;
    return MF_OK;
}

mf_status mf_check_input_value(const char *name, float value, mf_error *error)
{
    if (fabsf(value) <= MF_MAX_INPUT_VALUE)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_INVALID, "%s is %g; it must be a number from %g to %g", name,
                   (double)value, (double)-MF_MAX_INPUT_VALUE, (double)MF_MAX_INPUT_VALUE);
}

bool mf_group_has_input(const mf_world *world, mf_group_id group, uint32_t index)
{
    return group < mf_world_group_count(world) && index < MF_MAX_INPUTS &&
           world->groups->items[group].declared_inputs >> index & 1;
}

/* Checks a name that no input has yet, and makes its column. It counts once `input_count` does. */
static mf_status reserve_input(mf_world *world, const char *name, mf_error *error)
{
    mf_group_table *groups = world->groups;
    if (groups->input_count == MF_MAX_INPUTS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "\"%.252s\" is one input too many; a world has at most %d", name,
                       MF_MAX_INPUTS);
    MF_TRY(mf_copy_name(name, groups->input_names[groups->input_count], error));
    return mf_reserve_agents(world, 0, MF_FEATURE_OF_INPUT(groups->input_count), error);
}

void mf_store_input(const mf_world *world, uint32_t agent, uint32_t input, float value)
{
    const mf_agents *agents = &world->crowd->agents;
    if (agents->consulted && agents->inputs[input][agent] != value)
        agents->consulted[agent] = MF_MUST_CONSULT;
    agents->inputs[input][agent] = value;
}

void mf_start_inputs(const mf_world *world, uint32_t agent, uint32_t inputs)
{
    for (uint32_t input = 0; input < world->groups->input_count; input++)
        if (inputs >> input & 1)
            mf_store_input(world, agent, input, mf_group_at(world, agent)->inputs[input]);
}

mf_status mf_group_set_input(mf_world *world, mf_group_id group, const char *name, float value,
                             mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    MF_REQUIRE(name, error);
    MF_TRY(mf_check_input_value(name, value, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    uint32_t input = world->groups->input_count;
    bool is_known = mf_find_input(world, name, &(mf_input_source){0}, NULL) == MF_OK;
    MF_TRY(is_known ? mf_input_find(world, name, &input, error)
                    : reserve_input(world, name, error));
    world->groups->input_count += !is_known;

    mf_group *declaring = &world->groups->items[group];
    uint32_t added = 1U << input & ~declaring->declared_inputs;
    declaring->declared_inputs |= added;
    declaring->inputs[input] = value;
    for (uint32_t i = 0; added && i < world->crowd->count; i++)
        if (mf_group_at(world, i) == declaring)
            mf_start_inputs(world, i, added);
    return mf_record_call(world,
                          &(mf_call){"declare_input", group, .count = 1, .numbers = {(double)value},
                                     .bytes = name, .size = strlen(name) + 1});
}

typedef struct look {
    mf_crowd_view crowd;
    const uint32_t *archetypes;
    uint32_t agent;
    double view_radius;
    mf_surroundings found;
} look;

static void look_at_span(void *context, mf_range span)
{
    look *l = context;
    const mf_crowd_view *crowd = &l->crowd;
    mf_surroundings *found = &l->found;
    mf_vec2d from = mf_load_vec2d(crowd->bodies.position, l->agent);
    for (uint32_t other = span.begin; other < span.end; other++) {
        mf_vec2d delta =
            mf_delta(crowd->extent, from, mf_load_vec2d(crowd->bodies.position, other));
        if (mf_dot(delta, delta) >= l->view_radius * l->view_radius || other == l->agent)
            continue;
        float attitude = mf_attitude(crowd->group_table, mf_group_of(crowd, l->agent),
                                     mf_archetype_group(l->archetypes[other]));
        bool faces = mf_faces(crowd, l->agent, delta);
        if ((attitude >= 0 && (attitude == 0 || !faces)) || mf_is_hidden(crowd, l->agent, delta))
            continue;
        found->friends += attitude > 0;
        found->hostiles += attitude < 0 && faces;
        double distance = attitude < 0 ? mf_length(delta) : HUGE_VAL;
        if (distance < found->hostile_distance ||
            (distance == found->hostile_distance && found->nearest_hostile != MF_NOBODY &&
             crowd->bodies.id[other] < crowd->bodies.id[found->nearest_hostile])) {
            found->hostile_distance = distance;
            found->nearest_hostile = other;
        }
    }
}

mf_surroundings mf_look_around(const mf_world *world, const uint32_t *archetypes, uint32_t agent)
{
    look l = {mf_view_of(world), archetypes, agent, .found.nearest_hostile = MF_NOBODY};
    l.found.hostile_distance = l.view_radius = (double)mf_steering_of(&l.crowd, agent)->view_radius;
    mf_visit_agents(
        world,
        (mf_area){mf_load_vec2d(l.crowd.bodies.position, agent), {l.view_radius, l.view_radius}},
        look_at_span, &l);
    return l.found;
}

float mf_input_value(const mf_world *world, uint32_t agent, mf_input_source source,
                     const float *scores, const mf_surroundings *around)
{
    const mf_agents *agents = &world->crowd->agents;
    switch (source.kind) {
    case MF_INPUT_DECLARED:
        return agents->inputs[source.index][agent];
    case MF_INPUT_SCORE:
        return scores[source.index];
    case MF_INPUT_SPEED:
        return agents->motions.flags
                   ? (float)mf_length(mf_load_vec2d(agents->motions.velocity, agent))
                   : agents->bodies.speed[agent];
    case MF_INPUT_FRIENDS:
        return (float)around->friends;
    case MF_INPUT_HOSTILES:
        return (float)around->hostiles;
    default:
        return (float)around->hostile_distance;
    }
}

static void read_input(mf_world *world, mf_input_source source, mf_range agents, float *values)
{
    mf_float_mode host = mf_float_mode_enter();
    mf_update_caches(world);
    mf_scores all = mf_scores_of(world);
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        float scores[MF_MAX_EMOTIONS] = {0};
        if (source.kind == MF_INPUT_SCORE)
            mf_read_scores(&all, i, world->crowd->agents.bodies.id[i], scores);
        mf_surroundings around =
            source.kind >= MF_INPUT_FRIENDS
                ? mf_look_around(world, world->crowd->agents.bodies.archetype, i)
                : (mf_surroundings){0};
        *values++ = mf_input_value(world, i, source, scores, &around);
    }
    mf_float_mode_leave(host);
}

mf_status mf_agent_get_input(mf_world *world, mf_agent_id agent, const char *name, float *value,
                             mf_error *error)
{
    uint32_t index = 0;
    mf_input_source source;
    MF_TRY(mf_find_agent(world, agent, &index, error));
    MF_TRY(mf_find_input(world, name, &source, error));
    MF_REQUIRE(value, error);
    read_input(world, source, (mf_range){index, index + 1}, value);
    return MF_OK;
}

mf_status mf_world_read_input(mf_world *world, const char *name, float *values, uint32_t capacity,
                              mf_error *error)
{
    mf_input_source source;
    MF_TRY(mf_find_input(world, name, &source, error));
    MF_REQUIRE(values, error);
    read_input(world, source, (mf_range){0, mf_min_u32(capacity, world->crowd->count)}, values);
    return MF_OK;
}

void mf_serialize_input_names(mf_archive *a, mf_world *world)
{
    mf_group_table *groups = world->groups;
    uint32_t count = mf_begin_list(a, "list", groups->input_count, MF_MAX_INPUTS);
    for (uint32_t i = 0; i < count && mf_is_intact(a); i++) {
        (void)mf_begin_item(a, "input");
        const char *name = mf_serialize_text(a, "name", groups->input_names[i]);
        mf_end_section(a);
        mf_error error;
        if (mf_is_reading(a) && mf_expect(a, name != NULL, "input") &&
            mf_accept(a, reserve_input(world, name, &error), &error))
            groups->input_count++;
    }
    mf_end_section(a);
}
