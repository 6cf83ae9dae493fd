/* Short ways to set up and read worlds. Each fails the test if its call fails. */
#ifndef MF_TESTS_WORLDS_H
#define MF_TESTS_WORLDS_H

#include "harness/check.h"
#include "moodflock/scene.h"

mf_world_def default_world(void);
mf_world_def dynamic_world(void);
mf_group_def default_group(void);
mf_spawn_def default_spawn(void);
mf_stimulus_def default_stimulus(float x, float y, float radius);

/* A world whose allocator counts, and fails at one call. */
typedef struct counting_allocator {
    int calls, failing_call, live;
} counting_allocator;

mf_world_def world_on(counting_allocator *l);

/* With every rule off: its agents fly straight. */
mf_group_def idle_group(void);

mf_world *world_with(mf_world_def def, mf_group_def group);

/* These build a scene with the bundled models at hand. */
mf_status build_world(const mf_scene *scene, mf_world **world);
mf_status build_scene(const char *text, mf_world **world);
mf_world *world_from(const char *text);

/* The same from a printf format, in which single quotes stand for double ones. */
mf_world *scene_of(const char *format, ...) MF_PRINTF(1, 2);
mf_status try_scene_of(const char *text);

/* `changes` are paths and values in turn, and end with NULL; or NULL. */
mf_world *bundled_world(const char *name, uint64_t seed, const char *const *changes);

mf_agent_id place(mf_world *world, mf_group_id group, float x, float y, float heading);
void scatter(mf_world *world, mf_group_id group, int32_t count);
mf_zone_id add_zone(mf_world *world, float x, float y, float radius, mf_emotion emotion);
void set_value(mf_world *world, const char *path, double value);
void run_ticks(mf_world *world, int ticks);
void give_scores(mf_world *world, mf_agent_id id, float anger, float distress, float fear,
                 float joy);

/* Adds 100 to one score at the center. */
void stimulate(mf_world *world, float x, float y, float radius, mf_emotion emotion);

mf_agent_state agent(mf_world *world, mf_agent_id id);
double speed_of(mf_agent_state state);
double heading_of(mf_agent_state state);

/* The degrees between two headings, from 0 to 180. */
double angle_between(double first, double second);

/* The shortest way, in the world's shape. */
double distance_in(const mf_world *world, const float from[2], const float to[2]);

/* Of group 0. */
mf_metrics measure(const mf_world *world);

/* Turns the single quotes in a text into double ones. */
void requote(char *text);

#endif
