/* Checks someone else's evidence with the checks that guard our own verdicts. */
#include "engine/run/commands.h"

#include "engine/evidence/certify.h"
#include "engine/run/events.h"
#include "engine/run/gaps.h"
#include "proto/wire.h"

typedef struct {
    const mx_request *request;
    json_t *findings; /* one for each selected query */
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
    return g_ptr_array_find(((verification *)context)->request->queries, query, NULL);
}

static void take(void *context, mx_claim *claim)
{
    static const char *const names[] = {
        [MX_VALID] = "valid", [MX_INVALID] = "invalid", [MX_UNCHECKED] = "unchecked"};
    const verification *verify = context;
    guint index = 0;
    g_ptr_array_find(verify->request->queries, claim->flat->query, &index);
    json_t *report = json_array_get(verify->findings, index);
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
    json_object_set_new(report, "detail", json_string(fault.message));
    if (fault.offset)
        json_object_update_new(report, mx_place_to_json(verify->request->task->source, &fault));
}

int mx_command_verify(const mx_request *request)
{
    json_auto_t *findings = json_array();
    for (guint i = 0; i < request->queries->len; i++)
        json_array_append_new(findings, mx_query_to_json(request, i));
    verification verify = {request, findings};
    int status = mx_request_read_claims(
        request, (mx_claim_listener){.wants = wants, .take = take, .context = &verify});
    if (!status)
        mx_emit("verification", json_pack("{s:O}", "findings", findings));
    return status;
}
