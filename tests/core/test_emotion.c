/* Scores, zones, the predictor and the four effects. */
#include "harness/worlds.h"

static mf_world *standing_in_a_zone(mf_emotion zone, const float scores[MF_SCORE_COUNT], int count)
{
    mf_world_def def = default_world();
    def.score_mode = MF_SCORES_FIXED;
    mf_group_def group = idle_group();
    group.speed = 0;
    mf_world *world = world_with(def, group);
    mf_spawn_def spawn = default_spawn();
    spawn.count = count;
    memcpy(spawn.scores, scores, sizeof spawn.scores);
    assert_ok(mf_agent_spawn(world, &spawn, NULL, &fault));
    add_zone(world, 400, 300, 1000, zone);
    return world;
}

static bool same_scores(mf_agent_state a, mf_agent_state b)
{
    return mf_pattern_of(a.scores) == mf_pattern_of(b.scores);
}

TEST(the_patterns_are_the_papers)
{
    uint32_t counts[MF_CLASS_COUNT + 1] = {0};
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++) {
        float scores[MF_SCORE_COUNT];
        mf_pattern_scores(pattern, scores);
        assert_int_equal(mf_pattern_of(scores), pattern);
        counts[mf_strongest_emotion(scores)]++;
    }
    assert_memory_equal(counts, ((const uint32_t[]){0, 3025, 3025, 3025, 3025, 2541}),
                        sizeof counts);
    assert_int_equal(mf_strongest_emotion((const float[]){30, 50, 70, 40}), MF_FEAR);
    assert_int_equal(mf_strongest_emotion((const float[]){10, 50, 50, 30}), MF_UNDETERMINED);
    assert_int_equal(mf_pattern_of((const float[]){-3, NAN, 4.9F, 15}), 2);
}

TEST(scores_change_every_120_ticks_and_only_then)
{
    for (int stored = 0; stored < 2; stored++) {
        mf_world *world = world_with(default_world(), default_group());
        scatter(world, 0, 20);
        if (stored)
            assert_ok(mf_agent_set_scores(world, 3, (const float[]){1, 2, 3, 4}, &fault));
        for (int tick = 1; tick <= 400; tick++) {
            mf_agent_state before[20];
            mf_world_read_agents(world, before, 20, sizeof *before);
            run_ticks(world, 1);
            for (int i = 0; i < 20; i++)
                assert_int_equal(same_scores(before[i], agent(world, before[i].id)),
                                 tick % 120 != 0 || (stored && before[i].id == 3));
        }
        mf_world_destroy(world);
    }
}

TEST(random_scores_are_even_over_the_tens)
{
    mf_world *world = world_with(default_world(), default_group());
    scatter(world, 0, 5500);
    uint32_t counts[MF_SCORE_COUNT][11] = {{0}};
    for (mf_agent_id id = 0; id < 5500; id++) {
        for (int s = 0; s < MF_SCORE_COUNT; s++) {
            float score = agent(world, id).scores[s];
            assert_near(fmodf(score, 10), 0, 0);
            counts[s][(int)score / 10]++;
        }
    }
    for (int s = 0; s < MF_SCORE_COUNT; s++)
        for (int level = 0; level < 11; level++)
            assert_in_range(counts[s][level], 420, 580);
    mf_world_destroy(world);
}

TEST(fixed_scores_stay_as_given_or_as_first_drawn)
{
    mf_world_def def = default_world();
    def.score_mode = MF_SCORES_FIXED;
    mf_world *world = world_with(def, default_group());
    scatter(world, 0, 2);
    mf_agent_state drawn = agent(world, 0);
    assert_ok(mf_agent_set_scores(world, 1, (const float[]){12.5F, 0, 100, 7}, &fault));
    run_ticks(world, 250);
    assert_true(same_scores(agent(world, 0), drawn));
    assert_near(agent(world, 1).scores[0], 12.5, 0);
    mf_world_destroy(world);
}

