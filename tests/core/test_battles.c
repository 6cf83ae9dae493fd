/* Whole battles: that they are fair, that a general matters, and that they can be saved and played
 * again. */
#include "harness/roles.h"

#include <stdio.h>

#define SEEDS (50 / SEED_DIVISOR)

/* Returns the group that first has two of its three squads routed, and writes when each has. */
static mf_group_id run_battle(uint64_t seed, bool has_general, uint64_t broken[2])
{
    const char *const changes[] = {"groups.general.count", "0", NULL};
    mf_world *world = bundled_world("battle", seed, has_general ? NULL : changes);
    uint32_t routs[2] = {0, 0};
    mf_group_id loser = MF_NO_GROUP;
    broken[0] = broken[1] = UINT64_MAX;
    while (mf_world_tick(world) < 3600 && loser == MF_NO_GROUP) {
        run_ticks(world, 1);
        for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);) {
            if (e.type == MF_EVENT_ROUTED && ++routs[e.group] == 2 && loser == MF_NO_GROUP) {
                loser = e.group;
                broken[loser] = e.tick;
            }
        }
    }
    mf_world_destroy(world);
    return loser;
}

TEST(equal_armies_win_equally_often_and_a_general_holds_his_together)
{
    uint32_t losses[2] = {0, 0};
    uint32_t outlasts = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t broken[2];
        mf_group_id loser = run_battle(seed, false, broken);
        assert_int_not_equal(loser, MF_NO_GROUP);
        losses[loser % 2]++;
        outlasts += run_battle(seed, true, broken) == 1;
    }
    printf("of %d battles blue wins %u and red %u; with its general, blue wins %u\n", SEEDS,
           losses[1], losses[0], outlasts);
    assert_between(outlasts, 0.8 * SEEDS, SEEDS);
    if (SEED_DIVISOR == 1)
        assert_between(losses[0], 0.35 * SEEDS, 0.65 * SEEDS);
}

static void start_skirmish(mf_world *world)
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

static void play_until(mf_world *world, uint64_t tick)
{
    while (mf_world_tick(world) < tick) {
        if (mf_world_tick(world) % 5 == 0)
            call_at_random(world);
        RETRYING(mf_world_step(world, &fault));
    }
}

static mf_world_def field(mf_world_def def)
{
    def.size[0] = 600;
    def.size[1] = 400;
    def.edges = MF_EDGES_WALLS;
    def.score_mode = MF_SCORES_DYNAMIC;
    return def;
}

static mf_world *skirmish(mf_world_def def)
{
    mf_world *world = NULL;
    RETRYING(mf_world_create(&def, &world, &fault));
    return world;
}

TEST(every_call_gives_one_hash_through_snapshots_replays_and_rollbacks)
{
    static char saved[1 << 20];
    mf_world_def def = field(default_world());
    def.isa = MF_ISA_SCALAR;
    mf_world *oracle = skirmish(def);
    assert_ok(mf_world_start_recording(oracle, &fault));
    start_skirmish(oracle);
    def.isa = MF_ISA_AUTO;
    for (uint64_t tick = 0; tick < 900; tick += 60) {
        size_t size = 0;
        assert_ok(mf_world_save(oracle, saved, sizeof saved, &size, &fault));
        mf_world *copy = NULL;
        assert_ok(mf_world_load(&def, saved, size, &copy, &fault));
        play_until(oracle, tick + 60);
        for (int rollback = 0; rollback < 2; rollback++) {
            play_until(copy, tick + 60);
            assert_int_equal(mf_world_hash(copy), mf_world_hash(oracle));
            assert_ok(mf_world_restore(copy, saved, size, &fault));
        }
        mf_world_destroy(copy);
    }
    assert_true(mf_world_event_total(oracle, MF_EVENT_ATTACKED) > 20 &&
                mf_world_event_total(oracle, MF_EVENT_ROUTED) > 0);

    size_t size = 0;
    assert_ok(mf_world_save_recording(oracle, saved, sizeof saved, &size, &fault));
    mf_replay *replay = NULL;
    assert_ok(mf_replay_open(&def, saved, size, &replay, &fault));
    while (!mf_replay_is_over(replay))
        assert_ok(mf_replay_step(replay, &fault));
    assert_int_equal(mf_world_hash(mf_replay_world(replay)), mf_world_hash(oracle));
    mf_replay_destroy(replay);
    mf_world_destroy(oracle);
}

TEST(a_lack_of_memory_at_any_point_changes_nothing)
{
    uint64_t wanted = 0;
    counting_allocator memory = {.calls = 1};
    for (int failing = 0; failing <= memory.calls; failing += 1 + SEED_DIVISOR) {
        memory = (counting_allocator){.failing_call = failing};
        mf_world *world = skirmish(field(world_on(&memory)));
        start_skirmish(world);
        play_until(world, 250);
        wanted = failing == 0 ? mf_world_hash(world) : wanted;
        assert_int_equal(mf_world_hash(world), wanted);
        mf_world_destroy(world);
        assert_int_equal(memory.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_armies_win_equally_often_and_a_general_holds_his_together),
        cmocka_unit_test(every_call_gives_one_hash_through_snapshots_replays_and_rollbacks),
        cmocka_unit_test(a_lack_of_memory_at_any_point_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
