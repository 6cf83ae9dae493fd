#include "harness/skirmish.h"

#include "harness/roles.h"

void start_skirmish(mf_world *world)
{
    mf_group_def army = solid_group();
    army.speed = 60;
    army.speed_spread = 0.2F;
    army.aura_radius = 30;
    army.aura_adds[MF_SCORE_JOY] = 1;
    mf_guard_def guard;
    mf_guard_def_init(&guard, sizeof guard);
    guard.harm = 0.3F;
    army.harmed[MF_SCORE_FEAR] = 100;
    army.harmed[MF_SCORE_ANGER] = 20;
    mf_refuge_def refuge;
    mf_refuge_def_init(&refuge, sizeof refuge);
    refuge.points = (const float[]){20, 20, 580, 380};
    refuge.point_count = 2;
    for (mf_group_id side = 0; side < 2; side++) {
        RETRYING(mf_group_add(world, &army, NULL, &fault));
        RETRYING(mf_group_set_guard(world, side, &guard, &fault));
        mf_spawn_def spawn = default_spawn();
        spawn.group = side;
        spawn.count = 30;
        spawn.position[0] = side ? 400 : 200;
        spawn.position[1] = 200;
        spawn.has_traits = side;
        spawn.traits.radius = 5;
        RETRYING(mf_agent_spawn(world, &spawn, NULL, &fault));
        RETRYING(mf_squad_add(world, side ? "red" : NULL, NULL, NULL, &fault));
        for (mf_agent_id id = 30 * side; id < 30 * side + 20; id++)
            RETRYING(mf_agent_set_squad(world, id, side, &fault));
    }
    RETRYING(mf_group_set_refuge(world, 0, &refuge, &fault));
    mf_obstacle_def wall;
    mf_obstacle_def_init(&wall, sizeof wall);
    wall.shape = MF_SHAPE_WALL;
    wall.points = (const float[]){300, 120, 300, 230};
    wall.point_count = 2;
    RETRYING(mf_obstacle_add(world, &wall, NULL, &fault));
}

/* Makes one of the calls about sides, chosen by the tick. */
static void call_at_random(mf_world *world)
{
    uint64_t tick = mf_world_tick(world);
    rng d = {tick};
    mf_agent_id id = roll(&d, 60);
    mf_group_id side = roll(&d, 2);
    mf_task_def task =
        task_toward(MF_TASK_ARRIVE, roll_between(&d, 200, 400), roll_between(&d, 100, 300));
    task.stance = (mf_stance)roll(&d, 4);
    task = roll(&d, 4) ? task : task_after(MF_TASK_ATTACK, roll(&d, 60));
    mf_traits_def traits;
    mf_traits_def_init(&traits, sizeof traits);
    traits.radius = roll_between(&d, 2, 7);
    traits.half_life = 9;
    mf_deed_def deed = {sizeof deed, roll(&d, 60), id, roll_between(&d, -1, 1), 80};
    mf_stimulus_def cry;
    mf_stimulus_def_init(&cry, sizeof cry);
    cry.source = id;
    cry.reaches = MF_HOSTILES;
    mf_formation_def shape;
    mf_formation_def_init(&shape, sizeof shape);
    mf_squad_id third = 0;
    mf_status status = MF_OK;
    do {
        switch (tick / 5 % 16) {
        case 0:
            status = mf_group_set_attitude(world, side, 1 - side,
                                           -roll_between(&(rng){tick}, 0.1F, 1), &fault);
            break;
        case 1:
            status = mf_squad_set_task(world, side, &task, &fault);
            break;
        case 2:
            status = mf_squad_queue_task(world, side, &task, &fault);
            break;
        case 3:
            status = mf_agent_queue_task(world, id, &task, &fault);
            break;
        case 4:
            status = mf_agent_set_traits(world, id, &traits, &fault);
            break;
        case 5:
            status = mf_world_do_deed(world, &deed, &fault);
            break;
        case 6:
            status = mf_agent_convert(world, id, side, &fault);
            break;
        case 7:
            status = mf_schedule_stimulus(world, tick + 70, &cry, &fault);
            break;
        case 8:
            status = mf_schedule_deed(world, tick + 70, &deed, &fault);
            break;
        case 9:
            status = mf_schedule_convert(world, tick + 70, id, side, &fault);
            break;
        case 10:
            status = mf_schedule_squad_task(world, tick + 70, side, &task, id % 2, &fault);
            break;
        case 11:
            status = mf_schedule_setting(world, tick + 70, "groups.group2.attitudes.group1",
                                         &(double){-1}, 1, &fault);
            break;
        case 12:
            status = mf_squad_set_formation(world, side, id % 2 ? &shape : NULL, &fault);
            break;
        case 13:
            status = mf_world_add_group_set(world, (const mf_group_id[]){side, id % 2}, 2, &side,
                                            &fault);
            break;
        case 14:
            status = mf_squad_find(world, "third", &third, NULL) == MF_OK
                         ? mf_squad_remove(world, third, &fault)
                         : mf_squad_add(world, "third", &shape, NULL, &fault);
            break;
        default:
            status = mf_agent_set_squad(world, id, mf_world_squad_count(world) - 1, &fault);
        }
    } while (status == MF_ERROR_MEMORY);
    assert_ok(status);
}

void skirmish_until(mf_world *world, uint64_t tick)
{
    while (mf_world_tick(world) < tick) {
        if (mf_world_tick(world) % 5 == 0)
            call_at_random(world);
        RETRYING(mf_world_step(world, &fault));
    }
}

mf_world_def skirmish_field(mf_world_def def)
{
    def.size[0] = 600;
    def.size[1] = 400;
    def.edges = MF_EDGES_WALLS;
    def.score_mode = MF_SCORES_DYNAMIC;
    return def;
}
