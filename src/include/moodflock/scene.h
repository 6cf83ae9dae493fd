/* Scene files (libmoodflock_scene). A scene is a JSON description of a world: its groups, zones,
 * map, areas and obstacles, and a script of timed commands. docs/scenes.md describes the format. */
#ifndef MOODFLOCK_SCENE_H
#define MOODFLOCK_SCENE_H

#include "moodflock/classifier.h"
#include "moodflock/replay.h"
#include "moodflock/settings.h"

MF_BEGIN_C

/* A scene that has been read. It can be changed, and built into any number of worlds. */
typedef struct mf_scene mf_scene;

/* Makes a predictor from a model file. mf_predictor_load in model.h is one. */
typedef mf_status mf_predictor_loader_fn(const char *path, mf_predictor *predictor, void *context,
                                         mf_error *error);

/* The same for a model with inputs or classes of its own. mf_classifier_load in model.h is one. The
 * scene destroys the classifier. */
typedef mf_status mf_classifier_loader_fn(const char *path, mf_classifier **classifier,
                                          void *context, mf_error *error);

typedef struct mf_scene_build_def {
    size_t struct_size;

    /* NULL, or the def that gives the world its threads, instruction set, allocator and task
     * system. Its other fields are the defaults for keys that the scene leaves out. */
    const mf_world_def *world;

    /* NULL, or "svm", "nn", "exact" or a file, to override every predictor that the scene names. */
    const char *predictor;

    /* If this is NULL, only "exact" and baked predictors load, and no learning library is
     * needed. */
    mf_predictor_loader_fn *load_predictor;
    void *context; /* for the loader and for `warn` */

    /* NULL, or a function to call with a warning about each key that does nothing in this scene,
     * and about each file or property of its map that is passed over. */
    void (*warn)(const char *message, void *context);

    /* This is asked for a model that `load_predictor` refuses as MF_ERROR_UNSUPPORTED. If it is
     * NULL, only baked classifiers load. */
    mf_classifier_loader_fn *load_classifier;
} mf_scene_build_def;

/* Reads a file, standard input for "-", or else the bundled scene of that name. This checks the
 * syntax; mf_scene_build checks the rest. */
MF_API mf_status mf_scene_read(const char *path, mf_scene **scene, mf_error *error);

/* The same from memory. `path` is for messages, and the scene's paths are relative to it. */
MF_API mf_status mf_scene_parse(const char *text, size_t size, const char *path, mf_scene **scene,
                                mf_error *error);

/* Makes an independent copy. Several threads may copy or build one scene at once. */
MF_API mf_status mf_scene_copy(const mf_scene *scene, mf_scene **copy, mf_error *error);

/* NULL is allowed. */
MF_API void mf_scene_destroy(mf_scene *scene);

/* Writes the scene in UTF-8: its original text, with the changes made since. Comments are kept, and
 * so is the layout of unchanged values. The relative path of a model, a map or a picture is made
 * absolute if it would not lead to the same file from the new folder. */
MF_API mf_status mf_scene_write(const mf_scene *scene, const char *path, mf_error *error);

/* Writes that text to memory. Like snprintf, it returns the full length, even if `capacity` is too
 * small. It returns 0 on failure. */
MF_API size_t mf_scene_format_source(const mf_scene *scene, char *text, size_t capacity);

/* The same, but as strict JSON with no comments, which any JSON parser reads. */
MF_API size_t mf_scene_format(const mf_scene *scene, char *text, size_t capacity);

/* The path that it was read from or parsed with. */
MF_API const char *mf_scene_path(const mf_scene *scene);

/* The scene's "description", or "". Valid until the scene changes. */
MF_API const char *mf_scene_description(const mf_scene *scene);

/* The name of a group's predictor, or of the scene's if the group has none or is MF_NO_GROUP. The
 * string is valid until the scene changes. */
MF_API const char *mf_scene_predictor(const mf_scene *scene, mf_group_id group);

/* Sets a key as if the file had it. `path` is dotted, with lists entered by name or index:
 * "groups.birds.speed". `value` is JSON, numbers with commas between them, or a bare word. */
MF_API mf_status mf_scene_set(mf_scene *scene, const char *path, const char *value,
                              mf_error *error);

/* Replaces all the scene's keys and values by those of `values`. The scene keeps its path, comments
 * and layout. */
