/* The same input gives the same bits, however it is computed. */
#include "harness/roles.h"
#include "simd/kernels.h"
#include "world/world.h"

#include <fenv.h>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

MF_DECLARE_KERNELS(wide);

/* Every stage and every variant of the kernels, over more than one chunk. */
static mf_world *busy_world(mf_world_def def)
{
    def.size[0] = 1900;
    def.size[1] = 1500;
    def.refresh_ticks = 10;
    mf_group_def birds = default_group();
    birds.view_radius = 40;
    mf_world *world = world_with(def, birds);
    scatter(world, 0, 4300);
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++)
        add_zone(world, (float)(400 * e), (float)(300 * e), 220, (mf_emotion)e);
    return world;
}

static uint64_t finish(mf_world *world)
{
    run_ticks(world, 8);
    mf_group_def geese = default_group();
    geese.radius = 9;
    geese.speed = 200;
    geese.view_radius = 55;
    geese.view_angle = 150;
    mf_spawn_def spawn = default_spawn();
    spawn.count = 400;
    memcpy(spawn.scores, (const float[]){50, 50, 50, 20}, sizeof spawn.scores);
    assert_ok(mf_group_add(world, &geese, &spawn.group, &fault));
    assert_ok(mf_schedule_spawn(world, 9, &spawn, &fault));
    assert_ok(mf_schedule_remove(world, 11, 77, &fault));
    assert_ok(mf_schedule_setting(world, 12, "groups.group1.speed", &(double){100.1}, 1, &fault));
    assert_ok(mf_schedule_setting(world, 18, "world.edges", &(double){MF_EDGES_WALLS}, 1, &fault));
    run_ticks(world, 17);
    uint64_t hash = mf_world_hash(world);
    mf_world_destroy(world);
    return hash;
}

/* What every compiler and processor must give. It changes only with MF_SIMULATION_VERSION. */
#define BUSY_HASH 0xd20191330a57afa6U

TEST(every_instruction_set_and_thread_count)
{
    const uint32_t threads[] = {1, 2, 3, 8};
    for (mf_isa isa = MF_ISA_SCALAR; mf_isa_name(isa); isa++) {
        for (size_t t = 0; mf_isa_available(isa) && t < MF_COUNT_OF(threads); t++) {
            mf_world_def def = default_world();
            def.isa = isa;
            def.threads = threads[t];
            assert_int_equal(finish(busy_world(def)), BUSY_HASH);
        }
    }
}

/* Obstacles still and moving, solid bodies, goals, routes, contacts and nearest neighbors. */
static uint64_t hash_of_solid_world(mf_world_def def, const mf_kernels *kernels)
{
    def.size[0] = def.size[1] = 2400;
    mf_group_def crowd = default_group();
    crowd.solid = crowd.reports_contacts = true;
    crowd.goal[0] = crowd.goal[1] = 1200;
    mf_group_def birds = default_group();
    birds.max_neighbors = 4;
    mf_world *world = world_with(def, crowd);
    assert_ok(mf_group_add(world, &birds, NULL, &fault));
    if (kernels)
        world->kernels = kernels;
    rng d = {1};
    for (int i = 0; i < 12; i++)
        add_random_obstacle(world, &d, 2400, 2400);
    add_zone(world, 600, 600, 500, MF_OWN_EMOTION);
    scatter(world, 0, 2600);
    scatter(world, 1, 1700);
    for (int tick = 0; tick < 10; tick++) {
        assert_ok(mf_obstacle_set_offset(world, 3, 5 * (float)tick, 0, &fault));
        assert_ok(mf_agent_knock(world, (mf_agent_id)tick, 300, 100, &fault));
        run_ticks(world, 1);
    }
    uint64_t hash = mf_world_hash(world) + mf_world_event_total(world, MF_EVENT_CONTACT);
    mf_world_destroy(world);
    return hash;
}

#define SOLID_HASH 0xff5e7d452a30610bU

TEST(a_solid_world_too)
{
    const uint32_t threads[] = {8, 1, 2, 3};
    for (mf_isa isa = MF_ISA_AUTO; mf_isa_name(isa); isa++) {
        mf_world_def def = default_world();
        def.isa = isa;
        def.threads = threads[isa % MF_COUNT_OF(threads)];
        if (mf_isa_available(isa))
            assert_int_equal(hash_of_solid_world(def, NULL), SOLID_HASH);
    }
}

