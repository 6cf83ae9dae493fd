/* The file of a baked predictor: a line with its format, one digit for each pattern in 121 lines,
 * and a checksum. It is text, so it survives version control and any line ending. */
#include "base/classifier_format.h"
#include "base/error.h"
#include "moodflock/emotion.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MAGIC "moodflock-predictor"
#define FORMAT "1"
#define HEADER MAGIC " " FORMAT "\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LINE_DIGITS 121
#define CHECKSUM_DIGITS 16

_Static_assert(sizeof HEADER + MF_PATTERN_COUNT + MF_PATTERN_COUNT / LINE_DIGITS +
                       (sizeof "checksum \n" - 1) + CHECKSUM_DIGITS ==
                   MF_PREDICTOR_TEXT_SIZE,
               "MF_PREDICTOR_TEXT_SIZE must match the layout");

static void write_checksum(const mf_predictor *predictor, char digits[CHECKSUM_DIGITS + 1])
{
    uint64_t hash = 0;
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++)
        hash = mf_mix(hash, predictor->classes[pattern]);
    (void)snprintf(digits, CHECKSUM_DIGITS + 1, "%016" PRIx64, hash);
}

void mf_predictor_encode(const mf_predictor *predictor, char text[MF_PREDICTOR_TEXT_SIZE])
{
    size_t at = sizeof HEADER - 1;
    memcpy(text, HEADER, at);
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++) {
        text[at++] = (char)('0' + predictor->classes[pattern]);
        if ((pattern + 1) % LINE_DIGITS == 0)
            text[at++] = '\n';
    }
    char checksum[CHECKSUM_DIGITS + 1];
    write_checksum(predictor, checksum);
    (void)snprintf(text + at, MF_PREDICTOR_TEXT_SIZE - at, "checksum %s\n", checksum);
}

typedef struct reader {
    const char *text;
    size_t size, at, line;
} reader;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0';
}

/* Returns whether anything is left. */
static bool skip_blanks(reader *in)
{
    for (; in->at < in->size && is_blank(in->text[in->at]); in->at++)
        in->line += in->text[in->at] == '\n';
    return in->at < in->size;
}

static bool take_word(reader *in, const char *word)
{
    size_t length = strlen(word);
    if (!skip_blanks(in) || in->size - in->at < length ||
        memcmp(in->text + in->at, word, length) != 0)
        return false;
    in->at += length;
    return in->at == in->size || is_blank(in->text[in->at]);
}

mf_status mf_predictor_decode(const char *text, size_t size, mf_predictor *predictor,
                              mf_error *error)
{
    MF_REQUIRE(text, error);
    MF_REQUIRE(predictor, error);
    reader in = {text, size, 0, 1};
    if (size >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0)
        in.at = 3;
    if (take_word(&in, MF_CLASSIFIER_MAGIC))
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "it has inputs of its own, so it is a classifier and not a predictor");
    if (!take_word(&in, MAGIC))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "not a baked predictor: it does not begin with \"" MAGIC "\"");
    if (!take_word(&in, FORMAT))
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "line 1: this version reads baked predictors of format " FORMAT " only");

    mf_predictor read;
    for (uint32_t pattern = 0; pattern < MF_PATTERN_COUNT; pattern++) {
        if (!skip_blanks(&in))
            return MF_FAIL(error, MF_ERROR_INVALID,
                           "truncated: it has %" PRIu32 " of the %d answers", pattern,
                           MF_PATTERN_COUNT);
        char digit = text[in.at++];
        if (digit < '0' + MF_ANGER || digit > '0' + MF_UNDETERMINED)
            return MF_FAIL(error, MF_ERROR_INVALID, "line %zu: '%c' is not a class from 1 to 5",
                           in.line, digit);
        read.classes[pattern] = (uint8_t)(digit - '0');
    }
    char checksum[CHECKSUM_DIGITS + 1];
    write_checksum(&read, checksum);
    if (!take_word(&in, "checksum") || !take_word(&in, checksum) || skip_blanks(&in))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "line %zu: the checksum is missing or wrong; the file is truncated or was "
                       "edited, so bake it again",
                       in.line);
    *predictor = read;
    return MF_OK;
}
