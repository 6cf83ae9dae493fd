/* Parses the flags of a sweep, and maps a run's number to its values. */
#include "sim/sweep.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool sweep_is_asked_for(const cli *args)
{
    return cli_text(args, "seeds") || cli_text(args, "sweep") || cli_text(args, "shard");
}

/* Reads digits, and then `after`. Returns what follows, or NULL. */
static const char *read_whole(const char *text, const char *after, uint64_t *whole)
{
    size_t digits = text ? strspn(text, "0123456789") : 0;
    if (digits == 0 || strncmp(text + digits, after, strlen(after)) != 0)
        return NULL;
    errno = 0;
    *whole = strtoull(text, NULL, 10);
    return errno || *whole > INT64_MAX ? NULL : text + digits + strlen(after);
}

static bool read_pair(const char *text, const char *between, uint64_t *first, uint64_t *second)
{
    const char *end = read_whole(read_whole(text, between, first), "", second);
    return end && !*end;
}

/* Ends each value with a NUL, at the commas outside brackets and quotes. Returns how many there
 * are, or 0 if one is empty. */
static uint32_t split(char *values)
{
    uint32_t count = 1;
    int depth = 0;
    bool is_quoted = false;
    const char *start = values;
    char *c = values;
    for (; *c; c++) {
        if (is_quoted && *c == '\\' && c[1])
            c++;
        else if (*c == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted)
            depth += (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
        if (*c != ',' || is_quoted || depth != 0)
            continue;
        if (c == start)
            return 0;
        *c = '\0';
        start = c + 1;
        count++;
    }
    return c == start ? 0 : count;
}

static void add_axis(const cli *args, sweep *s, char *text)
{
    char *values = strchr(text, '=');
    if (!values || values == text)
        cli_bad_usage(args, "--sweep is \"%s\"; it must be PATH=V1,V2,...", text);
    *values++ = '\0';
    uint32_t count = split(values);
    if (count == 0)
        cli_bad_usage(args, "--sweep %s has an empty value", text);
    for (uint32_t a = 0; a < s->axis_count; a++)
        if (strcmp(s->axes[a].path, text) == 0)
            cli_bad_usage(args, "--sweep %s is given twice", text);
    if (strcmp(text, "seed") == 0 && (s->has_seeds || cli_text(args, "seed")))
        cli_bad_usage(args, "--sweep seed and --%s both give the seed",
                      s->has_seeds ? "seeds" : "seed");
    const char *key = strrchr(text, '.');
    if (key && strcmp(key, ".predictor") == 0 && cli_text(args, "predictor"))
        cli_bad_usage(args, "--predictor would take the place of each value of --sweep %s", text);
    if (s->axis_count == SWEEP_MAX_AXES)
        cli_bad_usage(args, "--sweep may be given at most %u times", SWEEP_MAX_AXES);
    s->axes[s->axis_count++] = (sweep_axis){text, count};
    s->runs = s->runs > SWEEP_MAX_RUNS ? s->runs : s->runs * count;
}

sweep sweep_from(const cli *args)
{
    const char *seeds = cli_text(args, "seeds");
    const char *shard = cli_text(args, "shard");
    sweep s = {.has_seeds = seeds != NULL, .shard = 1, .shards = 1};
    uint64_t last = 0;
    if (seeds && (!read_pair(seeds, "..", &s.first_seed, &last) || last < s.first_seed))
        cli_bad_usage(
            args, "--seeds is \"%s\"; it must be A..B, two whole numbers with A at most B", seeds);
    if (seeds && cli_text(args, "seed"))
        cli_bad_usage(args, "--seed and --seeds both give the seed");
    if (shard && (!read_pair(shard, "/", &s.shard, &s.shards) || s.shard < 1 || s.shard > s.shards))
        cli_bad_usage(args, "--shard is \"%s\"; it must be I/N, with I from 1 to N", shard);
    s.shard--;
    s.runs = s.seed_count = last - s.first_seed + 1;
    for (const cli_setting *given = args->given; given < args->given + args->count; given++)
        if (strcmp(given->name, "sweep") == 0)
            add_axis(args, &s, given->value);
    if (s.runs > SWEEP_MAX_RUNS)
        cli_bad_usage(args, "the study has more than %u runs", SWEEP_MAX_RUNS);
    return s;
}

uint64_t sweep_stride(const sweep *s, uint32_t axis)
{
    uint64_t stride = s->seed_count;
    while (++axis < s->axis_count)
        stride *= s->axes[axis].count;
    return stride;
}

const char *sweep_value(const sweep *s, uint32_t axis, uint64_t run)
{
    const char *value = s->axes[axis].path;
    for (uint64_t n = run / sweep_stride(s, axis) % s->axes[axis].count + 1; n > 0; n--)
        value += strlen(value) + 1;
    return value;
}
