/* Reads a baked classifier: a line with its format, the names of its inputs and classes, its
 * numbers as the hexadecimal bits of doubles, and a checksum. What is read must be safe to
 * evaluate, whatever the text was. */
#include "base/names.h"
#include "emotion/classifier.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define DIGITS 16U
#define MAX_DEGREE 10U
#define LARGEST 1e100

typedef struct reader {
    const char *at, *end;
} reader;

static void skip_blanks(reader *in)
{
    while (in->at < in->end && (unsigned char)*in->at <= ' ')
        in->at++;
}

static bool take_word(reader *in, const char *word)
{
    size_t length = strlen(word);
    skip_blanks(in);
    if ((size_t)(in->end - in->at) <= length || memcmp(in->at, word, length) != 0 ||
        (unsigned char)in->at[length] > ' ')
        return false;
    in->at += length;
    return true;
}

static bool take_bits(reader *in, uint64_t *bits)
{
    skip_blanks(in);
    bool is_valid = (size_t)(in->end - in->at) >= DIGITS;
    *bits = 0;
    for (uint32_t i = 0; is_valid && i < DIGITS; i++) {
        char c = *in->at++;
        is_valid = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
        *bits = *bits << 4 | ((uint32_t)(c > '9' ? c - 'a' + 10 : c - '0') & 15);
    }
    return is_valid;
}

/* Reads the lines that begin with `key`. The rest of each is a name. */
static bool take_names(reader *in, const char *key, char (*names)[MF_MAX_NAME + 1], uint32_t most,
                       uint32_t *count)
{
    for (; *count < most && take_word(in, key); ++*count) {
        skip_blanks(in);
        size_t length = 0;
        while (in->at < in->end && (unsigned char)*in->at >= ' ' && length < MF_MAX_NAME)
            names[*count][length++] = *in->at++;
        while (length > 0 && names[*count][length - 1] == ' ')
            names[*count][--length] = '\0';
        if (!mf_is_valid_name(names[*count]))
            return false;
    }
    return *count > 0;
}

/* Walks through the numbers. After a fault, `next` stays beyond the last. */
typedef struct walk {
    const double *numbers;
    uint64_t next, count;
} walk;

static double take_number(walk *w)
{
    return w->next++ < w->count ? w->numbers[w->next - 1] : 0;
}

static uint32_t take_count(walk *w, uint64_t least, uint64_t most)
{
    double number = take_number(w);
    if (number >= (double)least && number <= (double)most && number == floor(number))
        return (uint32_t)number;
    w->next = w->count + 1;
    return 0;
}

static bool lay_out(mf_classifier *c)
{
    mf_signature *signature = &c->signature;
    walk w = {c->numbers, 0, c->number_count};
    for (uint32_t i = 0; i < signature->input_count; i++) {
        signature->low[i] = take_number(&w);
        signature->high[i] = take_number(&w);
    }
    c->example_count = take_count(&w, 0, w.count);
    c->examples = (uint32_t)w.next;
    for (uint32_t e = 0; e < c->example_count; e++) {
        w.next += signature->input_count;
        (void)take_count(&w, 0, signature->class_count - 1);
    }
    c->units.activation = (mf_activation)take_count(&w, MF_RADIAL, MF_LOGISTIC);
    c->units.degree = take_count(&w, 0, MAX_DEGREE);
    c->units.gamma = take_number(&w);
    c->units.offset = take_number(&w);
    uint32_t outputs = c->output_count = take_count(&w, 2, signature->class_count);
    for (uint32_t o = 0; o < outputs; o++)
        c->classes[o] = take_count(&w, 0, signature->class_count - 1);

    bool is_network = c->units.activation == MF_LOGISTIC;
    uint64_t blocks = 0;
    for (uint32_t set = 0; set < (is_network ? 1 : outputs); set++)
        blocks += c->block_counts[set] = take_count(&w, 0, w.count);
    c->units.input_count = signature->input_count + is_network;
    c->units.weight_count = is_network ? outputs : outputs - 1;
    c->biases = (uint32_t)w.next;
    c->blocks = c->biases + (is_network ? outputs : outputs * (outputs - 1) / 2);
    return w.next <= w.count &&
           c->blocks + blocks * MF_UNIT_BLOCK * (c->units.input_count + c->units.weight_count) ==
               w.count;
}

