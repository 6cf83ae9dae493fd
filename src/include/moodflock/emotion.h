/* Emotions, scores and predictors. Each agent has four scores, for anger, distress, fear and joy,
 * and one more for each own emotion that its world has added. A predictor picks the emotion that it
 * shows from those scores. */
#ifndef MOODFLOCK_EMOTION_H
#define MOODFLOCK_EMOTION_H

#include "moodflock/base.h"

MF_BEGIN_C

/* Scores run from 0 to 100, and these are their indices in an array. The mf_emotion of each is its
 * index plus 1. */
enum { MF_SCORE_ANGER = 0, MF_SCORE_DISTRESS = 1, MF_SCORE_FEAR = 2, MF_SCORE_JOY = 3 };
#define MF_SCORE_COUNT 4

/* The most emotions in a world, with the four that are built in. */
#define MF_MAX_EMOTIONS 16

/* Declares a member with a value for each score. `name` holds the four that are built in, and
 * `all_name` the same four followed by the own emotions, indexed by mf_score_of. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is the name of a member */
#define MF_BY_SCORE(name)                                                                          \
    union {                                                                                        \
        float name[MF_SCORE_COUNT];                                                                \
        float all_##name[MF_MAX_EMOTIONS];                                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* A pattern is four scores in steps of 10. There are 11^4. */
#define MF_PATTERN_COUNT 14641

/* An agent is calm or shows an emotion. A predictor answers with one of the five values from
 * MF_ANGER to MF_UNDETERMINED, which are called its classes. */
typedef enum mf_emotion {
    MF_NATURE = 0, /* not excited */
    MF_ANGER = 1,
    MF_DISTRESS = 2,
    MF_FEAR = 3,
    MF_JOY = 4,
    MF_UNDETERMINED = 5,      /* see mf_predictor_decide for what the agent then shows */
    MF_FIRST_OWN_EMOTION = 6, /* own emotions are numbered from here as they are added */
    MF_LAST_OWN_EMOTION = 17
} mf_emotion;

#define MF_EMOTION_COUNT 5 /* MF_NATURE to MF_JOY */
#define MF_CLASS_COUNT 5   /* MF_ANGER to MF_UNDETERMINED */

/* What raised an agent's scores, or excited it. Later versions add more. */
typedef enum mf_cause {
    MF_CAUSE_NONE = 0,
    MF_CAUSE_ZONE = 1,
    MF_CAUSE_HOST = 2, /* mf_agent_set_scores */
    MF_CAUSE_STIMULUS = 3,
    MF_CAUSE_CONTAGION = 4,
    MF_CAUSE_THREAT = 5, /* the sight of a feared group */
    MF_CAUSE_CROWDED = 6,
    MF_CAUSE_BLOCKED = 7,
    MF_CAUSE_CONTACT = 8,
    MF_CAUSE_ARRIVAL = 9,
    MF_CAUSE_DEED = 10,
    MF_CAUSE_AURA = 11,
    MF_CAUSE_MODEL = 12 /* a classifier's answer, with no other cause */
} mf_cause;

/* An own emotion. Nothing raises its score until a cause, zone or stimulus is given an amount for
 * it. */
typedef struct mf_emotion_def {
    size_t struct_size;
    const char *name; /* required, and unique among emotions and inputs */
    mf_emotion like;  /* MF_NATURE; the built-in one whose default effect and contagion it takes */
} mf_emotion_def;

/* A model's answer for every pattern. See model.h for making one from an SVM or a network. */
typedef struct mf_predictor {
    uint8_t classes[MF_PATTERN_COUNT];
} mf_predictor;

/* The number of bytes that mf_predictor_encode writes, including the final NUL. */
#define MF_PREDICTOR_TEXT_SIZE 14811

/* Returns "nature", "anger", "distress", "fear", "joy" or "undetermined", or NULL for any other
 * value. */
MF_API const char *mf_emotion_name(mf_emotion emotion);

/* These convert between an emotion and the index of its score. The first returns MF_MAX_EMOTIONS
 * for a value that has no score. */
MF_API uint32_t mf_score_of(mf_emotion emotion);
MF_API mf_emotion mf_emotion_of_score(uint32_t score);

MF_API void mf_emotion_def_init(mf_emotion_def *def, size_t size);

/* Fills `def` for an own emotion. Its name is valid until the world is restored. */
MF_API mf_status mf_emotion_get(const mf_world *world, mf_emotion emotion, mf_emotion_def *def,
                                size_t size, mf_error *error);

/* Adds an own emotion, which lasts as long as its world. `emotion` may be NULL. */
MF_API mf_status mf_emotion_add(mf_world *world, const mf_emotion_def *def, mf_emotion *emotion,
                                mf_error *error);

/* Finds an emotion by its name, in any case. "calm" and "nature" both give MF_NATURE. */
MF_API mf_status mf_emotion_find(const mf_world *world, const char *name, mf_emotion *emotion,
                                 mf_error *error);

/* The same as mf_emotion_name, but it also knows the world's own emotions. */
MF_API const char *mf_world_emotion_name(const mf_world *world, mf_emotion emotion);

/* Returns how many scores each agent has: four, and one for each own emotion. */
MF_API uint32_t mf_world_score_count(const mf_world *world);

/* Returns "none", "zone", "host" and so on, or NULL for any other value. */
MF_API const char *mf_cause_name(mf_cause cause);

/* Returns the number of the pattern nearest to `scores`. Halves round up, and joy counts
 * fastest. */
MF_API uint32_t mf_pattern_of(const float scores[MF_SCORE_COUNT]);

/* Writes the scores of a pattern. */
MF_API void mf_pattern_scores(uint32_t pattern, float scores[MF_SCORE_COUNT]);

/* Returns the paper's label: the emotion with the highest score, or MF_UNDETERMINED on a tie. */
MF_API mf_emotion mf_strongest_emotion(const float scores[MF_SCORE_COUNT]);

/* Returns the emotion that an excited agent with these scores shows. That is the predictor's answer
 * for the nearest pattern. If the answer is MF_UNDETERMINED, the highest unrounded score wins,
 * among the emotions that the predictor gives for any pattern. The result is MF_UNDETERMINED only
 * if several of those tie, and an agent then picks one of them at random. */
MF_API mf_emotion mf_predictor_decide(const mf_predictor *predictor,
                                      const float scores[MF_SCORE_COUNT]);

/* Fills the predictor that answers with mf_strongest_emotion. */
MF_API void mf_predictor_exact(mf_predictor *predictor);

/* Writes the text of a baked predictor file. */
MF_API void mf_predictor_encode(const mf_predictor *predictor, char text[MF_PREDICTOR_TEXT_SIZE]);

/* Reads a baked predictor file from memory. It needs neither LIBSVM nor FANN. */
MF_API mf_status mf_predictor_decode(const char *text, size_t size, mf_predictor *predictor,
                                     mf_error *error);

/* Sets the predictor of the groups that have none of their own, from the next step on. */
MF_API mf_status mf_world_set_predictor(mf_world *world, const mf_predictor *predictor,
                                        mf_error *error);

MF_END_C
#endif
