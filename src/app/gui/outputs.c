/* Writes output files so that a failure or a clash of names never damages an existing file. */
#include "app/gui/outputs.h"

#include "support/input.h"
#include "support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEW_FILE_MODE 0666 /* the umask is taken off this */

mf_status outputs_write_all(const output *outputs, size_t count, mf_error *error)
{
    mf_output drafts[MAX_OUTPUTS] = {{0}};
    mf_status status = MF_OK;
    for (size_t i = 0; i < count && status == MF_OK; i++) {
        status = mf_output_open(&drafts[i], outputs[i].path, error);
        if (status == MF_OK)
            status = mf_output_write(&drafts[i], outputs[i].bytes, outputs[i].size, error);
        if (status == MF_OK)
            status = mf_output_flush(&drafts[i], error);
    }
    for (size_t i = 0; i < count && status == MF_OK; i++)
        status = mf_output_commit(&drafts[i], error);
    for (size_t i = 0; i < count; i++)
        mf_output_close(&drafts[i]);
    return status;
}

static bool is_taken(const char *path, const char *const *reserved)
{
    for (; *reserved; reserved++)
        if (mf_same_file(path, *reserved))
            return true;
    struct stat found;
    return lstat(path, &found) == 0; /* a dangling link takes its name too */
}

fixed_string outputs_find_free_name(const char *wanted, const char *const *reserved)
{
    const char *dot = strrchr(mf_base_name(wanted), '.');
    const char *extension = dot ? dot : wanted + strlen(wanted);
    fixed_string name = formatted("%s", wanted);
    for (unsigned number = 2; is_taken(name.text, reserved); number++)
        name = formatted("%.*s-%u%s", (int)(extension - wanted), wanted, number, extension);
    return name;
}

mf_status outputs_claim_name(const char *wanted, const char *const *reserved, fixed_string *name,
                             mf_error *error)
{
    int descriptor = -1;
    do {
        *name = outputs_find_free_name(wanted, reserved);
        descriptor = open(name->text, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0)
        return MF_FAIL(error, MF_ERROR_IO, "%s: cannot write: %s", name->text, strerror(errno));
    close(descriptor);
    return MF_OK;
}

mf_status outputs_write_new(output wanted, const char *const *reserved, fixed_string *name,
                            mf_error *error)
{
    MF_TRY(outputs_claim_name(wanted.path, reserved, name, error));
    mf_status status = mf_write_file(name->text, wanted.bytes, wanted.size, error);
    if (status != MF_OK)
        unlink(name->text);
    return status;
}