/* Every cause and every emotion spreading at once, with and without solid ground. */
static uint64_t hash_of_moody_world(mf_world_def def, const mf_kernels *kernels)
{
    def.score_mode = MF_SCORES_DYNAMIC;
    def.size[0] = def.size[1] = 1600;
    def.refresh_ticks = 7;
    mf_group_def birds = default_group();
    birds.view_radius = 45;
    birds.spread = 0.4F;
    birds.susceptibility = 4;
    birds.hold = birds.half_life = 0.1F;
    birds.feared[0] = 1;
    birds.crowd_size = 12;
    birds.crowded[1] = birds.blocked[0] = 900;
    birds.contact[0] = 40;
    mf_group_def hawks = default_group();
    mf_world *world = world_with(def, birds);
    if (kernels)
        world->kernels = kernels;
    assert_ok(mf_group_add(world, &hawks, NULL, &fault));
    scatter(world, 0, 4200);
    scatter(world, 1, 20);
    add_zone(world, 300, 300, 200, MF_JOY);
    for (uint32_t tick = 0; tick < 20; tick++) {
        stimulate(world, 80 * (float)tick, 900, 150, (mf_emotion)(MF_ANGER + tick % 4));
        if (tick == 17)
            add_wall(world, 100, 850, 1500, 950);
        run_ticks(world, 1);
    }
    uint64_t hash = mf_world_hash(world);
    mf_world_destroy(world);
    return hash;
}

#define MOODY_HASH 0xec21b36ffa588ca7U

/* Every role at once, among bystanders enough for several chunks. */
static uint64_t hash_of_acting_world(mf_world_def def)
{
    def.score_mode = MF_SCORES_DYNAMIC;
    def.size[0] = def.size[1] = 3000;
    mf_group_def group = solid_group();
    mf_world *world = world_with(def, group);
    for (int g = 1; g < 4; g++) {
        group.solid = g == 1;
        assert_ok(mf_group_add(world, &group, NULL, &fault));
    }
    rng d = {2};
    for (int i = 0; i < 6; i++)
        add_random_obstacle(world, &d, 3000, 3000);
    give_every_role(world, 0, 1, NULL, NULL);
    mf_leaders_def leaders;
    mf_leaders_def_init(&leaders, sizeof leaders);
    leaders.count = 3;
    mf_task_def tour = task_along(MF_TASK_TOUR, (const float[]){9, 9, 2000, 900}, 2);
    assert_ok(mf_group_set_leaders(world, 2, &leaders, &fault));
    assert_ok(mf_group_set_task(world, 2, &tour, &fault));
    static const int32_t counts[] = {150, 60, 300, 3700};
    for (mf_group_id g = 0; g < 4; g++)
        scatter(world, g, counts[g]);
    assert_ok(mf_agent_drive(world, 600, 50, 70, &fault));
    mf_task_def chase = task_after(MF_TASK_INTERCEPT, 600);
    assert_ok(mf_schedule_task(world, 3, 601, &chase, &fault));
    run_ticks(world, 12);
    uint64_t hash = mf_world_hash(world);
    mf_world_destroy(world);
    return hash;
}

#define ACTING_HASH 0xc8d22851484c1560U

TEST(worlds_with_dynamic_scores_and_with_roles_too)
{
    const uint32_t threads[] = {8, 1, 2, 3};
    for (mf_isa isa = MF_ISA_AUTO; mf_isa_name(isa); isa++) {
        mf_world_def def = default_world();
        def.isa = isa;
        def.threads = threads[isa % MF_COUNT_OF(threads)];
        if (!mf_isa_available(isa))
            continue;
        assert_int_equal(hash_of_moody_world(def, NULL), MOODY_HASH);
        assert_int_equal(hash_of_acting_world(def), ACTING_HASH);
    }
}

TEST(sixteen_lanes_on_any_processor)
{
    static const mf_kernels wide = MF_KERNELS_OF(MF_ISA_AVX512, 16, wide);
    mf_world *world = busy_world(default_world());
    world->kernels = &wide;
    assert_int_equal(finish(world), BUSY_HASH);
    assert_int_equal(hash_of_moody_world(default_world(), &wide), MOODY_HASH);
    assert_int_equal(hash_of_solid_world(default_world(), &wide), SOLID_HASH);
}

