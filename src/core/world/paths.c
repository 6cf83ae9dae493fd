/* Settings by path: "world.edges", "groups.NAME.KEY", and so for zones and obstacles. A name may
 * hold dots, so a path is matched against whole names and never split. */
#include "base/spelling.h"
#include "world/fields.h"
#include "world/state.h"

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
    char known[sizeof "obstacles.." + MF_MAX_NAME + MF_MAX_WORD];
    size_t length = list ? (size_t)snprintf(known, sizeof known, "%s.%s.", list, name) : 0;
    if (!s->speller && strncmp(s->path, known, length) != 0)
        return false;
    MF_EACH_SETTING (setting, owner) {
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

static bool search_world(const mf_world *world, search *s)
{
    for (uint32_t g = 0; g < world->group_count; g++)
        if (search_owner(s, MF_OWNER_GROUP, g, "groups", world->groups[g].name))
            return true;
    for (uint32_t z = 0; z < world->zone_count; z++)
        if (search_owner(s, MF_OWNER_ZONE, world->zones[z].id, "zones", world->zones[z].name))
            return true;
    for (uint32_t i = 0; i < world->terrain.count; i++) {
        const mf_obstacle *obstacle = &world->terrain.obstacles[i];
        if (obstacle->name &&
            search_owner(s, MF_OWNER_OBSTACLE, obstacle->id, "obstacles", obstacle->name))
            return true;
    }
    return search_owner(s, MF_OWNER_WORLD, 0, NULL, NULL);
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
    mf_speller speller = {.typed = path};
    s.speller = &speller;
    search_world(world, &s);
    mf_error_write(error, MF_ERROR_NOT_FOUND, "a running world has no setting \"%.160s\"", path);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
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
    if (target.setting->owner == MF_OWNER_GROUP)
        def = &world->groups[target.id].def;
    else if (target.setting->owner == MF_OWNER_ZONE)
        def = &mf_zone_by_id(world, target.id)->def;
    else if (target.setting->owner == MF_OWNER_OBSTACLE)
        def = &mf_obstacle_by_id(world, target.id)->def;
    mf_read_field(target.setting, def, values);
    return MF_OK;
}

mf_status mf_check_set(const mf_world *world, const char *path, const double *values,
                       uint32_t count, mf_target *target, mf_error *error)
{
    MF_TRY(find_target(world, path, target, error));
    if (!target->setting->live)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s cannot change once the world is made", path);
    mf_status status = mf_check_values(target->setting, values, count, error);
    if (status == MF_OK && strcmp(target->setting->key, "goal.position") == 0 &&
        values[0] != (double)MF_UNSET)
        status = mf_check_inside(world, target->setting->key,
                                 (const float[]){(float)values[0], (float)values[1]}, error);
    if (status != MF_OK && values)
        mf_error_prefix(error, "%.*s", (int)(strlen(path) - strlen(target->setting->key)), path);
    return status;
}

void mf_apply_set(mf_world *world, mf_target target, const double *values)
{
    if (target.setting->owner == MF_OWNER_WORLD) {
        mf_write_field(target.setting, &world->def, values);
    } else if (target.setting->owner == MF_OWNER_GROUP) {
        mf_write_field(target.setting, &world->groups[target.id].def, values);
    } else if (target.setting->owner == MF_OWNER_OBSTACLE) {
        mf_obstacle *obstacle = mf_obstacle_by_id(world, target.id);
        if (!obstacle)
            return;
        mf_obstacle_def def = obstacle->def;
        mf_write_field(target.setting, &def, values);
        mf_change_obstacle(world, obstacle, &def);
    } else {
        mf_zone *zone = mf_zone_by_id(world, target.id);
        if (!zone)
            return;
        mf_write_field(target.setting, &zone->def, values);
        mf_settle_zone(world, &zone->def);
    }
    world->derived_current = false;
}

mf_status mf_world_set_setting(mf_world *world, const char *path, const double *values,
                               uint32_t count, mf_error *error)
{
    mf_target target;
    MF_TRY(mf_check_set(world, path, values, count, &target, error));
    mf_apply_set(world, target, values);
    return MF_OK;
}