static bool take_content(reader in, mf_classifier *c)
{
    mf_signature *signature = &c->signature;
    if (!take_names(&in, "input", signature->inputs, MF_MAX_MODEL_INPUTS,
                    &signature->input_count) ||
        !take_names(&in, "class", signature->classes, MF_MAX_CLASSES, &signature->class_count) ||
        !take_word(&in, "numbers"))
        return false;
    for (skip_blanks(&in); in.at < in.end; skip_blanks(&in)) {
        uint64_t bits = 0;
        double number = 0;
        bool is_whole = take_bits(&in, &bits);
        memcpy(&number, &bits, sizeof number);
        if (!is_whole || !(fabs(number) <= LARGEST))
            return false;
        c->numbers[c->number_count++] = number;
    }
    return lay_out(c);
}

/* Checks the last line, and moves the reader's end to its start. */
static bool take_checksum(reader *in, const char *start, uint64_t *checksum)
{
    reader last = {in->end, in->end};
    while (last.at > in->at && *--last.at != 'm')
        continue;
    if ((size_t)(last.at - in->at) < strlen("checksu"))
        return false;
    in->end = last.at -= strlen("checksu");
    bool is_whole = take_word(&last, "checksum") && take_bits(&last, checksum);
    skip_blanks(&last);
    return is_whole && last.at == last.end &&
           *checksum == mf_text_checksum(start, (size_t)(in->end - start));
}

mf_status mf_read_classifier(const mf_allocator *allocator, const char *text, size_t size,
                             mf_classifier **classifier, mf_error *error)
{
    MF_REQUIRE(classifier, error);
    *classifier = NULL;
    MF_REQUIRE(text, error);
    if (size >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0) {
        text += 3;
        size -= 3;
    }
    reader in = {text, text + size};
    uint64_t checksum = 0;
    if (!take_word(&in, MF_CLASSIFIER_MAGIC))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "not a baked classifier: it does not begin with \"" MF_CLASSIFIER_MAGIC
                       "\"; moodflock-train bake makes one from a model");
    if (!take_word(&in, "1"))
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED,
                       "line 1: this version reads baked classifiers of format 1 only");
    if (size > INT32_MAX || !take_checksum(&in, text, &checksum) ||
        memchr(text, 0, (size_t)(in.end - text)))
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "the checksum is missing or wrong; the file is truncated or was edited, so "
                       "bake it again");

    size_t whole = sizeof(mf_classifier) + size / DIGITS * sizeof(double) + size + 1;
    mf_classifier *made = mf_allocate(allocator, 1, whole);
    if (!made)
        return MF_FAIL_MEMORY(error);
    made->size = whole;
    made->checksum = checksum;
    if (!take_content(in, made)) {
        mf_release(allocator, made);
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "its names or numbers do not make a classifier, so bake it again");
    }
    memcpy(made->numbers + made->number_count, text, size);
    *classifier = made;
    return MF_OK;
}

mf_status mf_classifier_decode(const char *text, size_t size, mf_classifier **classifier,
                               mf_error *error)
{
    return mf_read_classifier(&(mf_allocator){0}, text, size, classifier, error);
}

void mf_classifier_destroy(mf_classifier *classifier)
{
    mf_release(&(mf_allocator){0}, classifier);
}

const char *mf_classifier_text(const mf_classifier *classifier)
{
    return classifier ? (const char *)(classifier->numbers + classifier->number_count) : NULL;
}
