/* The inside of a scene, and the readers that mf_scene_build calls for each part of it. */
#ifndef MF_SCENE_DOCUMENT_H
#define MF_SCENE_DOCUMENT_H

#include "moodflock/moodflock.h"
#include "moodflock/scene.h"
#include "scene/json.h"
#include "scene/levels/level.h"

#define MF_BYTE_ORDER_MARK "\xef\xbb\xbf" /* of UTF-8 */

struct mf_scene {
    json_t *root; /* an object */
    char *path;

    /* The decoded text of the file. Writing splices the changes in `root` into this text. */
    mf_text source;
    const char *line_break; /* the file's own, where `source` has "\n" */
    bool has_byte_order_mark;
};

/* script.c: checks the script against a world that has `agents` at tick 0, and if `schedules` is
 * true also schedules it. `spawns` holds each group's spawn settings, for use as defaults, and
 * `legend` the characters of the map. */
mf_status mf_read_script(const json_t *root, mf_world *world, const mf_spawn_def *spawns,
                         const mf_legend *legend, uint32_t agents, bool schedules, mf_error *error);

/* build.c: the preset of a group, and the one that says what units a scene's roles are in. */
mf_preset mf_preset_of_group(const json_t *group_json);
mf_preset mf_preset_of_scene(const json_t *root);

/* emotions.c */
mf_status mf_read_emotions(const json_t *root, mf_world *world, mf_error *error);
mf_status mf_declare_inputs(const json_t *group_json, mf_world *world, mf_group_id group,
                            mf_error *error);
mf_status mf_read_effects(json_t *group_json, mf_world *world, mf_preset units, mf_group_id group,
                          mf_error *error);
mf_score_mode mf_score_mode_of(const mf_world *world);
mf_status mf_require_dynamic_scores(const char *key, mf_score_mode mode, mf_error *error);

/* roles.c: these give a group its roles, give a listed agent its task and leadership, and schedule
 * the task of a script's "order". `units` is the scene's preset. */
mf_status mf_read_roles(const json_t *json, mf_world *world, mf_preset units, mf_group_id group,
                        mf_error *error);
mf_status mf_read_agent_roles(const json_t *json, mf_world *world, mf_preset units,
                              mf_agent_id agent, mf_error *error);
typedef struct mf_receiver {
    mf_agent_id agent;
    mf_squad_id squad; /* or MF_NO_SQUAD, if it is the agent */
} mf_receiver;
mf_status mf_read_order(const json_t *json, mf_world *world, mf_preset units, uint64_t tick,
                        mf_receiver receiver, mf_error *error);

mf_status mf_read_emotion_task(const json_t *effect, mf_world *world, mf_preset units,
                               mf_group_id group, mf_emotion emotion, mf_error *error);
/* Adds a squad with no members. */
mf_status mf_read_squad(json_t *json, mf_world *world, mf_preset units, mf_error *error);

/* sides.c: the second gives a squad its members and its first order, once the agents exist. */
mf_status mf_read_attitudes(const json_t *group_json, mf_world *world, mf_group_id group,
                            mf_error *error);
mf_status mf_fill_squad(const json_t *json, mf_world *world, mf_preset units, mf_squad_id squad,
                        mf_error *error);

/* places.c: `spawns` holds each group's spawn settings. */
mf_status mf_read_source(json_t *json, mf_world *world, const mf_spawn_def *spawns,
                         mf_error *error);
mf_status mf_read_exit(json_t *json, mf_world *world, mf_error *error);
mf_status mf_read_line(json_t *json, mf_world *world, mf_error *error);
mf_status mf_read_group_exits(const json_t *group_json, mf_world *world, mf_group_id group,
                              mf_error *error);
/* Reads the "when" and the "repeat" of a script's line. */
mf_status mf_read_condition(const json_t *line, mf_world *world, mf_condition_def *def,
                            mf_error *error);

/* obstacles.c */
mf_status mf_read_obstacle(json_t *json, mf_world *world, mf_error *error);
mf_status mf_read_area(json_t *json, mf_world *world, mf_error *error);

/* predictors.c: loads a checked scene's predictors, and assigns them to the world and groups. */
mf_status mf_load_predictors(const mf_scene *scene, const mf_scene_build_def *def, mf_world *world,
                             mf_error *error);

/* warnings.c: tells `def->warn` of the keys that do nothing in a world that was just built. */
void mf_warn_about_unused_keys(const mf_scene *scene, const mf_scene_build_def *def,
                               mf_world *world);

/* Passes on the warnings that the level's reader has kept. */
void mf_warn_about_level(const mf_scene *scene, const mf_scene_build_def *def,
                         const mf_level *level);

#endif
