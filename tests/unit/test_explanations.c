/* What comes with a verdict, or in place of one. */
#include "support.h"

static void expect_warning(const char *system, const char *conditions, const char *names,
                           const char *kind, const char *message)
{
    g_autofree char *source =
        g_strdup_printf("(define-system s :input ((a Bool) (b Bool)) :output ((x Int)) %s)"
                        "(check-system s %s :reachable (g (< x 0)) :query (q (g %s)))",
                        system, conditions, names);
    g_autoptr(json_t) result = run_engine(source, 0, mx_run_ic3, -1);
    cr_expect(mx_wire_is(result, "verdict", "unreachable"));
    cr_expect_str_eq(mx_wire_text(result, "kind"), kind);
    cr_expect_str_eq(mx_wire_text(result, "message"), message);
}

Test(explanations, vacuous_proofs_carry_a_warning)
{
    const char *counter = ":init (= x 0) :trans (= x' (+ x 1))";
    expect_warning(counter, ":assumption (some (or a b))", "some", "", "");
    expect_warning(":init (< 0 x 1)", ":assumption (idle a)", "idle", "no_initial_state",
                   "there is no initial state, so nothing is reachable");
    expect_warning(":init (= x 0) :trans (and (< x 5) (= x' (+ x 1)))", "", "", "runs_end",
                   "every run ends after 5 steps at most");
    expect_warning(counter, ":assumption (on a) :assumption (other b) :assumption (off (not a))",
                   "on other off", "contradictory_assumptions",
                   "the assumptions on, off contradict each other: there is no initial state, so "
                   "nothing is reachable");
    expect_warning(
        counter, ":assumption (other b) :assumption (low (< x 2))", "other low",
        "contradictory_assumptions",
        "the assumption low contradicts the system: every run ends after 1 step at most");
    expect_warning(counter, ":assumption (flip (distinct a a')) :assumption (on a)", "flip on",
                   "contradictory_assumptions",
                   "the assumptions on, flip contradict each other: every run ends after 0 steps");
}

static const char *value_at(const json_t *trace, size_t step, const char *name)
{
    return mx_wire_text(json_array_get(json_object_get(trace, "states"), step), name);
}

Test(explanations, kind_shows_the_step_that_failed)
{
    g_autoptr(json_t) result =
        run_engine("(define-system s :output ((x Int)) :init (= x 0) :trans (= x' (+ x 2)))"
                   "(check-system s :reachable (g (= x 7)) :query (q (g)))",
                   0, mx_run_kind, 2);
    const json_t *step = json_object_get(result, "failed_induction");
    cr_expect(mx_wire_is(result, "reason", "bound"));
    cr_expect(g_str_has_prefix(mx_wire_text(step, "note"), "Not a real run"));
    cr_expect(mx_wire_integer(step, "k") == 3);
    cr_expect_str_eq(value_at(step, 0, "x"), "1");
    cr_expect_str_eq(value_at(step, 3, "x"), "7");
}

Test(explanations, a_trace_says_where_each_goal_held)
{
    g_autoptr(json_t) result =
        run_engine("(define-system s :output ((x Int)) :init (= x 0) :trans (= x' (+ x 1)))"
                   "(check-system s :reachable (late (= x 3)) :reachable (early (= x' 2)) :query "
                   "(q (late early)))",
                   0, mx_run_bmc, 5);
    const json_t *reached = json_object_get(json_object_get(result, "trace"), "reached");
    cr_expect(mx_wire_integer(reached, "late") == 3 && mx_wire_integer(reached, "early") == 1);
}

Test(explanations, traces_of_several_queries_share_their_rigid_values)
{
    const char *source =
        "(declare-const k Int)(declare-fun f (Int) Int)"
        "(define-system s :output ((x Int)) :init (= x 0) :trans (and (< x 4) (= x' (+ x 1))))"
        "(check-system s :reachable (a (and (= x k) (= (f 0) 1))) :reachable (b (and (> k 3) (= (f "
        "k) 9)))"
        " :reachable (c (< k 0)) :queries ((qa (a)) (qb (b)) (qc (c))))";
    g_autoptr(json_t) both =
        run_attempt(source, 0, (mx_attempt){.flat_count = 2, .run = mx_run_bmc, .bound = 8}, false);
    const json_t *first = json_array_get(json_object_get(both, "traces"), 0),
                 *second = json_array_get(json_object_get(both, "traces"), 1);
    cr_expect(json_array_size(json_object_get(first, "states")) == 5 &&
              json_array_size(json_object_get(second, "states")) == 1);
    cr_expect_str_eq(mx_wire_text(json_object_get(second, "constants"), "k"), "4");
    cr_expect(
        json_equal(json_object_get(first, "functions"), json_object_get(second, "functions")));
    g_autoptr(json_t) clash = run_attempt(
        source, 1, (mx_attempt){.flat_count = 2, .run = mx_run_kind, .bound = 8}, false);
    cr_expect(mx_wire_is(clash, "verdict", "unknown"));
}

Test(explanations, counting_rounds_proves_termination_over_the_integers)
{
    const char *source = "(define-system s :output ((x Int)) :init (= x 5) :trans (= x' (- x 1)))"
                         "(check-system s :fairness (positive (> x 0)) :fairness (negative (< x 0))"
                         " :query (ends (positive)) :query (goes_on (negative)))";
    g_autoptr(json_t) ends = run_attempt(
        source, 0, (mx_attempt){.run = mx_run_spacer, .bound = -1, .counts_rounds = true}, false);
    cr_expect(mx_wire_integer(json_object_get(ends, "certificate"), "rounds") == 8);
    /* It has a fair run, and no lasso. */
    g_autoptr(json_t) goes_on = run_engine(source, 1, mx_run_spacer, -1);
    cr_expect(mx_wire_is(goes_on, "reason", "incomplete"));
}
