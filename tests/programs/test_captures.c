/* The window's pictures and recordings replace only what they should, and fail aloud. */
#include "app/gui/gif_recorder.h"
#include "harness/shell.h"

#include <gif_lib.h>

#define OFFSCREEN "moodflock --offscreen --predictor exact "

/* A run that never ends, so that only a refusal at its start lets a test finish. */
#define ENDLESS "moodflock --offscreen --ticks 999999999999 "

static const char *const flags[] = {"screenshot", "gif", "record"};

TEST(no_output_replaces_a_file_that_the_run_reads)
{
    write_text("own.json", "{\"emotion\": {\"predictor\": \"own.svm\"}, \"groups\": [{}]}");
    assert_runs("moodflock-train fit --model svm --cost 1 --gamma 0.01 --data '" SOURCE_DIR
                "/data/coward.csv' --out own.svm && ln own.svm link.svm && cksum own.* >sums");
    for (size_t f = 0; f < MF_COUNT_OF(flags); f++) {
        assert_exits(2, "which the run reads", ENDLESS "own.json --%s ./own.json", flags[f]);
        assert_exits(1, "which the run reads", ENDLESS "own.json --%s link.svm", flags[f]);
        assert_exits(1, "which the run reads", ENDLESS "- --%s own.json <own.json", flags[f]);
    }
    assert_runs("cksum own.* | cmp - sums");
}

TEST(outputs_cannot_share_a_file_and_must_be_writable_from_the_start)
{
    assert_runs("ln -s same alias");
    for (size_t f = 0; f < MF_COUNT_OF(flags); f++) {
        assert_exits(2, "are both", ENDLESS "--%s same --%s alias", flags[f],
                     flags[(f + 1) % MF_COUNT_OF(flags)]);
        assert_exits(1, "nowhere/out: cannot write", ENDLESS "--%s nowhere/out", flags[f]);
        assert_exits(1, "cannot write", ENDLESS "left-alone --%s .", flags[f]);
    }
}

TEST(an_output_that_cannot_be_written_fails_the_run_and_keeps_the_others_as_they_were)
{
    assert_runs("echo old | tee old.gif old.png old.replay");
    assert_exits(1, "old.gif: cannot write",
                 "ulimit -f 4 && " OFFSCREEN "--ticks 6 --gif old.gif --record old.replay");
#ifdef __linux__
    assert_exits(1, "/dev/full: cannot write",
                 OFFSCREEN "--ticks 6 --gif /dev/full --screenshot old.png --record old.replay");
    assert_exits(1, "/dev/full: cannot write",
                 "moodflock left-alone --offscreen --ticks 3 --screenshot /dev/full --gif old.gif");
#endif
    assert_runs("cat old*");
    assert_string_equal(printed, "old\nold\nold\n");
}

TEST(a_gif_goes_on_at_its_first_size_when_the_window_is_resized)
{
    static uint8_t pixels[60 * 30 * PICTURE_CHANNELS];
    gif_recorder *resized = NULL;
    assert_ok(gif_recorder_begin("resized.gif", &resized, &fault));
    assert_ok(gif_recorder_add(resized, &(picture){pixels, 20, 20}, GIF_FRAME_SECONDS, &fault));
    memset(pixels, UINT8_MAX, sizeof pixels);
    assert_ok(gif_recorder_add(resized, &(picture){pixels, 60, 30}, GIF_FRAME_SECONDS, &fault));
    output file;
    assert_ok(gif_recorder_finish(resized, &file, &fault));
    assert_ok(outputs_write_all(&file, 1, &fault));
    gif_recorder_discard(resized);

    GifFileType *gif = DGifOpenFileName("resized.gif", NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->ImageCount, 2);
    assert_int_equal(gif->SWidth, 20);
    DGifCloseFile(gif, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_output_replaces_a_file_that_the_run_reads),
        cmocka_unit_test(outputs_cannot_share_a_file_and_must_be_writable_from_the_start),
        cmocka_unit_test(
            an_output_that_cannot_be_written_fails_the_run_and_keeps_the_others_as_they_were),
        cmocka_unit_test(a_gif_goes_on_at_its_first_size_when_the_window_is_resized),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
