/* An entry is a name with its NUL, a type, a version if it is a section, a length in LEB128, and
 * that many bytes. A section's bytes are more entries. */
#include "base/archive.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

/* A section's length is known only at its end, so it is padded to this many bytes. */
#define LENGTH_BYTES 5U

typedef struct entry {
    const char *name;
    uint8_t type, version;
    size_t begin, end; /* the range of its content */
} entry;

static size_t width_of(mf_value_type type)
{
    return type == MF_BYTE ? 1 : type == MF_U64 || type == MF_F64 ? 8 : 4;
}

bool mf_expect(mf_archive *a, bool holds, const char *what)
{
    if (mf_is_reading(a) && !holds && mf_is_intact(a))
        mf_error_write(&a->error, MF_ERROR_INVALID, "corrupted: it has a bad %s", what);
    return mf_is_intact(a);
}

bool mf_accept(mf_archive *a, mf_status status, const mf_error *error)
{
    if (status == MF_OK || !mf_is_intact(a))
        return mf_is_intact(a);
    if (status == MF_ERROR_MEMORY || !error)
        mf_error_write(&a->error, MF_ERROR_MEMORY, "out of memory");
    else
        mf_error_write(&a->error, MF_ERROR_INVALID, "corrupted: %.900s", error->message);
    return false;
}

void mf_reject_name(mf_archive *a, const char *name)
{
    if (mf_is_intact(a))
        mf_error_write(&a->error, MF_ERROR_UNSUPPORTED,
                       "from a newer Moodflock: this version cannot read its \"%.80s\"", name);
}

void mf_copy_little_endian(void *to, const void *from, size_t size, size_t width)
{
    const uint16_t one = 1;
    if (*(const uint8_t *)&one == 1)
        memcpy(to, from, size);
    else
        for (size_t i = 0; i < size; i++)
            ((uint8_t *)to)[i] = ((const uint8_t *)from)[i ^ (width - 1)];
}

static void put(mf_archive *a, const void *values, size_t size, size_t width)
{
    if (size > 0 && a->size + size <= a->capacity)
        mf_copy_little_endian(a->out + a->size, values, size, width);
    a->size += size;
}

void mf_put_raw(mf_archive *a, const void *bytes, size_t size)
{
    put(a, bytes, size, 1);
}

static void put_length(mf_archive *a, uint64_t length, uint32_t least_bytes)
{
    for (uint32_t n = 1; length >= 0x80 || n < least_bytes; n++, length >>= 7)
        mf_put_raw(a, &(uint8_t){(uint8_t)(length | 0x80)}, 1);
    mf_put_raw(a, &(uint8_t){(uint8_t)length}, 1);
}

void mf_put_entry(mf_archive *a, const char *name, mf_value_type type, size_t size)
{
    mf_put_raw(a, name, strlen(name) + 1);
    mf_put_raw(a, &(uint8_t){(uint8_t)type}, 1);
    if (type != MF_SECTION)
        put_length(a, size, 1);
}

/* Returns false if the entry at `at` does not lie whole within the open section. */
static bool parse_entry(mf_archive *a, size_t at, entry *e)
{
    size_t end = a->open[a->depth].end;
    const uint8_t *nul = at < end ? memchr(a->in + at, 0, end - at) : NULL;
    *e = (entry){"", .begin = end, .end = end};
    if (!mf_expect(a, nul && a->in + end - nul > 2, "length") || !nul)
        return false;
    size_t next = (size_t)(nul - a->in) + 2;
    uint8_t version = nul[1] == MF_SECTION ? a->in[next++] : 0;
    uint64_t length = 0;
    uint8_t byte = 0x80;
    for (uint32_t shift = 0; byte & 0x80 && next < end && shift < 63; shift += 7) {
        byte = a->in[next++];
        length |= (uint64_t)(byte & 0x7f) << shift;
    }
    if (mf_expect(a, byte < 0x80 && length <= end - next, "length"))
        *e = (entry){(const char *)a->in + at, nul[1], version, next, next + (size_t)length};
    return mf_is_intact(a);
}

/* Moves the cursor to the entry of that name. It looks at the next entry first, since entries are
 * mostly read in the order that they were written, and wraps round from the section's end. */
static bool seek(mf_archive *a, const char *name, entry *e)
{
    mf_section *s = &a->open[a->depth];
    for (size_t searched = 0; searched < s->end - s->begin; s->at = e->end, s->index++) {
        if (s->at == s->end) {
            s->at = s->begin;
            s->index = 0;
        }
        if (!parse_entry(a, s->at, e) || strcmp(e->name, name) == 0)
            return mf_is_intact(a);
        searched += e->end - s->at;
    }
    return false;
}

