/* The layers of the source, and the docs' agreement with the code. */
#include "harness/shell.h"
#include "support/text.h"

#define UP_TO_GEOMETRY "base|geometry"
#define UP_TO_SIMD UP_TO_GEOMETRY "|agents|simd"
#define UP_TO_COLLISION UP_TO_SIMD "|steering|navigation|collision"

TEST(includes_point_one_way)
{
    static const char *const layers[][2] = {
        {"include", "moodflock"},
        {"core/base", "moodflock|base"},
        {"core/geometry", "moodflock|" UP_TO_GEOMETRY},
        {"core/agents", "moodflock|" UP_TO_GEOMETRY "|agents"},
        {"core/simd", "moodflock|" UP_TO_SIMD},
        {"core/steering", "moodflock|" UP_TO_SIMD "|steering"},
        {"core/navigation", "moodflock|" UP_TO_SIMD "|steering|navigation"},
        {"core/collision", "moodflock|" UP_TO_COLLISION},
        {"core/emotion", "moodflock|" UP_TO_COLLISION "|emotion"},
        {"core/places", "moodflock|" UP_TO_COLLISION "|places"},
        {"core/roles", "moodflock|" UP_TO_COLLISION "|emotion|places|roles"},
        {"core/world", "moodflock|" UP_TO_COLLISION "|emotion|places|roles|world"},
        {"support", "moodflock|base|support"},
        {"scene", "moodflock|base|support|scene|scene/levels"},
        {"learn", "moodflock|base|support|learn"},
        {"cli", "moodflock|base|support|cli"},
        {"../tools", "moodflock|base|support|cli|sim|train|bench"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(layers); i++) {
        assert_runs("grep -r '^#include \"' '" SOURCE_DIR "/src/%s' >includes", layers[i][0]);
        shell("grep -vE '#include \"(%s)/[a-z0-9_]+.h\"' includes", layers[i][1]);
        assert_string_equal(printed, "");
    }
}

#define LIBRARIES "(moodflock|base|support|cli)/[a-z_]+"
#define GUI LIBRARIES "|app/gui/[a-z_]+"

/* Each row is some files of src/app, and all the headers that they may include. */
TEST(the_windows_includes_point_one_way)
{
    static const char *const layers[][2] = {
        {"gui", GUI},
        {"games/game.[ch] games/*/rules.[ch] games/*/house.[ch]",
         "moodflock/[a-z_]+|app/games/(game|[a-z_]+/(rules|house))"},
        {"games/*.[ch]", GUI "|app/games/[a-z_]+"},
        {"games/left_alone", GUI "|app/games/(left_alone/)?[a-z_]+"},
        {"games/shooting_bird", GUI "|app/games/(shooting_bird/)?[a-z_]+"},
        {"workbench/model", LIBRARIES
         "|app/gui/(geometry|fixed_string|fixed_timestep|recorder)|app/workbench/model/[a-z_]+"},
        {"workbench/render", GUI "|app/workbench/(model|render)/[a-z_]+"},
        {"workbench/panels", GUI "|app/games/runner|app/workbench/(model|render|panels)/[a-z_]+"},
        {"workbench/*.[ch] main.c", GUI "|app/games/runner|app/workbench/[a-z_/]+"},
    };
    for (size_t i = 0; i < MF_COUNT_OF(layers); i++) {
        assert_runs("(cd '" SOURCE_DIR "/src/app' && grep -r '^#include \"' %s) >includes",
                    layers[i][0]);
        shell("grep -vE '#include \"(%s).h\"' includes", layers[i][1]);
        assert_string_equal(printed, "");
    }
}

TEST(the_core_has_no_files_no_printing_and_no_inexact_mathematics)
{
    shell("grep -rnE '\\b(fopen|f?printf|puts|exit|abort|rand|(sin|cos|tan|atan2|exp|log|pow|hypot|"
          "fma)f?)\\(' '" SOURCE_DIR "/src/core'");
    assert_string_equal(printed, "");
    assert_string_equal(complained, "");
}

static void describe_values(mf_text *row, const mf_setting *s)
{
    if (s->type == MF_SETTING_CHOICE) {
        for (size_t c = 0; s->choices[c]; c++)
            mf_text_print(row, "%s`%s`", c ? ", " : "", s->choices[c]);
        mf_text_print(row, " | `%s`", s->choices[(size_t)s->initial[0]]);
    } else if (s->type == MF_SETTING_LAYERS) {
        mf_text_print(row, "`true`, `false`, a list | `true`");
    } else if (s->type == MF_SETTING_GROUPS) {
        mf_text_print(row, "a name, or a list |");
    } else if (s->type == MF_SETTING_COLOR) {
        mf_text_print(row, "`#rrggbb` | `#%06x`", (unsigned)s->initial[0]);
    } else if (s->type == MF_SETTING_SWITCH) {
        mf_text_print(row, "`true`, `false` | `%s`", s->initial[0] > 0 ? "true" : "false");
    } else {
        if (s->count > 1)
            mf_text_print(row, "%u numbers, ", s->count);
        mf_text_print(row, "%.10g to %.10g |", s->minimum, s->maximum);
        for (uint32_t i = 0; i < s->count && s->initial[i] != (double)MF_UNSET; i++)
            mf_text_print(row, "%s %.10g", i ? "," : "", s->initial[i]);
    }
}

TEST(the_scene_reference_has_every_setting_as_the_table_has_it)
{
    char *page = read_text(SOURCE_DIR "/docs/scenes.md");
    int missing = 0;
    const mf_setting *setting = NULL;
    for (uint32_t i = 0; (setting = mf_setting_at(i)); i++) {
        if (setting->owner == MF_OWNER_ATTITUDE)
            continue; /* its key in a scene is a group's name */
        mf_text row = {0};
        mf_text_print(&row, "| `%s` | ", setting->key);
        describe_values(&row, setting);
        mf_text_print(&row, " | %s |\n", setting->help);
        if (!strstr(page, row.bytes)) {
            print_error("%s", row.bytes);
            missing++;
        }
        mf_text_free(&row);
    }
    free(page);
    assert_int_equal(missing, 0);
}

TEST(the_readmes_program_is_the_example_that_is_built)
{
    char *readme = read_text(SOURCE_DIR "/README.md");
    char *example = read_text(SOURCE_DIR "/docs/examples/first_flock.c");
    assert_contains(readme, example);
    free(readme);
    free(example);
}

TEST(the_scene_in_the_reference_runs)
{
    assert_runs("sed -n '/^```jsonc/,/^```$/p' '" SOURCE_DIR
                "/docs/scenes.md' | sed '1d;/^```/,$d' | "
                "moodflock-sim - --ticks 130");
    assert_contains(printed, "\"ticks\": 130");
}

static void run_scenes_of(const char *page, size_t count)
{
    assert_runs("rm -f block*; awk '/^```$/ {f = 0} f {print >f} /^```json$/ {f = \"block\" ++n}' "
                "'" SOURCE_DIR "/docs/%s' && "
                "for f in block*; do moodflock-sim $f --predictor exact --ticks 100 || exit; done",
                page);
    assert_int_equal(count_of(printed, "\"ticks\": 100"), count);
}

TEST(the_recipes_for_emotions_run)
{
    run_scenes_of("emotions.md", 4);
}

TEST(the_scenes_for_levels_run)
{
    run_scenes_of("levels.md", 2);
}

TEST(the_scenes_and_calls_for_behaviors_run)
{
    run_scenes_of("behaviors.md", 6);
    run_scenes_of("battles.md", 1);
    run_scenes_of("people.md", 2);
    assert_runs(BIN_DIR "/../tests/behavior_calls");
}

TEST(the_recipes_for_studies_and_snapshots_run)
{
    assert_runs(
        "ln -s '" SOURCE_DIR "/docs' . && export HOME=$PWD && "
        "cat docs/studies.md docs/snapshots.md docs/people.md | sed -n "
        "'/^```sh$/,/^```$/{/^```/!p;}' | "
        "sed 's|^python3|/usr/bin/python3|' >recipes && sh -e recipes && head -c 4 sweep.png");
    assert_contains(printed, "\x89PNG");
}

/* In a folder that is laid out as a built checkout, where a window closes by itself. */
static void run_in_checkout(const char *commands)
{
    write_text("commands", commands);
    assert_runs(
        "mkdir -p checkout && cd checkout && ln -sf '" BIN_DIR "/..' build && "
        "ln -sf '" SOURCE_DIR "/docs' '" SOURCE_DIR "/src' . && "
        "moodflock() { command moodflock --offscreen \"$@\"; } && "
        "blocks() { sed -n \"/^\\`\\`\\`$1\\$/,/^\\`\\`\\`\\$/{/^\\`\\`\\`/!p;}\" \"$2\"; } && "
        "set -e && . ../commands");
}

TEST(the_tutorial_runs)
{
    if (shell("command -v moodflock") != 0)
        skip();
    run_in_checkout("blocks json docs/first-flock.md >plain.json\n"
                    "moodflock plain.json\n"
                    "blocks jsonc docs/first-flock.md | sed '1r /dev/stdin' plain.json >yard.json\n"
                    "eval \"$(blocks sh docs/first-flock.md)\"\n"
                    "test -s yard.gif\n"
                    "moodflock-sim yard.json --ticks 240 --events - | grep -c fear,contagion\n");
    assert_int_equal(count_of(printed, "\"ticks\": 240"), 10);
}

TEST(the_guide_to_characters_runs)
{
    assert_runs(
        "ln -s '" SOURCE_DIR "/data' . && guide='" SOURCE_DIR "/docs/characters.md' && "
        "sed -n '/^```sh/,/^```$/{/^```/!p;}' \"$guide\" | sh -e && "
        "sed -n '/^```json/,/^```$/{/^```/!p;}' \"$guide\" >mine.json && moodflock-sim mine.json");
    assert_contains(printed, "fear\n3-fold cross-validation on 200 rows");
    assert_contains(printed, "\"agents\": 40");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_one_way),
        cmocka_unit_test(the_windows_includes_point_one_way),
        cmocka_unit_test(the_core_has_no_files_no_printing_and_no_inexact_mathematics),
        cmocka_unit_test(the_scene_reference_has_every_setting_as_the_table_has_it),
        cmocka_unit_test(the_readmes_program_is_the_example_that_is_built),
        cmocka_unit_test(the_scene_in_the_reference_runs),
        cmocka_unit_test(the_recipes_for_emotions_run),
        cmocka_unit_test(the_scenes_for_levels_run),
        cmocka_unit_test(the_scenes_and_calls_for_behaviors_run),
        cmocka_unit_test(the_recipes_for_studies_and_snapshots_run),
        cmocka_unit_test(the_tutorial_runs),
        cmocka_unit_test(the_guide_to_characters_runs),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
