#include "support.h"

#include "engine/evidence/certify.h"
#include "engine/evidence/replay.h"

#include <string.h>

/* x goes 0, 2, 4, ... while `on`. */
static const char *const counter =
    "(define-system s :input ((on Bool)) :output ((x Int))"
    " :init (= x 0) :inv (< x 100) :trans (= x' (ite on (+ x 2) x)))"
    "(check-system s :reachable (four (= x 4)) :reachable (zero (= x 0)) :reachable (negative (< x "
    "0))"
    " :reachable (jump (> x' x)) :assumption (rest (not (and on on'))) :current (late (= x 100))"
    " :query (q0 (four)) :query (q1 (zero jump)) :query (q2 (rest four)) :query (q3 (late))"
    " :query (q4 (negative)) :query (q5 (four negative)))";

/* `states` is like "true 0, false 2". */
static void expect_replay(guint query, const char *states, const char *complaint)
{
    g_auto(mx_task) task = {0};
    read_task(&task, counter);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[query]);
    g_auto(mx_trace) trace = {0};
    g_auto(GStrv) rows = g_strsplit(states, ", ", -1);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) values = g_strsplit(*row, " ", -1);
        mx_map *state = mx_trace_extend(&trace);
        for (guint i = 0; values[i]; i++)
            mx_map_put(state, flat->variables.items[i], read_term(&task, values[i]));
    }
    mx_fault fault = {0};
    g_auto(mx_list) met_at = {0};
    cr_expect(mx_replay(flat, &trace, (mx_oracle){0}, &met_at, &fault) ==
                  (complaint ? MX_INVALID : MX_VALID),
              "%s: %s", states, fault.message);
    cr_expect_str_eq(fault.message, complaint ? complaint : "");
}

Test(evidence, a_wrong_trace_is_refused)
{
    expect_replay(0, "true 0, true 2, false 4", NULL);
    expect_replay(0, "", "the trace has no state");
    expect_replay(0, "true 2, false 4", "state 0 breaks :init of s");
    expect_replay(0, "true 0, false 2, false 4", "the transition from state 1 breaks :trans of s");
    expect_replay(0, "true 0, true 2", ":reachable four holds nowhere in the trace");
    expect_replay(0, "true 0, true", "state 1 has no value of sort Int for x");
    expect_replay(0, "true 0.0", "state 0 has no value of sort Int for x");
    expect_replay(1, "true 0, false 2", NULL);
    expect_replay(1, "true 0", ":reachable jump holds nowhere in the trace");
    expect_replay(2, "true 0, true 2, false 4",
                  "the transition from state 0 breaks :assumption rest");
    expect_replay(3, "true 100", "state 0 breaks :inv of s");
}

static void expect_certificate(const char *source, guint query, const char *invariant, uint32_t k,
                               bool simple_path, const char *complaint)
{
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[query]);
    g_auto(mx_safety) safety;
    mx_safety_init(&safety, flat, 0);
    for (uint32_t i = 0; i < safety.variables.count; i++)
        g_hash_table_insert(task.reader.variables,
                            (char *)mx_flat_name(flat, safety.variables.items[i]),
                            GUINT_TO_POINTER(safety.variables.items[i]));
    mx_fault fault = {0};
    mx_finding finding =
        mx_certify(&safety, (mx_certificate){read_term(&task, invariant), k, simple_path}, &fault);
    cr_expect(finding == (complaint ? MX_INVALID : MX_VALID), "%s: %s", invariant, fault.message);
    cr_expect(!complaint || strstr(fault.message, complaint), "%s: %s", invariant, fault.message);
}

Test(evidence, each_obligation_can_fail_alone_with_one_goal)
{
    expect_certificate(counter, 4, "(>= x 0)", 1, false, NULL);
    expect_certificate(counter, 4, "(>= x 2)", 1, false, "base obligation fails");
    expect_certificate(counter, 4, "(<= 0 x 50)", 1, false, "step obligation fails");
    expect_certificate(counter, 4, "(>= x (- 2))", 1, false, "goal obligation fails");
}

Test(evidence, each_obligation_can_fail_alone_with_several_goals)
{
    expect_certificate(counter, 5, "(and (>= x 0) (not met!negative))", 1, false, NULL);
    expect_certificate(counter, 5, "(and (>= x 6) (not met!four))", 1, false,
                       "base obligation fails");
    expect_certificate(counter, 5, "(and (>= x 0) (not met!negative) (not met!four))", 1, false,
                       "step obligation fails");
    expect_certificate(counter, 5, "(>= x 0)", 1, false, "goal obligation fails");
}

