/* A task in another format. */
#include "engine/run/commands.h"

#include "engine/read/selection.h"
#include "engine/run/events.h"
#include "engine/run/targets.h"

static int emit(const mx_target *target, const GString *content)
{
    if (!g_str_equal(target->media_type, MX_BINARY))
        return mx_emit_document(target->media_type, content);
    g_autofree char *base64 = g_base64_encode((const guchar *)content->str, content->len);
    mx_emit("document", json_pack("{s:s, s:s}", "media_type", MX_BINARY, "base64", base64));
    return EXIT_SUCCESS;
}

static int refuse_target(const char *name)
{
    g_autoptr(GString) known = g_string_new("");
    for (const mx_target *target = mx_targets; target->name; target++)
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", target->name);
    if (!name)
        return mx_refuse_option("to", "option 'to' must name the format to write: %s", known->str);
    return mx_refuse_option("to", "unknown format '%.64s'; the formats are %s", name, known->str);
}

int mx_command_convert(const mx_request *request)
{
    mx_task *task = request->task;
    const mx_target *target = mx_target_named(request->to);
    if (!target)
        return refuse_target(request->to);
    if (target->write_design && g_str_equal(request->options->semantics, "strict"))
        return mx_refuse_option("semantics", "%s has no strict semantics", target->title);
    const char *wanted = request->options->query;
    g_autoptr(GPtrArray) queries = g_ptr_array_new();
    for (guint i = 0; i < task->script->queries->len; i++)
        if (mx_query_is_wanted(task->script->queries->pdata[i], wanted))
            g_ptr_array_add(queries, task->script->queries->pdata[i]);
    if (wanted && queries->len == 0)
        return mx_refuse_option("query", "the task has no query '%s'", wanted);
    g_autoptr(GString) content = g_string_new("");
    return mx_target_write(target, content, task, queries)
               ? emit(target, content)
               : mx_refuse_source(task->source, &task->fault);
}
