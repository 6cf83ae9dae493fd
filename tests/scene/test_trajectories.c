/* Pins how agents move and feel, by what a host can see and not by the state hash. So a change to
 * the code's structure or to a file format must leave these digests alone. A change that is meant
 * to alter one must raise MF_SIMULATION_VERSION. */
#include "base/random.h"
#include "harness/host.h"
#include "harness/shell.h"

TEST(every_bundled_scene_flies_as_it_is_pinned)
{
    assert_runs("for s in $(moodflock-sim --list); do "
                "n=; [ $s != murmuration ] || n='--agents 2500'; "
                "moodflock-sim $s $n --ticks 600 --every 50 --trajectory t --events e >line && "
                "echo $s $(cut -d, -f1-15 t e | sha256sum | cut -c1-16) || exit; done");
    char *pinned = read_text(SOURCE_DIR "/tests/scene/trajectories.txt");
    assert_string_equal(printed, pinned);
    free(pinned);
}

static uint64_t mix_floats(uint64_t digest, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        digest = mf_mix(digest, bits);
    }
    return digest;
}

static uint64_t mix_world(uint64_t digest, mf_world *world)
{
    static mf_agent_state agents[500];
    uint32_t count = mf_world_read_agents(world, agents, MF_COUNT_OF(agents), sizeof *agents);
    for (const mf_agent_state *a = agents; a < agents + count; a++) {
        const uint32_t words[] = {a->id,   a->emotion, a->goal_status, a->cause,
                                  a->role, a->state,   a->leader,      a->target};
        for (size_t i = 0; i < MF_COUNT_OF(words); i++)
            digest = mf_mix(digest, words[i]);
        digest = mix_floats(mix_floats(digest, a->position, 2), a->scores, MF_SCORE_COUNT);
    }
    for (mf_event e; mf_world_poll_events(world, &e, 1, sizeof e);)
        digest = mf_mix(mf_mix(mf_mix(mf_mix(digest, e.type), e.agent), e.other), e.cause);
    return digest;
}

TEST(worlds_that_a_host_meddles_with_fly_as_they_are_pinned)
{
    uint64_t digest = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        mf_world *world = world_to_meddle_with(default_world());
        rng d = {seed};
        for (int tick = 0; tick < 200; tick++) {
            meddle_and_step(world, &d, 1);
            digest = mix_world(digest, world);
        }
        mf_world_destroy(world);
    }
    assert_int_equal(digest, 0x236e76a7e5305821U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_scene_flies_as_it_is_pinned),
        cmocka_unit_test(worlds_that_a_host_meddles_with_fly_as_they_are_pinned),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
