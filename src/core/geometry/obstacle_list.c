#include "geometry/obstacle_list.h"

#include "base/spelling.h"
#include "geometry/outline.h"

#include <string.h>

static mf_status check(const mf_obstacle_set *set, const mf_def_type *type,
                       const mf_obstacle_def *def, mf_error *error)
{
    MF_TRY(mf_check_outline(def, error));
    if (set->points + mf_outline_room(def) > MF_MAX_OBSTACLE_POINTS ||
        set->next_id == MF_NO_OBSTACLE)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "its points bring the world's %ss to %u; the limit is %d", type->key,
                       set->points + mf_outline_room(def), MF_MAX_OBSTACLE_POINTS);
    if (!def->name)
        return MF_OK;
    char name[MF_MAX_NAME + 1];
    mf_obstacle_id namesake = 0;
    MF_TRY(mf_copy_name(def->name, name, error));
    if (mf_list_find(set, type, name, &namesake, NULL) == MF_OK)
        return MF_FAIL(error, MF_ERROR_INVALID, "name is \"%s\", which another %s has", name,
                       type->key);
    return MF_OK;
}

static const char *name_of(const void *set, uint32_t id)
{
    const mf_obstacle *o = mf_obstacle_by_id(set, id);
    return o ? o->name : NULL;
}

static mf_status make_room(mf_world *world, mf_obstacle_set *set, uint32_t points, mf_error *error)
{
    uint32_t needed = set->count + 1;
    MF_TRY(mf_reserve_call(world, points * sizeof(mf_vec2), error));
    MF_GROW(world, set->items, set->capacity, needed, error);
    MF_GROW(world, set->movers, set->mover_capacity, needed, error);
    return mf_obstacles_reserve(set, &world->allocator, set->points + points, needed) &&
                   mf_names_reserve(&set->names, &world->allocator, name_of, set)
               ? MF_OK
               : MF_FAIL_MEMORY(error);
}

mf_status mf_list_add(mf_world *world, mf_obstacle_set *set, const mf_def_type *type,
                      mf_obstacle *added, mf_error *error)
{
    MF_TRY(check(set, type, &added->def, error));
    size_t room = mf_outline_room(&added->def);
    MF_TRY(make_room(world, set, (uint32_t)room, error));
    size_t links = mf_has_holes(&added->def) ? room : 0;
    size_t name_size = added->def.name ? strlen(added->def.name) + 1 : 0;
    added->points =
        mf_allocate(&world->allocator,
                    room * sizeof *added->points + links * sizeof *added->next + name_size, 1);
    if (!added->points)
        return MF_FAIL_MEMORY(error);
    uint32_t *after_points = (void *)(added->points + room);
    added->next = links ? after_points : NULL;
    if (added->def.name)
        added->name = memcpy(after_points + links, added->def.name, name_size);
    added->def.name = NULL;

    mf_float_mode host = mf_float_mode_enter();
    mf_status status = mf_take_outline(added, &world->allocator, error);
    mf_float_mode_leave(host);
    if (status != MF_OK) {
        mf_release(&world->allocator, added->points);
        return status;
    }
    added->id = set->next_id++;
    added->is_recent = true;
    if (added->name)
        mf_names_add(&set->names, added->name, added->id);
    set->items[set->count++] = *added;
    set->points += added->def.point_count;
    set->is_stale[added->is_mobile ? MF_MOBILE : MF_RECENT] = true;
    return MF_OK;
}

mf_status mf_list_get(const mf_obstacle_set *set, const mf_def_type *type, mf_obstacle_id id,
                      mf_obstacle **found, mf_error *error)
{
    *found = mf_obstacle_by_id(set, id);
    if (*found)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "%s %u %s", type->key, id,
                   id < set->next_id ? "was removed" : "does not exist");
}

mf_status mf_list_find(const mf_obstacle_set *set, const mf_def_type *type, const char *name,
                       mf_obstacle_id *id, mf_error *error)
{
    mf_speller speller = {.typed = name};
    if (mf_names_find(&set->names, name_of, set, name, id))
        return MF_OK;
    for (uint32_t i = 0; error && i < set->count; i++)
        if (set->items[i].name)
            mf_speller_offer(&speller, set->items[i].name);
    mf_error_write(error, MF_ERROR_NOT_FOUND, "there is no %s \"%.80s\"", type->key, name);
    mf_speller_suggest(&speller, error);
    return MF_ERROR_NOT_FOUND;
}

uint32_t mf_list_read_ids(const mf_obstacle_set *set, mf_obstacle_id *ids, uint32_t capacity)
{
    uint32_t count = ids ? mf_min_u32(capacity, set->count) : 0;
    for (uint32_t i = 0; i < count; i++)
        ids[i] = set->items[i].id;
    return count;
}
