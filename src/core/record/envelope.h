/* What snapshots and replays begin with: their kind, format, length and checksum. */
#ifndef MF_RECORD_ENVELOPE_H
#define MF_RECORD_ENVELOPE_H

#include "base/tape.h"

#define MF_ENVELOPE_SIZE 32U

typedef enum mf_record_kind { MF_RECORD_SNAPSHOT, MF_RECORD_REPLAY } mf_record_kind;

/* A tape to write the content on. `bytes` may be NULL, to count it. */
mf_tape mf_envelope_begin(void *bytes, size_t capacity);

/* Fills in the head, or fails if the content did not fit. `size` may be NULL. */
mf_status mf_envelope_seal(mf_record_kind kind, const mf_tape *tape, size_t *size, mf_error *error);

/* Gives a head its length and its checksum. */
void mf_envelope_stamp(uint8_t *bytes, size_t size);

/* Checks that the first bytes are those of this kind. */
mf_status mf_envelope_check_magic(mf_record_kind kind, const void *bytes, size_t size,
                                  mf_error *error);

/* Checks the head and the checksum, and gives a tape to read the content from. */
mf_status mf_envelope_open(mf_record_kind kind, const void *bytes, size_t size, mf_tape *tape,
                           uint32_t *simulation_version, mf_error *error);

/* The fault of a tape that has been read, if it has one. */
mf_status mf_envelope_verdict(mf_record_kind kind, const mf_tape *tape, mf_error *error);

#endif
