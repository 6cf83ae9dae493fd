/* Writes a dataset as CSV, ARFF or a LIBSVM table. */
#include "moodflock/dataset.h"
#include "support/c_locale.h"
#include "support/output.h"

/* Fifteen significant digits reproduce any score that a person typed. */
#define SCORE "%.15g"

static void write_example(const mf_example *example, mf_dataset_format format, mf_text *text)
{
    const double *s = example->scores;
    if (format == MF_DATASET_LIBSVM) {
        mf_text_print(text, "%d 1:" SCORE " 2:" SCORE " 3:" SCORE " 4:" SCORE "\n",
                      (int)example->label, s[0], s[1], s[2], s[3]);
        return;
    }
    const char *missing = format == MF_DATASET_ARFF ? "?" : "";
    mf_text_print(text, SCORE "," SCORE "," SCORE "," SCORE ",%s\n", s[0], s[1], s[2], s[3],
                  example->label == MF_NO_LABEL ? missing : mf_emotion_name(example->label));
}

mf_status mf_dataset_write(const mf_dataset *dataset, mf_dataset_format format, const char *path,
                           mf_error *error)
{
    static const char *const headers[] = {
        [MF_DATASET_CSV] = "anger,distress,fear,joy,label\n",
        [MF_DATASET_ARFF] = "@relation emotions\n\n"
                            "@attribute anger numeric\n"
                            "@attribute distress numeric\n"
                            "@attribute fear numeric\n"
                            "@attribute joy numeric\n"
                            "@attribute label {anger,distress,fear,joy,undetermined}\n\n"
                            "@data\n",
        [MF_DATASET_LIBSVM] = "",
    };
    MF_REQUIRE(dataset, error);
    MF_REQUIRE(path, error);
    if ((size_t)format >= MF_COUNT_OF(headers))
        return MF_FAIL(error, MF_ERROR_INVALID, "format is %d; it must be an mf_dataset_format",
                       (int)format);
    mf_c_locale locale = mf_c_locale_enter();
    mf_text text = {0};
    mf_text_print(&text, "%s", headers[format]);
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++)
        write_example(mf_dataset_at(dataset, i), format, &text);
    mf_c_locale_leave(locale);
    return mf_write_text(path, &text, error);
}