static void mark_read(mf_archive *a, const entry *e)
{
    mf_section *s = &a->open[a->depth];
    if (s->index / 64 < MF_COUNT_OF(s->is_read))
        s->is_read[s->index / 64] |= (uint64_t)1 << s->index % 64;
    s->bytes_read += e->end - s->at;
    s->at = e->end;
    s->index++;
}

/* `e` is the section's entry when reading, or NULL if the file lacks it. */
static void open_section(mf_archive *a, const char *tag, uint32_t version, const entry *e)
{
    mf_section opened = {.version = mf_is_reading(a) ? 0 : version};
    if (a->mode == MF_WRITING) {
        mf_put_entry(a, tag, MF_SECTION, 0);
        mf_put_raw(a, &(uint8_t){(uint8_t)version}, 1);
        opened.begin = a->size += LENGTH_BYTES;
    } else if (e && mf_expect(a, e->type == MF_SECTION && e->version > 0, "section")) {
        if (e->version > version)
            mf_reject_name(a, e->name);
        mark_read(a, e);
        opened = (mf_section){e->begin, e->end, e->begin, .version = e->version};
    }
    a->open[++a->depth] = opened;
}

void mf_begin_section(mf_archive *a, const char *tag, uint32_t version)
{
    entry e;
    open_section(a, tag, version, mf_is_reading(a) && seek(a, tag, &e) ? &e : NULL);
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash * 131 + (unsigned char)*text;
    return mf_mix(hash, 0);
}

bool mf_begin_if(mf_archive *a, const char *tag, bool exists)
{
    entry e;
    if (mf_is_reading(a) ? !seek(a, tag, &e) : !exists)
        return false;
    (void)mf_begin_item(a, tag);
    return true;
}

uint32_t mf_begin_list(mf_archive *a, const char *tag, uint32_t count, uint32_t most)
{
    mf_begin_section(a, tag, 1);
    if (!mf_is_reading(a))
        return count;
    entry e = {.end = a->open[a->depth].begin};
    for (count = 0; e.end < a->open[a->depth].end && count <= most; count++)
        parse_entry(a, e.end, &e);
    return mf_expect(a, count <= most, "count") ? count : 0;
}

const char *mf_begin_item(mf_archive *a, const char *tag)
{
    entry e = {.name = tag};
    if (a->mode == MF_HASHING)
        a->hash = mix_text(a->hash, tag);
    open_section(a, tag, 1,
                 mf_is_reading(a) && parse_entry(a, a->open[a->depth].at, &e) ? &e : NULL);
    return e.name;
}

void mf_end_section(mf_archive *a)
{
    const mf_section *s = &a->open[a->depth];
    if (a->mode == MF_WRITING) {
        size_t end = a->size;
        a->size = s->begin - LENGTH_BYTES;
        put_length(a, end - s->begin, LENGTH_BYTES);
        a->size = end;
    }
    entry e = {.end = s->begin};
    bool has_unread = mf_is_reading(a) && s->bytes_read != s->end - s->begin;
    for (uint32_t i = 0; has_unread && parse_entry(a, e.end, &e); i++)
        if (i / 64 >= MF_COUNT_OF(s->is_read) || !(s->is_read[i / 64] >> i % 64 & 1))
            mf_reject_name(a, e.name);
    a->depth -= a->depth > 0;
}

static uint64_t value_at(const char *values, size_t width)
{
    uint32_t word = (uint8_t)*values;
    uint64_t wide = 0;
    if (width == 4)
        memcpy(&word, values, 4);
    if (width == 8)
        memcpy(&wide, values, 8);
    return width == 8 ? wide : word;
}

/* An array that is all 0 adds nothing, so that a new field leaves old hashes as they were. */
static void hash_field(mf_archive *a, const mf_field *f, const char *items, size_t stride,
                       size_t count)
{
    size_t width = width_of(f->type);
    uint64_t lanes[4] = {0};
    uint64_t any_bits = 0;
    for (size_t i = 0, n = 0; i < count; i++) {
        for (size_t at = 0; at < f->size; at += width, n++) {
            uint64_t value = value_at(items + i * stride + f->offset + at, width);
            any_bits |= value;
            lanes[n % 4] = mf_mix(lanes[n % 4], value);
        }
    }
    for (size_t lane = 0; any_bits && lane < 4; lane++)
        a->hash = mf_mix(lane ? a->hash : mix_text(a->hash, f->name), lanes[lane]);
}

/* Returns the stored bytes of an array that must have `size` of them, or NULL. */
static const uint8_t *find_array(mf_archive *a, const char *name, mf_value_type type, size_t size)
{
    entry e;
    if (!seek(a, name, &e) || !mf_expect(a, e.type == type && e.end - e.begin == size, name))
        return NULL;
    mark_read(a, &e);
    return a->in + e.begin;
}

