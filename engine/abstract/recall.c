#include "engine/abstract/recall.h"

#include "engine/solver/smt.h"

#include <string.h>

typedef struct {
    mx_claim_use *use;
    const void *context;
    json_t *made;
} recollection;

static bool wants(void *context G_GNUC_UNUSED, const mx_query *query G_GNUC_UNUSED,
                  uint32_t index G_GNUC_UNUSED)
{
    return true;
}

static void take(void *context, mx_claim *claim)
{
    recollection *self = context;
    self->made = self->use(claim, self->context);
}

json_t *mx_recall(mx_task *task, const mx_flat *flat, const json_t *result, mx_claim_use *use,
                  const void *context)
{
    guint position = 0;
    g_ptr_array_find(task->script->queries, flat->query, &position);
    json_t *trace = json_object_get(result, "trace");
    json_auto_t *job = json_pack(
        "{s:{s:s, s:s*, s:s*, s:b}, s:[{s:i, s:s, s:s, s:s, s:O*, s:O*}]}", "options", "semantics",
        flat->is_strict ? "strict" : "standard", "interval", flat->band_options.interval,
        "gradient", flat->band_options.gradient, "assume_bounds", flat->band_options.are_assumed,
        "results", "index", (int)position, "system", flat->query->check->system->name, "query",
        flat->query->name, "verdict", trace ? "reachable" : "unreachable", "trace", trace,
        "certificate", json_object_get(result, "certificate"));
    g_autofree char *source = json_dumps(job, JSON_COMPACT);
    g_autoptr(mx_context) solvers = mx_context_new(flat->terms);
    recollection self = {use, context, NULL};
    mx_claim_listener listener = {
        .inexact = mx_context_oracle(solvers), .wants = wants, .take = take, .context = &self};
    return source && mx_claims_read(task, source, strlen(source), &listener) ? self.made : NULL;
}
