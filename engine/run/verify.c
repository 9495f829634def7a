/* Checks someone else's evidence with the checks that guard our own verdicts. */
#include "engine/run/commands.h"

#include "engine/evidence/certify.h"
#include "engine/run/events.h"
#include "engine/run/gaps.h"
#include "engine/run/solvers.h"
#include "proto/wire.h"

typedef struct {
    const mx_request *request;
    GHashTable *reports; /* by query */
} verification;

static mx_finding check_trace(mx_claim *claim, json_t *report, mx_fault *fault)
{
    g_auto(mx_list) met_at = {0};
    size_t gaps = mx_gaps_count(claim);
    if (gaps)
        json_object_set_new(report, "left_out", json_integer((json_int_t)gaps));
    mx_finding finding = mx_gaps_replay(claim, &met_at, fault);
    /* Where a condition first holds may depend on the values that were filled in. */
    for (uint32_t i = 0; finding == MX_VALID && !gaps && i < met_at.count; i++) {
        uint32_t claimed = mx_map_get(&claim->reached, i + 1);
        if (claimed && claimed - 1 != met_at.items[i]) {
            const mx_formula *goal = &mx_conjunct_at(claim->flat->goals, i)->formula;
            mx_fault_set(fault, goal->offset, ":reachable %s first holds at step %u, not %u",
                         goal->name, met_at.items[i], claimed - 1);
            finding = MX_INVALID;
        }
    }
    return finding;
}

static mx_finding check_claim(mx_claim *claim, json_t *report, mx_fault *fault)
{
    if (claim->has_trace)
        return check_trace(claim, report, fault);
    if (claim->has_certificate)
        return mx_certify(&claim->safety, claim->certificate, fault);
    if (claim->is_exhaustive)
        mx_fault_set(fault, 0, "an exhaustive proof cannot be rechecked: its states are not kept");
    else
        mx_fault_set(fault, 0, "it comes with no %s",
                     claim->kind == MX_REACHABLE_CLAIM ? "trace" : "certificate");
    return MX_UNCHECKED;
}

static bool wants(void *context, const mx_query *query, uint32_t index G_GNUC_UNUSED)
{
    const mx_request *request = ((verification *)context)->request;
    return mx_posing_asks(request->task->script->posing) ||
           g_ptr_array_find(request->queries, query, NULL);
}

static void take(void *context, mx_claim *claim)
{
    static const char *const names[] = {
        [MX_VALID] = "valid", [MX_INVALID] = "invalid", [MX_UNCHECKED] = "unchecked"};
    const verification *verify = context;
    json_t *report = json_object();
    g_hash_table_insert(verify->reports, (gpointer)claim->flat->query, report);
    json_object_set_new(report, "verdict", json_string(mx_claim_kinds[claim->kind].verdict));
    if (claim->kind == MX_UNKNOWN_CLAIM)
        return;
    g_autofree char *assumed = mx_flat_assumed_bands(claim->flat);
    if (assumed)
        json_object_set_new(report, "assumes", mx_wire_string(assumed));
    mx_fault fault = {0};
    mx_finding finding = check_claim(claim, report, &fault);
    json_object_update_new(report, json_pack("{s:s, s:s}", "finding", names[finding], "semantics",
                                             claim->flat->is_strict ? "strict" : "standard"));
    if (finding == MX_VALID)
        return;
    json_object_set_new(report, "detail", mx_solvers_blame(fault.message));
    if (fault.offset)
        json_object_update_new(report, mx_place_to_json(verify->request->task->source, &fault));
}

int mx_command_verify(const mx_request *request)
{
    g_autoptr(GHashTable) reports =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_decref);
    verification verify = {request, reports};
    int status = mx_request_read_claims(
        request, (mx_claim_listener){.wants = wants, .take = take, .context = &verify});
    if (status)
        return status;
    /* The evidence may have brought questions of its own. */
    const mx_script *script = request->task->script;
    const char *wanted = request->options->query;
    mx_request answered = *request;
    if (mx_posing_asks(script->posing))
        answered.queries = script->queries;
    if (mx_posing_asks(script->posing) && wanted && g_strcmp0(wanted, script->posing.lender) != 0)
        return mx_refuse_option("query", "the evidence answers other questions than query '%s'",
                                wanted);
    json_t *findings = json_array();
    for (guint i = 0; i < answered.queries->len; i++) {
        json_t *finding = mx_query_to_json(&answered, i);
        json_object_update(finding, g_hash_table_lookup(reports, answered.queries->pdata[i]));
        json_array_append_new(findings, finding);
    }
    mx_emit("verification", json_pack("{s:o}", "findings", findings));
    return EXIT_SUCCESS;
}