bool mf_serialize(mf_archive *a, const char *name, mf_value_type type, void *values, size_t count)
{
    size_t size = count * width_of(type);
    if (a->mode == MF_HASHING) {
        hash_field(a, &(mf_field){name, type, .size = size}, values, 0, size > 0);
    } else if (a->mode == MF_WRITING) {
        mf_put_entry(a, name, type, size);
        put(a, values, size, width_of(type));
    } else {
        const uint8_t *stored = find_array(a, name, type, size);
        if (stored && size > 0)
            mf_copy_little_endian(values, stored, size, width_of(type));
        return stored != NULL;
    }
    return true;
}

uint32_t mf_serialize_array(mf_archive *a, const char *name, mf_value_type type, void *values,
                            uint32_t count, uint32_t most)
{
    int64_t stored = mf_is_reading(a) ? mf_stored_count(a, name, type) : count;
    if (stored < 0 || !mf_expect(a, stored > 0 && stored <= most, name))
        return 0;
    return mf_serialize(a, name, type, values, (size_t)stored) ? (uint32_t)stored : 0;
}

static bool is_within_limit(const mf_field *f, const char *value)
{
    uint64_t bits = value_at(value, width_of(f->type));
    float single = 0;
    double number = 0;
    if (f->type == MF_F32)
        memcpy(&single, value, sizeof single);
    else if (f->type == MF_F64)
        memcpy(&number, value, sizeof number);
    else
        return f->limit == 0 || (double)bits <= f->limit;
    return fabs(number + (double)single) <= (f->limit > 0 ? f->limit : (double)MF_FARTHEST);
}

static void serialize_field(mf_archive *a, const mf_field *f, char *items, size_t stride,
                            size_t count)
{
    size_t width = width_of(f->type);
    if (a->mode == MF_HASHING) {
        hash_field(a, f, items, stride, f->is_unhashed ? 0 : count);
    } else if (a->mode == MF_WRITING) {
        mf_put_entry(a, f->name, f->type, count * f->size);
        for (size_t i = 0; i < count; i++)
            put(a, items + i * stride + f->offset, f->size, width);
    } else {
        const uint8_t *stored = find_array(a, f->name, f->type, count * f->size);
        for (size_t i = 0; stored && i < count; i++) {
            for (size_t at = 0; at < f->size; at += width, stored += width) {
                char value[8];
                mf_copy_little_endian(value, stored, width, width);
                if (!mf_expect(a, is_within_limit(f, value), f->name))
                    return;
                memcpy(items + i * stride + f->offset + at, value, width);
            }
        }
    }
}

void mf_serialize_fields(mf_archive *a, const mf_field *fields, void *items, size_t item_size,
                         uint32_t count)
{
    for (const mf_field *f = fields; f && f->name && count > 0; f++)
        serialize_field(a, f, items, f->repeat ? f->stride : item_size,
                        f->repeat ? f->repeat : count);
}

uint32_t mf_serialize_count(mf_archive *a, const char *name, uint32_t count, uint32_t most,
                            size_t least_size)
{
    const mf_section *s = &a->open[a->depth];
    mf_serialize(a, name, MF_U32, &count, 1);
    bool fits = count <= most && (uint64_t)count * least_size <= s->end - s->begin;
    return mf_expect(a, fits, name) ? count : 0;
}

int64_t mf_stored_count(mf_archive *a, const char *name, mf_value_type type)
{
    entry e;
    return mf_is_reading(a) && seek(a, name, &e) ? (int64_t)((e.end - e.begin) / width_of(type))
                                                 : -1;
}

const void *mf_serialize_bytes(mf_archive *a, const char *name, const void *bytes, size_t *size)
{
    if (mf_is_reading(a)) {
        int64_t stored = mf_stored_count(a, name, MF_BYTE);
        bytes = stored < 0 ? NULL : find_array(a, name, MF_BYTE, (size_t)stored);
        *size = bytes ? (size_t)stored : 0;
    } else if (bytes && a->mode == MF_HASHING) {
        hash_field(a, &(mf_field){name, MF_BYTE, .size = *size}, bytes, 0, 1);
    } else if (bytes) {
        mf_put_entry(a, name, MF_BYTE, *size);
        mf_put_raw(a, bytes, *size);
    }
    return bytes;
}

const char *mf_serialize_text(mf_archive *a, const char *name, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;
    text = mf_serialize_bytes(a, name, text, &size);
    return mf_expect(a, !text || (size > 0 && text[size - 1] == '\0'), name) ? text : NULL;
}
