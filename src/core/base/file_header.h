/* The 32 bytes that snapshots and replays begin with: kind, format, length and checksum. */
#ifndef MF_BASE_FILE_HEADER_H
#define MF_BASE_FILE_HEADER_H

#include "base/archive.h"

#define MF_HEADER_SIZE 32U
#define MF_RECORD_FORMAT 2U

typedef enum mf_record_kind { MF_RECORD_SNAPSHOT, MF_RECORD_REPLAY } mf_record_kind;

typedef struct mf_file_header {
    uint32_t format, simulation_version;
    uint64_t size, checksum;
} mf_file_header;

/* Returns an archive that writes after the header. If `bytes` is NULL, it only counts. */
mf_archive mf_start_file(void *bytes, size_t capacity);

/* Writes the header, or fails if the content did not fit. `size` may be NULL. */
mf_status mf_finish_file(mf_record_kind kind, const mf_archive *a, size_t *size, mf_error *error);

/* Sets the length and the checksum in a header. */
void mf_stamp_header(uint8_t *bytes, size_t size);

/* Checks that the first bytes are those of this kind of file. */
mf_status mf_check_magic(mf_record_kind kind, const void *bytes, size_t size, mf_error *error);

/* Reads the header, and checks the kind, format, length and checksum. */
mf_status mf_read_file_header(mf_record_kind kind, const void *bytes, size_t size,
                              mf_file_header *header, mf_error *error);

/* Turns an archive's error, if it has one, into a sentence about the file. */
mf_status mf_file_status(mf_record_kind kind, const mf_error *found, mf_error *error);

#endif
