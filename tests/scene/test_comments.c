/* A scene that is written back keeps its comments, and the layout of what was not edited. */
#include "harness/shell.h"
#include "moodflock/scene.h"
#include "scene/json.h"

#include <stdio.h>

static mf_scene *parse(const char *text)
{
    mf_scene *scene = NULL;
    assert_ok(mf_scene_parse(text, strlen(text), "scene.json", &scene, &fault));
    return scene;
}

/* The caller frees the result. */
static char *format(const mf_scene *scene)
{
    size_t size = mf_scene_format_source(scene, NULL, 0) + 1;
    char *text = must_allocate(size, 1);
    assert_int_equal(mf_scene_format_source(scene, text, size), size - 1);
    return text;
}

static void assert_set_gives(const char *text, const char *path, const char *value,
                             const char *expected)
{
    mf_scene *scene = parse(text);
    assert_ok(mf_scene_set(scene, path, value, &fault));
    char *written = format(scene);
    assert_string_equal(written, expected);
    free(written);
    mf_scene_destroy(scene);
}

static const char yard[] = "// The yard.\n"
                           "{\n"
                           "\t\"seed\" :  7,   /* lucky */\n"
                           "\t\"obstacles\": [ // all of stone\n"
                           "\t\t// The well.\n"
                           "\t\t{\"circle\": [1.50, 2e1], \"radius\": 3}, // deep\n"
                           "\t\t// The gate.\n"
                           "\t\t{\"wall\": [[0,0], [9,9]]} // shut\n"
                           "\t],\n"
                           "\n"
                           "\t\"groups\": [{\"count\": 2,},],\n"
                           "}\n"
                           "// The end.";

static void assert_yard_changes(const char *path, const char *value, const char *old,
                                const char *new)
{
    char *expected = replaced(yard, old, new);
    assert_set_gives(yard, path, value, expected);
    free(expected);
}

#define WELL "{\"circle\": [1.5, 20], \"radius\": 3}"
#define GATE "{\"wall\": [[0, 0], [9, 9]]}"
#define WELL_LINES "\t\t// The well.\n\t\t{\"circle\": [1.50, 2e1], \"radius\": 3}"
#define GATE_LINES "\t\t// The gate.\n\t\t{\"wall\": [[0,0], [9,9]]}"

TEST(only_the_edited_value_changes)
{
    assert_yard_changes("seed", "8", "7", "8");
    assert_yard_changes("seed", "7.0", "7", "7");
    assert_yard_changes("obstacles.0.circle", "1.5,30", "2e1", "30");
    assert_set_gives("{\"at\": [1 /* x */, 2 /* y */]}", "at", "2,1",
                     "{\"at\": [2 /* x */, 1 /* y */]}");
}

TEST(new_keys_and_items_follow_the_style_around_them)
{
    assert_yard_changes("groups.0.speed", "5", "2,}", "2, \"speed\": 5,}");
    assert_yard_changes("world.edges", "walls", "},],\n",
                        "},],\n\t\"world\": {\"edges\": \"walls\"},\n");
    assert_yard_changes("obstacles", "[" WELL "," GATE ", {\"circle\": [5, 5]}]", " // shut\n",
                        ", // shut\n\t\t{\"circle\": [5, 5]}\n");
    assert_yard_changes("obstacles", "[{\"circle\": [5, 5]}," WELL "," GATE "]", "stone\n",
                        "stone\n\t\t{\"circle\": [5, 5]},\n");
}

TEST(comments_move_with_their_items)
{
    assert_yard_changes("obstacles", "[" GATE "," WELL "]",
                        WELL_LINES ", // deep\n" GATE_LINES " // shut\n",
                        GATE_LINES ", // shut\n" WELL_LINES " // deep\n");
    assert_set_gives(
        "{\"l\": [\n {\"name\": \"a\", \"n\": 1}, // A\n {\"name\": \"b\", \"n\": 2} // B\n]}", "l",
        "[{\"n\": 1, \"name\": \"b\"}, {\"name\": \"a\", \"n\": 2}]",
        "{\"l\": [\n {\"name\": \"b\", \"n\": 1}, // B\n {\"name\": \"a\", \"n\": 2} // A\n]}");
}

