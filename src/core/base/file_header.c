#include "base/file_header.h"

#include "base/random.h"

#include <inttypes.h>
#include <string.h>

#define MAGIC_SIZE 8U
#define LANES 4U

/* The last two bytes of the magic reveal a transfer that changed line endings. */
static const struct {
    const char *name;
    char magic[MAGIC_SIZE + 1];
} kinds[] = {[MF_RECORD_SNAPSHOT] = {"snapshot", "MFSNAP\r\n"},
             [MF_RECORD_REPLAY] = {"replay", "MFPLAY\r\n"}};

static uint64_t long_at(const uint8_t *b)
{
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* The checksum runs four independent hashes, which a processor can work on at once. */
static uint64_t checksum_of(const mf_file_header *h, const uint8_t *bytes)
{
    uint64_t lanes[LANES] = {h->format, h->simulation_version, h->size, 0};
    size_t at = MF_HEADER_SIZE;
    for (; at + sizeof lanes <= h->size; at += sizeof lanes)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] = mf_mix(lanes[lane], long_at(bytes + at + lane * sizeof *lanes));
    uint64_t sum = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        sum = mf_mix(sum, lanes[lane]);
    for (; at < h->size; at++)
        sum = mf_mix(sum, bytes[at]);
    return sum;
}

static mf_file_header header_of(const uint8_t *bytes)
{
    uint64_t versions = long_at(bytes + 8);
    return (mf_file_header){(uint32_t)versions, (uint32_t)(versions >> 32), long_at(bytes + 16),
                            long_at(bytes + 24)};
}

mf_archive mf_start_file(void *bytes, size_t capacity)
{
    return (mf_archive){.out = bytes, .capacity = bytes ? capacity : 0, .size = MF_HEADER_SIZE};
}

void mf_stamp_header(uint8_t *bytes, size_t size)
{
    mf_file_header h = header_of(bytes);
    h.size = size;
    mf_copy_little_endian(bytes + 16, (const uint64_t[]){size, checksum_of(&h, bytes)}, 16, 8);
}

mf_status mf_finish_file(mf_record_kind kind, const mf_archive *a, size_t *size, mf_error *error)
{
    if (size)
        *size = a->size;
    if (a->size > a->capacity)
        return MF_FAIL(error, MF_ERROR_LIMIT, "capacity is %zu; the %s takes %zu bytes",
                       a->capacity, kinds[kind].name, a->size);
    const uint32_t versions[6] = {MF_RECORD_FORMAT, MF_SIMULATION_VERSION};
    memcpy(a->out, kinds[kind].magic, MAGIC_SIZE);
    mf_copy_little_endian(a->out + MAGIC_SIZE, versions, sizeof versions, sizeof *versions);
    mf_stamp_header(a->out, a->size);
    return MF_OK;
}

mf_status mf_check_magic(mf_record_kind kind, const void *bytes, size_t size, mf_error *error)
{
    size_t length = size < MAGIC_SIZE ? size : MAGIC_SIZE;
    if (memcmp(bytes, kinds[kind].magic, length) == 0)
        return MF_OK;
    if (memcmp(bytes, kinds[1 - kind].magic, length) == 0)
        return MF_FAIL(error, MF_ERROR_INVALID, "this is a %s, not a %s", kinds[1 - kind].name,
                       kinds[kind].name);
    if (size >= MAGIC_SIZE && memcmp(bytes, kinds[kind].magic, MAGIC_SIZE - 2) == 0)
        return MF_FAIL(error, MF_ERROR_INVALID, "the %s is corrupted, as by copying it as text",
                       kinds[kind].name);
    return MF_FAIL(error, MF_ERROR_INVALID, "this is not a Moodflock %s", kinds[kind].name);
}

mf_status mf_read_file_header(mf_record_kind kind, const void *bytes, size_t size,
                              mf_file_header *header, mf_error *error)
{
    const char *name = kinds[kind].name;
    MF_REQUIRE(bytes, error);
    MF_TRY(mf_check_magic(kind, bytes, size, error));
    if (size < MF_HEADER_SIZE)
        return MF_FAIL(error, MF_ERROR_INVALID, "the %s is truncated: it has only %zu bytes", name,
                       size);
    mf_file_header h = header_of(bytes);
    if (h.format > MF_RECORD_FORMAT)
        return MF_FAIL(
            error, MF_ERROR_UNSUPPORTED,
            "the %s has format %u, from a newer Moodflock; this version reads up to format %u",
            name, h.format, MF_RECORD_FORMAT);
    if (size != h.size)
        return MF_FAIL(error, MF_ERROR_INVALID, "the %s is %s: it has %zu bytes, and says %" PRIu64,
                       name, size < h.size ? "truncated" : "corrupted", size, h.size);
    if (h.checksum != checksum_of(&h, bytes))
        return MF_FAIL(error, MF_ERROR_INVALID, "the %s is corrupted: its checksum is wrong", name);
    *header = h;
    return MF_OK;
}

mf_status mf_file_status(mf_record_kind kind, const mf_error *found, mf_error *error)
{
    if (found->status == MF_OK)
        return MF_OK;
    if (found->status == MF_ERROR_MEMORY)
        return MF_FAIL_MEMORY(error);
    return MF_FAIL(error, found->status, "the %s is %.950s", kinds[kind].name, found->message);
}
