/* Turns a scene's text into strict JSON, checks its size, and parses it with Jansson. */
#include "scene/json.h"

#include "moodflock/agent.h"
#include "moodflock/obstacle.h"

#include <locale.h>
#include <string.h>

#define MAX_DEPTH 32

static size_t line_of(const mf_text *text, const char *at)
{
    size_t line = 1;
    for (const char *c = text->bytes; c < at; c++)
        line += *c == '\n';
    return line;
}

size_t mf_string_length(const char *quote)
{
    size_t length = 1;
    while (quote[length] && quote[length] != '"')
        length += quote[length] == '\\' && quote[length + 1] ? 2 : 1;
    return length + (quote[length] == '"');
}

size_t mf_comment_length(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return strcspn(at, "\n");
    const char *end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - at) : 0;
}

/* Overwrites comments and trailing commas with spaces, so that Jansson's errors give the right line
 * and column. It also limits the nesting, which bounds the recursion in other files. */
static mf_status make_strict(mf_text *text, mf_error *error)
{
    char *comma = NULL; /* the last comma, until a token follows it */
    char last = '[';
    int depth = 0;
    for (char *c = text->bytes; *c; c++) {
        for (size_t i = 0, length = mf_comment_length(c); i < length; i++)
            c[i] = c[i] == '\n' ? '\n' : ' ';
        if (c[0] == '/' && c[1] == '*')
            return MF_FAIL(error, MF_ERROR_INVALID, "line %zu: this comment has no end",
                           line_of(text, c));
        if (strchr(" \t\n", *c))
            continue;
        if (*c == '"')
            c += mf_string_length(c) - 1;
        else if ((*c == '[' || *c == '{') && ++depth > MAX_DEPTH)
            return MF_FAIL(error, MF_ERROR_LIMIT, "line %zu: nested deeper than the limit of %d",
                           line_of(text, c), MAX_DEPTH);
        else if (*c == ']' || *c == '}')
            depth--;
        if (comma && (*c == ']' || *c == '}'))
            *comma = ' ';
        comma = *c == ',' && !strchr("[{,", last) ? c : NULL;
        last = *c;
    }
    return MF_OK;
}

/* Counts agents and the points of shapes from the brackets alone. It never counts too many. */
typedef struct size_check {
    const char *key;                 /* the opening quote of the last string */
    const char *keys[MAX_DEPTH + 1]; /* the key of the open list at each depth */
    int depth;
    size_t agents, obstacle_points, area_points;
} size_check;

static bool is_key(const char *quote, const char *key)
{
    return quote && strncmp(quote + 1, key, strlen(key)) == 0 && quote[strlen(key) + 1] == '"';
}

static void count_opening(size_check *check, char bracket)
{
    check->keys[++check->depth] = bracket == '[' ? check->key : NULL;
    check->key = NULL;
    if (check->depth == 5 && bracket == '{')
        check->agents += is_key(check->keys[2], "groups") && is_key(check->keys[4], "agents");
    if (check->depth < 4 || bracket != '[')
        return;
    size_t points = check->depth >= 5 || is_key(check->keys[4], "circle");
    points += is_key(check->keys[4], "rectangle") ? 4 : 0;
    check->obstacle_points += is_key(check->keys[2], "obstacles") ? points : 0;
    check->area_points += is_key(check->keys[2], "areas") ? points : 0;
}

static mf_status check_count(const mf_text *text, const char *at, size_t count, const char *noun,
                             size_t limit, mf_error *error)
{
    if (count <= limit)
        return MF_OK;
    return MF_FAIL(error, MF_ERROR_LIMIT,
                   "line %zu: this brings the scene to %zu %s; the limit is %zu", line_of(text, at),
                   count, noun, limit);
}

/* Jansson needs twenty times the text's size in memory, so the limits are checked first. */
static mf_status check_sizes(mf_text *text, mf_error *error)
{
    size_check check = {0};
    for (char *c = text->bytes; *c && check.depth >= 0; c++) {
        if (*c == '"') {
            check.key = c;
            c += mf_string_length(c) - 1;
        } else if (*c == '[' || *c == '{') {
            count_opening(&check, *c);
        } else if (*c == ']' || *c == '}') {
            check.depth--;
        }
        MF_TRY(check_count(text, c, check.agents, "agents", MF_MAX_AGENTS, error));
        MF_TRY(check_count(text, c, check.obstacle_points, "obstacle points",
                           MF_MAX_OBSTACLE_POINTS, error));
        MF_TRY(
            check_count(text, c, check.area_points, "area points", MF_MAX_OBSTACLE_POINTS, error));
    }
    return MF_OK;
}

static mf_status parse_in_place(mf_text *text, json_t **value, mf_error *error)
{
    MF_TRY(make_strict(text, error));
    MF_TRY(check_sizes(text, error));
    json_error_t failure;
    *value =
        json_loadb(text->bytes, text->size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &failure);
    if (*value)
        return MF_OK;
    if (json_error_code(&failure) == json_error_out_of_memory || failure.line < 1)
        return MF_FAIL_MEMORY(error);
    if (json_error_code(&failure) == json_error_null_character ||
        json_error_code(&failure) == json_error_null_byte_in_key)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "line %d, column %d: text cannot hold the character \\u0000", failure.line,
                       failure.column);
    return MF_FAIL(error, MF_ERROR_INVALID, "line %d, column %d: not valid JSON: %s", failure.line,
                   failure.column, failure.text);
}

mf_status mf_parse_json(const mf_text *text, json_t **value, mf_error *error)
{
    mf_text copy = {0};
    mf_text_append(&copy, text->bytes, text->size);
    mf_status status = copy.failed ? MF_FAIL_MEMORY(error) : parse_in_place(&copy, value, error);
    mf_text_free(&copy);
    return status;
}

/* Returning -1 stops Jansson's dump once the buffer is full. */
static int add_to_quote(const char *bytes, size_t size, void *context)
{
    mf_quoted *quoted = context;
    size_t length = strlen(quoted->text);
    size_t limit = sizeof quoted->text - sizeof "...";
    if (length > limit)
        return -1;
    size_t room = limit - length;
    memcpy(quoted->text + length, bytes, size < room ? size : room);
    if (size <= room)
        return 0;
    memcpy(quoted->text + length + room, "...", sizeof "...");
    return -1;
}

mf_quoted mf_quote_json(const json_t *value)
{
    mf_quoted quoted = {""};
    if (!value)
        return (mf_quoted){"missing"};
    locale_t before = uselocale(LC_GLOBAL_LOCALE);
    json_dump_callback(value, add_to_quote, &quoted, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    uselocale(before);
    return quoted;
}
