/* Reads Tiled's files into trees within the limits of a level, and reads values from those trees.
 */
#include "scene/document.h"
#include "scene/keys.h"
#include "scene/levels/tiled.h"
#include "support/c_locale.h"
#include "support/input.h"
#include "support/paths.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_FILES 4096
#define MAX_WARNINGS 10
#define MAX_NUMBER 1e9

mf_status mf_read_level_text(const char *path, mf_text *text, mf_error *error)
{
    mf_text bytes;
    MF_TRY(mf_read_file(path, MF_MAX_SCENE_SIZE, &bytes, error));
    mf_status status = mf_decode_text(bytes.bytes, bytes.size, MF_MAX_SCENE_SIZE, text, error);
    mf_text_free(&bytes);
    return mf_prefix_failure(status, path, error);
}

mf_status mf_check_tiled_values(size_t values, mf_error *error)
{
    if (values <= MF_MAX_TILED_VALUES)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_LIMIT, "the level has more values than the limit of %d",
                   MF_MAX_TILED_VALUES);
}

/* If a list of numbers follows the key that ends at `at`, rewrites the list in place as a string.
 * Its line breaks move behind the string, so that later lines keep their numbers. */
static void quote_list(char *at)
{
    char *list = at + strspn(at, " \t\n:");
    char *end = *list == '[' ? list + 1 + strspn(list + 1, "0123456789+-., \t\n") : list;
    if (end == list || *end != ']')
        return;
    char *out = list;
    *out++ = '"';
    for (const char *c = list + 1; c < end; c++)
        if (*c != '\n')
            *out++ = (char)(*c == '\t' ? ' ' : *c);
    *out++ = '"';
    memset(out, '\n', (size_t)(end + 1 - out));
}

/* Jansson takes some 40 bytes for a number, so the lists of tiles become strings before it sees
 * them, and the other values are counted. */
static mf_status prepare_json(mf_text *text, size_t *values, mf_error *error)
{
    size_t line = 1;
    for (char *c = text->bytes; *c; c++) {
        line += *c == '\n';
        *values += *c == ',' || *c == '{' || *c == '[';
        if (mf_check_tiled_values(*values, error) != MF_OK) {
            mf_error_prefix(error, "line %zu: ", line);
            return MF_ERROR_LIMIT;
        }
        if (*c != '"')
            continue;
        size_t length = mf_string_length(c);
        if (strncmp(c, "\"data\"", strlen("\"data\"")) == 0)
            quote_list(c + length);
        c += length - 1;
    }
    return MF_OK;
}

static mf_status parse_json(mf_text *text, size_t *values, json_t **root, mf_error *error)
{
    MF_TRY(prepare_json(text, values, error));
    locale_t before = uselocale(LC_GLOBAL_LOCALE); /* c_locale.h says why */
    mf_status status = mf_parse_json(text, root, error);
    uselocale(before);
    return status;
}

static mf_status check_type(const json_t *root, const char *type, mf_error *error)
{
    const char *found = mf_string_at(root, "type", NULL);
    if (found && strcmp(found, type) != 0)
        return MF_FAIL(error, MF_ERROR_INVALID, "this is not a Tiled %s; its type is \"%.40s\"",
                       type, found);
    if (!json_is_object(root))
        return MF_FAIL(error, MF_ERROR_INVALID, "this is not a Tiled %s", type);
    return MF_OK;
}

mf_status mf_parse_tiled(mf_tiled_map *map, mf_text *text, const char *type, json_t **root,
                         mf_error *error)
{
    map->bytes_read += text->size;
    if (map->bytes_read > MF_MAX_DATA_SIZE)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "the level's files together are larger than the limit of %zu MiB",
                       MF_MAX_DATA_SIZE / MF_MIB);
    MF_TRY(text->bytes[strspn(text->bytes, " \t\n")] == '<'
               ? mf_parse_tiled_xml(text, &map->values_read, root, error)
               : parse_json(text, &map->values_read, root, error));
    return check_type(*root, type, error);
}

static mf_status read_file(mf_tiled_map *map, mf_tiled_file *file, const char *type,
                           mf_error *error)
{
    /* A level must not be able to make its reader wait on a pipe or a terminal. */
    const char *path = file->path.bytes;
    struct stat found;
    if (stat(path, &found) == 0 && !S_ISREG(found.st_mode))
        return MF_FAIL(error, MF_ERROR_INVALID, "%s: a %s must be a regular file", path, type);
    mf_text text = {0};
    mf_status status = mf_read_level_text(path, &text, error);
    if (status != MF_OK)
        return status == MF_ERROR_NOT_FOUND ? MF_OK : status;
    file->size = text.size;
    status = mf_parse_tiled(map, &text, type, &file->root, error);
    mf_text_free(&text);
    return mf_prefix_failure(status, path, error);
}

