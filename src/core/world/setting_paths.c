/* Settings by path: "world.edges", "groups.NAME.KEY", "groups.NAME.effects.EMOTION.KEY", and
 * so for zones, obstacles, areas, sources and exits. A name may hold dots, so a path is matched
 * against whole names and never split. */
#include "base/spelling.h"
#include "geometry/obstacles.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

/* A search for a path, which gathers a suggestion as it goes if it has a speller. */
typedef struct search {
    const char *path;
    mf_speller *speller;
    mf_target found;
} search;

static bool search_owner(search *s, mf_setting_owner owner, uint32_t id, const char *list,
                         const char *name)
{
    char known[3 * MF_MAX_WORD];
    size_t length = list ? (size_t)snprintf(known, sizeof known, "%s.%s.", list, name) : 0;
    if (!s->speller && strncmp(s->path, known, length) != 0)
        return false;
    MF_EACH_SETTING (setting, mf_def_type_of(owner)) {
        (void)snprintf(known + length, sizeof known - length, "%s", setting->key);
        if (strcmp(s->path, known) == 0) {
            s->found = (mf_target){setting, id};
            return true;
        }
        if (s->speller)
            mf_speller_offer(s->speller, known);
    }
    return false;
}

static bool search_attitudes(search *s, const mf_world *world, uint32_t group)
{
    char known[2 * MF_MAX_WORD];
    size_t length = (size_t)snprintf(known, sizeof known, "groups.%s.attitudes.",
                                     world->groups->items[group].name);
    for (uint32_t g = 0; strncmp(s->path, known, length) == 0 && g < world->groups->count; g++) {
        (void)snprintf(known + length, sizeof known - length, "%s", world->groups->items[g].name);
        if (strcmp(s->path, known) == 0) {
            s->found = (mf_target){mf_attitude_type.settings, group * MF_MAX_GROUPS + g};
            return true;
        }
        if (s->speller)
            mf_speller_offer(s->speller, known);
    }
    return false;
}

static bool search_group(search *s, const mf_world *world, uint32_t group)
{
    const char *name = world->groups->items[group].name;
    bool found =
        search_owner(s, MF_OWNER_GROUP, group, "groups", name) || search_attitudes(s, world, group);
    MF_EACH_STATE (e, world->groups) {
        char effect[2 * MF_MAX_WORD];
        (void)snprintf(effect, sizeof effect, "%s.effects.%s", name,
                       mf_world_emotion_name(world, e));
        found = found || search_owner(s, MF_OWNER_EFFECT, mf_archetype(group, e), "groups", effect);
    }
    MF_EACH_ROLE (role) {
        mf_setting_owner owner = role->def.owner;
        char part[MF_MAX_WORD];
        (void)snprintf(part, sizeof part, "%s.%s", name, role->def.key);
        found = found || (mf_role_def_of(&world->groups->items[group], owner) &&
                          search_owner(s, owner, group, "groups", part));
    }
    return found;
}

static bool search_world(const mf_world *world, search *s)
{
    for (uint32_t g = 0; g < world->groups->count; g++)
        if (search_group(s, world, g))
            return true;
    for (uint32_t z = 0; z < world->emotion->zone_count; z++)
        if (search_owner(s, MF_OWNER_ZONE, world->emotion->zones[z].id, "zones",
                         world->emotion->zones[z].name))
            return true;
    for (uint32_t i = 0; i < world->obstacles->count; i++) {
        const mf_obstacle *obstacle = &world->obstacles->items[i];
        if (obstacle->name &&
            search_owner(s, MF_OWNER_OBSTACLE, obstacle->id, "obstacles", obstacle->name))
            return true;
    }
    for (uint32_t i = 0; i < world->areas->count; i++) {
        const mf_obstacle *area = &world->areas->items[i];
        if (area->name && search_owner(s, MF_OWNER_AREA, area->id, "areas", area->name))
            return true;
    }
    for (mf_source_id i = 0; i < mf_place_count(world, MF_SOURCES); i++)
        if (search_owner(s, MF_OWNER_SOURCE, i, "sources", mf_place_at(world, MF_SOURCES, i)->name))
            return true;
    for (mf_exit_id i = 0; i < mf_place_count(world, MF_EXITS); i++)
        if (search_owner(s, MF_OWNER_EXIT, i, "exits", mf_place_at(world, MF_EXITS, i)->name))
            return true;
    return search_owner(s, MF_OWNER_WORLD, 0, NULL, NULL);
}

