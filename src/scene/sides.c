/* Reads a group's attitudes, and the members of a squad. */
#include "scene/document.h"
#include "scene/keys.h"

mf_status mf_read_attitudes(const json_t *group_json, mf_world *world, mf_group_id group,
                            mf_error *error)
{
    json_t *attitudes = json_object_get(group_json, "attitudes");
    if (attitudes && !json_is_object(attitudes))
        return MF_FAIL_VALUE(error, "attitudes", attitudes, "an object such as {\"red\": -1}");
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (attitudes, name, value) {
        mf_group_id toward = 0;
        MF_TRY(mf_prefix_failure(mf_group_find(world, name, &toward, error), "attitudes", error));
        double attitude = json_number_value(value);
        if (!json_is_number(value) || attitude < -1 || attitude > 1)
            return mf_prefix_key(MF_FAIL_VALUE(error, name, value, "a number from -1 to 1"),
                                 "attitudes", error);
        MF_TRY(mf_group_set_attitude(world, group, toward, (float)attitude, error));
    }
    return MF_OK;
}

static mf_status enlist(mf_world *world, mf_agent_id agent, mf_squad_id squad, mf_error *error)
{
    mf_agent_state state;
    MF_TRY(mf_agent_get(world, agent, &state, sizeof state, error));
    if (state.squad != MF_NO_SQUAD && state.squad != squad)
        return MF_FAIL(error, MF_ERROR_INVALID, "agent %u is in squads[%u] already", agent,
                       state.squad);
    return mf_agent_set_squad(world, agent, squad, error);
}

static mf_status enlist_listed(const json_t *list, mf_world *world, mf_squad_id squad,
                               mf_error *error)
{
    if (!json_is_array(list))
        return MF_FAIL_VALUE(error, "agents", list, "a list of ids");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *id = json_array_get(list, i);
        if (!json_is_integer(id) || json_integer_value(id) < 0 ||
            json_integer_value(id) >= MF_NO_AGENT)
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "agents[%zu] is %s; it must be the id of an agent", i,
                           mf_quote_json(id).text);
        MF_TRY(mf_prefix_failure(enlist(world, (mf_agent_id)json_integer_value(id), squad, error),
                                 "agents", error));
    }
    return MF_OK;
}

/* Takes those of a group, or of any, who start in an area, or anywhere, and are in no squad yet. */
static mf_status enlist_found(const json_t *json, mf_world *world, mf_squad_id squad,
                              mf_error *error)
{
    const char *name = NULL;
    mf_group_id group = MF_NO_GROUP;
    MF_TRY(mf_read_string(json, "group", &name, error));
    if (name)
        MF_TRY(mf_prefix_failure(mf_group_find(world, name, &group, error), "group", error));
    const json_t *given = json_object_get(json, "area");
    float area[] = {0, 0, 2 * MF_MAX_WORLD_SIDE, 2 * MF_MAX_WORLD_SIDE};
    if (given && !mf_read_numbers(given, 4, area))
        return MF_FAIL_VALUE(error, "area", given, "x, y, width and height");
    mf_agent_state a;
    for (mf_agent_id id = 0; mf_agent_get(world, id, &a, sizeof a, NULL) == MF_OK; id++)
        if (a.squad == MF_NO_SQUAD && (!name || a.group == group) && a.position[0] >= area[0] &&
            a.position[1] >= area[1] && a.position[0] <= area[0] + area[2] &&
            a.position[1] <= area[1] + area[3])
            MF_TRY(mf_agent_set_squad(world, id, squad, error));
    return MF_OK;
}

mf_status mf_fill_squad(const json_t *json, mf_world *world, mf_preset units, mf_squad_id squad,
                        mf_error *error)
{
    const json_t *list = json_object_get(json, "agents");
    if (list)
        MF_TRY(enlist_listed(list, world, squad, error));
    if (json_object_get(json, "group") || json_object_get(json, "area"))
        MF_TRY(enlist_found(json, world, squad, error));
    if (!json_object_get(json, "task"))
        return MF_OK;
    return mf_read_order(json, world, units, 0, (mf_receiver){MF_NO_AGENT, squad}, error);
}
