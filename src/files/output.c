#include "files/output.h"

#include "files/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEW_FILE_MODE 0666 /* less the umask */

static mf_status fail(const mf_output *output, mf_error *error)
{
    return MF_FAIL(error, MF_ERROR_IO, "%s: cannot write: %s", output->name, strerror(errno));
}

/* Where a path leads, through links, whether or not the file exists yet. NULL sets errno. */
static char *resolve(const char *path)
{
    char *whole = realpath(path, NULL);
    if (whole || errno != ENOENT || !*path)
        return whole;
    const char *slash = strrchr(path, '/');
    char *folder = slash ? strndup(path, (size_t)(slash - path) + 1) : strdup(".");
    char *real_folder = folder ? realpath(folder, NULL) : NULL;
    mf_text joined = {0};
    if (real_folder)
        mf_text_print(&joined, "%s/%s", real_folder, slash ? slash + 1 : path);
    int cause = errno;
    free(real_folder);
    free(folder);
    errno = cause;
    return joined.bytes;
}

static int open_draft(mf_output *output)
{
    int folder_length = (int)(strrchr(output->target, '/') - output->target) + 1;
    mf_text draft = {0};
    mf_text_print(&draft, "%.*s.moodflock-%ld-%p.part", folder_length, output->target,
                  (long)getpid(), (void *)output->target);
    output->draft = draft.bytes;
    if (!output->draft)
        return -1;
#ifdef O_TMPFILE
    char *folder = strndup(output->target, (size_t)folder_length);
    int nameless = folder && access("/proc/self/fd", X_OK) == 0
                       ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE)
                       : -1;
    free(folder);
    if (nameless >= 0)
        return nameless;
#endif
    int named = open(output->draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    output->is_named = named >= 0;
    return named;
}

mf_status mf_output_open(mf_output *output, const char *path, mf_error *error)
{
    *output = (mf_output){.name = path};
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        *output = (mf_output){.file = stdout, .name = "standard output"};
        return MF_OK;
    }
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        output->file = fopen(path, "wb");
        return output->file ? MF_OK : fail(output, error);
    }
    if (exists && access(path, W_OK) != 0)
        return fail(output, error);

    output->target = resolve(path);
    int descriptor = output->target ? open_draft(output) : -1;
    if (descriptor < 0)
        return fail(output, error);
    if (exists)
        (void)fchmod(descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    output->file = fdopen(descriptor, "wb");
    if (output->file)
        return MF_OK;
    close(descriptor);
    return MF_FAIL_MEMORY(error);
}

mf_status mf_output_flush(mf_output *output, mf_error *error)
{
    if (fflush(output->file) != 0 || ferror(output->file))
        return fail(output, error);
    if (output->target && fsync(fileno(output->file)) != 0 && errno != EINVAL)
        return fail(output, error);
    return MF_OK;
}

mf_status mf_output_commit(mf_output *output, mf_error *error)
{
    MF_TRY(mf_output_flush(output, error));
    if (!output->target)
        return MF_OK;
    if (!output->is_named) {
        char handle[64];
        (void)snprintf(handle, sizeof handle, "/proc/self/fd/%d", fileno(output->file));
        if (linkat(AT_FDCWD, handle, AT_FDCWD, output->draft, AT_SYMLINK_FOLLOW) != 0)
            return fail(output, error);
        output->is_named = true;
    }
    if (rename(output->draft, output->target) != 0)
        return fail(output, error);
    output->is_named = false;
    return MF_OK;
}

void mf_output_close(mf_output *output)
{
    if (output->file && output->file != stdout)
        (void)fclose(output->file);
    if (output->is_named)
        unlink(output->draft);
    free(output->draft);
    free(output->target);
    *output = (mf_output){0};
}

mf_status mf_write_file(const char *path, const void *bytes, size_t size, mf_error *error)
{
    mf_output output;
    mf_status status = mf_output_open(&output, path, error);
    if (status == MF_OK)
        status = fwrite(bytes, 1, size, output.file) == size ? mf_output_commit(&output, error)
                                                             : fail(&output, error);
    mf_output_close(&output);
    return status;
}

mf_status mf_check_writable(const char *path, mf_error *error)
{
    /* Opening and closing a pipe would end it for its reader. */
    struct stat existing;
    if (stat(path, &existing) == 0 && S_ISFIFO(existing.st_mode))
        return MF_OK;
    mf_output output;
    mf_status status = mf_output_open(&output, path, error);
    mf_output_close(&output);
    return status;
}

bool mf_same_file(const char *first, const char *second)
{
    struct stat existing;
    if (strcmp(first, "-") == 0 || (stat(first, &existing) == 0 && !S_ISREG(existing.st_mode)))
        return false;
    char *one = resolve(first);
    char *other = resolve(second);
    bool same = one && other && strcmp(one, other) == 0;
    free(one);
    free(other);
    return same;
}
