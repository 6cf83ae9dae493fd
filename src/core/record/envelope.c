#include "record/envelope.h"

#include "base/random.h"

#include <inttypes.h>
#include <string.h>

#define MAGIC_SIZE 8U
#define LANES 4U

/* The last bytes of the magic show a transfer that changed line endings. */
static const struct {
    const char *name;
    char magic[MAGIC_SIZE + 1];
    uint32_t format;
} kinds[] = {[MF_RECORD_SNAPSHOT] = {"snapshot", "MFSNAP\r\n", 1},
             [MF_RECORD_REPLAY] = {"replay", "MFPLAY\r\n", 1}};

typedef struct head {
    char magic[MAGIC_SIZE];
    uint32_t format, simulation_version;
    uint64_t size, checksum;
} head;

static void pass_head(mf_tape *tape, head *h)
{
    mf_tape_bytes(tape, h->magic, MAGIC_SIZE);
    mf_tape_words(tape, &h->format, 1);
    mf_tape_words(tape, &h->simulation_version, 1);
    mf_tape_longs(tape, &h->size, 1);
    mf_tape_longs(tape, &h->checksum, 1);
}

static uint64_t long_at(const uint8_t *b)
{
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* Four hashes side by side, which a processor works on at once. */
static uint64_t checksum_of(const head *h, const uint8_t *bytes)
{
    uint64_t lanes[LANES] = {h->format, h->simulation_version, h->size, 0};
    size_t at = MF_ENVELOPE_SIZE;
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

mf_tape mf_envelope_begin(void *bytes, size_t capacity)
{
    return (mf_tape){.out = bytes, .size = bytes ? capacity : 0, .at = MF_ENVELOPE_SIZE};
}

void mf_envelope_stamp(uint8_t *bytes, size_t size)
{
    head h;
    pass_head(&(mf_tape){.in = bytes, .size = MF_ENVELOPE_SIZE}, &h);
    h.size = size;
    h.checksum = checksum_of(&h, bytes);
    pass_head(&(mf_tape){.out = bytes, .size = MF_ENVELOPE_SIZE}, &h);
}

mf_status mf_envelope_seal(mf_record_kind kind, const mf_tape *tape, size_t *size, mf_error *error)
{
    if (size)
        *size = tape->at;
    if (tape->at > tape->size)
        return MF_FAIL(error, MF_ERROR_LIMIT, "capacity is %zu; the %s takes %zu bytes", tape->size,
                       kinds[kind].name, tape->at);
    head h = {.format = kinds[kind].format, .simulation_version = MF_SIMULATION_VERSION};
    memcpy(h.magic, kinds[kind].magic, MAGIC_SIZE);
    pass_head(&(mf_tape){.out = tape->out, .size = MF_ENVELOPE_SIZE}, &h);
    mf_envelope_stamp(tape->out, tape->at);
    return MF_OK;
}

mf_status mf_envelope_check_magic(mf_record_kind kind, const void *bytes, size_t size,
                                  mf_error *error)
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

mf_status mf_envelope_open(mf_record_kind kind, const void *bytes, size_t size, mf_tape *tape,
                           uint32_t *simulation_version, mf_error *error)
{
    const char *name = kinds[kind].name;
    MF_TRY(mf_envelope_check_magic(kind, bytes, size, error));
    head h;
    *tape = (mf_tape){.in = bytes, .size = size};
    pass_head(tape, &h);
    if (h.format > kinds[kind].format)
        return MF_FAIL(
            error, MF_ERROR_UNSUPPORTED,
            "the %s has format %u, from a newer Moodflock; this version reads up to format %u",
            name, h.format, kinds[kind].format);
    if (size < MF_ENVELOPE_SIZE)
        return MF_FAIL(error, MF_ERROR_INVALID, "the %s is truncated: it has only %zu bytes", name,
                       size);
    if (size != h.size)
        return MF_FAIL(error, MF_ERROR_INVALID, "the %s is %s: it has %zu bytes, and says %" PRIu64,
                       name, size < h.size ? "truncated" : "corrupted", size, h.size);
    if (h.checksum != checksum_of(&h, bytes))
        return MF_FAIL(error, MF_ERROR_INVALID, "the %s is corrupted: its checksum is wrong", name);
    *simulation_version = h.simulation_version;
    return MF_OK;
}

mf_status mf_envelope_verdict(mf_record_kind kind, const mf_tape *tape, mf_error *error)
{
    if (mf_tape_is_sound(tape))
        return MF_OK;
    if (tape->fault.status == MF_ERROR_MEMORY)
        return MF_FAIL_MEMORY(error);
    return MF_FAIL(error, tape->fault.status, "the %s is %.950s", kinds[kind].name,
                   tape->fault.message);
}
