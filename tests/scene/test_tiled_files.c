/* Tiled's formats, encodings and external files, and what a damaged or oversized one is told. */
#include "harness/levels.h"

#include <stdio.h>
#include <zlib.h>
#include <zstd.h>

#define LEVEL "'map': {'file': 'a', 'walls': 'W'}"
#define XML_MAP(body) "<map width='3' height='2' tilewidth='10' tileheight='10'>\n" body "</map>"
#define XML_DATA(data)                                                                             \
    XML_MAP("<tileset firstgid='1' tilecount='9'/>\n<layer name='W'><data " data "</data></"       \
            "layer>")
#define XML_OBJECT(attributes)                                                                     \
    XML_MAP("<objectgroup name='W'><object id='7' " attributes "/></objectgroup>")
#define JSON_MAP(keys) "{'width': 3, 'height': 2, 'tilewidth': 10, 'tileheight': 10,\n" keys "}"
#define JSON_DATA(keys)                                                                            \
    JSON_MAP("'tilesets': [{'firstgid': 1}], 'layers': [{'type': 'tilelayer', 'name': 'W', " keys  \
             "}]")

static const uint8_t gids[24] = {1, [8] = 2, [11] = 0x80, [16] = 3};

static void assert_reads_the_gids(void)
{
    mf_world *world = level_from(LEVEL);
    assert_string_equal(tiles_of(world), "#.# .#.");
    mf_world_destroy(world);
}

/* Returns the base64 of bytes after compressing them. It is valid until the next command. */
static const char *pack(const char *compression, const uint8_t *bytes, size_t size)
{
    uint8_t packed[4096];
    size_t packed_size = size;
    uLongf zlib_size = sizeof packed;
    if (strcmp(compression, "zlib") == 0) {
        assert_int_equal(compress(packed, &zlib_size, bytes, size), Z_OK);
        packed_size = zlib_size;
        bytes = packed;
    } else if (strcmp(compression, "zstd") == 0) {
        packed_size = ZSTD_compress(packed, sizeof packed, bytes, size, 1);
        assert_false(ZSTD_isError(packed_size));
        bytes = packed;
    }
    FILE *file = fopen("packed", "wbe");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, packed_size, file), packed_size);
    assert_int_equal(fclose(file), 0);
    assert_runs("%s <packed | base64 | tr -d '\\n'",
                strcmp(compression, "gzip") == 0 ? "gzip" : "cat");
    return printed;
}

static void write_packed(const char *compression, const char *base64)
{
    write_quoted("a", XML_DATA("encoding='base64' compression='%s'>\n  %s\n"), compression, base64);
}

TEST(every_encoding_in_both_formats_gives_the_same_tiles)
{
    static const char *const plain[] = {
        XML_DATA("encoding='csv'>\n1,0,2147483650,\n0,3,0\n"),
        XML_DATA("><tile gid='1'/><tile/><tile gid='2'/>\n<tile/><tile gid='3'/><tile gid='0'/>"),
        "\n<?xml version='1.0' encoding='UTF-16'?><!DOCTYPE map SYSTEM 'map.dtd'>" XML_DATA(
            "encoding='csv'>1,0,2,0,3,0"),
        JSON_DATA("'data': [1, 0, 2147483650,\n\t0, 3, 0]"),
        JSON_DATA("'chunks': [{'x': 0, 'y': 0, 'width': 3, 'height': 2, 'data': [1,0,2,0,3,0]}]"),
    };
    for (size_t i = 0; i < MF_COUNT_OF(plain); i++) {
        write_quoted("a", "%s", plain[i]);
        assert_reads_the_gids();
    }
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    for (size_t i = 0; i < MF_COUNT_OF(compressions); i++) {
        const char *base64 = pack(compressions[i], gids, sizeof gids);
        write_packed(compressions[i], base64);
        assert_reads_the_gids();
        write_quoted("a", JSON_DATA("'encoding': 'base64', 'compression': '%s', 'data': '%s'"),
                     compressions[i], base64);
        assert_reads_the_gids();
    }
}

