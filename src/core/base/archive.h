/* The serializer for snapshots, replays and the state hash. docs/snapshots.md has the format.
 *
 * One function describes a part's state, by calling the functions here with pointers to it, and the
 * archive's mode decides whether that state is written, read or hashed. Values are found by name.
 * A value that a file lacks keeps its default, and one that nobody asks for is an error. The first
 * error is kept and later calls do nothing, so a reader checks only before it relies on a value. */
#ifndef MF_BASE_ARCHIVE_H
#define MF_BASE_ARCHIVE_H

#include "base/error.h"

/* No position or speed that a world can have is farther from 0. */
#define MF_FARTHEST 1e11F

typedef enum mf_archive_mode { MF_WRITING, MF_READING, MF_HASHING } mf_archive_mode;

/* These letters are stored in the file. */
typedef enum mf_value_type {
    MF_BYTE = 'b',
    MF_U32 = 'w',
    MF_U64 = 'l',
    MF_F32 = 'f',
    MF_F64 = 'd',
    MF_SECTION = 's'
} mf_value_type;

/* A section that is being read or written. */
typedef struct mf_section {
    size_t begin, end, at;
    uint32_t version;  /* as stored, or 0 if the file lacks the section */
    uint32_t index;    /* the number of the entry at `at` */
    size_t bytes_read; /* equals the section's length once every entry has been read */
    uint64_t is_read[4];
} mf_section;

typedef struct mf_archive {
    mf_archive_mode mode;
    const uint8_t *in;
    uint8_t *out;
    size_t capacity, size; /* bytes that do not fit in `out` are still counted */
    uint64_t hash;
    uint32_t depth;
    mf_section open[8];
    mf_error error;
} mf_archive;

/* Describes one member of a struct. A table of fields ends with {0}. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): tables give the first two in order */
typedef struct mf_field {
    const char *name; /* is stored in files, so it never changes */
    mf_value_type type;
    size_t offset, size;
    size_t repeat, stride; /* for a member of each struct in an array */
    double limit;          /* the largest magnitude that a file may hold; 0 takes the default */
    bool is_unhashed;
} mf_field;

#define MF_AT(owner, member) .offset = offsetof(owner, member), .size = sizeof(((owner *)0)->member)
/* NOLINTBEGIN(bugprone-macro-parentheses): `array` is the name of a member */
#define MF_AT_EACH(owner, array, member)                                                           \
    MF_AT(owner, array[0].member), .repeat = MF_COUNT_OF(((owner *)0)->array),                     \
                                   .stride = sizeof(((owner *)0)->array[0])
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool mf_is_reading(const mf_archive *a)
{
    return a->mode == MF_READING;
}

static inline bool mf_is_intact(const mf_archive *a)
{
    return a->error.status == MF_OK;
}

/* Returns the version of the open section, which when reading is the stored one. */
static inline uint32_t mf_section_version(const mf_archive *a)
{
    return a->open[a->depth].version;
}

/* When reading, reports the file as corrupted unless `holds`. Returns whether there is no error. */
bool mf_expect(mf_archive *a, bool holds, const char *what);

/* Passes on the failure of a call that was given values from the file. `error` may be NULL if the
 * call can only run out of memory. Returns whether there is no error. */
bool mf_accept(mf_archive *a, mf_status status, const mf_error *error);

/* Says that the file has something that this version does not know. */
void mf_reject_name(mf_archive *a, const char *name);

/* Opens a section, to be closed with mf_end_section. One that the file lacks reads as empty. */
void mf_begin_section(mf_archive *a, const char *tag, uint32_t version);
void mf_end_section(mf_archive *a);

/* Opens a section only if it exists: by `exists` when writing, and by the file when reading. */
bool mf_begin_if(mf_archive *a, const char *tag, bool exists);

/* Opens a section of items. Returns `count`, or when reading the number stored, at most `most`. */
uint32_t mf_begin_list(mf_archive *a, const char *tag, uint32_t count, uint32_t most);

/* Opens a list's next item. Returns `tag`, or when reading the stored one. */
const char *mf_begin_item(mf_archive *a, const char *tag);

/* Serializes an array, without checking its values. Returns false if the file lacks it. */
bool mf_serialize(mf_archive *a, const char *name, mf_value_type type, void *values, size_t count);

/* The same for an array of `count` values, or when reading of up to `most`. Returns how many it
 * has, which is 0 if the file lacks it. */
uint32_t mf_serialize_array(mf_archive *a, const char *name, mf_value_type type, void *values,
                            uint32_t count, uint32_t most);

/* Serializes an array of structs as one array for each field, and checks the fields' limits. */
void mf_serialize_fields(mf_archive *a, const mf_field *fields, void *items, size_t item_size,
                         uint32_t count);

/* Returns `count`, or when reading the stored one. That must be at most `most`, and the section
 * must be long enough for so many things of `least_size` bytes, so that memory can be allocated for
 * it. */
uint32_t mf_serialize_count(mf_archive *a, const char *name, uint32_t count, uint32_t most,
                            size_t least_size);

/* These two return their argument, or when reading a pointer into the file. NULL stands for none.
 */
const void *mf_serialize_bytes(mf_archive *a, const char *name, const void *bytes, size_t *size);
const char *mf_serialize_text(mf_archive *a, const char *name, const char *text);

/* Returns how many values a file has under a name, or -1 if it lacks the name. */
int64_t mf_stored_count(mf_archive *a, const char *name, mf_value_type type);

/* For writers of raw data: starts an array whose `size` bytes, little-endian, must follow. */
void mf_put_entry(mf_archive *a, const char *name, mf_value_type type, size_t size);
void mf_put_raw(mf_archive *a, const void *bytes, size_t size);

/* Copies values of `width` bytes between this machine's byte order and little-endian. */
void mf_copy_little_endian(void *to, const void *from, size_t size, size_t width);

#endif
