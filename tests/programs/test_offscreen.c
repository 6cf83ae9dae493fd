/* The window's program with no display, and the parts of it that need none. */
#include "app/gui/fixed_timestep.h"
#include "app/gui/geometry.h"
#include "harness/colors.h"
#include "harness/shell.h"

#include <png.h>

#define OFFSCREEN "moodflock --offscreen --predictor exact "

TEST(a_second_is_sixty_ticks_on_any_screen)
{
    const int rates[] = {30, 60, 144};
    for (size_t r = 0; r < MF_COUNT_OF(rates); r++) {
        fixed_timestep p = {0.5};
        uint32_t ticks = 0;
        for (int frame = 0; frame < 100 * rates[r]; frame++) {
            ticks += timestep_advance(&p, 1.0 / rates[r], 60);
            assert_between(p.fraction, 0, 1);
        }
        assert_int_equal(ticks, 6000);
    }
}

TEST(a_stalled_frame_brings_no_burst)
{
    fixed_timestep p = {0.5};
    assert_in_range(timestep_advance(&p, 5, 60), 1, 3);
    assert_int_equal(timestep_advance(&p, 1.0 / 60, 60), 1);
}

TEST(the_camera_fits_the_world_and_clicks_go_back_the_way_they_came)
{
    camera c = camera_fitting((const float[]){800, 600}, (point){2000, 1200});
    point corner = camera_to_window(c, (point){800, 600});
    assert_near(corner.x, 1800, 0);
    assert_near(corner.y, 1200, 0);
    point clicked = camera_to_world(c, (point){400, 100});
    assert_near(clicked.x, 100, 0);
    assert_near(clicked.y, 50, 0);
}

typedef uint8_t pixel_row[800][3];

static pixel_row *read_picture(const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, path));
    assert_true(png.width == 800 && png.height == 600);
    png.format = PNG_FORMAT_RGB;
    pixel_row *pixels = must_allocate(600, sizeof *pixels);
    assert_true(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    return pixels;
}

TEST(birds_are_drawn_where_they_are_in_the_papers_colors)
{
    write_text("five.json",
               "{\"zones\": [{\"radius\": 220}], \"groups\": [{\"speed\": 0, \"heading\": 0,"
               " \"radius\": 8, \"agents\": [{\"position\": [150, 300]},"
               "  {\"position\": [250, 300], \"scores\": [90, 0, 0, 0]},"
               "  {\"position\": [350, 300], \"scores\": [0, 90, 0, 0]},"
               "  {\"position\": [450, 300], \"scores\": [0, 0, 90, 0]},"
               "  {\"position\": [550, 300], \"scores\": [0, 0, 0, 90]}]}]}");
    assert_runs(OFFSCREEN "five.json --show bare --ticks 1 --screenshot five.png");
    pixel_row *pixels = read_picture("five.png");
    for (int e = 0; e < MF_EMOTION_COUNT; e++) {
        const uint8_t *nose = pixels[300][150 + 100 * e + 10];
        const uint8_t *notch = pixels[300][150 + 100 * e - 10];
        assert_int_equal(emotion_of_color(nose[0], nose[1], nose[2]), e);
        assert_int_equal(emotion_of_color(notch[0], notch[1], notch[2]), MF_UNDETERMINED);
    }
    free(pixels);
}

TEST(a_very_large_crowd_is_a_point_cloud_but_for_its_large_members)
{
    write_text("many.json",
               "{\"world\": {\"size\": [8000, 6000]},"
               " \"zones\": [{\"position\": [2000, 3000], \"radius\": 600, \"emotion\": \"fear\"}],"
               " \"groups\": [{\"count\": 21000, \"speed\": 0, \"view\": {\"radius\": 5},"
               "  \"area\": [1900, 2900, 200, 200]},"
               "  {\"speed\": 0, \"radius\": 80, \"view\": {\"radius\": 5},"
               "  \"agents\": [{\"position\": [6000, 3000], \"heading\": 0}]}]}");
    assert_runs("moodflock many.json --predictor exact --timing --ticks 1 --show bare --screenshot "
                "many.png");
    assert_contains(complained, "preparing a frame");
    pixel_row *pixels = read_picture("many.png");
    const int columns[] = {192, 208, 215, 610};
    const mf_emotion expected[] = {MF_FEAR, MF_FEAR, MF_UNDETERMINED, MF_NATURE};
    for (size_t i = 0; i < MF_COUNT_OF(columns); i++) {
        const uint8_t *pixel = pixels[300][columns[i]];
        assert_int_equal(emotion_of_color(pixel[0], pixel[1], pixel[2]), expected[i]);
    }
    free(pixels);
}

TEST(the_window_and_the_simulator_run_the_same_run)
{
    assert_runs("moodflock-sim paper --ticks 300 --seed 3 --predictor nn >run && "
                "moodflock --offscreen --ticks 300 --seed 3 --predictor nn | cmp - run");
}

TEST(a_replay_of_another_simulation_version_plays_unverified)
{
    assert_exits(3, "simulation version 1",
                 "moodflock --offscreen --replay '" SOURCE_DIR
                 "/tests/released/1.0/files/run.replay'");
    assert_contains(printed, "\"verified\": false}");
}

TEST(a_scenes_warnings_are_not_repeated_on_a_restart)
{
    write_text("idle.json", "{\"groups\": [{\"name\": \"a\", \"causes\": {\"feared\": [\"a\"]}}]}");
    assert_runs(OFFSCREEN "idle.json --ticks 0 --show editor");
    assert_int_equal(count_of(complained, "warning"), 1);
}

TEST(no_font_no_display_and_no_room_are_clear_errors)
{
    write_text("old.png", "old\n");
    write_text("fonts.conf", "<fontconfig><cachedir>cache</cachedir></fontconfig>\n");
    assert_exits(1, "no font is installed",
                 "FONTCONFIG_FILE=$PWD/fonts.conf " OFFSCREEN "--screenshot old.png");
    assert_exits(1, "gone.ttf: cannot use it as a font",
                 "MOODFLOCK_FONT=gone.ttf " OFFSCREEN "--screenshot old.png");
    assert_exits(1, "old.png: cannot use it as a font", OFFSCREEN "--font old.png");
    assert_exits(1, "old.png: cannot write", "ulimit -f 4 && " OFFSCREEN "--screenshot old.png");
    assert_exits(1, "gone.svm: cannot read", "moodflock --predictor gone.svm");
    assert_exits(2, "did you mean \"--screenshot\"?", "moodflock --screnshot x");
#ifdef __linux__
    assert_exits(1, "there is no display",
                 "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR -u SDL_VIDEODRIVER "
                 "moodflock --predictor exact --ticks 1");
#endif
    assert_runs("cat old.png");
    assert_string_equal(printed, "old\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_is_sixty_ticks_on_any_screen),
        cmocka_unit_test(a_stalled_frame_brings_no_burst),
        cmocka_unit_test(the_camera_fits_the_world_and_clicks_go_back_the_way_they_came),
        cmocka_unit_test(birds_are_drawn_where_they_are_in_the_papers_colors),
        cmocka_unit_test(a_very_large_crowd_is_a_point_cloud_but_for_its_large_members),
        cmocka_unit_test(the_window_and_the_simulator_run_the_same_run),
        cmocka_unit_test(a_replay_of_another_simulation_version_plays_unverified),
        cmocka_unit_test(a_scenes_warnings_are_not_repeated_on_a_restart),
        cmocka_unit_test(no_font_no_display_and_no_room_are_clear_errors),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
