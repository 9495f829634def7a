/* A task in another format. */
#include "engine/run/commands.h"

#include "engine/run/events.h"
#include "engine/write/task.h"

static const struct {
    const char *name;
    const char *media_type;
    bool (*write)(GString *out, mx_task *task);
} targets[] = {
    {"json", "application/json", mx_write_task_json},
    {"moxi", MX_PLAIN_TEXT, mx_write_task_text},
};

int mx_command_convert(const mx_request *request)
{
    mx_task *task = request->task;
    g_autoptr(GString) known = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_string_append_printf(known, "%s%s", i ? ", " : "", targets[i].name);
        if (g_strcmp0(request->to, targets[i].name) != 0)
            continue;
        g_autoptr(GString) text = g_string_new("");
        return targets[i].write(text, task) ? mx_emit_document(targets[i].media_type, text)
                                            : mx_refuse_source(task->source, &task->fault);
    }
    if (!request->to)
        return mx_refuse_option("to", "option 'to' must name the format to write: %s", known->str);
    return mx_refuse_option("to", "unknown format '%.64s'; the formats are %s", request->to,
                            known->str);
}
