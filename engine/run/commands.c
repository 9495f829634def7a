#include "engine/run/commands.h"

#include "engine/read/bands.h"
#include "engine/run/events.h"
#include "engine/solver/smt.h"
#include "engine/write/formula.h"

#include <string.h>

static mx_band_options band_options_of(const mx_request *request)
{
    const mx_options *options = request->options;
    return (mx_band_options){options->interval, options->gradient, options->assume_bounds};
}

bool mx_request_has_bands(const mx_request *request)
{
    return request->options->interval || request->options->gradient;
}

int mx_request_check_bands(const mx_request *request)
{
    if (request->options->assume_bounds && !mx_request_has_bands(request))
        return mx_refuse_option("assume_bounds", "assume_bounds needs an interval or a gradient");
    const mx_check *last = NULL;
    for (guint i = 0; mx_request_has_bands(request) && i < request->queries->len; i++) {
        const mx_query *query = request->queries->pdata[i];
        if (mx_query_is_temporal(query))
            return mx_refuse_option(
                request->options->interval ? "interval" : "gradient",
                "an interval or a gradient serves no formula or deadlock, such as '%s'",
                query->name);
        if (query->check == last) /* it has the same variables */
            continue;
        last = query->check;
        g_autoptr(mx_flat) flat = mx_flat_new(request->task->script, query);
        mx_fault fault;
        const char *option = mx_bands_read(request->task, flat, band_options_of(request), &fault);
        if (option)
            return mx_refuse_option(option, "%s", fault.message);
    }
    return 0;
}

mx_flat *mx_request_flatten_with_bands(const mx_request *request, guint index)
{
    mx_flat *flat = mx_flat_new(request->task->script, request->queries->pdata[index]);
    flat->is_strict = !strcmp(request->options->semantics, "strict");
    mx_fault fault;
    const char *refused = mx_bands_read(request->task, flat, band_options_of(request), &fault);
    g_assert(!refused);
    return flat;
}

mx_flat *mx_request_flatten(const mx_request *request, guint index)
{
    mx_flat *flat = mx_request_flatten_with_bands(request, index);
    mx_flat_apply_bands(flat);
    return flat;
}

json_t *mx_query_to_json(const mx_request *request, guint index)
{
    const mx_query *query = request->queries->pdata[index];
    const mx_script *script = request->task->script;
    g_autofree char *formula =
        query->formula ? mx_formula_text(script->terms, query->formula) : NULL;
    return json_pack("{s:i, s:s, s:s, s:s*, s:o*, s:s*}", "index", (int)index, "system",
                     query->check->system->name, "query", query->name, "ltl", formula, "deadlock",
                     query->seeks_deadlock ? json_true() : NULL, "given", script->posing.lender);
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
