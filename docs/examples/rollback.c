/* Rollback: another player's input for tick 50 arrives at tick 60. The game goes back, applies it
 * and catches up, and is then where it would have been had the input come in time. */
#include <moodflock/moodflock.h>
#include <stdio.h>
#include <stdlib.h>

static mf_error error;

static void check(mf_status status)
{
    if (status != MF_OK) {
        puts(error.message);
        exit(1);
    }
}

static void run_until(mf_world *world, uint64_t tick)
{
    while (mf_world_tick(world) < tick)
        check(mf_world_step(world, &error));
}

int main(void)
{
    mf_world_def settings;
    mf_group_def birds;
    mf_spawn_def flock;
    mf_world_def_init(&settings, sizeof settings);
    mf_group_def_init(&birds, sizeof birds);
    mf_spawn_def_init(&flock, sizeof flock);
    flock.count = 200;
    mf_world *ours = NULL;
    check(mf_world_create(&settings, &ours, &error));
    check(mf_group_add(ours, &birds, &flock.group, &error));
    check(mf_agent_spawn(ours, &flock, NULL, &error));

    static char saved[1 << 16]; /* mf_world_snapshot_size says how much it takes */
    size_t size = 0;
    run_until(ours, 50);
    check(mf_world_save(ours, saved, sizeof saved, &size, &error));
    run_until(ours, 60);

    mf_world *theirs = NULL;
    check(mf_world_load(NULL, saved, size, &theirs, &error));
    check(mf_agent_knock(theirs, 7, 300, 0, &error));
    run_until(theirs, 60);

    check(mf_world_restore(ours, saved, size, &error));
    check(mf_agent_knock(ours, 7, 300, 0, &error));
    run_until(ours, 60);

    uint64_t hash = mf_world_hash(ours);
    bool agree = hash == mf_world_hash(theirs);
    printf("the players %s on %016llx\n", agree ? "agree" : "differ", (unsigned long long)hash);
    mf_world_destroy(ours);
    mf_world_destroy(theirs);
    return !agree;
}