TEST(exactly_those_inside_a_zone_are_excited_by_their_highest_score)
{
    mf_world *world = world_with(default_world(), default_group());
    scatter(world, 0, 150);
    add_zone(world, 60, 300, 180, MF_OWN_EMOTION);
    uint32_t felt[MF_EMOTION_COUNT] = {0};
    for (int tick = 0; tick < 300; tick++) {
        run_ticks(world, 1);
        for (mf_agent_id id = 0; id < 150; id++) {
            mf_agent_state a = agent(world, id);
            double depth = 180 - distance_in(world, a.position, (const float[]){60, 300});
            if (fabs(depth) > 1e-3)
                assert_int_equal(a.emotion != MF_NATURE, depth > 0);
            for (int s = 0; a.emotion != MF_NATURE && s < MF_SCORE_COUNT; s++)
                assert_true(a.scores[a.emotion - MF_ANGER] >= a.scores[s]);
            felt[a.emotion]++;
        }
    }
    for (int e = 0; e < MF_EMOTION_COUNT; e++)
        assert_true(felt[e] > 100);
    mf_world_destroy(world);
}

TEST(a_tie_is_broken_at_random_among_the_highest_and_holds_until_the_refresh)
{
    mf_world *world = standing_in_a_zone(MF_OWN_EMOTION, (const float[]){46, 54, 54, 30}, 200);
    run_ticks(world, 1);
    mf_metrics first = measure(world);
    assert_in_range(first.emotions[MF_DISTRESS], 75, 125);
    assert_int_equal(first.emotions[MF_DISTRESS] + first.emotions[MF_FEAR], 200);

    mf_event events[200];
    mf_world_clear_events(world);
    run_ticks(world, 118);
    assert_int_equal(mf_world_poll_events(world, events, 200, sizeof *events), 0);
    run_ticks(world, 1);
    assert_in_range(mf_world_poll_events(world, events, 200, sizeof *events), 75, 125);
    mf_world_destroy(world);
}

TEST(a_zone_of_one_emotion_shows_the_predictor_100_and_at_most_90)
{
    mf_world *world = standing_in_a_zone(MF_JOY, (const float[]){100, 20, 97, 0}, 1);
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_JOY);
    assert_near(agent(world, 0).scores[3], 0, 0);

    mf_predictor odd;
    mf_predictor_exact(&odd);
    odd.classes[mf_pattern_of((const float[]){90, 20, 90, 100})] = MF_DISTRESS;
    assert_ok(mf_world_set_predictor(world, &odd, &fault));
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_DISTRESS);
    mf_world_destroy(world);
}

TEST(a_groups_own_predictor_comes_before_the_worlds)
{
    mf_world *world = standing_in_a_zone(MF_JOY, (const float[]){0, 0, 0, 0}, 1);
    mf_group_def others = idle_group();
    assert_ok(mf_group_add(world, &others, NULL, &fault));
    place(world, 1, 400, 300, 0);
    uint64_t hash = mf_world_hash(world);
    mf_predictor gloomy;
    memset(&gloomy, MF_DISTRESS, sizeof gloomy);
    assert_ok(mf_group_set_predictor(world, 1, &gloomy, &fault));
    assert_int_not_equal(mf_world_hash(world), hash);
    gloomy.classes[7] = 0;
    assert_fails(mf_group_set_predictor(world, 1, &gloomy, &fault), MF_ERROR_INVALID,
                 "classes[7] is 0");
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_JOY);
    assert_int_equal(agent(world, 1).emotion, MF_DISTRESS);
    assert_ok(mf_group_set_predictor(world, 1, NULL, &fault));
    run_ticks(world, 1);
    assert_int_equal(agent(world, 1).emotion, MF_JOY);
    mf_world_destroy(world);
}

TEST(the_last_open_zone_counts)
{
    mf_world *world = standing_in_a_zone(MF_JOY, (const float[]){0, 0, 0, 0}, 1);
    add_zone(world, 400, 300, 1000, MF_ANGER);
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_ANGER);
    set_value(world, "zones.zone2.open", 0);
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_JOY);
    assert_ok(mf_zone_remove(world, 0, &fault));
    run_ticks(world, 1);
    assert_int_equal(agent(world, 0).emotion, MF_NATURE);
    mf_world_destroy(world);
}

