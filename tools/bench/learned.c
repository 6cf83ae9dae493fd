#include "bench/learned.h"

#include "base/error.h"
#include "base/random.h"
#include "moodflock/moodflock.h"
#include "moodflock/validation.h"

#define INPUTS 8U
#define ROWS 500U

/* The labels, in the order of the signature. */
enum { CALM = 1, ANGRY, AFRAID };

static void draw_inputs(uint64_t key, double inputs[INPUTS])
{
    for (uint32_t i = 0; i < INPUTS; i++)
        inputs[i] = 100 * (double)mf_random_unit(mf_mix(key, i));
}

/* The rule depends on every input, and excites about a quarter of the agents. */
static mf_emotion label_of(const double x[INPUTS])
{
    double strain = x[0] + x[1] + x[2] + x[3];
    return (mf_emotion)(strain < 240 ? CALM : x[4] + x[5] > x[6] + x[7] ? ANGRY : AFRAID);
}

static mf_status train(mf_dataset *table, mf_classifier **classifier, mf_error *error)
{
    for (uint64_t row = 0; row < ROWS; row++) {
        double inputs[INPUTS];
        draw_inputs(~row, inputs);
        MF_TRY(mf_dataset_add(table, inputs, label_of(inputs), error));
    }
    mf_fit_def def;
    mf_fit_def_init(&def, sizeof def);
    mf_model *model = NULL;
    MF_TRY(mf_choose_settings(table, &def, error));
    MF_TRY(mf_model_fit(table, &def, &model, error));
    mf_status status = mf_model_bake_classifier(model, classifier, error);
    mf_model_destroy(model);
    return status;
}

static mf_status give_inputs(mf_world *world, const mf_signature *signature, mf_error *error)
{
    for (uint32_t i = 0; i < INPUTS; i++)
        MF_TRY(mf_group_set_input(world, 0, signature->inputs[i], 0, error));
    for (mf_agent_id agent = 0; agent < mf_world_agent_count(world); agent++) {
        double inputs[INPUTS];
        draw_inputs(agent, inputs);
        for (uint32_t i = 0; i < INPUTS; i++)
            MF_TRY(mf_agent_set_input(world, agent, signature->inputs[i], (float)inputs[i], error));
    }
    return MF_OK;
}

mf_status learned_prepare(mf_world *world, mf_error *error)
{
    mf_signature signature;
    mf_dataset *table = NULL;
    mf_classifier *classifier = NULL;
    MF_TRY(mf_signature_parse("a,b,c,d,e,f,g,h", "calm,anger,fear", &signature, error));
    MF_TRY(give_inputs(world, &signature, error));
    MF_TRY(mf_dataset_create_as(&signature, &table, error));
    mf_status status = train(table, &classifier, error);
    if (status == MF_OK)
        status = mf_group_set_classifier(world, 0, classifier, error);
    mf_classifier_destroy(classifier);
    mf_dataset_destroy(table);
    return status;
}
