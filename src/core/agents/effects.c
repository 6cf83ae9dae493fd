/* Effects: how each emotion changes the settings by which a group's agents move. */
#include "agents/groups.h"

#define DEF mf_effect_def
#define OWNER MF_OWNER_EFFECT
#include "base/setting_rows.h"

static const char *const reactions[] = {"none", "flee", "charge", NULL};

/* The defaults in this table describe a calm agent. */
/* clang-format off */
static const mf_setting settings[] = {
    {"speed", "Multiplies the group's speed.",
     FIELD(speed), NUMBER(0, 10), DEFAULT(1), LIVE},
    {"time_gap", "Multiplies the group's time gap.",
     FIELD(time_gap), NUMBER(0, 10), DEFAULT(1), LIVE},
    {"rules.separation", "Multiplies the weight of separation.",
     FIELD(separation), NUMBER(0, 100), DEFAULT(1), LIVE},
    {"rules.alignment", "Multiplies the weight of alignment.",
     FIELD(alignment), NUMBER(0, 100), DEFAULT(1), LIVE},
    {"rules.cohesion", "Multiplies the weight of cohesion.",
     FIELD(cohesion), NUMBER(0, 100), DEFAULT(1), LIVE},
    {"rules.wander", "Multiplies the weight of wander.",
     FIELD(wander), NUMBER(0, 100), DEFAULT(1), LIVE},
    {"view.personal_space", "Multiplies the radius of separation, up to that of the view.",
     FIELD(personal_space), NUMBER(0.1, 10), DEFAULT(1), LIVE},
    {"view.radius", "Multiplies the view radius.",
     FIELD(view_radius), NUMBER(0.1, 10), DEFAULT(1), LIVE},
    {"view.angle", "Multiplies the field of view, up to 360 degrees.",
     FIELD(view_angle), NUMBER(0, 10), DEFAULT(1), LIVE},
    {"reaction", "What an agent does about the cause.",
     FIELD(reaction), CHOICE(reactions), DEFAULT(MF_REACTION_NONE), LIVE},
    {"persistence", "With dynamic scores, the seconds that the reaction lasts once the cause is gone.",
     FIELD(persistence), NUMBER(0, 100000), DEFAULT(1.5), LIVE},
    {"color", "How it is drawn.",
     FIELD(color), COLOR, DEFAULT(0xf5f6fa), LIVE},
};
/* clang-format on */

const mf_def_type mf_effect_type = {DEF_TYPE("effect", settings)};

/* Of an own emotion that is like no other. */
#define PLAIN_CONTAGION 0.5F

#define SIZE sizeof(mf_effect_def)

/* The speeds are the paper's: 2 when calm (MF_NATURE), 2 + 5 in anger, 1 in distress and 5 in joy.
 * So are the colors, in shades that show on a dark background. The other values were chosen to make
 * a flock look like the paper's figures. */
/* clang-format off */
static const mf_effect_def default_effects[MF_EMOTION_COUNT] = {
    /* speed; separation, alignment, cohesion, wander; space, view radius and angle; the rest */
    [MF_NATURE]   = {SIZE, 1,     1,    1, 1, 1,  1, 1, 1,  MF_REACTION_NONE,   1.5F, 0xf5f6fa, 1},
    [MF_ANGER]    = {SIZE, 3.5F,  3,    0, 0, 1,  2, 1, 1,  MF_REACTION_CHARGE, 10,   0xf53737, 1},
    [MF_DISTRESS] = {SIZE, 0.5F,  0.5F, 1, 2, 1,  1, 1, 1,  MF_REACTION_NONE,   1.5F, 0xb07034, 1},
    [MF_FEAR]     = {SIZE, 1,     1,    0, 0, 1,  1, 1, 1,  MF_REACTION_FLEE,   1.5F, 0x37d255, 1},
    [MF_JOY]      = {SIZE, 2.5F,  1,    1, 1, 1,  1, 1, 1,  MF_REACTION_NONE,   1.5F, 0x3c82ff, 1},
};
/* clang-format on */

mf_effect_def mf_default_effect(const mf_group_table *groups, mf_emotion emotion)
{
    /* Each own emotion has a color of its own, or it could not be told from the one it is like. */
    static const uint32_t colors[] = {0xffd23c, 0xc85aff, 0x2ee6e0, 0xff78be, 0xff9628, 0xbef046,
                                      0x8c8cff, 0x14a08c, 0xffc8a0, 0xb4286e, 0x96d2ff, 0x8c9650};
    _Static_assert(MF_COUNT_OF(colors) == MF_COUNT_OF(groups->own_emotions), "one for each");
    if (emotion < MF_FIRST_OWN_EMOTION)
        return default_effects[emotion];
    mf_effect_def effect =
        default_effects[groups->own_emotions[emotion - MF_FIRST_OWN_EMOTION].like];
    effect.color = colors[emotion - MF_FIRST_OWN_EMOTION];
    return effect;
}

float mf_default_contagion(const mf_group_table *groups, uint32_t score)
{
    mf_emotion like = groups->own_emotions[score - MF_SCORE_COUNT].like;
    const mf_setting *setting = mf_group_type.settings;
    while (setting->offset != offsetof(mf_group_def, contagion))
        setting++;
    return like == MF_NATURE ? PLAIN_CONTAGION : (float)setting->initial[mf_score_index(like)];
}

mf_status mf_check_state(const mf_world *world, uint32_t emotion, mf_error *error)
{
    if (mf_is_state(world->groups, emotion))
        return MF_OK;
    return MF_FAIL(
        error, MF_ERROR_INVALID,
        "emotion is %d; it must be from MF_NATURE to MF_JOY, or one that mf_emotion_add has made",
        (int)emotion);
}

void mf_effect_def_init(mf_effect_def *def, size_t size)
{
    mf_def_init(&mf_effect_type, def, size);
}

static mf_status check_effect(const mf_world *world, mf_group_id group, mf_emotion emotion,
                              mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    return mf_check_state(world, emotion, error);
}

mf_status mf_group_get_effect(const mf_world *world, mf_group_id group, mf_emotion emotion,
                              mf_effect_def *def, size_t size, mf_error *error)
{
    MF_TRY(check_effect(world, group, emotion, error));
    return mf_give_def(&mf_effect_type, def, size, &world->groups->items[group].effects[emotion],
                       error);
}

mf_status mf_group_set_effect(mf_world *world, mf_group_id group, mf_emotion emotion,
                              const mf_effect_def *def, mf_error *error)
{
    MF_TRY(check_effect(world, group, emotion, error));
    mf_effect_def changed = world->groups->items[group].effects[emotion];
    MF_TRY(mf_take_def(&mf_effect_type, &changed, def, error));
    MF_TRY(mf_reserve_call(world, 0, error));
    world->groups->items[group].effects[emotion] = changed;
    world->groups->is_stale = true;
    return mf_record_call(world, &(mf_call){"set", group, .value = emotion, .type = &mf_effect_type,
                                            .def = &changed});
}
