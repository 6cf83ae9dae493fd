/* Both games in the real window, under a real mouse and keyboard. */
#include "harness/display.h"

#define SCORES "data/moodflock/best-scores.txt"

/* The lives are red discs along the top. */
#define await_life(index, is_there)                                                                \
    await_color(18 + 16 * (index), 17, (is_there) ? MF_ANGER : MF_UNDETERMINED)

static int number_after(const char *key)
{
    assert_contains(printed, key);
    return (int)strtol(strstr(printed, key) + strlen(key), NULL, 10);
}

TEST(a_careless_round_of_shooting_bird_is_lost_with_sound_and_the_next_starts_afresh)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "heard.raw", 1);
    open_game("shooting-bird --agents 30");
    xdo("key Return mousemove 700 560 mousedown 1");
    for (int life = 4; life >= 0; life--)
        await_life(life, false);
    xdo("mouseup 1 key Return");
    await_life(4, true);
    xdo("key q");
    await_exit();
    assert_contains(printed, "\"game\": \"shooting-bird\", \"rounds\": 2, \"seed\": 2,");
    assert_runs("tr -d '\\0' <heard.raw | wc -c");
    assert_true(number_after("") > 20000);
}

TEST(the_start_screen_waits_and_takes_the_level)
{
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    for (int key = 1; key <= 3; key += 2) {
        open_game("shooting-bird --ticks 99 --screenshot start.png");
        xdo("key %d q", key);
        await_exit();
        assert_contains(printed, "\"rounds\": 0, \"seed\": 1, \"ticks\": 0,");
        assert_int_equal(number_after("\"level\": "), key);
        assert_runs("cksum <start.png >>sums");
    }
    assert_runs("sort -u sums");
    assert_int_equal(count_of(printed, "\n"), 2);
}

TEST(in_left_alone_the_keys_take_the_player_into_the_next_room)
{
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    open_game("left-alone --ticks 150");
    xdo("keydown a key Return");
    await_exit();
    assert_string_equal(complained, "");
    assert_int_equal(number_after("\"score\": "), 100);
    xdo("keyup a");

    open_game("left-alone --ticks 100");
    xdo("keydown shift keydown Left key Return");
    await_exit();
    assert_int_equal(number_after("\"score\": "), 50);
    xdo("keyup Left keyup shift");
}

/* These are X keycodes, which name a key by its position on a US keyboard. */
#define KEY_2 "11"
#define KEY_Q "24"
#define KEY_R "27"
#define KEY_A "38"

static int use_us_layout(void **state)
{
    (void)state;
    return shell("setxkbmap us");
}

TEST(the_keys_work_on_any_layout)
{
    static const char *const layouts[] = {"ru", "de", "fr", "gr"};
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    for (size_t i = 0; i < MF_COUNT_OF(layouts); i++) {
        assert_runs("setxkbmap %s", layouts[i]);
        open_game("left-alone");
        xdo("key " KEY_2 " " KEY_R " " KEY_A " " KEY_R " " KEY_Q);
        await_exit();
        assert_int_equal(number_after("\"level\": "), 2);
        assert_int_equal(number_after("\"rounds\": "), 2);
    }
}

/* The room that the player starts in scores 50. */
static void score_50(int level)
{
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    open_game("left-alone --ticks 5");
    xdo("key %d Return", level);
    await_exit();
    assert_int_equal(number_after("\"score\": "), 50);
}

static void assert_scores(const char *expected)
{
    assert_runs("cat " SCORES);
    assert_string_equal(printed, expected);
}

TEST(the_best_score_of_each_level_is_kept_and_only_ever_rises)
{
    assert_runs("rm -rf data");
    score_50(2);
    assert_scores("left-alone 2 50\n");
    write_text(SCORES, "left-alone 1 900\nleft-alone 3 20\nshooting-bird 3 10\n");
    score_50(1);
    score_50(3);
    assert_scores("shooting-bird 3 10\nleft-alone 1 900\nleft-alone 3 50\n");
}

TEST(a_score_that_another_window_saves_meanwhile_is_not_lost)
{
    assert_runs("rm -rf data");
    open_game("left-alone --ticks 5");
    write_text(SCORES, "left-alone 2 700\nshooting-bird 1 300\n");
    xdo("key Return");
    await_exit();
    assert_scores("shooting-bird 1 300\nleft-alone 1 50\nleft-alone 2 700\n");
}