static void fly_until(mf_world *world, mf_emotion emotion, mf_event_type event_type)
{
    for (int tick = 0; tick < 1000 && agent(world, 0).emotion != emotion; tick++)
        run_ticks(world, 1);
    mf_event events[2];
    assert_int_equal(mf_world_poll_events(world, events, 2, sizeof *events), 1);
    assert_int_equal(events[0].type, event_type);
    assert_int_equal(events[0].emotion, emotion);
    assert_int_equal(events[0].tick, mf_world_tick(world));
    assert_near(events[0].position[0], agent(world, 0).position[0], 0);
}

TEST(a_lone_bird_takes_each_speed_within_ten_ticks_and_gives_it_back)
{
    const double speeds[] = {[MF_ANGER] = 420, [MF_DISTRESS] = 60, [MF_FEAR] = 120, [MF_JOY] = 300};
    for (mf_emotion emotion = MF_ANGER; emotion <= MF_JOY; emotion++) {
        mf_world *world = world_with(default_world(), default_group());
        place(world, 0, 230, 300, 0);
        add_zone(world, 400, 300, 150, emotion);
        mf_world_clear_events(world);
        fly_until(world, emotion, MF_EVENT_EXCITED);
        assert_near(speed_of(agent(world, 0)), 120, 1e-4);
        run_ticks(world, 10);
        assert_near(speed_of(agent(world, 0)), speeds[emotion], 1e-4);
        run_ticks(world, 10);
        assert_near(speed_of(agent(world, 0)), speeds[emotion], 1e-4);
        fly_until(world, MF_NATURE, MF_EVENT_CALMED);
        run_ticks(world, 10);
        assert_near(speed_of(agent(world, 0)), 120, 1e-4);
        mf_world_destroy(world);
    }
}

TEST(a_frightened_bird_turns_back_even_from_dead_ahead)
{
    mf_world *world = world_with(default_world(), idle_group());
    place(world, 0, 290, 300, 0);
    place(world, 0, 398, 300, 0); /* lands on the very center */
    add_zone(world, 400, 300, 100, MF_FEAR);
    run_ticks(world, 60);
    assert_between(angle_between(heading_of(agent(world, 0)), 0), 135, 180);
    assert_int_equal(measure(world).emotions[MF_NATURE], 2);
    mf_world_destroy(world);
}

TEST(a_zone_has_no_effect_on_those_who_never_enter_or_see_it_felt)
{
    mf_agent_state ends[2];
    for (int zones = 0; zones < 2; zones++) {
        mf_world *world = world_with(default_world(), default_group());
        place(world, 0, 300, 150, 0);
        place(world, 0, 400, 380, 90);
        if (zones)
            add_zone(world, 400, 300, 100, MF_FEAR);
        run_ticks(world, 60);
        ends[zones] = agent(world, 0);
        mf_world_destroy(world);
    }
    assert_memory_equal(&ends[0], &ends[1], offsetof(mf_agent_state, destination));
    assert_memory_equal(ends[0].destination, ends[1].destination, sizeof ends[0].destination);
    assert_int_equal(ends[0].user_value, ends[1].user_value);
}

TEST(a_baked_predictor_reads_back_and_any_damage_is_refused)
{
    mf_predictor exact;
    mf_predictor read;
    char text[MF_PREDICTOR_TEXT_SIZE];
    mf_predictor_exact(&exact);
    mf_predictor_encode(&exact, text);
    size_t size = strlen(text);
    assert_int_equal(size + 1, sizeof text);
    assert_ok(mf_predictor_decode(text, size, &read, &fault));
    assert_memory_equal(&read, &exact, sizeof read);

    for (size_t cut = 0; cut < size - 1; cut += cut < 30 || cut > size - 140 ? 1 : 97)
        assert_int_not_equal(mf_predictor_decode(text, cut, &read, &fault), MF_OK);
    text[500] = text[500] == '1' ? '2' : '1';
    assert_fails(mf_predictor_decode(text, size, &read, &fault), MF_ERROR_INVALID, "checksum");
    text[500] = '7';
    assert_fails(mf_predictor_decode(text, size, &read, &fault), MF_ERROR_INVALID, "line 5: '7'");
    text[strlen("moodflock-predictor ")] = '2';
    assert_fails(mf_predictor_decode(text, size, &read, &fault), MF_ERROR_UNSUPPORTED, "format 1");
}

