/* The library leaves the process that links it alone. */
#include "base/cgroup.h"
#include "harness/shell.h"
#include "harness/worlds.h"

#include <limits.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static mf_world *world_with_workers(void)
{
    mf_world_def def = default_world();
    def.threads = 3;
    def.size[0] = def.size[1] = 5000;
    mf_world *world = world_with(def, default_group());
    scatter(world, 0, 7000);
    run_ticks(world, 2);
    return world;
}

TEST(a_forked_child_can_step_and_destroy_a_world)
{
    if (SEED_DIVISOR > 1)
        skip(); /* the sanitizers do not support threads after a fork */
    mf_world *world = world_with_workers();
    mf_world *ahead = world_with_workers();
    run_ticks(ahead, 1);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        bool agrees =
            mf_world_step(world, NULL) == MF_OK && mf_world_hash(world) == mf_world_hash(ahead);
        mf_world_destroy(world);
        mf_world_destroy(ahead);
        _exit(!agrees);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    mf_world_destroy(world);
    mf_world_destroy(ahead);
}

TEST(a_signal_that_the_host_waits_for_does_not_go_to_a_worker)
{
    mf_world *world = world_with_workers();
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &awaited, NULL);
    kill(getpid(), SIGUSR1);
    run_ticks(world, 2);
    int received = 0;
    assert_int_equal(sigwait(&awaited, &received), 0);
    assert_int_equal(received, SIGUSR1);
    mf_world_destroy(world);
}

TEST(a_containers_quota_limits_the_processors)
{
    assert_int_equal(mf_processor_quota("none"), LONG_MAX);
    assert_runs("mkdir -p v2/proc/self v2/sys/fs/cgroup/pod/app && cd v2 && "
                "echo 0::/pod/app >proc/self/cgroup && cd sys/fs/cgroup && "
                "echo max 100000 >pod/app/cpu.max");
    assert_int_equal(mf_processor_quota("v2"), LONG_MAX);
    write_text("v2/sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
    assert_int_equal(mf_processor_quota("v2"), 3);

    /* Inside a container, the group's own folder is the root of the mount. */
    assert_runs("mkdir -p v1/proc/self v1/sys/fs/cgroup/cpu && cd v1 && "
                "printf '5:cpuset:/a\\n4:cpu,cpuacct:/docker/abc\\n' >proc/self/cgroup && "
                "cd sys/fs/cgroup/cpu && echo 100000 | tee cpu.cfs_quota_us >cpu.cfs_period_us");
    assert_int_equal(mf_processor_quota("v1"), 1);
    write_text("v1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(mf_processor_quota("v1"), LONG_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forked_child_can_step_and_destroy_a_world),
        cmocka_unit_test(a_signal_that_the_host_waits_for_does_not_go_to_a_worker),
        cmocka_unit_test(a_containers_quota_limits_the_processors),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
