#include "files/input.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define BLOCK 65536U

const char *mf_base_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

const char *mf_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static mf_status too_large(size_t limit, mf_error *error)
{
    return MF_FAIL(error, MF_ERROR_LIMIT, "larger than the limit of %zu MiB", limit / MF_MIB);
}

static mf_status read_stream(FILE *file, size_t limit, mf_text *bytes, mf_error *error)
{
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)) {
        if ((uint64_t)status.st_size > limit)
            return too_large(limit, error);
        mf_text_reserve(bytes, (size_t)status.st_size);
    }
    char block[BLOCK];
    size_t got = 0;
    do {
        got = fread(block, 1, sizeof block, file);
        if (bytes->size + got > limit)
            return too_large(limit, error);
        mf_text_append(bytes, block, got);
    } while (got == sizeof block && !bytes->failed);
    if (ferror(file))
        return MF_FAIL(error, MF_ERROR_IO, "cannot read: %s", strerror(errno));
    return bytes->failed ? MF_FAIL_MEMORY(error) : MF_OK;
}

mf_status mf_read_file(const char *path, size_t limit, mf_text *bytes, mf_error *error)
{
    *bytes = (mf_text){0};
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        mf_status status = errno == ENOENT ? MF_ERROR_NOT_FOUND : MF_ERROR_IO;
        return MF_FAIL(error, status, "%s: cannot read: %s", path, strerror(errno));
    }
    mf_status status = read_stream(file, limit, bytes, error);
    if (file != stdin)
        (void)fclose(file);
    if (status != MF_OK) {
        mf_error_prefix(error, "%s: ", mf_input_name(path));
        mf_text_free(bytes);
    }
    return status;
}

/* Returns whether all of `bytes` was in that encoding. */
static bool convert(const char *encoding, const char *bytes, size_t size, mf_text *text)
{
    text->size = 0;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    char *in = NULL; /* iconv wants a pointer to mutable bytes, but only reads them */
    memcpy(&in, &bytes, sizeof in);
    mf_text_reserve(text, size);
    bool valid = true;
    while (size > 0 && valid && !text->failed) {
        char block[BLOCK];
        char *out = block;
        size_t room = sizeof block;
        valid = iconv(converter, &in, &size, &out, &room) != (size_t)-1 || errno == E2BIG;
        mf_text_append(text, block, sizeof block - room);
    }
    iconv_close(converter);
    return valid;
}

/* Without a byte-order mark, UTF-16 shows by the NULs in its first characters. */
static const char *utf16_order(const char *bytes, size_t size)
{
    if (size < 4)
        return NULL;
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]))
        return "UTF-16LE";
    if (memcmp(bytes, "\xfe\xff", 2) == 0 || (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]))
        return "UTF-16BE";
    return NULL;
}

/* Drops byte-order marks (joined files have several) and the end mark of DOS. */
static void unify_lines(mf_text *text)
{
    char *bytes = text->bytes;
    size_t kept = 0;
    for (size_t i = 0; i < text->size; i++) {
        if (bytes[i] == '\xef' && bytes[i + 1] == '\xbb' && bytes[i + 2] == '\xbf') {
            i += 2;
        } else if (bytes[i] == '\r') {
            if (bytes[i + 1] == '\r' && bytes[i + 2] == '\n')
                i++;
            i += bytes[i + 1] == '\n';
            bytes[kept++] = '\n';
        } else if (bytes[i] != '\x1a' || i + 1 < text->size) {
            bytes[kept++] = bytes[i];
        }
    }
    bytes[kept] = '\0';
    text->size = kept;
}

static mf_status decode(const char *bytes, size_t size, mf_text *text, mf_error *error)
{
    const char *utf16 = utf16_order(bytes, size);
    bool decoded =
        utf16 ? convert(utf16, bytes, size, text)
              : convert("UTF-8", bytes, size, text) || convert("WINDOWS-1252", bytes, size, text);
    if (!mf_text_reserve(text, 0))
        return MF_FAIL_MEMORY(error);
    if (size >= 4 && memcmp(bytes, "PK\x03\x04", 4) == 0)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "a zip archive or a workbook, not text; save a table as CSV");
    if (!decoded || memchr(text->bytes, '\0', text->size))
        return MF_FAIL(error, MF_ERROR_INVALID, "not text in UTF-8, UTF-16 or Windows-1252");
    unify_lines(text);
    if (strspn(text->bytes, " \t\n") == text->size)
        return MF_FAIL(error, MF_ERROR_INVALID, "the file is empty");
    return MF_OK;
}

mf_status mf_decode_text(const char *bytes, size_t size, size_t limit, mf_text *text,
                         mf_error *error)
{
    *text = (mf_text){0};
    mf_status status = size > limit ? too_large(limit, error) : decode(bytes, size, text, error);
    if (status != MF_OK)
        mf_text_free(text);
    return status;
}