/* fesetenv would do, but that of MinGW leaves the vector unit alone. */
static void restore_float_mode(mf_float_mode before)
{
    fesetround(FE_TONEAREST);
    mf_float_mode_leave(before);
}

static mf_float_mode disturb_float_mode(void)
{
    mf_float_mode before = mf_float_mode_enter();
    fesetround(FE_UPWARD);
#ifdef __SSE2__
    _mm_setcsr(_mm_getcsr() | 0x8040); /* flush denormals to zero */
#elif defined(__aarch64__)
    uint64_t mode = 0;
    __asm__ __volatile__("mrs %0, fpcr" : "=r"(mode));
    __asm__ __volatile__("msr fpcr, %0" ::"r"(mode | 1U << 24));
#endif
    return before;
}

static void run_backward(mf_job_fn *task, void *job, uint32_t count, void *calls)
{
    ++*(int *)calls;
    mf_float_mode before = disturb_float_mode();
    while (count-- > 0)
        task(job, count);
    restore_float_mode(before);
}

TEST(a_host_task_system_with_its_own_order_and_float_mode)
{
    int calls = 0;
    mf_world_def def = default_world();
    def.parallel_for = run_backward;
    def.parallel_context = &calls;
    assert_int_equal(finish(busy_world(def)), BUSY_HASH);
    assert_true(calls > 100);
}

TEST(a_host_thread_with_another_float_mode)
{
    mf_float_mode before = disturb_float_mode();
    uint64_t hash = finish(busy_world(default_world()));
    uint64_t solid_hash = hash_of_solid_world(default_world(), NULL);
    uint64_t moody_hash = hash_of_moody_world(default_world(), NULL);
    uint64_t acting_hash = hash_of_acting_world(default_world());
    int rounding = fegetround();
    restore_float_mode(before);
    assert_int_equal(hash, BUSY_HASH);
    assert_int_equal(solid_hash, SOLID_HASH);
    assert_int_equal(moody_hash, MOODY_HASH);
    assert_int_equal(acting_hash, ACTING_HASH);
    assert_int_equal(rounding, FE_UPWARD);
}

static void run_busy_world(void *hashes, uint32_t index)
{
    ((uint64_t *)hashes)[index] = finish(busy_world(default_world()));
}

TEST(two_worlds_on_two_threads)
{
    uint64_t hashes[2] = {0};
    mf_allocator allocator = {0};
    mf_pool *pool = mf_pool_create(&allocator, 2);
    mf_pool_run(pool, run_busy_world, hashes, 2);
    mf_pool_destroy(&allocator, pool);
    assert_int_equal(hashes[0], BUSY_HASH);
    assert_int_equal(hashes[1], BUSY_HASH);
}

TEST(reading_changes_nothing)
{
    mf_world *world = busy_world(default_world());
    measure(world);
    agent(world, 5);
    mf_world_clear_events(world);
    assert_int_equal(finish(world), BUSY_HASH);
}

TEST(the_hash_sees_all_that_a_run_depends_on)
{
    mf_world *world = world_with(default_world(), default_group());
    uint64_t hashes[9] = {mf_world_hash(world)};
    size_t count = 1;
    scatter(world, 0, 3);
    hashes[count++] = mf_world_hash(world);
    run_ticks(world, 1);
    hashes[count++] = mf_world_hash(world);
    set_value(world, "groups.group1.rules.wander", 2);
    hashes[count++] = mf_world_hash(world);
    add_zone(world, 1, 1, 1, MF_JOY);
    hashes[count++] = mf_world_hash(world);
    set_value(world, "zones.zone1.open", 0);
    hashes[count++] = mf_world_hash(world);
    assert_ok(mf_agent_set_scores(world, 1, (const float[]){1, 2, 3, 4}, &fault));
    hashes[count++] = mf_world_hash(world);
    assert_ok(mf_schedule_remove(world, 99, 0, &fault));
    hashes[count++] = mf_world_hash(world);
    mf_predictor predictor;
    mf_predictor_exact(&predictor);
    predictor.classes[9000] = MF_UNDETERMINED;
    assert_ok(mf_world_set_predictor(world, &predictor, &fault));
    hashes[count++] = mf_world_hash(world);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
    mf_world_destroy(world);

    mf_world_def def = default_world();
    def.seed = 2;
    assert_int_not_equal(finish(busy_world(def)), BUSY_HASH);
}

