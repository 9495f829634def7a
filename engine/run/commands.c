#include "engine/run/commands.h"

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
