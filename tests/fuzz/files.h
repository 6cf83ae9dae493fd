/* The linker sends the libraries' calls of mf_read_file here, so that no input opens a real file.
 */
#ifndef MF_TESTS_FUZZ_FILES_H
#define MF_TESTS_FUZZ_FILES_H

#include "support/input.h"

#include <string.h>

/* The files that exist. One with no bytes is missing. */
static struct fake_file {
    const char *path, *bytes;
    size_t size;
} fake_files[] = {{.path = "level"}, {.path = "tileset"}, {.path = "template"}};

mf_status read_fake_file(const char *path, size_t limit, mf_text *bytes,
                         mf_error *error) __asm__("__wrap_mf_read_file");

/* NOLINTNEXTLINE(misc-definitions-in-headers): each target is a single source file */
mf_status read_fake_file(const char *path, size_t limit, mf_text *bytes, mf_error *error)
{
    *bytes = (mf_text){0};
    for (const struct fake_file *f = fake_files; f < fake_files + MF_COUNT_OF(fake_files); f++) {
        if (strcmp(f->path, path) == 0 && f->size > 0 && f->size <= limit) {
            mf_text_append(bytes, f->bytes, f->size);
            return bytes->failed ? MF_FAIL_MEMORY(error) : MF_OK;
        }
    }
    return MF_FAIL(error, MF_ERROR_NOT_FOUND, "%s: there is no such file", path);
}

#endif