TEST(compressed_data_of_the_wrong_size_is_refused)
{
    static const char *const compressions[] = {"zlib", "gzip", "zstd"};
    size_t size = 1000000;
    uint8_t *zeros = must_allocate(size, 1);
    for (size_t i = 0; i < MF_COUNT_OF(compressions); i++) {
        write_packed(compressions[i], pack(compressions[i], zeros, size));
        assert_refused(LEVEL, MF_ERROR_INVALID,
                       "layer \"W\" (line 3): the data has more than 3 by 2");
        write_packed(compressions[i], pack(compressions[i], gids, 16));
        assert_refused(LEVEL, MF_ERROR_INVALID, "the data ends in row 1, after 4 of its 6 tiles");
        char start[17];
        (void)snprintf(start, sizeof start, "%s", pack(compressions[i], gids, sizeof gids));
        write_packed(compressions[i], start);
        assert_refused(LEVEL, MF_ERROR_INVALID, "the compressed data is damaged");
    }
    free(zeros);
}

static void write_external_files(void)
{
    assert_runs("mkdir -p sets things");
    write_quoted("sets/a.tsx", "<tileset tilewidth='10' tileheight='10'><tile id='0'><objectgroup>"
                               "<object width='1' height='2'/></objectgroup></tile></tileset>");
    write_quoted("sets/b.tsj",
                 "{'type': 'tileset', 'tilewidth': 10, 'tileheight': 10, 'tiles': [{'id': 0, "
                 "'objectgroup': {'objects': [{'width': 3, 'height': 4}]}}]}");
    write_quoted("things/a.tx", "<template><tileset firstgid='1' source='../sets/b.tsj'/>"
                                "<object gid='1' width='20' height='20'/></template>");
    write_quoted("things/b.tj", "{'type': 'template', 'object': {'rotation': 90, 'polygon': "
                                "[{'x': 0, 'y': 0}, {'x': 5, 'y': 0}, {'x': 0, 'y': 2}]}}");
}

TEST(tilesets_and_templates_of_either_format_work_in_either_map)
{
    static const char *const maps[] = {
        XML_MAP("<tileset firstgid='1' source='sets/a.tsx'/><tileset firstgid='5' "
                "source='sets\\b.tsj'/>"
                "<objectgroup name='W'><object gid='5' y='10'/>"
                "<object template='things/a.tx' y='20' width='40'/>"
                "<object template='things/a.tx' y='20' gid='1'/>"
                "<object template='things/b.tj' x='9'/></objectgroup>"),
        JSON_MAP("'tilesets': [{'firstgid': 1, 'source': 'sets/a.tsx'}, {'firstgid': 5, 'source': "
                 "'sets/b.tsj'}], 'layers': [{'type': 'objectgroup', 'name': 'W', 'objects': ["
                 "{'gid': 5, 'y': 10}, {'template': 'things/a.tx', 'y': 20, 'width': 40}, "
                 "{'template': 'things/a.tx', 'y': 20, 'gid': 1}, {'template': 'things/b.tj', 'x': "
                 "9}]}]"),
    };
    write_external_files();
    for (size_t i = 0; i < MF_COUNT_OF(maps); i++) {
        write_quoted("a", "%s", maps[i]);
        mf_world *world = level_from(LEVEL);
        assert_bounds(world, 0, 0, 0, 3, 4);
        assert_bounds(world, 1, 0, 0, 12, 8);
        assert_bounds(world, 2, 0, 0, 2, 4);
        assert_bounds(world, 3, 7, 0, 9, 5);
        mf_world_destroy(world);
    }
    const char *run = "moodflock-sim scene.json --predictor exact --ticks 1 --trajectory";
    assert_exits(1, "sets/a.tsx", "%s sets/a.tsx", run);
    assert_exits(1, "things/b.tj", "%s things/b.tj", run);
}

