/* Converts between scenes, their text and Jansson trees, through the public scene API. */
#include "app/workbench/model/scene_json.h"

#include "base/error.h"

#include "app/gui/fixed_string.h"
#include "moodflock/moodflock.h"

#include <stdlib.h>
#include <string.h>

static char *allocate_text(const mf_scene *scene,
                           size_t (*format)(const mf_scene *, char *, size_t))
{
    size_t size = format(scene, NULL, 0) + 1;
    char *text = size > 1 ? malloc(size) : NULL;
    if (text && format(scene, text, size) > 0)
        return text;
    free(text);
    return NULL;
}

char *scene_to_text(const mf_scene *scene)
{
    return allocate_text(scene, mf_scene_format_source);
}

json_t *scene_to_json(const mf_scene *scene)
{
    char *text = allocate_text(scene, mf_scene_format);
    json_t *root = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return root;
}

static mf_status parse_and_free(char *text, const mf_scene *model, mf_scene **scene,
                                mf_error *error)
{
    mf_status status = text ? mf_scene_parse(text, strlen(text), mf_scene_path(model), scene, error)
                            : MF_FAIL_MEMORY(error);
    free(text);
    return status;
}

/* The result is read back from its own text, so that it is exactly what a save would give. */
mf_status scene_from_json(const json_t *root, const mf_scene *model, mf_scene **scene,
                          mf_error *error)
{
    mf_scene *values = NULL;
    mf_scene *changed = NULL;
    *scene = NULL;
    mf_status status = parse_and_free(json_dumps(root, JSON_COMPACT), model, &values, error);
    if (status == MF_OK)
        status = mf_scene_copy(model, &changed, error);
    if (status == MF_OK)
        status = mf_scene_assign(changed, values, error);
    if (status == MF_OK)
        status = parse_and_free(scene_to_text(changed), model, scene, error);
    mf_scene_destroy(changed);
    mf_scene_destroy(values);
    return status;
}

json_t *json_of_number(double value)
{
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.7g", value);
    return value == floor(value) && fabs(value) < 0x1p53 ? json_integer((json_int_t)value)
                                                         : json_real(strtod(digits, NULL));
}

json_t *json_of_point(point at)
{
    return json_pack("[oo]", json_of_number((double)at.x), json_of_number((double)at.y));
}

point point_of_json(const json_t *list)
{
    return (point){(float)json_number_value(json_array_get(list, 0)),
                   (float)json_number_value(json_array_get(list, 1))};
}

json_t *json_list_in(json_t *parent, const char *key)
{
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    return json_object_get(parent, key);
}

static json_t *add_named(json_t *root, const char *list, const char *name)
{
    json_t *item = json_pack("{ss}", "name", name);
    return json_array_append_new(json_list_in(root, list), item) == 0 ? item : NULL;
}

json_t *scene_stand_in(const mf_world *world)
{
    json_t *root = json_object();
    mf_group_def group;
    for (mf_group_id g = 0; mf_group_get(world, g, &group, sizeof group, NULL) == MF_OK; g++) {
        json_t *item = add_named(root, "groups", group.name);
        const mf_def_type *role = NULL;
        const mf_setting *found = NULL;
        for (mf_setting_owner owner = 0; (role = mf_def_type_of(owner)); owner++)
            if (role->is_role &&
                mf_world_find_setting(
                    world,
                    formatted("groups.%s.%s.%s", group.name, role->key, role->settings[0].key).text,
                    &found, NULL) == MF_OK)
                json_object_set_new(item, role->key, json_object());
    }
    mf_zone_id zones[MF_MAX_ZONES];
    mf_zone_def zone;
    for (uint32_t z = 0, count = mf_world_read_zones(world, zones, MF_MAX_ZONES); z < count; z++)
        if (mf_zone_get(world, zones[z], &zone, sizeof zone, NULL) == MF_OK)
            add_named(root, "zones", zone.name);
    uint32_t count = mf_world_obstacle_count(world);
    mf_obstacle_id *ids = calloc(count + 1, sizeof *ids);
    mf_obstacle_def obstacle;
    count = ids ? mf_world_read_obstacles(world, ids, count) : 0;
    for (uint32_t i = 0; i < count; i++)
        if (mf_obstacle_get(world, ids[i], &obstacle, sizeof obstacle, NULL) == MF_OK &&
            obstacle.name)
            add_named(root, "obstacles", obstacle.name);
    free(ids);
    return root;
}