TEST(scores_that_round_to_one_ten_are_no_tie)
{
    const float scores[] = {46, 0, 54, 0};
    mf_world *world = standing_in_a_zone(MF_OWN_EMOTION, scores, 200);
    run_ticks(world, 1);
    assert_int_equal(measure(world).emotions[MF_FEAR], 200);
    mf_world_destroy(world);

    mf_predictor exact;
    mf_predictor_exact(&exact);
    rng d = {14};
    for (int trial = 0; trial < 20000; trial++) {
        float rolled[MF_SCORE_COUNT];
        for (int s = 0; s < MF_SCORE_COUNT; s++)
            rolled[s] = (float)roll(&d, 101);
        assert_int_equal(mf_predictor_decide(&exact, rolled), mf_strongest_emotion(rolled));
    }
}

TEST(an_undetermined_answer_gives_only_an_emotion_that_the_predictor_was_taught)
{
    mf_predictor fearless;
    mf_predictor_exact(&fearless);
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++)
        if (fearless.classes[pattern] == MF_FEAR)
            fearless.classes[pattern] = MF_UNDETERMINED;
    const float scores[] = {0, 60, 80, 50};
    assert_int_equal(mf_predictor_decide(&fearless, scores), MF_DISTRESS);

    for (int is_groups = 0; is_groups < 2; is_groups++) {
        mf_world *world = standing_in_a_zone(MF_OWN_EMOTION, scores, 50);
        assert_ok(is_groups ? mf_group_set_predictor(world, 0, &fearless, &fault)
                            : mf_world_set_predictor(world, &fearless, &fault));
        size_t size = mf_world_snapshot_size(world);
        void *bytes = must_allocate(size, 1);
        assert_ok(mf_world_save(world, bytes, size, NULL, &fault));
        for (int is_restored = 0; is_restored < 2; is_restored++) {
            run_ticks(world, 1);
            assert_int_equal(measure(world).emotions[MF_DISTRESS], 50);
            assert_ok(mf_world_restore(world, bytes, size, &fault));
        }
        free(bytes);
        mf_world_destroy(world);
    }
}

TEST(given_scores_stay_while_the_others_are_drawn_anew)
{
    mf_world *world = world_from("{\"groups\": [{\"count\": 1, \"scores\": [1, 2, 3, 4]}, "
                                 "{\"count\": 3}], \"script\": [{\"tick\": 5, \"feel\": 1, "
                                 "\"scores\": [5, 6, 7, 8]}]}");
    give_scores(world, 2, 9, 10, 11, 12);
    mf_agent_state drawn = agent(world, 3);
    run_ticks(world, 250);
    for (mf_agent_id id = 0; id < 3; id++)
        for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
            assert_near(agent(world, id).scores[s], 4 * id + s + 1, 0);
    assert_int_not_equal(mf_pattern_of(agent(world, 3).scores), mf_pattern_of(drawn.scores));
    mf_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_patterns_are_the_papers),
        cmocka_unit_test(scores_change_every_120_ticks_and_only_then),
        cmocka_unit_test(random_scores_are_even_over_the_tens),
        cmocka_unit_test(fixed_scores_stay_as_given_or_as_first_drawn),
        cmocka_unit_test(exactly_those_inside_a_zone_are_excited_by_their_highest_score),
        cmocka_unit_test(a_tie_is_broken_at_random_among_the_highest_and_holds_until_the_refresh),
        cmocka_unit_test(a_zone_of_one_emotion_shows_the_predictor_100_and_at_most_90),
        cmocka_unit_test(a_groups_own_predictor_comes_before_the_worlds),
        cmocka_unit_test(the_last_open_zone_counts),
        cmocka_unit_test(a_lone_bird_takes_each_speed_within_ten_ticks_and_gives_it_back),
        cmocka_unit_test(a_frightened_bird_turns_back_even_from_dead_ahead),
        cmocka_unit_test(a_zone_has_no_effect_on_those_who_never_enter_or_see_it_felt),
        cmocka_unit_test(a_baked_predictor_reads_back_and_any_damage_is_refused),
        cmocka_unit_test(scores_that_round_to_one_ten_are_no_tie),
        cmocka_unit_test(
            an_undetermined_answer_gives_only_an_emotion_that_the_predictor_was_taught),
        cmocka_unit_test(given_scores_stay_while_the_others_are_drawn_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
