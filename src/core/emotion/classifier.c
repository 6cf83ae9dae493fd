/* Evaluates a classifier, and binds its names to a group's inputs and a world's emotions. */
#include "emotion/classifier.h"

#include "base/names.h"

/* LIBSVM's one-against-one vote: each pair of classes has an SVM, and a tie goes to the first. */
static uint32_t vote(const mf_classifier *c, const mf_kernels *kernels, const double *scaled)
{
    double sums[MF_MAX_CLASSES][MF_MAX_CLASSES];
    mf_units_job job = c->units;
    job.blocks = c->numbers + c->blocks;
    for (uint32_t o = 0; o < c->output_count; o++) {
        job.block_count = c->block_counts[o];
        kernels->sum_units(&job, scaled, sums[o]);
        job.blocks +=
            (size_t)job.block_count * MF_UNIT_BLOCK * (job.input_count + job.weight_count);
    }
    uint32_t votes[MF_MAX_CLASSES] = {0};
    const double *bias = c->numbers + c->biases;
    uint32_t winner = 0;
    for (uint32_t first = 0; first < c->output_count; first++) {
        for (uint32_t second = first + 1; second < c->output_count; second++)
            votes[sums[first][second - 1] + sums[second][first] + *bias++ > 0 ? first : second]++;
        winner = votes[first] > votes[winner] ? first : winner;
    }
    return winner;
}

/* The outputs are rounded to floats, as in FANN, so that two which saturate tie as they do there.
 */
static uint32_t highest_output(const mf_classifier *c, const mf_kernels *kernels,
                               const double *scaled)
{
    double sums[MF_MAX_CLASSES];
    mf_units_job job = c->units;
    job.blocks = c->numbers + c->blocks;
    job.block_count = c->block_counts[0];
    kernels->sum_units(&job, scaled, sums);
    uint32_t winner = 0;
    float highest = 0;
    for (uint32_t o = 0; o < c->output_count; o++) {
        double output = 1 / (1 + mf_exp(-sums[o] - c->numbers[c->biases + o]));
        if (output > 1e-37 && (float)output > highest) {
            highest = (float)output;
            winner = o;
        }
    }
    return winner;
}

uint32_t mf_evaluate(const mf_classifier *classifier, const mf_kernels *kernels,
                     const double *inputs)
{
    double scaled[MF_MAX_MODEL_INPUTS + 1];
    for (uint32_t i = 0; i < classifier->signature.input_count; i++)
        scaled[i] = mf_scale_input(&classifier->signature, i, inputs[i]);
    scaled[classifier->signature.input_count] = 1;
    return classifier->classes[classifier->units.activation == MF_LOGISTIC
                                   ? highest_output(classifier, kernels, scaled)
                                   : vote(classifier, kernels, scaled)];
}

uint32_t mf_classifier_answer(const mf_classifier *classifier, const double *inputs)
{
    if (!classifier || !inputs)
        return 0;
    mf_float_mode host = mf_float_mode_enter();
    uint32_t answer = mf_evaluate(classifier, mf_kernels_for(MF_ISA_AUTO), inputs);
    mf_float_mode_leave(host);
    return answer;
}

const mf_signature *mf_classifier_signature(const mf_classifier *classifier)
{
    return classifier ? &classifier->signature : NULL;
}

const double *mf_classifier_example(const mf_classifier *classifier, uint32_t index)
{
    if (!classifier || index >= classifier->example_count)
        return NULL;
    return classifier->numbers + classifier->examples +
           (size_t)index * (classifier->signature.input_count + 1);
}

static mf_status bind_inputs(const mf_world *world, mf_group_id group,
                             const mf_signature *signature, mf_bound_classifier *bound,
                             mf_error *error)
{
    for (uint32_t i = 0; i < signature->input_count; i++) {
        mf_input_source *source = &bound->sources[i];
        if (mf_find_input(world, signature->inputs[i], source, NULL) != MF_OK ||
            (source->kind == MF_INPUT_DECLARED && !mf_group_has_input(world, group, source->index)))
            return MF_FAIL(error, MF_ERROR_NOT_FOUND,
                           "the model needs the input \"%s\", which the group \"%s\" lacks; add it "
                           "to the group's inputs (it is not an emotion, nor one of speed, "
                           "friends_in_view, hostiles_in_view and hostile_distance)",
                           signature->inputs[i], world->groups->items[group].name);
        bound->reads |= source->kind == MF_INPUT_SCORE ? 1U << source->index : 0;
        bound->looks_around |= source->kind >= MF_INPUT_FRIENDS;
    }
    return MF_OK;
}

static mf_status bind_classes(const mf_world *world, const mf_classifier *classifier,
                              mf_bound_classifier *bound, mf_error *error)
{
    for (uint32_t o = 0; o < classifier->output_count; o++) {
        const char *name = classifier->signature.classes[classifier->classes[o]];
        mf_emotion *answer = &bound->answers[classifier->classes[o]];
        *answer = MF_UNDETERMINED;
        if (mf_is_same_name(name, "undetermined"))
            continue;
        if (mf_emotion_find(world, name, answer, NULL) != MF_OK)
            return MF_FAIL(error, MF_ERROR_NOT_FOUND,
                           "the model has the class \"%s\", but there is no such emotion; add it "
                           "to the emotions",
                           name);
        bound->gives_calm |= *answer == MF_NATURE;
        bound->gives |= *answer == MF_NATURE ? 0 : 1U << mf_score_index(*answer);
    }
    return MF_OK;
}