TEST(a_missing_file_is_an_error_if_it_is_needed_and_otherwise_a_warning)
{
#define GONE "<tileset firstgid='1' source='gone.tsx'/>"
    write_quoted("a",
                 XML_MAP(GONE "<layer name='W'><data encoding='csv'>0,0,0,0,1,0</data></layer>"));
    assert_refused(LEVEL, MF_ERROR_NOT_FOUND, "row 1, column 1: the tileset gone.tsx is missing");
    write_quoted("a", XML_OBJECT("template='gone.tx'"));
    assert_refused(LEVEL, MF_ERROR_NOT_FOUND, "object 7 (line 2): the template gone.tx is missing");

    write_quoted("a",
                 XML_MAP(GONE
                         "<objectgroup name='W'/><objectgroup name='Coins'>"
                         "<object template='gone.tx'/><object template='gone.tx'/></objectgroup>"));
    mf_world_destroy(level_from(LEVEL));
    assert_string_equal(level_warnings,
                        "scene.json: map.file: a: the tileset gone.tsx is missing\n"
                        "scene.json: map.file: a: the template gone.tx is missing\n");
}

typedef struct refusal {
    const char *map;
    mf_status status;
    const char *words;
} refusal;

TEST(a_damaged_or_oversized_map_is_named_with_its_place)
{
    static const refusal cases[] = {
        {"<map>\n<layer>\n</map>", MF_ERROR_INVALID, "a: line 3: not valid XML: mismatched tag"},
        {"<map>\n<layer>", MF_ERROR_INVALID, "line 2: not valid XML: the file ends too soon"},
        {JSON_DATA("'data': [1,\n2,\n3], oops"), MF_ERROR_INVALID, "a: line 4, column"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", MF_ERROR_INVALID, "cannot declare entities"},
        {"<tileset/>", MF_ERROR_INVALID, "not a Tiled map; its type is \"tileset\""},
        {"{'groups': []}", MF_ERROR_INVALID, "tilewidth is missing, so this is not a Tiled map"},
        {"<map orientation='isometric'/>", MF_ERROR_UNSUPPORTED, "only orthogonal maps"},
        {"<map width='4097' height='1' tilewidth='1' tileheight='1'/>", MF_ERROR_LIMIT,
         "the size is 4097 by 1 tiles; the limit is 4096"},
        {XML_DATA("encoding='csv'>1,1,1,1,x,1"), MF_ERROR_INVALID, "row 1, column 1: \"x\" is not"},
        {XML_DATA("encoding='csv'>4294967296"), MF_ERROR_INVALID, "\"4294967296\" is not a tile's"},
        {XML_DATA("encoding='csv'>1,1,1,1,1,1,1"), MF_ERROR_INVALID, "more than 3 by 2 tiles"},
        {XML_DATA("encoding='csv'>1,1,10,1,1,1"), MF_ERROR_INVALID,
         "row 0, column 2: tile 10 is in no tileset"},
        {JSON_DATA("'data': [1, -1]"), MF_ERROR_INVALID, "layer \"W\": row 0, column 1: \"-1\""},
        {JSON_MAP("'layers': [{'type': 'imagelayer'}, {'name': 'W', 'type': 'Tiles'}]"),
         MF_ERROR_INVALID, "layer \"W\": type is \"Tiles\""},
        {JSON_DATA("'x': 0"), MF_ERROR_INVALID, "data is missing"},
        {XML_DATA("encoding='base64'>AA*A"), MF_ERROR_INVALID, "not base64 at its character 3"},
        {XML_DATA("encoding='hex'>00"), MF_ERROR_UNSUPPORTED, "encoding is \"hex\""},
        {XML_DATA("encoding='base64' compression='lzma'>AA"), MF_ERROR_UNSUPPORTED, "\"lzma\""},
        {XML_DATA("><chunk width='1' height='1'/><chunk x='2000000000' width='1' height='1'/>"),
         MF_ERROR_LIMIT, "with the chunk at [2000000000, 0], the size is 2000000001 by 1"},
        {XML_OBJECT("x='1,5'"), MF_ERROR_INVALID, "object 7 (line 2): x is \"1,5\""},
        {XML_OBJECT("width='1e8' height='1'"), MF_ERROR_LIMIT, "a shape reaches 1e+08"},
        {XML_OBJECT("template='loop.tx'"), MF_ERROR_INVALID,
         "loop.tx: a template cannot be made from"},
        {XML_OBJECT("template='loop.tsx'"), MF_ERROR_INVALID,
         "loop.tsx: this is not a Tiled template"},
        {XML_OBJECT("template='.'"), MF_ERROR_INVALID, "a template must be a regular file"},
        {XML_MAP("<tileset source='loop.tsx'/><objectgroup name='W'/>"), MF_ERROR_INVALID,
         "loop.tsx: a tileset's file cannot have a source"},
    };
    write_quoted("loop.tx", "<template><object template='loop.tx'/></template>");
    write_quoted("loop.tsx", "<tileset source='loop.tsx'/>");
    for (const refusal *c = cases; c < cases + MF_COUNT_OF(cases); c++) {
        write_quoted("a", "%s", c->map);
        assert_refused(LEVEL, c->status, c->words);
    }
}

/* Writes a map in which `part` comes many times between `start` and `end`. */
static void write_repeated(const char *start, const char *part, int count, const char *end)
{
    write_quoted("start", "%s", start);
    write_quoted("part", "%s", part);
    write_quoted("end", "%s", end);
    assert_runs("(cat start; yes \"$(cat part)\" | head -n %d; cat end) >a", count);
}

TEST(too_much_of_anything_is_refused)
{
#define START "<map width='4096' height='4096' tilewidth='1' tileheight='1'>"
    write_repeated(START, "<group>", 1000, "");
    assert_refused(LEVEL, MF_ERROR_LIMIT, "line 32: nested deeper than the limit of 32");
    write_repeated("", "{'layers': [", 1000, "");
    assert_refused(LEVEL, MF_ERROR_LIMIT, "nested deeper than the limit of 32");
    write_repeated(START, "<layer name='W'/>", 9, "</map>");
    assert_refused(LEVEL, MF_ERROR_LIMIT, "(line 9): the layers together have more cells");
    write_repeated(START, "<group/>", 4097, "</map>");
    assert_refused(LEVEL, MF_ERROR_LIMIT, "more layers than the limit of 4096");
    write_repeated(START "<objectgroup name='W'>", "<object x='1' y='1'/>", 500000, "");
    assert_refused(LEVEL, MF_ERROR_LIMIT, "line 500000: the level has more values than the limit");
    write_repeated("{'layers': [", "{},", 1000000, "]}");
    assert_refused(LEVEL, MF_ERROR_LIMIT, "more values than the limit of 2000000");
    write_repeated(START "<objectgroup name='W'><object><polygon points='", "0,0 9,9 9,1 0,8", 3000,
                   "'/></object></objectgroup></map>");
    assert_refused(LEVEL, MF_ERROR_LIMIT, "too many or too tangled");

    write_repeated("<template><object/>", "<!-- a large file -->", 50000, "</template>");
    assert_runs("mv a large.tx");
    write_repeated(START "<objectgroup name='W'>", "<object template='large.tx'/>", 100,
                   "</objectgroup></map>");
    assert_refused(LEVEL, MF_ERROR_LIMIT, "more values than the limit of 2000000");
}

TEST(numbers_are_read_alike_where_decimals_have_commas)
{
    use_decimal_commas();
    write_quoted("a", XML_OBJECT("x='1.5' width='2.25' height='1'"));
    mf_world *from_xml = level_from(LEVEL);
    write_quoted("a", JSON_MAP("'layers': [{'type': 'objectgroup', 'name': 'W', 'objects': "
                               "[{'x': 1.5, 'width': 2.25, 'height': 1}]}]"));
    mf_world *from_json = level_from(LEVEL);
    use_decimal_points();
    assert_bounds(from_xml, 0, 1.5F, 0, 3.75F, 1);
    assert_int_equal(mf_world_hash(from_json), mf_world_hash(from_xml));
    mf_world_destroy(from_xml);
    mf_world_destroy(from_json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_in_both_formats_gives_the_same_tiles),
        cmocka_unit_test(compressed_data_of_the_wrong_size_is_refused),
        cmocka_unit_test(tilesets_and_templates_of_either_format_work_in_either_map),
        cmocka_unit_test(a_missing_file_is_an_error_if_it_is_needed_and_otherwise_a_warning),
        cmocka_unit_test(a_damaged_or_oversized_map_is_named_with_its_place),
        cmocka_unit_test(too_much_of_anything_is_refused),
        cmocka_unit_test(numbers_are_read_alike_where_decimals_have_commas),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
