#include "engine/run/sharing.h"

/* Over infinitely many states the search may never end, and the verdicts are waiting. It gets this
 * many microseconds, and this multiple of what the queries took one by one. */
enum { LEAST_EFFORT = 3000000, EFFORT_FACTOR = 8 };

static const json_t *part_of(const mx_question *asked, const char *key)
{
    return json_object_get(json_object_get(asked->result, "trace"), key);
}

bool mx_sharing_holds_back(const mx_question *asked)
{
    return asked->group && (json_object_size(part_of(asked, "constants")) ||
                            json_array_size(part_of(asked, "functions")));
}

/* Lists the held questions in `held`, and tells whether they agree. */
static bool agree(mx_question *group, guint count, GPtrArray *held)
{
    bool same = true;
    for (mx_question *asked = group; asked < group + count; asked++) {
        if (!mx_sharing_holds_back(asked))
            continue;
        g_ptr_array_add(held, asked);
        same = same &&
               json_equal(part_of(asked, "constants"), part_of(held->pdata[0], "constants")) &&
               json_equal(part_of(asked, "functions"), part_of(held->pdata[0], "functions"));
    }
    return same;
}

void mx_sharing_reconcile(mx_question *group, guint count, int64_t most)
{
    g_autoptr(GPtrArray) held = g_ptr_array_new();
    if (agree(group, count, held))
        return;
    mx_question **members = (mx_question **)held->pdata;
    int64_t effort = LEAST_EFFORT;
    for (guint i = 0; i < held->len; i++)
        effort += EFFORT_FACTOR * members[i]->spent;
    bool was_cut_short = false;
    json_t *result = mx_question_race(members, held->len, MIN(effort, most), &was_cut_short);
    const json_t *traces = json_object_get(result, "traces");
    for (guint i = 0; traces && i < held->len; i++) {
        json_object_set(members[i]->result, "trace", json_array_get(traces, i));
        json_object_set(members[i]->result, "engine", json_object_get(result, "engine"));
        json_object_set(members[i]->result, "solvers", json_object_get(result, "solvers"));
    }
    json_decref(result);
}

void mx_sharing_release(mx_question *group, guint count)
{
    g_autoptr(GPtrArray) held = g_ptr_array_new();
    bool same = agree(group, count, held);
    for (guint i = 0; i < held->len; i++) {
        if (!same)
            mx_question_warn(
                held->pdata[i], "no_shared_model",
                "no values of the declared constants and functions were found that serve every "
                "reachable query of this :queries, so each trace has its own");
        mx_question_publish(held->pdata[i]);
    }
}
