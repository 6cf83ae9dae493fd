/* Reads files in blocks, and converts text with libmagic and iconv. */
#include "support/input.h"

#include "moodflock/replay.h"
#include "support/protect.h"

#include <errno.h>
#include <iconv.h>
#include <magic.h>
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

/* Appends up to a block, and returns whether there may be more. */
static bool read_block(FILE *file, mf_text *bytes)
{
    char block[BLOCK];
    size_t got = fread(block, 1, sizeof block, file);
    mf_text_append(bytes, block, got);
    return got == sizeof block && !bytes->failed;
}

/* `kind` is NULL unless the file must be a snapshot or a replay. */
static mf_status read_stream(FILE *file, size_t limit, const mf_record_kind *kind, mf_text *bytes,
                             mf_error *error)
{
    bool has_more = read_block(file, bytes);
    if (kind && has_more)
        MF_TRY(mf_check_magic(*kind, bytes->bytes, bytes->size, error));
    struct stat status;
    if (has_more && fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)) {
        if ((uint64_t)status.st_size > limit)
            return too_large(limit, error);
        mf_text_reserve(bytes, (size_t)status.st_size);
    }
    while (has_more && bytes->size <= limit)
        has_more = read_block(file, bytes);
    if (bytes->size > limit)
        return too_large(limit, error);
    if (ferror(file))
        return MF_FAIL(error, MF_ERROR_IO, "cannot read: %s", strerror(errno));
    return bytes->failed ? MF_FAIL_MEMORY(error) : MF_OK;
}

static mf_status read_path(const char *path, size_t limit, const mf_record_kind *kind,
                           mf_text *bytes, mf_error *error)
{
    *bytes = (mf_text){0};
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (!file) {
        mf_status status = errno == ENOENT ? MF_ERROR_NOT_FOUND : MF_ERROR_IO;
        return MF_FAIL(error, status, "%s: cannot read: %s", path, strerror(errno));
    }
    mf_protect_file(path);
    mf_status status = read_stream(file, limit, kind, bytes, error);
    if (file != stdin)
        (void)fclose(file);
    if (status != MF_OK)
        mf_text_free(bytes);
    return mf_prefix_failure(status, mf_input_name(path), error);
}

mf_status mf_read_file(const char *path, size_t limit, mf_text *bytes, mf_error *error)
{
    return read_path(path, limit, NULL, bytes, error);
}

mf_status mf_read_record_file(const char *path, mf_record_kind kind, mf_text *bytes,
                              mf_error *error)
{
    return read_path(path, kind == MF_RECORD_REPLAY ? MF_MAX_REPLAY_SIZE : MF_MAX_SNAPSHOT_SIZE,
                     &kind, bytes, error);
}

/* Returns whether all of `bytes` was in that encoding. */
static bool convert(const char *encoding, const char *bytes, size_t size, mf_text *text)
{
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

/* Converts from the encoding that libmagic detects, and returns whether the bytes were text. All
 * the single-byte encodings that it reports are read as Windows-1252. */
static bool convert_to_utf8(const char *bytes, size_t size, mf_text *text)
{
    /* libmagic takes nine bytes of memory for each that it reads, so it gets a sample: one block
     * from where ASCII ends, and at least two bytes. */
    size_t start = 0;
    while (start + 2 < size && (unsigned char)bytes[start] < 0x80)
        start++;
    size_t length = size - start < BLOCK ? size - start : BLOCK;

    /* The encoding test is built into libmagic, so it is given an empty database. */
    magic_t magic = magic_open(MAGIC_MIME_ENCODING | MAGIC_NO_CHECK_SOFT |
                               (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING));
    const char *name = magic && magic_load(magic, "/dev/null") == 0
                           ? magic_buffer(magic, bytes + start, length)
                           : NULL;
    text->failed = !name;
    bool is_text =
        name && convert(strstr("us-ascii iso-8859-1 unknown-8bit", name) ? "WINDOWS-1252" : name,
                        bytes, size, text);
    magic_close(magic);
    return is_text;
}

/* Drops byte-order marks (joined files have several), and makes every line end in "\n". */
static void normalize_line_endings(mf_text *text)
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
        } else {
            bytes[kept++] = bytes[i];
        }
    }
    bytes[kept] = '\0';
    text->size = kept;
}

static mf_status decode(const char *bytes, size_t size, mf_text *text, mf_error *error)
{
    size -= size > 0 && bytes[size - 1] == '\x1a';                /* DOS's end-of-file mark */
    bool decoded = size < 2 ? convert("UTF-8", bytes, size, text) /* too short to detect */
                            : convert_to_utf8(bytes, size, text);
    if (!mf_text_reserve(text, 0))
        return MF_FAIL_MEMORY(error);
    if (size >= 4 && memcmp(bytes, "PK\x03\x04", 4) == 0)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "a zip archive or a workbook, not text; save a table as CSV");
    if (!decoded || memchr(text->bytes, '\0', text->size))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "not text in UTF-8, UTF-16 with a byte-order mark, or Windows-1252");
    normalize_line_endings(text);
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
