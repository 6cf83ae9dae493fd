/* Of a collection's faces, the window uses the regular one. */
#include "harness/shell.h"
#include "support/input.h"
#include "support/output.h"

#include <arpa/inet.h>
#include <fontconfig/fontconfig.h>

#define PICTURE "moodflock --offscreen --predictor exact --ticks 0 --screenshot "

/* Sizes and places in bytes, from the OpenType specification. */
enum { HEADER = 12, TABLE_COUNT_AT = 4, RECORD = 16, OFFSET_IN_RECORD = 8 };

static void copy_system_font(const char *name, const char *path)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    assert_true(FcConfigSubstitute(NULL, wanted, FcMatchPattern));
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(NULL, wanted, &result);
    FcChar8 *file = NULL;
    assert_int_equal(FcPatternGetString(match, FC_FILE, 0, &file), FcResultMatch);
    assert_runs("cat '%s' >%s", (const char *)file, path);
    FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    FcFini();
}

static void add_to_word(char *at, size_t amount)
{
    uint32_t word = 0;
    memcpy(&word, at, sizeof word);
    word = htonl(ntohl(word) + (uint32_t)amount);
    memcpy(at, &word, sizeof word);
}

/* In a collection, the offsets of a face's tables count from the start of the whole file. */
static void append_face(mf_text *collection, size_t index, const char *path)
{
    mf_text face;
    assert_ok(mf_read_file(path, MF_MAX_DATA_SIZE, &face, &fault));
    add_to_word(collection->bytes + HEADER + 4 * index, collection->size);
    for (size_t table = 0; table < (uint8_t)face.bytes[TABLE_COUNT_AT + 1]; table++)
        add_to_word(face.bytes + HEADER + table * RECORD + OFFSET_IN_RECORD, collection->size);
    mf_text_append(collection, face.bytes, face.size);
    mf_text_append(collection, "\0\0\0", -face.size % 4);
    mf_text_free(&face);
}

TEST(a_collection_that_starts_with_a_bold_face_looks_like_its_regular_one)
{
    static const char header[HEADER + 2 * 4] = "ttcf\0\1\0\0\0\0\0\2";
    copy_system_font("DejaVu Sans:bold", "bold.ttf");
    copy_system_font("DejaVu Sans", "regular.ttf");
    if (shell("head -c 4 bold.ttf regular.ttf | grep -q ttcf || cmp bold.ttf regular.ttf") == 0)
        skip(); /* this system has no two single faces to make a collection of */
    mf_text collection = {0};
    mf_text_append(&collection, header, sizeof header);
    append_face(&collection, 0, "bold.ttf");
    append_face(&collection, 1, "regular.ttf");
    assert_runs("mkdir fonts");
    assert_ok(mf_write_file("fonts/both.ttc", collection.bytes, collection.size, &fault));
    mf_text_free(&collection);

    assert_runs(PICTURE "regular.png --font regular.ttf && " PICTURE "bold.png --font bold.ttf");
    assert_exits(1, "", "cmp regular.png bold.png");
    assert_runs(PICTURE "named.png --font fonts/both.ttc && cmp named.png regular.png");
    assert_runs("echo \"<fontconfig><dir>$PWD/fonts</dir><cachedir>$PWD/cache</cachedir>"
                "</fontconfig>\" >fonts.conf && FONTCONFIG_FILE=$PWD/fonts.conf " PICTURE
                "found.png && cmp found.png regular.png");
    assert_exits(1, "which the run reads", PICTURE "regular.ttf --font regular.ttf");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collection_that_starts_with_a_bold_face_looks_like_its_regular_one),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
