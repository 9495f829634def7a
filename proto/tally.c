#include "proto/tally.h"

#include "proto/wire.h"

#include <glib.h>

typedef struct {
    bool answered;
    int64_t safe_depth;
} query_state;

struct mx_tally {
    json_t *queries;
    query_state *states;
};

mx_tally *mx_tally_new(json_t *queries)
{
    mx_tally *tally = g_new(mx_tally, 1);
    tally->queries = json_incref(queries);
    tally->states = g_new(query_state, json_array_size(queries));
    for (size_t index = 0; index < json_array_size(queries); index++)
        tally->states[index] = (query_state){.safe_depth = -1};
    return tally;
}

void mx_tally_free(mx_tally *tally)
{
    if (!tally)
        return;
    json_decref(tally->queries);
    g_free(tally->states);
    g_free(tally);
}

static bool names_query(const json_t *event, const json_t *query)
{
    return mx_wire_is(event, "system", mx_wire_text(query, "system")) &&
           mx_wire_is(event, "query", mx_wire_text(query, "query"));
}

bool mx_tally_note(mx_tally *tally, const json_t *event)
{
    size_t count = json_array_size(tally->queries);
    if (mx_wire_is(event, "event", "queries"))
        return json_array_size(json_object_get(event, "queries")) == count;
    bool is_result = mx_wire_is(event, "event", "result");
    if (!is_result && !mx_wire_is(event, "event", "progress"))
        return mx_wire_is(event, "event", "warning") || mx_wire_is(event, "event", "explain");

    int64_t index = mx_wire_integer(event, "index");
    if (index < 0 || (size_t)index >= count)
        return false;
    query_state *state = &tally->states[index];
    if (!is_result) {
        state->safe_depth = MAX(state->safe_depth, mx_wire_integer(event, "safe_depth"));
        return true;
    }
    if (state->answered || !names_query(event, json_array_get(tally->queries, (size_t)index)))
        return false;
    state->answered = true;
    return true;
}

json_t *mx_tally_missing(const mx_tally *tally, const char *reason, const char *detail)
{
    json_t *results = json_array();
    for (size_t index = 0; index < json_array_size(tally->queries); index++) {
        if (tally->states[index].answered)
            continue;
        const json_t *query = json_array_get(tally->queries, index);
        json_array_append_new(results,
                              json_pack("{s:I, s:s, s:s, s:s, s:s, s:o, s:I}", "index",
                                        (json_int_t)index, "system", mx_wire_text(query, "system"),
                                        "query", mx_wire_text(query, "query"), "verdict", "unknown",
                                        "reason", reason, "detail", mx_wire_string(detail),
                                        "safe_depth", (json_int_t)tally->states[index].safe_depth));
    }
    return results;
}