TEST(the_comments_of_a_removed_item_stay_in_its_place)
{
    assert_yard_changes("obstacles", "[" GATE "]", WELL_LINES ", // deep\n",
                        "\t\t// The well.\n\t\t// deep\n");
    assert_yard_changes("obstacles.0", "{\"radius\": 3}", "\"circle\": [1.50, 2e1], ", "");
}

TEST(line_breaks_and_a_byte_order_mark_are_kept)
{
    assert_set_gives("\xef\xbb\xbf{\r\n    \"seed\": 1 // one\r\n}\r\n", "description", "\"a\\nb\"",
                     "\xef\xbb\xbf{\r\n    \"seed\": 1, // one\r\n"
                     "    \"description\": \"a\\nb\"\r\n}\r\n");
    assert_set_gives("{\"seed\": 1} // caf\xe9", "seed", "2", "{\"seed\": 2} // caf\xc3\xa9");
}

TEST(numbers_have_decimal_points_in_any_locale)
{
    use_decimal_commas();
    mf_scene *scene = parse("{\"a\": 0.25, \"b\": 1}");
    mf_scene *values = parse("{\"a\": 0.25, \"b\": 1.5}");
    assert_ok(mf_scene_assign(scene, values, &fault));
    char *written = format(scene);
    use_decimal_points();
    assert_string_equal(written, "{\"a\": 0.25, \"b\": 1.5}");
    free(written);
    mf_scene_destroy(values);
    mf_scene_destroy(scene);
}

TEST(strict_json_is_there_for_other_parsers)
{
    char text[sizeof yard];
    mf_scene *scene = parse(yard);
    assert_in_range(mf_scene_format(scene, text, sizeof text), 1, sizeof text - 1);
    json_t *root = json_loads(text, 0, NULL);
    assert_int_equal(json_integer_value(json_object_get(root, "seed")), 7);
    json_decref(root);
    mf_scene_destroy(scene);
}

static void check_unchanged(const char *name, const mf_scene *scene, void *count)
{
    assert_ok(mf_scene_write(scene, "copy.json", &fault));
    assert_runs("cmp copy.json '" SOURCE_DIR "/data/scenes/%s.json' || grep -q 'models/' copy.json",
                name);
    ++*(int *)count;
}

TEST(a_bundled_scene_is_written_back_byte_for_byte)
{
    int count = 0;
    assert_ok(mf_scene_list(check_unchanged, &count, &fault));
    assert_true(count > 20);
}

/* Random texts have numbered comments wherever the syntax allows one. */
typedef struct author {
    rng rng;
    mf_text text;
    int comments;
    const char *line_break;
} author;

