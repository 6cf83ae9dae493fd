/* Runs a scene with its SVM, and reads the whole crowd as a game would to draw it. */
#include <moodflock/model.h>
#include <moodflock/moodflock.h>
#include <moodflock/scene.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    mf_scene_build_def build;
    mf_scene_build_def_init(&build, sizeof build);
    build.load_predictor = mf_predictor_load;
    build.load_classifier = mf_classifier_load;

    mf_scene *scene = NULL;
    mf_world *world = NULL;
    mf_error error;
    bool failed = mf_scene_read(argc > 1 ? argv[1] : "distress", &scene, &error) ||
                  mf_scene_build(scene, &build, &world, &error);
    mf_scene_destroy(scene);

    for (int tick = 0; tick < 180 && !failed; tick++)
        failed = mf_world_step(world, &error);

    mf_agent_state birds[100];
    uint32_t count = mf_world_read_agents(world, birds, 100, sizeof *birds);
    for (uint32_t i = 0; i < count; i++)
        printf("bird %u feels %s at %.0f, %.0f\n", birds[i].id, mf_emotion_name(birds[i].emotion),
               (double)birds[i].position[0], (double)birds[i].position[1]);
    if (failed)
        puts(error.message);
    mf_world_destroy(world);
    return failed;
}
