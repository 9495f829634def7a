#include "support.h"

#include "engine/read/parse.h"

#include <string.h>

void read_task(mx_task *task, const char *source)
{
    bool ok = mx_task_read(task, source, strlen(source), NULL);
    cr_assert(ok, "%s, at \"%.60s\" in\n%.2000s", task->fault.message,
              task->source + task->fault.offset, source);
}

mx_term read_term(mx_task *task, const char *text)
{
    mx_sexp items;
    cr_assert(mx_parse_text(&task->arena, text, strlen(text), &items, &task->fault) &&
                  items.count == 1,
              "%s", text);
    task->reader.no_primes_in = NULL;
    task->reader.reads_values = true;
    mx_term term = mx_read_term(&task->reader, items.items);
    cr_assert(term != MX_NO_TERM, "%s in %s", task->fault.message, text);
    return term;
}

static void gather(void *result, json_t *message)
{
    if (json_object_get(message, "verdict"))
        json_object_del(result, "claimed");
    json_object_update_new(result, message);
}

json_t *run_attempt(const char *source, guint query, mx_attempt attempt, bool is_strict)
{
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    g_autoptr(GPtrArray) flats = g_ptr_array_new_with_free_func((GDestroyNotify)mx_flat_free);
    do {
        cr_assert(query < task.script->queries->len);
        mx_flat *flat = mx_flat_new(task.script, task.script->queries->pdata[query++]);
        flat->is_strict = is_strict;
        g_ptr_array_add(flats, flat);
    } while (flats->len < attempt.flat_count);
    mx_gauge gauge = {-1, -1, -1};
    json_t *result = json_object();
    attempt.flats = (mx_flat **)flats->pdata;
    attempt.flat_count = flats->len;
    attempt.gauge = &gauge;
    attempt.means.memory = attempt.means.memory ? attempt.means.memory : 64 << 20;
    attempt.means.threads = 2;
    attempt.report = gather;
    attempt.listener = result;
    mx_attempt_run(&attempt);
    cr_assert(!json_object_get(result, "rejected"), "%s in\n%s", mx_wire_text(result, "detail"),
              source);
    json_object_set_new(result, "safe_depth", json_integer(gauge.safe_depth));
    return result;
}

json_t *run_engine(const char *source, guint query, void (*run)(mx_search *search), int64_t bound)
{
    return run_attempt(source, query, (mx_attempt){.run = run, .bound = bound}, false);
}

int trace_length(const json_t *result)
{
    const json_t *trace = json_object_get(result, "trace");
    return (int)json_array_size(json_object_get(trace, "states")) -
           json_is_null(json_object_get(trace, "loop"));
}
