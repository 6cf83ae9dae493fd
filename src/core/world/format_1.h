/* Converts snapshots and replays of format 1, which Moodflock 1.0 wrote. */
#ifndef MF_WORLD_FORMAT_1_H
#define MF_WORLD_FORMAT_1_H

#include "base/file_header.h"

/* Writes the content of a file, whose header has been checked, to `out` in format 2. A file that
 * cannot be parsed sets the archive's error. Values are checked later, by the reader of format 2.
 */
void mf_convert_format_1(mf_record_kind kind, const void *bytes, size_t size, mf_archive *out);

#endif