MF_API mf_status mf_scene_assign(mf_scene *scene, const mf_scene *values, mf_error *error);

/* Divides `agents` among the groups that have a "count", in proportion to their counts. */
MF_API mf_status mf_scene_set_agents(mf_scene *scene, uint32_t agents, mf_error *error);

MF_API void mf_scene_build_def_init(mf_scene_build_def *def, size_t size);

/* Creates the scene's world at tick 0, with its script scheduled. Spawning the initial agents
 * queues no events. */
MF_API mf_status mf_scene_build(const mf_scene *scene, const mf_scene_build_def *def,
                                mf_world **world, mf_error *error);

/* Gives every group of a world the model called "svm", "nn" or "exact", or the one in a file, by
 * the loaders of `def`. If it does not suit some group, no group changes. */
MF_API mf_status mf_world_load_model(mf_world *world, const char *name,
                                     const mf_scene_build_def *def, mf_error *error);

/* Calls `visit` with the name of each bundled scene, in alphabetical order. */
typedef void mf_scene_visitor(const char *name, const mf_scene *scene, void *context);
MF_API mf_status mf_scene_list(mf_scene_visitor *visit, void *context, mf_error *error);

/* What a field of a script command holds. */
typedef enum mf_script_field_type {
    MF_SCRIPT_AGENT_ID = 0,
    MF_SCRIPT_GROUP_NAME = 1,
    MF_SCRIPT_SETTING_PATH = 2,   /* such as "groups.birds.speed" */
    MF_SCRIPT_SETTING_VALUE = 3,  /* a value for the setting that the line's path names */
    MF_SCRIPT_SCORES = 4,         /* a list like the spawn setting "scores" */
    MF_SCRIPT_OBJECT = 5,         /* an object that holds the settings of the field's `owner` */
    MF_SCRIPT_TILE = 6,           /* [column, row] in the map */
    MF_SCRIPT_TILE_CHARACTER = 7, /* a character of the map's legend */
    MF_SCRIPT_RECEIVER = 8,       /* an agent's id, or a squad's name */
    MF_SCRIPT_SWITCH = 9,
    MF_SCRIPT_INPUTS = 10 /* an object with a number for each of some inputs */
} mf_script_field_type;

typedef struct mf_script_field {
    const char *key;
    mf_script_field_type type;
    const char *help;
    mf_setting_owner owner; /* only for MF_SCRIPT_OBJECT */
} mf_script_field;

#define MF_MAX_SCRIPT_FIELDS 4

/* A line of a scene's script has a "tick" or a "when", and the fields of one command. */
typedef struct mf_script_command {
    /* The first field's key names the command. A field with a NULL key ends the list. */
    mf_script_field fields[MF_MAX_SCRIPT_FIELDS + 1];
    bool takes_spawn_settings; /* whether the line may also hold those of a spawn and its traits */
} mf_script_command;

/* Returns a row of the table of script commands, or NULL past the last. */
MF_API const mf_script_command *mf_script_command_at(uint32_t index);

/* Whether a number under this key, anywhere in a scene, is an agent's id; so are the numbers in a
 * list under it. A key may have its parent's in front, as "deed.to" must. Ids follow the order of
 * the file, so an editor that adds or removes an agent must renumber these. */
MF_API bool mf_scene_key_holds_agent_id(const char *key);

/* mf_world_set_setting with a value as mf_scene_set takes it, such as "walls" or "100,200". */
MF_API mf_status mf_world_set_setting_text(mf_world *world, const char *path, const char *value,
                                           mf_error *error);

/* These save and load snapshots and replays as files; "-" is standard input or output. Saving
 * writes a temporary file and renames it, so a failure or a kill leaves the old file intact. */
MF_API mf_status mf_world_save_file(mf_world *world, const char *path, mf_error *error);
MF_API mf_status mf_world_load_file(const mf_world_def *def, const char *path, mf_world **world,
                                    mf_error *error);
MF_API mf_status mf_world_restore_file(mf_world *world, const char *path, mf_error *error);
MF_API mf_status mf_world_save_recording_file(const mf_world *world, const char *path,
                                              mf_error *error);
MF_API mf_status mf_replay_open_file(const mf_world_def *def, const char *path, mf_replay **replay,
                                     mf_error *error);

MF_END_C
#endif
