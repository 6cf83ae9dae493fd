#include <moodflock/moodflock.h>
#include <stdio.h>

int main(void)
{
    mf_world_def settings;
    mf_group_def birds;
    mf_spawn_def flock;
    mf_zone_def zone;
    mf_world_def_init(&settings, sizeof settings);
    mf_group_def_init(&birds, sizeof birds);
    mf_spawn_def_init(&flock, sizeof flock);
    mf_zone_def_init(&zone, sizeof zone);
    flock.count = 20;

    mf_world *world = NULL;
    mf_error error;
    bool failed = mf_world_create(&settings, &world, &error) ||
                  mf_group_add(world, &birds, &flock.group, &error) ||
                  mf_agent_spawn(world, &flock, NULL, &error) ||
                  mf_zone_add(world, &zone, NULL, &error);

    for (int tick = 0; tick < 600 && !failed; tick++) {
        failed = mf_world_step(world, &error);
        mf_event event;
        while (mf_world_poll_events(world, &event, 1, sizeof event))
            if (event.type == MF_EVENT_EXCITED)
                printf("bird %u feels %s\n", event.agent, mf_emotion_name(event.emotion));
    }
    if (failed)
        puts(error.message);
    mf_world_destroy(world);
    return failed;
}