TEST(a_damaged_file_keeps_the_scores_that_can_be_read)
{
    assert_runs("mkdir -p data/moodflock && printf 'left-alone 1 x\\nleft-alone 0 5\\n\\377\\0\\0"
                "left-alone 2 800\\r\\nleft-alone 4 60\\nleft-alone 3' >" SCORES);
    score_50(1);
    assert_string_equal(complained, "");
    assert_scores("left-alone 1 x\nleft-alone 0 5\n\377\nleft-alone 4 60\nleft-alone 3\n"
                  "left-alone 1 50\nleft-alone 2 800\n");
}

TEST(a_score_that_cannot_be_saved_does_not_stop_the_game)
{
    static const char *const faults[] = {"touch data", "mkdir -p " SCORES,
                                         "mkdir -p data/moodflock && ln -s gone/file " SCORES,
                                         "mkdir -p data/moodflock && truncate -s 2M " SCORES};
    for (size_t i = 0; i < MF_COUNT_OF(faults); i++) {
        assert_runs("rm -rf data && %s", faults[i]);
        score_50(1);
        assert_contains(complained, "the best score was not saved");
    }
    assert_runs("wc -c <" SCORES " && rm -r data");
    assert_int_equal(number_after(""), 2 << 20);
}

TEST(a_window_shows_the_best_scores_and_an_offscreen_run_ignores_them)
{
    assert_runs("rm -rf data && moodflock left-alone --offscreen --screenshot without.png && "
                "test ! -e data");
    for (int has_score = 0; has_score < 2; has_score++) {
        if (has_score)
            write_text(SCORES, "left-alone 1 10\n");
        open_game("left-alone --ticks 99 --screenshot window.png");
        xdo("key q");
        await_exit();
        assert_runs("mv window.png window%d.png", has_score);
    }
    assert_exits(1, "", "cmp window0.png window1.png");
    assert_runs(
        "moodflock left-alone --offscreen --screenshot with.png && cmp with.png without.png");
    assert_scores("left-alone 1 10\n");
}

/* Counts the pixels of exactly one color in a picture, between its bars. */
static int count_pixels(const char *path, int red, int green, int blue)
{
    assert_runs("/usr/bin/python3 -c \"from matplotlib.image import imread; "
                "pixels = (255 * imread('%s')[34:-34, :, :3]).round(); "
                "print((pixels == (%d, %d, %d)).all(axis=2).sum())\"",
                path, red, green, blue);
    return number_after("");
}

TEST(after_the_last_blow_both_sides_keep_their_colors_and_the_guard_shows_its_emotion)
{
    assert_runs("moodflock left-alone --offscreen --ticks 7200 --screenshot caught.png");
    assert_contains(printed, "\"outcome\": \"lost\"");
    assert_true(count_pixels("caught.png", 110, 215, 215) > 20); /* the player */
    assert_true(count_pixels("caught.png", 205, 120, 255) > 20); /* the guard */
    int angry = count_pixels("caught.png", 245, 55, 55);
    int joyful = count_pixels("caught.png", 60, 130, 255);
    assert_true(angry > 200 || joyful > 200); /* its badge */
}

TEST(a_game_refuses_the_flags_of_scenes)
{
    assert_exits(2, "--set is for scenes", "moodflock shooting-bird --set seed=1");
    assert_exits(2, "--agents is for scenes", "moodflock left-alone --agents 5");
    assert_exits(2, "3 to 1000", "moodflock shooting-bird --agents 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_careless_round_of_shooting_bird_is_lost_with_sound_and_the_next_starts_afresh),
        cmocka_unit_test(the_start_screen_waits_and_takes_the_level),
        cmocka_unit_test(in_left_alone_the_keys_take_the_player_into_the_next_room),
        cmocka_unit_test(
            after_the_last_blow_both_sides_keep_their_colors_and_the_guard_shows_its_emotion),
        cmocka_unit_test_teardown(the_keys_work_on_any_layout, use_us_layout),
        cmocka_unit_test(the_best_score_of_each_level_is_kept_and_only_ever_rises),
        cmocka_unit_test(a_score_that_another_window_saves_meanwhile_is_not_lost),
        cmocka_unit_test(a_damaged_file_keeps_the_scores_that_can_be_read),
        cmocka_unit_test(a_score_that_cannot_be_saved_does_not_stop_the_game),
        cmocka_unit_test(a_window_shows_the_best_scores_and_an_offscreen_run_ignores_them),
        cmocka_unit_test(a_game_refuses_the_flags_of_scenes),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