/* Finds the file at a path among those that were read, or else reads it. */
static mf_status load_path(mf_tiled_map *map, const char *path, const char *type,
                           mf_tiled_file **file, mf_error *error)
{
    const json_t *index = json_object_get(map->files_by_path, path);
    if (index) {
        *file = &map->files[json_integer_value(index)];
        return (*file)->root
                   ? mf_prefix_failure(check_type((*file)->root, type, error), path, error)
                   : MF_OK;
    }
    if (map->file_count == MAX_FILES)
        return MF_FAIL(error, MF_ERROR_LIMIT, "the level has more files than the limit of %d",
                       MAX_FILES);
    if (!map->files)
        map->files = calloc(MAX_FILES, sizeof *map->files);
    if (!map->files || json_object_set_new_nocheck(map->files_by_path, path,
                                                   json_integer((json_int_t)map->file_count)) != 0)
        return MF_FAIL_MEMORY(error);
    *file = &map->files[map->file_count++];
    mf_text_print(&(*file)->path, "%s", path);
    return (*file)->path.failed ? MF_FAIL_MEMORY(error) : read_file(map, *file, type, error);
}

mf_status mf_load_tiled_file(mf_tiled_map *map, const char *from, const char *name,
                             const char *type, mf_tiled_file **file, mf_error *error)
{
    mf_text path = mf_path_beside(from, name);
    mf_status status =
        path.failed ? MF_FAIL_MEMORY(error) : load_path(map, path.bytes, type, file, error);
    mf_text_free(&path);
    return status;
}

void mf_tiled_warn(mf_tiled_map *map, const mf_error *warning)
{
    if (json_object_size(map->warnings) < MAX_WARNINGS)
        (void)json_object_set_new_nocheck(map->warnings, warning->message, json_true());
}

/* Returns NaN for a value that is not a number. */
static double number_of(const json_t *value)
{
    double number = json_number_value(value);
    bool is_number = json_is_number(value) || mf_parse_number(json_string_value(value), &number);
    return is_number ? number : (double)NAN;
}

mf_status mf_tiled_number(const json_t *element, const char *key, double *number, mf_error *error)
{
    const json_t *value = json_object_get(element, key);
    if (!value)
        return MF_OK;
    double found = number_of(value);
    if (!(fabs(found) <= MAX_NUMBER))
        return MF_FAIL_VALUE(error, key, value, "a number from %.0f to %.0f", -MAX_NUMBER,
                             MAX_NUMBER);
    *number = found;
    return MF_OK;
}

mf_status mf_tiled_integer(const json_t *element, const char *key, int64_t least, int64_t most,
                           int64_t *number, mf_error *error)
{
    const json_t *value = json_object_get(element, key);
    if (!value)
        return MF_OK;
    double found = number_of(value);
    if (!(found >= (double)least && found <= (double)most && found == floor(found)))
        return MF_FAIL_VALUE(error, key, value, "a whole number from %" PRId64 " to %" PRId64,
                             least, most);
    *number = (int64_t)found;
    return MF_OK;
}

mf_status mf_tiled_pair(const json_t *element, const char *x_key, const char *y_key, double pair[2],
                        mf_error *error)
{
    MF_TRY(mf_tiled_number(element, x_key, &pair[0], error));
    return mf_tiled_number(element, y_key, &pair[1], error);
}

mf_status mf_prefix_element(mf_status status, const char *noun, const json_t *element,
                            mf_error *error)
{
    if (status == MF_OK)
        return MF_OK;
    const char *name = mf_string_at(element, "name", "");
    double id = number_of(json_object_get(element, "id"));
    const json_t *line = json_object_get(element, MF_TILED_LINE);
    mf_error_prefix(error, ": ");
    if (line)
        mf_error_prefix(error, " (line %" JSON_INTEGER_FORMAT ")", json_integer_value(line));
    if (*name)
        mf_error_prefix(error, " \"%.80s\"", name);
    else if (!isnan(id))
        mf_error_prefix(error, " %.10g", id);
    mf_error_prefix(error, "%s", noun);
    return status;
}
