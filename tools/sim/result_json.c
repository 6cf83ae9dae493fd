/* Formats the result of one run as JSON. */
#include "sim/result_json.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

/* Appends the value and releases it. NULL, which Jansson gives for invalid UTF-8, becomes "?". */
static void append_json(mf_text *line, json_t *value)
{
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) : NULL;
    mf_text_print(line, "%s", text ? text : "\"?\"");
    free(text);
    json_decref(value);
}

static void append_key(mf_text *line, bool is_first, const char *key)
{
    mf_text_print(line, "%s", is_first ? "" : ", ");
    append_json(line, json_string(key));
    mf_text_print(line, ": ");
}

static void append_metrics(mf_text *line, const mf_world *world, const mf_metrics *m)
{
    mf_text_print(
        line,
        "{\"agents\": %u, \"polarization\": %.9g, \"mean_speed\": %.9g, \"mean_neighbors\": %.9g, "
        "\"nearest_distance\": %.9g, \"clusters\": %u, \"contacts\": %" PRIu64,
        m->agents, m->polarization, m->mean_speed, m->mean_neighbors, m->nearest_distance,
        m->clusters, m->contacts);
    for (uint32_t e = 0; e < MF_EMOTION_COUNT; e++)
        mf_text_print(line, ", \"%s\": %u", mf_emotion_name((mf_emotion)e), m->emotions[e]);
    for (uint32_t s = MF_SCORE_COUNT; s < mf_world_score_count(world); s++) {
        mf_text_print(line, "%s", s == MF_SCORE_COUNT ? ", \"own_emotions\": {" : "");
        append_key(line, s == MF_SCORE_COUNT, mf_world_emotion_name(world, mf_emotion_of_score(s)));
        mf_text_print(line, "%u%s", m->all_emotions[mf_emotion_of_score(s)],
                      s + 1 == mf_world_score_count(world) ? "}" : "");
    }
    mf_text_print(line, "}");
}

static mf_status append_groups(mf_text *line, const mf_world *world, mf_error *error)
{
    uint32_t count = mf_world_group_count(world);
    mf_metrics *metrics = calloc(count + 1, sizeof *metrics);
    mf_status status = metrics ? mf_world_measure(world, metrics, count, sizeof *metrics, error)
                               : MF_FAIL_MEMORY(error);
    for (mf_group_id g = 0; status == MF_OK && g < count; g++) {
        mf_group_def group;
        status = mf_group_get(world, g, &group, sizeof group, error);
        append_key(line, g == 0, group.name);
        append_metrics(line, world, &metrics[g]);
    }
    free(metrics);
    return status;
}

mf_status result_json_write(const sweep *runs, uint64_t number, const run *r, mf_text *line,
                            mf_error *error)
{
    mf_text_print(line, "{");
    run_summarize(r, line);
    mf_text_print(line, ", \"run\": %" PRIu64 ", \"settings\": {", number + 1);
    for (uint32_t a = 0; a < runs->axis_count; a++) {
        const char *text = sweep_value(runs, a, number);
        json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
        append_key(line, a == 0, runs->axes[a].path);
        append_json(line, value ? value : json_string(text));
    }
    mf_text_print(line, "}, \"groups\": {");
    MF_TRY(append_groups(line, r->world, error));
    mf_text_print(line, "}}\n");
    return line->failed ? MF_FAIL_MEMORY(error) : MF_OK;
}
