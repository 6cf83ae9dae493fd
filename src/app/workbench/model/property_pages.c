/* Lists the pages of properties that a world has, and the properties on each. */
#include "app/workbench/model/properties.h"

#include <string.h>

/* Finds the named obstacle with index `n`. Returns n + 1, or their count if there are fewer. */
static uint32_t find_named_obstacle(const simulation *sim, uint32_t n, mf_obstacle_def *found)
{
    uint32_t named = 0;
    for (uint32_t i = 0; i < sim->obstacle_count; i++)
        if (mf_obstacle_get(sim->world, sim->obstacles[i], found, sizeof *found, NULL) == MF_OK &&
            found->name && named++ == n)
            break;
    return named;
}

uint32_t property_subject_count(const simulation *sim)
{
    mf_obstacle_def unused;
    return 1 + mf_world_group_count(sim->world) + mf_world_zone_count(sim->world) +
           find_named_obstacle(sim, UINT32_MAX, &unused);
}

static property_page page_of(mf_setting_owner owner, const char *kind, const char *name)
{
    property_page page = {formatted("%s %s", kind, name), {"settings"}, .owner = owner, .pages = 1};
    page.prefix = formatted("%ss.%s.", kind, name);
    return page;
}

/* The world knows a role's settings only in the groups that have the role. */
static bool has_role(const simulation *sim, const char *group, const mf_def_type *role)
{
    const mf_setting *found = NULL;
    fixed_string path = formatted("groups.%s.%s.%s", group, role->key, role->settings[0].key);
    return mf_world_find_setting(sim->world, path.text, &found, NULL) == MF_OK;
}

/* A group has a page for its own settings, one for each of its roles, and one for each emotion. */
static property_page group_page(const simulation *sim, mf_group_id group, uint32_t number)
{
    const char *name = sim_group(sim, group).name;
    property_page page = page_of(MF_OWNER_GROUP, "group", name);
    page.group = group;
    const mf_def_type *type = NULL;
    for (mf_setting_owner owner = 0; (type = mf_def_type_of(owner)); owner++) {
        if (type->is_role && has_role(sim, name, type) && page.pages++ == number) {
            page.owner = owner;
            page.title = formatted("%s", type->key);
            page.prefix = formatted("groups.%s.%s.", name, type->key);
        }
    }
    for (uint32_t state = 0; state < sim_state_count(sim); state++) {
        const char *emotion = sim_emotion_name(sim, sim_state_at(state));
        if (page.pages++ == number) {
            page.owner = MF_OWNER_EFFECT;
            page.title = formatted("effects of %s", emotion);
            page.prefix = formatted("groups.%s.effects.%s.", name, emotion);
        }
    }
    return page;
}

property_page property_page_at(const simulation *sim, uint32_t subject, uint32_t page)
{
    subject %= property_subject_count(sim);
    if (subject < mf_world_group_count(sim->world))
        return group_page(sim, subject, page % group_page(sim, subject, 0).pages);
    subject -= mf_world_group_count(sim->world);
    mf_zone_id zones[MF_MAX_ZONES];
    if (subject < mf_world_read_zones(sim->world, zones, MF_MAX_ZONES))
        return page_of(MF_OWNER_ZONE, "zone", sim_zone(sim, zones[subject]).name);
    subject -= mf_world_zone_count(sim->world);
    mf_obstacle_def obstacle;
    if (find_named_obstacle(sim, subject, &obstacle) > subject)
        return page_of(MF_OWNER_OBSTACLE, "obstacle", obstacle.name);
    return (property_page){{"the world"}, {"settings"}, {""}, MF_OWNER_WORLD, .pages = 1};
}

/* A slider over a huge range would be useless, so it ends at a few times the usual value. */
static void choose_range(property *p, const simulation *sim)
{
    const mf_setting *s = p->setting;
    double usual = s->initial[0] == (double)MF_UNSET ? 0 : fmax(s->initial[p->part], 0);
    double value = p->now.values[p->part] == (double)MF_UNSET ? 0 : fabs(p->now.values[p->part]);
    double high =
        usual > 0 ? 4 * usual : fmin(s->maximum, s->type == MF_SETTING_INTEGER ? 32 : 200);
    high = s->owner == MF_OWNER_SPAWN ? 200 : high;
    bool is_place = strstr(s->key, "position");
    while (high <= value)
        high *= 4;
    p->high = is_place ? (double)sim->settings.size[p->part] : fmin(high, s->maximum);
    p->low = is_place ? 0 : fmax(-p->high, s->minimum);
}

static uint32_t value_count(const document *d, const mf_setting *setting)
{
    return setting->is_scores ? mf_world_score_count(d->sim->world) : setting->count;
}

bool property_at(const document *d, const property_page *page, uint32_t row, property *found)
{
    /* A group's first property is its number of agents, which only the scene knows. */
    bool has_count = page->owner == MF_OWNER_GROUP && d->root;
    const mf_setting *s = has_count && row == 0 ? mf_def_type_of(MF_OWNER_SPAWN)->settings : NULL;
    row -= has_count && !s;
    const mf_def_type *type = mf_def_type_of(page->owner);
    for (const mf_setting *next = type->settings; !s; next++) {
        if (next == type->settings + type->setting_count)
            return false;
        uint32_t parts = next->type == MF_SETTING_NUMBER ? value_count(d, next) : 1;
        s = row < parts ? next : NULL;
        row -= s ? 0 : parts;
    }
    *found = (property){s, row, .now.count = value_count(d, s)};
    (void)snprintf(found->now.path, sizeof found->now.path, "%.143s%.48s", page->prefix.text,
                   s->key);
    if (s->owner == MF_OWNER_SPAWN)
        found->now.values[0] = json_number_value(json_object_get(
            json_array_get(json_object_get(d->root, "groups"), page->group), s->key));
    else
        mf_world_get_setting(d->sim->world, found->now.path, found->now.values, found->now.count,
                             NULL);
    choose_range(found, d->sim);
    return true;
}
