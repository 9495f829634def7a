#include "engine/run/commands.h"

#include "engine/run/events.h"
#include "engine/solver/smt.h"

#include <string.h>

mx_flat *mx_request_flatten(const mx_request *request, guint index)
{
    mx_flat *flat = mx_flat_new(request->task->script, request->queries->pdata[index]);
    flat->is_strict = !strcmp(request->options->semantics, "strict");
    return flat;
}

json_t *mx_query_to_json(const mx_request *request, guint index)
{
    const mx_query *query = request->queries->pdata[index];
    return json_pack("{s:i, s:s, s:s}", "index", (int)index, "system", query->check->system->name,
                     "query", query->name);
}

int mx_request_read_claims(const mx_request *request, mx_claim_listener listener)
{
    if (!request->evidence)
        return mx_refuse_option("evidence", "this command needs --evidence=FD");
    g_autoptr(mx_context) context = mx_context_new(request->task->script->terms);
    listener.semantics = request->semantics;
    listener.inexact = mx_context_oracle(context);
    size_t mark = mx_byte_order_mark(request->evidence->str);
    const char *source = request->evidence->str + mark;
    return mx_claims_read(request->task, source, request->evidence->len - mark, &listener)
               ? 0
               : mx_refuse_evidence(source, &request->task->fault);
}