static void write_gap(author *a)
{
    while (roll(&a->rng, 3) == 0) {
        uint32_t kind = roll(&a->rng, 6);
        if (kind == 0)
            mf_text_print(&a->text, "// <%d> \"], /*%s", a->comments++, a->line_break);
        else if (kind == 1)
            mf_text_print(&a->text, "/* <%d> // \"%s}, */", a->comments++,
                          roll(&a->rng, 2) ? a->line_break : "");
        else
            mf_text_print(&a->text, "%s", kind < 4 ? a->line_break : kind == 4 ? " " : "\t");
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth counts down */
static void write_value(author *a, uint32_t depth, bool is_object)
{
    static const char *const scalars[] = {"1",    "2",       "-3",          "0.5",      "true",
                                          "null", "\"// \"", "\"\\\"/*]\"", "\"\\\\\"", "12.25"};
    write_gap(a);
    if (!is_object && (depth == 0 || roll(&a->rng, 3) == 0)) {
        mf_text_print(&a->text, "%s", scalars[roll(&a->rng, MF_COUNT_OF(scalars))]);
        write_gap(a);
        return;
    }
    is_object = is_object || roll(&a->rng, 2);
    uint32_t count = roll(&a->rng, 5);
    mf_text_print(&a->text, is_object ? "{" : "[");
    for (uint32_t i = 0; i < count; i++) {
        if (is_object) {
            write_gap(a);
            mf_text_print(&a->text, "\"k%u\"", i);
            write_gap(a);
            mf_text_print(&a->text, ":");
        }
        write_value(a, depth - 1, false);
        mf_text_print(&a->text, "%s", i + 1 < count || roll(&a->rng, 3) == 0 ? "," : "");
    }
    write_gap(a);
    mf_text_print(&a->text, is_object ? "}" : "]");
    write_gap(a);
}

static json_t *json_of(const char *bytes)
{
    mf_text text = {0};
    json_t *json = NULL;
    for (const char *c = bytes; *c; c++)
        mf_text_append(&text, c, *c != '\r');
    if (mf_parse_json(&text, &json, &fault) != MF_OK)
        fail_msg("%s\n%s", fault.message, bytes);
    mf_text_free(&text);
    return json;
}

static json_t *random_value(rng *d)
{
    author a = {{roll(d, UINT32_MAX)}, .line_break = "\n"};
    write_value(&a, 2, false);
    json_t *value = json_of(a.text.bytes);
    mf_text_free(&a.text);
    return value;
}

/* Goes down a random path, and then inserts, replaces, removes or moves one item or key. */
static void edit_at_random(rng *d, json_t *at)
{
    char key[8];
    size_t index = 0;
    json_t *child = at;
    do {
        at = child;
        (void)snprintf(key, sizeof key, "k%u", roll(d, 6));
        index = roll(d, (uint32_t)json_array_size(at) + 1);
        child = json_is_array(at) ? json_array_get(at, index) : json_object_get(at, key);
    } while ((json_is_array(child) || json_is_object(child)) && roll(d, 4) > 0);

    uint32_t kind = child ? roll(d, 4) : 0;
    json_t *value = kind == 1 ? json_incref(child) : random_value(d);
    if (kind > 0 && json_is_array(at))
        json_array_remove(at, index);
    else if (kind > 0)
        json_object_del(at, key);
    if (kind == 1)
        index = roll(d, (uint32_t)json_array_size(at) + 1);
    if (kind < 3 && json_is_array(at))
        json_array_insert(at, index, value);
    else if (kind < 3)
        json_object_set(at, key, value);
    json_decref(value);
}

static void check_saved_text(const author *a, const char *text, const json_t *expected)
{
    json_t *read_back = json_of(text);
    if (!json_equal(read_back, expected))
        fail_msg("%s\nbecame\n%s", a->text.bytes, text);
    json_decref(read_back);
    for (int comment = 0; comment < a->comments; comment++) {
        char number[16];
        (void)snprintf(number, sizeof number, "<%d>", comment);
        assert_int_equal(count_of(text, number), 1);
    }
    assert_int_equal(count_of(text, "\n"), count_of(text, a->line_break));
}

TEST(random_edits_always_read_back_and_lose_no_comment)
{
    int comments = 0;
    for (uint64_t seed = 0; seed < 1500 / SEED_DIVISOR; seed++) {
        author a = {{seed}, .line_break = seed % 3 ? "\n" : "\r\n"};
        mf_text_print(&a.text, "%s", a.line_break);
        write_value(&a, 4, true);
        comments += a.comments;
        json_t *edited = json_of(a.text.bytes);
        char *text = strdup(a.text.bytes);
        for (int save = 0; save < 4; save++) {
            mf_scene *scene = parse(text);
            for (uint32_t edits = save > 0 ? 1 + roll(&a.rng, 4) : 0; edits > 0; edits--)
                edit_at_random(&a.rng, edited);
            char *compact = json_dumps(edited, JSON_COMPACT);
            mf_scene *values = parse(compact);
            assert_ok(mf_scene_assign(scene, values, &fault));
            free(text);
            text = format(scene);
            check_saved_text(&a, text, edited);
            if (save == 0)
                assert_string_equal(text, a.text.bytes);
            free(compact);
            mf_scene_destroy(values);
            mf_scene_destroy(scene);
        }
        free(text);
        json_decref(edited);
        mf_text_free(&a.text);
    }
    assert_true(comments > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_edited_value_changes),
        cmocka_unit_test(new_keys_and_items_follow_the_style_around_them),
        cmocka_unit_test(comments_move_with_their_items),
        cmocka_unit_test(the_comments_of_a_removed_item_stay_in_its_place),
        cmocka_unit_test(line_breaks_and_a_byte_order_mark_are_kept),
        cmocka_unit_test(numbers_have_decimal_points_in_any_locale),
        cmocka_unit_test(strict_json_is_there_for_other_parsers),
        cmocka_unit_test(a_bundled_scene_is_written_back_byte_for_byte),
        cmocka_unit_test(random_edits_always_read_back_and_lose_no_comment),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
