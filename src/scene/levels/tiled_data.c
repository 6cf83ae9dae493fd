/* Decodes the tiles of a Tiled layer: numbers with commas, or base64 that may be compressed. No
 * decoder writes past the size of the chunk, so a decompression bomb costs no more than a layer. */
#include "scene/levels/tiled.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define GID_SIZE 4 /* bytes, the least significant first */

static size_t cells_of(const mf_tiled_chunk *chunk)
{
    return (size_t)(chunk->size[0] * chunk->size[1]);
}

/* `count` need not be exact if it is too large. */
static mf_status check_count(const mf_tiled_chunk *chunk, size_t count, mf_error *error)
{
    if (count > cells_of(chunk))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "the data has more than %" PRId64 " by %" PRId64 " tiles", chunk->size[0],
                       chunk->size[1]);
    if (count < cells_of(chunk))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "the data ends in row %" PRId64 ", after %zu of its %zu tiles",
                       chunk->corner[1] + (int64_t)count / chunk->size[0], count, cells_of(chunk));
    return MF_OK;
}

static const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t' || *at == '\n')
        at++;
    return at;
}

static mf_status decode_csv(const char *text, const mf_tiled_chunk *chunk, uint32_t *gids,
                            mf_error *error)
{
    size_t count = 0;
    for (; *(text = skip_blanks(text)) && count < cells_of(chunk); count++) {
        uint64_t gid = 0;
        const char *digit = text;
        for (; *digit >= '0' && *digit <= '9' && gid <= UINT32_MAX; digit++)
            gid = 10 * gid + (uint64_t)(*digit - '0');
        const char *end = skip_blanks(digit);
        if (digit == text || gid > UINT32_MAX || (*end && *end != ',')) {
            size_t length = strcspn(text, ",\n");
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "row %" PRId64 ", column %" PRId64 ": \"%.*s\" is not a tile's number",
                           chunk->corner[1] + (int64_t)count / chunk->size[0],
                           chunk->corner[0] + (int64_t)count % chunk->size[0],
                           length < 20 ? (int)length : 20, text);
        }
        gids[count] = (uint32_t)gid;
        text = *end ? end + 1 : end;
    }
    return check_count(chunk, *text ? count + 1 : count, error);
}

/* `bytes` has room for three quarters of the text. */
static mf_status decode_base64(const char *text, uint8_t *bytes, size_t *size, mf_error *error)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    const char *at = skip_blanks(text);
    for (const char *digit = NULL; *at && (digit = strchr(digits, *at)); at = skip_blanks(at + 1)) {
        bits = (bits & 0xffU) << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    if (at[strspn(at, "= \t\n")])
        return MF_FAIL(error, MF_ERROR_INVALID, "the data is not base64 at its character %td",
                       at - skip_blanks(text) + 1);
    return MF_OK;
}

/* Each of these decompresses into `out`, whose room is `*size`. It sets `*size` to the size of the
 * result, or to SIZE_MAX if that does not fit. */

static mf_status decompress_zlib(uint8_t *in, size_t in_size, uint8_t *out, size_t *size,
                                 mf_error *error)
{
    z_stream stream = {.avail_in = (uInt)in_size, .avail_out = (uInt)*size};
    stream.next_in = in;
    stream.next_out = out;
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) /* 32 allows the header of gzip too */
        return MF_FAIL_MEMORY(error);
    int result = inflate(&stream, Z_FINISH);
    bool overflows = result == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
    *size = overflows ? SIZE_MAX : stream.total_out;
    mf_status status = MF_OK;
    if (result == Z_MEM_ERROR)
        status = MF_FAIL_MEMORY(error);
    else if (result != Z_STREAM_END && !overflows)
        status = MF_FAIL(error, MF_ERROR_INVALID, "the compressed data is damaged: %s",
                         stream.msg ? stream.msg : "it ends too soon");
    (void)inflateEnd(&stream);
    return status;
}

static mf_status decompress_zstd(const uint8_t *in, size_t in_size, uint8_t *out, size_t *size,
                                 mf_error *error)
{
    size_t result = ZSTD_decompress(out, *size, in, in_size);
    bool overflows = ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    *size = overflows ? SIZE_MAX : result;
    if (ZSTD_isError(result) && !overflows)
        return MF_FAIL(error, MF_ERROR_INVALID, "the compressed data is damaged: %s",
                       ZSTD_getErrorName(result));
    return MF_OK;
}

static mf_status decompress(const char *method, uint8_t *in, size_t in_size, uint8_t *out,
                            size_t *size, mf_error *error)
{
    if (strcmp(method, "zlib") == 0 || strcmp(method, "gzip") == 0)
        return decompress_zlib(in, in_size, out, size, error);
    if (strcmp(method, "zstd") == 0)
        return decompress_zstd(in, in_size, out, size, error);
    if (*method)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "compression is \"%.20s\"; it must be zlib, gzip or zstd", method);
    if (in_size <= *size)
        memcpy(out, in, in_size);
    *size = in_size <= *size ? in_size : SIZE_MAX;
    return MF_OK;
}

static mf_status decode_binary(const char *text, const char *compression,
                               const mf_tiled_chunk *chunk, uint32_t *gids, mf_error *error)
{
    uint8_t *packed = malloc(strlen(text) / 4 * 3 + 3);
    size_t packed_size = 0;
    uint8_t *bytes = (uint8_t *)gids;
    size_t size = cells_of(chunk) * GID_SIZE;
    mf_status status =
        packed ? decode_base64(text, packed, &packed_size, error) : MF_FAIL_MEMORY(error);
    if (status == MF_OK)
        status = decompress(compression, packed, packed_size, bytes, &size, error);
    free(packed);
    MF_TRY(status);
    MF_TRY(check_count(chunk, size / GID_SIZE, error));
    for (size_t i = 0; i < size / GID_SIZE; i++) {
        const uint8_t *b = bytes + i * GID_SIZE;
        gids[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return MF_OK;
}

mf_status mf_decode_chunk(const json_t *layer, const mf_tiled_chunk *chunk, uint32_t *gids,
                          mf_error *error)
{
    const char *text = mf_string_at(chunk->json, "data", NULL);
    if (!text)
        return MF_FAIL(error, MF_ERROR_INVALID, "data is %s; it must be the tiles' numbers",
                       mf_quote_json(json_object_get(chunk->json, "data")).text);
    const char *encoding = mf_string_at(layer, "encoding", "csv");
    if (strcmp(encoding, "csv") == 0)
        return decode_csv(text, chunk, gids, error);
    if (strcmp(encoding, "base64") == 0)
        return decode_binary(text, mf_string_at(layer, "compression", ""), chunk, gids, error);
    return MF_FAIL(error, MF_ERROR_UNSUPPORTED, "encoding is \"%.20s\"; it must be csv or base64",
                   encoding);
}
