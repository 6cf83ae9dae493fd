/* Keeps the process's list of protected files. */
#include "support/protect.h"

#include "support/input.h"
#include "support/paths.h"
#include "support/text.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool is_on;

/* Absolute paths, each ending with a NUL. Inode numbers would not do: an editor may replace a file
 * while the window has it open, and the old number may then go to another file. */
static mf_text paths;

static bool status_of(const char *path, int dash, struct stat *status)
{
    return (strcmp(path, "-") == 0 ? fstat(dash, status) : stat(path, status)) == 0 &&
           S_ISREG(status->st_mode);
}

/* The protected path that leads to `file`, or NULL. The caller holds the lock. */
static char *find(const struct stat *file)
{
    for (size_t at = 0; at < paths.size; at += strlen(paths.bytes + at) + 1) {
        struct stat input;
        if (status_of(paths.bytes + at, STDIN_FILENO, &input) && mf_same_inode(file, &input))
            return paths.bytes + at;
    }
    return NULL;
}

void mf_protect_inputs(void)
{
    is_on = true;
}

void mf_protect_file(const char *path)
{
    struct stat file;
    pthread_mutex_lock(&lock);
    if (is_on && status_of(path, STDIN_FILENO, &file) && !find(&file)) {
        char *absolute = strcmp(path, "-") == 0 ? NULL : realpath(path, NULL);
        const char *kept = absolute ? absolute : path;
        mf_text_append(&paths, kept, strlen(kept) + 1);
        free(absolute);
    }
    pthread_mutex_unlock(&lock);
}

void mf_unprotect_file(const char *path)
{
    struct stat file;
    pthread_mutex_lock(&lock);
    for (char *entry = NULL; status_of(path, STDIN_FILENO, &file) && (entry = find(&file));) {
        size_t size = strlen(entry) + 1;
        paths.size -= size;
        memmove(entry, entry + size, paths.size - (size_t)(entry - paths.bytes));
    }
    pthread_mutex_unlock(&lock);
}

mf_status mf_check_unprotected(const char *path, mf_error *error)
{
    struct stat file;
    if (!status_of(path, STDOUT_FILENO, &file))
        return MF_OK;
    pthread_mutex_lock(&lock);
    const char *input = find(&file);
    mf_status status = paths.failed ? MF_FAIL_MEMORY(error) : MF_OK;
    if (input)
        status =
            MF_FAIL(error, MF_ERROR_INVALID, "writing %s would overwrite %s, which the run reads",
                    strcmp(path, "-") == 0 ? "standard output" : path, mf_input_name(input));
    pthread_mutex_unlock(&lock);
    return status;
}
