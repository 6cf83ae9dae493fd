/* Creates the temporary file of an output, and renames or copies it over the target. */
#include "support/output.h"

#include "support/input.h"
#include "support/protect.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#define NEW_FILE_MODE 0666 /* less the umask */
#define BLOCK 65536U

static mf_status fail(const mf_output *output, mf_error *error)
{
    return MF_FAIL(error, MF_ERROR_IO, "%s: cannot write: %s", output->name, strerror(errno));
}

/* Takes ownership of the descriptor, which may be -1. On failure returns NULL and sets errno. */
static FILE *stream_of(int descriptor)
{
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!stream && descriptor >= 0) {
        int cause = errno;
        close(descriptor);
        errno = cause;
    }
    return stream;
}

static int open_folder_of(const char *path, int flags)
{
    char *folder = strndup(path, (size_t)(mf_base_name(path) - path));
    int descriptor = folder ? open(folder, flags | O_CLOEXEC, NEW_FILE_MODE) : -1;
    free(folder);
    return descriptor;
}

static int open_temp(mf_output *output)
{
    mf_text temp = {0};
    mf_text_print(&temp, "%.*s.moodflock-%ld-%p.part",
                  (int)(mf_base_name(output->target) - output->target), output->target,
                  (long)getpid(), (void *)output->target);
    output->temp = temp.bytes;
    if (!output->temp)
        return -1;
#ifdef O_TMPFILE
    int nameless = access("/proc/self/fd", X_OK) == 0
                       ? open_folder_of(output->target, O_TMPFILE | O_RDWR)
                       : -1;
    if (nameless >= 0)
        return nameless;
#endif
    int named = open(output->temp, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, NEW_FILE_MODE);
    output->is_named = named >= 0;
    return named;
}

/* Extended attributes hold a file's access control list, among other things. */
static bool copy_attributes(int from, int to)
{
#ifdef __linux__
    ssize_t size = flistxattr(from, NULL, 0);
    if (size <= 0)
        return true;
    char *names = malloc((size_t)size + XATTR_SIZE_MAX);
    bool copied = names && flistxattr(from, names, (size_t)size) == size;
    for (size_t at = 0; copied && at < (size_t)size; at += strlen(names + at) + 1) {
        char *value = names + size;
        ssize_t length = fgetxattr(from, names + at, value, XATTR_SIZE_MAX);
        copied = length >= 0 && fsetxattr(to, names + at, value, (size_t)length, 0) == 0;
    }
    free(names);
    return copied;
#else
    (void)from;
    (void)to;
    return true;
#endif
}

static bool is_mount_point(int descriptor)
{
#ifdef STATX_ATTR_MOUNT_ROOT
    struct statx status;
    return statx(descriptor, "", AT_EMPTY_PATH, 0, &status) == 0 &&
           status.stx_attributes & STATX_ATTR_MOUNT_ROOT;
#else
    (void)descriptor;
    return false;
#endif
}

