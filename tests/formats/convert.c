#include "convert.h"

#include "engine/pass/spelling.h"
#include "engine/run/targets.h"
#include "engine/search/engines.h"

void read_bytes(mx_task *task, const GString *source)
{
    bool ok = mx_task_read(task, source->str, source->len, NULL);
    cr_assert(ok, "%s, at byte %u of\n%.2000s", task->fault.message, task->fault.offset,
              source->str);
}

GString *try_to_convert(const GString *source, const char *to, mx_fault *fault)
{
    g_auto(mx_task) task = {0};
    read_bytes(&task, source);
    mx_spell_out_formulas(task.script);
    g_autoptr(GString) out = g_string_new("");
    bool is_written = mx_target_write(mx_target_named(to), out, &task, task.script->queries);
    *fault = task.fault;
    return is_written ? g_steal_pointer(&out) : NULL;
}

GString *convert(const GString *source, const char *to)
{
    mx_fault fault;
    GString *out = try_to_convert(source, to, &fault);
    cr_assert_not_null(out, "%s in\n%.2000s", fault.message, source->str);
    return out;
}

static void gather(void *result, json_t *message)
{
    json_object_update_new(result, message);
}

json_t *decide(const GString *source, guint query, void (*run)(mx_search *search), int64_t bound)
{
    g_auto(mx_task) task = {0};
    read_bytes(&task, source);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[query]);
    json_t *result = json_object();
    mx_attempt_run(&(mx_attempt){.run = run,
                                 .bound = bound,
                                 .flats = &flat,
                                 .flat_count = 1,
                                 .gauge = &(mx_gauge){-1, -1, -1},
                                 .report = gather,
                                 .listener = result});
    return result;
}

char *verdicts(const GString *source)
{
    g_auto(mx_task) task = {0};
    read_bytes(&task, source);
    GString *all = g_string_new("");
    for (guint i = 0; i < task.script->queries->len; i++) {
        g_autoptr(json_t) result = decide(source, i, mx_run_ic3, -1);
        g_string_append_printf(all, "%s%s%c", i ? " " : "",
                               ((mx_query *)task.script->queries->pdata[i])->name,
                               mx_wire_is(result, "verdict", "reachable")     ? '+'
                               : mx_wire_is(result, "verdict", "unreachable") ? '-'
                                                                              : '?');
    }
    return g_string_free(all, FALSE);
}
