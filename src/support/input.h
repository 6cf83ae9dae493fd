/* Reading files within a size limit, and decoding their text to UTF-8. */
#ifndef MF_SUPPORT_INPUT_H
#define MF_SUPPORT_INPUT_H

#include "base/file_header.h"
#include "support/text.h"

#define MF_MIB ((size_t)1 << 20)
#define MF_MAX_SCENE_SIZE (64 * MF_MIB)
#define MF_MAX_DATA_SIZE (256 * MF_MIB)

/* This is larger than a snapshot of a world with MF_MAX_AGENTS agents. */
#define MF_MAX_SNAPSHOT_SIZE (SIZE_MAX / 2 < UINT32_MAX ? SIZE_MAX / 2 : 8192 * MF_MIB)

/* Returns the name that messages use for a path: "standard input" for "-", or else the path. */
const char *mf_input_name(const char *path);

/* A path without its folders. */
const char *mf_base_name(const char *path);

/* Reads all of a file of at most `limit` bytes. The error names the file. */
mf_status mf_read_file(const char *path, size_t limit, mf_text *bytes, mf_error *error);

/* The same for a snapshot or a replay. Any other file is refused by its first bytes. */
mf_status mf_read_record_file(const char *path, mf_record_kind kind, mf_text *bytes,
                              mf_error *error);

/* Turns UTF-8, UTF-16 or Windows-1252 into UTF-8 with no byte-order mark, no NUL, and "\n" for
 * every line ending. Text that is empty, blank, binary or over `limit` is an error. */
mf_status mf_decode_text(const char *bytes, size_t size, size_t limit, mf_text *text,
                         mf_error *error);

#endif