/* Copies the target's permissions and owner. Returns whether a rename would now lose nothing. */
static bool copy_metadata(const mf_output *output, const struct stat *old)
{
    int temp = fileno(output->file);
    int target = fileno(output->existing);
    (void)fchmod(temp, old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return old->st_nlink == 1 && !is_mount_point(target) && copy_attributes(target, temp) &&
           fchown(temp, old->st_uid, old->st_gid) == 0;
}

static mf_status open_over_existing(mf_output *output, const struct stat *old, mf_error *error)
{
    output->existing = stream_of(open(output->target, O_WRONLY | O_CLOEXEC));
    if (!output->existing)
        return fail(output, error);
    output->file = stream_of(open_temp(output));
    output->is_copied = !output->file || !copy_metadata(output, old);
    if (!output->file && (errno == EACCES || errno == EPERM || errno == EROFS))
        output->file = tmpfile();
    return output->file ? MF_OK : fail(output, error);
}

mf_status mf_output_open(mf_output *output, const char *path, mf_error *error)
{
    *output = (mf_output){.name = path};
    MF_TRY(mf_check_unprotected(path, error));
    int descriptor = mf_output_descriptor(path);
    if (descriptor == STDOUT_FILENO) {
        *output = (mf_output){.file = stdout, .name = "standard output"};
        return MF_OK;
    }
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (descriptor >= 0) {
        output->file = stream_of(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
    } else if (exists && !S_ISREG(old.st_mode)) {
        output->file = stream_of(open(path, O_WRONLY | O_CLOEXEC));
    } else if (exists || errno == ENOENT) {
        output->target = mf_resolve_path(path);
        if (output->target && exists)
            return open_over_existing(output, &old, error);
        output->file = output->target ? stream_of(open_temp(output)) : NULL;
    }
    return output->file ? MF_OK : fail(output, error);
}

/* EINVAL means that the file system cannot sync, which is not a failure. */
static bool sync_to_disk(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL;
}

static bool link_temp(mf_output *output)
{
    char handle[64];
    (void)snprintf(handle, sizeof handle, "/proc/self/fd/%d", fileno(output->file));
    output->is_named = output->is_named ||
                       linkat(AT_FDCWD, handle, AT_FDCWD, output->temp, AT_SYMLINK_FOLLOW) == 0;
    return output->is_named;
}

/* Reserves room in the target for the new contents, without changing the old ones. */
static bool reserve_space(const mf_output *output)
{
#ifdef FALLOC_FL_KEEP_SIZE
    off_t size = ftello(output->file);
    return fallocate(fileno(output->existing), FALLOC_FL_KEEP_SIZE, 0, size) == 0 ||
           (errno != ENOSPC && errno != EDQUOT && errno != EFBIG);
#else
    (void)output;
    return true;
#endif
}

mf_status mf_output_flush(mf_output *output, mf_error *error)
{
    bool is_ready = fflush(output->file) == 0 && !ferror(output->file);
    if (is_ready && output->is_copied)
        is_ready = reserve_space(output);
    else if (is_ready && output->target)
        is_ready = sync_to_disk(fileno(output->file)) && link_temp(output);
    return is_ready ? MF_OK : fail(output, error);
}

static bool copy_blocks(int temp, FILE *target)
{
    char block[BLOCK];
    off_t size = 0;
    for (ssize_t got = 0; (got = pread(temp, block, sizeof block, size)) != 0; size += got)
        if (got < 0 || fwrite(block, 1, (size_t)got, target) != (size_t)got)
            return false;
    return fflush(target) == 0 && ftruncate(fileno(target), size) == 0 &&
           sync_to_disk(fileno(target));
}

/* Blocks signals during the copy, so that Ctrl+C cannot leave the target half written. */
static mf_status copy_temp(const mf_output *output, mf_error *error)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    mf_status status =
        copy_blocks(fileno(output->file), output->existing) ? MF_OK : fail(output, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

static mf_status rename_temp(mf_output *output, mf_error *error)
{
    /* On older kernels, a bind mount shows only when the rename fails with EBUSY. */
    if (rename(output->temp, output->target) != 0)
        return errno == EBUSY && output->existing && reserve_space(output)
                   ? copy_temp(output, error)
                   : fail(output, error);
    output->is_named = false;

    /* The new name survives a power cut only once the folder is on the disk too. */
    int folder = open_folder_of(output->target, O_RDONLY | O_DIRECTORY);
    if (folder < 0)
        return MF_OK;
    mf_status status = sync_to_disk(folder) ? MF_OK : fail(output, error);
    close(folder);
    return status;
}

mf_status mf_output_commit(mf_output *output, mf_error *error)
{
    MF_TRY(mf_output_flush(output, error));
    if (!output->target)
        return MF_OK;
    return output->is_copied ? copy_temp(output, error) : rename_temp(output, error);
}

void mf_output_close(mf_output *output)
{
    if (output->file && output->file != stdout)
        (void)fclose(output->file);
    if (output->existing)
        (void)fclose(output->existing);
    if (output->is_named)
        unlink(output->temp);
    free(output->temp);
    free(output->target);
    *output = (mf_output){0};
}

mf_status mf_output_write(mf_output *output, const void *bytes, size_t size, mf_error *error)
{
    return fwrite(bytes, 1, size, output->file) == size ? MF_OK : fail(output, error);
}

mf_status mf_write_file(const char *path, const void *bytes, size_t size, mf_error *error)
{
    mf_output output;
    mf_status status = mf_output_open(&output, path, error);
    if (status == MF_OK)
        status = mf_output_write(&output, bytes, size, error);
    if (status == MF_OK)
        status = mf_output_commit(&output, error);
    mf_output_close(&output);
    return status;
}

mf_status mf_write_text(const char *path, mf_text *text, mf_error *error)
{
    mf_status status =
        text->failed ? MF_FAIL_MEMORY(error) : mf_write_file(path, text->bytes, text->size, error);
    mf_text_free(text);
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
