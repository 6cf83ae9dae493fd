/* Adds the guards of Left Alone, and keeps their patrols staffed. */
#include "app/games/left_alone/rules.h"

#include <math.h>
#include <string.h>

#define RESPAWN_TICKS 240 /* how long the first patrol may be without a guard */
#define SPACING 100.0F    /* how far apart the guards that a level starts with are */

static void read_states(left_alone *l)
{
    mf_agent_state all[ALONE_MAX_GUARDS + 1];
    uint32_t count = mf_world_read_agents(l->game.world, all, ALONE_MAX_GUARDS + 1, sizeof *all);
    l->guard_count = 0;
    for (uint32_t i = 0; i < count && l->guard_count < ALONE_MAX_GUARDS; i++)
        if (all[i].id != l->game.player.id)
            l->guard_states[l->guard_count++] = all[i];
}

static int count_guards(const left_alone *l, int patrol)
{
    int count = 0;
    for (int g = 0; g < l->guard_count; g++)
        count += l->guard_states[g].group == l->groups[patrol];
    return count;
}

static bool is_near_a_guard(const left_alone *l, const float at[2])
{
    for (int g = 0; g < l->guard_count; g++)
        if (game_distance_squared(at, l->guard_states[g].position) < SPACING * SPACING)
            return true;
    return false;
}

/* Adds a guard at the point of the patrol's route that is farthest from the player. */
static mf_status add_guard(left_alone *l, int patrol, mf_error *error)
{
    const alone_patrol *p = &l->level->patrols[patrol];
    if (count_guards(l, patrol) >= p->at_most)
        return MF_OK;
    mf_spawn_def spawn;
    mf_spawn_def_init(&spawn, sizeof spawn);
    spawn.group = l->groups[patrol];
    bool is_start = mf_world_tick(l->game.world) == 0;
    float farthest = -INFINITY;
    for (size_t i = 0; i < (size_t)p->point_count; i++) {
        const float *place = &p->route[2 * i];
        float distance = is_start && is_near_a_guard(l, place)
                             ? 0
                             : game_distance_squared(place, l->game.player.position);
        if (distance > farthest) {
            farthest = distance;
            memcpy(spawn.position, place, sizeof spawn.position);
        }
    }
    GAME_TRY(mf_agent_spawn(l->game.world, &spawn, NULL, error));
    read_states(l);
    return MF_OK;
}

static mf_status add_patrol(left_alone *l, int patrol, mf_error *error)
{
    const alone_patrol *p = &l->level->patrols[patrol];
    const alone_guard_kind *kind = &alone_guard_kinds[p->kind];
    mf_group_def group;
    mf_group_def_init(&group, sizeof group);
    group.name = kind->name;
    group.radius = 8;
    group.speed = kind->speed;
    group.solid = true;
    group.view_radius = kind->view_radius;
    group.view_angle = kind->view_angle;
    group.personal_space = 0.15F;
    group.alignment = group.cohesion = 0;
    alone_set_temperament(l, &group);
    mf_task_def task;
    mf_task_def_init(&task, sizeof task);
    task.kind = MF_TASK_PATROL;
    task.points = p->route;
    task.point_count = (uint32_t)p->point_count;
    task.pause = 0.5F;
    mf_guard_def guard;
    mf_guard_def_init(&guard, sizeof guard);
    guard.targets[0] = l->game.player.group;
    guard.hearing = kind->hearing;
    guard.reach = 4;
    guard.sprint = kind->sprint;
    guard.patience = kind->patience;
    guard.despawns = kind->leaves;
    mf_colony_def colony;
    mf_colony_def_init(&colony, sizeof colony);

    mf_world *world = l->game.world;
    GAME_TRY(mf_group_add(world, &group, &l->groups[patrol], error));
    GAME_TRY(alone_set_effects(world, l->groups[patrol], error));
    GAME_TRY(mf_group_set_task(world, l->groups[patrol], &task, error));
    GAME_TRY(mf_group_set_guard(world, l->groups[patrol], &guard, error));
    GAME_TRY(mf_group_set_colony(world, l->groups[patrol], &colony, error));
    for (int g = 0; g < p->at_first; g++)
        GAME_TRY(add_guard(l, patrol, error));
    return MF_OK;
}

mf_status alone_guards_add(left_alone *l, mf_error *error)
{
    for (int patrol = 0; patrol < l->level->patrol_count; patrol++)
        GAME_TRY(add_patrol(l, patrol, error));
    return MF_OK;
}

mf_status alone_guards_update(left_alone *l, mf_error *error)
{
    read_states(l);
    l->unguarded_ticks = count_guards(l, 0) == 0 ? l->unguarded_ticks + 1 : 0;
    return l->unguarded_ticks >= RESPAWN_TICKS ? add_guard(l, 0, error) : MF_OK;
}

mf_status alone_guards_alert(left_alone *l, const float place[2], mf_error *error)
{
    for (int patrol = 0; patrol < l->level->patrol_count; patrol++) {
        GAME_TRY(mf_group_alert(l->game.world, l->groups[patrol], place[0], place[1], error));
        GAME_TRY(add_guard(l, patrol, error));
    }
    return MF_OK;
}

alone_kind alone_kind_of(const left_alone *l, const mf_agent_state *guard)
{
    int patrol = 0;
    while (patrol < l->level->patrol_count - 1 && l->groups[patrol] != guard->group)
        patrol++;
    return l->level->patrols[patrol].kind;
}
