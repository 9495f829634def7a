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

static void keep_last(void *listener, json_t *message)
{
    json_t **last = listener;
    json_decref(*last);
    *last = message;
}

json_t *run_engine(const char *source, guint query, void (*run)(mx_search *search), int64_t bound)
{
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    cr_assert(query < task.script->queries->len);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[query]);
    mx_gauge gauge = {-1, -1};
    json_t *result = NULL;
    mx_attempt_run(&(mx_attempt){.flat = flat,
                                 .run = run,
                                 .bound = bound,
                                 .gauge = &gauge,
                                 .report = keep_last,
                                 .listener = &result});
    cr_assert(!json_object_get(result, "rejected"), "%s in\n%s", mx_wire_text(result, "detail"),
              source);
    json_object_set_new(result, "safe_depth", json_integer(gauge.safe_depth));
    return result;
}

int trace_length(const json_t *result)
{
    const json_t *trace = json_object_get(result, "trace");
    return (int)json_array_size(json_object_get(trace, "states")) -
           json_is_null(json_object_get(trace, "loop"));
}
