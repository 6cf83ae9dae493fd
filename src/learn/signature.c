/* The names of a dataset's or a model's inputs and classes. */
#include "base/names.h"
#include "learn/dataset.h"

#include <string.h>

static bool is_built_in(const char *name, mf_emotion last)
{
    for (mf_emotion e = MF_ANGER; e <= last; e++)
        if (mf_is_same_name(name, mf_emotion_name(e)))
            return true;
    return false;
}

bool mf_names_score(const char *name)
{
    return is_built_in(name, MF_JOY);
}

bool mf_is_same_class(const char *a, const char *b)
{
    return mf_is_same_name(a, b) || (mf_means_calm(a) && mf_means_calm(b));
}

static bool is_plain_list(const char (*names)[MF_MAX_NAME + 1], uint32_t count,
                          uint32_t plain_count)
{
    for (uint32_t i = 0; i < count && count == plain_count; i++)
        if (!mf_is_same_name(names[i], mf_emotion_name((mf_emotion)(MF_ANGER + i))))
            return false;
    return count == plain_count;
}

bool mf_signature_is_plain(const mf_signature *signature)
{
    return signature && is_plain_list(signature->inputs, signature->input_count, MF_SCORE_COUNT) &&
           is_plain_list(signature->classes, signature->class_count, MF_CLASS_COUNT);
}

static mf_status check_name(const char *what, const char *name, mf_error *error)
{
    if (mf_is_valid_name(name))
        return MF_OK;
    return MF_FAIL(
        error, MF_ERROR_INVALID,
        "%s is called \"%.80s\"; a name must have 1 to %d characters and no control character",
        what, name, MF_MAX_NAME_CHARACTERS);
}

mf_status mf_add_input_name(mf_signature *signature, const char *name, mf_error *error)
{
    MF_TRY(check_name("an input", name, error));
    uint32_t own = !mf_names_score(name);
    for (uint32_t i = 0; i < signature->input_count; i++) {
        if (mf_is_same_name(signature->inputs[i], name))
            return MF_FAIL(error, MF_ERROR_INVALID, "there are two inputs called %s", name);
        own += !mf_names_score(signature->inputs[i]);
    }
    if (own > MF_MAX_INPUTS)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "%s is one input too many; a model has at most %d besides the four scores",
                       name, MF_MAX_INPUTS);
    memcpy(signature->inputs[signature->input_count++], name, strlen(name) + 1);
    return MF_OK;
}

static bool is_own_class(const char *name)
{
    return !mf_means_calm(name) && !is_built_in(name, MF_UNDETERMINED);
}

mf_status mf_add_class_name(mf_signature *signature, const char *name, mf_error *error)
{
    MF_TRY(check_name("a class", name, error));
    uint32_t own = is_own_class(name);
    for (uint32_t c = 0; c < signature->class_count; c++) {
        if (mf_is_same_class(signature->classes[c], name))
            return MF_FAIL(error, MF_ERROR_INVALID, "the classes %s and %s are the same",
                           signature->classes[c], name);
        own += is_own_class(signature->classes[c]);
    }
    if (own > MF_MAX_EMOTIONS - MF_SCORE_COUNT)
        return MF_FAIL(
            error, MF_ERROR_LIMIT,
            "%s is one class too many; a world has at most %d emotions, of which %d are built in",
            name, MF_MAX_EMOTIONS, MF_SCORE_COUNT);
    memcpy(signature->classes[signature->class_count++], name, strlen(name) + 1);
    return MF_OK;
}

typedef mf_status name_adder(mf_signature *signature, const char *name, mf_error *error);

static mf_status add_list(mf_signature *signature, const char *list, name_adder *add,
                          mf_error *error)
{
    for (bool goes_on = !mf_is_same_name(list, "all"); goes_on; list += strcspn(list, ",") + 1) {
        list += strspn(list, " ");
        size_t length = strcspn(list, ",");
        goes_on = list[length] != '\0';
        while (length > 0 && list[length - 1] == ' ')
            length--;
        char name[MF_MAX_NAME + 2] = "";
        memcpy(name, list, length < sizeof name ? length : sizeof name - 1);
        MF_TRY(add(signature, name, error));
    }
    return MF_OK;
}

mf_status mf_signature_parse(const char *inputs, const char *classes, mf_signature *signature,
                             mf_error *error)
{
    MF_REQUIRE(signature, error);
    mf_signature made = {0};
    MF_TRY(add_list(&made, inputs ? inputs : "anger,distress,fear,joy", mf_add_input_name, error));
    MF_TRY(add_list(&made, classes ? classes : "anger,distress,fear,joy,undetermined",
                    mf_add_class_name, error));
    if (!classes && !mf_signature_is_plain(&made))
        MF_TRY(mf_add_class_name(&made, "calm", error));
    *signature = made;
    return MF_OK;
}

mf_status mf_copy_names(const mf_signature *from, mf_signature *to, mf_error *error)
{
    MF_REQUIRE(from, error);
    if (from->input_count > MF_MAX_MODEL_INPUTS || from->class_count > MF_MAX_CLASSES)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "the signature has %u inputs and %u classes; the limits are %d and %d",
                       from->input_count, from->class_count, MF_MAX_MODEL_INPUTS, MF_MAX_CLASSES);
    for (uint32_t i = 0; i < from->input_count; i++)
        MF_TRY(mf_add_input_name(to, from->inputs[i], error));
    for (uint32_t c = 0; c < from->class_count; c++)
        MF_TRY(mf_add_class_name(to, from->classes[c], error));
    return MF_OK;
}

void mf_append_names(mf_error *message, const char (*names)[MF_MAX_NAME + 1], uint32_t count,
                     const char *last_joint)
{
    for (uint32_t i = 0; i < count; i++)
        mf_error_append(message, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : last_joint, names[i]);
}
