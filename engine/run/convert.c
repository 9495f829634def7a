/* A task in another format. */
#include "engine/run/commands.h"

#include "engine/read/selection.h"
#include "engine/run/events.h"
#include "engine/run/lowering.h"
#include "engine/write/task.h"

#define BINARY "application/octet-stream"

typedef struct {
    const char *name;
    const char *media_type;
    bool (*write_task)(GString *out, mx_task *task);
    /* In place of that, for a format of hardware. */
    void (*write_design)(GString *out, const mx_design *design);
    mx_obstacle obstacle;
    const char *title;
} target;

static const target targets[] = {
    {"json", "application/json", .write_task = mx_write_task_json},
    {"moxi", MX_PLAIN_TEXT, .write_task = mx_write_task_text},
    {"btor2", MX_PLAIN_TEXT, NULL, mx_write_btor2, mx_btor2_obstacle, "Btor2"},
    {"aig", BINARY, NULL, mx_write_aiger_binary, mx_aiger_obstacle, "AIGER"},
    {"aag", MX_PLAIN_TEXT, NULL, mx_write_aiger_ascii, mx_aiger_obstacle, "AIGER"},
};

static int emit(const target *to, const GString *content)
{
    if (!g_str_equal(to->media_type, BINARY))
        return mx_emit_document(to->media_type, content);
    g_autofree char *base64 = g_base64_encode((const guchar *)content->str, content->len);
    mx_emit("document", json_pack("{s:s, s:s}", "media_type", BINARY, "base64", base64));
    return EXIT_SUCCESS;
}

/* A design's terms have no array sort that its variables lack. */
static bool suits(const mx_task *task, const target *to)
{
    const mx_system *system = task->script->systems->pdata[0];
    for (uint32_t i = 0; i < system->variables.count; i++)
        if (to->obstacle(task->script->terms, system->variables.items[i]))
            return false;
    return true;
}

static int convert_to_design(const mx_request *request, const target *to)
{
    mx_task *task = request->task;
    const GPtrArray *all = task->script->queries;
    const char *wanted = request->options->query;
    if (g_strcmp0(request->options->semantics, "strict") == 0)
        return mx_refuse_option("semantics", "%s has no strict semantics", to->title);
    g_autoptr(GPtrArray) queries = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (mx_query_is_wanted(all->pdata[i], wanted))
            g_ptr_array_add(queries, all->pdata[i]);
    if (queries->len == 0 && wanted)
        return mx_refuse_option("query", "the task has no query '%s'", wanted);
    if (queries->len == 0) {
        mx_fault_set(&task->fault, (uint32_t)task->length,
                     "the task has no query, and only a query says which system %s is to hold",
                     to->title);
        return mx_refuse_source(task->source, &task->fault);
    }
    g_autoptr(mx_design) lowered = NULL;
    if (!task->design || queries->len < all->len || !suits(task, to)) {
        lowered = mx_lower(task->script, queries, to->obstacle, to->title, &task->fault);
        if (!lowered)
            return mx_refuse_source(task->source, &task->fault);
    }
    g_autoptr(GString) content = g_string_new("");
    to->write_design(content, lowered ? lowered : task->design);
    return emit(to, content);
}

static int convert_to_task(const mx_request *request, const target *to)
{
    mx_task *task = request->task;
    g_autoptr(GString) content = g_string_new("");
    return to->write_task(content, task) ? emit(to, content)
                                         : mx_refuse_source(task->source, &task->fault);
}

int mx_command_convert(const mx_request *request)
{
    g_autoptr(GString) known = g_string_new("");
    for (const target *to = targets; to < targets + G_N_ELEMENTS(targets); to++) {
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", to->name);
        if (g_strcmp0(request->to, to->name) == 0)
            return to->write_task ? convert_to_task(request, to) : convert_to_design(request, to);
    }
    if (!request->to)
        return mx_refuse_option("to", "option 'to' must name the format to write: %s", known->str);
    return mx_refuse_option("to", "unknown format '%.64s'; the formats are %s", request->to,
                            known->str);
}