/* Refuses a path to a whole role, or into one that the group does not have. */
static mf_status check_role_path(const mf_world *world, const char *path, mf_error *error)
{
    for (uint32_t index = 0; index < world->groups->count; index++) {
        const mf_group *group = &world->groups->items[index];
        MF_EACH_ROLE (role) {
            char start[MF_MAX_WORD];
            size_t length =
                (size_t)snprintf(start, sizeof start, "groups.%s.%s", group->name, role->def.key);
            if (strncmp(path, start, length) != 0)
                continue;
            if (!path[length] || strcmp(path + length, ".points") == 0)
                return MF_FAIL(error, MF_ERROR_INVALID,
                               "%s cannot be set by its path; only a role's numbers, switches, "
                               "choices and groups can",
                               path);
            if (path[length] == '.' && !mf_role_def_of(group, role->def.owner))
                return MF_FAIL(error, MF_ERROR_NOT_FOUND, "%.160s: the group has no %s", path,
                               role->def.key);
        }
    }
    return MF_OK;
}

static mf_status find_target(const mf_world *world, const char *path, mf_target *target,
                             mf_error *error)
{
    MF_REQUIRE(world, error);
    MF_REQUIRE(path, error);
    search s = {.path = path};
    if (search_world(world, &s)) {
        *target = s.found;
        return MF_OK;
    }
    MF_TRY(check_role_path(world, path, error));
    mf_speller speller = {.typed = path};
    s.speller = &speller;
    search_world(world, &s);
    mf_error_write(error, MF_ERROR_NOT_FOUND, "a running world has no setting \"%.160s\"", path);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

/* Returns the def of a group, effect, role, place, zone, area or obstacle, or NULL if that no
 * longer exists. */
static void *def_of_target(const mf_world *world, mf_target target)
{
    mf_setting_owner owner = target.setting->owner;
    if (owner == MF_OWNER_GROUP)
        return &world->groups->items[target.id].def;
    if (mf_role_type_of(owner))
        return mf_role_def_of(&world->groups->items[target.id], owner);
    if (owner == MF_OWNER_EFFECT)
        return &world->groups->items[mf_archetype_group(target.id)]
                    .effects[mf_archetype_emotion(target.id)];
    if (mf_place_kind_of(owner) < MF_PLACE_KINDS)
        return &mf_place_at(world, mf_place_kind_of(owner), target.id)->def;
    if (owner == MF_OWNER_ZONE) {
        mf_zone *zone = mf_zone_by_id(world, target.id);
        return zone ? &zone->def : NULL;
    }
    if (owner == MF_OWNER_AREA) {
        mf_obstacle *area = mf_obstacle_by_id(world->areas, target.id);
        return area ? &area->area : NULL;
    }
    mf_obstacle *obstacle = mf_obstacle_by_id(world->obstacles, target.id);
    return obstacle ? &obstacle->def : NULL;
}

mf_status mf_world_find_setting(const mf_world *world, const char *path, const mf_setting **setting,
                                mf_error *error)
{
    MF_REQUIRE(setting, error);
    mf_target target;
    MF_TRY(find_target(world, path, &target, error));
    *setting = target.setting;
    return MF_OK;
}

mf_status mf_world_get_setting(const mf_world *world, const char *path, double *values,
                               uint32_t count, mf_error *error)
{
    MF_REQUIRE(values, error);
    mf_target target;
    MF_TRY(find_target(world, path, &target, error));
    MF_TRY(mf_check_value_count(target.setting, count, error));
    const void *def = &world->def;
    mf_attitude_def attitude = {
        .attitude = mf_group_attitude(world, target.id / MF_MAX_GROUPS, target.id % MF_MAX_GROUPS)};
    if (target.setting->owner == MF_OWNER_ATTITUDE)
        def = &attitude;
    else if (target.setting->owner != MF_OWNER_WORLD)
        def = def_of_target(world, target);
    double all[MF_MAX_SETTING_VALUES];
    mf_read_setting(target.setting, def, all);
    memcpy(values, all, count * sizeof *values);
    return MF_OK;
}

mf_status mf_check_setting(const mf_world *world, const mf_setting *setting, const double *values,
                           uint32_t count, mf_error *error)
{
    MF_TRY(mf_check_values(setting, values, count, error));
    if (mf_place_kind_of(setting->owner) < MF_PLACE_KINDS && setting->count == 4) {
        const float box[] = {(float)values[0], (float)values[1], (float)values[2],
                             (float)values[3]};
        return (setting->owner == MF_OWNER_EXIT ? mf_check_exit_rectangle
                                                : mf_check_area)(world, box, error);
    }
    return setting->is_emotion ? mf_check_state(world, (uint32_t)values[0], error) : MF_OK;
}

mf_status mf_check_set(const mf_world *world, const char *path, const double *values,
                       uint32_t count, mf_target *target, mf_error *error)
{
    MF_TRY(find_target(world, path, target, error));
    if (!target->setting->live)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s cannot change once the world is made", path);
    mf_status status = mf_check_setting(world, target->setting, values, count, error);
    bool is_task_place =
        mf_role_type_of(target->setting->owner) && strcmp(target->setting->key, "position") == 0;
    if (status == MF_OK && (is_task_place || strcmp(target->setting->key, "goal.position") == 0) &&
        values[0] != (double)MF_UNSET)
        status = mf_check_inside(world, target->setting->key,
                                 (const float[]){(float)values[0], (float)values[1]}, error);
    if (status != MF_OK && target->setting->owner == MF_OWNER_ATTITUDE)
        mf_error_prefix(error, "%s: ", path);
    else if (status != MF_OK && values)
        mf_error_prefix(error, "%.*s", (int)(strlen(path) - strlen(target->setting->key)), path);
    return status;
}

mf_features mf_features_of_set(mf_target target, const double *values)
{
    bool is_mode = target.setting->owner == MF_OWNER_WORLD &&
                   target.setting->offset == offsetof(mf_world_def, score_mode);
    if (target.setting->owner == MF_OWNER_GROUP &&
        target.setting->offset == offsetof(mf_group_def, speed_spread))
        return mf_features_of_group(&(mf_group_def){.speed_spread = values[0] > 0 ? 1 : 0});
    return is_mode && values[0] == MF_SCORES_DYNAMIC ? MF_DYNAMIC_FEATURES : 0;
}

mf_status mf_reserve_set(mf_world *world, mf_target target, mf_error *error)
{
    if (target.setting->owner != MF_OWNER_ATTITUDE)
        return MF_OK;
    return mf_reserve_attitude(world, target.id / MF_MAX_GROUPS, target.id % MF_MAX_GROUPS, error);
}

void mf_apply_set(mf_world *world, mf_target target, const double *values, uint32_t count)
{
    mf_setting_owner owner = target.setting->owner;
    if (owner == MF_OWNER_ATTITUDE) {
        mf_attitude_def changed;
        mf_write_setting(target.setting, &changed, values, count);
        mf_change_attitude(world, target.id / MF_MAX_GROUPS, target.id % MF_MAX_GROUPS,
                           changed.attitude);
        return;
    }
    void *def = owner == MF_OWNER_WORLD ? &world->def : def_of_target(world, target);
    if (!def)
        return;
    mf_edges edges = world->def.edges;
    mf_any_def changed;
    memcpy(&changed, def, mf_def_type_of(owner)->size);
    mf_write_setting(target.setting, &changed, values, count);
    if (owner == MF_OWNER_OBSTACLE)
        mf_change_obstacle(world, mf_obstacle_by_id(world->obstacles, target.id), (void *)&changed);
    else if (owner == MF_OWNER_AREA)
        mf_change_area(world, mf_obstacle_by_id(world->areas, target.id), (void *)&changed);
    else if (owner == MF_OWNER_GROUP)
        mf_change_group(world, &world->groups->items[target.id], (void *)&changed);
    else if (mf_role_type_of(owner))
        mf_change_role(world, target.id, mf_role_type_of(owner), &changed);
    else
        mf_write_setting(target.setting, def, values, count);

    if (owner == MF_OWNER_ZONE)
        mf_center_if_unset(world, ((mf_zone_def *)def)->position);
    if (owner == MF_OWNER_ZONE || owner == MF_OWNER_WORLD)
        mf_update_open_zones(world);
    if (owner == MF_OWNER_EXIT)
        mf_note_open_exits(world->places);
    if (world->def.edges != edges)
        mf_log_change(&world->obstacles->changes,
                      (mf_box){{0, 0}, {world->def.size[0], world->def.size[1]}},
                      MF_BLOCKS | MF_SHORTENS);
    world->groups->is_stale = true;
}

mf_status mf_world_set_setting(mf_world *world, const char *path, const double *values,
                               uint32_t count, mf_error *error)
{
    MF_REQUIRE(world, error);
    return mf_schedule_setting(world, world->tick, path, values, count, error);
}
