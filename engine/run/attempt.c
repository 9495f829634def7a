#include "engine/run/attempt.h"

#include "engine/evidence/certify.h"
#include "engine/evidence/replay.h"
#include "engine/write/result.h"

json_t *mx_unknown(const char *reason, const char *detail)
{
    return json_pack("{s:s, s:s, s:s}", "verdict", "unknown", "reason", reason, "detail", detail);
}

static json_t *check_evidence(const mx_attempt *attempt, mx_search *search)
{
    bool is_reached = search->verdict == MX_REACHED;
    const char *verdict = is_reached ? "reachable" : "unreachable";
    attempt->report(attempt->listener, json_pack("{s:s}", "claimed", verdict));
    mx_fault fault = {0};
    g_auto(mx_list) met_at = {0};
    mx_finding finding =
        is_reached ? mx_replay(attempt->flat, &search->trace, (mx_oracle){0}, &met_at, &fault)
                   : mx_certify(search->safety, search->certificate, &fault);
    if (finding == MX_VALID)
        return json_pack("{s:s, s:b, s:o}", "verdict", verdict, "checked", true,
                         is_reached ? "trace" : "certificate",
                         is_reached ? mx_trace_to_json(attempt->flat, &search->trace, &met_at)
                                    : mx_certificate_to_json(attempt->flat, search->safety,
                                                             search->certificate));
    json_t *result = mx_unknown(finding == MX_INVALID ? "incomplete" : "unchecked", fault.message);
    json_object_set_new(result, finding == MX_INVALID ? "rejected" : "claimed",
                        json_string(verdict));
    return result;
}

void mx_attempt_run(const mx_attempt *attempt)
{
    g_auto(mx_safety) safety;
    mx_safety_init(&safety, attempt->flat, 0);
    g_auto(mx_search)
        search = {.safety = &safety, .bound = attempt->bound, .gauge = attempt->gauge};
    mx_search_prepare(&search);
    attempt->run(&search);
    attempt->report(attempt->listener, search.verdict == MX_UNDECIDED
                                           ? mx_unknown(search.reason, search.detail)
                                           : check_evidence(attempt, &search));
}
