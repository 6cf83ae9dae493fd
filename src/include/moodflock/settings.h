/* Every setting by name: for scene files, consoles, sliders and other languages.
 *
 * A value is an array of doubles: one number, two for a point, 0 or 1 for a switch, the index
 * into `choices` for a choice, and for a list of groups their ids, with -1 for none. A setting with
 * a value for each score has a `count` of 4, but takes and gives up to MF_MAX_EMOTIONS values. */
#ifndef MOODFLOCK_SETTINGS_H
#define MOODFLOCK_SETTINGS_H

#include "moodflock/base.h"

MF_BEGIN_C

#define MF_MAX_SETTING_VALUES 16

typedef enum mf_setting_owner {
    MF_OWNER_WORLD = 0,    /* a field of mf_world_def */
    MF_OWNER_GROUP = 1,    /* of mf_group_def */
    MF_OWNER_ZONE = 2,     /* of mf_zone_def */
    MF_OWNER_SPAWN = 3,    /* of mf_spawn_def */
    MF_OWNER_OBSTACLE = 4, /* of mf_obstacle_def */
    MF_OWNER_EFFECT = 5,   /* of mf_effect_def */
    MF_OWNER_STIMULUS = 6, /* of mf_stimulus_def */
    MF_OWNER_TASK = 7, /* of mf_task_def, and so on; their paths are like "groups.NAME.task.KEY" */
    MF_OWNER_LEADERS = 8,
    MF_OWNER_FORMATION = 9,
    MF_OWNER_PREDATOR = 10,
    MF_OWNER_GUARD = 11,
    MF_OWNER_COLONY = 12,
    MF_OWNER_AREA = 13, /* of mf_area_def, and so on */
    MF_OWNER_TRAITS = 14,
    MF_OWNER_ATTITUDE = 15,
    MF_OWNER_DEED = 16,
    MF_OWNER_REFUGE = 17,
    MF_OWNER_EMOTION = 18,
    MF_OWNER_SOURCE = 19,
    MF_OWNER_EXIT = 20,
    MF_OWNER_LINE = 21,
    MF_OWNER_CONDITION = 22
} mf_setting_owner;

typedef enum mf_setting_type {
    MF_SETTING_NUMBER = 0,
    MF_SETTING_INTEGER = 1,
    MF_SETTING_SWITCH = 2,
    MF_SETTING_CHOICE = 3,
    MF_SETTING_LAYERS = 4, /* a whole number with a bit for each */
    MF_SETTING_GROUPS = 5,
    MF_SETTING_COLOR = 6 /* 0xRRGGBB */
} mf_setting_type;

typedef struct mf_setting {
    const char *key; /* dotted, from its owner: "view.radius", "world.size" */
    const char *help;
    const char *const *choices; /* ends with NULL; NULL unless the type is a choice */
    double minimum, maximum;
    double initial[MF_MAX_SETTING_VALUES]; /* MF_UNSET if the setting is optional */
    size_t offset;                         /* of the field in its owner's struct */
    mf_setting_owner owner;
    mf_setting_type type;
    uint32_t count;  /* of values */
    bool is_scores;  /* it has a value for each score, which a scene may give by name */
    bool live;       /* whether it can change in a running world */
    bool is_emotion; /* a choice that also takes the mf_emotion of an own emotion */
} mf_setting;

/* Describes one type of def, so that a tool can handle every role without knowing it by name. */
typedef struct mf_def_type {
    const char *key; /* "group", "zone", "predator" and so on; a role has this key in a scene */
    const mf_setting *settings;
    uint32_t setting_count;
    mf_setting_owner owner;
    size_t size;
    bool is_role;
    size_t name_offset;                       /* of its `name`, or 0 if it has none */
    size_t points_offset, point_count_offset; /* of its `points` and `point_count` */
    uint32_t max_points;                      /* 0 if it has no points */
    const struct mf_field *other_fields;      /* private */
} mf_def_type;

/* Returns the type of an owner's def. Owners count up from 0, and past the last this returns
 * NULL. */
MF_API const mf_def_type *mf_def_type_of(mf_setting_owner owner);

/* Fills a def of any type with its defaults, as mf_x_def_init does. */
MF_API void mf_def_init(const mf_def_type *type, void *def, size_t size);

/* Returns a row of the table of settings, or NULL past the last. */
MF_API const mf_setting *mf_setting_at(uint32_t index);

/* Checks `count` values and stores them in `def`, a struct of the setting's owner. */
MF_API mf_status mf_setting_store(const mf_setting *setting, void *def, const double *values,
                                  uint32_t count, mf_error *error);

/* Finds the setting at a path such as "world.edges", "groups.birds.view.angle",
 * "groups.birds.effects.fear.speed" or "obstacles.door.open". For a misspelled path the error
 * suggests the nearest. */
MF_API mf_status mf_world_find_setting(const mf_world *world, const char *path,
                                       const mf_setting **setting, mf_error *error);

/* Reads the setting at a path. `count` must be the setting's. */
MF_API mf_status mf_world_get_setting(const mf_world *world, const char *path, double *values,
                                      uint32_t count, mf_error *error);

/* Changes the live setting at a path. */
MF_API mf_status mf_world_set_setting(mf_world *world, const char *path, const double *values,
                                      uint32_t count, mf_error *error);

MF_END_C
#endif
