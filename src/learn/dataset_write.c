/* Writes a dataset as CSV, ARFF or a LIBSVM table. */
#include "learn/dataset.h"
#include "support/c_locale.h"
#include "support/output.h"

#include <string.h>

/* Fifteen significant digits reproduce any value that a person typed. */
#define VALUE "%.15g"

/* Quotes a name if needed. In CSV, an apostrophe keeps a spreadsheet from taking it for a formula.
 */
static void write_name(const char *name, mf_dataset_format format, mf_text *text)
{
    bool is_csv = format == MF_DATASET_CSV;
    const char *quote = strpbrk(name, " ,;|\"'%{}\\") ? "\"" : "";
    mf_text_print(text, "%s%s", quote, is_csv && strchr("=+-@", *name) ? "'" : "");
    for (; *name; name++) {
        if (*name == '"' || (*name == '\\' && !is_csv))
            mf_text_append(text, is_csv ? "\"" : "\\", 1);
        mf_text_append(text, name, 1);
    }
    mf_text_print(text, "%s", quote);
}

static void write_header(const mf_signature *signature, mf_dataset_format format, mf_text *text)
{
    bool is_arff = format == MF_DATASET_ARFF;
    mf_text_print(text, "%s", is_arff ? "@relation emotions\n\n" : "");
    for (uint32_t i = 0; i < signature->input_count; i++) {
        mf_text_print(text, "%s", is_arff ? "@attribute " : "");
        write_name(signature->inputs[i], format, text);
        mf_text_print(text, "%s", is_arff ? " numeric\n" : ",");
    }
    mf_text_print(text, "%s", is_arff ? "@attribute label {" : "label\n");
    for (uint32_t c = 0; is_arff && c < signature->class_count; c++) {
        mf_text_print(text, "%s", c > 0 ? "," : "");
        write_name(signature->classes[c], format, text);
    }
    mf_text_print(text, "%s", is_arff ? "}\n\n@data\n" : "");
}

static void write_example(const mf_dataset *dataset, const mf_example *example,
                          mf_dataset_format format, mf_text *text)
{
    uint32_t count = dataset->signature.input_count;
    if (format == MF_DATASET_LIBSVM) {
        mf_text_print(text, "%d", (int)example->label);
        for (uint32_t i = 0; i < count; i++)
            mf_text_print(text, " %u:" VALUE, i + 1, example->inputs[i]);
    } else {
        for (uint32_t i = 0; i < count; i++)
            mf_text_print(text, VALUE ",", example->inputs[i]);
        if (example->label != MF_NO_LABEL)
            write_name(mf_label_name(dataset, example->label), format, text);
        else if (format == MF_DATASET_ARFF)
            mf_text_print(text, "?");
    }
    mf_text_print(text, "\n");
}

mf_status mf_dataset_write(const mf_dataset *dataset, mf_dataset_format format, const char *path,
                           mf_error *error)
{
    MF_REQUIRE(dataset, error);
    MF_REQUIRE(path, error);
    if ((unsigned)format > MF_DATASET_LIBSVM)
        return MF_FAIL(error, MF_ERROR_INVALID, "format is %d; it must be an mf_dataset_format",
                       (int)format);
    mf_c_locale locale = mf_c_locale_enter();
    mf_text text = {0};
    mf_text_print(&text, "%s", "");
    if (format != MF_DATASET_LIBSVM)
        write_header(&dataset->signature, format, &text);
    for (uint32_t i = 0; i < dataset->count; i++)
        write_example(dataset, &dataset->examples[i], format, &text);
    mf_c_locale_leave(locale);
    return mf_write_text(path, &text, error);
}