/* Makes a bound classifier, which has yet to be given its `classifier`. */
static mf_status bind(const mf_world *world, mf_group_id group, const mf_classifier *classifier,
                      mf_bound_classifier **made, mf_error *error)
{
    mf_bound_classifier bound = {0};
    MF_TRY(bind_inputs(world, group, &classifier->signature, &bound, error));
    MF_TRY(bind_classes(world, classifier, &bound, error));
    *made = mf_allocate(&world->allocator, 1, sizeof bound);
    if (!*made)
        return MF_FAIL_MEMORY(error);
    **made = bound;
    return MF_OK;
}

mf_status mf_group_check_classifier(const mf_world *world, mf_group_id group,
                                    const mf_classifier *classifier, mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    MF_REQUIRE(classifier, error);
    mf_bound_classifier bound = {0};
    MF_TRY(bind_inputs(world, group, &classifier->signature, &bound, error));
    return bind_classes(world, classifier, &bound, error);
}

static void ask_again(const mf_world *world, const mf_group *group)
{
    for (uint32_t i = 0; i < world->crowd->count; i++)
        if (mf_group_at(world, i) == group)
            world->crowd->agents.consulted[i] = MF_MUST_CONSULT;
}

void mf_drop_classifier(const mf_world *world, mf_group_id group)
{
    mf_group *owner = &world->groups->items[group];
    if (!owner->classifier)
        return;
    mf_release(&world->allocator, owner->classifier->classifier);
    mf_release(&world->allocator, owner->classifier);
    owner->classifier = NULL;
    ask_again(world, owner);
}

mf_status mf_group_set_classifier(mf_world *world, mf_group_id group,
                                  const mf_classifier *classifier, mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    MF_TRY(mf_reserve_call(world, classifier ? classifier->size : 0, error));
    if (!classifier) {
        mf_drop_classifier(world, group);
        return mf_record_call(world, &(mf_call){"set_classifier", .id = group});
    }
    mf_bound_classifier *bound = NULL;
    MF_TRY(bind(world, group, classifier, &bound, error));
    bound->classifier = mf_allocate(&world->allocator, 1, classifier->size);
    if (!bound->classifier || mf_reserve_agents(world, 0, MF_FEATURE_CLASSIFIERS, NULL) != MF_OK) {
        mf_release(&world->allocator, bound->classifier);
        mf_release(&world->allocator, bound);
        return MF_FAIL_MEMORY(error);
    }
    memcpy(bound->classifier, classifier, classifier->size);
    mf_drop_classifier(world, group);
    world->groups->items[group].classifier = bound;
    ask_again(world, &world->groups->items[group]);
    const char *text = mf_classifier_text(bound->classifier);
    return mf_record_call(world,
                          &(mf_call){"set_classifier", group, .bytes = text, .size = strlen(text)});
}

const mf_classifier *mf_group_classifier(const mf_world *world, mf_group_id group)
{
    const mf_bound_classifier *bound =
        group < mf_world_group_count(world) ? world->groups->items[group].classifier : NULL;
    return bound ? bound->classifier : NULL;
}

static mf_status load(mf_world *world, mf_group_id group, const char *text, mf_error *error)
{
    MF_TRY(mf_check_group(world, group, error));
    mf_group *owner = &world->groups->items[group];
    if (owner->classifier || !world->crowd->agents.consulted)
        return MF_FAIL(error, MF_ERROR_INVALID, "it has a bad classifier");
    mf_classifier *classifier = NULL;
    MF_TRY(
        mf_read_classifier(&world->allocator, text, text ? strlen(text) : 0, &classifier, error));
    mf_status status = bind(world, group, classifier, &owner->classifier, error);
    if (status == MF_OK)
        owner->classifier->classifier = classifier;
    else
        mf_release(&world->allocator, classifier);
    return status;
}

void mf_serialize_classifiers(mf_archive *a, mf_world *world)
{
    uint32_t count = 0;
    for (mf_group_id g = 0; g < world->groups->count; g++)
        count += mf_group_classifier(world, g) != NULL;
    count = mf_begin_list(a, "list", count, world->groups->count);
    for (mf_group_id group = 0; count-- > 0 && mf_is_intact(a); group++) {
        while (!mf_is_reading(a) && !mf_group_classifier(world, group))
            group++;
        const mf_classifier *classifier = mf_group_classifier(world, group);
        mf_error error;
        (void)mf_begin_item(a, "classifier");
        mf_serialize(a, "group", MF_U32, &group, 1);
        if (a->mode == MF_HASHING) {
            mf_serialize(a, "checksum", MF_U64, &(uint64_t){classifier->checksum}, 1);
        } else {
            const char *text = mf_serialize_text(a, "text", mf_classifier_text(classifier));
            if (mf_is_reading(a) && mf_is_intact(a))
                mf_accept(a, load(world, group, text, &error), &error);
        }
        mf_end_section(a);
    }
    mf_end_section(a);
}