TEST(own_sine_and_cosine_are_right)
{
    for (int tenths = -7200; tenths <= 7200; tenths += 7) {
        float degrees = (float)tenths / 10;
        assert_near(mf_direction(degrees).x, cos((double)degrees * M_PI / 180), 6e-8);
        assert_near(mf_direction(degrees).y, sin((double)degrees * M_PI / 180), 6e-8);
    }
    assert_near(mf_direction(90).x, 0, 0);
    assert_near(mf_direction(-180).y, 0, 0);
}

TEST(own_exponential_is_right)
{
    for (float halvings = 1e-7F; halvings < 60;) {
        assert_near((double)mf_exp2_negative(halvings) / exp2(-(double)halvings), 1, 1.2e-7);
        halvings *= 1.1F;
    }
    assert_near(mf_exp2_negative(0), 1, 0);
    assert_near(mf_exp2_negative(1e9F), 0, 0);
}

/* Chasers, a line that holds, pushes, knocks, a door and a far-sighted tower. */
static uint64_t hash_of_fight(mf_isa isa, uint32_t threads)
{
    mf_world *built =
        world_from("{\"world\": {\"size\": [900, 700]}, \"obstacles\": [{\"wall\": [[450, 0], "
                   "[450, 330]]}, {\"wall\": "
                   "[[450, 350], [450, 700]]}], \"groups\": [{\"solid\": true, \"count\": 1, "
                   "\"mass\": 5, \"radius\": 9, "
                   "\"goal\": {\"position\": [500, 340]}}, {\"solid\": true, \"count\": 150, "
                   "\"view\": {\"radius\": 30}, \"task\": "
                   "{\"kind\": \"pursue\", \"agent\": 0}}, {\"solid\": true, \"count\": 60, "
                   "\"view\": {\"radius\": 30}, \"area\": "
                   "[470, 280, 100, 120], \"task\": {\"kind\": \"stand\", \"hold\": true}}, "
                   "{\"solid\": true, \"count\": 120, "
                   "\"radius\": 2.5, \"view\": {\"radius\": 30}, \"goal\": {\"position\": [400, "
                   "340]}}, {\"count\": 200, "
                   "\"view\": {\"radius\": 30}}, {\"count\": 1, \"view\": {\"radius\": 400}}]}");
    mf_world_def machine = default_world();
    machine.isa = isa;
    machine.threads = threads;
    size_t size = mf_world_snapshot_size(built);
    void *bytes = malloc(size);
    mf_world *world = NULL;
    assert_ok(mf_world_save(built, bytes, size, NULL, &fault));
    assert_ok(mf_world_create(&machine, &world, &fault));
    assert_ok(mf_world_restore(world, bytes, size, &fault));
    for (mf_agent_id tick = 0; tick < 240; tick++) {
        assert_ok(mf_agent_knock(world, tick, 200, -100, &fault));
        run_ticks(world, 1);
    }
    uint64_t hash = mf_world_hash(world);
    mf_world_destroy(world);
    mf_world_destroy(built);
    free(bytes);
    return hash;
}

TEST(a_long_fight_too)
{
    uint64_t oracle = hash_of_fight(MF_ISA_SCALAR, 1);
    for (mf_isa isa = MF_ISA_SSE2; mf_isa_name(isa); isa++)
        if (mf_isa_available(isa))
            assert_int_equal(hash_of_fight(isa, 2), oracle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_and_thread_count),
        cmocka_unit_test(a_solid_world_too),
        cmocka_unit_test(worlds_with_dynamic_scores_and_with_roles_too),
        cmocka_unit_test(sixteen_lanes_on_any_processor),
        cmocka_unit_test(a_host_task_system_with_its_own_order_and_float_mode),
        cmocka_unit_test(a_host_thread_with_another_float_mode),
        cmocka_unit_test(two_worlds_on_two_threads),
        cmocka_unit_test(reading_changes_nothing),
        cmocka_unit_test(the_hash_sees_all_that_a_run_depends_on),
        cmocka_unit_test(own_sine_and_cosine_are_right),
        cmocka_unit_test(own_exponential_is_right),
        cmocka_unit_test(a_long_fight_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