Test(evidence, an_invariant_speaks_of_one_state)
{
    expect_certificate(counter, 4, "(and (>= x 0) (= x' x'))", 1, false, "about one state");
    expect_certificate(counter, 4, "(>= x 0)", 0, false, "k of 1 or more");
}

/* 0 and 1 alternate. 2, which is never reached, may stay or go to 3. From 4 the run ends at 5. */
static const char *const bits =
    "(define-system s :output ((x (_ BitVec 3))) :init (= x #b000)"
    " :trans (or (and (bvult x #b010) (= x' (bvxor x #b001))) (and (= x #b010) (bvule x x' #b011))"
    "            (and (= x #b100) (= x' #b101))))"
    "(check-system s :reachable (three (= x #b011)) :reachable (five (= x #b101)) :current (late "
    "(= x #b100))"
    " :query (q0 (three)) :query (q1 (five)) :query (q2 (late five)))";

Test(evidence, k_and_simple_path_mean_what_they_say)
{
    expect_certificate(bits, 0, "(distinct x #b011)", 2, true, NULL);
    expect_certificate(bits, 0, "(distinct x #b011)", 1, true, "step");
    expect_certificate(bits, 0, "(distinct x #b011)", 9, false, "step");
    expect_certificate(bits, 1, "(distinct x #b101)", 2, false, NULL);
    expect_certificate(bits, 1, "(distinct x #b101)", 1, false, "step");
}

Test(evidence, the_base_counts_runs_that_stop_before_k)
{
    expect_certificate(bits, 2, "(distinct x #b101)", 5, false, "base");
}

/* x goes 0, 1, 2 and back to 1, or from 0 to 3, where it stops. */
static const char *const circle =
    "(define-system s :output ((x Int)) :init (= x 0)"
    " :trans (or (and (= x 0) (= x' 3)) (and (< x 3) (= x' (ite (= x 2) 1 (+ x 1))))))"
    "(check-system s :fairness (back (< x' x)) :fairness (start (= x 0)) :reachable (end (= x 3))"
    " :query (q0 (back)) :query (q1 (start)) :query (q2 (end)))";

static void expect_shape(guint query, bool is_strict, const char *values, int loop,
                         const char *complaint)
{
    g_auto(mx_task) task = {0};
    read_task(&task, circle);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[query]);
    flat->is_strict = is_strict;
    g_auto(mx_trace) trace = {.has_loop = loop >= 0, .loop = (uint32_t)MAX(loop, 0)};
    for (const char *at = values; *at; at++) {
        trace.has_successor = *at == '>';
        mx_map *state = trace.has_successor ? &trace.successor : mx_trace_extend(&trace);
        at += trace.has_successor;
        mx_map_put(state, flat->variables.items[0],
                   mx_small(flat->terms, flat->terms->sorts.integer, *at - '0'));
    }
    mx_fault fault = {0};
    g_auto(mx_list) met_at = {0};
    cr_expect(mx_replay(flat, &trace, (mx_oracle){0}, &met_at, &fault) ==
                  (complaint ? MX_INVALID : MX_VALID),
              "%s", values);
    cr_expect(!complaint || strstr(fault.message, complaint), "%s: %s", values, fault.message);
}

Test(evidence, loops_and_successors_are_replayed_too)
{
    expect_shape(0, false, "012", 1, NULL);
    expect_shape(0, false, "012", -1, "needs a trace that loops");
    expect_shape(0, false, "012", 0, "from state 2 breaks :trans");
    expect_shape(0, false, "012", 3, "no state 3");
    expect_shape(1, false, "012", 1, ":fairness start holds nowhere in the loop");
    expect_shape(2, false, "03", -1, NULL);
    expect_shape(2, true, "03", -1, "needs a successor");
    expect_shape(2, true, "03>3", -1, "from state 1 breaks :trans");
    expect_shape(2, true, "0>3", -1, ":reachable end holds nowhere");
}

Test(evidence, over_infinitely_many_states_no_lasso_proves_nothing)
{
    const char *climber = "(define-system s :output ((x Int)) :init (= x 0) :trans (= x' (+ x 1)))"
                          "(check-system s :fairness (f true) :query (q (f)))";
    expect_certificate(climber, 0, "(=> loop!started (> x saved!x))", 1, false,
                       "infinitely many states");
}
