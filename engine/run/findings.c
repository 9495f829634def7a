#include "engine/run/findings.h"

#include "engine/run/attempt.h"
#include "proto/wire.h"

void mx_findings_clear(mx_findings *found)
{
    json_decref(found->model);
    json_decref(found->violation);
    for (mx_stage stage = 0; stage < MX_STAGE_COUNT; stage++)
        json_decref(found->of[stage]);
}

bool mx_findings_say(const mx_findings *found, mx_stage stage, const char *verdict)
{
    return mx_wire_is(found->of[stage], "verdict", verdict);
}

const json_t *mx_findings_counterexample(const mx_findings *found)
{
    mx_stage stage = mx_findings_say(found, MX_STAGE_SHORTER, "reachable") ? MX_STAGE_SHORTER
                                                                           : MX_STAGE_ABSTRACT;
    return mx_findings_say(found, stage, "reachable") ? found->of[stage] : NULL;
}

static int64_t length_of(const json_t *result)
{
    const json_t *trace = json_object_get(result, "trace");
    return (int64_t)json_array_size(json_object_get(trace, "states")) -
           json_is_null(json_object_get(trace, "loop"));
}

int64_t mx_findings_length(const mx_findings *found)
{
    return length_of(mx_findings_counterexample(found));
}

static int64_t safe_depth_of(const mx_findings *found, mx_stage stage)
{
    return mx_findings_say(found, stage, "unreachable")
               ? INT64_MAX
               : mx_wire_integer(found->of[stage], "safe_depth");
}

bool mx_findings_rule_it_out(const mx_findings *found)
{
    int64_t depth = mx_findings_say(found, MX_STAGE_CONCRETE, "reachable")
                        ? length_of(found->of[MX_STAGE_CONCRETE]) - 1
                        : safe_depth_of(found, MX_STAGE_CONCRETE);
    return mx_findings_counterexample(found) && depth >= mx_findings_length(found);
}

/* The abstract model speaks for the submitted one only as far as the bounds are known to hold. */
static int64_t safe_depth(const mx_findings *found)
{
    int64_t depth = MIN(safe_depth_of(found, MX_STAGE_ABSTRACT),
                        found->are_assumed ? INT64_MAX : safe_depth_of(found, MX_STAGE_BOUNDS));
    return MAX(depth == INT64_MAX ? -1 : depth, safe_depth_of(found, MX_STAGE_CONCRETE));
}

char *mx_findings_describe_violation(const mx_findings *found)
{
    return g_strdup_printf("a run breaks the %s of %s at step %" G_GINT64_FORMAT,
                           mx_wire_text(found->violation, "kind"),
                           mx_wire_text(found->violation, "variable"),
                           mx_wire_integer(found->violation, "step"));
}

static const char *why_open(const mx_findings *found, mx_stage stage)
{
    return found->of[stage] ? mx_wire_text(found->of[stage], "detail")
                            : "the time ran out before its turn";
}

static char *explain_counterexample(const mx_findings *found)
{
    if (!mx_findings_rule_it_out(found))
        return g_strdup_printf("the abstract model has a counterexample, and its check is open: %s",
                               why_open(found, MX_STAGE_CONCRETE));
    return g_strdup_printf("the abstract model's counterexample is spurious: no real trace has "
                           "%" G_GINT64_FORMAT " transitions or fewer. Tighten the bounds, or "
                           "raise `bound` to try longer ones",
                           safe_depth_of(found, MX_STAGE_CONCRETE));
}

static char *explain(const mx_findings *found)
{
    if (mx_findings_counterexample(found))
        return explain_counterexample(found);
    if (!mx_findings_say(found, MX_STAGE_ABSTRACT, "unreachable"))
        return g_strdup_printf("the abstract model is undecided: %s",
                               why_open(found, MX_STAGE_ABSTRACT));
    if (!found->violation)
        return g_strdup_printf("the abstract model is safe, but the bounds are undecided: %s",
                               why_open(found, MX_STAGE_BOUNDS));
    g_autofree char *violation = mx_findings_describe_violation(found);
    return g_strdup_printf("the abstract model is safe, but %s", violation);
}

/* Only a check on the submitted model gives a verdict. */
static json_t *verdict_of(const mx_findings *found)
{
    if (mx_findings_say(found, MX_STAGE_CONCRETE, "reachable"))
        return json_copy(found->of[MX_STAGE_CONCRETE]);
    if (found->of[MX_STAGE_JOIN])
        return json_copy(found->of[MX_STAGE_JOIN]);
    if (mx_findings_say(found, MX_STAGE_ABSTRACT, "unreachable") &&
        (found->are_assumed || mx_findings_say(found, MX_STAGE_BOUNDS, "unreachable"))) {
        json_t *result = mx_unknown(
            "unchecked", "the certificate's check on the submitted model did not finish");
        json_object_set_new(result, "claimed", json_string("unreachable"));
        return result;
    }
    g_autofree char *detail = explain(found);
    return mx_unknown("incomplete", detail);
}

static const char *state_of_bounds(const mx_findings *found)
{
    if (found->are_assumed)
        return "assumed";
    if (mx_findings_say(found, MX_STAGE_BOUNDS, "unreachable"))
        return "proved";
    return found->violation ? "violated" : "undecided";
}

static const char *state_of_counterexample(const mx_findings *found)
{
    if (mx_findings_say(found, MX_STAGE_CONCRETE, "reachable"))
        return "confirmed";
    if (mx_findings_rule_it_out(found))
        return "spurious";
    return mx_findings_counterexample(found) ? "undecided" : NULL;
}

json_t *mx_findings_conclude(const mx_findings *found)
{
    json_t *result = verdict_of(found);
    if (mx_wire_is(result, "verdict", "unknown"))
        json_object_set_new(result, "safe_depth", json_integer(safe_depth(found)));
    else if (found->of[MX_STAGE_JOIN])
        json_object_set(result, "engine", json_object_get(found->of[MX_STAGE_ABSTRACT], "engine"));
    const json_t *abstract = found->of[MX_STAGE_ABSTRACT];
    json_t *abstraction = json_pack(
        "{s:s, s:s, s:s*}", "verdict", abstract ? mx_wire_text(abstract, "verdict") : "unknown",
        "bounds", state_of_bounds(found), "counterexample", state_of_counterexample(found));
    json_object_update(abstraction, found->model);
    json_object_update_new(abstraction,
                           json_pack("{s:O*, s:O*, s:O*}", "trace",
                                     json_object_get(mx_findings_counterexample(found), "trace"),
                                     "impossible", found->of[MX_STAGE_IMPOSSIBLE], "violation",
                                     found->violation));
    json_object_set_new(result, "abstraction", abstraction);
    return result;
}
